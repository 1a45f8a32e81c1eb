"""Between a position's plain fields and its 32 bytes."""

from cpython.sequence cimport PySequence_Check
from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport side_of, side_t
from nardy_core.kernel.board cimport BAR_INDEX, CHECKERS, checkers, with_checkers
from nardy_core.kernel.position cimport (
    BLACK, CANCELLED, EARLY_SHIFT, HEAD_SPENT, INHERITED, REROLLING, WHITE, early_rolls, ending_of, game_bits, mix_of,
    owed_die, owed_steps, owing, position_t, progress_of, rules_of, toggled, turn_of,
)
from nardy_core.kernel.setting_up cimport implied_early_rolls
from nardy_core.kernel.rules cimport HOUSE_RULES, LATE_PROGRESSION, counted_rolls, full_side, switches
from nardy_core.kernel.validity cimport excess_fault, fault_t, position_fault
from nardy_core.position.points cimport Points, points_in

from collections.abc import Mapping

from nardy_core.position._refusals import rule_phrase
from nardy_core.position._text import Fields
from nardy_core._language import arranged, phrase
from nardy_core._values import Ending, Side
from nardy_core.errors import InvalidPositionError, NardyError, excerpt

cdef tuple ENDINGS = tuple(Ending)
cdef object ZERO = 0  # What most points hold.
cdef tuple COLOURS = ("White", "Black")


cdef int require_valid(const position_t* position, str place) except -1:
    """`place` begins the error's message."""
    cdef fault_t fault = position_fault(position)
    if not fault.why:
        return 0
    why = arranged("{place}{fault}", place=place, fault=rule_phrase(fault.why.decode()))
    points = ", ".join([str(at + 1) for at in range(BAR_INDEX, -1, -1) if fault.points >> <int>at & 1])
    raise InvalidPositionError(blamed(why, fault.side, points) if fault.side >= 0 else why)


cdef object blamed(object why, int side, object points):
    if points == "":
        return arranged("{why} ({side})", why=why, side=Side(side))
    return phrase("{why} ({side}'s {points})", why=why, side=Side(side), points=points)


cdef int side_index(object side) except -1:
    if clamped(side) not in (WHITE, BLACK):
        raise NardyError(f"a side is Side.WHITE (0) or Side.BLACK (1), not {excerpt(side)}")
    return side


cdef tuple owed_dice(const position_t* position):
    return (owed_die(progress_of(position)),) * owed_steps(progress_of(position))


cdef int add_checkers(side_t* into, object key, object value, int side, uint32_t rules, Points points) except -1:
    cdef Py_ssize_t point, count
    try:
        point, count = clamped(key), clamped(value)
    except TypeError:
        raise TypeError(f"{COLOURS[side]}'s {excerpt(key)}: {excerpt(value)} is not a pair of integers") from None
    if not 1 <= point <= BAR_INDEX + 1:
        raise InvalidPositionError(blamed(phrase("points run from 1 to 24, and 25 is the bar"), side, excerpt(key)))
    if count < 0:
        raise InvalidPositionError(f"a count cannot be negative ({COLOURS[side]}'s {point})")
    # Checked before packing, since a sixteenth checker would spill into the next point's nibble.
    if count > <Py_ssize_t>(CHECKERS - checkers(into[0])):
        raise InvalidPositionError(blamed(rule_phrase(excess_fault(rules).decode()), side, ""))
    into[0] = with_checkers(into[0], points.own[point] - 1, count)
    return 0


cdef int pack_side(side_t* into, object given, int side, uint32_t rules, object numbering) except -1:
    """From a mapping of point to count, or from a sequence of counts."""
    cdef Points points = points_in(rules, side, numbering)
    into[0] = side_of(0, 0)
    if type(given) is dict:
        for key, value in (<dict>given).items():
            add_checkers(into, key, value, side, rules, points)
    elif type(given) is not list and isinstance(given, Mapping):
        for key, value in given.items():
            add_checkers(into, key, value, side, rules, points)
    elif PySequence_Check(given) and not isinstance(given, str):
        add_sequence(into, given, side, rules, points)
    else:
        kind = type(given).__name__
        raise TypeError(f"{COLOURS[side]}'s checkers are a mapping of point to count or a list of counts, not {kind}")
    return 0


