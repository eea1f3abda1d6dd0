"""Making, reading and backing up a campaign, and keeping its characters."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.options import AsJson, CampaignFile, Fields, GameName, opened, print_json, read_fields
from assistant.cli.play import perform, report

app = typer.Typer()
characters = typer.Typer(help="Add, edit and remove characters.", no_args_is_help=True)
PANEL = "Campaigns"


@app.command(rich_help_panel=PANEL)
def new(
    file: Path,
    game: GameName = None,
    sample: Annotated[bool, typer.Option("--sample", help="Seat a small party, ready to play.")] = False,
) -> None:
    """Make a campaign. It never overwrites."""
    from assistant.campaign.campaign import Campaign

    print(f"Made {file}, a campaign of {Campaign.create(file, game or 'elshore', sample=sample).game.title}.")


@app.command(rich_help_panel=PANEL)
def status(campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Show the clock, the characters and whatever is pending."""
    from assistant.cli import cards

    snapshot = opened(campaign).snapshot()
    state = snapshot.state
    if as_json:
        pending = {"rulings": list(state.rulings.values()), "requests": list(snapshot.requests.values())}
        return print_json(
            {"game": snapshot.game.name, "world": state.world, "characters": list(state.characters.values()), **pending}
        )
    lines = [
        *cards.table(state),
        *(f"{asked.character} asks: “{asked.intent}”" for asked in snapshot.requests.values()),
    ]
    lines += [
        f"#{ruling.id} {ruling.character}: “{ruling.intent}” {cards.next_step(ruling)}"
        for ruling in state.rulings.values()
    ]
    return print("\n".join(lines))


@app.command(rich_help_panel=PANEL)
def log(
    campaign: CampaignFile,
    last: Annotated[int, typer.Option(min=1, help="How many entries.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show what has happened."""
    entries = opened(campaign).log(last)[::-1]
    if as_json:
        return print_json(entries)
    lines = [
        f"{entry.id:>5}  {entry.at:%d %b %H:%M}  "
        f"{'[undone] ' if entry.undone else ''}{f'#{entry.ruling} ' if entry.ruling else ''}{entry.summary}"
        for entry in entries
    ]
    return print("\n".join(lines) or "Nothing has happened yet.")


@app.command(rich_help_panel=PANEL)
def audit(campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Find like effects ruled unalike, drifting prices, and a character who pays more."""
    from assistant.campaign import audit as auditing

    found = auditing.audit(opened(campaign))
    if as_json:
        return print_json(found)
    lines = ([f"Nothing is out of line in {found.rulings:,} rulings."] if found.quiet else []) + list(found.remarks)
    for conflict in found.conflicts[:20]:
        lines += [
            "Ruled unalike:",
            *(f"  #{one.ruling} “{one.intent}”: {one.terms}" for one in (conflict.earlier, conflict.later)),
        ]
    if found.conflicts:
        lines.append(
            f"{len(found.conflicts):,} in all. Settle one with: adjudicate rulings amend RULING standing=retired"
        )
    if total := sum(found.suggestions.values()):
        lines.append(
            "Suggestions: "
            + ", ".join(f"{count / total:.0%} {fate}" for fate, count in found.suggestions.items())
            + "."
        )
    return print("\n".join(lines))


@app.command(rich_help_panel=PANEL)
def backup(file: Path, campaign: CampaignFile) -> None:
    """Copy a campaign whole, even during play. The copy opens as any campaign does."""
    opened(campaign).back_up(file)
    print(f"Backed up to {file}.")


@characters.command()
def add(name: str, campaign: CampaignFile, fields: Fields = None, as_json: AsJson = False) -> None:
    """Add a character. In Dyspedi, give forces.* for a new player's build, or full.* for a sheet with no budget."""
    sheet = {"name": name, **read_fields(fields)}
    action = ("create-character", "build") if "forces" in sheet else ("add-character", "character")
    perform(opened(campaign), action[0], {action[1]: sheet}, as_json)


@characters.command()
def edit(name: str, campaign: CampaignFile, fields: Fields = None, as_json: AsJson = False) -> None:
    """Change some fields of a sheet."""
    from assistant.games.fields import merged

    table = opened(campaign)
    changes = merged(table.state.character(name).model_dump(), read_fields(fields))
    perform(table, "edit-character", {"name": name, "changes": changes}, as_json)


@characters.command()
def remove(name: str, campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Remove a character. Their rulings stay."""
    table = opened(campaign)
    report(table, table.remove_character(name).summary, None, as_json)
