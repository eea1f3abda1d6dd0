"""After any mix of void, correct and undo, the books match a campaign in which nothing needed putting right."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from assistant import Campaign
from assistant.campaign.actions import RemoveCharacter, RenameCharacter, Undo
from assistant.errors import InputError, RuleError
from assistant.games.actions import Action, Step
from assistant.games.elshore import (
    AddCharacter,
    Advance,
    Command,
    Commit,
    Configure,
    Correct,
    EditCharacter,
    Feed,
    Midnight,
    Roll,
    Settings,
    SettleBacklash,
    Terms,
    Void,
)
from tests.games.elshore.builders import sheet

DOTS = {"Sovereignty": 3, "Formcraft": 1}
BOX = Feed(source="Ïsuulë", credits=30, isuule=True)
COSTS = [27, 8, 60, 110, 220]
ATTUNEMENTS = ["Sovereignty", "Formcraft", "Sovereignty + Formcraft"]
EDITS = [
    *({"level": level} for level in (1, 2, 4)),
    *({"credits": credits} for credits in (40, 100, 200)),
    *({"isuule": boxes} for boxes in (0, 2)),
    {"level": 1, "credits": 90},
    {"locked_out_by": None},
    {"dots": {"Sovereignty": 1, "Aegis": 2}},
]
CORRECTIONS = [
    *({"cost": cost} for cost in COSTS),
    *({"attunement": attunement} for attunement in (*ATTUNEMENTS, "Aegis")),
    {"difficulty": 9},
]
HOUSE_RULES = [Settings(cost_step="double"), Settings(shares_count_above=0), Settings(combined_dots="lowest")]


@dataclass
class Done:
    """An action that was accepted, with the permanent id behind each name at the time."""

    action: Action
    ids: dict[str, str]


@dataclass
class Evening:
    """A campaign played at random, and what was done in it and has not been undone."""

    campaign: Campaign
    data: st.DataObject
    standing: dict[int, Done] = field(default_factory=dict)
    ruled: dict[int, tuple[Terms, Command]] = field(default_factory=dict)

    def pick(self, options):
        return self.data.draw(st.sampled_from(list(options)))

    def attempt(self, action):
        """Takes an action and returns whether it was accepted. A refusal must have changed nothing."""
        ids = ids_by_name(self.campaign)
        before = self.campaign.path.read_bytes()
        try:
            entry = self.campaign.act(action)
        except (RuleError, InputError):
            assert self.campaign.path.read_bytes() == before
            return False
        if isinstance(action, Undo):
            del self.standing[action.entry]
        else:
            self.standing[entry.id] = Done(action, ids | ids_by_name(self.campaign))
        return True

    def someone(self):
        return self.pick(self.campaign.state.characters or ["Nobody"])

    def some_ruling(self):
        """Returns a ruling that is not void, while there is one."""
        rulings = self.campaign.rulings()
        return self.pick([ruling for ruling in rulings if ruling.status != "void"] or rulings)

    def command(self):
        """Rules and commits, and often goes straight on to the roll and the backlash."""
        lead = self.someone()
        helpers = [name for name in self.campaign.state.characters if name != lead][: self.pick([0, 1])]
        # The override lets a lead who is already locked out earn a second lockout.
        command = Command(caster=lead, helpers=helpers, feeds=self.pick([[], [BOX]]), override=self.pick(["", "Yes"]))
        terms = Terms(attunement=self.pick(ATTUNEMENTS), cost=self.pick(COSTS), difficulty=6)
        try:
            number = self.campaign.confirm("Seal this door", terms, command).id
        except (RuleError, InputError):
            return
        self.ruled[number] = (terms, command)
        if not self.attempt(Commit(ruling=number, for_all=True)):
            self.attempt(Void(ruling=number, reason="Too dear"))
        if self.pick([False, False, True]):
            self.attempt(EditCharacter(name=lead, changes=self.pick(EDITS)))
        for _ in range(self.pick([2, 1, 0])):
            self.next_step(number)

    def next_step(self, number=None):
        ruling = self.campaign.ruling(number or self.pick(self.campaign.state.rulings or self.ruled))
        if ruling.play.stage == "committed":
            self.attempt(roll(self.campaign, ruling.id, botched=self.pick([True, False])))
        else:
            self.attempt(SettleBacklash(ruling=ruling.id, lockout=ruling.play.terms.domains[0] == "Sovereignty"))

    def edit(self):
        self.attempt(EditCharacter(name=self.someone(), changes=self.pick(EDITS)))

    def pass_time(self):
        self.attempt(self.pick([Midnight(), Midnight(name=self.someone()), Advance(minutes=500)]))

    def change_the_party(self):
        name = self.someone()
        newcomer = AddCharacter(character=sheet(self.pick(["Ilue", "Tam"]), dots=DOTS, credits=150))
        self.attempt(self.pick([RemoveCharacter(name=name), newcomer, RenameCharacter(name=name, new_name="Bo")]))

    def configure(self):
        self.attempt(Configure(settings=self.pick(HOUSE_RULES)))

    def void(self):
        self.attempt(Void(ruling=self.some_ruling().id, reason="A mistake"))

    def correct(self):
        ruling = self.some_ruling()
        terms = ruling.play.terms.corrected(self.pick(CORRECTIONS))
        self.attempt(Correct(ruling=ruling.id, terms=terms, reason="Misjudged"))

    def undo(self):
        entries = [entry for entry in reversed(self.standing) if not self.reaches_forward_only(entry)]
        if entries:
            self.attempt(Undo(entry=self.pick(entries)))

    def undo_the_upkeep(self):
        """Tries to undo every edit, midnight and removal, since those are what a void or a correction leans on."""
        for entry, done in reversed(list(self.standing.items())):
            if not isinstance(done.action, Step | AddCharacter) and not self.reaches_forward_only(entry):
                self.attempt(Undo(entry=entry))

    def reaches_forward_only(self, entry):
        """Returns whether an entry changed the settings, whose undoing leaves later prices as they were."""
        action = self.standing[entry].action
        later = [done.action for number, done in self.standing.items() if number > entry]
        if isinstance(action, Configure):
            return any(isinstance(one, Commit) for one in later)
        return False


STEPS = [
    *[Evening.command, Evening.edit, Evening.undo] * 3,
    *[Evening.void, Evening.correct, Evening.next_step, Evening.change_the_party] * 2,
    *[Evening.pass_time, Evening.undo_the_upkeep] * 2,
    Evening.configure,
]


def ids_by_name(campaign):
    snapshot = campaign.snapshot()
    return {name: snapshot.character_id(name) for name in snapshot.names}


def roll(campaign, number, botched):
    if botched:
        return Roll(ruling=number, successes=0, ones=campaign.ruling(number).play.quote.dice)
    return Roll(ruling=number, successes=1)


class Replay:
    """A second campaign, given only what still stands, and on the right terms. Each character is called by their id."""

    def __init__(self, campaign, evening):
        self.campaign = campaign
        self.numbers = {}
        self.ruled = dict(evening.ruled)
        history = list(evening.standing.values())
        rolled = set()
        for action in (done.action for done in history):
            if isinstance(action, Roll):
                rolled.add(action.ruling)
            if isinstance(action, Correct):
                _, command = self.ruled[action.ruling]
                if action.ruling in rolled:
                    command = command.but(override=action.reason)
                self.ruled[action.ruling] = (action.terms, command)
        voided = {done.action.ruling for done in history if isinstance(done.action, Void)}
        self.history = [done for done in history if getattr(done.action, "ruling", None) not in voided]

    def play(self):
        for position, done in enumerate(self.history):
            try:
                self.repeat(done.action, done.ids)
            except RuleError as refusal:
                # A correction may charge more than a pool then held, once that pool has been refilled or retyped.
                overdrawn = "short" in str(refusal) or "credits reserved" in str(refusal)
                assume(not (overdrawn and any(closes_a_pool(later.action) for later in self.history[position + 1 :])))
                raise

    def repeat(self, action, ids):
        match action:
            case Correct() | RenameCharacter():
                pass
            case Commit():
                terms, command = self.ruled[action.ruling]
                command = command.but(caster=ids[command.caster], helpers=tuple(ids[name] for name in command.helpers))
                self.numbers[action.ruling] = self.campaign.confirm("Seal this door", terms, command).id
                self.campaign.act(action.but(ruling=self.numbers[action.ruling]))
            case Roll():
                self.campaign.act(roll(self.campaign, self.numbers[action.ruling], botched=action.successes == 0))
            case Step():
                self.campaign.act(action.but(ruling=self.numbers[action.ruling]))
            case AddCharacter(character=newcomer):
                self.campaign.act(AddCharacter(character=newcomer.but(name=ids[newcomer.name])))
            case EditCharacter() | RemoveCharacter() | Midnight(name=str()):
                self.campaign.act(action.but(name=ids[action.name]))
            case _:
                self.campaign.act(action)


def closes_a_pool(action):
    if isinstance(action, EditCharacter):
        return "credits" in action.changes
    return isinstance(action, Midnight | Advance | RemoveCharacter)


def books(one):
    return one.credits, one.reserved, one.maximum, one.isuule, one.locked_out_by is not None, one.dots


def announced(play):
    """What a ruling charged and, until it is rolled, its dice. A later ruling keeps the die of a voided Ïsuulë box."""
    charged = (play.stage, play.terms, play.quote.price, list(play.quote.bills.values()))
    if play.stage != "committed":
        return charged
    return charged, play.quote.difficulty, play.quote.pool | {"Ïsuulë": None}


@settings(max_examples=50)
@given(st.data())
def test_the_books_are_as_if_nothing_had_needed_putting_right(data):
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Campaign.create(Path(folder) / "played.db"), data)
        for name in ("Ilue", "Tam"):
            evening.attempt(AddCharacter(character=sheet(name, dots=DOTS)))
        evening.command()
        for step in data.draw(st.lists(st.sampled_from(STEPS), min_size=6, max_size=18)):
            step(evening)

        replay = Replay(Campaign.create(Path(folder) / "replayed.db"), evening)
        replay.play()

        played = Campaign(evening.campaign.path)
        ids = ids_by_name(played)
        expected = {name: books(one) for name, one in replay.campaign.state.characters.items()}
        assert {ids[name]: books(one) for name, one in played.state.characters.items()} == expected
        assert played.state.world.minutes == replay.campaign.state.world.minutes
        for number, replayed in replay.numbers.items():
            assert announced(played.ruling(number).play) == announced(replay.campaign.ruling(replayed).play)
