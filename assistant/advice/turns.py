"""Reads what a follow-up asks of an earlier ruling: the same again, more or less."""

import re
from typing import NamedTuple

from assistant.language.analysis import Analysis
from assistant.language.scale import STEPS, Axis

LEAST_CHANCE_READ = 0.1
"""Less likely words are a follow-up only because the GM says so, and ask for neither more nor less."""
_PROLONGING = re.compile(
    r"\b(keep (\w+ ){1,3}(going|up|running|burning)|(last|lasts|for|bit|little|while|hold) longer|prolong|renew"
    r"|(another|more) (\w+ )?(minute|hour|night|day|week)s?)\b"
)
_BY_A_NICKNAME = re.compile(r"\b(that|my) (\w+ ){1,2}(thing|trick)\b|^(the|my|that) (\w+ ){1,2}again$")
_A_DEED_AGAIN = re.compile(r"^(i )?\w+ (at )?((him|her|it|them) )?(again|once more)$")


class Turn(NamedTuple):
    """What a follow-up asks of the earlier ruling."""

    kind: str
    """"again", "too", "more" or "less"."""
    axis: Axis | None
    """For more or less, of what, if the words say."""

    @property
    def direction(self) -> int:
        """1 for more, -1 for less, and otherwise 0."""
        return {"more": 1, "less": -1}.get(self.kind, 0)

    @property
    def prolongs(self) -> bool:
        """Whether it asks for an effect to go on for longer."""
        return (self.kind, self.axis) == ("more", "duration")


def asks_to_prolong(analysis: Analysis) -> bool:
    """Returns whether words ask for something to go on. If they say what, the model takes them for a new request."""
    return _PROLONGING.search(" ".join(analysis.wording.words)) is not None


def repeats_a_deed(analysis: Analysis) -> bool:
    """Returns whether words give only a verb, as in "I hit him again", and leave the rest to an earlier ruling."""
    return _A_DEED_AGAIN.search(" ".join(analysis.wording.words)) is not None


def may_name_a_ruling(analysis: Analysis) -> bool:
    """Returns whether words that the model takes for new may yet refer back, as "that fog trick" does."""
    has_a_nickname = _BY_A_NICKNAME.search(" ".join(analysis.wording.words)) is not None
    return has_a_nickname or asks_to_prolong(analysis) or repeats_a_deed(analysis)


def turn_of(analysis: Analysis) -> Turn:
    """Returns what some words ask, given that they are a follow-up."""
    if asks_to_prolong(analysis) and not analysis.is_a_follow_up:
        return Turn("more", "duration")
    if analysis.follow_up_chance < LEAST_CHANCE_READ:
        return Turn("again", None)
    of_turn = analysis.chances["turn"]
    # Both ask for the same again, so they stand together against a change of price.
    same = max("again", "too", key=of_turn.__getitem__)
    chances = {same: of_turn["again"] + of_turn["too"], "more": of_turn["more"], "less": of_turn["less"]}
    axis = analysis.likeliest("turn.axis")
    return Turn(max(chances, key=chances.__getitem__), axis if axis in STEPS else None)
