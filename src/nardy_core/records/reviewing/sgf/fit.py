"""Which games GNU Backgammon can open as one file. All of this is known before any of them is rated."""

from collections.abc import Iterable

from nardy_core import rule_set
from nardy_core._printable import printable
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.sequence import is_next_in_match
from nardy_core.records.replay.heading import seat_change
from nardy_core.records.replay.transcript import Transcript

VARIATIONS = {"short": None, "short+nackgammon": "Nackgammon", "short+hypergammon": "Hypergammon3"}
_LONGEST_MATCH = 64


def one_match(games: Iterable[Transcript]) -> list[Transcript]:
    """The games, if they are one match or one money session. It reads no further than the first that does not fit."""
    match: list[Transcript] = []
    for game in games:
        if obstacle := _obstacle(game):
            raise RecordError(f"{_place(game)}: SGF is for GNU Backgammon, which does not play {obstacle}")
        if match and not _continues(match[-1], game):
            raise RecordError(
                f"an SGF file holds one match or money session, and another begins at {_place(game)}: "
                "review each by itself"
            )
        match.append(game)
    if not match:
        raise RecordError("no game could be read, so there is nothing to write as SGF")
    return match


def _obstacle(game: Transcript) -> str | None:
    settings, length, score = game.settings, game.match_length, game.score or (0, 0)
    if game.rules not in VARIATIONS:
        is_backgammon = rule_set(game.rules).base.name in VARIATIONS
        return f"the house rules of {game.rules}" if is_backgammon else f"long nardy ({game.rules})"
    if settings.ending != "normal":
        return f"to the ending {settings.ending!r}"
    if settings.stake == "checker":
        return "for a stake per checker"
    if not settings.counts_mars and (settings.cube or length):
        return "without gammons in a match or with a cube"
    if length > _LONGEST_MATCH:
        return f"matches of more than {_LONGEST_MATCH} points"
    if 0 < length <= max(score):
        return f"on at {score[0]}-{score[1]} in a match to {length}"
    return None


def _continues(previous: Transcript, game: Transcript) -> bool:
    """Games that stand alone make a money session, if they share their terms and their players."""
    if game.heading.length is None and previous.heading.length is None:
        return previous.settings == game.settings and sorted(previous.players) == sorted(game.players)
    return is_next_in_match(previous, game) and seat_change(previous.players, game.players) is not None


def _place(game: Transcript) -> str:
    return printable(f"{game.file}:{game.line}" if game.line else f"game {game.number} of a table")
