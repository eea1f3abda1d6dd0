"""A quote as the GM sees it, with whatever stands in its way."""

from markupsafe import Markup

from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.checks import Assessment
from assistant.games.elshore.rules.play import Quote, Table
from assistant.ui.text import box, each


def quote_box(quote: Quote, table: Table) -> Markup:
    """What is announced: the price, the dice, the odds, and what each payer would have left."""
    price = "Free, by the Ark" if quote.ark else f"{quote.price:,} credits"
    bills = [(name, bill, table.character(name).active) for name, bill in quote.bills.items() if not quote.ark]
    return box(
        "",
        box("heading", price, f", difficulty {quote.difficulty}" if quote.difficulty else ", no roll"),
        box("", wording.pool_line(quote)) if quote.odds else "",
        box("", wording.odds_line(quote.odds)) if quote.odds else "",
        each(
            "quiet",
            (
                f"{name} pays {bill:,} of {active:,}, leaving {active - bill:,}"
                for name, bill, active in bills
                if bill <= active
            ),
        ),
    )


def objections(assessment: Assessment, said: tuple[str, ...] = ()) -> Markup:
    return each("block", (block.message for block in assessment.blocks if block.message not in said)) + each(
        "warning", assessment.warnings
    )
