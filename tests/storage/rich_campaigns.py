"""A campaign of each game that puts every stored field to use, and renames someone along the way."""

from typing import Literal, get_args, get_origin

from assistant import Campaign, Seat
from assistant.advice import catalogue
from assistant.campaign import importing, operations, seat
from assistant.frozen import Frozen
from assistant.games import dyspedi, elshore
from assistant.games.state import Request
from assistant.storage.snapshot import CatalogueChoice

_ENTRY = {
    "description": "A trick of this table.",
    "limits": "Once a night.",
    "examples": ["do our trick"],
    "secret": True,
}


def play_rich_campaign(path, game):
    """Returns a new campaign that has been played."""
    campaign = Campaign.create(path, game, sample=True)
    {"elshore": _play_elshore, "dyspedi": _play_dyspedi}[game](campaign)
    return campaign


def unused_fields(campaign):
    """Returns each stored model's fields that none of a campaign's records sets, as their types by their names."""
    game, snapshot = campaign.game, campaign.snapshot()
    fields = {}
    for model in (game.world, game.sheet, game.ruling, game.operation, Request, CatalogueChoice):
        _collect_fields(model, fields)
    stored = [record for of_kind in snapshot.live.values() for record in of_kind.values()]
    with campaign.records.reading() as transaction:
        answered = transaction.set_aside("Renamed", limit=2)
    used = set(_used_fields([*stored, *campaign.rulings(), *answered]))
    return {name: annotation for name, annotation in fields.items() if name not in used}


def _field_name(model, field):
    """Returns a field's name with that of the class that declares it, so that an inherited one counts once."""
    owner = next(base for base in model.__mro__ if field in vars(base).get("__annotations__", {}))
    return f"{owner.__name__}.{field}"


def _collect_fields(annotation, fields):
    for argument in get_args(annotation):
        _collect_fields(argument, fields)
    if isinstance(annotation, type) and issubclass(annotation, Frozen):
        for name, field in annotation.model_fields.items():
            fields[_field_name(annotation, name)] = field.annotation
            _collect_fields(field.annotation, fields)


