"""Does the arithmetic that an intent states: what to spend on a spell, and the total to beat."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from assistant.games.dyspedi.advice.figures import FORCE, POINTS, Figure, Role, figures
from assistant.games.dyspedi.advice.questions import listed_questions
from assistant.games.dyspedi.rules.terms import MAX_POINTS, PER_POINT, Force, Terms
from assistant.games.phrases import counted

LEAST_BARE_ATTACK = 20
"""From here, "a 60-point blast" or "make it 60" is an attack's value. Few sorcerers could spend so much."""

_SHARES = {
    "half": Fraction(1, 2),
    "third": Fraction(1, 3),
    "quarter": Fraction(1, 4),
    "fifth": Fraction(1, 5),
    "tenth": Fraction(1, 10),
}
_WHAT_IS_HELD = (
    rf"(?:(?:my|her|his) (?:\w+ )?(?:{FORCE}|{POINTS}|power|magic|pool)|(?:the )?(?:\d+ )?{FORCE}|my \d+"
    r"|(?:what |that )?(?:i (?:have|'ve|ve|got)|(?:'s|is) left))"
)
_SHARE_OF_IT = re.compile(rf"\b(?:(\d) )?({'|'.join(_SHARES)})s? (?:of )?(?:{_WHAT_IS_HELD}|it\b|that\b)")
_ALL_OF_IT = re.compile(
    rf"\b(?:(?:all|everything|rest|whatever|every (?:last )?\w+) (?:of )?{_WHAT_IS_HELD}|every (?:last |1 )?point"
    r"|(?:all|everything) (?:but|except) \d|(?:spend|burn|pour|dump|use)\w* (?:it all|all of it|everything|the lot)"
    r"|go(?:ing)? all in|(?:max|maximum|full) power)"
)
_ADDS_TO_IT = re.compile(r"\b(?:and|plus|adds?|another|chips|lends?|gives?)\b|\+")
_TAKES_IT_BACK = re.compile(r"\b(?:no|actually|instead|rather|or|make (?:it|that)|wait|so|last time)\b")
_SEVERAL_CASTERS = re.compile(r"\band (?:i|me)\b|\b(?:me|i) and\b")
_DESCRIBES_A_THING = re.compile(rf"point (?!of\b)[a-z]|points of (?!my|sorcery|magic|{FORCE})")
_IS_SPENT = re.compile(rf"(?:{POINTS} )?(?:of )?{FORCE} (?:on|for|into|to)\b")
_OF_EACH_THING = re.compile(r"\d (?:(?!an? |the |with )[a-z]+ ){1,3}(?:of|at) $|\d $")
_MULTIPLES = {"double": 2, "twice": 2, "triple": 3, "treble": 3}
_MULTIPLE_OF = re.compile(rf"\b({'|'.join(_MULTIPLES)}) (?:(?:my|his|her|the|that) (?:[a-z]+ ){{0,3}})?$")
_MATCHING = re.compile(r"\b(?:match|equal|tie)\b")


class StatedSpend(NamedTuple):
    """The points that some words come to, and the sum that shows it."""

    points: int
    reason: str


class _Sum(NamedTuple):
    """An amount, and how it was reached: 45, "3 × 15"."""

    total: int
    working: str

    def of(self, unit: str) -> str:
        """Returns it in words, as "3 × 15 Balance = 45", or "45 Balance" if there was nothing to work out."""
        if self.working == f"{self.total:,}":
            return f"{self.working} {unit}"
        return f"{self.working} {unit} = {self.total:,}"


