"""Chooses the precedents for an intent, and says which of them are on the very trick that it asks for."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from assistant.advice.indexed_ruling import IndexedRuling, Offer
from assistant.advice.precedents import Precedents
from assistant.advice.summary import AnalysisSummary
from assistant.advice.tricks import Trick
from assistant.games.findings import Findings, group_parts
from assistant.games.operation import BaseOperation
from assistant.games.state import BaseTerms
from assistant.games.suggestion import PROBABILITY_PLACES, SIMILARITY_PLACES, AnyPrecedent, Precedent
from assistant.language.sameness import Judge, likeness
from assistant.language.scale import steps_of
from assistant.language.text import fold

WORDINGS_COMPARED = 12
LISTED = 5
LIKE_WORDS = 0.12
"""Two tricks whose similarities to an intent are this near have an equal claim on it."""
LIKE_KINDS = 0.8
NEARLY_ITS_WORDS = 0.8
"""The similarity that words need to a ruling's, if they read as no command."""
NOT_QUITE_A_REPEAT = 0.999

AnyFindings = Findings[BaseOperation, BaseTerms]


class Nearness(NamedTuple):
    """How near some words are to those of a ruling."""

    similarity: float
    chance: float
    """The probability that they ask for the same thing."""
    is_same: bool
    is_close: bool


_A_REPEAT = Nearness(1, 1, is_same=True, is_close=True)


class _Candidate(NamedTuple):
    trick: Trick
    cited: IndexedRuling
    nearness: Nearness
    offer: Offer
    is_set_aside: bool


def nearness(asked: AnalysisSummary, past: IndexedRuling, judge: Judge) -> Nearness:
    """Returns how near some words are to a ruling's. The card and the audit both go by this."""
    if asked.gist and asked.gist == past.summary.gist:
        return _A_REPEAT
    if not asked.gist or not past.summary.gist or past.summary.refers_back:
        # The model can make nothing of a line of emoji, or of "keep it going" with nothing before it.
        return Nearness(0, 0, is_same=False, is_close=False)
    found = likeness(asked.traits, past.summary.traits)
    chance = judge.chance(found)
    if not asked.baseline.is_command and found.similarity < NEARLY_ITS_WORDS:
        # The judge goes by the effects read in two texts, and those read in talk or a question mean nothing.
        return Nearness(found.similarity, chance, is_same=False, is_close=False)
    groups = [group_parts(past.summary.baseline.group), group_parts(past.terms.group)]
    is_of_its_group = group_parts(asked.baseline.group) in groups
    may_be_misread = asked.kind in past.effects or chance >= judge.sure_from
    # Stopping a wound's bleeding is Universal and closing it is not, though the two have one effect.
    is_comparable = is_of_its_group or (may_be_misread and asked.baseline.scales and past.terms.scales)
    is_same = chance >= judge.same_from and is_comparable and not _ask_for_other_things(asked, past.summary)
    is_close = chance >= (judge.close_from if is_of_its_group and found.kind >= LIKE_KINDS else judge.same_from)
    return Nearness(min(found.similarity, NOT_QUITE_A_REPEAT), chance, is_same, is_close)


def _ask_for_other_things(one: AnalysisSummary, other: AnalysisSummary) -> bool:
    """Returns whether one is half of the other, or they make different things. To the model, a horse is a wolf."""
    if one.baseline.is_a_pair or other.baseline.is_a_pair:
        return set(one.baseline.effects) != set(other.baseline.effects)
    things = one.baseline.things
    other_things = other.baseline.things
    return bool(things and other_things) and things.keys().isdisjoint(other_things)


def recall(
    precedents: Precedents, findings: AnyFindings, asked: AnalysisSummary, not_the_same_as: Sequence[int]
) -> list[AnyPrecedent]:
    """Returns the related tricks. Any that the words ask for come first, and then the nearest."""
    if findings.meant:
        asked = precedents.as_chosen(asked, asked.baseline.effects)
    judge = precedents.judge
    answers = steps_of(findings.analysis.wording.answers)
    refused = [precedents.tricks.by_ruling.get(number) for number in not_the_same_as]
    named = precedents.called_for(findings.analysis.wording)

    candidates = []
    for trick, (wording, near) in islice(_nearest_first(precedents, findings, asked, named).items(), LISTED):
        cited = trick.cited_for(wording.summary.gist, asked)
        if trick is named:
            # The model can read no scale in a name, so only what is stated counts.
            offer = cited.offer_for(cited.summary, asked.steps, judge, findings.trigger)
        else:
            offer = cited.offer_for(asked, answers, judge, findings.trigger)
        # In its own words, a trick with another effect is a correction, and no other trick.
        has_another_effect = bool(findings.meant) and set(asked.baseline.effects) != set(cited.effects)
        # Once the nearest is not the same, none that is further off can be.
        is_passed_over = (bool(refused) and near.is_same) or has_another_effect
        is_set_aside = trick in refused or (is_passed_over and wording.summary.gist != asked.gist)
        candidates.append(_Candidate(trick, cited, near, offer, is_set_aside))

    meant = [candidate for candidate in candidates if candidate.nearness.is_same and not candidate.is_set_aside]
    leader = _leader(meant, asked) if meant else None
    candidates.sort(key=lambda one: (one is leader, one.nearness.is_same and not one.is_set_aside), reverse=True)
    return [_precedent(candidate, precedents) for candidate in candidates]


