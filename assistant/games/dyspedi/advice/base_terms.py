"""A reading's terms: the points to spend or the total to beat, with the reason for each step."""

import re
from functools import cached_property

from assistant.games.amounts import within
from assistant.games.dyspedi.advice import vocabulary
from assistant.games.dyspedi.advice.benchmarks import ORDINARY_OBSTACLE, by_benchmark, general_id, general_name
from assistant.games.dyspedi.advice.creations import Thing, kind_of, singular, thing_made
from assistant.games.dyspedi.advice.stated import StatedAmounts
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORMS, MAX_POINTS, PER_POINT, Effect, Operation, Terms
from assistant.games.findings import Baseline, Findings, PricedReading
from assistant.games.matches import Match
from assistant.games.suggestion import PriceLine
from assistant.language.analysis import Analysis
from assistant.language.text import fold

DyspediFindings = Findings[Operation, Terms]
Priced = PricedReading[Operation, Terms]

LIKE_SIZE = 2
"""A built-in entry is no guide to words whose size the model puts this many times above or below it."""


def approach_of(group: str) -> str:
    """Returns the approach in a group, which is a force and then an approach."""
    return group.partition(" ")[2]


def baseline(analysis: Analysis) -> Baseline:
    """Returns what the model alone would rule."""
    chances = analysis.chances["dyspedi.approach"]
    likeliest = max(chances, key=lambda group: chances[group])
    # The size head gives what the points should buy.
    amount = max(analysis.sizes["dyspedi.size"] / PER_POINT.get(approach_of(likeliest), 1), 1)
    return Baseline(likeliest, amount, analysis.chances["dyspedi.action"]["yes"])


