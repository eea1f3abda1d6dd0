"""Reads quantities, scale, negation and characters' names from an intent, with spaCy's blank English pipeline."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import spacy
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from assistant.language import scale_words as lexicon
from assistant.language.analysis import STEPS, Axis, Cue, Quantity, Wording
from assistant.language.intent import Intent
from assistant.language.text import fold

_NEGATIONS = frozenset({"not", "n't", "nt", "no", "without", "rather", "nor"})
_CLAUSE_ENDS = frozenset({",", ".", ";", ":", "!", "?", "—", "–", "--", "but", "just", "only", "instead", "so"})
# In "ward the gate against the guards", the effect is not on them.
_ONLY_A_REASON = frozenset({"against", "from", "before", "past"})
_ASIDE = re.compile(r"\(([^()]{3,40})\)$")
_DIGITS = re.compile(r"\d{1,3}(,\d{3}){1,4}|\d{1,15}(\.\d{1,3})?", re.ASCII)
# After these, "two days" says when something happened, not how long the effect should last.
_OF_THE_PAST = frozenset({"ago", "old", "earlier", "later"})


class Reader:
    def __init__(self) -> None:
        self._nlp = spacy.blank("en")
        self._phrases = PhraseMatcher(self._nlp.vocab, attr="LOWER")
        self._steps: dict[int, tuple[Axis, str]] = {}
        for (axis, step), phrases in lexicon.PHRASES.items():
            self._phrases.add(f"{axis} {step}", list(map(self._nlp.make_doc, phrases.split(", "))))
            self._steps[self._nlp.vocab.strings[f"{axis} {step}"]] = axis, step
        self._roster = lru_cache(maxsize=8)(self._name_matcher)

    def read(self, intent: Intent, names: tuple[str, ...] = ()) -> Wording:
        request = intent.words
        answers: dict[Axis, Cue] = {}
        while (aside := _ASIDE.search(request[-60:])) and len(aside[0]) < len(request):
            doc = self._nlp.make_doc(fold(aside[1]))
            if not (cues := self._scale(doc, [token.text for token in doc], set())[0]):
                break
            answers = {axis: Cue(cue.step, aside[1]) for axis, cue in cues.items()} | answers
            request = request.removesuffix(aside[0]).rstrip()

        doc = self._nlp.make_doc(fold(request))
        words = [token.text for token in doc]
        refusals = list(_refusals(words))
        refused = {at for start, end in refusals for at in range(start, end)}
        scale, quantities = self._scale(doc, words, refused)
        kept = [(at, word) for at, word in enumerate(words) if at not in refused and any(map(str.isalnum, word))]
        mentions = self._roster(names)(doc) if names else []
        return Wording(
            request=request,
            words=tuple(word for _, word in kept),
            ruled_out=tuple(doc[start:end].text for start, end in refusals),
            scale=scale,
            answers=answers | intent.answers,
            quantities=tuple(quantities),
            uncounted=any(
                word in lexicon.BEINGS and _ONLY_A_REASON.isdisjoint(words[max(at - 3, 0) : at]) for at, word in kept
            ),
            names=tuple(dict.fromkeys(self._nlp.vocab.strings[key] for key, _, _ in mentions)),
        )

    def _scale(self, doc: Doc, words: list[str], refused: set[int]) -> tuple[dict[Axis, Cue], list[Quantity]]:
        """The largest step stated on each axis, and the numbers that count things."""
        cues = [(*self._steps[key], doc[start:end]) for key, start, end in self._phrases(doc)]
        quantities = []
        for number, start, end in _numbers(words):
            axis, amount, stop = _measure(number, words, start, end) or (None, 0, end)
            if axis:
                cues.append((axis, STEPS[axis][bisect_right(lexicon.THRESHOLDS[axis], amount)], doc[start:stop]))
            if axis in (None, "targets") and words[start:end] not in (["a"], ["an"]) and start not in refused:
                quantities.append(Quantity(int(number), tuple(words[end : end + 2])))
        cues.sort(key=lambda cue: STEPS[cue[0]].index(cue[1]))
        return {axis: Cue(step, span.text) for axis, step, span in cues if span.start not in refused}, quantities

    def _name_matcher(self, names: tuple[str, ...]) -> PhraseMatcher:
        matcher = PhraseMatcher(self._nlp.vocab)
        for name in names:
            matcher.add(name, [self._nlp.make_doc(fold(name))])
        return matcher


def _refusals(words: list[str]) -> Iterator[tuple[int, int]]:
    """The bounds of clauses that turn an alternative down, as in "not the whole village, just this house".

    A negation counts only where another clause says what is wanted: in "I don't want the army to see us", it is the
    request itself.
    """
    breaks = [at for at, word in enumerate(words) if word in _CLAUSE_ENDS]
    clauses = [(before + 1, end) for before, end in pairwise([-1, *breaks, len(words)]) if end > before + 1]
    negative = [(start, end) for start, end in clauses if _NEGATIONS.intersection(words[start:end][:3])]
    wanted = [start for start, end in clauses if (start, end) not in negative and end - start > 1]
    for start, end in negative if wanted else ():
        a_purpose = words[start - 1] == "so" or words[start : start + 2] == ["no", "one"]
        if not a_purpose and (start < wanted[-1] or words[start] in ("not", "rather", "do")):
            yield start, end


def _numbers(words: list[str]) -> Iterator[tuple[float, int, int]]:
    """Each run of number words or digits, with its bounds: "two dozen", "twenty-five", "1,200", "half a", "an"."""
    at = 0
    while at < len(words):
        start, total, part = at, 0.0, 0.0
        while at < len(words):
            word = words[at]
            if word in lexicon.MULTIPLIERS:
                part = (part or 1) * lexicon.MULTIPLIERS[word]
                if part >= 1000:
                    total, part = total + part, 0
            elif word in lexicon.NUMBERS:
                part += lexicon.NUMBERS[word]
            elif not part and _DIGITS.fullmatch(word):
                part = float(word.replace(",", ""))
            elif not (word in ("a", "an") or (word == "-" and at > start)):
                break
            at += 1
        if at > start:
            yield total + part or 1, start, at
        else:
            at += 1


def _measure(number: float, words: list[str], start: int, end: int) -> tuple[Axis, float, int] | None:
    """The axis that a number measures, its amount, and where its phrase ends."""
    end += words[end : end + 1] in (["of"], ["whole"], ["full"], ["more"])
    if end >= len(words):
        return None
    unit, after = words[end], {word for word in words[end + 1 : end + 3] if word.isalpha()}
    singular = unit if unit in lexicon.MINUTES or unit in lexicon.METRES else unit.removesuffix("s")
    counted = words[end - 1] not in ("a", "an") or number != 1
    if minutes := lexicon.MINUTES.get(singular):
        if after & lexicon.OF_TRAVEL:
            return "range", number * minutes * 40, end + 1
        lasting = counted or not {"for", "last", "lasts", "lasting"}.isdisjoint(words[max(start - 2, 0) : start])
        return ("duration", number * minutes, end + 1) if lasting and not after & _OF_THE_PAST else None
    if (metres := lexicon.METRES.get(singular)) and (counted or metres > 50):
        nearest = next((word for word in words[end + 1 : end + 3] if word.isalpha()), "")
        distant = nearest in lexicon.OF_DISTANCE or (metres >= 1000 and nearest not in lexicon.OF_EXTENT)
        return "range" if distant else "size", number * metres, end + 1
    if number >= 2:
        for at, word in enumerate(words[end : end + 3], start=end):
            if not word.isalpha() or word in ("times", "credits", "points", "questions"):
                break
            if word in lexicon.PLURALS or (word.endswith("s") and word not in ("his", "is", "as", "this")):
                return "targets", number, at + 1
    return None
