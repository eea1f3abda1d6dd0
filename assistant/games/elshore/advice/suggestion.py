"""An Elshore suggestion: the likeliest reading, its price line by line, and its rivals."""

from dataclasses import replace
from typing import NamedTuple

from assistant.frozen import Frozen
from assistant.games.elshore.advice.base_terms import NO_ENTRY, ElshoreFindings, Priced
from assistant.games.elshore.advice.choosing import listed_attunements, priced_readings, without_outgrown_universal
from assistant.games.elshore.advice.durations import lasts, longest
from assistant.games.elshore.advice.pairs import together
from assistant.games.elshore.advice.prospects import Prospect, can, prospect
from assistant.games.elshore.advice.questions import Question, question
from assistant.games.elshore.advice.secret_cure import EXPECTED_CURE, hide_true_cure
from assistant.games.elshore.rules import heart_fever, pricing
from assistant.games.elshore.rules.checks import MAX_HELPERS
from assistant.games.elshore.rules.play import Command, Table
from assistant.games.elshore.rules.terms import UNIVERSAL, Operation, Terms, tier
from assistant.games.elshore.rules.world import Place, Settings
from assistant.games.findings import promoted
from assistant.games.matches import Match
from assistant.games.shared_fields import Doubts, shared_fields
from assistant.games.suggestion import PROBABILITY_PLACES, BaseSuggestion, PriceLine
from assistant.language.scale import Axis

UNIVERSAL_MARGIN = 0.15
"""A Universal command is offered instead when its similarity is within this of the nearest entry's."""


class Reading(Frozen):
    """Another way to read the intent."""

    domains: tuple[str, ...]
    effects: tuple[str, ...]
    scale: dict[Axis, str]
    meant: tuple[str, ...]
    """What to give as an intent's `effects`, to take this reading."""
    probability: float
    terms: Terms
    cost: int
    """With any step for a second domain, and the local aether."""
    operation: str | None
    can: bool | None
    """Whether the caster could do it, if one is known."""


class Suggestion(BaseSuggestion[Terms]):
    """docs/reference.md describes each field."""

    domains: tuple[str, ...]
    effects: tuple[str, ...]
    scale: dict[Axis, str]
    trigger: bool
    effect_confidence: float
    alternatives: tuple[Reading, ...]
    base_cost: int
    tier: str
    cost: int
    difficulty: int | None
    question: Question | None
    ruled_out: tuple[str, ...]
    cures_heart_fever: bool
    prospect: Prospect | None

    @property
    def sureness(self) -> float:
        """The probability of the whole reading, with its effect."""
        return min(self.effect_confidence, self.confidence)

    @property
    def waits(self) -> bool:
        """Its `trigger`."""
        return self.trigger

    def reading_of(self, terms: Terms) -> tuple[tuple[str, ...], dict[Axis, str]]:
        """Returns the effects and the scale of the first reading of the Attunement ruled, or else of the card."""
        readings: list[Suggestion | Reading] = [self, *self.alternatives]
        for reading in readings:
            if set(reading.terms.domains) == set(terms.domains):
                return reading.effects, reading.scale
        return self.effects, self.scale


def local_lines(terms: Terms, settings: Settings, place: Place) -> list[PriceLine]:
    """Returns the steps from the base cost to the price announced (E29)."""
    lines = []
    cost = terms.cost
    for domain in terms.domains[1:]:
        before = cost
        cost = pricing.step_up(cost, settings)
        how = ", to the next tier" if cost % before else f", × {cost // before}"
        lines.append(PriceLine(reason=f"A step for adding {domain}{how}", amount=cost, base=False))
    multiplier = pricing.multiplier_at(place, settings)
    if multiplier != 1:
        reason = f"{place.density.capitalize()} aether, × {multiplier}"
        lines.append(PriceLine(reason=reason, amount=pricing.price(terms, settings, multiplier), base=False))
    return lines


class _Read(NamedTuple):
    """What some findings come to, before any caster is thought of."""

    findings: ElshoreFindings
    """Less whatever may not be shown."""
    readings: list[Priced]
    confidence: float
    ranked: list[Match[Operation]]
    is_command: bool
    is_looked_up: bool


def _read(findings: ElshoreFindings, settings: Settings, asks_for_cure: bool) -> _Read:
    analysis = findings.analysis
    findings = without_outgrown_universal(findings)
    findings, chances, cure = hide_true_cure(findings, listed_attunements(findings), asks_for_cure)
    if findings.followed:
        findings = replace(findings, trigger=findings.followed.trigger)

    no_command_chance = analysis.chances["elshore.command"]["no"]
    ranked = findings.ranked(analysis.chances["elshore.domain"], trust=1 - no_command_chance)
    settled = findings.settled_reading(ranked)
    if cure and not findings.followed:
        settled = cure
    return _Read(
        findings,
        readings=priced_readings(findings, chances, settled, settings),
        confidence=1.0 if findings.meant else next(iter(promoted(chances, settled).values())),
        ranked=ranked,
        is_command=findings.is_command(settled, no_command_chance < analysis.thresholds.not_a_command),
        is_looked_up=bool(findings.matches.named) and settled is not cure,
    )


