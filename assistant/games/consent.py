"""The part of a prompt that asks to go ahead with a ruling, which is the same in every game."""

from collections.abc import Sequence

from assistant.games.actions import Commit, Decline
from assistant.games.form import Form
from assistant.games.phrases import listed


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
