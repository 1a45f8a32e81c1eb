"""Holds written results and scores against the computed ones."""

from nardy_core.records._record cimport Record
from nardy_core.records._script cimport NO_VALUE

from nardy_core.position import Variant
from nardy_core.records._model import FindingKind
from nardy_core.table.internal import WrittenResult
from nardy_core.table.internal import with_win


cdef int settle_result(Record game, object result, object cube, Py_ssize_t line) except -1:
    """Gives the game its kind, winner and points. `line` is that of the written result."""
    written, game.result = game.written_result, result
    if result:
        game.winner, kind, game.points, reason = result
        game.kind = str(kind if reason == "board" else reason)
        if written and written != (game.winner, game.points):
            compare(game, written, result, line)
        return 0
    game.kind, game.winner, game.points = "unfinished", None, None
    if written is None:
        if game._is_last and game.checked:
            last = game._script.entry(game._stop - 1)[2] if game._stop > game._start else line
            game._report(last, FindingKind.INCOMPLETE, "the file ends before the game does")
        return 0
    game.kind, game.winner = "resignation" if game.checked else "unchecked", written.winner
    if written.points == NO_VALUE:
        game.written_result = None if written.winner is None else WrittenResult(written.winner, cube.value)
        game.points = cube.value
    elif is_possible(game, written, cube):
        game.points = written.points
    else:
        message = f"no win is worth {points_text(written.points)} with the cube at {cube.value}"
        game._report(line, FindingKind.WRONG_SCORE, message)


cdef str points_text(number):
    return f"{number} point{'s' * (number != 1)}"


cdef set caps(Record game, winner):
    """What a win of the whole match may be written as: its length, or the points that were still needed."""
    length, score = game.match_length, game.score or (0, 0)
    return {length, *[length - score[seat] for seat in (0, 1) if winner is None or winner == seat]} if length else set()


cdef bint is_possible(Record game, written, cube) except -1:
    most = Variant(game.settings.rules, game.settings.ending).most_points
    if written.points in [cube.value * multiple for multiple in range(1, most + 1)]:
        return True
    return game.settings.stake == "checker" or written.points in caps(game, written.winner)


cdef int compare(Record game, written, result, line) except -1:
    # What the layout does not tell is no claim.
    winner = result.winner if written.winner is None and written.points else written.winner
    points = result.points if written.points == NO_VALUE else written.points
    game.written_result = WrittenResult(winner, points)
    enough = caps(game, result.winner)
    # Once a win takes the match, any number of points that is enough says the same.
    is_enough = bool(enough) and min(enough) <= points <= result.points
    if winner != result.winner or (points != result.points and not is_enough):
        message = f"the record gives {award(game, winner, points)}, but the game gives "
        message += f"{award(game, result.winner, result.points)} ({game.kind})"
        game._report(line, FindingKind.WRONG_SCORE, message)


cdef str award(Record game, winner, points):
    return "a draw" if winner is None else f"{points_text(points)} to {game.players[winner] or f'seat {winner}'}"


cdef int check_score(Record game, Record previous) except -1:
    """The score before a game must follow from the game before, by its written result or its computed one."""
    before, score, points = previous.score, game.score, previous.points
    if before is None or score is None or points is None:
        return 0
    if game.players != previous.players:
        if game.players != previous.players[::-1]:
            return 0
        score = score[1], score[0]
    if previous.winner is None:
        # Where spaces have been squeezed, no column says who won by resignation, but the next score does.
        for seat in (0, 1):
            if points and score == with_win(before, seat, points):
                previous.winner, previous.written_result = seat, WrittenResult(seat, points)
        return 0
    due = with_win(before, previous.winner, points)
    if score == due or (score == (0, 0) and not game.match_length):  # Money play may keep no score.
        return 0
    written = previous.written_result
    if not (written and written.winner is not None and score == with_win(before, written.winner, written.points)):
        message = f"the score is {score[0]}-{score[1]}, but the game before leaves it at {due[0]}-{due[1]}"
        game._report(game.line, FindingKind.WRONG_SCORE, message)
