"""Writes .mat text in the layout that GNU Backgammon imports."""

from collections.abc import Iterable, Iterator

from nardy_core import Position, rule_set
from nardy_core._printable import printable
from nardy_core.position import sides_meet
from nardy_core.records._errors import RecordError
from nardy_core.records._model import FindingKind
from nardy_core.records.formats.jsonl.writer import GAMES_IN_A_LINE
from nardy_core.records.formats.mat.boards import write_set_pos
from nardy_core.records.formats.mat.header import DICE_FORMULA, term_named
from nardy_core.records.formats.mat.names import column_name
from nardy_core.records.formats.mat.rows import WIDTH, rows_text
from nardy_core.records.formats.occasion import YEAR_FIRST
from nardy_core.records.formats.sequence import is_next_in_match
from nardy_core.records.formats.terms import NO_CUBE, OPEN_CUBE_LIMIT, key_of, variation_of
from nardy_core.records.replay.leniency import Leniency
from nardy_core.records.replay.script import ACCEPT, FORFEIT, LOT, REFUSE, RESIGN
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table.internal import CENTRED, Score, with_win

# The rule sets in which the players simply take turns.
_ALTERNATING = ("short", "classic", "sport", "tbilisi", "fevga")


def mat_text(games: Iterable[Transcript]) -> Iterator[str]:
    """A text for each game. Single games under the same terms become one money session."""
    previous: Transcript | None = None
    number, score = 0, (0, 0)
    for game in games:
        if obstacle := _obstacle(game):
            place = f"{game.file}:{game.line}: game {game.number}: " if game.line else ""
            advice = "" if game.is_edited else ": write JSON Lines instead"
            raise RecordError(printable(f"{place}a .mat file cannot hold {obstacle}{advice}"))
        if previous and _continues(previous, game):
            number += max(game.number - previous.number, 1) if game.heading.length is not None else 1
            score = game.score or _score_after(score, previous)
            header = _tags({} if game.players == previous.players else _player_tags(game))
            header += _game_tags(game, is_next=game.number == previous.number + 1)
        else:
            number = 1 if game.heading.length is None else game.number
            score, header = game.score or (0, 0), _header(game)
        yield f"{header} Game {number}\n{_score_line(game, score)}\n{_set_up(game)}{rows_text(game)}\n"
        previous = game


def _obstacle(game: Transcript) -> str | None:
    settings = game.settings
    if rule_set(settings.rules).base.name not in _ALTERNATING:
        return f"the owed dice and re-rolls of {settings.rules}"
    if settings.ending != "normal":
        return f"the ending {settings.ending!r}"
    # Money play with the Jacoby rule and no cube is the format's one way to have no mars.
    if settings.stake == "checker" or (not settings.counts_mars and (settings.cube or game.match_length)):
        return "a stake per checker, or one without mars"
    if game.is_edited:
        return "a board or a cube that is set anew during the game"
    if _is_set_up(game) and not sides_meet(Position.start(settings.rules)):
        return f"a position or a cube of {settings.rules} that was set up"
    return None


def _is_set_up(game: Transcript) -> bool:
    return bool(game.first_position) or (game.first_cube or CENTRED).owner is not None


def _continues(previous: Transcript, game: Transcript) -> bool:
    if is_next_in_match(previous, game):
        return True
    if len({(each.settings, each.players, each.heading.length) for each in (previous, game)}) > 1:
        return False
    if game.heading.length is None or previous.tags != game.tags:
        return previous.tags == game.tags
    # A long session takes several lines of JSON. Those of version 1 each count their games from 1.
    is_next_line = game.heading.source is not None and (game.file, game.line) == (previous.file, previous.line + 1)
    return is_next_line and previous.number >= GAMES_IN_A_LINE and _is_next_score(previous, game)


def _is_next_score(previous: Transcript, game: Transcript) -> bool:
    if game.number == previous.number + 1:
        return True
    return previous.score is not None and (0, 0) != game.score == _score_after(previous.score, previous)


def _score_after(score: Score, game: Transcript) -> Score:
    return with_win(score, game.winner, game.points or 0)


def _tags(tags: dict[str, str]) -> str:
    return "".join(_tag(name, value) for name, value in tags.items())


