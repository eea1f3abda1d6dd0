"""A ruling as a precedent: its scale, the catalogue's price for it, and its own at another scale."""

import datetime
import math
from typing import NamedTuple

from assistant.advice.summary import AnalysisSummary
from assistant.games.ladder import Ladder
from assistant.games.operation import BaseOperation
from assistant.games.rescaling import carried_over, likeliest_steps, scale_now
from assistant.games.state import BaseTerms
from assistant.games.suggestion import PriceLine
from assistant.language.scale import STEPS, Axis, Scale
from assistant.storage.ruling_queries import RulingSummary


class IndexedRuling(NamedTuple):
    """A ruling that counts, with its terms read and its intent analysed."""

    ruling: RulingSummary
    terms: BaseTerms
    summary: AnalysisSummary
    ladders: list[Ladder[BaseOperation]]
    """The built-in catalogue's, for its effects. There are none in a game that does not price by them."""

    @property
    def scale(self) -> Scale:
        """The scale that was confirmed, or else the one that the model reads in its words."""
        return self.ruling.scale or likeliest_steps(self.summary.spans)

    @property
    def listed(self) -> float:
        """What the built-in catalogue would have charged for it."""
        return self._listed_at(self.scale) if self.ladders else self.summary.baseline.amount

    @property
    def is_priced_by_its_ladder(self) -> bool:
        """Whether its amount is one that the catalogue gives for its effect, on some fair reading of its scale."""
        if not self.ladders:
            return False
        scales: list[Scale] = [self.scale, {**self.scale, "force": "slight"}]
        for (axis, steps), (least, _, most) in zip(STEPS.items(), self.summary.spans, strict=True):
            scales += [{**self.scale, axis: step} for step in steps[least : most + 1]]
        return self.terms.amount in [self._listed_at(scale) for scale in scales]

    @property
    def markup(self) -> float | None:
        """The logarithm of the amount that was ruled over the catalogue's, if one was ruled."""
        amount = self.terms.amount
        if not amount or self.ruling.impossible:
            return None
        return math.log(amount / self.listed)

    @property
    def date(self) -> datetime.date | None:
        """The evening on which it was ruled."""
        return datetime.date.fromisoformat(self.ruling.date) if self.ruling.date else None

    def scale_for(self, other: AnalysisSummary, answers: Scale) -> dict[Axis, str]:
        """Returns its scale as other words ask for it. Its own words mean what they did, but for any `answers`."""
        if not self.ladders:
            return {}
        if other.gist == self.summary.gist:
            return {**self.scale, **answers}
        scale = scale_now(self.scale, None, other.spans, other.steps)
        if self._suits(scale):
            # Its price may have been for that scale all along, unless its own words rule that out.
            scale = scale_now(self.scale, self.summary.spans, other.spans, other.steps)
        return {**scale, **answers}

    def _suits(self, scale: Scale) -> bool:
        """Returns whether its amount is as near to the catalogue's at another scale as at its own."""
        amount = self.terms.amount or 1
        return abs(math.log(amount / self._listed_at(scale))) <= abs(math.log(amount / self.listed))

    def steps_to(self, scale: Scale) -> list[PriceLine]:
        """Returns the steps from its amount to that for another scale."""
        amount = self.terms.amount
        if not amount or not self.terms.scales or not self.ladders or scale == self.scale:
            return []
        return carried_over(amount, self.scale, scale, self._listed_at)

    def _listed_at(self, scale: Scale) -> int:
        return max(ladder.price(scale).amount for ladder in self.ladders)
