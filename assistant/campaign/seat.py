"""A player's place at the table: the links that lead to it, and all that may be seen and done from it."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from assistant.advice import catalogue
from assistant.campaign import playing, requests
from assistant.campaign.actions import PLAYER_ACTIONS, Ask, TakeBack
from assistant.campaign.campaign import Campaign
from assistant.campaign.prompts import player as prompts
from assistant.campaign.requests import Waiting
from assistant.errors import InputError, RuleError, UnknownNameError
from assistant.games.actions import Action, read_action
from assistant.games.fields import spelled
from assistant.games.form import Form
from assistant.games.prompt import Prompt, Topic, read_topic
from assistant.games.state import AnyRuling, Request
from assistant.games.views import BaseIdea, BaseView
from assistant.language.text import printable
from assistant.storage.journal import UNSTAMPED, Edit, Stamp
from assistant.storage.links import read_tokens, write_token
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Revision, Snapshot

RECENT_RULINGS = 40
NOT_YOURS = "That is not yours to do. Ask the GM."


def invite(campaign: Campaign, name: str) -> str:
    """Returns the secret of a character's link. It stays the same until it is revoked."""
    with campaign.records.writing() as transaction:
        sheet = transaction.snapshot.state.character(name)
        if sheet.npc:
            raise RuleError(f"{sheet.name} is the GM's character, and has no link.")
        character = transaction.snapshot.character_id(name)
        token = read_tokens(transaction).get(character)
        if token is None:
            token = secrets.token_urlsafe(16)
            write_token(transaction, character, token)
        return token


def revoke(campaign: Campaign, name: str) -> None:
    """Shuts a character's link, at once and for good."""
    with campaign.records.writing() as transaction:
        write_token(transaction, transaction.snapshot.character_id(name), None)


def links(campaign: Campaign) -> dict[str, str]:
    """Returns the secret of each link, by its character's name."""
    with campaign.records.reading() as transaction:
        return _links(transaction)


def _links(transaction: Transaction) -> dict[str, str]:
    snapshot, tokens = transaction.snapshot, read_tokens(transaction)
    ids = {name: snapshot.roster.id_of(name) for name in snapshot.players}
    return {name: tokens[character] for name, character in ids.items() if character in tokens}


