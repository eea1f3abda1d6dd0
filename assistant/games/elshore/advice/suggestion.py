"""An Elshore suggestion: the likeliest reading, its price line by line, and its rivals."""

from dataclasses import replace

from assistant.frozen import Frozen
from assistant.games.elshore.advice.base_terms import Costing, Found, cost_reading
from assistant.games.elshore.advice.prospects import Prospect, can, prospect
from assistant.games.elshore.advice.questions import Question, question
from assistant.games.elshore.advice.readings import estimate, readings
from assistant.games.elshore.rules import heart_fever, pricing
from assistant.games.elshore.rules.play import Command, Table
from assistant.games.elshore.rules.terms import UNIVERSAL, Operation, Terms, tier
from assistant.games.elshore.rules.world import Place, Settings
from assistant.games.findings import Decision, promoted
from assistant.games.suggestion import BaseSuggestion, PriceLine
from assistant.language.text import fold

NOT_A_COMMAND = 0.35
"""The probability from which words are taken for no command. It turns away one or two real commands in a hundred."""
_HELPING = frozenset({"help", "helps", "helping", "together", "assists", "assisting", "aid"})


class Reading(Frozen):
    domains: tuple[str, ...]
    probability: float
    terms: Terms
    operation: str | None
    can: bool | None
    """Whether the caster could do it, if one is known."""


class Suggestion(BaseSuggestion[Terms]):
    is_command: bool
    domains: tuple[str, ...]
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
    def understood(self) -> bool:
        return self.is_command and not self.poor_match


def local_lines(terms: Terms, settings: Settings, place: Place) -> list[PriceLine]:
    """From the base cost to the price announced (E29)."""
    lines, cost = [], terms.cost
    for domain in terms.domains[1:]:
        cost = pricing.step_up(cost, settings)
        lines.append(PriceLine(reason=f"A step for adding {domain}", amount=cost, base=False))
    if (multiplier := pricing.multiplier_at(place, settings)) != 1:
        reason = f"{place.density.capitalize()} aether, × {multiplier}"
        lines.append(PriceLine(reason=reason, amount=pricing.price(terms, settings, multiplier), base=False))
    return lines


def advise(found: Found, table: Table) -> Suggestion:
    analysis, settings = found.analysis, table.world.settings
    cures = heart_fever.asks_for_cure(found.intent)
    found, chances, cure = _minding_the_secret(found, cures)
    no_command = analysis.chances["elshore.command"]["no"]
    ranked = found.ranked(analysis.chances["elshore.domain"], trust=1 - no_command)
    decision = cure if cure and not found.followed else found.decision(ranked)
    chances = promoted(chances, decision)
    figure = estimate(analysis)
    first, *rivals = (cost_reading(found, name, figure, settings) for name in list(chances)[:3])

    terms, command = first.terms, _command(found, first.terms, cures)
    place = table.character(command.caster).whereabouts(table.world) if command else table.world.place
    quote = pricing.quote(table, terms, command) if command else None
    familiar = decision is not None or any(past.close for past in found.precedents)
    is_command = familiar or (no_command < NOT_A_COMMAND and analysis.legible >= 0.5)
    shared = found.shared_fields(chances, ranked, first.basis)
    if cures and "Vitalurgy" in terms.domains:
        shared["notes"] = [heart_fever.CANNOT_CURE]
    elif not is_command and analysis.legible >= 0.5:
        shared["notes"] = ["This does not read as a command. If it is one, here is the best guess."]
    return Suggestion(
        **shared,
        terms=terms,
        price_lines=(*first.lines, *local_lines(terms, settings, place)),
        is_command=is_command,
        domains=terms.domains or (UNIVERSAL,),
        alternatives=tuple(_reading(rival, chances[rival.terms.attunement], table, command) for rival in rivals),
        base_cost=terms.cost,
        tier=tier(terms.cost),
        cost=quote.price if quote else pricing.price(terms, settings, pricing.multiplier_at(place, settings)),
        difficulty=quote.difficulty if quote else pricing.difficulty(terms, settings),
        question=question(found, first) if is_command and not cures else None,
        ruled_out=analysis.wording.ruled_out,
        cures_heart_fever=cures,
        prospect=prospect(table, terms, command, _lesser_universal(found)) if command else None,
    )


def _minding_the_secret(found: Found, cures: bool) -> tuple[Found, dict[str, float], Decision | None]:
    """A suggestion is read aloud, or relayed by a bot, so the true cure is shown only to words that already name it.

    For any other cure of heart-fever, even a rival reading of Sovereignty would point at it.
    """
    chances = readings(found.analysis)
    public = [match for match in found.operations if match.operation.id != heart_fever.CURE]
    if cures and len(public) < len(found.operations) and heart_fever.knows_the_secret(found.intent):
        return found, chances, Decision("Sovereignty", 0.95)
    if cures:
        public = [match for match in public if "Sovereignty" not in match.group]
        chances = {name: chance for name, chance in chances.items() if "Sovereignty" not in name}
    return replace(found, operations=public), chances, Decision("Vitalurgy", 0.95) if cures else None


def _command(found: Found, terms: Terms, cures: bool) -> Command | None:
    """Helpers are those named as in "with Tam helping" or "Tam's help". In "help Tam", he is the patient."""
    if found.character is None:
        return None
    wording = found.analysis.wording
    helping = {word for at, word in enumerate(wording.words) if not _HELPING.isdisjoint(wording.words[at + 1 : at + 4])}
    helpers = [name for name in wording.names if name != found.character and fold(name).split()[-1] in helping]
    return Command(
        caster=found.character, helpers=() if terms.universal else tuple(helpers[:4]), cures_heart_fever=cures
    )


def _lesser_universal(found: Found) -> Operation | None:
    """A Universal command that is nearly as like the words as anything in the catalogue."""
    nearest = next(iter(found.by_group.get(UNIVERSAL, [])), None)
    return nearest.operation if nearest and nearest.similarity > found.operations[0].similarity - 0.15 else None


def _reading(costing: Costing, probability: float, table: Table, command: Command | None) -> Reading:
    return Reading(
        domains=costing.terms.domains or (UNIVERSAL,),
        probability=round(probability, 4),
        terms=costing.terms,
        operation=costing.basis.operation.name if costing.basis else None,
        can=can(table, costing.terms, command.but(helpers=())) if command else None,
    )
