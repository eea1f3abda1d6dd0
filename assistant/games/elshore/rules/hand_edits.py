"""What a sheet remembers of the GM's edits, so that putting an earlier command right does not overturn them."""

from assistant.frozen import Frozen


class PoolEdit(Frozen):
    """An edit that typed in Current or lowered Maximum, with the pool as it found it."""

    number: int
    typed: bool
    """True if it set Current to the ceiling, and False if it only trimmed Current to that."""
    ceiling: int
    active: int
    reserved: int

    @property
    def active_after(self) -> int:
        """The Active credits that the edit left."""
        room = self.ceiling - self.reserved
        if self.typed:
            return room
        return min(self.active, max(room, 0))


class HandEdits(Frozen):
    """The edits to one sheet's credits, Maximum and Ïsuulë. They are numbered from 1."""

    count: int = 0
    isuule_set_by: int = 0
    """The number of the latest one that typed in Ïsuulë."""
    of_pool: tuple[PoolEdit, ...] = ()
    """Those that still bear on Current, oldest first: none from before midnight, or before Current was last typed."""
