"""The audit: where like effects were not ruled alike."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import streamlit as st

from assistant.campaign import audit
from assistant.campaign.campaign import Campaign
from assistant.games.phrases import counted
from assistant.ui.acting import act
from assistant.ui.layout import row
from assistant.ui.text import box, dotted, each, empty_state, meter, quoted, write

CONFLICTS_SHOWN = 8
_ACCENT = "#2b8784"


def page(campaign: Campaign) -> None:
    """Draws the page."""
    found = audit.audit(campaign)
    verdict = "Nothing is out of line" if found.quiet else f"{counted(len(found.conflicts), 'pair')} ruled unalike"
    write(
        box("title", "Audit"),
        box("quiet", f"{verdict} in {counted(found.rulings, 'ruling')}." if found.rulings else ""),
        each("warning", found.remarks),
    )
    if not found.rulings:
        empty_state(
            "Once there are rulings, this page shows like effects ruled unalike, prices that drift, and anyone "
            "who pays more than the rest."
        )
        return
    for conflict in found.conflicts[:CONFLICTS_SHOWN]:
        _conflict(campaign, conflict)
    drift, fairness, accepted = st.columns(3, gap="large")
    with drift:
        write(
            box("heading", "Over time"),
            box("quiet", "Each evening's rulings against the catalogue's level, which is 1."),
        )
        _chart(found.by_evening, "line")
    with fairness:
        write(
            box("heading", "By character"),
            box("quiet", "Each one's rulings against the table's usual level, which is 1."),
        )
        _chart(sorted(found.by_character, key=lambda level: -level.rulings)[:10], "bar")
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
        with side, row(wrap=False):
            origin = dotted(f"#{one.ruling}", one.character, str(one.date or ""))
            write(box("", quoted(one.intent, 140)), box("strong", one.terms), box("small", origin))
            keep = partial(audit.settle, campaign, conflict, one.ruling)
            act("Keep this", f"keep-{one.ruling}-{key}", keep, receipt=True, help="Retires the other as a precedent")
    with both:
        act("Keep both", f"differ-{key}", partial(audit.settle, campaign, conflict, None), type="tertiary")


def _chart(levels: Sequence[audit.Level], mark: Literal["line", "bar"]) -> None:
    if len(levels) < 2:
        empty_state("Not enough to compare yet.")
        return
    # Altair is slow to import, and only this page needs it.
    import altair as alt

    data = alt.Chart(alt.InlineData([level.model_dump() for level in levels]), height=220)
    tips = ["subject:N", "factor:Q", "rulings:Q"]
    if mark == "line":
        evenings = alt.X(
            "subject:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(format="%d %b", tickCount=5)
        )
        chart = data.mark_line(point=alt.OverlayMarkDef(color=_ACCENT), color=_ACCENT).encode(
            evenings, alt.Y("factor:Q", title=None), tooltip=tips
        )
        usual = data.mark_rule(strokeDash=[4, 4], color="gray").encode(y=alt.datum(1))
    else:
        chart = data.mark_bar(color=_ACCENT).encode(
            alt.X("factor:Q", title=None), alt.Y("subject:N", title=None, sort="-x"), tooltip=tips
        )
        usual = data.mark_rule(strokeDash=[4, 4], color="gray").encode(x=alt.datum(1))
    st.altair_chart(chart + usual, width="stretch")
