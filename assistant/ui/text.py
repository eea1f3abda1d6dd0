"""Puts words on a page so that they stay words. Nearly every Streamlit label is Markdown, and would fetch an image."""

import re
from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup, escape

from assistant.games.phrases import shortened

_WORD_JOINER = "\u2060"
"""It shows as nothing, and keeps Streamlit from making links, emoji and arrows of what is either side."""
_SHORTCUTS = re.compile(r":(?=\S)|www(?=\.)|@|[-<>~](?=[->=])", re.IGNORECASE)
# Marks that mean nothing in Markdown are left alone, since a screen reader is given the label with its backslashes.
_PUNCTUATION = re.compile(r"(?![,?':(])[!-/:-@\[-`{-~]")


def label(text: str) -> str:
    """Returns Markdown that shows exactly this text, on one line."""
    one_line = " ".join(text.split())
    without_shortcuts = _SHORTCUTS.sub(r"\g<0>" + _WORD_JOINER, one_line)
    return _PUNCTUATION.sub(r"\\\g<0>", without_shortcuts)


def box(classes: str, *parts: object, tag: str = "div") -> Markup:
    """Returns an element with these CSS classes, or nothing if it would be empty. Plain text in it is escaped."""
    content = Markup("").join(escape(part) for part in parts if part)
    if not content:
        return Markup("")
    return Markup('<{0} class="{1}">{2}</{0}>').format(tag, classes, content)


def span(classes: str, *parts: object) -> Markup:
    """Returns a `box` that stays within its line."""
    return box(classes, *parts, tag="span")


def spaced(*parts: object) -> Markup:
    """Returns the parts that are not blank, with spaces between."""
    return Markup(" ").join(escape(part) for part in parts if part)


def dotted(*parts: str) -> str:
    """Returns the parts that are not blank, with dots between."""
    return " · ".join(part for part in parts if part)


def quoted(words: str, length: int = 200) -> Markup:
    """Returns someone's own words, in quotation marks."""
    return span("quote", f"“{shortened(words, length)}”")


def each(classes: str, lines: Iterable[object]) -> Markup:
    """Returns a `box` for each line."""
    return Markup("").join(box(classes, line) for line in lines)


def meter(value: int, most: int, name: str = "") -> Markup:
    """Returns a bar that is filled in proportion. Its name may give it a colour."""
    share = min(value / max(most, 1), 1)
    return Markup('<div class="meter {}"><div style="width:{:.0%}"></div></div>').format(name, share)


def write(*boxes: Markup) -> None:
    """Puts some boxes on the page as one element, which keeps its place even when they are empty."""
    st.html(box("prose", *boxes) or "<div></div>")


def empty_state(text: str) -> None:
    """Says what would be here."""
    write(box("empty", text))
