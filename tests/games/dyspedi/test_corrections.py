"""Correcting and voiding older rulings."""

import pytest

from assistant.errors import InputError, RuleError
from assistant.games.dyspedi import (
    AddCharacter,
    Agree,
    AskAgain,
    Configure,
    ConfirmDeath,
    Correct,
    DealInjury,
    Dismiss,
    EditCharacter,
    NameFate,
    Part,
    Settings,
    Spend,
    Terms,
    Void,
)
from assistant.games.dyspedi.rules.history import MOST_EVENTS_KEPT
from assistant.games.dyspedi.rules.play import Ruling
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
    declare,
    divide,
    foe,
    forces,
    latest,
    now,
    plan,
    sheets,
    skills,
    step,
    table,
    wait,
    waiting,
)

ALL = table(ASH, VEY, MOR, PIP, HOUND, RAIDER, SHAMAN)
NO_SHIELD = plan([Part(name="Ash", guard="neither")], "Raider", counter=True)


def bolt(state, points):
    return commit(state, "Sorcery", "Vey", points=points, obstacle=1)


def bolt_of(points):
    return Terms(approach="Sorcery", points=points, obstacle=1)


def duel(**fate):
    """Ash beats the raider, and takes 10 on Stasis."""
    state = step(commit(ALL, "Weapon", "Ash", "Raider", counter=True), NameFate, **fate)
    state = step(state, DealInjury, points=10)
    return divide(step(state, ConfirmDeath) if fate.get("death") else state, Ash=(0, 0, 10))


def wolf(state):
    return commit(state, "Conjuration", "Pip", points=10, effect="creature", creation=creation("Wolf", 10, 10, 10))


def void(state, *numbers):
    return act(state, *(Void(ruling=number, reason="a slip") for number in numbers))


def correct(state, **fields):
    return act(state, Correct(ruling=1, reason="a slip", **fields))


def test_voiding_returns_points_lifts_a_death_and_unmakes_a_creation():
    assert void(wolf(duel(death=True)), 1, 2).characters == ALL.characters


def test_a_ruling_is_voided_once():
    with pytest.raises(RuleError, match="is void"):
        void(bolt(ALL, 5), 1, 1)


@pytest.mark.parametrize("hours", [0, 4, 10])
def test_healed_points_are_not_refunded_twice(hours):
    assert now(void(bolt(wait(bolt(ALL, 10), 60 * hours + 1), 7), 1), "Vey")[0] == 33


def test_one_refund_does_not_hide_the_healing_of_another_wound():
    state = wait(void(bolt(bolt(ALL, 10), 10), 1), 600)
    assert now(void(bolt(state, 7), 2), "Vey")[0] == 33


def test_points_that_the_gm_gave_back_are_not_refunded_twice():
    state = act(bolt(ALL, 10), EditCharacter(name="Vey", changes={"now": {"Entropy": 40}}))
    assert now(void(bolt(state, 7), 1), "Vey")[0] == 33


def test_voiding_leaves_a_later_fate_of_the_same_wording():
    state = step(commit(duel(), "Weapon", "Ash", "Raider"), NameFate)
    assert void(state, 1).characters["Raider"].condition == "beaten"


def test_voiding_leaves_a_later_namesake_of_its_creation():
    assert "Wolf" in void(wolf(act(wolf(ALL), Dismiss(name="Wolf"))), 1).characters


def test_later_fights_keep_their_winners():
    state = commit(duel(), "Weapon", [Part(name="Shaman", sorcery=7)], "Ash")
    assert latest(state).outcome.victor == 0
    assert void(state, 1).rulings[2] == correct(state, plan=plan("Ash", "Raider")).rulings[2] == state.rulings[2]


@pytest.mark.parametrize("minutes", [1, 270, 6000])
@pytest.mark.parametrize("death", [False, True])
def test_a_correction_that_keeps_the_margins_asks_nothing_and_moves_nothing(minutes, death):
    state = wait(duel(death=death), minutes)
    after = correct(state, plan=plan([Part(name="Ash", guard="Parry")], "Raider", counter=True))
    assert (after.characters, after.rulings[1].status) == (state.characters, "done")


def test_only_the_choices_that_a_correction_changes_are_asked_again():
    state = correct(duel(death=True), plan=plan("Ash", [Part(name="Raider", guard="neither")], counter=True))
    assert waiting(state) == []
    state = correct(state, plan=NO_SHIELD.but(against=(Part(name="Raider", guard="neither"),)))
    assert (waiting(state), state.characters["Raider"].dead) == ([("deal", 1, 40)], True)


def test_a_new_victor_names_a_new_fate():
    state = correct(duel(death=True), plan=NO_SHIELD)
    assert (waiting(state), sheets(state)) == ([("fate", 1, 0), ("deal", 0, 30)], sheets(ALL))


