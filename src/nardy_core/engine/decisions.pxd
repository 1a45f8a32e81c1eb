"""Beginning a play that is made one action at a time."""

from libc.stdint cimport uint32_t

from nardy_core.engine.generator cimport generator
from nardy_core.kernel.actions cimport begin_decision, decision_t
from nardy_core.kernel.position cimport position_t


cdef inline bint open_decision(
    decision_t* decision, const position_t* position, uint32_t first, uint32_t second, position_t* scratch
) noexcept nogil:
    """Takes the arguments of `successors`. If the game is over, it only says that nothing is legal."""
    decision.legal = 0
    if not generator.settle(&decision.stage, position, first, second, scratch):
        return False
    begin_decision(decision)
    return True
