"""What a Dyspedi player may see and do. With no dice, the other side's total is the outcome, so it is never shown."""

from collections.abc import Collection

from assistant.errors import RuleError, UnknownNameError
from assistant.games.actions import Action, Agree, Commit, Decline, Step, Withdraw
from assistant.games.dyspedi.rules import totals
from assistant.games.dyspedi.rules.actions import AskAgain, DealInjury, Dismiss, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.rules.choices import due
from assistant.games.dyspedi.rules.exchange import awaited, members, player_of
from assistant.games.dyspedi.rules.play import Choice, Outcome, Part, Play, Ruling, Table
from assistant.games.dyspedi.rules.sheet import Character, World
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, Operation, Terms
from assistant.games.fields import Frozen


def _chooser(table: Table, play: Play) -> str | None:
    """The player who makes the waiting choice for their side: the first of them listed.

    A death is the GM's, and so is an injury too great for that player's own sheets to take.
    """
    if not play.choices or (choice := play.choices[0]).kind == "death":
        return None
    player = next(filter(None, (player_of(table, name) for name in play.names(choice.side))), None)
    if choice.kind == "divide":
        own = [sheet for sheet in members(table, play, choice.side) if player_of(table, sheet.name) == player]
        if due(table, play, choice) > sum(sum(sheet.now.values()) for sheet in own):
            return None
    return player


def permits(table: Table, name: str, action: Action) -> bool:
    if isinstance(action, Dismiss):
        return player_of(table, action.name) == name
    ruling = table.rulings.get(action.ruling) if isinstance(action, Step) else None
    if ruling is None or (play := ruling.play) is None:
        return False
    match action:
        case Agree() | Withdraw():
            return action.character == name and name in [player_of(table, other) for other in play.participants]
        case Commit(for_all=False) | Decline() | AskAgain():
            return player_of(table, ruling.character) == name
        case NameFate() | DealInjury():
            return _chooser(table, play) == name
        case Spend(target=None):
            return _chooser(table, play) == name and not (action.creation and action.creation.magical)
        case DivideInjury():
            # Only the GM may put injury on someone else's sheet.
            hurt = [other for other, forces in action.parts.items() if any(forces.values())]
            return (
                _chooser(table, play) == name
                and all(other in play.names(play.choices[0].side) for other in action.parts)
                and all(player_of(table, other) == name for other in hurt)
            )
    return False


def redact(ruling: Ruling, players: Collection[str]) -> Ruling:
    """A spend by the GM's own characters is one of their numbers too."""
    gm_acts = ruling.play is not None and ruling.character not in players

    def public_terms(terms: Terms) -> Terms:
        return terms.but(obstacle=None, points=None if gm_acts else terms.points)

    ruling = ruling.but(terms=public_terms(ruling.terms), note="", suggested=None, differs_from=())
    if (play := ruling.play) is None:
        return ruling
    side, against = (
        tuple(part if part.name in players else Part(name=part.name) for part in parts) for parts in play.plan.sides
    )
    creation = None if gm_acts else play.plan.creation
    public = Play(
        plan=play.plan.but(side=side, against=against, creation=creation, override=""),
        terms=play.terms,
        agreed=play.agreed,
        outcome=play.outcome and Outcome(victor=None if ruling.secret else play.outcome.victor),
        choices=() if ruling.secret else tuple(choice.but(points=0) for choice in play.choices),
        story=() if ruling.secret else play.story,
    )
    return ruling.but(play=public.but(terms=public_terms(play.terms)))


class Offer(Frozen):
    """An open ruling that involves this player."""

    ruling: Ruling
    leads: bool
    totals: dict[str, int]
    block: str
    awaited: tuple[str, ...]
    choice: Choice | None
    """The choice that is theirs to make now."""


class View(Frozen):
    world: World
    me: Character
    party: tuple[Character, ...]
    offers: tuple[Offer, ...]


def _offer(table: Table, ruling: Ruling, play: Play, name: str, side: int) -> Offer:
    players = [sheet.name for sheet in table.characters.values() if not sheet.npc]
    block, choice, ours = "", None, {}
    if not play.committed:
        # An ally or an item of the GM's is left out, since the sum would give its numbers away.
        known = [
            part.but(
                item=part.item if part.item in players else None, armour=part.armour if part.armour in players else None
            )
            for part in play.plan.sides[side]
            if part.name in players
        ]
        plan = play.plan.but(side=tuple(known)) if side == 0 else play.plan.but(against=tuple(known))
        ours = totals.own_totals(table, play.terms, plan, side)
        try:
            totals.check(table, play.terms, play.plan)
        except RuleError as error:
            block = error.public
        except UnknownNameError:
            block = totals.NOT_POSSIBLE
    elif _chooser(table, play) == name:
        choice = play.choices[0].but(points=due(table, play, play.choices[0]))
    return Offer(
        ruling=redact(ruling, players),
        leads=player_of(table, ruling.character) == name,
        totals=ours,
        block=block,
        awaited=() if play.committed else tuple(awaited(table, play)),
        choice=choice,
    )


def view(table: Table, name: str) -> View:
    offers = []
    for ruling in table.rulings.values():
        if ruling.status == "open" and (play := ruling.play):
            sides = [side for side in (0, 1) if name in [player_of(table, other) for other in play.names(side)]]
            offers += [_offer(table, ruling, play, name, side) for side in sides[:1]]
    party = tuple(sheet for sheet in table.characters.values() if not sheet.npc and sheet.name != name)
    return View(world=table.world.but(groups={}), me=table.character(name), party=party, offers=tuple(offers))


def public_entry(operation: Operation) -> Operation:
    return operation.but(obstacle=None)


class Idea(Frozen):
    operation: Operation
    total: int | None
    """The character's own total, for a skill."""


def ideas(table: Table, name: str, operations: list[Operation]) -> list[Idea]:
    """Spells that the character can pay for, and skills that they have."""
    me, found = table.character(name), []
    for operation in operations:
        force, public = operation.force, public_entry(operation)
        knows_form, rating = FORM_OF[force] in me.forms, me.skill(force, operation.approach)
        if operation.magic and knows_form and (operation.points or 0) <= me.now[force]:
            found.append(Idea(operation=public, total=None))
        elif rating and (knows_form or operation.approach != CHANNEL):
            found.append(Idea(operation=public, total=me.now[force] + rating))
    return [] if me.dead or me.helpless else found
