"""Points return with time (D37 to D41)."""

import math

from assistant.games.dyspedi.rules.sheet import Character, Settings
from assistant.games.dyspedi.rules.terms import FORCES

PACE = {"active": 1, "resting": 2, "asleep": 3}
INTERVAL = 60


def heal(sheet: Character, minutes: int, settings: Settings) -> tuple[Character, int]:
    """The sheet after some time, and how much of that time it spent healing.

    Steps from one returning point to the next, so splitting a stretch of time cannot change the result.
    """
    now, pace, elapsed = dict(sheet.now), PACE[sheet.activity], 0
    meters, fount_meters = dict(sheet.meters), dict(sheet.fount_meters)
    while not sheet.dead and elapsed < minutes and (wounded := [f for f in FORCES if now[f] < sheet.full[f]]):
        healing = [max(wounded, key=lambda f: sheet.full[f] - now[f])] if settings.one_point_per_interval else wounded
        running = [(meters, force) for force in healing]
        running += [(fount_meters, force) for force in wounded if force == sheet.fount]
        next_point = min(math.ceil((INTERVAL - meter[force]) / pace) for meter, force in running)
        step = min(minutes - elapsed, next_point)
        for meter, force in running:
            points, meter[force] = divmod(meter[force] + pace * step, INTERVAL)
            now[force] = min(now[force] + points, sheet.full[force])
        elapsed += step
    if not elapsed:
        return sheet, 0
    return sheet.but(meters=meters, fount_meters=fount_meters).at(now), elapsed


def minutes_until_full(sheet: Character, settings: Settings) -> int:
    return heal(sheet, INTERVAL * (sheet.balance + 1), settings)[1]
