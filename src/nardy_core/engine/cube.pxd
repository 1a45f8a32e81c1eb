"""What chances are worth with a doubling cube, by Janowski's model.

The model knows nothing of money or matches. It gets a ladder: what each result pays White with the cube as it is
(level 0), doubled (level 1), and so on. A dropped double pays as the doubler's oin does.
"""

from nardy_core.engine.evaluator cimport rates_t, verdict_t
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.kernel.board cimport held
from nardy_core.kernel.outcome cimport outcome_t
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, progress_of


cdef enum:
    MOST_LEVELS = 8  # Each level matters about a quarter as much as the one before.
    CENTRED = 2  # As an owner, after the two sides.
    OWNERS = 3


cdef enum cube_action_t:
    NO_DOUBLE, DOUBLE, TAKE, DROP, BEAVER


cdef struct ladder_t:
    double payoffs[MOST_LEVELS][RESULTS]  # In the order of `write_results`.
    int levels
    int owner
    bint beavers


cdef struct worth_t:
    # White's value of one position, for each level and owner that the cube can come to have.
    double at[MOST_LEVELS][OWNERS]


cdef struct point_t:
    double chance  # White's, to win.
    double value


cdef struct outlook_t:
    double chance
    # For each level and side: where it has won, and where it cashes the game if it has access to the cube.
    point_t ends[MOST_LEVELS][2]
    point_t cashes[MOST_LEVELS][2]


cdef inline int read_ladder(ladder_t* ladder, payoffs, owner, bint beavers) except -1:
    if not 1 <= len(payoffs) <= MOST_LEVELS or owner is not None and owner != WHITE and owner != BLACK:
        raise ValueError(f"a cube has from 1 to {MOST_LEVELS} levels, and a side or nobody owns it")
    ladder.levels, ladder.beavers, ladder.owner = len(payoffs), beavers, CENTRED if owner is None else owner
    for level in range(ladder.levels):
        for result in range(RESULTS):
            ladder.payoffs[level][result] = payoffs[level][result]
    return 0


cdef inline bint may_double(const position_t* position) noexcept nogil:
    """In a running game: not within a turn, nor before Black's last roll."""
    return not progress_of(position) and held(position.sides[WHITE])


cdef inline double payoff_of(const ladder_t* ladder, int level, outcome_t outcome) noexcept nogil:
    return ladder.payoffs[level][RESULTS - 1 if outcome.winner < 0 else 3 * outcome.winner + outcome.points - 1]


cdef inline double dropped(const ladder_t* ladder, int level, int doubler) noexcept nogil:
    return ladder.payoffs[level][3 * doubler]


cdef inline double better(int side, double one, double other) noexcept nogil:
    return max(one, other) if side == WHITE else min(one, other)


cdef inline bint gains_by_doubling(const ladder_t* ladder, int level, int side) noexcept nogil:
    """False at the cube's limit, and where the side's oin wins the match already."""
    cdef int result
    if level + 1 < ladder.levels:
        for result in range(3 * side, 3 * side + 3):
            if ladder.payoffs[level + 1][result] != ladder.payoffs[level][result]:
                return True
    return False


cdef inline double mean_win(const double* payoffs, const verdict_t* verdict, int side) noexcept nogil:
    """Half of the draws count as each side's wins, so that one chance can stand for the whole game."""
    cdef const rates_t* rates = &verdict.sides[side]
    cdef const double* paid = payoffs + 3 * side
    cdef double share = rates.win + verdict.draw / 2
    cdef double extra = rates.mars * (paid[1] - paid[0]) + rates.koks * (paid[2] - paid[1])
    return paid[0] + (extra + verdict.draw / 2 * (payoffs[RESULTS - 1] - paid[0])) / share if share > 0 else paid[0]


cdef inline point_t cash_point(point_t turned_on_me, point_t won, double cash, point_t never) noexcept nogil:
    """Where a taken double is worth `cash`. Its value runs straight from the taker's own cash point to a win."""
    cdef double way = (cash - turned_on_me.value) / (won.value - turned_on_me.value)
    return point_t(turned_on_me.chance + way * (won.chance - turned_on_me.chance), cash) if 0 < way < 1 else never


