"""Shorthand for the tests of the rules. A position may be given as its text."""

from nardy_core import Position, Side

WHITE, BLACK = Side


def _position(position):
    return Position.parse(position) if isinstance(position, str) else position


def boards(position, roll=None):
    """The boards, as "white/black", that the legal plays leave."""
    found = [str(play.position).split()[1] for play in _position(position).plays(roll)]
    assert len(found) == len(set(found))
    return set(found)


def results(position, roll=None):
    """The mover's side of each board that a legal play leaves."""
    return {board.split("/")[_position(position).turn] for board in boards(position, roll)}


def after(position, *stages):
    """The position after stages such as "6-5: 24/13", or "24/18" for owed dice."""
    position = _position(position)
    for stage in stages:
        roll, _, play = stage.rpartition(": ")
        position = position.play(play, roll or None)
    return position


def due(position):
    """Whose turn it is, and the dice that he owes."""
    return position.turn, position.owed
