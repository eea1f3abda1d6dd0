"""Dice that depend only on the campaign's secret and the ruling, so that an undo is never a reroll."""

import hmac

from assistant.games.state import Dice


def keyed_dice(secret: str) -> Dice:
    """Returns a campaign's dice. Nobody can foresee a face without the secret, and it is the same on any Python."""

    def face(ruling: int, die: int, sides: int) -> int:
        digest = hmac.digest(secret.encode(), f"{ruling}:{die}".encode(), "sha256")
        return int.from_bytes(digest) % sides + 1

    def roll(ruling: int, count: int, sides: int) -> tuple[int, ...]:
        return tuple(face(ruling, die, sides) for die in range(count))

    return roll
