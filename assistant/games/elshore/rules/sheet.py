"""A character, their credits, and their paths into the system."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from assistant.games.elshore.rules.hand_edits import HandEdits
from assistant.games.elshore.rules.terms import DOMAINS, Domain
from assistant.games.elshore.rules.world import MAX_BOXES, Place, World
from assistant.games.fields import Name, one_of
from assistant.games.state import BaseSheet

Species = Literal["Iru", "Maan", "Annil", "Bar", "Erg", "Meir"]
Token = Literal["relic", "Maan tag", "Annil tag", "Bar tag", "Erg tag"]
SPECIES: tuple[Species, ...] = get_args(Species)
TOKENS: tuple[Token, ...] = get_args(Token)
MAX_ATTRIBUTE = 30
USUAL_MAX_ATTRIBUTE = 5
"""A higher Attribute is allowed, with a warning (E10)."""
MAX_DOTS = 5
MAX_LEVEL = 1000
CREDITS_PER_LEVEL = 100

Attribute = Annotated[int, Field(ge=1, le=MAX_ATTRIBUTE)]
Dots = Annotated[int, Field(ge=0, le=MAX_DOTS)]
TypedDomain = Annotated[Domain, one_of(DOMAINS, "Attunement")]
TypedToken = Annotated[Token, one_of(TOKENS, "token")]


def _without_zeros(dots: dict[Domain, int]) -> dict[Domain, int]:
    return {domain: rating for domain, rating in dots.items() if rating}


class Character(BaseSheet):
    """An Elshore sheet."""

    species: Annotated[Species, one_of(SPECIES, "species")] = "Iru"
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] = 1
    focus: Attribute = Field(default=2, title="Focus")
    attributes: dict[Name, Attribute] = Field(default_factory=dict, title="Attribute")
    """Any others that this character is asked to roll."""
    dots: Annotated[dict[TypedDomain, Dots], AfterValidator(_without_zeros)] = Field(default_factory=dict)
    biotech: Dots = Field(default=0, title="Biotech Usage")
    tokens: tuple[TypedToken, ...] = ()
    grel: Literal["no", "known", "hidden"] = Field(default="no", title="grël")
    isuule: Annotated[int, Field(ge=0, le=MAX_BOXES, title="Ïsuulë")] = 0
    claimed: bool = False

    credits: Annotated[int, Field(ge=0)] = Field(
        default_factory=lambda sheet: CREDITS_PER_LEVEL * sheet.get("level", 1)
    )
    """Current: Active plus Reserved (E23)."""
    reserved: Annotated[int, Field(ge=0)] = 0
    refills: int = 0
    """How many times the pool has refilled, so that a payment knows whether its day is over."""
    hand_edits: HandEdits = Field(default_factory=HandEdits)

    place: Place | None = Field(default=None, title="place apart from the party")
    """Set while away from the party."""
    authorized_until: int | None = Field(default=None, title="authorized until game minute")
    """The minute of the campaign's clock at which a temporary authorization ends (E40)."""
    revoked: bool = Field(default=False, title="access revoked")
    """Whether their access has been taken away, as Sovereignty can do. It lasts until the GM clears it."""
    locked_out_by: int | None = Field(default=None, title="lockout from ruling")
    """The latest ruling whose backlash closed the ISEMH to this character until midnight, or None if it is open."""
    earlier_lockouts: tuple[int, ...] = ()
    """Any other rulings that did so today. Voiding one leaves the rest in force (E69)."""

    @model_validator(mode="after")
    def _no_meir_is_grel(self) -> Self:
        if self.species == "Meir" and self.grel != "no":
            raise ValueError("a Meir cannot be grël")
        return self

    @property
    def maximum(self) -> int:
        """What the pool refills to (E18)."""
        return CREDITS_PER_LEVEL * self.level

    @property
    def active(self) -> int:
        """What is free to spend (E22)."""
        return self.credits - self.reserved

    @property
    def lockouts(self) -> tuple[int, ...]:
        """Every ruling whose lockout is in force, oldest first."""
        if self.locked_out_by is None:
            return ()
        return *self.earlier_lockouts, self.locked_out_by

    def with_lockouts(self, rulings: Sequence[int]) -> Self:
        """Returns the sheet locked out by just these rulings."""
        latest = rulings[-1] if rulings else None
        return self.but(locked_out_by=latest, earlier_lockouts=tuple(rulings[:-1]))

    def trimmed(self) -> Self:
        """Returns the sheet with Current cut to Maximum, but never below what is Reserved (E21)."""
        return self.but(credits=max(min(self.credits, self.maximum), self.reserved))

    def refilled(self) -> Self:
        """Returns the sheet as midnight leaves it: with a full pool and no lockout (E19, E69)."""
        hand_edits = self.hand_edits.but(of_pool=())
        full = self.but(credits=self.maximum, reserved=0, refills=self.refills + 1, hand_edits=hand_edits)
        return full.with_lockouts(())

    def whereabouts(self, world: World) -> Place:
        """Returns where the character stands."""
        return self.place or world.place

    def claimable(self, world: World) -> bool:
        """Returns whether the GM may now claim the character (E72)."""
        return self.isuule >= world.settings.isuule_boxes and not self.claimed


class Access(NamedTuple):
    """How a character stands with the ISEMH."""

    label: str
    """The path that works, or the state of one that does not."""
    refusal: str | None = None


def access(sheet: Character, world: World) -> Access:
    """Returns whether the ISEMH answers this character here and now (E31 to E41)."""
    name = sheet.name
    if sheet.species == "Meir":
        remedy = "Only Universal commands are open, through the Ark, with a dot of Biotech Usage."
        label = "Ark only" if sheet.biotech else "No path"
        return Access(label, f"The ISEMH recognises no Meir, {name} included. {remedy}")
    if sheet.species == "Iru" and not sheet.dots:
        return Access("Non-user", f"{name} is a Non-user. Allocating a first Attunement dot Awakens them.")
    if sheet.revoked:
        remedy = "No token or place helps, and midnight does not end it. The GM can restore it on the sheet."
        return Access("Revoked", f"{name}'s access to the ISEMH has been revoked. {remedy}")
    if sheet.locked_out_by is not None:
        return Access("Locked out", f"A backlash has locked {name} out of the ISEMH until midnight.")

    paths = {
        "User": sheet.species == "Iru",
        "Relic": "relic" in sheet.tokens,
        "Tag": f"{sheet.species} tag" in sheet.tokens,
        "Recognised here": sheet.whereabouts(world).recognises,
        "Authorized for now": (sheet.authorized_until or 0) > world.minutes,
        "Grël": sheet.grel != "no",
    }
    for label, works in paths.items():
        if works:
            return Access(label)

    lack = f"{name} has no token"
    if sheet.tokens:
        lack = f"{name}'s {sheet.tokens[0]} answers only to its own species"
    return Access("Latent", f"{lack}. A relic, a tag made for the {sheet.species} or a recognising place gives access.")
