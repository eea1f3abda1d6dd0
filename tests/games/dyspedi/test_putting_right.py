"""In a real campaign, voids, corrections and undos leave the books as if the slip had never been, or are refused."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Campaign
from assistant.campaign.actions import RemoveCharacter, RenameCharacter, Undo
from assistant.errors import AdjudicatorError, RuleError
from assistant.games.dyspedi import (
    AddCharacter,
    Commit,
    ConfirmDeath,
    Correct,
    Dismiss,
    DivideInjury,
    EditCharacter,
    NameFate,
    PassTime,
    SaveGroup,
    Terms,
    Void,
)
from assistant.games.dyspedi.rules.reworking import implicit_plan
from tests.games.dyspedi import model_books as model
from tests.games.dyspedi.builders import creation, forces, now, plan, sheet, skills

# Few enough that namesakes keep turning up.
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
POINTS_IN_EACH_FORCE = 90


def declare(campaign, approach, side, against=(), override="", made=None, **terms):
    chosen = plan([side], against, creation=made, override=override)
    return campaign.confirm("I try", Terms(approach=approach, **terms), chosen).id


class Evening:
    """Plays at random, and holds the campaign to the model after every step."""

    def __init__(self, campaign, random):
        self.campaign = campaign
        self.random = random
        self.changes = {}
        """What each standing entry of the log means to the model."""
        self.actions = {}
        for name in NAMES[:3]:
            self.add(name)

    def play(self, moves):
        kinds = [self.attack, self.conjure, self.settle, self.wait, self.edit, self.void, self.correct, self.undo] * 3
        kinds += [self.add, self.rename, self.remove]
        for _ in range(moves):
            self.random.choice(kinds)()

    def attempt(self, action, meaning):
        """Takes an action. `meaning` is called after it, so that it can look up a newcomer's id."""
        before = self.campaign.snapshot()
        try:
            entry = self.campaign.act(action)
        except AdjudicatorError:
            assert self.campaign.snapshot().position == before.position
            return
        if isinstance(action, Undo):
            self.changes.pop(entry.undoes, None)
            self.actions.pop(entry.undoes, None)
        else:
            self.actions[entry.id] = action
            change = meaning()
            if change:
                self.changes[entry.id] = change
        assert self.books() == model.books(self.changes.values()), entry.summary

    def books(self):
        return {
            self.id(name): model.Sheet(
                name,
                one.full,
                one.now,
                one.meters,
                one.fount_meters,
                one.condition,
                one.dead,
                one.skill("Entropy", "Weapon"),
            )
            for name, one in self.campaign.state.characters.items()
        }

    def id(self, name):
        return self.campaign.snapshot().roster.id_of(name)

    def someone(self):
        return self.campaign.state.characters[self.random.choice(list(self.campaign.state.characters))]

    def some_ruling(self, status=("open", "done")):
        rulings = [ruling for ruling in self.campaign.rulings() if ruling.status in status]
        return self.random.choice(rulings) if rulings else None

    def add(self, name=None):
        name = name or self.random.choice(NAMES)
        newcomer = sheet(name, *[POINTS_IN_EACH_FORCE] * 3)
        self.attempt(AddCharacter(character=newcomer), lambda: model.joins(self.id(name), name, POINTS_IN_EACH_FORCE))

    def attack(self):
        target = self.someone().name
        self.rule("Sorcery", points=self.random.randint(5, 15), against=[target])

    def conjure(self):
        points = self.random.randint(20, 25)
        made = creation(self.random.choice(NAMES), points, points, points)
        self.rule("Conjuration", points=points, effect="creature", made=made)

    def rule(self, approach, **fields):
        try:
            number = declare(self.campaign, approach, self.someone().name, override="anyone may", **fields)
        except RuleError:
            return
        self.settle(self.campaign.ruling(number))
        if self.random.random() < 0.7:
            self.settle(self.campaign.ruling(number))

    def settle(self, ruling=None):
        ruling = ruling or self.some_ruling(["open"])
        if ruling is None or ruling.status != "open":
            return
        number, play = ruling.id, ruling.play
        if not play.committed:
            self.attempt(Commit(ruling=number, for_all=True), lambda: self.commitment(number))
            return
        (name,) = play.names(1)
        loser = self.id(name)
        choice = play.choices[0]
        if choice.kind == "divide":
            action = DivideInjury(ruling=number, parts={name: {"Stasis": choice.points}})
            meaning = model.is_taken(number, "divide", losses={loser: ("Stasis", choice.points)})
        elif choice.kind == "death":
            action = ConfirmDeath(ruling=number)
            meaning = model.is_taken(number, "fate", fates={loser: (play.fate, True)})
        elif self.random.random() < 0.3:
            action, meaning = NameFate(ruling=number, death=True), None
        else:
            action = NameFate(ruling=number, fate=f"fate {number}", injury=self.random.randint(0, 3))
            meaning = model.is_taken(number, "fate", fates={loser: (action.fate, False)})
        self.attempt(action, lambda: meaning)

    def commitment(self, number):
        play = self.campaign.ruling(number).play
        terms, design = play.terms, play.plan.creation
        made = (self.id(design.name), design.name, terms.points) if design else None
        return model.is_taken(
            number, "commit", losses={self.id(play.plan.lead): (terms.force, terms.points)}, made=made
        )

    def wait(self):
        minutes = self.random.choice([7, 45, 130, 600])
        activity = self.random.choice(list(model.GAIN))
        fount = self.random.choice([None, "Entropy", "Genesis"])
        names = self.campaign.state.characters
        action = PassTime(
            minutes=minutes, activities=dict.fromkeys(names, activity), founts=dict.fromkeys(names, fount)
        )
        self.attempt(action, lambda: model.time_passes(minutes, activity, fount))

    def edit(self):
        one = self.someone()
        entropy, full, weapon = one.now["Entropy"], one.full["Entropy"], one.skill("Entropy", "Weapon")
        mended = entropy + 4 if entropy + 4 <= full else entropy - 3
        what, value, changes = self.random.choice(
            [
                ("now", mended, {"now": {"Entropy": mended}}),
                ("full", full + 5, {"full": {"Entropy": full + 5}}),
                ("weapon", weapon + 1, {"skills": skills(Weapon=weapon + 1)}),
                ("condition", one.condition + "!", {"condition": one.condition + "!"}),
                ("dead", not one.dead, {"dead": not one.dead}),
            ]
        )
        action = EditCharacter(name=one.name, changes=changes)
        self.attempt(action, lambda: model.is_edited(self.id(one.name), what, value))

    def rename(self):
        name, new_name = self.someone().name, self.random.choice(NAMES)
        action = RenameCharacter(name=name, new_name=new_name)
        self.attempt(action, lambda: model.is_edited(self.id(new_name), "name", new_name))

    def remove(self):
        one = self.someone()
        character = self.id(one.name)
        if len(self.campaign.state.characters) > 2:
            kind = Dismiss if one.maker else RemoveCharacter
            self.attempt(kind(name=one.name), lambda: model.leaves(character))

    def void(self):
        ruling = self.some_ruling()
        if ruling:
            self.attempt(Void(ruling=ruling.id, reason="a slip"), lambda: model.is_voided(ruling.id))

    def correct(self):
        ruling = self.some_ruling()
        if ruling is None:
            return
        number, play = ruling.id, ruling.play
        terms = play.terms.corrected({"points": max(play.terms.points + self.random.randint(-4, 4), 1)})
        chosen = implicit_plan(play)
        # The clock cannot say whether an edit came before a ruling in which the character had no part.
        edited = any(isinstance(action, EditCharacter) for action in self.actions.values())
        if terms.effect == "attack" and not edited and self.random.random() < 0.5:
            chosen = chosen.but(side=plan([self.random.choice(NAMES[:3])]).side)
        action = Correct(ruling=number, reason="a slip", terms=terms, plan=self.random.choice([chosen, None]))

        def meaning():
            new = self.campaign.ruling(number).play
            if not new.committed:
                return None
            kept = {answer.choice.kind for answer in new.answers}
            changed = (new.terms, new.plan) != (play.terms, play.plan)
            was_finished = changed and ruling.status == "done"
            return model.is_corrected(number, self.id(new.plan.lead), terms.points, kept, was_finished)

        self.attempt(action, meaning)

    def undo(self):
        standing = [entry.id for entry in self.campaign.log(8) if entry.undoable and not entry.undone]
        # The first three stay, so that there is always someone at the table.
        standing = [number for number in standing if number > 3]
        if standing:
            self.attempt(Undo(entry=self.random.choice(standing)), None)


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_after_any_mix_of_voids_corrections_and_undos_the_books_are_as_if_there_had_been_no_slip(random):
    with tempfile.TemporaryDirectory() as folder:
        Evening(Campaign.create(Path(folder) / "game.db", "dyspedi"), random).play(40)


