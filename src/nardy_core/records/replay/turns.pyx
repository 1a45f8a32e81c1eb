"""The loops that check a script's turns with the kernel, and count them."""

from libc.stdint cimport int64_t, uint64_t

from nardy_core.position.objects cimport Position, new_position
from nardy_core.position.stages cimport explain
from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.board cimport with_checkers
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.matching cimport match_play, refusal_of_play
from nardy_core.kernel.notation cimport BAR_POINT, hop_t, written_t
from nardy_core.kernel.paths cimport refusal_t
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport start_walk, stepped, walk_t
from nardy_core.kernel.validity cimport position_fault
from nardy_core.records.replay.entry_stage cimport open_turn
from nardy_core.records.replay.plain_turns cimport CHOSEN, DECLINED, take_plain_turn
from nardy_core.records.replay.script cimport BLURRED, LEGAL, PLAY, Script, entry_t, is_turn


cdef inline bint has_star(const written_t* written) noexcept nogil:
    cdef int hop
    for hop in range(written.count):
        if written.hops[hop].marked:
            return True
    return False


cdef inline refusal_t match_turn(
    const stage_t* stage, const entry_t* entry, position_t* child, bint is_strict
) noexcept nogil:
    cdef refusal_t refusal = match_play(stage, &entry.written, child)
    cdef written_t unmarked
    cdef int hop
    if not refusal.why or is_strict:
        return refusal
    # A star in the wrong place is a slip of the pen, not of the player.
    unmarked = entry.written
    for hop in range(unmarked.count):
        unmarked.hops[hop].marked = False
    return match_play(stage, &unmarked, child)


cpdef tuple advance(Script script, Py_ssize_t index, Py_ssize_t stop, Position start, int white, bint is_strict):
    """Plays entries for as long as they are legal turns. Gives the index of the first that is not, and the position.

    `is_strict` takes away the leniencies of loose notation, and of a pass that is written as its roll alone.
    """
    if script is None or start is None:
        raise TypeError("expected a Script and a Position")
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef position_t position = start.packed
    cdef stage_t stage
    cdef entry_t* entry
    cdef int taken
    script.check_range(index, stop)
    while index < stop:
        entry = &script.entries[index]
        if entry.act > BLURRED or entry.seat != white ^ <int>turn_of(&position):
            break
        if is_strict and (entry.act != PLAY or entry.is_loose):
            break
        taken = DECLINED if is_strict and has_star(&entry.written) else take_plain_turn(entry, &position)
        if taken == DECLINED:
            if not open_turn(&stage, entry, &position, scratch):
                break
            if match_turn(&stage, entry, &entry.after, is_strict).why:
                break
        entry.verdict, entry.before = LEGAL, position
        entry.is_forced = (
            taken != CHOSEN and not is_pass(entry)
            and generator.count_successors(&position, entry.first, entry.second, scratch) == 1
        )
        position = entry.after
        index += 1
    return index, new_position(&position)


def broken_rule(Script script not None, Py_ssize_t index, Position position not None, bint is_strict):
    """Why `advance` stopped at this turn, or None if only its notation is at fault."""
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef entry_t* entry = script.at(index)
    cdef stage_t stage
    cdef refusal_t refusal = refusal_of_play("the turn is not due")
    if open_turn(&stage, entry, &position.packed, scratch):
        refusal = match_turn(&stage, entry, scratch, is_strict)
    return explain(refusal, &position.packed, "own") if refusal.why else None


def as_played(Script script not None, Py_ssize_t index, Position position not None):
    """The position after an illegal play, or None if its moves cannot be made or leave the next turn in doubt."""
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef entry_t* entry = script.at(index)
    cdef stage_t stage
    cdef hop_t hop
    cdef int number, point
    cdef int change[BAR_POINT + 1]
    if not open_turn(&stage, entry, &position.packed, scratch) or stage.carries:
        return None
    cdef walk_t walk = start_walk(&stage), landed
    for point in range(BAR_POINT + 1):
        change[point] = 0
    for number in range(entry.written.count):
        hop = entry.written.hops[number]
        if hop.source == 0 or hop.target == BAR_POINT:
            return None
        change[hop.source] -= 1
        change[hop.target] += 1
        if hop.target:
            landed = stepped(&walk, hop.target, 1)  # Any step on to the point does the same to the opponent.
            walk.theirs, walk.blots = landed.theirs, landed.blots
    for point in range(1, BAR_POINT + 1):
        if <int>nibble_at(&stage.mine, point - 1) + change[point] < 0:
            return None
    for point in range(1, BAR_POINT + 1):
        walk.mine = with_checkers(walk.mine, point - 1, <uint64_t><int64_t>change[point])
    cdef position_t child = finish_walk(&stage, &walk)
    return None if position_fault(&child).why else new_position(&child)


cdef inline bint is_pass(const entry_t* entry) noexcept nogil:
    return entry.verdict == LEGAL and not entry.written.count


cdef (int, int, int, int) tally(Script script, Py_ssize_t start, Py_ssize_t stop) except *:
    """How many rolls, legal plays, forced plays and passes there are. A pass does not count as forced."""
    cdef int rolls = 0, legal = 0, forced = 0, passes = 0
    cdef entry_t* entry
    cdef Py_ssize_t index
    script.check_range(start, stop)
    for index in range(start, stop):
        entry = &script.entries[index]
        rolls += is_turn(entry) and entry.first != 0
        if entry.verdict == LEGAL:
            legal += 1
            passes += is_pass(entry)
            forced += entry.is_forced
    return rolls, legal, forced, passes
