"""All that a bulk analysis keeps of a reviewed game. It is what takes the time, so a folder never makes it twice."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from nardy_core.position import PASS, write_play
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.records.reviewing.tally import Tally, tally_of

NamedTally: TypeAlias = tuple[str, str, Tally]
"""A rule set, a player's written name, and what his decisions add up to."""

PLAY_FIELDS = ("best", "loss", "luck")
CUBE_FIELDS = ("play", "seat", "action", "best", "loss")


class Rated(NamedTuple):
    """It survives a trip through JSON, which turns its tuples into lists."""

    weights: str | None
    plays: Sequence[tuple[str | None, float | None, float | None]]
    """The PLAY_FIELDS of each row in the table of plays."""
    cubes: Sequence[tuple[int, int, str, str | None, float | None]]
    """The CUBE_FIELDS of each row in the table of cube actions."""
    tallies: Sequence[Tally]
    """By seat."""
    of_its_part: Sequence[NamedTally] = ()
    """Tables have tallies only for a whole part. Where a game is taken from those, its part's first game has them."""

    def named_tallies(self, game: Transcript) -> list[NamedTally]:
        return [*self.of_its_part, *((game.rules, game.players[seat], own) for seat, own in enumerate(self.tallies))]


def rated(game: ReviewedGame, weights: str | None) -> Rated:
    plays, cubes = [], []
    for decision in game.decisions:
        if decision.after:
            plays.append((_best_in_steps(decision), decision.loss, decision.luck))
        elif decision.kind != "play" and (decision.made != NO_DOUBLE or decision.is_counted):
            cubes.append((len(plays), decision.seat, decision.made, decision.best, decision.loss))
    return Rated(weights, plays, cubes, [tally_of(game, seat) for seat in (0, 1)])


def _best_in_steps(play: Decision) -> str | None:
    """It is written a step at a time, as the column `text` is, so that the two can be compared."""
    return (" ".join(write_play([step]) for step in play.options[0].steps) or PASS) if play.options else None
