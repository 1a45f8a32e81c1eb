"""The rows of the tables of plays and of cube actions, filled straight from the replay's entries."""

cimport cython
from libc.stdint cimport (
    INT8_MIN, INT16_MIN, INT32_MAX, INT32_MIN, int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t,
)
from libc.string cimport memcpy

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport OUTSIDE, held, pips, same_checkers
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.keys cimport KEY_BYTES, unary, write_key
from nardy_core.kernel.position cimport owed_die, owed_steps, position_t, progress_of, rules_of, turn_of
from nardy_core.kernel.walls cimport longest_prime
from nardy_core.position.objects cimport Position
from nardy_core.records.analysis.tables.rows cimport Rows, new_rows
from nardy_core.records.replay.script cimport LEGAL, UNCHECKED, entry_t
from nardy_core.records.replay.transcribing cimport TEXT_ROOM, write_moves
from nardy_core.records.replay.transcript cimport Transcript

from hashlib import blake2b

import numpy as np

from nardy_core.batch import POSITION
from nardy_core.records.analysis.tables.rows import fields

PHASES = ("opening", "contact", "race", "bear-off")


cdef enum:
    OPENING_PLAYS = 12  # Of both players together.
    KEY_LETTERS = 14
    LETTERS_IN_A_PLAY = 16  # A little more than the mean.

cdef const char* BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


cdef struct board_t:
    int16_t pips, opponent_pips
    int8_t phase, prime, opponent_prime

cdef list BOARD = fields(i2="pips opponent_pips", i1="phase prime opponent_prime")


cdef struct turn_t:
    int64_t line, cube
    int32_t play
    int16_t choices
    int8_t seat, cube_owner, legal, die1, die2, owed

cdef struct cube_action_t:
    int64_t line, cube
    int32_t play, game, board
    int8_t seat, cube_owner, legal

cdef list TURN = fields(i8="line cube", i4="play", i2="choices", i1="seat cube_owner legal die1 die2 owed")
cdef list CUBE_ACTION = fields(i8="line cube", i4="play game board", i1="seat cube_owner legal")


cdef struct known_side_t:
    side_t side
    uint64_t key_bits
    int pips, prime


cdef inline void learn(known_side_t* known, const side_t* side, uint32_t rules) noexcept nogil:
    known.side, known.key_bits = side[0], unary(side)
    known.pips, known.prime = pips(side), longest_prime(rules, side[0])


cdef inline void spell_key(char* letters, const known_side_t* mover, const known_side_t* waiter) noexcept nogil:
    cdef uint8_t key[KEY_BYTES]
    cdef uint32_t group, letter, bits
    write_key(key, &waiter.side, waiter.key_bits, mover.key_bits)
    for group in range(3):
        bits = key[3 * group] << 16 | key[3 * group + 1] << 8 | key[3 * group + 2]
        for letter in range(4):
            letters[4 * group + letter] = BASE64[bits >> 18 - 6 * letter & 63]
    letters[12], letters[13] = BASE64[key[9] >> 2], BASE64[key[9] << 4 & 63]


@cython.final
cdef class Boards:
    """The positions that decisions were made in, with their keys, and what kind of position each is."""

    cdef readonly Rows packed, keys, facts
    cdef known_side_t waiter  # The latest. Unless he was hit, he is the next mover.
    cdef uint32_t rules

    def __cinit__(self, Py_ssize_t expected):
        self.packed = new_rows(POSITION, sizeof(position_t), expected)
        self.keys = new_rows((np.void, KEY_LETTERS), KEY_LETTERS, expected)
        self.facts = new_rows(BOARD, sizeof(board_t), expected)

    cdef int add(self, const position_t* position, bint is_past_opening) except -1:
        cdef uint32_t turn = turn_of(position), rules = rules_of(position)
        cdef known_side_t mover = self.waiter
        if not (self.facts.length and rules == self.rules and same_checkers(mover.side, position.sides[turn])):
            learn(&mover, &position.sides[turn], rules)
        learn(&self.waiter, &position.sides[turn ^ 1], rules)
        self.rules = rules
        cdef board_t* board = <board_t*>self.facts.add()
        board.pips, board.prime = mover.pips, mover.prime
        board.opponent_pips, board.opponent_prime = self.waiter.pips, self.waiter.prime
        board.phase = is_past_opening if in_contact(position) else 2 + (not held(mover.side) & OUTSIDE)
        memcpy(self.packed.add(), position, sizeof(position_t))
        spell_key(self.keys.add(), &mover, &self.waiter)
        return 0


cdef inline Py_ssize_t opening_plays(Transcript game) noexcept:
    """A game that was set up has no opening."""
    return 0 if game.first_position is not None and not game.is_opening else OPENING_PLAYS


cdef inline int8_t owner_of(cube) except? -1:
    owner = cube.owner
    return INT8_MIN if owner is None else owner


cdef struct course_t:
    # A turn, as a game's fingerprint takes it.
    uint8_t smaller_die, larger_die
    char after[32]


