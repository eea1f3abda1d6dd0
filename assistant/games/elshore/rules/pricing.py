"""From base terms to a price, a difficulty and each payer's bill (E28, E29, E52 to E64)."""

import math
from collections import Counter
from fractions import Fraction

from assistant.errors import InputError, RuleError
from assistant.games.elshore.rules.play import Command, Quote, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import DOMAINS, TIER_FLOORS, Terms, rank
from assistant.games.elshore.rules.world import Place, Settings, World
from assistant.language.text import fold


def complete(world: World, terms: Terms) -> Terms:
    """Gives terms with no difficulty their tier's, and refuses one that the table's die cannot show."""
    settings = world.settings
    if terms.universal:
        return terms.but(difficulty=None)
    if (terms.difficulty or 0) > settings.sides:
        raise InputError(
            f"Difficulty: on a d{settings.sides} it is from 2 to {settings.sides}, not {terms.difficulty}."
        )
    return terms.but(difficulty=terms.difficulty or settings.ladder[rank(terms.cost)])


def step_up(cost: int, settings: Settings) -> int:
    """One cost step (E53)."""
    if settings.cost_step == "double":
        return 2 * cost
    next_floor = next((floor for floor in TIER_FLOORS if floor > cost), None)
    if next_floor and settings.cost_step == "next floor":
        return next_floor
    return max(5 * cost, next_floor or 0)


def stepped_cost(terms: Terms, settings: Settings) -> int:
    cost = terms.cost
    for _ in terms.domains[1:]:
        cost = step_up(cost, settings)
    return cost


def price(terms: Terms, settings: Settings, multiplier: Fraction) -> int:
    """Rounded up once, last."""
    return math.ceil(stepped_cost(terms, settings) * multiplier)


def multiplier_at(place: Place, settings: Settings) -> Fraction:
    if place.density not in settings.densities:
        # Undoing the setting that added a density can leave someone standing in it.
        raise RuleError(f"{place.name} has {place.density} aether, which the table's settings lack. Move on from it.")
    return settings.densities[place.density]


def raw_difficulty(terms: Terms, settings: Settings) -> int | None:
    """Before the die's size caps it. None when nothing is rolled (E47, E54)."""
    if terms.universal:
        return settings.ladder[0] if settings.roll_universal else None
    return (terms.difficulty or settings.ladder[rank(terms.cost)]) + len(terms.domains) - 1


def difficulty(terms: Terms, settings: Settings) -> int | None:
    raw = raw_difficulty(terms, settings)
    return raw and min(raw, settings.sides)


def bills(quoted: int, command: Command, settings: Settings) -> dict[str, int]:
    """Shares buy dice and leave the lead's bill alone, until the price is beyond one user. Feed comes off last."""
    share = math.ceil(Fraction(quoted, 4))
    owed = quoted
    if quoted > settings.shares_count_above:
        owed = max(quoted - share * len(command.helpers), share)
    fed = sum(feed.credits for feed in command.feeds)
    return {command.caster: max(owed - fed, 0)} | dict.fromkeys(command.helpers, share)


def adds_a_die(helper: Character, terms: Terms) -> bool:
    return any(domain in helper.dots for domain in terms.domains)


def attribute(lead: Character, command: Command) -> tuple[str, int]:
    """The sheet's spelling and rating. One that the sheet lacks, or has lost since the quote, rates 0."""
    rated = [("Focus", lead.focus), *lead.attributes.items()]
    return next((pair for pair in rated if fold(pair[0]) == fold(command.attribute)), (command.attribute, 0))


def _pool(table: Table, terms: Terms, command: Command) -> dict[str, int]:
    lead = table.character(command.caster)
    if terms.universal:
        domain = max(DOMAINS, key=lambda domain: lead.dots.get(domain, 0))
    elif table.world.settings.combined_dots == "lowest":
        domain = min(terms.domains, key=lambda domain: lead.dots.get(domain, 0))
    else:
        domain = terms.domains[0]
    helping = sum(adds_a_die(table.character(name), terms) for name in command.helpers)
    # Added, not merged: a GM may give an Attribute any name, even an Attunement's.
    parts = Counter(dict([attribute(lead, command)]))
    parts.update({domain: lead.dots.get(domain, 0), "Ïsuulë": lead.isuule, "helpers": helping})
    return {source: dice for source, dice in parts.items() if dice}


def quote(table: Table, terms: Terms, command: Command) -> Quote:
    """What would be announced, whether or not the command is allowed."""
    settings, lead = table.world.settings, table.character(command.caster)
    place = lead.whereabouts(table.world)
    ark = terms.universal and lead.biotech > 0 and not command.avoid_ark
    multiplier = multiplier_at(place, settings)
    quoted = 0 if ark else price(terms, settings, multiplier)
    target = None if ark else difficulty(terms, settings)
    return Quote(
        stepped=stepped_cost(terms, settings),
        density=place.density,
        multiplier=multiplier,
        price=quoted,
        bills=bills(quoted, command, settings),
        ark=ark,
        difficulty=target,
        sides=settings.sides,
        pool=_pool(table, terms, command) if target else {},
    )
