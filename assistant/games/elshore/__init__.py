"""Elshore: commands to a planetary system, paid for in credits and rolled on a pool of dice.

Rule numbers such as E11 refer to docs/rules.md.
"""

from assistant.games.actions import Agree, Commit, Decline, EditCharacter, Invite, Join, LeaveOut, Void, Withdraw
from assistant.games.elshore.advice.suggestion import Suggestion
from assistant.games.elshore.rules.actions import (
    AddCharacter,
    Advance,
    Awaken,
    Claim,
    Configure,
    Correct,
    Midnight,
    Move,
    PassToken,
    Requote,
    Roll,
    SettleBacklash,
)
from assistant.games.elshore.rules.dice import odds
from assistant.games.elshore.rules.play import Command, Feed
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.elshore.rules.world import Place, Settings

__all__ = [
    "AddCharacter",
    "Advance",
    "Agree",
    "Awaken",
    "Character",
    "Claim",
    "Command",
    "Commit",
    "Configure",
    "Correct",
    "Decline",
    "EditCharacter",
    "Feed",
    "Invite",
    "Join",
    "LeaveOut",
    "Midnight",
    "Move",
    "Operation",
    "PassToken",
    "Place",
    "Requote",
    "Roll",
    "Settings",
    "SettleBacklash",
    "Suggestion",
    "Terms",
    "Void",
    "Withdraw",
    "odds",
]
