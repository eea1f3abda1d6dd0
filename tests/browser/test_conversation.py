from playwright.sync_api import expect

WISH = "What do you want to happen?"


def test_a_follow_up_from_a_phone_prolongs_an_effect_until_time_ends_it(serve, elshore):
    table = serve(elshore)
    gm, ilue = table.gm(), table.player("Ilue")
    gm.suggest("Ilue: I turn the floor to tar for two hours")
    for step in ("Confirm", "Commit"):
        gm.tap(step)
    elshore.act({"action": "roll", "ruling": 1, "successes": 2})
    ilue.sees("2 hours left")

    ilue.ask("keep it going for another hour")
    gm.tap(gm.page.get_by_role("button", name="Rule", exact=True))
    gm.sees("Builds on Ilue's “I turn the floor to tar for two hours”")
    gm.tap("Confirm")
    ilue.tap("Commit")
    elshore.act({"action": "roll", "ruling": 2, "successes": 2})
    gm.sees("3 hours left")
    gm.tap("Time")
    gm.sees("Time will end")
    gm.tap("4 hours")
    ilue.no_longer_sees("Still running")


def test_a_newcomer_is_answered_by_the_rules_or_by_the_gm(serve, elshore):
    table = serve(elshore)
    gm, tam = table.gm(), table.player("Tam")
    tam.fill(WISH, "how many credits do I have left?")
    tam.sees("You have 200 of your 200 credits")
    tam.ask("is the door locked?")
    gm.tap("Reply")
    gm.fill("To Tam alone", "Barred from within.")
    tam.sees("The GM replies: “Barred from within.”")


def test_a_half_typed_wish_outlasts_a_reload_and_a_sent_one_does_not(serve, elshore):
    tam = serve(elshore).player("Tam")
    box = tam.page.get_by_label(WISH, exact=True)
    box.fill("close the wou")
    tam.page.reload()
    expect(box).to_have_value("close the wou")
    tam.tap("Send")
    tam.sees("Waiting for the GM")
    tam.page.reload()
    tam.sees("Waiting for the GM")
    expect(box).to_have_value("")


def test_a_trick_is_asked_for_again_in_one_tap_and_an_idea_fills_the_box_in_view(serve, elshore):
    elshore.rule("close the wound", "Tam")
    elshore.act({"action": "decline", "ruling": 1})
    tam = serve(elshore).player("Tam")
    tam.tap(tam.page.get_by_text("My tricks"))
    tam.tap("Again")
    tam.sees("Waiting for the GM")
    tam.tap(tam.page.get_by_text("What can I do?"))
    tam.sees("Show me others")
    tam.tap(tam.page.get_by_role("button", name="Try").last)
    expect(tam.page.get_by_label(WISH, exact=True)).to_be_in_viewport()


def test_the_card_keeps_its_fields_in_a_drawer_that_stays_as_it_was_left(serve, elshore):
    gm = serve(elshore).gm()
    cost = gm.page.get_by_label("Base cost", exact=True)
    gm.suggest("I mend the cart")
    expect(cost).to_be_hidden()
    gm.fill("Base cost", 33)
    gm.sees("33 credits", gm.page.locator(".aloud"))
    gm.tap("Confirm")
    gm.suggest("I fuse the door")
    expect(cost).to_be_visible()
