"""A reading's base terms, with the reason for each step, and the question that would settle them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from assistant.games.advice import Findings, Match, PriceLine, precedent_lines
from assistant.games.amounts import ORDINARY, growth, rescaled, rounded
from assistant.games.elshore.heart_fever import CURE
from assistant.games.elshore.readings import estimate
from assistant.games.elshore.terms import MAX_COST, UNIVERSAL, Operation, Terms, rank
from assistant.games.elshore.world import HOUSE_LADDER, Settings
from assistant.games.fields import Frozen
from assistant.games.phrases import counted
from assistant.language.evidence import STEPS, Axis, Cue

Found = Findings[Operation, Terms]

_QUESTIONS: dict[Axis, tuple[str, tuple[str, ...], tuple[str, ...]]] = {
    "targets": (
        "How many?",
        ("one", "few", "squad", "crowd"),
        ("one person", "three of them", "a dozen of them", "a crowd"),
    ),
    "range": (
        "How far?",
        ("near", "sight", "miles", "far"),
        ("across the room", "in sight", "miles away", "days away"),
    ),
    "duration": (
        "For how long?",
        ("moment", "scene", "hours", "day", "forever"),
        ("for a moment", "for the scene", "for hours", "for a day", "for good"),
    ),
    "size": ("How large?", ("room", "hall", "village"), ("a whole room", "a whole hall", "a whole village")),
}
_SOME_NUMBER = frozenset(
    {
        "guards",
        "soldiers",
        "enemies",
        "bandits",
        "archers",
        "riders",
        "people",
        "men",
        "everyone",
        "everybody",
        "prisoners",
        "villagers",
        "wolves",
        "pursuers",
        "wounded",
        "horses",
    }
)


class Costing(NamedTuple):
    terms: Terms
    lines: list[PriceLine]
    entry: Match[Operation] | None


class Answer(Frozen):
    words: str
    intent: str
    """The intent with this answer added, to suggest again."""
    base_cost: int


class Question(Frozen):
    text: str
    answers: tuple[Answer, ...]


def _tier_change(before: int, after: int) -> str:
    if shift := rank(after) - rank(before):
        return f"{'up' if shift > 0 else 'down'} {counted(abs(shift), 'tier').replace('1 ', 'one ')}"
    return "somewhat more" if after > before else "somewhat less"


def _entry_for(found: Found, attunement: str) -> Match[Operation] | None:
    """Of the nearest entries, the one that also fits the scale asked for."""
    if attunement == UNIVERSAL:
        named = found.evidence.chances["elshore.universal"]
        entries = [match for match in found.operations if match.operation.attunement == UNIVERSAL]
        return max(
            entries, default=None, key=lambda m: m.similarity + named.get(m.operation.name.lower(), m.similarity)
        )
    if attunement == "Sovereignty" and (cure := [match for match in found.operations if match.operation.id == CURE]):
        return cure[0]
    wanted, groups = math.log(estimate(found.evidence)), (attunement, attunement.split(" + ")[0])
    entries = [match for match in found.operations if match.operation.attunement in groups][:6]

    def fit(match: Match[Operation]) -> float:
        misfit = 0.0 if match.operation.own else abs(math.log(match.operation.cost) - wanted)
        return match.similarity - 0.04 * misfit + 0.04 * match.operation.own

    return max(entries, default=None, key=fit)


def _at_the_scale_asked(found: Found, match: Match[Operation]) -> int:
    entry, wording, wanted = match.operation, found.evidence.wording, estimate(found.evidence)
    stated = {axis: cue.step for axis, cue in wording.scale.items()}
    if entry.id == CURE:
        return entry.cost
    if entry.own:
        known = {axis: entry.scale[axis] for axis in stated if axis in entry.scale}
        return rescaled(entry.cost, known, stated, found.evidence.sizes["elshore.size"] / match.estimate)
    # The nearer the words are to the entry's own, the more its price outweighs the model's estimate.
    tolerance = 1.15 + 4 * max(match.similarity - 0.6, 0)
    same_scale = growth(entry.scale, stated) == 1 and rank(entry.cost) == rank(round(wanted))
    return entry.cost if same_scale and 1 / tolerance < wanted / entry.cost < tolerance else rounded(wanted)


def _scale_line(entry: Operation, cues: Sequence[tuple[Axis, Cue]], cost: int) -> PriceLine:
    larger = cost > entry.cost
    assumed = {**ORDINARY, **entry.scale}
    factors = [(cue.words, growth(assumed, {axis: cue.step})) for axis, cue in cues]
    named = [f"“{words}”" for words, factor in factors if factor != 1 and (factor > 1) == larger]
    reason = " and ".join(named) or f"Reads as {'larger' if larger else 'smaller'} than that entry"
    return PriceLine(reason=f"{reason}: {_tier_change(entry.cost, cost)}", amount=cost)


def _answered(cost: int, entry: Operation | None, axis: Axis, step: str) -> int:
    factor = growth({**ORDINARY, **(entry.scale if entry else {})}, {axis: step})
    return cost if factor == 1 else rounded(cost * factor)


def cost_reading(found: Found, attunement: str, settings: Settings) -> Costing:
    match = _entry_for(found, attunement)
    entry, wording = match and match.operation, found.evidence.wording
    if (followed := found.followed) and followed.terms.attunement == attunement:
        return Costing(followed.offered.capped(settings.sides), precedent_lines(followed), match)
    if match is None or entry is None:
        lines = [PriceLine(reason="By the scale of the words", amount=rounded(estimate(found.evidence)))]
    else:
        lines = [PriceLine(reason=entry.name, amount=entry.cost)]
        if attunement != UNIVERSAL and (cost := _at_the_scale_asked(found, match)) != entry.cost:
            lines.append(_scale_line(entry, list(wording.scale.items()), cost))
    if attunement == UNIVERSAL:
        return Costing(Terms(attunement=attunement, cost=lines[-1].amount), lines, match)
    if not (entry and entry.own):
        lines += found.at_house_prices(attunement.split(" + ")[0], lines[-1].amount)
    for axis, cue in wording.answers.items():
        if (cost := _answered(lines[-1].amount, entry, axis, cue.step)) != lines[-1].amount:
            lines.append(PriceLine(reason=f"“{cue.words}”: {_tier_change(lines[-1].amount, cost)}", amount=cost))

    cost, harder = min(lines[-1].amount, MAX_COST), 0
    if entry and entry.difficulty:
        harder = entry.difficulty - (settings.ladder if entry.own else HOUSE_LADDER)[rank(entry.cost)]
    difficulty = min(max(settings.ladder[rank(cost)] + harder, 2), settings.sides)
    return Costing(Terms(attunement=attunement, cost=cost, difficulty=difficulty), lines, match)


def question(found: Found, costing: Costing) -> Question | None:
    """One thing that the words leave out and the price depends on."""
    wording = found.evidence.wording
    if costing.entry is None or costing.terms.universal or found.followed or wording.answers:
        return None
    entry = costing.entry.operation
    step = {axis: STEPS[axis].index(name) for axis, name in {**ORDINARY, **entry.scale}.items()}
    unsettled: dict[Axis, bool] = {
        "targets": not _SOME_NUMBER.isdisjoint(wording.words[-4:]),
        "range": step["range"] >= (2 if entry.attunement == "Continuum" else 3),
        "duration": "duration" in entry.scale and 2 <= step["duration"] <= 5,
        "size": 2 <= step["size"] <= 4,
    }
    if (axis := next((axis for axis, open_ in unsettled.items() if open_ and axis not in wording.scale), None)) is None:
        return None
    text, steps, phrases = _QUESTIONS[axis]
    answers = [
        Answer(
            words=words, intent=f"{found.intent} ({words})", base_cost=_answered(costing.terms.cost, entry, axis, name)
        )
        for name, words in zip(steps, phrases, strict=True)
    ]
    return Question(text=text, answers=tuple(answers))
