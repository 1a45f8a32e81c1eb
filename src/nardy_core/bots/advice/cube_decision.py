"""Whether to double, and how to answer."""

from dataclasses import dataclass

from nardy_core import NardyError, Position, batch
from nardy_core._language import phrase
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots.advice.appraising import appraise
from nardy_core.bots.advice.ranking import sign_of
from nardy_core.bots.advice.wager import Stakes, State, payoffs, stakes_of
from nardy_core.bots.evaluating.evaluators import Bot
from nardy_core.ids import MatchState
from nardy_core.position import require_position, require_unfinished
from nardy_core.table import Action

DROP = 1.0
_DIGITS = 9  # Values that are equal but for rounding errors should come out equal.


@dataclass(frozen=True, slots=True)
class CubeDecision:
    """Three values for the side on turn, where a dropped double is worth 1, and what follows from them."""

    no_double: float
    take: float
    """After a double that is taken, or beavered where that is allowed and better."""
    drop: float
    doubles: bool
    answer: Action
    """The opponent's best answer to a double, right or wrong: TAKE, BEAVER or DROP."""
    chances: tuple[float, ...]
    """Of the seven results without a cube, as `chances` gives them."""


def cube_decision(
    position: Position, state: State | None = None, *, depth: int = 2, bot: Bot = "network"
) -> CubeDecision:
    """The cube decision of the side on turn, before its roll. The default state is money play with a centred cube."""
    require_position(position)
    require_unfinished(position)
    stakes = stakes_of(position, MatchState() if state is None else state)
    if objection := stakes.why_no_double(position):
        raise NardyError(phrase("{side} cannot double: {why}", side=position.turn, why=objection))
    return decide(position, stakes, bot, checked_depth(depth))


def decide(position: Position, stakes: Stakes, bot: Bot, depth: int, misjudgement: float = 0) -> CubeDecision:
    """`misjudgement` is added to the value of the game as it stands, and so twice to that of a taken double."""
    [seen] = appraise(stakes.evaluator(bot), batch.pack([position]), depth)
    sign, chances = sign_of(position), seen["chances"]
    no_double = round(sign * float(seen["no_double"]) + misjudgement, _DIGITS)
    is_beaver = sign * seen["beaver"] < sign * seen["take"]
    taken = float(seen["beaver" if is_beaver else "take"])
    # No error makes a take cost more than can be lost, so nobody drops where that gives up the match.
    most = max(sign * paid for level in payoffs(stakes) for paid in level)
    take = round(min(sign * taken + 2 * misjudgement, most), _DIGITS)
    # Where waiting is just as good, a side that can win doubles now: a certain game ends, and a free double is used.
    can_win = chances[3 * position.turn : 3 * position.turn + 3].any()
    doubles = bool(seen["gains"] and can_win and min(take, DROP) >= no_double)
    answer = Action.DROP if take > DROP else Action.BEAVER if is_beaver else Action.TAKE
    return CubeDecision(no_double, take, DROP, doubles, answer, tuple(chances.tolist()))
