"""Weighs the witnesses of a game's result.

In the order of belief they are the board, a drop, the written result (the `claim`) and the `gain` that the next game's
score shows. But the score outweighs the claim on who won, since a claim's column is easily wrong.
"""

from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.script cimport NO_VALUE
from nardy_core.table.stakes cimport Stakes

from dataclasses import replace

from nardy_core import OutcomeKind
from nardy_core._language import phrase, points_phrase
from nardy_core.records._model import END_NAMES, FindingKind
from nardy_core.records.replay.heading import seat_change
from nardy_core.records.replay.leniency import Leniency
from nardy_core.table import Reason
from nardy_core.table.internal import WrittenResult, with_win


cdef enum:
    USUAL_POINTS = 33

cdef object BOARD = Reason.BOARD
cdef dict KIND_NAMES = {name: str(name) for name in (*OutcomeKind, *Reason)}
cdef tuple USUAL_RESULTS = tuple([WrittenResult(winner, points) for points in range(USUAL_POINTS) for winner in (0, 1)])


cdef object written_result(object winner, object points):
    """Few values ever occur, and looking one up is quicker than making it."""
    if winner is None or points is None or not 0 <= <long long>points < USUAL_POINTS:
        return WrittenResult(winner, points)
    return USUAL_RESULTS[2 * <Py_ssize_t>points + (<int>winner & 1)]


cdef tuple score_as_seated_in(Transcript game, Transcript following):
    """The score before the following game, by the seats of this one. None if it says nothing of this one."""
    if game.score is None or following.score is None or following.number != game.number + 1:
        return None
    change = 0 if game.players == following.players else seat_change(game.players, following.players)
    if change is None and following.score == (0, 0):
        return None  # Other players begin. With any other score, both names have only been respelled.
    return following.score[::-1] if change else following.score


cdef object gain_between(Transcript game, Transcript following):
    """The winner and the points, if the next score shows that one player gained."""
    after = score_as_seated_in(game, following)
    if after is None:
        return None
    cdef long long first = after[0] - game.score[0], second = after[1] - game.score[1]
    if min(first, second) != 0 or first == second:
        return None
    return written_result(1 if second else 0, first + second)


cdef object believed_claim(Transcript game, object claim, object gain):
    """The winner and the points by the two witnesses that are left where neither the board nor a drop tells."""
    if claim is None or gain is not None and claim.points in (gain.points, NO_VALUE):
        return gain
    return written_result(gain.winner, claim.points) if gain and claim.winner is None and claim.points else claim


cdef int settle_result(Transcript game, Stakes stakes, moment, claim, gain, Py_ssize_t line) except -1:
    """Gives the game its kind, winner and points. `line` is that of the claim."""
    game.written_result, game.result = claim, stakes.result
    if game.result:
        game.winner, kind, game.points, reason = <tuple>game.result
        game.kind = KIND_NAMES[kind if reason is BOARD else reason]
        if claim is not None and claim != (game.winner, game.points):
            compare(game, claim, gain, line)
        return 0
    game.kind = "unfinished" if claim is None else "resignation" if game.checked else "unchecked"
    game.winner = game.points = None
    if claim is None and not game.is_settled:
        report_no_result(game, line)
    believed = believed_claim(game, claim, gain)
    if believed is None:
        return 0
    game.winner, points = believed.winner, stakes.cube.value if believed.points == NO_VALUE else believed.points
    if claim is not None and (claim.winner is None or claim.points == NO_VALUE):
        winner = game.winner if claim.winner is None else claim.winner
        is_blank = winner is None and claim.points == NO_VALUE
        game.written_result = None if is_blank else written_result(winner, points)
    if is_possible(game, stakes, moment, points):
        game.points = points
    else:
        worth, cube = points_phrase(points), stakes.cube.value
        message = phrase("no win is worth {points} with the cube at {cube}", points=worth, cube=cube)
        game.report(line, FindingKind.WRONG_SCORE, message)


cdef int report_no_result(Transcript game, Py_ssize_t line) except -1:
    heading = game.heading
    # A table is saved at any moment, and so may a game be that stands alone.
    if game.checked and heading.leniencies and heading.length is not None:
        last = game.script.entry(game.stop - 1)[2] if game.stop > game.start else line
        message = phrase("the file ends before the game does") if game.is_last else phrase("the game has no result")
        game.report(last, FindingKind.INCOMPLETE, message)


cdef set caps(Transcript game):
    """What a win of the whole match may be written as: its length, or the points that were still needed."""
    length, score, winner = game.match_length, game.score or (0, 0), game.winner
    if not (length and game.allows(Leniency.CAPPED_POINTS)):
        return set()
    return {length, *[length - score[seat] for seat in (0, 1) if winner is None or winner == seat]}


cdef bint is_possible(Transcript game, stakes, moment, points) except -1:
    """Whether a resignation gives these points."""
    settings = game.settings
    if points == stakes.cube.value or settings.stake == "checker" or game.is_settled:
        return True
    if points in caps(game):
        return True
    if (settings.jacoby or settings.mars is False) and game.allows(Leniency.RESIGNED_IN_FULL):
        stakes = Stakes(replace(settings, jacoby=False, mars=None), stakes.cube, stakes.is_crawford)
    for loser in (0, 1) if game.winner is None else (1 - game.winner,):
        for kind in stakes.concessions(loser, moment)[1:]:
            if points == stakes.concession(loser, kind, Reason.RESIGNATION, moment).points:
                return True
    return False


cdef int compare(Transcript game, claim, gain, line) except -1:
    # What the layout does not tell is no claim.
    winner = game.winner if claim.winner is None and claim.points else claim.winner
    points = game.points if claim.points == NO_VALUE else claim.points
    if gain is not None and gain.winner == game.winner and game.allows(Leniency.RESULT_IN_ANY_COLUMN):
        winner = game.winner
    game.written_result = written_result(winner, points)
    # Once a win takes the match, any number of points that is enough says the same.
    if winner != game.winner or not min(caps(game) | {game.points}) <= points <= game.points:
        message = phrase(
            "the record gives {written}, but the game gives {due} ({how})",
            written=award(game, winner, points), due=award(game, game.winner, game.points), how=END_NAMES[game.kind],
        )
        game.report(line, FindingKind.WRONG_SCORE, message)


cdef object award(Transcript game, winner, points):
    if winner is None:
        return phrase("a draw")
    player = game.players[winner] or phrase("seat {seat}", seat=winner)
    return phrase("{points} to {player}", points=points_phrase(points), player=player)


cdef int check_score(Transcript game, Transcript previous, object gain) except -1:
    """The score before a game must follow from the game before, by its written result or its computed one."""
    if gain is not None and gain == previous.written_result:
        return 0
    score, written = score_as_seated_in(previous, game), previous.written_result
    if score is None or previous.points is None or (previous.winner is None and previous.points):
        return 0
    winner = written.winner if written and previous.result is None else previous.winner
    due = with_win(previous.score, winner, previous.points)
    if score == due or (written and written.winner is not None and score == with_win(previous.score, *written)):
        return 0
    if score == (0, 0) and not game.match_length and game.allows(Leniency.UNKEPT_SCORE):
        return 0
    if winner == previous.winner:
        message = phrase(
            "the score is {written}, but the game before leaves it at {due}",
            written="{}-{}".format(*score), due="{}-{}".format(*due),
        )
    else:
        message = phrase(
            "the score gives {award} for the game before, but its result is written for the other player",
            award=award(previous, previous.winner, previous.points),
        )
    game.report(game.line, FindingKind.WRONG_SCORE, message)
