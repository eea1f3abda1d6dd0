"""Reads all that a campaign holds, as its API gives it and as its file stores it."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from assistant import Campaign
from assistant.storage.undo_images import unpack

FORMATS_FOLDER = Path(__file__).parents[1] / "formats"

PROSE = (
    "intent",
    "limits",
    "note",
    "narration",
    "story",
    "figures",
    "creation/name",
    "trick_name",
    "stands_for",
    "reply",
)
"""The stored fields that keep names as they were said. A design's name is chosen before there is anyone to have it."""


def opened(stem, folder):
    """Returns a copy of one of the files in tests/formats."""
    return Campaign(shutil.copyfile(FORMATS_FOLDER / f"{stem}.db", folder / f"{stem}.db"))


def contents(campaign):
    """Returns every record and every line of the log, as JSON data."""
    snapshot = campaign.snapshot()
    parts = {
        "world": [snapshot.state.world],
        "characters": snapshot.state.characters.values(),
        "requests": snapshot.requests.values(),
        "operations": snapshot.own_operations.values(),
        "rulings": campaign.rulings(),
        "log": campaign.log(1000),
    }
    return {name: [item.model_dump(mode="json") for item in items] for name, items in parts.items()}


def records(campaign):
    """Returns the contents less the log, which an undo only adds to."""
    return {name: items for name, items in contents(campaign).items() if name != "log"}


def stored_json(path):
    """Returns the kind and the JSON data of every record in a file, and of every undo image."""
    with closing(sqlite3.connect(path)) as db:
        bodies = db.execute("SELECT kind, body FROM records").fetchall()
        for (packed,) in db.execute("SELECT before FROM journal WHERE before NOT NULL"):
            bodies += [(image.kind, image.body) for image in unpack(packed)]
    return [(kind, json.loads(body)) for kind, body in bodies if body]


def fields_with_names(path, names):
    """Returns the stored fields that hold any of some names in any case, other than prose and a sheet's own name."""
    found = set()
    for kind, data in stored_json(path):
        for field, text in _texts(data, kind):
            if any(re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE) for name in names):
                found.add(field)
    return {field for field in found - {"character/name"} if not field.endswith(tuple(f"/{end}" for end in PROSE))}


def _texts(data, field):
    """Yields every text in some JSON data, keys included, with the path to its field."""
    if isinstance(data, str):
        yield field, data
    elif isinstance(data, list):
        for item in data:
            yield from _texts(item, field)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield field, key
            yield from _texts(value, f"{field}/{key}")
