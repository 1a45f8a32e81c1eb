"""Seats bots and hosts in the engine, for games with the cube and for matches."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from nardy_core import Ending, NardyError, Position, batch
from nardy_core._integers import checked_integer
from nardy_core.bots.advice.wager import Wager, wager_of
from nardy_core.bots.advice.wager_map import Place, WagerMap
from nardy_core.bots.evaluating.evaluators import Bot, evaluator_of, judge_of
from nardy_core.bots.networks.network import is_network
from nardy_core.engine.cube_games import CubeSeats
from nardy_core.engine.games import HOST
from nardy_core.position import Variant
from nardy_core.table import Dice, Game, Match, Settings


class Contest(NamedTuple):
    """A single game under these settings if `length` is 0, and else a match."""

    settings: Settings
    length: int

    @classmethod
    def of(cls, start: Position, match_length: int | None, settings: Settings | None) -> Self:
        """By default there is a cube if a length is given, unless the game cannot have one."""
        if settings is None:
            has_cube = match_length is not None and start.ending != Ending.GIVEAWAY
            settings = Settings(start.rules, ending=start.ending, cube=has_cube)
        if not isinstance(settings, Settings):
            raise TypeError(f"settings must be a table.Settings, not {type(settings).__name__}")
        if Variant(settings.rules, Ending(settings.ending)) != Variant.of(start):
            raise NardyError(
                f"the settings are for {settings.rules} with the ending '{settings.ending}', "
                f"but the game is {start.rules} with '{start.ending}'"
            )
        contest = cls(settings, 0 if match_length is None else checked_integer(match_length, "match_length", 0))
        contest.table(start)  # It refuses terms that contradict each other.
        return contest

    @property
    def needs_the_lot(self) -> bool:
        """The engine throws none: it draws the colours, and opens as the rule set does."""
        usual = Settings(self.settings.rules).plays_lot
        return bool(self.settings.automatic_doubles) or self.settings.plays_lot != usual

    def table(
        self, start: Position, dice: Dice | None = None, names: Sequence[str] = ("left", "right")
    ) -> Game | Match:
        if self.length:
            return Match(self.settings, length=self.length, dice=dice, players=names, position=start)
        return Game(self.settings, dice=dice, players=names, position=start)

    def wager(self, start: Position) -> Wager:
        """That of the first game."""
        return wager_of(start, self.table(start))

    def seats(
        self, start: Position, bots: Sequence[Bot | None], known: Sequence[Place] = ()
    ) -> tuple[CubeSeats, WagerMap]:
        """None is a host. A network makes every decision, and the shipped one handles the cube for any other bot.

        `known` are the places of an earlier map, which keep their numbers.
        """
        rows, wager = batch.pack([start]), self.wager(start)
        players = [HOST if bot is None else evaluator_of(bot, rows) for bot in bots]
        judges = (None if bot is None else judge_of(bot if is_network(bot) else "network", rows) for bot in bots)
        wagers = WagerMap(tuple(judges))
        wagers.extend(known)
        are_networks = tuple(bot is not None and is_network(bot) for bot in bots)
        is_opening, swaps = start == Variant.of(start).start, bool(wager.terms and wager.terms.swaps_colours)
        return CubeSeats(players[0], players[1], wagers, wagers.begin(wager), are_networks, is_opening, swaps), wagers
