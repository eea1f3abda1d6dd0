"""The manual's examples run, and it covers what there is."""

import re

import pytest
import typer

from assistant.campaign import actions
from assistant.cli.main import app
from assistant.games import dyspedi, elshore
from assistant.games.actions import Action
from assistant.resources import ROOT

PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    ROOT / "models/README.md",
    ROOT / "catalogue/README.md",
]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")


def blocks(page, *languages):
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console", "python")], ids=lambda page: page.name
)
def test_the_examples_run_and_print_what_they_show(page, cli, tmp_path):
    """A CSV block is the file that the commands after it name."""
    spreadsheet = ""
    for language, text in blocks(page, "console", "python", "csv"):
        if language == "csv":
            spreadsheet = text
        elif language == "python":
            exec(text, {})
        for line, shown in re.findall(r"^\$ adjudicate (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            for name in re.findall(r"\S+\.csv", line):
                (tmp_path / name).write_text(spreadsheet, "utf-8")
            assert cli(line).startswith(shown.rstrip())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_and_action_is_in_the_reference():
    names = [
        f"{name} {part}".strip()
        for name, command in typer.main.get_command(app).commands.items()
        for part in getattr(command, "commands", [""])
    ]
    kinds = [kind for game in (elshore, dyspedi, actions) for kind in vars(game).values() if isinstance(kind, type)]
    names += [kind.__name__ for kind in kinds if issubclass(kind, Action) and kind is not Action]
    assert [name for name in names if f"`{name}`" not in REFERENCE] == []
