"""The use cases of the queue in which players' intents wait for the GM."""

from assistant.campaign.actions import SetAside
from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.phrases import shortened
from assistant.games.state import Request
from assistant.language.intent import Intent
from assistant.language.text import clean_intent
from assistant.storage.journal import Edit
from assistant.storage.records import Transaction
from assistant.storage.snapshot import Change, Snapshot

MAX_WAITING = 5
NO_LONGER_WAITING = "That intent is no longer waiting."


class Waiting(Frozen):
    """A player's intent, and what the assistant made of it. Nothing here is ruled yet."""

    request: Request
    reading: str = ""
    like: str | None = None
    """The nearest catalogue entry's name."""


def waiting_request(snapshot: Snapshot, number: int) -> Request:
    """Returns a request, and refuses one that has been answered, set aside or taken back."""
    if number not in snapshot.requests:
        raise RuleError(NO_LONGER_WAITING)
    return snapshot.requests[number]


def own_request(snapshot: Snapshot, name: str, number: int) -> Request:
    """Returns one of a character's requests. Someone else's is refused as if it were not there."""
    request = waiting_request(snapshot, number)
    if request.character != name:
        raise RuleError(NO_LONGER_WAITING)
    return request


def requests_of(snapshot: Snapshot, name: str) -> list[Request]:
    """Returns one character's waiting intents, oldest first."""
    return [request for request in snapshot.requests.values() if request.character == name]


def intent_of(request: Request) -> Intent:
    """Returns a request as an intent. A player's words are their own, whatever other name they start with."""
    return Intent.read(request.intent, [request.character], request.character).but(request=request.id)


def ask(transaction: Transaction, name: str, words: str) -> Edit:
    """Decides a player's `Ask`."""
    words = clean_intent(words)
    waiting = requests_of(transaction.snapshot, name)
    if any(request.intent == words for request in waiting):
        raise RuleError("You have already asked for that. It is waiting for the GM.")
    if len(waiting) >= MAX_WAITING:
        raise RuleError(f"You have {MAX_WAITING} intents waiting for the GM, which is the limit. Take one back first.")
    after_ruling = None if transaction.snapshot.requests else transaction.next_id("ruling") - 1
    request = Request(id=transaction.next_id("request"), character=name, intent=words, after_ruling=after_ruling)
    return Edit([Change("request", request.id, request)], f"{name} asks: “{shortened(words)}”", undoable=False)


def answered(transaction: Transaction, name: str, words: str, topic: str) -> Edit:
    """Decides an `Ask` that the rules answer. It is kept so that the answer outlasts a reload."""
    request = Request(
        id=transaction.next_id("request"), character=name, intent=clean_intent(words), set_aside=True, topic=topic
    )
    summary = f"{name} asks: “{shortened(request.intent)}” Answered from the rules."
    return Edit([Change("request", request.id, request)], summary, undoable=False)


def take_back(transaction: Transaction, name: str, number: int) -> Edit:
    """Decides a player's `TakeBack`."""
    request = own_request(transaction.snapshot, name, number)
    return Edit([Change("request", number, None)], f"{name}: “{shortened(request.intent)}” Taken back.", undoable=False)


def set_aside(transaction: Transaction, action: SetAside) -> Edit:
    """Decides the GM's `SetAside`."""
    request = waiting_request(transaction.snapshot, action.request)
    change = Change("request", request.id, request.but(set_aside=True, reply=action.reply))
    outcome = f"Replied: “{shortened(action.reply)}”" if action.reply else "Set aside."
    return Edit([change], f"{request.character}: “{shortened(request.intent)}” {outcome}")
