"""Saving a table, and loading it by replaying every event through the same methods that players use."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from nardy_core import NardyError, Position, Step
from nardy_core._atomic import whole_file
from nardy_core.engine.watching import ask_watcher
from nardy_core.errors import excerpt
from nardy_core.table._cube import CENTRED
from nardy_core.table._dice import Dice, SameTable, UnsavedDice, check_throw
from nardy_core.table._errors import SavedGameError
from nardy_core.table._events import Action, Event
from nardy_core.table._game import Game
from nardy_core.table._json import errors_at
from nardy_core.table._match import Match
from nardy_core.table._schema import (
    RECORD_FIELDS,
    StoredGame,
    StoredMatch,
    StoredTable,
    plain,
    read_event,
    read_table,
    write_events,
    write_table,
)
from nardy_core.table._scoring import Score, is_crawford_game

# Room for thousands of games. Past these, a file is refused at once, where replaying it would take long.
MAX_BYTES = 8 * 2**20
_LONGEST_SHOWN_PATH = 140  # Any save with a secret seed is longer.
MAX_GAMES = 10_000

_Replay: TypeAlias = Callable[[Game, StoredGame, str], None]


def dumps(table: Game | Match, *, secrets: bool = True) -> str:
    """One line of JSON that `loads` resumes. With `secrets=False` it holds no dice, and is fit for players."""
    return _written(table, secrets, None)


def _written(table: Game | Match, secrets: bool, tags: dict[str, str] | None) -> str:
    game = latest_game(table)
    stored = StoredTable(game.settings, game.players, dice=game._dice if secrets else None, tags=tags)
    if isinstance(table, Game):
        if secrets and table._is_in_match:
            raise SavedGameError("this game is part of a match: save the match")
        stored = stored._replace(games=(_stored_game(game, None),))
    else:
        match = StoredMatch(table.length, table.crawford, table.colours, table._forfeited_by)
        first, *later = (_stored_game(game, score) for score, game in table._games)
        if table._is_taken_up:
            first = first._replace(cube=first.cube or CENTRED)
        stored = stored._replace(match=match, games=(first, *later))
    if secrets and game._undone and isinstance(game._dice, UnsavedDice):
        stored = stored._replace(games=(*stored.games[:-1], stored.games[-1]._replace(undone=game._undone)))
    text = write_table(stored)
    if secrets:  # Better to refuse now than to write what can never be resumed.
        _check_size(len(text.encode()) + len("\n"), len(stored.games))
    return text


def loads(text: str | bytes, *, dice: Dice | None = None) -> Game | Match:
    """Resume what `dumps` wrote, checking every event. `dice` stand in for the file's, as a Dice of your own must.

    The table goes on exactly where it was, with any play half made and all that can be undone. The default dice draw a
    new secret, so only the throws that were seen are fixed. An edited save cannot bring in an illegal state, but it can
    hold another legal game. Whatever is wrong raises SavedGameError, which names the place.
    """
    return _read(text, dice)[0]


def _read(text: str | bytes, dice: Dice | None) -> tuple[Game | Match, dict[str, str]]:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a saved game is a str or bytes, not {type(text).__name__}")
    _check_size(len(text))
    stored = read_table(text, max_games=MAX_GAMES)
    _refuse_record_fields(stored)
    dice = stored.dice if dice is None else dice
    if dice is None:
        raise SavedGameError("dice: missing, so it cannot be resumed. Is it a record, or the players' copy?")
    return resume(stored, dice, replay_events), stored.tags or {}


def resume(stored: StoredTable, dice: Dice, replay: _Replay) -> Game | Match:
    """`replay` takes a new game through the events that are saved for it at a place in the file."""
    if not stored.games or (stored.match is None and len(stored.games) > 1):
        raise SavedGameError(f"games: expected one game, or a match and its games, but found {len(stored.games)}")
    dice = SameTable(dice)
    if stored.match:
        return _resume_match(stored, stored.match, dice, replay)
    [saved] = stored.games
    with errors_at("games[0]"):
        game = Game(
            stored.settings,
            dice=dice,
            players=stored.players,
            white=_white_without_lot(saved),
            position=saved.position,
            cube=saved.cube or CENTRED,
            opening=bool(saved.opening),
        )
    _resume_game(game, saved, None, "games[0]", replay)
    return game


def save(table: Game | Match, path: str | os.PathLike[str]) -> None:
    """Write `dumps(table)` to a file that only its owner can read. The file is replaced whole or not at all."""
    save_with_tags(table, path, None)


def save_with_tags(table: Game | Match, path: str | os.PathLike[str], tags: dict[str, str] | None) -> None:
    content = (_written(table, True, tags) + "\n").encode()
    target = Path(path)
    if target.exists() and not target.is_file():
        raise SavedGameError(f"cannot save to {os.fspath(path)}: it is not a regular file")
    with whole_file(target, private=True) as file:
        file.write(content)


def load(path: str | os.PathLike[str], *, dice: Dice | None = None) -> Game | Match:
    """Resume the game or match in a file, as `loads` does."""
    return load_with_tags(path, dice)[0]


def load_with_tags(path: str | os.PathLike[str], dice: Dice | None = None) -> tuple[Game | Match, dict[str, str]]:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        error.filename = error.filename and shown_path(error.filename)
        raise
    with errors_at(os.fspath(path)):
        return _read(content, dice)


def latest_game(table: Game | Match) -> Game:
    if not isinstance(table, Game | Match):
        raise TypeError(f"expected a Game or a Match, not {type(table).__name__}")
    return table.game if isinstance(table, Match) else table


def is_in_match(game: Game) -> bool:
    return game._is_in_match


def shown_path(path: str) -> str:
    """For an error. A long one that names nothing may be the text of a save, whose middle holds the secret seed."""
    return f"{path[:60]}...{path[-20:]}" if len(path) > _LONGEST_SHOWN_PATH and not os.path.lexists(path) else path


def _check_size(size: int, games: int = 0) -> None:
    if size > MAX_BYTES or games > MAX_GAMES:
        raise SavedGameError(f"a saved table has at most {MAX_BYTES // 2**20} MiB and {MAX_GAMES:,} games")


def _stored_game(game: Game, score: Score | None) -> StoredGame:
    start, drafts = game._states[0], game._now.drafts
    is_usual = start.position == Position.start(start.settings.rules, start.settings.ending)
    return StoredGame(
        white=game.white,
        position=None if is_usual else start.position,
        opening=True if start.is_opening and not is_usual else None,
        cube=None if start.cube == CENTRED else start.cube,
        score=score,
        crawford=game.is_crawford or None,
        dice_hash=game.dice_hash,
        dice_seed=game.dice_seed,
        events=write_events(game.history),
        steps=tuple(step[:3] for step in drafts[-1].steps) if drafts else (),
        result=game.result,
    )


def _refuse_record_fields(stored: StoredTable) -> None:
    for index, game in enumerate(stored.games):
        if name := game.first_given(RECORD_FIELDS):
            raise SavedGameError(f"games[{index}].{name}: a record with this field can be read, but not resumed")


def _white_without_lot(saved: StoredGame) -> int | None:
    return None if saved.events and saved.events[0].lstrip().startswith("lot") else saved.white


def _resume_match(stored: StoredTable, terms: StoredMatch, dice: Dice, replay: _Replay) -> Match:
    first = stored.games[0]
    score = first.score or (0, 0)
    has_rule = stored.settings.cube and terms.crawford is not False
    with errors_at("match"):
        match = Match(
            stored.settings,
            length=terms.length,
            crawford=terms.crawford,
            colours=terms.colours,
            dice=dice,
            players=stored.players,
            white=_white_without_lot(first),
            position=first.position,
            opening=bool(first.opening),
            cube=first.cube,
            score=score,
            post_crawford=has_rule and is_crawford_game(terms.length, score, post_crawford=bool(first.crawford)),
        )
    for index, saved in enumerate(stored.games):
        if index:
            with errors_at(f"games[{index}]"):
                match.next_game()
        _resume_game(match.game, saved, match.score, f"games[{index}]", replay)
    if terms.forfeited_by is not None:
        with errors_at("match.forfeited_by"):
            match.forfeit(seat=terms.forfeited_by)
    return match


def replay_events(game: Game, saved: StoredGame, place: str) -> None:
    lot_roll = None
    for index, line in enumerate(saved.events):
        ask_watcher()
        at = f"{place}.events[{index}]"
        for event in read_event(line, at):
            try:
                if lot_roll and lot_roll.roll and event.roll and event[:2] == lot_roll[:2]:
                    check_throw("turn:1", event.roll, lot_roll.roll)
                else:
                    _apply(game, event)
            except NardyError as error:
                raise SavedGameError(f"{at} {excerpt(line)}: {error}") from error
            # Where White plays the lot's dice, the lot has already made the roll that is written next.
            lot_roll = game._now.events[-1] if event.action is Action.THROW_LOT and game._now.roll else None


def _resume_game(game: Game, saved: StoredGame, score: Score | None, place: str, replay: _Replay) -> None:
    replay(game, saved, place)
    if saved.undone and isinstance(game._dice, UnsavedDice):
        game._undone = dict(saved.undone)
        game._dice.saved |= {(game._number, name): roll for name, roll in saved.undone.items()}
    for index, (source, target, die) in enumerate(saved.steps):
        with errors_at(f"{place}.steps[{index}]"):
            hit = game.draft is not None and Step(source, target, die, hit=True) in game.draft.next_steps
            game.step(Step(source, target, die, hit))
    _compare(saved, game, score, place)


def _apply(game: Game, event: Event) -> None:
    if event.roll and isinstance(game._dice, UnsavedDice):
        game._dice.saved[game._next_throw(event.action)[:2]] = event.roll
    arguments = [value for value in (event.roll, event.play, event.kind) if value is not None]
    getattr(game, event.action)(*arguments, seat=event.seat)


def _compare(saved: StoredGame, game: Game, score: Score | None, place: str) -> None:
    """What a file says about a game beside its events may be left out, but must not be wrong."""
    start = game._states[0]
    replayed = {
        "white": game.white,
        "position": start.position,
        "opening": start.is_opening,
        "cube": start.cube,
        "score": score,
        "crawford": game.is_crawford,
        "dice_hash": game.dice_hash,
        "dice_seed": game.dice_seed,
        "result": game.result,
    }
    for name, found in replayed.items():
        written = getattr(saved, name)
        if written is not None and written != found:
            raise SavedGameError(
                f"{place}.{name}: the file has {plain(written)}, but replaying it gives {plain(found)}"
            )
