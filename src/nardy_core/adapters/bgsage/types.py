"""bgsage's result types. Chances and equities are those of the side whose view the board takes."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass
class MatchInfo:
    """The points that the side on roll needs, and its opponent. Both are 0 in money play."""

    away1: int = 0
    away2: int = 0
    is_crawford: bool = False

    @property
    def is_money(self) -> bool:
        return not (self.away1 or self.away2)

    @property
    def is_post_crawford(self) -> bool:
        return 1 in (self.away1, self.away2) and not self.is_crawford


@dataclass
class Probabilities:
    """A win includes a gammon, and a gammon includes a backgammon. Each is cut down to fit."""

    win: float
    gammon_win: float
    backgammon_win: float
    gammon_loss: float
    backgammon_loss: float

    def __post_init__(self) -> None:
        self.gammon_win, self.gammon_loss = min(self.gammon_win, self.win), min(self.gammon_loss, 1.0 - self.win)
        self.backgammon_win = min(self.backgammon_win, self.gammon_win)
        self.backgammon_loss = min(self.backgammon_loss, self.gammon_loss)

    def to_list(self) -> list[float]:
        return [*vars(self).values()]

    @classmethod
    def from_list(cls, probs: list[float]) -> Self:
        return cls(*probs[:5])

    @staticmethod
    def clamp_list(probs: list[float]) -> list[float]:
        return Probabilities.from_list(probs).to_list()

    @property
    def equity(self) -> float:
        """Without a cube."""
        won, lost = self.win + self.gammon_win + self.backgammon_win, self.gammon_loss + self.backgammon_loss
        return won - (1.0 - self.win) - lost


@dataclass
class MoveAnalysis:
    """One play. `equity_diff` is 0 for the best, and negative for the others."""

    board: list[int]
    equity: float
    cubeless_equity: float
    probs: Probabilities
    equity_diff: float
    eval_level: str
    player_game_plan: str | None = None
    opponent_game_plan: str | None = None
    std_error: float | None = None
    prob_std_errors: list[float] | None = None


@dataclass
class CheckerPlayResult:
    """The plays of a roll, the best first."""

    moves: list[MoveAnalysis]
    board: list[int]
    die1: int
    die2: int
    eval_level: str


@dataclass
class CubeActionResult:
    """The equities of no double, of a double that is taken or beavered, and of one that is passed."""

    probs: Probabilities
    cubeless_equity: float
    equity_nd: float
    equity_dt: float
    equity_dp: float
    should_double: bool
    should_take: bool
    optimal_equity: float
    optimal_action: str
    eval_level: str
    is_beaver: bool = False
    cubeless_se: float | None = None
    equity_nd_se: float | None = None
    equity_dt_se: float | None = None
    details: dict[str, list[dict[str, Any]]] | None = None


@dataclass
class PositionEval:
    """A position's chances and cube decision, as `batch_evaluate` gives them."""

    probs: Probabilities
    cubeless_equity: float
    cubeful_equity: float
    equity_nd: float
    equity_dt: float
    equity_dp: float
    should_double: bool
    should_take: bool
    optimal_action: str
    is_beaver: bool = False


@dataclass
class PostMoveAnalysis:
    """Where the side that has just played stands."""

    probs: Probabilities
    cubeless_equity: float
    cubeful_equity: float
    eval_level: str
    cubeless_se: float | None = None
    cubeful_se: float | None = None


@dataclass
class RollEquity:
    """After a roll's best play. `weight` is the number of ways to throw it."""

    die1: int
    die2: int
    equity: float
    weight: int


@dataclass
class LuckResult:
    """How far a roll's equity lies above the mean of all rolls."""

    luck: float
    actual_equity: float
    average_equity: float
    ply: int
    level_label: str
    per_roll: list[RollEquity]


@dataclass
class GamePlanResult:
    """Both sides' game plans. Nothing here makes one, but a client can import it."""

    player: str
    opponent: str


@dataclass
class GameStats:
    """The totals of a series of games. Nothing here makes one, but a client can import it."""

    n_games: int
    wins: int
    gammons: int
    backgammons: int
    ppg: float
