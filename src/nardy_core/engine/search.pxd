from nardy_core.engine.evaluator cimport question_t, verdict_t
from nardy_core.kernel.dice cimport dice_t, owes_dice, roll_chance
from nardy_core.kernel.position cimport position_t


cdef Py_ssize_t ask_next_stages(const position_t* rows, Py_ssize_t count, question_t* questions) noexcept nogil
cdef void add_share(verdict_t* total, const verdict_t* part, double share) noexcept nogil


cdef inline double share_of(const question_t* question) noexcept nogil:
    """The chance of one of the stages that `ask_next_stages` asks about."""
    return 1 if owes_dice(&question.position) else roll_chance(dice_t(question.first, question.second))
