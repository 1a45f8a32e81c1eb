"""Whole games and matches at a table, between players or bots."""

from collections.abc import Sequence
from typing import TypeAlias

from nardy_core import Play, Position, batch
from nardy_core._integers import checked_seed
from nardy_core.bots.advice.choosing import choose
from nardy_core.bots.advice.player import Player
from nardy_core.bots.advice.seating import Contest
from nardy_core.bots.advice.wager import wager_of
from nardy_core.bots.evaluating.evaluators import Bot, checked_bot
from nardy_core.bots.networks.network import Network, is_network
from nardy_core.engine.cube_games import MOST_DRAWS
from nardy_core.position import require_unfinished
from nardy_core.table import Game, Match, SeededDice
from nardy_core.table.internal import latest_game

Contestant: TypeAlias = Bot | Player

_LEVEL_WITHOUT_SEARCH = 3  # It makes no errors on purpose either.


class _SeatedBot(Player):
    """A bot at a table. A network makes every decision; for any other bot, the shipped network handles the cube."""

    def __init__(self, bot: Bot, seed: int) -> None:
        super().__init__(_LEVEL_WITHOUT_SEARCH, seed=seed, bot=bot if is_network(bot) else "network")
        self._mover = checked_bot(bot)

    def _play(self, table: Game | Match, game: Game) -> Play:
        if self._mover is self.advisor.bot:
            return super()._play(table, game)
        position, plays = game.position, game.plays()
        if self._mover == "random":
            return self._errors(game, wager_of(position, table)).choice(plays)
        [child] = batch.unpack(choose(batch.pack([position]), [(0, 0) if position.owed else game.to_play], self._mover))
        return next(play for play in plays if play.position == child)


def needs_table(contestants: Sequence[Contestant], match_length: int | None) -> bool:
    """Without a table, bots play in the engine, and far faster."""
    return match_length is not None or any(isinstance(contestant, Player) for contestant in contestants)


class Contests:
    """Numbered games or matches, all on the same terms."""

    def __init__(self, start: Position, contestants: Sequence[Contestant], contest: Contest, seed: int | None) -> None:
        require_unfinished(start)
        self._start, self._contest, self._seed = start, contest, checked_seed(seed)
        self._players = [one if isinstance(one, Player) else _SeatedBot(one, self._seed) for one in contestants]
        # A user's own code is promised the calling thread.
        bots = (one.advisor.bot if isinstance(one, Player) else one for one in contestants)
        self.needs_caller = not all(isinstance(bot, str | Network) for bot in bots)

    def play(self, number: int, *, swapped: bool = False, names: Sequence[str] = ("left", "right")) -> Game | Match:
        """Each number has its own dice. The first contestant takes seat 0, unless `swapped`."""
        table = self._contest.table(self._start, SeededDice(self._seed << 64 | number), names)
        draws = 0
        while not (table.is_over or draws == MOST_DRAWS if isinstance(table, Match) else table.result):
            self._players[(latest_game(table).actor or 0) ^ swapped].act(table)
            if result := latest_game(table).result:
                draws = 0 if result.points else draws + 1
        return table
