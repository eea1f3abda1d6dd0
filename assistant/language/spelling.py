"""Mends slips of the thumb, where the words beside them show what was meant."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

SPELLING_FILE = "spelling.json"

_WORD = re.compile(r"(?<![\w'’])[A-Za-z]+(?![\w'’])")
_LONGEST = 12
_OFTEN = 8
"""A word that the corpus has this often is a real one, unless it is a common one with two letters swapped."""


def count_words(texts: Iterable[str], folder: Path) -> None:
    """Saves how often each word, and each pair of neighbours, is met. What is met only once says nothing."""
    counts: Counter[str] = Counter()
    for text in texts:
        words = _WORD.findall(text.lower())
        counts.update([*words, *map(" ".join, pairwise(words))])
    (folder / SPELLING_FILE).write_text(
        json.dumps({key: n for key, n in counts.items() if n > 1}, separators=(",", ":")), "utf-8"
    )


class Speller:
    def __init__(self, folder: Path, is_word: Callable[[str], bool]) -> None:
        self._counts: dict[str, int] = json.loads((folder / SPELLING_FILE).read_text("utf-8"))
        self._is_word = is_word

    def mend(self, text: str) -> str:
        """A strange word with no such support, such as a name, is left as it is."""
        words = _WORD.findall(text.lower())
        options = [[""], *map(self._options, words), [""]]
        mended = []
        for before, ours, after in zip(options, options[1:], options[2:], strict=False):
            mended.append(ours[0] if len(ours) == 1 else self._best(before, ours, after))
        if mended == words or len(words) != len(_WORD.findall(text)):
            return text
        replacements = iter(mended)
        return _WORD.sub(lambda _: next(replacements), text)

    def _options(self, word: str) -> list[str]:
        """The word as typed and, if it is no word, each far commoner one that is a single slip away.

        No dictionary is at hand, so only slips that seldom turn one real word into another are tried.
        """
        if not 3 <= len(word) <= _LONGEST or self._is_word(word) or self._is_word(word.removesuffix("s")):
            return [word]
        met = self._counts.get(word, 1)
        halves = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
        slips = {head + tail[1::-1] + tail[2:] for head, tail in halves}
        if met < _OFTEN:
            slips |= {head + letter + tail for head, tail in halves for letter in ascii_lowercase}
            slips |= {head + tail[1:] for head, tail in halves if tail[:1] == head[-1]}
            slips |= {head + vowel + tail[1:] for head, tail in halves if tail[:1] == head[-1] for vowel in "aeiou"}
        return [word, *sorted(slip for slip in slips & self._counts.keys() if self._counts[slip] >= 8 * met)]

    def _best(self, before: list[str], options: list[str], after: list[str]) -> str:
        def support(word: str) -> float:
            """How often it stands by such neighbours, tempered so that the commonest words do not always win."""
            left = sum(self._counts.get(f"{other} {word}", 0) for other in before)
            right = sum(self._counts.get(f"{word} {other}", 0) for other in after)
            return ((1 + left) * (1 + right) - 1) / math.sqrt(self._counts.get(word, 1))

        return max(options, key=support)
