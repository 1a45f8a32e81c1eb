"""A computer player that a host can seat at a table."""

from random import Random
from typing import NamedTuple

from nardy_core import OutcomeKind, Play, batch
from nardy_core._integers import checked_integer, checked_seed
from nardy_core._language import refusal
from nardy_core.bots.advice.cube_decision import CubeDecision, decide
from nardy_core.bots.advice.ranking import rank_for, sign_of
from nardy_core.bots.advice.resigning import accepts, resigns
from nardy_core.bots.advice.wager import Stakes, stakes_of
from nardy_core.bots.evaluating.evaluators import Bot, judge_of
from nardy_core.bots.networks.network import is_shipped
from nardy_core.table import Action, Game, IllegalActionError, Match
from nardy_core.table.internal import is_doubled, latest_game, status_of_table


class _Skill(NamedTuple):
    depth: int
    noise: float
    """The standard deviation of the error that is added to each value, in points."""


_SKILLS = {1: _Skill(0, 0.3), 2: _Skill(0, 0.1), 3: _Skill(0, 0), 4: _Skill(1, 0), 5: _Skill(2, 0)}
LEVELS = tuple(_SKILLS)


class Player:
    """Plays at a `level` from 1, which a beginner can beat, to 5, the full search.

    It keeps nothing between calls, so one serves any number of tables and threads. Levels 1 and 2 err at random,
    and with the same `seed` they make the same errors in the same situation.
    `bot` judges the positions, as in `cube_decision`: the shipped network, a `Network`, or any other evaluator.
    """

    def __init__(self, level: int = 5, *, seed: int | None = None, bot: Bot = "network") -> None:
        self._level = checked_integer(level, "level", LEVELS[0], LEVELS[-1])
        self._seed = checked_seed(seed)
        self._skill = _SKILLS[self._level]
        if not is_shipped(bot):  # The shipped weights are read only when their game is played.
            judge_of(bot, batch.pack([]))
        self._bot = bot

    def __repr__(self) -> str:
        return f"Player({self._level})"

    @property
    def level(self) -> int:
        """From 1 to 5."""
        return self._level

    def act(self, table: Game | Match, *, seat: int | None = None) -> None:
        """Take the one action that is due, for whoever must act. In a match, that may be to start the next game.

        With `seat`, an action that is the other seat's is refused.
        """
        game = latest_game(table)
        if isinstance(table, Match) and game.result and not table.is_over:
            table.next_game()
        elif game.result:
            raise IllegalActionError(
                refusal("game_over", "there is nothing to do: {status}", status=status_of_table(table))
            )
        elif game.actor is None:
            game.throw_lot(seat=seat)
        elif game.resignation:
            (game.accept if accepts(table, self._bot, self._skill.depth) else game.refuse)(seat=seat)
        elif is_doubled(game):
            getattr(game, self._cube_decision(table, game).answer)(seat=seat)
        elif game.to_play:
            game.play(self._play(table, game), seat=seat)
        elif Action.ROLL in game.actions(seat) and resigns(game):  # The table lets the other seat resign too.
            game.resign(OutcomeKind.OIN, seat=seat)
        elif Action.DOUBLE in game.actions() and self._cube_decision(table, game).doubles:
            game.double(seat=seat)
        else:
            game.roll(seat=seat)

    def _play(self, table: Game | Match, game: Game) -> Play:
        if len(plays := game.plays()) == 1:
            return plays[0]
        stakes = stakes_of(game.position, table)
        plays, order, values, _ = rank_for(
            stakes, game.position, game.to_play, self._bot, self._skill.depth, prune=True
        )
        best = int(order[0])
        if noise := self._skill.noise * stakes.point:
            errors, sign = self._errors(game, stakes), sign_of(game.position)
            best = max(order.tolist(), key=lambda play: sign * values[play] + errors.gauss(0, noise))
        return plays[best]

    def _cube_decision(self, table: Game | Match, game: Game) -> CubeDecision:
        stakes = stakes_of(game.position, table)
        error = self._errors(game, stakes).gauss(0, self._skill.noise) if self._skill.noise else 0
        return decide(game.position, stakes, self._bot, self._skill.depth, error)

    def _errors(self, game: Game, stakes: Stakes) -> Random:
        """Random numbers that depend only on the seed and the situation."""
        return Random(f"{self._seed} {game.position} {game.to_play} {game.actor} {stakes.cube.value} {stakes.away}")
