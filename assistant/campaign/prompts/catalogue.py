"""The GM's prompt about one catalogue entry."""

from functools import partial

from assistant.advice.catalogue import effects
from assistant.campaign.actions import HideOperation, SaveOperation
from assistant.campaign.operation_edits import find
from assistant.games.form import Form
from assistant.games.operation import BaseOperation
from assistant.storage.snapshot import Snapshot


def operation(form: Form, snapshot: Snapshot) -> None:
    """Asks for changes to a catalogue entry or, with none named, for a new one."""
    game = snapshot.game
    entry = find(snapshot, form.topic.operation) if form.topic.operation else None
    # In a popover the foot of the form is out of sight, so the options stand beside the name.
    top = form.row()
    name = top.text("name", "Name", entry.name if entry else "")
    terms_row = form.row().under("terms")
    terms = game.prompts.edit_terms(terms_row, snapshot.state, game.terms_of(entry or game.prompts.blank_terms))
    examples = "\n".join(entry.examples) if entry else ""
    fields = {
        **dict(terms),
        "name": name,
        "description": form.text("description", "What it does", entry.description if entry else ""),
        "limits": form.text("limits", "Where it stops", entry.limits if entry else ""),
        "examples": form.long_text("examples", "Ways a player might ask, one a line (optional)", examples).splitlines(),
        "secret": form.flag("secret", "For the GM's eyes only", entry is not None and entry.secret),
    }
    if game.prices_by_effect:
        fields["effect"] = _choose_effect(form, entry)
    if entry is None:
        top.submit("save", "Add", partial(SaveOperation, fields=fields))
        return
    top.submit("save", "Save", partial(SaveOperation, fields=fields, existing=entry.id))
    top.offer("hide", "Restore" if entry.hidden else "Hide", HideOperation(name=entry.id, hidden=not entry.hidden))


def _choose_effect(form: Form, entry: BaseOperation | None) -> str | None:
    named = sorted((effect.name, key) for key, effect in effects().items())
    return form.labelled_choice(
        "effect", "Effect", {"As its words say": None, **dict(named)}, entry.effect_id if entry else None
    )
