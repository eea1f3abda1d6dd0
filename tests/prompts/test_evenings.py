"""An evening of each game, played from an empty campaign through prompts alone. No game's code is imported."""

import json
import re

import pytest

from assistant import AdjudicatorError, Campaign
from tests.prompts.bot import Bot


def join(bot, name, **fields):
    bot.gm.open({"name": "new-character"}).fill("Name", name)
    for label, value in fields.items():
        bot.gm.fill(label.replace("_", " "), value)
    return bot.gm


def test_an_evening_of_elshore(tmp_path):
    bot = Bot(Campaign.create(tmp_path / "ruin.db", "elshore"))
    gm = bot.gm
    join(bot, "Ilue", Level=3, Focus=3, Formcraft=3, Energetics=1).choose("Add")
    join(bot, "Tam", Species="Maan", Level=2, Vitalurgy=2, Formcraft=1, Tokens=["Maan tag"]).choose("Add")
    join(bot, "Senna", Level=2, Focus=3).choose("Add")
    join(bot, "Korr", Species="Meir", Level=3, Biotech_Usage=1).choose("Add")
    bot.status().choose("Change Ilue").choose("Fill an Ïsuulë box")
    bot.status().choose("Region").fill("Place", "The ruin").choose("Move the party")
    bot.status().choose("Time").fill("Hours", 3).choose("Advance")
    gm.sees("Day 1, 3:00", "13 hours to midnight", "The ruin Normal aether", "Ilue User Ïsuulë 1 300 / 300")
    ilue, tam, senna, korr = map(bot.player, ["Ilue", "Tam", "Senna", "Korr"])

    # Tam asks for light, and Korr makes it for nothing.
    tam.open({"name": "ask"}).fill("What do you want to happen?", "Can I magic up some light?").choose("Send")
    tam.look().sees("Waiting for the GM", "Understood as Universal")
    gm.look().choose("Rule").sees("5 credits, no roll").choose("Korr can do it for nothing").choose("Confirm")
    korr.look().sees("Free, by the Ark").choose("Commit").sees("It works")
    assert tam.waiting() == []

    # Senna is refused, Awakens, and still has her card.
    card = bot.card("Senna", "I make a small light").sees("Senna is a Non-user").cannot("Confirm").prompt["topic"]
    gm.choose("Allocate first dot").choose("Cognition")
    assert gm.open(card).option("Confirm")["action"]

    # Ilue seals the door with real dice, and forgets one.
    bot.card("Ilue", "I want to seal this door")
    gm.sees(
        "60 credits, difficulty 6 Formcraft Fuse Door 60",
        "Ward shut (Aegis) 50, cannot",
        "7 dice: Focus 3 + Formcraft 3 + Ïsuulë 1",
    ).choose("Confirm")
    door = gm.prompt["topic"]["ruling"]
    ilue.look().sees("60 of your 300").choose("Commit").fill("The 7 faces", "2 6 7 1 0 4")
    with pytest.raises(AdjudicatorError, match="Keep those and roll 1 more"):
        ilue.choose("Take the real dice")
    ilue.fill("The 7 faces", "2 6 7 1 0 4 3").choose("Take the real dice").sees("Clean: 3 successes")

    # Tam balks at 40, and stabilises the wound for 10.
    card = bot.card("Tam", "Close the wound and stop the bleeding").fill("Base cost", 40).prompt["topic"]
    gm.sees("would have 160 left").choose("Confirm")
    tam.look().sees("40 of your 200").choose("Decline")
    gm.open(card).choose("Stabilise Wound, a Universal command, for 10").choose("Confirm")
    tam.look().choose("Commit").open({"name": "status"}).sees("190 of 200")

    # Senna's roll is secret, and goes badly.
    bot.card("Senna", "Who came through here last?").fill("Base cost", 30).choose("Confirm").choose("Commit")
    gm.fill("The 4 faces", "1 1 3 4").choose("Take them in secret").sees("the wrong listener")
    gm.fill("Consequence", "The quarry overhears").choose("Done").fill("Narration", "Two sets of boots").choose("Tell")
    senna.open(gm.prompt["topic"]).sees("Senna paid 30", "Two sets of boots")
    assert not re.search("Critical|backlash|overhears", json.dumps(senna.prompt))

    # A wall is quoted, the aether thins, and Tam drops out.
    bot.card("Ilue", "I raise a section of stone wall, with Tam helping").fill("Base cost", 60).choose("Confirm")
    ilue.look().sees("Waiting for Tam").cannot("Commit")
    bot.status().choose("Region").choose("Thin")
    gm.look().sees("Was 60, now 90; Tam's share was 15, now 23.").choose("Quote afresh")
    tam.look().sees("23 of your 190").choose("Not me")
    commit = ilue.look().sees("90 of your 240").option("Commit")["action"]
    ilue.choose("Commit")
    with pytest.raises(AdjudicatorError, match="already committed"):
        ilue.viewer.act(commit)
    ilue.look().fill("Or successes", 2).choose("Count").open({"name": "status"}).sees("150 of 300")

    # The door should have cost 40. Then it is midday, and Ilue reaches level 4.
    gm.open({"name": "correct", "ruling": door}).fill("Base cost", 40).fill("Reason", "too dear")
    gm.sees("Ilue goes from 150 to 170").choose("Apply the correction")
    bot.status().choose("Time").fill("Hours", 5).choose("Advance").choose("Change Ilue").choose("Reach level 4")
    gm.sees("Day 1, 8:00", "170 / 400")

    # A Voicer wards the gate, unseen, and a thief takes Tam's tag.
    gm.choose("Add an NPC").fill("Name", "Voicer").fill("In", ["Aegis"]).choose("Add")
    bot.card("Voicer", "Ward the gate against all comers").fill("Base cost", 100).sees("150 credits")
    gm.choose("Confirm").sees("Secret").choose("Commit").fill("Or successes", 3).choose("Count")
    with pytest.raises(AdjudicatorError, match="not yours"):
        senna.open(gm.prompt["topic"])
    bot.status().choose("Change Tam").choose("Lose the Maan tag").sees("Tam Latent")

    # Two domains.
    bot.card("Ilue", "I reshape the hinges into hooks").fill("Attunement, primary first", ["Formcraft", "Energetics"])
    gm.fill("Base cost", 20).sees("A step for adding Energetics, × 5 100", "× 3/2 150", "150 credits, difficulty 7")
    gm.choose("Confirm").sees("Formcraft + Energetics, 20").choose("Commit").fill("Or successes", 1).choose("Count")

    # The wrong tag, then a relic, and a cure that cannot be had.
    bot.status().sees("20 / 400").choose("Change Tam").choose("Gain an Annil tag")
    bot.card("Tam", "I cure her heart-fever").sees("Annil tag answers only to its own species")
    bot.status().choose("Change Tam").choose("Gain a relic")
    bot.card("Tam", "I cure her heart-fever").sees("Vitalurgy cannot cure heart-fever").cannot("Confirm")
    assert "Sovereignty" not in gm.text
    gm.choose("Ease the symptoms instead").sees("Ease Heart-Fever")

    # What the river would take, and then sleep.
    bot.card("Ilue", "What would it take to move the river?").fill("Base cost", 4000)
    gm.sees("6,000 credits is more than one user may spend", "this costs 6,000, so 5,980 short")
    bot.status().choose("Time").fill("Hours", 3).choose("Advance")
    gm.choose("Time").sees("Ilue 20 to 400").choose("8 hours").sees("Day 2, 3:00", "400 / 400")
    assert gm.waiting() == []


