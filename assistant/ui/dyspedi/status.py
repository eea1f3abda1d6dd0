"""What is always in view at a Dyspedi table: the clock, and everyone's forces."""

from functools import partial
from typing import get_args

import streamlit as st
from markupsafe import Markup

from assistant.campaign.campaign import Campaign
from assistant.games.dyspedi import AddCharacter, Character, PassTime, SaveGroup
from assistant.games.dyspedi.rules import wording
from assistant.games.dyspedi.rules.healing import minutes_until_full
from assistant.games.dyspedi.rules.play import Table
from assistant.games.dyspedi.rules.sheet import Activity
from assistant.games.dyspedi.rules.terms import FORCES, MAX_POINTS
from assistant.games.phrases import shortened, span
from assistant.storage.journal import Stamp
from assistant.ui.acting import act, drawer, explained, fingerprint, row
from assistant.ui.forms import Fields
from assistant.ui.text import bit, box, each, label, meter, write

PLAYERS_SHOWN, NPCS_SHOWN = 8, 3


def status(campaign: Campaign) -> None:
    table: Table = campaign.state
    with row(wrap=False):
        write(box("heading", table.world.clock), box("quiet", "Entropy, Genesis, Stasis"))
        if (menu := drawer("Time", f"time-{table.world.minutes}")).open:
            with menu, explained():
                _time(campaign, table)
    beings = [sheet for sheet in table.characters.values() if sheet.kind != "item"]
    players = sorted((sheet for sheet in beings if not sheet.npc), key=lambda sheet: bool(sheet.maker))[:PLAYERS_SHOWN]
    npcs = [sheet for sheet in beings if sheet.npc and not sheet.dead][-NPCS_SHOWN:]
    write(each("entry", map(forces_box, [*players, *npcs])))
    with row():
        if (menu := drawer("Add a foe", Fields.blank("foe").key, type="tertiary", icon=":material/person_add:")).open:
            with menu, explained():
                _quick_foe(campaign, Fields.blank("foe"))
        if (menu := drawer("Groups", f"groups-{fingerprint(table.world.groups)}", type="tertiary")).open:
            with menu, explained():
                _groups(campaign, table)


def forces_box(sheet: Character) -> Markup:
    tags = (
        "NPC" if sheet.npc else "",
        sheet.maker and f"{sheet.maker}'s",
        "" if sheet.activity == "active" else sheet.activity,
        sheet.fount and f"{sheet.fount} fount",
    )
    state = bit("tag bad", shortened(wording.condition(sheet), 24))
    return box(
        "line",
        bit("", bit("strong", sheet.name), *(" " + bit("tag", tag) for tag in tags if tag), " ", state),
        bit("figure", wording.forces(sheet.now)),
    ) + box("thirds", *(meter(sheet.now[force], sheet.full[force], force) for force in FORCES))


def _time(campaign: Campaign, table: Table) -> None:
    fields = Fields("time")
    wounded = [sheet for sheet in table.characters.values() if sheet.now != sheet.full and not sheet.dead]
    wounded = sorted(wounded, key=lambda sheet: sheet.npc)[:12]
    party = [sheet for sheet in table.characters.values() if not sheet.npc]
    shared = party[0].fount if len({sheet.fount for sheet in party}) == 1 else None
    with row(vertical_alignment="bottom"):
        minutes = fields.number("Minutes", 60, 1, 100_000, step=10)
        fount = fields.choice(
            "The party is in",
            [None, *FORCES],
            shared,
            format_func=lambda force: f"a fount of {force}" if force else "no fount",
            width=190,
        )
    # Unless the GM moves the whole party, each stays in whatever fount their sheet says.
    founts = {sheet.name: fount for sheet in party} if fount != shared else {}
    activities = {}
    for sheet in wounded:
        with row(wrap=False):
            activity = st.segmented_control(
                label(sheet.name),
                get_args(Activity),
                default=sheet.activity,
                required=True,
                key=f"activity-{fingerprint(sheet.name, sheet.activity)}",
            )
            activities[sheet.name] = activity or sheet.activity
            healing = sheet.but(activity=activities[sheet.name], fount=founts.get(sheet.name, sheet.fount))
            write(box("quiet", f"Full in {span(minutes_until_full(healing, table.world.settings))}"))
    action = PassTime(minutes=minutes, activities=activities, founts=founts)
    write(box("quiet", campaign.preview(action)))
    act("Let it pass", f"time-{table.world.minutes}", partial(campaign.act, action), receipt=True, type="primary")


def _quick_foe(campaign: Campaign, fields: Fields) -> None:
    name = fields.text("Name", max_chars=80)
    with row():
        attack, defence = fields.number("Attack", 60, 0, MAX_POINTS), fields.number("Defence", 60, 0, MAX_POINTS)

    def add(stamp: Stamp) -> None:
        """Half of each total is force and half is skill, as on a typical sheet."""
        sheet = Character(
            name=name,
            npc=True,
            full={
                "Entropy": attack - attack // 2,
                "Genesis": (attack + defence) // 6,
                "Stasis": defence - defence // 2,
            },
            skills={"Entropy": {"Weapon": attack // 2}, "Stasis": {"Dodge": defence // 2}},
        )
        campaign.act(AddCharacter(character=sheet), stamp)

    fields.add(add)


def _groups(campaign: Campaign, table: Table) -> None:
    key = fingerprint(table.world.groups)
    for name, members in table.world.groups.items():
        with row(wrap=False):
            write(box("", bit("strong", name), " ", bit("quiet", ", ".join(members))))
            act(
                "Forget",
                f"forget-{fingerprint(name)}",
                partial(campaign.act, SaveGroup(name=name, members=())),
                type="tertiary",
            )
    fields = Fields(f"group-{key}")
    new, chosen = fields.text("New group", max_chars=80), fields.choices("Members", list(table.characters))
    act("Save", f"group-{key}", lambda stamp: campaign.act(SaveGroup(name=new, members=chosen), stamp), type="primary")
