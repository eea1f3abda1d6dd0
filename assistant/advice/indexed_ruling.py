"""A ruling as a precedent: when it was decided, the catalogue's price for it, and its own price for other words."""

import datetime
import math
from collections.abc import Sequence
from typing import NamedTuple

from assistant.advice import catalogue
from assistant.advice.summary import AnalysisSummary
from assistant.games.amounts import within
from assistant.games.ladder import Ladder
from assistant.games.operation import BaseOperation
from assistant.games.rescaling import (
    carried_over,
    for_another_count,
    grown,
    in_proportion,
    plainly_differ,
    restated,
    shrunk,
    spans_of,
    with_a_trigger,
    without_a_trigger,
)
from assistant.games.state import BaseTerms, counts_as_precedent
from assistant.games.suggestion import PriceLine
from assistant.language.sameness import Judge
from assistant.language.scale import Axis, Scale
from assistant.storage.ruling_queries import RulingSummary

FAR_APART = 5
"""The factor between two of the catalogue's prices from which their scales are hard to mistake for each other."""


class Decided(NamedTuple):
    """When the GM last decided on a ruling. A later one sorts higher."""

    date: str
    """In ISO form. It is blank for an imported ruling with no date, which is thus the oldest."""
    after_ruling: int
    after_entry: int


class Offer(NamedTuple):
    """A ruling's terms for some other words."""

    terms: BaseTerms
    steps: list[PriceLine]
    scale: dict[Axis, str]
    trigger: bool


class IndexedRuling(NamedTuple):
    """A ruling, with its terms read and its intent analysed."""

    ruling: RulingSummary
    terms: BaseTerms
    first_verdict: tuple[BaseTerms, bool]
    """Its terms, and whether it was impossible, before any change."""
    decided: Decided
    summary: AnalysisSummary
    ladders: list[Ladder[BaseOperation]]
    """The built-in catalogue's, for its effects. There are none in a game that does not price by them."""

    @property
    def number(self) -> int:
        """The ruling's."""
        return self.ruling.id

    @property
    def counts(self) -> bool:
        """Whether it is neither void, retired nor a one-off."""
        return counts_as_precedent(self.ruling.standing, self.ruling.status)

    @property
    def is_a_decision(self) -> bool:
        """Whether it does more than follow another."""
        return self.ruling.part != "use" or self.ruling.revised is not None

    @property
    def verdict(self) -> str:
        """The terms in words."""
        return "Ruled impossible" if self.ruling.impossible else str(self.terms)

    @property
    def date(self) -> datetime.date | None:
        """The evening on which it was ruled."""
        return datetime.date.fromisoformat(self.ruling.date) if self.ruling.date else None

    @property
    def date_decided(self) -> datetime.date | None:
        """The evening on which it was ruled or last changed."""
        return datetime.date.fromisoformat(self.decided.date) if self.ruling.revised else self.date

    @property
    def effects(self) -> Sequence[str]:
        """Those that were confirmed, or else those that the model reads in its words."""
        return self.ruling.effects or self.summary.baseline.effects

    @property
    def scale(self) -> Scale:
        """The one that was confirmed, or else the one that the model reads in its words."""
        return self.ruling.scale or self.summary.baseline.scale

    @property
    def trigger(self) -> bool:
        """Whether it waits for one, as was confirmed or else as the model reads in its words."""
        return self.summary.baseline.trigger if self.ruling.trigger is None else self.ruling.trigger

    @property
    def listed(self) -> int:
        """What the built-in catalogue would have charged for it."""
        baseline = self.summary.baseline
        is_as_read = (self.effects, self.scale, self.trigger) == (baseline.effects, baseline.scale, baseline.trigger)
        if is_as_read or not self.ladders:
            return baseline.amount
        amount = self._listed_at(self.scale)
        return with_a_trigger(amount).amount if self.trigger and self._pays_for_a_trigger else amount

    @property
    def markup(self) -> float | None:
        """The logarithm of the amount that was ruled over the catalogue's, if it was the GM's to choose."""
        amount = self.terms.amount
        # Points of a spell cannot be measured against a total to beat.
        is_comparable = bool(self.ladders) or self.terms.group == self.summary.baseline.group
        is_one_thing = not (self.summary.refers_back or self.summary.baseline.is_a_pair)
        if not amount or self.ruling.impossible or not (self.terms.scales and is_comparable and is_one_thing):
            return None
        return math.log(amount / self.listed)

    def offer_for(self, asked: AnalysisSummary, answers: Scale, judge: Judge, trigger: bool | None = None) -> Offer:
        """Returns its terms for other words. They stand unless the scale really differs, or `answers` say another.

        `trigger` is the GM's word on whether those wait for one.
        """
        if trigger is None:
            trigger = self.trigger if asked.gist == self.summary.gist else asked.baseline.trigger
        growth = asked.traits.size - self.summary.traits.size if asked.gist != self.summary.gist else 0
        scale = {**self._scale_for(asked, growth, judge), **answers} if self.ladders else {}
        amount = self.terms.amount
        steps = []
        if amount and self.terms.scales:
            if self.ladders:
                steps = carried_over(amount, self.scale, scale, self._listed_at)
            elif asked.baseline.count_made != self.summary.baseline.count_made:
                steps = [for_another_count(amount, self.summary.baseline.count_made, asked.baseline.count_made)]
            elif abs(growth) >= judge.rescale_from and (asked.baseline.amount - self.listed) * growth > 0:
                steps = [in_proportion(amount, self.listed, asked.baseline.amount)]
            if trigger != self.trigger and self._pays_for_a_trigger:
                so_far = steps[-1].amount if steps else amount
                steps.append(with_a_trigger(so_far) if trigger else without_a_trigger(so_far))
        return Offer(self.terms.resized(steps[-1].amount) if steps else self.terms, steps, scale, trigger)

    @property
    def _pays_for_a_trigger(self) -> bool:
        return bool(self.ladders) and not any(
            catalogue.effects()[key].waits for key in self.effects if key in catalogue.effects()
        )

    def _scale_for(self, asked: AnalysisSummary, growth: float, judge: Judge) -> Scale:
        """Returns its scale as other words ask for it.

        Each axis wobbles from one wording to the next, so an unstated step moves only if the size head agrees.
        """
        if asked.gist == self.summary.gist:
            return self.scale
        resized = (grown if growth > 0 else shrunk)(self.scale, asked.baseline.scale)
        # Its price may have been for that scale all along, and its words misread. If not, its own scale is sure.
        may_be_misread = self._suits(resized)
        then = self.summary.spans if may_be_misread else spans_of(self.scale)
        is_far_apart = not may_be_misread and not within(self._listed_at(resized) / self.listed, FAR_APART)
        is_plain = is_far_apart or plainly_differ(self.scale, then, asked.spans)
        needed = judge.rescale_from / 2 if is_plain else judge.rescale_from
        scale = resized if abs(growth) >= needed else self.scale
        return {**scale, **restated(self.scale, self.summary.spans, asked.steps)}

    def _suits(self, scale: Scale) -> bool:
        """Returns whether its amount is as near to the catalogue's at another scale as at its own."""
        amount = self.terms.amount or 1
        return abs(math.log(amount / self._listed_at(scale))) <= abs(math.log(amount / self.listed))

    def _listed_at(self, scale: Scale) -> int:
        return max(ladder.price(scale).amount for ladder in self.ladders)
