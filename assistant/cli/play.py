"""The commands that play a ruling in either game."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from assistant.cli.options import AsJson, CampaignFile, Fields, RulingNumber, opened, print_json, read_fields, studied
from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign

app = typer.Typer()
PANEL = "Playing"

Names = Annotated[list[str] | None, typer.Option(metavar="NAME")]
Reason = Annotated[str, typer.Option(help="Why. It goes in the log.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]


def report(campaign: "Campaign", summary: str, number: int | None, as_json: bool) -> None:
    from assistant.cli.cards import next_step

    ruling = campaign.ruling(number) if number else None
    if as_json:
        print_json({"summary": summary, "ruling": ruling})
    else:
        print(
            "\n".join(
                filter(None, (f"#{number} {summary}" if ruling else summary, next_step(ruling) if ruling else ""))
            )
        )


def perform(campaign: "Campaign", action: str, fields: dict[str, Any], as_json: bool, dry_run: bool = False) -> None:
    """Takes the game's action of this name, such as "pass-token"."""
    step = campaign.read_action({**fields, "action": action})
    if dry_run:
        report(campaign, f"Nothing was changed. It would be: {campaign.preview(step)}", None, as_json)
    else:
        entry = campaign.act(step)
        report(campaign, entry.summary, entry.ruling, as_json)


@app.command(rich_help_panel=PANEL)
def rule(
    text: Annotated[str, typer.Argument(help="What the player wants, in their words.")],
    campaign: CampaignFile,
    fields: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="Terms to change, such as cost=35, or parts of the plan."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who does it. Without one it is only written down.")
    ] = None,
    helper: Annotated[list[str] | None, typer.Option("--with", metavar="NAME", help="A helper or an ally.")] = None,
    against: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Dyspedi: an opponent.")] = None,
    limits: Annotated[str, typer.Option(help="Where the effect stops.")] = "",
    note: Annotated[str, typer.Option(help="For the GM alone.")] = "",
    secret: Annotated[bool, typer.Option("--secret", help="Keep it from the other players.")] = False,
    one_off: Annotated[bool, typer.Option("--one-off", help="Do not make it a precedent.")] = False,
    impossible: Annotated[bool, typer.Option("--impossible", help="Rule that it cannot be done.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Retire the precedent that this departs from.")] = False,
    keep_both: Annotated[bool, typer.Option("--keep-both", help="Let it stand beside that precedent.")] = False,
    as_json: AsJson = False,
) -> None:
    """Confirm the suggested terms, with any changes. Nobody pays yet."""
    table = studied(campaign)
    precedent: Literal["replace", "keep both"] | None = None
    if replace or keep_both:
        precedent = "replace" if replace else "keep both"
    entry = table.rule(
        text,
        by,
        read_fields(fields),
        allies=helper or (),
        against=against or (),
        precedent=precedent,
        limits=limits or None,
        note=note,
        secret=secret or None,
        one_off=one_off,
        impossible=impossible,
    )
    report(table, entry.summary, entry.ruling, as_json)


@app.command(rich_help_panel=PANEL)
def commit(ruling: RulingNumber, campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Commit to a ruling, for everyone in it. This is when it is paid for."""
    perform(opened(campaign), "commit", {"ruling": ruling, "for_all": True}, as_json)


@app.command(rich_help_panel=PANEL)
def decline(ruling: RulingNumber, campaign: CampaignFile, as_json: AsJson = False) -> None:
    """Turn a ruling down, at no cost."""
    perform(opened(campaign), "decline", {"ruling": ruling}, as_json)


@app.command(rich_help_panel=PANEL)
def correct(
    ruling: RulingNumber,
    campaign: CampaignFile,
    reason: Reason,
    fields: Fields = None,
    precedent: Annotated[bool, typer.Option(help="Change the precedent too.")] = True,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Change an older ruling's terms, and put the books right."""
    table = opened(campaign)
    old = table.ruling(ruling)
    terms = (old.play or old).terms.revised(read_fields(fields))
    perform(
        table,
        "correct",
        {"ruling": ruling, "terms": terms, "reason": reason, "precedent_too": precedent},
        as_json,
        dry_run,
    )


@app.command(rich_help_panel=PANEL)
def void(
    ruling: RulingNumber, campaign: CampaignFile, reason: Reason, dry_run: DryRun = False, as_json: AsJson = False
) -> None:
    """Reverse every step of a ruling, and retract its precedent."""
    perform(opened(campaign), "void", {"ruling": ruling, "reason": reason}, as_json, dry_run)


@app.command(rich_help_panel=PANEL)
def undo(
    campaign: CampaignFile,
    entry: Annotated[int | None, typer.Argument(help="An entry of the log; by default the latest.")] = None,
    as_json: AsJson = False,
) -> None:
    """Reverse one step."""
    table = opened(campaign)
    report(table, table.undo(entry).summary, None, as_json)


@app.command(rich_help_panel=PANEL)
def time(
    amount: Annotated[str, typer.Argument(help="Such as 2h, 45m or 1h30m; in Elshore also midnight.")],
    campaign: CampaignFile,
    fields: Fields = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Move the clock on. In Dyspedi, activities.NAME=asleep and founts.NAME=Genesis say how each heals."""
    table = opened(campaign)
    if amount == "midnight":
        return perform(table, "midnight", read_fields(fields), as_json, dry_run)
    if not amount or not (
        parts := re.fullmatch(r"(?:(\d{1,7}) ?h(?:ours?|rs?)?)? ?(?:(\d{1,7}) ?m(?:in|ins|inutes?)?)?", amount.lower())
    ):
        raise InputError(f"“{amount}” is not a length of time. Write it like 2h, 45m or 1h30m.")
    minutes = 60 * int(parts[1] or 0) + int(parts[2] or 0)
    action = "advance" if table.game.name == "elshore" else "pass-time"
    return perform(table, action, {"minutes": minutes, **read_fields(fields)}, as_json, dry_run)


@app.command(rich_help_panel=PANEL)
def act(
    action: Annotated[str, typer.Argument(help="Such as awaken, pass-token or save-group.")],
    campaign: CampaignFile,
    fields: Fields = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Take any of the game's actions by name."""
    perform(opened(campaign), action, read_fields(fields), as_json, dry_run)


@app.command(rich_help_panel="Campaigns")
def settings(campaign: CampaignFile, fields: Fields = None, as_json: AsJson = False) -> None:
    """Show or change the table's house values."""
    from assistant.games.fields import merged
    from assistant.games.phrases import shown

    table = opened(campaign)
    current = table.state.world.settings
    if fields:
        values = current.model_dump()
        perform(table, "configure", {"settings": values | merged(values, read_fields(fields))}, as_json)
    elif as_json:
        print_json(current)
    else:
        print("\n".join(f"{name}: {shown(value)}" for name, value in current))
