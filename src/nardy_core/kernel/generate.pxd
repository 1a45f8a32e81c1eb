"""The legal plays of a stage: bans come first, and of what they leave, the plays that use the most dice."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bearoff_plays cimport bearoff_plays, may_bear_off
from nardy_core.kernel.bits cimport nibble_at, side_t, side_xor
from nardy_core.kernel.board cimport CHECKERS, HEAD, HEAD_INDEX, OUTSIDE, held
from nardy_core.kernel.changes cimport whole_of, whole_t
from nardy_core.kernel.doubles cimport one_die_candidates
from nardy_core.kernel.fan cimport SLIM, emit, fan
from nardy_core.kernel.long_plays cimport long_plays
from nardy_core.kernel.paths cimport path_t, trace
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.rules cimport CLEAN_STEPS, HITS, HOME_LOCKS, RUNNER_FIRST
from nardy_core.kernel.short_plays cimport short_plays
from nardy_core.kernel.stage cimport BEFORE_THEIR_HEAD, stage_t, whole_board
from nardy_core.kernel.steps cimport board_sources, broken_walls
from nardy_core.kernel.turn cimport conclude, mark_spent_heads, plays_end_alike
from nardy_core.kernel.walls cimport STARTING_QUARTER


cdef inline uint32_t points_on_the_way(const stage_t* stage, side_t mine) noexcept nogil:
    """At least the points that the mover holds at some time, in any order of the steps to this board."""
    cdef uint32_t moved = held(side_xor(stage.mine, mine))
    for _ in range(1, stage.length):
        moved |= (moved >> stage.large | moved >> stage.small) & stage.open
    return stage.own | moved


cdef inline bint is_legal(const stage_t* stage, const position_t* candidate) noexcept nogil:
    """Finding an order of the steps is slow, so it is done only where some order could break a rule."""
    cdef const side_t* mine = &candidate.sides[stage.turn]
    cdef uint32_t own = held(mine[0])
    cdef path_t path
    if broken_walls(stage, own):
        return False
    if stage.ordered & RUNNER_FIRST and nibble_at(mine, HEAD_INDEX) < CHECKERS - 1:
        return own & ~(HEAD | BEFORE_THEIR_HEAD) and trace(stage, candidate, &path)
    if (
        stage.ordered & HOME_LOCKS and not own & OUTSIDE
        or stage.ordered & CLEAN_STEPS and broken_walls(stage, points_on_the_way(stage, mine[0]))
    ):
        return trace(stage, candidate, &path)
    return True


cdef inline int keep_legal(const stage_t* stage, position_t* first, const position_t* end) noexcept nogil:
    """Candidates ignore walls and the order of steps. This drops the ones that those forbid, and counts the rest."""
    cdef const position_t* candidate = first
    cdef int kept = 0
    if not stage.banned | stage.ordered:
        return end - first
    while candidate < end:
        first[kept] = candidate[0]
        kept += is_legal(stage, candidate)
        candidate += 1
    return kept


cdef inline int plays_of_length(const stage_t* stage, position_t* out) noexcept nogil:
    cdef position_t start
    cdef int play, count
    cdef bint alike = stage.carries and plays_end_alike(stage)
    emit(&start, stage.turn, stage.mine, stage.theirs)
    if alike:  # Then what follows is worked out once, and every play inherits it.
        conclude(stage, &start)
    cdef whole_t board = whole_of(stage.turn, start.sides[stage.turn], start.sides[stage.turn ^ 1])
    count = keep_legal(stage, out, one_die_candidates(stage, board, out))
    if alike:
        mark_spent_heads(stage, out, count)
    elif stage.carries:
        for play in range(count):
            conclude(stage, &out[play])
    return count


cdef inline int one_die_plays(stage_t* stage, position_t* out) noexcept nogil:
    cdef int count
    stage.length = stage.dice if board_sources(stage, stage.own, stage.large) else 0
    while stage.length:
        count = plays_of_length(stage, out)
        if count:
            return count
        stage.length -= 1
    return 0


cdef inline int lone_die_plays(stage_t* stage, uint32_t die, position_t* out) noexcept nogil:
    cdef uint32_t sources = board_sources(stage, stage.own, die)
    if not sources:
        return 0
    stage.length, stage.lone_die = 1, die
    cdef position_t* end = fan(out, stage.turn, whole_board(stage), stage.blots, die, sources, SLIM)
    return keep_legal(stage, out, end)


cdef inline position_t* __fastcall both_dice_candidates(const stage_t* stage, position_t* out) noexcept nogil:
    if stage.rules & HITS:
        out = short_plays(stage, out)
    elif stage.own & stage.mobile:
        out = long_plays(stage, out)
    return bearoff_plays(stage, out) if may_bear_off(stage) else out


cdef inline int two_dice_plays(stage_t* stage, position_t* out) noexcept nogil:
    stage.length = 2
    cdef uint32_t sources = board_sources(stage, stage.own, stage.large) | board_sources(stage, stage.own, stage.small)
    cdef int count = sources and (
        keep_legal(stage, out, both_dice_candidates(stage, out))
        or lone_die_plays(stage, stage.large, out)
        or lone_die_plays(stage, stage.small, out)
    )
    if not count:
        stage.length = 0
    return count


cdef inline int generate(stage_t* stage, position_t* out) noexcept nogil:
    """Writes the positions that the legal plays leave, and sets `stage.length`. A pass gives none."""
    cdef int count
    while True:
        count = one_die_plays(stage, out) if stage.large == stage.small else two_dice_plays(stage, out)
        if count or not broken_walls(stage, stage.own):
            return count
        # Only Fevga's second wall can stand before a play. No play opens it, so its ban lapses.
        stage.banned &= STARTING_QUARTER
