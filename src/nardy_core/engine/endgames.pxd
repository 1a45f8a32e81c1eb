"""Exact values in place of a network's. They can take milliseconds, so only the top of a search asks for them."""

from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.evaluator cimport counted, set_value_from_chances
from nardy_core.engine.mars_race cimport memo_t, settle_mars_race
from nardy_core.engine.two_sided cimport is_short_bear_off, write_exact_values
from nardy_core.kernel.position cimport position_t


cdef inline bint settle(Appraiser appraiser, memo_t* memo, appraisal_t* appraisal, position_t* scratch) noexcept nogil:
    """Corrects an appraisal at first sight, if it is of such an endgame. Gives False if there is no memory."""
    cdef const position_t* position = &appraisal.position
    if appraiser.two_sided is None or not appraisal.is_running:
        return True
    if is_short_bear_off(position):
        if not write_exact_values(appraiser.two_sided, position, &appraisal.held, &appraisal.verdict):
            return False
        appraisal.is_settled = True
    elif settle_mars_race(memo, appraiser.one_sided, position, &appraisal.verdict):
        appraisal.verdict = counted(appraisal.verdict, position)
        set_value_from_chances(&appraisal.verdict)
        appraiser.price(position, &appraisal.verdict)
        appraiser.at_sight(appraisal, scratch)
        appraisal.is_settled = True
    return not memo.is_out_of_memory
