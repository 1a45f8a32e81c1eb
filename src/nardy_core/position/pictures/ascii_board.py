"""A scene as text. The board itself is plain ASCII."""

from nardy_core._language import Phrase, arranged, joined, phrase
from nardy_core._values import Side
from nardy_core.position.pictures.captions import cube_phrase
from nardy_core.position.pictures.scene import BOTTOM_ROW, TALLEST_STACK, TOP_ROW, Scene, Stack

_MARKS = {Side.WHITE: "O", Side.BLACK: "X"}


def draw_text(scene: Scene) -> str:
    board, captions = board_and_captions(scene)
    return "\n".join(board + captions)


def board_and_captions(scene: Scene) -> tuple[list[str], list[str]]:
    # A hit checker waits on the half of the bar that is next to where it enters.
    top = _half(scene, TOP_ROW, scene.viewer)
    bottom = _half(scene, BOTTOM_ROW, scene.viewer.opponent)
    middle = _line(scene, ["   "] * 12, "BAR", "|")
    captions = [*(_tally(scene, side) for side in Side), _stakes(scene), _play(scene)]
    captions.append(joined(": ", [scene.title, scene.status]))
    board = [line.rstrip() for line in (*top, middle, *reversed(bottom))]
    return board, [scene.say(caption).rstrip() for caption in captions if caption]


def _half(scene: Scene, places: range, side_on_bar: Side) -> list[str]:
    """The lines of one row of points, from the edge of the board inwards."""
    bar = Stack(side_on_bar, scene.tallies[side_on_bar].bar)
    lines = [
        _line(scene, [f"{scene.labels[place]:2} " for place in places], "   ", " "),
        _line(scene, ["---"] * 12, "---", "+"),
    ]
    for level in range(TALLEST_STACK):
        empty = " . " if level == 0 else "   "
        cells = [_cell(scene.stacks.get(place), level) or empty for place in places]
        lines.append(_line(scene, cells, _cell(bar, level) or "   ", "|"))
    return lines


def _cell(stack: Stack | None, level: int) -> str | None:
    if stack is None or level >= stack.size:
        return None
    shows_count = level == TALLEST_STACK - 1 and stack.size > TALLEST_STACK
    return f"{stack.size if shows_count else _MARKS[stack.side]:>2} "


def _line(scene: Scene, cells: list[str], bar: str, edge: str) -> str:
    left, right = "".join(cells[:6]), "".join(cells[6:])
    parts = (left, bar, right) if scene.sides_meet else (left, right)
    return edge + edge.join(parts) + edge


def _tally(scene: Scene, side: Side) -> Phrase:
    tally, players, score = scene.tallies[side], scene.options.players, scene.options.score
    who = arranged("{side} ({name})", side=side, name=players[side]) if players else side
    bar = phrase("bar {checkers}", checkers=tally.bar) if tally.bar else None
    figures = joined(", ", [tally.caption, bar, score and phrase("score {points}", points=score[side])])
    return arranged("{mark} {who}: {figures}", mark=_MARKS[side], who=who, figures=figures)


def _stakes(scene: Scene) -> Phrase | None:
    cube = scene.options.cube
    return joined(", ", [scene.match_caption, cube_phrase(*cube)]) if cube else scene.match_caption


def _play(scene: Scene) -> Phrase | None:
    if scene.arrows is None:
        return None
    if scene.arrows.are_made:
        return phrase("last play: {play}", play=scene.notation)
    return phrase("suggested: {play}", play=scene.notation)
