"""Putting an older ruling right, without touching anything that came after it."""

from assistant.errors import RuleError
from assistant.games.actions import Void
from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.actions import Correct
from assistant.games.elshore.rules.commands import quote_afresh
from assistant.games.elshore.rules.play import Play, Table
from assistant.games.phrases import sentences
from assistant.games.state import Result


def _rebill(table: Table, play: Play, bills: dict[str, int]) -> Result[Table]:
    """Moves the difference between what was paid and what is owed. A day that is over stays as it was."""
    moves = []
    for name, day in play.paid_on.items():
        payer, extra = table.characters.get(name), bills.get(name, 0) - play.quote.bills[name]
        if payer is None or not extra:
            continue
        if payer.refills != day:
            moves.append(f"{name} paid on an earlier day, so today's credits stand.")
            continue
        if extra > payer.active:
            raise RuleError(
                f"That would overdraw {name}, who has {payer.active:,} active credits and would owe {extra:,}."
                " Charge less, or correct it after midnight."
            )
        reserved = payer.reserved + extra * (play.stage == "committed")
        credits = payer.credits - extra * (play.stage != "committed")
        changed = payer.but(reserved=reserved, credits=min(credits, max(payer.maximum, reserved)))
        table = table.with_characters(changed)
        moves.append(f"{name} goes from {payer.active:,} to {changed.active:,}.")
    return Result(table, " ".join(moves))


def correct(table: Table, action: Correct) -> Result[Table]:
    ruling, play = table.playing(action.ruling)
    settings, terms = table.world.settings, pricing.complete(table.world, action.terms)
    summary = f"Corrected from {play.terms} to {terms}: {action.reason}"
    precedent = terms if action.precedent_too else ruling.terms
    if play.stage == "quoted":
        ruling, _ = quote_afresh(table, ruling.id, terms, play.command)
        return Result(table.with_ruling(ruling.but(terms=precedent)), summary)
    if terms.universal != play.terms.universal:
        raise RuleError("A correction cannot add or remove the roll. Void the ruling and rule it again.")
    quote = play.quote
    if (terms.cost, len(terms.domains)) != (play.terms.cost, len(play.terms.domains)) and not quote.ark:
        price = pricing.price(terms, settings, quote.multiplier)
        bills = pricing.bills(price, play.command, settings)
        quote = quote.but(stepped=pricing.stepped_cost(terms, settings), price=price, bills=bills)
    if play.stage == "committed" and not terms.universal:
        quote = quote.but(difficulty=min(pricing.raw_difficulty(terms, settings) or 0, quote.sides))
    table, moves, _ = _rebill(table, play, quote.bills)
    ruling = ruling.but(play=play.but(terms=terms, quote=quote), terms=precedent)
    return Result(table.with_ruling(ruling), sentences(summary, moves))


def void(table: Table, action: Void) -> Result[Table]:
    ruling, moves = table.voidable(action.ruling), ""
    if (play := ruling.play) and play.paid_on:
        table, moves, _ = _rebill(table, play, {})
        for sheet in filter(None, map(table.characters.get, play.participants)):
            boxes = sum(feed.isuule for feed in play.command.feeds) * (sheet.name == play.command.caster)
            lockout = None if sheet.locked_out_by == ruling.id else sheet.locked_out_by
            table = table.with_characters(sheet.but(isuule=max(sheet.isuule - boxes, 0), locked_out_by=lockout))
    if table.world.last_catastrophe and table.world.last_catastrophe[0] == ruling.id:
        table = table.with_world(table.world.but(last_catastrophe=None))
    return Result(table.with_ruling(ruling.but(status="void")), sentences(f"Voided: {action.reason}", moves))
