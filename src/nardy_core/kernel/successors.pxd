"""The one function that maps a position and a roll to its successors, for every rule set.

Here a position has passed `position_fault`, the dice are from 1 to 6 unless it owes dice, and `out` or `scratch`
has PLAY_ROOM rows and does not hold the position.

`any_successors` is the whole of it. The functions named `usual` call the same pieces with the rules and the state as
constants, so that the compiler drops what cannot apply and keeps the rest in registers. Whenever anything is out of
the ordinary they give zero, and `any_successors` takes over.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport rarely
from nardy_core.kernel.board cimport OUTSIDE
from nardy_core.kernel.drafts cimport onward_sources
from nardy_core.kernel.fan cimport emit
from nardy_core.kernel.generate cimport both_dice_candidates, generate
from nardy_core.kernel.outcome cimport is_borne_off
from nardy_core.kernel.position cimport (
    REROLLING, early_rolls, game_of, owed_steps, position_t, progress_of, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport CLASSIC_BOARD, EXACT_BEAR_OFF, HITS, LEFTOVERS, SHORT, switches
from nardy_core.kernel.stage cimport is_plain_roll, lay_out_stage, open_stage, stage_t
from nardy_core.kernel.stalemate cimport is_stalemate
from nardy_core.kernel.steps cimport start_walk, walk_t
from nardy_core.kernel.turn cimport conclude
from nardy_core.kernel.validity cimport board_fault, format_fault, has_usual_state, has_usual_state_of, turn_fault


cdef inline int stage_successors(stage_t* stage, const position_t* position, position_t* out) noexcept nogil:
    """`successors` for a stage that is already open, in a game that bearing off has not ended."""
    cdef int count = generate(stage, out)
    if count or is_stalemate(position, out):
        return count
    emit(out, stage.turn, stage.mine, stage.theirs)
    conclude(stage, out)
    return 1


cdef inline int any_successors(
    const position_t* position, uint32_t first, uint32_t second, position_t* out
) noexcept nogil:
    cdef stage_t stage
    if is_borne_off(position):
        return 0
    open_stage(&stage, position, first, second)
    return stage_successors(&stage, position, out)


cdef inline int __fastcall usual_roll(
    const position_t* position, uint32_t rules, bint has_state, uint32_t first, uint32_t second, bint check,
    position_t* out,
) noexcept nogil:
    """Without `has_state` the position has passed `has_usual_state`."""
    # Two stages, because passing the address of one to a real call would keep the other in memory too.
    cdef stage_t in_memory, in_registers
    cdef uint32_t progress = progress_of(position) if has_state else 0
    cdef uint32_t early = early_rolls(position, turn_of(position)) if has_state else 0
    cdef int count
    # The dice are tested first: this branch often mispredicts, and costs least before the board is looked at.
    if (first == second) | (owed_steps(progress) != 0):
        if check and board_fault(position, rules).why:
            return 0
        lay_out_stage(&in_memory, position, rules, progress, early, first, first)
    else:
        if check and board_fault(position, rules).why:
            return 0
        lay_out_stage(&in_registers, position, rules, progress & REROLLING, early, first, second)
        # Only in an exact bear-off is it usual that a die has no play.
        if not rules & EXACT_BEAR_OFF or in_registers.own & OUTSIDE:
            count = both_dice_candidates(&in_registers, out) - out if is_plain_roll(&in_registers) else 0
            if count or not rules & EXACT_BEAR_OFF:
                return count
        in_memory = in_registers
    return stage_successors(&in_memory, position, out) if in_memory.own and in_memory.opposing else 0


cdef inline int __fastcall usual_successors(
    const position_t* position, uint32_t first, uint32_t second, position_t* out
) noexcept nogil:
    cdef uint32_t rules = rules_of(position)
    if has_usual_state(position):
        if not rules & ~CLASSIC_BOARD:
            return usual_roll(position, rules & CLASSIC_BOARD, False, first, second, False, out)
        if rules & HITS:  # No house rule changes how backgammon is played.
            return usual_roll(position, switches(SHORT), False, first, second, False, out)
    elif not rules & LEFTOVERS:  # With them, a turn in progress is about as usual as a roll.
        return 0
    return usual_roll(position, rules, True, first, second, False, out)


cdef inline int successors(const position_t* position, uint32_t first, uint32_t second, position_t* out) noexcept nogil:
    """Writes one position for each legal play and returns their number, which is zero only in a finished game."""
    return usual_successors(position, first, second, out) or any_successors(position, first, second, out)


cdef inline int __fastcall usual_row_successors(
    const position_t* row, uint32_t game, uint32_t rules, uint32_t first, uint32_t second, position_t* out
) noexcept nogil:
    """For any 32 bytes, sharing work with their check. Gives zero unless they are a valid position of this game."""
    if rules & LEFTOVERS:
        if not has_usual_state_of(row, game):
            if game_of(row) != game or format_fault(row) or turn_fault(row, rules).why:
                return 0
    elif rarely(not has_usual_state_of(row, game)):
        return 0
    return usual_roll(row, rules, rules & LEFTOVERS, first, second, True, out)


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
