"""Keeps every game that `nardy play` finishes, in the user's data folder, so that it can be reviewed later."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from nardy_core.table import Game, Match, SavedGameError, load, save


def archive(table: Game | Match) -> Path:
    """A match has one file, which grows, also when the match has been left and resumed."""
    folder, games = user_data_path("nardy", appauthor=False) / "games", _games_of(table)
    folder.mkdir(parents=True, exist_ok=True)
    mark = hashlib.sha256(ascii(_course(games[:1])).encode()).hexdigest()[:8]
    earlier = (path for path in sorted(folder.glob(f"*-{mark}.json")) if _begins(path, games))
    path = next(earlier, None) or folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{mark}.json"
    save(table, path)
    return path


def _games_of(table: Game | Match) -> Sequence[Game]:
    return table.games if isinstance(table, Match) else [table]


def _course(games: Sequence[Game]) -> list[object]:
    return [(game.settings, game.players, game.history) for game in games]


def _begins(path: Path, games: Sequence[Game]) -> bool:
    """Whether the file holds nothing that these games do not."""
    with suppress(OSError, SavedGameError):
        kept = _games_of(load(path))
        return _course(kept) == _course(games[: len(kept)])
    return False
