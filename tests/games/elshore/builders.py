"""Tables and rulings for the pure functions. The lead is Ilue unless a test says otherwise."""

from assistant.games.elshore import (
    Character,
    Command,
    Commit,
    Configure,
    EditCharacter,
    Move,
    Place,
    Roll,
    Settings,
    Terms,
)
from assistant.games.elshore.rules import checks, commands, pricing, resolver
from assistant.games.elshore.rules.play import Ruling
from assistant.games.elshore.rules.world import World
from assistant.games.state import State


def sheet(name="Ilue", **fields):
    """Level 3, with six dice in Formcraft."""
    return Character(name=name, **{"level": 3, "focus": 3, "dots": {"Formcraft": 3}} | fields)


def table(*sheets, minutes=0, settings=None, **place):
    world = World(minutes=minutes, settings=Settings(**settings or {}), place=Place(**place))
    return State(world, {one.name: one for one in sheets or [sheet()]}, {})


def terms(cost=60, attunement="Formcraft", difficulty=None):
    return Terms(attunement=attunement, cost=cost, difficulty=difficulty)


def scripted_dice(ruling, count, sides):
    return tuple((ruling + 3 * die) % sides + 1 for die in range(count))


def act(state, *actions):
    for action in actions:
        state = resolver.apply(state, action, scripted_dice).state
    return state


def summary(state, action):
    return resolver.apply(state, action, scripted_dice).summary


def assess(state, cost=60, attunement="Formcraft", difficulty=None, caster="Ilue", **command):
    return checks.assess(state, terms(cost, attunement, difficulty), Command(caster=caster, **command))


def quoted(state, cost=60, attunement="Formcraft", difficulty=None, intent="Seal this door", caster="Ilue", **command):
    """Rulings are numbered from 1."""
    ruled = pricing.complete(state.world, terms(cost, attunement, difficulty))
    ruling = Ruling(id=len(state.rulings) + 1, intent=intent, terms=ruled)
    return state.with_ruling(commands.begin(state, ruling, Command(caster=caster, **command)))


def committed(state, *ruled, **command):
    state = quoted(state, *ruled, **command)
    return act(state, Commit(ruling=len(state.rulings), for_all=True))


def rolled(state, *faces):
    """Rolls the latest ruling, with the scripted dice if no faces are given."""
    return act(state, Roll(ruling=len(state.rulings), faces=faces or None))


def botched(state):
    return rolled(state, *[1] * play(state).quote.dice)


def moved(state, **place):
    return act(state, Move(place=Place(**place)))


def edited(state, name="Ilue", **changes):
    return act(state, EditCharacter(name=name, changes=changes))


def configured(state, **settings):
    return act(state, Configure(settings=Settings(**settings)))


def play(state):
    return state.rulings[len(state.rulings)].play


def books(state, name="Ilue"):
    """Current and Reserved."""
    return state.characters[name].credits, state.characters[name].reserved


def actives(state):
    return [one.active for one in state.characters.values()]
