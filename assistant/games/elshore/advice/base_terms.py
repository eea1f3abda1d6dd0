"""A reading's base terms: a rung of the catalogue, and a line for each step of scale beyond it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from assistant.games.effects import Effect, Listing
from assistant.games.elshore.advice.readings import Guess
from assistant.games.elshore.rules.terms import (
    MAX_COST,
    MIN_DIFFICULTY,
    TYPICAL_COST,
    Operation,
    Terms,
    domain_of,
    rank,
    tier,
)
from assistant.games.elshore.rules.world import HOUSE_LADDER, Settings
from assistant.games.findings import Findings
from assistant.games.ladder import Ladder, Price, extent, priced_steps, stretched
from assistant.games.matches import Match
from assistant.games.rescaling import with_a_trigger
from assistant.games.scale_reading import read_scale, scale_beside, stated_steps
from assistant.games.shared_fields import citation
from assistant.games.suggestion import Citation, PriceLine
from assistant.language.analysis import Wording
from assistant.language.clauses import awaited_event
from assistant.language.scale import ORDINARY, STEP_WORDS, Axis, Scale, at_least, steps_of
from assistant.language.text import fold

ElshoreFindings = Findings[Operation, Terms]

NO_ENTRY = "no-entry"
"""The id of the stand-in rung of an effect that has no ordinary one in this catalogue."""
_SIZE_OF_TIER = ("hand", "body", "hall", "village", "region")


class Priced(NamedTuple):
    """A reading, with its base terms and the reasons for them."""

    guess: Guess
    terms: Terms
    lines: list[PriceLine]
    effects: tuple[str, ...]
    scale: dict[Axis, str]
    citations: list[Citation]
    """The entry behind each effect's price."""
    cost_at: Callable[[Scale], int] | None
    """Returns the base cost at another scale. It is None for a cost that is fixed."""


class _Basis(NamedTuple):
    """What prices one effect."""

    effect: Effect | None
    price: Callable[[Scale], Price[Operation]]
    entry: Match[Operation] | None = None
    """The entry that the words call for, or the GM's own that they are nearest to."""


def price_reading(findings: ElshoreFindings, guess: Guess, settings: Settings, settled: Scale | None = None) -> Priced:
    """Returns a reading's base terms, at a `settled` scale or the words' own. The dearest effect sets the cost."""
    bases = [_basis(findings, key) for key in guess.meant]
    effects = tuple(basis.effect.id for basis in bases if basis.effect)
    only_entry = bases[0].entry if len(bases) == 1 else None
    if only_entry and only_entry.operation.universal:
        return _universal(guess, only_entry, effects)

    pays_for_a_trigger = findings.waits and not any(basis.effect and basis.effect.waits for basis in bases)

    def cost_at(scale: Scale) -> int:
        price = max([basis.price(scale) for basis in bases], key=_amount)
        last_lines = _last_lines(findings, price, pays_for_a_trigger)
        return min(last_lines[-1].amount if last_lines else price.amount, MAX_COST)

    scale = dict(settled) if settled else _scale(findings, bases)
    prices = [basis.price(scale) for basis in bases]
    citations = [_citation(findings, basis, price, scale) for basis, price in zip(bases, prices, strict=True)]
    price, cited = max(zip(prices, citations, strict=True), key=lambda pair: pair[0].amount)
    lines = [
        *_price_lines(findings.analysis.wording, price, cited, scale),
        *_last_lines(findings, price, pays_for_a_trigger),
    ]

    rung = price.rung
    # A GM may have moved a rung to another Attunement.
    attunement = rung.attunement if rung.own and len(bases) == 1 else guess.attunement
    cost = cost_at(scale)
    terms = Terms(attunement=attunement, cost=cost, difficulty=_difficulty(cost, rung, settings))
    return Priced(guess, terms, lines, effects, scale, citations, cost_at)


def _amount(price: Price[Operation]) -> int:
    return price.amount


def _last_lines(findings: ElshoreFindings, price: Price[Operation], pays_for_a_trigger: bool) -> list[PriceLine]:
    """Returns any lines for this table's level of prices, which a GM's own entry is at already, and for a trigger."""
    rung = price.rung
    lines = [] if rung.own else findings.at_house_prices(price.amount, rung.attunement, rung.effect)
    if pays_for_a_trigger:
        event = awaited_event(findings.analysis.wording.request)
        lines.append(with_a_trigger(lines[-1].amount if lines else price.amount, event))
    return lines


def _universal(guess: Guess, match: Match[Operation], effects: tuple[str, ...]) -> Priced:
    entry = match.operation
    terms = Terms(attunement=entry.attunement, cost=entry.cost, difficulty=None)
    scale: dict[Axis, str] = {**ORDINARY, **match.scale, "force": "slight"}
    lines = [PriceLine(reason=entry.name, amount=entry.cost, entry=entry.id)]
    return Priced(guess, terms, lines, effects, scale, [citation(entry, match.similarity)], None)


def _basis(findings: ElshoreFindings, key: str) -> _Basis:
    """Returns what prices an effect or an entry, given its id."""
    listing = findings.listing
    if key in listing.entries:
        match = findings.matches.of(key)
        effect = listing.effects.get(match.effects[0]) if match.effects else None
        return _Basis(effect, partial(_from_one_entry, listing, match, effect), match)
    effect = listing.effects[key]
    own = findings.own_entry_for(key)
    if own:
        return _Basis(effect, partial(_from_one_entry, listing, own, effect), own)
    ladder = listing.ladders.get(key) or Ladder([])
    if not ladder.has_an_ordinary_rung:
        ladder = Ladder([_stand_in(effect), *ladder.rungs], effect.lasts)
    return _Basis(effect, ladder.price)


