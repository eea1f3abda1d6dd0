"""Fills in the fields of a suggestion that no game decides: how sure it is, its notes and what it cites."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypedDict

from assistant.games.findings import GOOD_MATCH, Findings, Match
from assistant.games.operation import OperationT
from assistant.games.state import TermsT
from assistant.games.suggestion import PROBABILITY_PLACES, SIMILARITY_PLACES, Citation, Precedent

POOR_MATCH = 0.53
"""Below this similarity to the best entry, the catalogue has nothing to say about an intent."""
CLOSE_CALL = 0.2
"""A rival this likely, beside the first reading, is shown as prominently."""
CITED = 5


class SharedFields(TypedDict, Generic[TermsT]):
    """The fields of a `BaseSuggestion`, less its terms and their price lines."""

    intent: str
    character: str | None
    confidence: float
    close_call: bool
    poor_match: bool
    notes: tuple[str, ...]
    operations: tuple[Citation, ...]
    precedents: tuple[Precedent[TermsT], ...]
    follows_precedent: bool


def shared_fields(
    findings: Findings[OperationT, TermsT],
    chances: Mapping[str, float],
    ranked: Sequence[Match[OperationT]],
    basis: Match[OperationT] | None,
    game_note: str | None = None,
) -> SharedFields[TermsT]:
    """Returns the shared fields, given the readings' `chances`, likeliest first, and the entry behind the amount.

    A `game_note` takes the place of the usual note on the reading.
    """
    (group, chance), (rival, rival_chance), *_ = chances.items()
    follows_precedent = findings.followed is not None
    confidence = chance
    close_call = rival_chance >= CLOSE_CALL * chance
    poor_match = False
    # A precedent that is followed removes every other reason for doubt.
    if not follows_precedent:
        confidence *= findings.analysis.english_chance
        both_fit = _has_a_good_match(findings, group) and _has_a_good_match(findings, rival)
        close_call = close_call or both_fit
        poor_match = not findings.analysis.is_english or not ranked or ranked[0].similarity < POOR_MATCH

    notes = [game_note or _reading_note(findings, poor_match), _passage_note(findings.analysis.passage)]
    return SharedFields(
        intent=findings.intent,
        character=findings.character,
        confidence=round(confidence, PROBABILITY_PLACES),
        close_call=close_call,
        poor_match=poor_match,
        notes=tuple(note for note in notes if note),
        operations=_citations(ranked, basis),
        precedents=tuple(findings.precedents),
        follows_precedent=follows_precedent,
    )


def _has_a_good_match(findings: Findings[OperationT, TermsT], group: str) -> bool:
    matches = findings.matches_in(group)
    return bool(matches) and matches[0].similarity >= GOOD_MATCH


def _reading_note(findings: Findings[OperationT, TermsT], poor_match: bool) -> str | None:
    if findings.followed:
        return "Last time this was ruled impossible." if findings.followed.impossible else None
    if not findings.analysis.is_english:
        return "These do not read as English words, so this is only a guess. Rule it by hand."
    if findings.house_reading:
        return f"This table has been ruling effects like this as {findings.house_reading}."
    if poor_match:
        return "Nothing in the catalogue is close to this. Check the terms, or rule it by hand."
    return None


def _passage_note(passage: str | None) -> str | None:
    if passage is None:
        return None
    return f"This is long, so only the part that reads most like a request was used: “{passage}”"


def _citations(ranked: Sequence[Match[OperationT]], basis: Match[OperationT] | None) -> tuple[Citation, ...]:
    matches = list(ranked[:CITED])
    # The basis leads, unless a GM's own entry is nearer: its subject may be nothing that the model knows.
    own_entry_leads = bool(ranked) and ranked[0].operation.own
    if basis and not own_entry_leads:
        matches = [basis, *(match for match in matches if match.operation.id != basis.operation.id)]
    return tuple(_citation(match) for match in matches[:CITED])


def _citation(match: Match[OperationT]) -> Citation:
    entry = match.operation
    return Citation(
        id=entry.id,
        name=entry.name,
        terms=str(entry),
        description=entry.description,
        limits=entry.limits,
        similarity=round(match.similarity, SIMILARITY_PLACES),
    )
