"""Finds the ruling that words such as "do it again" or "bigger" refer to, and what they make of its terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.advice.indexed_ruling import IndexedRuling, Offer
from assistant.games.game import AnyGame
from assistant.games.ladder import EXTENT, level
from assistant.games.rescaling import for_another_count, more_or_less
from assistant.games.scale_reading import given_steps
from assistant.games.state import AnyRuling
from assistant.games.suggestion import FollowUp, PastRuling
from assistant.language.analysis import Analysis
from assistant.language.measures import numbers
from assistant.language.sameness import Judge
from assistant.language.scale import ORDINARY, STEPS, Axis, Scale, steps_of
from assistant.language.text import fold

RULINGS_REMEMBERED = 60
OTHERS_OFFERED = 3
STEM_LENGTH = 5
PLAINLY_MEANT = 0.8
SAYS_WHAT_IT_WANTS = 0.6
"""The probability, of being a request for one kind of thing, from which words can stand alone."""
ONLY_A_FOLLOW_UP = 0.95
"""The probability of a follow-up from which they are not let to."""
LEAST_CHANCE_READ = 0.1
"""Less likely words are a follow-up only because the GM says so, and ask for neither more nor less."""

_PROLONGING = re.compile(
    r"\b(keep (\w+ ){1,3}(going|up|running|burning)|(last|lasts|for|bit|little|while|hold) longer|prolong|renew"
    r"|(another|more) (\w+ )?(minute|hour|night|day|week)s?)\b"
)
_BY_A_NICKNAME = re.compile(r"\b(that|my) (\w+ ){1,2}(thing|trick)\b|^(the|my|that) (\w+ ){1,2}again$")
_OF_PROLONGING = ("rule.schedule", "ward.preserve")
"""The effects that the model reads in words which ask only for more time."""
_ONLY = frozenset({"just", "only"})
_AS_WELL = frozenset({"too", "also", "well"})
_BEFORE_A_TARGET = frozenset("on onto to for at with over in into of across around".split())
_ARTICLES = frozenset("another the that this my his her our their your".split())
_NAMES_NOTHING = frozenset("same other next whole thing trick spell one first second last time rest".split())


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


def may_name_a_ruling(analysis: Analysis) -> bool:
    """Returns whether words that the model takes for new may yet refer back, as "that fog trick" does."""
    return asks_to_prolong(analysis) or _BY_A_NICKNAME.search(" ".join(analysis.wording.words)) is not None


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


def can_stand_alone(game: AnyGame, analysis: Analysis) -> bool:
    """Returns whether some words that read as a follow-up also say what they want."""
    chance = analysis.chances[game.request_head]["yes"] * max(analysis.chances[game.kind_head].values())
    return chance >= SAYS_WHAT_IT_WANTS and analysis.follow_up_chance < ONLY_A_FOLLOW_UP


def referred_to(
    game: AnyGame, analysis: Analysis, speaker: str | None, recent: Sequence[AnyRuling]
) -> AnyRuling | None:
    """Returns the ruling that is meant, of some that are given newest first, or None if the words ask for none of them.

    "Me too" means someone else's, and anything else the speaker's own. A word that names the effect outranks that.
    """
    turn = turn_of(analysis)
    kind = analysis.likeliest(game.kind_head)
    stems = _stems_of_subjects(analysis.wording.words, targets_too=turn.prolongs)

    def is_named(ruling: AnyRuling) -> bool:
        words = re.findall(r"\w+", fold(" ".join([ruling.asked_for, *ruling.effects])))
        return any(word[:STEM_LENGTH] in stems for word in words)

    def has_that_kind(ruling: AnyRuling) -> bool:
        return kind in (*ruling.effects, ruling.terms.group)

    def claim(ruling: AnyRuling) -> tuple[bool, ...]:
        if turn.kind == "too":
            return ruling.character in analysis.wording.names, is_named(ruling), ruling.character != speaker
        return is_named(ruling), ruling.character == speaker, turn.prolongs and ruling.lasts is not None

    if analysis.is_a_follow_up:
        if can_stand_alone(game, analysis):
            # "More light" builds on a light, and after anything else it is a new request.
            recent = [ruling for ruling in recent if has_that_kind(ruling) or is_named(ruling)]
    elif asks_to_prolong(analysis):
        # Someone else's effect takes Sovereignty to prolong.
        own = [ruling for ruling in recent if ruling.lasts and speaker in (None, ruling.character)]
        recent = [ruling for ruling in own if has_that_kind(ruling) or (is_named(ruling) and kind in _OF_PROLONGING)]
    else:
        recent = list(filter(is_named, recent))
    return max(recent, key=claim, default=None)


def _stems_of_subjects(words: Sequence[str], targets_too: bool) -> set[str]:
    """Returns the start of each word such as "fog" in "keep the fog up". In "same on the door", it is a new target."""
    stems = set()
    for before, article, word in zip(["", *words], words, words[1:], strict=False):
        if article in _ARTICLES and word not in _NAMES_NOTHING and (targets_too or before not in _BEFORE_A_TARGET):
            stems.add(word[:STEM_LENGTH])
    return stems


def follow_up(analysis: Analysis, ruling: AnyRuling, recent: Sequence[AnyRuling]) -> FollowUp:
    """Returns what a suggestion says of the ruling that it builds on."""
    others: dict[str, PastRuling] = {}
    for other in recent:
        if other.asked_for != ruling.asked_for:
            others.setdefault(
                other.asked_for, PastRuling(ruling=other.id, character=other.character, intent=other.asked_for)
            )
    return FollowUp(
        ruling=ruling.id,
        character=ruling.character,
        intent=ruling.asked_for,
        secret=ruling.secret,
        one_off=ruling.standing == "one-off",
        could_join=turn_of(analysis).kind == "too" and ruling.status == "open" and not ruling.secret,
        prolongs=turn_of(analysis).prolongs,
        others=tuple(others.values())[:OTHERS_OFFERED],
    )


def offer(analysis: Analysis, earlier: IndexedRuling, cited: IndexedRuling, trigger: bool, judge: Judge) -> Offer:
    """Returns the terms for a follow-up of an earlier ruling. Those of `cited` are the ones that now stand for it."""
    turn = turn_of(analysis)
    scale = earlier.scale
    adds_a_target = turn.axis == "targets" and not _AS_WELL.isdisjoint(analysis.wording.words)
    if adds_a_target and earlier.ruling.status == "done":
        # "His wife too" need not pay again for him.
        turn = Turn("again", None)
    answers = steps_of(analysis.wording.answers)
    before = cited.offer_for(cited.summary, scale, judge, trigger)
    asked = {**scale, **_changed_steps(analysis, turn, scale), **answers} if scale else {}
    now = cited.offer_for(cited.summary, asked, judge, trigger)

    amount = now.terms.amount
    count = _count_stated(analysis)
    if amount and count and cited.summary.baseline.things:
        line = for_another_count(amount, cited.summary.baseline.count_made, count)
        return now._replace(terms=now.terms.resized(line.amount), steps=[*now.steps, line])
    has_moved = turn.direction * ((amount or 0) - (before.terms.amount or 0)) > 0
    # Another hour of what was ruled for an hour is the same again.
    is_a_renewal = turn.prolongs and "duration" in analysis.wording.scale and bool(scale) and asked == scale
    can_move = now.terms.scales and (now.terms.is_a_price or turn.axis not in (None, "force"))
    if not turn.direction or not amount or not can_move or has_moved or is_a_renewal or answers:
        return now
    line = more_or_less(amount, is_more=turn.direction > 0)
    return now._replace(terms=now.terms.resized(line.amount), steps=[*now.steps, line])


def _count_stated(analysis: Analysis) -> int | None:
    """Returns how many are asked for, as in "two more" or "three of them"."""
    words = list(analysis.wording.words)
    counts = [number.value for number in numbers(words) if words[number.end : number.end + 1] in (["more"], ["of"])]
    return int(counts[0]) if counts and counts[0] > 1 else None


def _changed_steps(analysis: Analysis, turn: Turn, scale: Scale) -> dict[Axis, str]:
    """Returns the steps that the words state or plainly mean or, if they only say more or less, the next one."""
    direction = turn.direction
    if not direction and not _ONLY.isdisjoint(analysis.wording.words):
        direction = -1

    def goes_that_way(axis: Axis, step: str) -> bool:
        return direction * (level(axis, step) - level(axis, scale[axis])) > 0

    stated = steps_of(analysis.wording.scale)
    # Words that say nothing of extent are read as one target of a body's size, so that reading shows nothing.
    meant = {axis: analysis.likeliest(axis) for axis in EXTENT if max(analysis.chances[axis].values()) >= PLAINLY_MEANT}
    meant = {axis: step for axis, step in meant.items() if step != ORDINARY[axis]}
    changed = {axis: step for axis, step in (meant | stated).items() if goes_that_way(axis, step)}
    if not turn.direction:
        changed |= given_steps(analysis)
    elif not changed and turn.axis and turn.axis not in stated:
        onward = [step for step in STEPS[turn.axis][:: turn.direction] if goes_that_way(turn.axis, step)]
        changed = {turn.axis: onward[0]} if onward else {}
    return _within_one_extent(scale, changed) if direction < 0 else changed


def _within_one_extent(scale: Scale, changed: dict[Axis, str]) -> dict[Axis, str]:
    """Returns some smaller steps, with the other of targets and size cut to match. A room holds no village's people."""
    for axis, other in (EXTENT, EXTENT[::-1]):
        if axis in changed and other not in changed and level(other, scale[other]) > level(axis, changed[axis]):
            fitting = [step for step in STEPS[other] if level(other, step) <= level(axis, changed[axis])]
            return {**changed, other: fitting[-1]}
    return changed
