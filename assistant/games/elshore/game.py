"""Elshore, as the campaign sees it."""

from assistant.games.elshore.advice import readings
from assistant.games.elshore.advice import suggestion as advice
from assistant.games.elshore.rules import commands, players, pricing, resolver, sample, wording
from assistant.games.elshore.rules.play import Ruling
from assistant.games.elshore.rules.sheet import Character
from assistant.games.elshore.rules.terms import Operation, Terms
from assistant.games.elshore.rules.world import World
from assistant.games.game import Game

GAME = Game(
    name="elshore",
    title="Elshore",
    world=World,
    sheet=Character,
    terms=Terms,
    ruling=Ruling,
    operation=Operation,
    guess=readings.guess,
    implied=lambda table: [],
    advise=advice.advise,
    complete=pricing.complete,
    begin=commands.begin,
    apply=resolver.apply,
    recount=wording.recount,
    required_columns=("attunement", "cost"),
    other_headings={
        "attunement": ("attunements", "domain", "domains"),
        "cost": ("base cost", "credits", "credit cost", "price"),
    },
    gives_away=players.gives_away,
    public_entry=lambda entry: entry,
    permits=players.permits,
    redact=players.redact,
    view=players.view,
    ideas=players.ideas,
    sample=sample.sample,
)
