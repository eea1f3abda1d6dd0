"""Moves credits for a command: reserved at commitment, deducted at the result, and rebilled later (E22 to E24)."""

from collections.abc import Mapping

from assistant.errors import RuleError
from assistant.games.elshore.rules.play import Play, Table


def reserve(table: Table, play: Play) -> tuple[Table, Play]:
    """Moves each bill from Active to Reserved, and fills any Ïsuulë boxes that feed the command (E73)."""
    payers = [table.character(name) for name in play.quote.bills]
    for payer in payers:
        table = table.with_characters(payer.but(reserved=payer.reserved + play.quote.bills[payer.name]))
    lead = table.character(play.command.caster)
    table = table.with_characters(lead.but(isuule=lead.isuule + play.command.boxes_spent))
    return table, play.but(paid_on={payer.name: payer.refills for payer in payers})


def deduct(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes what was reserved today out of each pool. What was reserved before midnight has already gone (E24)."""
    for name, bill in play.quote.bills.items():
        payer = table.character(name)
        if payer.refills == play.paid_on[name]:
            table = table.with_characters(payer.but(credits=payer.credits - bill, reserved=payer.reserved - bill))
    return table, play


def rebill(table: Table, play: Play, bills: Mapping[str, int]) -> tuple[Table, list[str]]:
    """Moves the difference between what was paid and some new bills, and returns a sentence for each payer."""
    notes = []
    for name, day in play.paid_on.items():
        payer = table.characters.get(name)
        extra = bills.get(name, 0) - play.quote.bills[name]
        if payer is None or extra == 0:
            continue
        if payer.refills != day:
            notes.append(f"{name} paid on an earlier day, so today's credits stand.")
            continue
        if extra > payer.active:
            raise RuleError(
                f"That would overdraw {name}, who has {payer.active:,} active credits and would owe {extra:,}."
                " Charge less, or correct it after midnight."
            )
        if play.stage == "committed":
            rebilled = payer.but(reserved=payer.reserved + extra).trimmed()
        else:
            rebilled = payer.but(credits=payer.credits - extra).trimmed()
        table = table.with_characters(rebilled)
        notes.append(f"{name} goes from {payer.active:,} to {rebilled.active:,}.")
    return table, notes