def advise(findings: ElshoreFindings, table: Table) -> Suggestion:
    """Returns the suggestion for some findings."""
    analysis = findings.analysis
    settings = table.world.settings
    asks_for_cure = heart_fever.asks_for_cure(
        findings.earlier.follow_up.intent if findings.earlier else findings.intent
    )
    whole = _read(findings, settings, asks_for_cure)
    findings, (first, *rivals), confidence, ranked, is_command, is_looked_up = whole

    halves = []
    if not (asks_for_cure or findings.followed):
        halves = [_read(part, settings, asks_for_cure=False) for part in findings.parts]
    # Half a sentence lacks its setting, so of two combined readings that disagree, the whole's is the better.
    of_halves = {domain for half in halves for domain in half.readings[0].terms.domains}
    if len(first.terms.domains) > 1 and len(of_halves) > 1 and of_halves != set(first.terms.domains):
        halves = []
    if halves:
        first = together([half.readings[0] for half in halves])
        rivals = [rival for rival in whole.readings if set(rival.effects) != set(first.effects)][: len(rivals)]
        confidence = min(half.confidence for half in halves)
    terms = first.terms

    basis = first.citations
    has_no_entry = any(one.id == NO_ENTRY for one in basis)
    is_unsure = first.guess.chance < analysis.thresholds.sure_effect
    # The subject of a GM's own entry may be nothing that the model knows.
    if ranked and ranked[0].operation.own and (not is_command or (has_no_entry and is_unsure)):
        basis = []
    doubts = Doubts(
        confidence=confidence,
        close_call=is_unsure and not is_looked_up,
        poor_match=has_no_entry or not ranked or not basis or ranked[0].similarity < analysis.thresholds.poor_match,
        note=_note(findings, terms, is_command, asks_for_cure, has_no_entry),
    )

    command = _command(findings, terms, asks_for_cure)
    place, cost, difficulty = _announced(table, terms, command)
    return Suggestion(
        **shared_fields(findings, doubts, basis, ranked),
        terms=terms,
        price_lines=(*first.lines, *local_lines(terms, settings, place)),
        is_command=is_command,
        domains=_domains(terms),
        effects=first.effects,
        scale=first.scale,
        trigger=any(read.findings.waits for read in halves or [whole]),
        lasts=longest([lasts(read.findings, read.readings[0]) for read in halves or [whole]]),
        parts=tuple(half.findings.as_a_part(half.readings[0].terms) for half in halves),
        meant=first.guess.meant,
        effect_confidence=round(first.guess.chance, PROBABILITY_PLACES),
        alternatives=tuple(_reading(rival, table, command, place) for rival in rivals),
        base_cost=terms.cost,
        tier=tier(terms.cost),
        cost=cost,
        difficulty=difficulty,
        question=question(findings, first) if is_command and not asks_for_cure else None,
        ruled_out=analysis.wording.ruled_out,
        cures_heart_fever=asks_for_cure,
        prospect=prospect(table, terms, command, _universal_alternative(findings, first)) if command else None,
    )


def _announced(table: Table, terms: Terms, command: Command | None) -> tuple[Place, int, int | None]:
    """Returns where it would be cast, and the cost and difficulty there. With no caster, that is the party's place."""
    if command:
        quote = pricing.quote(table, terms, command)
        return table.character(command.caster).whereabouts(table.world), quote.price, quote.difficulty
    place = table.world.place
    settings = table.world.settings
    cost = pricing.price(terms, settings, pricing.multiplier_at(place, settings))
    return place, cost, pricing.difficulty(terms, settings)


def _note(
    findings: ElshoreFindings, terms: Terms, is_command: bool, asks_for_cure: bool, has_no_entry: bool
) -> str | None:
    if asks_for_cure and EXPECTED_CURE in terms.domains:
        return heart_fever.CANNOT_CURE
    if not is_command and findings.analysis.is_english:
        return "This does not read as a command. If it is one, here is the best guess."
    if is_command and has_no_entry and not findings.followed:
        return "The catalogue has no entry for this, so the price starts from that of an ordinary command."
    return None


def _command(findings: ElshoreFindings, terms: Terms, asks_for_cure: bool) -> Command | None:
    """Returns the speaker's command, if there is a speaker."""
    caster = findings.character
    if caster is None:
        return None
    helpers = [] if terms.universal else [name for name in findings.said.helpers if name != caster]
    return Command(caster=caster, helpers=tuple(helpers[:MAX_HELPERS]), cures_heart_fever=asks_for_cure)


def _universal_alternative(findings: ElshoreFindings, reading: Priced) -> Operation | None:
    """Returns a Universal command that has the reading's one effect, and is nearly as like the words as any entry."""
    universal = next(findings.matches.in_group(UNIVERSAL), None)
    if universal is None or findings.earlier or universal.effects != reading.effects:
        return None
    is_near = universal.similarity > findings.matches.nearest[0].similarity - UNIVERSAL_MARGIN
    return universal.operation if is_near else None


def _domains(terms: Terms) -> tuple[str, ...]:
    return (UNIVERSAL,) if terms.universal else terms.domains


def _reading(rival: Priced, table: Table, command: Command | None, place: Place) -> Reading:
    settings = table.world.settings
    return Reading(
        domains=_domains(rival.terms),
        effects=rival.effects,
        scale=rival.scale,
        meant=rival.guess.meant,
        probability=round(rival.guess.chance, PROBABILITY_PLACES),
        terms=rival.terms,
        cost=pricing.price(rival.terms, settings, pricing.multiplier_at(place, settings)),
        operation=" and ".join(one.name for one in rival.citations) or None,
        can=can(table, rival.terms, command.but(helpers=())) if command else None,
    )
