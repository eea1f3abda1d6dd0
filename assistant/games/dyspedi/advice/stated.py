"""Does the arithmetic that an intent states: what to spend on a spell, and the total to beat."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from assistant.games.dyspedi.advice.figures import FORCE, LEAST_BARE_AMOUNT, POINTS, Figure, Role, figures
from assistant.games.dyspedi.advice.questions import listed_questions
from assistant.games.dyspedi.advice.shares import share_spent
from assistant.games.dyspedi.advice.sums import Sum, summed
from assistant.games.dyspedi.rules.terms import FORCES, MAX_POINTS, PER_POINT, Force, Terms
from assistant.games.phrases import counted

LEAST_BARE_ATTACK = 20
"""From here, "a 60-point blast" or "make it 60" is an attack's value. Few sorcerers could spend so much."""

_SHARE_WORDS = {Fraction(1): "All", Fraction(1, 2): "Half"}
_OF_QUESTIONS = re.compile(r"\b(?:questions?|qs|answers)\b")
_EACH_OF = re.compile(r"\b(?:each of (?:the )?|all )$")
_MATCHING = re.compile(r"\b(?:match|equal|tie)\b")
_JUST_ENOUGH = re.compile(
    r"\b(?:(?:just|only|barely|exactly) enough|bare minimum|as (?:little|few)(?: \w+)? as"
    r"|(?:enough|minimum|least|fewest|it takes) (?:\w+ ){0,3}to (?:beat|hit|win|match|get (?:past|through)))\b"
)
_IS_OFFERED = re.compile(r"\b(?:for|to spend|to burn|says?|on it)\b")
_IS_SPENT = re.compile(rf"(?:{POINTS} )?(?:of )?{FORCE} (?:on|for|into|to)\b")
_DESCRIBES_AN_ATTACK = re.compile(rf"point (?!of\b)[a-z]|points of (?!my|sorcery|magic|{FORCE})")
"""As in "a 60-point blast" or "60 points of pain"."""


class StatedSpend(NamedTuple):
    """The points that some words come to, and the sum that shows it."""

    points: int
    reason: str


class Opposition(NamedTuple):
    """The defence of the foes whom some words name."""

    names: str
    defence: int
    help: int
    """What allies and an item add to the attack, whatever is spent."""