def test_an_injury_asked_again_is_not_taken_again_once_healed():
    unguarded = NO_SHIELD.but(against=(Part(name="Raider", guard="neither"),))
    state = step(correct(wait(duel(), 600), plan=unguarded), DealInjury, points=12)
    assert now(divide(state, Ash=(0, 0, 12)), "Ash") == (50, 10, 38)


@pytest.mark.parametrize(("points", "entropy"), [(2, 33), (6, 31), (10, 27), (12, 25)])
def test_a_corrected_spend_counts_what_has_healed(points, entropy):
    state = bolt(wait(bolt(ALL, 10), 240), 7)
    assert now(correct(state, terms=bolt_of(points)), "Vey")[0] == entropy


def test_correcting_down_and_back_up_wounds_nobody():
    state = correct(correct(wait(bolt(ALL, 10), 600), terms=bolt_of(2)), terms=bolt_of(10))
    assert now(state, "Vey")[0] == 40


def test_a_correction_that_would_overdraw_is_refused():
    with pytest.raises(RuleError, match="overdraw Vey, who would have 29 Entropy when ruling 2 takes 30"):
        correct(bolt(bolt(ALL, 10), 30), terms=bolt_of(11))


def test_the_plan_follows_corrected_terms():
    state = correct(commit(ALL, "Steal", "Pip", obstacle=45), terms=Terms(approach="Performance", obstacle=45))
    assert latest(state).outcome.totals == (80, 45)
    state = correct(bolt(ALL, 10), terms=Terms(approach="Weapon", obstacle=1))
    assert (latest(state).outcome.totals, now(state, "Vey")[0]) == ((45, 1), 40)


@pytest.mark.parametrize("stage", [declare, commit])
def test_a_correction_may_leave_the_precedent_alone(stage):
    state = correct(stage(ALL, "Sorcery", "Vey", points=10, obstacle=1), terms=bolt_of(3), precedent_too=False)
    assert (state.rulings[1].terms.points, latest(state).terms.points) == (10, 3)


def test_a_correction_uses_the_settings_of_the_time():
    state = act(commit(ALL, "Survival", "Ash", obstacle=40), Configure(settings=Settings(ties_go_to_defender=True)))
    assert latest(correct(state, terms=Terms(approach="Steal", obstacle=50))).outcome.victor is None


def test_a_correction_neither_heals_a_creation_nor_brings_it_back():
    state = act(wolf(ALL), EditCharacter(name="Wolf", changes={"now": {"Entropy": 4}}))
    stronger = latest(state).terms.corrected({"points": 12})
    assert now(correct(state, terms=stronger), "Wolf") == (4, 12, 12)
    assert "Wolf" not in correct(act(state, Dismiss(name="Wolf")), terms=stronger).characters


def test_a_correction_keeps_the_extra_questions():
    state = step(commit(ALL, "Necromancy", "Mor", points=3, effect="questions"), AskAgain)
    assert now(correct(state, terms=Terms(approach="Necromancy", points=2, effect="questions")), "Mor")[2] == 57


def test_a_correction_keeps_a_siphon_spent_on_a_bystander():
    state = step(commit(ALL, "Channel", "Vey", "Shaman", force="Entropy"), Spend, siphoned=15, own=2, target="Raider")
    state = step(state, NameFate)
    after = correct(state, plan=plan([Part(name="Vey", guard="Dodge")], "Shaman"))
    assert (after.characters, waiting(after)) == (state.characters, [])
    assert void(after, 1).characters == ALL.characters


def test_a_ruling_can_be_corrected_after_a_servant_in_it_is_dismissed():
    state = act(commit(ALL, "Survival", "Pip Hound", obstacle=40), Dismiss(name="Hound"))
    state = correct(state, terms=Terms(approach="Survival", obstacle=30))
    assert (latest(state).outcome.victor, "Hound" in state.characters) == (0, False)


def test_a_stored_ruling_is_corrected_as_a_fresh_one_is():
    state = duel(death=True)
    stored = state.with_ruling(Ruling.model_validate_json(state.rulings[1].model_dump_json()))
    stored = stored.with_characters(
        *(one.model_validate_json(one.model_dump_json()) for one in state.characters.values())
    )
    assert correct(stored, plan=NO_SHIELD) == correct(state, plan=NO_SHIELD)


def test_time_that_healed_a_voided_wound_heals_the_next_instead():
    assert now(void(wait(bolt(bolt(ALL, 10), 10), 600), 1), "Vey")[0] == 40


