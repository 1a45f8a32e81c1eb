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
from nardy_core.records.reviewing.page.figures import chances_view, cube_view
from nardy_core.records.reviewing.reviewer import ReviewedGame
from nardy_core.table import Cube

_OTHER_COLOUR = "#6cc3ff"


class Step(NamedTuple):
    decision: Decision | None
    """None at the end of the game."""
    chance: float | None
    """That of the player at the near side."""
    boards: list[str]
    """As SVG, from the near side and from the far one. There is none where the board is unknown."""
    view: dict[str, Any]
    """For the page's script. Only the boards and an option's `arrows` are markup, and no record's text is in those."""


def steps_of(game: ReviewedGame, near: int, language: str) -> list[Step]:
    """`near` is the seat at the bottom of the board, until it is flipped. A cube rightly left alone gets no step."""
    steps, last_board, maker = [], None, _StepMaker(game, near, language)
    for decision in game.decisions:
        last_board = decision.after or decision.position
        if decision.made != NO_DOUBLE or decision.loss:
            steps.append(maker.step_of(decision))
    return [*steps, maker.end(last_board)]


class _StepMaker(NamedTuple):
    game: ReviewedGame
    near: int
    language: str

    def said(self, words: object) -> str:
        return printable(say(words, self.language))

    def scenes(self, position: Position | None, dice: Roll | None, cube: Cube) -> list[Scene]:
        if position is None:
            return []
        white = self.game.record.white or 0
        shown = (cube.value, None if cube.owner is None else cube.owner ^ white) if self.game.has_cube else None
        seats = self.near, 1 - self.near
        return [compose(position, viewer=seat ^ white, language=self.language, dice=dice, cube=shown) for seat in seats]

    def end(self, board: Position | None) -> Step:
        game, record = self.game, self.game.record
        scenes = self.scenes(board, None, game.decisions[-1].cube if game.decisions else Cube())
        if board and (outcome := board.outcome()) and record.points:  # A board knows of no cube.
            status = outcome_phrase(outcome._replace(points=record.points), record.rules)
            scenes = [replace(scene, status=status) for scene in scenes]
        chance = None if record.points is None else 0.5 if record.winner is None else float(record.winner == self.near)
        view = {"heading": self.said(wording.game_result(game)), "options": []}
        return Step(None, chance, [*map(draw_svg, scenes)], view)

    def step_of(self, decision: Decision) -> Step:
        scenes = self.scenes(decision.position, decision.roll, decision.cube)
        chance = decision.chance if decision.chance is None or decision.seat == self.near else 1 - decision.chance
        notes = [wording.verdict(decision), None if decision.luck is None else _luck(decision.luck)]
        chances = chances_view(decision, self.game.record.rules, self.said)
        if chance is not None and not chances:  # Those are searched, so this estimate would seem to contradict them.
            notes.append(phrase("{player} wins {chance:.1%}", player=self.game.players[self.near], chance=chance))
        view = {
            "heading": self.said(joined(", ", [decision.player, wording.what_was_done(decision)])),
            "notes": self.said(joined(" · ", notes)),
            "grade": decision.grade,
            "options": self.options(decision, scenes),
            "chances": chances,
            "cube": cube_view(decision, self.game.players, self.said),
        }
        return Step(decision, chance, [*map(draw_svg, scenes)], view)

    def options(self, decision: Decision, scenes: list[Scene]) -> list[dict[str, Any]]:
        def arrows(moves: Moves, place: int | None, choice: str) -> list[str]:
            if not (moves and (position := decision.position)):
                return []
            colour = SUGGESTED_COLOUR if place == 0 else MADE_COLOUR if choice == decision.made else _OTHER_COLOUR
            return [draw_arrows(scene, arrows_of(position, scene.viewer, moves), colour) for scene in scenes]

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

        if decision.written_moves and not decision.options:
            made = decision.made
            return [{"choice": made, "isMade": True, "arrows": arrows(decision.written_moves, None, made)}]
        return [row(place, option) for place, option in enumerate(decision.options)]


def _luck(luck: float) -> Phrase:
    if abs(luck) < NOTABLE_LUCK:
        return phrase("luck {luck:+.3f}", luck=luck)
    if abs(luck) < GREAT_LUCK:
        roll = phrase("lucky roll") if luck > 0 else phrase("unlucky roll")
    else:
        roll = phrase("very lucky roll") if luck > 0 else phrase("very unlucky roll")
    return joined(", ", [roll, f"{luck:+.3f}"])
