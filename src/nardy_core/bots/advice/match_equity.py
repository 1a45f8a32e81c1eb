"""The chance to win a match from each score, worked out backwards from the chances at the start of one game."""

from functools import lru_cache
from math import ceil, floor, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Ending, NardyError, Position, Side, batch
from nardy_core._integers import checked_integer
from nardy_core.bots._judging import results_of
from nardy_core.bots.advice.cube_life import life_of
from nardy_core.bots.evaluating.appraising import centred_values
from nardy_core.bots.networks.families import family_bit
from nardy_core.bots.networks.layers import SIDES_SWAPPED
from nardy_core.bots.networks.network import shipped_evaluator
from nardy_core.engine.appraiser import LADDER_LEVELS
from nardy_core.engine.ranking import pruned_search
from nardy_core.position import Variant
from nardy_core.table import Cube, Match, Settings
from nardy_core.table.internal import CONCESSIONS, flag, win_points

_Floats: TypeAlias = NDArray[np.float64]
_Away: TypeAlias = int | NDArray[np.int64]

LONGEST = 128  # The table's size. A cube of LADDER_LEVELS reaches it.
# How far the first rolls move a side's chance to win. After Crawford the leader sees them before he takes or drops.
_OPENING_SWING = 0.025


class MatchTerms(NamedTuple):
    """All that the chances of a match depend on, but the score."""

    settings: Settings
    has_crawford: bool
    swaps_colours: bool

    @classmethod
    def of(cls, match: Match) -> "MatchTerms":
        return cls(match.settings, match.crawford, match.colours == "swap")

    @classmethod
    @lru_cache(256)
    def usual(cls, settings: Settings) -> "MatchTerms":
        return cls.of(Match(settings, length=1))


def match_equity(
    away: int,
    other_away: int,
    *,
    rules: str = "short",
    ending: str = "normal",
    post_crawford: bool = False,
    white: bool | None = None,
) -> float:
    """The chance that a side which needs `away` points wins the match, before a game and between equal players.

    At 1-away the Crawford game comes next, unless `post_crawford`. Where colours alternate, `white` says whether
    this side has White next; by default that is as likely as not.

    Each game's table is computed on first use, from its network's rates of mars and koks, with a cube whose life is
    halfway between the fitted one and 1. It reaches 128-away, and a longer match is read from a score with about the
    same chances.
    """
    away, other_away = checked_integer(away, "away", 1), checked_integer(other_away, "other_away", 1)
    flag("post_crawford", post_crawford)
    flag("white", white, optional=True)
    if post_crawford and 1 not in (away, other_away):
        raise NardyError(f"after the Crawford game a side needs 1 point, and here they need {away} and {other_away}")
    start = Position.start(rules, ending)
    terms = MatchTerms.usual(Settings(start.rules, ending=start.ending, cube=start.ending != Ending.GIVEAWAY))
    return chance_of_match(terms, away, other_away, post_crawford, white)


def chance_of_match(terms: MatchTerms, away: int, other_away: int, post_crawford: bool, white: bool | None) -> float:
    """`match_equity` under any terms, and also of a match that is over."""
    if min(away, other_away) <= 0:
        return float(away <= 0)
    by_colour = equities(terms)[int(post_crawford)]
    if away < other_away:
        return 1 - _trailers_chance(by_colour, other_away, away, None if white is None else not white)
    return 0.5 if away == other_away and white is None else _trailers_chance(by_colour, away, other_away, white)


def _trailers_chance(by_colour: _Floats, away: int, other_away: int, white: bool | None) -> float:
    """A score beyond the table may fall between two of its columns, and then gets a geometric mean of them."""
    row, column = within_table(away, other_away)
    near = by_colour[:, int(row), [floor(column), ceil(column)]]
    lower, upper = near.mean(axis=0) if white is None else near[Side.WHITE if white else Side.BLACK]
    return float(lower ** (1 - column % 1) * upper ** (column % 1))


