"""What has been typed into each prompt and not yet acted on. It is all that Streamlit's session holds."""

import secrets
from collections import Counter
from dataclasses import dataclass, field

import streamlit as st

from assistant.games.prompt import Field, Topic, Value
from assistant.ui.acting import fingerprint


@dataclass
class Draft:
    topic: Topic
    """With the values typed so far."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    """Is in the key of each of its widgets."""
    restarts: int = 0
    """Is in the key of each button and menu, so that a restart drops any press still on its way and shuts the menus."""
    resets: Counter[str] = field(default_factory=Counter)
    """By field name. Is in that field's key, since only a new key empties a widget."""
    answered: bool = False
    """Whether an action has ever been taken from it."""
    fields: dict[str, Field] = field(default_factory=dict)
    """Those last drawn, by their widgets' keys."""

    def restart(self, topic: Topic) -> None:
        """Puts another topic in this one's place. A field whose value stays keeps its widget, and any typing in it."""
        old, new = self.topic.values, topic.values
        changed = {name for name in old | new if old.get(name) != new.get(name)}
        self.resets.update(changed)
        self.fields = {key: drawn for key, drawn in self.fields.items() if drawn.name not in changed}
        self.topic = topic
        self.restarts += 1

    def read_widgets(self) -> None:
        """Takes in what the widgets hold now, so that the prompt is built from exactly what is on the screen.

        A widget that is not on this page has no state, and keeps the value that it last had.
        """
        values = dict(self.topic.values)
        for key, drawn in self.fields.items():
            if key not in st.session_state:
                continue
            held = st.session_state[key]
            value: Value = tuple(held) if isinstance(held, list) else held
            if value != widget_value(drawn, drawn.start):
                values[drawn.name] = value
            elif value != values.get(drawn.name):
                # It was put back. One that its start has merely come to match is still the viewer's choice.
                values.pop(drawn.name, None)
        self.topic = self.topic.but(values=values)

    def key_for(self, drawn: Field) -> str:
        """Returns a field's key. It holds the start, so the widget follows someone else's change to that field."""
        key = f"field-{self.id}-{fingerprint(drawn.name, drawn.start, drawn.choices, self.resets[drawn.name])}"
        if drawn.kind == "number":
            key += "-number"
        if drawn.submits:
            key += "-submits"
        self.fields[key] = drawn
        return key


def draft_for(topic: Topic) -> Draft:
    """Returns this session's draft of a topic. It outlasts a visit to another page."""
    drafts: dict[str, Draft] = st.session_state.setdefault("drafts", {})
    return drafts.setdefault(topic.model_dump_json(), Draft(topic))


def keep_typing() -> None:
    """Reads every draft's widgets. The click that leaves a page sends its last box, but cuts that run short."""
    for draft in st.session_state.get("drafts", {}).values():
        draft.read_widgets()


def widget_value(drawn: Field, value: Value) -> Value:
    """Returns a value as its widget holds it. A number is typed as text, so that even a wrong one reaches the core."""
    return str(value) if drawn.kind == "number" else value
