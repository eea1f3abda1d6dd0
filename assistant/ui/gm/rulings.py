"""The Rulings page: the table's book, and taking it in and out."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from assistant.campaign import exporting, importing
from assistant.campaign.campaign import Campaign
from assistant.games.state import AnyRuling
from assistant.ui.acting import explained
from assistant.ui.gm import book
from assistant.ui.gm.files import Importer, download, show_importer
from assistant.ui.layout import row
from assistant.ui.text import box, empty_state, quoted, spaced, span, write

RECAP_LINES_SHOWN = 100


def page(campaign: Campaign) -> None:
    """Draws the page."""
    write(box("title", "Rulings"))
    tricks, exports, imports = st.tabs(["Our book", "Export and recap", "Import"], key="rulings-tab", on_change="rerun")
    with tricks, explained():
        if tricks.open:
            book.browse(campaign)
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
        importer = Importer[AnyRuling](
            "ruling",
            partial(importing.ruling_columns, campaign),
            lambda data, mapping, progress: importing.preview_rulings(campaign, data, mapping=mapping),
            lambda data, mapping, progress, stamp: importing.import_rulings(
                campaign, data, progress, stamp, mapping=mapping
            ),
            _previewed,
        )
        show_importer(importer)


def _previewed(ruling: AnyRuling) -> Markup:
    words = spaced(ruling.character, quoted(ruling.intent), span("tag", "secret" if ruling.secret else ""))
    return box("entry", box("line", span("", words), span("figure", ruling.verdict)))


def _export(campaign: Campaign) -> None:
    players = st.segmented_control("Edition", ["GM's", "Players'"], default="GM's", required=True) != "GM's"
    name = f"{campaign.path.stem} ({'players' if players else 'GM'})"
    write(
        box("heading", "The house-rules book"),
        box("quiet", "The players' edition leaves out secret rulings and your notes. All but Markdown import again."),
    )
    with row():
        download("Markdown", f"{name}.md", partial(exporting.export_rulings, campaign, "markdown", players))
        download("CSV", f"{name}.csv", partial(exporting.export_rulings, campaign, "csv", players))
        download("Excel", f"{name}.xlsx", partial(exporting.export_rulings, campaign, "csv", players))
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
    if len(told) > RECAP_LINES_SHOWN:
        write(
            box("quiet", f"Showing the last {RECAP_LINES_SHOWN} of {len(told):,} rulings. The download has them all.")
        )
    write(
        *(
            box("entry", span("strong", who), " ", span("quote", f"“{words}”"), " ", account)
            for who, words, account in told[-RECAP_LINES_SHOWN:]
        )
    )
