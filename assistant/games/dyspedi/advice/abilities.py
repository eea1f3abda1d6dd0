"""Weighs close readings by what the character's sheet lets them do."""

from collections.abc import Mapping

from assistant.games.dyspedi.advice.base_terms import approach_of
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, FORMS
from assistant.language.analysis import Wording

CLOSE_ENOUGH = 0.1
"""The sheet has a say among the readings that are at least this likely, beside the first."""
KNOWN_FORM = 4
"""How many times likelier a spell is, from someone who knows its form."""
UNKNOWN_FORM = 1 / 8

_SPEAKS_OF_MAGIC = ("sorcer", "conjur", "necroman", "channel", "siphon", "magic", "spell", "cast")
_SPEAKS_OF_FORCES = ("entropy", "genesis", "stasis", "balance")


def for_character(chances: Mapping[str, float], sheet: Character, wording: Wording) -> dict[str, float]:
    """Returns the readings' probabilities for one character, the likeliest first.

    Words that speak of magic are left as they are: whoever asks for a spell that they lack must be told so.
    """
    if any(word.startswith(_SPEAKS_OF_MAGIC + _SPEAKS_OF_FORCES) for word in wording.words):
        return likeliest_first(chances)
    least = CLOSE_ENOUGH * max(chances.values())
    close = {group: chance for group, chance in chances.items() if chance >= least}
    weighed = {group: chance * _weight(group, sheet) for group, chance in close.items()}
    # The close readings share out only what they had between them.
    scale = sum(close.values()) / sum(weighed.values())
    return likeliest_first({**chances, **{group: weight * scale for group, weight in weighed.items()}})


def likeliest_first(chances: Mapping[str, float]) -> dict[str, float]:
    """Returns the same probabilities, in order."""
    return dict(sorted(chances.items(), key=lambda reading: reading[1], reverse=True))


def _weight(group: str, sheet: Character) -> float:
    approach = approach_of(group)
    if approach in FORMS:
        return KNOWN_FORM if approach in sheet.forms else UNKNOWN_FORM
    # Siphoned points are of use only to someone who knows their force's form (D35).
    if approach == CHANNEL and not any(
        group.startswith(force) and form in sheet.forms for force, form in FORM_OF.items()
    ):
        return UNKNOWN_FORM
    return 1
