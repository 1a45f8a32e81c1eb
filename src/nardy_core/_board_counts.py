"""Backgammon boards as other programs store them: 26 counts, of which one player's are positive.

The counts run from the opponent's bar, over that player's points from 1 to 24, to his own bar.
"""

from collections.abc import Mapping, Sequence

from nardy_core._values import BAR

COUNTS = BAR + 1


def board_of(counts: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
    """That player's checkers, and then the opponent's. Writers differ on the sign of a bar, so its place decides."""
    own, opposing = (
        {
            point: abs(count)
            for point, count in enumerate(view)
            if point and (count * sign > 0 or point == BAR) and count
        }
        for view, sign in ((counts, 1), (counts[::-1], -1))
    )
    return own, opposing


def counts_of(board: tuple[Mapping[int, int], Mapping[int, int]]) -> list[int]:
    own, opposing = board
    return [own.get(place, 0) - opposing.get(BAR - place, 0) for place in range(COUNTS)]
