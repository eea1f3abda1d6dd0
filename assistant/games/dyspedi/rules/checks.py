"""Whether the rules allow a plan, or a spell (D22, D25, D27, D32, D36)."""

from collections import Counter

from assistant.errors import NOT_POSSIBLE, RuleError
from assistant.games.dyspedi.rules.creation import Creation, made
from assistant.games.dyspedi.rules.play import Part, Plan, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, FORMS, Force, Terms


def refusal(about: Character, message: str) -> RuleError:
    """Returns a refusal that speaks of one sheet, which only that sheet's own player hears in full."""
    return RuleError(message, NOT_POSSIBLE, about.name)


def check(table: Table, terms: Terms, plan: Plan) -> None:
    """Refuses a spelled-out plan that the rules do not allow."""
    _check_nobody_counts_twice(plan)
    if terms.magic:
        _check_lead_pays(terms, plan)
    if not plan.gm_allows:
        for part in plan.acting:
            check_able(table.character(part.name))
    for part in plan.parts:
        _check_part(table, part)
    if plan.may_come_to_blows(terms):
        _check_sorcery(table, plan)

    kind = plan.kind(terms)
    if kind == "spell":
        _check_casting(table, terms, plan)
    elif not plan.against and terms.obstacle is None:
        raise RuleError("Name who opposes this, or give the total to beat.")
    elif kind == "channel":
        _check_channelling(table, terms, plan)


def check_able(sheet: Character) -> None:
    """Refuses someone who is dead or helpless."""
    if sheet.dead:
        raise refusal(sheet, f"{sheet.name} is dead, and cannot act.")
    if sheet.helpless:
        raise refusal(sheet, f"{sheet.name} is helpless until a point returns, and cannot act.")


def check_spell(caster: Character, force: Force, points: int, gm_allows: bool) -> None:
    """Refuses a caster who lacks the force's form of magic, or the points. The GM can allow only the first."""
    form = FORM_OF[force]
    if form not in caster.forms and not gm_allows:
        raise refusal(caster, f"{caster.name} does not know {form}. Try a skill, or someone who does.")
    short = points - caster.now[force]
    if short > 0:
        raise refusal(caster, f"{caster.name} has {caster.now[force]} {force}; this takes {points}, so {short} short.")


def can_be_siphoned(sheet: Character, force: Force, plan: Plan) -> bool:
    """Returns whether a sheet yields a force. A creation yields only Entropy, or Genesis would triple for ever."""
    return sheet.maker is None or force == "Entropy" or plan.gm_allows


def summoned(creation: Creation | None, terms: Terms, maker: Character, gm_allows: bool) -> Character:
    """Returns the sheet that a spell makes, and refuses a design that is missing or does not fit its terms."""
    if creation is None:
        raise RuleError(f"Name the {terms.effect}, and divide its {terms.worth} Balance among the three forces.")
    return made(creation.edited(kind=terms.effect), terms.worth, maker, gm_allows)


def _check_nobody_counts_twice(plan: Plan) -> None:
    listings = Counter(name for part in plan.parts for name in (part.name, *part.equipment))
    for name, times in listings.items():
        if times > 1:
            raise RuleError(f"{name} is listed twice, and nobody counts twice.")


def _check_lead_pays(terms: Terms, plan: Plan) -> None:
    if plan.shares(terms)[plan.lead] < 1:
        message = f"The spell takes {terms.points} {terms.force}, and the allies' shares leave none for {plan.lead}."
        raise RuleError(f"{message} Lower a share, or raise the points.", NOT_POSSIBLE)


def _check_part(table: Table, part: Part) -> None:
    sheet = table.character(part.name)
    for name in part.equipment:
        item = table.character(name)
        if item.kind != "item" or item.dead:
            raise refusal(item, f"{item.name} is not an item that can be used.")
    if part.force and part.skill not in (None, CHANNEL):
        of_another_force = sheet.force_of(part.skill) not in (None, part.force)
        if part.skill in FORMS or of_another_force:
            raise refusal(sheet, f"{part.skill} is not a skill of {part.force}.")


def _check_sorcery(table: Table, plan: Plan) -> None:
    for part in plan.acting:
        if part.entropy_spent:
            check_spell(table.character(part.name), "Entropy", part.entropy_spent, plan.gm_allows)


def _check_casting(table: Table, terms: Terms, plan: Plan) -> None:
    if plan.against:
        raise RuleError(f"{terms.approach} needs no contest. If someone opposes it, rule that contest first.")
    for name, points in plan.shares(terms).items():
        check_spell(table.character(name), terms.force, points, plan.gm_allows)
    if terms.creates:
        sheet = summoned(plan.creation, terms, table.character(plan.lead), plan.gm_allows)
        table.check_name_is_free(sheet.name)


def _check_channelling(table: Table, terms: Terms, plan: Plan) -> None:
    targets = [table.character(part.name) for part in plan.against]
    if targets and not any(can_be_siphoned(target, terms.force, plan) for target in targets):
        raise RuleError("Points drawn from a creation can fuel only Sorcery, so only its Entropy can be channelled.")
