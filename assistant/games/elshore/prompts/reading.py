"""The card's fields for disagreeing with the model: another effect, another step of scale, or a trigger."""

from collections.abc import Mapping

from assistant.games.card import EFFECT, OTHER_EFFECTS, SCALE, TRIGGER, CardReading, Proposal, Rereading
from assistant.games.effects import Listing
from assistant.games.elshore.advice.suggestion import Reading, Suggestion
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.form import Form
from assistant.games.prompt import Value
from assistant.language.intent import MOST_EFFECTS, Intent
from assistant.language.scale import STEPS


def edit_reading(row: Form, more: Form, card: Rereading[Operation, Suggestion]) -> CardReading[Terms, Suggestion]:
    """Adds the fields, and returns the intent and its suggestion as they now stand."""
    intent, as_read, listing, suggest = card
    labels = _labels(listing, as_read)
    meant = _edit_effects(row, more, labels, listing, as_read.meant)
    chosen = intent if meant == as_read.meant else intent.but(effects=meant)
    suggestion = as_read if chosen is intent else suggest(chosen)

    steps = {}
    if not suggestion.terms.universal:
        for axis, start in suggestion.scale.items():
            step = row.under(SCALE).choice(axis, axis.capitalize(), STEPS[axis], start, spread=True)
            if step != start:
                steps[axis] = step
    trigger = row.flag(TRIGGER, "Waits for a trigger", suggestion.trigger)
    is_as_read = trigger == suggestion.trigger

    def rescaled(asked: Intent) -> Intent:
        return asked.at_scale(steps).but(trigger=asked.trigger if is_as_read else trigger)

    if steps or not is_as_read:
        # The other readings are offered at the same scale.
        as_read = suggest(rescaled(intent))
        suggestion = as_read if chosen is intent else suggest(rescaled(chosen))
    return CardReading(rescaled(chosen), suggestion, _offered(as_read, labels))


def _labels(listing: Listing[Operation], suggestion: Suggestion) -> dict[str, str]:
    """Returns the words for each id that can be chosen: any effect, and the entries that are no effect's rungs."""
    labels = {key: effect.name for key, effect in listing.effects.items()}
    taken = set(labels.values())
    suggested = {
        key for reading in (suggestion.meant, *(one.meant for one in suggestion.alternatives)) for key in reading
    }
    for key, entry in listing.entries.items():
        if entry.universal:
            labels[key] = f"{entry.name} (Universal)"
        elif key in suggested or (entry.own and not listing.is_a_rung(entry)):
            labels[key] = f"{entry.name} (the entry)" if entry.name in taken else entry.name
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def _edit_effects(
    row: Form, more: Form, labels: Mapping[str, str], listing: Listing[Operation], start: tuple[str, ...]
) -> tuple[str, ...]:
    ids = {label: key for key, label in labels.items()}
    first = row.labelled_choice(EFFECT, "Effect", ids, start[0])
    # What went with the suggested effect need not go with another.
    others_start = [labels[key] for key in start[1:]] if first == start[0] else []
    effect_labels = [label for key, label in labels.items() if key in listing.effects]
    others = more.choices(OTHER_EFFECTS, "Combined with", effect_labels, others_start, hint="Other effects")
    effect = first if first in listing.effects else listing.entries[first].effect
    if effect is None or not others:
        return (first,)
    return tuple(dict.fromkeys([effect, *(ids[label] for label in others)]))[:MOST_EFFECTS]


def _offered(suggestion: Suggestion, labels: Mapping[str, str]) -> list[Proposal[Terms]]:
    """Returns the suggested reading and its rivals. Taking a rival fills in the fields, and so keeps the scale."""
    can = suggestion.prospect.can if suggestion.prospect else None
    offered = [Proposal("reading-0", _button(suggestion, labels, can), suggestion.terms, [], suggestion.meant)]
    for rank, rival in enumerate(suggestion.alternatives, start=1):
        first, *others = [labels[key] for key in rival.meant]
        values: dict[str, Value] = {EFFECT: first}
        if others or rival.meant[0] == suggestion.meant[0]:
            values[OTHER_EFFECTS] = tuple(others)
        offered.append(
            Proposal(f"reading-{rank}", _button(rival, labels, rival.can), rival.terms, [], rival.meant, values)
        )
    return offered


def _button(reading: Suggestion | Reading, labels: Mapping[str, str], can: bool | None) -> str:
    words = " + ".join(labels[key] for key in reading.meant)
    if not reading.terms.universal:
        words += f" ({reading.terms.attunement})"
    words += f" {reading.cost:,}"
    return f"{words}, cannot" if can is False else words
