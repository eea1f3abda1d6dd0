"""The audit: where like effects were not ruled alike."""

from functools import partial

import streamlit as st

from assistant.campaign import audit
from assistant.campaign.campaign import Campaign
from assistant.evenings import in_words
from assistant.games.phrases import counted
from assistant.ui.acting import act
from assistant.ui.gm import charts
from assistant.ui.gm.listing import number_shown, show_more
from assistant.ui.layout import row
from assistant.ui.text import box, dotted, each, empty_state, meter, quoted, spaced, span, write

CONFLICTS_SHOWN = 8
CHARACTERS_SHOWN = 10


def page(campaign: Campaign) -> None:
    """Draws the page."""
    found = audit.audit(campaign)
    write(
        box("title", "Audit"),
        box("quiet", f"{found.verdict}." if found.rulings else ""),
        each("warning", found.remarks),
    )
    if not found.rulings:
        empty_state(
            "Once there are rulings, this page shows like effects ruled unalike, prices that drift, and anyone "
            "who pays more than the rest."
        )
        return
    shown = number_shown("conflicts", CONFLICTS_SHOWN)
    for conflict in found.conflicts[:shown]:
        _conflict(campaign, conflict)
    if len(found.conflicts) > shown:
        with row():
            show_more("conflicts", CONFLICTS_SHOWN)
            write(box("quiet", f"{len(found.conflicts) - shown:,} more to settle."))
    write(
        box("heading", "Our prices against the catalogue's"),
        box("quiet", "A dot for each trick. Above the line it costs more at this table. The furthest are named."),
    )
    charts.prices(found.prices)
    if len(found.prices) == audit.PRICES_DRAWN:
        write(box("quiet", f"Only the latest {audit.PRICES_DRAWN} tricks are drawn."))
    drift, fairness, accepted = st.columns(3, gap="large")
    with drift:
        write(
            box("heading", "Over time"),
            box("quiet", "Each evening's rulings against the catalogue's level, which is 1."),
        )
        charts.levels(found.by_evening, "line")
    with fairness:
        write(
            box("heading", "By character"),
            box("quiet", "Each one's rulings against the table's usual level, which is 1."),
        )
        charts.levels(sorted(found.by_character, key=lambda level: -level.rulings)[:CHARACTERS_SHOWN], "bar")
        if len(found.by_character) > CHARACTERS_SHOWN:
            write(box("quiet", f"The {CHARACTERS_SHOWN} with most rulings, of {len(found.by_character):,}."))
    with accepted:
        write(box("heading", "Suggestions"), box("quiet", "What you did with them."))
        _suggestions(found.suggestions)


def _suggestions(counts: dict[str, int]) -> None:
    total = sum(counts.values())
    if not total:
        empty_state("None has been confirmed yet.")
        return
    for fate, count in counts.items():
        write(box("entry", f"{fate.capitalize()}: {count:,} ({count / total:.0%})", meter(count, total)))


def _conflict(campaign: Campaign, conflict: audit.Conflict) -> None:
    key = f"{conflict.earlier.ruling}-{conflict.later.ruling}"
    *sides, both = st.container(border=True).columns([4, 4, 1.3], gap="medium", vertical_alignment="center")
    for one, side in zip((conflict.earlier, conflict.later), sides, strict=True):
        with side, st.container(gap="xxsmall"):
            uses = counted(one.uses, "use") if one.uses > 1 else ""
            origin = dotted(f"#{one.ruling}", one.character, in_words(one.date), uses)
            words = spaced(span("strong", one.name), quoted(one.intent, 140))
            write(box("", words), box("strong", one.terms), box("small", origin))
            keep = partial(audit.settle, campaign, conflict, one.ruling)
            act(
                "Keep this", f"keep-{one.ruling}-{key}", keep, receipt=True, help="Makes them one trick, on these terms"
            )
    with both:
        act("Keep both", f"differ-{key}", partial(audit.settle, campaign, conflict, None), type="tertiary")
