"""Chances, plays and the cube, as views of the Advisor. Its n plies are our depth n."""

from collections.abc import Sequence
from typing import Any

from nardy_core import NardyError, Side, batch, bots
from nardy_core.adapters._backgammon import NotOffered, five_chances, inverted
from nardy_core.adapters.gnubg_nn._boards import Board, is_x, key_at, position_for, position_of
from nardy_core.adapters.gnubg_nn._match import MATCH
from nardy_core.bots.internal import Wager, cube_standing
from nardy_core.position import require_unfinished
from nardy_core.table import Action

p_osr = -2
"""One of the original's evaluators. Here it means depth 0."""
p_bearoff = -3
"""One of the original's evaluators. Here it means depth 0."""
p_prune = -4
"""One of the original's evaluators. Here it means depth 0."""
p_1sbear = -5
"""One of the original's evaluators. Here it means depth 0."""
p_race = -6
"""One of the original's evaluators. Here it means depth 0."""
p_0plus1 = -7
"""One of the original's evaluators. Here it means depth 0."""
p_1srace = -8
"""One of the original's evaluators. Here it means depth 0."""
_CERTAIN = 1 - 1e-6


def probabilities(board: Board, nPlies: int, nr: int = 1296, /) -> tuple[float, ...]:
    """The mover's five chances before his roll. The `p_` constants, which pick the original's evaluators, mean 0."""
    depth = 0 if p_1srace <= nPlies <= p_osr else nPlies
    return tuple(five_chances(bots.chances(batch.pack([position_of(board)]), depth=depth)[0].tolist()))


def equity_of(wager: Wager, value: float) -> float:
    """In a match it runs from -1 for its loss to 1."""
    return 2 * wager.chance_of_value(value) - 1 if wager.away else value


def best_move(
    pos: Board,
    dice1: int,
    dice2: int,
    n: int = 0,
    s: str | bytes = "",
    b: int = 0,
    r: int = 0,
    list: int = 0,
    reduced: int = 0,
) -> tuple[Any, ...]:
    """The best play's (from, to) steps, for the side `s`. Money play has no cube.

    With flags it gives those and then: for `b` the key after it, for `r` the points to resign, and for `list` each
    play's key, steps, chances and equity. Keys and chances are the opponent's, who is then on roll.
    """
    position, wager = position_of(pos), MATCH.wager(is_x(s))
    require_unfinished(position)
    [ranking] = bots.Advisor(depth=n).plays_of([(position, (dice1, dice2), wager if wager.away else None)])
    best = ranking[0]
    found: Any = [tuple(step[:2] for step in best.play.steps)]
    if b:
        found.append(key_at(best.play.position))
    if r:
        found.append(_resignation(best))
    if list:
        found.append(tuple(_listed(advice, wager) for advice in ranking[:] if advice.play.steps))
    return tuple(found if b or r or list else found[0])


def _listed(advice: bots.Advice, wager: Wager) -> tuple[object, ...]:
    steps = tuple(point for step in advice.play.steps for point in step[:2])
    chances = tuple(inverted(five_chances(advice.chances or ())))
    return key_at(advice.play.position), steps, chances, equity_of(wager, advice.value)


def _resignation(best: bots.Advice) -> int:
    """Only of a race whose result is certain."""
    is_race = not batch.contact(batch.pack([best.play.position]))[0]
    losses = (best.chances or ())[3:6]
    return next((points for points, chance in enumerate(losses, 1) if is_race and chance >= _CERTAIN), 0)


def evaluate_cube_decision(
    pos: Sequence[int] | str, n: int = 0, v: int = -1, s: str | bytes = "", i: int = 0, p: Sequence[float] | None = None
) -> int | tuple[int, int, int, float, float, float]:
    """Whether the side `s` doubles, at the greater depth of `n` and `v`.

    With `i`: that, whether it is a take, whether it is too good, and his chance of the match after no double, a take
    and a drop. In money play those three are equities.
    """
    if p is not None:
        NotOffered("evaluate_cube_decision with `p`", "we judge the cube from the board, so leave the chances out")()
    position, wager = position_for(pos, is_x(s)), MATCH.wager(is_x(s))
    require_unfinished(position)
    advisor = bots.Advisor(depth=max(n, v))
    if wager.cube.owner == Side.BLACK:
        raise NardyError(f"the other side owns the cube, so {'X' if is_x(s) else 'O'} cannot double")
    found, _ = cube_standing(advisor, position, wager, lambda *_: None)
    if not i:
        return int(found.doubles)
    is_too_good = not found.doubles and found.no_double > found.drop <= found.take
    no_double, take, drop = (
        wager.chance_of_value(value) if wager.away else value for value in (found.no_double, found.take, found.drop)
    )
    return int(found.doubles), int(found.answer != Action.DROP), int(is_too_good), no_double, take, drop
