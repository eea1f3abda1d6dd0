"""What each side adds up to, and whether it may act at all (D11 to D17, D25 to D27, D32)."""

from collections.abc import Sequence
from typing import Literal

from assistant.errors import RuleError
from assistant.games.dyspedi.rules.creation import made
from assistant.games.dyspedi.rules.play import Outcome, Part, Plan, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, FORMS, GOVERNED_BY, PER_POINT, Force, Form, Terms

NOT_POSSIBLE = "That cannot be done as things stand. Ask the GM."


def refusal(about: Character, message: str) -> RuleError:
    """Returns a refusal that speaks of one sheet, which only that sheet's own player hears in full."""
    return RuleError(message, NOT_POSSIBLE, about.name)


def _item(table: Table, name: str | None, force: Force) -> int:
    return table.character(name).now[force] if name else 0


def _total(table: Table, name: str, force: Force, skill: str | None, item: str | None) -> int:
    sheet = table.character(name)
    return sheet.now[force] + sheet.skill(force, skill) + _item(table, item, force)


def contest_total(table: Table, parts: Sequence[Part]) -> int:
    return sum(_total(table, part.name, part.force or "Stasis", part.skill, part.item) for part in parts)


def attack(table: Table, parts: Sequence[Part]) -> int:
    def blow(part: Part) -> int:
        if part.sorcery:
            return PER_POINT["Sorcery"] * part.sorcery + _item(table, part.item, "Entropy")
        return _total(table, part.name, "Entropy", "Weapon", part.item)

    return sum(map(blow, parts))


def defence(table: Table, parts: Sequence[Part]) -> int:
    def guard(part: Part) -> int:
        skills = ("Dodge", "Parry") if part.guard == "best" else (part.guard,)
        return max(_total(table, part.name, "Stasis", skill, part.armour) for skill in skills)

    return sum(map(guard, parts))


def _governing(sheet: Character, skill: str | None, otherwise: Force) -> Force:
    """A skill's force, by the rulebook or else by the sheet."""
    on_sheet = next((force for force, skills in sheet.skills.items() if skill in skills), otherwise)
    return GOVERNED_BY.get(skill or "", on_sheet)


def spelled_out(table: Table, terms: Terms, plan: Plan) -> Plan:
    """The plan with its names as on the sheets, and each part's force, skill and spend made explicit."""
    kind = plan.kind(terms)
    comes_to_blows = kind == "combat" or (kind == "channel" and terms.force == "Entropy")
    counter = plan.counter and comes_to_blows and bool(plan.against)

    def explicit(part: Part, acting: bool) -> Part:
        sheet = table.character(part.name)
        item, armour = (table.character(name).name if name else None for name in (part.item, part.armour))
        part = part.but(name=sheet.name, item=item, armour=armour)
        if kind == "channel":
            return part.but(force=terms.force, skill=CHANNEL, sorcery=0)
        if kind == "combat":
            return part if acting or counter else part.but(sorcery=0)
        if acting and not part.force and not part.skill:
            return part.but(force=terms.force, skill=None if terms.magic else terms.approach, sorcery=0)
        force = part.force or _governing(sheet, part.skill, terms.force if acting else "Stasis")
        return part.but(force=force, sorcery=0)

    lead, *allies = (explicit(part, acting=True) for part in plan.side)
    if terms.approach == "Sorcery":
        lead = lead.but(sorcery=terms.points)
    against = tuple(explicit(part, acting=False) for part in plan.against)
    return plan.but(side=(lead, *allies), against=against, counter=counter)


def check_spell(caster: Character, force: Force, points: int, gm_allows: bool) -> None:
    form: Form = FORM_OF[force]
    if form not in caster.forms and not gm_allows:
        raise refusal(caster, f"{caster.name} does not know {form}. Try a skill, or someone who does.")
    if (short := points - caster.now[force]) > 0:
        raise refusal(caster, f"{caster.name} has {caster.now[force]} {force}; this takes {points}, so {short} short.")


