"""What an Elshore player may see and do."""

import math

from assistant.errors import RuleError
from assistant.games.actions import Action, Agree, Commit, Decline, Invite, Join, LeaveOut, Step, Withdraw
from assistant.games.elshore.rules import helpers, wording
from assistant.games.elshore.rules.actions import Awaken, Requote, Roll
from assistant.games.elshore.rules.checks import assess
from assistant.games.elshore.rules.commands import awaited
from assistant.games.elshore.rules.heart_fever import asks_for_cure
from assistant.games.elshore.rules.play import Command, Play, Quote, Ruling, Table
from assistant.games.elshore.rules.sheet import Character, access
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.elshore.rules.world import Place, World
from assistant.games.helping import Helpers, with_some_to_ask
from assistant.games.views import BaseIdea, BaseOffer, BaseView, Companion, public_ruling

_UNANNOUNCED = Terms.model_construct(attunement="Universal", cost=1)
"""Stands in for the terms of what was ruled impossible, which nobody at the table heard."""

_APTITUDE_FOR_UNIVERSAL = 0.6
"""In dots."""
_COMMANDS_A_DAY = 6
"""The ideas that suit best are those that a full pool would pay for this often."""

_OWN_SHEET_SHOWS = (
    "name",
    "species",
    "level",
    "focus",
    "attributes",
    "dots",
    "biotech",
    "tokens",
    "isuule",
    "credits",
    "reserved",
    "authorized_until",
    "revoked",
    "locked_out_by",
)


class Offer(BaseOffer):
    ruling: Ruling
    stale: str = ""
    """How the quote would change, if it no longer holds."""
    blocks: tuple[str, ...] = ()
    own_blocks: tuple[str, ...] = ()
    """Those of the blocks that are about this player's own sheet."""
    awaited: tuple[str, ...] = ()


class View(BaseView):
    world: World
    me: Character
    offers: tuple[Offer, ...]


class Idea(BaseIdea):
    operation: Operation
    price: int


def permits(table: Table, name: str, action: Action) -> bool:
    """Returns whether a character's player may take an action."""
    match action:
        case Step() if _dice_are_hidden(table, table.rulings[action.ruling]):
            # The rules' own refusal would name the stage, and so tell of a backlash.
            return False
        case Awaken():
            return action.name == name
        case Agree():
            return action.character == name and name in table.rulings[action.ruling].participants
        case Withdraw():
            ruling = table.rulings[action.ruling]
            return action.character == name and (name in ruling.participants or _is_invited(table, ruling, name))
        case Join():
            ruling = table.rulings[action.ruling]
            return action.character == name and _is_open_to_help(table, ruling) and _knows_of_access(table, name)
        case Invite():
            ruling = table.rulings[action.ruling]
            return (
                ruling.character == name and _is_open_to_help(table, ruling) and action.character in _known_users(table)
            )
        case LeaveOut():
            return table.rulings[action.ruling].character == name and action.character in table.players
        case Commit(for_all=False) | Decline() | Requote(command=None) | Roll(secret=False):
            return table.rulings[action.ruling].character == name
    return False


def gives_away(words: str, terms: Terms) -> bool:
    """Returns whether a ruling would show that Sovereignty is the cure for heart-fever."""
    return "Sovereignty" in terms.domains and asks_for_cure(words)


def visible_ruling(table: Table, ruling: Ruling, viewer: str | None) -> Ruling | None:
    """Returns what a player may know of a ruling. A secret one shows only to those in it, and without its dice."""
    secret = ruling.secret or gives_away(ruling.asked_for, ruling.terms)
    asked_for_it = viewer is not None and viewer == ruling.asker
    if secret and not asked_for_it and viewer not in ruling.participants:
        return None
    if ruling.impossible:
        return public_ruling(ruling, _UNANNOUNCED, None)
    play = ruling.play
    if play is None:
        return public_ruling(ruling, ruling.terms, None)

    helping = tuple(name for name in play.command.helpers if name in table.players)
    announced = Play(
        command=Command(caster=play.command.caster, helpers=helping),
        terms=play.terms,
        quote=_public_quote(table, play.quote, ruling),
        agreed=tuple(name for name in play.agreed if name in helping),
    )
    if _dice_are_hidden(table, ruling):
        # Rolled or not, backlash or none, it looks the same.
        public = public_ruling(ruling, ruling.terms, announced.but(stage="resolved"))
        return public if ruling.status == "void" else public.but(status="done")
    shown = announced.but(stage=play.stage, outcome=play.outcome, backlash=play.backlash)
    return public_ruling(ruling, ruling.terms, shown)


def view(table: Table, name: str) -> View:
    """Returns the table as a character's player sees it."""
    world = table.world
    rulings = table.rulings.values()
    # The last is shown first, so the player's own come before those that they could join.
    offers = [_offer_to_join(table, ruling, name) for ruling in rulings if name not in ruling.participants]
    offers += [_offer(table, ruling, name) for ruling in rulings if name in ruling.participants]
    return View(
        world=World(minutes=world.minutes, settings=world.settings, place=_public_place(world.place)),
        me=_own_sheet(table.character(name)),
        party=[Companion(name=other) for other in table.players if other != name],
        offers=tuple(offer for offer in offers if offer),
    )


