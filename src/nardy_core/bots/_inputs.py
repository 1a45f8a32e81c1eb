"""Checks of the arguments that this package's functions share."""

from nardy_core import Position


def require_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"position must be a Position, not {type(position).__name__}")
