"""A reading's terms: the points to spend or the total to beat, with the reason for each step."""

import re
from functools import cached_property

from assistant.games.amounts import within
from assistant.games.dyspedi.advice import vocabulary
from assistant.games.dyspedi.advice.benchmarks import (
    ORDINARY_OBSTACLE,
    by_benchmark,
    general_citation,
    general_id,
    general_name,
)
from assistant.games.dyspedi.advice.creations import Thing, kind_of, singular, things_made
from assistant.games.dyspedi.advice.digits import in_digits
from assistant.games.dyspedi.advice.stated import Opposition, StatedAmounts
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import FORMS, MAX_POINTS, Effect, Operation, Terms
from assistant.games.findings import Findings, PricedReading
from assistant.games.matches import Match
from assistant.games.shared_fields import citation
from assistant.games.suggestion import Citation, PriceLine
from assistant.language.text import fold

DyspediFindings = Findings[Operation, Terms]
Priced = PricedReading[Operation, Terms]

LIKE_SIZE = 2
"""A built-in entry is no guide to words whose size the model puts this many times above or below it."""
SURE_FIT = 1 / 3
"""An entry fits on similarity alone from this share of the way between the model's threshold and a perfect match."""
STEM_LENGTH = 4


def approach_of(group: str) -> str:
    """Returns the approach in a group, which is a force and then an approach."""
    return group.partition(" ")[2]


class Pricer:
    """Prices the readings of one intent.

    `words` are its words `in_digits`, and `settled_entry` is the id of an entry that they are known to mean.
    `foes` is what Sorcery would meet.
    """

    def __init__(
        self,
        findings: DyspediFindings,
        words: list[str],
        caster: Character | None,
        settled_entry: str | None,
        foes: Opposition | None,
    ) -> None:
        self._findings = findings
        self._caster = caster
        self._foes = foes
        self._settled_entry = settled_entry
        self._size = max(findings.analysis.sizes["dyspedi.size"], 1)
        self.words = words
        self.stated = StatedAmounts(in_digits(findings.said.tokens) if findings.earlier else words)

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
            as_ruled = Priced(followed.offered, followed.price_lines, basis)
            # For its very words, the GM has already weighed whatever they state.
            return as_ruled if followed.similarity == 1 and not self._findings.earlier else self._as_stated(as_ruled)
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

    def citation(self, priced: Priced) -> Citation:
        """Returns what a reading cites. An entry's own words are left out where the intent states another size."""
        general = general_citation(priced.terms)
        if priced.basis is None:
            return general
        entry = priced.basis.operation
        cited = citation(entry, priced.basis.similarity)
        # A GM's own amount stands for any number of things, so its limits do too.
        states_a_scale = self.count(entry) > 1 or self.stated.counts_several or self._findings.analysis.wording.firm
        if (states_a_scale and not entry.own) or self._states_another_amount(entry):
            return cited.but(description=general.description, limits="")
        return cited

    def things(self, terms: Terms) -> list[Thing]:
        """Returns what the words say that some terms make."""
        if not terms.creates:
            return []
        return self._raised if terms.effect == "undead" else self._conjured

    @cached_property
    def _conjured(self) -> list[Thing]:
        return things_made(self.words, from_the_dead=False)

    @cached_property
    def _raised(self) -> list[Thing]:
        return things_made(self.words, from_the_dead=True)

    def _effect(self, approach: str, matches: list[Match[Operation]]) -> Effect | None:
        """Returns what a form of magic is used for. Where the words are not plain, the nearest entry decides."""
        nearest_effect = matches[0].operation.effect if matches else None
        if approach == "Conjuration" and self._conjured:
            return kind_of(self.words, self._conjured[0]) or nearest_effect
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
        things = self.things(terms)
        if len(things) > 1:
            return None
        if things:
            thing = things[0]
            # To the model, one conjuring is much like another, so the entry must speak of the same thing.
            matches = [match for match in matches if thing.noun in _nouns(*match.operation.lines)]
            for match in matches:
                is_its_name = singular(fold(match.operation.name).split()[-1]) == thing.noun
                if is_its_name and (self.count(terms) > 1 or self._is_like_in_size(match.operation)):
                    return match
            matches = [match for match in matches if self._is_like_in_size(match.operation)]
        if not matches or matches[0].similarity < self._findings.analysis.thresholds.entry_fits:
            return None
        nearest = matches[0]
        if nearest.operation.own:
            return nearest
        is_the_same_deed = bool(things) or self._is_the_same_deed(nearest)
        return nearest if is_the_same_deed and self._is_like_in_size(nearest.operation) else None

    def _is_the_same_deed(self, match: Match[Operation]) -> bool:
        """Returns whether an entry is very near, or has a line with most of the words. Scenery alone can be near."""
        threshold = self._findings.analysis.thresholds.entry_fits
        if match.similarity >= threshold + SURE_FIT * (1 - threshold):
            return True
        names = _stems(*self._findings.analysis.wording.names)
        said = _stems(*self.words) - names
        return any(len(said & _stems(line)) > len(said) / 2 for line in match.operation.lines)

    def _is_like_in_size(self, entry: Operation) -> bool:
        if entry.own or not entry.amount:
            return True
        if self._stated_amount(entry):
            return not self._states_another_amount(entry)
        # The model's estimate for several things may be of one of them, or of all.
        ratio = self._size / (entry.worth or entry.amount)
        return within(ratio, LIKE_SIZE) or within(ratio / self.count(entry), LIKE_SIZE)

    def _states_another_amount(self, entry: Operation) -> bool:
        stated = self._stated_amount(entry)
        return bool(stated and entry.amount and stated.amount != entry.amount)

    def count(self, terms: Terms) -> int:
        """Returns how many things are made. A pair of boots is one."""
        things = self.things(terms)
        if terms.effect == "item" and "pair" in self._findings.analysis.wording.words:
            return max(len(things), 1)
        return max(sum(thing.how_many for thing in things), 1)

    def _stated_amount(self, terms: Terms) -> PriceLine | None:
        """Returns the line for the points, or the skill's total to beat, that the words give."""
        if not terms.magic:
            obstacle = self.stated.obstacle
            return PriceLine(reason="The total to beat, as the words say", amount=obstacle) if obstacle else None
        spend = self.stated.spend(terms, self._caster.now[terms.force] if self._caster else None, self._foes)
        return PriceLine(reason=spend.reason, amount=spend.points) if spend else None

    def _as_stated(self, priced: Priced) -> Priced:
        terms = priced.terms
        line = self._stated_amount(terms)
        if line is None:
            return priced
        if terms.effect == "attack":
            obstacle = self.stated.obstacle or terms.obstacle or ORDINARY_OBSTACLE
            is_aimed_at_sheets = self._foes and self.stated.asks_for_enough
            terms = terms.but(obstacle=None if is_aimed_at_sheets else obstacle)
        if not priced.lines:
            line = _opening_line(priced, line.reason, line.amount)
        return _with_line(priced._replace(terms=terms), line)

    def _for_several(self, priced: Priced) -> Priced:
        """Returns a built-in entry's price for as many as are made. A GM's own amount stands as it is."""
        count = self.count(priced.terms)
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
        for line in self._findings.at_house_prices(priced.lines[-1].amount, priced.terms.group):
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


def _stems(*texts: str) -> set[str]:
    """Returns the start of each word that says what is done, or to what."""
    words = set(re.findall(r"[^\W\d]{3,}", fold(" ".join(texts)))) - vocabulary.FILLERS
    return {singular(word)[:STEM_LENGTH] for word in words}


def _nouns(*texts: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", fold(" ".join(texts)))}
