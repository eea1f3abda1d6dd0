"""`train`, `calibrate` and `evaluate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from assistant import resources
from assistant.cli.options import AsJson
from assistant.cli.printing import print_json
from assistant.errors import InputError

app = typer.Typer()
PANEL = "The model"

BASE = "intfloat/e5-small-v2"
TEACHER = "sentence-transformers/all-mpnet-base-v2"


@contextmanager
def _training_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f'This needs {error.name}. In a checkout, run: python -m pip install -e ".[train]"') from error


@app.command(rich_help_panel=PANEL)
def train(
    base: Annotated[str, typer.Option(help="A sentence-transformers model, on the hub or in a folder.")] = BASE,
    teacher: Annotated[str, typer.Option(help="A larger one, whose general knowledge is distilled.")] = TEACHER,
    layers: Annotated[int, typer.Option(min=1, help="Thin a deeper model towards this many layers.")] = 10,
    epochs: Annotated[int, typer.Option(min=1)] = 5,
    limit: Annotated[
        int | None, typer.Option(min=50, help="Train on this many of each kind of line, as a trial.")
    ] = None,
    corpus: Path = resources.CORPUS,
    out: Path = resources.MODEL,
) -> None:
    """Rebuild the served model from the corpus."""
    with _training_extra():
        from assistant.training.build import build

    build(corpus, out, base, teacher, layers, epochs, limit)
    print(f"The model is in {out}.")


@app.command(rich_help_panel=PANEL)
def calibrate(corpus: Path = resources.CORPUS, model: Path = resources.MODEL) -> None:
    """Fit the thresholds again, as training does last. Do it after changing the catalogue or its factors."""
    with _training_extra():
        from assistant.training import calibrate as fitting
    from assistant.training.corpus import read_corpus

    fitting.calibrate(model, [bundle for bundle in read_corpus(corpus) if bundle.held_out])
    print(f"The thresholds are in {model}.")


@app.command(rich_help_panel=PANEL)
def evaluate(
    stock: Annotated[bool, typer.Option("--stock", help="Score the stock encoder too. Needs the train extra.")] = False,
    folder: Path = resources.EVALUATION,
    as_json: AsJson = False,
) -> None:
    """Score the served model on the evaluation sets."""
    from assistant.training import evaluate as scoring

    figures, confusion = scoring.evaluate(folder)
    columns = {"Shipped": figures}
    if stock:
        with _training_extra():
            from assistant.training.baselines import baselines
        columns |= baselines(folder, resources.CORPUS)
    if as_json:
        print_json(columns)
        return
    rows = [
        [name, *(f"{column[name]:.1f}" if name in column else "" for column in columns.values())] for name in figures
    ]
    labels = sorted({label for pair in confusion for label in pair})
    counts = [
        [label, *(str(confusion[label, answer] or "") for answer in labels)] for label in labels if label != "several"
    ]
    print(
        _table(["Figure", *columns], rows),
        _table(["Labelled \\ read as", *(label[:4] for label in labels)], counts),
        sep="\n\n",
    )


def _table(header: list[str], rows: list[list[str]]) -> str:
    """Returns a table in Markdown, as the model card holds it."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
