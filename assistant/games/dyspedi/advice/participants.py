"""Tells the allies, the foes and the equipment among those whom an intent names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.games.dyspedi.rules.play import Play, Table
from assistant.games.dyspedi.rules.sheet import Character
from assistant.games.dyspedi.rules.terms import CHANNEL, Operation, Terms
from assistant.games.findings import Findings
from assistant.language.analysis import Wording
from assistant.language.text import fold

# The patterns see each name as a mark: the one in question as "@", and any other as "#".
_MORE = r"(?:(?:, |and |, and )(?:the |my )?# )*"
_OTHERS_FIRST = r"(?:(?:the |my )?# (?:, |and |, and ))*(?:the |my )?"
_HELPS = re.compile(
    rf"@ {_MORE}(?:'s |s |is |are |to |will |, )?(?:help|helps|helping|assists?|assisting|aid|aids|aiding)\b"
    rf"(?! (?:the )?#)|\b(?:(?:helped|aided|assisted|backed|joined) by|(?:help|aid) (?:of|from)) {_OTHERS_FIRST}@"
)
_JOINS_IN = re.compile(
    rf"@ {_MORE}(?:, )?(?:and|&|\+) (?:i|me)\b|\b(?:me|i) (?:and|,|&|\+) {_OTHERS_FIRST}@"
    rf"|\b(?:alongside|together with|along with) {_OTHERS_FIRST}@"
    rf"|@ {_MORE}(?:joins?|chips? in|lends?|backs? me|pitch(?:es)? in|at my side|together)\b"
)
_IS_WITH = re.compile(rf"\bwith {_OTHERS_FIRST}@(?! 's)")
_IS_SENT = re.compile(
    r"\b(?:send|sends|set|sets|sic|sics|order|orders|have|command|tell|loose) (?:my |the )?@"
    r"|^(?:my |the )?@ (?!'s|is |was )"
)
_IS_THE_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|so|now|then|and|can|could|,|i (?:have|let|tell|order|command)) )*(?:the |my )?@ (?!'s|is |was )\w"
)
_IS_ALSO_THE_SUBJECT = re.compile(r"^(?:[\w,#]+ ){1,6}(?:and|,) (?:the |my )?@ (?!'s)\w")
_SPEAKER_ACTS = re.compile(r"@.*\b(?:i|we|and me|with me)\b")
_IS_AIMED_AT = re.compile(r"^(?:(?!\b(?:the|that|for|to save|help|protect|defend|cover|before|past|near)\b)[^,.;#])+@")
_IS_WORN = re.compile(r"\b(?:behind|wearing|in) (?:my |the )?@")
_IS_TAKEN = re.compile(r"\b(?:drop|sheathe|leave|without|hide|sell|give|from|of) (?:my |the )?@")

_ARMOUR = re.compile(r"\b(?:shield|buckler|armou?r|mail|breastplate|helm|helmet)\b")
_HOSTILE = ("Weapon", "Sorcery", "Steal", CHANNEL)
"""The approaches that a friend would resist."""


class Participants(NamedTuple):
    """Who and what an intent brings in, besides its lead."""

    allies: list[str]
    foes: list[str]
    item: str | None
    armour: str | None


def actor(table: Table, speaker: Character, wording: Wording) -> Character:
    """Returns who acts: the speaker, or a creature of theirs that is the subject, as in "the Hound bites him"."""
    mentions = _mentions(table, speaker, wording)
    for name in mentions:
        sheet = table.character(name)
        text = _marked(wording.tokens, mentions, name)
        is_their_creature = sheet.maker == speaker.name and sheet.kind != "item"
        only_helps = _SPEAKER_ACTS.search(text) or _HELPS.search(text)
        if is_their_creature and _IS_THE_SUBJECT.search(text) and not only_helps:
            return sheet
    return speaker


def taking_part(table: Table, lead: Character, findings: Findings[Operation, Terms], terms: Terms) -> Participants:
    """Returns those who take part. A follow-up that names no foe keeps the earlier one, and the lead their gear."""
    named = participants(table, lead, findings.said, terms)
    play = findings.earlier.play if findings.earlier else None
    if not isinstance(play, Play):
        return named

    def still_here(name: str | None) -> str | None:
        return name if name and name in table.characters and not table.character(name).dead else None

    earlier_lead = play.plan.side[0]
    if earlier_lead.name == lead.name:
        named = named._replace(
            item=named.item or still_here(earlier_lead.item), armour=named.armour or still_here(earlier_lead.armour)
        )
    foes = [
        part.name for part in play.plan.against if still_here(part.name) and part.name not in (lead.name, *named.allies)
    ]
    return named._replace(foes=named.foes or foes)


def participants(table: Table, lead: Character, wording: Wording, terms: Terms) -> Participants:
    """Returns those whom some words bring in. Someone who is only helped, shielded or spoken of does not."""
    mentions = _mentions(table, lead, wording)
    allies = []
    foes = []
    friends_aimed_at = []
    items: list[str] = []
    armour: list[str] = []
    for name in mentions:
        sheet = table.character(name)
        text = _marked(wording.tokens, mentions, name)
        same_side = sheet.npc == lead.npc
        if sheet.kind == "item" and _is_used(sheet, lead, text):
            if _ARMOUR.search(fold(name)) or _IS_WORN.search(text):
                armour.append(name)
            else:
                items.append(name)
        elif sheet.kind not in ("item", "scenery") and _is_an_ally(sheet, lead, text, terms):
            allies.append(name)
        elif not same_side:
            foes.append(name)
        elif sheet.kind != "item" and terms.approach in _HOSTILE and _IS_AIMED_AT.search(text):
            friends_aimed_at.append(name)

    # Armour has a place of its own only in a combat. In a contest, it is an item like any other.
    if terms.approach not in ("Weapon", "Sorcery"):
        items += armour
        armour = []
    return Participants(allies, foes or friends_aimed_at, next(iter(items), None), next(iter(armour), None))


def _mentions(table: Table, lead: Character, wording: Wording) -> dict[str, str]:
    """Returns the words by which each living sheet is mentioned. "My spear" is the lead's own Flint Spear."""
    mentions = {name: _spaced(name) for name in wording.names}
    text = _spaced(" ".join(wording.tokens))
    for sheet in table.characters.values():
        if sheet.maker != lead.name or sheet.name in mentions:
            continue
        nouns = re.findall(r"[^\W\d]+", fold(sheet.name))
        if nouns and nouns[-1] not in mentions.values() and re.search(rf"\bmy (?:\w+ )?{nouns[-1]}\b", text):
            mentions[sheet.name] = nouns[-1]
    return {name: words for name, words in mentions.items() if name != lead.name and not table.character(name).dead}


