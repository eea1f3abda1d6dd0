"""Whether a command may go ahead: every block with its remedy, and every warning."""

from collections.abc import Iterator
from typing import Literal

from assistant.errors import RuleError
from assistant.frozen import Frozen
from assistant.games.elshore.rules import pricing
from assistant.games.elshore.rules.heart_fever import CANNOT_CURE
from assistant.games.elshore.rules.play import Command, Quote, Table
from assistant.games.elshore.rules.sheet import Character, access
from assistant.games.elshore.rules.terms import Terms, rank, tier

MAX_HELPERS = 4
ONE_USER_LIMIT = 3000
NOT_POSSIBLE = "That cannot be done as things stand. Ask the GM."


class Block(Frozen):
    kind: Literal["rule", "support", "shortfall", "malformed"]
    """The GM may override the first two, and may quote a price despite the middle two."""
    message: str
    public: str
    about: str | None = None
    """The character whose sheet it speaks of. Only their own player hears it in full."""

    def error(self) -> RuleError:
        return RuleError(self.message, self.public, self.about)


class Assessment(Frozen):
    quote: Quote
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...]

    @property
    def unquotable(self) -> list[Block]:
        return [block for block in self.blocks if block.kind in ("rule", "malformed")]


def assess(table: Table, terms: Terms, command: Command) -> Assessment:
    quote = pricing.quote(table, terms, command)
    blocks = [*_lead_blocks(table, terms, command, quote), *_helper_blocks(table, terms, command)]
    blocks += _payment_blocks(table, command, quote)
    if command.override:
        blocks = [block for block in blocks if block.kind in ("shortfall", "malformed")]
    return Assessment(quote=quote, blocks=tuple(blocks), warnings=tuple(_warnings(table, terms, command, quote)))


def doomed(terms: Terms, command: Command) -> bool:
    """A Vitalurgy cure of heart-fever fails whatever the dice show, if the GM lets it be tried at all (E51)."""
    return bool(command.cures_heart_fever) and "Vitalurgy" in terms.domains


def _block(message: str, about: Character | None = None, kind: str = "rule") -> Block:
    if about is None:
        return Block.model_validate({"kind": kind, "message": message, "public": message})
    public = NOT_POSSIBLE if about.npc else f"{about.name} cannot take part as things stand."
    return Block.model_validate({"kind": kind, "message": message, "public": public, "about": about.name})


def _too_deep(lead: Character, terms: Terms) -> str | None:
    dots = lead.dots.get(terms.domains[0], 0) if terms.domains else 0
    if 0 < dots <= rank(terms.cost):
        return (
            f"A {tier(terms.cost)} command is deep for {terms.domains[0]} {dots}; it suits {rank(terms.cost) + 1} dots."
        )
    return None


def _lead_blocks(table: Table, terms: Terms, command: Command, quote: Quote) -> Iterator[Block]:
    lead = table.character(command.caster)
    can_cure = lead.dots.get("Sovereignty") == 5 and lead.whereabouts(table.world).isemh
    if doomed(terms, command):
        yield _block(CANNOT_CURE)
    elif command.cures_heart_fever and "Sovereignty" in terms.domains and not can_cure:
        message = "This cure needs the lead's own Sovereignty 5, at a place marked as the ISEMH."
        yield Block(kind="rule", message=message, public=NOT_POSSIBLE)
    if quote.ark:
        return
    if quote.difficulty and not pricing.attribute(lead, command)[1]:
        remedy = f"Roll {' or '.join(['Focus', *lead.attributes])}, or add it to the sheet."
        yield _block(f"{lead.name} has no Attribute called “{command.attribute}”. {remedy}", lead, "malformed")
    if refusal := access(lead, table.world).refusal:
        yield _block(refusal, lead)
    elif terms.universal and not lead.dots:
        yield _block(f"{lead.name} needs a dot in any Attunement, or in Biotech Usage, for a Universal command.", lead)
    elif missing := [domain for domain in terms.domains if domain not in lead.dots]:
        yield _block(f"{lead.name} has no dot in {' or '.join(missing)}. Try another reading, or another lead.", lead)
    if table.world.settings.depth == "block" and (too_deep := _too_deep(lead, terms)):
        yield _block(f"{too_deep} Ask for less, or try another lead.", lead)


def _helper_blocks(table: Table, terms: Terms, command: Command) -> Iterator[Block]:
    if len({command.caster, *command.helpers}) <= len(command.helpers):
        yield _block("A helper cannot be the lead or be listed twice. Name each character once.", kind="malformed")
    if terms.universal and command.helpers:
        yield _block("A Universal command takes no helpers. Go on without them.", kind="malformed")
    if len(command.helpers) > MAX_HELPERS:
        yield _block(f"At most {MAX_HELPERS} can help; {len(command.helpers)} are offered. Leave some out.")
    for helper in map(table.character, command.helpers):
        if refusal := access(helper, table.world).refusal:
            yield _block(f"{helper.name} cannot help. {refusal}", helper)


def _payment_blocks(table: Table, command: Command, quote: Quote) -> Iterator[Block]:
    lead = table.character(command.caster)
    if quote.price > ONE_USER_LIMIT and not command.helpers and not command.feeds:
        remedy = "It needs a paying helper, or feed from a relic, a place or Ïsuulë."
        yield _block(f"{quote.price:,} credits is more than one user may spend. {remedy}", kind="support")
    if (
        boxes := sum(feed.isuule for feed in command.feeds)
    ) and lead.isuule + boxes > table.world.settings.isuule_boxes:
        yield _block(f"{lead.name} has no empty Ïsuulë box to spend. Find the feed elsewhere.", lead, "malformed")
    for name, bill in quote.bills.items():
        if (payer := table.character(name)).active < bill:
            what = "this costs" if payer is lead else "their share is"
            message = f"{name} has {payer.active:,} active credits; {what} {bill:,}, so {bill - payer.active:,} short."
            remedy = (
                "Ask for less, or wait for midnight." if payer is lead else "Go on without them, or wait for midnight."
            )
            yield _block(f"{message} {remedy}", payer, "shortfall")


def _warnings(table: Table, terms: Terms, command: Command, quote: Quote) -> Iterator[str]:
    settings, lead = table.world.settings, table.character(command.caster)
    if settings.depth == "warn" and (too_deep := _too_deep(lead, terms)):
        yield too_deep
    if (pricing.raw_difficulty(terms, settings) or 0) > settings.sides:
        yield f"The difficulty is capped at {settings.sides}."
    attribute, rating = pricing.attribute(lead, command)
    if quote.pool and rating > 5:
        yield f"{attribute} {rating} is above the usual 5."
    if command.cures_heart_fever and {"Vitalurgy", "Sovereignty"}.isdisjoint(terms.domains):
        yield f"No rule lets this {terms.attunement} command cure heart-fever."
    for helper in map(table.character, command.helpers):
        if not pricing.adds_a_die(helper, terms):
            yield f"{helper.name} has no dot in {terms.attunement}, and pays and shares the risk but adds no die."
