"""The GM's prompts about a character's place in the campaign."""

from functools import partial

from assistant.campaign.actions import RemoveCharacter, RenameCharacter
from assistant.games.form import Form
from assistant.storage.snapshot import Snapshot


def rename(form: Form, snapshot: Snapshot) -> None:
    """Asks for a character's new name."""
    name = snapshot.state.character(form.topic.needs_character()).name
    new_name = form.text("name", "New name", name, submits=True)
    form.submit("rename", "Rename", partial(RenameCharacter, name=name, new_name=new_name))


def remove(form: Form, snapshot: Snapshot) -> None:
    """Asks whether a character should really leave."""
    name = snapshot.state.character(form.topic.needs_character()).name
    form.say(
        f"{name} leaves, and their rulings stay. Undo brings them back, until the party next refills or heals.",
        "warning",
    )
    form.offer("remove", "Yes, remove", RemoveCharacter(name=name))