cdef inline void survey(outlook_t* outlook, const ladder_t* ladder, const verdict_t* verdict) noexcept nogil:
    cdef int level, side
    outlook.chance = verdict.sides[WHITE].win + verdict.draw / 2
    for level in range(ladder.levels - 1, -1, -1):
        for side in range(2):
            outlook.ends[level][side] = point_t(side == WHITE, mean_win(ladder.payoffs[level], verdict, side))
            outlook.cashes[level][side] = cash_point(
                outlook.cashes[level + 1][side ^ 1], outlook.ends[level + 1][side], dropped(ladder, level, side),
                outlook.ends[level][side],
            ) if gains_by_doubling(ladder, level, side) else outlook.ends[level][side]


cdef inline double along(point_t low, point_t high, double chance) noexcept nogil:
    cdef double way = (chance - low.chance) / (high.chance - low.chance) if high.chance > low.chance else 0
    return (1 - way) * low.value + way * high.value


cdef inline double held_value(const outlook_t* outlook, int level, int owner, double life) noexcept nogil:
    """The value if nobody doubles now: `life` parts that of a cube which is always turned just at the cash point,
    and the rest that of a cube which is never turned."""
    cdef const point_t* ends = outlook.ends[level]
    cdef point_t low = ends[BLACK] if owner == WHITE else outlook.cashes[level][BLACK]
    cdef point_t high = ends[WHITE] if owner == BLACK else outlook.cashes[level][WHITE]
    if outlook.chance < low.chance:
        low, high = ends[BLACK], low
    elif outlook.chance > high.chance:
        low, high = high, ends[WHITE]
    cdef double dead = along(ends[BLACK], ends[WHITE], outlook.chance)
    return dead + life * (along(low, high, outlook.chance) - dead)


cdef inline bint allows_beaver(const ladder_t* ladder, int level) noexcept nogil:
    return ladder.beavers and level + 2 < ladder.levels


cdef inline double taken_value(const ladder_t* ladder, const worth_t* worth, int level, int doubler) noexcept nogil:
    """The value after a double from `level`, which the opponent takes, or beavers if that is better."""
    cdef int taker = doubler ^ 1
    if allows_beaver(ladder, level):
        return better(taker, worth.at[level + 1][taker], worth.at[level + 2][taker])
    return worth.at[level + 1][taker]


cdef inline double doubled_value(const ladder_t* ladder, const worth_t* worth, int level, int doubler) noexcept nogil:
    return better(doubler ^ 1, taken_value(ladder, worth, level, doubler), dropped(ladder, level, doubler))


cdef inline bint should_double(const ladder_t* ladder, const worth_t* worth, int side) noexcept nogil:
    cdef double sign = 1 - 2 * side
    return gains_by_doubling(ladder, 0, side) and (
        sign * (doubled_value(ladder, worth, 0, side) - worth.at[0][ladder.owner]) > -1e-9
    )


cdef inline cube_action_t best_answer(const ladder_t* ladder, const worth_t* worth, int doubler) noexcept nogil:
    """A double that changes no payoff is taken."""
    if ladder.levels == 1:
        return cube_action_t.TAKE
    cdef double sign = 1 - 2 * doubler, taken = taken_value(ladder, worth, 0, doubler)
    if sign * (taken - dropped(ladder, 0, doubler)) > 1e-9:
        return cube_action_t.DROP
    return cube_action_t.TAKE if taken == worth.at[1][doubler ^ 1] else cube_action_t.BEAVER


cdef inline void allow_double(worth_t* worth, const ladder_t* ladder, int side) noexcept nogil:
    """Turns values with the cube held into those where `side` may double first. A level reads only those above it."""
    cdef double doubled
    cdef int level
    for level in range(ladder.levels):
        if gains_by_doubling(ladder, level, side):
            doubled = doubled_value(ladder, worth, level, side)
            worth.at[level][side] = better(side, worth.at[level][side], doubled)
            worth.at[level][CENTRED] = better(side, worth.at[level][CENTRED], doubled)
