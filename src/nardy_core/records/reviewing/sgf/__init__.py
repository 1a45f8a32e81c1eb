"""A reviewed match of backgammon as GNU Backgammon saves one that it has analysed.

That program works out its statistics from the values of the decisions, so the file holds no totals.
"""

from collections.abc import Iterator, Sequence

from nardy_core import __version__
from nardy_core.records.formats.occasion import occasion_of
from nardy_core.records.formats.sgf.spelling import APPLICATION, SEATS, text_property
from nardy_core.records.replay.heading import seat_change
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.reviewer import Method, ReviewedGame
from nardy_core.records.reviewing.sgf.course import nodes_of
from nardy_core.records.reviewing.sgf.fit import VARIATIONS, one_match
from nardy_core.records.reviewing.sgf.scale import caveat
from nardy_core.table import Reason
from nardy_core.table.internal import is_crawford_game

SGF_OPENING = f"(;FF[4]GM[6]CA[UTF-8]AP[{APPLICATION}:"


def sgf_of(games: Sequence[ReviewedGame], method: Method) -> str:
    records = one_match(game.record for game in games)
    trees: list[str] = []
    score = dict.fromkeys(SEATS, 0)
    for game, number, seats in zip(games, _numbers(records), _seatings(records), strict=True):
        record = game.record
        score = dict(zip(seats, record.score, strict=True)) if record.score else score
        root = f"{SGF_OPENING}{__version__}]"
        root += f"MI[length:{record.match_length}][game:{number}][ws:{score['W']}][bs:{score['B']}]"
        root += "".join(text_property(f"P{seat}", name) for seat, name in zip(SEATS, games[0].players, strict=True))
        root += "" if trees else _occasion(record) + _credit(record, method)
        trees.append("\n;".join([root + _rules(game) + _result(game, seats), *nodes_of(game, seats)]) + ")\n")
        if record.winner is not None and not record.match_length:  # Games that stand alone keep no score.
            score[seats[record.winner]] += record.points or 0
    return "".join(trees)


def _numbers(records: list[Transcript]) -> Sequence[int]:
    """From 0. GNU Backgammon aborts on a number that no match of this length can reach."""
    numbers, length = [record.number - 1 for record in records], records[0].match_length
    is_numbered = records[0].heading.length is not None and numbers[0] >= 0
    return numbers if is_numbered and not 0 < 2 * length < numbers[-1] else range(len(records))


def _seatings(records: list[Transcript]) -> Iterator[str]:
    """The letters of each game's seats. A record's players may change columns, and here each keeps his letter."""
    seats, players = SEATS, records[0].players
    for record in records:
        seats, players = seats[::-1] if seat_change(players, record.players) else seats, record.players
        yield seats


def _occasion(record: Transcript) -> str:
    occasion = occasion_of(record.tags)
    told = {"DT": occasion.date, "EV": occasion.event, "RO": occasion.round, "PC": occasion.site}
    return "".join(text_property(key, value) for key, value in told.items() if value)


def _credit(record: Transcript, method: Method) -> str:
    """The program shows every value as its own evaluation, so only these say whose they are."""
    rollouts = f", with {method.rollout} rollouts" if method.rollout else ""
    comment = f"Reviewed by {APPLICATION} at depth {method.depth}{rollouts}. {caveat(record.match_length) or ''}"
    return text_property("AN", f"{APPLICATION} {__version__}") + text_property("GC", comment.strip())


def _rules(game: ReviewedGame) -> str:
    record = game.record
    settings, has_crawford = record.settings, record.heading.crawford
    switches = {
        "NoCube": not settings.cube,
        "Crawford": has_crawford,
        "CrawfordGame": has_crawford and _is_crawford_game(game),
        # With no cube to turn, that rule is the program's one way to count no gammons.
        "Jacoby": not record.match_length and (settings.jacoby or not settings.counts_mars),
    }
    words = ":".join(filter(None, [*(word for word, holds in switches.items() if holds), VARIATIONS[record.rules]]))
    return f"RU[{words}]" if words else ""


def _is_crawford_game(game: ReviewedGame) -> bool:
    """Where the game before is missing and the record does not say, the review has decided by taking the cube away."""
    record = game.record
    if record.crawford is None and record.follows != record.number - 1:
        return is_crawford_game(record.match_length, record.score or (0, 0), post_crawford=game.has_cube)
    return bool(record.crawford)


def _result(game: ReviewedGame, seats: str) -> str:
    record = game.record
    if record.winner is None:
        return ""
    if record.result and record.result.reason in (Reason.BOARD, Reason.DROP):
        return f"RE[{seats[record.winner]}+{record.points}]"
    return f"RE[{seats[record.winner]}+{_resigned_points(game, record.winner)}R]"


def _resigned_points(game: ReviewedGame, winner: int) -> int:
    """The program rounds them down to a multiple of the cube, which would undo a win capped at the match's length."""
    record, cube = game.record, max((decision.cube.value for decision in game.decisions), default=1)
    points = record.points or (record.written_result.points if record.written_result else cube)
    needed = record.match_length - (record.score or (0, 0))[winner]
    rounded_down = points - points % cube
    return rounded_down + cube if rounded_down < needed <= points else points
