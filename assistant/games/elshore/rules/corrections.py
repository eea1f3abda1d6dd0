"""Correcting and voiding a ruling, so that the books are as if it had been right, or had never been made.

Dice that were rolled stand, and so do later rulings. Both actions rely on every payer, even one whose sheet they leave
alone: otherwise the midnight or the removal that spared a sheet could be undone from under them.
"""

from assistant.errors import RuleError
from assistant.games.actions import Void
from assistant.games.elshore.rules import backlash, payments, pricing
from assistant.games.elshore.rules.actions import Correct
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.commands import quote_afresh
from assistant.games.elshore.rules.commitment import table_at_commitment
from assistant.games.elshore.rules.play import Play, Quote, Ruling, Table
from assistant.games.elshore.rules.terms import Terms
from assistant.games.elshore.rules.world import World
from assistant.games.phrases import sentences
from assistant.games.state import Result


def correct(table: Table, action: Correct) -> Result[Table]:
    """Changes a ruling's terms. An uncommitted one is quoted afresh, and a later one is rebilled."""
    ruling, play = table.playing(action.ruling)
    if play.stage == "quoted":
        terms = _completed_terms(table.world, action.terms, play)
        ruling, _ = quote_afresh(table, ruling.id, terms, play.command)
        ruling = _with_precedent(table, ruling, play, terms, action)
        return Result(table.with_ruling(ruling), _describe(play, terms, action))

    then = table_at_commitment(table, play)
    terms = _completed_terms(then.world, action.terms, play)
    _check_fits_what_followed(play, terms)
    # Once the dice are rolled the command has happened, and the GM's reason serves as an override.
    if play.stage == "committed":
        _check_could_have_been_committed(then, play, terms)
    corrected = play.but(terms=terms, quote=_corrected_quote(then, play, terms))
    table, notes = payments.rebill(table, play, corrected.quote.bills)
    table, corrected = _with_fresh_severity(table, ruling.id, play, corrected)
    ruling = ruling.but(play=corrected, secret=ruling.secret or corrected.is_true_cure)
    summary = sentences(_describe(play, terms, action), *notes)
    ruling = _with_precedent(table, ruling, play, terms, action)
    return Result(table.with_ruling(ruling), summary, relies_on=play.participants)


def void(table: Table, action: Void) -> Result[Table]:
    """Takes back a ruling's payments, Ïsuulë boxes, lockout and catastrophe."""
    ruling = table.voidable(action.ruling)
    table = table.with_ruling(ruling.but(status="void"))
    summary = sentences(f"Voided: {action.reason}")
    play = ruling.play
    if play is None or play.stage == "quoted":
        return Result(table, summary)

    table, notes = payments.rebill(table, play, {})
    table, note_on_boxes = _clear_boxes(table, play)
    table = backlash.lift_lockout(table, ruling.id, play)
    table = backlash.forget_catastrophe(table, ruling.id)
    return Result(table, sentences(summary, *notes, note_on_boxes), relies_on=play.participants)


def _completed_terms(world: World, terms: Terms, play: Play) -> Terms:
    """Returns a correction's terms. If they name no difficulty it stays as it was, whatever the new cost's tier."""
    return pricing.complete(world, terms.but(difficulty=terms.difficulty or play.terms.difficulty))


def _with_precedent(table: Table, ruling: Ruling, old: Play, terms: Terms, action: Correct) -> Ruling:
    if not action.precedent_too:
        return ruling
    return ruling.but(terms=pricing.complete(table.world, ruling.terms.following(old.terms, terms)))


def _describe(play: Play, terms: Terms, action: Correct) -> str:
    return f"Corrected from {play.terms} to {terms}: {action.reason}"


def _check_fits_what_followed(play: Play, terms: Terms) -> None:
    """Refuses terms that would undo the reason for a roll or a lockout."""
    if terms.universal != play.terms.universal:
        raise RuleError("A correction cannot add or remove the roll. Void the ruling and rule it again.")

    locked_anyone_out = play.backlash is not None and play.backlash.lockout
    if locked_anyone_out and backlash.can_lock_out(play.terms) and not backlash.can_lock_out(terms):
        raise RuleError("Its backlash was a lockout, which only Sovereignty brings. Void the ruling and rule it again.")


def _check_could_have_been_committed(then: Table, play: Play, terms: Terms) -> None:
    # A table that had to be reconstructed may block the old terms too, and that is not the correction's doing.
    old_blocks = assess(then, play.terms, play.command).blocks
    for block in assess(then, terms, play.command).blocks:
        # Shortfalls are left to the rebilling, which knows what has been spent and refunded since.
        if block.kind != "shortfall" and block not in old_blocks:
            raise RuleError(f"On those terms it could not have been committed. {block.message}")


def _corrected_quote(then: Table, play: Play, terms: Terms) -> Quote:
    """Returns the quote with only those parts worked out again that the change of terms bears on."""
    quote = play.quote
    fresh = pricing.quote(then, terms, play.command)
    price_changes = terms.cost != play.terms.cost or len(terms.domains) != len(play.terms.domains)
    if price_changes and not quote.ark:
        quote = quote.but(stepped=fresh.stepped, price=fresh.price, bills=fresh.bills)
    awaits_its_roll = play.stage == "committed"
    if awaits_its_roll and not terms.universal:
        quote = quote.but(difficulty=fresh.difficulty)
    if awaits_its_roll and terms.attunement != play.terms.attunement:
        quote = quote.but(pool=fresh.pool)
    return quote


def _with_fresh_severity(table: Table, ruling: int, old: Play, new: Play) -> tuple[Table, Play]:
    """Suggests a backlash again for a corrected cost, unless the GM has already narrated it."""
    if old.stage != "backlash" or old.backlash is None or new.quote.stepped == old.quote.stepped:
        return table, new
    table = backlash.forget_catastrophe(table, ruling)
    table, suggested = backlash.suggest(table, ruling, new.quote, old.backlash.stormed)
    return table, new.but(backlash=suggested)


def _clear_boxes(table: Table, play: Play) -> tuple[Table, str]:
    """Clears the Ïsuulë boxes that fed a command, and returns a sentence on them if there were any."""
    lead = table.characters.get(play.command.caster)
    if lead is None or play.command.boxes_spent == 0:
        return table, ""
    if lead.hand_edits.isuule_set_by > play.edits_before_commitment(lead.name):
        return table, f"{lead.name}'s Ïsuulë has been edited since, and stays at {lead.isuule}."
    if lead.claimed:
        raise RuleError(
            f"{lead.name} was claimed with a track that this ruling helped to fill."
            " Undo the claim, or clear it on their sheet, first."
        )
    isuule = max(lead.isuule - play.command.boxes_spent, 0)
    return table.with_characters(lead.but(isuule=isuule)), f"{lead.name}'s Ïsuulë goes from {lead.isuule} to {isuule}."
