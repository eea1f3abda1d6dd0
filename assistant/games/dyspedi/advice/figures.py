"""Finds the numbers in an intent, and what the words around each one say that it is."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from assistant.games.dyspedi.rules.terms import FORCES, Force
from assistant.language.measures import Number, measure

Role = Literal["held", "kept", "margin", "to beat", "to match", "worth", "points", "questions", "count", "bare"]
"""What a number is.

- held, kept: what the caster has, and what they mean to leave unspent.
- to beat, to match, margin: the opposition's total, and by how much to pass it.
- worth: an attack's value, or a Balance.
- bare: an amount with no unit, as in "call it 40".
"""

WORDS_AROUND = 8
LEAST_BARE_AMOUNT = 10
"""A smaller number with no unit is more often a count of people, as in "room for six"."""

FORCE = "(?:entropy|genesis|stasis)"
POINTS = "(?:points?|pts?)"
_UNIT = f"(?:more |whole |measly |extra )?(?:{POINTS}|[eg]|(?:of )?(?:my |her |his |our |own |remaining )*{FORCE})"
_WORTH = "(?:balance|bal|attack|atk|damage|dmg|value|power|strength)"
_DEFENCE = "(?:defen[cs]es?|defends?|def|dodges?|parry|parries|total|difficulty|obstacle|dc|armou?r)"
_LINK = "(?:(?:of|is|was|at|'s|be|to|about|around|exactly|only|least|like|say|for|comes|adds|up|:|=) )*"
_WHOSE = r"(?:(?:a|an|the|that|his|her|its|their|\w+ 's) )*"
_SPENDING = (
    "(?:spend|spends|spending|burn|burns|burning|pay|pays|put|puts|putting|pour|pours|pouring|sink|sinks|dump|dumps|"
    "use|uses|using|invest|add|adds|chips? in|throw in|blow|drop|commit|pump|feed)"
)
_BEATING = "(?:beats?|beating|exceeds?|tops?|clears?|overcomes?|pass|past|through|over|above|than|outdo)"
_NO_NOUN = (
    r"(?:$|'s|[^\w\s]+|(?:each|apiece|a|an|per|and|or|so|then|into|in|on|at|to|for|from|with|by|of it|all|"
    r"total|is|was|will|should|would|plus|last|this|exactly|please|now|if|but|i|it|he|she|they|more|flat|even)\b)"
)
_ADJECTIVE = r"(?!(?:and|or|the|an?|of|on|in|to|for|at)\b)[a-z]+"
_QUESTIONS = "(?:questions?|qs?|queries|answers?|things?|times|facts?|to ask)"

# Each role, the words that come before the number, and those that come after. The first that fits is taken.
_PATTERNS: tuple[tuple[Role, str, str], ...] = (
    ("kept", r"(?:all but|except|save|keep|keeping|leave|leaving) (?:me |myself |back |for |with )*", _NO_NOUN),
    ("kept", r"(?:but|except|save|keep|keeping|leave|leaving) (?:me |myself |back |for |with )*", _UNIT),
    ("held", "", f"{_UNIT}? ?(?:of {FORCE} )?(?:left|remaining|in the tank)"),
    ("held", r"(?:i|we) (?:only |still )?(?:have|'ve|ve|'m at|'m on|am at|'m down to) (?:only )?(?:got )?", _UNIT),
    ("held", r"(?:of my|out of|all my|half my) (?:remaining )?", f"{_UNIT}|{_NO_NOUN}"),
    ("held", f"my {FORCE} (?:is|'s) {_LINK}", ""),
    ("margin", r"(?:by|margin of) (?:at least )?", _NO_NOUN),
    ("margin", "", "to spare"),
    ("to match", f"(?:match|matches|equal|equals|tie|ties|meet) (?:with )?{_WHOSE}(?:\\w+ of )?", _NO_NOUN),
    ("to match", f"(?:match|matches|equal|equals|tie|ties|meet) (?:with )?{_WHOSE}", f"{_DEFENCE}|{_WORTH}"),
    ("to beat", f"{_DEFENCE} {_LINK}", _NO_NOUN),
    ("to beat", "", f"(?:{POINTS} )?(?:of )?(?:{_DEFENCE}(?<!total)|to beat$)"),
    ("to beat", f"(?:{_BEATING}|against|vs|versus) {_WHOSE}(?:\\w+ of )?", f"{_NO_NOUN}|stasis"),
    ("worth", "", f"(?:{POINTS} )?(?:worth )?(?:of |in )?(?:total |final )?{_WORTH}"),
    ("points", "", _UNIT),
    ("worth", f"(?:{_WORTH}|worth|valued|(?:hits?|hitting) (?:\\w+ )?for) {_LINK}", _NO_NOUN),
    ("points", f"(?:{FORCE}|{POINTS}) (?:of |: |= )?", f"{_NO_NOUN}|{FORCE}"),
    ("questions", "", f"(?:{_ADJECTIVE} |yes or no |yes / no ){{0,3}}?{_QUESTIONS}"),
    ("points", "(?:spend|spends|spending|invest) ", ""),
    ("points", f"{_SPENDING} (?:just |only |about |all |another |in )?", _NO_NOUN),
    (
        "points",
        r"(?:^|[,:;.] |so |just |only |and )",
        r"(?:of (?:it|them|those|that) )?(?:into|(?:goes|go|is going|are going) (?:in|into|on))",
    ),
    ("points", "", r"of (?:it|that|mine)"),
    ("count", "", r"[x×*] \d+"),
    ("count", r"[a-z]+ [x×] ", ""),
)
_ROLES = [
    (role, re.compile(rf"(?<!\w)(?:{before})$" if before else ""), re.compile(rf"(?:{after})(?!\w)" if after else ""))
    for role, before, after in _PATTERNS
]

_IS_BARE = re.compile(_NO_NOUN)
_COUNTS_THINGS = re.compile(r"[a-z]|\d")
_OF_THOSE_PRESENT = re.compile(r"\b(?:the|all|those|these|other) $")
_SETS_AN_AMOUNT = re.compile(r"\b(?:make (?:it|that)|call it|say|cast (?:it )?(?:at|for)) $")
_EACH_AFTER = re.compile(
    r"(?:[a-z']+ ){0,4}?(?:, )?(?:each|apiece|a piece|per|a head|a pop|ea)\b"
    rf"|(?:{_UNIT}|{_WORTH}) an? [a-z]+(?:$| [,.])"
)
_CARRIES_ON = re.compile(r"(?:\b(?:and|plus|no|actually|rather|make (?:it|that))|\+) (?:, )?(?:another |1 of )?$")
_EACH_BEFORE = re.compile(r"\b(?:each|apiece|every \w+) (?:[a-z']+ ){0,3}$|\d [x×*] $")
_IN_ALL = re.compile(r"(?:[a-z']+ ){0,2}?(?:, )?(?:total|in all|all told|altogether|between|split|combined|shared)\b")
_NAMES_A_FORCE = re.compile(rf"(?:{POINTS} )?(?:of |in )?({FORCE})\b")


class Figure(NamedTuple):
    """A number in an intent."""

    value: int
    role: Role
    position: int
    before: str
    """The few words before it, each followed by a space."""
    after: str

    @property
    def is_for_each(self) -> bool:
        """Whether it is said to be for each of several things."""
        return bool(_EACH_AFTER.match(self.after) or _EACH_BEFORE.search(self.before)) and not self.is_for_all

    @property
    def is_for_all(self) -> bool:
        """Whether it is said to be a total."""
        return bool(_IN_ALL.match(self.after))

    @property
    def force(self) -> Force | None:
        """The force that it is points of, as in "20 Entropy" or "Entropy 20"."""
        # In "Entropy 20 Stasis 10", each number follows its force.
        follows_its_force = re.search(rf"(?<!\d )\b({FORCE}) (?:of |: |= )?$", self.before)
        named = follows_its_force or _NAMES_A_FORCE.match(self.after)
        for force in FORCES:
            if named and named[1] == force.lower():
                return force
        return None


def figures(words: Sequence[str]) -> list[Figure]:
    """Returns the numbers in some words that are `in_digits`, less any times, lengths and numbers of no account."""
    found: list[Figure] = []
    for position, word in enumerate(words):
        if not (word.isascii() and word.isdigit()) or int(word) == 0:
            continue
        measured = measure(list(words), Number(int(word), position, position + 1))
        if measured and measured.axis != "targets":
            continue
        before = "".join(f"{earlier} " for earlier in words[max(position - WORDS_AROUND, 0) : position])
        after = " ".join(words[position + 1 : position + 1 + WORDS_AROUND])
        role = _role(int(word), before, after)
        # In "five points, no, six" or "one of 30 Balance and one of 15", the unit is understood.
        units = [figure.role for figure in found if figure.role in ("points", "worth", "questions")]
        if units and role in (None, "bare") and _CARRIES_ON.search(before):
            role = units[-1]
        if role:
            found.append(Figure(int(word), role, position, before, after))
    return found


def _role(value: int, before: str, after: str) -> Role | None:
    for role, words_before, words_after in _ROLES:
        if words_before.search(before) and words_after.match(after):
            return role
    if _OF_THOSE_PRESENT.search(before):
        return "count"
    if not _IS_BARE.match(after):
        return "count" if _COUNTS_THINGS.match(after) else None
    is_an_amount = value >= LEAST_BARE_AMOUNT or _EACH_AFTER.match(after) or _SETS_AN_AMOUNT.search(before)
    return "bare" if is_an_amount else None
