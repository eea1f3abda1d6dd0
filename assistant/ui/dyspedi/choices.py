"""The choices that follow the totals, for whoever makes them: the GM or a player."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from assistant.campaign.campaign import Campaign
from assistant.campaign.seat import Seat
from assistant.games.dyspedi import Character, ConfirmDeath, DealInjury, DivideInjury, NameFate, Spend
from assistant.games.dyspedi.advice.plans import unused
from assistant.games.dyspedi.rules.play import Choice, Play, Ruling
from assistant.games.dyspedi.rules.terms import EFFECTS, FORCES, FORM_OF, MAX_POINTS, PER_POINT, Force, Terms
from assistant.games.phrases import listed
from assistant.ui.acting import act, fingerprint, row
from assistant.ui.dyspedi.designs import edit_creation, edit_forces
from assistant.ui.forms import Fields
from assistant.ui.text import box, write


class Chooser:
    """`sheets` are those that the one choosing speaks for."""

    def __init__(
        self,
        actor: Campaign | Seat,
        ruling: Ruling,
        play: Play,
        choice: Choice,
        sheets: Mapping[str, Character],
        main: dict[str, Any],
    ) -> None:
        self._actor, self._number, self._play, self._choice, self._sheets, self._main = (
            actor,
            ruling.id,
            play,
            choice,
            sheets,
            main,
        )
        self._key = f"{choice.kind}-{ruling.id}-{fingerprint(choice, play.story)}"
        self._fields = Fields(self._key)
        self._us, self._them = listed(play.names(choice.side)), listed(play.names(1 - choice.side))

    def show(self) -> None:
        {"spend": self._spend, "fate": self._fate, "deal": self._deal, "divide": self._divide, "death": self._death}[
            self._choice.kind
        ]()

    def _button(self, text: str, action: Any, main: bool = True) -> None:
        act(text, f"{self._key}-{main}", partial(self._actor.act, action), **(self._main if main else {}))

    def _spend(self) -> None:
        force, most, fields = self._play.terms.force, self._choice.points, self._fields
        form, own = FORM_OF[force], self._sheets[self._play.names(self._choice.side)[0]].now[force]
        write(box("strong", f"{self._us} may siphon up to {most} {force}, and must spend it on {form} at once."))
        with row(vertical_alignment="bottom"):
            spend = Spend(
                ruling=self._number,
                siphoned=fields.number("Siphon", most, 0, most),
                own=fields.number("Add their own", 0, 0, own),
            )
            effect = (
                fields.choice("For", effects, effects[0], width=125)
                if len(effects := EFFECTS[form]) > 1
                else effects[0]
            )
            if effect == "attack" and isinstance(self._actor, Campaign):
                targets = [None, *(name for name in self._sheets if name not in self._play.participants)]
                spend = spend.but(
                    target=fields.choice("At", targets, None, format_func=lambda name: name or self._them or "the same")
                )
        if not (points := spend.siphoned + spend.own):
            self._button("Take nothing", spend)
            return
        if effect != "attack" and effect != "questions":
            spend = spend.but(
                creation=edit_creation(
                    effect, points * PER_POINT[form], unused(effect.capitalize(), self._sheets), self._key
                )
            )
        self._button(f"Spend it: {Terms(force=force, approach=form, points=points, effect=effect).purchase}", spend)

    def _fate(self) -> None:
        write(box("strong", f"What becomes of {self._them}? It is for {self._us} to say."))
        with row(vertical_alignment="bottom"):
            fate = self._fields.text("Fate", placeholder="Beaten, disarmed, tied up…", max_chars=200)
            injury = self._fields.number("Points lost", 0, 0, 3 * MAX_POINTS)
        with row():
            self._button("Leave them so", NameFate(ruling=self._number, fate=fate, injury=injury))
            self._button("Kill", NameFate(ruling=self._number, fate=fate, death=True), main=False)

    def _deal(self) -> None:
        most = self._choice.points
        write(box("strong", f"The blow from {self._us} landed, for up to {most} injury."))
        with row(vertical_alignment="bottom"):
            points = self._fields.number("Injury", most, 0, most)
            self._button("Deal it", DealInjury(ruling=self._number, points=points))

    def _divide(self) -> None:
        """Starts with all of it on the first one's Stasis, and whatever will not fit on the forces after."""
        left, parts = self._choice.points, {}
        write(box("strong", f"{self._us}: where does the {left} injury fall?"))
        for name in (name for name in self._play.names(self._choice.side) if name in self._sheets):
            start: dict[Force, int] = {}
            for force in reversed(FORCES):
                start[force] = min(left, self._sheets[name].now[force])
                left -= start[force]
            with row(vertical_alignment="bottom"):
                st.html(box("prose", box("", name)), width=80)
                parts[name] = edit_forces(start, Fields(f"{self._key}-{fingerprint(name)}"))
        self._button("Take the injury", DivideInjury(ruling=self._number, parts=parts))

    def _death(self) -> None:
        """Sparing is the main button, so that a stray press kills nobody."""
        write(box("block", f"{self._us} would die. Only you can confirm that."))
        with row():
            self._button("Spare them", ConfirmDeath(ruling=self._number, confirmed=False))
            self._button("Confirm the death", ConfirmDeath(ruling=self._number), main=False)
