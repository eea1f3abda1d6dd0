"""The books worked out afresh from a list of what was done, with none of the rules' code.

Characters are known here by their permanent ids. Each function that returns a `Change` stands for one entry of the
log, so an entry that has been undone is simply left out.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

FORCES = ("Entropy", "Genesis", "Stasis")
GAIN = {"active": 1, "resting": 2, "asleep": 3}


@dataclass
class Sheet:
    name: str
    full: dict
    now: dict
    meters: dict = field(default_factory=lambda: dict.fromkeys(FORCES, 0))
    fount_meters: dict = field(default_factory=lambda: dict.fromkeys(FORCES, 0))
    condition: str = ""
    dead: bool = False
    weapon: int = 0

    def settle(self):
        for force in FORCES:
            if self.now[force] >= self.full[force]:
                self.now[force] = self.full[force]
                self.meters[force] = self.fount_meters[force] = 0

    def live_a_minute(self, activity, fount):
        for force in FORCES:
            if self.dead or self.now[force] == self.full[force]:
                continue
            for meters in [self.meters, self.fount_meters] if force == fount else [self.meters]:
                points, meters[force] = divmod(meters[force] + GAIN[activity], 60)
                self.now[force] += points
        self.settle()


@dataclass(eq=False)
class Step:
    """What one step of a ruling does. A correction changes it where it stands."""

    ruling: int
    name: str
    losses: dict = field(default_factory=dict)
    fates: dict = field(default_factory=dict)
    made: tuple | None = None

    def __call__(self, sheets):
        for character, (force, points) in self.losses.items():
            if character in sheets:
                sheets[character].now[force] -= points
        for character, (condition, dead) in self.fates.items():
            if character in sheets and not sheets[character].dead:
                sheets[character].condition, sheets[character].dead = condition, dead
        if self.made:
            character, name, points = self.made
            sheets[character] = Sheet(name, dict.fromkeys(FORCES, points), dict.fromkeys(FORCES, points))


@dataclass
class Timeline:
    """What is to count as having happened, in order. Each item changes the sheets."""

    items: list = field(default_factory=list)
    reopened: set = field(default_factory=set)

    def steps(self, ruling):
        return [item for item in self.items if isinstance(item, Step) and item.ruling == ruling]


Change = Callable[[Timeline], None]


def books(changes):
    """Returns every sheet after some changes, by id."""
    timeline = Timeline()
    for change in changes:
        change(timeline)
    sheets = {}
    for item in timeline.items:
        item(sheets)
    return sheets


def happens(item) -> Change:
    return lambda timeline: timeline.items.append(item)


def joins(character, name, points) -> Change:
    def join(sheets):
        sheets[character] = Sheet(name, dict.fromkeys(FORCES, points), dict.fromkeys(FORCES, points))

    return happens(join)


def leaves(character) -> Change:
    return happens(lambda sheets: sheets.pop(character, None))


def time_passes(minutes, activity, fount) -> Change:
    def live(sheets):
        for sheet in sheets.values():
            for _ in range(minutes if sheet.now != sheet.full else 0):
                sheet.live_a_minute(activity, fount)

    return happens(live)


def is_edited(character, what, value) -> Change:
    def edit(sheets):
        sheet = sheets.get(character)
        if sheet is None:
            return
        if what == "full":
            sheet.now["Entropy"] += max(value - sheet.full["Entropy"], 0)
            sheet.full["Entropy"] = value
        elif what == "now":
            sheet.now["Entropy"] = value
        else:
            setattr(sheet, what, value)
        sheet.settle()

    return happens(edit)


def is_taken(ruling, name, **effects) -> Change:
    """A step that a correction asked for again counts from when it was first taken, or else from the ruling's end."""

    def change(timeline):
        step = Step(ruling, name, **effects)
        earlier = timeline.steps(ruling)
        same = [one for one in earlier if one.name == name]
        if same:
            timeline.items[timeline.items.index(same[0])] = step
        elif ruling in timeline.reopened:
            timeline.items.insert(timeline.items.index(earlier[-1]) + 1, step)
        else:
            timeline.items.append(step)

    return change


def is_voided(ruling) -> Change:
    def change(timeline):
        timeline.items = [item for item in timeline.items if item not in timeline.steps(ruling)]

    return change


def is_corrected(ruling, payer, points, answers_kept, was_finished) -> Change:
    def change(timeline):
        if was_finished:
            timeline.reopened.add(ruling)
        commitment, *later = timeline.steps(ruling)
        ((force, _),) = commitment.losses.values()
        commitment.losses = {payer: (force, points)}
        if commitment.made:
            commitment.made = (*commitment.made[:2], points)
        for step in later:
            if step.name not in answers_kept:
                step.losses, step.fates = {}, {}

    return change
