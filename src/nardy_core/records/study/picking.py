"""`mistakes`: picks them from a review, or from the tables of one."""

import heapq
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nardy_core import Position
from nardy_core._integers import checked_integer
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records.reviewing.decision import GRADES
from nardy_core.records.reviewing.report import Review, games_of
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.outputs import RECEIPTS, SUMMARY
from nardy_core.records.study.mistake import Mistake, state_of
from nardy_core.table import Action, Cube

if TYPE_CHECKING:
    from nardy_core.records.analysis.tables.arrow import pa

KINDS = {"play": ("play",), "cube": ("double", "take"), "double": ("double",), "take": ("take",)}
USUAL_LEAST = GRADES["bad"]
_MOST_NAMED = 10


def mistakes(
    source: Review | PathLike,
    *,
    player: str | None = None,
    least: float = USUAL_LEAST,
    kind: str | None = None,
    top: int | None = None,
) -> list[Mistake]:
    """The decisions that lost `least` or more, the worst first, of a Review or of a folder of reviewed tables.

    `kind` is "play", "cube", "double" or "take", and `top` is the most to give.
    """
    if isinstance(source, Review):
        return picked(lambda names: in_games(games_of(source), least, names), player, least, kind, top)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"expected a Review or the folder of its tables, not {type(source).__name__}")
    return picked(lambda names: _in_tables(Path(source), least, names), player, least, kind, top)


def picked(
    find: Callable[[set[str]], Iterable[Mistake]], player: str | None, least: float, kind: str | None, top: int | None
) -> list[Mistake]:
    """`find` adds every player's name to the set. It is called only once the other arguments are known to be good."""
    if kind is not None and kind not in KINDS:
        raise RecordError(f"kind must be one of {', '.join(KINDS)}, not {excerpt(kind)}")
    if not least > 0:
        raise RecordError(f"the least loss must be above 0, not {excerpt(least)}")
    top = None if top is None else checked_integer(top, "top", 1, error=RecordError)
    names: set[str] = set()
    wanted = (one for one in find(names) if player in (None, one.player) and (kind is None or one.kind in KINDS[kind]))
    found = heapq.nsmallest(top, wanted, _gain) if top else sorted(wanted, key=_gain)
    if player is not None and player not in names:
        known = ", ".join(map(excerpt, sorted(names)[:_MOST_NAMED])) + ", ..." * (len(names) > _MOST_NAMED)
        raise RecordError(f"nobody is called {excerpt(player)}: the players are {known or 'none'}")
    return found


def _gain(mistake: Mistake) -> float:
    return -mistake.loss


def in_games(games: Iterable[ReviewedGame], least: float, names: set[str]) -> Iterator[Mistake]:
    for game in games:
        record, settings, (score0, score1) = game.record, game.record.settings, game.record.score or (0, 0)
        names.update(game.players)
        terms = {"white": record.white, "score0": score0, "score1": score1, "match_length": record.match_length}
        terms |= {"crawford": record.crawford, "jacoby": settings.jacoby, "beavers": settings.beavers}
        terms["cube_limit"] = settings.cube_limit if settings.cube else None
        for one in game.decisions:
            if one.position and one.best and one.loss and one.loss >= least:
                state = state_of(terms, one.position, one.roll, one.cube, one.kind)
                place = one.player, game.players[1 - one.seat], one.file, one.game, one.line
                yield Mistake(*place, one.kind, one.position, state, one.made, one.best, one.loss)


def is_analysis(path: PathLike) -> bool:
    return Path(path, RECEIPTS).is_dir()


def _in_tables(folder: Path, least: float, names: set[str]) -> Iterator[Mistake]:
    """A part at a time, so memory grows only with what is picked."""
    from nardy_core.records.analysis.store import DAMAGE, part_path, parts_in
    from nardy_core.records.analysis.tables.arrow import read_parquet

    if not (is_analysis(folder) and (folder / SUMMARY).is_file()):
        raise RecordError(f"{folder} holds no finished analysis: make one with `nardy analyze --review --out`")
    is_reviewed = False
    for part in parts_in(folder, "games"):
        try:
            games, *decisions = (
                read_parquet(part_path(folder, name, part)) for name in ("games", "plays", "cube_actions")
            )
            by_id = {game["game_id"]: game for game in games.to_pylist()}
            names.update(game[name] for game in by_id.values() for name in ("player0", "player1"))
            is_reviewed |= any(table["loss"].null_count < len(table) for table in decisions)
            rows = sorted((row for table in decisions for row in _losing(table, least)), key=_course)
            found = [_of_row(row, by_id[row["game_id"]]) for row in rows]
        except DAMAGE as error:
            raise RecordError(
                f"part {part} of {folder} is damaged, so run `nardy analyze` on it again: {error}"
            ) from error
        yield from found
    if not is_reviewed:
        raise RecordError(f"{folder} holds no review: run `nardy analyze` on it with --review")


def _losing(table: "pa.Table", least: float) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = table.filter(table["loss"].fill_null(0).to_numpy() >= least).to_pylist()
    return rows


def _course(row: dict[str, Any]) -> tuple[int, int, bool]:
    return row["game_id"], row["play"], "action" not in row


def _of_row(row: dict[str, Any], game: dict[str, Any]) -> Mistake:
    position, seat, action = Position.from_bytes(row["before"]), row["seat"], row.get("action")
    kind = "play" if action is None else "take" if action in (Action.TAKE, Action.DROP, Action.BEAVER) else "double"
    roll, made, best = None, action, row["best"]
    if action is None:
        roll = None if position.owed else (max(row["die1"], row["die2"]), min(row["die1"], row["die2"]))
        made, best = (str(position.find_play(row[name], roll)) for name in ("text", "best"))
    state = state_of(game, position, roll, Cube(row.get("cube") or 1, row.get("cube_owner")), kind)
    place = game[f"player{seat}"], game[f"player{1 - seat}"], game["file"], game["game"], row["line"]
    return Mistake(*place, kind, position, state, str(made), best, row["loss"])
