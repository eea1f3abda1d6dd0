"""The choices that follow the totals, for whoever makes them: the GM or a player."""

from collections.abc import Mapping, Sequence
from functools import partial

from assistant.games.dyspedi.advice.plans import unused
from assistant.games.dyspedi.prompts.designs import edit_creation, edit_forces
from assistant.games.dyspedi.rules.answers import ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.rules.creation import Creation
from assistant.games.dyspedi.rules.questions import Question
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import EFFECTS, FORCES, FORM_OF, MAX_POINTS, Force, Terms
from assistant.games.form import Form
from assistant.games.phrases import listed


def ask_choice(form: Form, question: Question, sheets: Mapping[str, Character], bystanders: Sequence[str] = ()) -> None:
    """Asks the waiting choice. `sheets` are those that the viewer speaks for, and `bystanders` whom they may strike."""
    match question.kind:
        case "spend":
            _ask_spend(form, question, sheets, bystanders)
        case "fate":
            _ask_fate(form, question)
        case "deal":
            _ask_injury(form, question)
        case "divide":
            _ask_division(form, question, sheets)
        case "death":
            _ask_death(form, question)


def _ask_spend(form: Form, question: Question, sheets: Mapping[str, Character], bystanders: Sequence[str]) -> None:
    assert question.spender
    assert question.force
    spender, force, most = sheets[question.spender], question.force, question.points
    magic = FORM_OF[force]
    form.say(f"{spender.name} may siphon up to {most} {force}, and must spend it on {magic} at once.", "strong")
    row = form.row()
    siphoned = row.number("siphoned", "Siphon", most, 0, most)
    own = row.number("own", "Add their own", 0, 0, spender.now[force])
    effect = EFFECTS[magic][0]
    if len(EFFECTS[magic]) > 1:
        effect = row.choice("effect", "For", EFFECTS[magic], effect)
    target = None
    if effect == "attack" and bystanders:
        targets = {listed(question.them) or "the same": None, **{name: name for name in bystanders}}
        target = row.labelled_choice("target", "At", targets, None)

    spend = Spend(ruling=question.ruling, siphoned=siphoned, own=own, target=target)
    if siphoned + own == 0:
        form.submit("spend", "Take nothing", lambda: spend)
        return
    terms = Terms(force=force, approach=magic, points=siphoned + own, effect=effect)
    if effect != "attack" and effect != "questions":
        start = Creation(name=unused(effect.capitalize(), sheets), forces={})
        spend = spend.but(creation=edit_creation(form, effect, terms.worth, start))
    form.submit("spend", f"Spend it: {terms.purchase}", lambda: spend)


def _ask_fate(form: Form, question: Question) -> None:
    form.say(
        f"What becomes of {listed(question.them) or 'your foe'}? It is for {listed(question.us)} to say.", "strong"
    )
    row = form.row()
    fate = row.text("fate", "Fate", hint="Beaten, disarmed, tied up…")
    injury = row.number("injury", "Points lost", 0, 0, len(FORCES) * MAX_POINTS)
    form.say("Points lost are an injury to their forces, which heals. You need deal none.", "quiet")
    row = form.row()
    row.submit("fate", "Leave them so", partial(NameFate, ruling=question.ruling, fate=fate, injury=injury))
    row.submit("kill", "Kill", partial(NameFate, ruling=question.ruling, fate=fate, death=True), "normal")


def _ask_injury(form: Form, question: Question) -> None:
    form.say(f"The blow from {listed(question.us)} landed, for up to {question.points} injury.", "strong")
    row = form.row()
    points = row.number("points", "Injury", question.points, 0, question.points)
    row.submit("deal", "Deal it", partial(DealInjury, ruling=question.ruling, points=points))


def _ask_division(form: Form, question: Question, sheets: Mapping[str, Character]) -> None:
    """Starts with all of it on the first one's Stasis, and whatever will not fit on the forces after."""
    form.say(f"{listed(question.us)}: where does the {question.points} injury fall?", "strong")
    left, parts = question.points, {}
    for name in question.us:
        if name not in sheets:
            continue
        start: dict[Force, int] = {}
        for force in reversed(FORCES):
            start[force] = min(left, sheets[name].now[force])
            left -= start[force]
        row = form.row().under(name)
        row.say(name)
        parts[name] = edit_forces(row, start)
    form.submit("divide", "Take the injury", partial(DivideInjury, ruling=question.ruling, parts=parts))


def _ask_death(form: Form, question: Question) -> None:
    form.say(f"{listed(question.us)} would die. Only you can confirm that.", "block")
    row = form.row()
    # Sparing is the main option, so that a stray press kills nobody.
    row.offer("spare", "Spare them", ConfirmDeath(ruling=question.ruling, confirmed=False), "main")
    row.offer("death", "Confirm the death", ConfirmDeath(ruling=question.ruling))