def _from_one_entry(
    listing: Listing[Operation], match: Match[Operation], effect: Effect | None, scale: Scale
) -> Price[Operation]:
    """Returns a scale's price from one entry. Naming a rung changes no price, so its ladder has the last word."""
    if effect and not effect.lasts:
        scale = {**scale, "duration": "instant"}
    price = stretched(match.operation, _covered(match), scale)
    if not listing.is_a_rung(match.operation):
        return price
    by_the_ladder = listing.ladders[match.effects[0]].price(scale)
    return price if by_the_ladder.amount == price.amount else by_the_ladder


def _covered(match: Match[Operation]) -> Scale:
    """Returns what an entry's cost covers. A dear one that gives no extent must be for as much as its tier is."""
    entry = match.operation
    by_tier: Scale = {**match.scale, "size": _SIZE_OF_TIER[rank(entry.cost)]}
    gives_an_extent = "size" in entry.scale or "targets" in entry.scale
    return match.scale if gives_an_extent or extent(by_tier) <= extent(match.scale) else by_tier


def _stand_in(effect: Effect) -> Operation:
    cost = TYPICAL_COST["Moderate"]
    return Operation(id=NO_ENTRY, name=effect.name, attunement=domain_of(effect.id), cost=cost, source="House values")


def _scale(findings: ElshoreFindings, bases: list[_Basis]) -> dict[Axis, str]:
    analysis = findings.analysis
    entry = bases[0].entry
    if entry and findings.looked_up(entry):
        # Hundred Blades is a name, and no count.
        wording = analysis.wording
        in_the_name = {axis for axis, cue in wording.scale.items() if cue.words in fold(entry.operation.name)}
        stated = {axis: step for axis, step in stated_steps(analysis).items() if axis not in in_the_name}
        return {**ORDINARY, **entry.scale, **stated, **steps_of(wording.answers)}
    if entry:
        return scale_beside(analysis, entry.scale)
    tier_chances = analysis.chances["elshore.tier"]

    def price_chance(scale: Scale) -> float:
        return tier_chances[tier(max([basis.price(scale).amount for basis in bases]))]

    usual = findings.matches.profiles.get(bases[0].price(ORDINARY).rung.id)
    return read_scale(analysis, usual.scale if usual else ORDINARY, price_chance)


def _price_lines(wording: Wording, price: Price[Operation], cited: Citation, scale: Scale) -> list[PriceLine]:
    rung = price.rung
    reason = cited.name
    if cited.description != rung.description:
        # Under its effect's name, a rung must still say what its cost is for.
        covered = priced_steps(rung.steps)
        if "duration" in covered and not at_least("duration", scale["duration"], covered["duration"]):
            # "For hours" would contradict a card that says how much less was asked for.
            del covered["duration"]
        reason = ", ".join([cited.name, *(STEP_WORDS[axis][step] for axis, step in covered.items())])
    lines = [PriceLine(reason=reason, amount=rung.cost, entry=rung.id)]
    stated = {**wording.scale, **wording.answers}
    for step in price.steps:
        cue = stated.get(step.axis)
        quoted = cue.words if cue and cue.step == step.step else ""
        lines.append(PriceLine(reason=step.reason(quoted), amount=step.amount))
    return lines


def _fits(findings: ElshoreFindings, basis: _Basis, price: Price[Operation], scale: Scale) -> bool:
    """Returns whether a rung's own name and limits are true of the request: its subject is theirs, and its scale."""
    rung = price.rung
    if basis.entry and basis.entry.operation is rung:
        return True
    if price.steps or rung.id == NO_ENTRY:
        return False
    if findings.matches.similarities.get(rung.id, 0) < findings.analysis.thresholds.entry_fits:
        return False
    # "A long wall" is more like a short wall than like the shelter that has its price.
    nearest = next((match for match in findings.matches.nearest if match.effects == (rung.effect,)), None)
    return nearest is not None and nearest.operation is rung and extent(scale) == extent(rung.steps)


def _citation(findings: ElshoreFindings, basis: _Basis, price: Price[Operation], scale: Scale) -> Citation:
    rung = price.rung
    effect = basis.effect
    cited = citation(rung, findings.matches.similarities.get(rung.id, 0))
    if effect is None:
        return cited
    if _fits(findings, basis, price, scale):
        is_stretched = bool(price.steps) and not rung.own
        return cited.but(effect=effect.id, limits=effect.limits if is_stretched else rung.limits)
    return cited.but(effect=effect.id, name=effect.name, description=effect.description, limits=effect.limits)


def _difficulty(cost: int, entry: Operation, settings: Settings) -> int:
    """Returns the table's difficulty for a cost, made as much harder or easier as the entry is than its own tier."""
    difficulty = settings.ladder[rank(cost)]
    if entry.difficulty:
        entry_ladder = settings.ladder if entry.own else HOUSE_LADDER
        difficulty += entry.difficulty - entry_ladder[rank(entry.cost)]
    return min(max(difficulty, MIN_DIFFICULTY), settings.sides)
