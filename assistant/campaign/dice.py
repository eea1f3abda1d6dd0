"""Dice that depend only on the campaign's secret and the ruling, so that an undo is never a reroll."""

import hmac

from assistant.games.state import Dice


def keyed_dice(secret: str) -> Dice:
    def roll(ruling: int, count: int, sides: int) -> tuple[int, ...]:
        digests = (hmac.digest(secret.encode(), f"{ruling}:{die}".encode(), "sha256") for die in range(count))
        return tuple(int.from_bytes(digest) % sides + 1 for digest in digests)

    return roll
