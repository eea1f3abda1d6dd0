"""What is said where no catalogue entry fits: each approach in general, and the round amounts that a GM knows."""

import math
from collections.abc import Mapping

from assistant.games.amounts import rounded
from assistant.games.dyspedi.advice.stated import buying
from assistant.games.dyspedi.rules.terms import CHANNEL, FORM_OF, Terms
from assistant.games.suggestion import Citation

ORDINARY_OBSTACLE = 45
"""The total to beat, when nothing suggests another."""
FAR_BEYOND = 1.5
"""An estimate that is this many times the greatest benchmark keeps a figure of its own."""
WINNING_MARGIN = 1.15
"""About how far a sorcerous attack is pitched above the defence that it expects."""

_CHALLENGES = {
    15: "a trivial challenge",
    30: "an easy challenge",
    ORDINARY_OBSTACLE: "an ordinary challenge",
    70: "an expert's challenge",
    100: "a hero's challenge",
    150: "a challenge for a group",
}
_DEFENDERS = {
    15: "a feeble foe",
    30: "a weak foe",
    ORDINARY_OBSTACLE: "an ordinary guard",
    70: "an expert",
    100: "a hero",
    150: "a whole group",
}
_ITEMS = {6: "a knife", 15: "a sword", 30: "a suit of armour", 60: "a boat", 100: "a bridge", 200: "a hall"}
_CREATURES = {6: "a mouse", 15: "a hare", 30: "a hound", 60: "a horse", 100: "a grown person", 200: "a great beast"}
_CONVERSATIONS = {1: "one question", 3: "a short talk of 3 questions", 5: "a long talk of 5 questions"}

# What each approach is for, and what usually opposes it.
_APPROACHES = {
    "Weapon": ("Attacks with a weapon or the body.", "The target's Stasis + Dodge or Parry"),
    "Steal": ("Gets at what is guarded, by pockets, locks or sleight of hand.", "The keeper's Stasis + Survival"),
    "Stealth": ("Hides, sneaks or follows unseen.", "The watcher's Stasis + Survival"),
    "Artistry": ("Makes or mends something by hand.", "The material's Stasis"),
    "Expression": ("Moves someone with words.", "The listener's Genesis + Expression"),
    "Performance": ("Holds an audience with song, dance, acting or a tale.", "The audience's Genesis + Performance"),
    "Survival": ("Gets by on strength, stamina or fieldcraft.", "The obstacle's Stasis"),
    "Dodge": ("Gets out of the way.", "The attacker's Entropy + Weapon"),
    "Parry": ("Blocks or turns a blow.", "The attacker's Entropy + Weapon"),
    "Sorcery": ("Attacks with magic, worth 10 for each point of Entropy.", "The target's Stasis + Dodge or Parry"),
    "Conjuration": ("Makes an item or a creature, with 3 Balance for each point of Genesis.", ""),
    "Necromancy": ("Raises the dead or questions them, at a point of Stasis for each Balance or question.", ""),
}


def by_benchmark(terms: Terms, size: float) -> tuple[Terms, str]:
    """Returns the terms at the benchmark nearest to the model's estimate of their size, and what it stands for."""
    if not terms.magic:
        total, challenge = _nearest(_CHALLENGES, size)
        return terms.resized(total), challenge
    if terms.effect == "questions":
        questions, talk = _nearest(_CONVERSATIONS, min(size, max(_CONVERSATIONS)))
        return terms.resized(questions), talk
    if terms.effect == "attack":
        defence, defender = _nearest(_DEFENDERS, size / WINNING_MARGIN)
        spend = buying(terms, defence + 1, f"enough to beat {defender}'s {defence:,}")
        return terms.but(obstacle=defence).resized(spend.points), spend.reason
    balance, like = _nearest(_ITEMS if terms.effect == "item" else _CREATURES, size)
    spend = buying(terms, balance, f"as much as {like}, {balance:,} Balance")
    return terms.resized(spend.points), spend.reason


def general_citation(terms: Terms) -> Citation:
    """Returns the approach itself, cited in place of an entry. Its id is that of no entry."""
    description, _ = _in_general(terms)
    return Citation(
        id=general_id(terms),
        name=general_name(terms),
        effect=None,
        terms=str(terms),
        description=description,
        limits="",
        similarity=0,
    )


def general_id(terms: Terms) -> str:
    """Returns the id of an approach's `general_citation`."""
    return f"approach:{terms.group}"


def general_name(terms: Terms) -> str:
    """Returns what an approach is called. Channel is named with its force."""
    return f"{CHANNEL} {terms.force}" if terms.approach == CHANNEL else terms.approach


def general_opposition(terms: Terms) -> str:
    """Returns what usually opposes an approach, or a blank if nothing does."""
    _, opposition = _in_general(terms)
    return opposition


def _in_general(terms: Terms) -> tuple[str, str]:
    force = terms.force
    if terms.approach == CHANNEL:
        return f"Siphons {force} to spend at once on {FORM_OF[force]}.", f"The target's {force} + {CHANNEL} {force}"
    of_an_added_skill = (f"A skill of {force} that this table has added.", "A force and a skill that the GM names")
    return _APPROACHES.get(terms.approach, of_an_added_skill)


def _nearest(benchmarks: Mapping[int, str], size: float) -> tuple[int, str]:
    nearest = min(benchmarks, key=lambda benchmark: abs(math.log(benchmark / size)))
    if size >= FAR_BEYOND * max(benchmarks):
        return rounded(size), benchmarks[nearest]
    return nearest, benchmarks[nearest]
