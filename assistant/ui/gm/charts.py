"""The audit's charts. Altair is slow to import, so each waits until it is drawn."""

import datetime
import math
from collections.abc import Sequence
from typing import Literal

import streamlit as st

from assistant.campaign import audit
from assistant.games.phrases import shortened
from assistant.ui.text import empty_state

OUTLYING = 2
"""The factor from the catalogue's price at which a trick stands out."""
OUTLIERS_NAMED = 4
MARGIN = 1.6
_ACCENT = "#2b8784"
_WARNING = "#c4603f"


def prices(found: Sequence[audit.Price]) -> None:
    """Draws each trick's price against the catalogue's. Both scales are logarithmic, so a doubling is one distance."""
    if not found:
        empty_state("No price has been ruled yet.")
        return
    import altair as alt

    furthest_first = sorted(found, key=lambda price: abs(math.log(price.ruled / price.listed)), reverse=True)
    rows = []
    for rank, price in enumerate(furthest_first):
        is_outlying = max(price.ruled / price.listed, price.listed / price.ruled) >= OUTLYING
        name = f"#{price.ruling} {shortened(price.intent, 36)}" if is_outlying and rank < OUTLIERS_NAMED else ""
        rows.append({**price.model_dump(), "name": name, "colour": _WARNING if is_outlying else _ACCENT})

    amounts = [amount for price in found for amount in (price.ruled, price.listed)]
    ends = [min(amounts) / MARGIN, max(amounts) * MARGIN]
    scale = alt.Scale(type="log", domain=ends, nice=False)
    ticks = [step * 10**power for power in range(7) for step in (1, 2, 5) if ends[0] <= step * 10**power <= ends[1]]
    axis = alt.Axis(values=ticks, format=",", grid=False)
    place = (
        alt.X("listed:Q", title="The catalogue's", scale=scale, axis=axis),
        alt.Y("ruled:Q", title="Ours", scale=scale, axis=axis),
    )
    tips = [
        alt.Tooltip("ruling:Q", title="Ruling"),
        alt.Tooltip("intent:N", title="For"),
        alt.Tooltip("ruled:Q", title="Ours"),
        alt.Tooltip("listed:Q", title="The catalogue's"),
    ]
    even = alt.Chart(alt.InlineData([{"listed": end, "ruled": end} for end in ends]))
    line = even.mark_line(strokeDash=[4, 4], color="gray", strokeWidth=1).encode(*place)
    tricks = alt.Chart(alt.InlineData(rows), height=320).encode(*place, alt.Color("colour:N", scale=None))
    dots = tricks.mark_circle(size=70, opacity=0.75).encode(tooltip=tips)
    names = tricks.mark_text(align="left", dx=8).encode(text="name:N")
    st.altair_chart(line + dots + names, width="stretch")


def levels(found: Sequence[audit.Level], mark: Literal["line", "bar"]) -> None:
    """Draws some levels against the usual one, which is 1."""
    if len(found) < 2:
        empty_state("Not enough to compare yet.")
        return
    import altair as alt

    data = alt.Chart(alt.InlineData([level.model_dump() for level in found]), height=220)
    tips = ["subject:N", "factor:Q", "rulings:Q"]
    if mark == "line":
        is_this_year = found[0].subject.startswith(str(datetime.date.today().year))
        date_format = "%d %b" if is_this_year else "%d %b %Y"
        evenings = alt.X(
            "subject:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(format=date_format, tickCount=5)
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
