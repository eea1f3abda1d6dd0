"""Browsing the catalogue, and making it the table's own."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.advice import catalogue
from assistant.campaign import exporting, importing, operations
from assistant.campaign.campaign import Campaign
from assistant.games.ladder import FACTORS, HOW_A_PRICE_IS_MADE, level
from assistant.games.operation import BaseOperation
from assistant.games.phrases import listed, shortened
from assistant.games.prompt import Topic
from assistant.ui.acting import act, explained, fingerprint
from assistant.ui.gm.files import Importer, download, show_importer
from assistant.ui.gm.listing import number_shown, search_box, sign_of_more
from assistant.ui.layout import row
from assistant.ui.prompts import show_menu, show_topic
from assistant.ui.text import box, empty_state, label, quoted, spaced, span, write

PAGE = 60
RESULTS_SHOWN = 12
SUGGESTED = "Suggested"
LONGEST_DESCRIPTION = 300


def page(campaign: Campaign) -> None:
    """Draws the page."""
    write(
        box("title", "Catalogue"),
        box("quiet", "The built-in entries are house values, not official ones. Change any of them for this campaign."),
    )
    titles = ["Browse", "Add an entry", "Import and export"]
    if campaign.game.prices_by_effect:
        titles.append("Prices by scale")
    browse, add, files, *prices = st.tabs(titles)
    for tab in prices:
        with tab:
            _factors()
    with browse, explained():
        _browse(campaign)
    with add, explained():
        show_topic(campaign, Topic(name="operation"), receipt=True)
    with files:
        _import_and_export(campaign)


def _browse(campaign: Campaign) -> None:
    words = search_box("catalogue", "Search by meaning: “keep them from following us”")
    found = operations.search_with_hidden(campaign, words) if words else _from_a_shelf(campaign)
    if not found:
        empty_state("The catalogue is empty. Add an entry, or import some.")
    groups = [(None, found)] if words else operations.by_effect(campaign, found)
    name, step = (f"results-{fingerprint(words)}", RESULTS_SHOWN) if words else ("catalogue", PAGE)
    count = number_shown(name, step)
    shown = 0
    with st.container(gap="xxsmall"):
        for effect, entries in groups:
            if effect and shown < count:
                write(box("heading section", effect.name), box("quiet", f"{effect.description} {effect.limits}"))
            for entry in entries[: max(count - shown, 0)]:
                with row(wrap=False):
                    write(_entry(entry))
                    if entry.suggested:
                        accept = partial(operations.accept, campaign, entry.id)
                        act("Accept", f"accept-{fingerprint(entry)}", accept, type="tertiary")
                    show_menu(campaign, "Edit", Topic(name="operation", operation=entry.id), "minor")
            shown += len(entries)
    sign_of_more(name, step, len(found), "entries, nearest first" if words else "entries on this shelf")


def _factors() -> None:
    write(box("quiet", HOW_A_PRICE_IS_MADE))
    for axis, factors in FACTORS.items():
        steps = ", ".join(f"{step} × {level(axis, step):g}" for step in factors)
        write(box("", spaced(span("strong", axis.capitalize()), steps)))


def _from_a_shelf(campaign: Campaign) -> list[BaseOperation]:
    """Lets the GM choose a shelf, and returns its entries, cheapest first."""
    entries = sorted(catalogue.everything(campaign.snapshot()).values(), key=lambda entry: entry.amount or 0)
    in_use = [entry for entry in entries if not entry.hidden]
    shelves: dict[str, list[BaseOperation]] = {}
    # A combined entry goes with its primary Attunement.
    for entry in sorted(in_use, key=lambda entry: entry.group.partition(" + ")[0]):
        shelves.setdefault(entry.group.partition(" + ")[0], []).append(entry)
    shelves["This table's"] = [entry for entry in in_use if entry.own]
    shelves[SUGGESTED] = [entry for entry in in_use if entry.suggested]
    shelves["Hidden"] = [entry for entry in entries if entry.hidden]
    names = [name for name, shelf in shelves.items() if shelf]
    if not names:
        return []
    chosen = st.pills(
        "Shelf", names, default=names[0], key="shelf", required=True, format_func=label, label_visibility="collapsed"
    )
    if chosen == SUGGESTED:
        key = f"accept-all-{fingerprint(*shelves[SUGGESTED])}"
        act("Accept them all", key, partial(operations.accept, campaign, None), receipt=True)
    return shelves[chosen or names[0]]


def _entry(entry: BaseOperation) -> Markup:
    tags = (
        span("tag bad", "hidden" if entry.hidden else ""),
        span("tag", "GM only" if entry.secret else ""),
        span("tag", "this table's" if entry.own else ""),
        span("tag good", f"{listed(entry.suggested)} suggested" if entry.suggested else ""),
    )
    return box(
        "entry",
        box("line", span("", spaced(span("strong", entry.name), *tags)), span("figure", str(entry))),
        box("", spaced(shortened(entry.description, LONGEST_DESCRIPTION), span("quiet", entry.limits))),
        box("line small", *map(quoted, entry.examples[:1]), span("right", entry.assumes)),
    )


def _previewed(entry: BaseOperation) -> Markup:
    """Returns an entry as the catalogue shows it, and its effect, which there is the heading above it."""
    effect = catalogue.effects().get(entry.effect_id or "")
    return _entry(entry) + box("small", f"Effect: {effect.name}" if effect else "")


def _import_and_export(campaign: Campaign) -> None:
    snapshot = campaign.snapshot()
    terms = listed(campaign.game.required_columns)
    write(
        box("heading", "Import"),
        box("quiet", f"Each row needs a name and its {terms}. A description and examples help it match."),
    )
    with row():
        replace = st.checkbox("Use it in place of the built-in entries")
        suggest = st.checkbox("Suggest the terms that it lacks")
    importer = Importer[BaseOperation](
        "operation",
        partial(importing.operation_columns, campaign),
        lambda data, mapping, progress: importing.preview_operations(
            campaign, data, replace, progress, mapping=mapping, suggest_missing=suggest
        ),
        lambda data, mapping, progress, stamp: importing.import_operations(
            campaign, data, replace, progress, stamp, mapping=mapping, suggest_missing=suggest
        ),
        _previewed,
    )
    show_importer(importer)
    if not snapshot.keeps_built_in:
        act("Bring back the built-in entries", "built-in", partial(operations.restore_built_in, campaign), receipt=True)
    write(box("heading", "Export"))
    with row():
        name = f"{campaign.path.stem} catalogue"
        download("Everything, as CSV", f"{name}.csv", partial(exporting.export_operations, snapshot, "csv"))
        download("Everything, for Excel", f"{name}.xlsx", partial(exporting.export_operations, snapshot, "csv"))
        download(
            "This table's own, as CSV",
            f"{name} (own).csv",
            partial(exporting.export_operations, snapshot, "csv", own_only=True),
        )
        download(
            "For players, as Markdown",
            f"{name}.md",
            partial(exporting.export_operations, snapshot, "markdown", players=True),
        )
