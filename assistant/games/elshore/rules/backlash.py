"""What follows a critical failure: its severity, its consequence and any lockout (E65 to E69)."""

from assistant.errors import RuleError
from assistant.games.elshore.rules.actions import SettleBacklash
from assistant.games.elshore.rules.play import Backlash, Play, Quote, Ruling, Severity, Table
from assistant.games.elshore.rules.terms import Terms, tier
from assistant.games.phrases import listed, sentences
from assistant.games.state import Result

_SEVERITY_OF_TIER: dict[str, Severity] = {
    "Low": "minor",
    "Moderate": "minor",
    "High": "serious",
    "Extreme": "serious",
    "Mythic": "catastrophic",
}
_SEVERITY_IN_A_STORM: dict[Severity, Severity] = {
    "minor": "serious",
    "serious": "catastrophic",
    "catastrophic": "catastrophic",
}


def suggest(table: Table, ruling: int, quote: Quote, stormed: bool) -> tuple[Table, Backlash]:
    """Returns the backlash to suggest, and the table, which remembers a catastrophe: one a session is enough (E67)."""
    world = table.world
    severity = _SEVERITY_OF_TIER[tier(quote.stepped)]
    if stormed:
        severity = _SEVERITY_IN_A_STORM[severity]
    if severity == "catastrophic" and world.had_catastrophe_this_session:
        severity = "serious"
    if severity == "catastrophic":
        table = table.with_world(world.but(last_catastrophe=(ruling, str(world.evening))))
    return table, Backlash(severity=severity, stormed=stormed)


def forget_catastrophe(table: Table, ruling: int) -> Table:
    """Returns the table without a ruling's catastrophe, so that the session may have another."""
    if table.world.last_catastrophe is None:
        return table
    catastrophic_ruling, _ = table.world.last_catastrophe
    if catastrophic_ruling != ruling:
        return table
    return table.with_world(table.world.but(last_catastrophe=None))


def can_lock_out(terms: Terms) -> bool:
    """Returns whether a backlash on these terms may be a lockout, which needs Sovereignty as the primary (E69)."""
    return not terms.universal and terms.domains[0] == "Sovereignty"


def settle(table: Table, action: SettleBacklash) -> Result[Table]:
    """Records the GM's consequence, applies any lockout, and closes the ruling."""
    ruling, play = table.playing(action.ruling)
    if play.stage != "backlash" or play.backlash is None:
        raise RuleError(f"Ruling {ruling.id} has no backlash waiting.")
    summary = f"Backlash: {action.consequence or play.backlash.severity}"
    settled = play.but(stage="resolved", backlash=play.backlash.but(lockout=action.lockout))
    table = table.with_ruling(_with_consequence(ruling, action.consequence).but(status="done", play=settled))
    if not action.lockout:
        return Result(table, summary)

    if not can_lock_out(play.terms):
        raise RuleError("Only a Sovereignty backlash locks anyone out.")
    table, notes = _lock_out(table, ruling.id, play)
    return Result(table, sentences(summary, *notes))


def _with_consequence(ruling: Ruling, consequence: str) -> Ruling:
    # A secret roll's consequence would tell its player what the dice showed, so it goes in the GM's note.
    if ruling.secret:
        return ruling.edited(note=f"{ruling.note} {consequence}".strip())
    return ruling.edited(narration=f"{ruling.narration} {consequence}".strip())


def _lock_out(table: Table, ruling: int, play: Play) -> tuple[Table, list[str]]:
    for name in play.participants:
        table = table.with_characters(table.character(name).but(locked_out_by=ruling))
    return table, [f"Locked out until midnight: {listed(play.participants)}"]