cdef int add_sequence(side_t* into, object given, int side, uint32_t rules, Points points) except -1:
    cdef tuple counts = tuple(given) if len(given) in (BAR_INDEX, BAR_INDEX + 2) else ()
    if len(counts) not in (BAR_INDEX, BAR_INDEX + 2):
        why = phrase("an array has 24 counts, or 26 with off first and the bar last")
        raise InvalidPositionError(blamed(why, side, ""))
    cdef int at, has_ends = len(counts) > BAR_INDEX
    for at in range(has_ends, len(counts)):
        if counts[at] is not ZERO:
            add_checkers(into, at + 1 - has_ends, counts[at], side, rules, points)
    cdef int off = <int>full_side(rules) - <int>checkers(into[0])
    if has_ends and off >= 0 and clamped(counts[0]) not in (0, off):
        raise InvalidPositionError(phrase(
            "{side}: the array counts {given} off, but lacks {off}", side=Side(side), given=excerpt(counts[0]), off=off
        ))
    return 0


cdef int pack_board(
    object white, object black, uint32_t mix, uint32_t ending, int turn, object numbering, position_t* position
) except -1:
    """With no turn in progress, and no early roll marked. It is not yet checked."""
    cdef uint32_t rules = switches(mix & ~HOUSE_RULES) | mix & HOUSE_RULES
    pack_side(&position.sides[WHITE], white, WHITE, rules, numbering)
    pack_side(&position.sides[BLACK], black, BLACK, rules, numbering)
    position.sides[WHITE] = toggled(position.sides[WHITE], game_bits(mix, ending, turn))
    return 0


cdef int pack_fields(object fields, position_t* position) except -1:
    cdef uint32_t early, progress = owing(fields.owed[0], len(fields.owed)) if fields.owed else 0
    cdef int side
    ending, turn = ENDINGS.index(fields.ending), side_index(fields.turn)
    pack_board(fields.white, fields.black, fields.mix, ending, turn, "own", position)
    progress |= INHERITED * fields.inherited | CANCELLED * fields.cancelled
    progress |= HEAD_SPENT * fields.head_spent | REROLLING * fields.reroll
    position.sides[BLACK] = toggled(position.sides[BLACK], progress)
    for side in range(2):
        early = implied_early_rolls(position, side)
        # A count that can no longer matter is dropped, so that equal states are equal bytes.
        if fields.rolls and (early or rules_of(position) & LATE_PROGRESSION):
            early = max(<int>counted_rolls(rules_of(position), side) - fields.rolls[side], 0)
        position.sides[side] = toggled(position.sides[side], early << EARLY_SHIFT)
    return require_valid(position, "")


cdef object unpack_fields(const position_t* position):
    cdef uint32_t progress = progress_of(position)
    cdef int side
    rolls = None
    if [side for side in range(2) if early_rolls(position, side) != implied_early_rolls(position, side)]:
        rolls = tuple([counted_rolls(rules_of(position), side) - early_rolls(position, side) for side in range(2)])
    return Fields(
        mix_of(position),
        points_in(0, WHITE, "own").by_point(&position.sides[WHITE]),
        points_in(0, BLACK, "own").by_point(&position.sides[BLACK]),
        turn_of(position),
        ENDINGS[ending_of(position)],
        owed_dice(position),
        inherited=progress & INHERITED != 0,
        cancelled=progress & CANCELLED != 0,
        head_spent=progress & HEAD_SPENT != 0,
        reroll=progress & REROLLING != 0,
        rolls=rolls,
    )
