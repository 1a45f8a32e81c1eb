"""The one function that maps a position and a roll to its successors, for every rule set.

Here a position has passed `position_fault`, the dice are from 1 to 6 unless it owes dice, and `out` or `scratch`
has PLAY_ROOM rows and does not hold the position.

`any_successors` is the whole of it. The functions named `usual` call the same pieces with the state as constants,
so that the compiler drops what cannot apply and keeps the rest in registers. Whenever anything is out of the
ordinary they give zero, and `any_successors` takes over.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.drafts cimport onward_sources
from nardy_core.kernel.fan cimport emit
from nardy_core.kernel.generate cimport both_dice_candidates, generate
from nardy_core.kernel.outcome cimport is_borne_off
from nardy_core.kernel.position cimport position_t, rules_of
from nardy_core.kernel.rules cimport CLASSIC_BOARD, SHORT, switches
from nardy_core.kernel.stage cimport is_plain_roll, lay_out_stage, open_stage, stage_t
from nardy_core.kernel.stalemate cimport is_stalemate
from nardy_core.kernel.steps cimport start_walk, walk_t
from nardy_core.kernel.turn cimport conclude
from nardy_core.kernel.validity cimport board_fault, has_usual_state, position_fault


cdef inline int stage_successors(stage_t* stage, const position_t* position, position_t* out) noexcept nogil:
    """`successors` for a stage that is already open, in a game that bearing off has not ended."""
    cdef int count = generate(stage, out)
    if not count:
        if is_stalemate(position, out):
            return 0
        emit(out, stage.turn, stage.mine, stage.theirs)
        count = 1
    conclude(stage, out, count)
    return count


cdef inline int any_successors(
    const position_t* position, uint32_t first, uint32_t second, position_t* out
) noexcept nogil:
    cdef stage_t stage
    if is_borne_off(position):
        return 0
    open_stage(&stage, position, first, second)
    return stage_successors(&stage, position, out)


cdef inline int __fastcall usual_roll(
    const position_t* position, uint32_t rules, uint32_t first, uint32_t second, bint check, position_t* out
) noexcept nogil:
    # Two stages, because passing the address of one to a real call would keep the other in memory too.
    cdef stage_t one_die, two_dice
    # The dice are tested first: this branch often mispredicts, and costs least before the board is looked at.
    if first == second:
        if check and board_fault(position, rules).why:
            return 0
        lay_out_stage(&one_die, position, rules, 0, 0, first, first)
        return stage_successors(&one_die, position, out) if one_die.own and one_die.opposing else 0
    if check and board_fault(position, rules).why:
        return 0
    lay_out_stage(&two_dice, position, rules, 0, 0, first, second)
    return both_dice_candidates(&two_dice, out) - out if is_plain_roll(&two_dice) else 0


cdef inline int __fastcall usual_successors(
    const position_t* position, uint32_t first, uint32_t second, bint check, position_t* out
) noexcept nogil:
    if not has_usual_state(position):
        return 0
    cdef uint32_t rules = rules_of(position)
    if not rules & ~CLASSIC_BOARD:
        return usual_roll(position, rules & CLASSIC_BOARD, first, second, check, out)
    if rules == switches(SHORT):
        return usual_roll(position, switches(SHORT), first, second, check, out)
    return usual_roll(position, rules, first, second, check, out)


cdef inline int successors(const position_t* position, uint32_t first, uint32_t second, position_t* out) noexcept nogil:
    """Writes one position for each legal play and returns their number, which is zero only in a finished game."""
    return usual_successors(position, first, second, False, out) or any_successors(position, first, second, out)


cdef inline int __fastcall checked_successors(
    const position_t* position, uint32_t first, uint32_t second, position_t* out
) noexcept nogil:
    """`successors` for any 32 bytes, sharing work with the check. Gives -1 if they are not a valid position."""
    cdef int count = usual_successors(position, first, second, True, out)
    if count:
        return count
    return -1 if position_fault(position).why else any_successors(position, first, second, out)


cdef inline bint settle(
    stage_t* stage, const position_t* position, uint32_t first, uint32_t second, position_t* scratch
) noexcept nogil:
    """Opens a stage and finds how many dice it demands, unless the game is over."""
    if is_borne_off(position):
        return False
    open_stage(stage, position, first, second)
    cdef walk_t walk = start_walk(stage)
    stage.lone_die = stage.large
    # One play with all the dice is quickly found, and then there is nothing left to decide.
    return onward_sources(stage, &walk, stage.large, True) != 0 or stage_successors(stage, position, scratch) != 0
