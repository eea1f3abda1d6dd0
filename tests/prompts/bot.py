"""A chat bot in miniature. It knows no game: it sends and receives only JSON, and chooses among options."""

import json

from assistant import Seat
from assistant.campaign.seat import invite


def over_the_wire(data):
    return json.loads(json.dumps(data))


class Person:
    """The GM or one player, with the prompt that they are looking at."""

    def __init__(self, viewer):
        self.viewer = viewer
        self.prompt = None

    def open(self, topic):
        self.prompt = json.loads(self.viewer.prompt(over_the_wire(topic)).model_dump_json())
        return self

    def waiting(self):
        return [json.loads(prompt.model_dump_json()) for prompt in self.viewer.prompts()]

    def look(self):
        """Turns to the first thing that waits."""
        self.prompt = self.waiting()[0]
        return self

    def fill(self, label, value):
        field = next(field for field in self.prompt["fields"] if field["label"] == label)
        topic = self.prompt["topic"]
        return self.open(topic | {"values": topic["values"] | {field["name"]: value}})

    def option(self, label):
        found = [option for option in self.prompt["options"] if option["label"].startswith(label)]
        assert found, f"{label} is not among {[option['label'] for option in self.prompt['options']]}"
        return found[0]

    def choose(self, label):
        option = self.option(label)
        if option["opens"]:
            return self.open(option["opens"])
        assert option["action"], option["problem"]
        entry = self.viewer.act(over_the_wire(option["action"]))
        number = entry.ruling if entry else self.prompt["topic"]["ruling"]
        return self.open({"name": "ruling", "ruling": number} if number else {"name": "status"})

    @property
    def text(self):
        parts = []
        for line in self.prompt["lines"]:
            parts += [
                line["text"],
                line["quote"],
                *(tag["text"] for tag in line["tags"]),
                line["aside"],
                line["figure"],
                *(meter["label"] for meter in line["meters"]),
            ]
        for option in self.prompt["options"]:
            parts += [option["label"], option["effect"]]
        return " ".join(part for part in parts if part)

    def sees(self, *phrases):
        assert [phrase for phrase in phrases if phrase not in self.text] == [], self.text
        return self

    def cannot(self, label):
        assert self.option(label)["action"] is None
        return self


class Bot:
    def __init__(self, campaign):
        self.campaign = campaign
        self.gm = Person(campaign)

    def player(self, name):
        return Person(Seat(self.campaign, invite(self.campaign, name)))

    def card(self, speaker, words):
        return self.gm.open({"name": "card", "intent": {"words": words, "speaker": speaker}})

    def status(self):
        return self.gm.open({"name": "status"})