@cython.final
cdef class Turns:
    """The turns whose positions are known. `sizes` counts them by game.

    A game's fingerprint is of its rolls and positions, so that names, seats and notation make no difference.
    """

    cdef readonly Boards boards
    cdef readonly Rows rows, after, text, text_offsets
    cdef readonly list sizes, fingerprints
    cdef Rows course

    def __cinit__(self, Py_ssize_t expected):
        self.boards, self.sizes, self.fingerprints = Boards(expected), [], []
        self.rows = new_rows(TURN, sizeof(turn_t), expected)
        self.after = new_rows(POSITION, sizeof(position_t), expected)
        self.text = new_rows(np.uint8, 1, expected * LETTERS_IN_A_PLAY)
        self.text_offsets = new_rows(np.int32, sizeof(int32_t), expected + 1)
        self.course = new_rows((np.void, sizeof(course_t)), sizeof(course_t), 0)
        (<int32_t*>self.text_offsets.add())[0] = 0

    def add(self, list games not None):
        cdef Scratch room = borrow_scratch()
        for game in games:
            self.course.length = 0
            self.add_game(<Transcript?>game, room.rows)
            course = self.course.data[: self.course.length * sizeof(course_t)]
            self.sizes.append(self.course.length)
            self.fingerprints.append(blake2b(course, digest_size=8).hexdigest() if course else None)

    cdef int add_game(self, Transcript game, position_t* scratch) except -1:
        """A turn has the cube of the latest note in the trail."""
        cdef Py_ssize_t index, notes = 0, next_note = game.start, opening = opening_plays(game)
        cdef int64_t value = 1
        cdef int8_t owner = INT8_MIN
        cdef const entry_t* entry
        cdef turn_t* turn
        for index in range(game.start, game.stop):
            while next_note <= index:
                next_note = game.trail[notes][0] if notes < len(game.trail) else game.stop
                if next_note <= index:
                    cube = game.trail[notes][2]
                    value, owner, notes = cube.value, owner_of(cube), notes + 1
            entry = &game.script.entries[index]
            if entry.verdict != UNCHECKED:
                turn = <turn_t*>self.rows.add()
                turn.play, turn.cube, turn.cube_owner = self.course.length, value, owner
                self.boards.add(&entry.before, turn.play >= opening)
                self.add_turn(turn, entry, scratch)
        return 0

    cdef int add_turn(self, turn_t* turn, const entry_t* entry, position_t* scratch) except -1:
        cdef int first = entry.first or owed_die(progress_of(&entry.before)), second = entry.second or first
        cdef course_t* course = <course_t*>self.course.add()
        turn.line, turn.seat, turn.die1, turn.die2 = entry.line, entry.seat, first, second
        turn.owed, turn.legal, turn.choices = owed_steps(progress_of(&entry.before)), entry.verdict == LEGAL, INT16_MIN
        if turn.legal:
            turn.choices = generator.count_successors(&entry.before, entry.first, entry.second, scratch)
        course.smaller_die, course.larger_die = min(first, second), max(first, second)
        memcpy(course.after, &entry.after, sizeof(position_t))
        memcpy(self.after.add(), &entry.after, sizeof(position_t))
        self.text.length += write_moves(entry, True, scratch, self.text.end(TEXT_ROOM))
        if self.text.length > INT32_MAX:
            raise OverflowError("too many turns for one table")
        (<int32_t*>self.text_offsets.add())[0] = self.text.length
        return 0


@cython.final
cdef class CubeActions:
    """A row's `game` is an index among the games that were added, and its `board` among the known `boards`."""

    cdef readonly Boards boards
    cdef readonly Rows rows
    cdef readonly list actions
    cdef Py_ssize_t games

    def __cinit__(self):
        self.boards, self.rows, self.actions = Boards(0), new_rows(CUBE_ACTION, sizeof(cube_action_t), 0), []

    def add(self, list games not None, list moments=None):
        """`moments` has a list for each game, to be taken in place of its own actions."""
        cdef Transcript game
        for nth in range(len(games)):
            game = <Transcript?>games[nth]
            self.add_game(game, game.cube_actions() if moments is None else moments[nth])
            self.games += 1

    cdef int add_game(self, Transcript game, list moments) except -1:
        cdef Py_ssize_t index = game.start, reached, plays = 0
        cdef cube_action_t* row
        cdef Position position
        for moment in moments:
            reached, line, seat, action, cube, position, is_legal = moment[:7]
            while index < min(reached, game.stop):
                plays += game.script.entries[index].verdict != UNCHECKED
                index += 1
            row = <cube_action_t*>self.rows.add()
            row.game, row.play, row.line, row.seat = self.games, plays, line, seat
            row.cube, row.cube_owner, row.legal = cube.value, owner_of(cube), INT8_MIN if is_legal is None else is_legal
            row.board = INT32_MIN if position is None else self.boards.packed.length
            if position is not None:
                self.boards.add(&position.packed, plays >= opening_plays(game))
            self.actions.append(action)
        return 0
