"""Buttons that write to the campaign exactly once, and the polling that shows everyone else's writes."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from assistant.errors import AdjudicatorError
from assistant.frozen import Frozen, plain_errors
from assistant.storage.journal import Stamp
from assistant.storage.log import Entry
from assistant.ui.text import box, label, write

POLL_SECONDS = 0.6
NEXT_STEP = "Ctrl+Enter"

Write = Callable[[Stamp], object]


def fingerprint(*values: object) -> str:
    """For a widget's key: when what a button acts on changes, so does its key, and a click in flight is dropped."""
    parts = (value.model_dump_json() if isinstance(value, Frozen) else repr(value) for value in values)
    return f"{zlib.crc32(' '.join(parts).encode()):x}"


def redraw() -> None:
    """Runs the page again once this run has ended. Stopping it midway would reset the widgets not yet reached."""
    st.session_state["redraw"] = True


def attempt(key: str, write_: Write, receipt: bool = False) -> bool:
    """Makes a write under the revision that was on screen. A refusal is shown, and leaves every draft as it was."""
    seen = st.session_state.get("seen")
    try:
        with plain_errors():
            result = write_(Stamp(f"{key}@{seen}", seen))
    except AdjudicatorError as error:
        st.toast(label(str(error)), icon=":material/block:", duration="long")
        return False
    if receipt and isinstance(result, Entry | str):
        st.session_state["receipt"] = result if isinstance(result, str) else result.summary
    redraw()
    return True


def main_step(keyboard: bool = False) -> dict[str, Any]:
    """The look of the button that moves a ruling on. Only one on a page may hold the shortcut."""
    return {"type": "primary", "shortcut": NEXT_STEP if keyboard else None}


def act(text: str, key: str, write_: Write, *, receipt: bool = False, **look: Any) -> bool:
    """A button for a write. `key` must change once the write is made, if the button is still there afterwards."""
    return st.button(label(text), key=f"do-{key}", **look) and attempt(key, write_, receipt)


@contextmanager
def explained() -> Iterator[None]:
    """Shows an expected failure in place of the rest of a section."""
    try:
        with plain_errors():
            yield
    except AdjudicatorError as error:
        write(box("block typed", str(error)))


def drawer(text: str, key: str, **look: Any) -> Any:
    """A popover whose content is built only while it is open. It closes when its key changes."""
    return st.popover(label(text), key=f"drawer-{key}", on_change="rerun", **look)


def row(**look: Any) -> Any:
    return st.container(horizontal=True, **{"vertical_alignment": "center", "gap": "xsmall", **look})


def steady_cards(name: str, numbers: Sequence[int]) -> dict[int, Any]:
    """A bordered container for each number, shown in this order.

    Each keeps its place in the page's tree while others come and go, so nothing typed into one is lost.
    """
    before = st.session_state.get(f"slots-{name}", [])
    arriving = [number for number in numbers if number not in before]
    slots = [number if number in numbers else arriving.pop() if arriving else None for number in before] + arriving
    st.session_state[f"slots-{name}"] = slots
    with st.container(gap="xsmall"):
        cards = {
            number: st.container(border=True, key=f"{name}-{number}", gap="xsmall") if number else st.empty()
            for number in slots
        }
    if numbers:
        rules = (f":has(> .st-key-{name}-{number}) {{ order: {at} }}" for at, number in enumerate(numbers))
        st.html(f"<style>{' '.join(rules)}</style>")
    return {number: cards[number] for number in numbers}


def show_receipt() -> None:
    if receipt := st.session_state.pop("receipt", None):
        st.toast(label(receipt), icon=":material/check:")


def follow(drawn: object, current: Callable[[], object]) -> None:
    """Ends a run. From then on, redraws the page whenever `current` differs from what was `drawn`."""
    if st.session_state.pop("redraw", False):
        st.rerun()

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        if current() != drawn:
            st.rerun()

    poll()