class Pricer:
    """Prices the readings of one intent.

    `words` are its words `in_digits`, and `settled_entry` is the id of an entry that they are known to mean.
    """

    def __init__(
        self, findings: DyspediFindings, words: list[str], caster: Character | None, settled_entry: str | None
    ) -> None:
        self._findings = findings
        self._caster = caster
        self._settled_entry = settled_entry
        self._size = max(findings.analysis.sizes["dyspedi.size"], 1)
        self.words = words
        self.stated = StatedAmounts(self.words)

    def price(self, group: str) -> Priced:
        """Returns the terms of the words, read as one force and approach.

        An amount that the words state outranks a precedent, which outranks an entry, which outranks a benchmark.
        """
        matches = list(self._findings.matches.in_group(group))
        settled = next((match for match in matches if match.operation.id == self._settled_entry), None)
        force, approach = group.split(" ", 1)
        effect = settled.operation.effect if settled else self._effect(approach, matches)
        points = 1 if approach in FORMS else None
        terms = Terms.model_validate({"force": force, "approach": approach, "effect": effect, "points": points})
        basis = settled or self._fitting_entry(terms, matches)

        followed = self._findings.followed
        if followed and followed.terms.group == group and followed.terms.amount:
            return self._as_stated(Priced(followed.offered, followed.price_lines, basis))
        if basis and basis.operation.amount:
            entry = basis.operation
            listed = PriceLine(reason=entry.name, amount=basis.operation.amount, entry=entry.id)
            priced = Priced(terms.but(obstacle=entry.obstacle).resized(listed.amount), [listed], basis)
        else:
            priced = Priced(terms, [], basis)
        if self._stated_amount(terms):
            return self._as_stated(priced)
        priced = self._for_several(priced) if priced.lines else self._at_a_benchmark(priced)
        return self._at_house_prices(priced)

    def thing(self, terms: Terms) -> Thing | None:
        """Returns what the words say that some terms make."""
        if not terms.creates:
            return None
        return self._raised if terms.effect == "undead" else self._conjured

    @cached_property
    def _conjured(self) -> Thing | None:
        return thing_made(self.words, from_the_dead=False)

    @cached_property
    def _raised(self) -> Thing | None:
        return thing_made(self.words, from_the_dead=True)

    def _effect(self, approach: str, matches: list[Match[Operation]]) -> Effect | None:
        """Returns what a form of magic is used for. Where the words are not plain, the nearest entry decides."""
        nearest_effect = matches[0].operation.effect if matches else None
        if approach == "Conjuration" and self._conjured:
            return kind_of(self.words, self._conjured) or nearest_effect
        if approach == "Necromancy":
            asks = not vocabulary.QUESTIONING.isdisjoint(self.words)
            raises = not vocabulary.RAISING.isdisjoint(self.words)
            if self.stated.counts_questions or (asks and not raises):
                return "questions"
            if raises and not asks:
                return "undead"
        return nearest_effect

    def _fitting_entry(self, terms: Terms, matches: list[Match[Operation]]) -> Match[Operation] | None:
        """Returns the entry that the words are a case of, if there is one."""
        matches = [match for match in matches if match.operation.effect == terms.effect]
        thing = self.thing(terms)
        if thing:
            # To the model, one conjuring is much like another, so the entry must speak of the same thing.
            matches = [match for match in matches if thing.noun in _nouns(*match.operation.lines)]
            for match in matches:
                if singular(fold(match.operation.name).split()[-1]) == thing.noun and self._is_like_in_size(match):
                    return match
        if not matches or matches[0].similarity < self._findings.analysis.thresholds.entry_fits:
            return None
        return matches[0] if self._is_like_in_size(matches[0]) else None

    def _is_like_in_size(self, match: Match[Operation]) -> bool:
        entry = match.operation
        if entry.own or not entry.amount or self._stated_amount(entry) or self._count(entry) > 1:
            return True
        return within(self._size / (entry.worth or entry.amount), LIKE_SIZE)

    def _count(self, terms: Terms) -> int:
        """Returns how many things are made. A pair of boots is one."""
        thing = self.thing(terms)
        if thing is None or (terms.effect == "item" and "pair" in self._findings.analysis.wording.words):
            return 1
        return thing.how_many

    def _stated_amount(self, terms: Terms) -> PriceLine | None:
        """Returns the line for the points, or the skill's total to beat, that the words give."""
        if not terms.magic:
            obstacle = self.stated.obstacle
            return PriceLine(reason="The total to beat, as the words say", amount=obstacle) if obstacle else None
        spend = self.stated.spend(terms, self._caster.now[terms.force] if self._caster else None)
        return PriceLine(reason=spend.reason, amount=spend.points) if spend else None

    def _as_stated(self, priced: Priced) -> Priced:
        terms = priced.terms
        line = self._stated_amount(terms)
        if line is None:
            return priced
        if terms.effect == "attack":
            terms = terms.but(obstacle=self.stated.obstacle or terms.obstacle or ORDINARY_OBSTACLE)
        if not priced.lines:
            line = _opening_line(priced, line.reason, line.amount)
        return _with_line(priced._replace(terms=terms), line)

    def _for_several(self, priced: Priced) -> Priced:
        """Returns a built-in entry's price for as many as are made. A GM's own amount stands as it is."""
        count = self._count(priced.terms)
        if count <= 1 or (priced.entry and priced.entry.own):
            return priced
        each = priced.lines[-1].amount
        return _with_line(priced, PriceLine(reason=f"{count:,} of them, at {each:,} each", amount=count * each))

    def _at_a_benchmark(self, priced: Priced) -> Priced:
        terms, reason = by_benchmark(priced.terms, self._size)
        return priced._replace(terms=terms, lines=[_opening_line(priced, reason, terms.amount or 0)])

    def _at_house_prices(self, priced: Priced) -> Priced:
        # A GM's own entry is at the table's prices already.
        if not priced.terms.scales or (priced.entry and priced.entry.own):
            return priced
        for line in self._findings.at_house_prices(priced.terms.group, priced.lines[-1].amount):
            priced = _with_line(priced, line)
        return priced


def _opening_line(priced: Priced, reason: str, amount: int) -> PriceLine:
    """Returns the first line of a price that no entry lists. It names what the suggestion cites."""
    name, key = general_name(priced.terms), general_id(priced.terms)
    if priced.entry:
        name, key = priced.entry.name, priced.entry.id
    return PriceLine(reason=f"{name}: {reason[0].lower()}{reason[1:]}", amount=amount, entry=key)


def _with_line(priced: Priced, line: PriceLine) -> Priced:
    line = line.but(amount=min(line.amount, MAX_POINTS))
    return priced._replace(terms=priced.terms.resized(line.amount), lines=[*priced.lines, line])


def _nouns(*texts: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", fold(" ".join(texts)))}
