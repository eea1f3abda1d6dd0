"""A player's prompts. They are built only from what a `Seat` shows, so they can hold nothing else."""

from dataclasses import replace
from functools import partial

from assistant.campaign.actions import Ask, TakeBack
from assistant.campaign.prompts.rulings import say_result, say_subject
from assistant.campaign.requests import Waiting
from assistant.games.form import Form
from assistant.games.game import AnyGame
from assistant.games.prompt import Line, Tag, Topic
from assistant.games.state import AnyRuling, Request
from assistant.games.suggestion import Answer
from assistant.games.views import BaseOffer, BaseView


def player_form(game: AnyGame, topic: Topic) -> Form:
    """Returns a blank form for a player. It previews nothing, since in a game without dice that is the outcome."""
    form = Form(topic, preview=lambda action: "")
    if topic.folk and game.prompts.folk_words:
        return replace(form, reword=game.prompts.folk_words)
    return form


def ask(form: Form, game: AnyGame) -> None:
    """Asks what the player wants."""
    bar = form.group("bar")
    words = bar.text("words", "What do you want to happen?", hint=game.prompts.example, submits=True)
    bar.submit("send", "Send", partial(Ask, words=words))


def request(form: Form, waiting: Waiting) -> None:
    """Shows an intent that waits for the GM."""
    form.add(Line(tags=(Tag(text="Waiting for the GM"),)))
    form.say(f"“{waiting.request.intent}”", "words")
    if waiting.like:
        form.say(f"Understood as {waiting.reading}, like {waiting.like}.", "quiet")
    else:
        form.say("The GM will answer this.", "quiet")
    form.offer("take-back", "Take it back", TakeBack(request=waiting.request.id), "minor")


def set_aside(form: Form, request: Request, answer: Answer | None) -> None:
    """Says what became of words that got no ruling, which would otherwise look like a lost message."""
    if answer:
        form.say(f"“{request.intent}”", "words")
        form.say(answer.text, "precedent")
        form.offer("ask-the-gm", "Ask the GM instead", Ask(words=request.intent, for_the_gm=True), "minor")
    elif request.reply:
        form.say(f"“{request.intent}”", "words")
        form.add(Line(tone="precedent", text="The GM replies:", quote=request.reply))
    else:
        form.add(Line(tone="warning", text="The GM has set this aside for now:", quote=request.intent))


def step(form: Form, game: AnyGame, view: BaseView, offer: BaseOffer) -> None:
    """Asks for the player's part in an open ruling."""
    if offer.ruling:
        say_subject(form, offer.ruling)
        if offer.ruling.secret:
            form.say("This is secret: only those taking part can see it, and the GM keeps the result.", "quiet")
    game.prompts.player_step(form, view, offer)


def result(form: Form, game: AnyGame, view: BaseView, ruling: AnyRuling) -> None:
    """Shows what a player may know of a ruling that asks nothing of them."""
    say_subject(form, ruling)
    say_result(form, game, ruling)
    form.say(ruling.narration, "narration")
    if ruling.play and ruling.status == "done" and ruling.character == view.me.name:
        game.prompts.afterwards(form.row(), ruling, ruling.play)
