"""Suggestions, sheets and next steps as plain text. Nothing here is markup, so a player's words print as typed."""

from collections.abc import Callable, Iterator
from typing import Any

from assistant.games import dyspedi, elshore
from assistant.games.dyspedi.rules import wording as dyspedi_wording
from assistant.games.dyspedi.rules.play import Play as DyspediPlay
from assistant.games.elshore.rules import wording
from assistant.games.elshore.rules.play import Play as ElshorePlay
from assistant.games.elshore.rules.sheet import access
from assistant.games.elshore.rules.world import World
from assistant.games.phrases import sentences, shortened, shown, span
from assistant.games.state import AnyRuling, AnyState
from assistant.games.suggestion import AnySuggestion


def card(suggestion: AnySuggestion) -> str:
    own = _GAME_LINES[type(suggestion)](suggestion)
    lines = [
        next(own),
        *(f"  {line.amount:>7,}  {line.reason}" for line in suggestion.price_lines),
        *suggestion.notes,
        *own,
    ]
    if suggestion.precedents:
        lines.append("Precedents:")
    for past in suggestion.precedents[:3]:
        lines.append(
            f"  #{past.ruling} “{shortened(past.intent)}”: {past.verdict}"
            + (f" ({past.limits})" if past.limits else "")
        )
    lines.append("Catalogue (house values):" if suggestion.operations else "")
    lines += [f"  {entry.name}: {entry.terms}" for entry in suggestion.operations[:3]]
    return "\n".join(filter(None, lines))


def _elshore(suggestion: elshore.Suggestion) -> Iterator[str]:
    roll = f"difficulty {suggestion.difficulty}" if suggestion.difficulty else "no roll"
    doubt = "" if suggestion.is_command else "Perhaps "
    price = f"{suggestion.cost:,} credits ({suggestion.tier})"
    yield f"{doubt}{suggestion.terms.attunement}, {price}, {roll}. Confidence {suggestion.confidence:.0%}."
    rivals = "; ".join(f"{rival.terms} ({rival.probability:.0%})" for rival in suggestion.alternatives)
    yield f"{'A close call with' if suggestion.close_call else 'Other readings'}: {rivals}"
    if question := suggestion.question:
        yield f"Ask: {question.text} " + ", ".join(
            f"({answer.words}) {answer.base_cost:,}" for answer in question.answers
        )
    if prospect := suggestion.prospect:
        if prospect.can:
            yield f"{suggestion.character} can do it, and would have {prospect.left:,} left."
        if prospect.can and prospect.success is not None:
            chances = map(wording.percent, (prospect.success, prospect.clean or 0, prospect.backlash or 0))
            yield "{} dice: {} success, {} clean, {} backlash.".format(prospect.dice, *chances)
        yield from (line for line in (*prospect.blocks, *prospect.warnings) if line not in suggestion.notes)
        yield from (f"Or: {route.text}." for route in prospect.routes)


def _dyspedi(suggestion: dyspedi.Suggestion) -> Iterator[str]:
    yield f"{suggestion.terms}. Confidence {suggestion.confidence:.0%}."
    if suggestion.opposed_by:
        yield f"Opposed by: {suggestion.opposed_by}"
    rivals = "; ".join(f"{rival.force} {rival.approach} ({rival.probability:.0%})" for rival in suggestion.alternatives)
    yield f"{'A close call with' if suggestion.close_call else 'Other readings'}: {rivals}"
    if suggestion.total is not None:
        yield f"{suggestion.character} would total {suggestion.total:,}."
    yield suggestion.block or ""


_GAME_LINES: dict[type, Callable[[Any], Iterator[str]]] = {elshore.Suggestion: _elshore, dyspedi.Suggestion: _dyspedi}


def table(state: AnyState) -> Iterator[str]:
    world = state.world
    if hasattr(world, "place"):
        yield f"{world.clock}, {span(world.to_midnight)} to midnight. {world.place.name}: {world.place.density} aether."
    else:
        yield f"{world.clock}. Forces are Entropy/Genesis/Stasis."
    for sheet in state.characters.values():
        figures = _elshore_sheet(sheet, world) if isinstance(sheet, elshore.Character) else _dyspedi_sheet(sheet)
        yield f"  {sheet.name}{' (NPC)' if sheet.npc else ''}: {figures}"


def _elshore_sheet(sheet: elshore.Character, world: World) -> str:
    credits = f"{sheet.active:,} / {sheet.maximum:,}" + (f" (+{sheet.reserved:,} reserved)" if sheet.reserved else "")
    ratings = shown({"Focus": sheet.focus} | {str(domain): dots for domain, dots in sheet.dots.items()})
    return sentences(credits, access(sheet, world).label, f"{ratings}, Ïsuulë {sheet.isuule}")


def _dyspedi_sheet(sheet: dyspedi.Character) -> str:
    points = f"{dyspedi_wording.forces(sheet.now)} of {dyspedi_wording.forces(sheet.full)}"
    return sentences(points, dyspedi_wording.abilities(sheet), dyspedi_wording.condition(sheet).capitalize())


_AFTER_THE_TOTALS = {
    "spend": "adjudicate siphon {id} POINTS (at most {points})",
    "fate": 'adjudicate fate {id} "what becomes of them"',
    "deal": "adjudicate injure {id} POINTS (at most {points})",
    "divide": "adjudicate divide {id} NAME.FORCE=POINTS ... (adding up to {points})",
    "death": "adjudicate death {id}, or with --spare",
}


def next_step(ruling: AnyRuling) -> str:
    play: ElshorePlay | DyspediPlay | None = ruling.play
    if ruling.status != "open" or play is None:
        return ""
    if isinstance(play, DyspediPlay) and play.choices:
        choice = play.choices[0]
        return f"Next, for {' and '.join(play.names(choice.side))}: " + _AFTER_THE_TOTALS[choice.kind].format(
            id=ruling.id, points=choice.points
        )
    if isinstance(play, ElshorePlay) and play.stage == "committed":
        return f"{wording.pool_line(play.quote)}. Next: adjudicate roll {ruling.id}"
    if isinstance(play, ElshorePlay) and play.stage == "backlash":
        return f'{wording.backlash_prompt(play)} Next: adjudicate backlash {ruling.id} "what happens"'
    return f"Next: adjudicate commit {ruling.id}, or adjudicate decline {ruling.id}"
