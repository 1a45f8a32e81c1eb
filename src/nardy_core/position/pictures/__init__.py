"""Pictures of the board, behind the `diagram` and `svg` of a Position, a Draft and a table."""

from nardy_core.position.pictures.ascii_board import board_and_captions, draw_text
from nardy_core.position.pictures.captions import cube_phrase, outcome_phrase, status_of, title_of
from nardy_core.position.pictures.options import PictureOptions
from nardy_core.position.pictures.scene import Scene, arrows_of, compose
from nardy_core.position.pictures.svg_board import MADE_COLOUR, SUGGESTED_COLOUR, boxes_of, draw_arrows, draw_svg

__all__ = [
    "MADE_COLOUR",
    "SUGGESTED_COLOUR",
    "PictureOptions",
    "Scene",
    "arrows_of",
    "board_and_captions",
    "boxes_of",
    "compose",
    "cube_phrase",
    "draw_arrows",
    "draw_svg",
    "draw_text",
    "outcome_phrase",
    "status_of",
    "title_of",
]
