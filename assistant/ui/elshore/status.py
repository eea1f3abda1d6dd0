"""What is always in view at an Elshore table: the clock, the region and the party."""

from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.games.actions import Action
from assistant.games.elshore import (
    AddCharacter,
    Advance,
    Character,
    Claim,
    EditCharacter,
    Midnight,
    Move,
    PassToken,
    Place,
)
from assistant.games.elshore.rules.play import Table
from assistant.games.elshore.rules.sheet import MAX_ATTRIBUTE, MAX_LEVEL, TOKENS, access
from assistant.games.elshore.rules.terms import DOMAINS
from assistant.games.elshore.rules.world import World
from assistant.games.phrases import span
from assistant.storage.journal import Stamp
from assistant.ui.acting import act, drawer, explained, fingerprint, row
from assistant.ui.draft import choose_character
from assistant.ui.forms import Fields
from assistant.ui.text import bit, box, meter, write

NPCS_SHOWN = 3


def status(campaign: Campaign) -> None:
    table: Table = campaign.state
    world = table.world
    with row(wrap=False):
        write(box("heading", world.clock), box("quiet", f"{span(world.to_midnight)} to midnight"))
        if (menu := drawer("Time", f"time-{world.minutes}")).open:
            with menu, explained():
                _time(campaign, world)
    with row(wrap=False):
        write(box("strong", world.place.name), box("quiet", region(world.place)))
        if (menu := drawer("Region", f"region-{fingerprint(world.place)}")).open:
            with menu, explained():
                _region(campaign, world)
    players = [sheet for sheet in table.characters.values() if not sheet.npc][:10]
    with st.container(gap="xxsmall"):
        for sheet in [*players, *[sheet for sheet in table.characters.values() if sheet.npc][-NPCS_SHOWN:]]:
            with row(wrap=False):
                write(box("entry", credits_box(sheet, world)))
                if (menu := drawer(f"Change {sheet.name}", f"sheet-{fingerprint(sheet)}", type="tertiary")).open:
                    with menu, explained():
                        _quick_changes(campaign, table, sheet)
    if (menu := drawer("Add an NPC", Fields.blank("npc").key, type="tertiary", icon=":material/person_add:")).open:
        with menu, explained():
            _quick_npc(campaign, Fields.blank("npc"))


def region(place: Place) -> str:
    marks = (
        (["stormed"] if place.stormed else [])
        + (["recognising"] if place.recognises else [])
        + (["the ISEMH"] if place.isemh else [])
    )
    return ", ".join([f"{place.density.capitalize()} aether", *marks])


def credits_box(sheet: Character, world: World) -> Markup:
    path = access(sheet, world)
    tags = [
        bit("tag", "NPC" if sheet.npc else ""),
        bit("tag bad" if path.refusal and path.label != "Ark only" else "tag", path.label),
        bit("tag bad" if sheet.claimable(world) else "tag", f"Ïsuulë {sheet.isuule}" if sheet.isuule else ""),
        bit("tag", sheet.place and sheet.place.name),
    ]
    reserved = bit("quiet small", f"{sheet.reserved:,} reserved " if sheet.reserved else "")
    figure = bit("figure", reserved, f"{sheet.active:,}", bit("quiet", f" / {sheet.maximum:,}"))
    return box("line", bit("", bit("strong", sheet.name), *(" " + tag for tag in tags)), figure) + meter(
        sheet.active, sheet.maximum
    )


def _time(campaign: Campaign, world: World) -> None:
    def button(text: str, action: Action, **look: Any) -> None:
        act(text, f"time-{world.minutes}-{fingerprint(text)}", partial(campaign.act, action), receipt=True, **look)

    write(box("quiet", "At midnight: ", campaign.preview(Midnight()).split(". ", 1)[1]))
    with row():
        for minutes in (10, 30, 60, 240, 480):
            button(span(minutes), Advance(minutes=minutes))
        button("To midnight", Midnight())
    with row(vertical_alignment="bottom"):
        hours = st.number_input("Hours", 0.25, 16_000.0, 2.0, 0.25, format="%g", width=130)
        button("Advance", action := Advance(minutes=round(60 * hours)))
    write(box("quiet", campaign.preview(action)))


def edit_place(place: Place, world: World, fields: Fields) -> Place:
    with row(vertical_alignment="bottom"):
        name = fields.text("Place", place.name, max_chars=80, width=180)
        density = fields.choice("Aether", list(world.settings.densities), place.density, width=120)
    return place.edited(
        name=name,
        density=density,
        stormed=fields.flag("Stormed: backlash is worse", place.stormed),
        recognises=fields.flag("Recognises those with no token", place.recognises),
        isemh=fields.flag("This is the ISEMH itself", place.isemh),
    )


def _region(campaign: Campaign, world: World) -> None:
    key = fingerprint(world.place)
    with row():
        for density, multiplier in world.settings.densities.items():
            move = Move(place=world.place.but(density=density))
            act(
                f"{density.capitalize()} × {multiplier}",
                f"density-{key}-{fingerprint(density)}",
                partial(campaign.act, move),
                disabled=density == world.place.density,
            )
    place = edit_place(world.place, world, Fields("place"))
    act("Move the party", f"move-{key}", partial(campaign.act, Move(place=place)), type="primary")


def _quick_changes(campaign: Campaign, table: Table, sheet: Character) -> None:
    name, world = sheet.name, table.world

    def button(text: str, action: Action) -> None:
        act(text, f"quick-{fingerprint(sheet, text)}", partial(campaign.act, action), receipt=True)

    def edit(text: str, **changes: object) -> None:
        button(text, EditCharacter(name=name, changes=changes))

    with row():
        edit(f"Reach level {sheet.level + 1}", level=sheet.level + 1)
        if sheet.isuule < world.settings.isuule_boxes:
            edit("Fill an Ïsuulë box", isuule=sheet.isuule + 1)
        if sheet.claimable(world):
            button("Claim the character", Claim(name=name))
        button("Midnight, alone", Midnight(name=name))
        if sheet.place:
            button("Rejoin the party", Move(place=None, name=name))
    with row():
        for token in dict.fromkeys(sheet.tokens):
            button(f"Lose the {token}", PassToken(token=token, giver=name))
        for token in (token for token in TOKENS if token not in sheet.tokens):
            edit(f"Gain {'an' if token[0] in 'AE' else 'a'} {token}", tokens=(*sheet.tokens, token))


def _quick_npc(campaign: Campaign, fields: Fields) -> None:
    name = fields.text("Name", max_chars=80)
    with row():
        level, focus = fields.number("Level", 3, 1, MAX_LEVEL), fields.number("Focus", 3, 1, MAX_ATTRIBUTE)
        dots = fields.number("Dots", 3, 1, 5)
    domains = st.pills("In", DOMAINS, selection_mode="multi", key=f"{fields.key}-domains")

    def add(stamp: Stamp) -> None:
        sheet = Character(name=name, npc=True, level=level, focus=focus, dots=dict.fromkeys(domains, dots))
        campaign.act(AddCharacter(character=sheet), stamp)
        choose_character(sheet.name)

    fields.add(add)