def _used_fields(value):
    if isinstance(value, Frozen):
        for name, field in type(value).model_fields.items():
            item = getattr(value, name)
            is_default = item == field.get_default(call_default_factory=True, validated_data=dict(value))
            is_tag = get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1
            if is_tag or (item not in (None, "", (), {}) and not is_default):
                yield _field_name(type(value), name)
            yield from _used_fields(item)
    elif isinstance(value, dict):
        yield from _used_fields(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _used_fields(item)


def _act(campaign, action, **fields):
    return campaign.act({"action": action, **fields})


def _play_what_both_games_share(campaign, player, npc, terms, other_terms, entry, csv_of_terms):
    first = campaign.confirm("an old favour", terms, limits="By day.", note="They were lucky.", suggested=other_terms)
    campaign.amend(first.id, {"terms": other_terms, "narration": "It went well.", "standing": "retired"})
    campaign.confirm(f"{npc}: undo the past", terms, impossible=True, differs_from=[first.id])
    second = campaign.confirm("a new favour", terms)
    third = campaign.confirm("a new favour", other_terms, replaces=[second.id])
    campaign.confirm("a new favour", other_terms)
    campaign.act({"action": "name-trick", "ruling": third.id, "name": "The favour"})
    _act(campaign, "keep", ruling=second.id, over=[third.id])

    headings, cells = csv_of_terms
    importing.import_rulings(campaign, f"intent,character,{headings}\nan old deed,{player},{cells}\n".encode())
    operations.set_hidden(campaign, min(catalogue.built_in(campaign.game.name)), hidden=True)
    importing.import_operations(campaign, f"name,{headings}\nOld trick,{cells}\n".encode(), replace=True)
    importing.import_operations(campaign, b"name,description\nKindling,Lights a fire.\n", suggest_missing=True)
    operations.save(campaign, {"name": "Our trick", **dict(terms), **_ENTRY, **entry})

    seat.invite(campaign, player)
    seat.revoke(campaign, player)
    place = Seat(campaign, seat.invite(campaign, player))
    place.ask("find some water")
    place.ask("light the way")
    _act(campaign, "set-aside", request=1, reply=f"Ask {player} later")
    place.ask("what happens if I fail?")
    _act(campaign, "rename-character", name=player, new_name="Renamed")


def _play_elshore(campaign):
    def rule(words, attunement, cost, caster, **command):
        terms = elshore.Terms(attunement=attunement, cost=cost)
        return campaign.confirm(words, terms, elshore.Command(caster=caster, **command)).id

    def botch(number):
        _act(campaign, "commit", ruling=number, for_all=True)
        _act(campaign, "roll", ruling=number, faces=[1] * campaign.ruling(number).play.quote.dice)
        _act(campaign, "settle-backlash", ruling=number, consequence="The ground splits.", lockout=True)

    settings = {
        "sides": 12,
        "ladder": [4, 6, 7, 8, 10],
        "densities": {"normal": 1, "dead": 3},
        "depth": "off",
        "roll_universal": True,
        "cost_step": "double",
        "combined_dots": "lowest",
        "shares_count_above": 5000,
        "isuule_boxes": 3,
        "credits_per_box": 10,
    }
    _act(campaign, "configure", settings=settings)
    _act(campaign, "midnight")
    wizard = {"level": 90, "attributes": {"Wits": 4}, "dots": {"Sovereignty": 5}, "grel": "hidden", "isuule": 3}
    _act(campaign, "add-character", character={"name": "Zarvox", "authorized_until": 5000, **wizard})
    _act(campaign, "claim", name="Zarvox")
    fen = {"name": "The fen", "density": "dead", "stormed": True, "recognises": True, "isemh": True}
    _act(campaign, "move", name="Zarvox", place=fen)
    botch(rule("cure the fever", "Sovereignty", 600, "Zarvox", attribute="Wits", cures_heart_fever=True))
    botch(rule("close the gate", "Sovereignty", 20, "Zarvox", manner="aggressive", override="He forces it."))

    feeds = [{"source": "The well", "credits": 10, "isuule": True}]
    together = rule("seal this door", "Formcraft", 40, "Ilue", helpers=["Tam"], feeds=feeds)
    _act(campaign, "agree", ruling=together, character="Tam")
    _act(campaign, "commit", ruling=together)
    _act(campaign, "roll", ruling=together, successes=2)
    _act(campaign, "correct", ruling=together, terms={"attunement": "Formcraft", "cost": 30}, reason="Too dear.")
    _act(campaign, "decline", ruling=rule("make a light", "Universal", 5, "Ilue", avoid_ark=True))
    _act(campaign, "void", ruling=rule("send a word", "Universal", 5, "Korr"), reason="A slip.")
    _act(campaign, "commit", ruling=rule("mend the rope", "Formcraft", 20, "Tam"))
    _act(campaign, "edit-character", name="Ilue", changes={"credits": 150, "isuule": 1})
    _act(campaign, "edit-character", name="Senna", changes={"revoked": True})
    rule("raise a wall", "Formcraft", 20, "Ilue", helpers=["Tam"])

    terms = elshore.Terms(attunement="Aegis", cost=50, difficulty=7)
    entry = {"scale": "targets one"}
    csv_of_terms = ("attunement,cost", "Aegis,25")
    _play_what_both_games_share(campaign, "Tam", "Zarvox", terms, terms.resized(60), entry, csv_of_terms)

    campaign.remove_character("Korr")
    _act(campaign, "add-character", character={"name": "Korr", "species": "Meir", "biotech": 2})
    _act(campaign, "advance", minutes=5)
    campaign.undo()


def _play_dyspedi(campaign):
    def rule(words, terms, side, against=(), **plan):
        plan = dyspedi.Plan(side=_parts(side), against=_parts(against), **plan)
        return campaign.confirm(words, dyspedi.Terms(**terms), plan).id

    def commit(*declaration, **plan):
        number = rule(*declaration, **plan)
        _act(campaign, "commit", ruling=number, for_all=True)
        return number

    def conjure(words, side, points, **design):
        terms = {"approach": "Conjuration", "points": points, "effect": design.get("kind", "item")}
        return commit(words, terms, side, creation=design, override="The GM allows it.")

    settings = {"starting_points": 120, "ties_go_to_defender": True, "one_point_per_interval": True}
    _act(campaign, "configure", settings=settings)
    conjure("make a blade", ["Pip"], 2, name="Sabre", forces={"Entropy": 6})
    conjure("make some mail", ["Pip", {"name": "Vey", "points": 1}], 2, name="Hauberk", forces={"Stasis": 6})
    imp = {"forces": {"Entropy": 30}, "skills": {"Entropy": {"Steal": 5}}, "forms": ["Sorcery"]}
    conjure("call a familiar", ["Pip"], 10, name="Imp", kind="creature", **imp)

    armed = {"name": "Ash", "item": "Sabre", "armour": "Hauberk", "guard": "Parry"}
    fight = rule("cut him down", {"approach": "Weapon"}, [armed, "Mor"], ["Raider"], counter=True)
    _act(campaign, "agree", ruling=fight, character="Mor")
    _act(campaign, "commit", ruling=fight)
    _act(campaign, "name-fate", ruling=fight, fate="bound", injury=4)
    _act(campaign, "divide-injury", ruling=fight, parts={"raider": {"Genesis": 4}})

    siphon = commit("drain him", {"approach": "Channel", "force": "Entropy"}, ["Vey"], ["Shaman"])
    _act(campaign, "spend", ruling=siphon, siphoned=10, own=2, target="raider")
    _act(campaign, "name-fate", ruling=siphon, death=True)
    _act(campaign, "confirm-death", ruling=siphon, confirmed=False)
    growth = commit("draw on his life", {"approach": "Channel", "force": "Genesis"}, ["Pip"], ["Shaman"])
    _act(campaign, "spend", ruling=growth, siphoned=1, creation={"name": "Charm", "forces": {"Genesis": 3}})

    defenders = ["Ash", {"name": "Imp", "counters": False}]
    duel = commit("burn them", {"approach": "Sorcery", "points": 12}, ["Shaman"], defenders, counter=True)
    _act(campaign, "name-fate", ruling=duel, fate="singed")
    _act(campaign, "deal-injury", ruling=duel, points=2)

    seance = commit("question the dead", {"approach": "Necromancy", "points": 3, "effect": "questions"}, ["Mor"])
    _act(campaign, "ask-again", ruling=seance)
    _act(campaign, "pass-time", minutes=130, activities={"Mor": "resting"}, founts={"Pip": "Genesis"})
    fewer = {"approach": "Necromancy", "points": 1, "effect": "questions"}
    _act(campaign, "pass-time", minutes=600)
    _act(campaign, "correct", ruling=seance, terms=fewer, reason="Only one.")
    commit("hit the mark", {"approach": "Weapon", "obstacle": 40}, ["Ash"], as_contest=True)
    missed = commit("throw a spark", {"approach": "Sorcery", "points": 1}, ["Vey"], ["Shaman"])
    _act(campaign, "correct", ruling=missed, terms={"approach": "Sorcery", "points": 9}, reason="It was a bolt.")
    fallen = {"full": {"Genesis": 20}, "now": {"Entropy": 1}, "condition": "buried", "dead": True}
    _act(campaign, "edit-character", name="Raider", changes=fallen)

    terms = dyspedi.Terms(approach="Stealth", obstacle=45)
    entry = {"opposed_by": "A watchful guard"}
    csv_of_terms = ("force,approach,obstacle", "Entropy,Steal,30")
    _play_what_both_games_share(campaign, "Pip", "Shaman", terms, terms.resized(60), entry, csv_of_terms)

    _act(campaign, "dismiss", name="Hound")
    conjure("call a dog", ["Renamed"], 1, name="Hound", kind="creature", forces={"Stasis": 3})
    _act(campaign, "pass-time", minutes=7)
    _act(campaign, "pass-time", minutes=1)
    campaign.undo()


def _parts(side):
    return [{"name": part} if isinstance(part, str) else part for part in side]
