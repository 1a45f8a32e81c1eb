"""Other engines' boards in, and their results out.

The mover is packed as Black under the ending 'draw', where he still moves once White has borne off: both engines
list plays in such a position.
"""

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Check
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_New
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from nardy_core.position.objects cimport Position
from nardy_core.position.packing cimport clamped
from nardy_core.kernel.bits cimport lowest_index, nibble_at, side_t
from nardy_core.kernel.board cimport BAR_INDEX, CHECKERS, same_checkers, with_checkers
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport FREE_THREADED, Scratch, borrow_scratch
from nardy_core.kernel.keys cimport KEY_BYTES, unary, write_key
from nardy_core.kernel.paths cimport path_t, trace
from nardy_core.kernel.position cimport BLACK, WHITE, position_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.validity cimport fault_t, position_fault

from binascii import a2b_base64
from operator import index

from nardy_core.errors import InvalidPositionError, InvalidRollError, NotationError, excerpt


cdef enum:
    WAITER = WHITE
    MOVER = BLACK
    PLACES = BAR_INDEX + 1
    KEY_LETTERS = 2 * KEY_BYTES


cdef position_t EMPTY = (<Position>Position({}, {}, rules="short", turn=MOVER, ending="draw")).packed
cdef object ZERO = 0  # What most points hold.
cdef tuple SIGNED_COUNTS = tuple(range(-<int>CHECKERS, <int>CHECKERS + 1))

# Only the GIL guards these two.
cdef tuple last_waiter = None
cdef uint8_t last_waiter_counts[PLACES]


cdef inline Py_ssize_t count_in(object number) except? -1:
    return 0 if number is ZERO else clamped(number)


cdef uint32_t checked_die(object die) except 0:
    cdef Py_ssize_t pips = clamped(die)
    if not 1 <= pips <= 6:
        raise InvalidRollError(f"a die shows 1 to 6, not {excerpt(die)}")
    return <uint32_t>pips


cdef tuple items_of(object sequence, Py_ssize_t length, str what):
    if not PySequence_Check(sequence):
        raise TypeError(f"{what} is a sequence of {length}, not {type(sequence).__name__}")
    if len(sequence) == length:
        items = tuple(sequence)
        if len(items) == length:
            return items
    raise InvalidPositionError(f"{what} is a sequence of {length}, not of {len(sequence)}")


cdef inline int place(side_t* side, uint32_t at, Py_ssize_t count) except -1:
    if not 0 <= count <= CHECKERS:
        raise InvalidPositionError(f"a point holds 0 to 15 checkers (a side's {at + 1} does not)")
    side[0] = with_checkers(side[0], at, count)
    return 0


cdef int generate(const position_t* position, uint32_t first, uint32_t second, position_t* children) except -1:
    """Checks the board. Where nothing can move, even for ever, the one child has the same checkers."""
    cdef fault_t fault = position_fault(position)
    if fault.why:
        raise InvalidPositionError(fault.why.decode())
    cdef int count = generator.successors(position, first, second, children)
    if not count:
        children[0] = position[0]
    return count or 1


cdef inline str key_of(const position_t* child, const side_t* waiter, uint64_t waiter_bits):
    """`waiter` and its `unary` are from before the play, which changes them only by a hit."""
    cdef uint32_t at
    cdef uint8_t packed[<int>KEY_BYTES]
    cdef str key = PyUnicode_New(KEY_LETTERS, 127)
    cdef uint8_t* letters = PyUnicode_1BYTE_DATA(key)
    if not same_checkers(waiter[0], child.sides[WAITER]):
        waiter_bits = unary(&child.sides[WAITER])
    write_key(packed, waiter, waiter_bits, unary(&child.sides[MOVER]))
    for at in range(<uint32_t>KEY_BYTES):
        letters[2 * at], letters[2 * at + 1] = c"A" + (packed[at] >> 4), c"A" + (packed[at] & 15)
    return key


cdef tuple steps_to(const stage_t* stage, const position_t* child):
    cdef path_t path
    cdef int made, source
    trace(stage, child, &path)
    steps = []
    for made in range(<int>path.length):
        source = path.steps[made].index + 1
        steps.append((source, max(source - <int>path.steps[made].die, 0)))
    return tuple(steps)


def moves(board, die1, die2, verbose=0, /):
    """The position key after each legal play, or with `verbose` pairs of that key and the play's (from, to) steps.

    `board` is the waiting side's 25 counts and then the mover's, each from its own 1 point to its bar.
    """
    cdef position_t position = EMPTY
    cdef Scratch scratch = borrow_scratch()
    cdef position_t* children = scratch.rows
    cdef stage_t stage
    cdef int side, at
    cdef tuple counts, sides = items_of(board, 2, "a board")
    for side in range(2):
        counts = items_of(sides[side], PLACES, "a side of a board")
        for at in range(PLACES):
            place(&position.sides[side], at, count_in(counts[at]))
    cdef uint32_t first = checked_die(die1), second = checked_die(die2)
    cdef bint with_steps = index(verbose) != 0
    if with_steps and not position_fault(&position).why:
        generator.settle(&stage, &position, first, second, children)
    cdef int count = generate(&position, first, second, children)
    if same_checkers(children[0].sides[MOVER], position.sides[MOVER]):
        return ()
    cdef tuple found = PyTuple_New(count)
    cdef uint64_t waiter_bits = unary(&position.sides[WAITER])
    cdef object entry
    for at in range(count):
        entry = key_of(&children[at], &position.sides[WAITER], waiter_bits)
        if with_steps:
            entry = entry, steps_to(&stage, &children[at])
        Py_INCREF(entry)
        PyTuple_SET_ITEM(found, at, entry)
    return found


