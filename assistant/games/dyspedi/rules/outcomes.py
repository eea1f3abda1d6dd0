"""What a contest, a fight or a spell comes to, once its points are paid."""

from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.checks import summoned
from assistant.games.dyspedi.rules.creation import Creation
from assistant.games.dyspedi.rules.play import ACTING, OPPOSING, Choice, Outcome, Play, Table
from assistant.games.dyspedi.rules.progress import tell, tell_of
from assistant.games.dyspedi.rules.terms import Terms
from assistant.games.dyspedi.rules.wording import doing


def contest(table: Table, play: Play) -> Play:
    """Works out a simple contest, or that of a channelling (D11, D33)."""
    outcome = totals.outcome(table, play.terms, play.plan)
    ours, theirs = outcome.totals or (0, 0)
    play = play.but(outcome=outcome, figures=(f"{ours:,} against {theirs:,}",))
    return tell(play, _who_won(play, outcome) or "A tie: nothing changes")


def fight(table: Table, play: Play, terms: Terms) -> Play:
    """Works out one exchange of blows, and the choices that follow from it (D18 to D23)."""
    outcome = totals.outcome(table, terms, play.plan)
    figures = list(play.figures)
    for label, blow in (("Attack", outcome.totals), ("Counter", outcome.counter)):
        if blow:
            attack, defence = blow
            figures.append(f"{label} {attack:,} against {defence:,}, margin {attack - defence:,}")

    choices = []
    # An obstacle has no sheet to leave to a fate.
    if outcome.victor is not None and play.plan.against:
        choices.append(Choice(kind="fate", side=outcome.victor))
    margins = totals.margins(outcome)
    for side in (ACTING, OPPOSING):
        if side != outcome.victor and margins[side] > 0:
            choices.append(Choice(kind="deal", side=side, points=margins[side]))

    play = play.but(outcome=outcome, choices=tuple(choices), figures=tuple(figures))
    no_victor = "Both blows land, and neither wins" if choices else "No blow lands"
    return tell(play, _who_won(play, outcome) or no_victor)


def cast(table: Table, play: Play, casters: list[str], terms: Terms, creation: Creation | None) -> tuple[Table, Play]:
    """Works Conjuration or Necromancy. What it makes belongs to the first caster (D28 to D30)."""
    maker = table.character(casters[0])
    if not terms.creates:
        line = f"{doing(casters, 'ask')} the dead {terms.purchase}"
        return table, tell_of(play, maker, line, f"{doing(casters, 'question')} the dead")
    sheet = summoned(creation, terms, maker, play.plan.gm_allows)
    verb = "raise" if sheet.kind == "undead" else "conjure"
    deed = f"{doing(casters, verb)} {sheet.name}"
    play = tell_of(play.but(created=sheet.name), maker, f"{deed}, of {sheet.balance:,} Balance", deed)
    return table.with_newcomer(sheet.but(made_in=play.number)), play


def _who_won(play: Play, outcome: Outcome) -> str | None:
    if outcome.victor is None:
        return None
    winners = play.names(outcome.victor)
    if winners:
        return doing(winners, "win")
    return doing(play.names(ACTING), "fail")
