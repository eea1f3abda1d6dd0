"""The suggestion card, on which the GM turns a suggestion into a ruling."""

from collections.abc import Sequence
from functools import partial

from assistant.campaign.ruling import AnyRule, needs_settling, starting_limits, starts_secret
from assistant.games.card import EFFECT, OTHER_EFFECTS, CardPlaces, CardTerms, Proposal, Rereading
from assistant.games.form import Form
from assistant.games.operation import BaseOperation
from assistant.games.phrases import shortened
from assistant.games.prompt import Line, Topic
from assistant.games.state import BasePlan, BaseTerms
from assistant.games.suggestion import AnyPrecedent, AnySuggestion, PriceLine
from assistant.language.intent import Intent
from assistant.storage.snapshot import Snapshot

PRECEDENTS_SHOWN = 3
SUREST_SHOWN = 0.99


def card(form: Form, snapshot: Snapshot, reading: Rereading[BaseOperation, AnySuggestion]) -> None:
    """Builds the card for an intent."""
    game = snapshot.game
    heading, readings, reading_row, terms_row, plan_place = (
        form.group(),
        form.row(),
        form.row(),
        form.row(),
        form.group(),
    )
    terms_place, limits_place, more = terms_row.row(), terms_row.row(), terms_row.group("folded", "More")
    intent, suggestion, offered = game.prompts.edit_reading(reading_row, more, reading)

    proposals = game.prompts.proposals(suggestion)
    adoptable = {_adoption(past).name: past for past in suggestion.precedents if not past.impossible}
    by_name = {one.name: one for one in [*proposals, *map(_adoption, adoptable.values())]}
    start = proposals[0] if intent.effects else by_name.get(form.topic.proposal or "", proposals[0])
    followed = adoptable.get(start.name, suggestion.repeated)
    state, lead = snapshot.state, intent.speaker or ""
    topic = _keeping_secret_limits(form.topic, followed)

    withdrawn = _say_intent(heading, snapshot, reading.intent, suggestion)
    columns = form.group("columns")
    reasons, outlook = columns.group(), columns.group()
    question, precedents, warning, last_row = form.group(), form.group(), form.group(), form.row()
    confirming = last_row.row()

    places = CardPlaces(terms_place.under("terms"), plan_place.under("plan"), more.under("plan"), outlook, question)
    now = game.prompts.fill_card(places, state, intent, suggestion, start.terms)
    _offer_readings(readings, topic, suggestion, offered, now.terms)
    _say_reasons(reasons, suggestion, start, now)
    _offer_precedents(precedents, topic, suggestion)

    if game.secrecy.gives_away(suggestion.intent, now.terms):
        secret = True
        last_row.say("Secret, since it would give away a secret of the world", "quiet")
    else:
        secret = last_row.flag("secret", "Secret", starts_secret(game, state, lead, followed))
    limits = limits_place.text("limits", "Limits", starting_limits(state, lead, followed, secret), "Where it stops")
    note = more.text("note", "Note, for you alone")
    one_off = more.flag("one_off", "A one-off, and no precedent")
    rule = partial(
        AnyRule,
        intent=intent,
        terms=now.terms,
        plan=now.plan,
        limits=limits,
        note=note,
        one_off=one_off,
        secret=secret,
        suggested=suggestion.terms,
    )

    block = withdrawn or now.block
    past = None if one_off else suggestion.departure(now.terms)
    if past and needs_settling(past):
        keep_both = partial(rule, differs_from=(past.ruling,))
        confirming.submit("keep-both", "Confirm, and keep both", keep_both, block=block)
    else:
        confirming.submit("confirm", "Confirm" if now.plan else "Write it down", rule, block=block)
    if past:
        warning.add(Line(tone="warning", text=f"Last time: {past.verdict}, for", quote=shortened(past.intent, 60)))
        confirming.submit("replace", "Replace it", partial(rule, replaces=(past.ruling,)), "normal", block=block)
        if not past.impossible:
            confirming.link("follow", "Follow it", _starting_from(topic, _adoption(past)))
    last_row.submit("impossible", "Rule it impossible", partial(rule, impossible=True), "minor", block=withdrawn)


