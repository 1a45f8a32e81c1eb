"""The nodes of one game: its plays and cube actions, and whatever else changed the board or the cube."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from nardy_core import BAR, OFF, Position, Side
from nardy_core.records.formats.sgf.spelling import board_properties, moves_letters
from nardy_core.records.replay.moments import Moment, moments
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision, Moves
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.records.reviewing.sgf.marks import cube_analysis, luck_marks, play_analysis, skill_mark
from nardy_core.table import Action, Cube
from nardy_core.table.internal import CENTRED

_RAISES = (Action.DOUBLE, Action.BEAVER)
_MOST_MOVES = 4


def nodes_of(game: ReviewedGame, seats: str) -> Iterator[str]:
    """`seats` are the letters of seats 0 and 1."""
    record, decisions = game.record, iter(game.decisions)
    course = moments(record)
    # What a reader has made of the nodes so far. It is None where a rule was broken, since readers then differ.
    board: Position | None = Position.start(record.rules)
    cube: Cube | None = CENTRED
    for moment, following in zip_longest(course, course[1:]):
        decision, seat, unused_cube = next(decisions), seats[moment.seat], ""
        if decision.made == NO_DOUBLE:
            unused_cube, decision = cube_analysis(decision, record) + skill_mark(decision), next(decisions)
        if moment.action in (Action.PLAY, Action.DOUBLE):
            if moment.position and _needs_setting(record, board, moment.position):
                yield _board_node(moment.position, record.white or 0, seats)
            if cube != moment.cube:
                yield from _cube_nodes(moment.cube, seats)
            board, cube = moment.position, moment.cube
        if moment.action is Action.PLAY:
            analysis = unused_cube + play_analysis(decision, seat) + luck_marks(decision.luck, seat)
            play = "".join(map(str, moment.roll or ())) + moves_letters(_moves(record, moment, decision), seat)
            yield f"{seat}[{play}]{analysis}{skill_mark(decision)}"
            board = moment.after if moment.legal else None
            continue
        word = Action.DOUBLE if moment.action in _RAISES else moment.action
        yield f"{seat}[{word}]{cube_analysis(decision, record)}{skill_mark(decision)}"
        if _is_taken_in_silence(moment, following):
            yield f"{seats[1 - moment.seat]}[{Action.TAKE}]"
        is_by_the_rules = cube and moment.legal is not False and not record.is_edited
        cube = following.cube if following and is_by_the_rules else None


def _needs_setting(record: Transcript, known: Position | None, met: Position) -> bool:
    """A turn that is only left out, such as a pass, needs nothing: each node names its player."""
    if known is None or any(known.checkers(side) != met.checkers(side) for side in Side):
        return True
    return record.is_edited and known.turn != met.turn


def _is_taken_in_silence(moment: Moment, following: Moment | None) -> bool:
    """The program turns the cube only on a take, which a beaver does without and a careless record leaves out."""
    if following is None:
        return moment.action is Action.BEAVER
    return moment.action in _RAISES and following.action is Action.PLAY


def _board_node(position: Position, white: int, seats: str) -> str:
    checkers = {seats[side ^ white]: position.checkers(side) for side in Side}
    return f"PL[{seats[position.turn ^ white]}]{board_properties(checkers)}"


def _cube_nodes(cube: Cube, seats: str) -> tuple[str, str]:
    return f"CV[{cube.value}]", f"CP[{'c' if cube.owner is None else seats[cube.owner].lower()}]"


def _moves(record: Transcript, moment: Moment, decision: Decision) -> Moves:
    """A step for each die where the play is legal, since the program hits only where a move ends."""
    if made := next((option for option in decision.options if option.choice == decision.made), None):
        return tuple((step.source, step.target) for step in made.steps)
    written = [move for move in record.script.moves(moment.entry) if move[0] not in (OFF, move[1])]
    if written or not (moment.position and moment.after):
        return tuple(written)
    return _moves_between(moment.position, moment.after)


def _moves_between(before: Position, after: Position) -> Moves:
    """For an illegal play that the record gives only by its board. The node that sets that board follows."""
    old, new = (Counter(position.checkers(before.turn)) for position in (before, after))
    sources, targets = (sorted(change.elements(), reverse=True) for change in (old - new, new - old))
    moves = zip(sources, [*targets, *[OFF] * len(sources)], strict=False)
    return tuple(move for move in moves if move[1] != BAR)[:_MOST_MOVES]
