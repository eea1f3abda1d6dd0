"""A player's place at the table: the links that lead to it, and all that may be seen and done from it."""

import secrets
import sqlite3
from itertools import islice
from typing import Any

from assistant.advice import catalogue
from assistant.campaign.campaign import Campaign
from assistant.errors import InputError, RuleError, UnknownNameError
from assistant.games.actions import Action
from assistant.games.fields import Frozen
from assistant.games.game import AnyRuling, AnyState
from assistant.games.phrases import shortened
from assistant.games.state import Request
from assistant.language.text import clean_intent, printable
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.records import Change, Snapshot, next_id

MAX_WAITING = 5
RECENT_RULINGS = 40
SEARCHED_RULINGS = 400
"""How far back to look for them, past those that are secret or void."""
NOT_YOURS = "That is not yours to do. Ask the GM."


def invite(campaign: Campaign, name: str) -> str:
    """The secret of a character's link. It stays the same until it is revoked."""
    with campaign.store.writing() as db:
        if (sheet := campaign.records.snapshot(db).state.character(name)).npc:
            raise RuleError(f"{sheet.name} is the GM's character, and has no link.")
        db.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (sheet.name, secrets.token_urlsafe(16)))
        return str(db.execute("SELECT token FROM links WHERE character = ?", [sheet.name]).fetchone()[0])


def revoke(campaign: Campaign, name: str) -> None:
    name = campaign.state.character(name).name
    with campaign.store.writing() as db:
        db.execute("DELETE FROM links WHERE character = ?", [name])


def links(campaign: Campaign) -> dict[str, str]:
    with campaign.store.reading() as db:
        return dict(db.execute("SELECT character, token FROM links"))


def for_players(ruling: AnyRuling, snapshot: Snapshot, viewer: str | None = None) -> AnyRuling | None:
    """A ruling as players may see it. A secret one shows only to those in it, and without its result."""
    secret = ruling.secret or snapshot.game.gives_away(ruling.intent, ruling.terms)
    if secret and viewer not in (ruling.character, *ruling.participants):
        return None
    return snapshot.game.redact(ruling.but(note="", suggested=None, differs_from=()), snapshot.players)


class Waiting(Frozen):
    """A player's intent, and what the assistant made of it. Nothing here is ruled yet."""

    request: Request
    reading: str
    like: str | None
    """The nearest catalogue entry's name."""


class Seat:
    """Checks its link at every use, so that revoking one takes effect at once."""

    def __init__(self, campaign: Campaign, token: str) -> None:
        self._campaign, self._token = campaign, printable(token)
        self.game = campaign.game
        self.name = ""
        self.revision()

    def _admitted(self, db: sqlite3.Connection) -> Snapshot:
        row = db.execute("SELECT character FROM links WHERE token = ?", [self._token]).fetchone()
        snapshot = self._campaign.records.snapshot(db)
        if row is None or row[0] not in snapshot.players:
            raise RuleError("This link does not lead to a seat at the table. Ask the GM for a new one.")
        self.name = row[0]
        return snapshot

    def _snapshot(self) -> Snapshot:
        with self._campaign.store.reading() as db:
            return self._admitted(db)

    def revision(self) -> int:
        return self._snapshot().revision

    def view(self) -> Any:
        """The game's own `View`."""
        return self.game.view(self._snapshot().state, self.name)

    def ideas(self) -> list[Any]:
        """The game's own `Idea`s: what this character could do now."""
        snapshot = self._snapshot()
        return self.game.ideas(snapshot.state, self.name, catalogue.visible(snapshot, for_players=True))

    def rulings(self) -> list[AnyRuling]:
        """The latest that this player may know of, newest first."""
        with self._campaign.store.reading() as db:
            snapshot = self._admitted(db)
            seen = (
                for_players(ruling, snapshot, self.name)
                for ruling in self._campaign.records.rulings(db, SEARCHED_RULINGS)
            )
            return list(islice((ruling for ruling in seen if ruling and ruling.status != "void"), RECENT_RULINGS))

    def waiting(self) -> list[Waiting]:
        snapshot, found = self._snapshot(), []
        for request in (request for request in snapshot.requests.values() if request.character == self.name):
            suggestion = self._campaign.adviser.suggest(snapshot, request.intent, None, for_players=True)
            told = suggestion.understood and not self.game.gives_away(request.intent, suggestion.terms)
            like = suggestion.operations[0].name if told and suggestion.operations else None
            found.append(Waiting(request=request, reading=suggestion.terms.group if told else "", like=like))
        return found

    def ask(self, intent: str, stamp: Stamp = UNSTAMPED) -> None:
        intent = clean_intent(intent)

        def decide(db: sqlite3.Connection, _: Snapshot) -> Edit:
            mine = [request for request in self._admitted(db).requests.values() if request.character == self.name]
            if any(request.intent == intent for request in mine):
                raise RuleError("You have already asked for that. It is waiting for the GM.")
            if len(mine) >= MAX_WAITING:
                raise RuleError(
                    f"You have {MAX_WAITING} intents waiting for the GM, which is the limit. Take one back first."
                )
            request = Request(id=next_id(db, "request"), character=self.name, intent=intent)
            return Edit(
                [Change("request", request.id, request)], f"{self.name} asks: “{shortened(intent)}”", undoable=False
            )

        self._campaign.journal.write(decide, self._own(stamp), self.name)

    def take_back(self, request: int, stamp: Stamp = UNSTAMPED) -> None:
        self._campaign.dismiss(request, self._own(stamp), by=self.name, check=self._still_seated)

    def act(self, action: Action, stamp: Stamp = UNSTAMPED) -> None:
        """Returns nothing, since the log's entry is the GM's, and gives refusals in their wording for players."""

        def check(state: AnyState) -> None:
            self._still_seated(state)
            if not self.game.permits(state, self.name, action):
                raise RuleError(NOT_YOURS)

        try:
            self._campaign.act(action, self._own(stamp), actor=self.name, check=check)
        except RuleError as error:
            raise RuleError(error.public) from None
        except UnknownNameError:
            # Its "did you mean" could name one of the GM's characters.
            raise InputError("There is nobody here by that name.") from None

    def _still_seated(self, _: AnyState) -> None:
        """Asked once a write holds the lock, since the link may have been revoked while it waited."""
        self._snapshot()

    def _own(self, stamp: Stamp) -> Stamp:
        """A player's action ids are kept apart, so that none can use up another's."""
        self._snapshot()
        return stamp._replace(action_id=stamp.action_id and f"player {self.name}: {stamp.action_id}")
