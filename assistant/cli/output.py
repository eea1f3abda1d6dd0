"""Writes an export, and shows the progress of a long job."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Literal

from assistant.errors import InputError

Format = Literal["csv", "json", "markdown"]

_FORMAT_OF_SUFFIX: dict[str, Format] = {
    ".csv": "csv",
    ".xlsx": "csv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
}
_NOT_WRITTEN = (".xls", ".ods", ".tsv", ".docx", ".pdf")


def format_for(output: Path | None, asked_for: Format | None, usual: Format) -> Format:
    """Returns the format that was asked for, or else the one that the file's name says. A workbook is made of CSV."""
    suffix = output.suffix.lower() if output else ""
    if suffix in _NOT_WRITTEN and not asked_for:
        raise InputError(f"An export cannot be written as {suffix}. Name the file .csv, .xlsx, .json or .md.")
    if suffix == ".xlsx" and asked_for not in (None, "csv"):
        raise InputError(f"A workbook cannot hold {asked_for}. Leave --format out, or give the file another name.")
    return asked_for or _FORMAT_OF_SUFFIX.get(suffix, usual)


def write_output(text: str, output: Path | None) -> None:
    """Writes an export to standard output, or to a new file, whole or not at all."""
    from assistant.files.encoding import bytes_for
    from assistant.storage.new_file import whole_file

    if output is None:
        print(text, end="")
        return
    with whole_file(output) as scratch:
        scratch.write_bytes(bytes_for(output, text))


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
