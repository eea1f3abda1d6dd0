"""The fields of an Elshore ruling: its terms, and who issues it and how."""

from typing import get_args

from assistant.games.elshore.rules.actions import Correct
from assistant.games.elshore.rules.manner import Manner
from assistant.games.elshore.rules.play import MAX_FEED, Command, Feed, Play, Ruling, Table
from assistant.games.elshore.rules.pricing import complete
from assistant.games.elshore.rules.terms import DOMAINS, MAX_COST, MIN_DIFFICULTY, UNIVERSAL, Terms
from assistant.games.form import Form


def edit_new_terms(row: Form, table: Table, start: Terms) -> Terms:
    """Adds the fields of terms that are yet to be ruled. The difficulty follows the cost's tier until it is typed."""
    sides = table.world.settings.sides
    terms = complete(table.world, start.revised(_attunement_and_cost(row, start)).capped(sides))
    if terms.difficulty is None:
        return terms
    return terms.but(difficulty=row.number_or("difficulty", "Difficulty", terms.difficulty, MIN_DIFFICULTY, sides))


def edit_terms(row: Form, table: Table, start: Terms) -> Terms:
    """Adds the fields of terms that stand already. Only what is typed changes."""
    terms = start.corrected(_attunement_and_cost(row, start))
    if terms.universal:
        return terms
    sides = table.world.settings.sides
    difficulty = row.optional_number(
        "difficulty", "Difficulty", start.difficulty, MIN_DIFFICULTY, max(sides, start.difficulty or 0)
    )
    return terms.but(difficulty=difficulty)


def correction(form: Form, table: Table, ruling: Ruling, play: Play, reason: str, precedent_too: bool) -> Correct:
    """Adds the fields that correct a ruling, and returns the correction."""
    terms = edit_terms(form.row().under("terms"), table, play.terms)
    return Correct(ruling=ruling.id, terms=terms, reason=reason, precedent_too=precedent_too)


def edit_command(form: Form, table: Table, start: Command) -> Command:
    """Adds the fields of a command."""
    lead = table.character(start.caster)
    others = [name for name in table.characters if name != lead.name]
    helpers = form.choices("helpers", "Helpers", others, start.helpers, hint="Up to four")
    row = form.row()
    attribute = row.choice("attribute", "Attribute", ["Focus", *lead.attributes], start.attribute)
    manners: dict[str, Manner | None] = {"as the words say": None, **{one: one for one in get_args(Manner)}}
    manner = row.labelled_choice("manner", "Manner, for backlash", manners, start.manner)
    feeds = _edit_feeds(form, table, start)
    avoid_ark = False
    if lead.biotech and lead.dots:
        avoid_ark = form.flag("avoid_ark", "Use the ISEMH, not the Ark", start.avoid_ark)
    return start.edited(
        helpers=helpers,
        attribute=attribute,
        manner=manner,
        feeds=feeds,
        avoid_ark=avoid_ark,
        cures_heart_fever=form.flag("cures", "This would cure heart-fever", bool(start.cures_heart_fever)),
        override=form.text("override", "Override a block, because", start.override),
    )


def _attunement_and_cost(row: Form, start: Terms) -> dict[str, object]:
    words: list[str] = [*DOMAINS, UNIVERSAL]
    chosen = row.choices("attunement", "Attunement, primary first", words, start.domains or [UNIVERSAL], required=True)
    # Universal cannot be combined with an Attunement, so whichever was picked last wins.
    names = [UNIVERSAL] if chosen[-1] == UNIVERSAL else [name for name in chosen if name != UNIVERSAL]
    return {"attunement": " + ".join(names), "cost": row.number("cost", "Base cost", start.cost, 1, MAX_COST)}


def _edit_feeds(form: Form, table: Table, start: Command) -> list[Feed]:
    """Edits the first feed from outside and the first from Ïsuulë. Any others stay."""
    outside = [feed for feed in start.feeds if not feed.isuule]
    boxes = [feed for feed in start.feeds if feed.isuule]
    row = form.row()
    fed = row.number("feed", "Feed", outside[0].credits if outside else 0, 0, MAX_FEED)
    source = row.text("source", "From", outside[0].source if outside else "", hint="A relic or a place")
    feeds = outside[1:]
    if fed:
        feeds.insert(0, Feed(source=source.strip() or "a relic or a place", credits=fed))
    per_box = table.world.settings.credits_per_box
    if form.flag("isuule", f"Fill an Ïsuulë box for {per_box:,} of feed", bool(boxes)):
        feeds += boxes or [Feed(source="Ïsuulë", credits=per_box, isuule=True)]
    return feeds
