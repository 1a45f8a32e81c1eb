"""One decision: the steps that a roll or the owed dice allow, and the plays that they add up to."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

from nardy_reference._board import BAR, HEAD, HOME, OFF, Checkers, Step, all_home, moved, opposite, read_side
from nardy_reference._rules import Head, InsideHome, Walls
from nardy_reference._state import State
from nardy_reference._walls import Wall, banned_walls, holds_any, walls_to_open

Roll: TypeAlias = tuple[int, int]
Dice: TypeAlias = tuple[int, ...]
Board: TypeAlias = tuple[Checkers, Checkers]  # The mover's checkers, then the opponent's.

OPPONENTS_HEAD = 12
AFTER_OPENING_THREES = read_side("24:13,21,15")


class Plays(NamedTuple):
    """The orders in which some plays use the dice, and the boards that they leave."""

    orders: list[Dice]
    boards: set[Board]

    @property
    def length(self) -> int:
        """The number of steps in each play."""
        return len(self.orders[0])


class Stage:
    """The mover's choices with a roll, or with the owed dice if the roll is None."""

    def __init__(self, state: State, roll: Roll | None = None) -> None:
        if (roll is None) != bool(state.owed):
            raise ValueError("a stage takes a roll if and only if no dice are owed")
        self.state = state
        self.rules = rules = state.rules
        self.mine, self.theirs = state.sides[state.turn], state.sides[1 - state.turn]
        self.dice: Dice = state.owed if roll is None else roll * 2 if roll[0] == roll[1] else roll
        self.is_double = len(set(self.dice)) == 1
        self.head_allowance = state.head_left if state.owed else 2 if self._is_opening_double() else 1
        self.banned = banned_walls(rules, self.theirs)
        self.to_open = walls_to_open(rules, self.theirs)
        closing_count = 2 if rules.sides_meet else 1
        self.closed = {opposite(rules, p) for p in set(self.theirs) if self.theirs.count(p) >= closing_count}
        self._reached: dict[Dice, set[Board]] = {(): {(self.mine, self.theirs)}}

    def _is_opening_double(self) -> bool:
        state, rules, die = self.state, self.rules, self.dice[0]
        if not self.is_double or not state.awaits_opening_double(state.turn):
            return False
        if die == 5 and rules.fives_answer_threes:
            return self.theirs == AFTER_OPENING_THREES
        return die in rules.opening_doubles

    # Single steps

    def left_the_head(self, mine: Checkers) -> int:
        """How many checkers have left the head in this stage."""
        return self.mine.count(HEAD) - mine.count(HEAD)

    def _head_is_open(self, mine: Checkers) -> bool:
        if self.rules.head is Head.FREE:
            return True
        if self.rules.head is Head.AFTER_THE_RUNNER:
            return mine.count(HEAD) != 14 or len(mine) == 14 or mine[0] < OPPONENTS_HEAD
        return self.left_the_head(mine) < self.head_allowance

    def _may_bear_off(self, mine: Checkers, source: int, die: int) -> bool:
        return all_home(mine) and (source == die or (source == max(mine) and not self.rules.exact_bear_off))

    def _may_step_inside_home(self, mine: Checkers) -> bool:
        if self.rules.inside_home is InsideHome.UNTIL_ALL_ARE_HOME:
            return not all_home(mine)
        return self.rules.inside_home is InsideHome.ALWAYS

    def steps(self, board: Board, die: int) -> Iterator[tuple[int, Board]]:
        """Each point from which a checker may step by the die, with the board that the step leaves."""
        mine, theirs = board
        may_step_inside_home = self._may_step_inside_home(mine)
        banned_in_passing = self.banned if self.rules.walls is Walls.AT_EVERY_STEP else ()
        can_hit = self.rules.sides_meet
        for source in {BAR} if BAR in mine else set(mine):
            target = source - die
            if source == HEAD and not self._head_is_open(mine):
                continue
            if target <= OFF:
                if self._may_bear_off(mine, source, die):
                    yield source, (moved(mine, source, OFF), theirs)
                continue
            if target in self.closed or (source <= HOME and not may_step_inside_home):
                continue
            after = moved(mine, source, target)
            if banned_in_passing and holds_any(after, banned_in_passing):
                continue
            if can_hit and (blot := opposite(self.rules, target)) in theirs:
                yield source, (after, moved(theirs, blot, BAR))
            else:
                yield source, (after, theirs)

    # Whole plays

    def reached(self, dice: Dice) -> set[Board]:
        """The boards that these dice lead to in this order, whether or not a play may end there."""
        if dice not in self._reached:
            boards = self.reached(dice[:-1])
            self._reached[dice] = {after for board in boards for _, after in self.steps(board, dice[-1])}
        return self._reached[dice]

    def ends(self, orders: list[Dice], walls: tuple[Wall, ...]) -> set[Board]:
        """The boards that one of these orders of dice leads to, and that hold none of the walls."""
        boards = {board for dice in orders for board in self.reached(dice)}
        return {board for board in boards if not holds_any(board[0], walls)} if walls else boards

    def _ways_to_use_the_dice(self) -> list[list[Dice]]:
        """From best to worst: the most dice, and of one die the larger. Each way lists its orders."""
        if self.is_double:
            return [[self.dice[:count]] for count in range(len(self.dice), -1, -1)]
        smaller, larger = sorted(self.dice)
        return [[(larger, smaller), (smaller, larger)], [(larger,)], [(smaller,)], [()]]

    def best_plays(self, walls: tuple[Wall, ...]) -> Plays:
        """The plays that make the best use of the dice, of those that end with none of the walls."""
        for orders in self._ways_to_use_the_dice():
            if boards := self.ends(orders, walls):
                return Plays(orders, boards)
        return Plays([], set())

    @cached_property
    def plays(self) -> Plays:
        """The legal plays. Fevga's second ban lapses if nothing gets past it, not even the pass."""
        plays = self.best_plays(self.banned + self.to_open)
        return plays if plays.boards else self.best_plays(self.banned)

    def can_move(self) -> bool:
        """Whether the legal plays are other than the pass."""
        # A step after which the play could stop settles it, and spares the search for longer plays.
        if self.ends([self.dice[:1]], self.banned + self.to_open):
            return True
        return self.plays.length > 0

    def sequences(self) -> dict[tuple[Step, ...], Board]:
        """Every legal sequence of steps, with the board that it leaves."""
        orders, boards = self.plays
        paths = (path for dice in orders for path in self._paths((self.mine, self.theirs), dice))
        return {steps: board for steps, board in paths if board in boards}

    def _paths(self, board: Board, dice: Dice) -> Iterator[tuple[tuple[Step, ...], Board]]:
        if not dice:
            yield (), board
            return
        for source, after in self.steps(board, dice[0]):
            step = Step(source, max(source - dice[0], OFF), dice[0], hit=after[1] != board[1])
            for rest, end in self._paths(after, dice[1:]):
                yield (step, *rest), end
