"""Keeps the game of `nardy play` from being lost, however the command ends."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import click

from nardy_core._language import ENGLISH, Phrase, phrase
from nardy_core.cli._play_archive import archive
from nardy_core.cli._speech import language, said
from nardy_core.table import Game, Match, SavedGameError, dumps
from nardy_core.table.internal import save_with_tags


class Keeper:
    """Writes to the file that the game came from or was last saved to, and over no other."""

    def __init__(
        self, table: Game | Match, path: Path | None, unsaved_options: str = "", tags: dict[str, str] | None = None
    ) -> None:
        self._table = table
        self._path = path
        self._unsaved_options = unsaved_options
        self._tags = tags
        self._is_archived = False

    def save(self, path: Path | None = None) -> Path:
        path = path or self._path or _unused_name(Path())
        if path.exists() and not (self._path and self._path.exists() and path.samefile(self._path)):
            raise SavedGameError(
                phrase("{file} already exists, and is not this game's file: choose another name", file=path)
            )
        save_with_tags(self._table, path, self._tags)
        self._path = path
        return path

    def keep_finished_game(self) -> Phrase:
        """Gives what to tell the player."""
        try:
            path = archive(self._table)
        except (OSError, RuntimeError, SavedGameError) as error:
            return _not_saved(error)
        self._is_archived = _is_over(self._table)
        return phrase("The game is kept. To review it: {command}", command=_command("review", path))

    @contextmanager
    def guarding(self) -> Iterator[None]:
        """Save on the way out: after `quit`, the end of input, Ctrl-C, a closed terminal or an error."""
        has_saved = False
        try:
            try:
                yield
            finally:
                self._save_on_leaving()
                has_saved = True
        except KeyboardInterrupt:
            if not has_saved:  # The signal came during the saving. `as_process` lets no second one through.
                self._save_on_leaving()
            raise

    def _save_on_leaving(self) -> None:
        if self._is_archived and not self._path:
            return
        # Nothing is printed until the game is safe, since printing fails once the terminal has gone.
        failures = []
        for folder in (None, Path.home, tempfile.gettempdir):
            try:
                path = self.save(_unused_name(Path(folder())) if folder else None)
            except (OSError, RuntimeError, SavedGameError) as error:
                failures.append(said(_not_saved(error)))
                continue
            saved = saved_to(path)
            if not _is_over(self._table):
                command = _command(f"play {self._unsaved_options}--resume", path)
                saved = phrase("{saved} To go on: {command}", saved=saved, command=command)
            click.echo("\n".join(["", *failures, said(saved)]))
            return
        advice = said(phrase("Put this line in a file to resume the game:"))
        click.echo("\n".join(["", *failures, advice, dumps(self._table)]))


def _is_over(table: Game | Match) -> bool:
    return table.is_over if isinstance(table, Match) else table.result is not None


def saved_to(path: Path) -> Phrase:
    return phrase("Saved to {file}.", file=path)


def _not_saved(error: Exception) -> Phrase:
    return phrase("Could not save: {why}", why=said(error))


def _command(words: str, path: Path) -> str:
    program = "nardy" if language() == ENGLISH else f"nardy --lang {language()}"
    return f"{program} {words} {_quoted(str(path))}"


def _quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Both cmd and PowerShell take double quotes, and no name of a file holds one.
    return word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"'


def _unused_name(folder: Path) -> Path:
    names = (folder / ("nardy-game.json" if number == 1 else f"nardy-game-{number}.json") for number in count(1))
    return next(path for path in names if not path.exists())
