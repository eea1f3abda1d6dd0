"""Dyspedi, as the campaign sees it."""

from assistant.games.dyspedi.advice import base_terms as sizing
from assistant.games.dyspedi.advice import suggestion as advice
from assistant.games.dyspedi.rules import exchange, players, resolver, sample, wording
from assistant.games.dyspedi.rules.play import Ruling
from assistant.games.dyspedi.rules.sheet import Character, World
from assistant.games.dyspedi.rules.terms import Operation, Terms
from assistant.games.game import Game

GAME = Game(
    name="dyspedi",
    title="Dyspedi",
    world=World,
    sheet=Character,
    terms=Terms,
    ruling=Ruling,
    operation=Operation,
    guess=sizing.guess,
    implied=advice.implied,
    advise=advice.advise,
    complete=lambda world, terms: terms,
    begin=exchange.begin,
    apply=lambda table, action, dice: resolver.apply(table, action),
    recount=wording.recount,
    required_columns=("approach",),
    other_headings={"approach": ("skill",), "obstacle": ("total", "opposition")},
    gives_away=lambda intent, terms: False,
    public_entry=players.public_entry,
    permits=players.permits,
    redact=players.redact,
    view=players.view,
    ideas=players.ideas,
    sample=sample.sample,
)