def check(table: Table, terms: Terms, plan: Plan) -> None:
    """Refuses a spelled-out plan that the rules do not allow."""
    kind, parts, gm_allows = plan.kind(terms), [*plan.side, *plan.against], bool(plan.override)
    names = [name for part in parts for name in (part.name, *{part.item, part.armour}) if name]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise RuleError(f"{twice} is listed twice, and nobody counts twice.")
    for part in parts:
        _check_part(table, part, acts=part in plan.side or plan.counter, gm_allows=gm_allows)
    lead = table.character(plan.side[0].name)
    if kind == "spell":
        if len(parts) > 1:
            raise RuleError("A spell has one caster and no contest. If someone opposes it, rule that contest first.")
        check_spell(lead, terms.force, terms.points or 0, gm_allows)
        if terms.effect != "questions":
            if plan.creation is None:
                raise RuleError(
                    f"Name the {terms.effect}, and divide its {terms.worth} Balance among the three forces."
                )
            table.with_newcomer(made(plan.creation.but(kind=terms.effect), terms.worth, lead, gm_allows))
    elif not plan.against and terms.obstacle is None:
        raise RuleError("Name who opposes this, or give the total to beat.")
    elif kind == "channel":
        if len(plan.side) > 1 or len(plan.against) > 1:
            raise RuleError("Channelling is one against one.")
        if plan.against and table.character(plan.against[0].name).maker and terms.force != "Entropy" and not gm_allows:
            raise RuleError(
                "Points drawn from a creation can fuel only Sorcery, so only its Entropy can be channelled."
            )


def check_able(sheet: Character) -> None:
    if sheet.dead or sheet.helpless:
        state = "dead" if sheet.dead else "helpless until a point returns"
        raise refusal(sheet, f"{sheet.name} is {state}, and cannot act.")


def _check_part(table: Table, part: Part, acts: bool, gm_allows: bool) -> None:
    sheet = table.character(part.name)
    if acts and not gm_allows:
        check_able(sheet)
    for item in map(table.character, filter(None, (part.item, part.armour))):
        if item.kind != "item" or item.dead:
            raise refusal(item, f"{item.name} is not an item that can be used.")
    if part.force and part.skill not in (None, CHANNEL):
        governed = _governing(sheet, part.skill, part.force) == part.force
        if part.skill in FORMS or not governed:
            raise refusal(sheet, f"{part.skill} is not a skill of {part.force}.")
    if part.sorcery:
        check_spell(sheet, "Entropy", part.sorcery, gm_allows)


def own_totals(table: Table, terms: Terms, plan: Plan, side: int) -> dict[str, int]:
    """One side's figures, which say nothing of the other's."""
    kind, parts = plan.kind(terms), plan.sides[side]
    if kind == "combat":
        attacks = {"attack": attack(table, parts)} if side == 0 or plan.counter else {}
        return attacks | {"defence": defence(table, parts)}
    return {} if kind == "spell" else {"total": contest_total(table, parts)}


def outcome(table: Table, terms: Terms, plan: Plan) -> Outcome:
    """Both margins come from the same state. Winning takes a margin of 1 or more (D13, D17 to D21)."""
    kind, obstacle = plan.kind(terms), terms.obstacle or 0
    if kind == "spell":
        return Outcome()
    if kind != "combat":
        ours = contest_total(table, plan.side)
        theirs = contest_total(table, plan.against) if plan.against else obstacle
        defender_holds = ours == theirs and kind == "contest" and table.world.settings.ties_go_to_defender
        return Outcome(totals=(ours, theirs), victor=1 if defender_holds else _higher(ours, theirs))
    totals = attack(table, plan.side), defence(table, plan.against) if plan.against else obstacle
    counter = (attack(table, plan.against), defence(table, plan.side)) if plan.counter and plan.against else None
    ours, theirs = margins(Outcome(totals=totals, counter=counter))
    return Outcome(totals=totals, counter=counter, victor=_higher(max(ours, 0), max(theirs, 0)))


def _higher(ours: int, theirs: int) -> Literal[0, 1] | None:
    if ours == theirs:
        return None
    return 0 if ours > theirs else 1


def margins(result: Outcome) -> tuple[int, int]:
    ours, theirs = result.totals or (0, 0), result.counter or (0, 0)
    return ours[0] - ours[1], theirs[0] - theirs[1]
