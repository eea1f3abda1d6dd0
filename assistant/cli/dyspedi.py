"""The choices that follow Dyspedi's totals."""

from typing import Annotated

import typer

from assistant.cli.acting import perform
from assistant.cli.opening import opened
from assistant.cli.options import AsJson, CampaignFile, Fields, RulingNumber, read_fields

app = typer.Typer()
PANEL = "Dyspedi"


@app.command(rich_help_panel=PANEL)
def fate(
    ruling: RulingNumber,
    state: Annotated[str, typer.Argument(help="How the victor leaves the loser.")],
    campaign: CampaignFile,
    death: Annotated[bool, typer.Option("--death", help="It is death, if the GM confirms it.")] = False,
    injury: Annotated[int, typer.Option(help="Points that the loser also loses.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Name the loser's fate."""
    perform(
        opened(campaign, "dyspedi"),
        {"action": "name-fate", "ruling": ruling, "fate": state, "death": death, "injury": injury},
        as_json,
    )


@app.command(rich_help_panel=PANEL)
def injure(ruling: RulingNumber, points: int, campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Choose how much injury a losing blow deals."""
    perform(opened(campaign, "dyspedi"), {"action": "deal-injury", "ruling": ruling, "points": points}, as_json)


@app.command(rich_help_panel=PANEL)
def divide(ruling: RulingNumber, campaign: CampaignFile, fields: Fields = None, as_json: AsJson = False) -> None:
    """Divide an injury among forces, as in Ash.Stasis=10."""
    perform(
        opened(campaign, "dyspedi"),
        {"action": "divide-injury", "ruling": ruling, "parts": read_fields(fields)},
        as_json,
    )


@app.command(rich_help_panel=PANEL)
def siphon(
    ruling: RulingNumber, points: int, campaign: CampaignFile, fields: Fields = None, as_json: AsJson = False
) -> None:
    """Siphon points and spend them. own=N adds the victor's own, and creation.name=… says what is made."""
    perform(
        opened(campaign, "dyspedi"),
        {"action": "spend", "ruling": ruling, "siphoned": points, **read_fields(fields)},
        as_json,
    )


@app.command(rich_help_panel=PANEL)
def death(
    ruling: RulingNumber,
    campaign: CampaignFile,
    spare: Annotated[bool, typer.Option("--spare", help="They live after all.")] = False,
    as_json: AsJson = False,
) -> None:
    """Confirm a death."""
    perform(opened(campaign, "dyspedi"), {"action": "confirm-death", "ruling": ruling, "confirmed": not spare}, as_json)
