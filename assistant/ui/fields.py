"""Draws a prompt's field as a widget."""

import streamlit as st

from assistant.games.prompt import Field
from assistant.ui.text import label

# In pixels. A widget is wide enough for its label, and a drop-down for its longest choice too.
LETTER_WIDTH = 7
NARROWEST = 100
WIDEST_CHOICE = 230
ROOM_FOR_THE_ARROW = 62


def draw_field(field: Field, key: str) -> None:
    """Draws a field. No widget has bounds of its own, since it would keep its old value while showing a new one."""
    text = label(field.label)
    label_width = max(NARROWEST, LETTER_WIDTH * len(field.label))
    match field.kind:
        case "number":
            st.text_input(
                text, str(field.value), key=key, placeholder=field.hint, autocomplete="off", width=label_width
            )
        case "text":
            st.text_input(text, str(field.value), key=key, placeholder=field.hint, autocomplete="off")
        case "long text":
            st.text_area(text, str(field.value), key=key)
        case "flag":
            st.checkbox(text, bool(field.value), key=key)
        case "choice" if field.spread:
            chosen = field.value if field.value in field.choices else field.start
            st.segmented_control(text, field.choices, default=str(chosen), required=True, format_func=label, key=key)
        case "choice":
            chosen = field.value if field.value in field.choices else field.start
            choice_width = min(LETTER_WIDTH * max(map(len, field.choices)) + ROOM_FOR_THE_ARROW, WIDEST_CHOICE)
            at = field.choices.index(str(chosen))
            st.selectbox(text, field.choices, at, key=key, width=max(label_width, choice_width))
        case "choices":
            given = field.value if isinstance(field.value, tuple) else ()
            known = [choice for choice in given if choice in field.choices]
            st.multiselect(text, field.choices, known, key=key, placeholder=field.hint or " ", select_all=False)
