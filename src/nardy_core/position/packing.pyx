"""Between a position's plain fields and its 32 bytes."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport nibble_at, side_of, side_t
from nardy_core.kernel.board cimport BAR_INDEX, CHECKERS, has_full_head, with_checkers
from nardy_core.kernel.position cimport (
    BLACK, CANCELLED, EARLY_SHIFT, HEAD_SPENT, INHERITED, REROLLING, WHITE, early_rolls, ending_of, game_bits, mix_of,
    owed_die, owed_steps, owing, position_t, progress_of, rules_of, toggled, turn_of,
)
from nardy_core.kernel.rules cimport HOUSE_RULES, LATE_PROGRESSION, counted_rolls
from nardy_core.kernel.validity cimport excess_fault, fault_t, position_fault

from collections.abc import Mapping
from operator import index

from nardy_core.position._refusals import rule_phrase
from nardy_core.position._text import Fields
from nardy_core._language import arranged, phrase
from nardy_core._values import Ending, Side
from nardy_core.errors import InvalidPositionError, NardyError, excerpt

cdef tuple ENDINGS = tuple(Ending)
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
    if index(side) not in (WHITE, BLACK):
        raise NardyError(f"a side is Side.WHITE (0) or Side.BLACK (1), not {excerpt(side)}")
    return side


cdef dict counts_of(const side_t* side):
    cdef int at
    return {at + 1: nibble_at(side, at) for at in range(BAR_INDEX, -1, -1) if nibble_at(side, at)}


cdef tuple owed_dice(const position_t* position):
    return (owed_die(progress_of(position)),) * owed_steps(progress_of(position))


cdef int pack_side(object counts, str colour, uint32_t mix, side_t* side) except -1:
    if not isinstance(counts, Mapping):
        raise TypeError(f"{colour}'s checkers are a mapping of point to count, not {type(counts).__name__}")
    side[0] = side_of(0, 0)
    total = 0
    for key, value in counts.items():
        try:
            point, count = index(key), index(value)
        except TypeError:
            raise TypeError(f"{colour}'s {excerpt(key)}: {excerpt(value)} is not a pair of integers") from None
        if not 1 <= point <= BAR_INDEX + 1:
            why = phrase("points run from 1 to 24, and 25 is the bar")
            raise InvalidPositionError(blamed(why, COLOURS.index(colour), excerpt(point)))
        if count < 0:
            raise InvalidPositionError(f"a count cannot be negative ({colour}'s {point})")
        total += count
        # Checked before packing, since a sixteenth checker would spill into the next point's nibble.
        if total > CHECKERS:
            why = rule_phrase(excess_fault(mix & HOUSE_RULES).decode())
            raise InvalidPositionError(blamed(why, COLOURS.index(colour), ""))
        side[0] = with_checkers(side[0], point - 1, count)
    return 0


cdef uint32_t implied_early_rolls(const position_t* position, int side) noexcept nogil:
    """The early rolls that a side has left, where nothing but the board is known."""
    return counted_rolls(rules_of(position), side) if has_full_head(&position.sides[side]) else 0


cdef int pack_fields(object fields, position_t* position) except -1:
    cdef uint32_t early, progress = owing(fields.owed[0], len(fields.owed)) if fields.owed else 0
    cdef int side
    pack_side(fields.white, "White", fields.mix, &position.sides[WHITE])
    pack_side(fields.black, "Black", fields.mix, &position.sides[BLACK])
    position.sides[WHITE] = toggled(
        position.sides[WHITE], game_bits(fields.mix, ENDINGS.index(fields.ending), side_index(fields.turn))
    )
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
        counts_of(&position.sides[WHITE]),
        counts_of(&position.sides[BLACK]),
        turn_of(position),
        ENDINGS[ending_of(position)],
        owed_dice(position),
        inherited=progress & INHERITED != 0,
        cancelled=progress & CANCELLED != 0,
        head_spent=progress & HEAD_SPENT != 0,
        reroll=progress & REROLLING != 0,
        rolls=rolls,
    )