class Seat:
    """Checks its link at every use, so that revoking one takes effect at once."""

    def __init__(self, campaign: Campaign, token: str) -> None:
        self._campaign = campaign
        self._token = printable(token)
        self.game = campaign.game
        self.name = ""
        self.revision()

    def revision(self) -> Revision:
        """Returns the revision to put in a `Stamp`."""
        return self._snapshot().revision

    def view(self) -> BaseView:
        """Returns the game's own `View` of the table."""
        return self.game.secrecy.view(self._snapshot().state, self.name)

    def ideas(self) -> list[BaseIdea]:
        """Returns what this character could do now."""
        snapshot = self._snapshot()
        return self.game.secrecy.ideas(snapshot.state, self.name, catalogue.visible(snapshot, for_players=True))

    def rulings(self) -> list[AnyRuling]:
        """Returns the latest rulings that this player may know of, newest first."""
        known = []
        with self._reading() as transaction:
            state = transaction.snapshot.state
            for ruling in transaction.rulings():
                visible = self.game.secrecy.visible_ruling(state, ruling.as_played(), self.name)
                if visible and visible.status != "void":
                    known.append(visible)
                if len(known) == RECENT_RULINGS:
                    break
        return known

    def waiting(self) -> list[Waiting]:
        """Returns this player's intents that wait for the GM."""
        snapshot = self._snapshot()
        return [self._understood(snapshot, request) for request in requests.requests_of(snapshot, self.name)]

    def waiting_topics(self) -> list[Topic]:
        """Returns what this player is waiting on or asked for: open rulings, newest first, and then their intents."""
        snapshot = self._snapshot()
        offers = self.game.secrecy.view(snapshot.state, self.name).offers
        topics = [Topic(name="ruling", ruling=offer.number) for offer in reversed(offers)]
        topics += [Topic(name="request", request=request.id) for request in requests.requests_of(snapshot, self.name)]
        set_aside = self._just_set_aside()
        if set_aside:
            topics.append(Topic(name="set-aside", request=set_aside.id))
        return topics

    def prompts(self) -> list[Prompt]:
        """Returns the prompt for each waiting topic."""
        return [self.prompt(topic) for topic in self.waiting_topics()]

    def prompt(self, topic: Topic | Mapping[str, object]) -> Prompt:
        """Returns the prompt for a topic, given as a model or as its JSON data."""
        topic = read_topic(topic)
        game_topics = self.game.prompts.player_topics
        name = spelled(topic.name, ["ask", "request", "set-aside", "ruling", *game_topics], "topic")
        form, view = prompts.player_form(self.game, topic), self.view()
        if name == "ask":
            prompts.ask(form, self.game)
        elif name == "request":
            snapshot = self._snapshot()
            request = requests.own_request(snapshot, self.name, topic.needs_request())
            prompts.request(form, self._understood(snapshot, request))
        elif name == "set-aside":
            prompts.set_aside(form, self._just_set_aside())
        elif name == "ruling":
            self._fill_ruling(form, view, topic.needs_ruling())
        else:
            game_topics[name](form, view)
        return form.prompt()

    def ask(self, intent: str, stamp: Stamp = UNSTAMPED) -> None:
        """Puts an intent in the GM's queue."""
        self.act(Ask(words=printable(intent)), stamp)

    def take_back(self, request: int, stamp: Stamp = UNSTAMPED) -> None:
        """Takes an intent out of the queue."""
        self.act(TakeBack(request=request), stamp)

    def act(self, action: Action | Mapping[str, object], stamp: Stamp = UNSTAMPED) -> None:
        """Takes an action, given as a model or as its JSON data. It returns nothing, since the log is the GM's."""
        snapshot = self._snapshot()
        chosen = read_action(action, (*self.game.rules.actions, *PLAYER_ACTIONS), self.game.title)
        if stamp.action_id:
            # A player's action ids are kept apart, so that none can use up another's.
            stamp = stamp._replace(action_id=f"player {snapshot.character_id(self.name)}: {stamp.action_id}")
        try:
            self._campaign.journal.write(lambda transaction: self._decide(transaction, chosen), stamp, self.name)
        except RuleError as error:
            raise RuleError(error.told_to(self.game.secrecy.speaks_for(snapshot.state, self.name))) from None
        except UnknownNameError:
            # Its "did you mean" could name one of the GM's characters.
            raise InputError("There is nobody here by that name.") from None

    def _decide(self, transaction: Transaction, action: Action) -> Edit:
        # The link may have been revoked while this write waited for its turn.
        self._admit(transaction)
        if isinstance(action, Ask):
            return requests.ask(transaction, self.name, action.words)
        if isinstance(action, TakeBack):
            return requests.take_back(transaction, self.name, action.request)
        try:
            state = playing.state_for(transaction, action)
        except InputError:
            # A ruling that does not exist is refused just as a secret one is.
            raise RuleError(NOT_YOURS) from None
        if not self.game.secrecy.permits(state, self.name, action):
            raise RuleError(NOT_YOURS)
        return playing.play(transaction, action)

    def _fill_ruling(self, form: Form, view: BaseView, number: int) -> None:
        for offer in view.offers:
            if offer.number == number:
                prompts.step(form, self.game, view, offer)
                return
        visible = None
        with self._reading() as transaction, suppress(InputError):
            ruling = transaction.ruling(number).as_played()
            visible = self.game.secrecy.visible_ruling(transaction.snapshot.state, ruling, self.name)
        if visible is None:
            raise RuleError(NOT_YOURS)
        prompts.result(form, self.game, view, visible)

    def _understood(self, snapshot: Snapshot, request: Request) -> Waiting:
        intent = requests.intent_of(request).but(speaker=None)
        suggestion = self._campaign.players_adviser.suggest(snapshot, intent)
        if not suggestion.understood or self.game.secrecy.gives_away(request.intent, suggestion.terms):
            return Waiting(request=request)
        like = suggestion.operations[0].name if suggestion.operations else None
        return Waiting(request=request, reading=suggestion.terms.group, like=like)

    def _just_set_aside(self) -> Request | None:
        with self._reading() as transaction:
            return transaction.just_set_aside(self.name)

    def _admit(self, transaction: Transaction) -> None:
        """Refuses a link that leads nowhere, and otherwise takes its character's present name."""
        for name, token in _links(transaction).items():
            if token == self._token:
                self.name = name
                return
        raise RuleError("This link does not lead to a seat at the table. Ask the GM for a new one.")

    @contextmanager
    def _reading(self) -> Iterator[Transaction]:
        with self._campaign.records.reading() as transaction:
            self._admit(transaction)
            yield transaction

    def _snapshot(self) -> Snapshot:
        with self._reading() as transaction:
            return transaction.snapshot
