"""Every page draws for both games. These need no browser; the browser tests play whole evenings."""

import pytest
from streamlit.testing.v1 import AppTest

from assistant.campaign import seat
from assistant.campaign.campaign import Campaign
from assistant.ui.text import box, label


def gm_page(path, name):
    from importlib import import_module

    from assistant import Campaign
    from assistant.ui.screens import screens_for

    campaign = Campaign(path)
    import_module(f"assistant.ui.gm.{name}").page(campaign, screens_for(campaign.game))


def player_page(path, token):
    from assistant import Campaign, Seat
    from assistant.ui import player
    from assistant.ui.screens import screens_for

    campaign = Campaign(path)
    player.page(Seat(campaign, token), screens_for(campaign.game))


def drawn(script, *arguments):
    app = AppTest.from_function(script, args=arguments, default_timeout=60).run()
    assert not app.exception
    return app


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


def press(app, text):
    next(button for button in app.button if button.label == text).click().run().run()
    assert not app.exception


@pytest.mark.parametrize("page", ["play", "characters", "log", "rulings", "audit", "catalogue", "table"])
@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
@pytest.mark.parametrize("played", [False, True])
def test_every_page_draws(tmp_path, game, page, played):
    campaign = Campaign.create(tmp_path / "campaign.db", game, sample=played)
    if played:
        terms = campaign.suggest("I climb the wall").terms
        for amount in (20, 90):
            campaign.confirm("I climb the wall", terms.resized(amount))
    assert "block typed" not in shown(drawn(gm_page, campaign.path, page))


@pytest.mark.parametrize("game", ["elshore", "dyspedi"])
def test_a_players_intent_joins_the_queue(request, game):
    campaign = request.getfixturevalue(game)
    app = drawn(player_page, campaign.path, seat.invite(campaign, campaign.snapshot().players[0]))
    app.text_input(key="intent").set_value("I climb the wall")
    press(app, "Send")
    assert "Waiting for the GM" in shown(app)
    assert "I climb the wall" in shown(drawn(gm_page, campaign.path, "play"))


def test_terms_edited_in_place_are_the_ones_confirmed(elshore):
    app = drawn(gm_page, elshore.path, "play")
    app.text_input(key="intent").set_value("I want to seal this door")
    press(app, "Suggest")
    next(field for field in app.number_input if field.label == "Difficulty").set_value(9).run()
    next(field for field in app.number_input if field.label == "Base cost").set_value(120).run()
    for step in ("Confirm", "Commit", "Roll"):
        press(app, step)
    assert str(elshore.ruling(1).terms) == "Formcraft, 120, difficulty 9"
    assert elshore.state.character("Ilue").credits == 180


def test_a_second_attunement_added_and_removed_leaves_the_base_figures(elshore):
    app = drawn(gm_page, elshore.path, "play")
    app.text_input(key="intent").set_value("I want to seal this door")
    press(app, "Suggest")
    app.multiselect[0].select("Energetics").run()
    assert "300 credits, difficulty 7" in shown(app)
    app.multiselect[0].unselect("Energetics").run()
    assert "60 credits, difficulty 6" in shown(app)


def test_text_is_escaped_for_html_and_for_markdown():
    assert box("a", "<b>", box("c", "&")) == '<div class="a">&lt;b&gt;<div class="c">&amp;</div></div>'
    assert label("2*3 ![a](b)") == r"2\*3 \!\[a\]\(b\)"
