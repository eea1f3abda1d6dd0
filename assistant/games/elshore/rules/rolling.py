"""The roll of a committed command (E8 to E16)."""

from assistant.errors import InputError
from assistant.games.elshore.rules import backlash, dice, payments, wording
from assistant.games.elshore.rules.actions import Roll
from assistant.games.elshore.rules.checks import is_impossible_cure
from assistant.games.elshore.rules.play import Outcome, Play, Quote, Table, ruling_at_stage
from assistant.games.phrases import counted
from assistant.games.state import Dice, Result


def roll(table: Table, action: Roll, campaign_dice: Dice) -> Result[Table]:
    """Reads the dice and deducts the bills. After a critical failure the ruling stays open for its backlash."""
    ruling, play = ruling_at_stage(table, action.ruling, "committed")
    outcome = _outcome(action, play, campaign_dice)
    table, play = payments.deduct(table, play.but(outcome=outcome))
    if outcome.degree == "critical failure":
        stormed = table.character(play.command.caster).whereabouts(table.world).stormed
        table, suggested = backlash.suggest(table, ruling.id, play.quote, stormed)
        ruling = ruling.but(play=play.but(stage="backlash", backlash=suggested))
    else:
        ruling = ruling.but(status="done", play=play.but(stage="resolved"))
    ruling = ruling.but(secret=ruling.secret or action.secret)
    return Result(table.with_ruling(ruling), wording.recount(ruling))


def _outcome(action: Roll, play: Play, campaign_dice: Dice) -> Outcome:
    if action.successes is None:
        outcome = _outcome_of_faces(action, play.quote, campaign_dice)
    else:
        outcome = _outcome_of_counts(action, action.successes, play.quote.dice)
    if outcome.successes and is_impossible_cure(play.terms, play.command):
        return outcome.but(degree="failure")
    return outcome


def _outcome_of_faces(action: Roll, quote: Quote, campaign_dice: Dice) -> Outcome:
    if action.ones:
        raise InputError("Give the count of successes with the count of 1s, even if it is 0.")
    faces = action.faces
    if faces is None:
        faces = campaign_dice(action.ruling, quote.dice, quote.sides)
    dice.check_faces(faces, quote.dice, quote.sides)
    assert quote.difficulty is not None, "only a command with a difficulty waits for a roll"
    successes = sum(face >= quote.difficulty for face in faces)
    ones = faces.count(1)
    degree = dice.degree(quote.dice, successes, ones)
    return Outcome(faces=faces, typed=action.faces is not None, successes=successes, ones=ones, degree=degree)


def _outcome_of_counts(action: Roll, successes: int, pool: int) -> Outcome:
    if action.faces is not None:
        raise InputError("Give the faces or the counts, not both.")
    if successes + action.ones > pool:
        given = f"{counted(successes, 'success', 'successes')} and {counted(action.ones, 'one')}"
        raise InputError(f"The pool is {counted(pool, 'die', 'dice')}, too few for {given}. Count them again.")
    degree = dice.degree(pool, successes, action.ones)
    return Outcome(faces=(), typed=True, successes=successes, ones=action.ones, degree=degree)
