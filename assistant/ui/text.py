"""Puts words on a page so that they stay words. Nearly every Streamlit label is Markdown, and would fetch an image."""

import re
from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup, escape

from assistant.games.phrases import shortened

# A word joiner shows as nothing, and keeps Streamlit from making links, emoji and arrows of what is either side.
_SHORTCUTS = re.compile(r":(?=\S)|www(?=\.)|@|[-<>~](?=[->=])", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def label(text: str) -> str:
    """Markdown that shows exactly this text."""
    return _PUNCTUATION.sub(r"\\\g<0>", _SHORTCUTS.sub("\\g<0>\u2060", " ".join(text.split())))


def box(kind: str, *parts: object, tag: str = "div") -> Markup:
    """An element of these classes. Parts are escaped unless they are boxes, and blank ones are left out."""
    content = Markup("").join(map(escape, filter(None, parts)))
    return Markup('<{0} class="{1}">{2}</{0}>').format(tag, kind, content) if content else Markup("")


def bit(kind: str, *parts: object) -> Markup:
    return box(kind, *parts, tag="span")


def spaced(*parts: object) -> Markup:
    return Markup(" ").join(map(escape, filter(None, parts)))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def quoted(words: str, length: int = 200) -> Markup:
    """Someone's own words."""
    return bit("words", f"“{shortened(words, length)}”")


def each(kind: str, lines: Iterable[object]) -> Markup:
    return Markup("").join(box(kind, line) for line in lines)


def meter(value: int, most: int, kind: str = "") -> Markup:
    return Markup('<div class="meter {}"><div style="width:{:.0%}"></div></div>').format(
        kind, min(value / (most or 1), 1)
    )


def write(*boxes: Markup) -> None:
    st.html(box("prose", *boxes) or "<div></div>")


def empty_state(text: str) -> None:
    write(box("empty", text))
