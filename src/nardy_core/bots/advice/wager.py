"""What a game is played for, from a MatchState or from a table, and the evaluator that plays for it.

Two scales are used. A *value* counts a plain win with the cube as it stands as 1, or counts checkers where those are
paid for. A *worth* is in points, or in chances of the match, and so can be compared across doubles and games.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Ending, NardyError, Position, Side
from nardy_core._integers import MAX_COUNT
from nardy_core._language import Phrase, phrase, refusal
from nardy_core._values import RollLike
from nardy_core.bots.advice.cube_life import life_of
from nardy_core.bots.advice.match_equity import (
    MatchTerms,
    chance_of_match,
    chances_after,
    equities,
    points_ladder,
    within_table,
)
from nardy_core.bots.networks.layers import SIDES_SWAPPED
from nardy_core.engine.appraiser import LADDER_LEVELS, Appraiser
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.position import Variant
from nardy_core.table import Cube, Game, Match, MatchState, Settings
from nardy_core.table.internal import (
    NO_CUBE_IN_GIVEAWAY,
    already_over,
    is_crawford_game,
    latest_game,
    starting_cube,
    status_of_table,
    why_no_double,
    why_not_in_a_match,
)

_CHECKERS_IN_A_WIN = 7  # About so many, so they stand for a point where a margin is given in points.


class Wager(NamedTuple):
    """The terms of a game, with its cube and score. Those two are all that is read of `state`."""

    settings: Settings
    state: MatchState = MatchState()
    terms: MatchTerms | None = None

    @property
    def cube(self) -> Cube:
        """Its owner is a side, and not a seat."""
        return Cube(self.state.cube, self.state.cube_owner)

    @property
    def away(self) -> tuple[int, int] | None:
        """In a match, the points that White needs and those that Black needs."""
        length, (white, black) = self.state.length, self.state.score
        return (length - white, length - black) if length else None

    @property
    def point(self) -> float:
        """The value of a usual win."""
        return _CHECKERS_IN_A_WIN if self.settings.stake == "checker" else 1

    def why_no_double(self, position: Position) -> Phrase | None:
        if position.ending == Ending.GIVEAWAY:
            return NO_CUBE_IN_GIVEAWAY
        return why_no_double(
            self.settings, self.cube, position.turn, position, is_opening=False, is_crawford=self.state.crawford
        )

    def appraiser(self, leaves: NativeEvaluator, *, is_exact: bool = True) -> Appraiser:
        settings = self.settings
        most_checkers = (self.away or (MAX_COUNT, MAX_COUNT)) if settings.stake == "checker" else None
        life = life_of(Variant(settings.rules, Ending(settings.ending)))
        terms = payoffs(self), self.cube.owner, settings.beavers, life, most_checkers, self.point
        return Appraiser(leaves, *terms, is_exact)

    @property
    def is_for_match(self) -> bool:
        """Whether results count in chances of the match. If not, they count in points."""
        return self.away is not None and self.settings.stake == "win"

    def worth(self, points: int) -> float:
        """The worth to White of winning these points, or losing them. It may be off by a constant, so subtract two."""
        if not (self.is_for_match and self.terms and self.away):
            return points
        ladder = np.array([[abs(points)] * 3 + [-abs(points)] * 3 + [0]])
        return float(_match_chances(self.terms, self.away, ladder)[0, 3 * (points < 0)])

    def worth_of_value(self, value: float) -> float:
        """The worth of a value that has been divided by `point`."""
        won, lost = self.worth(self.cube.value), self.worth(-self.cube.value)
        return (won + lost + value * self.point * (won - lost)) / 2

    def gain(self, points: int) -> float:
        """How far these points move White's chance of the match, or else the points. A match's winner gains 0.5."""
        if not (self.is_for_match and self.terms and self.away):
            return points
        is_late = 1 in self.away and not self.state.crawford
        return self.chance_after(points) - chance_of_match(self.terms, *self.away, is_late, None)

    def chance_after(self, points: int) -> float:
        """In a match, White's chance of it once he has won these points, or lost them."""
        assert self.terms
        assert self.away
        white, black = self.away
        return chance_of_match(self.terms, white - max(points, 0), black + min(points, 0), 1 in self.away, None)

    def chance_of_value(self, value: float) -> float:
        """In a match, White's chance of it where his value is this."""
        won, lost = self.chance_after(self.cube.value), self.chance_after(-self.cube.value)
        return (won + lost + value * (won - lost)) / 2


AtStake: TypeAlias = MatchState | Game | Match | Wager


