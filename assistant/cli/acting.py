"""Takes an action for a command, and reports what came of it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from assistant.cli.printing import next_step_lines, print_json, print_lines

if TYPE_CHECKING:
    from assistant.campaign.campaign import Campaign
    from assistant.games.actions import Action


def perform(
    campaign: "Campaign", action: "Action | Mapping[str, object]", as_json: bool, dry_run: bool = False
) -> None:
    """Takes an action, given as a model or as its data. A dry run only says what it would do."""
    if dry_run:
        report(campaign, f"Nothing was changed. It would be: {campaign.preview(action)}", None, as_json)
        return
    entry = campaign.act(action)
    # An undo may have taken its ruling away.
    report(campaign, entry.summary, None if entry.undoes else entry.ruling, as_json)


def report(campaign: "Campaign", summary: str, number: int | None, as_json: bool) -> None:
    """Prints what was done and, if it was to a ruling that is still open, the next step."""
    ruling = campaign.ruling(number) if number else None
    if as_json:
        print_json({"summary": summary, "ruling": ruling})
    elif ruling is None:
        print_lines([summary])
    else:
        print_lines([f"#{number} {summary}"])
        if ruling.status == "open":
            print_lines(next_step_lines(campaign.prompt({"name": "ruling", "ruling": number})))