def led_by(topic: Topic, name: str | None) -> Topic:
    """Returns a card's topic with another lead, or none. Its plan starts again. A tick for Secret stays."""
    assert topic.intent
    kept = topic.without("plan") if topic.values.get("secret") else topic.without("plan", "secret")
    return kept.but(intent=topic.intent.but(speaker=name))


def _say_intent(form: Form, snapshot: Snapshot, intent: Intent, suggestion: AnySuggestion) -> str:
    """Shows the words and any doubts about them. Returns a block if the player has since taken them back."""
    form.say(f"“{suggestion.intent}”", "words")
    for note in suggestion.notes:
        form.say(note, "warning")
    if intent.request is None or intent.request in snapshot.requests:
        return ""
    withdrawn = "This is no longer waiting. It has been taken back, or answered on another screen."
    form.say(withdrawn, "block")
    form.link("anyway", "Rule on it anyway", form.topic.but(intent=intent.but(request=None)))
    return withdrawn


def _keeping_secret_limits(topic: Topic, followed: AnyPrecedent | None) -> Topic:
    """Returns the topic that other terms start from. Limits edited from a secret precedent's stay, so Secret must."""
    has_secret_limits = followed is not None and followed.secret and not followed.npc and bool(followed.limits)
    if has_secret_limits and "limits" in topic.values and "secret" not in topic.values:
        return topic.filled({"secret": True})
    return topic


def _adoption(past: AnyPrecedent) -> Proposal[BaseTerms]:
    return Proposal(f"precedent-{past.ruling}", "", past.offered, past.price_lines)


def _starting_from(topic: Topic, proposal: Proposal[BaseTerms]) -> Topic:
    topic = topic.without("terms", EFFECT, OTHER_EFFECTS)
    if proposal.values:
        return topic.but(proposal=None).filled(proposal.values)
    return topic.but(proposal=proposal.name)


def _offer_readings(
    row: Form, topic: Topic, suggestion: AnySuggestion, proposals: Sequence[Proposal[BaseTerms]], terms: BaseTerms
) -> None:
    """Offers the suggested reading first. On a close call, its nearest rival looks as much like a choice."""
    for rank, proposal in enumerate(proposals):
        if proposal.label:
            chosen = proposal.terms.group == terms.group and proposal.meant == suggestion.meant
            prominent = chosen or (suggestion.close_call and rank < 2)
            opens = _starting_from(topic, proposal)
            row.link(proposal.name, proposal.label, opens, "normal" if prominent else "minor", chosen)
    if suggestion.follows_precedent:
        row.say("As ruled before", "quiet")
    elif suggestion.close_call:
        row.say("Not sure which is meant", "warning")
    elif suggestion.meant == proposals[0].meant:
        row.say(f"{min(suggestion.sureness, SUREST_SHOWN):.0%} sure", "quiet")


def _say_reasons(
    form: Form, suggestion: AnySuggestion, start: Proposal[BaseTerms], now: CardTerms[BaseTerms, BasePlan]
) -> None:
    """Gives the price line by line, and what the entry behind it does."""
    amount = now.terms.amount
    lines = list(start.lines) if amount is not None else []
    if amount is not None and amount != start.terms.amount:
        lines.append(PriceLine(reason="As you set it", amount=amount))
    for line in [*lines, *now.further_lines]:
        form.say(line.reason, figure=f"{line.amount:,}")
    for entry in suggestion.operations:
        if lines and lines[0].entry == entry.id:
            form.say(f"{entry.description} {entry.limits}".strip(), "quiet")
    form.say(now.remark, "small")


def _offer_precedents(form: Form, topic: Topic, suggestion: AnySuggestion) -> None:
    for past in suggestion.precedents[:PRECEDENTS_SHOWN]:
        origin = ["secret" if past.secret else "", past.character, f"{past.date:%d %b}" if past.date else ""]
        aside = " · ".join(part for part in (*origin, past.limits, past.note) if part)
        bar = form.group("bar")
        bar.add(Line(quote=shortened(past.intent, 70), aside=shortened(aside, 60), figure=past.verdict))
        if not past.impossible:
            bar.link(f"adopt-{past.ruling}", "Adopt", _starting_from(topic, _adoption(past)), "minor")
