"""The loops over a script's turns: checking them with the kernel, counting them, and writing them out."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

from nardy_core.position.objects cimport Position, new_position
from nardy_core.position.stages cimport explain
from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.board cimport bit, with_checkers
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.dice cimport owes_dice
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.matching cimport match_play, refusal_of_play
from nardy_core.kernel.notation cimport BAR_POINT, MAX_HOPS, hop_t, written_t
from nardy_core.kernel.paths cimport path_t, refusal_t, trace
from nardy_core.kernel.position cimport owed_die, owed_steps, position_t, progress_of, turn_of
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport start_walk, step_t, stepped, walk_t
from nardy_core.kernel.validity cimport position_fault
from nardy_core.records.replay.plain_turns cimport CHOSEN, DECLINED, take_plain_turn
from nardy_core.records.replay.script cimport BLURRED, LEGAL, PLAY, ROLL, UNCHECKED, Script, entry_t, is_turn


cdef packed struct play_row_t:
    # _PLAY_ROW in analysis/tables.py has the same fields.
    char before[32]
    char after[32]
    int64_t line
    uint16_t choices
    uint8_t seat, first, second, owed, legal


cdef inline bint open_turn(
    stage_t* stage, const entry_t* entry, const position_t* position, position_t* scratch
) noexcept nogil:
    """Settles the entry's stage, unless the game is over, or the entry has a roll just when dice are owed."""
    if (entry.first == 0) != owes_dice(position):
        return False
    return generator.settle(stage, position, entry.first, entry.second, scratch)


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


def advance(
    Script script not None, Py_ssize_t index, Py_ssize_t stop, Position start not None, int white, bint is_strict
):
    """Plays entries for as long as they are legal turns. Gives the index of the first that is not, and the position.

    `is_strict` takes away the leniencies of loose notation, and of a pass that is written as its roll alone.
    """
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
    """Why `advance` stopped at this turn, or nothing if only its notation is at fault."""
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef entry_t* entry = script.at(index)
    cdef stage_t stage
    cdef refusal_t refusal = refusal_of_play("the turn is not due")
    if open_turn(&stage, entry, &position.packed, scratch):
        refusal = match_turn(&stage, entry, scratch, is_strict)
    return explain(refusal) if refusal.why else ""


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


def tally(Script script not None, Py_ssize_t start, Py_ssize_t stop):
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


def play_rows(Script script not None, Py_ssize_t start, Py_ssize_t stop):
    """A `play_row_t` for each turn whose positions are known."""
    script.check_range(start, stop)
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef bytearray rows = bytearray((stop - start) * sizeof(play_row_t))
    cdef play_row_t* row = <play_row_t*><char*>rows
    cdef entry_t* entry
    cdef Py_ssize_t index
    for index in range(start, stop):
        entry = &script.entries[index]
        if entry.verdict == UNCHECKED:
            continue
        memcpy(row.before, &entry.before, sizeof(position_t))
        memcpy(row.after, &entry.after, sizeof(position_t))
        row.line, row.seat, row.legal = entry.line, entry.seat, entry.verdict == LEGAL
        row.choices = generator.count_successors(&entry.before, entry.first, entry.second, scratch) if row.legal else 0
        row.owed = owed_steps(progress_of(&entry.before))
        row.first = entry.first or owed_die(progress_of(&entry.before))
        row.second = entry.second or row.first
        row += 1
    return (<char*>rows)[:<char*>row - <char*>rows]


cdef void trace_steps(const entry_t* entry, written_t* written, position_t* scratch) noexcept nogil:
    """A legal play as one hop for each die, with its hits marked."""
    cdef stage_t stage
    cdef path_t path
    cdef step_t step
    cdef int made
    if not open_turn(&stage, entry, &entry.before, scratch):
        return
    trace(&stage, &entry.after, &path)
    cdef walk_t walk = start_walk(&stage)
    written.count = path.length
    for made in range(written.count):
        step = path.steps[made]
        written.hops[made] = hop_t(
            step.index + 1, max(step.index + 1 - step.die, 0), walk.blots & bit(step.index) >> step.die != 0
        )
        walk = stepped(&walk, step.index, step.die)


