from nardy_core.kernel.dice cimport dice_t
from nardy_core.kernel.notation cimport written_t
from nardy_core.kernel.paths cimport refusal_t
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport walk_t


cdef object outcome_object(const position_t* position)
cdef int dice_for(const position_t* position, object roll, dice_t* dice) except -1
cdef object numbers_for(const position_t* position, int side, object source, object target)
cdef int settle_stage(stage_t* stage, const position_t* position, dice_t dice) except -1
cdef tuple dice_left(const stage_t* stage, const walk_t* walk)
cdef int read_written(object text, written_t* written) except -1
cdef object explain(refusal_t refused, const position_t* position, object numbering)
cdef int play_written(
    const position_t* position, object text, object numbering, dice_t dice, position_t* child
) except -1
cdef tuple steps_between(const position_t* position, dice_t dice, const position_t* child, object numbering)
