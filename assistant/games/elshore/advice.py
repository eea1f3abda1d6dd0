"""An Elshore suggestion: the likeliest reading, its price line by line, and its rivals."""

from dataclasses import replace

from assistant.games.advice import POOR_MATCH, BaseSuggestion, PriceLine, cite, shared_notes
from assistant.games.elshore import heart_fever, pricing
from assistant.games.elshore.costing import Costing, Found, Question, cost_reading, question
from assistant.games.elshore.play import Command, Table
from assistant.games.elshore.prospects import Prospect, can, prospect
from assistant.games.elshore.readings import readings
from assistant.games.elshore.terms import UNIVERSAL, Terms, tier
from assistant.games.elshore.world import Place, Settings
from assistant.games.fields import Frozen

NOT_A_COMMAND = 0.6
"""Turning a real command away is the worse mistake, so the model must be somewhat more than even on it."""
CLOSE_CALL = 0.2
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
    close_call: bool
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


def _command(found: Found, cures: bool) -> Command | None:
    if found.character is None:
        return None
    wording = found.evidence.wording
    helpers = [
        name
        for name in wording.names
        if name != found.character and _named_as_helper(wording.words, name.casefold().split()[-1])
    ]
    return Command(caster=found.character, helpers=tuple(helpers[:4]), cures_heart_fever=cures)


def _named_as_helper(words: tuple[str, ...], name: str) -> bool:
    """ "With Tam helping" and "Tam's help" name a helper; "help Tam" names a patient."""
    return any(word == name and not _HELPING.isdisjoint(words[at + 1 : at + 4]) for at, word in enumerate(words))


def advise(found: Found, table: Table) -> Suggestion:
    evidence, settings = found.evidence, table.world.settings
    chances = readings(evidence)
    a_command = 1 - evidence.chances["elshore.command"]["no"]
    cures, in_the_know = heart_fever.asks_for_cure(found.intent), heart_fever.knows_the_secret(found.intent)
    if not (cures and in_the_know):
        # A suggestion is read aloud, or relayed by a bot, so the cure is cited only to words that already name it.
        found = replace(
            found, operations=[match for match in found.operations if match.operation.id != heart_fever.CURE]
        )
    ranked = found.ranked(evidence.chances["elshore.domain"], trust=a_command)
    decided = found.table_reading(ranked)
    if cures and in_the_know and any(match.operation.id == heart_fever.CURE for match in found.operations):
        decided = decided or ("Sovereignty", 0.95)
    elif cures:
        # Even as a rival reading, Sovereignty would point at the secret.
        chances = {name: chance for name, chance in chances.items() if "Sovereignty" not in name}
        decided = decided if found.followed else ("Vitalurgy", 0.95)
    if decided:
        name, sure = decided
        rivals = {
            other: (1 - sure) * chance for other, chance in chances.items() if set(other.split()) != set(name.split())
        }
        chances = {name: max(sure, chances.get(name, 0))} | rivals

    costings = {name: cost_reading(found, name, settings) for name in list(chances)[:3]}
    (first, costing), *others = costings.items()
    terms, command = costing.terms, _command(found, cures)
    if command and terms.universal:
        command = command.but(helpers=())
    place = table.character(command.caster).whereabouts(table.world) if command else table.world.place
    is_command = bool(decided) or (a_command > 1 - NOT_A_COMMAND and evidence.legible >= 0.5)

    # The entry behind the price leads, unless a GM's own is nearer: its subject may be nothing the model knows.
    leading = [costing.entry] if costing.entry and not (ranked and ranked[0].operation.own) else []
    cited = {match.operation.id: match for match in [*leading, *ranked[:5]]}
    poor_match = not found.followed and (evidence.legible < 0.5 or not ranked or ranked[0].similarity < POOR_MATCH)
    notes = (
        [heart_fever.CANNOT_CURE]
        if cures and "Vitalurgy" in terms.domains
        else shared_notes(found, (poor_match and is_command) or evidence.legible < 0.5)
    )
    universal = found.nearest_in(UNIVERSAL)
    small = universal.operation if universal and universal.similarity > found.operations[0].similarity - 0.15 else None
    quote = pricing.quote(table, terms, command) if command else None
    return Suggestion(
        intent=found.intent,
        character=found.character,
        terms=terms,
        confidence=round(chances[first] * (1 if found.followed else evidence.legible), 4),
        poor_match=poor_match,
        price_lines=(*costing.lines, *local_lines(terms, settings, place)),
        notes=tuple(notes),
        operations=tuple(map(cite, list(cited.values())[:5])),
        precedents=tuple(found.precedents),
        follows_precedent=found.followed is not None,
        is_command=is_command,
        domains=terms.domains or (UNIVERSAL,),
        alternatives=tuple(_reading(rival, chances[name], table, command) for name, rival in others),
        close_call=chances[others[0][0]] >= CLOSE_CALL * chances[first],
        base_cost=terms.cost,
        tier=tier(terms.cost),
        cost=quote.price if quote else pricing.price(terms, settings, pricing.multiplier_at(place, settings)),
        difficulty=quote.difficulty if quote else pricing.difficulty(terms, settings),
        question=question(found, costing) if is_command and not cures else None,
        ruled_out=evidence.wording.ruled_out,
        cures_heart_fever=cures,
        prospect=command and prospect(table, terms, command, small),
    )


def _reading(costing: Costing, probability: float, table: Table, command: Command | None) -> Reading:
    return Reading(
        domains=costing.terms.domains or (UNIVERSAL,),
        probability=round(probability, 4),
        terms=costing.terms,
        operation=costing.entry and costing.entry.operation.name,
        can=command and can(table, costing.terms, command.but(helpers=())),
    )
