"""Whether a command may go ahead: every block with its remedy, and every warning."""

from collections.abc import Iterator
from typing import Literal

from assistant.errors import NOT_POSSIBLE, RuleError
from assistant.frozen import Frozen
from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.heart_fever import CANNOT_CURE
from assistant.games.elshore.rules.play import Command, Quote, Table
from assistant.games.elshore.rules.sheet import MAX_DOTS, USUAL_MAX_ATTRIBUTE, Character, access
from assistant.games.elshore.rules.terms import Terms, rank, tier

MAX_HELPERS = 4
ONE_USER_LIMIT = 3000
"""The highest price that needs neither a helper nor feed (E62)."""

BlockKind = Literal["rule", "support", "shortfall", "malformed"]
_OVERRIDABLE: tuple[BlockKind, ...] = ("rule", "support")
_QUOTABLE: tuple[BlockKind, ...] = ("support", "shortfall")
"""The blocks that are only about paying. A price is quoted despite them, so that the table can see the bills."""


class Block(Frozen):
    """A reason why a command cannot go ahead."""

    kind: BlockKind
    message: str
    public: str
    """The wording for players, which gives away nobody else's sheet."""
    about: str | None = None
    """The character whose sheet it speaks of. Only their own player hears it in full."""

    def error(self) -> RuleError:
        """Returns the refusal to raise."""
        return RuleError(self.message, self.public, self.about)


class Assessment(Frozen):
    """A command's quote, with whatever stands in its way."""

    quote: Quote
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...]

    @property
    def unquotable(self) -> list[Block]:
        """The blocks that stop even a quote."""
        return [block for block in self.blocks if block.kind not in _QUOTABLE]


def assess(table: Table, terms: Terms, command: Command) -> Assessment:
    """Returns a command's quote as things stand, its warnings, and the blocks that the GM has not overridden."""
    quote = pricing.quote(table, terms, command)
    blocks = [
        *_cure_blocks(table, terms, command),
        *_lead_blocks(table, terms, command, quote),
        *_helper_blocks(table, terms, command),
        *_payment_blocks(table, command, quote),
    ]
    if command.override:
        blocks = [block for block in blocks if block.kind not in _OVERRIDABLE]
    return Assessment(quote=quote, blocks=tuple(blocks), warnings=tuple(_warnings(table, terms, command, quote)))


def is_impossible_cure(terms: Terms, command: Command) -> bool:
    """Returns whether this is a Vitalurgy cure of heart-fever, which fails whatever the dice show (E51)."""
    return bool(command.cures_heart_fever) and "Vitalurgy" in terms.domains


def _block(message: str, kind: BlockKind = "rule") -> Block:
    """Returns a block that anyone may hear."""
    return Block(kind=kind, message=message, public=message)


def _block_about(sheet: Character, message: str, kind: BlockKind = "rule") -> Block:
    """Returns a block whose message tells something from one character's sheet."""
    public = NOT_POSSIBLE if sheet.npc else f"{sheet.name} cannot take part as things stand."
    return Block(kind=kind, message=message, public=public, about=sheet.name)


def _depth_objection(lead: Character, terms: Terms) -> str | None:
    """Returns why a command's tier is too high for the lead's dots, if it is (E44)."""
    if terms.universal:
        return None
    primary = terms.domains[0]
    dots = lead.dots.get(primary, 0)
    suitable_dots = rank(terms.cost) + 1
    if 0 < dots < suitable_dots:
        return f"This {tier(terms.cost)} command is deep for {primary} {dots}; it suits {suitable_dots} dots."
    return None


def _cure_blocks(table: Table, terms: Terms, command: Command) -> Iterator[Block]:
    if is_impossible_cure(terms, command):
        yield _block(CANNOT_CURE)
    elif command.cures_heart_fever and "Sovereignty" in terms.domains:
        lead = table.character(command.caster)
        can_cure = lead.dots.get("Sovereignty") == MAX_DOTS and lead.whereabouts(table.world).isemh
        if not can_cure:
            message = "This cure needs the lead's own Sovereignty 5, at a place marked as the ISEMH."
            yield Block(kind="rule", message=message, public=NOT_POSSIBLE)


