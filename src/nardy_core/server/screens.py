"""What a screen needs of a table: the data, the words and the picture."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from nardy_core import OutcomeKind, Play
from nardy_core._language import Phrase, phrase, say
from nardy_core._values import Numbering
from nardy_core.position import in_words_of, pictures
from nardy_core.table import Action, Game, Match, Reason
from nardy_core.table.internal import described, last_decision, latest_game, scene_of, status_of_table

Seat: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
_Step: TypeAlias = tuple[int, int, int, bool]

_TOLD_EVENTS = 20
_DIGITS = 4


class SettingsView(TypedDict, total=False):
    """`rules`, and the terms that differ from their defaults."""

    rules: str
    ending: str
    stake: str
    mars: bool
    cube: bool
    cube_limit: int
    beavers: bool
    jacoby: bool
    automatic_doubles: int
    opens_with_lot: bool


class CubeView(TypedDict):
    value: int
    owner: Seat | None


class ResultView(TypedDict):
    winner: Seat | None
    kind: OutcomeKind
    points: int
    reason: Reason


class MatchView(TypedDict):
    length: int
    score: tuple[int, int]
    winner: Seat | None


class View(TypedDict):
    """What `table.view` gives. `board` and `destinations` go by point, with off first and the bar last."""

    settings: SettingsView
    players: tuple[str, str]
    status: str
    white: Seat | None
    position: str
    turn: Literal[0, 1]
    board: tuple[list[int], list[int]]
    cube: CubeView
    crawford: bool
    actor: Seat | None
    actions: tuple[list[Action], list[Action]]
    to_play: list[int]
    dice_left: list[int]
    steps: list[_Step]
    next_steps: list[_Step]
    destinations: list[list[int]]
    resignation: OutcomeKind | None
    result: ResultView | None
    history: list[str]
    dice_hash: str | None
    dice_seed: str | None
    match: NotRequired[MatchView]


class Concession(TypedDict):
    kind: OutcomeKind
    label: str


class Screen(TypedDict):
    """In the language asked for. `events` are the game's last twenty, and the pairs go by seat."""

    status: str
    events: list[str]
    concessions: tuple[list[Concession], list[Concession]]
    can_undo: tuple[bool, bool]


class Target(TypedDict):
    """Where to tap a point of the side on turn: left, top, width and height, as shares of the picture."""

    point: int
    box: tuple[float, ...]


class Picture(TypedDict):
    svg: str
    targets: list[Target]


def screen_of(table: Game | Match, numbering: Numbering, language: str) -> Screen:
    game = latest_game(table)

    def said(words: Phrase | OutcomeKind) -> str:
        return say(in_words_of(game.position.rules, words), language)

    def concessions(seat: int) -> list[Concession]:
        kinds = game.concessions(seat) if Action.RESIGN in game.actions(seat) else ()
        return [{"kind": kind, "label": said(kind)} for kind in kinds]

    def can_undo(seat: int) -> bool:
        return game.can_undo and last_decision(game, (seat,)) is not None

    status, draft = status_of_table(table), game.draft
    is_pass = draft is not None and not (draft.steps or draft.next_steps)
    return {
        "status": said(phrase("{status}, but no checker can move", status=status) if is_pass else status),
        "events": [said(described(game, event, numbering)) for event in game.history[-_TOLD_EVENTS:]],
        "concessions": (concessions(0), concessions(1)),
        "can_undo": (can_undo(0), can_undo(1)),
    }


def picture_of(table: Game | Match, seat: int, numbering: Numbering, language: str, suggested: Play | None) -> Picture:
    """With each side's own numbering, the board bears the viewer's numbers whoever is on turn."""
    position = latest_game(table).position
    scene = scene_of(table, seat, None if numbering == "own" else numbering, language, suggested)
    targets: list[Target] = [
        {
            "point": position.renumber(place, numbering, source=scene.viewer),
            "box": tuple(round(share, _DIGITS) for share in box),
        }
        for place, box in pictures.boxes_of(scene, position.turn).items()
    ]
    return {"svg": pictures.draw_svg(scene), "targets": targets}
