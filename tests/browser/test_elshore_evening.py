"""A whole evening from the GM's screen, with the most taps that each moment may take."""

from assistant.games.elshore import Place


def test_an_evening_of_elshore(serve, elshore):
    table = serve(elshore)
    gm, senna = table.gm(), table.player("Senna")

    def active(name):
        return elshore.state.character(name).active

    def real_dice(faces, pool):
        gm.tap("Real dice")
        gm.fill(f"The {pool} faces", faces)

    for words in ("Day 1, 3:00", "13 hours to midnight", "Normal aether", "300 / 300", "Non-user", "Ïsuulë 1"):
        gm.sees(words)

    gm.suggest("Tam: Can I magic up some light?")
    gm.sees("5 credits, no roll")
    with gm.within_taps(3):
        gm.tap("Korr can do it for nothing")
        gm.tap("Confirm")
        gm.tap("Commit")
    gm.sees("Korr paid nothing, by the Ark")

    gm.suggest("Senna: I make a small light")
    gm.sees("Senna is a Non-user")
    with gm.within_taps(2):
        gm.tap("Allocate first dot")
        gm.tap("Cognition")
    gm.no_longer_sees("is a Non-user")
    gm.sees("I make a small light")

    gm.suggest("Ilue: I want to seal this door")
    for words in (
        "60 credits, difficulty 6",
        "Ward shut (Aegis) 50, cannot",
        "7 dice: Focus 3 + Formcraft 3 + Ïsuulë 1",
    ):
        gm.sees(words)
    assert not gm.scrolls("Height")
    gm.tap("Confirm")
    assert active("Ilue") == 300
    gm.tap("Commit")
    real_dice("2 6 7 1 0 4", pool=7)
    gm.sees("Keep those and roll 1 more")
    assert gm.page.get_by_label("The 7 faces").input_value() == "2 6 7 1 0 4"
    gm.fill("The 7 faces", "2 6 7 1 0 4 3")
    gm.sees("Clean: 3 successes")
    assert active("Ilue") == 240

    gm.suggest("Tam: Close the wound and stop the bleeding")
    gm.sees("Stabilise Wound, a Universal command, for 10")
    gm.fill("Base cost", 40)
    gm.sees("would have 160 left")
    gm.tap("Confirm")
    gm.tap("Decline")
    assert active("Tam") == 200
    gm.suggest("Tam: I want the wound to stop bleeding")
    gm.tap("Confirm")
    gm.tap("Commit")
    gm.sees("190 / 200")

    gm.suggest("Senna: Who came through here last?")
    gm.fill("Base cost", 30)
    gm.tap("Confirm")
    gm.tap("Commit")
    gm.tap("Real dice")
    gm.tap(gm.page.get_by_text("In secret", exact=True))
    gm.fill("The 4 faces", "1 1 3 4")
    gm.sees("the wrong listener")
    gm.fill("Consequence", "The quarry overhears")
    gm.tap("Done")
    gm.fill("Narration", "Two sets of boots, an hour ago.")
    senna.sees("Two sets of boots")
    senna.sees("Senna paid 30")
    assert not {"Critical", "backlash", "overhears"} & set(senna.text.replace(":", " ").split())

    gm.suggest("Ilue: I raise a section of stone wall, with Tam helping")
    gm.fill("Base cost", 60)
    gm.tap("Confirm")
    gm.tap("Region")
    gm.tap("Thin")
    gm.sees("Was 60, now 90; Tam's share was 15, now 23.")
    with gm.within_taps(2):
        gm.tap("Quote afresh")
        gm.tap("Tam drops out")
    gm.sees("8 dice become 7")
    gm.tap("Commit")
    gm.page.reload()
    gm.sees("Ilue has paid 90")
    real_dice("6 6 2 2 2 2 2", pool=7)
    gm.sees("150 / 300")

    gm.go("Log")
    with gm.within_taps(3):
        door = gm.page.get_by_test_id("stHorizontalBlock").filter(has_text="seal this door").first
        gm.tap("Correct", door)
        gm.fill("Base cost", 40)
        gm.fill("Reason", "too dear")
        gm.sees("Ilue goes from 150 to 170")
        gm.tap("Apply the correction")
    gm.go("Play")

    gm.tap("Time")
    gm.fill("Hours", 5)
    gm.tap("Advance")
    with gm.within_taps(2):
        gm.tap("Change Ilue")
        gm.tap("Reach level 4")
    gm.sees("fills at midnight, in 8 hours")
    gm.sees("170 / 400")

    with gm.within_taps(5):
        gm.tap("Add an NPC")
        gm.fill("Name", "Voicer")
        gm.pick("In", "Aegis")
        gm.tap("Add", gm.page.get_by_test_id("stPopoverBody"))
    gm.suggest("Ward the gate against all comers")
    gm.fill("Base cost", 100)
    gm.sees("150 credits")
    gm.tap("Confirm")
    gm.tap("Commit")
    real_dice("9 9 9 2 2 2", pool=6)
    with gm.within_taps(2):
        gm.tap("Change Tam")
        gm.tap("Lose the Maan tag")
    gm.sees("Latent")
    assert "Voicer" not in senna.text
    assert elshore.state.character("Tam").dots == {"Vitalurgy": 2, "Formcraft": 1}

    gm.suggest("Ilue: I reshape the hinges into hooks")
    with gm.within_taps(1):
        gm.pick("Attunement, primary first", "Energetics")
    gm.fill("Base cost", 20)
    for words in ("A step for adding Energetics, × 5100", "Thin aether, × 3/2150", "150 credits, difficulty 7"):
        gm.sees(words)
    gm.tap("Confirm")
    gm.tap("Commit")
    real_dice("7 2 2 2 2 2 2", pool=7)
    gm.sees("20 / 400")
    assert str(elshore.rulings(1)[0].terms) == "Formcraft + Energetics, 20, difficulty 6"

    gm.tap("Change Tam")
    gm.tap("Gain an Annil tag")
    gm.suggest("Tam: I cure her heart-fever")
    gm.sees("Annil tag answers only to its own species")
    gm.tap("Change Tam")
    gm.tap("Gain a relic")
    gm.sees("Vitalurgy cannot cure heart-fever")
    assert gm.button("Confirm").is_disabled()
    assert "Sovereignty" not in gm.page.locator(".st-key-card").inner_text()
    gm.tap("Ease the symptoms instead")
    gm.sees("Ease Heart-Fever")

    gm.suggest("Ilue: What would it take to move the river?")
    gm.fill("Base cost", 4000)
    gm.sees("6,000 credits is more than one user may spend")
    gm.sees("Ilue has 20 active credits; this costs 6,000, so 5,980 short")
    gm.tap("Close")

    with gm.within_taps(2):
        gm.tap("Time")
        gm.sees("Ilue 20 to 400")
        gm.tap("8 hours")
    gm.sees("Day 2, 0:00")
    assert [active(name) for name in ("Ilue", "Tam", "Senna")] == [400, 200, 200]
    assert elshore.state.world.place == Place(name="The ruin", density="thin")
