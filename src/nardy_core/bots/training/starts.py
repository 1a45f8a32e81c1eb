"""Where the games of self-play begin: under other rules that the same network serves, and in rare positions."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from nardy_core import Ending, NardyError, Position, batch, rule_set
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.networks.families import family_name
from nardy_core.position import Variant

_Boards = NDArray[np.int8]

_POOL = 4096
# The shares of the games that have the other of the normal and the draw ending, house rules, and a built position.
_OTHER_ENDING = 1 / 8
_HOUSE_GAMES = 0.12
_BUILT_GAMES = 0.3
# How often such a game has each house rule. Those that change more have more to teach.
_HOUSE_RULES = {"free-head": 0.6, "walls-free": 0.45, "walls-home": 0.25, "nackgammon": 0.5, "hypergammon": 0}
_OTHER_HOUSE_RULE = 0.15
_CHECKERS = 15
_BAR = 25


def starting_rows(variant: Variant, rng: np.random.Generator) -> Rows:
    """Many, to draw from."""
    has_backgammons_board = family_name(variant) == "short"
    rows = []
    for _ in range(_POOL):
        start = _related(variant, rng)
        if has_backgammons_board and variant.ending != Ending.GIVEAWAY and rng.random() < _BUILT_GAMES:
            boards = _BUILDERS[rng.integers(len(_BUILDERS))](rng)[:: rng.choice([1, -1])]
            rows.append(batch.from_boards([boards], rules=start.rules, turn=rng.integers(2), ending=start.ending))
        else:
            rows.append(batch.pack([start]))
    return np.concatenate(rows)


def _related(variant: Variant, rng: np.random.Generator) -> Position:
    rules, ending = rule_set(variant.rules), variant.ending
    if rng.random() < _OTHER_ENDING:
        ending = {Ending.NORMAL: Ending.DRAW, Ending.DRAW: Ending.NORMAL}.get(ending, ending)
    if not rules.house_rules and rng.random() < _HOUSE_GAMES:
        added = [name for name in rules.fitting_house_rules if rng.random() < _HOUSE_RULES.get(name, _OTHER_HOUSE_RULE)]
        while added:
            with suppress(NardyError):
                return Position.start("+".join([rules.name, *added]), ending)
            del added[rng.integers(len(added))]  # Some exclude each other.
    return variant._replace(ending=ending).start


class _Builder:
    """A backgammon position. Each side counts the points in its own way."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.boards: _Boards = np.zeros((2, _BAR), np.int8)
        self._rng, self._left = rng, [_CHECKERS, _CHECKERS]

    def between(self, least: int, most: int) -> int:
        return int(self._rng.integers(least, most + 1))

    def put(self, side: int, point: int, count: int) -> None:
        """Unless the other side is there."""
        if point == _BAR or not self.boards[1 - side, _BAR - 1 - point]:
            count = min(count, self._left[side])
            self.boards[side, point - 1] += count
            self._left[side] -= count

    def prime(self, side: int, lowest: int, length: int) -> None:
        for point in range(lowest, lowest + length):
            self.put(side, point, 2)

    def bear_off(self, side: int, count: int) -> None:
        self._left[side] -= count

    def scatter(self, side: int, lowest: int, highest: int, count: int = _CHECKERS) -> None:
        """Singly and in pairs. Where the points are all taken, it goes on to those behind."""
        wanted, tries = max(self._left[side] - count, 0), 0
        while self._left[side] > wanted:
            point, tries = self.between(lowest, min(highest + tries // 30, _BAR)), tries + 1
            self.put(side, point, min(self.between(1, 2), self._left[side] - wanted))


def _back_game(rng: np.random.Generator) -> _Boards:
    """One side holds two or three points in the other's home, and waits for a shot."""
    built = _Builder(rng)
    for point in rng.choice([24, 23, 22, 21, 20], built.between(4, 6) // 2, replace=False):
        built.put(0, point, 2)
    built.prime(1, built.between(4, 6), built.between(2, 4))
    built.scatter(0, 18, _BAR, built.between(0, 3))
    built.prime(0, built.between(4, 6), built.between(1, 3))
    built.scatter(1, 18, 24, max(built.between(-3, 2), 0))
    built.scatter(0, built.between(2, 6), built.between(8, 16))
    built.scatter(1, built.between(2, 6), built.between(8, 14))
    return built.boards


def _deep_back_game(rng: np.random.Generator) -> _Boards:
    """Most of one side's checkers have been sent back."""
    built = _Builder(rng)
    built.prime(1, built.between(4, 7), built.between(1, 3))
    built.scatter(0, built.between(16, 20), _BAR, built.between(6, 13))
    built.scatter(1, 18, _BAR, max(built.between(-2, 4), 0))
    built.scatter(0, built.between(3, 8), built.between(9, 18))
    built.scatter(1, built.between(1, 6), built.between(7, 16))
    return built.boards


def _prime(rng: np.random.Generator) -> _Boards:
    """A prime anywhere on the board holds a few checkers, whose side may have had to give up its own points."""
    built, lowest = _Builder(rng), int(rng.triangular(2, 5, 18))
    built.prime(0, lowest, built.between(5, 6))
    built.scatter(1, _BAR + 1 - lowest, _BAR, built.between(1, 3))
    built.scatter(1, 1, built.between(3, 8))
    built.scatter(0, lowest, built.between(lowest + 5, 24))
    return built.boards


def _late_hit(rng: np.random.Generator) -> _Boards:
    """A side that was bearing off has been hit, and the other tries to contain that checker."""
    built = _Builder(rng)
    built.bear_off(1, built.between(0, 13))
    built.put(1, _BAR, 1)
    built.scatter(1, 1, built.between(2, 6))
    built.prime(0, built.between(2, 6), built.between(3, 5))
    built.scatter(0, built.between(1, 8), 24)
    return built.boards


def _jumble(rng: np.random.Generator) -> _Boards:
    """Each side has most of its checkers in some stretch of the board, and the rest anywhere."""
    built = _Builder(rng)
    for side in (0, 1):
        lowest = built.between(1, 10)
        built.scatter(side, lowest, built.between(lowest + 5, _BAR), 12)
    for side in (0, 1):
        built.scatter(side, 1, _BAR)
    return built.boards


# Those whose games the networks judge worst stand more than once.
_BUILDERS = (*[_back_game] * 2, *[_deep_back_game] * 3, _prime, _late_hit, _jumble)
