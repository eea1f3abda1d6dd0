"""Roughens a training line as a table would, without changing what it asks for."""

import random
import re
from collections.abc import Sequence

from assistant.training.corpus import Line

_OPENINGS = ("ok so ", "um, ", "Okay, ", "uh ", "right, ", "Yeah, ", "wait, ", "so, ", "All right. ", "hmm ", "And ")
_CLOSINGS = (" please", ", I guess", ", I think", " again", " then", ", okay?", " now", ", same as before", " lol")
_REFUSALS = ("Don't {}, ", "I don't want to {}. ", "no need to {}, just ", "Rather than {}, ", "I won't {}. Instead ")
_AN_ORDER = re.compile(
    r"(?!(?i:i|can|could|is|all|not?|and|we)\b)\w+(?<!s|g) (the|his|her|my|that|this|it)( \w+){0,3}\.?"
)


class Noise:
    def __init__(self, lines: Sequence[Line], seed: int) -> None:
        self._chance = random.Random(seed)
        commands = [line.text for line in lines if "elshore.domain" in line.labels]
        self._orders = [text.rstrip(".").lower() for text in commands if _AN_ORDER.fullmatch(text)]
        self._chatter = [line.text for line in lines if "no" in line.labels.get("elshore.command", ())]

    def roughen(self, line: Line) -> str:
        chance, text = self._chance, line.text
        if "other" in line.labels.get("language", ()):
            return text
        draw = chance.random()
        if draw < 0.12 and "elshore.command" in line.labels and len(text) < 110:
            aside = chance.choice(self._chatter)
            if len(aside) < 90:
                text = f"{aside} {text}" if draw < 0.09 else f"{text} {aside}"
        elif draw < 0.17 and "elshore.domain" in line.labels and self._orders:
            text = chance.choice(_REFUSALS).format(chance.choice(self._orders)) + text
        elif draw < 0.27:
            text = chance.choice(_OPENINGS) + text
        elif draw < 0.33:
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
