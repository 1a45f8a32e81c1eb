"""Rollouts with and without the cube."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from nardy_core import Position, bots
from nardy_core._integers import checked_integer
from nardy_core.adapters.gnubg_nn._boards import is_x, position_for
from nardy_core.adapters.gnubg_nn._match import MATCH
from nardy_core.bots.internal import Wager
from nardy_core.table import Action, Game, Match, SeededDice

ro_race = 0
"""The `level` at which the original stops a rollout once it is a race. It is ignored."""
ro_bearoff = 1
"""The `level` at which the original stops a rollout once it is a bear-off. It is ignored."""
ro_over = 2
"""The `level` at which the original plays a rollout to the end. It is ignored."""
ro_auto = 3
"""The `level` at which the original chooses where a rollout stops. It is ignored."""
_LEVEL_OF_DEPTH_0 = 3
_ANSWERS = (Action.TAKE, Action.DROP)


def rollout(
    pos: Sequence[int] | str, ngames: int = 1296, n: int = 0, level: int = ro_auto, nt: int = 500, std: int = 0
) -> tuple[float, ...] | tuple[tuple[float, ...], tuple[float, ...]]:
    """O's five chances, with him on roll, from games of `nt` turns at most. With `std`, those and their errors.

    The luck is taken off, which does more than to stop at a `level`, so that is ignored.
    """
    bot: bots.Bot = bots.Policy(partial(bots.choose, depth=n)) if n else "network"
    seed = MATCH.dice.getrandbits(64)
    found = bots.rollout(position_for(pos, False), bot, games=ngames, seed=seed, cancel_luck=True, truncate=nt)
    chances, errors = zip(*found.white, *found.black[1:], strict=True)
    return (chances, errors) if std else chances


def cubeful_rollout(
    pos: Sequence[int] | str, ngames: int = 576, side: str | bytes = "X", ply: int = 0
) -> tuple[float, ...]:
    """The mean equity of `side`, who rolls first without doubling, and then six pairs of a mean and a share of games.

    The pairs are for his wins with no double, for his double taken and for that dropped; and the same for the other.
    A game counts under its first double.
    """
    position, wager = position_for(pos, is_x(side)), MATCH.wager(is_x(side))
    player = bots.Player(_LEVEL_OF_DEPTH_0 + checked_integer(ply, "ply", 0, 2))
    kinds: list[list[float]] = [[] for _ in range(6)]
    for _ in range(checked_integer(ngames, "ngames", 1)):
        game = _played(position, wager, player)
        assert game.result
        winner, points = game.result.winner or 0, game.result.points
        answer = next((event for event in game.history if event.action in _ANSWERS), None)
        kind = 3 * winner if answer is None else 3 * (not answer.seat) + 1 + _ANSWERS.index(answer.action)
        points = -points if winner else points
        kinds[kind].append(2 * wager.chance_after(points) - 1 if wager.away else points)
    pairs = ((fmean(equities or [0]), len(equities) / ngames) for equities in kinds)
    return sum(map(sum, kinds)) / ngames, *(figure for pair in pairs for figure in pair)


def _played(position: Position, wager: Wager, player: bots.Player) -> Game:
    state, settings = wager.state, replace(wager.settings, opens_with_lot=False)
    match = Match(
        settings,
        length=state.length,
        score=state.score,
        post_crawford=1 in (wager.away or ()) and not state.crawford,
        position=position,
        cube=wager.cube,
        white=0,
        dice=SeededDice(MATCH.dice.getrandbits(64)),
    )
    match.game.roll()
    while not match.game.result:
        player.act(match)
    return match.game
