import datetime

import pytest

from assistant import suggest
from assistant.advice.catalogue import built_in
from assistant.campaign.audit import audit, settle
from assistant.campaign.importing import import_rulings
from assistant.files.spreadsheet import write_csv
from assistant.games import dyspedi as diceless
from assistant.games.elshore import Terms

# Two wordings each of many effects, in an order that mixes the Attunements.
ENTRIES = sorted((entry for entry in built_in("elshore").values() if not entry.secret), key=lambda entry: entry.id)[::3]
ASKED = [(entry, entry.examples[turn]) for turn in (0, 2) for entry in ENTRIES]
PARTY = ("Ilue", "Tam", "Senna")


def rule_by_the_book(campaign, markup=lambda at, who: 1, asked=ASKED):
    rows = [
        {
            "date": datetime.date(2026, 1, 1) + datetime.timedelta(weeks=at // 12),
            "character": PARTY[at % 3],
            "intent": intent,
            "attunement": entry.attunement,
            "cost": entry.cost * markup(at, PARTY[at % 3]),
        }
        for at, (entry, intent) in enumerate(asked)
    ]
    import_rulings(campaign, write_csv(list(rows[0]), rows).encode())


def test_a_consistent_table_hears_nothing(elshore):
    rule_by_the_book(elshore)
    found = audit(elshore)
    assert (found.rulings, found.conflicts, found.remarks) == (len(ASKED), (), [])


def test_a_table_that_takes_every_suggestion_hears_nothing(elshore):
    rule_by_the_book(elshore, asked=[(suggest(intent).terms, intent) for _, intent in ASKED])
    assert audit(elshore).quiet


def test_an_empty_campaign_has_an_empty_audit(elshore):
    assert (audit(elshore).rulings, audit(elshore).quiet) == (0, True)


@pytest.mark.parametrize(
    ("intent", "terms"),
    [
        ("can I turn the bars to glass again", Terms(attunement="Formcraft", cost=150)),
        ("turn the bars to glass", Terms(attunement="Energetics", cost=40)),
        ("turn the bars to glass", Terms(attunement="Formcraft", cost=40, difficulty=9)),
        ("turn the iron bars into glass", Terms(attunement="Formcraft", cost=400)),
    ],
)
def test_like_effects_ruled_unalike_are_paired(elshore, intent, terms):
    earlier = elshore.confirm("turn the bars to glass", Terms(attunement="Formcraft", cost=40))
    elshore.confirm("calm the horse", Terms(attunement="Vitalurgy", cost=25))
    later = elshore.confirm(intent, terms)
    assert [(pair.earlier.ruling, pair.later.ruling) for pair in audit(elshore).conflicts] == [(earlier.id, later.id)]


def test_a_rewording_at_another_entrys_price_is_a_conflict_and_an_outlier(elshore):
    for intent, cost in [("Heal Tam's broken leg", 40), ("Mend her broken leg", 200)]:
        elshore.confirm(intent, Terms(attunement="Vitalurgy", cost=cost))
    found = audit(elshore)
    assert found.verdict == "1 conflict left to settle in 2 rulings"
    assert [(price.ruled, price.listed) for price in found.prices] == [(200, 40), (40, 40)]


def test_a_larger_scale_or_an_opposite_may_cost_more(elshore):
    for intent, cost in [
        ("ward the door", 50),
        ("ward the door (for good)", 500),
        ("open the lock", 25),
        ("fuse the lock", 80),
    ]:
        elshore.confirm(intent, Terms(attunement="Aegis", cost=cost))
    assert audit(elshore).quiet


@pytest.mark.parametrize(("keep", "standing"), [(1, [1]), (2, [2]), (None, [2, 1])])
def test_one_step_settles_a_pair(elshore, keep, standing):
    for cost in (40, 90):
        elshore.confirm("turn the bars to glass", Terms(attunement="Formcraft", cost=cost))
    settle(elshore, audit(elshore).conflicts[0], keep)
    assert audit(elshore).quiet
    assert [ruling.id for ruling in elshore.rulings() if ruling.counts] == standing


def test_rising_prices_are_noticed(elshore):
    rule_by_the_book(elshore, lambda at, who: 2 if at > len(ASKED) / 2 else 1)
    found = audit(elshore)
    assert (found.drifts[0].subject, found.unequal) == ("Everything", ())
    assert found.drifts[0].factor == pytest.approx(2, abs=0.35)


def test_a_character_who_pays_more_is_noticed(elshore):
    rule_by_the_book(elshore, lambda at, who: 2 if who == "Tam" else 1)
    found = audit(elshore)
    assert ([level.subject for level in found.unequal], found.drifts) == (["Tam"], ())


def test_what_became_of_suggestions_is_counted(elshore):
    offered = Terms(attunement="Formcraft", cost=60, difficulty=6)
    for ruled in (offered, offered, offered.but(cost=50), offered.but(attunement="Aegis")):
        elshore.confirm("a wall", ruled, suggested=offered)
    assert audit(elshore).suggestions == {"accepted": 2, "numbers changed": 1, "reading changed": 1}


def test_dyspedi_is_audited_too(dyspedi):
    for obstacle in (40, 70):
        dyspedi.confirm("I force the gate", diceless.Terms(approach="Survival", obstacle=obstacle))
    assert audit(dyspedi).conflicts[0].later.terms == "Stasis + Survival against 70"
