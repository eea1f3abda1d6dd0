"""A line of the corpus, and what its labels teach each head."""

import math
import random
import re
from dataclasses import dataclass, field, replace

from assistant.games.elshore.rules.terms import DOMAINS, TYPICAL_COST, tier
from assistant.language.scale import STEPS

_NOT_A_COMMAND = "none"
NO_LABEL = "-"
_PRIMARY_WEIGHT = 1.2
"""Beside 1 for each other domain or effect of a combined command, so that the model learns which comes first."""
_BEST_WEIGHT = 2.5
"""Beside 1 for each other effect that a fair GM could choose."""
_STEP_LETTERS = ("1fscn", "hbrlvg", "nsmf", "ishdwf", "-o+")
_TRIGGER_LETTER = "T"
_ALTERNATIVES = re.compile(r"\{([^{}]+)\}")

Labels = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Line:
    text: str
    labels: Labels = field(default_factory=dict)
    """For each head that this line teaches, the share of each right answer."""
    sizes: dict[str, float] = field(default_factory=dict)
    """For each size head that it teaches, the logarithm of the price or total."""
    trick: str = ""
    """Lines that share this name ask for the very same thing."""
    template: str = ""
    """The text with its interchangeable words, as in "mend the {cart/gate}", if it has any."""
    parts: tuple[str, ...] = ()
    """For a line joined from two or three others, their texts."""

    def answers(self, head: str) -> dict[str, float]:
        """Returns the share of each right answer for a head, the primary one first. It is empty if there is none."""
        return self.labels.get(head, {})

    def first_answer(self, head: str) -> str:
        """Returns the only or the primary answer for a head that this line teaches."""
        return next(iter(self.labels[head]))

    def varied(self, rng: random.Random) -> "Line":
        """Returns the line with a random choice of its interchangeable words."""
        if not self.template:
            return self
        return replace(self, text=_ALTERNATIVES.sub(lambda words: rng.choice(words[1].split("/")), self.template))


def domain_labels(domains: list[str]) -> Labels:
    """Returns what a command of these domains, the primary first, teaches each of the heads about domains."""
    shares = _shares(domains, _PRIMARY_WEIGHT)
    labels: Labels = {"elshore.domain": shares, "elshore.count": {str(len(shares)): 1}}
    for domain in DOMAINS:
        labels[f"elshore.uses.{domain}"] = _yes_or_no(domain in domains)
    return labels


def effect_labels(effects: str) -> Labels:
    """Returns what a label teaches the effect head. "a+b" asks for both, and "a/b" is fairly either."""
    if effects == NO_LABEL:
        return {}
    if "+" in effects:
        return {"effect": _shares([part.split("/")[0] for part in effects.split("+")], _PRIMARY_WEIGHT)}
    return {"effect": _shares(effects.split("/"), _BEST_WEIGHT)}


def _shares(answers: list[str], first_weight: float) -> dict[str, float]:
    first, *others = dict.fromkeys(answers)
    share = 1 / (len(others) + first_weight)
    return {first: first_weight * share} | dict.fromkeys(others, share)


def _yes_or_no(is_so: bool) -> dict[str, float]:
    return {"yes" if is_so else "no": 1}


def _scale_labels(letters: str) -> Labels:
    if letters == NO_LABEL:
        return {}
    labels: Labels = {"trigger": _yes_or_no(letters.endswith(_TRIGGER_LETTER))}
    for axis, known, letter in zip(STEPS, _STEP_LETTERS, letters.removesuffix(_TRIGGER_LETTER), strict=True):
        labels[axis] = {STEPS[axis][known.index(letter)]: 1}
    return labels


def _english_line(template: str, labels: Labels, sizes: dict[str, float]) -> Line:
    """Returns a line whose text has the first of each set of interchangeable words."""
    text = _ALTERNATIVES.sub(lambda words: words[1].split("/")[0], template)
    return Line(text, {"language": {"English": 1}, **labels}, sizes, template=template if text != template else "")


def elshore_line(label: str, price: str, effects: str, scale: str, text: str) -> Line:
    """Returns a line, given a label such as "Aegis+Formcraft" or "Universal:Light", and a tier or a cost."""
    labels: Labels = {"elshore.command": _yes_or_no(label != _NOT_A_COMMAND)}
    if label == _NOT_A_COMMAND:
        return _english_line(text, labels, {})
    domains, _, universal_command = label.partition(":")
    labels |= domain_labels(domains.split("+")) | effect_labels(effects) | _scale_labels(scale)
    if universal_command:
        labels["elshore.universal"] = {universal_command.lower(): 1}
    if price == NO_LABEL:
        return _english_line(text, labels, {})
    cost = TYPICAL_COST[price] if price in TYPICAL_COST else int(price)
    labels["elshore.tier"] = {tier(cost): 1}
    return _english_line(text, labels, {"elshore.size": math.log(cost)})


def dyspedi_line(label: str, size: str, text: str) -> Line:
    labels: Labels = {"dyspedi.action": _yes_or_no(label != _NOT_A_COMMAND)}
    if label != _NOT_A_COMMAND:
        labels["dyspedi.approach"] = {label: 1}
    if size == NO_LABEL:
        return _english_line(text, labels, {})
    return _english_line(text, labels, {"dyspedi.size": math.log(max(int(size), 1))})
