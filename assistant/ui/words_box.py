"""The box in which an intent is typed, by the GM or a player."""

from collections.abc import Callable

import streamlit as st

from assistant.errors import AdjudicatorError
from assistant.ui.acting import refuse
from assistant.ui.layout import row
from assistant.ui.text import label

_KEY = "intent"


def words_box(title: str, hint: str, button: str, send: Callable[[str], None], *, for_a_player: bool = False) -> None:
    """Draws the box. The browser empties it and leaves it the focus, so the next intent can be typed at once."""

    def submit() -> None:
        words = st.session_state[_KEY]
        if not words.strip():
            return
        try:
            send(words)
        except AdjudicatorError as error:
            refuse(str(error))
            put_words(words)

    with st.form("ask", clear_on_submit=True, border=False), row(wrap=False, vertical_alignment="bottom"):
        st.text_input(
            label(title),
            key=_KEY,
            placeholder=hint,
            label_visibility="visible" if for_a_player else "collapsed",
            autocomplete="off",
        )
        st.form_submit_button(button, on_click=submit, type="primary" if for_a_player else "secondary")


def put_words(words: str) -> None:
    """Fills the box in. Call it from a callback."""
    st.session_state[_KEY] = words
