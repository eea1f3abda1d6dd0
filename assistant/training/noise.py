"""Roughens a training line as a table would, without changing what it asks for."""

import random
import re
from collections.abc import Sequence

from assistant.training.corpus import Line, domain_labels

_OPENINGS = ("ok so ", "um, ", "Okay, ", "uh ", "right, ", "Yeah, ", "wait, ", "so, ", "All right. ", "hmm ", "And ")
_CLOSINGS = (" please", ", I guess", ", I think", " again", " then", ", okay?", " now", ", same as before", " lol")
_REFUSALS = ("Don't {}, ", "I don't want to {}. ", "no need to {}, just ", "Rather than {}, ", "I won't {}. Instead ")
_ONE_CLAUSE = re.compile(r"[^.,;?!]{10,70}[.?!]?")
_LEAD_IN = re.compile(r"^(i want to|i'd like to|can i|could i|i'll|i) (?=\w)", re.IGNORECASE)
_JOINS = (" and ", " and ", ", and ", ", then ", ", ", " and also ", " while ", ". At the same time ", " plus ", " n ")
_AN_ORDER = re.compile(
    r"(?!(?i:i|can|could|is|all|not?|and|we)\b)\w+(?<!s|g) (the|his|her|my|that|this|it)( \w+){0,3}\.?"
)


class Noise:
    def __init__(self, lines: Sequence[Line], seed: int) -> None:
        self._chance = random.Random(seed)
        commands = [line.text for line in lines if "elshore.domain" in line.labels]
        self._orders = [text.rstrip(".").lower() for text in commands if _AN_ORDER.fullmatch(text)]
        self._chatter = [line.text for line in lines if "no" in line.labels.get("elshore.command", ())]

        singles = [line for line in lines if "1" in line.labels.get("elshore.count", ())]
        self._joinable = [
            line
            for line in singles
            if "Universal" not in line.labels["elshore.domain"] and _ONE_CLAUSE.fullmatch(line.text)
        ]

    def joined(self) -> Line:
        """Two or three commands in one breath, which asks for all of their domains."""
        parts = self._chance.sample(self._joinable, 3 if self._chance.random() < 0.08 else 2)
        text = parts[0].text.rstrip(".?!")
        for part in parts[1:]:
            clause = _LEAD_IN.sub("", part.text.rstrip(".?!"))
            text += self._chance.choice(_JOINS) + clause[0].lower() + clause[1:]
        labels = domain_labels([next(iter(part.labels["elshore.domain"])) for part in parts])
        return Line(text, labels | {"elshore.command": {"yes": 1}}, parts=tuple(part.text for part in parts))

    def roughen(self, line: Line) -> str:
        chance, text = self._chance, line.text
        if "other" in line.labels.get("language", ()):
            return text
        draw = chance.random()
        if draw < 0.08 and "elshore.command" in line.labels and len(text) < 110:
            aside = chance.choice(self._chatter)
            if len(aside) < 90:
                text = f"{aside} {text}" if draw < 0.065 else f"{text} {aside}"
        elif 0.12 < draw < 0.16 and "elshore.domain" in line.labels and self._orders:
            text = chance.choice(_REFUSALS).format(chance.choice(self._orders)) + text
        elif 0.16 < draw < 0.26:
            text = chance.choice(_OPENINGS) + text
        elif 0.26 < draw < 0.32:
            text = text.rstrip(".?!") + chance.choice(_CLOSINGS)
        if chance.random() < 0.2:
            text = " ".join(self._mistype(word) if chance.random() < 0.2 else word for word in text.split())
        if chance.random() < 0.25:
            text = re.sub(r"[.,?!']", "", text) if chance.random() < 0.5 else text.rstrip(".?!")
        return text

    def _mistype(self, word: str) -> str:
        if len(word) < 3:
            return word
        at = self._chance.randrange(1, len(word) - 1)
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        slips = (tail, tail[0] + letter + tail[1:], letter * 2 + tail, self._chance.choice("aeiou") + tail)
        return head + self._chance.choices(slips, weights=(4, 3, 1, 2))[0]
