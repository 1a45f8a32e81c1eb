"""All that checker play depends on, and which boards are valid."""

from collections.abc import Iterable
from typing import NamedTuple

from nardy_reference._board import BAR, HEAD, Checkers, opposite, read_side, write_side
from nardy_reference._house_rules import rule_set
from nardy_reference._rules import Head, Rules
from nardy_reference._walls import banned_walls, holds_any

WHITE, BLACK = 0, 1
ENDINGS = ("normal", "draw", "giveaway")
PAST_THE_OPENING = 5  # No rule tells five rolls made from more.


class InvalidStateError(ValueError):
    """A board that the rules do not allow."""


class State(NamedTuple):
    """The board, whose turn it is, and the turn in progress."""

    rules: Rules
    ending: str
    sides: tuple[Checkers, Checkers]
    turn: int
    rolls_made: tuple[int, int]
    owed: tuple[int, ...] = ()
    inherited: bool = False  # The owed dice come from the opponent's double.
    progressing: bool = False  # Higher dice follow the owed ones.
    head_left: int = 1  # How many may leave the head in the owed stage, where the head is limited.
    reroll: bool = False  # The roll that is due is the second of this turn.

    @property
    def is_last_roll(self) -> bool:
        """Whether White has finished, and Black is yet to try for the draw."""
        return self.ending == "draw" and self.turn == BLACK and not self.sides[WHITE] and bool(self.sides[BLACK])

    def awaits_opening_double(self, side: int) -> bool:
        """Whether the side's next roll, if it is the right double, lets two leave the head."""
        is_first_roll = self.rolls_made[side] == 0 and _all_on_the_head(self.rules, self.sides[side])
        return is_first_roll and _has_opening_doubles(self.rules, side)

    @property
    def rolls_recorded(self) -> tuple[int, int]:
        """The roll counts as far as the rules care, so that states that play alike are written alike."""
        return self._rolls_recorded_of(WHITE), self._rolls_recorded_of(BLACK)

    def _rolls_recorded_of(self, side: int) -> int:
        if self.rules.ordinary_rolls:
            return min(self.rolls_made[side], self.rules.ordinary_rolls)
        return int(_has_opening_doubles(self.rules, side) and not self.awaits_opening_double(side))

    @property
    def text(self) -> str:
        """The text that `parse` reads. It leaves out the turn in progress, and roll counts that the board implies."""
        words = [self.rules.name, "/".join(map(write_side, self.sides)), "wb"[self.turn]]
        if self.ending != "normal":
            words.append(f"ending={self.ending}")
        if self.rolls_recorded != self._replace(rolls_made=_implied_rolls(self.rules, self.sides)).rolls_recorded:
            words.append(f"rolls={'/'.join(map(str, self.rolls_recorded))}")
        return " ".join(words)


def _has_opening_doubles(rules: Rules, side: int) -> bool:
    head_is_rationed = rules.head in (Head.ONE_A_STAGE, Head.ONE_A_RUN)
    return head_is_rationed and bool(rules.opening_doubles) and (side == BLACK or rules.white_has_opening_doubles)


def _all_on_the_head(rules: Rules, checkers: Checkers) -> bool:
    return checkers.count(HEAD) == rules.checkers


def _implied_rolls(rules: Rules, sides: tuple[Checkers, Checkers]) -> tuple[int, int]:
    white, black = (0 if _all_on_the_head(rules, side) else PAST_THE_OPENING for side in sides)
    return white, black


def build(rules: str, white: Iterable[int], black: Iterable[int], turn: int = WHITE, ending: str = "normal") -> State:
    """A state with a roll due, from the point of each checker. A side has rolled unless all are on the head."""
    in_force = rule_set(rules)
    sides = tuple(sorted(white)), tuple(sorted(black))
    state = State(in_force, ending, sides, turn, _implied_rolls(in_force, sides))
    _check(state)
    return state


def parse(text: str) -> State:
    """Read text such as "classic+koks 24:14,18/24:15 b", "short 2/3,1 w ending=draw" or "crazy 9/8 w rolls=3/2"."""
    rules, board, turn, *keyed_words = text.split()
    white, black = map(read_side, board.split("/"))
    keys = {key: value for key, _, value in (word.partition("=") for word in keyed_words)}
    if len(keys) < len(keyed_words) or keys.keys() - {"ending", "rolls"}:
        raise InvalidStateError("only the keys ending and rolls may follow the turn, once each")
    state = build(rules, white, black, "wb".index(turn), keys.get("ending", "normal"))
    return state._replace(rolls_made=_read_rolls(keys["rolls"])) if "rolls" in keys else state


def _read_rolls(text: str) -> tuple[int, int]:
    counts = text.split("/")
    if len(counts) != 2 or not all(count.isdecimal() for count in counts):
        raise InvalidStateError(f"rolls takes White's and Black's counts, not {text!r}")
    white, black = (min(int(count), PAST_THE_OPENING) for count in counts)
    return white, black


def start(rules: str, ending: str = "normal") -> State:
    """The state in which a game begins."""
    side = read_side(rule_set(rules).start)
    return build(rules, side, side, WHITE, ending)._replace(rolls_made=(0, 0))


def _check(state: State) -> None:
    rules = state.rules
    if state.ending not in ENDINGS:
        raise InvalidStateError(f"there is no ending {state.ending!r}")
    if not any(state.sides) and state.ending != "draw":
        raise InvalidStateError("both sides can finish only under the draw ending")
    for mine, theirs in (state.sides, state.sides[::-1]):
        if len(mine) > rules.checkers:
            raise InvalidStateError(f"a side has more than {rules.checkers} checkers")
        if not all(1 <= point <= (BAR if rules.sides_meet else HEAD) for point in mine):
            raise InvalidStateError("a checker stands on no point of the board")
        if any(opposite(rules, point) in theirs for point in mine):
            raise InvalidStateError("both sides hold one point")
    for mine, theirs in (state.sides, state.sides[::-1]):
        if holds_any(mine, banned_walls(rules, theirs)):
            raise InvalidStateError("a banned wall is standing")
