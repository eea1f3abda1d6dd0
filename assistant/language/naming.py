"""Finds the catalogue entry that an intent calls for by name."""

import re
from collections.abc import Mapping

from assistant.language.analysis import Wording
from assistant.language.measures import ARTICLES
from assistant.language.text import fold

LONGEST_LEAD_IN = 10
"""In words."""

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"(?<!let)['’]s\b")
"""Lists and players each drop the apostrophe as they please."""
_CASTING = frozenset("cast casts casting recast upcast invoke invokes invoking".split())
_USING = frozenset("use uses using try tries issue issues do with activate activates run".split())
"""Everyday words, after which a name must plainly be one."""
_BEFORE_A_NAME = frozenset("my another spell command".split())
_LEAD_IN = frozenset(
    "ok okay so um uh right well then now and please i ll d can could may would want like try to".split()
)
_BEFORE_A_TARGET = frozenset("on at onto behind past across against around towards toward".split())
_AFTER_A_NAME = _BEFORE_A_TARGET | set("to for over in into so and again please with then now here there".split())


def _words(text: str) -> tuple[str, ...]:
    """Returns a folded text's words. With no articles, "force a lock" is the name Force Lock."""
    return tuple([word for word in _WORD.findall(_POSSESSIVE.sub("s", text)) if word not in ARTICLES])


class Names:
    """Some entries' names. A name counts where it is called for, and not where its words merely occur."""

    def __init__(self, names_by_id: Mapping[str, str]) -> None:
        self._names = names_by_id
        self._ids = {_words(fold(name)): key for key, name in names_by_id.items()}
        self._first_words = {words[0] for words in self._ids if words}
        self._longest = max(map(len, self._ids), default=0)

    def called_for(self, wording: Wording) -> str | None:
        """Returns the id of the entry that the words name, the longest name first."""
        wanted = fold(wording.wanted)
        words = _words(wanted)
        found = []
        for start, word in enumerate(words):
            if word not in self._first_words:
                continue
            for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                key = self._ids.get(words[start:end])
                if key is None:
                    continue
                name = self._names[key]
                if _is_called_for(words, start, end, name in wording.request, f"{fold(name)}," in wanted):
                    found.append((end - start, -start, key))
        if not found:
            return None
        length, minus_start, key = max(found)
        return None if self._names_another(words[length - minus_start :]) else key

    def _names_another(self, rest: tuple[str, ...]) -> bool:
        """Returns whether the words go on to a second name, as in "and Fuse Door". The model must then read both."""
        starts = [position + 1 for position, word in enumerate(rest) if word in ("and", "then", "plus")]
        return any(
            rest[start : start + length] in self._ids for start in starts for length in range(2, self._longest + 1)
        )


def _is_called_for(words: tuple[str, ...], start: int, end: int, has_its_capitals: bool, has_a_comma: bool) -> bool:
    before = [word for word in words[max(start - LONGEST_LEAD_IN, 0) : start] if word not in _BEFORE_A_NAME]
    is_one_word = end - start == 1
    ends_there = end == len(words) or words[end] in _AFTER_A_NAME
    if before and before[-1] in _CASTING:
        return ends_there or has_its_capitals or has_a_comma or not is_one_word
    if is_one_word and not ends_there:
        return False
    if before and before[-1] in _USING and not (is_one_word and before[-1] == "with"):
        return (
            has_its_capitals
            or end == len(words)
            or (not is_one_word and (ends_there or before[-1] in ("use", "uses", "using")))
        )
    if start > LONGEST_LEAD_IN or not _LEAD_IN.issuperset(before):
        return False
    # One word has its capital merely for opening a sentence.
    is_plainly_a_name = [has_its_capitals, not is_one_word, end < len(words) and words[end] in _BEFORE_A_TARGET]
    return end == len(words) or sum(is_plainly_a_name) >= 2