def _nearest_first(
    precedents: Precedents, findings: AnyFindings, asked: AnalysisSummary, named: Trick | None
) -> dict[Trick, tuple[IndexedRuling, Nearness]]:
    """Returns each related trick with its nearest wording. Those that are the same come first."""
    judge = precedents.judge
    compared = []
    for trick, wording in islice(precedents.nearest(asked), WORDINGS_COMPARED):
        near = nearness(asked, wording, judge)
        if named or _names_something_else(findings, wording):
            near = near._replace(is_same=False)
        if near.similarity >= judge.related_from or near.is_same:
            compared.append((trick, wording, near))
    if named:
        compared.append((named, named.head, _A_REPEAT))

    def claim(one: tuple[Trick, IndexedRuling, Nearness]) -> tuple[object, ...]:
        trick, wording, near = one
        return near.is_same, near.similarity, trick.head.decided, wording.number

    compared.sort(key=claim, reverse=True)
    nearest: dict[Trick, tuple[IndexedRuling, Nearness]] = {}
    for trick, wording, near in compared:
        nearest.setdefault(trick, (wording, near))
    return nearest


def _names_something_else(findings: AnyFindings, past: IndexedRuling) -> bool:
    """Returns whether the words call for a catalogue entry by name, and a ruling was on something else."""
    named = findings.matches.named
    if named is None or fold(named.operation.name) in fold(past.ruling.asked_for):
        return False
    return named.operation.own or not set(named.effects) <= set(past.effects)


def _leader(meant: list[_Candidate], asked: AnalysisSummary) -> _Candidate:
    """Returns the trick to follow, of several that the words may ask for, given nearest first."""
    nearest = meant[0]
    alike = [one for one in meant if nearest.nearness.similarity - one.nearness.similarity <= LIKE_WORDS]
    at_this_scale = [one for one in alike if not one.offer.steps]
    if not at_this_scale:
        return nearest
    first = max(at_this_scale, key=lambda one: one.cited.summary.repeats(asked))
    # Of rulings that contradict each other unsettled, the GM's latest holds.
    unsettled = [one for one in at_this_scale if not one.trick.is_kept_apart_from(first.trick)]
    return max([first, *unsettled], key=lambda one: one.trick.head.decided)


def as_precedent(precedents: Precedents, cited: IndexedRuling, offer: Offer) -> AnyPrecedent:
    """Returns a ruling that some words are known to refer to."""
    trick = precedents.tricks.by_ruling[cited.number]
    return _precedent(_Candidate(trick, cited, _A_REPEAT, offer, is_set_aside=False), precedents)


def _precedent(candidate: _Candidate, precedents: Precedents) -> AnyPrecedent:
    trick, cited, near, offer, is_set_aside = candidate
    ruling = cited.ruling
    return Precedent.model_construct(
        ruling=ruling.id,
        name=trick.name,
        uses=trick.uses,
        intent=ruling.asked_for,
        character=precedents.roster.name_of(ruling.character),
        npc=ruling.npc or ruling.begun_by_npc,
        date=cited.date_decided,
        terms=cited.terms,
        offered=offer.terms,
        steps=tuple(offer.steps),
        effects=tuple(cited.effects),
        scale=offer.scale,
        trigger=offer.trigger,
        limits=ruling.limits,
        note=ruling.note,
        impossible=ruling.impossible,
        secret=ruling.secret,
        similarity=round(near.similarity, SIMILARITY_PLACES),
        chance=round(near.chance, PROBABILITY_PLACES),
        close=near.is_close,
        same_effect=near.is_same,
        sure=near.is_same and near.chance >= precedents.judge.sure_from,
        set_aside=is_set_aside,
    )