class StatedAmounts:
    """The amounts in some words that are `in_digits`."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._text = " ".join(words)
        self._figures = figures(words)

    @property
    def obstacle(self) -> int | None:
        """The opposition's total."""
        totals = self._in_role("to beat", "to match")
        return min(totals[-1].value, MAX_POINTS) if totals else None

    def forces(self, terms: Terms) -> dict[Force, int]:
        """Returns the forces that a creation is to have, as in "a wolf with 20 Entropy and 10 Stasis"."""
        return {figure.force: figure.value for figure in self._creation_figures(terms) if figure.force}

    @property
    def counts_questions(self) -> bool:
        """Whether a number is said to be of questions. "Three things" could as well be raised."""
        return any(re.search(r"\b(?:questions?|qs|answers)\b", one.after) for one in self._in_role("questions"))

    def spend(self, terms: Terms, available: int | None) -> StatedSpend | None:
        """Returns the points of magic that the words give. `available` is the caster's force, if there is a caster."""
        if not terms.magic:
            return None
        if terms.effect == "questions":
            stated = self._questions() or self._points(terms) or self._share(terms, available) or self._listed()
        else:
            stated = (
                self._points(terms) or self._share(terms, available) or self._worth(terms) or self._enough_to_win(terms)
            )
        stated = stated or self._all_that_is_mentioned(terms)
        return stated._replace(points=min(stated.points, MAX_POINTS)) if stated else None

    def _in_role(self, *roles: Role) -> list[Figure]:
        return [figure for figure in self._figures if figure.role in roles]

    def _amounts(self, terms: Terms, role: Role) -> list[Figure]:
        """Returns the figures that are points or worth. One with no unit counts only if no other has one."""
        of_the_creation = self._creation_figures(terms)
        with_a_unit = [figure for figure in self._in_role("points", "worth") if figure not in of_the_creation]
        amounts = with_a_unit or self._in_role("bare")
        return [figure for figure in amounts if _meaning(figure, terms) == role]

    def _creation_figures(self, terms: Terms) -> list[Figure]:
        if not terms.creates:
            return []
        of_forces = [one for one in self._in_role("points") if one.force and not _is_spent(one, terms)]
        names_another_force = any(figure.force != terms.force for figure in of_forces)
        return of_forces if names_another_force else []

    def _points(self, terms: Terms) -> StatedSpend | None:
        points = self._sum(self._amounts(terms, "points"), terms)
        if points is None:
            return None
        return StatedSpend(points.total, f"{points.of(terms.force)}, as the words say")

    def _worth(self, terms: Terms) -> StatedSpend | None:
        worth = self._sum(self._amounts(terms, "worth"), terms)
        forces = self.forces(terms)
        if worth is None and forces:
            worth = _Sum(sum(forces.values()), " + ".join(f"{points:,}" for points in forces.values()))
        if worth is None:
            return None
        return buying(terms, worth.total, worth.of("Balance" if terms.creates else "attack"))

    def _enough_to_win(self, terms: Terms) -> StatedSpend | None:
        """Returns the least Sorcery that passes a total. A tie is a miss, whoever ties go to (D13)."""
        total = self.obstacle
        if total is None or terms.creates:
            return None
        margins = self._in_role("margin")
        if margins:
            needed = total + margins[-1].value
            return buying(terms, needed, f"To beat {total:,} by {margins[-1].value:,} takes {needed:,}")
        if _MATCHING.search(self._text):
            return buying(terms, total, f"To match {total:,}, though a tie does not hit")
        return buying(terms, total + 1, f"To beat {total:,} takes {total + 1:,}")

    def _share(self, terms: Terms, available: int | None) -> StatedSpend | None:
        """Returns a share of what the caster has, as the words or else their sheet give it."""
        held = self._in_role("held")
        pool = held[-1].value if held else available
        if not pool:
            return None
        whole = f"{pool:,} {terms.force}"
        share = _SHARE_OF_IT.search(self._text)
        if share:
            fraction = min(int(share[1] or 1) * _SHARES[share[2]], Fraction(1))
            rounding = "" if pool % fraction.denominator == 0 else ", rounded down"
            part = "Half" if share[2] == "half" else fraction
            return StatedSpend(max(math.floor(pool * fraction), 1), f"{part} of {whole}{rounding}")
        kept = self._in_role("kept")
        if kept and kept[-1].value < pool:
            return StatedSpend(pool - kept[-1].value, f"{whole}, less {kept[-1].value:,} kept back")
        if _ALL_OF_IT.search(self._text):
            return StatedSpend(pool, f"All {whole}")
        return None

    def _all_that_is_mentioned(self, terms: Terms) -> StatedSpend | None:
        """Returns the points in "I've got eight points for this". What is merely left over is not offered."""
        for figure in self._in_role("held"):
            if re.search(r"\b(?:for|to spend|to burn|says?|on it)\b", figure.after) and "left" not in figure.after:
                return StatedSpend(figure.value, f"{figure.value:,} {terms.force}, as the words say")
        return None

    def _questions(self) -> StatedSpend | None:
        asked = self._sum(self._in_role("questions"), terms=None)
        if asked is None:
            return None
        return StatedSpend(asked.total, f"{asked.of('question' if asked.total == 1 else 'questions')}, at 1 a point")

    def _listed(self) -> StatedSpend | None:
        asked = listed_questions(self._words)
        return StatedSpend(asked, f"{counted(asked, 'question')} asked, at 1 a point") if asked else None

    def _sum(self, amounts: list[Figure], terms: Terms | None) -> _Sum | None:
        """Returns the total of some amounts. A later one takes the place of the earlier, unless it is added on."""
        if not amounts:
            return None
        added = amounts[:1]
        for earlier, later in pairwise(amounts):
            between = self._between(earlier, later)
            is_added = _ADDS_TO_IT.search(between) and not _TAKES_IT_BACK.search(between) and not later.is_for_all
            added = [*added, later] if is_added else [later]

        total = 0
        parts = []
        for figure in added:
            times = self._times(figure, makes_things=bool(terms and terms.creates))
            total += times * figure.value
            parts.append(f"{times:,} × {figure.value:,}" if times > 1 else f"{figure.value:,}")
        return _Sum(total, " + ".join(parts))

    def _times(self, amount: Figure, makes_things: bool) -> int:
        """Returns how many things or people an amount is for each of."""
        counts = [figure for figure in self._figures if figure.role == "count" or _counts_raised(figure, amount)]
        earlier = [count for count in counts if count.position < amount.position]
        later = [count for count in counts if count.position > amount.position]
        # "Three 15-Balance wolves" and "three wolves of 15 Balance" need no "each".
        describes_each = bool(_OF_EACH_THING.search(amount.before)) and not amount.is_for_all
        if earlier and describes_each and (makes_things or amount.role == "worth"):
            return earlier[-1].value
        if later and re.search(r"\b[x×] $", later[0].before):
            return later[0].value
        multiple = _MULTIPLE_OF.search(amount.before)
        if multiple:
            return _MULTIPLES[multiple[1]]
        if not amount.is_for_each:
            return 1
        for count in [*reversed(earlier), *later]:
            if count.value > 1:
                return count.value
        # "Ash, Vey and I give ten each", or "a hound and a hawk, 15 each".
        listing = " ".join(self._words[: amount.position])
        if _SEVERAL_CASTERS.search(listing) or " and " in listing:
            return 2 + len(re.findall(r", (?=(?:(?:an? )?\w+ , )*(?:an? )?\w+ (?:, )?and\b)", listing))
        return 1

    def _between(self, earlier: Figure, later: Figure) -> str:
        return " ".join(self._words[earlier.position + 1 : later.position])


def buying(terms: Terms, worth: int, what: str) -> StatedSpend:
    """Returns the fewest points that buy an attack or a Balance, given what it is in words."""
    rate = PER_POINT[terms.approach]
    rounding = ", rounded up" if worth % rate else ""
    return StatedSpend(math.ceil(worth / rate), f"{what}, at {rate} a point{rounding}")


def _meaning(figure: Figure, terms: Terms) -> Role:
    """Returns whether an amount is the points to spend, or what they should be worth."""
    if terms.effect == "attack":
        is_ambiguous = figure.role == "bare" or _DESCRIBES_A_THING.match(figure.after)
        if is_ambiguous:
            return "worth" if figure.value >= LEAST_BARE_ATTACK else "points"
    if figure.role == "bare":
        return "worth" if terms.creates else "points"
    return figure.role


def _is_spent(figure: Figure, terms: Terms) -> bool:
    return figure.force == terms.force and bool(_IS_SPENT.match(figure.after) or "spend" in figure.before)


def _counts_raised(figure: Figure, amount: Figure) -> bool:
    """Returns whether a number of "things" is of bodies, as in "five crawling things, 10 Balance each"."""
    return figure.role == "questions" and amount.role != "questions"