def ideas(table: Table, name: str, operations: list[Operation]) -> list[BaseIdea]:
    """Returns what the character can afford alone today, judged only by what their player knows."""
    me = _own_sheet(table.character(name))
    table = table.with_characters(me)
    found: list[BaseIdea] = []
    for operation in operations:
        assessment = assess(table, operation, Command(caster=name))
        if not assessment.blocks:
            price = assessment.quote.price
            idea = Idea(operation=operation, price=price, takes=f"{price:,} credits" if price else "free")
            dots = min((me.dots.get(domain, 0) for domain in operation.domains), default=_APTITUDE_FOR_UNIVERSAL)
            misfit = abs(math.log(max(price, 1) * _COMMANDS_A_DAY / me.maximum))
            found.append(idea.but(aptitude=dots / max(len(operation.domains), 1) ** 2, misfit=misfit))
    return found


def _dice_are_hidden(table: Table, ruling: Ruling) -> bool:
    """Returns whether a ruling's dice are due or rolled, and the GM's alone. An NPC's are: they show its pool."""
    committed = ruling.play is not None and ruling.play.stage != "quoted"
    return committed and (ruling.secret or table.led_by_npc(ruling))


def _offer(table: Table, ruling: Ruling, name: str) -> Offer | None:
    public, play = visible_ruling(table, ruling, name), ruling.play
    if public is None or public.status != "open" or play is None or play.stage == "backlash":
        return None
    if play.stage == "committed":
        return Offer(number=ruling.id, ruling=public)
    now = assess(table, play.terms, play.command)
    stale = ""
    if now.quote != play.quote:
        old = _public_quote(table, play.quote, ruling)
        new = _public_quote(table, now.quote, ruling)
        stale = wording.change(old, new) or "The conditions have changed."
    blocks = dict.fromkeys(block.error().told_to([name]) for block in now.blocks)
    return Offer(
        number=ruling.id,
        ruling=public,
        stale=stale,
        blocks=tuple(blocks),
        own_blocks=tuple(block.message for block in now.blocks if block.about == name),
        awaited=tuple(awaited(table, play)),
        helpers=_public_helpers(table, ruling, play),
    )


def _offer_to_join(table: Table, ruling: Ruling, name: str) -> Offer | None:
    play = ruling.play
    if play is None or play.stage != "quoted" or ruling.status != "open":
        return None
    if not _is_open_to_help(table, ruling) or not _knows_of_access(table, name):
        return None
    try:
        with_them = ruling.but(play=helpers.joined_by(table, ruling, play, name))
    except RuleError:
        return None
    public = visible_ruling(table, with_them, name)
    assert public
    return Offer(number=ruling.id, ruling=public, may_join=True, invited=name in play.invited)


def _is_open_to_help(table: Table, ruling: Ruling) -> bool:
    """Returns whether a ruling is a player's, and its play is there for every player to see."""
    public = visible_ruling(table, ruling, None)
    return public is not None and public.play is not None and not table.led_by_npc(ruling)


def _is_invited(table: Table, ruling: Ruling, name: str) -> bool:
    return ruling.play is not None and name in ruling.play.invited and _is_open_to_help(table, ruling)


def _knows_of_access(table: Table, name: str) -> bool:
    """Returns whether the ISEMH answers a character as far as their player knows, which is not a hidden Grël's way."""
    return not access(_own_sheet(table.character(name)), table.world).refusal


def _known_users(table: Table) -> list[str]:
    """Returns the players whom the table knows to have access. Credits, a lockout or a revoking may all be secret."""
    sheets = [_own_sheet(table.character(name)).but(revoked=False, locked_out_by=None) for name in table.players]
    return [sheet.name for sheet in sheets if not access(sheet, table.world).refusal]


def _public_helpers(table: Table, ruling: Ruling, play: Play) -> Helpers:
    standing = helpers.standing(table, play)
    standing = standing.but(joined=tuple(name for name in standing.joined if name in table.players))
    try:
        helpers.check_has_room(ruling, play)
    except RuleError:
        return standing
    if not _is_open_to_help(table, ruling):
        return standing
    return with_some_to_ask(standing, [name for name in _known_users(table) if name not in play.participants])


def _public_quote(table: Table, quote: Quote, ruling: Ruling) -> Quote:
    # A player's part stays public when their character leaves.
    gm_leads = table.led_by_npc(ruling)
    shown = table.players if gm_leads else (*table.players, ruling.character)
    return Quote(
        stepped=quote.stepped,
        density=quote.density,
        multiplier=quote.multiplier,
        price=quote.price,
        bills={name: bill for name, bill in quote.bills.items() if name in shown},
        ark=quote.ark,
        difficulty=quote.difficulty,
        sides=quote.sides,
        pool={} if gm_leads else quote.pool,
    )


def _public_place(place: Place) -> Place:
    return Place(name=place.name, density=place.density, stormed=place.stormed, recognises=place.recognises)


def _own_sheet(sheet: Character) -> Character:
    shown = Character.model_construct(**{field: getattr(sheet, field) for field in _OWN_SHEET_SHOWS})
    return shown.but(
        grel="known" if sheet.grel == "known" else "no", place=_public_place(sheet.place) if sheet.place else None
    )
