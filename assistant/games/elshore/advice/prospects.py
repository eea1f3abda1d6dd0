"""How a command would go for one caster, and any better way to the same end."""

from collections.abc import Iterator

from assistant.frozen import Frozen
from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.play import Command, Table
from assistant.games.elshore.rules.sheet import access
from assistant.games.elshore.rules.terms import Operation, Terms


class Route(Frozen):
    """Another way, as the terms and the command that would take it."""

    text: str
    terms: Terms
    command: Command


class Prospect(Frozen):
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
    return not assess(table, terms, command).blocks


def prospect(table: Table, terms: Terms, command: Command, universal: Operation | None = None) -> Prospect:
    """`universal` is a Universal command that might do instead."""
    now = assess(table, terms, command)
    quote, odds = now.quote, now.quote.odds
    return Prospect(
        command=command,
        can=not now.blocks,
        blocks=tuple(block.message for block in now.blocks),
        warnings=now.warnings,
        price=quote.price,
        bills=quote.bills,
        left=table.character(command.caster).active - quote.bills[command.caster],
        dice=quote.dice,
        success=odds and float(odds.success),
        clean=odds and float(odds.clean),
        backlash=odds and float(odds.critical),
        routes=tuple(_routes(table, terms, command, not now.blocks, universal)),
    )


def _routes(
    table: Table, terms: Terms, command: Command, possible: bool, universal: Operation | None
) -> Iterator[Route]:
    lead, quote = table.character(command.caster), pricing.quote(table, terms, command)
    friends = [sheet for sheet in table.characters.values() if not sheet.npc and not lead.npc and sheet is not lead]
    if universal and not terms.universal:
        small, alone = Terms(attunement=universal.attunement, cost=universal.cost), Command(caster=lead.name)
        if (price := pricing.quote(table, small, alone).price) < quote.price and can(table, small, alone):
            yield Route(text=f"{universal.name}, a Universal command, for {price}", terms=small, command=alone)
    if terms.universal and not quote.ark and (meir := next((sheet for sheet in friends if sheet.biotech), None)):
        yield Route(
            text=f"{meir.name} can do it for nothing, by the Ark", terms=terms, command=Command(caster=meir.name)
        )
    rated = [sheet for sheet in friends if pricing.adds_a_die(sheet, terms) and sheet.name not in command.helpers][:6]
    if not possible:
        leads = (command.but(caster=sheet.name, helpers=()) for sheet in rated)
        if other := next((other for other in leads if can(table, terms, other)), None):
            yield Route(text=f"{other.caster} could do it instead", terms=terms, command=other)
    for sheet in (sheet for sheet in rated if not access(sheet, table.world).refusal):
        helped = command.but(helpers=(*command.helpers, sheet.name))
        if can(table, terms, helped):
            bills = pricing.bills(quote.price, helped, lead, table.world.settings)
            saving = f", and cut the bill to {bills[lead.name]:,}" if bills[lead.name] < quote.bills[lead.name] else ""
            yield Route(
                text=f"{sheet.name} could pay {bills[sheet.name]:,} to add a die{saving}", terms=terms, command=helped
            )
            break
