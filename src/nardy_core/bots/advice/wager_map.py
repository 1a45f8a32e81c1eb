"""Draws the engine's map of the cube and the score, by asking the rules on which a table runs."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

from nardy_core import Position, Side
from nardy_core.bots.advice.wager import Wager, state_by_seats
from nardy_core.engine.cube_map import CubeMap
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.table import Action
from nardy_core.table.internal import CENTRED, Stakes, board_result, is_crawford_next, match_winner, score_after

# The engine knows for itself when a roll is due, so the rules are asked only about the cube. Seat 0 stands for White.
_BEFORE_A_ROLL = SimpleNamespace(position=None, white=0, roll=None, is_opening=False)


class Place(NamedTuple):
    """A wager, and those that each side's double leads to. The other fields are those of the engine's `place_t`."""

    wager: Wager
    taken: tuple[Wager | None, ...]
    beavered: tuple[Wager | None, ...]
    level: int
    offset: float
    scale: float


class WagerMap(CubeMap):
    """`judges` has each seat's evaluator, or None for a host."""

    def __init__(self, judges: tuple[NativeEvaluator | None, ...]) -> None:
        self.places: list[Place] = []
        self.numbers: dict[Wager, int] = {}
        self._judges = judges

    def begin(self, first: Wager) -> int:
        """Adds all that a game's cube can come to, and gives the place at which it begins."""
        if first not in self.numbers:
            self.extend(_places_from(first))
        return self.numbers[first]

    def extend(self, places: Iterable[Place]) -> None:
        for place in places:
            taken, beavered = (
                [wager and self.numbers[wager] for wager in way] for way in (place.taken, place.beavered)
            )
            appraisers = tuple(
                place.wager.appraiser(judge, is_exact=False) if judge else None for judge in self._judges
            )
            inputs = [inputs_of(place.wager, side) for side in Side]
            number = self.add(taken, beavered, appraisers, place.level, place.offset, place.scale, inputs)
            self.numbers[place.wager] = number
            self.places.append(place)

    def settle(self, number: int, packed: bytes, is_dropped: bool, swaps: bool) -> tuple[int, int | None]:
        """White's points for a game that is over, and the next game's place. A match that ends counts one point."""
        wager, position = self.places[number].wager, Position.from_bytes(packed)
        if is_dropped:
            result = _doubled(wager, position.turn).after(Action.DROP, position.turn.opponent, _BEFORE_A_ROLL).result
        else:
            result = board_result(wager.settings, position, wager.cube, 0)
        assert result
        points, state = -result.points if result.winner else result.points, wager.state
        if not wager.terms:
            return points, None
        score = score_after(state.score, result)
        if (winner := match_winner(state.length, score)) is not None:
            return -1 if winner else 1, None
        is_crawford = wager.terms.has_crawford and is_crawford_next(state.length, state.score, score)
        following = state_by_seats(int(swaps), CENTRED, state.length, score, is_crawford)
        return points, self.begin(wager._replace(state=following))


def inputs_of(wager: Wager, side: Side) -> tuple[float, ...]:
    """What a learner who plays `side` sees of the stakes."""
    cube, away = wager.cube, wager.away
    needs = (1 / away[side], 1 / away[side.opponent]) if away else (0, 0)
    owners = cube.owner == side, cube.owner == side.opponent
    return (cube.value.bit_length() - 1) / 4, *owners, *needs, wager.state.crawford


def _stakes(wager: Wager) -> Stakes:
    return Stakes(wager.settings, wager.cube, wager.state.crawford)


def _doubled(wager: Wager, side: Side) -> Stakes:
    return _stakes(wager).after(Action.DOUBLE, side, _BEFORE_A_ROLL)


def _answered(wager: Wager, side: Side, answer: Action) -> Wager | None:
    """None if the double or that answer is not allowed."""
    doubled, question = _doubled(wager, side), (answer, side.opponent, _BEFORE_A_ROLL)
    if _stakes(wager).objection(Action.DOUBLE, side, _BEFORE_A_ROLL) or doubled.objection(*question):
        return None
    cube = doubled.after(*question).cube
    return wager._replace(state=replace(wager.state, cube=cube.value, cube_owner=side.opponent))


@lru_cache(256)
def _places_from(first: Wager) -> list[Place]:
    """Each comes after those that it leads to."""
    places: dict[Wager, Place] = {}
    first_won, first_lost = first.worth(first.cube.value), first.worth(-first.cube.value)

    def visit(wager: Wager) -> None:
        taken, beavered = (tuple(_answered(wager, side, way) for side in Side) for way in (Action.TAKE, Action.BEAVER))
        for later in (*taken, *beavered):
            if later and later not in places:
                visit(later)
        won, lost, unit = wager.worth(wager.cube.value), wager.worth(-wager.cube.value), first_won - first_lost
        level, offset = (wager.cube.value // first.cube.value).bit_length() - 1, won + lost - first_won - first_lost
        places[wager] = Place(wager, taken, beavered, level, offset / unit, (won - lost) / unit)

    visit(first)
    return list(places.values())
