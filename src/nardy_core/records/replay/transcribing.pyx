"""A script's turns as text, and plays that were made elsewhere as its turns."""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.board cimport bit
from nardy_core.kernel.dice cimport owes_dice
from nardy_core.kernel.notation cimport BAR_POINT, hop_t, written_t
from nardy_core.kernel.paths cimport path_t, trace
from nardy_core.kernel.position cimport position_t, rules_of, turn_of
from nardy_core.kernel.rules cimport SHORT, plays_like, switches
from nardy_core.kernel.stage cimport lay_out_stage, stage_t
from nardy_core.kernel.steps cimport start_walk, step_t, stepped, walk_t
from nardy_core.kernel.validity cimport has_usual_state, position_fault
from nardy_core.position.objects cimport Position
from nardy_core.records.replay.entry_stage cimport open_turn
from nardy_core.records.replay.script cimport LEGAL, PLAY, ROLL, Script, entry_t, is_turn


cdef void trace_steps(const entry_t* entry, written_t* written, position_t* scratch) noexcept nogil:
    """A legal play as one hop for each die, with its hits marked."""
    cdef stage_t stage
    if plays_like(rules_of(&entry.before), SHORT) and has_usual_state(&entry.before):
        # The usual play, whose moves show that it uses every die. A constant compiles the other games' work away.
        lay_out_stage(&stage, &entry.before, switches(SHORT), 0, 0, entry.first, entry.second)
        if entry.written.count == <int>stage.dice:
            write_steps(&stage, &entry.after, written)
            return
    if open_turn(&stage, entry, &entry.before, scratch):
        write_steps(&stage, &entry.after, written)


cdef inline void __fastcall write_steps(
    const stage_t* stage, const position_t* after, written_t* written
) noexcept nogil:
    cdef path_t path
    cdef step_t step
    cdef int made
    trace(stage, after, &path)
    cdef walk_t walk = start_walk(stage)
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


cdef struct name_t:
    char letters[3]
    uint8_t length

cdef name_t POINT_NAMES[2][BAR_POINT + 1]  # In numbers alone, and with words.


cdef int name_points() except -1:
    cdef int point, words
    for words in range(2):
        for point in range(BAR_POINT + 1):
            name = ({0: "off", BAR_POINT: "bar"} if words else {}).get(point, str(point)).encode()
            memcpy(POINT_NAMES[words][point].letters, <const char*>name, len(name))
            POINT_NAMES[words][point].length = len(name)
    return 0

name_points()


cdef inline char* put_point(char* out, int point, bint words) noexcept nogil:
    """It may write two bytes past its end. No branch is taken, since none could be predicted."""
    memcpy(out, POINT_NAMES[words != 0][point].letters, 3)
    return out + POINT_NAMES[words != 0][point].length


cdef str moves_text(const entry_t* entry, bint words, position_t* scratch):
    cdef char text[TEXT_ROOM]
    return text[:write_moves(entry, words, scratch, text)].decode("ascii")


cdef Py_ssize_t write_moves(const entry_t* entry, bint words, position_t* scratch, char* text) noexcept nogil:
    """Gives the length."""
    cdef char* out = text
    cdef written_t written = entry.written
    cdef int hop
    if entry.verdict == LEGAL:
        trace_steps(entry, &written, scratch)
    for hop in range(written.count):
        out = put_point(put(put_point(out, written.hops[hop].source, words), "/"), written.hops[hop].target, words)
        out[0] = c"*"
        out = put(out + (written.hops[hop].marked != 0), " ")
    if entry.verdict != LEGAL and entry.act != PLAY and entry.act != ROLL:
        out = put(out, "??? ")
    elif not written.count and (words if entry.verdict == LEGAL else entry.act == PLAY):
        out = put(out, "pass ")
    return max(out - text - 1, 0)


def steps_text(Position before not None, roll, bytes after not None):
    """The play that leaves a packed position, as `cells` writes it in words."""
    cdef Scratch room = borrow_scratch()
    cdef entry_t entry
    entry.act, entry.verdict, entry.before, entry.written.count = PLAY, LEGAL, before.packed, 0
    entry.first, entry.second = roll or (0, 0)
    if <size_t>len(after) == sizeof(position_t):
        memcpy(&entry.after, <const char*>after, sizeof(position_t))
        if is_successor(&entry, room.rows):
            return moves_text(&entry, True, room.rows)
    raise ValueError("it is not a play")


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
