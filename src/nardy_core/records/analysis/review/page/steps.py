"""What the page shows at each step through a game."""

from dataclasses import replace
from typing import Any, NamedTuple

from nardy_core import Position, Side
from nardy_core.position.pictures.scene import Scene, arrows_of, compose
from nardy_core.position.pictures.svg_board import draw_arrows, draw_svg
from nardy_core.records._model import printable
from nardy_core.records.analysis.review import wording
from nardy_core.records.analysis.review.decision import GREAT_LUCK, NO_DOUBLE, NOTABLE_LUCK, Decision, Moves
from nardy_core.records.analysis.review.reviewer import ReviewedGame
from nardy_core.table import Cube

_BEST, _MADE, _OTHER = "#4fd675", "#ffb02e", "#6cc3ff"


class Step(NamedTuple):
    decision: Decision | None
    """None at the end of the game."""
    chance: float | None
    """That of the player at the near side."""
    view: dict[str, Any]
    """For the page's script. Only `board` and `arrows` are markup, and no text of a record gets into those."""


def steps_of(game: ReviewedGame, near: int) -> list[Step]:
    """`near` is the seat at the bottom of the board. A cube that was rightly left alone gets no step."""
    steps, last_board = [], None
    for decision in game.decisions:
        last_board = decision.after or decision.position
        if decision.made != NO_DOUBLE or decision.loss:
            chance = decision.chance if decision.chance is None or decision.seat == near else 1 - decision.chance
            steps.append(Step(decision, chance, _view(game, near, decision, chance)))
    record = game.record
    cube = game.decisions[-1].cube if game.decisions else Cube()
    end = _frame(game, near, _scene(game, near, last_board, (), cube), wording.game_result(game))
    chance = None if record.points is None else 0.5 if record.winner is None else float(record.winner == near)
    return [*steps, Step(None, chance, end)]


def _scene(game: ReviewedGame, near: int, position: Position | None, dice: tuple[int, ...], cube: Cube) -> Scene | None:
    if position is None:
        return None
    white = game.record.white or 0
    boards = position.checkers(Side.WHITE), position.checkers(Side.BLACK)
    scene = compose(position, *boards, dice, "own", Side(near ^ white))
    owner = None if cube.owner is None else Side(cube.owner ^ white)
    return replace(scene, cube=(cube.value, owner)) if game.has_cube else scene


def _frame(game: ReviewedGame, near: int, scene: Scene | None, heading: str) -> dict[str, Any]:
    return {
        "game": printable(wording.game_title(game)),
        "far": printable(game.players[1 - near]),
        "near": printable(game.players[near]),
        "nearIsWhite": near == (game.record.white or 0),
        "board": scene and draw_svg(scene),
        "heading": printable(heading),
        "notes": "",
        "grade": "",
        "options": [],
    }


def _view(game: ReviewedGame, near: int, decision: Decision, chance: float | None) -> dict[str, Any]:
    position = decision.position
    scene = _scene(game, near, position, decision.roll or (), decision.cube)

    def arrows(moves: Moves, colour: str) -> str:
        return draw_arrows(scene, arrows_of(position, scene.viewer, moves), colour) if scene and position else ""

    options = [
        {
            "choice": choice,
            "value": f"{value:+.3f}",
            "loss": f"{decision.options[0].value - value:.3f}" if place else "",
            "depth": depth,
            "isMade": choice == decision.made,
            "arrows": arrows(
                tuple(step[:2] for step in steps), _BEST if not place else _MADE if choice == decision.made else _OTHER
            ),
        }
        for place, (choice, value, depth, steps) in enumerate(decision.options)
    ]
    if decision.moves and not options:
        options = [{"choice": decision.made, "isMade": True, "arrows": arrows(decision.moves, _MADE)}]
    notes = [wording.verdict(decision), _luck(decision.luck)]
    notes += [] if chance is None else [f"{printable(game.players[near])} wins {chance:.1%}"]
    frame = _frame(game, near, scene, f"{decision.player}, {wording.what_was_done(decision)}")
    return frame | {"notes": " · ".join(filter(None, notes)), "grade": decision.grade or "", "options": options}


def _luck(luck: float | None) -> str:
    if luck is None:
        return ""
    if abs(luck) < NOTABLE_LUCK:
        return f"luck {luck:+.3f}"
    return f"{'very ' * (abs(luck) >= GREAT_LUCK)}{'lucky' if luck > 0 else 'unlucky'} roll, {luck:+.3f}"
