"""What an Elshore player may see and do."""

from collections.abc import Collection

from assistant.games.actions import Action, Agree, Commit, Decline, Step, Withdraw
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.actions import Awaken, Requote, Roll
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.commands import awaited
from assistant.games.elshore.rules.heart_fever import asks_for_cure
from assistant.games.elshore.rules.play import Command, Quote, Ruling, Table
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.elshore.rules.world import World
from assistant.games.fields import Frozen


def _behind_the_screen(ruling: Ruling, players: Collection[str]) -> bool:
    """Whether its dice are due or rolled, and the GM's alone. An NPC's always are: their count is its pool."""
    hidden = ruling.secret or ruling.character not in players
    return hidden and ruling.play is not None and ruling.play.stage != "quoted"


def _players(table: Table) -> list[str]:
    return [sheet.name for sheet in table.characters.values() if not sheet.npc]


def permits(table: Table, name: str, action: Action) -> bool:
    match action:
        case Step() if _behind_the_screen(table.rulings[action.ruling], _players(table)):
            # The rules' own refusal would name the stage, and so tell of a backlash.
            return False
        case Awaken():
            return action.name == name
        case Agree() | Withdraw():
            return action.character == name and name in table.rulings[action.ruling].participants
        case Commit(for_all=False) | Decline() | Requote(command=None) | Roll(secret=False):
            return table.rulings[action.ruling].character == name
    return False


def gives_away(intent: str, terms: Terms) -> bool:
    return "Sovereignty" in terms.domains and asks_for_cure(intent)


def _public_quote(quote: Quote, lead: str, players: Collection[str]) -> Quote:
    bills = {name: bill for name, bill in quote.bills.items() if name in players}
    return quote.but(bills=bills, pool=quote.pool if lead in players else {})


def redact(ruling: Ruling, players: Collection[str]) -> Ruling:
    if (play := ruling.play) is None:
        return ruling
    command = Command(
        caster=play.command.caster, helpers=tuple(name for name in play.command.helpers if name in players)
    )
    play = play.but(command=command, quote=_public_quote(play.quote, command.caster, players), paid_on={})
    if _behind_the_screen(ruling, players):
        # Rolled or not, backlash or none, it looks the same.
        status = "void" if ruling.status == "void" else "done"
        return ruling.but(status=status, play=play.but(stage="resolved", outcome=None, backlash=None))
    return ruling.but(play=play)


def _public_sheet(sheet: Character) -> Character:
    place = sheet.place and sheet.place.but(isemh=False)
    return sheet.but(grel="known" if sheet.grel == "known" else "no", place=place)


class Offer(Frozen):
    """An open ruling that involves this player."""

    ruling: Ruling
    stale: str
    """How the quote would change, if it no longer holds."""
    blocks: tuple[str, ...]
    awaited: tuple[str, ...]


class View(Frozen):
    world: World
    me: Character
    party: tuple[Character, ...]
    offers: tuple[Offer, ...]


def view(table: Table, name: str) -> View:
    players = _players(table)
    offers = []
    for ruling in table.rulings.values():
        public = redact(ruling.but(note="", suggested=None, differs_from=()), players)
        if (play := ruling.play) is None or name not in play.participants or public.status != "open":
            continue
        if play.stage == "quoted":
            now = assess(table, play.terms, play.command)
            old, new = (_public_quote(quote, ruling.character, players) for quote in (play.quote, now.quote))
            stale = "" if now.quote == play.quote else wording.change(old, new) or "The conditions have changed."
            blocks = tuple(dict.fromkeys(block.public for block in now.blocks))
            offers.append(Offer(ruling=public, stale=stale, blocks=blocks, awaited=tuple(awaited(table, play))))
        elif play.stage == "committed":
            offers.append(Offer(ruling=public, stale="", blocks=(), awaited=()))
    return View(
        world=table.world.but(place=table.world.place.but(isemh=False), last_catastrophe=None),
        me=_public_sheet(table.character(name)),
        party=tuple(_public_sheet(table.characters[other]) for other in players if other != name),
        offers=tuple(offers),
    )


class Idea(Frozen):
    operation: Operation
    price: int


def ideas(table: Table, name: str, operations: list[Operation]) -> list[Idea]:
    """What the character can afford alone today, judged only by what their player knows."""
    table = table.with_characters(_public_sheet(table.character(name)))
    assessed = [(operation, assess(table, operation, Command(caster=name))) for operation in operations]
    return [Idea(operation=operation, price=now.quote.price) for operation, now in assessed if not now.blocks]