class StatedAmounts:
    """The amounts in some words that are `in_digits`."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._text = " ".join(words)
        self._figures = figures(words)
        self._share_spent = share_spent(self._text, says_what_is_held=bool(self._in_role("held")))

    @property
    def obstacle(self) -> int | None:
        """The opposition's total."""
        totals = [figure for figure in self._in_role("to beat", "to match") if figure.value >= LEAST_BARE_AMOUNT]
        return min(totals[-1].value, MAX_POINTS) if totals else None

    @property
    def force_spent(self) -> Force | None:
        """The force that the words spend points or a share of, if they speak of only one."""
        forces = [force for force in FORCES if force.lower() in self._words]
        spends = self._in_role("points") or self._share_spent
        return forces[0] if spends and len(forces) == 1 else None

    @property
    def gives_a_balance(self) -> bool:
        """Whether a number is said to be something's Balance."""
        return "balance" in self._words and bool(self._in_role("worth"))

    def forces(self, terms: Terms) -> dict[Force, int]:
        """Returns the forces that a creation is to have, as in "a wolf with 20 Entropy and 10 Stasis"."""
        return {figure.force: figure.value for figure in self._creation_figures(terms) if figure.force}

    @property
    def counts_questions(self) -> bool:
        """Whether a number is said to be of questions. "Three things" could as well be raised."""
        return any(_OF_QUESTIONS.search(one.after) for one in self._in_role("questions"))

    @property
    def counts_several(self) -> bool:
        """Whether the words count more than one of anything, as in "past three guards"."""
        return any(figure.value > 1 for figure in self._in_role("count"))

    @property
    def asks_for_enough(self) -> bool:
        """Whether the words ask for what it takes to pass a defence, with or without a margin."""
        return bool(_JUST_ENOUGH.search(self._text) or self._in_role("margin"))

    def spend(self, terms: Terms, available: int | None, foes: Opposition | None = None) -> StatedSpend | None:
        """Returns the points of magic that the words give. `available` is the caster's force, if there is a caster."""
        if not terms.magic:
            return None
        stated = self._points(terms) or self._share(terms, available)
        if terms.effect == "questions":
            stated = self._questions(terms) or stated or self._listed()
        else:
            stated = stated or self._worth(terms) or self._enough_to_win(terms, foes)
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
            worth = Sum(sum(forces.values()), " + ".join(f"{points:,}" for points in forces.values()))
        if worth is None:
            return None
        return buying(terms, worth.total, worth.of("Balance" if terms.creates else "attack"))

    def _enough_to_win(self, terms: Terms, foes: Opposition | None) -> StatedSpend | None:
        """Returns the least Sorcery that passes a total. A tie is a miss, whoever ties go to (D13)."""
        if terms.creates:
            return None
        # Named foes defend with their sheets, whatever total the words give them.
        if foes and (self.asks_for_enough or self.obstacle):
            total = foes.defence
            target = f"{foes.names}'s {total:,}"
        elif self.obstacle:
            total = self.obstacle
            target = f"{total:,}"
        else:
            return None

        margins = self._in_role("margin")
        if margins:
            needed = total + margins[-1].value
            reason = f"To beat {target} by {margins[-1].value:,} takes {needed:,}"
        elif _MATCHING.search(self._text):
            needed = total
            reason = f"To match {target} (a tie is a miss)"
        else:
            needed = total + 1
            reason = f"To beat {target} takes {needed:,}"
        if foes and foes.help:
            needed -= foes.help
            reason += f", less {foes.help:,} from allies and items"
        return buying(terms, max(needed, 1), reason)

    def _share(self, terms: Terms, available: int | None) -> StatedSpend | None:
        """Returns a share of what the caster has, as the words or else their sheet give it."""
        held = self._in_role("held")
        pool = held[-1].value if held else available
        share = self._share_spent
        if not pool or share is None:
            return None
        whole = f"{pool:,} {terms.force}"
        kept = self._in_role("kept")
        if share == 1 and kept:
            return StatedSpend(max(pool - kept[-1].value, 1), f"{whole}, less {kept[-1].value:,} kept back")
        part = _SHARE_WORDS.get(share, str(share))
        rounding = ", rounded down" if pool % share.denominator else ""
        return StatedSpend(max(math.floor(pool * share), 1), f"{part} of {whole}{rounding}")

    def _all_that_is_mentioned(self, terms: Terms) -> StatedSpend | None:
        """Returns the points in "I've got eight points for this". What is merely left over is not offered."""
        for figure in self._in_role("held"):
            if _IS_OFFERED.search(figure.after) and "left" not in figure.after:
                return StatedSpend(figure.value, f"{figure.value:,} {terms.force}, as the words say")
        return None

    def _questions(self, terms: Terms) -> StatedSpend | None:
        asked = self._sum(self._in_role("questions"), terms)
        if asked is None:
            return None
        return StatedSpend(asked.total, f"{asked.of('question' if asked.total == 1 else 'questions')}, at 1 a point")

    def _listed(self) -> StatedSpend | None:
        asked = listed_questions(self._words)
        if not asked:
            return None
        of_each = [count.value for count in self._in_role("count") if _EACH_OF.search(count.before)]
        if of_each:
            total = of_each[0] * asked
            return StatedSpend(total, f"{of_each[0]:,} × {counted(asked, 'question')} = {total:,}, at 1 a point")
        return StatedSpend(asked, f"{counted(asked, 'question')} asked, at 1 a point")

    def _sum(self, amounts: list[Figure], terms: Terms) -> Sum | None:
        if not amounts:
            return None
        # In "five crawling things, 10 Balance each", the things are no questions.
        counts = self._in_role("count", "questions") if terms.creates else self._in_role("count")
        return summed(self._words, amounts, counts, makes_things=terms.creates)


def buying(terms: Terms, worth: int, what: str) -> StatedSpend:
    """Returns the fewest points that buy an attack or a Balance, given what it is in words."""
    rate = PER_POINT[terms.approach]
    rounding = ", rounded up" if worth % rate else ""
    return StatedSpend(math.ceil(worth / rate), f"{what}, at {rate} a point{rounding}")


def _meaning(figure: Figure, terms: Terms) -> Role:
    """Returns whether an amount is the points to spend, or what they should be worth."""
    if terms.effect == "attack":
        is_ambiguous = figure.role == "bare" or _DESCRIBES_AN_ATTACK.match(figure.after)
        if is_ambiguous:
            return "worth" if figure.value >= LEAST_BARE_ATTACK else "points"
    if figure.role == "bare":
        return "worth" if terms.creates else "points"
    return figure.role


def _is_spent(figure: Figure, terms: Terms) -> bool:
    return figure.force == terms.force and bool(_IS_SPENT.match(figure.after) or "spend" in figure.before)
