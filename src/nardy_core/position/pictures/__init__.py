"""Pictures of the board, behind the `diagram` and `svg` methods of Position and Draft.

The boards come apart from the position, because a play half made need not be a valid position.
"""

from collections.abc import Mapping

from nardy_core.position.objects import Position
from nardy_core.position.pictures.ascii_board import draw_text
from nardy_core.position.pictures.scene import compose
from nardy_core.position.pictures.svg_board import draw_svg


def text(
    position: Position, white: Mapping[int, int], black: Mapping[int, int], dice: tuple[int, ...], numbering: str
) -> str:
    """The board in plain ASCII."""
    return draw_text(compose(position, white, black, dice, numbering))


def svg(
    position: Position, white: Mapping[int, int], black: Mapping[int, int], dice: tuple[int, ...], numbering: str
) -> str:
    """The board as an SVG document."""
    return draw_svg(compose(position, white, black, dice, numbering))
