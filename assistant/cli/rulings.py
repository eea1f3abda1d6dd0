"""`adjudicate rulings`."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.file_options import ColumnPairs, Encoding, Form, Sheet, ValuePairs, read_mapping
from assistant.cli.opening import opened, opened_for_advice
from assistant.cli.options import CampaignFile, DryRun, Fields, ForPlayers, Output, RulingNumber, read_fields
from assistant.cli.output import format_for, progress_bar, write_output
from assistant.cli.printing import print_lines
from assistant.errors import InputError

app = typer.Typer(help="Import, export and tend the table's precedents.", no_args_is_help=True)


@app.command("import")
def import_(
    file: Path,
    campaign: CampaignFile,
    column: ColumnPairs = None,
    value: ValuePairs = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> None:
    """Add past rulings from CSV, xlsx, ods, Markdown or JSON, as precedents. Nobody is charged."""
    from assistant.campaign import importing

    mapping = read_mapping(column, value, sheet, encoding)
    table, data = opened(campaign), importing.file_bytes(file)
    if dry_run:
        preview = importing.preview_rulings(table, data, mapping=mapping)
        print_lines(
            f"“{ruling.intent}”: {'impossible' if ruling.impossible else ruling.terms}" for ruling in preview.new
        )
        print_lines([preview.summary("ruling", "Would import"), *preview.remarks])
        return
    with progress_bar("Reading the rulings") as progress:
        summary = importing.import_rulings(table, data, progress, mapping=mapping)
    print(summary)


@app.command()
def export(campaign: CampaignFile, form: Form = None, players: ForPlayers = False, output: Output = None) -> None:
    """Write the house-rules book to standard output."""
    from assistant.campaign.exporting import export_rulings

    write_output(export_rulings(opened(campaign), format_for(output, form, "markdown"), players), output)


@app.command()
def recap(
    campaign: CampaignFile,
    date: Annotated[datetime.datetime | None, typer.Option(formats=["%Y-%m-%d"], help="By default the latest.")] = None,
    players: ForPlayers = False,
    output: Output = None,
) -> None:
    """Write one evening's rulings as Markdown."""
    from assistant.campaign import exporting

    if format_for(output, None, "markdown") != "markdown":
        raise InputError("A recap is Markdown. Name the file .md.")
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
def keep(
    ruling: RulingNumber,
    campaign: CampaignFile,
    over: Annotated[list[int] | None, typer.Option(metavar="RULING", help="One that it takes the place of.")] = None,
    beside: Annotated[list[int] | None, typer.Option(metavar="RULING", help="One that stands too.")] = None,
) -> None:
    """Make a ruling the one that stands on its trick, or settle a conflict. Nobody's books change."""
    from assistant.campaign import audit

    table = opened(campaign)
    if over and beside:
        raise InputError("Give --over or --beside, not both.")
    if beside:
        entry = audit.keep_both(table, ruling, beside)
    else:
        entry = table.act({"action": "keep", "ruling": ruling, "over": over or ()})
    print_lines([entry.summary])


@app.command()
def name(ruling: RulingNumber, name: str, campaign: CampaignFile) -> None:
    """Name a ruling's trick, so that it can be asked for by that name. "" takes the name away."""
    from assistant.campaign import tricks

    print_lines([tricks.name(opened_for_advice(campaign), ruling, name).summary])


@app.command("list")
def list_(
    campaign: CampaignFile,
    words: Annotated[str, typer.Argument(help="Search for these words, or for a number such as #3.")] = "",
) -> None:
    """List the table's tricks by group and effect, each with the number of the ruling that stands."""
    from assistant.campaign import tricks

    table = opened_for_advice(campaign)
    found = tricks.search(table, words) if words.strip() else tricks.all_tricks(table)
    if not found:
        print("Nothing like that has been ruled." if words else "Nothing has been ruled yet.")
    for section in tricks.sections(found):
        print_lines([": ".join(filter(None, [section.group, section.effect]))])
        for trick in section.tricks:
            head = trick.head
            title = " ".join(filter(None, [f"#{head.number}", trick.name, f"“{head.ruling.asked_for}”"]))
            asides = "; ".join(filter(None, [f"{trick.uses:,} uses" if trick.uses > 1 else "", head.ruling.limits]))
            print_lines([f"  {title}: {head.verdict}" + (f" ({asides})" if asides else "")])


@app.command()
def promote(ruling: RulingNumber, name: str, campaign: CampaignFile) -> None:
    """Make a catalogue entry of a ruling."""
    from assistant.campaign import operations

    print(operations.promote(opened(campaign), ruling, name).summary)
