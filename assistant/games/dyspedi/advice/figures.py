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
_DEFENCE = "(?:defen[cs]es?|defends?|def|dodges?|parry|parries|difficulty|obstacle|dc|armou?r)"
_LINK = "(?:(?:of|is|was|at|'s|be|to|about|around|exactly|only|least|like|say|for|comes|adds|up|:|=) )*"
_WHOSE = r"(?:(?:a|an|the|that|his|her|its|their|\w+ 's) )*"
_SPENDING = (
    "(?:spend|spends|spending|burn|burns|burning|pay|pays|put|puts|putting|pour|pours|pouring|sink|sinks|dump|dumps|"
    "use|uses|using|invest|add|adds|chips? in|throw in|blow|drop|commit|pump|feed)"
)
_BEATING = "(?:beats?|beating|exceeds?|tops?|clears?|overcomes?|pass|past|through|over|above|than|outdo)"
# What may follow a number that counts nothing.
_NO_NOUN = (
    r"(?:$|'s|[^\w\s]+|(?:each|apiece|a|an|per|and|or|so|then|into|in|on|at|to|for|from|with|by|of it|all|"
    r"total|is|was|will|should|would|plus|last|this|exactly|please|now|if|but|i|it|he|she|they|more|flat|even)\b)"
)
_ADJECTIVE = r"(?!(?:and|or|the|an?|of|on|in|to|for|at)\b)[a-z]+"
_QUESTIONS = "(?:questions?|qs?|queries|answers?|things?|times|facts?|to ask)"
_KEEPING = "(?:except|save|keep|keeping|leave|leaving|apart from|holding back) (?:me |myself |back |for |with )*"
_ALL_BUT = r"(?<!not )(?:all|everything|every) (?:[\w']+ ){0,5}(?:, )?(?:but|bar|minus|less) (?:for )?(?:the last )?"
_HAVING = "(?:i|we) (?:only |still )?(?:have|'ve|ve|'m at|'m on|am at|'m down to) (?:only )?(?:got )?"
_MATCHING = f"(?:match|matches|equal|equals|tie|ties|meet) (?:with )?{_WHOSE}"


class _Pattern(NamedTuple):
    """The words that give a number its role."""

    role: Role
    before: re.Pattern[str]
    after: re.Pattern[str]


def _pattern(role: Role, before: str = "", after: str = "") -> _Pattern:
    """Returns a pattern for the whole words that come just before a number, and for those that come just after."""
    if before:
        before = rf"(?<!\w)(?:{before})$"
    if after:
        after = rf"(?:{after})(?!\w)"
    return _Pattern(role, re.compile(before), re.compile(after))


# The first that fits is taken.
_PATTERNS = (
    # "all but 5", "all my Genesis but 5", "keeping 5 Entropy"
    _pattern("kept", f"{_ALL_BUT}|{_KEEPING}", f"{_NO_NOUN}|{_UNIT}"),
    # "31 Entropy left", "I have 31 Entropy", "out of my 31", "my Entropy is 31"
    _pattern("held", after=f"{_UNIT}? ?(?:of {FORCE} )?(?:left|remaining|in the tank)"),
    _pattern("held", _HAVING, _UNIT),
    _pattern("held", "(?:of my|out of|all my|half my) (?:remaining )?", f"{_UNIT}|{_NO_NOUN}"),
    _pattern("held", f"my {FORCE} (?:is|'s) {_LINK}"),
    # "by 20", "20 to spare"
    _pattern("margin", "(?:by|margin of) (?:at least )?", _NO_NOUN),
    _pattern("margin", after="to spare"),
    # "match his 70", "a defence of 70", "70 defence", "beat 70"
    _pattern("to match", rf"{_MATCHING}(?:\w+ of )?", f"{_NO_NOUN}|{_DEFENCE}|{_WORTH}"),
    _pattern("to beat", f"{_DEFENCE} (?:with )?{_LINK}", _NO_NOUN),
    _pattern("to beat", after=f"(?:{POINTS} )?(?:of )?(?:{_DEFENCE}|to beat$)"),
    _pattern("to beat", rf"(?:{_BEATING}|against|vs|versus|total to beat) {_LINK}{_WHOSE}(?:\w+ of )?", _NO_NOUN),
    _pattern("to beat", f"{_BEATING} {_WHOSE}", "stasis"),
    # "60 Balance", "7 points", "7 of my 30", "worth 60", "Entropy 7"
    _pattern("worth", after=f"(?:{POINTS} )?(?:worth )?(?:of |in )?(?:total |final )?{_WORTH}|worth"),
    _pattern("points", after=rf"{_UNIT}|(?:out )?of my \d+"),
    _pattern("worth", rf"(?:{_WORTH}|worth|valued|(?:hits?|hitting) (?:\w+ )?for) {_LINK}", _NO_NOUN),
    _pattern("points", f"(?:{FORCE}|{POINTS}) (?:of |: |= |x |× )?", f"{_NO_NOUN}|{FORCE}"),
    # "3 quick questions"
    _pattern("questions", after=f"(?:{_ADJECTIVE} |yes or no |yes / no ){{0,3}}?{_QUESTIONS}"),
    # "spend 7", "burn 7 on it", "so 7 goes into it", "7 of it", "7 plus 3 Entropy"
    _pattern("points", "(?:spend|spends|spending|invest) "),
    _pattern("points", f"{_SPENDING} (?:just |only |about |all |another |in |up )?", _NO_NOUN),
    _pattern("points", "^|[,:;.] |(?:so|just|only|and) ", "(?:of them )?(?:into|(?:goes|go) (?:in|into|on))"),
    _pattern("points", after=rf"of (?:it|that|mine)|(?:plus|\+) \d+ {_UNIT}"),
    # "3 x 15", "wolves x 3"
    _pattern("count", after=r"[x×*] \d+"),
    _pattern("count", "[a-z]+ [x×] "),
)

