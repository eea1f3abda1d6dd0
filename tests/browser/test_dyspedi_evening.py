"""A whole evening from the GM's screen, with the most taps that each moment may take."""

import re

from assistant.games.dyspedi import AddCharacter, Character
from assistant.games.dyspedi.rules import wording

OF_THE_OTHER_GAME = re.compile(r"attunement|credit|difficult|\bdice\b|\broll|aether|backlash|midnight", re.IGNORECASE)


def test_an_evening_of_dyspedi(serve, dyspedi):
    table = serve(dyspedi)
    gm, vey = table.gm(), table.player("Vey")

    def forces(name):
        return wording.forces(dyspedi.state.character(name).now)

    gm.suggest("Pip: I sing us past the guard")
    gm.fill("Total to beat", 45)
    gm.sees("80 against 45")
    assert not OF_THE_OTHER_GAME.search(gm.text)
    assert not gm.scrolls("Height")
    with gm.within_taps(3):
        gm.tap("Confirm")
        gm.tap("Commit")
    gm.sees("Pip wins", gm.page.locator(".st-key-result-1"))

    gm.suggest("Ash: I force the gate")
    gm.fill("Total to beat", 40)
    gm.sees("A tie: nothing changes")
    with gm.within_taps(1):
        gm.pick("With", "Mor")
    gm.sees("100 against 40")
    gm.tap("Confirm")
    gm.tap("Commit")

    vey.ask("I blast the raider with 7 points of sorcery")
    gm.tap("Rule")
    gm.tap("Confirm")
    vey.sees("Your attack is 70")
    assert not re.search(r"\b(45|80)\b|margin|wins\.", vey.page.locator('[class*="st-key-open-"]').inner_text())
    assert not OF_THE_OTHER_GAME.search(vey.text)
    assert not vey.scrolls("Width")
    vey.tap("Decline")

    gm.suggest("Ash: I swing my axe at the raider")
    with gm.within_taps(6):
        gm.tap("Confirm")
        gm.tap("Commit")
        gm.sees("Attack 90 against 60, margin 30")
        gm.sees("Counter 80 against 70, margin 10")
        gm.tap("Leave them so")
        gm.tap("Deal it")
        gm.page.reload()
        gm.tap("Take the injury")
    gm.sees("Ash loses 10 Stasis")
    assert forces("Ash") == "50/10/30"

    gm.suggest("Vey: I drain the shaman's Entropy to fuel my attack")
    gm.sees("55 against 40")
    with gm.within_taps(4):
        gm.tap("Confirm")
        gm.tap("Commit")
        gm.tap("Spend it: an attack of 150")
        gm.tap("Leave them so")
    assert (forces("Shaman"), forces("Vey")) == ("25/30/30", "40/30/30")

    gm.suggest("Pip: I conjure a boat")
    gm.sees("Pip 20/50/20 to 20/30/20")
    with gm.within_taps(4):
        gm.tap("Confirm")
        gm.tap("Commit")
    gm.sees("Pip conjures Boat, of 60 Balance")
    assert dyspedi.state.character("Boat").maker == "Pip"

    gm.suggest("Mor: I ask the corpse three questions")
    gm.tap("Confirm")
    gm.tap("Commit")
    with gm.within_taps(1):
        gm.tap("One more question")
    assert forces("Mor") == "20/20/56"

    beast = Character(name="Beast", npc=True, full={"Entropy": 400, "Stasis": 100})
    dyspedi.act(AddCharacter(character=beast))
    gm.suggest("Ash: We all attack the beast with our weapons")
    gm.change_terms()
    with gm.within_taps(6):
        gm.pick("With", "Group: The party")
        gm.tap("Confirm")
        gm.sees("They all share the result")
        gm.tap("Pip backs out")
        gm.tap("Commit")
        gm.tap("Kill")
        gm.tap("Deal it")
    gm.sees("would die")
    assert not dyspedi.state.character("Ash").dead
    gm.tap("Spare them")
    gm.tap("Take the injury")

    gm.go("Log")
    with gm.within_taps(4):
        gm.tap("Correct", gm.page.get_by_test_id("stHorizontalBlock").filter(has_text="swing my axe").first)
        gm.pick("Defends by", "neither")
        gm.fill("Reason", "Ash had no shield")
        gm.sees("Counter 80 against 40, margin 40. Raider wins")
    gm.go("Play")

    with gm.within_taps(4):
        gm.tap("Time")
        gm.fill("Minutes", 130)
        gm.pick("The party is in", "a fount of Genesis")
        gm.pick("Pip", "asleep")
        gm.tap("Let it pass")
    gm.sees("Day 1, 10:10")
    assert (forces("Pip"), forces("Ash")) == ("20/42/20", "50/10/32")

    gm.suggest("Pip: I channel Genesis out of the boat")
    gm.pick("Against", "Boat")
    gm.sees("can fuel only Sorcery")
    assert gm.button("Confirm").is_disabled()