@pytest.mark.parametrize(("hours", "entropy"), [(5, 33), (12, 40)])
def test_points_that_a_correction_adds_have_healed_as_they_would_have(hours, entropy):
    assert now(correct(wait(bolt(ALL, 2), 60 * hours), terms=bolt_of(12)), "Vey")[0] == entropy


def test_someone_whom_a_correction_brings_in_acts_and_pays_at_the_time_of_the_ruling():
    state = commit(bolt(wait(ALL, 90), 10), "Sorcery", "Shaman", points=25, obstacle=1)
    after = correct(wait(state, 240), plan=plan("Shaman"))
    assert (now(after, "Vey")[0], now(after, "Shaman")[0]) == (40, 9)
    after = correct(wait(state, 240), plan=plan("Shaman"), terms=Terms(approach="Steal", obstacle=1))
    assert after.rulings[1].play.outcome.totals == (40, 1)


def test_someone_whose_death_is_voided_has_healed_since():
    state = commit(commit(ALL, "Sorcery", "Shaman", points=10, obstacle=1), "Weapon", "Ash", "Shaman")
    state = wait(step(step(state, NameFate, death=True), ConfirmDeath), 240)
    assert (now(state, "Shaman")[0], now(void(state, 2), "Shaman")[0]) == (30, 34)


@pytest.mark.parametrize(("typed", "after"), [({"Entropy": 25}, 25), ({"Entropy": 30, "Stasis": 1}, 40)])
def test_a_value_that_an_edit_changed_stands_and_one_that_it_repeated_does_not(typed, after):
    state = act(bolt(ALL, 10), EditCharacter(name="Vey", changes={"now": typed}))
    assert now(void(state, 1), "Vey")[0] == after


def two_fates():
    state = step(commit(ALL, "Weapon", "Ash", "Raider"), NameFate, fate="bound")
    return step(commit(state, "Weapon", "Ash", "Raider"), NameFate, fate="maimed")


@pytest.mark.parametrize(("numbers", "condition"), [((1,), "maimed"), ((2,), "bound"), ((1, 2), ""), ((2, 1), "")])
def test_the_latest_fate_that_is_not_void_stands(numbers, condition):
    assert void(two_fates(), *numbers).characters["Raider"].condition == condition


def test_correcting_the_earlier_of_two_fates_leaves_the_later():
    missed = correct(two_fates(), plan=plan("Pip", "Raider"))
    assert [state.characters["Raider"].condition for state in (missed, void(missed, 2))] == ["maimed", ""]
    again = act(correct(two_fates(), plan=plan("Ash Mor", "Raider")), NameFate(ruling=1, fate="gagged"))
    assert [state.characters["Raider"].condition for state in (again, void(again, 2))] == ["maimed", "gagged"]


def test_an_injury_asked_again_counts_from_today_if_it_could_not_have_been_borne_then():
    state = act(ALL, EditCharacter(name="Raider", changes={"now": {"Genesis": 0}}))
    state = wait(step(commit(state, "Weapon", "Ash", "Raider"), NameFate), 300)
    state = step(correct(state, plan=plan("Ash Mor", "Raider")), NameFate, injury=4)
    assert now(divide(state, Raider=(0, 4, 0)), "Raider")[1] == 1


def test_a_conjuration_is_not_taken_back_while_its_creation_has_acted():
    state = commit(wolf(ALL), "Weapon", "Wolf", obstacle=1)
    with pytest.raises(RuleError, match="Wolf has since taken part in ruling 2"):
        void(state, 1)
    with pytest.raises(RuleError, match="Wolf has since taken part in ruling 2"):
        correct(state, terms=Terms(approach="Performance", obstacle=1))
    assert void(state, 2, 1).characters == void(act(state, Dismiss(name="Wolf")), 1).characters == ALL.characters


def test_a_conjuration_is_not_taken_back_while_its_creation_has_made_another():
    state = act(wolf(ALL), AddCharacter(character=HOUND.but(name="Pup", maker="Wolf")))
    with pytest.raises(RuleError, match="Wolf has since made Pup"):
        void(state, 1)
    assert void(act(state, Dismiss(name="Pup")), 1).characters == ALL.characters


def test_corrected_points_resize_a_creation_in_proportion():
    state = commit(ALL, "Conjuration", "Pip", points=10, creation=creation("Boat", 0, 10, 20))
    state = correct(
        state, terms=Terms(approach="Necromancy", points=10), plan=plan("Mor", creation=creation("Boat", 0, 10, 20))
    )
    boat = state.characters["Boat"]
    assert (boat.full, boat.kind, boat.maker) == (forces(0, 3, 7), "undead", "Mor")


