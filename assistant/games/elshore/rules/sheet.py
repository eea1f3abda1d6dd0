"""A character, their credits, and their paths into the system."""

from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from assistant.games.elshore.rules.terms import DOMAINS, Domain
from assistant.games.elshore.rules.world import MAX_BOXES, Place, World
from assistant.games.fields import Name, one_of
from assistant.games.state import BaseSheet

Species = Literal["Iru", "Maan", "Annil", "Bar", "Erg", "Meir"]
Token = Literal["relic", "Maan tag", "Annil tag", "Bar tag", "Erg tag"]
SPECIES: tuple[Species, ...] = get_args(Species)
TOKENS: tuple[Token, ...] = get_args(Token)
MAX_ATTRIBUTE = 30
MAX_LEVEL = 1000

Attribute = Annotated[int, Field(ge=1, le=MAX_ATTRIBUTE)]
Dots = Annotated[int, Field(ge=0, le=5)]
TypedDomain = Annotated[Domain, one_of(DOMAINS, "Attunement")]
TypedToken = Annotated[Token, one_of(TOKENS, "token")]


def _trained(dots: dict[Domain, int]) -> dict[Domain, int]:
    return {domain: rating for domain, rating in dots.items() if rating}


class Character(BaseSheet):
    species: Annotated[Species, one_of(SPECIES, "species")] = "Iru"
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] = 1
    focus: Attribute = 2
    attributes: dict[Name, Attribute] = Field(default_factory=dict)
    """Any others that this character is asked to roll."""
    dots: Annotated[dict[TypedDomain, Dots], AfterValidator(_trained)] = Field(default_factory=dict)
    biotech: Dots = 0
    tokens: tuple[TypedToken, ...] = ()
    grel: Literal["no", "known", "hidden"] = "no"
    isuule: Annotated[int, Field(ge=0, le=MAX_BOXES)] = 0
    claimed: bool = False

    credits: Annotated[int, Field(ge=0)] = Field(default_factory=lambda sheet: 100 * sheet.get("level", 1))
    """Current: Active plus Reserved (E23)."""
    reserved: Annotated[int, Field(ge=0)] = 0
    refills: int = 0
    """How many times the pool has refilled, so that a payment knows whether its day is over."""

    place: Place | None = None
    """Set while away from the party."""
    authorized_until: int | None = None
    locked_out_by: int | None = None
    """The ruling whose backlash closed the ISEMH to this character until midnight (E69)."""

    @model_validator(mode="after")
    def _no_meir_is_grel(self) -> Self:
        if self.species == "Meir" and self.grel != "no":
            raise ValueError("a Meir cannot be grël")
        return self

    @property
    def maximum(self) -> int:
        return 100 * self.level

    @property
    def active(self) -> int:
        return self.credits - self.reserved

    def refilled(self) -> Self:
        return self.but(credits=self.maximum, reserved=0, refills=self.refills + 1, locked_out_by=None)

    def whereabouts(self, world: World) -> Place:
        return self.place or world.place

    def claimable(self, world: World) -> bool:
        return self.isuule >= world.settings.isuule_boxes and not self.claimed


class Access(NamedTuple):
    label: str
    """The path that works, or the state of one that does not."""
    refusal: str | None = None


def access(sheet: Character, world: World) -> Access:
    """Whether the ISEMH answers this character here and now (E31 to E41)."""
    name = sheet.name
    if sheet.species == "Meir":
        remedy = "Only Universal commands are open, through the Ark, with a dot of Biotech Usage."
        return Access(
            "Ark only" if sheet.biotech else "No path", f"The ISEMH recognises no Meir, {name} included. {remedy}"
        )
    if sheet.species == "Iru" and not sheet.dots:
        return Access("Non-user", f"{name} is a Non-user. Allocating a first Attunement dot Awakens them.")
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
    if path := next((label for label, works in paths.items() if works), None):
        return Access(path)
    lack = f"{name}'s {sheet.tokens[0]} answers only to its own species" if sheet.tokens else f"{name} has no token"
    return Access("Latent", f"{lack}. A relic, a tag made for the {sheet.species} or a recognising place gives access.")
