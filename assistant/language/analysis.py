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


@dataclass(frozen=True)
class Wording:
    """What spaCy reads in an intent."""

    request: str
    """The intent, less any chat dressing and trailing answers."""
    wanted: str
    """The request, less what it rules out."""
    words: tuple[str, ...]
    """The request's words, folded, less those that it rules out."""
    tokens: tuple[str, ...]
    """The same words, with the punctuation between them."""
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