def test_a_corrected_design_changes_each_skill_that_has_not_been_edited_since():
    def design(**ratings):
        return creation("Wolf", 10, 10, 10, skills=skills(**ratings))

    state = commit(ALL, "Conjuration", "Pip", points=10, effect="creature", creation=design(Weapon=1, Dodge=1, Steal=1))
    state = act(state, EditCharacter(name="Wolf", changes={"skills": skills(Weapon=1, Dodge=7, Steal=1, Parry=2)}))
    state = correct(state, plan=plan("Pip", creation=design(Weapon=5, Dodge=5, Artistry=3)))
    assert state.characters["Wolf"].skills == skills(Weapon=5, Dodge=7, Parry=2, Artistry=3)


def test_a_correction_with_only_a_reason_changes_nothing():
    agreed = step(declare(ALL, "Weapon", "Ash Mor", "Raider"), Agree, character="Mor")
    assert correct(agreed) == agreed


@pytest.mark.parametrize("stage", [declare, commit])
def test_a_ruling_corrected_to_be_against_a_sheet_keeps_no_obstacle(stage):
    ruling = correct(stage(ALL, "Weapon", "Ash", obstacle=45), plan=plan("Ash", "Raider")).rulings[1]
    assert ruling.terms == ruling.play.terms == Terms(approach="Weapon")


def test_a_correction_that_adds_a_caster_keeps_the_extra_questions():
    state = step(commit(ALL, "Necromancy", "Mor", points=3, effect="questions"), AskAgain)
    state = correct(state, plan=plan(["Mor", Part(name="Ash", points=1)], override="a charm"))
    assert (now(state, "Mor")[2], now(state, "Ash")[2]) == (57, 39)


def long_after(state):
    """Pushes all that has happened to Vey and Ash out of their histories."""
    for _ in range(MOST_EVENTS_KEPT + 1):
        state = commit(state, "Survival", "Vey Ash Raider", obstacle=1)
    return state


@pytest.mark.parametrize(("points", "entropy"), [(2, 40), (6, 38), (12, 32)])
def test_a_ruling_older_than_a_sheets_history_settles_only_what_had_not_healed(points, entropy):
    state = long_after(wait(bolt(ALL, 10), 270))
    assert len(state.characters["Vey"].history.events) == MOST_EVENTS_KEPT
    assert now(void(state, 1), "Vey")[0] == 40
    state = correct(state, terms=bolt_of(points))
    assert now(state, "Vey")[0] == entropy
    assert now(correct(state, terms=bolt_of(10)), "Vey")[0] == 34


def test_a_fate_older_than_a_sheets_history_stands_or_falls_with_its_ruling():
    state = long_after(wait(duel(fate="bound"), 90))
    same = correct(state, plan=plan([Part(name="Ash", guard="Parry")], "Raider", counter=True))
    assert same.characters == state.characters
    assert correct(state, plan=NO_SHIELD).characters["Raider"].condition == ""
    assert sheets(void(state, 1)) == sheets(ALL)


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ({"approach": "Weapon"}, {}, "Entropy + Weapon"),
        ({"approach": "Weapon"}, {"approach": " dodge "}, "Stasis + Dodge"),
        ({"approach": "Steal", "obstacle": 30}, {"approach": "Riding"}, "Entropy + Riding against 30"),
        ({"approach": "Sorcery", "points": 4}, {"points": "6"}, "Sorcery, 6 Entropy: an attack of 60"),
        ({"approach": "Sorcery", "points": 4, "obstacle": 9}, {"approach": "Weapon"}, "Entropy + Weapon against 9"),
        (
            {"approach": "Sorcery", "points": 4, "obstacle": 9},
            {"approach": "Conjuration"},
            "Conjuration, 4 Genesis: item of 12 Balance",
        ),
        (
            {"approach": "Necromancy", "points": 4, "effect": "questions"},
            {"points": 2},
            "Necromancy, 2 Stasis: 2 questions",
        ),
    ],
)
def test_corrected_terms_change_only_what_is_named_and_what_must_follow(before, changes, after):
    assert str(Terms(**before).corrected(changes)) == after


def test_corrected_terms_invent_no_points_though_a_draft_starts_with_one():
    with pytest.raises(InputError, match="needs the points"):
        Terms(approach="Weapon").corrected({"approach": "Sorcery"})
    assert Terms(approach="Weapon").revised({"approach": "Sorcery"}).points == 1


def test_voiding_two_fates_from_before_the_history_lifts_both_in_either_order():
    state = table(ASH, foe("Thug", 10, 10))
    for fate in ("tied up", "gagged"):
        state = step(commit(state, "Weapon", "Ash", "Thug"), NameFate, fate=fate)
    state = state.with_characters(*(one.but(history=None) for one in state.characters.values()))
    for order in [(1, 2), (2, 1)]:
        after = act(state, *(Void(ruling=number, reason="a dream") for number in order))
        assert after.character("Thug").condition == ""
