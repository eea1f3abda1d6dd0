"""The parts of a prompt that gather helpers and ask to go ahead, which are the same in every game."""

from collections.abc import Sequence

from assistant.games.actions import Commit, Decline, Invite, Join, LeaveOut, Withdraw
from assistant.games.form import Form
from assistant.games.helping import Helpers
from assistant.games.phrases import listed
from assistant.games.views import BaseOffer

MOST_ASKED_UNFOLDED = 3


def say_who_helps(form: Form, helpers: Helpers) -> None:
    """Says who is in, who has been asked, and who has said no."""
    if helpers.joined:
        form.say(f"{listed(helpers.joined)} {'is' if len(helpers.joined) == 1 else 'are'} in.", "good")
    if helpers.invited:
        form.say(f"{listed(helpers.invited)} yet to answer. Committing goes ahead without them.", "quiet")
    if helpers.refused:
        form.say(f"{listed(helpers.refused)} said no.", "quiet")


def say_who_is_awaited(form: Form, names: Sequence[str]) -> None:
    """Tells the GM who has yet to agree, if anyone."""
    if names:
        form.say(f"{listed(names)} yet to agree. Committing here says that they have.", "quiet")


def waiting_for(names: Sequence[str]) -> str:
    """Returns what a lead is told of those who have yet to agree, or a blank if there are none."""
    return f"Waiting for {listed(names)} to agree." if names else ""


def offer_to_commit(row: Form, number: int, block: str, for_all: bool) -> None:
    """Offers to commit or decline. `block` is why it cannot be committed now."""
    row.offer("commit", "Commit", Commit(ruling=number, for_all=for_all), "main", block)
    row.offer("decline", "Decline", Decline(ruling=number))


def offer_to_gather(row: Form, number: int, helpers: Helpers) -> None:
    """Offers the lead to go on without each helper who is awaited, and to ask each companion who might help."""
    for name in helpers.awaited:
        row.offer(f"leave out {name}", f"Go on without {name}", LeaveOut(ruling=number, character=name))
    asking = row.group("folded", "Ask for help") if len(helpers.to_ask) > MOST_ASKED_UNFOLDED else row
    for name in helpers.to_ask:
        asking.offer(f"invite {name}", f"Ask {name} to help", Invite(ruling=number, character=name))


def offer_to_join(row: Form, offer: BaseOffer, name: str, label: str) -> None:
    """Offers a part in a ruling. Only someone who has been asked need say no."""
    row.offer("join", label, Join(ruling=offer.number, character=name), "main" if offer.invited else "normal")
    if offer.invited:
        row.offer("withdraw", "Not me", Withdraw(ruling=offer.number, character=name))


def call_for_help(lead: str, asked: bool) -> str:
    """Returns the heading for a player who could help, and has not yet said that they will."""
    return f"{lead} asks for your help" if asked else f"You could help {lead}"
