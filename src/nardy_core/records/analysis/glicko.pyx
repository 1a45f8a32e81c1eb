"""Glicko-2 ratings, by the steps of Mark Glickman's "Example of the Glicko-2 system".

It is compiled because in a real archive most players are seen once, so there are nearly as many updates as games.
"""

cimport cython
from libc.math cimport exp, fabs, log, pi, sqrt

from collections import namedtuple


cpdef enum:
    PERIOD_GAMES = 100


cdef double TAU = 0.5  # How fast volatility may change.
cdef double SCALE = 173.7178
cdef double TOLERANCE = 1e-6
# An update is one step of Newton's method. Unbounded, it overshoots ever further once a long run of wins turns.
cdef double MOST_VOLATILITY = 0.1
cdef double LARGEST_STEP = 700
cdef double NEW_DEVIATION = 350

Rating = namedtuple("Rating", "rating deviation volatility", defaults=(1500.0, NEW_DEVIATION, 0.06))
cdef object NEW = Rating()


@cython.final
@cython.auto_pickle(True)
cdef class _Player:
    cdef double rating, deviation, volatility
    cdef Py_ssize_t periods  # How many the rating covers.
    cdef double information, surprise  # From the games of the open period.

    def __init__(self, start):
        self.rating, self.deviation, self.volatility = start

    cdef void rest_until(self, Py_ssize_t periods) noexcept:
        """A player who has sat out some periods is less well known, but never less than a new one."""
        if periods > self.periods:
            self.deviation = sqrt(self.deviation ** 2 + (periods - self.periods) * (SCALE * self.volatility) ** 2)
            self.deviation, self.periods = min(self.deviation, NEW_DEVIATION), periods

    cdef void meet(self, _Player opponent, double score) noexcept:
        cdef double weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        # Bounded, so that a foregone conclusion still carries some information to divide by.
        cdef double lead = max(-30, min(30, weight * (self.rating - opponent.rating) / SCALE))
        cdef double expected = 1 / (1 + exp(-lead))
        self.information += weight ** 2 * expected * (1 - expected)
        self.surprise += weight * (score - expected)

    cdef void end_period(self) noexcept:
        cdef double variance = (self.deviation / SCALE) ** 2, improvement = self.surprise / self.information
        self.volatility = new_volatility(self.volatility, variance + 1 / self.information, improvement)
        self.volatility = min(self.volatility, MOST_VOLATILITY)
        variance = 1 / (1 / (variance + self.volatility ** 2) + self.information)
        self.rating += max(-LARGEST_STEP, min(LARGEST_STEP, SCALE * variance * self.surprise))
        self.deviation = SCALE * sqrt(variance)
        self.periods += 1
        self.information = self.surprise = 0

    cdef object after(self, Py_ssize_t periods):
        """The rating if the last of these periods ended now."""
        cdef _Player copy = _Player((self.rating, self.deviation, self.volatility))
        copy.periods, copy.information, copy.surprise = self.periods, self.information, self.surprise
        if copy.information:
            copy.end_period()
        copy.rest_until(periods)
        return Rating(copy.rating, copy.deviation, copy.volatility)


cdef inline double slope(double x, double start, double variance, double excess) noexcept:
    """The paper's f."""
    return exp(x) * (excess - exp(x)) / (2 * (variance + exp(x)) ** 2) - (x - start) / TAU ** 2


cdef double new_volatility(double volatility, double variance, double improvement) noexcept:
    """Finds the root of `slope` by the Illinois method."""
    cdef double start = log(volatility ** 2), excess = improvement ** 2 - variance
    cdef double old = start, latest = log(excess) if excess > 0 else start - TAU, between, between_slope
    while excess <= 0 and slope(latest, start, variance, excess) < 0:
        latest -= TAU
    cdef double old_slope = slope(old, start, variance, excess), latest_slope = slope(latest, start, variance, excess)
    while fabs(latest - old) > TOLERANCE and latest_slope != old_slope:
        between = old + (old - latest) * old_slope / (latest_slope - old_slope)
        between_slope = slope(between, start, variance, excess)
        if between_slope * latest_slope <= 0:
            old, old_slope = latest, latest_slope
        else:
            old_slope /= 2
        latest, latest_slope = between, between_slope
    return exp(old / 2)


@cython.final
@cython.auto_pickle(True)
cdef class Ladder:
    """The ratings in one rule set. Every PERIOD_GAMES games, in the order in which they are added, are a period."""

    cdef dict players
    cdef list active
    cdef Py_ssize_t games

    def __init__(self, ratings=()):
        """`ratings` are pairs of a name and the Rating that it starts from."""
        self.players, self.active = {name: _Player(start) for name, start in ratings}, []

    cdef _Player enter(self, name):
        cdef _Player player = self.players.get(name)
        if player is None:
            player = self.players[name] = _Player(NEW)
        if not player.information:
            player.rest_until(self.games // PERIOD_GAMES)
            self.active.append(player)
        return player

    def add_encounter(self, first, second, str halves not None):
        """Several games, with a digit for the first player's score in each: 2 for a win, and 1 for a draw."""
        cdef Py_UCS4 digit
        for digit in halves:
            self.add(first, second, (<int>digit - c"0") / 2.0)

    cpdef add(self, first, second, double score):
        """`score` is the first player's: 1, 0, or a half for a draw. The two are not the same."""
        cdef _Player one = self.enter(first), other = self.enter(second)
        one.meet(other, score)
        other.meet(one, 1 - score)
        self.games += 1
        if self.games % PERIOD_GAMES == 0:
            for one in self.active:
                one.end_period()
            self.active = []

    def ratings(self):
        """As if the open period ended now."""
        periods = (self.games + PERIOD_GAMES - 1) // PERIOD_GAMES
        return {name: (<_Player>player).after(periods) for name, player in self.players.items()}
