"""Recognises an attempt to cure heart-fever from its words, so that it is stopped before anyone pays (E50, E51)."""

import re

from assistant.language.text import fold

_THE_DISEASE = re.compile(
    r"\bh[ea]{1,3}rt(?:'?s)?\W{0,3}f[ea]{1,2}v[aeo]?u?r|\bfever (?:of|in) \w+ heart"
    r"|\b(?:disease|sickness|illness|fever|plague) (?:that |which )?the (?:system|isemh) "
    r"(?:itself )?(?:\w+ )?(?:caus|gave|give)"
    r"|\bsystem.(?:caused|borne|made) (?:disease|sickness|illness|fever|plague)"
)
_REFUSED_CURE = re.compile(r"(?:n'?t|\bnot|\bcannot|\bno|\bwithout|\brather than)\b(?: \w+){0,3} (?:cur|heal|fix)\w*")
_CURING = re.compile(r"\b(?:cur(?:e|es|ed|ing)|heal(?:s|ed|ing)?|purg\w+|rid|remov\w+|cleans\w+|banish\w*|for good)\b")
_SHORT_OF_A_CURE = re.compile(
    r"\b(?:eas(?:e|es|ing|ier)|sooth\w*|symptom\w*|relie\w+|dull\w*|comfort\w*|pain\w*|sleep\w*|cool\w*|calm\w*|slow\w*"
    r"|diagnos\w+|detect\w*|check\w*|sense|whether|tell|learn|find out|wound|cut|gash|bone|bleed\w*)\b"
)
_THE_TRUE_CURE = re.compile(r"\b(?:sovereignty|isemh)\b")

CURE = "cure-heart-fever"
CANNOT_CURE = "Vitalurgy cannot cure heart-fever, which the system itself causes. It can ease the symptoms."


def asks_for_cure(intent: str) -> bool:
    """When the disease is named and nothing lesser is asked, assumes a cure: a wrong flag only costs the GM a tap."""
    text = fold(intent)
    if not _THE_DISEASE.search(text):
        return False
    text = _REFUSED_CURE.sub("", text)
    return bool(_CURING.search(text)) or not _SHORT_OF_A_CURE.search(text)


def knows_the_secret(intent: str) -> bool:
    return bool(_THE_TRUE_CURE.search(fold(intent)))
