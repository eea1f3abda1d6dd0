"""Reads Markdown as a reader's program would."""

from markdown_it import MarkdownIt


def rendered(markdown):
    """Returns the text that a reader sees, and the kinds of markup in it."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return "".join(token.content for token in tokens), {token.tag or token.type for token in tokens} - {"text"}
