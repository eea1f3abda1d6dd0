"""How a command would go for one caster, and any better way to the same end."""

from assistant.frozen import Frozen
from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.play import Command, Quote, Table
from assistant.games.elshore.rules.sheet import Character, access
from assistant.games.elshore.rules.terms import Operation, Terms

MOST_FRIENDS_TRIED = 6
"""Trying each means assessing the whole command again."""


class Route(Frozen):
    """Another way, as the terms and the command that would take it."""

    text: str
    terms: Terms
    command: Command


class Prospect(Frozen):
    """What a command would cost its caster, and their odds. With no roll, there are no odds."""

    command: Command
    can: bool
    blocks: tuple[str, ...]
    warnings: tuple[str, ...]
    price: int
    bills: dict[str, int]
    left: int
    """The caster's Active credits afterwards. Negative when they fall short."""
    dice: int
    success: float | None
    clean: float | None
    backlash: float | None
    routes: tuple[Route, ...]


def can(table: Table, terms: Terms, command: Command) -> bool:
    """Returns whether nothing stands in the way of a command."""
    return not assess(table, terms, command).blocks


def prospect(table: Table, terms: Terms, command: Command, universal: Operation | None = None) -> Prospect:
    """Returns how a command would go. `universal` is a Universal command that might do instead."""
    assessment = assess(table, terms, command)
    quote = assessment.quote
    odds = quote.odds
    return Prospect(
        command=command,
        can=not assessment.blocks,
        blocks=tuple(block.message for block in assessment.blocks),
        warnings=assessment.warnings,
        price=quote.price,
        bills=quote.bills,
        left=table.character(command.caster).active - quote.bills[command.caster],
        dice=quote.dice,
        success=float(odds.success) if odds else None,
        clean=float(odds.clean) if odds else None,
        backlash=float(odds.critical) if odds else None,
        routes=_routes(table, terms, command, bool(assessment.blocks), universal),
    )


def _routes(
    table: Table, terms: Terms, command: Command, blocked: bool, universal: Operation | None
) -> tuple[Route, ...]:
    lead = table.character(command.caster)
    quote = pricing.quote(table, terms, command)
    friends = _friends(table, lead)
    not_yet_helping = [sheet for sheet in friends if sheet.name not in command.helpers]
    attuned = [sheet for sheet in not_yet_helping if pricing.adds_a_die(sheet, terms)][:MOST_FRIENDS_TRIED]

    routes = []
    if universal and not terms.universal:
        routes.append(_by_a_universal_command(table, lead, quote, universal))
    if terms.universal and not quote.ark:
        routes.append(_by_the_ark(terms, friends))
    if blocked:
        routes.append(_by_another_caster(table, terms, command, attuned))
    routes.append(_with_a_helper(table, terms, command, quote, attuned))
    return tuple(route for route in routes if route)


def _friends(table: Table, lead: Character) -> list[Character]:
    """Returns the rest of the party. An NPC has none."""
    if lead.npc:
        return []
    others = [sheet for sheet in table.characters.values() if sheet is not lead]
    return [sheet for sheet in others if not sheet.npc]


def _by_a_universal_command(table: Table, lead: Character, quote: Quote, universal: Operation) -> Route | None:
    terms = Terms(attunement=universal.attunement, cost=universal.cost)
    alone = Command(caster=lead.name)
    price = pricing.quote(table, terms, alone).price
    if price < quote.price and can(table, terms, alone):
        return Route(text=f"{universal.name}, a Universal command, for {price}", terms=terms, command=alone)
    return None


def _by_the_ark(terms: Terms, friends: list[Character]) -> Route | None:
    for sheet in friends:
        if sheet.biotech:
            text = f"{sheet.name} can do it for nothing, by the Ark"
            return Route(text=text, terms=terms, command=Command(caster=sheet.name))
    return None


def _by_another_caster(table: Table, terms: Terms, command: Command, attuned: list[Character]) -> Route | None:
    for sheet in attuned:
        theirs = command.but(caster=sheet.name, helpers=())
        if can(table, terms, theirs):
            return Route(text=f"{sheet.name} could do it instead", terms=terms, command=theirs)
    return None


def _with_a_helper(
    table: Table, terms: Terms, command: Command, quote: Quote, attuned: list[Character]
) -> Route | None:
    lead = table.character(command.caster)
    for sheet in attuned:
        if access(sheet, table.world).refusal:
            continue
        helped = command.but(helpers=(*command.helpers, sheet.name))
        if can(table, terms, helped):
            bills = pricing.bills(quote.price, helped, lead, table.world.settings)
            saving = f", and cut the bill to {bills[lead.name]:,}" if bills[lead.name] < quote.bills[lead.name] else ""
            text = f"{sheet.name} could pay {bills[sheet.name]:,} to add a die{saving}"
            return Route(text=text, terms=terms, command=helped)
    return None
