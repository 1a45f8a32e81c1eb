"""How many checkers the loser of a game will have left. Networks do not tell, so a model of the race does."""

from libc.math cimport exp, log1p, sqrt

from nardy_core.engine.bearoff cimport BearOffTable, mean_rolls, solve_for
from nardy_core.kernel.bits cimport nibble_at, side_of, side_t
from nardy_core.kernel.board cimport checkers, checkers_outside, pips, with_checkers
from nardy_core.kernel.position cimport BLACK, DRAW_ENDING, ending_of, position_t, turn_of


cdef struct race_t:
    double rolls  # All that a side needs to finish, on average,
    double home_rolls  # and those that it spends bearing off.


cdef inline race_t race_of(BearOffTable table, const side_t* side) noexcept nogil:
    """The checkers outside are taken to come in on the 6 point, at the 49/6 pips of a mean roll."""
    cdef side_t home = with_checkers(side_of(0, 0), 5, checkers_outside(side[0]))
    cdef int index
    for index in range(6):
        home = with_checkers(home, index, nibble_at(side, index))
    solve_for(table, &home)
    cdef double home_rolls = mean_rolls(&table.finish, &home)
    return race_t(home_rolls + (pips(side) - pips(&home)) * 6 / 49.0, home_rolls)


cdef inline double mean_if_positive(double mean, double scale) noexcept nogil:
    """Of a logistic variable. That is nearly normal, and needs no care in its tails."""
    cdef double lead = max(mean / scale, -30.0)
    return scale * (max(lead, 0.0) + log1p(exp(-abs(lead)))) * (1 + exp(-lead))


cdef inline double checkers_left(BearOffTable table, const position_t* position, int loser) noexcept nogil:
    """On average, given that `loser` loses. In a finished game it is exact."""
    cdef race_t losing = race_of(table, &position.sides[loser]), winning = race_of(table, &position.sides[loser ^ 1])
    cdef int left = checkers(position.sides[loser])
    cdef bint has_last_roll = loser == BLACK and ending_of(position) == DRAW_ENDING
    cdef double granted = max(winning.rolls - (<int>turn_of(position) != loser) + has_last_roll, 0.0)
    if not left or not granted:
        return left
    # The loser falls short by one roll at least. A roll deviates by half its mean, or 0.29 as a logistic scale.
    cdef double shortfall = 0.5 + mean_if_positive(losing.rolls - granted - 0.5, 0.29 * sqrt(losing.rolls + granted))
    return min(max(left * shortfall / losing.home_rolls, 1.0), <double>left)
