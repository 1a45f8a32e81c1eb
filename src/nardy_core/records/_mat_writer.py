"""Writes .mat text in the layout that GNU Backgammon imports."""

from collections.abc import Iterable, Iterator

from nardy_core import rule_set
from nardy_core.records._errors import RecordError
from nardy_core.records._mat_header import DICE_FORMULA, OPEN_CUBE_LIMIT, term_named
from nardy_core.records._model import printable
from nardy_core.records._record import Record
from nardy_core.records._script import BEAVER, DECLARED, DOUBLE, DROP, LOT, TAKE
from nardy_core.records._variations import variation_of
from nardy_core.table.internal import Score, with_win

# The rule sets in which the players simply take turns.
_ALTERNATING = ("short", "classic", "sport", "tbilisi", "fevga")
_WIDTH = 32
_INDENT = " " * len("  1) ")


def mat_text(games: Iterable[Record]) -> Iterator[str]:
    """A text for each game. Single games under the same terms become one money session."""
    previous: Record | None = None
    number, score = 0, (0, 0)
    for game in games:
        if obstacle := _obstacle(game):
            place = f"{game.file}:{game.line}: game {game.number}: " if game.line else ""
            raise RecordError(printable(f"{place}a .mat file cannot hold {obstacle}: write JSON Lines instead"))
        header = ""
        if previous and _continues(previous, game):
            number, score = number + 1, game.score or _score_after(score, previous)
        else:
            number, score, header = 1, game.score or (0, 0), _header(game)
        yield f"{header or _dice_tags(game)} Game {number}\n{_score_line(game, score)}\n{_rows(game)}\n"
        previous = game


def _obstacle(game: Record) -> str | None:
    settings = game.settings
    if rule_set(settings.rules).base.name not in _ALTERNATING:
        return f"the owed dice and re-rolls of {settings.rules}"
    if settings.ending != "normal":
        return f"the ending {settings.ending!r}"
    if not settings.counts_mars:
        return "a stake per checker, or one without mars"
    if game._position or game._is_edited or (game._cube and game._cube.owner is not None):
        return "a position that was set up"
    return None


def _continues(previous: Record, game: Record) -> bool:
    if (previous.settings, previous.players, previous.match_length) != (game.settings, game.players, game.match_length):
        return False
    if previous._heading.length is None and game._heading.length is None:
        return previous.tags == game.tags
    # A long match takes several lines of JSON, and then only the score shows that it goes on.
    return game._follows or (
        previous.score is not None and (0, 0) != game.score == _score_after(previous.score, previous)
    )


def _score_after(score: Score, game: Record) -> Score:
    return with_win(score, game.winner, game.points or 0)


def _tag(name: str, value: object) -> str:
    name = printable(name).replace('"', "'").replace("]", ")")[:80]
    return f'; [{name} "{printable(str(value))[:1000]}"]\n'


def _header(game: Record) -> str:
    settings, length = game.settings, game.match_length
    tags = {name: value for name, value in game.tags.items() if not term_named(name)}
    tags |= {"Player 1": game.players[0], "Player 2": game.players[1], "Variation": variation_of(settings.rules)}
    switches = {"Crawford": game._heading.crawford} if length else {"Jacoby": settings.jacoby}
    if settings.beavers or not length:
        switches["Beaver"] = settings.beavers
    tags |= {name: "On" if is_on else "Off" for name, is_on in switches.items()}
    if (limit := settings.cube_limit if settings.cube else 1) != OPEN_CUBE_LIMIT:
        tags["CubeLimit"] = str(limit)
    return "".join(_tag(*tag) for tag in tags.items()) + _dice_tags(game) + f"\n {length} point match\n\n"


def _dice_tags(game: Record) -> str:
    if not game._dice_seed:
        return ""
    entries = map(game._script.entry, range(game._start, game._stop))
    lots = [f"{roll[0]}-{roll[1]}" for act, _, _, _, roll in entries if act == LOT and roll]
    if not lots and game.settings.plays_lot:
        return ""  # The format has no way to say that the first roll was not the lot's.
    tags = {
        "Dice Formula": DICE_FORMULA,
        "Dice Seed Hash": game._dice_hash,
        "Dice Seed": game._dice_seed,
        "Opening Dice": "carried" if game.settings.plays_lot else "fresh",
        "Opening Roll": lots[-1] if lots else None,
    }
    return "".join(_tag(name, value) for name, value in tags.items() if value)


def _score_line(game: Record, score: Score) -> str:
    left, right = (f"{printable(name)} : {points}" for name, points in zip(game.players, score, strict=True))
    return f" {left:{_WIDTH + 2}}  {right}"


def _cells(game: Record) -> Iterator[tuple[int, str]]:
    """Each cell with its seat."""
    cube = game._cube.value if game._cube else 1
    doubler = None
    for index, (act, seat, first, second, play) in game._cells(words=False):
        if act <= DECLARED:
            doubler = None
            yield seat, f"{first}{second}: {'Illegal play ()' if act == DECLARED and game._is_illegal(index) else play}"
        elif act in (DOUBLE, BEAVER):
            written = game._script.entry(index)[3]
            cube = written if written > 0 else 2 * cube
            yield seat, f" {'Doubles' if act == DOUBLE and doubler is None else 'Beavers'} => {cube}"
            doubler = seat if doubler is None else -1  # -1: it has been beavered.
        elif act == DROP:
            yield seat, " Drops"
        elif act == TAKE and doubler != -1:
            doubler = None
            yield seat, " Takes"


def _rows(game: Record) -> str:
    rows: list[str] = []
    left = None
    for seat, cell in _cells(game):
        if seat:
            rows.append(f"{left or '':{_WIDTH - 2}}  {cell}")
            left = None
        else:
            rows += [] if left is None else [left]
            left = cell
    claim = game.written_result or game.result
    wins = ""
    if claim and claim.winner is not None:
        wins = f" Wins {claim.points} point{'s' * (claim.points != 1)}"
        if claim.winner and left == " Drops":
            left, wins = f"{left:{_WIDTH}}{wins}", ""
        else:
            wins = f"{_INDENT}{' ' * _WIDTH * claim.winner}{wins}\n"
    rows += [] if left is None else [left]
    return "".join([f"{number:3}) {row}\n" for number, row in enumerate(rows, 1)]) + wins
