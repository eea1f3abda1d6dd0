"""The box in which an intent is typed, by the GM or a player."""

from collections.abc import Callable

import streamlit as st

from assistant.errors import AdjudicatorError
from assistant.ui.acting import refuse
from assistant.ui.layout import row
from assistant.ui.text import label


def words_box(title: str, hint: str, button: str, send: Callable[[str], None], *, for_a_player: bool = False) -> None:
    """Draws the box. The browser empties it and leaves it the focus, so the next intent can be typed at once."""

    key = _key()

    def submit() -> None:
        words = st.session_state[key]
        if not words.strip():
            return
        try:
            send(words)
        except AdjudicatorError as error:
            refuse(str(error))
            put_words(words)

    with st.form(f"form-{key}", clear_on_submit=True, border=False), row(wrap=False, vertical_alignment="bottom"):
        st.text_input(
            label(title),
            key=key,
            placeholder=hint,
            label_visibility="visible" if for_a_player else "collapsed",
            autocomplete="off",
        )
        st.form_submit_button(button, on_click=submit, type="primary" if for_a_player else "secondary")


def put_words(words: str) -> None:
    """Fills the box in. Call it from a callback."""
    # Once a form has cleared itself it ignores what the server puts into it, so this starts a new one.
    st.session_state["words-put"] = st.session_state.get("words-put", 0) + 1
    st.session_state[_key()] = words


def _key() -> str:
    return f"intent-{st.session_state.get('words-put', 0)}"
