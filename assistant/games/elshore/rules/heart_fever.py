"""Recognises an attempt to cure heart-fever from its words, so that it is stopped before anyone pays (E50, E51)."""

import re

from assistant.language.text import fold

# Its name in any likely spelling, or a description of it as the system's own illness.
_THE_DISEASE = re.compile(
    r"\bh[ea]{0,3}r{1,2}[ea]{0,2}t{1,2}h?(?:'?s)?\W{0,3}f[ea]{0,2}v{1,2}[aeo]{0,2}u?r|\bfever (?:of|in) \w+ heart"
    r"|[❤♥💓-💗]\W{0,4}fever"
    r"|\b(?:disease|sickness|illness|fever|plague) (?:that |which )?the (?:system|isemh) "
    r"(?:itself )?(?:\w+ )?(?:caus|gave|give)"
    r"|\bsystem.(?:caused|borne|made) (?:disease|sickness|illness|fever|plague)"
)
_CURES = (
    r"(?:cur(?:e|es|ed|ing)|heal(?:s|ed|ing)?|fix(?:es|ed|ing)?|end(?:s|ing)?|lift(?:s|ing)?|purg\w+|rid|remov\w+"
    r"|cleans\w+|banish\w*|eradicat\w+|destroy\w*)"
)
_LESSER_ILLS = r"(?:symptoms?|pains?|painful|aches?|suffering|worst|wounds?|gash|bones?|bleed\w*)"
# "I'm not trying to cure it", "without curing".
_REFUSED_CURE = re.compile(
    r"(?:n't|\b(?:ca|do|wo|does|is)nt|\bnot|\bcannot|\bno|\bwithout|\brather than|\binstead of)"
    r"(?: (?:try|trying|want|need|going|asking|able|be|to|for|a|any|full|fully|really|actually|even|way)){0,4}"
    rf" {_CURES}\b"
)
# A verb of curing whose object is only a symptom or a wound, as in "heal the pain".
_LESSER_CURE = re.compile(
    rf"\b{_CURES}(?: (?:of|to|the|a|his|her|their|my|this|that|some|all|broken|\w+'s)){{0,3}}"
    rf" (?=(?:{_LESSER_ILLS}|cuts?)\b(?! and\b))"
)
# Any words for ending it, as in "purge", "for good" or "burn it out".
_CURING = re.compile(
    rf"\b(?:{_CURES}|for good|for ?ever|permanently|gone|(?:burn|cut|draw|drive)(?: \S+){{0,3}} out)\b"
)
# Any words for easing it or finding out about it.
_SHORT_OF_A_CURE = re.compile(
    rf"\b(?:{_LESSER_ILLS}|eas(?:e|es|ed|ing|ier)|sooth\w*|soften\w*|lessen\w*|alleviat\w+|relie\w+|dull\w*|comfort\w*"
    r"|treat(?:s|ing)?|anything for|sleep\w*|cool\w*|calm(?:s|ing)?|slow(?:s|ing)?|cuts?"
    r"|diagnos\w+|detect\w*|check\w*|sense|whether|tell (?:if|how|who)|learn|find out)\b"
)
_THE_TRUE_CURE = re.compile(r"\b(?:sovereignty|isemh)\b")
# "Without Sovereignty", "nowhere near the ISEMH".
_DONE_WITHOUT = re.compile(
    r"(?:n't|\b(?:no|not|never|nowhere|without|lack\w*|far from|instead of|rather than|other than))\b[^,.;!?]{0,40}"
)

CURE = "cure-heart-fever"
"""The id of the true cure's catalogue entry."""
CANNOT_CURE = "Vitalurgy cannot cure heart-fever, which the system itself causes. It can ease the symptoms."


def asks_for_cure(intent: str) -> bool:
    """Returns whether some words ask to cure heart-fever.

    Naming the disease and asking nothing lesser counts as a cure, since a wrong flag only costs the GM a tap.
    """
    text = fold(intent)
    if not _THE_DISEASE.search(text):
        return False
    text = _REFUSED_CURE.sub("", text)
    text = _LESSER_CURE.sub("", text)
    if _CURING.search(text):
        return True
    return not _SHORT_OF_A_CURE.search(text)


def knows_the_secret(intent: str) -> bool:
    """Returns whether some words already name Sovereignty or the ISEMH, as a means."""
    return bool(_THE_TRUE_CURE.search(_DONE_WITHOUT.sub("", fold(intent))))
