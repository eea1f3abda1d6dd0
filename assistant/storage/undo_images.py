"""The records as they were before a journal entry, which is what undoing it writes back."""

import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple


class UnreadableError(Exception):
    """Stored data that makes no sense. The connection reports it as damage to the file."""


class Image(NamedTuple):
    """One record as the file holds it."""

    kind: str
    key: int | str
    body: str | None
    """Its JSON, or None if it was removed or had yet to be made."""
    entry: int
    """The journal entry that wrote this body."""


def pack(images: Iterable[Image]) -> bytes:
    """Returns the images as a journal entry stores them."""
    return zlib.compress(json.dumps(list(images)).encode())


def unpack(packed: bytes) -> list[Image]:
    """Returns the images that `pack` was given."""
    try:
        return [Image(*fields) for fields in json.loads(zlib.decompress(packed))]
    except (zlib.error, ValueError, TypeError) as error:
        raise UnreadableError from error
