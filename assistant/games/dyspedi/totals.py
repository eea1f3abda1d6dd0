"""What each side adds up to, and whether it may act at all (D11 to D17, D25 to D27, D32)."""

from collections.abc import Sequence

from assistant.errors import RuleError
from assistant.games.dyspedi.creation import made
from assistant.games.dyspedi.play import Outcome, Part, Plan, Table
from assistant.games.dyspedi.sheet import Character
from assistant.games.dyspedi.terms import CHANNEL, FORM_OF, FORMS, GOVERNED_BY, PER_POINT, Force, Form, Terms

NOT_POSSIBLE = "That cannot be done as things stand. Ask the GM."


def refusal(about: Character, message: str) -> RuleError:
    return RuleError(message, NOT_POSSIBLE if about.npc else message)


def _item(table: Table, name: str | None, force: Force) -> int:
    return table.character(name).now[force] if name else 0


def contest_total(table: Table, parts: Sequence[Part]) -> int:
    sheets = [(table.character(part.name), part.force or "Stasis", part) for part in parts]
    return sum(
        sheet.now[force] + sheet.skill(force, part.skill) + _item(table, part.item, force)
        for sheet, force, part in sheets
    )


def attack(table: Table, parts: Sequence[Part]) -> int:
    armed = [part.but(force="Entropy", skill="Weapon") for part in parts if not part.sorcery]
    return contest_total(table, armed) + PER_POINT["Sorcery"] * sum(part.sorcery for part in parts)


def defence(table: Table, parts: Sequence[Part]) -> int:
    def guard(part: Part) -> str:
        sheet = table.character(part.name)
        return (
            max(("Dodge", "Parry"), key=lambda name: sheet.skill("Stasis", name))
            if part.guard == "best"
            else part.guard
        )

    return contest_total(table, [part.but(force="Stasis", skill=guard(part), item=part.armour) for part in parts])


def spelled_out(table: Table, terms: Terms, plan: Plan) -> Plan:
    """The plan with its names as on the sheets, and each part's force, skill and spend made explicit."""
    kind = plan.kind(terms)

    def explicit(part: Part, acting: bool) -> Part:
        sheet = table.character(part.name)
        items = {
            field: name and table.character(name).name for field, name in (("item", part.item), ("armour", part.armour))
        }
        part = part.but(name=sheet.name, **items)
        if kind == "channel":
            return part.but(force=terms.force, skill=CHANNEL, sorcery=0)
        if kind == "combat":
            return part.but(sorcery=part.sorcery * (acting or plan.counter))
        if acting and not part.force and not part.skill:
            return part.but(force=terms.force, skill=None if terms.magic else terms.approach, sorcery=0)
        own = next((force for force, skills in sheet.skills.items() if part.skill in skills), "Stasis")
        return part.but(force=part.force or GOVERNED_BY.get(part.skill or "", own), sorcery=0)

    lead, *allies = (explicit(part, acting=True) for part in plan.side)
    if terms.approach == "Sorcery":
        lead = lead.but(sorcery=terms.points)
    return plan.but(side=(lead, *allies), against=tuple(explicit(part, acting=False) for part in plan.against))


def check_spell(caster: Character, force: Force, points: int, gm_allows: bool) -> None:
    form: Form = FORM_OF[force]
    if form not in caster.forms and not gm_allows:
        raise refusal(caster, f"{caster.name} does not know {form}. Try a skill, or someone who does.")
    if (short := points - caster.now[force]) > 0:
        raise refusal(caster, f"{caster.name} has {caster.now[force]} {force}; this takes {points}, so {short} short.")


def check(table: Table, terms: Terms, plan: Plan) -> None:
    """Refuses a spelled-out plan that the rules do not allow."""
    kind, parts, gm_allows = plan.kind(terms), [*plan.side, *plan.against], bool(plan.override)
    names = [name for part in parts for name in {part.name, part.item, part.armour} if name]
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


def _check_part(table: Table, part: Part, acts: bool, gm_allows: bool) -> None:
    sheet = table.character(part.name)
    if acts and (sheet.dead or sheet.helpless) and not gm_allows:
        raise refusal(
            sheet, f"{sheet.name} is {'dead' if sheet.dead else 'helpless until a point returns'}, and cannot act."
        )
    for item in map(table.character, filter(None, (part.item, part.armour))):
        if item.kind != "item" or item.dead:
            raise refusal(item, f"{item.name} is not an item that can be used.")
    if part.skill and part.skill != CHANNEL and part.force:
        own = next((force for force, skills in sheet.skills.items() if part.skill in skills), part.force)
        if part.skill in FORMS or GOVERNED_BY.get(part.skill, own) != part.force:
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
        ours, theirs = contest_total(table, plan.side), contest_total(table, plan.against) if plan.against else obstacle
        tie = 1 if table.world.settings.ties_go_to_defender and kind == "contest" else None
        return Outcome(totals=(ours, theirs), victor=0 if ours > theirs else 1 if theirs > ours else tie)
    totals = attack(table, plan.side), defence(table, plan.against) if plan.against else obstacle
    counter = (attack(table, plan.against), defence(table, plan.side)) if plan.counter and plan.against else None
    ours, theirs = margins(Outcome(totals=totals, counter=counter))
    return Outcome(
        totals=totals, counter=counter, victor=0 if ours > max(theirs, 0) else 1 if theirs > max(ours, 0) else None
    )


def margins(result: Outcome) -> tuple[int, int]:
    ours, theirs = result.totals or (0, 0), result.counter or (0, 0)
    return ours[0] - ours[1], theirs[0] - theirs[1]
