"""Position and Play: one position at a time."""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint32_t
from libc.string cimport memcmp, memcpy

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport FREE_THREADED, Scratch, borrow_scratch
from nardy_core.kernel.bits cimport side_high
from nardy_core.kernel.board cimport held, pips
from nardy_core.kernel.dice cimport dice_t, owes_dice
from nardy_core.kernel.identity cimport position_hash
from nardy_core.kernel.notation cimport written_t
from nardy_core.kernel.outcome cimport borne_off, is_borne_off, most_to_lose
from nardy_core.kernel.position cimport (
    INHERITED, REROLLING, WHITE, ending_of, mix_of, position_t, progress_of, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport HITS, full_side, has_koks
from nardy_core.kernel.setting_up cimport mark_early_rolls
from nardy_core.kernel.walls cimport closed_route, longest_prime
from nardy_core.position.packing cimport owed_dice, pack_board, pack_fields, require_valid, side_index, unpack_fields
from nardy_core.position.points cimport Points, points_in
from nardy_core.position.stages cimport dice_for, numbers_for, outcome_object, play_written, read_written, steps_between

import re
from functools import lru_cache

from nardy_core.position import _text
from nardy_core.position._notation import write_play
from nardy_core.position._rule_sets import mix_named, rule_set, rule_set_of_mix
from nardy_core._language import refusal
from nardy_core._values import Ending, Side
from nardy_core.errors import IllegalPlayError, InvalidPositionError

cdef tuple SIDES = tuple(Side)
cdef tuple ENDINGS = tuple(Ending)
# Python keeps one object for each small integer, so a die is known by its address.
cdef tuple DICE = (1, 2, 3, 4, 5, 6)


cdef Position new_position(const position_t* packed):
    cdef Position position = Position.__new__(Position)
    position.packed = packed[0]
    return position


cdef inline Play new_play(const position_t* before, dice_t dice, const position_t* after):
    cdef Play play = Play.__new__(Play)
    play.before, play.dice, play.after = before[0], dice, after[0]
    return play


# Borrowing scratch would add a twentieth to the time of `plays`, so one block is kept here. Only the GIL guards it.
cdef Scratch spare_scratch = None


cdef inline list list_plays(const position_t* before, dice_t dice):
    global spare_scratch
    cdef Scratch children = borrow_scratch() if FREE_THREADED or spare_scratch is None else spare_scratch
    if not FREE_THREADED:
        spare_scratch = None  # Making an object can run a finalizer, which may come here too.
    cdef int at, count = generator.successors(before, dice.large, dice.small, children.rows)
    cdef list plays = PyList_New(count)
    for at in range(count):
        play = new_play(before, dice, &children.rows[at])
        Py_INCREF(play)
        PyList_SET_ITEM(plays, at, play)
    if not FREE_THREADED:
        spare_scratch = children
    return plays


cdef inline bint same(const position_t* a, const position_t* b) noexcept:
    return memcmp(a, b, sizeof(position_t)) == 0


cdef inline Py_hash_t hash_of(const position_t* packed) noexcept:
    return <size_t>position_hash(packed) >> 1


cdef inline Points points_of(const position_t* packed, int side, object numbering):
    return points_in(rules_of(packed), side, numbering)


@lru_cache(256)
def _game_named(rules, ending):
    return mix_named(rules), ENDINGS.index(_text.read_ending(ending))


cdef inline uint32_t plain_die(object die) noexcept:
    cdef uint32_t face, found = 0
    for face in range(6):
        found += (face + 1) * (die is DICE[face])
    return found


cdef inline int quick_dice_for(const position_t* position, object roll, dice_t* dice) except -1:
    """`dice_for`, without a Python call for the usual tuple of two dice."""
    cdef uint32_t first, second
    if type(roll) is tuple and len(<tuple>roll) == 2 and not owes_dice(position):
        first, second = plain_die((<tuple>roll)[0]), plain_die((<tuple>roll)[1])
        if first and second:
            dice[0] = dice_t(max(first, second), min(first, second))
            return 0
    return dice_for(position, roll, dice)


@cython.freelist(64)
cdef class Position:
    """All that checker play depends on: the checkers, the rule set, the ending, and the turn. Immutable.

    `white` and `black` map points to counts, in each side's own numbering unless another is named. The bar is 25,
    and checkers that are not listed have been borne off. Either may also be a list of the 24 points' counts, or of the
    26 that `counts` gives.
    """

    def __init__(self, white, black, *, rules="classic", turn=0, ending="normal", numbering="own"):
        cdef position_t packed
        is_text = isinstance(rules, str) and isinstance(ending, str)
        mix, way_to_end = (_game_named if is_text else _game_named.__wrapped__)(rules, ending)
        pack_board(white, black, mix, way_to_end, side_index(turn), numbering, &packed)
        mark_early_rolls(&packed)
        require_valid(&packed, "")
        # A position that has been made holds its format version here, and `__init__` must not change it again.
        if side_high(self.packed.sides[WHITE]):
            raise TypeError("a Position is immutable")
        self.packed = packed

    @staticmethod
    def start(rules="classic", ending="normal"):
        """The position that a game of this rule set starts from."""
        side = _text.read_side(rule_set(rules).start)
        return Position(side, side, rules=rules, ending=ending)

    @staticmethod
    def parse(text):
        """Read position text, such as "classic 24:14,18/24:15 b". `str` gives it back."""
        cdef position_t packed
        pack_fields(_text.read(text), &packed)
        return new_position(&packed)

    @staticmethod
    def from_bytes(raw):
        """Read and check the 32 bytes of a packed position."""
        cdef bytes data = memoryview(raw).tobytes()
        cdef position_t packed
        if len(data) != sizeof(position_t):
            raise InvalidPositionError(f"a packed position is 32 bytes, not {len(data)}")
        memcpy(&packed, <const char*>data, sizeof(position_t))
        require_valid(&packed, "")
        return new_position(&packed)

    def to_bytes(self):
        """The packed position: 32 bytes, as in a row of a batch."""
        return (<const char*>&self.packed)[:sizeof(position_t)]

    @property
    def rules(self):
        """The name of the rule set, with its house rules."""
        return rule_set_of_mix(mix_of(&self.packed)).name

    @property
    def ending(self):
        """What bearing off the last checker brings."""
        return ENDINGS[ending_of(&self.packed)]

    @property
    def turn(self):
        """The side that must play. In the variants the sides need not alternate."""
        return SIDES[turn_of(&self.packed)]

    @property
    def owed(self):
        """The dice that this stage must play without rolling, or () when a roll is due."""
        return owed_dice(&self.packed)

    @property
    def is_inherited(self):
        """Whether the owed dice are the opponent's leftovers."""
        return progress_of(&self.packed) & INHERITED != 0

    @property
    def is_reroll(self):
        """Whether the roll that is due is the second of its turn."""
        return progress_of(&self.packed) & REROLLING != 0

    @property
    def is_last_roll(self):
        """Whether White has finished and Black has one roll to draw."""
        return not held(self.packed.sides[WHITE]) and not is_borne_off(&self.packed)

    def checkers(self, side, numbering="own"):
        """A side's checkers as {point: count}, from the rearmost on. The bar is 25."""
        cdef int whose = side_index(side)
        return points_of(&self.packed, whose, numbering).by_point(&self.packed.sides[whose])

    def counts(self, side, numbering="own"):
        """A side's checkers as a list of 26: those borne off, those on each point, and those on the bar."""
        cdef int whose = side_index(side), full = full_side(rules_of(&self.packed))
        return points_of(&self.packed, whose, numbering).counts(&self.packed.sides[whose], full)

    def renumber(self, value, to="own", *, source="own", side=None):
        """A point, a Step, a sequence of steps, a play's notation or {point: count}, taken to another numbering.

        They are those of the side on turn, unless `side` says whose. The bar stays 25, and off stays 0.
        """
        cdef written_t written
        if isinstance(value, str):
            read_written(value, &written)
        return renumbering_in(self, self.turn if side is None else side, source, to).of(value)

    def borne_off(self, side):
        """How many of a side's checkers have left the board."""
        return borne_off(&self.packed, side_index(side))

    def pips(self, side):
        """The pips that a side needs to bear everything off."""
        return pips(&self.packed.sides[side_index(side)])

    def walls(self, side):
        """Each run of six or more points that a side closes, in its own numbering, as the opponent meets them."""
        cdef uint32_t rules = rules_of(&self.packed)
        route = f"{closed_route(rules, self.packed.sides[side_index(side)]):024b}"
        runs = [range(24 - run.start(), 24 - run.end(), -1) for run in re.finditer("1{6,}", route)]
        if rules & HITS:
            return [tuple(reversed(run)) for run in reversed(runs)]
        return [tuple([(point + 11) % 24 + 1 for point in run]) for run in runs]

    def longest_prime(self, side):
        """The most points in a row, on the opponent's route, that a side closes."""
        return longest_prime(rules_of(&self.packed), self.packed.sides[side_index(side)])

    def plays(self, roll=None):
        """Every legal play, one for each position that can result. Give no roll when dice are owed.

        The list holds one pass where nothing moves, and is empty only when the game is over.
        """
        cdef dice_t dice
        quick_dice_for(&self.packed, roll, &dice)
        return list_plays(&self.packed, dice)

    def find_play(self, text, roll=None, *, numbering="own"):
        """The legal Play that this notation means. An illegal one raises an error that names the broken rule."""
        cdef position_t child
        cdef dice_t dice
        quick_dice_for(&self.packed, roll, &dice)
        play_written(&self.packed, text, numbering, dice, &child)
        return new_play(&self.packed, dice, &child)

    def play(self, play, roll=None, *, numbering="own"):
        """The position after a Play, or after a play in notation. Either is checked."""
        cdef dice_t dice
        cdef Play known
        if isinstance(play, Play):
            known = play
            quick_dice_for(&self.packed, roll, &dice)
            if not same(&known.before, &self.packed):
                raise foreign_play_error(known.notation(numbering))
            if known.dice.large == dice.large and known.dice.small == dice.small:
                return new_position(&known.after)
            play = known.notation(numbering)
        return self.find_play(play, roll, numbering=numbering).position

    def begin(self, roll=None):
        """A Draft with no steps yet, for making a play one step at a time."""
        from nardy_core.position._draft import begin
        return begin(self, roll)

    def outcome(self):
        """The result of the game, or None while it goes on."""
        return outcome_object(&self.packed)

    def diagram(self, numbering="own", **options):
        """The board as text. Points are numbered as the mover's "own", or "descending" or "ascending" for White.

        The options show more, and a pair has White's first:

        - `viewer`: the side from which the board is seen. `language`: that of the captions.
        - `players`, `score`: a pair of names, and one of points. `match_length`: the points that win the match.
        - `cube`: its value, and the side that owns it or None. `dice`: the roll that is to be played.
        - `play`: a Play that could be made here, or the one that led here. The SVG draws it as arrows.
        """
        from nardy_core.position import pictures
        return pictures.draw_text(pictures.compose(self, numbering, **options))

    def svg(self, numbering="own", **options):
        """The board as SVG, with the arguments of `diagram`. It has no ids or scripts, so a page can hold many."""
        from nardy_core.position import pictures
        return pictures.draw_svg(pictures.compose(self, numbering, **options))

    def _repr_svg_(self):
        return self.svg()

    def __str__(self):
        return _text.write(unpack_fields(&self.packed))

    def __repr__(self):
        return f"Position.parse({str(self)!r})"

    def __eq__(self, other):
        return same(&self.packed, &(<Position>other).packed) if isinstance(other, Position) else NotImplemented

    def __hash__(self):
        return hash_of(&self.packed)

    def __reduce__(self):
        return _load_position, (self.to_bytes(),)


@cython.freelist(256)
cdef class Play:
    """A legal play, from `Position.plays` or `Position.find_play`. `str` gives its notation.

    Two plays are equal when they lead from the same position to the same position.
    """

    def __init__(self):
        raise TypeError("a Play comes from Position.plays or Position.find_play")

    @property
    def position(self):
        """The position that the play leaves."""
        return new_position(&self.after)

    @property
    def steps(self):
        """The play's steps in a legal order. A pass has none."""
        return steps_between(&self.before, self.dice, &self.after, "own")

    def steps_in(self, numbering):
        """`steps` in any numbering."""
        return steps_between(&self.before, self.dice, &self.after, numbering)

    def notation(self, numbering="own"):
        """The play as players write it, in any numbering."""
        return numbers_for(&self.before, turn_of(&self.before), "own", numbering).notation(str(self))

    def __str__(self):
        return write_play(self.steps)

    def __repr__(self):
        return f"<Play {self}>"

    def __eq__(self, other):
        if not isinstance(other, Play):
            return NotImplemented
        return same(&self.before, &(<Play>other).before) and same(&self.after, &(<Play>other).after)

    def __hash__(self):
        return hash_of(&self.after)

    def __reduce__(self):
        before, roll = origin_of(self)
        return _load_play, (before, str(self), roll)


def origin_of(Play play not None):
    """The position that a play is made in, and its roll, or None where the dice were owed."""
    before = new_position(&play.before)
    return before, None if before.owed else (play.dice.large, play.dice.small)


def foreign_play_error(notation):
    return IllegalPlayError(refusal("foreign_play", "the play '{play}' belongs to another position", play=notation))


def renumbering_in(Position position not None, side, source, target):
    return numbers_for(&position.packed, side_index(side), source, target)


def allows_koks(Position position not None):
    return has_koks(rules_of(&position.packed))


def sides_meet(Position position not None):
    """Whether it is a game of backgammon, with or without house rules."""
    return rules_of(&position.packed) & HITS != 0


def checkers_a_side(Position position not None):
    return full_side(rules_of(&position.packed))


def most_points_to_lose(Position position not None, side):
    return most_to_lose(&position.packed, side_index(side))


# Stored pickles name these two functions, so they keep their names and their arguments.
def _load_position(raw):
    return Position.from_bytes(raw)


def _load_play(position, text, roll):
    return position.find_play(text, roll)
