"""Takes a chat's dressing off an intent: mentions, spoilers, Markdown, links and emoji."""

import re
import unicodedata
from collections.abc import Collection

from assistant.language.text import fold

_MIGHT_BE_DRESSED = re.compile(r"[@|*_~`>#\[]|:\w|://|^- |[^\x00-\u2190]", re.MULTILINE)
_STRUCK_OUT = re.compile(r"~~[^~]{1,500}~~")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")
_ADDRESS = re.compile(r"<?https?://\S+")
_LINE_MARKER = re.compile(r"^ *(?:>{1,3}|-?#{1,3}|-) ", re.MULTILINE)
_EMPHASIS = re.compile(r"\|\||[`~]+|(?<!\d)\*+|\*+(?!\d)|(?<![^\W_])_+|(?<!_)_+(?![^\W_])")
_MENTION = re.compile(
    r"<(?:@[!&]?|#)\d{1,25}>[,:]?|(?<!\w)@(?P<name>\w[\w.-]{0,40}(?<![.-]))(?:#\d{4})?(?P<mark>[,:]?)"
)
_SHORTCODE = re.compile(r"<a?:(\w{2,32}):\d{1,25}>|(?<!\w):([a-z][a-z_]{1,31}):")
_PICTURES = re.compile(r"[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+")
_PICTURE_OR_SHORTCODE = re.compile(f"{_PICTURES.pattern}|{_SHORTCODE.pattern}")
_NO_PART_OF_A_MEANING = re.compile(r"\b(?:sign|symbol|heavy|black|white|with .*)\b")

_WORD = re.compile(r"[a-z']+")
_CHARACTERS_LOOKED_AT = 40
"""On each side of a picture."""
_WANTS_A_NOUN = frozenset(
    "a an the some my his her their our with of on in into to at from by for cast casts throw throws hurl hurls shoot "
    "shoots summon summons conjure conjures call calls make makes use uses need want me i".split()
)
_SPOKEN_TO = frozenset({"gm", "dm", "bot", "here", "everyone"})
_FOLLOWS_A_VERB = frozenset("the that this those these him her them it his their".split())


def undressed(text: str, names: Collection[str] = ()) -> str:
    """Returns the words that a chat message says. If nothing else is left, it returns the message as it is."""
    if not _MIGHT_BE_DRESSED.search(text):
        return text
    plain = _LINK.sub(r"\1", _STRUCK_OUT.sub(" ", text))
    plain = _LINE_MARKER.sub("", _ADDRESS.sub(" ", plain))
    plain = _PICTURE_OR_SHORTCODE.sub(_picture_in_words, plain)
    plain = _EMPHASIS.sub("", plain)
    characters = {fold(name) for name in names}
    plain = _MENTION.sub(lambda mention: _mention_in_words(mention, characters), plain)
    return " ".join(plain.split()).rstrip(",") or text


def _mention_in_words(mention: re.Match[str], characters: Collection[str]) -> str:
    """Returns who is mentioned, if they are part of the sentence. Whoever is only being spoken to is not."""
    name = mention["name"] or "them"
    before, after = _neighbours(mention)
    preceding = _text_before(mention).split()
    opens = not before or preceding[-1].lstrip("<").startswith("@")
    is_the_object = bool(after) or before in _WANTS_A_NOUN or fold(name) in characters
    has_only_a_verb = len(preceding) <= 2
    if opens or fold(name) in _SPOKEN_TO or not (is_the_object or has_only_a_verb):
        return " "
    return name + (mention["mark"] or "")


def _picture_in_words(picture: re.Match[str]) -> str:
    """Returns an emoji's name where it stands for a word, as in "throw 🔥 at him", and a blank where it decorates."""
    before, after = _neighbours(picture)
    ends_a_clause = _text_before(picture).rstrip().endswith((".", ",", "!", "?"))
    is_a_noun = before in _WANTS_A_NOUN and not ends_a_clause and (bool(after) or before != "me")
    is_a_verb = not before and after in _FOLLOWS_A_VERB
    if not (is_a_noun or is_a_verb):
        return " "
    shortcode = picture[1] or picture[2]
    name = shortcode.replace("_", " ") if shortcode else unicodedata.name(picture[0][0], "")
    if "face" in name.lower():
        return " "
    return f" {_NO_PART_OF_A_MEANING.sub('', name.lower())} "


def _text_before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - _CHARACTERS_LOOKED_AT, 0) : match.start()]


def _neighbours(match: re.Match[str]) -> tuple[str, str]:
    """Returns the word before a match and the word after it. Either may be blank."""
    before = _WORD.findall(_text_before(match).lower())
    after = _WORD.findall(match.string[match.end() : match.end() + _CHARACTERS_LOOKED_AT].lower())
    return before[-1] if before else "", after[0] if after else ""
