"""The plan of a suggestion, with what a GM has typed about it."""

from assistant.errors import InputError
from assistant.games.dyspedi.advice.plans import fitted, usual_answer
from assistant.games.dyspedi.advice.suggestion import Suggestion
from assistant.games.dyspedi.rules.creation import even_split
from assistant.games.dyspedi.rules.play import Plan
from assistant.games.dyspedi.rules.terms import UNOPPOSED_FORMS, Terms
from assistant.games.fields import merged
from assistant.games.suggestion import PlanEdits


def edited_plan(suggestion: Suggestion, terms: Terms, edits: PlanEdits) -> Plan:
    """Returns the plan to rule on. Foes named in the words oppose it, unless the GM names others."""
    if suggestion.plan is None:
        raise InputError("Say who acts.")
    plan = suggestion.plan.model_dump()
    # Allies in Conjuration or Necromancy can only add points, so they start with equal shares.
    share = 0
    if terms.approach in UNOPPOSED_FORMS:
        share = (terms.points or 0) // (1 + len(edits.allies))
    allies = [{"name": name, "points": share} for name in edits.allies]
    plan["side"] = [{"name": suggestion.plan.lead}, *allies]
    if edits.against:
        plan["against"] = [{"name": name} for name in edits.against]
    # A GM who types any of a creation's forces means the others to be nothing.
    creation = edits.fields.get("creation")
    divided_by_hand = isinstance(creation, dict) and "forces" in creation
    plan["creation"]["forces"] = {} if divided_by_hand else even_split(terms.worth)
    edited = Plan.model_validate(plan | merged(plan, edits.fields))

    # What the suggestion says of the opposition holds only for the approach that it suggested.
    opposed_by = suggestion.opposed_by if terms.group == suggestion.terms.group else None
    return fitted(edited, terms, usual_answer(terms, opposed_by))
