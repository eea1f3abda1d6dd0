"""Several campaigns, several tabs, and a laptop that goes away."""

from playwright.sync_api import expect

from assistant.campaign import library, seat
from assistant.storage.links import write_token
from tests.browser.driver import PHONE


def to_the_campaigns(gm):
    gm.go("Table")
    gm.tap(gm.page.get_by_role("tab", name="Campaigns"))


def listed(gm, name):
    return gm.page.get_by_test_id("stHorizontalBlock").filter(has=gm.page.get_by_text(name, exact=True)).last


def test_everyone_is_told_of_a_switch_and_nobody_is_troubled_by_a_rename(serve, elshore):
    table = serve(elshore)
    gm, other_tab, tam = table.gm(), table.gm(), table.player("Tam")
    to_the_campaigns(gm)
    gm.tap("Rename", listed(gm, "elshore"))
    gm.fill("New name", "Friday")
    expect(other_tab.page).to_have_title("Friday · Play")
    other_tab.sees("Friday", other_tab.page.locator(".campaign"))
    assert "another tab" not in other_tab.text
    tam.sees("What do you want to happen?")

    gm.tap("Try the Dyspedi sample")
    other_tab.sees("Dyspedi sample was opened in another tab")
    assert "another tab" not in gm.text
    tam.sees("Your campaign is not open just now")
    assert "Dyspedi" not in tam.text + tam.page.title()

    gm.tap("Delete", listed(gm, "Friday"))
    assert library.deleted() == []
    gm.tap("Yes, delete")
    gm.tap("Bring back")
    gm.tap("Open", listed(gm, "Friday"))
    tam.sees("What do you want to happen?")


def test_a_phone_waits_for_its_campaign_and_for_the_laptop(serve, elshore, dyspedi):
    token = seat.invite(elshore, "Tam")
    table = serve(dyspedi)
    tam = table.visit(f"{table.server.url}/join/{token}", PHONE)
    tam.sees("Your campaign is not open just now")
    notice = tam.page.get_by_text("The GM's laptop cannot be reached")
    expect(notice).to_be_hidden()
    table.server.stop()
    expect(notice).to_be_visible()
    blame = tam.page.get_by_text("Connection error")
    blame.wait_for(state="attached")
    expect(blame).to_be_hidden()
    table.server.start()
    expect(notice).to_be_hidden(timeout=70_000)
    expect(blame).to_be_hidden()


def test_a_half_built_character_survives_a_visit_to_another_page(serve, elshore):
    gm = serve(elshore).gm()
    gm.go("Characters")
    gm.tap(gm.page.get_by_text("Add a character"))
    gm.fill("Level", 4)
    name = gm.page.get_by_label("Name", exact=True)
    name.fill("Wren")
    gm.go("Log")
    gm.go("Characters")
    expect(name).to_be_visible()
    expect(name).to_have_value("Wren")
    expect(gm.page.get_by_label("Level", exact=True)).to_have_value("4")


def test_a_long_figure_does_not_squeeze_the_name_beside_it(serve, elshore):
    gm = serve(elshore).gm()
    line = f'<div class="line"><span id="name">Senna</span><span class="figure">{"long terms " * 9}</span></div>'
    gm.page.evaluate(
        "html => document.body.insertAdjacentHTML('beforeend', html)",
        f'<div class="prose" style="width: 300px">{line}</div>',
    )
    assert gm.page.locator("#name").bounding_box()["height"] < 30


def test_a_servants_old_link_says_why_and_leaves_its_maker_seated(serve, dyspedi):
    with dyspedi.records.writing() as transaction:
        write_token(transaction, transaction.snapshot.character_id("Hound"), "old")
    table = serve(dyspedi)
    pip = table.player("Pip")
    pip.page.goto(f"{table.server.url}/join/old")
    pip.sees("Its maker acts for it")
    pip.page.get_by_role("link", name="Go to the table").click()
    pip.sees("What do you want to happen?")
