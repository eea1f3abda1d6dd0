"""The English of scale: numbers, units, collective nouns and set phrases, each with the step that it states."""

from assistant.language.scale import Axis

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_A_FEW = 3

NUMBERS: dict[str, float] = {"both": 2, "couple": 2, "pair": 2, "trio": 3, "few": _A_FEW, "several": 4, "half": 0.5}
NUMBERS |= {word: number for number, word in enumerate(_BELOW_TWENTY.split())}
NUMBERS |= {word: 10 * number for number, word in enumerate(_TENS.split(), start=2)}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
# "Hundreds" are a few hundred.
MULTIPLIERS |= {f"{word}s": _A_FEW * number for word, number in MULTIPLIERS.items()}


def _units(sizes: dict[str, float]) -> dict[str, float]:
    """Returns the size of each word, given each size under all its words at once."""
    return {word: size for words, size in sizes.items() for word in words.split()}


MINUTES = _units(
    {
        "second sec heartbeat": 1 / 60,
        "round": 0.1,
        "minute min": 1,
        "hour hr": 60,
        "night": 600,
        "day": 1440,
        "week": 10_080,
        "fortnight": 20_160,
        "month": 43_200,
        "season": 130_000,
        "year": 526_000,
        "decade generation": 5e6,
        "century centuries": 5e7,
    }
)
METRES = _units(
    {
        "cm": 0.01,
        "inch inches": 0.025,
        "foot feet ft": 0.3,
        "pace step": 0.8,
        "yard metre meter m": 1,
        "fathom": 1.8,
        "acre": 64,
        "furlong": 200,
        "km kilometre kilometer": 1000,
        "mile": 1600,
        "league": 4800,
    }
)

# The least amount at which each step of an axis after the first begins: a count, metres or minutes.
THRESHOLDS: dict[Axis, tuple[float, ...]] = {
    "targets": (2, 6, 40, 5000),
    "size": (0.5, 3.5, 12, 250, 8000),
    "range": (15, 800, 150_000),
    "duration": (0.25, 60, 900, 7000, 2_000_000),
}

# What may follow a measure, and show that it is a distance, an extent, a journey or a time gone by.
OF_DISTANCE = frozenset({"away", "off", "from", "distant", "ahead", "back", "north", "south", "east", "west", "to"})
OF_EXTENT = frozenset({"wide", "long", "high", "tall", "deep", "thick", "across", "radius", "square", "around", "of"})
OF_TRAVEL = frozenset({"ride", "walk", "march", "journey", "travel", "sail", "away"})
OF_THE_PAST = frozenset({"ago", "old", "earlier", "later"})

PLURALS = frozenset({"men", "women", "people", "children", "folk", "sheep", "cattle", "oxen", "mice", "them", "us"})
"""Those that do not end in "s"."""
NOT_PLURALS = frozenset({"his", "is", "as", "this"})
NOT_TARGETS = frozenset(
    "times credits points questions actions levels damage percent degrees volts sizes gallons litres liters pints "
    "pounds kilos tons tonnes knots square cubic storeys stories floors words winks winters summers lifetimes "
    "hands fingers arms legs sides ends halves "
    "armies fleets crowds legions regiments squads crews nations kingdoms villages towns cities".split()
)
"""Units, parts of one thing, and things that are each many targets already."""

_PLACES = {
    "room": "room, chamber, cell, cellar, hut, tent, cabin, wagon, corridor",
    "hall": "hall, house, building, street, field, camp, ship, bridge, tower, courtyard, temple, inn, tavern, square, "
    "orchard, warehouse, barracks, prison, shrine, market",
    "village": "village, town, city, harbour, harbor, valley, forest, fortress, castle, lake, mountain, battlefield, "
    "island, district, settlement",
    "region": "region, province, kingdom, realm, empire, country, continent, world, planet, coast, sea, ocean, land",
}
_WHOLLY = ("whole", "entire", "throughout the", "all over the", "all of the", "all across the")
_TIMES_OF_DAY = ("dawn", "morning", "sunrise", "dusk", "sunset", "nightfall", "midnight", "noon", "daybreak")


def _all_of(places: str) -> str:
    return ", ".join(f"{wholly} {place}" for place in places.split(", ") for wholly in _WHOLLY)


def _everyone_in(*sizes: str) -> str:
    places = [place for size in sizes for place in _PLACES[size].split(", ")]
    return ", ".join(f"everyone in the {place}" for place in places)


def _until(times: tuple[str, ...]) -> str:
    return ", ".join(f"{until} {time}" for until in ("until", "till", "til") for time in times)


# For each step of each axis, the phrases that state it, parted by commas.
PHRASES: dict[tuple[Axis, str], str] = {
    ("targets", "one"): "just me, only me, just him, just her, one person",
    ("targets", "few"): "all of us, us all, the party, our party, whole party, my friends, my companions, handful of",
    ("targets", "squad"): "squad, patrol, platoon, gang, crew, the pack, whole pack, band of, troop, posse, warband, "
    "herd, flock, caravan, score of, everyone here, " + _everyone_in("room", "hall"),
    (
        "targets",
        "crowd",
    ): "scores of, garrison, army, armies, crowd, mob, legion, horde, battalion, regiment, fleet, townsfolk, "
    "every villager, all the villagers, everyone in town, " + _everyone_in("village"),
    ("targets", "nation"): "nation, every living thing, everyone alive, everyone in the world, everyone in the kingdom",
    ("size", "hand"): "tiny, thimble, thimbleful, cupful, pinch of, fist sized, hand sized, palm sized",
    **{("size", step): _all_of(places) for step, places in _PLACES.items()},
    ("range", "near"): "arm's length, arms length, arm's reach, within reach, at a touch, "
    "across the room, across the table, next room, next door, across the street",
    ("range", "sight"): "across the river, far bank, across the square, across the courtyard, in sight, bowshot",
    ("range", "miles"): "next valley, next village, next town, across town, across the city, across the valley, "
    "miles away, miles off, the horizon, side of the mountain, side of town, side of the city",
    ("range", "far"): "days away, leagues away, across the sea, across the ocean, across the kingdom, overseas, "
    "another country, next province, another province, "
    "anywhere in the world, side of the world, another continent, across the continent, "
    "wherever he is, wherever she is, wherever they are",
    ("duration", "instant"): "for a moment, for an instant, for a blink, briefly, momentarily, split second",
    ("duration", "scene"): "for a while, for a bit, for the fight, for this fight, for the scene, for this scene",
    ("duration", "hours"): "for hours, all night, overnight, for the night, through the night, whole night, "
    "all evening, all afternoon, all morning, " + _until(_TIMES_OF_DAY),
    ("duration", "day"): "all day, for the day, whole day, for days, until tomorrow, rest of the day, day and night",
    ("duration", "weeks"): "for weeks, for months, for years, all week, all year, all winter, all summer, all season, "
    "whole winter, whole season, until spring, until harvest, until the thaw",
    ("duration", "forever"): "forever, for ever, for good, permanent, permanently, never again, for all time, "
    "for life, eternal, eternally, everlasting, for eternity, for generations, for centuries, rest of his life, "
    "rest of her life",
}
