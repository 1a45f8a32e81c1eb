"""What the game adapters have in common: starts, rolls, rewards and pictures."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple, Self

from nardy_core import NardyError, Outcome, Position, Side, actions
from nardy_core.actions.internal import draft_after
from nardy_core.adapters._node import Node
from nardy_core.bots.internal import Contest
from nardy_core.engine.cube_map import INPUTS
from nardy_core.errors import excerpt
from nardy_core.position import Variant, require_unfinished
from nardy_core.table import Cube, Settings
from nardy_core.table.internal import CONCESSIONS, win_points

RENDER_MODES = ["ansi", "human"]
LARGEST_INPUT = 7.5  # Fifteen checkers on the bar.
CUBE_INPUTS = INPUTS + 2


class CopiedWhole:
    def __copy__(self) -> Self:
        """A copy that shared its games with the original would be of no use."""
        return deepcopy(self)


class Terms(NamedTuple):
    """What an environment's episodes are, and the sizes that follow."""

    start: Position
    contest: Contest | None

    @classmethod
    def of(cls, rules: str, ending: str, match_length: int | None, settings: Settings | None) -> Self:
        start = Position.start(rules, ending)
        has_stakes = match_length is not None or settings is not None
        return cls(start, Contest.of(start, match_length, settings) if has_stakes else None)

    @property
    def actions(self) -> int:
        return actions.COUNT_WITH_CUBE if self.contest else actions.COUNT

    @property
    def inputs(self) -> int:
        return actions.observation_size(self.start.rules) + (CUBE_INPUTS if self.contest else 0)

    @property
    def worst_loss(self) -> int:
        most = Variant.of(self.start).most_points
        if not self.contest:
            return most
        settings, checkers = self.contest.settings, sum(self.start.checkers(Side.WHITE).values())
        cube = Cube(settings.cube_limit, 0) if settings.cube else Cube()
        return 1 if self.contest.length else win_points(settings, CONCESSIONS[most - 1], cube, checkers)


def points_of(outcome: Outcome | None, side: int) -> float:
    if outcome is None:
        return 0.0
    return float(outcome.points if outcome.winner == side else -outcome.points)


def checked_start(given: Position | str, start: Position) -> Position:
    """A position to begin from in place of `start`, which has fixed the spaces and the range of rewards."""
    position = Position.parse(given) if isinstance(given, str) else given
    if not isinstance(position, Position):
        raise TypeError(f"a game begins from a Position or its text, not from {type(given).__name__}")
    if Variant.of(position) != Variant.of(start):
        raise NardyError(f"this game is {start.rules} with the ending '{start.ending}', and {position} is not")
    return position


def start_in(options: Mapping[str, Any] | None, start: Position) -> Position | None:
    """The position that the options of a `reset` ask for, if any."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options are a dict, not {type(options).__name__}")
    if not options or options.get("position") is None:
        return None
    position = checked_start(options["position"], start)
    require_unfinished(position)
    return position


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise NardyError(f"render_mode is 'ansi', 'human' or None, not {excerpt(mode)}")
    return mode


def diagram(node: Node) -> str:
    """The board after the steps so far, with the dice that are left."""
    if node.dice is None:
        return node.position.diagram()
    return draft_after(node.position, node.dice, node.taken).diagram()


def rendered(node: Node, mode: str | None) -> str | None:
    if mode == "human":
        print(diagram(node))
    return diagram(node) if mode == "ansi" else None


def checked_side(side: int | str | None) -> Side | None:
    if side is None:
        return None
    for member in Side:
        if side in (member, member.name.lower()):
            return member
    raise NardyError(f"side is 'white', 'black', a Side, or None to draw it for each game, not {excerpt(side)}")
