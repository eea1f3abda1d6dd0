"""Each game's plan of who does what, from the options of `rule`."""

from typing import Any

from assistant.cli.options import merged
from assistant.errors import InputError
from assistant.games import dyspedi, elshore
from assistant.games.dyspedi.advice.plans import fitted, usual_answer
from assistant.games.dyspedi.rules.creation import even_split
from assistant.games.fields import Frozen, plain_errors
from assistant.games.game import AnySuggestion


def plan_for(
    suggestion: AnySuggestion, terms: Any, allies: list[str], against: list[str], fields: dict[str, Any]
) -> Frozen | None:
    if (lead := suggestion.character) is None:
        if allies or against or fields:
            raise InputError(
                f"{min(fields, default='Naming others')} is no part of the terms. If it is part of the plan, give "
                "--by too."
            )
        return None
    with plain_errors():
        if isinstance(suggestion, elshore.Suggestion):
            if against:
                raise InputError("Elshore has no opposed rolls. Raise the difficulty instead.")
            named = suggestion.prospect.command.helpers if suggestion.prospect and not terms.universal else ()
            return elshore.Command.model_validate({"caster": lead, "helpers": allies or named, **fields})
        assert isinstance(suggestion, dyspedi.Suggestion)
        assert suggestion.plan
        plan: dict[str, Any] = suggestion.plan.model_dump() | {"side": [{"name": name} for name in (lead, *allies)]}
        plan["against"] = [{"name": name} for name in against] or plan["against"]
        plan["creation"]["forces"] = {} if "forces" in fields.get("creation", ()) else even_split(terms.worth)
        answer = usual_answer(terms, suggestion.opposed_by if terms.group == suggestion.terms.group else None)
        return fitted(dyspedi.Plan.model_validate(plan | merged(plan, fields)), terms, answer)
