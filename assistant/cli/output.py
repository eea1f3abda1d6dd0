"""Writes an export, and shows the progress of a long job."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from assistant.files.encoding import encoding_for


def write_output(text: str, output: Path | None) -> None:
    """Writes an export to standard output, or to a new file, whole or not at all."""
    from assistant.storage.new_file import whole_file

    if output is None:
        print(text, end="")
        return
    with whole_file(output) as scratch:
        scratch.write_text(text, encoding_for(output), newline="")


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to report progress to. A bar is drawn in a terminal, from the first report on."""
    with ExitStack() as stack:

        @cache
        def start() -> Callable[..., None]:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            progress = stack.enter_context(Progress(console=console, transient=True, disable=not console.is_terminal))
            return partial(progress.update, progress.add_task(description))

        yield lambda done, total: start()(completed=done, total=total)
