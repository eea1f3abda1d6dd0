"""A campaign, with the GM's full authority. Players reach it only through a `Seat`."""

import datetime
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from assistant.campaign.dice import keyed_dice
from assistant.errors import InputError, RuleError, StorageError, UnknownNameError
from assistant.games.actions import Action, Step
from assistant.games.fields import Frozen, plain_errors
from assistant.games.game import AnyRuling, AnyState, AnySuggestion
from assistant.games.phrases import changes, sentences, shortened
from assistant.games.registry import game_named
from assistant.games.state import BaseTerms, Request
from assistant.language.text import clean_intent
from assistant.storage.journal import GM, UNSTAMPED, Edit, Entry, Journal, Stamp
from assistant.storage.records import Change, Records, Snapshot, differences, next_id
from assistant.storage.store import Store

if TYPE_CHECKING:
    from assistant.advice.adviser import Adviser
    from assistant.advice.cache import Senses

_AMENDABLE = {"terms", "limits", "note", "secret", "impossible", "standing", "narration", "differs_from"}


def tonight() -> datetime.date:
    """An evening that runs past midnight keeps its date."""
    return (datetime.datetime.now() - datetime.timedelta(hours=5)).date()


class Campaign:
    """Every write is one transaction: it happens whole or, with an `AdjudicatorError`, not at all."""

    def __init__(self, path: str | Path) -> None:
        self.path = _located(path)
        self.store = Store(self.path)
        if not {"game", "dice"} <= self.store.meta.keys():
            raise self.store.damaged()
        try:
            self.game = game_named(str(self.store.meta["game"]))
        except UnknownNameError:
            raise StorageError(f"{self.path} is of a game that this version lacks. Upgrade to open it.") from None
        self.records = Records(self.store, self.game)
        self.journal = Journal(self.records)

    @classmethod
    def create(cls, path: str | Path, game: str = "elshore", *, sample: bool = False) -> Self:
        """Refuses to overwrite. The sample has a small party, ready to play."""
        rules = game_named(game)
        campaign = cls(Store.create(_located(path), rules.name).path)

        def seat_the_sample(_: sqlite3.Connection, snapshot: Snapshot) -> Edit:
            state = snapshot.state
            for action in rules.sample():
                state = rules.apply(state, action, keyed_dice("")).state
            return Edit(differences(snapshot.state, state), "The sample party sits down.", undoable=False)

        if sample:
            try:
                campaign.journal.write(seat_the_sample)
            except BaseException:
                campaign.path.unlink()
                raise
        return campaign

    @cached_property
    def adviser(self) -> "Adviser":
        """Imported late, as is all that needs the model, so that other commands start quickly."""
        from assistant.advice.adviser import Adviser

        return Adviser(self.game, self.store)

    @cached_property
    def senses(self) -> "Senses":
        from assistant.advice.cache import Senses

        return Senses(self.store, self.game)

    def snapshot(self) -> Snapshot:
        return self.records.snapshot()

    @property
    def state(self) -> AnyState:
        """The world, the characters and the open rulings."""
        return self.snapshot().state

    def ruling(self, number: int) -> AnyRuling:
        with self.store.reading() as db:
            return self.records.ruling(db, number)

    def rulings(self, limit: int | None = None) -> list[AnyRuling]:
        """Newest first."""
        with self.store.reading() as db:
            return list(self.records.rulings(db, -1 if limit is None else limit))

    def log(self, limit: int = 50, before: int | None = None) -> list[Entry]:
        """Newest first."""
        return self.journal.entries(limit, before)

    def suggest(self, intent: str, character: str | None = None) -> AnySuggestion:
        """Changes nothing. The character may instead lead the intent, as in "Ilue: seal this door"."""
        return self.adviser.suggest(self.snapshot(), intent, character)

    def confirm(
        self,
        intent: str,
        terms: BaseTerms,
        plan: Frozen | None = None,
        *,
        limits: str = "",
        note: str = "",
        secret: bool = False,
        one_off: bool = False,
        impossible: bool = False,
        suggested: BaseTerms | None = None,
        replaces: Sequence[int] = (),
        differs_from: Sequence[int] = (),
        request: int | None = None,
        stamp: Stamp = UNSTAMPED,
    ) -> AnyRuling:
        """Makes a ruling, which is a precedent at once. Nobody pays until it is committed.

        `plan` is the game's own `Command` or `Plan`; without one, the ruling is only written down.
        """
        intent = clean_intent(intent)
        senses = self.senses.missing([intent])

        def decide(db: sqlite3.Connection, snapshot: Snapshot) -> Edit:
            if request is not None and request not in snapshot.requests:
                raise RuleError("That intent is no longer waiting.")
            state = snapshot.state.with_world(evening=tonight())
            with plain_errors():
                ruling = self.game.ruling(
                    id=next_id(db, "ruling"),
                    date=tonight(),
                    character=snapshot.requests[request].character if request else "",
                    intent=intent,
                    terms=self.game.complete(state.world, self.bare(terms)),
                    limits=limits,
                    note=note,
                    secret=secret or self.game.gives_away(intent, terms),
                    impossible=impossible,
                    standing="one-off" if one_off else "precedent",
                    differs_from=tuple(differs_from),
                    suggested=suggested and self.bare(suggested),
                )
            if plan is not None and not impossible:
                ruling = self.game.begin(state, ruling, plan)
            edits = [Change("ruling", ruling.id, ruling)]
            edits += [
                Change("ruling", old, self.records.ruling(db, old).but(standing="retired")) for old in set(replaces)
            ]
            edits += [Change("request", request, None)] if request else []
            self.senses.keep(db, senses)
            verdict = ruling.verdict if impossible else f"Ruled {ruling.verdict}"
            replaced = "".join(f", in place of ruling {old}" for old in replaces)
            return Edit(edits, sentences(_about(ruling), verdict + replaced, self.game.recount(ruling)), ruling.id)

        return self.ruling(self.journal.write(decide, stamp).ruling or 0)

    def bare(self, terms: BaseTerms) -> BaseTerms:
        """The game's terms alone, of anything that has them, such as a catalogue entry."""
        if not isinstance(terms, self.game.terms):
            raise InputError(f"Those are not terms of {self.game.title}.")
        with plain_errors():
            return self.game.terms.model_validate({name: getattr(terms, name) for name in self.game.terms.model_fields})

    def _apply(
        self, db: sqlite3.Connection, snapshot: Snapshot, action: Action, check: Callable[[AnyState], None] | None
    ) -> Edit:
        # The date alone is not stored, or the evening's first step could not be undone once the clock had moved.
        before = snapshot.state.with_world(evening=tonight())
        ruling = self.records.ruling(db, action.ruling) if isinstance(action, Step) else None
        if ruling:
            before = before.with_ruling(ruling)
        if check:
            check(before)
        with plain_errors():
            after, summary = self.game.apply(before, action, keyed_dice(self.store.meta["dice"]))
        if ruling and self.game.gives_away(ruling.intent, after.rulings[ruling.id].terms):
            after = after.with_ruling(after.rulings[ruling.id].but(secret=True))
        return Edit(
            differences(before, after),
            sentences(_about(ruling), summary) if ruling else summary,
            ruling.id if ruling else None,
        )

    def act(
        self,
        action: Action,
        stamp: Stamp = UNSTAMPED,
        *,
        actor: str = GM,
        check: Callable[[AnyState], None] | None = None,
    ) -> Entry:
        """Takes any of the game's actions. `check` may refuse it, and sees the very state that it would act on."""
        return self.journal.write(lambda db, snapshot: self._apply(db, snapshot, action, check), stamp, actor)

    def preview(self, action: Action) -> str:
        """What an action would do, without doing it."""
        with self.store.reading() as db:
            return self._apply(db, self.records.snapshot(db), action, None).summary

    def undo(self, entry: int | None = None, stamp: Stamp = UNSTAMPED) -> Entry:
        """Reverses the latest step, or an older one that nothing since has built on."""
        return self.journal.undo(entry, stamp)

    def next_undo(self) -> Entry | None:
        with self.store.reading() as db:
            return self.journal.next_undo(db)

    def amend(self, number: int, amendments: Mapping[str, Any], stamp: Stamp = UNSTAMPED) -> Entry:
        """Changes what a ruling says: its terms as a precedent, limits, note, narration, secrecy or standing.

        Nobody's books change. To change what was paid, use the game's `Correct` action.
        """
        if unknown := amendments.keys() - _AMENDABLE:
            raise InputError(f"A ruling's {min(unknown)} cannot be amended.")

        def decide(db: sqlite3.Connection, snapshot: Snapshot) -> Edit:
            old = self.records.ruling(db, number)
            new = old.edited(**amendments)
            if old.status == "open" and (new.terms, new.impossible) != (old.terms, old.impossible):
                raise RuleError(f"Ruling {number} is still in play. Correct or void it instead.")
            if "terms" in amendments:
                new = new.but(terms=self.game.complete(snapshot.state.world, self.bare(new.terms)))
                new = new.but(secret=new.secret or self.game.gives_away(new.intent, new.terms))
            return Edit([Change("ruling", number, new)], sentences(_about(old), _amendment(old, new)), number)

        return self.journal.write(decide, stamp)

    def remove_character(self, name: str, stamp: Stamp = UNSTAMPED) -> Entry:
        def decide(_: sqlite3.Connection, snapshot: Snapshot) -> Edit:
            leaving = snapshot.state.character(name).name
            return Edit([Change("character", leaving, None)], f"{leaving} leaves the campaign.")

        return self.journal.write(decide, stamp)

    def dismiss(
        self,
        request: int,
        stamp: Stamp = UNSTAMPED,
        *,
        by: str | None = None,
        check: Callable[[AnyState], None] | None = None,
    ) -> Entry:
        """Takes a player's intent out of the queue without ruling on it. `check` is as for `act`."""

        def decide(_: sqlite3.Connection, snapshot: Snapshot) -> Edit:
            if check:
                check(snapshot.state)
            waiting: Request | None = snapshot.requests.get(request)
            if waiting is None or by not in (None, waiting.character):
                raise RuleError("That intent is no longer waiting.")
            summary = f"{waiting.character}: “{shortened(waiting.intent)}” Set aside."
            return Edit([Change("request", request, None)], summary, undoable=by is None)

        return self.journal.write(decide, stamp, by or GM)

    def back_up(self, target: str | Path) -> None:
        self.store.back_up(_located(target))


def _located(path: str | Path) -> Path:
    """A leading tilde that names nobody's home is part of the file's name."""
    with suppress(RuntimeError):
        return Path(path).expanduser()
    return Path(path)


def _amendment(old: AnyRuling, new: AnyRuling) -> str:
    if new == old.but(narration=new.narration) and new.narration:
        return f"Narrated: {new.narration}"
    if new == old.but(standing="retired") != old:
        return f"Ruling {old.id} ({old.verdict}) is retired"
    return f"Amended: {changes(old, new)}"


def _about(ruling: AnyRuling) -> str:
    return f"{ruling.character + ': ' if ruling.character else ''}“{shortened(ruling.intent)}”"
