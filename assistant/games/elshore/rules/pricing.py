"""From base terms to a price, a difficulty and each payer's bill (E28, E29, E52 to E64)."""

import math
from collections import Counter
from fractions import Fraction

from assistant.errors import InputError, RuleError
from assistant.games.elshore.rules.play import Command, Quote, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import DOMAINS, MIN_DIFFICULTY, TIER_FLOORS, Domain, Terms, rank
from assistant.games.elshore.rules.world import LEADS_OWN_MAXIMUM, Place, Settings, World
from assistant.language.text import fold

_HELPERS_SHARE = Fraction(1, 4)
_COST_STEP_FACTOR = 5


def complete(world: World, terms: Terms) -> Terms:
    """Returns terms with a difficulty, by default their tier's. Refuses one that the table's die cannot show."""
    if terms.universal:
        return terms.but(difficulty=None)
    sides = world.settings.sides
    base = _base_difficulty(terms, world.settings)
    if base > sides:
        raise InputError(f"Difficulty: on a d{sides} it is from {MIN_DIFFICULTY} to {sides}, not {base}.")
    return terms.but(difficulty=base)


def step_up(cost: int, settings: Settings) -> int:
    """Returns a cost after one step, which is what each extra domain adds (E53)."""
    if settings.cost_step == "double":
        return 2 * cost
    higher_floors = [floor for floor in TIER_FLOORS if floor > cost]
    if not higher_floors:
        return _COST_STEP_FACTOR * cost
    if settings.cost_step == "next floor":
        return higher_floors[0]
    return max(_COST_STEP_FACTOR * cost, higher_floors[0])


def stepped_cost(terms: Terms, settings: Settings) -> int:
    """Returns the base cost after a step for each domain beyond the first."""
    cost = terms.cost
    for _ in terms.domains[1:]:
        cost = step_up(cost, settings)
    return cost


def price(terms: Terms, settings: Settings, multiplier: Fraction) -> int:
    """Returns the stepped cost times the region's multiplier, rounded up once, last (E29)."""
    return math.ceil(stepped_cost(terms, settings) * multiplier)


def multiplier_at(place: Place, settings: Settings) -> Fraction:
    """Returns what a place's aether multiplies costs by (E28)."""
    if place.density not in settings.densities:
        # Undoing the setting that added a density can leave someone standing in it.
        raise RuleError(f"{place.name} has {place.density} aether, which the table's settings lack. Move on from it.")
    return settings.densities[place.density]


def raw_difficulty(terms: Terms, settings: Settings) -> int | None:
    """Returns the difficulty before the die's size caps it, or None when nothing is rolled (E47, E54)."""
    if terms.universal:
        return settings.ladder[0] if settings.roll_universal else None
    extra_domains = len(terms.domains) - 1
    return _base_difficulty(terms, settings) + extra_domains


def difficulty(terms: Terms, settings: Settings) -> int | None:
    """Returns the face that a die must reach, or None when nothing is rolled."""
    uncapped = raw_difficulty(terms, settings)
    if uncapped is None:
        return None
    return min(uncapped, settings.sides)


def bills(quoted: int, command: Command, lead: Character, settings: Settings) -> dict[str, int]:
    """Returns what each payer owes, the lead first.

    The lead pays in full up to their own Maximum, and the helpers' shares count toward what lies beyond it (E63).
    Feed comes off the lead's bill last (E64).
    """
    share = math.ceil(quoted * _HELPERS_SHARE)
    left_after_shares = quoted - share * len(command.helpers)
    paid_in_full = min(quoted, _paid_in_full_up_to(lead, share, settings))
    owed = max(left_after_shares, paid_in_full)
    fed = sum(feed.credits for feed in command.feeds)
    return {command.caster: max(owed - fed, 0)} | dict.fromkeys(command.helpers, share)


def adds_a_die(helper: Character, terms: Terms) -> bool:
    """Returns whether a helper has a dot in any domain of the command (E58, E60)."""
    return any(domain in helper.dots for domain in terms.domains)


def attribute(lead: Character, command: Command) -> tuple[str, int]:
    """Returns the Attribute to roll, as the sheet spells it, and its rating. One that the sheet lacks rates 0."""
    for name, rating in [("Focus", lead.focus), *lead.attributes.items()]:
        if fold(name) == fold(command.attribute):
            return name, rating
    return command.attribute, 0


def quote(table: Table, terms: Terms, command: Command) -> Quote:
    """Returns what would be announced, whether or not the command is allowed."""
    settings = table.world.settings
    lead = table.character(command.caster)
    place = lead.whereabouts(table.world)
    multiplier = multiplier_at(place, settings)
    by_the_ark = terms.universal and lead.biotech > 0 and not command.avoid_ark
    if by_the_ark:
        quoted = 0
        target = None
    else:
        quoted = price(terms, settings, multiplier)
        target = difficulty(terms, settings)
    return Quote(
        stepped=stepped_cost(terms, settings),
        density=place.density,
        multiplier=multiplier,
        price=quoted,
        bills=bills(quoted, command, lead, settings),
        ark=by_the_ark,
        difficulty=target,
        sides=settings.sides,
        pool=_pool(table, terms, command) if target else {},
    )


def _base_difficulty(terms: Terms, settings: Settings) -> int:
    return terms.difficulty or settings.ladder[rank(terms.cost)]


def _paid_in_full_up_to(lead: Character, share: int, settings: Settings) -> int:
    """Returns how much of a price the helpers' shares never take off the lead."""
    if settings.shares_count_above == LEADS_OWN_MAXIMUM:
        return lead.maximum
    # At a table that pools everything, four helpers would otherwise leave the lead nothing to pay.
    return max(settings.shares_count_above, share)


def _domain_rolled(lead: Character, terms: Terms, settings: Settings) -> Domain:
    """Returns the domain whose dots join the pool (E47, E55)."""
    if terms.universal:
        return max(DOMAINS, key=lambda domain: lead.dots.get(domain, 0))
    if settings.combined_dots == "lowest":
        return min(terms.domains, key=lambda domain: lead.dots.get(domain, 0))
    return terms.domains[0]


def _pool(table: Table, terms: Terms, command: Command) -> dict[str, int]:
    lead = table.character(command.caster)
    attribute_name, rating = attribute(lead, command)
    domain = _domain_rolled(lead, terms, table.world.settings)
    # Each source is added to any of the same name: a GM may call an Attribute anything, even "Formcraft".
    pool = Counter({attribute_name: rating})
    pool[domain] += lead.dots.get(domain, 0)
    pool["Ïsuulë"] += lead.isuule
    pool["helpers"] += sum(adds_a_die(table.character(name), terms) for name in command.helpers)
    return {source: dice for source, dice in pool.items() if dice}
