"""`adjudicate rulings`."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.catalogue import Form
from assistant.cli.opening import opened
from assistant.cli.options import CampaignFile, DryRun, Fields, ForPlayers, Output, RulingNumber, read_fields
from assistant.cli.output import progress_bar, write_output
from assistant.cli.printing import print_lines

app = typer.Typer(help="Import, export and tend the table's precedents.", no_args_is_help=True)


@app.command("import")
def import_(file: Path, campaign: CampaignFile, dry_run: DryRun = False) -> None:
    """Add past rulings from CSV, xlsx or JSON, as precedents. Nobody is charged."""
    from assistant.campaign import importing

    table, data = opened(campaign), importing.file_bytes(file)
    if dry_run:
        preview = importing.preview_rulings(table, data)
        print_lines(f"“{ruling.intent}”: {ruling.terms}" for ruling in preview.new)
        return
    with progress_bar("Reading the rulings") as progress:
        summary = importing.import_rulings(table, data, progress)
    print(summary)


@app.command()
def export(campaign: CampaignFile, form: Form = "markdown", players: ForPlayers = False, output: Output = None) -> None:
    """Write the house-rules book to standard output."""
    from assistant.campaign.exporting import export_rulings

    write_output(export_rulings(opened(campaign), form, players), output)


@app.command()
def recap(
    campaign: CampaignFile,
    date: Annotated[datetime.datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default the latest.")] = None,
    players: ForPlayers = False,
    output: Output = None,
) -> None:
    """Write one evening's rulings as Markdown."""
    from assistant.campaign import exporting

    write_output(exporting.recap(opened(campaign), date.date() if date else None, players), output)


@app.command()
def summary(ruling: RulingNumber, campaign: CampaignFile) -> None:
    """Sum one ruling up, to paste into a chat."""
    from assistant.campaign.exporting import chat_summary

    print(chat_summary(opened(campaign), ruling))


@app.command()
def amend(ruling: RulingNumber, campaign: CampaignFile, fields: Fields = None) -> None:
    """Change what a precedent says, as in standing=retired, limits=… or cost=40. Nobody's books change."""
    table, given = opened(campaign), read_fields(fields)
    terms = {name: given.pop(name) for name in table.game.terms.model_fields if name in given}
    if terms:
        given["terms"] = table.ruling(ruling).terms.corrected(terms)
    print_lines([table.amend(ruling, given).summary])


@app.command()
def promote(ruling: RulingNumber, name: str, campaign: CampaignFile) -> None:
    """Make a catalogue entry of a ruling."""
    from assistant.campaign import operations

    print(operations.promote(opened(campaign), ruling, name).summary)
