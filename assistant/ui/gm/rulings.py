"""The house-rules book: browsing and tending precedents, and taking them in and out."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.campaign import exporting, importing, operations
from assistant.campaign.campaign import Campaign
from assistant.campaign.lookup import find_rulings
from assistant.errors import InputError
from assistant.games.phrases import shortened
from assistant.games.prompt import Topic
from assistant.games.state import AnyRuling
from assistant.storage.journal import Stamp
from assistant.storage.log import Entry
from assistant.ui.acting import act, explained, fingerprint
from assistant.ui.drafts import Draft, draft_for
from assistant.ui.gm.files import download, importer
from assistant.ui.gm.listing import number_shown, search_box, show_more
from assistant.ui.layout import row, steady_cards
from assistant.ui.prompts import show_draft
from assistant.ui.text import box, dotted, empty_state, quoted, spaced, span, write

PAGE = 20
RECAP_LINES_SHOWN = 100


def page(campaign: Campaign) -> None:
    """Draws the page."""
    write(box("title", "Rulings"))
    book, exports, imports = st.tabs(["Precedents", "Book and recap", "Import"], key="rulings-tab", on_change="rerun")
    with book, explained():
        if book.open:
            _browse(campaign)
    with exports:
        if exports.open:
            _export(campaign)
    with imports:
        columns = ", ".join(("intent", *campaign.game.required_columns))
        write(
            box(
                "quiet", f"Past rulings become precedents, and nobody is charged. The file needs the columns {columns}."
            )
        )
        importer(
            "ruling",
            partial(importing.preview_rulings, campaign),
            lambda ruling: f"“{shortened(ruling.intent)}”: {ruling.terms}",
            partial(importing.import_rulings, campaign),
        )


def _browse(campaign: Campaign) -> None:
    words = search_box("rulings", "Search by meaning, or by a word")
    shown = number_shown("rulings", PAGE)
    rulings = find_rulings(campaign, words, shown) if words else campaign.rulings(shown)
    if not rulings:
        empty_state(
            "Nothing like that has been ruled."
            if words
            else "Every ruling that you confirm is kept here, and offered when something like it comes up again."
        )
    places = steady_cards("ruled", [ruling.id for ruling in rulings], border=False)
    for ruling in rulings:
        with places[ruling.id], row(wrap=False):
            write(_entry(ruling))
            draft = draft_for(Topic(name="amend", ruling=ruling.id))
            menu = st.popover("Edit", key=f"ruling-{ruling.id}-{draft.restarts}", type="tertiary", on_change="rerun")
            if menu.open:
                with menu, explained():
                    _edit(campaign, ruling, draft)
    if len(rulings) == shown:
        show_more("rulings", PAGE)


def _entry(ruling: AnyRuling) -> Markup:
    marks: list[str] = [mark for mark in (ruling.standing, ruling.status) if mark not in ("precedent", "done")]
    if ruling.secret:
        marks.insert(0, "secret")
    tags = [span("tag", mark) for mark in marks]
    words = span("" if ruling.counts else "struck", quoted(ruling.intent))
    about = dotted(f"#{ruling.id}", ruling.character, str(ruling.date or ""), ruling.limits, ruling.note)
    return box(
        "entry", box("line", span("", spaced(words, *tags)), span("figure", ruling.verdict)), box("quiet", about)
    )


def _edit(campaign: Campaign, ruling: AnyRuling, draft: Draft) -> None:
    def promote(name: str, stamp: Stamp) -> Entry:
        if draft.topic.values:
            raise InputError("Save the changes above first, so that the catalogue gets them too.")
        entry = operations.promote(campaign, ruling.id, name, stamp)
        draft.restart(draft.topic)
        return entry

    show_draft(campaign, draft, receipt=True)
    key = f"{ruling.id}-{draft.restarts}"
    with row(vertical_alignment="bottom", wrap=False):
        name = st.text_input("Add it to the catalogue as", key=f"name-{key}", placeholder="A name for the operation")
        act("Add", f"promote-{key}-{fingerprint(ruling)}", partial(promote, name), receipt=True)
    st.caption("To copy into a chat")
    st.code(exporting.chat_summary(campaign, ruling.id), language=None, wrap_lines=True)


def _export(campaign: Campaign) -> None:
    players = st.segmented_control("Edition", ["GM's", "Players'"], default="GM's", required=True) != "GM's"
    name = f"{campaign.path.stem} ({'players' if players else 'GM'})"
    write(
        box("heading", "The house-rules book"),
        box("quiet", "The players' edition leaves out secret rulings and your notes. CSV and JSON import again."),
    )
    with row():
        download("Markdown", f"{name}.md", partial(exporting.export_rulings, campaign, "markdown", players))
        download("CSV", f"{name}.csv", partial(exporting.export_rulings, campaign, "csv", players))
        download("JSON", f"{name}.json", partial(exporting.export_rulings, campaign, "json", players))
    write(box("heading", "The recap of an evening"))
    evenings = exporting.evenings(campaign)
    if not evenings:
        empty_state("Nothing has been ruled yet.")
        return
    with row(vertical_alignment="bottom"):
        evening = st.selectbox("Evening", evenings, width=200)
        download("Recap", f"{name} {evening}.md", partial(exporting.recap, campaign, evening, players))
    told = exporting.evening_of(campaign, evening, players)
    write(
        *(
            box("entry", span("strong", who), " ", span("quote", f"“{words}”"), " ", account)
            for who, words, account in told[-RECAP_LINES_SHOWN:]
        )
    )