def test_an_evening_of_dyspedi(tmp_path):
    bot = Bot(Campaign.create(tmp_path / "river.db", "dyspedi"))
    gm = bot.gm
    join(bot, "Ash", Entropy=50, Genesis=10, Stasis=40, Weapon=40, Parry=30).sees("Points 100 of 100").choose("Add")
    join(bot, "Vey", Entropy=40, Genesis=30, Stasis=30, Channel_Entropy=15, Weapon=5, Dodge=30)
    gm.fill("Sorcery, for 20", True).fill("Conjuration, for 20", True).sees("Entropy skills 40 of 40").choose("Add")
    join(bot, "Mor", Entropy=20, Genesis=20, Stasis=60, Weapon=20, Dodge=30).fill("Necromancy, for 20", True).choose(
        "Add"
    )
    join(bot, "Pip", Entropy=20, Genesis=50, Stasis=20, Performance=30, Dodge=20, Items_and_servants=1)
    gm.fill("Conjuration, for 20", True).fill("Buy", "creature").fill("For points", 10).fill("Called", "Hound").choose(
        "Add"
    )
    for name, attack, defence in [("Raider", 80, 60), ("Shaman", 80, 50), ("Beast", 400, 200)]:
        gm.choose("Add a foe").fill("Name", name).fill("Attack", attack).fill("Defence", defence).choose("Add")
    gm.choose("Groups").fill("New group", "The party").fill("Members", ["Ash", "Vey", "Mor", "Pip"]).choose("Save")
    ash, vey, mor, pip = map(bot.player, ["Ash", "Vey", "Mor", "Pip"])

    bot.card("Pip", "I sing us past the guard").fill("Total to beat", 45).sees("80 against 45").choose("Confirm")
    pip.look().sees("Your total is 80").choose("Commit").sees("Pip wins")

    # A tie, until Mor joins.
    bot.card("Ash", "I force the gate").fill("Total to beat", 40).sees("A tie: nothing changes")
    gm.fill("With", ["Mor"]).sees("100 against 40").choose("Confirm")
    ash.look().cannot("Commit")
    mor.look().choose("I'm in")
    ash.look().choose("Commit").sees("Ash and Mor win")

    # Vey learns her own total, and nothing else.
    vey.open({"name": "ask"}).fill("What do you want to happen?", "I blast the raider with 7 points of sorcery")
    vey.choose("Send")
    gm.look().choose("Rule").choose("Confirm")
    vey.look().sees("Your attack is 70")
    assert not re.search(r"\b80\b|margin|Vey wins", vey.text)
    vey.choose("Decline")

    # Both blows land. Each choice goes to whoever makes it.
    bot.card("Ash", "I swing my axe at the raider").sees("Attack 90 against 60, margin 30", "margin 10").choose(
        "Confirm"
    )
    fight = gm.prompt["topic"]["ruling"]
    ash.look().choose("Commit").fill("Fate", "tied up").choose("Leave them so")
    gm.look().choose("Deal it")
    ash.look().sees("where does the 10 injury fall?").choose("Take the injury").sees("Ash loses 10 Stasis")

    bot.card("Vey", "I drain the shaman's Entropy to fuel my attack").sees("55 against 40").choose("Confirm")
    vey.look().choose("Commit").choose("Spend it: an attack of 150").choose("Leave them so")
    gm.look().fill("Injury", 0).choose("Deal it")
    bot.status().sees("Vey 40/30/30", "Shaman NPC beaten 25/21/25")

    bot.card("Pip", "I conjure a boat").sees("Pip 20/50/20 to 20/30/20").choose("Confirm")
    pip.look().sees("It takes 20 of your 50 Genesis").choose("Commit").sees("Pip conjures Boat, of 60 Balance")
    bot.card("Pip", "I sing us past the guard").sees("60 against 45")

    bot.card("Mor", "I ask the corpse three questions").choose("Confirm")
    mor.look().choose("Commit").choose("One more question").open({"name": "status"}).sees("Stasis 56 / 60")

    # All gang up on the beast, and only the GM can confirm a death.
    bot.card("Ash", "We all attack the beast with our weapons").fill("With", ["Group: The party"]).choose("Confirm")
    pip.look().sees("You all share the result").choose("Back out")
    gm.look().choose("Commit").choose("Kill").sees("would die")
    assert [option["label"] for prompt in ash.waiting() for option in prompt["options"]] == []
    gm.choose("Spare them")

    # Ash had no shield to parry with.
    gm.open({"name": "correct", "ruling": fight}).fill("Defends by", "neither").fill("Reason", "Ash had no shield")
    gm.sees("Counter 80 against 40, margin 40. Raider wins")

    bot.status().choose("Time").fill("Minutes", 130).fill("The party is in", "a fount of Genesis").fill("Pip", "asleep")
    gm.choose("Let it pass").sees("20/42/20", "50/10/32")

    bot.card("Pip", "I channel Genesis out of the boat").fill("Against", ["Boat"])
    gm.sees("can fuel only Sorcery").cannot("Confirm")
    assert gm.waiting() == []
