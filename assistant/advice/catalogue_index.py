"""Finds the catalogue entries that are nearest to an intent."""

from collections.abc import Mapping
from functools import cache
from statistics import geometric_mean

from assistant.advice.cache import AnalysisSummary
from assistant.games.findings import Match
from assistant.games.operation import BaseOperation
from assistant.language.analysis import SHORTLIST
from assistant.language.encoding import Encoding, Vector
from assistant.language.index import Index
from assistant.language.model import checksum, served_model

MATCHES_PER_GROUP = 4


class CatalogueIndex:
    """Some operations, ready to search. `summaries` has each line of those that are the GM's own."""

    def __init__(self, operations: list[BaseOperation], summaries: Mapping[str, AnalysisSummary]) -> None:
        self.operations = operations
        self._groups = [entry.group for entry in operations]
        self._sizes = [_estimated_size(entry, summaries) for entry in operations]
        vectors = [[_vector(line, summaries) for line in entry.lines] for entry in operations]
        self._index = Index(vectors, unfamiliar=[position for position, entry in enumerate(operations) if entry.own])

    def matches(self, encoding: Encoding) -> list[Match[BaseOperation]]:
        """Returns the nearest overall, and enough of each group for any rival reading to have entries behind it."""
        matches: list[Match[BaseOperation]] = []
        taken = dict.fromkeys(self._groups, 0)
        for position, similarity in self._index.rank(encoding):
            group = self._groups[position]
            if taken[group] < MATCHES_PER_GROUP or len(matches) < SHORTLIST:
                taken[group] += 1
                matches.append(Match(self.operations[position], group, similarity, self._sizes[position]))
        return matches

    def ids_by_nearness(self, encoding: Encoding) -> list[str]:
        """Returns the id of every operation, nearest first."""
        return [self.operations[position].id for position, _ in self._index.rank(encoding)]


def _estimated_size(entry: BaseOperation, summaries: Mapping[str, AnalysisSummary]) -> float:
    if not entry.own:
        return 0
    return geometric_mean(summaries[line].size for line in entry.lines)


def _vector(line: str, summaries: Mapping[str, AnalysisSummary]) -> Vector:
    if line in summaries:
        return summaries[line].vector
    trained = _built_in_vectors().get(checksum(line))
    if trained is not None:
        return trained
    # A line that is new since training, such as a skill's name, is encoded on the spot.
    return served_model().encode(line).vector


@cache
def _built_in_vectors() -> dict[int, Vector]:
    return served_model().stored_vectors()
