"""Browsing the catalogue, and making it the table's own."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.advice import catalogue
from assistant.campaign import exporting, importing, operations
from assistant.campaign.campaign import Campaign
from assistant.games.operation import BaseOperation
from assistant.ui.acting import act, drawer, explained, fingerprint, row
from assistant.ui.gm.files import download, importer
from assistant.ui.screens import Screens
from assistant.ui.text import bit, box, empty_state, label, quoted, spaced, write

PAGE = 40
_OWN, _HIDDEN = "This table's", "Hidden"


def page(campaign: Campaign, screens: Screens) -> None:
    write(
        box("title", "Catalogue"),
        box("quiet", "The built-in entries are house values, not official ones. Change any of them for this campaign."),
    )
    browse, add, files = st.tabs(["Browse", "Add an entry", "Import and export"])
    with browse, explained():
        _browse(campaign, screens)
    with add, explained():
        _editor(campaign, screens, None)
    with files:
        _files(campaign)


def _browse(campaign: Campaign, screens: Screens) -> None:
    entries = list(catalogue.everything(campaign.snapshot()).values())
    words = st.text_input(
        "Search",
        key="catalogue-search",
        placeholder="Search by meaning: “keep them from following us”",
        label_visibility="collapsed",
        icon=":material/search:",
    )
    groups = sorted({entry.group for entry in entries if not entry.hidden})[:24]
    shelves = [
        *groups,
        *([_OWN] if any(entry.own for entry in entries) else []),
        *([_HIDDEN] if any(entry.hidden for entry in entries) else []),
    ]
    if words.strip():
        found = operations.search(campaign, words, 12)
    else:
        shelf = (
            st.pills(
                "Shelf",
                shelves,
                default=shelves[0],
                key="shelf",
                required=True,
                format_func=label,
                label_visibility="collapsed",
            )
            if shelves
            else None
        )
        on_shelf = (
            entry
            for entry in entries
            if (shelf == _HIDDEN if entry.hidden else shelf == entry.group or (shelf == _OWN and entry.own))
        )
        found = sorted(on_shelf, key=lambda entry: entry.amount or 0)
    if not found:
        empty_state("The catalogue is empty. Add an entry, or import some.")
    count = st.session_state.get("entries-shown", PAGE)
    with st.container(gap="xxsmall"):
        for entry in found[:count]:
            with row(wrap=False):
                write(_entry(entry))
                menu = drawer("Edit", f"entry-{fingerprint(entry)}", type="tertiary")
                if menu.open:
                    with menu, explained():
                        _editor(campaign, screens, entry)
    if len(found) > count:
        st.button("Show more", on_click=st.session_state.update, args=[{"entries-shown": count + PAGE}])


def _entry(entry: BaseOperation) -> Markup:
    tags = bit("tag", "GM only" if entry.secret else ""), bit("tag", "this table's" if entry.own else "")
    return box(
        "entry",
        box("line", bit("", spaced(bit("strong", entry.name), *tags)), bit("figure", str(entry))),
        box("", spaced(entry.description, bit("quiet", entry.limits))),
        box("line quiet small", *map(quoted, entry.examples[:1]), bit("right", entry.assumes)),
    )


def _editor(campaign: Campaign, screens: Screens, entry: BaseOperation | None) -> None:
    key = f"entry-{fingerprint(entry) if entry else st.session_state.get('entries-added', 0)}"
    # In a popover the foot of the form is out of sight, so the buttons stand beside the name.
    top = row(vertical_alignment="bottom")
    name = top.text_input("Name", entry.name if entry else "", key=f"name-{key}", max_chars=80)
    with row(vertical_alignment="bottom"):
        terms = screens.terms(campaign.game.terms_of(entry) if entry else screens.blank_terms, campaign.state, key)
    fields = {
        **dict(terms),
        "name": name,
        "description": st.text_input("What it does", entry.description if entry else "", key=f"does-{key}"),
        "limits": st.text_input("Where it stops", entry.limits if entry else "", key=f"stops-{key}"),
        "examples": st.text_area(
            "Ways a player might ask, one a line (optional)",
            "\n".join(entry.examples if entry else ()),
            key=f"asks-{key}",
        ).splitlines(),
        "secret": st.checkbox("For the GM's eyes only", bool(entry and entry.secret), key=f"secret-{key}"),
    }
    with top:
        saved = act(
            "Save" if entry else "Add",
            f"save-{key}",
            partial(operations.save, campaign, fields, entry.id if entry else None),
            receipt=True,
            type="primary",
        )
        if entry:
            act(
                "Restore" if entry.hidden else "Hide",
                f"hide-{key}",
                partial(operations.set_hidden, campaign, entry.id, not entry.hidden),
                receipt=True,
            )
        elif saved:
            st.session_state["entries-added"] = st.session_state.get("entries-added", 0) + 1


def _files(campaign: Campaign) -> None:
    snapshot = campaign.snapshot()
    columns = ", ".join(("name", *campaign.game.required_columns))
    write(
        box("heading", "Import"),
        box("quiet", f"The file needs the columns {columns}. A description and examples help it match."),
    )
    replace = st.checkbox("Use it in place of the built-in entries")
    importer(
        "operation",
        lambda data: importing.preview_operations(campaign, data, replace),
        lambda entry: f"{entry.name}: {entry}",
        lambda data, progress, stamp: importing.import_operations(campaign, data, replace, progress, stamp),
        even_if_known=replace,
    )
    if not snapshot.keeps_built_in:
        act("Bring back the built-in entries", "built-in", partial(operations.restore_built_in, campaign), receipt=True)
    write(box("heading", "Export"))
    with row():
        name = f"{campaign.path.stem} catalogue"
        download("Everything, as CSV", f"{name}.csv", partial(exporting.export_operations, snapshot, "csv"))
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
