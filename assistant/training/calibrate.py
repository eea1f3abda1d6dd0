"""Fits a model's thresholds on the corpus's held-out lines, through the very code that makes a suggestion."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, cast

from assistant.advice.baseline import built_in_index, by_the_book
from assistant.advice.catalogue import built_in
from assistant.advice.catalogue_index import CatalogueIndex
from assistant.games import elshore
from assistant.games.elshore.advice.readings import attunement_chances
from assistant.games.elshore.rules.terms import domain_of
from assistant.games.registry import GAMES, game_named
from assistant.games.rescaling import likeliest_steps, read_spans
from assistant.language.analysis import Analysis
from assistant.language.intent import Intent
from assistant.language.model import Model
from assistant.language.scale import STEPS
from assistant.language.thresholds import THRESHOLDS_FILE, Thresholds
from assistant.training.corpus import Bundle, lines_of
from assistant.training.judges import fit_judge, quantile
from assistant.training.lines import Line

# What a table will put up with, as shares of the held-out lines.
COMMANDS_TURNED_AWAY = 0.015
ACTIONS_TURNED_AWAY = 0.03
FALSE_SECOND_DOMAINS = 0.006
WRONG_WITH_NO_DOUBT = 0.075
"""Most lines are labelled with only one of their fair effects, so over half of these are not really wrong."""
TAKEN_FOR_FOLLOW_UPS = 0.002
TAKEN_FOR_RULES_QUESTIONS = 0.003
FALSE_TRIGGERS = 0.01
"""Many of these are alarms and traps, which do wait and are not labelled so."""
FALSE_PAIRS = 0.01
"""Trying the halves weeds out most of these."""
LEAST_THRESHOLD = 0.2
COMMANDS_CALLED_POOR_MATCHES = 0.005
EXAMPLES_THAT_FIT_THEIR_ENTRY = 0.5
"""The effect's own words are never wrong, so an entry's are shown only for words that are typical of it."""

_SECOND_DOMAINS = (1.5, 1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1)
_SHARPNESSES = (0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.5)
_SCENERIES = (0.5, 0.7, 0.8, 0.9, 0.95, 1)
_STEP_CAUTIONS = (0.5, 1)
"""With less caution, another target too often changes the price."""
_TIER_WEIGHTS = (2, 3)


class _Case(NamedTuple):
    """A held-out line, and what the model made of it."""

    line: Line
    analysis: Analysis

    def under(self, thresholds: Thresholds) -> Analysis:
        return replace(self.analysis, thresholds=thresholds)

    def fair_domains(self) -> list[set[str]]:
        labelled = set(self.line.answers("elshore.domain"))
        if len(labelled) > 1:
            return [labelled]
        of_effects: list[str] = [domain_of(effect) for effect in self.line.answers("effect")]
        return [labelled, *({domain} for domain in of_effects)]


class _Table:
    """Elshore's built-in catalogue, with no campaign."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.index = built_in_index(model, "elshore")

    def suggest(self, analysis: Analysis) -> elshore.Suggestion:
        return cast("elshore.Suggestion", by_the_book(self._model, game_named("elshore"), analysis))


def calibrate(folder: Path, held_out: Sequence[Bundle]) -> None:
    """Fits the thresholds of the model in a folder, and writes them there."""
    (folder / THRESHOLDS_FILE).write_text(_fitted(Model(folder), held_out).to_json(), "utf-8")


def _fitted(model: Model, held_out: Sequence[Bundle]) -> Thresholds:
    """Returns the thresholds. Each is fitted with those before it in place."""
    table = _Table(model)
    cases = [_Case(line, model.analyse(Intent(words=line.text))) for line in lines_of(held_out)]
    commands = [case for case in cases if "elshore.domain" in case.line.labels]
    actions = [case for case in cases if "yes" in case.line.answers("dyspedi.action")]
    single = [case for case in commands if "1" in case.line.answers("elshore.count")]
    scaled = [case for case in single if "force" in case.line.labels]

    nearest = [next(iter(table.index.similarities(case.analysis.encoding).values())) for case in commands]
    fitted = Thresholds(
        not_a_command=_turning_away(commands, "elshore.command", COMMANDS_TURNED_AWAY),
        not_an_action=_turning_away(actions, "dyspedi.action", ACTIONS_TURNED_AWAY),
        follow_up=_seldom_reached(cases, "turn", "new", TAKEN_FOR_FOLLOW_UPS),
        rules_question=_seldom_reached(cases, "question", "no", TAKEN_FOR_RULES_QUESTIONS),
        trigger=_seldom_reached(cases, "trigger", "no", FALSE_TRIGGERS),
        pair=_seldom_reached(cases, "parts", "one", FALSE_PAIRS),
        poor_match=quantile(nearest, COMMANDS_CALLED_POOR_MATCHES),
        entry_fits=quantile(_similarities_to_own_entries(model), 1 - EXAMPLES_THAT_FIT_THEIR_ENTRY),
    )
    fitted = replace(fitted, judges={game: fit_judge(model, game_named(game), held_out) for game in GAMES})
    fitted = _with_second_domain(fitted, single)
    fitted = _best([replace(fitted, sharpness=power) for power in _SHARPNESSES], lambda t: _calibration(t, commands))
    fitted = _best([replace(fitted, scenery=chance) for chance in _SCENERIES], lambda t: _steps_right(t, scaled))

    rng = random.Random(0)
    swapped = [model.analyse(Intent(words=case.line.varied(rng).text)) for case in scaled]
    ladders = [bundle.lines for bundle in held_out if bundle.kind == "ladder"]
    analysis_of = {case.line.text: case.analysis for case in cases}
    rises = [(analysis_of[lines[0].text], analysis_of[lines[-1].text]) for lines in ladders]
    ways_to_scale = [
        replace(fitted, step_caution=caution, tier_weight=weight)
        for caution, weight in product(_STEP_CAUTIONS, _TIER_WEIGHTS)
    ]
    fitted = _best(
        ways_to_scale,
        lambda thresholds: _pricing_score(thresholds, table, scaled, swapped) + _rising(thresholds, table, rises),
    )
    return replace(fitted, sure_effect=_sure_from(fitted, table, single))