def commit(campaign, *arguments, **fields):
    number = declare(campaign, *arguments, **fields)
    campaign.act(Commit(ruling=number, for_all=True))
    return number


def wolf(campaign):
    made = creation("Wolf", 10, 10, 10, skills=skills(Weapon=5))
    return commit(campaign, "Conjuration", "Pip", points=10, effect="creature", made=made)


def void(number):
    return Void(ruling=number, reason="a slip")


TEN_HOURS = PassTime(minutes=600)
SMALLER_BOLT = Correct(ruling=1, reason="a slip", terms=Terms(approach="Sorcery", points=4, obstacle=1))
MENDING = EditCharacter(name="Vey", changes={"now": {"Entropy": 40}})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (TEN_HOURS, void(1)),
        (TEN_HOURS, SMALLER_BOLT),
        (void(1), TEN_HOURS),
        (SMALLER_BOLT, SMALLER_BOLT),
        (MENDING, MENDING),
        (MENDING, TEN_HOURS),
        (MENDING, void(1)),
        (RemoveCharacter(name="Vey"), void(1)),
        (RemoveCharacter(name="Vey"), Correct(ruling=1, reason="a slip", terms=Terms(approach="Steal", obstacle=1))),
    ],
)
def test_a_step_cannot_be_undone_under_a_later_one_that_counted_on_it(dyspedi, first, second):
    commit(dyspedi, "Sorcery", "Vey", points=10, obstacle=1)
    earlier, later = dyspedi.act(first), dyspedi.act(second)
    with pytest.raises(RuleError, match=f"{later.id}"):
        dyspedi.undo(earlier.id)
    dyspedi.undo(later.id)
    dyspedi.undo(earlier.id)
    assert now(dyspedi.state, "Vey") == (30, 30, 30)


