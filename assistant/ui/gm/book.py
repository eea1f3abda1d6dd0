"""The table's book: its tricks by group and effect, each with its terms, limits, uses and history."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.advice.indexed_ruling import IndexedRuling
from assistant.advice.tricks import Trick
from assistant.campaign import exporting, operations, tricks
from assistant.campaign.actions import Keep
from assistant.campaign.campaign import Campaign
from assistant.errors import InputError
from assistant.evenings import in_words
from assistant.games.phrases import counted
from assistant.games.prompt import Topic
from assistant.storage.journal import Stamp
from assistant.storage.log import Entry
from assistant.storage.roster import Roster
from assistant.ui.acting import act, explained, fingerprint
from assistant.ui.drafts import Draft, draft_for
from assistant.ui.gm.listing import number_shown, search_box, show_more
from assistant.ui.layout import row, steady_cards
from assistant.ui.prompts import show_draft
from assistant.ui.text import box, dotted, empty_state, quoted, spaced, span, write

PAGE = 30
HISTORY_SHOWN = 12


def browse(campaign: Campaign) -> None:
    """Draws the book, or what a search finds in it."""
    words = search_box("rulings", "Search by meaning, by a word, or by a number such as #3")
    found = tricks.search(campaign, words) if words else tricks.all_tricks(campaign)
    if not found:
        empty_state(
            "Nothing like that has been ruled."
            if words
            else "Every ruling that you confirm is kept here, and comes back when the same trick is tried again."
        )
        return
    headed = _with_headings(tricks.sections(found))
    shown = headed[: number_shown("rulings", PAGE)]
    roster = campaign.snapshot().roster
    places = steady_cards("ruled", [trick.head.number for _, trick in shown], border=False)
    for headings, trick in shown:
        with places[trick.head.number]:
            write(headings)
            with row(wrap=False):
                write(_entry(trick, roster))
                _menus(campaign, trick, roster)
    write(box("quiet", f"{len(shown):,} of {counted(len(headed), 'trick')}." if len(shown) < len(headed) else ""))
    if len(shown) < len(headed):
        show_more("rulings", PAGE)


def _with_headings(sections: list[tricks.Section]) -> list[tuple[Markup, Trick]]:
    """Returns each trick, with any headings that come just before it."""
    headed = []
    last_group = None
    for group, effect, (first, *others) in sections:
        headings = box("heading section", group if group != last_group else "") + box("effect", effect)
        headed += [(headings, first), *((Markup(), trick) for trick in others)]
        last_group = group
    return headed


def _entry(trick: Trick, roster: Roster) -> Markup:
    head = trick.head
    ruling = head.ruling
    words = span("" if trick.standing else "struck", spaced(span("strong", trick.name), quoted(ruling.asked_for)))
    about = dotted(
        tricks.scale_in_words(trick), _origin(head, roster), counted(trick.uses, "use") if trick.uses > 1 else ""
    )
    return box(
        "entry",
        box("line", span("", spaced(words, *_tags(head))), span("figure", head.verdict)),
        box("", f"Limits: {ruling.limits}" if ruling.limits else ""),
        box("quiet", dotted(about, ruling.note)),
    )


def _origin(indexed: IndexedRuling, roster: Roster) -> str:
    changed = f"revised {in_words(indexed.date_decided)}" if indexed.date_decided != indexed.date else ""
    return dotted(f"#{indexed.number}", roster.name_of(indexed.ruling.character), in_words(indexed.date), changed)


def _tags(indexed: IndexedRuling) -> list[Markup]:
    ruling = indexed.ruling
    marks = ["secret" if ruling.secret else "", "replaced" if ruling.replaced_by else ruling.standing, ruling.status]
    return [span("tag", mark) for mark in marks if mark not in ("precedent", "done", "open")]


def _menus(campaign: Campaign, trick: Trick, roster: Roster) -> None:
    number = trick.head.number
    draft = draft_for(Topic(name="amend", ruling=number))
    history = st.popover(
        "History", key=f"history-{number}", type="tertiary", on_change="rerun", disabled=len(trick.rulings) == 1
    )
    if history.open:
        with history:
            _history(campaign, trick, roster)
    menu = st.popover("Edit", key=f"ruling-{number}-{draft.restarts}", type="tertiary", on_change="rerun")
    if menu.open:
        with menu, explained():
            _edit(campaign, trick, draft)


def _history(campaign: Campaign, trick: Trick, roster: Roster) -> None:
    """Draws a trick's decisions, and then its latest uses."""
    for indexed in trick.rulings[:HISTORY_SHOWN]:
        part = "" if indexed.is_a_decision else "a use"
        if indexed is trick.standing:
            part = "stands"
        words = spaced(quoted(indexed.ruling.intent), span("tag", part), *_tags(indexed))
        with row(wrap=False):
            write(box("entry", box("", words), box("quiet", dotted(indexed.verdict, _origin(indexed, roster)))))
            if indexed.is_a_decision and indexed.ruling.status != "void" and not trick.is_in_force(indexed):
                keep = partial(campaign.act, Keep(ruling=indexed.number))
                act("Keep this", f"keep-{indexed.number}-{trick.head.number}", keep, receipt=True, type="tertiary")
    if len(trick.rulings) > HISTORY_SHOWN:
        write(box("quiet", f"And {len(trick.rulings) - HISTORY_SHOWN:,} earlier, which the export and the Log have."))


def _edit(campaign: Campaign, trick: Trick, draft: Draft) -> None:
    number = trick.head.number

    def promote(name: str, stamp: Stamp) -> Entry:
        if draft.topic.values:
            raise InputError("Save the changes above first, so that the catalogue gets them too.")
        entry = operations.promote(campaign, number, name, stamp)
        draft.restart(draft.topic)
        return entry

    key = f"{number}-{draft.restarts}"
    with row(vertical_alignment="bottom", wrap=False):
        hint = "Players can see it, and ask for it by name"
        name = st.text_input("Its name", trick.name, key=f"trick-{key}-{fingerprint(trick.name)}", placeholder=hint)
        act(
            "Name it",
            f"name-{key}-{fingerprint(trick.name)}",
            partial(tricks.name, campaign, number, name),
            receipt=True,
        )
    show_draft(campaign, draft, receipt=True)
    with row(vertical_alignment="bottom", wrap=False):
        entry = st.text_input("Add it to the catalogue as", key=f"name-{key}", placeholder="A name for the operation")
        act("Add", f"promote-{key}-{fingerprint(trick.head.ruling)}", partial(promote, entry), receipt=True)
    st.caption("To copy into a chat")
    st.code(exporting.chat_summary(campaign, number), language=None, wrap_lines=True)
