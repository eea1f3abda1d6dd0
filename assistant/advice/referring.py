"""Finds the earlier ruling that words such as "do it again" or "keep the fog up" refer to."""

import re
from collections.abc import Sequence

from assistant.advice.turns import asks_to_prolong, repeats_a_deed, turn_of
from assistant.errors import InputError
from assistant.games.game import AnyGame
from assistant.games.state import AnyRuling
from assistant.games.suggestion import FollowUp, PastRuling
from assistant.language.analysis import Analysis, Wording
from assistant.language.intent import Intent
from assistant.language.text import fold
from assistant.storage.records import Transaction

RULINGS_REMEMBERED = 60
OTHERS_OFFERED = 3
STEM_LENGTH = 5
SAYS_WHAT_IT_WANTS = 0.6
"""The probability, of being a request for one kind of thing, from which words can stand alone."""
ONLY_A_FOLLOW_UP = 0.95
"""The probability of a follow-up from which they are not let to."""
_OF_PROLONGING = ("rule.schedule", "ward.preserve")
"""The effects that the model reads in words which ask only for more time."""
_BEFORE_A_TARGET = frozenset("on onto to for at with over in into of across around".split())
_ARTICLES = frozenset("another the that this my his her our their your".split())
_NAMES_NOTHING = frozenset("thing trick spell second time rest going running alive active".split())


def ruling_meant(transaction: Transaction, intent: Intent, analysis: Analysis) -> tuple[AnyRuling, FollowUp] | None:
    """Returns the ruling that an intent builds on, if any, and what a suggestion says of it.

    A player can refer only to what they may see, and words that have waited only to what had been ruled by then.
    """
    snapshot = transaction.snapshot

    def is_known(ruling: AnyRuling) -> bool:
        if intent.speaker not in snapshot.players:
            return True
        return snapshot.game.secrecy.visible_ruling(snapshot.state, ruling, intent.speaker) is not None

    latest = transaction.rulings(RULINGS_REMEMBERED)
    recent = [one for one in latest if one.status != "void" and not one.imported and is_known(one)]
    if intent.builds_on:
        named = transaction.ruling(intent.builds_on)
        if not is_known(named):
            raise InputError(f"Ruling {named.id} is secret from {intent.speaker}, who cannot build on it.")
        return named, _follow_up(analysis, named, recent)

    request = snapshot.requests.get(intent.request or 0)
    last_known = request.after_ruling if request else None
    known_then = [one for one in recent if not last_known or one.id <= last_known]
    ruling = _likeliest(snapshot.game, analysis, intent.speaker, known_then)
    if ruling is None and recent and intent.follow_up:
        ruling = recent[0]
    return (ruling, _follow_up(analysis, ruling, recent)) if ruling else None


def can_stand_alone(game: AnyGame, analysis: Analysis) -> bool:
    """Returns whether some words that read as a follow-up also say what they want."""
    chance = analysis.chances[game.request_head]["yes"] * max(analysis.chances[game.kind_head].values())
    return chance >= SAYS_WHAT_IT_WANTS and analysis.follow_up_chance < ONLY_A_FOLLOW_UP


def _likeliest(game: AnyGame, analysis: Analysis, speaker: str | None, recent: Sequence[AnyRuling]) -> AnyRuling | None:
    """Returns the ruling that is meant, of some that are given newest first, or None if the words ask for none of them.

    "Me too" means someone else's, and anything else the speaker's own. A word that names the effect outranks that.
    """
    turn = turn_of(analysis)
    kind = analysis.likeliest(game.kind_head)
    stems = _stems_of_subjects(analysis.wording, targets_too=turn.prolongs)

    def is_named(ruling: AnyRuling) -> bool:
        words = re.findall(r"\w+", fold(" ".join([ruling.asked_for, *ruling.effects])))
        return any(word[:STEM_LENGTH] in stems for word in words)

    def has_that_kind(ruling: AnyRuling) -> bool:
        return kind in (*ruling.effects, ruling.terms.group)

    def claim(ruling: AnyRuling) -> tuple[bool, ...]:
        if turn.kind == "too":
            return ruling.character in analysis.wording.names, is_named(ruling), ruling.character != speaker
        return is_named(ruling), ruling.character == speaker, turn.prolongs and ruling.lasts is not None

    if analysis.is_a_follow_up:
        if can_stand_alone(game, analysis):
            # "More light" builds on a light, and after anything else it is a new request.
            recent = [ruling for ruling in recent if has_that_kind(ruling) or is_named(ruling)]
    elif asks_to_prolong(analysis):
        # Someone else's effect takes Sovereignty to prolong.
        own = [ruling for ruling in recent if ruling.lasts and speaker in (None, ruling.character)]
        recent = [ruling for ruling in own if has_that_kind(ruling) or (is_named(ruling) and kind in _OF_PROLONGING)]
    elif repeats_a_deed(analysis):
        recent = [ruling for ruling in recent if has_that_kind(ruling) and speaker in (None, ruling.character)]
    else:
        recent = list(filter(is_named, recent))
    return max(recent, key=claim, default=None)


def _stems_of_subjects(wording: Wording, targets_too: bool) -> set[str]:
    """Returns the start of each word such as "fog" in "keep the fog up". In "same on the door", it is a new target."""
    stems = set()
    words = wording.words
    for before, article, word in zip(["", *words], words, words[1:], strict=False):
        is_a_name = word not in _NAMES_NOTHING and word not in wording.stop_words
        if article in _ARTICLES and is_a_name and (targets_too or before not in _BEFORE_A_TARGET):
            stems.add(word[:STEM_LENGTH])
    return stems


def _follow_up(analysis: Analysis, ruling: AnyRuling, recent: Sequence[AnyRuling]) -> FollowUp:
    """Returns what a suggestion says of the ruling that it builds on."""
    others: dict[str, PastRuling] = {}
    for other in recent:
        if other.asked_for != ruling.asked_for:
            others.setdefault(
                other.asked_for, PastRuling(ruling=other.id, character=other.character, intent=other.asked_for)
            )
    began_it = (ruling.lasts.prolongs if ruling.lasts else None) or ruling.id
    return FollowUp(
        ruling=ruling.id,
        character=ruling.character,
        intent=ruling.asked_for,
        secret=ruling.secret,
        one_off=ruling.standing == "one-off",
        could_join=turn_of(analysis).kind == "too" and ruling.status == "open" and not ruling.secret,
        prolongs=began_it if turn_of(analysis).prolongs else None,
        others=tuple(others.values())[:OTHERS_OFFERED],
    )
