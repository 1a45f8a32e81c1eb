"""One episode for two agents, an action at a time: a plain game, or one at a table with the cube and the score."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from nardy_core import IllegalPlayError, Position, Side, actions, parse_roll
from nardy_core.actions.internal import checked_action
from nardy_core.adapters._hosting import points_of
from nardy_core.adapters._node import Node
from nardy_core.bots.internal import Contest, inputs_of, wager_of
from nardy_core.position import LOT_ROLLS, opens_with_lot
from nardy_core.table import Action, Match, SeededDice
from nardy_core.table.internal import latest_game

_THROWS = tuple(product(range(1, 7), range(1, 7)))
_CUBE_ACTIONS = {
    actions.NO_DOUBLE: Action.ROLL,
    actions.DOUBLE: Action.DOUBLE,
    actions.TAKE: Action.TAKE,
    actions.DROP: Action.DROP,
    actions.BEAVER: Action.BEAVER,
}


class PlainEpisode:
    """Seat 0 is White."""

    def __init__(self, start: Position, dice: np.random.Generator) -> None:
        self._dice = dice
        self._enter(Node(start), by_lot=opens_with_lot(start))

    def _enter(self, node: Node, *, by_lot: bool = False) -> None:
        if not node.outcome and node.dice is None:
            rolls = LOT_ROLLS if by_lot else _THROWS
            node = Node(node.position, rolls[self._dice.integers(len(rolls))])
        self.node, self.actor = node, int(node.position.turn)
        self.points = points_of(node.outcome, Side.WHITE) if node.outcome else None
        """Seat 0's, once it is over."""

    def act(self, action: int) -> None:
        self._enter(self.node.after(action))

    def mask(self) -> NDArray[np.int8]:
        return self.node.mask()

    def observe(self, seat: int) -> NDArray[np.float32]:
        return self.node.observe(seat)


class TableEpisode:
    """It has the members of a PlainEpisode. The lot gives the seats their colours."""

    def __init__(self, start: Position, dice: np.random.Generator, contest: Contest) -> None:
        self._table = contest.table(start, SeededDice(int(dice.integers(1 << 63))))
        self.points: float | None = None
        self._go_on()

    def _go_on(self) -> None:
        """Does all that needs no decision."""
        table = self._table
        while True:
            game = latest_game(table)
            self.node, self._open = Node(game.position), {*game.actions()}
            if game.result and isinstance(table, Match) and not table.is_over:
                table.next_game()
            elif game.result:
                winner, points = game.result.winner, 1 if isinstance(table, Match) else game.result.points
                self.points = float(-points if winner else points)
                return
            elif game.actor is None:
                game.throw_lot()
            elif game.to_play or self._open & {Action.DOUBLE, Action.TAKE}:
                break
            else:
                game.roll()
        self.actor, self._white, self._wager = game.actor, game.white or 0, wager_of(game.position, table)
        if game.to_play and not game.position.owed:
            self.node = Node(game.position, parse_roll(game.to_play))

    def act(self, action: int) -> None:
        action, game = checked_action(action, actions.COUNT_WITH_CUBE), latest_game(self._table)
        if (action in _CUBE_ACTIONS or not self.node.dice) and not self.mask()[action]:
            raise IllegalPlayError(f"action {action} is not open: {game.status}")
        if action in _CUBE_ACTIONS:
            getattr(game, _CUBE_ACTIONS[action])()
        elif (node := self.node.after(action)).taken:
            self.node = node
            return
        else:
            game.play(next(play for play in game.plays() if play.position == node.position))
        self._go_on()

    def mask(self) -> NDArray[np.int8]:
        cube = [action in self._open for action in _CUBE_ACTIONS.values()]
        return np.concatenate([self.node.mask(), np.array(cube, np.int8)])

    def observe(self, seat: int) -> NDArray[np.float32]:
        side = Side(seat ^ self._white)
        stakes = *inputs_of(self._wager, side), Action.DOUBLE in self._open, Action.TAKE in self._open
        return np.concatenate([self.node.observe(side), np.array(stakes, np.float32)])
