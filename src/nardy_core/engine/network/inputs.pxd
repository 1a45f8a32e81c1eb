"""What a network sees of a position. docs/weights.md lists the slots; stored weights depend on every detail here.

The first two parts of a sight are the checkers, the mover's first. The third begins with the turn in progress. The
rest of it is features: things that a player counts, and that a small network is slow to work out from the checkers.
The fourth has the house rules and more features. A scout gets no features, and its house rules follow the turn.
"""

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nardy_core.engine.network.arithmetic cimport LEVELS, PARTS, sight_t
from nardy_core.engine.network.path cimport HOUSE_SLOTS, ROLL_LANES, TURN_SLOTS, rolls_t
from nardy_core.kernel.bits cimport (
    highest_index, lowest_index, nibble_at, popcount, rarely, side_and, side_of, side_t, wide_popcount,
)
from nardy_core.kernel.board cimport BAR, BAR_INDEX, HEAD, POINTS, across, bit, checkers, facing, held, pips, stacked
from nardy_core.kernel.contact cimport route_ahead
from nardy_core.kernel.position cimport (
    DRAW_ENDING, GIVEAWAY_ENDING, INHERITED, early_rolls, ending_of, house_rules_of, owed_die, owed_steps, position_t,
    progress_of, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport (
    CLEAN_STEPS, FREE_HEAD, FREE_WALLS, HITS, KOKS_COUNTS, NO_KOKS, OPENS_ON_ANY, OPENS_ON_NONE, WALLS_WAIT_FOR_HOME,
    full_side,
)
from nardy_core.kernel.walls cimport longest_run


cdef enum:
    SIDE_SLOTS = 9
    PLENTY_OF_STEPS = 8
    SHORTEST_PRIME = 3


cdef inline uint64_t level(uint32_t amount, uint32_t step) noexcept nogil:
    """It rounds up, so that the first level tells some from none."""
    return min((amount + step - 1) // step, <uint32_t>LEVELS - 1)


cdef inline uint64_t turn_slots(const position_t* position) noexcept nogil:
    cdef uint32_t turn = turn_of(position), ending = ending_of(position), progress = progress_of(position)
    # Only the draw ending treats the two colours differently.
    ending = 3 if ending == GIVEAWAY_ENDING else 1 + turn if ending == DRAW_ENDING else 0
    return (
        ending | owed_die(progress) << 4 | owed_steps(progress) << 8 | progress // INHERITED << 12
        | early_rolls(position, turn) << 16
    )


cdef inline uint64_t house_slots(const position_t* position) noexcept nogil:
    cdef uint32_t house = house_rules_of(position)
    if not rarely(house):
        return 0
    return (
        (house & OPENS_ON_ANY != 0) | (house & OPENS_ON_NONE != 0) << 4 | (house & FREE_HEAD != 0) << 8
        | (house & CLEAN_STEPS != 0) << 12 | (house & FREE_WALLS != 0) << 16 | (house & WALLS_WAIT_FOR_HOME != 0) << 20
        | (house & (KOKS_COUNTS | NO_KOKS) != 0) << 24
    )


cdef inline void __fastcall glance_at(const position_t* position, sight_t* sight) noexcept nogil:
    """A sight without the features, which is all that a scout gets."""
    cdef uint32_t turn = turn_of(position)
    sight.parts[0], sight.parts[1] = position.sides[turn], position.sides[turn ^ 1]
    sight.parts[2] = side_of(turn_slots(position) | house_slots(position) << 4 * TURN_SLOTS, 0)


cdef inline uint32_t bit_length(uint32_t mask) noexcept nogil:
    """By way of a float's exponent, which every kind of CPU can take of a whole vector. The mask has 24 bits."""
    cdef float number = <float><int32_t>(2 * mask + 1 & ~(mask >> 1))
    cdef uint32_t bits
    memcpy(&bits, &number, 4)
    return (bits >> 23) - 127


cdef inline uint64_t shot_slots(const rolls_t* rolls, side_t side, uint32_t closed, uint32_t blots) noexcept nogil:
    """How many of the 36 rolls hit, in two slots, and the pips that those hits cost the opponent."""
    cdef uint32_t own = held(side), unblocked = ~closed, first = BAR if own & BAR else own
    cdef bint must_enter_twice = nibble_at(&side, BAR_INDEX) > 1
    cdef uint32_t others = BAR if must_enter_twice else own & POINTS, movers = 0 if must_enter_twice else POINTS
    cdef uint32_t large, small, by_large, by_small, next_large, next_small, second, third, hit, shots = 0, cost = 0
    cdef int roll
    for roll in range(ROLL_LANES):
        large, small = rolls.large[roll], rolls.small[roll]
        by_large, by_small = first >> large & unblocked, first >> small & unblocked
        next_large = (others | by_large & movers) & -<uint32_t>(by_large != 0)
        next_small = (others | by_small & movers) & -<uint32_t>(by_small != 0)
        second = (next_large >> small | next_small >> large) & unblocked
        third = second >> large & unblocked & movers & -<uint32_t>(large == small)
        hit = (by_large | by_small | second | third | third >> large) & blots
        shots += rolls.ways[roll] & -<uint32_t>(hit != 0)
        cost += rolls.ways[roll] * bit_length(hit)
    return level(shots, 1) | level(shots - level(shots, 1), 1) << 4 | level(cost, 32) << 8


cdef inline uint64_t mobility_slots(uint32_t own, uint32_t closed) noexcept nogil:
    """The pips of the dice that no point can play; the dice that one point at most can; and the head's exits."""
    cdef uint32_t die, targets, dead = 0, scarce = 0, exits = 0
    for die in range(1, 7):
        targets = own >> die & ~closed
        dead += 0 if targets else die
        scarce += popcount(targets) < 2
        exits += (own & HEAD) >> die & targets != 0
    return level(dead, 1) | scarce << 4 | exits << 8


cdef inline uint64_t blockade_slots(const rolls_t* rolls, uint32_t own, uint32_t closed) noexcept nogil:
    """The rolls that the last checker cannot play whole, the longest prime before it, and all blocked steps."""
    cdef uint32_t last = bit(highest_index(own | 1)), large, small, die, stuck = 0, blocked = 0
    cdef int roll
    for roll in range(ROLL_LANES):
        large, small = rolls.large[roll], rolls.small[roll]
        stuck += rolls.ways[roll] & -<uint32_t>(
            (last >> large & closed != 0) & (last >> small & closed != 0) | (last >> large >> small & closed != 0)
        )
    for die in range(1, 7):
        blocked += popcount(own >> die & closed)
    return level(2 * stuck, 5) | level(longest_run(closed & last - 1), 1) << 4 | level(blocked, 2) << 8


cdef inline side_t from_index(side_t side, uint32_t index) noexcept nogil:
    """Without the checkers that stand lower."""
    cdef uint64_t kept = ~<uint64_t>0 << index % 16 * 4
    return side_and(side, side_of(kept, ~<uint64_t>0) if index < 16 else side_of(0, kept))


cdef inline uint32_t pips_to_pass(side_t side, side_t other) noexcept nogil:
    """What it takes to bring every checker past the opponent's last, where the sides meet."""
    cdef uint32_t passed = 0 if held(other) & BAR else lowest_index(facing(held(other)) | BAR)
    cdef side_t behind = from_index(side, passed)
    return pips(&behind) - passed * checkers(behind)


cdef inline uint32_t as_seen_across(uint32_t rules, uint32_t points) noexcept nogil:
    return facing(points) if rules & HITS else across(points)


cdef inline uint32_t closed_by(uint32_t rules, side_t side) noexcept nogil:
    return stacked(side) & POINTS if rules & HITS else held(side)


cdef inline uint64_t side_slots(const rolls_t* rolls, uint32_t rules, side_t side, side_t other) noexcept nogil:
    cdef uint32_t own = held(side), contested = as_seen_across(rules, route_ahead(other))
    cdef uint32_t closed = as_seen_across(rules, closed_by(rules, other))
    cdef uint64_t slots = full_side(rules) - checkers(side) | level(popcount(route_ahead(side)), 2) << 4
    if not route_ahead(side) & contested:
        return slots
    slots |= blockade_slots(rolls, own, closed) << 8
    if not rules & HITS:
        return slots | level(popcount(own & contested), 1) << 20 | mobility_slots(own, closed) << 24
    slots |= level(pips_to_pass(side, other), 10) << 20
    return slots | shot_slots(rolls, side, closed, facing(held(other)) ^ closed) << 24


cdef inline uint32_t with_count_bit(side_t side, int nth) noexcept nogil:
    """The points whose number of checkers has this bit."""
    return held(side_and(side, side_of(0x1111111111111111ULL << nth, 0x1111111111111111ULL << nth)))


cdef inline uint64_t timing_slots(uint32_t rules, side_t side, uint32_t guarded, uint32_t closed) noexcept nogil:
    """For each die, how far the steps that give up no guarded point fall short of plenty. A checker has two at most."""
    cdef uint64_t twice = 0x100000001, sources, slots = 0, guards = guarded * twice
    cdef uint64_t ones = with_count_bit(side, 0) * twice, twos = with_count_bit(side, 1) * twice
    cdef uint64_t fours = with_count_bit(side, 2) * twice, eights = with_count_bit(side, 3) * twice
    cdef uint32_t die, first, steps, per_guard = 2 if rules & HITS else 1
    for die in range(1, 7):
        first = (POINTS & ~closed) << die
        sources = first | <uint64_t>(first & first << die) << 32
        steps = (
            wide_popcount(sources & ones) + 2 * wide_popcount(sources & twos) + 4 * wide_popcount(sources & fours)
            + 8 * wide_popcount(sources & eights) - per_guard * wide_popcount(sources & guards)
        )
        slots |= <uint64_t>(PLENTY_OF_STEPS - min(steps, <uint32_t>PLENTY_OF_STEPS)) << 4 * (die - 1)
    return slots


cdef inline uint32_t checkers_behind(side_t side, uint32_t primed) noexcept nogil:
    """Those behind the longest row of `primed` points that lies ahead of any, or the foremost of several."""
    cdef uint32_t longest = 0, length = 0
    primed &= route_ahead(side)
    while primed:
        longest, primed, length = primed, primed & primed >> 1, length + 1
    return checkers(from_index(side, lowest_index(longest))) if length >= SHORTEST_PRIME else 0


cdef inline uint64_t further_slots(uint32_t rules, side_t side, side_t other) noexcept nogil:
    cdef uint32_t contested = as_seen_across(rules, route_ahead(other))
    if not route_ahead(side) & contested:
        return 0
    cdef uint32_t own = closed_by(rules, side), closed = as_seen_across(rules, closed_by(rules, other))
    cdef uint32_t guarded = own & contested, die, once = 0, twice = 0
    cdef uint32_t with_spares = stacked(side)
    if rules & HITS:
        with_spares = with_count_bit(side, 0) | with_count_bit(side, 2) | with_count_bit(side, 3)
    with_spares |= held(side) & ~guarded
    for die in range(1, 7):
        twice |= once & with_spares >> die
        once |= with_spares >> die
    cdef uint32_t in_reach = (twice if rules & HITS else once) & ~(own | closed)
    return (
        timing_slots(rules, side, guarded, closed) | <uint64_t>checkers_behind(side, closed) << 24
        | level(popcount(in_reach & contested), 1) << 28
        | level(longest_run(as_seen_across(rules, own | in_reach)), 1) << 32
    )


cdef inline uint64_t race_slots(const side_t* mover, const side_t* other) noexcept nogil:
    """The mover's lead, or else his deficit. Being on turn is worth four pips, and a lead less in a long race."""
    cdef int lead = pips(other) - pips(mover) + 4
    return level(144 * max(lead, -lead), pips(mover) + pips(other) + 260) << (4 if lead < 0 else 0)


cdef inline void look_at(const rolls_t* rolls, const position_t* position, int parts, sight_t* sight) noexcept nogil:
    cdef uint32_t rules = rules_of(position)
    glance_at(position, sight)
    cdef uint64_t race = race_slots(&sight.parts[0], &sight.parts[1])
    cdef uint64_t movers = side_slots(rolls, rules, sight.parts[0], sight.parts[1])
    cdef uint64_t others = side_slots(rolls, rules, sight.parts[1], sight.parts[0])
    sight.parts[2] = side_of(turn_slots(position) | race << 4 * TURN_SLOTS | movers << 64 - 4 * SIDE_SLOTS, others)
    if parts == PARTS:
        movers = further_slots(rules, sight.parts[0], sight.parts[1])
        others = further_slots(rules, sight.parts[1], sight.parts[0])
        sight.parts[3] = side_of(house_slots(position) | movers << 4 * HOUSE_SLOTS, others)
