"""The search box and the "Show more" button of a long list."""

import streamlit as st

from assistant.ui.layout import row
from assistant.ui.text import box, write


def search_box(name: str, hint: str) -> str:
    """Draws a list's search box, and returns the words in it."""
    words = st.text_input(
        "Search", key=f"{name}-search", placeholder=hint, label_visibility="collapsed", icon=":material/search:"
    )
    return words.strip()


def number_shown(name: str, page: int) -> int:
    """Returns how many of a list's items to show."""
    return int(st.session_state.get(f"{name}-shown", page))


def sign_of_more(name: str, page: int, total: int, things: str) -> None:
    """Says how much of a list is shown, beside the button that shows more. It draws nothing once all of it is."""
    shown = number_shown(name, page)
    if shown < total:
        with row():
            show_more(name, page)
            write(box("quiet", f"Showing {shown:,} of {total:,} {things}."))


def show_more(name: str, page: int) -> None:
    """Draws the button that shows another page of a list."""
    st.button("Show more", on_click=st.session_state.update, args=[{f"{name}-shown": number_shown(name, page) + page}])
