"""Finds the clauses that turn an alternative down, as in "not the whole village, just this house"."""

from itertools import pairwise

WORDS_TO_A_NEGATION = 3
"""A clause is negative when it has a negation among this many first words."""

_NEGATIONS = frozenset({"not", "n't", "nt", "no", "without", "rather", "nor"})
_CLAUSE_ENDS = frozenset({",", ".", ";", ":", "!", "?", "—", "–", "--", "but", "just", "only", "instead", "so"})
# After the request, only a clause that opens like this is a refusal. spaCy reads "don't" as "do" and "n't".
_OPENS_A_LATE_REFUSAL = frozenset({"not", "rather", "do"})


def refusals(words: list[str]) -> list[range]:
    """Returns the positions of the words of each such clause.

    A negation counts only where another clause says what is wanted: in "I don't want the army to see us", it is the
    request itself.
    """
    negative = []
    last_wanted = None
    for clause in _clauses(words):
        opening = [words[position] for position in clause[:WORDS_TO_A_NEGATION]]
        if not _NEGATIONS.isdisjoint(opening):
            negative.append(clause)
        elif len(clause) > 1:
            last_wanted = clause
    if last_wanted is None:
        return []
    return [clause for clause in negative if _refuses(words, clause, last_wanted)]


def _clauses(words: list[str]) -> list[range]:
    breaks = [position for position, word in enumerate(words) if word in _CLAUSE_ENDS]
    clauses = [range(before + 1, end) for before, end in pairwise([-1, *breaks, len(words)])]
    return [clause for clause in clauses if clause]


def _refuses(words: list[str], clause: range, last_wanted: range) -> bool:
    start = clause.start
    # "Hide us so no army can find us" says what the request is for.
    is_a_purpose = words[start - 1] == "so" or words[start : start + 2] == ["no", "one"]
    if is_a_purpose:
        return False
    return start < last_wanted.start or words[start] in _OPENS_A_LATE_REFUSAL