def _lead_blocks(table: Table, terms: Terms, command: Command, quote: Quote) -> Iterator[Block]:
    if quote.ark:
        # The Ark needs no access, no Attunement and no roll (E49).
        return
    lead = table.character(command.caster)
    _, rating = pricing.attribute(lead, command)
    if quote.difficulty and not rating:
        remedy = f"Roll {' or '.join(['Focus', *lead.attributes])}, or add it to the sheet."
        yield _block_about(lead, f"{lead.name} has no Attribute called “{command.attribute}”. {remedy}", "malformed")

    refusal = access(lead, table.world).refusal or _missing_dots(lead, terms)
    if refusal:
        yield _block_about(lead, refusal)

    too_deep = _depth_objection(lead, terms)
    if too_deep and table.world.settings.depth == "block":
        yield _block_about(lead, f"{too_deep} Ask for less, or try another lead.")


def _missing_dots(lead: Character, terms: Terms) -> str | None:
    """Returns the refusal for a lead who lacks a dot that the command needs (E43, E46)."""
    if terms.universal and not lead.dots:
        return f"{lead.name} needs a dot in any Attunement, or in Biotech Usage, for a Universal command."
    missing = [domain for domain in terms.domains if domain not in lead.dots]
    if missing:
        return f"{lead.name} has no dot in {' or '.join(missing)}. Try another reading, or another lead."
    return None


def _helper_blocks(table: Table, terms: Terms, command: Command) -> Iterator[Block]:
    names = [command.caster, *command.helpers]
    if len(set(names)) < len(names):
        yield _block("A helper cannot be the lead or be listed twice. Name each character once.", "malformed")
    if terms.universal and command.helpers:
        yield _block("A Universal command takes no helpers. Go on without them.", "malformed")
    if len(command.helpers) > MAX_HELPERS:
        yield _block(f"At most {MAX_HELPERS} can help; {len(command.helpers)} are offered. Leave some out.")
    for name in command.helpers:
        helper = table.character(name)
        refusal = access(helper, table.world).refusal
        if refusal:
            yield _block_about(helper, f"{helper.name} cannot help. {refusal}")


def _payment_blocks(table: Table, command: Command, quote: Quote) -> Iterator[Block]:
    lead = table.character(command.caster)
    has_support = command.helpers or command.feeds
    if quote.price > ONE_USER_LIMIT and not has_support:
        remedy = "It needs a paying helper, or feed from a relic, a place or Ïsuulë."
        yield _block(f"{quote.price:,} credits is more than one user may spend. {remedy}", "support")

    empty_boxes = table.world.settings.isuule_boxes - lead.isuule
    if command.boxes_spent and command.boxes_spent > empty_boxes:
        message = f"{lead.name} has no empty Ïsuulë box to spend. Find the feed elsewhere."
        yield _block_about(lead, message, "malformed")

    for name, bill in quote.bills.items():
        payer = table.character(name)
        if payer.active < bill:
            yield _block_about(payer, _shortfall(payer, bill, leads=payer is lead), "shortfall")


def _shortfall(payer: Character, bill: int, leads: bool) -> str:
    has = f"{payer.name} has {payer.active:,} active credits"
    short = f"so {bill - payer.active:,} short"
    if not leads:
        return f"{has}; their share is {bill:,}, {short}. Go on without them, or wait for midnight."
    midnight_would_do = bill <= payer.maximum
    remedy = "wait for midnight" if midnight_would_do else "find helpers or feed"
    return f"{has}; this costs {bill:,}, {short}. Ask for less, or {remedy}."


def _warnings(table: Table, terms: Terms, command: Command, quote: Quote) -> Iterator[str]:
    settings = table.world.settings
    lead = table.character(command.caster)

    too_deep = _depth_objection(lead, terms)
    if too_deep and settings.depth == "warn":
        yield too_deep

    uncapped = pricing.raw_difficulty(terms, settings)
    if uncapped and uncapped > settings.sides:
        yield f"The difficulty is capped at {settings.sides}."

    attribute, rating = pricing.attribute(lead, command)
    if quote.pool and rating > USUAL_MAX_ATTRIBUTE:
        yield f"{attribute} {rating} is above the usual {USUAL_MAX_ATTRIBUTE}."

    if command.cures_heart_fever and {"Vitalurgy", "Sovereignty"}.isdisjoint(terms.domains):
        yield f"No rule lets this {terms.attunement} command cure heart-fever."

    for name in command.helpers:
        helper = table.character(name)
        if not pricing.adds_a_die(helper, terms):
            yield f"{helper.name} has no dot in {terms.attunement}, and pays and shares the risk but adds no die."
