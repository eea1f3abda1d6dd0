import csv
import datetime
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from assistant import Campaign
from assistant.advice import catalogue
from assistant.campaign import operations
from assistant.campaign.exporting import chat_summary, evenings, export_operations, export_rulings, literal, recap
from assistant.campaign.importing import RULING_FIELDS, import_rulings, preview_operations, preview_rulings
from assistant.games import dyspedi as d
from assistant.games import elshore as e

AWKWARD = [
    "=1+1",
    "'=already quoted",
    "-",
    "@all +1",
    "#N/A",
    'a | b \\| c; "d", e\\',
    "[[x]] ![a](b) <b>2*3*4</b> `c` &amp;",
    "two\n# lines",
    "grël’s 🔥 Леге",
]
WARD = e.Terms(attunement="Aegis + Formcraft", cost=1200, difficulty=9)
SMALL = e.Terms(attunement="Formcraft", cost=10, difficulty=6)
TERMS = {
    "elshore": [WARD, e.Terms(attunement="Universal", cost=2)],
    "dyspedi": [d.Terms(approach="Necromancy", points=3, effect="questions"), d.Terms(approach="Dodge", obstacle=0)],
}


@pytest.fixture(scope="module", params=TERMS)
def awkward(request, tmp_path_factory):
    """A campaign with awkward text in every field, and an empty one of the same game. Tests only read them."""
    folder = tmp_path_factory.mktemp("awkward")
    campaign = Campaign.create(folder / "full.db", request.param)
    for at, text in enumerate(AWKWARD):
        terms = TERMS[request.param][at % 2]
        campaign.confirm(text, terms, limits=text, note=text, secret=at == 3, one_off=at == 4, impossible=at == 5)
        words = {"name": text, "description": text, "limits": text, "examples": [text, "more"], "secret": at == 3}
        operations.save(campaign, dict(terms) | words)
    return campaign, Campaign.create(folder / "empty.db", request.param)


def values(items, fields):
    return [{field: getattr(item, field) for field in fields} for item in items]


def rendered(markdown):
    """The text that a reader sees, and the kinds of markup in it."""
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return "".join(token.content for token in tokens), {token.tag or token.type for token in tokens} - {"text"}


def for_players(campaign):
    books = [export_rulings(campaign, form, players=True) for form in ("csv", "json", "markdown")]
    chats = [chat_summary(campaign, ruling.id) for ruling in campaign.rulings()]
    return [*books, recap(campaign, players=True), " ".join(chats)]


@pytest.mark.parametrize("form", ["csv", "json"])
def test_exported_rulings_import_again_to_the_same_values(awkward, form):
    campaign, empty = awkward
    data, fields = export_rulings(campaign, form).encode(), (*RULING_FIELDS, "terms")
    assert values(preview_rulings(empty, data).new, fields) == values(campaign.rulings()[::-1], fields)
    assert preview_rulings(campaign, data).new == []


@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_players_edition_imports_again_to_what_players_may_know(awkward, form):
    campaign, empty = awkward
    again = preview_rulings(empty, export_rulings(campaign, form, players=True).encode()).new
    public = [ruling.but(note="") for ruling in campaign.rulings()[::-1] if not ruling.secret]
    assert values(again, RULING_FIELDS) == values(public, RULING_FIELDS)
    assert [ruling.terms.group for ruling in again] == [ruling.terms.group for ruling in public]


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_exported_catalogue_imports_again_to_the_same_values(awkward, form, players):
    campaign, empty = awkward
    data = export_operations(campaign.snapshot(), form, players).encode()
    fields = campaign.game.operation.model_fields.keys() - {"source"}
    again = preview_operations(empty, data, replace=True).new
    assert values(again, fields) == values(catalogue.visible(campaign.snapshot(), players), fields)


def test_a_catalogue_imported_where_it_came_from_adds_nothing(awkward):
    campaign, _ = awkward
    assert preview_operations(campaign, export_operations(campaign.snapshot(), "csv").encode()).new == []


@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_export_of_no_rulings_imports_again(elshore, form):
    assert import_rulings(elshore, export_rulings(elshore, form).encode()) == "Imported 0 rulings."


def test_no_csv_cell_is_a_formula(awkward):
    campaign, _ = awkward
    text = export_rulings(campaign, "csv") + export_operations(campaign.snapshot(), "csv", own_only=True)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))] == []


def test_json_holds_the_words_as_typed(awkward):
    assert [record["intent"] for record in json.loads(export_rulings(awkward[0], "json"))] == AWKWARD