@pytest.mark.parametrize("later_action", [void(1), TEN_HOURS])
def test_a_dismissal_cannot_be_undone_under_a_step_that_would_have_changed_the_creation(dyspedi, later_action):
    wolf(dyspedi)
    dyspedi.act(EditCharacter(name="Wolf", changes={"now": {"Entropy": 4}}))
    dismissal, later = dyspedi.act(Dismiss(name="Wolf")), dyspedi.act(later_action)
    with pytest.raises(RuleError, match=f"{later.id}"):
        dyspedi.undo(dismissal.id)


@pytest.mark.parametrize(("points", "full"), [(10, (10, 10, 25)), (12, (12, 12, 25))])
def test_correcting_a_conjuration_keeps_later_edits_and_a_rename_beside_a_namesake(dyspedi, points, full):
    wolf(dyspedi)
    edits = {"full": {"Stasis": 25}, "skills": skills(Weapon=9, Dodge=3), "npc": True, "condition": "muzzled"}
    dyspedi.act(EditCharacter(name="Wolf", changes=edits))
    dyspedi.act(RenameCharacter(name="Wolf", new_name="Fang"))
    wolf(dyspedi)
    before = dyspedi.state.characters
    dyspedi.act(Correct(ruling=1, reason="a slip", terms=dyspedi.ruling(1).terms.corrected({"points": points})))
    after = dyspedi.state.characters
    assert after["Fang"].but(history=None) == before["Fang"].but(full=forces(*full), now=forces(*full), history=None)
    assert (after["Wolf"], now(dyspedi.state, "Pip")[1]) == (before["Wolf"], 40 - points)


def test_a_creation_that_a_correction_renames_is_the_same_character(dyspedi):
    wolf(dyspedi)
    dyspedi.act(SaveGroup(name="Pack", members=("Wolf", "Hound")))
    commit(dyspedi, "Weapon", "Wolf", obstacle=1)
    made = dyspedi.ruling(1).play.plan.creation.but(name="Dog")
    dyspedi.act(Correct(ruling=1, reason="a slip", plan=plan("Pip", creation=made)))
    assert (dyspedi.state.world.groups["Pack"], dyspedi.ruling(2).character) == (("Dog", "Hound"), "Dog")
    dyspedi.act(void(2))
    dyspedi.act(void(1))
    assert "Dog" not in dyspedi.state.characters


def test_a_correction_of_only_the_plan_leaves_an_amended_precedent(dyspedi):
    commit(dyspedi, "Survival", "Ash", obstacle=45)
    dyspedi.amend(1, {"terms": Terms(approach="Survival", obstacle=30)})
    dyspedi.act(Correct(ruling=1, reason="Mor helped", plan=plan("Ash Mor")))
    ruling = dyspedi.ruling(1)
    assert (ruling.terms.obstacle, ruling.play.outcome.totals) == (30, (100, 45))
