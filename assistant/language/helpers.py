"""Finds who is named as helping, so that the model reads the request without them."""

import re
from functools import lru_cache
from typing import NamedTuple

CASTS_REMEMBERED = 8

_MIGHT_NAME_A_HELPER = re.compile(
    r"help|aid|assist|back|support|a hand|together|chip|pitch|working with", re.IGNORECASE
)
_CAPITALISED = r"(?-i:(?!I\b)[A-Z])[^\W\d]+"
_HELP = "(?:help|aid|assistance|backing|support)"
_HELPING = "(?:helping|assisting|aiding|backing me up|lending (?:me )?a hand|chipping in|pitching in)(?: me)?(?: out)?"
_JOINS_IN = "lends? (?:me )?a hand|chips? in|pitch(?:es)? in"
_HELPS = f"(?:(?:will |can )?(?:helps?|assists?|{_JOINS_IN})(?: me)?(?: out)?|(?:is|are) {_HELPING})"
_ENDS_A_CLAUSE = r"(?=\s*(?:[,.;:!?)]|$|and i\b|i\b))"


class Helped(NamedTuple):
    """A request without the phrases that name its helpers."""

    request: str
    helpers: tuple[str, ...]
    """Those of them who are characters."""


def helped(text: str, names: tuple[str, ...]) -> Helped:
    """Returns a request apart from its helpers. In "help Tam up" he is the patient, and stays in it."""
    if not _MIGHT_NAME_A_HELPER.search(text):
        return Helped(text, ())
    request = text
    phrases = []
    for pattern, in_its_place in _phrases(names):
        phrases += pattern.findall(request)
        request = pattern.sub(in_its_place, request)
    if not phrases:
        return Helped(text, ())
    by_lower_case = {name.lower(): name for name in names}
    named = re.findall(_any_of(names), " ".join(phrases), re.IGNORECASE)
    helpers = dict.fromkeys(by_lower_case[name.lower()] for name in named if name.lower() in by_lower_case)
    return Helped(" ".join(request.split()).strip(" ,;:") or text, tuple(helpers))


def _any_of(names: tuple[str, ...]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"


def _list_of(name: str) -> str:
    one = f"(?:{name})(?:['’]s?)?"
    return f"(?:both )?{one}(?:(?:, |,? and | & ){one}){{0,5}}"


@lru_cache(maxsize=CASTS_REMEMBERED)
def _phrases(names: tuple[str, ...]) -> list[tuple[re.Pattern[str], str]]:
    """Returns each way to name helpers, and what takes its place. Only a character can be the subject of one."""
    characters = _list_of(_any_of(names))
    anyone = _list_of(f"{_any_of(names)}|{_CAPITALISED}")
    asides = [
        f"with (?:the |some |a little |a bit of )?(?:{_HELP}|a hand) (?:from|of) {anyone}",
        f"with {anyone} (?:{_HELPING}|to help|{_HELP})",
        f"(?:helped|aided|assisted|backed(?: up)?) by {anyone}",
        f"(?:working )?(?:together|working) with {characters}",
        f"(?:and |while )?{characters} (?:{_HELPS}|{_HELPING}){_ENDS_A_CLAUSE}",
    ]
    subjects = [
        f"{characters} helps? me(?: to)?",
        f"together,? (?:{characters} and I|me and {characters})",
        f"(?:{characters} and I|me and {characters})(?: work)? together(?: to)?",
    ]
    return [
        (re.compile(rf",? ?\(?\b(?:{'|'.join(asides)})\b\)?,?", re.IGNORECASE), " "),
        (re.compile(rf"\b(?:{'|'.join(subjects)})\b", re.IGNORECASE), "I"),
    ]