def within_table(away: int, other_away: int) -> tuple[float, float]:
    """A score in the table with about the same chances. In a long match they follow the gap of the square roots."""
    most = max(away, other_away)
    if most <= LONGEST:
        return away, other_away
    shift = sqrt(most) - sqrt(LONGEST)
    first, second = (
        LONGEST if needed == most else max(max(sqrt(needed) - shift, 0) ** 2, min(needed, 2))
        for needed in (away, other_away)
    )
    return first, second


def points_ladder(settings: Settings, cube: Cube, levels: int) -> NDArray[np.int64]:
    """The points of each of the seven results for White, with the cube as it is and after each further double."""
    cubes = [cube, *(Cube(cube.value << level, Side.WHITE) for level in range(1, levels))]
    wins = np.array([[win_points(settings, kind, cube, 0) for kind in CONCESSIONS] for cube in cubes])
    return np.column_stack([wins, -wins, np.zeros(levels, int)])


def chances_after(following: _Floats, away: _Away, other_away: _Away, points: NDArray[np.int64]) -> _Floats:
    """The first side's chance of the match, by the table `following`, once it has won these points or lost them."""
    needed, other_needed = (np.asarray(side)[..., None, None] for side in (away, other_away))
    rows: NDArray[np.int64] = np.maximum(needed - np.maximum(points, 0), 0)
    columns: NDArray[np.int64] = np.maximum(other_needed + np.minimum(points, 0), 0)
    return following[rows, columns]


@lru_cache(32)
def equities(terms: MatchTerms) -> _Floats:
    """The first side's chance, by whether the Crawford game is past, its next colour, and the points that each needs.

    Only the trailer's chances are worked out, because a number near 0 keeps digits that one near 1 loses.
    """
    settings = terms.settings
    variant = Variant(settings.rules, Ending(settings.ending))
    search = pruned_search(shipped_evaluator(family_bit(variant)), 2, 1)
    whites = results_of(search, batch.pack([variant.start]), False, 1)[0].astype(float)
    whites[-1] = 0  # A drawn game leaves the score as it was.
    openings = np.array([whites, whites[SIDES_SWAPPED]]) / whites.sum()
    points = points_ladder(settings, Cube(), LADDER_LEVELS if settings.cube else 1)
    table = np.zeros((2, 2, LONGEST + 1, LONGEST + 1))
    table[:, :, 0, 1:] = 1
    early, late = table  # Up to the Crawford game, and after it.
    # The model prices a jump as if the cube were then never turned. Where the score makes a double cheap that is too
    # harsh, since a side simply doubles sooner. So the table goes halfway to a fully live cube.
    life = (1 + life_of(variant).contact) / 2

    def enter(part: _Floats, away: _Away, other_away: _Away, by_colour: list[float] | list[_Floats]) -> None:
        """Writes the trailer's chances as White and as Black, and the leader's, which follow from them."""
        values = np.array(by_colour) if terms.swaps_colours else np.array([np.mean(by_colour, axis=0)] * 2)
        part[:, other_away, away] = 1 - values[::-1]
        part[:, away, other_away] = values

    for away in range(1, LONGEST + 1):
        ladders = [chances_after(late[colour.opponent], away, 1, points) for colour in Side]
        enter(late, away, 1, [_after_crawford(ladders[colour], openings[colour]) for colour in Side])
        crawford = [ladders[colour][0] @ openings[colour] for colour in Side]
        enter(early, away, 1, crawford if terms.has_crawford else list(late[:, away, 1]))
    for total in range(4, 2 * LONGEST + 1):
        aways = np.arange((total + 1) // 2, min(total - 2, LONGEST) + 1)
        ladders = [chances_after(early[colour.opponent], aways, total - aways, points) for colour in Side]
        values = [centred_values(ladders[colour], openings[colour], life) for colour in Side]
        enter(early, aways, total - aways, values)
    return table


def _after_crawford(ladder: _Floats, opening: _Floats) -> float:
    """The trailer doubles at once, and the leader drops if the first rolls make that the lesser evil."""
    if len(ladder) == 1:
        return float(ladder[0] @ opening)
    swings = 1 + np.array([-1, 1]) * _OPENING_SWING / opening[:3].sum()
    return float(np.minimum(ladder[1] @ opening * swings, ladder[0, 0]).mean())