cdef inline char* put(char* out, const char* word) noexcept nogil:
    while word[0]:
        out[0] = word[0]
        out += 1
        word += 1
    return out


cdef inline char* put_point(char* out, int point, bint words) noexcept nogil:
    if words and point in (0, BAR_POINT):
        return put(out, <const char*>"bar" if point else <const char*>"off")
    if point > 9:
        out[0] = c"0" + point // 10
        out += 1
    out[0] = c"0" + point % 10
    return out + 1


cdef str moves_text(const entry_t* entry, bint words, position_t* scratch):
    cdef char text[MAX_HOPS * 9 + 8]  # No hop is longer than "bar/off* ".
    cdef char* out = text
    cdef written_t written = entry.written
    cdef int hop
    if entry.verdict == LEGAL:
        trace_steps(entry, &written, scratch)
    for hop in range(written.count):
        out = put_point(put(put_point(out, written.hops[hop].source, words), "/"), written.hops[hop].target, words)
        out = put(out, <const char*>"* " if written.hops[hop].marked else <const char*>" ")
    if entry.verdict != LEGAL and entry.act != PLAY and entry.act != ROLL:
        out = put(out, "??? ")
    elif not written.count and (words if entry.verdict == LEGAL else entry.act == PLAY):
        out = put(out, "pass ")
    return text[:max(out - text - 1, 0)].decode("ascii")


def cells(Script script not None, Py_ssize_t start, Py_ssize_t stop, bint words):
    """The act, seat, dice and play of each entry. `words` writes bar, off and pass, as .mat files do not."""
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef entry_t* entry
    cdef Py_ssize_t index
    script.check_range(start, stop)
    found = []
    for index in range(start, stop):
        entry = &script.entries[index]
        play = moves_text(entry, words, scratch) if is_turn(entry) else ""
        found.append((entry.act, entry.seat, entry.first, entry.second, play))
    return found


def add_plays(Script script not None, bytes befores not None, bytes rolls not None, bytes afters not None, bint white):
    """Adds a turn for each packed position, pair of dice and packed successor."""
    cdef Scratch room = borrow_scratch()
    cdef position_t* scratch = room.rows
    cdef const unsigned char* dice = rolls
    cdef Py_ssize_t index, count = len(rolls) // 2
    cdef entry_t* entry
    if not len(befores) == len(afters) == count * <Py_ssize_t>sizeof(position_t):
        raise ValueError("the positions and the rolls differ in number")
    for index in range(count):
        entry = script.append(PLAY, 0, 0)
        memcpy(&entry.before, <const char*>befores + index * sizeof(position_t), sizeof(position_t))
        memcpy(&entry.after, <const char*>afters + index * sizeof(position_t), sizeof(position_t))
        entry.first, entry.second = max(dice[0], dice[1]), min(dice[0], dice[1])
        entry.seat = white ^ turn_of(&entry.before)
        dice += 2
        if not is_successor(entry, scratch):
            script.length -= 1
            raise ValueError(f"row {index} is not a play")
        trace_steps(entry, &entry.written, scratch)


cdef bint is_successor(const entry_t* entry, position_t* scratch) noexcept nogil:
    cdef int play
    if position_fault(&entry.before).why:
        return False
    cdef bint is_roll = 1 <= entry.second <= entry.first <= 6
    if is_roll != (entry.first != 0) or is_roll == owes_dice(&entry.before):
        return False
    for play in range(generator.successors(&entry.before, entry.first, entry.second, scratch)):
        if not memcmp(&scratch[play], &entry.after, sizeof(position_t)):
            return True
    return False
