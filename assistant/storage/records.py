"""What is so now: the stored records as models, and a snapshot of those that play needs."""

import datetime
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from assistant.errors import InputError
from assistant.games.fields import Frozen
from assistant.games.game import AnyRuling, AnyState, Game
from assistant.games.operation import BaseOperation
from assistant.games.state import BaseRuling, Request, State
from assistant.storage.store import Store

Kind = Literal["world", "character", "ruling", "request", "operation", "catalogue"]
Key = int | str
ONLY = "only"
"""The key of a kind that has a single record."""


class CatalogueChoice(Frozen):
    built_in: bool = True


class Change(NamedTuple):
    kind: Kind
    key: Key
    value: Frozen | None
    """None removes the record."""

    @property
    def live(self) -> bool:
        """Finished rulings stay out of the snapshot, so that play does not slow as they pile up."""
        return self.value is not None and not (isinstance(self.value, BaseRuling) and self.value.status != "open")


@dataclass(frozen=True)
class Snapshot:
    game: Game
    revision: int = 0
    live: Mapping[Kind, Mapping[Any, Any]] = field(default_factory=dict)

    @cached_property
    def state(self) -> AnyState:
        world = self.live.get("world", {}).get(ONLY) or self.game.world()
        return State(world, self.live.get("character", {}), dict(sorted(self.live.get("ruling", {}).items())))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.state.characters)

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(name for name, sheet in self.state.characters.items() if not sheet.npc)

    @property
    def requests(self) -> Mapping[int, Request]:
        return dict(sorted(self.live.get("request", {}).items()))

    @property
    def own_operations(self) -> Mapping[str, BaseOperation]:
        return self.live.get("operation", {})

    @property
    def keeps_built_in(self) -> bool:
        return bool(self.live.get("catalogue", {}).get(ONLY, CatalogueChoice()).built_in)

    def after(self, changes: list[Change], revision: int) -> "Snapshot":
        live = {kind: dict(self.live.get(kind, {})) for kind in {change.kind for change in changes}}
        for change in changes:
            if change.live:
                live[change.kind][change.key] = change.value
            else:
                live[change.kind].pop(change.key, None)
        return Snapshot(self.game, revision, {**self.live, **live})


class Records:
    def __init__(self, store: Store, game: Game) -> None:
        self.store, self.game = store, game
        self._snapshot = Snapshot(game)
        self._models: dict[Kind, type[Frozen]] = {
            "world": game.world,
            "character": game.sheet,
            "ruling": game.ruling,
            "request": Request,
            "operation": game.operation,
            "catalogue": CatalogueChoice,
        }

    def parse(self, kind: Kind, body: str | None) -> Any:
        try:
            return None if body is None else self._models[kind].model_validate_json(body)
        except (KeyError, ValidationError) as error:
            raise self.store.damaged() from error

    def snapshot(self, db: sqlite3.Connection | None = None) -> Snapshot:
        """Reads only what has changed since the last one, whichever process changed it."""
        if db is None:
            with self.store.reading() as fresh:
                return self.snapshot(fresh)
        known = self._snapshot
        revision = db.execute("SELECT coalesce(max(id), 0) FROM journal").fetchone()[0]
        if revision == known.revision:
            return known
        if 0 < known.revision < revision:
            query = "SELECT rowid, kind, key, CASE WHEN live THEN body END FROM records WHERE revision > ?"
            rows = db.execute(query, [known.revision])
        else:
            known, rows = Snapshot(self.game), db.execute("SELECT rowid, kind, key, body FROM records WHERE live")
        changes = [Change(kind, key, self.parse(kind, body)) for _, kind, key, body in sorted(rows)]
        self._snapshot = fresh_snapshot = known.after(changes, revision)
        return fresh_snapshot

    def ruling(self, db: sqlite3.Connection, number: int) -> AnyRuling:
        row = db.execute("SELECT body FROM records WHERE kind = 'ruling' AND key = ?", [storable(number)]).fetchone()
        if not row or not row[0]:
            raise InputError(f"There is no ruling {number}.")
        ruling: AnyRuling = self.parse("ruling", row[0])
        return ruling

    def rulings(
        self, db: sqlite3.Connection, limit: int = -1, evening: datetime.date | None = None
    ) -> Iterator[AnyRuling]:
        """Newest first."""
        query = """SELECT body FROM records WHERE kind = 'ruling' AND body NOT NULL
            AND (:date IS NULL OR json_extract(body, '$.date') = :date) ORDER BY key DESC LIMIT :limit"""
        rows = db.execute(query, {"date": evening and evening.isoformat(), "limit": storable(limit)}).fetchall()
        return (self.parse("ruling", body) for (body,) in rows)


def storable(number: int) -> int:
    """The nearest number that SQLite can hold. As an id it names nothing, and as a limit it limits nothing."""
    return max(-(2**63), min(number, 2**63 - 1))


def next_id(db: sqlite3.Connection, kind: Kind) -> int:
    return int(db.execute("SELECT coalesce(max(key), 0) + 1 FROM records WHERE kind = ?", [kind]).fetchone()[0])


def differences(before: AnyState, after: AnyState) -> list[Change]:
    changes = [Change("world", ONLY, after.world)] if after.world != before.world else []
    parts: list[tuple[Kind, Mapping[Any, Any], Mapping[Any, Any]]] = [
        ("character", before.characters, after.characters),
        ("ruling", before.rulings, after.rulings),
    ]
    for kind, old, new in parts:
        changed = [key for key in {**old, **new} if old.get(key) is not new.get(key) and old.get(key) != new.get(key)]
        changes += [Change(kind, key, new.get(key)) for key in changed]
    return changes
