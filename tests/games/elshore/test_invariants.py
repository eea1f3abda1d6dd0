"""What holds after any sequence of actions, on the pure functions and in a campaign file."""

import tempfile
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Campaign
from assistant.errors import InputError, RuleError
from assistant.games import elshore as game
from tests.games.elshore.builders import act, books, quoted, sheet, table, terms

DOTS = {"Formcraft": 2, "Sovereignty": 1}
PARTY = [sheet(dots=DOTS), sheet("Tam", species="Maan", tokens=["relic"], dots=DOTS), sheet("Bo", dots=DOTS, biotech=1)]
ATTUNEMENTS = ["Formcraft", "Sovereignty", "Formcraft + Sovereignty", "Universal"]
EDITS = [{"level": 1}, {"level": 5}, {"credits": 0}, {"credits": 999}, {"isuule": 10}, {"place": {"density": "Thin"}}]
BOX = game.Feed(source="Ïsuulë", credits=50, isuule=True)

names = st.sampled_from([one.name for one in PARTY])
any_terms = st.builds(terms, st.integers(1, 200), st.sampled_from(ATTUNEMENTS))
commands = st.builds(
    lambda order, count, feeds: game.Command(caster=order[0], helpers=order[1:count], feeds=feeds),
    st.permutations([one.name for one in PARTY]),
    st.integers(1, 3),
    st.sampled_from([(), (BOX,)]),
)
numbers = st.integers(1, 3)
actions = st.one_of(
    st.builds(game.Commit, ruling=numbers, for_all=st.booleans()),
    st.builds(game.Roll, ruling=numbers),
    st.builds(game.Roll, ruling=numbers, successes=st.just(0), ones=st.just(3)),
    st.builds(game.SettleBacklash, ruling=numbers, lockout=st.booleans()),
    st.builds(game.Requote, ruling=numbers, command=st.none() | commands),
    st.builds(game.Withdraw, ruling=numbers, character=names),
    st.builds(game.Decline, ruling=numbers),
    st.builds(game.Correct, ruling=numbers, terms=any_terms, reason=st.just("Misjudged"), precedent_too=st.booleans()),
    st.builds(game.Void, ruling=numbers, reason=st.just("A mistake")),
    st.builds(game.EditCharacter, name=names, changes=st.sampled_from(EDITS)),
    st.builds(game.PassToken, action=st.just("pass-token"), token=st.just("relic"), giver=names, taker=names),
    st.builds(game.Advance, minutes=st.integers(1, 1000)),
    st.builds(game.Midnight, name=st.none() | names),
    st.builds(game.Configure, settings=st.builds(game.Settings, shares_count_above=st.sampled_from([0, 3000]))),
)
# Three rulings, each committed at once or left as a quote, so that the actions have something to work on.
openings = st.lists(st.tuples(any_terms, commands, st.booleans()), min_size=3, max_size=3)
sequences = st.lists(actions, min_size=8, max_size=20)


def allowed(ruled, command):
    return command.but(helpers=()) if ruled.universal else command


def history(opening, sequence):
    states = [table(*PARTY)]
    for number, (ruled, command, commits) in enumerate(opening, 1):
        states.append(quoted(states[-1], ruled.cost, ruled.attunement, **dict(allowed(ruled, command))))
        with suppress(RuleError):
            states.append(act(states[-1], *[game.Commit(ruling=number, for_all=True)] * commits))
    for action in sequence:
        with suppress(RuleError, InputError):
            states.append(act(states[-1], action))
    return states


def check_books(state):
    waiting = [one.play for one in state.rulings.values() if one.status == "open" and one.play.stage == "committed"]
    for name, payer in state.characters.items():
        assert 0 <= payer.reserved <= payer.credits <= max(payer.maximum, payer.reserved)
        assert payer.reserved == sum(one.quote.bills[name] for one in waiting if one.paid_on.get(name) == payer.refills)
        assert 0 <= payer.isuule <= state.world.settings.isuule_boxes


@given(openings, sequences)
def test_the_books_always_balance_and_the_same_actions_give_the_same_table(opening, sequence):
    states = history(opening, sequence)
    for state in states:
        check_books(state)
    assert history(opening, sequence) == states


def seated(folder, opening):
    campaign = Campaign.create(Path(folder) / "elshore.db")
    for one in PARTY:
        campaign.act(game.AddCharacter(character=one))
    for ruled, command, commits in opening:
        ruling = campaign.confirm("Seal this door", ruled, allowed(ruled, command))
        if commits:
            with suppress(RuleError):
                campaign.act(game.Commit(ruling=ruling.id, for_all=True))
    return campaign


def contents(campaign):
    """Without the real date, which may change during a test."""
    return deepcopy((campaign.state.with_world(campaign.state.world.but(evening=None)), campaign.rulings()))


@settings(max_examples=12)
@given(openings, sequences)
def test_a_refusal_changes_nothing_and_undo_restores(opening, sequence):
    with tempfile.TemporaryDirectory() as folder:
        campaign, earlier = seated(folder, opening), []
        for action in sequence:
            before, log = contents(campaign), campaign.log(1)
            try:
                campaign.act(action)
                earlier.append(before)
            except (RuleError, InputError):
                assert (contents(campaign), campaign.log(1)) == (before, log)
        assert contents(Campaign(campaign.path)) == contents(campaign)
        for before in reversed(earlier):
            campaign.undo()
            assert contents(campaign) == before


@pytest.mark.parametrize("midnight", [game.Midnight(), game.Midnight(name="Ilue")])
@pytest.mark.parametrize("later", [game.Roll(ruling=1), game.Correct(ruling=1, terms=terms(200), reason="Misjudged")])
def test_midnight_cannot_be_undone_from_under_a_later_step(tmp_path, midnight, later):
    campaign = seated(tmp_path, [(terms(), game.Command(caster="Ilue"), True)])
    entry = campaign.act(midnight)
    campaign.act(later)
    with pytest.raises(RuleError, match="builds on"):
        campaign.undo(entry.id)
    campaign.undo()
    campaign.undo()
    assert books(campaign.state) == (300, 60)
