"""What the page shows at each step through a game."""

from dataclasses import replace
from typing import Any, NamedTuple

from nardy_core import Position
from nardy_core._language import Phrase, joined, phrase, say
from nardy_core._printable import printable
from nardy_core._values import Roll
from nardy_core.position.pictures import (
    MADE_COLOUR,
    SUGGESTED_COLOUR,
    Scene,
    arrows_of,
    compose,
    draw_arrows,
    draw_svg,
    outcome_phrase,
)
from nardy_core.records.reviewing import wording
from nardy_core.records.reviewing.decision import GREAT_LUCK, NO_DOUBLE, NOTABLE_LUCK, Decision, Moves, Option
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.table import Cube

_OTHER_COLOUR = "#6cc3ff"


class Step(NamedTuple):
    decision: Decision | None
    """None at the end of the game."""
    chance: float | None
    """That of the player at the near side."""
    view: dict[str, Any]
    """For the page's script. Only `board` and `arrows` are markup, and no text of a record gets into those."""


def steps_of(game: ReviewedGame, near: int, language: str) -> list[Step]:
    """`near` is the seat at the bottom of the board. A cube that was rightly left alone gets no step."""
    steps, last_board, views = [], None, _Views(game, near, language)
    for decision in game.decisions:
        last_board = decision.after or decision.position
        if decision.made != NO_DOUBLE or decision.loss:
            chance = decision.chance if decision.chance is None or decision.seat == near else 1 - decision.chance
            steps.append(Step(decision, chance, views.of(decision, chance)))
    record = game.record
    cube = game.decisions[-1].cube if game.decisions else Cube()
    scene = views.scene(last_board, None, cube)
    if scene and last_board and (outcome := last_board.outcome()) and record.points:  # A board knows of no cube.
        scene = replace(scene, status=outcome_phrase(outcome._replace(points=record.points), record.rules))
    end = views.frame(scene, wording.game_result(game))
    chance = None if record.points is None else 0.5 if record.winner is None else float(record.winner == near)
    return [*steps, Step(None, chance, end)]


class _Views(NamedTuple):
    game: ReviewedGame
    near: int
    language: str

    def said(self, words: object) -> str:
        return printable(say(words, self.language))

    def scene(self, position: Position | None, dice: Roll | None, cube: Cube) -> Scene | None:
        if position is None:
            return None
        white = self.game.record.white or 0
        shown = (cube.value, None if cube.owner is None else cube.owner ^ white) if self.game.has_cube else None
        return compose(position, viewer=self.near ^ white, language=self.language, dice=dice, cube=shown)

    def frame(self, scene: Scene | None, heading: Phrase) -> dict[str, Any]:
        game, near, _ = self
        return {
            "game": self.said(wording.game_title(game)),
            "far": printable(game.players[1 - near]),
            "near": printable(game.players[near]),
            "nearIsWhite": near == (game.record.white or 0),
            "board": scene and draw_svg(scene),
            "heading": self.said(heading),
            "notes": "",
            "grade": "",
            "options": [],
        }

    def of(self, decision: Decision, chance: float | None) -> dict[str, Any]:
        position = decision.position
        scene = self.scene(position, decision.roll, decision.cube)

        def arrows(moves: Moves, place: int | None, choice: str) -> str:
            colour = SUGGESTED_COLOUR if place == 0 else MADE_COLOUR if choice == decision.made else _OTHER_COLOUR
            return draw_arrows(scene, arrows_of(position, scene.viewer, moves), colour) if scene and position else ""

        def row(place: int, option: Option) -> dict[str, Any]:
            mark, loss = "" if option.searched else wording.ESTIMATE, decision.options[0].value - option.value
            return {
                "choice": self.said(wording.choice(option.choice)),
                "value": f"{option.value:+.3f}{mark}",
                "loss": f"{wording.with_error(loss, option.error)}{mark}" if place else "",
                "depth": option.depth,
                "isMade": option.choice == decision.made,
                "arrows": arrows(tuple(step[:2] for step in option.steps), place, option.choice),
            }

        options = [row(place, option) for place, option in enumerate(decision.options)]
        if decision.written_moves and not options:
            options = [
                {"choice": decision.made, "isMade": True, "arrows": arrows(decision.written_moves, None, decision.made)}
            ]
        notes = [wording.verdict(decision), None if decision.luck is None else _luck(decision.luck)]
        if chance is not None:
            notes.append(phrase("{player} wins {chance:.1%}", player=self.game.players[self.near], chance=chance))
        frame = self.frame(scene, joined(", ", [decision.player, wording.what_was_done(decision)]))
        return frame | {"notes": self.said(joined(" · ", notes)), "grade": decision.grade or "", "options": options}


def _luck(luck: float) -> Phrase:
    if abs(luck) < NOTABLE_LUCK:
        return phrase("luck {luck:+.3f}", luck=luck)
    if abs(luck) < GREAT_LUCK:
        roll = phrase("lucky roll") if luck > 0 else phrase("unlucky roll")
    else:
        roll = phrase("very lucky roll") if luck > 0 else phrase("very unlucky roll")
    return joined(", ", [roll, f"{luck:+.3f}"])
