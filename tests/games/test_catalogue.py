import tomllib
from collections import Counter
from statistics import median

import pytest

from assistant.advice.catalogue import built_in, built_in_listing, effects
from assistant.games.amounts import ROUND_NUMBERS
from assistant.games.elshore.rules.terms import DOMAINS, domain_of, rank
from assistant.games.elshore.rules.world import HOUSE_LADDER
from assistant.language.scale import ORDINARY, STEPS
from assistant.resources import CATALOGUE

ELSHORE, DYSPEDI = list(built_in("elshore").values()), list(built_in("dyspedi").values())
UNIVERSAL = "light, water, ration, warmth, cooling, signal, sense, system density, mark, stabilise wound, calm pulse, "
UNIVERSAL += "voice carry"


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_every_entry_is_whole_unique_and_labelled_as_a_house_value(game):
    written = [
        entry
        for path in (CATALOGUE / game).glob("*.toml")
        for entry in tomllib.loads(path.read_text("utf-8"))["operation"]
    ]
    entries = built_in(game).values()
    assert len(written) == len(entries) == len({entry.name for entry in entries})
    assert [e.id for e in entries if not (e.description and e.limits and len(set(e.examples)) >= 5)] == []
    assert {entry.source for entry in entries} == {"House values"}


@pytest.mark.parametrize("domain", DOMAINS)
def test_each_attunement_runs_from_a_trick_to_a_mythic_working(domain):
    entries = [entry for entry in ELSHORE if entry.attunement == domain]
    assert len(entries) >= 30
    assert min(entry.cost for entry in entries) == 5
    assert {rank(entry.cost) for entry in entries} == {0, 1, 2, 3, 4}
    for entry in entries:
        assert entry.cost in ROUND_NUMBERS
        assert entry.scale.keys() == STEPS.keys()
        assert abs(entry.difficulty - HOUSE_LADDER[rank(entry.cost)]) <= 1


def test_every_entry_belongs_to_an_effect_of_its_own_attunement():
    assert {entry.effect for entry in ELSHORE} == effects().keys()
    assert [e.id for e in ELSHORE if not e.universal and domain_of(e.effect) != e.domains[0]] == []


def test_every_effect_has_its_own_words_and_a_rung_for_an_ordinary_request():
    assert len({effect.name for effect in effects().values()}) == len(effects())
    assert all(effect.description and effect.limits for effect in effects().values())
    ordinary = {key: ladder.price(ORDINARY) for key, ladder in built_in_listing("elshore").ladders.items()}
    assert ordinary.keys() == effects().keys()
    assert [key for key, price in ordinary.items() if price.steps or rank(price.amount) != 1] == ["life.regrow"]


def test_the_universal_commands_have_their_rulebook_names_and_no_roll():
    universal = {entry.name.lower(): entry for entry in ELSHORE if entry.universal}
    assert list(universal) == UNIVERSAL.split(", ")
    assert {name for name, entry in universal.items() if entry.cost != 5} == {"water", "ration", "stabilise wound"}
    assert {entry.difficulty for entry in universal.values()} == {None}


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_no_attunement_is_far_dearer_than_another_within_a_tier(tier):
    usual = [median(e.cost for e in ELSHORE if e.attunement == domain and rank(e.cost) == tier) for domain in DOMAINS]
    assert max(usual) <= 2 * min(usual)


def test_only_the_secret_entry_tells_how_heart_fever_is_cured():
    assert [entry.id for entry in ELSHORE if entry.secret] == ["cure-heart-fever"]
    public = [entry.model_dump_json() for entry in ELSHORE if not entry.secret]
    assert not [text for text in public if "heart-fever" in text.lower() and "Sovereignty" in text]


def test_dyspedi_has_benchmarks_for_every_approach():
    assert len(DYSPEDI) >= 80
    assert len(Counter(entry.group for entry in DYSPEDI)) == 15
    assert all(entry.amount for entry in DYSPEDI)
