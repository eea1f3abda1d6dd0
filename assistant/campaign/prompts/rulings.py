"""The GM's prompts about one ruling or request: its next step, its result, and putting it right."""

from functools import partial

from assistant.campaign.actions import Amend, SetAside
from assistant.campaign.requests import intent_of, waiting_request
from assistant.errors import InputError
from assistant.games.actions import Void
from assistant.games.form import Form, changed_fields
from assistant.games.game import AnyGame
from assistant.games.phrases import shortened
from assistant.games.prompt import Line, Tag, Topic
from assistant.games.state import AnyRuling, Request
from assistant.language.text import printable
from assistant.storage.snapshot import Snapshot

NO_REASON = "no reason given"


def request(form: Form, waiting: Request) -> None:
    """Shows a player's intent in the queue."""
    bar = form.group("bar")
    name = waiting.character
    bar.add(
        Line(tone="strong", text=name, quote=shortened(waiting.intent), tags=(Tag(text="Waiting"),), character=name)
    )
    bar.link("rule", "Rule", Topic(name="card", intent=intent_of(waiting)), "main")
    bar.menu("reply", "Reply", Topic(name="reply", request=waiting.id), "minor")
    bar.offer("set-aside", "Set aside", SetAside(request=waiting.id), "minor")


def reply(form: Form, snapshot: Snapshot) -> None:
    """Asks what to say to a player whose words need no ruling."""
    waiting = waiting_request(snapshot, form.topic.needs_request())
    form.say(f"“{waiting.intent}”", "words")
    words = form.text("reply", f"To {waiting.character} alone", submits=True)

    def send() -> SetAside:
        if not printable(words):
            raise InputError("Type a reply, or set it aside without one.")
        return SetAside(request=waiting.id, reply=words)

    form.submit("send", "Send", send)


def step(form: Form, snapshot: Snapshot, ruling: AnyRuling) -> None:
    """Asks for an open ruling's next step, or shows a finished one's result and asks for its narration."""
    game, ruling = snapshot.game, ruling.as_played()
    say_subject(form, ruling, verdict=ruling.verdict)
    if ruling.status == "open" and ruling.play:
        game.prompts.gm_step(form, snapshot.state, ruling, ruling.play)
        return
    say_result(form, game, ruling)
    if ruling.status == "done" and ruling.play:
        game.prompts.afterwards(form.row(), ruling, ruling.play)
        row = form.row()
        told = row.text("narration", "Narration", ruling.narration, hint="Tell the players what happens", submits=True)
        row.submit("narrate", "Tell them", partial(Amend, ruling=ruling.id, changes={"narration": told}), "normal")


def say_subject(form: Form, ruling: AnyRuling, verdict: str = "") -> None:
    """Says whose ruling it is, and for what."""
    tags = (Tag(text="Secret"),) if ruling.secret else ()
    line = Line(tone="subject", text=ruling.character, quote=shortened(ruling.intent, 200), character=ruling.character)
    aside = f"after “{shortened(ruling.stands_for, 60)}”" if ruling.stands_for else ""
    form.add(line.but(tags=tags, aside=aside, figure=verdict))
    if ruling.limits:
        form.add(Line(tone="quiet", text=f"Limits: {ruling.limits}"))


def say_result(form: Form, game: AnyGame, ruling: AnyRuling) -> None:
    """Says how a ruling came out."""
    if ruling.status == "void":
        form.say("The GM has voided this. Nothing came of it, and nothing is owed.", "block")
    elif ruling.impossible:
        form.say("The GM rules that this cannot be done.", "block")
    elif ruling.play is None:
        form.say("Written down, and not played.", "quiet")
    else:
        game.prompts.say_result(form, ruling, ruling.play)


def correct(form: Form, snapshot: Snapshot, ruling: AnyRuling) -> None:
    """Asks how to put a ruling right, and says what that would do to the books."""
    if ruling.status == "void":
        form.say("This ruling is void. Undo the entry that voided it to bring it back.", "quiet")
        return
    editor, row = form.group(), form.row()
    reason = printable(row.text("reason", "Reason", hint="Why? It goes in the log")) or NO_REASON
    if ruling.play and ruling.status != "declined":
        precedent_too = row.flag("precedent_too", "Change the precedent too", ruling.replaced_by is None)
        edit = snapshot.game.prompts.correction
        correction = edit(editor, snapshot.state, ruling, ruling.play, reason, precedent_too)
        form.submit("correct", "Apply the correction", lambda: correction, previewed=True)
    form.submit("void", "Void the ruling", partial(Void, ruling=ruling.id, reason=reason), "normal", previewed=True)


def amend(form: Form, snapshot: Snapshot, ruling: AnyRuling) -> None:
    """Asks for changes to what a ruling says as a precedent."""
    edited = {
        "terms": snapshot.game.prompts.edit_terms(form.row().under("terms"), snapshot.state, ruling.terms),
        "limits": form.text("limits", "Limits", ruling.limits),
        "note": form.text("note", "Note, for you alone", ruling.note),
        "narration": form.text("narration", "Narration, for the players", ruling.narration),
        "secret": form.flag("secret", "Secret", ruling.secret),
    }
    changes = changed_fields(edited, ruling)
    row = form.row()
    row.submit("save", "Save", partial(Amend, ruling=ruling.id, changes=changes))
    label, standing = "Retire", "retired"
    if ruling.standing != "precedent":
        label, standing = "Make it a precedent", "precedent"
    row.submit("standing", label, partial(Amend, ruling=ruling.id, changes=changes | {"standing": standing}), "normal")
