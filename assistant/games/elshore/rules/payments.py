"""Moves credits for a command: reserved at commitment, deducted at the result, and rebilled later (E22 to E24)."""

from collections.abc import Mapping

from assistant.errors import RuleError
from assistant.games.elshore.rules.hand_edits import PoolEdit
from assistant.games.elshore.rules.play import Commitment, Moment, Play, Table
from assistant.games.elshore.rules.sheet import Character


def reserve(table: Table, play: Play) -> tuple[Table, Play]:
    """Moves each bill from Active to Reserved, and fills any Ïsuulë boxes that feed the command (E73)."""
    payers = tuple(table.character(name) for name in play.participants)
    play = play.but(
        paid_on={payer.name: payer.refills for payer in payers},
        commitment=Commitment(world=table.world, sheets=payers),
    )
    for payer in payers:
        table = table.with_characters(payer.but(reserved=payer.reserved + play.quote.bills[payer.name]))
    lead = table.character(play.command.caster)
    return table.with_characters(lead.but(isuule=lead.isuule + play.command.boxes_spent)), play


def deduct(table: Table, play: Play) -> tuple[Table, Play]:
    """Takes what was reserved today out of each pool. What was reserved before midnight has already gone (E24)."""
    resolved_at = {}
    for name, bill in play.quote.bills.items():
        payer = table.character(name)
        resolved_at[name] = Moment(refills=payer.refills, hand_edits=payer.hand_edits.count)
        if payer.refills == play.paid_on[name]:
            table = table.with_characters(payer.but(credits=payer.credits - bill, reserved=payer.reserved - bill))
    return table, play.but(resolved_at=resolved_at)


def rebill(table: Table, play: Play, bills: Mapping[str, int]) -> tuple[Table, list[str]]:
    """Puts each pool where it would be had these been the bills, and returns a sentence for each bill that differs."""
    notes = []
    for name, day in play.paid_on.items():
        extra = bills.get(name, 0) - play.quote.bills[name]
        if extra == 0:
            continue
        payer = table.characters.get(name)
        if payer is None:
            notes.append(f"{name} has left the campaign.")
        elif payer.refills != day:
            notes.append(f"{name} paid on an earlier day, so today's credits stand.")
        else:
            rebilled = _charged(payer, play, extra)
            table = table.with_characters(rebilled)
            notes.append(_describe_move(payer, rebilled))
    return table, notes


def _charged(payer: Character, play: Play, extra: int) -> Character:
    """Returns a sheet as if its bill had been `extra` more, or less if that is negative.

    Each edit to the pool since the commitment is worked through again, and passes on only as much of the difference as
    it would have let through. Typing in Current after the roll lets none through.
    """
    difference = -extra
    edits = []
    for edit in payer.hand_edits.of_pool:
        if edit.number <= play.edits_before_commitment(payer.name):
            edits.append(edit)
            continue
        again = edit.but(active=edit.active + difference)
        if _was_reserved_during(edit, play, payer.name):
            again = again.but(reserved=edit.reserved + extra)
        if again.active_after < 0:
            raise _overdraft(f"{payer.name}, who had too little at a later edit of their sheet")
        difference = again.active_after - edit.active_after
        edits.append(again)

    active = payer.active + difference
    if active < 0:
        raise _overdraft(f"{payer.name}, who has {payer.active:,} active credits and would owe {-difference:,}")
    reserved = payer.reserved
    if play.stage == "committed":
        reserved += extra
    hand_edits = payer.hand_edits.but(of_pool=tuple(edits))
    # Format 1 did not record a lowered level, so a refund could otherwise pass Maximum.
    return payer.but(credits=active + reserved, reserved=reserved, hand_edits=hand_edits).trimmed()


def _was_reserved_during(edit: PoolEdit, play: Play, name: str) -> bool:
    if play.stage == "committed":
        return True
    return name in play.resolved_at and edit.number <= play.resolved_at[name].hand_edits


def _overdraft(who: str) -> RuleError:
    return RuleError(f"That would overdraw {who}. Charge less, or correct it after midnight.")


def _describe_move(before: Character, after: Character) -> str:
    if after.active == before.active:
        return f"{before.name}'s sheet has been edited since, and stays at {before.active:,}."
    return f"{before.name} goes from {before.active:,} to {after.active:,}."
