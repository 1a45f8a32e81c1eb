"""Whether 32 bytes are a position. The rest of the kernel trusts what has passed `position_fault`."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport lowest_index, rarely, side_t, side_tail
from nardy_core.kernel.board cimport BAR, across, checkers, facing, has_full_head, held
from nardy_core.kernel.position cimport (
    BLACK, BLACK_BITS, CANCELLED, DRAW_ENDING, EARLY_SHIFT, ENDING, FORMAT_VERSION, GIVEAWAY_ENDING, HEAD_SPENT,
    INHERITED, REROLLING, RULE_SET, TURN, VERSION_SHIFT, WHITE, WHITE_BITS, early_rolls, ending_of, house_rules_of,
    owed_die, owed_steps, position_t, progress_of, rule_set_of, rules_of, turn_of, version_of,
)
from nardy_core.kernel.rules cimport (
    HITS, HOUSE_RULES, LATE_PROGRESSION, LEFTOVERS, PROGRESSION, REROLL, RULE_SET_COUNT, THREE_CHECKERS,
    clashing_house_rules, counted_rolls, fitting_house_rules, full_side, rations_head_by_run,
)
from nardy_core.kernel.walls cimport invalid_walls, may_ban_walls, wall_ban, walls


cdef struct fault_t:
    const char* why  # NULL when nothing is wrong.
    int side  # Whose fault it is, or -1.
    uint32_t points  # Where, in that side's numbering, or zero.


cdef inline fault_t fault(const char* why, int side, uint32_t points) noexcept nogil:
    return fault_t(why, side, points)


cdef inline const char* excess_fault(uint32_t rules) noexcept nogil:
    if rules & THREE_CHECKERS:
        return "a side has at most 3 checkers in hypergammon"
    return "a side has at most 15 checkers"


cdef inline const char* house_fault(const position_t* position) noexcept nogil:
    if house_rules_of(position) & ~fitting_house_rules(rule_set_of(position)):
        return "a house rule does not fit the rule set"
    if clashing_house_rules(house_rules_of(position)):
        return "two house rules exclude each other"
    return NULL


cdef inline const char* format_fault(const position_t* position) noexcept nogil:
    if version_of(position) != FORMAT_VERSION:
        return "the bytes are not a packed position of format version 1"
    if side_tail(&position.sides[WHITE]) & ~WHITE_BITS | side_tail(&position.sides[BLACK]) & ~BLACK_BITS:
        return "reserved bits are set"
    if rule_set_of(position) >= RULE_SET_COUNT:
        return "the rule set id is unknown"
    if ending_of(position) > GIVEAWAY_ENDING:
        return "the ending is unknown"
    return house_fault(position) if house_rules_of(position) else NULL


cdef inline const char* progress_fault(uint32_t rules, uint32_t progress) noexcept nogil:
    cdef uint32_t die = owed_die(progress), steps = owed_steps(progress)
    cdef bint climbed = rules & PROGRESSION and steps == 4 and die > 1
    if progress & REROLLING:
        if not rules & REROLL:
            return "this rule set has no re-roll"
        return <const char*>NULL if progress == REROLLING else <const char*>"no dice are owed when a re-roll is due"
    if not rules & LEFTOVERS:
        return "dice are never owed in this rule set"
    if not (1 <= die <= 6 and 1 <= steps <= 4):
        return "a turn in progress must owe one to four steps of a die from 1 to 6"
    if not (progress & INHERITED or climbed):
        return "owed steps must be inherited, or the next four of a progression"
    if progress & CANCELLED and not (progress & INHERITED and rules & PROGRESSION and die < 6):
        return "only inherited steps below sixes can come from a cancelled progression"
    if progress & HEAD_SPENT and not (rations_head_by_run(rules) and climbed):
        return "a head allowance is spent only in the later stages of a crazy-gulbar run, and never under free-head"
    return NULL


cdef inline fault_t turn_fault(const position_t* position, uint32_t rules) noexcept nogil:
    cdef int side
    for side in range(2):
        if early_rolls(position, side) > counted_rolls(rules, side):
            return fault("the roll count is out of range", side, 0)
        if early_rolls(position, side) and not (rules & LATE_PROGRESSION or has_full_head(&position.sides[side])):
            return fault("a first roll is marked only with 15 on the head", side, 0)
    if not progress_of(position):
        return fault(NULL, -1, 0)
    if not (held(position.sides[WHITE]) and held(position.sides[BLACK])):
        return fault("no turn is in progress once a side has borne off", -1, 0)
    return fault(progress_fault(rules, progress_of(position)), -1, 0)


cdef inline fault_t wall_fault(uint32_t rules, int side, uint32_t broken) noexcept nogil:
    return fault(wall_ban(rules, broken), side, across(<uint32_t>63 << lowest_index(broken)))


cdef inline fault_t __fastcall board_fault(const position_t* position, uint32_t rules) noexcept nogil:
    # Seen from the mover, as `open_stage` sees it, so that the compiler works out these masks once for both.
    cdef uint32_t turn = turn_of(position), shared, broken
    cdef side_t mine = position.sides[turn], theirs = position.sides[turn ^ 1]
    cdef uint32_t own = held(mine), opposing = held(theirs)
    # One test serves both sides, because a full side is one less than a power of two.
    if rarely(checkers(mine) | checkers(theirs) > full_side(rules)):
        return fault(excess_fault(rules), turn ^ (checkers(mine) <= full_side(rules)), 0)
    if rarely(not own | opposing) and ending_of(position) != DRAW_ENDING:
        return fault("both sides can finish only under the ending 'draw'", -1, 0)
    if rarely(not rules & HITS and (own | opposing) & BAR):
        return fault("long games have no bar", turn ^ (not own & BAR), 0)
    shared = own & (facing(opposing) if rules & HITS else across(opposing))
    if rarely(shared):
        return fault("a point is held by both sides", turn, shared)

    if not rules & HITS and may_ban_walls(rules, opposing) and rarely(walls(own)):
        broken = walls(own) & invalid_walls(rules, opposing, checkers(theirs))
        if broken:
            return wall_fault(rules, turn, broken)
    if not rules & HITS and may_ban_walls(rules, own) and rarely(walls(opposing)):
        broken = walls(opposing) & invalid_walls(rules, own, checkers(mine))
        if broken:
            return wall_fault(rules, turn ^ 1, broken)
    return fault(NULL, -1, 0)


cdef inline bint has_usual_state(const position_t* position) noexcept nogil:
    """A quick test that most positions pass: the format is right, no early roll is counted, and a roll is due."""
    cdef uint32_t white = side_tail(&position.sides[WHITE]), black = side_tail(&position.sides[BLACK])
    if (white & ~(TURN | ENDING | RULE_SET | HOUSE_RULES) ^ FORMAT_VERSION << VERSION_SHIFT | black) >> EARLY_SHIFT:
        return False
    if rarely(house_rules_of(position)) and house_fault(position):
        return False
    return rule_set_of(position) < RULE_SET_COUNT and white & ENDING != ENDING


cdef inline bint has_usual_state_of(const position_t* position, uint32_t game) noexcept nogil:
    """A quicker test yet, where `game` is the `game_of` a position whose format is right."""
    cdef uint32_t white = side_tail(&position.sides[WHITE]), black = side_tail(&position.sides[BLACK])
    return not (white & ~TURN ^ game | black) >> EARLY_SHIFT


cdef inline fault_t position_fault(const position_t* position) noexcept nogil:
    if has_usual_state(position):
        return board_fault(position, rules_of(position))
    cdef fault_t found = fault(format_fault(position), -1, 0)
    if not found.why:
        found = board_fault(position, rules_of(position))
    if not found.why:
        found = turn_fault(position, rules_of(position))
    return found
