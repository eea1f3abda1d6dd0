"""Putting an older ruling right, without touching anything that came after it."""

from assistant.errors import RuleError
from assistant.games.actions import Void
from assistant.games.elshore.rules import backlash, payments, pricing
from assistant.games.elshore.rules.actions import Correct
from assistant.games.elshore.rules.commands import quote_afresh
from assistant.games.elshore.rules.play import Play, Quote, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import Terms
from assistant.games.elshore.rules.world import Settings
from assistant.games.phrases import sentences
from assistant.games.state import Result


def correct(table: Table, action: Correct) -> Result[Table]:
    """Changes a ruling's terms. An uncommitted one is quoted afresh, and a later one is rebilled."""
    ruling, play = table.playing(action.ruling)
    terms = pricing.complete(table.world, action.terms)
    summary = f"Corrected from {play.terms} to {terms}: {action.reason}"
    precedent = terms if action.precedent_too else ruling.terms
    if play.stage == "quoted":
        ruling, _ = quote_afresh(table, ruling.id, terms, play.command)
        return Result(table.with_ruling(ruling.but(terms=precedent)), summary)
    if terms.universal != play.terms.universal:
        raise RuleError("A correction cannot add or remove the roll. Void the ruling and rule it again.")
    lead = table.characters.get(play.command.caster) or Character(name=play.command.caster)
    quote = _corrected_quote(play, terms, lead, table.world.settings)
    table, notes = payments.rebill(table, play, quote.bills)
    ruling = ruling.but(play=play.but(terms=terms, quote=quote), terms=precedent)
    return Result(table.with_ruling(ruling), sentences(summary, *notes))


def void(table: Table, action: Void) -> Result[Table]:
    """Takes back a ruling's payments, Ïsuulë boxes, lockout and catastrophe."""
    ruling = table.voidable(action.ruling)
    play = ruling.play
    notes: list[str] = []
    if play and play.paid_on:
        table, notes = payments.rebill(table, play, {})
        for name in play.participants:
            sheet = table.characters.get(name)
            if sheet is None:
                continue
            if name == play.command.caster:
                sheet = sheet.but(isuule=max(sheet.isuule - play.command.boxes_spent, 0))
            if sheet.locked_out_by == ruling.id:
                sheet = sheet.but(locked_out_by=None)
            table = table.with_characters(sheet)
    table = backlash.forget_catastrophe(table, ruling.id)
    return Result(table.with_ruling(ruling.but(status="void")), sentences(f"Voided: {action.reason}", *notes))


def _corrected_quote(play: Play, terms: Terms, lead: Character, settings: Settings) -> Quote:
    quote = play.quote
    price_changes = terms.cost != play.terms.cost or len(terms.domains) != len(play.terms.domains)
    if price_changes and not quote.ark:
        price = pricing.price(terms, settings, quote.multiplier)
        bills = pricing.bills(price, play.command, lead, settings)
        quote = quote.but(stepped=pricing.stepped_cost(terms, settings), price=price, bills=bills)
    if play.stage == "committed" and not terms.universal:
        quote = quote.but(difficulty=pricing.difficulty(terms, settings.but(sides=quote.sides)))
    return quote
