"""Roughens a training line as a table would, without changing what it asks for."""

import random
import re
from collections.abc import Sequence

from assistant.training.lines import REQUEST, Line, domain_labels, effect_labels

_OPENINGS = ("ok so ", "um, ", "Okay, ", "uh ", "right, ", "Yeah, ", "wait, ", "so, ", "All right. ", "hmm ", "And ")
_CLOSINGS = (" please", ", I guess", ", I think", " again", " then", ", okay?", " now", ", same as before", " lol")
_REFUSALS = ("Don't {}, ", "I don't want to {}. ", "no need to {}, just ", "Rather than {}, ", "I won't {}. Instead ")
_JOINS = (" and ", " and ", ", and ", ", then ", ", ", " and also ", " while ", ". At the same time ", " plus ", " n ")
_END_MARKS = ".?!"

_ONE_CLAUSE = re.compile(r"[^.,;?!]{10,70}[.?!]?")
_LEAD_IN = re.compile(r"^(i want to|i'd like to|can i|could i|i'll|i) (?=\w)", re.IGNORECASE)
# A verb and its object, such as "seal the door", which still reads well after "Don't".
_BARE_ORDER = re.compile(
    r"(?!(?i:i|can|could|is|all|not?|and|we)\b)\w+(?<!s|g) (the|his|her|my|that|this|it)( \w+){0,3}\.?"
)

# One draw from 0 to 1 chooses at most one way to pad a line, by the range in which it falls.
_ASIDE_DRAWS = (0.0, 0.08)
_ASIDE_FIRST_DRAWS = (0.0, 0.065)
_REFUSAL_DRAWS = (0.12, 0.16)
_OPENING_DRAWS = (0.16, 0.26)
_CLOSING_DRAWS = (0.26, 0.32)
_LONGEST_LINE_FOR_AN_ASIDE = 109
_LONGEST_ASIDE = 89

_CHANCE_OF_THREE_PARTS = 0.08
_CHANCE_OF_A_CARELESS_TYPIST = 0.2
_CHANCE_OF_MISTYPING_A_WORD = 0.2
_CHANCE_OF_LOSING_PUNCTUATION = 0.25
_CHANCE_OF_LOSING_IT_ALL = 0.5
_SHORTEST_MISTYPED_WORD = 3


class Noise:
    """Makes the same noise for the same lines, seed and calls, so that training can be repeated."""

    def __init__(self, lines: Sequence[Line], seed: int) -> None:
        self._rng = random.Random(seed)
        commands = [line.text for line in lines if "elshore.domain" in line.labels]
        self._bare_orders = [text.rstrip(".").lower() for text in commands if _BARE_ORDER.fullmatch(text)]
        self._table_talk = [line.text for line in lines if "no" in line.answers("elshore.command")]
        self._joinable = [line for line in lines if _is_joinable(line)]

    def joined(self) -> Line:
        """Returns two or three commands in one breath, which asks for all of their domains."""
        count = 3 if self._happens(_CHANCE_OF_THREE_PARTS) else 2
        parts = self._rng.sample(self._joinable, count)
        text = parts[0].text.rstrip(_END_MARKS)
        for part in parts[1:]:
            clause = _LEAD_IN.sub("", part.text.rstrip(_END_MARKS))
            text += self._rng.choice(_JOINS) + clause[0].lower() + clause[1:]
        labels = domain_labels([part.first_answer("elshore.domain") for part in parts])
        labels |= effect_labels("+".join(part.first_answer("effect") for part in parts))
        labels |= {**REQUEST, "elshore.command": {"yes": 1}, "parts": {"two": 1}}
        return Line(text, labels, parts=tuple(part.text for part in parts))

    def roughen(self, line: Line) -> str:
        """Returns a line's text, perhaps with words around it, typos or lost punctuation. Only English is changed."""
        if "other" in line.answers("language"):
            return line.text
        text = self._padded(line)
        if self._happens(_CHANCE_OF_A_CARELESS_TYPIST):
            text = " ".join(self._perhaps_mistyped(word) for word in text.split())
        if self._happens(_CHANCE_OF_LOSING_PUNCTUATION):
            loses_it_all = self._happens(_CHANCE_OF_LOSING_IT_ALL)
            text = re.sub(r"[.,?!']", "", text) if loses_it_all else text.rstrip(_END_MARKS)
        return text

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _padded(self, line: Line) -> str:
        text = line.text
        draw = self._rng.random()
        takes_an_aside = "elshore.command" in line.labels and len(text) <= _LONGEST_LINE_FOR_AN_ASIDE
        takes_a_refusal = "elshore.domain" in line.labels and bool(self._bare_orders)
        if _within(draw, _ASIDE_DRAWS) and takes_an_aside:
            return self._with_aside(text, aside_first=_within(draw, _ASIDE_FIRST_DRAWS))
        if _within(draw, _REFUSAL_DRAWS) and takes_a_refusal:
            refusal = self._rng.choice(_REFUSALS)
            return refusal.format(self._rng.choice(self._bare_orders)) + text
        if _within(draw, _OPENING_DRAWS):
            return self._rng.choice(_OPENINGS) + text
        if _within(draw, _CLOSING_DRAWS):
            return text.rstrip(_END_MARKS) + self._rng.choice(_CLOSINGS)
        return text

    def _with_aside(self, text: str, aside_first: bool) -> str:
        aside = self._rng.choice(self._table_talk)
        if len(aside) > _LONGEST_ASIDE:
            return text
        return f"{aside} {text}" if aside_first else f"{text} {aside}"

    def _perhaps_mistyped(self, word: str) -> str:
        if not self._happens(_CHANCE_OF_MISTYPING_A_WORD) or len(word) < _SHORTEST_MISTYPED_WORD:
            return word
        position = self._rng.randrange(1, len(word) - 1)
        before = word[:position]
        letter = word[position]
        after = word[position + 1 :]
        dropped = before + after
        swapped = before + after[0] + letter + after[1:]
        doubled = before + letter + letter + after
        wrong_vowel = before + self._rng.choice("aeiou") + after
        return self._rng.choices((dropped, swapped, doubled, wrong_vowel), weights=(4, 3, 1, 2))[0]


def _is_joinable(line: Line) -> bool:
    """Returns whether a line is one short clause that asks for one domain."""
    has_one_domain = "1" in line.answers("elshore.count") and "effect" in line.labels
    return has_one_domain and _ONE_CLAUSE.fullmatch(line.text) is not None


def _within(draw: float, bounds: tuple[float, float]) -> bool:
    low, high = bounds
    return low <= draw < high
