"""Finds the catalogue entries that an intent names or is near to, and arranges the catalogue for pricing."""

from collections import Counter
from collections.abc import Container, Mapping
from functools import cache
from statistics import geometric_mean, median_low

from assistant.advice import catalogue
from assistant.advice.cache import AnalysisSummary
from assistant.games.effects import Listing
from assistant.games.ladder import Ladder
from assistant.games.matches import Matches, Profile
from assistant.games.operation import BaseOperation
from assistant.language.analysis import Analysis
from assistant.language.encoding import Encoding, Vector
from assistant.language.index import Index
from assistant.language.model import Model, checksum
from assistant.language.naming import Names
from assistant.language.scale import STEPS


class CatalogueIndex:
    """Some of a game's operations, ready to search. `summaries` has each line of those that are the GM's own."""

    def __init__(
        self, model: Model, game: str, operations: list[BaseOperation], summaries: Mapping[str, AnalysisSummary]
    ) -> None:
        self.operations = operations
        built_in = catalogue.built_in(game)
        entries = [_completed(entry, built_in) for entry in operations]
        self.listing = _listing(entries, built_in)
        self.profiles = {entry.id: _profile(entry, summaries) for entry in entries}
        self._names = Names({entry.id: entry.name for entry in entries})
        vectors = [[_vector(model, line, summaries) for line in entry.lines] for entry in entries]
        self._index = Index(vectors, unfamiliar=[position for position, entry in enumerate(entries) if entry.own])
        self._ids = [entry.id for entry in entries]

    def matches(self, analysis: Analysis) -> Matches[BaseOperation]:
        """Returns how near each entry is to an intent."""
        similarities = self.similarities(analysis.encoding)
        return Matches(self.profiles, similarities, self._names.called_for(analysis.wording))

    def similarities(self, encoding: Encoding) -> dict[str, float]:
        """Returns each entry's similarity by its id, nearest first."""
        return {self._ids[position]: similarity for position, similarity in self._index.rank(encoding)}


def _completed(entry: BaseOperation, built_in: Mapping[str, BaseOperation]) -> BaseOperation:
    original = built_in.get(entry.id, entry)
    return entry if original is entry else entry.in_place_of(original)


def _listing(entries: list[BaseOperation], built_in: Container[str]) -> Listing[BaseOperation]:
    rungs: dict[str, list[BaseOperation]] = {}
    for entry in entries:
        # A GM's own entry is for its own subject, and need not be a measure of the whole effect.
        if entry.id in built_in and entry.is_rung and entry.effect_id:
            rungs.setdefault(entry.effect_id, []).append(entry)
    effects = catalogue.effects()
    ladders = {key: Ladder(rungs[key], effect.lasts) for key, effect in effects.items() if key in rungs}
    return Listing({entry.id: entry for entry in entries}, effects, ladders)


def _profile(entry: BaseOperation, summaries: Mapping[str, AnalysisSummary]) -> Profile[BaseOperation]:
    """Returns what is known of an entry. Whatever a GM's own leaves unsaid, the model reads in its lines."""
    effects = (entry.effect_id,) if entry.effect_id else ()
    if not all(line in summaries for line in entry.lines):
        return Profile(entry, entry.group, effects, entry.steps, 0)
    read = [summaries[line] for line in entry.lines]
    commonest = Counter(next(iter(summary.effects)) for summary in read).most_common()
    scale = {
        axis: steps[median_low(steps.index(summary.scale[axis]) for summary in read)] for axis, steps in STEPS.items()
    }
    size = geometric_mean(summary.size for summary in read)
    return Profile(entry, entry.group, effects or tuple(dict(commonest)), {**scale, **entry.steps}, size)


def _vector(model: Model, line: str, summaries: Mapping[str, AnalysisSummary]) -> Vector:
    if line in summaries:
        return summaries[line].vector
    trained = _built_in_vectors(model).get(checksum(line))
    if trained is not None:
        return trained
    # A line that is new since training, such as a skill's name, is encoded on the spot.
    return model.encode(line).vector


@cache
def _built_in_vectors(model: Model) -> dict[int, Vector]:
    return model.stored_vectors()