@lru_cache(4096)
def payoffs(wager: Wager) -> tuple[tuple[float, ...], ...]:
    """What each result pays White at each level of the cube, where a plain win pays 1 and a plain loss -1 now."""
    settings, cube = wager.settings, wager.cube
    levels = (settings.cube_limit // cube.value).bit_length() if settings.cube and not wager.state.crawford else 1
    points = points_ladder(settings, cube, min(max(levels, 1), LADDER_LEVELS))  # A record may pass the limit.
    paid = _match_chances(wager.terms, wager.away, points) if wager.terms and wager.away else points
    won, lost = paid[0, 0], paid[0, 3]
    # Once the cube decides the match, its higher levels are all alike.
    return tuple(dict.fromkeys(map(tuple, ((2 * paid - won - lost) / (won - lost)).tolist())))


def _match_chances(terms: MatchTerms, away: tuple[int, int], points: NDArray[np.int64]) -> NDArray[np.float64]:
    """White's chance of the match after each result, or that less 1 where White leads and it would lose digits."""
    white, black = map(round, within_table(*away))
    following = equities(terms)[int(1 in away)]
    if white >= black:
        return chances_after(following[Side.BLACK], white, black, points)
    return -chances_after(following[Side.WHITE], black, white, points)[:, SIDES_SWAPPED]


def wager_of(position: Position, state: AtStake) -> Wager:
    if isinstance(state, Wager):
        return state
    if isinstance(state, MatchState):
        return _wager_of_state(Variant.of(position), state)
    if not isinstance(state, Game | Match):
        raise TypeError(f"state must be a MatchState, a Game or a Match, not {type(state).__name__}")
    game = latest_game(state)
    if Variant.of(position) != Variant.of(game.position):
        raise NardyError(f"{position} is not of the game that this table plays, which stands at {game.position}")
    if isinstance(state, Game) or not state.length:
        # A game alone does not know its score, but in the Crawford game it has no cube.
        settings = without_cube(game.settings) if game.is_crawford else game.settings
        return Wager(settings, state_by_seats(game.white, game.cube))
    if state.is_over:
        raise NardyError(refusal("match_over", "nothing is at stake: {status}", status=status_of_table(state)))
    standing = state_by_seats(game.white, game.cube, state.length, state.score, game.is_crawford)
    return Wager(game.settings, standing, MatchTerms.of(state))


@lru_cache(1024)
def state_by_seats(
    white: int | None, cube: Cube, length: int = 0, score: tuple[int, int] = (0, 0), crawford: bool = False
) -> MatchState:
    """From a cube and a score that go by seats. Until the lot is decided, seat 0 stands for White."""
    owner = None if cube.owner is None else Side(cube.owner ^ (white or 0))
    by_sides = (score[1], score[0]) if white else score
    return MatchState(cube=cube.value, cube_owner=owner, length=length, score=by_sides, crawford=crawford)


def roll_in(position: Position, state: AtStake | None) -> RollLike | None:
    """The dice that a state holds for this position."""
    if isinstance(state, Game | Match):
        game = latest_game(state)
        return (game.position == position and game.to_play) or None
    return state.roll if isinstance(state, MatchState) and not position.owed else None


@lru_cache(1024)
def _wager_of_state(variant: Variant, state: MatchState) -> Wager:
    _refuse_impossible(state)
    settings = Settings(variant.rules, ending=variant.ending)
    if variant.ending != Ending.GIVEAWAY and state.cube_limit > 1:
        beavers = state.beavers and state.cube_limit > 2
        settings = replace(settings, cube=True, cube_limit=state.cube_limit, jacoby=state.jacoby, beavers=beavers)
    cube = starting_cube(settings, Cube(state.cube, state.cube_owner))
    standing = state_by_seats(0, cube, state.length, state.score if state.length else (0, 0), state.crawford)
    return Wager(settings, standing, MatchTerms.usual(settings) if state.length else None)


def _refuse_impossible(state: MatchState) -> None:
    length, score = state.length, f"{state.score[0]}-{state.score[1]}"
    impossible = (
        (0 < length <= max(state.score), already_over(length, state.score)),
        (
            state.cube > state.cube_limit,
            phrase("the cube is at {cube}, past its limit of {limit}", cube=state.cube, limit=state.cube_limit),
        ),
        (
            # Some programs mark the only game of a one-point match so.
            state.crawford and length != 1 and not is_crawford_game(length, state.score, post_crawford=False),
            phrase(
                "the Crawford game needs just one side one point from winning, not {score} in a match to {length}",
                score=score,
                length=length,
            ),
        ),
    )
    for holds, message in impossible:
        if holds:
            raise NardyError(message)
    if length and (why := why_not_in_a_match(Cube(state.cube, state.cube_owner), is_crawford=state.crawford)):
        raise NardyError(why)


def without_side_bets(settings: Settings) -> Settings:
    return replace(settings, beavers=False, jacoby=False, automatic_doubles=0)


def without_cube(settings: Settings) -> Settings:
    return replace(without_side_bets(settings), cube=False, cube_limit=Settings().cube_limit)