def _tag(name: str, value: str) -> str:
    name = printable(name).replace('"', "'").replace("]", ")")[:80]
    if key_of(name) == "eventdate":
        value = YEAR_FIRST.sub(lambda date: f"{date[1]}.{date[2]:0>2}.{date[3]:0>2}", value)
    # GNU Backgammon begins a game wherever this word stands before a space. A no-break space reads the same to us.
    return f'; [{name} "{printable(value)[:1000]}"]\n'.replace("Game ", "Game\N{NO-BREAK SPACE}")


def _player_tags(game: Transcript) -> dict[str, str]:
    return {"Player 1": game.players[0], "Player 2": game.players[1]}


def _header(game: Transcript) -> str:
    settings, length = game.settings, game.match_length
    tags = {name: value for name, value in game.tags.items() if not term_named(name)}
    tags |= {**_player_tags(game), "Variation": variation_of(settings.rules)}
    switches = (
        {"Crawford": game.heading.crawford} if length else {"Jacoby": settings.jacoby or not settings.counts_mars}
    )
    if settings.beavers or not length:
        switches["Beaver"] = settings.beavers
    tags |= {name: "On" if is_on else "Off" for name, is_on in switches.items()}
    limit = settings.cube_limit if settings.cube else NO_CUBE
    if limit != OPEN_CUBE_LIMIT or not sides_meet(Position.start(settings.rules)):
        tags["CubeLimit"] = str(limit)
    return _tags(tags) + _game_tags(game, is_next=False) + f"\n {length} point match\n\n"


def _game_tags(game: Transcript, *, is_next: bool) -> str:
    """What the format itself cannot say of a game. `is_next`: the game before it stands before it."""
    text = _dice_tags(game) if game.dice_seed else ""
    if game.crawford and not is_next:
        text += _tag("CrawfordGame", "Yes")
    if game.is_settled:
        text += _tag("Settled", "Yes")
    if game.first_cube and game.first_cube.owner is None:
        text += _tag("StartingCube", str(game.first_cube.value))
    if game.written_result and game.written_result.winner is None and game.written_result.points:
        text += _tag("PointsWon", str(game.written_result.points))  # Any column would name a winner.
    return text + "".join(_tag("Finding", f"{kind}: {message}") for kind, message in _fragile_findings(game))


def _fragile_findings(game: Transcript) -> list[tuple[FindingKind, str]]:
    """Those that the leniencies of this format could hide."""
    if not game.findings:
        return []
    leniencies, written = game.heading.leniencies, game.written_result
    kinds = [] if leniencies else [*FindingKind]
    if Leniency.RESULT_IN_ANY_COLUMN not in leniencies and written and written.winner != game.winner:
        kinds.append(FindingKind.WRONG_SCORE)
    if any(act in (RESIGN, ACCEPT, REFUSE, FORFEIT) for _, (act, *_) in game.cells(words=False)):
        kinds.append(FindingKind.ILLEGAL_CUBE)
    return game.unwritable_findings(kinds)


def _dice_tags(game: Transcript) -> str:
    entries = map(game.script.entry, range(game.start, game.stop))
    lots = [f"{roll[0]}-{roll[1]}" for act, _, _, _, roll in entries if act == LOT and roll]
    if lots and lots[-1][0] == lots[-1][-1]:
        return ""  # The game ended before the lot was decided.
    if game.settings.plays_lot and (not lots or game.first_position):
        return ""  # The format has no way to say whether the first roll was the lot's.
    tags = {
        "Dice Formula": DICE_FORMULA,
        "Dice Seed Hash": game.dice_hash,
        "Dice Seed": game.dice_seed,
        "Opening Dice": "carried" if game.settings.plays_lot else "fresh",
        "Opening Roll": lots[-1] if lots else None,
    }
    return _tags({name: value for name, value in tags.items() if value})


def _score_line(game: Transcript, score: Score) -> str:
    left, right = (f"{column_name(name)} : {points}" for name, points in zip(game.players, score, strict=True))
    return f" {left:{WIDTH + 2}}  {right}"


def _set_up(game: Transcript) -> str:
    if not _is_set_up(game):
        return ""
    position = game.first_position or Position.start(game.rules)
    return write_set_pos(position, game.white or 0, game.first_cube or CENTRED) + "\n"
