"""What follows a stage of a double in the variants: a re-roll, a progression or leftovers."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport side_t, side_tail
from nardy_core.kernel.board cimport OUTSIDE, checkers, checkers_outside, held
from nardy_core.kernel.position cimport (
    BLACK, CANCELLED, EARLY_ROLLS, HEAD_SPENT, INHERITED, REROLLING, TURN, WHITE, owed_steps, owing, position_t,
    progress_of, toggled,
)
from nardy_core.kernel.rules cimport (
    DEAD_DOUBLE_BURNS, EXTRA_DIE, LATE_PROGRESSION, PROGRESSION, REROLL, rations_head_by_run,
)
from nardy_core.kernel.stage cimport MAX_STEPS, stage_t
from nardy_core.kernel.steps cimport heads_taken


cdef inline bint earns_extra_die(const stage_t* stage, side_t mine) noexcept nogil:
    """Where home locks, only a bear-off can follow the last checker in. So with none off, it came in last."""
    return stage.rules & EXTRA_DIE and stage.own & OUTSIDE and checkers(mine) == checkers(stage.mine)


cdef inline uint32_t head_spent(const stage_t* stage, const side_t* mine) noexcept nogil:
    return HEAD_SPENT * (rations_head_by_run(stage.rules) & (heads_taken(stage, mine) == stage.heads))


cdef inline uint32_t after_full_stage(const stage_t* stage, const side_t* mine, bint all_home) noexcept nogil:
    cdef uint32_t progress = stage.progress
    if stage.rules & REROLL:
        return 0 if progress else REROLLING
    if stage.large == 6 or progress & CANCELLED or all_home and not earns_extra_die(stage, mine[0]):
        return 0
    return owing(stage.large + 1, MAX_STEPS) | progress & INHERITED | head_spent(stage, mine)


cdef inline uint32_t leftovers(const stage_t* stage, bint all_home) noexcept nogil:
    if stage.progress & INHERITED:
        return 0
    if stage.rules & DEAD_DOUBLE_BURNS and not stage.length and not owed_steps(stage.progress):
        return 0
    cdef bint cancelled = stage.rules & PROGRESSION and all_home and stage.large < 6
    return owing(stage.large, stage.dice - stage.length) | INHERITED | (CANCELLED if cancelled else 0)


cdef inline void conclude(const stage_t* stage, position_t* child) noexcept nogil:
    """Turns the board that a play of `stage.length` steps leaves into a position."""
    cdef side_t* mine = &child.sides[stage.turn]
    cdef uint32_t own = held(mine[0]), progress
    cdef bint keeps_turn = stage.progress & INHERITED  # After leftovers the heir rolls for his own turn.
    # Against a side that has finished, this was the last roll, which is a single stage.
    if not (stage.carries and own and stage.opposing):
        return
    if stage.length == stage.dice:
        progress = after_full_stage(stage, mine, not own & OUTSIDE)
        keeps_turn |= progress
    else:
        progress = leftovers(stage, not own & OUTSIDE)
    if stage.length and not stage.rules & LATE_PROGRESSION:
        # Leftovers played before a side's first roll take the full head, and the exception with it.
        mine[0] = toggled(mine[0], side_tail(mine) & EARLY_ROLLS)
    child.sides[WHITE] = toggled(child.sides[WHITE], TURN if keeps_turn else 0)
    child.sides[BLACK] = toggled(child.sides[BLACK], progress)


cdef inline bint plays_end_alike(const stage_t* stage) noexcept nogil:
    """Whether the same follows every play, but for what `mark_spent_heads` adds: none brings the last checker home."""
    return checkers_outside(stage.mine) > stage.length


cdef inline void mark_spent_heads(const stage_t* stage, position_t* plays, int count) noexcept nogil:
    """For plays that were concluded as if they had left the head alone. Those that moved from it are the last."""
    cdef position_t* play = plays + count - 1
    if not (rations_head_by_run(stage.rules) and stage.heads and stage.length == stage.dice):
        return
    while play >= plays and owed_steps(progress_of(play)) and heads_taken(stage, &play.sides[stage.turn]):
        play.sides[BLACK] = toggled(play.sides[BLACK], head_spent(stage, &play.sides[stage.turn]))
        play -= 1
