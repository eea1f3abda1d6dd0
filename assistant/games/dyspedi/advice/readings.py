"""Weighs the model's readings by the character's sheet, what a stated spend could pay for, and a plain blow."""

import re
from collections.abc import Mapping, Sequence

from assistant.games.dyspedi.advice.figures import FORCE
from assistant.games.dyspedi.advice.stated import StatedAmounts
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, GOVERNED_BY, UNOPPOSED_FORMS

KNOWN_FORM = 3
"""How many times likelier a spell is, from someone who knows its form. It is too little to overturn a sure reading."""
UNKNOWN_FORM = 1 / 12
"""The same for someone who does not."""
PAID_FOR = 20
"""How many times likelier a form is, when the words spend its force. No skill costs points, not even Channel."""
STRIKES = 1 / 4
"""How many times likelier Parry is, when the speaker strikes and nothing is warded off. Both use the same weapons."""

_STRIKING = re.compile(r"^(?:i )?(?:swing|stab|slash|strike|thrust|chop|hack|lunge|hit|attack|punch|kick)\b")
_WARDING = re.compile(r"\b(?:block|parr|deflect|catch|meet|stop|fend|ward|aside|away|shield|blow|path|way|incoming)")
_ANOTHERS_FORCE = re.compile(rf"{FORCE} (?:from|off|out of|of)\b|(?:\b(?:his|her|their|its|has)|'s) (?:\w+ )?{FORCE}")
# Each of these is the start of a word.
_SIPHONING = ("channel", "siphon", "syphon", "drain", "draw", "leech", "suck", "steal", "take", "pull", "sap", "borrow")
_PLAINLY_MAGIC = (
    *("sorcer", "conjur", "necroman", "channel", "siphon", "magic", "spell", "entropy", "genesis", "stasis"),
    *("fireball", "lightning", "hex", "summon", "undead", "zombi", "animat", "reanimat", "seance"),
)


def weighed(chances: Mapping[str, float], words: Sequence[str], sheet: Character | None) -> dict[str, float]:
    """Returns the readings' probabilities, the likeliest first, given some words that are `in_digits`."""
    weights = dict(chances)
    factors = [_by_spend(words), _by_verb(words)]
    # Whoever plainly asks for a spell that they lack must be told so, and not be given a skill.
    if sheet and not _any_starts(words, _PLAINLY_MAGIC):
        factors.append(_by_sheet(sheet))
    for factor_of_group in factors:
        for group in weights:
            weights[group] *= factor_of_group.get(group, 1)

    total = sum(weights.values())
    likeliest_first = sorted(weights, key=lambda group: weights[group], reverse=True)
    return {group: weights[group] / total for group in likeliest_first}


def _by_spend(words: Sequence[str]) -> dict[str, float]:
    factors: dict[str, float] = {}
    if _any_starts(words, _SIPHONING) or _ANOTHERS_FORCE.search(" ".join(words)):
        return factors
    stated = StatedAmounts(words)
    if stated.gives_a_balance:
        factors = {f"{GOVERNED_BY[form]} {form}": PAID_FOR for form in UNOPPOSED_FORMS}
    force = stated.force_spent
    if force:
        factors[f"{force} {FORM_OF[force]}"] = PAID_FOR
        factors[f"{force} {CHANNEL}"] = 1 / PAID_FOR
    return factors


def _by_verb(words: Sequence[str]) -> dict[str, float]:
    text = " ".join(words)
    only_strikes = _STRIKING.search(text) and not _WARDING.search(text)
    return {"Stasis Parry": STRIKES} if only_strikes else {}


def _by_sheet(sheet: Character) -> dict[str, float]:
    factors: dict[str, float] = {}
    for force, form in FORM_OF.items():
        if form in sheet.forms:
            factors[f"{force} {form}"] = KNOWN_FORM
        else:
            factors[f"{force} {form}"] = UNKNOWN_FORM
            # Siphoned points can be spent only on their force's form (D35).
            factors[f"{force} {CHANNEL}"] = UNKNOWN_FORM
    return factors


def _any_starts(words: Sequence[str], starts: tuple[str, ...]) -> bool:
    return any(word.startswith(starts) for word in words)