def _spaced(text: str) -> str:
    """Returns a text with a space between its words and marks, however spaCy would part them."""
    return " ".join(re.findall(r"'s\b|\w+|[^\w\s@#]", fold(text)))


def _marked(tokens: Sequence[str], mentions: dict[str, str], name: str) -> str:
    text = _spaced(" ".join(tokens))
    # The longest go first, so that "Wolf" leaves "Wolf 2" alone.
    for other in sorted(mentions, key=lambda one: len(mentions[one]), reverse=True):
        text = re.sub(rf"(?<!\S){re.escape(mentions[other])}(?!\S)", "@" if other == name else "#", text)
    return text


def _is_used(item: Character, lead: Character, text: str) -> bool:
    if _IS_TAKEN.search(text) or re.search(r"\b(?:an?|his|her|their|'s) @", text):
        return False
    return item.maker == lead.name or bool(re.search(r"\b(?:my|using|wielding|with|with the) @", text))


def _is_an_ally(sheet: Character, lead: Character, text: str, terms: Terms) -> bool:
    if _HELPS.search(text):
        return True
    # "I fight with the Raider" is against him.
    if sheet.npc != lead.npc:
        return False
    is_sent = sheet.maker == lead.name and _IS_SENT.search(text)
    # "The Hound and the Wolf attack" is led by the first, and they have one maker.
    is_fellow_subject = lead.maker and sheet.maker == lead.maker and _IS_ALSO_THE_SUBJECT.search(text)
    # One argues "with" a friend, too.
    is_with = terms.approach != "Expression" and _IS_WITH.search(text)
    return bool(_JOINS_IN.search(text) or is_sent or is_fellow_subject or is_with)
