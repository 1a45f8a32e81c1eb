"""The kernel's stage for a turn of a script."""

from nardy_core.engine.generator cimport generator
from nardy_core.kernel.dice cimport owes_dice
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.records.replay.script cimport entry_t


cdef inline bint open_turn(
    stage_t* stage, const entry_t* entry, const position_t* position, position_t* scratch
) noexcept nogil:
    """Settles the entry's stage, unless the game is over, or the entry has a roll just when dice are owed."""
    if (entry.first == 0) != owes_dice(position):
        return False
    return generator.settle(stage, position, entry.first, entry.second, scratch)
