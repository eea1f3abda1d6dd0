"""What holds whatever is done at the table."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import AdjudicatorError, RuleError
from assistant.games.dyspedi import (
    ConfirmDeath,
    Correct,
    DealInjury,
    Dismiss,
    DivideInjury,
    NameFate,
    Spend,
    Terms,
    Void,
)
from assistant.games.dyspedi.rules.choices import due
from assistant.games.dyspedi.rules.history import history_of, replayed
from assistant.games.dyspedi.rules.terms import FORCES
from tests.games.dyspedi.builders import (
    ASH,
    HOUND,
    MOR,
    PIP,
    RAIDER,
    SHAMAN,
    VEY,
    act,
    commit,
    creation,
    now,
    sheet,
    step,
    table,
    wait,
    waiting,
)

START = table(ASH, VEY, MOR, PIP, HOUND, RAIDER, SHAMAN)
ACTIVITIES = st.sampled_from(["active", "resting", "asleep"])
FOUNTS = st.sampled_from([None, *FORCES])


def settle(state, number, random):
    """Makes the waiting choice in some legal way."""
    play = state.rulings[number].play
    choice = play.choices[0]
    most = due(state, play, choice)
    points = random.randint(0, most)
    if choice.kind == "spend":
        made = creation(f"Made {number}", 0, 3 * points, 0) if play.terms.force == "Genesis" else None
        return act(state, Spend(ruling=number, siphoned=points, creation=made))
    if choice.kind == "fate":
        return act(state, NameFate(ruling=number, death=random.random() < 0.2, injury=random.randint(0, 60)))
    if choice.kind == "deal":
        return act(state, DealInjury(ruling=number, points=points))
    if choice.kind == "death":
        return act(state, ConfirmDeath(ruling=number, confirmed=random.random() < 0.5))
    parts = {name: {} for name in play.names(choice.side) if name in state.characters}
    for name, part in parts.items():
        for force in random.sample(FORCES, 3):
            part[force] = min(most, state.characters[name].now[force])
            most -= part[force]
    return act(state, DivideInjury(ruling=number, parts=parts))


def move(state, random):
    unsettled = [number for number, ruling in state.rulings.items() if ruling.status == "open"]
    if unsettled and random.random() < 0.7:
        return settle(state, random.choice(unsettled), random)
    lead, other, ally = random.sample(list(state.characters), 3)
    points, number = random.randint(1, 25), random.randint(1, len(state.rulings) or 1)
    made = creation(f"Made {len(state.rulings) + 1}", points, points, points)
    moves = [
        lambda: commit(state, "Weapon", [lead, ally], [other], counter=True),
        lambda: commit(state, "Sorcery", "Vey", [other], points=points, counter=True),
        lambda: commit(state, "Channel", [lead], [other], force=random.choice(FORCES)),
        lambda: commit(state, "Conjuration", "Pip", points=points, creation=made),
        lambda: wait(state, 20 * points, "resting"),
        lambda: act(state, Void(ruling=number, reason="a slip")),
        lambda: act(state, Correct(ruling=number, reason="a slip", terms=Terms(approach="Sorcery", points=points))),
        lambda: act(state, Dismiss(name=lead)),
    ]
    return random.choice(moves)()


def evening(random):
    state = START
    for _ in range(25):
        with suppress(AdjudicatorError):
            state = move(state, random)
        yield state


@given(st.randoms(use_true_random=True))
def test_no_force_goes_below_zero_or_above_full(random):
    for state in evening(random):
        for one in state.characters.values():
            for force in FORCES:
                assert 0 <= one.now[force] <= one.full[force]
                assert sum(wound[force] for wound in one.wounds.values()) == one.full[force] - one.now[force]


@given(st.randoms(use_true_random=True))
def test_voiding_every_ruling_in_any_order_makes_everyone_whole(random):
    *_, state = evening(random)
    standing = [number for number, ruling in state.rulings.items() if ruling.status != "void"]
    # A conjuration waits until its creation's own rulings are void.
    for number in [*random.sample(standing, len(standing)), *reversed(standing)]:
        with suppress(RuleError):
            state = act(state, Void(ruling=number, reason="a dream"))
    assert all(ruling.status == "void" for ruling in state.rulings.values())
    assert all(one.now == one.full and not one.made_in for one in state.characters.values())


@given(st.randoms(use_true_random=True))
def test_a_sheets_history_always_adds_up_to_its_health(random):
    for state in evening(random):
        for one in state.characters.values():
            past = history_of(one)
            assert replayed(one, past.start, past.events) == one


@given(st.randoms(use_true_random=True), st.integers(1, 2000))
def test_a_correction_that_changes_nothing_moves_nothing(random, minutes):
    lead, other = random.sample(["Vey", "Shaman"], 2)
    state = commit(START, "Sorcery", lead, other, points=random.randint(1, 40), counter=True)
    while waiting(state):
        state = settle(wait(state, random.randint(1, 300)), 1, random)
    state = wait(state, minutes)
    after = step(state, Correct, reason="a slip")
    assert (after.characters, waiting(after)) == (state.characters, [])


@given(
    st.tuples(*[st.integers(0, 12)] * 3),
    st.lists(st.integers(1, 200), min_size=2, max_size=5),
    ACTIVITIES,
    FOUNTS,
    st.booleans(),
)
def test_splitting_a_stretch_of_time_changes_nothing(current, stretches, activity, fount, one_point):
    start = table(sheet("Ann", 12, 12, 12, now=current), one_point_per_interval=one_point)
    state = start = wait(start, 7)
    for minutes in stretches:
        state = wait(state, minutes, activity, fount)
    assert state == wait(start, sum(stretches), activity, fount)


@given(st.randoms(use_true_random=True))
def test_no_loop_of_channelling_and_conjuring_makes_points_from_nothing(random):
    makers = [sheet(name, 0, 40, 1, channel={"Genesis": 20}, forms=("Conjuration",)) for name in ("Ann", "Bo")]
    state = table(*makers)
    for _ in range(12):
        points = random.randint(1, 10)
        lead, other = random.sample(list(state.characters), 2)
        with suppress(RuleError):
            idol = creation(f"Idol {len(state.rulings)}", 0, 3 * points, 0)
            state = commit(state, "Conjuration", [lead], points=points, creation=idol)
        with suppress(RuleError):
            state = commit(state, "Channel", [lead], [other], force="Genesis")
            if waiting(state):
                state = settle(state, len(state.rulings), random)
    spent = 80 - now(state, "Ann")[1] - now(state, "Bo")[1]
    assert sum(one.balance for one in state.characters.values() if one.maker) == 3 * spent
