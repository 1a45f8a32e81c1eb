"""All that a bulk analysis keeps of a reviewed game. It is what takes the time, so a folder never makes it twice."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.records.reviewing.tally import Tally, tally_of

NamedTally: TypeAlias = tuple[str, str, Tally]
"""A rule set, a player's written name, and what his decisions add up to."""

# A review that an earlier release made lacks the last three of each.
PLAY_FIELDS = ("best", "loss", "luck", "value", "obvious", "error")
CUBE_FIELDS = ("play", "seat", "action", "best", "loss", "value", "obvious", "error")


class Rated(NamedTuple):
    """It survives a trip through JSON, which turns its tuples into lists."""

    weights: str | None
    plays: Sequence[Sequence[Any]]
    """The PLAY_FIELDS of each row in the table of plays."""
    cubes: Sequence[Sequence[Any]]
    """The CUBE_FIELDS of each row in the table of cube actions."""
    tallies: Sequence[Tally]
    """By seat."""
    of_its_part: Sequence[NamedTally] = ()
    """Tables have tallies only for a whole part. Where a game is taken from those, its part's first game has them."""

    def named_tallies(self, game: Transcript) -> list[NamedTally]:
        return [*self.of_its_part, *((game.rules, game.players[seat], own) for seat, own in enumerate(self.tallies))]


def rated(game: ReviewedGame, weights: str | None) -> Rated:
    """Of a brief review."""
    plays, cubes = [], []
    for decision in game.decisions:
        is_obvious = None if decision.loss is None else decision.is_obvious
        later = decision.value, is_obvious, decision.error
        if decision.after:
            plays.append((decision.best, decision.loss, decision.luck, *later))
        elif decision.kind != "play" and (decision.made != NO_DOUBLE or decision.is_counted or not is_obvious):
            # So the mean of the column is the error rate, though PR counts a few more decisions.
            loss = decision.loss if decision.is_counted else None
            cubes.append((len(plays), decision.seat, decision.made, decision.best, loss, *later))
    return Rated(weights, plays, cubes, [tally_of(game, seat) for seat in (0, 1)])
