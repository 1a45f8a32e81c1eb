"""A scene as SVG.

A notebook puts many pictures in one page, where ids and style sheets would clash, so there are none.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from math import hypot
from typing import NamedTuple
from unicodedata import east_asian_width

from nardy_core._language import joined
from nardy_core._values import BAR, OFF, Side
from nardy_core.position.pictures.scene import BOTTOM_ROW, TALLEST_STACK, TOP_ROW, Arrows, Scene, Stack


class _Paint(NamedTuple):
    body: str
    rim: str
    ring: str
    ink: str


_PAINTS = {
    Side.WHITE: _Paint(body="#fdfaf1", rim="#85704f", ring="#dccfb2", ink="#2b211b"),
    Side.BLACK: _Paint(body="#26262c", rim="#0b0b0d", ring="#55555f", ink="#fdfaf1"),
}
_FRAME, _FIELD, _INLAY, _WELL, _LETTERS = "#54341f", "#ead3a5", "#c79c5c", "#7d5738", "#f3e3c1"
MADE_COLOUR, SUGGESTED_COLOUR = "#ffb02e", "#4fd675"
_SHADE = "#1c1410"
_POINT_COLOURS = ("#a2492f", "#c99a58")

_PITCH = 40  # From one point to the next.
_RADIUS = 18
_GAP = 10
_TRAY_WIDTH = 34
_QUARTER = 6 * _PITCH
_FIELD_LEFT = 2 * _GAP + _TRAY_WIDTH
_FIELD_TOP, _FIELD_HEIGHT = 28, 424
_FIELD_BOTTOM = _FIELD_TOP + _FIELD_HEIGHT
_WIDTH, _HEIGHT = 2 * (_FIELD_LEFT + _QUARTER) + _PITCH, _FIELD_BOTTOM + 82
_CENTRE_X, _CENTRE_Y = _WIDTH // 2, _FIELD_TOP + _FIELD_HEIGHT // 2
_QUARTER_LEFTS = (_FIELD_LEFT, _CENTRE_X + _PITCH // 2)
_BANNER = 34  # The strip above the board, for the names and the score.
_BARB = 12  # How far an arrow's head reaches back.
_SMALLEST_LETTERS = 9
_BROAD_LETTERS = "mwжмфшщыю@%—…"
_SLAB = 12  # A borne-off checker, seen from its edge.

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_DIE_SPOTS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


class _Edge(NamedTuple):
    """The top or the bottom of the field, and which way is inwards from it."""

    y: int
    inwards: int

    def at(self, depth: int) -> int:
        return self.y + self.inwards * depth


_TOP, _BOTTOM = _Edge(_FIELD_TOP, 1), _Edge(_FIELD_BOTTOM, -1)


def _drawn_once(draw: Callable[..., Iterator[str]]) -> Callable[..., tuple[str, ...]]:
    """For a part with few forms, which the thousands of pictures of a review share."""
    return cache(lambda *arguments: tuple(draw(*arguments)))


def draw_svg(scene: Scene) -> str:
    arrows = scene.arrows
    top = _top(scene)
    height = _HEIGHT - top
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
        f' viewBox="0 {top} {_WIDTH} {height}" role="img"'
        ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        _tag("title", escape(f"{scene.title}: {scene.say(scene.status)}", quote=False)),
        _tag("rect", y=top, width=_WIDTH, height=height, rx=12, fill=_FRAME),
        *_case(),
        *_points(scene),
        *(_bar(scene) if scene.sides_meet else ()),
        *_trays(scene),
        *_cube(scene),
        *([draw_arrows(scene, arrows, MADE_COLOUR if arrows.are_made else SUGGESTED_COLOUR)] if arrows else ()),
        *_dice(scene),
        *(_banner(scene) if top else ()),
        *_caption(scene),
        "</svg>",
    ]
    return "\n".join(parts)


def _top(scene: Scene) -> int:
    options = scene.options
    return -_BANNER if options.players or options.score or options.match_length else 0


def boxes_of(scene: Scene, side: Side) -> dict[int, tuple[float, float, float, float]]:
    """Where to tap each place, the bar and the side's tray: left, top, width and height, as shares of the picture."""
    tray, tray_edge = _tray(scene, side)
    feet = {place: _foot(place) for place in (*TOP_ROW, *BOTTOM_ROW)} | {OFF: (tray + _TRAY_WIDTH // 2, tray_edge)}
    half = _FIELD_HEIGHT // 2
    spans = {place: (x, min(edge.y, edge.at(half)), half) for place, (x, edge) in feet.items()}
    if scene.sides_meet:
        spans[BAR] = _CENTRE_X, _FIELD_TOP, _FIELD_HEIGHT
    top = _top(scene)
    return {
        place: ((x - _PITCH // 2) / _WIDTH, (y - top) / (_HEIGHT - top), _PITCH / _WIDTH, height / (_HEIGHT - top))
        for place, (x, y, height) in spans.items()
    }


def _tag(name: str, content: object = None, **attributes: object) -> str:
    start = " ".join([name, *(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())])
    return f"<{start}/>" if content is None else f"<{start}>{content}</{name}>"


def _words(text: str, room: int, size: int, **attributes: object) -> str:
    """A text element, escaped. It is made smaller, and then cut short, to fit a width of `room`."""
    breadth = _breadth(text)
    while size > _SMALLEST_LETTERS and breadth * size > room:
        size -= 1
    if breadth * size > room:
        text = text[: room // 2]
        while _breadth(text + "…") * size > room:
            text = text[:-1]
        text += "…"
    return _tag("text", escape(text, quote=False), font_size=size, **attributes)


def _breadth(text: str) -> float:
    """The width of a text in letter heights. It is a guess, since the browser picks the font."""
    return sum(
        (0.9 if letter.lower() in _BROAD_LETTERS else 0.62) * (1.35 if letter.isupper() else 1)
        + 0.6 * (east_asian_width(letter) in "WF")
        for letter in text
    )


@_drawn_once
def _case() -> Iterator[str]:
    for left in _QUARTER_LEFTS:
        yield _tag("rect", x=left, y=_FIELD_TOP, width=_QUARTER, height=_FIELD_HEIGHT, fill=_FIELD, stroke=_INLAY)
        x = left + _QUARTER // 2
        for turn in (0, 45):  # Two squares make the eight-pointed star of an inlaid board.
            place = f"translate({x} {_CENTRE_Y}) rotate({turn})"
            yield _tag("path", d="M-17-17h34v34h-34z", transform=place, fill="none", stroke=_INLAY)
        yield _tag("circle", cx=x, cy=_CENTRE_Y, r=6, fill=_INLAY)


def _foot(place: int) -> tuple[int, _Edge]:
    """The middle of a point's foot."""
    row, edge = (TOP_ROW, _TOP) if place in TOP_ROW else (BOTTOM_ROW, _BOTTOM)
    quarter, column = divmod(row.index(place), 6)
    return _QUARTER_LEFTS[quarter] + column * _PITCH + _PITCH // 2, edge


def _depth(level: int) -> int:
    return 1 + _RADIUS * (2 * level + 1)


def _points(scene: Scene) -> Iterator[str]:
    for place in (*TOP_ROW, *BOTTOM_ROW):
        yield from _point(place, scene.labels[place])
        if place in scene.stacks:
            yield from _stack(scene.stacks[place], *_foot(place))


@_drawn_once
def _point(place: int, label: int) -> Iterator[str]:
    x, edge = _foot(place)
    waist, tip = edge.at(60), edge.at(176)
    outline = f"M{x - 18} {edge.y}Q{x - 17} {waist} {x} {tip}Q{x + 17} {waist} {x + 18} {edge.y}z"
    yield _tag("path", d=outline, fill=_POINT_COLOURS[place % 2])
    yield _tag("text", label, x=x, y=edge.at(-13) + 5, font_size=13, fill=_LETTERS)


@_drawn_once
def _stack(stack: Stack, x: int, edge: _Edge) -> Iterator[str]:
    paint = _PAINTS[stack.side]
    for level in range(min(stack.size, TALLEST_STACK)):
        y = edge.at(_depth(level))
        yield _tag("circle", cx=x, cy=y, r=_RADIUS - 0.5, fill=paint.body, stroke=paint.rim)
        if level == TALLEST_STACK - 1 and stack.size > TALLEST_STACK:
            yield _tag("text", stack.size, x=x, y=y + 6, font_size=17, font_weight="bold", fill=paint.ink)
        else:
            yield _tag("circle", cx=x, cy=y, r=11, fill="none", stroke=paint.ring, stroke_width=1.5)


def _bar_foot(scene: Scene, side: Side) -> tuple[int, _Edge]:
    """A hit checker waits on the half of the bar that is next to where it enters."""
    outwards = -1 if side == scene.viewer else 1
    return _CENTRE_X, _Edge(_CENTRE_Y + 12 * outwards, outwards)


def _bar(scene: Scene) -> Iterator[str]:
    left = _CENTRE_X - _PITCH // 2
    yield _tag("rect", x=left + 2, y=_FIELD_TOP, width=_PITCH - 4, height=_FIELD_HEIGHT, rx=3, fill=_WELL)
    for side in Side:
        yield from _stack(Stack(side, scene.tallies[side].bar), *_bar_foot(scene, side))


def _tray(scene: Scene, side: Side) -> tuple[int, _Edge]:
    """The left of a side's tray, which lies beside its home."""
    is_near = side == scene.viewer
    return _WIDTH - _GAP - _TRAY_WIDTH if is_near or scene.sides_meet else _GAP, _BOTTOM if is_near else _TOP


def _trays(scene: Scene) -> Iterator[str]:
    for side in Side:
        (x, edge), paint, depth = _tray(scene, side), _PAINTS[side], 15 * _SLAB + 4
        yield _tag("rect", x=x, y=min(edge.y, edge.at(depth)), width=_TRAY_WIDTH, height=depth, rx=3, fill=_WELL)
        for level in range(scene.tallies[side].off):
            y = edge.at(2 + level * _SLAB + _SLAB // 2) - 5
            yield _tag("rect", x=x + 2, y=y, width=_TRAY_WIDTH - 4, height=10, rx=3, fill=paint.body, stroke=paint.rim)


def _cube(scene: Scene) -> Iterator[str]:
    """An owned cube lies across the board from its owner's tray."""
    if scene.options.cube is None:
        return
    (value, owner), left, y = scene.options.cube, _GAP, _CENTRE_Y
    if owner is not None:
        tray, edge = _tray(scene, owner)
        left, y = _WIDTH - _TRAY_WIDTH - tray, edge.at(_TRAY_WIDTH // 2)
    paint, size = _PAINTS[Side.WHITE], min(20, 54 // len(str(value)))
    yield _tag("rect", x=left, y=y - 17, width=_TRAY_WIDTH, height=_TRAY_WIDTH, rx=5, fill=_LETTERS, stroke=paint.rim)
    yield _tag("text", value, x=left + 17, y=y + size // 3, font_size=size, font_weight="bold", fill=paint.ink)


def draw_arrows(scene: Scene, arrows: Arrows, colour: str) -> str:
    """An element to lay over the scene: each move, from the top of its stack to where it lands."""
    mover = arrows.side
    heights = Counter({place: stack.size for place, stack in scene.stacks.items() if stack.side == mover})
    heights[BAR] = scene.tallies[mover].bar
    if arrows.are_made:
        heights.update(source for source, _ in arrows.moves)
        heights.subtract(target for _, target in arrows.moves)

    def top_of(place: int) -> tuple[int, int]:
        if place == OFF:
            left, edge = _tray(scene, mover)
            return left + _TRAY_WIDTH // 2, edge.at((scene.tallies[mover].off + heights[OFF]) * _SLAB)
        x, edge = _bar_foot(scene, mover) if place == BAR else _foot(place)
        return x, edge.at(_depth(min(max(heights[place], 1), TALLEST_STACK) - 1))

    outline = ""
    for source, target in arrows.moves:
        start = top_of(source)
        heights[source] -= 1
        heights[target] += 1
        outline += _arrow(start, top_of(target))
    strokes = (_tag("path", d=outline, stroke=ink, stroke_width=width) for ink, width in ((_SHADE, 8), (colour, 4.5)))
    return _tag("g", "".join(strokes), fill="none", stroke_linecap="round", stroke_linejoin="round")


def _arrow(start: tuple[int, int], end: tuple[int, int]) -> str:
    (x, y), across, down = end, start[0] - end[0], start[1] - end[1]
    scale = _BARB / (hypot(across, down) or 1)
    left, right = (
        f"{x + scale * (across + lean * down):.0f} {y + scale * (down - lean * across):.0f}" for lean in (0.6, -0.6)
    )
    # It begins short of the middle, where a tall stack shows its count.
    return f"M{start[0] - scale * across:.0f} {start[1] - scale * down:.0f}L{x} {y}M{left}L{x} {y} {right}"


def _dice(scene: Scene) -> Iterator[str]:
    if scene.mover is None or not scene.dice:
        return
    paint = _PAINTS[scene.mover]
    centre = _QUARTER_LEFTS[scene.mover == scene.viewer] + _QUARTER // 2
    yield _tag("circle", cx=centre, cy=_CENTRE_Y, r=26, fill=_FIELD)  # The star would show between the dice.
    for index, die in enumerate(scene.dice):
        x = centre + 21 * (2 * index + 1 - len(scene.dice))
        yield _tag("rect", x=x - 17, y=_CENTRE_Y - 17, width=34, height=34, rx=7, fill=paint.body, stroke=paint.rim)
        for across, down in _DIE_SPOTS[die]:
            yield _tag("circle", cx=x + 9 * across, cy=_CENTRE_Y + 9 * down, r=3.2, fill=paint.ink)


def _corners(scene: Scene) -> tuple[tuple[Side, int, int, str], ...]:
    """Where each side is spoken of: its margin, which way is inwards, and how text is anchored there."""
    return (scene.viewer.opponent, 0, 1, "start"), (scene.viewer, _WIDTH, -1, "end")


def _banner(scene: Scene) -> Iterator[str]:
    players, score, y = scene.options.players, scene.options.score, -11
    yield _tag("path", d=f"M{_GAP} 1H{_WIDTH - _GAP}", stroke=_WELL)
    points = score and f"{score[scene.viewer.opponent]} : {score[scene.viewer]}"
    yield _words(scene.say(joined(" · ", [points, scene.match_caption])), 170, 15, x=_CENTRE_X, y=y, fill=_LETTERS)
    for side, margin, inwards, anchor in _corners(scene):
        yield _tag("circle", cx=margin + 27 * inwards, cy=y - 5, r=10, fill=_PAINTS[side].body, stroke=_INLAY)
        if players:
            name, x = scene.say(players[side]), margin + 48 * inwards
            yield _words(name, 175, 15, x=x, y=y, font_weight="bold", fill=_LETTERS, text_anchor=anchor)


def _caption(scene: Scene) -> Iterator[str]:
    first, second = _FIELD_BOTTOM + 48, _FIELD_BOTTOM + 68
    yield _tag("path", d=f"M{_GAP} {_FIELD_BOTTOM + 27}H{_WIDTH - _GAP}", stroke=_WELL)
    yield _words(scene.say(scene.status), 410, 15, x=_CENTRE_X, y=first, font_weight="bold", fill=_LETTERS)
    yield _words(scene.title, 280, 12, x=_CENTRE_X, y=second, fill=_INLAY)
    for side, margin, inwards, anchor in _corners(scene):
        x, words_x = margin + 27 * inwards, margin + 48 * inwards
        if side == scene.mover:
            yield _tag("circle", cx=x, cy=first + 6, r=14, fill="none", stroke="#f2b843", stroke_width=2)
        yield _tag("circle", cx=x, cy=first + 6, r=10, fill=_PAINTS[side].body, stroke=_INLAY)
        yield _tag("text", scene.say(side), x=words_x, y=first, font_size=13, fill=_LETTERS, text_anchor=anchor)
        figures = scene.say(scene.tallies[side].caption)
        yield _tag("text", figures, x=words_x, y=second, font_size=12, fill=_INLAY, text_anchor=anchor)
