"""Gives each of the players' characters a colour, which is the same on every screen."""

from collections.abc import Sequence
from itertools import cycle

import streamlit as st

from assistant.ui.acting import fingerprint

_COLOURS = ("#d9662b", "#3f8fd6", "#b257c4", "#5a9e3a", "#d6a21e", "#d6477a", "#2aa5a0", "#7a6fe0")


def colour_class(name: str) -> str:
    """Returns the CSS classes that mark something as a character's."""
    return f"who who-{fingerprint(name)}" if name else ""


def colour_characters(party: Sequence[str]) -> None:
    """Colours the party in turn. Anyone else stays grey."""
    rules = [
        f'.who-{fingerprint(name)}, [class*="st-key-who-"][class*="-{fingerprint(name)}"] {{ --who: {colour} }}'
        for name, colour in zip(party, cycle(_COLOURS))
    ]
    st.html(f"<style>{' '.join(rules)} </style>")
