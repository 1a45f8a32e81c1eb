"""What records say, entry by entry, in one C array. Every reader fills a Script, and the replay runs over it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint8_t

from nardy_core.position.objects cimport Position, new_position
from nardy_core.kernel.notation cimport BAR_POINT, MAX_HOPS, cursor_t, hop_t, read_play, take, take_word, written_t

from nardy_core.records._errors import RecordError


cdef void read_moves(entry_t* entry, const char* start, const char* end) noexcept:
    """Reads what follows a roll, and decides which kind of turn the entry is."""
    cdef cursor_t cursor = cursor_t(start, end)
    entry.is_loose = True
    if not read_play(&cursor, &entry.written):
        entry.act = PLAY if entry.written.count else ROLL
        entry.is_loose = drop_unused_dice(&entry.written)
    elif entry.written.count:
        entry.act = BLURRED
    elif take_word(&cursor, "pass"):
        entry.act, entry.is_loose = PLAY, end - start != len(b"pass")
    elif take_word(&cursor, "cannot") or take_word(&cursor, "can't"):
        entry.act = PLAY
    else:
        entry.act = ROLL if take(&cursor, c"?") else BLURRED


cdef inline bint drop_unused_dice(written_t* written) noexcept:
    """Takes out each `0/0`, and tells whether there was one."""
    cdef int hop, count = written.count
    cdef int kept = 0
    for hop in range(count):
        if written.hops[hop].source or written.hops[hop].target:
            if kept != hop:
                written.hops[kept] = written.hops[hop]
            kept += 1
    written.count = kept
    return kept < count


@cython.final
cdef class Script:
    """The entries of many games. A game is a range of them."""

    def __cinit__(self):
        self.notes = []

    def __dealloc__(self):
        PyMem_Free(self.entries)

    def __len__(self):
        return self.length

    cdef int make_room(self, Py_ssize_t line) except -1:
        if self.length - self.game_start >= MAX_ENTRIES:
            raise RecordError(f"a game has more than {MAX_ENTRIES:,} entries", line)
        cdef entry_t* entries = <entry_t*>PyMem_Realloc(self.entries, (2 * self.room + 256) * sizeof(entry_t))
        if not entries:
            raise MemoryError
        self.entries, self.room = entries, 2 * self.room + 256
        return 0

    cdef entry_t* at(self, Py_ssize_t index) except NULL:
        self.check_range(index, index + 1)
        return &self.entries[index]

    cdef int check_range(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        if not 0 <= start <= stop <= self.length:
            raise IndexError(f"no entries {start} to {stop} in a script of {self.length}")
        return 0

    cdef int keep(self, object note) except -1:
        self.notes.append(note)
        return len(self.notes) - 1

    cpdef int uncheck(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Forgets what a replay found, and the moves that it supplied."""
        cdef Py_ssize_t index
        cdef entry_t* entry
        self.check_range(start, stop)
        for index in range(start, stop):
            entry = &self.entries[index]
            entry.verdict = UNCHECKED
            if entry.is_supplied:
                entry.act, entry.written.count, entry.is_supplied = ROLL, 0, False
        return 0

    cpdef Py_ssize_t begin_game(self) except -1:
        """The index of the next entry, from which MAX_ENTRIES counts."""
        self.game_start = self.length
        return self.length

    def add(self, uint8_t act, uint8_t seat, Py_ssize_t line, roll=None, int value=NO_VALUE):
        cdef uint8_t first, second
        first, second = roll or (0, 0)
        if act > JUNK or seat > NOBODY or first > 6 or second > 6 or (first == 0) != (second == 0):
            raise ValueError("not an entry")
        cdef entry_t* entry = self.append(act, seat, line)
        entry.first, entry.second, entry.value = first, second, value

    def add_plain_turn(self, str event not None, Py_ssize_t line):
        """Adds an event of a saved game if it has the usual form, as `0 6-3: 24/15` does, and tells whether it had."""
        cdef bytes raw = event.encode("ascii", "replace")
        cdef const char* text = raw
        if not (len(raw) > 7 and text[0] in b"01" and is_die(text[2]) and is_die(text[4])):
            return False
        if not (text[1] == c" " and text[3] == c"-" and text[5] == c":" and text[6] == c" "):
            return False
        cdef entry_t* entry = self.append(PLAY, text[0] - c"0", line)
        entry.first, entry.second = text[2] - c"0", text[4] - c"0"
        read_moves(entry, text + 7, text + len(raw))
        return True

    def set_moves(self, Py_ssize_t index, str play not None):
        cdef bytes raw = play.encode("ascii", "replace")
        read_moves(self.at(index), raw, <const char*>raw + len(raw))

    def supply_moves(self, Py_ssize_t index, str play not None):
        cdef bint is_loose = self.at(index).is_loose
        self.set_moves(index, play)
        self.entries[index].is_supplied, self.entries[index].is_loose = True, is_loose

    def add_edit(self, edit, Py_ssize_t line):
        cdef int note = self.keep(edit)
        self.append(SETUP, NOBODY, line).value = note

    def replace_with_edit(self, Py_ssize_t index, edit):
        cdef entry_t* entry = self.at(index)
        entry.act, entry.seat, entry.value = SETUP, NOBODY, self.keep(edit)
        entry.first = entry.second = entry.written.count = 0

    def declare(self, Py_ssize_t index, note):
        """Calls a turn illegal on the record's own word."""
        cdef entry_t* entry = self.at(index)
        entry.act, entry.value = DECLARED, self.keep(note)

    def entry(self, Py_ssize_t index):
        """Act, seat, line, value and roll."""
        cdef entry_t* entry = self.at(index)
        return entry.act, entry.seat, entry.line, entry.value, (entry.first, entry.second) if entry.first else None

    def is_loose(self, Py_ssize_t index):
        return self.at(index).is_loose != 0

    def moves(self, Py_ssize_t index):
        """Each written move's source and target."""
        cdef written_t* written = &self.at(index).written
        return [(written.hops[hop].source, written.hops[hop].target) for hop in range(written.count)]

    def verdict(self, Py_ssize_t index):
        """The verdict on a turn, with the positions before and after it unless it is unchecked."""
        cdef entry_t* entry = self.at(index)
        if entry.verdict == UNCHECKED:
            return UNCHECKED, None, None
        return entry.verdict, new_position(&entry.before), new_position(&entry.after)

    def condemn(self, Py_ssize_t index, Position before not None, Position after not None):
        cdef entry_t* entry = self.at(index)
        entry.verdict, entry.before, entry.after = ILLEGAL, before.packed, after.packed

    cpdef Py_ssize_t find(self, Py_ssize_t start, Py_ssize_t stop, bint turn) except -1:
        """The first entry that is a turn, or the first that is not. `stop` if there is none."""
        self.check_range(start, stop)
        while start < stop and is_turn(&self.entries[start]) != turn:
            start += 1
        return start

    def uses_cube(self, Py_ssize_t start, Py_ssize_t stop):
        """Whether an entry offers the cube, or sets it."""
        cdef Py_ssize_t index
        self.check_range(start, stop)
        for index in range(start, stop):
            if self.entries[index].act in (DOUBLE, BEAVER):
                return True
            if self.entries[index].act == SETUP and (edit := self.notes[self.entries[index].value]) and edit.cube_value:
                return True
        return False

    def excerpt(self, Py_ssize_t start, Py_ssize_t stop):
        """A script of these entries alone."""
        self.check_range(start, stop)
        return script_of([self.fields(index) for index in range(start, stop)])

    def __reduce__(self):
        return script_of, ([self.fields(index) for index in range(self.length)],)

    def fields(self, Py_ssize_t index):
        """All that an entry holds, with its note in place of the note's index."""
        cdef entry_t* entry = self.at(index)
        act, seat, line, value, roll = self.entry(index)
        hops = (<const char*>entry.written.hops)[:entry.written.count * sizeof(hop_t)]
        flags = entry.column, entry.is_loose, entry.is_supplied, entry.verdict == LEGAL and entry.is_forced
        return act, seat, line, roll, self.notes[value] if has_note(act) else value, hops, flags, self.verdict(index)


cdef inline bint has_note(int act) noexcept:
    return act == DECLARED or act == SETUP


# Stored pickles name this function, so it keeps its name and its argument.
def script_of(entries):
    cdef Script script = Script()
    cdef entry_t* entry
    cdef int hop
    for act, seat, line, roll, value, hops, flags, (verdict, before, after) in entries:
        if len(hops) > 3 * MAX_HOPS or max(hops, default=0) > BAR_POINT:
            raise ValueError("not an entry")
        script.add(act, seat, line, roll, script.keep(value) if has_note(act) else value)
        entry = script.at(script.length - 1)
        entry.column, entry.is_loose, entry.is_supplied, entry.is_forced = flags
        entry.written.count = len(hops) // 3
        for hop in range(entry.written.count):
            entry.written.hops[hop] = hop_t(hops[3 * hop], hops[3 * hop + 1], hops[3 * hop + 2])
        if verdict != UNCHECKED:
            script.condemn(script.length - 1, before, after)
            entry.verdict = verdict
    return script
