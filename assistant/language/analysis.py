"""What the words of an intent show, as plain data for a game to advise on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.language.scale import Axis, Cue, steps_of

if TYPE_CHECKING:
    from assistant.language.encoding import Encoding
    from assistant.language.thresholds import Thresholds

VERBATIM = 0.96
"""The similarity from which words all but repeat a catalogue line."""
SHORTLIST = 12
"""How many of the nearest catalogue entries get a closer look."""
PROBABLY_ENGLISH = 0.5
SURELY_REFERS_BACK = 0.9
"""The probability from which words mean nothing without an earlier ruling, and so can be no precedent."""


@dataclass(frozen=True)
class Wording:
    """What spaCy reads in an intent."""

    request: str
    """The intent, less any chat dressing, helpers and trailing answers."""
    wanted: str
    """The request, less what it rules out."""
    words: tuple[str, ...]
    """The words of `wanted`, folded."""
    tokens: tuple[str, ...]
    """The same, with its helpers and its punctuation."""
    stop_words: frozenset[str]
    """Those of the words that name nothing, such as "to" and "again"."""
    ruled_out: tuple[str, ...]
    """The clauses that turn an alternative down."""
    scale: Mapping[Axis, Cue]
    """The scale that the request states."""
    measured: frozenset[Axis]
    """The axes on which it does so with a number."""
    firm: frozenset[Axis]
    """Those on which what it states cannot be scenery."""
    answers: Mapping[Axis, Cue]
    """Scale given apart, in brackets at the end: "ward the door (for a day)"."""
    names: tuple[str, ...]
    """Characters named in the request, in order."""
    helpers: tuple[str, ...]
    """Those of them who are named as helping."""
    minutes: float | None
    """How long it is to last, if a number says."""

    @property
    def steps(self) -> dict[Axis, str]:
        """All the scale that is stated, in the request or in answers."""
        return steps_of({**self.scale, **self.answers})


@dataclass(frozen=True)
class Analysis:
    """All that the words alone show, before any catalogue or precedent is consulted."""

    wording: Wording
    encoding: "Encoding"
    chances: Mapping[str, Mapping[str, float]]
    """For each head, the calibrated probability of each of its answers."""
    sizes: Mapping[str, float]
    """For each size head, its estimate: a price or a total."""
    thresholds: "Thresholds"
    passage: str | None = None
    """The part that was analysed, if the intent was too long to analyse whole."""
    parts: tuple["Analysis", ...] = ()
    """Each half, if the words ask for two things."""

    @property
    def english_chance(self) -> float:
        """The probability that these are English words at all."""
        has_words = any(word.isalpha() and word.isascii() for word in self.wording.words)
        if not has_words and not self.wording.ruled_out:
            return 0.0
        return self.chances["language"]["English"]

    @property
    def is_english(self) -> bool:
        """Whether the words are more likely English than not."""
        return self.english_chance >= PROBABLY_ENGLISH

    @property
    def follow_up_chance(self) -> float:
        """The probability that the words build on an earlier ruling, as "do it again" does."""
        return 1 - self.chances["turn"]["new"] if self.is_english else 0

    @property
    def is_a_follow_up(self) -> bool:
        """Whether they probably do."""
        return self.follow_up_chance >= self.thresholds.follow_up

    @property
    def is_a_rules_question(self) -> bool:
        """Whether they ask something that the rules or a sheet can answer."""
        return self.is_english and self.chances["question"]["yes"] >= self.thresholds.rules_question

    @property
    def has_a_trigger(self) -> bool:
        """Whether the effect is to wait for an event or a time."""
        return self.chances["trigger"]["yes"] >= self.thresholds.trigger

    def likeliest(self, head: str) -> str:
        """Returns a head's likeliest answer."""
        chances = self.chances[head]
        return max(chances, key=chances.__getitem__)
