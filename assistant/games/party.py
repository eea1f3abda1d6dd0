"""Which characters a status prompt shows."""

from assistant.games.form import Form
from assistant.games.phrases import counted
from assistant.games.state import SheetT

PLAYERS_SHOWN = 10
NPCS_SHOWN = 3


def in_view(form: Form, usual: list[SheetT], everyone: list[SheetT]) -> list[SheetT]:
    """Returns the first players' and the latest NPCs' of the usual sheets. If that leaves any out, offers everyone."""
    players = [sheet for sheet in usual if not sheet.npc]
    npcs = [sheet for sheet in usual if sheet.npc]
    shown = [*players[:PLAYERS_SHOWN], *npcs[-NPCS_SHOWN:]]
    left_out = len(everyone) - len(shown)
    if left_out and form.flag("everyone", f"Show {counted(left_out, 'other')}"):
        return everyone
    return shown
