"""Everything that the campaign needs from a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.games.actions import Action
from assistant.games.findings import Findings, Guess
from assistant.games.operation import BaseOperation
from assistant.games.state import BaseRuling, BaseSheet, BaseTerms, BaseWorld, Dice, Result, State
from assistant.games.suggestion import BaseSuggestion
from assistant.language.analysis import Evidence

AnyState = State[Any, Any, Any, Any]
AnyRuling = BaseRuling[Any, Any]
AnySuggestion = BaseSuggestion[Any]


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    world: type[BaseWorld]
    sheet: type[BaseSheet]
    terms: type[BaseTerms]
    ruling: type[AnyRuling]
    operation: type[BaseOperation]

    guess: Callable[[Evidence], Guess]
    implied: Callable[[AnyState], list[Any]]
    """Operations that the sheets imply, to be matched beside the catalogue's."""
    advise: Callable[[Findings[Any, Any], AnyState], AnySuggestion]
    complete: Callable[[Any, Any], Any]
    """Given the world and some terms, checks them against the table's settings and fills in what was left out."""
    begin: Callable[[AnyState, AnyRuling, Any], AnyRuling]
    """Opens a newly confirmed ruling for play, given the game's own plan of who does what."""
    apply: Callable[[AnyState, Action, Dice], Result[AnyState]]
    recount: Callable[[AnyRuling], str]
    """What happened, in a line."""

    required_columns: tuple[str, ...]
    """The fields of the terms that an imported file must have."""
    other_headings: Mapping[str, tuple[str, ...]]
    """What else a spreadsheet may call them."""

    gives_away: Callable[[str, Any], bool]
    """Whether an intent ruled on these terms would reveal a secret of the world."""
    public_entry: Callable[[Any], Any]
    """A catalogue entry as players may see it."""
    permits: Callable[[AnyState, str, Action], bool]
    """Whether the player of the named character may take an action."""
    redact: Callable[[AnyRuling, Collection[str]], AnyRuling]
    """A ruling as players may see it, given the names of the players' characters."""
    view: Callable[[AnyState, str], Any]
    """The table as the named character's player may see it."""
    ideas: Callable[[AnyState, str, list[Any]], list[Any]]
    """Those of some operations that the named character could do now."""

    sample: Callable[[], list[Action]]
    """The actions that set up the sample campaign."""
