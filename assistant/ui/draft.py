"""The suggestion card that the GM is editing, and the parts of it that both games share."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.frozen import Frozen
from assistant.games.phrases import shortened
from assistant.games.state import AnyState, BaseTerms
from assistant.games.suggestion import AnySuggestion, Precedent, PriceLine
from assistant.storage.journal import Stamp
from assistant.ui.acting import act, main_step, redraw, row
from assistant.ui.forms import KEPT, Fields
from assistant.ui.text import bit, box, dotted, each, label, quoted, spaced, write


@dataclass(frozen=True)
class Draft:
    intent: str
    request: int | None = None
    terms: BaseTerms | None = None
    """Taken from a rival reading, a precedent or a route, in place of the suggestion's."""
    lines: tuple[PriceLine, ...] = ()
    """The reasons for those terms."""
    plan: Frozen | None = None
    adopted: Precedent[Any] | None = None
    id: str = field(default_factory=lambda: KEPT + secrets.token_hex(6))
    version: int = 0
    plan_version: int = 0


class Option(NamedTuple):
    """A reading that the GM can take with one tap."""

    caption: str
    terms: BaseTerms
    entry: str | None


def choose_character(name: str | None) -> None:
    st.session_state["acting"] = name


def open_draft(draft: Draft | None, character: str | None = None) -> None:
    st.session_state["draft"] = draft
    if character:
        choose_character(character)
    redraw()


@dataclass(frozen=True)
class Card:
    campaign: Campaign
    state: AnyState
    draft: Draft
    suggestion: AnySuggestion

    @property
    def key(self) -> str:
        """Changes when the terms are replaced whole, which resets the widgets that edit them."""
        return f"{self.draft.id}-{self.draft.version}"

    @property
    def proposed(self) -> Any:
        return self.draft.terms or self.suggestion.terms

    def revise(self, character: str | None = None, **changes: Any) -> None:
        open_draft(replace(self.draft, version=self.draft.version + 1, **changes), character)

    def readings(self, options: Sequence[Option], current: BaseTerms) -> None:
        """The suggested reading first. On a close call, its nearest rival looks as much like a choice."""
        suggestion = self.suggestion
        with row():
            for at, (caption, terms, entry) in enumerate(options):
                chosen = terms.group == current.group
                key, icon = (f"reading-{at}-chosen", ":material/check:") if chosen else (f"reading-{at}", None)
                prominent = chosen or (suggestion.close_call and at < 2)
                if st.button(label(caption), key=key, icon=icon, type="secondary" if prominent else "tertiary"):
                    line = PriceLine(reason=entry or "Another reading", amount=terms.amount or 0)
                    self.revise(terms=terms if at else None, lines=(line,))
            sure = "A close call" if suggestion.close_call else f"{min(suggestion.confidence, 0.99):.0%} sure"
            write(box("quiet right", "As ruled before" if suggestion.follows_precedent else sure))

    def lines(self, terms: BaseTerms) -> list[PriceLine]:
        lines = self.draft.lines if self.draft.terms else [line for line in self.suggestion.price_lines if line.base]
        by_hand = PriceLine(reason="As you set it", amount=terms.amount or 0)
        if terms.amount is None:
            return []
        return [*lines, by_hand] if terms.amount != self.proposed.amount else list(lines)

    def reasons(self, terms: BaseTerms, further: Sequence[PriceLine] = ()) -> Markup:
        """The price line by line, and what the entry behind it does."""
        suggestion, lines = self.suggestion, self.lines(terms)
        entry = next((entry for entry in suggestion.operations if lines and entry.name == lines[0].reason), None)
        return box(
            "reasons",
            each("line", (bit("", line.reason) + bit("figure", f"{line.amount:,}") for line in [*lines, *further])),
            entry and box("quiet", f"{entry.description} {entry.limits}"),
            box("quiet small", "Near in the catalogue: ", ", ".join(entry.name for entry in suggestion.operations[:4])),
        )

    def precedents(self) -> None:
        with st.container(gap="xxsmall"):
            for past in self.suggestion.precedents[:3]:
                with row(wrap=False):
                    when = f"{past.date:%d %b}" if past.date else ""
                    origin = dotted("secret" if past.secret else "", past.character, when, past.limits, past.note)
                    parts = quoted(past.intent, 70), bit("strong", past.verdict), bit("quiet", shortened(origin))
                    write(box("precedent", spaced(*parts)))
                    look: dict[str, Any] = {"type": "tertiary", "icon": ":material/history:"}
                    if not past.impossible and st.button("Adopt", key=f"adopt-{past.ruling}", **look):
                        self._adopt(past)

    def _adopt(self, past: Precedent[Any]) -> None:
        self.revise(terms=past.offered, lines=tuple(past.price_lines), adopted=past)

    @property
    def _model(self) -> Precedent[Any] | None:
        """The precedent whose limits and secrecy carry over."""
        return self.draft.adopted or self.suggestion.followed

    def limits(self) -> str:
        start = self._model.limits if self._model else ""
        return Fields(self.draft.id).text("Limits", start, placeholder="Where it stops")

    def remarks(self) -> dict[str, Any]:
        """The seldom-used parts of any ruling."""
        fields = Fields(self.draft.id)
        return {"note": fields.text("Note, for you alone"), "one_off": fields.flag("A one-off, and no precedent")}

    def confirm(self, terms: BaseTerms, plan: Frozen | None, details: dict[str, Any], blocked: bool = False) -> None:
        """The last row. Terms that depart from a close precedent are confirmed only by saying what becomes of it."""
        past = None if details["one_off"] else self.suggestion.departure(terms)

        def button(text: str, name: str, look: dict[str, Any], **extra: Any) -> None:
            def rule(stamp: Stamp) -> None:
                asked = self.draft.request if self.draft.request in self.campaign.snapshot().requests else None
                self.campaign.confirm(
                    self.suggestion.intent,
                    terms,
                    plan,
                    suggested=self.suggestion.terms,
                    request=asked,
                    stamp=stamp,
                    **details,
                    **extra,
                )

            if act(text, f"{name}-{self.draft.id}", rule, **look):
                open_draft(None)

        with st.container():
            if past:
                write(box("warning", f"Last time: {past.verdict}, for ", quoted(past.intent, 60)))
        with row():
            buttons = row(width="content")
            details["secret"] = Fields(self.draft.id).flag("Secret", bool(self._model and self._model.secret))
            main = main_step(keyboard=True) | {"disabled": blocked}
            with buttons:
                if past:
                    button("Confirm, and keep both", "keep-both", main, differs_from=[past.ruling])
                    button("Replace it", "replace", {"disabled": blocked}, replaces=[past.ruling])
                    if not past.impossible and st.button("Follow it"):
                        self._adopt(past)
                else:
                    button("Confirm" if plan else "Write it down", "confirm", main)
            st.space("stretch")
            button("Rule it impossible", "impossible", {"type": "tertiary"}, impossible=True)
            if st.button("Close", key="close-card", type="tertiary", icon=":material/close:"):
                open_draft(None)
