"""A command on its way from quote to outcome."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, SerializationInfo, SerializerFunctionWrapHandler, WrapSerializer

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.elshore.rules.dice import Degree, Odds, odds
from assistant.games.elshore.rules.manner import Manner
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import MAX_COST, Terms
from assistant.games.elshore.rules.world import World
from assistant.games.fields import CharacterName, Name, Reference, Text
from assistant.games.helping import HelpedPlay
from assistant.games.state import BasePlan, BaseRuling, State

Severity = Literal["minor", "serious", "catastrophic"]
Stage = Literal["quoted", "committed", "backlash", "resolved"]

MAX_FEED = 100 * MAX_COST
_MAX_FEEDS = 10
_STAGE_IN_WORDS: dict[Stage, str] = {
    "quoted": "has not been committed yet",
    "committed": "is already committed, and waits for its roll",
    "backlash": "has already been rolled",
    "resolved": "is already resolved",
}


class Feed(Frozen):
    """Credit that the GM assigns from a relic, a location or the lead's Ïsuulë (E64, E73)."""

    source: Name
    credits: Annotated[int, Field(ge=1, le=MAX_FEED)]
    isuule: bool = False
    """Whether it fills one of the lead's Ïsuulë boxes."""


class Command(BasePlan):
    """Who issues a ruled effect, and how."""

    caster: CharacterName
    helpers: tuple[CharacterName, ...] = ()
    attribute: Name = "Focus"
    avoid_ark: bool = False
    """Sends a Universal command through the ISEMH, though the lead could use the Ark for nothing."""
    feeds: Annotated[tuple[Feed, ...], Field(max_length=_MAX_FEEDS)] = ()
    manner: Manner | None = None
    """What colours a backlash (E65). Read from the intent unless the GM says."""
    cures_heart_fever: bool | None = None
    """Read from the intent unless the GM says."""
    override: Text = ""
    """The GM's reason for letting a blocked command through. No reason lets a pool go below zero."""

    @property
    def lead(self) -> str:
        """The caster."""
        return self.caster

    @property
    def boxes_spent(self) -> int:
        """How many of the lead's Ïsuulë boxes the feed fills."""
        return sum(feed.isuule for feed in self.feeds)


class Quote(Frozen):
    """Everything that is announced before the player commits. If any of it changes, the quote is stale (E5)."""

    stepped: int
    """The base cost after domain steps, and before the region."""
    density: str
    multiplier: Fraction
    price: int
    bills: dict[Reference[str], int]
    ark: bool
    difficulty: int | None
    """None when nothing is rolled."""
    sides: int
    pool: dict[str, int]
    """The dice, by where they come from. Empty when nothing is rolled."""

    @property
    def dice(self) -> int:
        """The size of the pool."""
        return sum(self.pool.values())

    @property
    def odds(self) -> Odds | None:
        """The chances of the roll, if there is one."""
        if not self.difficulty or not self.dice:
            return None
        return odds(self.dice, self.difficulty, self.sides)


class Outcome(Frozen):
    """What the dice showed."""

    faces: tuple[int, ...]
    """Empty when only the counts were given."""
    typed: bool
    """Whether real dice were rolled, in place of the campaign's."""
    successes: int
    ones: int
    degree: Degree


class Backlash(Frozen):
    """What a critical failure brings on the lead and the helpers."""

    severity: Severity
    stormed: bool
    lockout: bool = False


def _stored_without_defaults(model: Frozen, in_full: SerializerFunctionWrapHandler, info: SerializationInfo) -> object:
    """Halves what every paid ruling adds to the file. So a change to one of these defaults needs a migration."""
    is_for_the_file = info.context is not None
    if not is_for_the_file:
        return in_full(model)
    return model.model_dump(mode="json", exclude_defaults=True, context=info.context)


class Commitment(Frozen):
    """The world and the payers' sheets just before they paid."""

    world: Annotated[World, WrapSerializer(_stored_without_defaults)]
    sheets: tuple[Annotated[Character, WrapSerializer(_stored_without_defaults)], ...]


class Moment(Frozen):
    """A point in one sheet's history, by how many refills and hand edits it had had."""

    refills: int
    hand_edits: int


class Play(HelpedPlay):
    """A command's progress at the table."""

    command: Command
    terms: Terms
    """As charged. A correction may leave the precedent's different."""
    quote: Quote
    stage: Stage = "quoted"
    agreed: tuple[Reference[str], ...] = ()
    paid_on: dict[Reference[str], int] = Field(default_factory=dict)
    """Each payer's count of refills when they paid. Format 1 has -1 where midnight came before the roll."""
    commitment: Commitment | None = None
    """None before the commitment, and in a ruling that was committed in format 1."""
    resolved_at: dict[Reference[str], Moment] = Field(default_factory=dict)
    """Where each payer's sheet stood at the roll. Empty before it, and in a ruling that was rolled in format 1."""
    outcome: Outcome | None = None
    backlash: Backlash | None = None

    @property
    def participants(self) -> tuple[str, ...]:
        """The lead, and then the helpers."""
        return self.command.caster, *self.command.helpers

    @property
    def is_true_cure(self) -> bool:
        """Whether this cures heart-fever by Sovereignty, which is a secret of the world (E51)."""
        return bool(self.command.cures_heart_fever) and "Sovereignty" in self.terms.domains

    def edits_before_commitment(self, name: str) -> int:
        """Returns how many hand edits a payer's sheet had had when they paid."""
        if self.commitment is None:
            return 0
        return self.commitment.sheets[self.participants.index(name)].hand_edits.count


Ruling = BaseRuling[Terms, Play]
Table = State[World, Character, Terms, Play]


def ruling_at_stage(table: Table, number: int, stage: Stage) -> tuple[Ruling, Play]:
    """Returns a ruling with its progress, and refuses one that is at any other stage."""
    ruling, play = table.playing(number)
    if play.stage != stage:
        raise RuleError(f"Ruling {number} {_STAGE_IN_WORDS[play.stage]}.")
    return ruling, play


def worked(ruling: Ruling) -> bool:
    """Returns whether a command has taken effect."""
    play = ruling.play
    if play is None or ruling.status != "done":
        return False
    return play.quote.difficulty is None or (play.outcome is not None and "failure" not in play.outcome.degree)
