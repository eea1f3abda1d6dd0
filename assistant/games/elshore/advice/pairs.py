"""Prices two effects that are asked for in one breath."""

from collections.abc import Sequence

from assistant.games.elshore.advice.base_terms import Priced
from assistant.games.elshore.advice.readings import Guess
from assistant.games.elshore.rules.terms import UNIVERSAL, Terms
from assistant.games.suggestion import PriceLine
from assistant.language.scale import STEPS, Axis


def together(halves: Sequence[Priced]) -> Priced:
    """Returns one command that does what each half does.

    Two Attunements cost the dearer, since the rules then add a step for the second (E52). With one, the two are added.
    """
    dearer = max(halves, key=lambda half: (not half.terms.universal, half.terms.cost))
    domains = list(dict.fromkeys(domain for half in halves for domain in half.terms.domains))
    if len(domains) > len(dearer.terms.domains):
        total = PriceLine(reason="The dearer of the two", amount=dearer.terms.cost)
    else:
        total = PriceLine(reason="Both together", amount=sum(half.terms.cost for half in halves))
    terms: Terms = dearer.terms.resized(total.amount).but(attunement=" + ".join(domains) or UNIVERSAL)

    effects = tuple(dict.fromkeys(effect for half in halves for effect in half.effects))
    guess = Guess(terms.attunement, effects or dearer.guess.meant, min(half.guess.chance for half in halves))
    lines = [line for half in halves for line in half.lines]
    citations = [citation for half in halves for citation in half.citations]
    longest = max((half.scale["duration"] for half in halves), key=STEPS["duration"].index)
    scale: dict[Axis, str] = {**dearer.scale, "duration": longest}
    return Priced(guess, terms, [*lines, total], effects, scale, citations, cost_at=None)
