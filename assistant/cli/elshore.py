"""The steps that only Elshore has."""

from typing import Annotated

import typer

from assistant.cli.acting import perform
from assistant.cli.opening import opened
from assistant.cli.options import AsJson, CampaignFile, RulingNumber

app = typer.Typer()
PANEL = "Elshore"


@app.command(rich_help_panel=PANEL)
def roll(
    ruling: RulingNumber,
    campaign: CampaignFile,
    faces: Annotated[str | None, typer.Option(help='Real dice, such as "6 1 3 10".')] = None,
    successes: Annotated[int | None, typer.Option(help="Real dice, as a count.")] = None,
    ones: Annotated[int, typer.Option(help="With --successes, how many 1s.")] = 0,
    secret: Annotated[bool, typer.Option("--secret", help="Keep the result from the players.")] = False,
    as_json: AsJson = False,
) -> None:
    """Roll a committed ruling."""
    from assistant.games.elshore.rules.dice import read_faces
    from assistant.games.elshore.rules.play import Play

    table = opened(campaign, "elshore")
    play = table.ruling(ruling).play
    typed = None if faces is None else read_faces(faces, play.quote.sides if isinstance(play, Play) else 10)
    perform(
        table,
        {"action": "roll", "ruling": ruling, "faces": typed, "successes": successes, "ones": ones, "secret": secret},
        as_json,
    )


@app.command(rich_help_panel=PANEL)
def requote(ruling: RulingNumber, campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Offer a stale quote afresh."""
    perform(opened(campaign, "elshore"), {"action": "requote", "ruling": ruling}, as_json)


@app.command(rich_help_panel=PANEL)
def backlash(
    ruling: RulingNumber,
    consequence: str,
    campaign: CampaignFile,
    lockout: Annotated[bool, typer.Option("--lockout", help="Sovereignty: shut them out until midnight.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say what a critical failure does."""
    action = {"action": "settle-backlash", "ruling": ruling, "consequence": consequence, "lockout": lockout}
    perform(opened(campaign, "elshore"), action, as_json)


@app.command(rich_help_panel=PANEL)
def move(
    place: str,
    campaign: CampaignFile,
    density: Annotated[str, typer.Option(help="high, normal, thin, or one of the table's own.")] = "normal",
    stormed: Annotated[bool, typer.Option("--stormed", help="Backlash is worse here.")] = False,
    recognises: Annotated[bool, typer.Option("--recognises", help="It stands in for a token.")] = False,
    isemh: Annotated[bool, typer.Option("--isemh", help="This is the ISEMH itself.")] = False,
    only: Annotated[str | None, typer.Option(metavar="NAME", help="Move one character apart.")] = None,
    as_json: AsJson = False,
) -> None:
    """Move the party to another region."""
    there = {"name": place, "density": density, "stormed": stormed, "recognises": recognises, "isemh": isemh}
    perform(opened(campaign, "elshore"), {"action": "move", "place": there, "name": only}, as_json)