_IS_BARE = re.compile(_NO_NOUN)
_COUNTS_THINGS = re.compile(r"[a-z]|\d")
_OF_THOSE_PRESENT = re.compile(r"\b(?:the|all|those|these|other) $")
_SETS_AN_AMOUNT = re.compile(r"\b(?:make (?:it|that)|call it|say|sorcery|cast (?:it )?(?:at|for)) $")
_EACH_AFTER = re.compile(
    r"(?:[a-z']+ ){0,4}?(?:, )?(?:(?:of|to) all \d+|each|apiece|a piece|per|a head|a pop|ea)\b"
    rf"|(?:{_UNIT}|{_WORTH}) an? [a-z]+(?:$| [,.])"
)
_CARRIES_ON = re.compile(
    r"(?:\b(?:and|plus|no|actually|rather|make (?:it|that))|\+) (?:, )?(?:another |1 of )?$"
    r"|(?:\band|\bplus|,) (?:an?|another|\d+) (?:[a-z]+ ){1,2}(?:of|at|with) $"
)
_IS_FOR_NOW = re.compile(r"\b(?:with|now|this time|today|only|just|(?:now|time) it (?:'s|is)) $")
_LOOKS_BACK = re.compile(r"\b(?:last (?:time|turn|round|night|week|session)|earlier|yesterday|already|now|this time)\b")
_WAS_SPENT = re.compile(r"\b(?:spent|used|burned|burnt|paid|poured|took|was|did|tried|[a-z]+ed \w+ with) (?:[a-z]+ )?$")
_WAS_LAST_TIME = re.compile(rf"(?:(?:{_UNIT}|{_WORTH}) )?(?:last (?:time|turn|round)|earlier|yesterday)\b")
_REPEATS = re.compile(r"\b(?:same|again|(?:like|as) last)\b")
_EACH_BEFORE = re.compile(r"\b(?:each|apiece|every \w+) (?:[a-z']+ ){0,3}$|\d [x×*] $")
_IN_ALL = re.compile(r"(?:[a-z']+ ){0,2}?(?:, )?(?:total|in all|all told|altogether|between|split|combined|shared)\b")
_AMOUNTS: tuple[Role, ...] = ("points", "worth", "questions", "bare")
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
    text = " ".join(words)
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
        follows_a_past_spend = found and _is_past(found[-1], text) and _IS_FOR_NOW.search(before)
        if units and role in (None, "bare") and (_CARRIES_ON.search(before) or follows_a_past_spend):
            role = units[-1]
        if role:
            found.append(Figure(int(word), role, position, before, after))
    return _without_past_spends(found, text)


def _is_past(figure: Figure, text: str) -> bool:
    """Returns whether a figure is what was spent another time. Players also say "I used 4" of what they do now."""
    if figure.role not in _AMOUNTS:
        return False
    return bool(_WAS_LAST_TIME.match(figure.after) or (_WAS_SPENT.search(figure.before) and _LOOKS_BACK.search(text)))


def _without_past_spends(found: list[Figure], text: str) -> list[Figure]:
    """Returns the figures less what was spent another time, unless the words ask for the same again."""
    present = [figure for figure in found if not _is_past(figure, text)]
    gives_a_new_amount = any(figure.role in _AMOUNTS for figure in present)
    if _REPEATS.search(text) and not gives_a_new_amount:
        return found
    return present


def _role(value: int, before: str, after: str) -> Role | None:
    for pattern in _PATTERNS:
        if pattern.before.search(before) and pattern.after.match(after):
            return pattern.role
    if _OF_THOSE_PRESENT.search(before):
        return "count"
    if not _IS_BARE.match(after):
        return "count" if _COUNTS_THINGS.match(after) else None
    is_an_amount = value >= LEAST_BARE_AMOUNT or _EACH_AFTER.match(after) or _SETS_AN_AMOUNT.search(before)
    return "bare" if is_an_amount else None
