"""The best plays of a roll, or the cube decision before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from nardy_core import NardyError, NotationError, Position
from nardy_core._integers import MAX_COUNT
from nardy_core._language import Phrase, phrase
from nardy_core._values import Roll
from nardy_core.bots import Advice, Advisor, Bot, CubeDecision
from nardy_core.bots.internal import RolloutKind, accepts, cube_in_rounds, is_network, plays_in_rounds, wager_of
from nardy_core.errors import excerpt
from nardy_core.position.pictures import status_of
from nardy_core.server.asking import SIDES, TWO, Asked, PlayAnswer, Question, Text, play_answer
from nardy_core.table import Action, Game, IllegalActionError, Match, MatchState
from nardy_core.table.internal import latest_game, status_of_table

Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Found: TypeAlias = Sequence[Advice] | CubeDecision

USUALLY_LISTED = 5
_DEPTH_OF_OTHER_BOTS = 1
_SCORE = re.compile(r"\s*([0-9]{1,9})\s*[-–:, ]\s*([0-9]{1,9})\s*")


class HintRequest(Question, kw_only=True):
    """With no roll and no dice owed, it asks for the cube decision. The stakes override those of an ID."""

    depth: Annotated[Count | None, Meta(description="Stages to look ahead; 2 by default.")] = None
    rollout: RolloutKind | None = None
    seed: Annotated[Count, Meta(description="Other dice for the rollout.")] = 0
    top: Annotated[int, Meta(ge=1, le=MAX_COUNT, description="Plays to list.")] = USUALLY_LISTED
    match: Annotated[Count | None, Meta(description="The points that win the match; 0 is money play.")] = None
    score: Annotated[Text | Annotated[list[Count], TWO] | None, Meta(description="White's points and Black's.")] = None
    crawford: bool | None = None
    cube: Count | None = None
    owner: Literal["white", "black", "none"] | None = None
    cube_limit: Annotated[Count | None, Meta(description="1 is play without a cube.")] = None
    jacoby: bool | None = None
    beavers: bool | None = None


class AdviceAnswer(PlayAnswer):
    """`value` and `chances` are White's, and `error` is the standard error of `loss` after a rollout."""

    value: float
    loss: float
    error: float | None
    chances: tuple[float, ...] | None
    depth: int
    searched: bool


class HintAnswer(TypedDict):
    """What `nardy hint --json` prints. It has either `plays`, the best first, or `cube`."""

    position: str
    roll: Roll | None
    depth: int
    rollout: RolloutKind | None
    plays: NotRequired[list[AdviceAnswer]]
    cube: NotRequired[CubeDecision]


def advisor_for(request: HintRequest, bot: Bot, threads: int) -> Advisor:
    advisor = Advisor(bot, rollout=request.rollout, seed=request.seed, threads=threads)
    depth = _DEPTH_OF_OTHER_BOTS if request.depth is None and not is_network(bot) else request.depth
    return advisor if depth is None else replace(advisor, depth=depth)


def state_for(request: HintRequest, asked: Asked, bot: Bot) -> MatchState | None:
    """That of a pasted ID, with what the request changes in it."""
    stakes = {name: getattr(request, name) for name in ("crawford", "cube", "cube_limit", "jacoby", "beavers")}
    stakes |= {"length": request.match, "score": score_in(request), "cube_owner": request.owner}
    given: dict[str, Any] = {name: value for name, value in stakes.items() if value is not None}
    # The stakes weigh chances, and other bots have only values, which may be in any unit.
    state = asked.state if is_network(bot) or any(given.values()) else None
    if not given:
        return state
    if request.owner or request.cube == 1:
        given["cube_owner"] = SIDES.get(given.get("cube_owner", "none"))
    if "length" in given:  # What belongs to the ID's own kind of play does not carry over to the other.
        given = ({"jacoby": False, "beavers": False} if given["length"] else {"crawford": False}) | given
    state = replace(state or MatchState(), **given)
    if "score" in given and not state.length:
        raise NardyError(phrase("a score needs the length of the match: give --match N, or `match` in a request"))
    return state


def score_in(request: HintRequest) -> Sequence[int] | None:
    if not isinstance(given := request.score, str):
        return given
    if not (found := _SCORE.fullmatch(given)):
        raise NotationError(
            phrase("{given} is no score: give White's points and Black's, as 2-3", given=excerpt(given))
        )
    return int(found[1]), int(found[2])


def found_in_rounds(advisor: Advisor, asked: Asked, state: MatchState | None) -> Iterator[Found]:
    """The search's answer, and then a better one after each round of a rollout."""
    position, dice, pasted = asked
    if position.outcome():
        raise NardyError(phrase("there is nothing to play: {status}", status=status_of(position)))
    if dice is not None or position.owed:
        return plays_in_rounds(advisor, position, dice, state)
    if pasted and (held := _other_than_a_double(pasted)):
        raise NardyError(
            phrase("this ID holds {held}, so no cube decision is due: give a roll to see its plays", held=held)
        )
    wager = wager_of(position, state or MatchState())
    if why := wager.why_no_double(position) if is_network(advisor.bot) else phrase("only a network can judge the cube"):
        raise NardyError(phrase("{why}, so a roll is due: give {side}'s, such as 6-5", why=why, side=position.turn))
    return cube_in_rounds(advisor, position, wager)


def _other_than_a_double(state: MatchState) -> Phrase | None:
    if state.game not in ("playing", "unstarted"):
        return phrase("a finished game")
    if state.resignation:
        return phrase("an offer to resign")
    if state.offer in (None, "double"):
        return None
    return phrase("a beaver") if state.offer == "beaver" else phrase("a raccoon")


def hint_answer(asked: Asked, request: HintRequest, advisor: Advisor, found: Found) -> HintAnswer:
    position = asked.position
    answer = HintAnswer(position=str(position), roll=asked.roll, depth=advisor.depth, rollout=advisor.rollout)
    if isinstance(found, CubeDecision):
        answer["cube"] = found
    else:
        answer["plays"] = [advice_answer(one, request) for one in found[: request.top]]
    return answer


def advice_answer(advice: Advice, question: Question) -> AdviceAnswer:
    return {
        **play_answer(advice.play, question),
        "value": advice.value,
        "loss": advice.loss,
        "error": advice.error,
        "chances": advice.chances,
        "depth": advice.depth,
        "searched": advice.searched,
    }


def found_at(table: Game | Match, advisor: Advisor, seat: int | None = None) -> Found | Action:
    """For whoever must act at a table. The answer to a resignation is an Action."""
    game = latest_game(table)
    actions = game.actions(seat)
    if Action.PLAY in actions:
        return advisor.plays(game.position, state=table)
    if Action.DOUBLE in actions or Action.TAKE in actions:
        return advisor.cube(game.position, table)
    if Action.ACCEPT in actions:
        return Action.ACCEPT if accepts(table, advisor) else Action.REFUSE
    raise IllegalActionError(phrase("there is nothing to decide; {status}", status=status_of_table(table)))


def verdict_on(position: Position, found: CubeDecision | Action) -> Phrase:
    if isinstance(found, Action):
        return phrase("You should {act}.", act=found)
    words = {"doubler": position.turn, "other": position.turn.opponent, "act": Action(found.answer)}
    if found.doubles:
        return phrase("{doubler} should double, and {other} should {act}.", **words)
    if found.no_double > found.drop <= found.take:
        return phrase("{doubler} is too good to double. {other} should {act} a double.", **words)
    return phrase("{doubler} should not double. {other} should {act} a double.", **words)
