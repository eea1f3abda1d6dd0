"""Points return with time (D37 to D41)."""

import math

from assistant.games.dyspedi.rules.sheet import Activity, Character, Settings
from assistant.games.dyspedi.rules.terms import FORCES

METER_GAIN_A_MINUTE: dict[Activity, int] = {"active": 1, "resting": 2, "asleep": 3}
FULL_METER = 60
"""A meter returns one point each time that it reaches this."""


def heal(sheet: Character, minutes: int, settings: Settings) -> tuple[Character, int]:
    """Returns the sheet after some time, and how much of that time it spent healing.

    It steps from one returning point to the next, so splitting a stretch of time cannot change the result.
    """
    if sheet.dead or sheet.now == sheet.full:
        return sheet, 0
    gain = METER_GAIN_A_MINUTE[sheet.activity]
    now = dict(sheet.now)
    meters = dict(sheet.meters)
    fount_meters = dict(sheet.fount_meters)
    elapsed = 0
    while elapsed < minutes and now != sheet.full:
        wounded = [force for force in FORCES if now[force] < sheet.full[force]]
        healing = wounded
        if settings.one_point_per_interval:
            healing = [max(wounded, key=lambda force: sheet.full[force] - now[force])]
        running = [(meters, force) for force in healing]
        if sheet.fount in wounded:
            running.append((fount_meters, sheet.fount))

        until_next_point = min(math.ceil((FULL_METER - meter[force]) / gain) for meter, force in running)
        step = min(minutes - elapsed, until_next_point)
        for meter, force in running:
            points, meter[force] = divmod(meter[force] + gain * step, FULL_METER)
            now[force] = min(now[force] + points, sheet.full[force])
        elapsed += step
    return sheet.but(meters=meters, fount_meters=fount_meters).at(now), elapsed


def minutes_until_full(sheet: Character, settings: Settings) -> int:
    """Returns how long a sheet will take to heal if it carries on as it is. For the dead, that is 0."""
    long_enough = FULL_METER * (sheet.balance + 1)
    _, minutes = heal(sheet, long_enough, settings)
    return minutes
