"""The table's book: its tricks by group and effect, searching them, and naming one."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from assistant.advice import catalogue
from assistant.advice.tricks import Trick
from assistant.campaign.campaign import Campaign
from assistant.games.ladder import priced_steps
from assistant.language.scale import in_words
from assistant.language.text import fold
from assistant.storage.journal import UNSTAMPED, Stamp
from assistant.storage.log import Entry
from assistant.storage.roster import Roster

NOT_IN_FORCE = "Retired, void and one-off"

_A_NUMBER = re.compile(r"(?:#|ruling |no\.? )\s*(\d{1,15})")


class Section(NamedTuple):
    """The tricks on one effect, from the smallest to the largest."""

    group: str
    effect: str
    """Its name, or a blank in a game that has none."""
    tricks: list[Trick]


def all_tricks(campaign: Campaign) -> list[Trick]:
    """Returns every trick, the retired ones too. Each void or one-off ruling is in one."""
    with campaign.adviser.precedents(campaign.snapshot()) as precedents:
        return precedents.tricks.all()


def sections(tricks: Iterable[Trick]) -> list[Section]:
    """Returns some tricks by group and then by effect. Those that do not stand come last."""

    def heading(trick: Trick) -> tuple[bool, str, str]:
        if trick.standing is None:
            return True, NOT_IN_FORCE, ""
        return False, trick.head.terms.group, effect_name(trick)

    ordered = sorted(tricks, key=lambda trick: (heading(trick), trick.head.terms.amount or 0, trick.head.number))
    return [Section(group, effect, list(members)) for (_, group, effect), members in groupby(ordered, key=heading)]


def effect_name(trick: Trick) -> str:
    """Returns the name of a trick's effect, or of each if it has several."""
    known = catalogue.effects()
    return " + ".join(known[effect].name for effect in trick.head.effects if effect in known)


def scale_in_words(trick: Trick) -> str:
    """Returns the steps of scale that a trick's price is for, or a blank if they are the ordinary ones."""
    return in_words(priced_steps(trick.head.scale)) if trick.head.terms.scales else ""


def search(campaign: Campaign, words: str) -> list[Trick]:
    """Returns the trick of a number such as "#3"; or those that hold the words, and then any close in meaning."""
    wanted = fold(words)
    number = _A_NUMBER.fullmatch(wanted)
    with campaign.adviser.precedents(campaign.snapshot()) as precedents:
        by_ruling = dict(precedents.tricks.by_ruling)
        roster = precedents.roster
    if number:
        return [by_ruling[int(number[1])]] if int(number[1]) in by_ruling else []

    # "5" is not in "25", and "ice" is not in "price".
    patterns = [re.compile(rf"(?<!\w){re.escape(word)}" + (r"\b" if word.isdigit() else "")) for word in wanted.split()]
    found = []
    for trick in dict.fromkeys(by_ruling[number] for number in sorted(by_ruling, reverse=True)):
        text = _searchable(trick, roster)
        if all(pattern.search(text) for pattern in patterns):
            found.append(trick)
    # The model can make little of one word, so where that is found it needs no help.
    if wanted.isdigit() or (found and len(patterns) == 1):
        return found
    by_meaning = [past.ruling for past in campaign.suggest(words).precedents if past.close]
    return list(dict.fromkeys([*found, *(by_ruling[number] for number in by_meaning if number in by_ruling)]))


def name(campaign: Campaign, number: int, trick_name: str, stamp: Stamp = UNSTAMPED) -> Entry:
    """Names the trick of any ruling. A blank takes its name away."""
    return campaign.act({"action": "name-trick", "ruling": number, "name": trick_name}, stamp)


def _searchable(trick: Trick, roster: Roster) -> str:
    """Returns the words that the book shows of a trick, folded."""
    parts = [trick.name, effect_name(trick), trick.head.verdict]
    for ruling in (indexed.ruling for indexed in trick.rulings):
        parts += [ruling.intent, ruling.asked_for, roster.name_of(ruling.character), ruling.limits, ruling.note]
    return fold(" ".join(parts))
