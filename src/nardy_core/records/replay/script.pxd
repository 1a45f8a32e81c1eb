cimport cython
from libc.stdint cimport uint8_t

from nardy_core.kernel.notation cimport written_t
from nardy_core.kernel.position cimport position_t


cpdef enum:
    # What an entry says. Those up to DECLARED are turns.
    PLAY  # A roll or owed dice, and the moves made. None are a pass.
    ROLL  # A roll alone: a pass, a resignation or a lost play.
    BLURRED  # A play of which only the beginning could be read.
    DECLARED  # A play that the record itself calls illegal. Its note is None, the Position left, or readings of that.
    DOUBLE, TAKE, DROP, BEAVER
    WINS, LOSES
    LOT, RESIGN, ACCEPT, REFUSE, FORFEIT
    SETUP  # Its note is an Edit, or None if it cannot be read.
    JUNK  # A sign that something is missing here.


cpdef enum:
    UNCHECKED, LEGAL, ILLEGAL


cpdef enum:
    NOBODY = 2  # The seat of an entry whose place does not tell it.
    NO_VALUE = -1
    MAX_ENTRIES = 20000  # In one game.


cdef struct entry_t:
    uint8_t act
    uint8_t seat
    uint8_t first  # The dice, which are zero where they are owed.
    uint8_t second
    int value  # Points, a cube's value, or the index of a note.
    Py_ssize_t line
    int column
    uint8_t is_loose  # A play in an exporter's notation, or a result in a place that says little of who won.
    written_t written

    # What the replay found. The rest is set only once the verdict is.
    uint8_t verdict
    uint8_t is_supplied  # Whether the replay has put in the moves, where the record has only a roll.
    uint8_t is_forced  # Whether it was the only legal play, and no pass.
    position_t before
    position_t after


@cython.final
cdef class Script:
    cdef entry_t* entries
    cdef Py_ssize_t length
    cdef Py_ssize_t room
    cdef Py_ssize_t game_start
    cdef readonly list notes  # The Python objects that entries refer to by their `value`.

    cdef int make_room(self, Py_ssize_t line) except -1
    cdef entry_t* at(self, Py_ssize_t index) except NULL
    cdef int check_range(self, Py_ssize_t start, Py_ssize_t stop) except -1
    cdef int keep(self, object note) except -1
    cpdef Py_ssize_t begin_game(self) except -1
    cpdef Py_ssize_t find(self, Py_ssize_t start, Py_ssize_t stop, bint turn) except -1
    cpdef int uncheck(self, Py_ssize_t start, Py_ssize_t stop) except -1

    cdef inline entry_t* append(self, int act, int seat, Py_ssize_t line) except NULL:
        """The entry may move at the next call."""
        if self.length == self.room or self.length - self.game_start >= MAX_ENTRIES:
            self.make_room(line)
        cdef entry_t* entry = &self.entries[self.length]
        self.length += 1
        entry.act, entry.seat, entry.line, entry.value = act, seat, line, NO_VALUE
        entry.first = entry.second = entry.column = entry.written.count = 0
        entry.verdict, entry.is_loose, entry.is_supplied = UNCHECKED, False, False
        return entry


cdef void read_moves(entry_t* entry, const char* start, const char* end) noexcept


cdef inline bint is_turn(const entry_t* entry) noexcept nogil:
    return entry.act <= DECLARED


cdef inline bint is_die(char letter) noexcept nogil:
    return c"1" <= letter <= c"6"