def _best(candidates: Iterable[Thresholds], score: Callable[[Thresholds], float]) -> Thresholds:
    return max(candidates, key=score)


def _turning_away(cases: list[_Case], head: str, share: float) -> float:
    """Returns the probability of "no" from which a head turns away some share of lines that ask for a ruling."""
    return quantile([case.analysis.chances[head]["no"] for case in cases], 1 - share)


def _seldom_reached(cases: list[_Case], head: str, usual: str, share: float) -> float:
    """Returns the probability of any other answer that only some share of the lines with a head's usual one reach."""
    chances = [1 - case.analysis.chances[head][usual] for case in cases if usual in case.line.answers(head)]
    return max(quantile(chances, 1 - share), LEAST_THRESHOLD)


def _similarities_to_own_entries(model: Model) -> list[float]:
    """Returns how near each entry's last example is to the rest of that entry."""
    similarities = []
    for game in GAMES:
        entries = list(built_in(game).values())
        index = CatalogueIndex(model, game, [entry.but(examples=entry.examples[:-1]) for entry in entries], {})
        similarities += [index.similarities(model.encode(entry.examples[-1]))[entry.id] for entry in entries]
    return similarities


def _first_reading(case: _Case, thresholds: Thresholds) -> tuple[set[str], float]:
    attunement, chance = next(iter(attunement_chances(case.under(thresholds)).items()))
    return set(attunement.split(" + ")), chance


def _with_second_domain(fitted: Thresholds, single: list[_Case]) -> Thresholds:
    """Returns the readiest setting for combined commands that seldom finds a second domain where there is none."""
    for factor in _SECOND_DOMAINS:
        fitted = replace(fitted, second_domain=factor)
        if fmean(len(_first_reading(case, fitted)[0]) > 1 for case in single) <= FALSE_SECOND_DOMAINS:
            break
    return fitted


def _calibration(thresholds: Thresholds, commands: list[_Case]) -> float:
    """Returns minus the Brier score of the first reading's confidence."""
    errors = []
    for case in commands:
        domains, chance = _first_reading(case, thresholds)
        errors.append((chance - (domains in case.fair_domains())) ** 2)
    return -fmean(errors)


def _steps_right(thresholds: Thresholds, scaled: list[_Case]) -> float:
    scales = [likeliest_steps(read_spans(case.under(thresholds))) for case in scaled]
    return fmean(
        scale[axis] in case.line.answers(axis) for case, scale in zip(scaled, scales, strict=True) for axis in STEPS
    )


def _pricing_score(thresholds: Thresholds, table: _Table, scaled: list[_Case], swapped: list[Analysis]) -> float:
    """Returns the sum of three shares: tiers right, steps right, and prices that another target leaves alone."""
    tiers = []
    steps = []
    steady = [True]
    for case, other in zip(scaled, swapped, strict=True):
        found = table.suggest(case.under(thresholds))
        tiers.append(found.tier in case.line.answers("elshore.tier"))
        steps += [step in case.line.answers(axis) for axis, step in found.scale.items()]
        if other.wording.request != case.analysis.wording.request:
            steady.append(table.suggest(replace(other, thresholds=thresholds)).base_cost == found.base_cost)
    return fmean(tiers) + fmean(steps) + fmean(steady)


def _rising(thresholds: Thresholds, table: _Table, rises: list[tuple[Analysis, Analysis]]) -> float:
    """Returns the share of pairs whose larger request costs more."""
    costs = [[table.suggest(replace(analysis, thresholds=thresholds)).base_cost for analysis in pair] for pair in rises]
    return sum(smaller < larger for smaller, larger in costs) / max(len(costs), 1)


def _sure_from(thresholds: Thresholds, table: _Table, single: list[_Case]) -> float:
    """Returns the least probability above which few enough readings have the wrong effect."""
    readings = []
    for case in single:
        if "effect" in case.line.labels:
            found = table.suggest(case.under(thresholds))
            readings.append((found.effect_confidence, found.effects[0] not in case.line.answers("effect")))
    readings.sort(reverse=True)
    wrong_so_far = accumulate(is_wrong for _, is_wrong in readings)
    bearable = [count for count, wrong in enumerate(wrong_so_far, start=1) if wrong <= WRONG_WITH_NO_DOUBT * count]
    return readings[max(bearable, default=1) - 1][0]