cdef inline object signed_count(int count):
    return <object>PyTuple_GET_ITEM(SIGNED_COUNTS, count + CHECKERS)


cdef tuple counts_tuple(const uint8_t* counts):
    cdef tuple side = PyTuple_New(PLACES)
    cdef int at
    for at in range(PLACES):
        count = signed_count(counts[at])
        Py_INCREF(count)
        PyTuple_SET_ITEM(side, at, count)
    return side


cdef tuple waiter_tuple(const uint8_t* counts):
    """The keys of one roll mostly share the waiting side, and making its tuple would be nearly half of the work."""
    global last_waiter
    if FREE_THREADED:
        return counts_tuple(counts)
    if last_waiter is None or memcmp(counts, last_waiter_counts, PLACES):
        last_waiter = counts_tuple(counts)
        memcpy(last_waiter_counts, counts, PLACES)
    return last_waiter


cdef bint read_key(str key, uint8_t* packed) except -1:
    """Whether this is a key or a Position ID. They spell the same ten bytes, in letters from A to P or in base64."""
    cdef uint32_t high, low
    cdef int at
    if len(key) == KEY_LETTERS:
        for at in range(KEY_BYTES):
            high, low = <uint32_t><Py_UCS4>key[2 * at] - c"A", <uint32_t><Py_UCS4>key[2 * at + 1] - c"A"
            if high | low > 15:
                return False
            packed[at] = high << 4 | low
        return True
    try:
        decoded = a2b_base64(key + "==", strict_mode=True)
    except ValueError:
        return False
    if len(decoded) == KEY_BYTES:
        memcpy(packed, <const char*>decoded, KEY_BYTES)
    return len(decoded) == KEY_BYTES


def board_from_position_key(key, /):
    """The board that a key of 20 letters or a Position ID of 14 stands for, as two tuples of 25 counts."""
    if not isinstance(key, str):
        raise TypeError(f"a position key is a str, not {type(key).__name__}")
    cdef uint8_t packed[<int>KEY_BYTES]
    cdef uint8_t counts[2 * PLACES]
    cdef uint32_t ones, seen = 0, where
    cdef int at
    cdef uint32_t totals[2]
    if not read_key(<str>key, packed):
        raise NotationError(f"a position key is 20 letters from A to P or a Position ID of 14, not {excerpt(key)}")
    totals[0] = totals[1] = 0
    for at in range(2 * PLACES):
        counts[at] = 0
    for at in range(KEY_BYTES):
        ones = packed[at]
        while ones:
            # A checker stands as many places on as there are zeros before it.
            where = 8 * at + lowest_index(ones) - seen
            ones &= ones - 1
            seen += 1
            if where >= 2 * PLACES:
                raise NotationError(f"the position key {excerpt(key)} holds checkers beyond the last point")
            counts[where] += 1
            totals[where >= PLACES] += 1
    if max(totals[0], totals[1]) > CHECKERS:
        raise NotationError(f"the position key {excerpt(key)} gives a side more than 15 checkers")
    return waiter_tuple(counts), counts_tuple(counts + <int>PLACES)


cdef list signed_board(const position_t* position):
    cdef const side_t* mover = &position.sides[MOVER]
    cdef const side_t* waiter = &position.sides[WAITER]
    cdef list board = PyList_New(PLACES + 1)
    cdef int point, count
    for point in range(PLACES + 1):
        if point == 0 or point == PLACES:
            count = nibble_at(mover if point else waiter, BAR_INDEX)
        else:
            count = <int>nibble_at(mover, point - 1) - <int>nibble_at(waiter, BAR_INDEX - point)
        entry = signed_count(count)
        Py_INCREF(entry)
        PyList_SET_ITEM(board, point, entry)
    return board


def possible_moves(board, die1, die2):
    """The board after each legal play, still as the mover sees it. Where nothing moves, that is the board itself.

    `board` is 26 counts: the opponent's bar, the mover's points 1 to 24 with the opponent's checkers negative, and
    the mover's bar.
    """
    cdef position_t position = EMPTY
    cdef Scratch scratch = borrow_scratch()
    cdef position_t* children = scratch.rows
    cdef tuple counts = items_of(board, PLACES + 1, "a board")
    cdef Py_ssize_t count
    cdef int at
    place(&position.sides[WAITER], BAR_INDEX, count_in(counts[0]))
    for at in range(PLACES):
        count = count_in(counts[at + 1])
        if count < 0 and at < BAR_INDEX:
            place(&position.sides[WAITER], BAR_INDEX - 1 - at, -max(count, -<int>CHECKERS - 1))
        else:
            place(&position.sides[MOVER], at, count)
    count = generate(&position, checked_die(die1), checked_die(die2), children)
    return [signed_board(&children[at]) for at in range(count)]