def test_words_in_markdown_read_as_typed(awkward):
    campaign, _ = awkward
    for markdown in (recap(campaign), export_operations(campaign.snapshot(), "markdown", own_only=True)):
        text, markup = rendered(markdown)
        assert [words for words in AWKWARD if " ".join(words.split()) not in text] == []
        assert markup <= {"h1", "h2", "p", "ol", "ul", "li", "strong"}
    book = export_rulings(campaign, "markdown")
    assert f"“{AWKWARD[6]}”" in rendered(book)[0]
    assert "[[" not in book


@given(st.text("\\`*_[]()<>|#$~=%^&!:.-+ \na1") | st.sampled_from(["2026. A year", "100) Go", "---", "> quoted"]))
def test_no_text_becomes_markup(words):
    text, markup = rendered(literal(words))
    assert text == " ".join(words.split())
    assert markup <= {"p"}


def test_the_book_lists_each_standing_ruling_once_under_its_attunement(elshore):
    for intent, terms in (("mend it", SMALL), ("ward it", WARD), ("Mend it", SMALL)):
        elshore.confirm(intent, terms)
    elshore.confirm("just this once", SMALL, one_off=True)
    elshore.act(e.Void(ruling=elshore.confirm("misheard", SMALL).id, reason="a slip"))
    lines = [line.split(" **")[0] for line in export_rulings(elshore, "markdown").splitlines()[3:] if line]
    assert lines == ["## Aegis + Formcraft", "- “ward it”", "## Formcraft", "- “Mend it”"]
    assert "misheard" not in export_rulings(elshore, "csv")


def roll(campaign, intent, face, secret=False):
    ruling = campaign.confirm(intent, SMALL, e.Command(caster="Ilue"), note="the duke is watching")
    campaign.act(e.Commit(ruling=ruling.id))
    campaign.act(e.Roll(ruling=ruling.id, faces=(face,) * ruling.play.quote.dice, secret=secret))


def test_a_recap_tells_one_evenings_words_terms_dice_and_result(elshore):
    import_rulings(elshore, b"date,intent,attunement,cost\n2020-01-02,an old ward,Aegis,5")
    roll(elshore, "mend the cup", 7)
    [line] = rendered(recap(elshore))[0].split("Ilue: ")[1:]
    assert all(part in line for part in ("“mend the cup”", str(SMALL), "Rolled 7 7", "successes"))
    assert "old ward" not in recap(elshore)
    assert evenings(elshore)[1] == datetime.date(2020, 1, 2)
    assert "old ward" in recap(elshore, evenings(elshore)[1])


def test_players_see_no_secret_ruling_secret_roll_note_or_dice_key(elshore):
    roll(elshore, "mend the cup", 7)
    roll(elshore, "tamper with the lock", 9, secret=True)
    elshore.confirm("poison the well", SMALL, secret=True)
    secrets = ["tamper", "9 9", "poison", "duke"]
    assert all(secret in export_rulings(elshore, "csv") for secret in secrets)
    for text in for_players(elshore):
        assert "mend the cup" in text
        assert [secret for secret in (*secrets, elshore.store.meta["dice"]) if secret in text] == []


def test_players_see_none_of_the_gms_numbers(dyspedi):
    ogre = d.Character(name="Ogre", npc=True, full={"Entropy": 613, "Genesis": 613, "Stasis": 613})
    dyspedi.act(d.AddCharacter(character=ogre))
    ash = (d.Part(name="Ash"),)
    for terms, plan in (
        (d.Terms(approach="Stealth", obstacle=487), d.Plan(side=ash)),
        (d.Terms(approach="Stealth"), d.Plan(side=ash, against=(d.Part(name="Ogre"),))),
    ):
        dyspedi.act(d.Commit(ruling=dyspedi.confirm("creep by", terms, plan).id))
    assert all(number in recap(dyspedi) for number in ("487", "613"))
    for text in for_players(dyspedi):
        assert "creep by" in text
        assert [number for number in ("487", "613") if number in text] == []


@pytest.mark.parametrize("form", ["csv", "json", "markdown"])
def test_the_players_catalogue_has_no_secret_entry_or_obstacle(dyspedi, form):
    operations.save(dyspedi, {"name": "Duck", "approach": "Dodge", "obstacle": 487})
    operations.save(dyspedi, {"name": "Vanish", "approach": "Stealth", "secret": True})
    text = export_operations(dyspedi.snapshot(), form, players=True, own_only=True)
    assert [word for word in ("Duck", "487", "Vanish") if word in text] == ["Duck"]


@pytest.mark.parametrize("letter", ["a", "*", "🔥"])
def test_a_chat_summary_is_under_two_thousand_characters(elshore, letter):
    ruling = elshore.confirm(letter * 600, SMALL, limits=letter * 4000)
    summary = chat_summary(elshore, ruling.id)
    assert len(summary.encode("utf-16-le")) // 2 < 2000
    assert str(SMALL) in summary
