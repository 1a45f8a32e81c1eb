"""A computer player that a host can seat at a table."""

from random import Random
from typing import NamedTuple

from nardy_core import OutcomeKind, Play
from nardy_core._integers import checked_integer, checked_seed
from nardy_core._language import refusal
from nardy_core.bots.advice.advisor import Advisor, improving_cube, improving_plays, last, rankings, reports, stage_of
from nardy_core.bots.advice.decisions import CubeDecision, decided
from nardy_core.bots.advice.resigning import accepts, resigns
from nardy_core.bots.advice.rolled import candidates_in, is_close_cube
from nardy_core.bots.advice.rolling import RolloutKind
from nardy_core.bots.advice.wager import Wager, wager_of
from nardy_core.bots.evaluating.evaluators import Bot
from nardy_core.engine.ranking import TIE
from nardy_core.table import Action, Game, IllegalActionError, Match
from nardy_core.table.internal import is_doubled, latest_game, status_of_table


class _Skill(NamedTuple):
    depth: int
    noise: float = 0
    """The standard deviation of the error that is added to each value, in points."""
    rollout: RolloutKind | None = None


_SKILLS = {
    1: _Skill(0, 0.3),
    2: _Skill(0, 0.1),
    3: _Skill(0),
    4: _Skill(1),
    5: _Skill(2),
    6: _Skill(2, rollout="truncated"),
}
LEVELS = tuple(_SKILLS)


class Player:
    """Plays at a `level` from 1, which a beginner can beat, to 5, the full search, and 6, which rolls out.

    It keeps nothing between calls, so one serves any number of tables and threads. Levels 1 and 2 err at random,
    and with the same `seed` they make the same errors in the same situation.
    `bot` judges the positions, as an Advisor's does: the shipped network, a `Network`, or any other evaluator.
    """

    def __init__(self, level: int = 5, *, seed: int | None = None, bot: Bot = "network") -> None:
        self._level = checked_integer(level, "level", LEVELS[0], LEVELS[-1])
        self._seed = checked_seed(seed)
        depth, self._noise, rollout = _SKILLS[self._level]
        self._advisor = Advisor(bot, depth=depth, rollout=rollout)

    def __repr__(self) -> str:
        return f"Player({self._level})"

    @property
    def level(self) -> int:
        """From 1 to 6."""
        return self._level

    @property
    def advisor(self) -> Advisor:
        """Whose advice it follows, but for the errors of levels 1 and 2."""
        return self._advisor

    def act(self, table: Game | Match, *, seat: int | None = None) -> None:
        """Take the one action that is due, for whoever must act. In a match, that may be to start the next game.

        With `seat`, an action that is the other seat's is refused.

        It never sees the dice to come. Where the host must give them, it raises InvalidRollError when it wants to
        throw, and changes nothing. It offers to resign an oin once, when the bear-off table shows that to be certain
        and the stake is not per checker. It accepts a resignation that is worth at most 0.002 less than playing on.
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
            (game.accept if accepts(table, self._advisor) else game.refuse)(seat=seat)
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
        wager = wager_of(game.position, table)
        stage, rolls_out = stage_of(game.position, game.to_play, wager), bool(self._advisor.rollout)
        [ranking] = rankings(self._advisor, [stage], needs_values=rolls_out)
        if rolls_out and candidates_in(ranking, wager.point) > 1:
            ranking = last(improving_plays(self._advisor, ranking, wager))
        if not self._noise:
            return ranking[0].play
        errors = self._errors(game, wager)
        chosen = min(ranking[:], key=lambda advice: advice.loss + errors.gauss(0, self._noise * wager.point))
        return (chosen if chosen.loss > TIE else ranking[0]).play

    def _cube_decision(self, table: Game | Match, game: Game) -> CubeDecision:
        wager = wager_of(game.position, table)
        error = self._errors(game, wager).gauss(0, self._noise) if self._noise else 0
        [report] = reports(self._advisor, [(game.position, wager)])
        decision = decided(game.position, wager, report, error)
        choice = decision.answer if is_doubled(game) else Action.DOUBLE if decision.doubles else Action.ROLL
        if self._advisor.rollout and is_close_cube(decision, choice):
            decision, _ = last(improving_cube(self._advisor, game.position, wager, report))
        return decision

    def _errors(self, game: Game, wager: Wager) -> Random:
        """Random numbers that depend only on the seed and the situation."""
        return Random(f"{self._seed} {game.position} {game.to_play} {game.actor} {wager.cube.value} {wager.away}")
