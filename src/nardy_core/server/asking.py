"""A position and a roll as a command or a route is asked about them, and a play as both answer with it."""

import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from msgspec import Meta, Struct

from nardy_core import Ending, NardyError, NotationError, Play, Position, Side, ids, rule_set
from nardy_core._language import phrase
from nardy_core._values import Roll, Step
from nardy_core.errors import excerpt
from nardy_core.position import parse_roll, sides_meet

SideName: TypeAlias = Literal["white", "black"]
NumberingName: TypeAlias = Literal["own", "descending", "ascending"]
Die: TypeAlias = Annotated[int, Meta(ge=1, le=6)]
Text: TypeAlias = Annotated[str, Meta(max_length=1000)]
# A tuple of fixed length, in a union with a limited str, makes msgspec 0.23 crash the garbage collector.
TWO = Meta(min_length=2, max_length=2)
RollField: TypeAlias = Annotated[str, Meta(max_length=20, examples=["6-5"])] | Annotated[list[Die], TWO] | None
RulesField: TypeAlias = Annotated[Text, Meta(examples=["classic", "short", "gulbar+koks"])]
_Counts: TypeAlias = Annotated[list[Annotated[int, Meta(ge=0, le=15)]], Meta(min_length=24, max_length=26)]

SIDE_NAMES: dict[Side, SideName] = {Side.WHITE: "white", Side.BLACK: "black"}
SIDES = {name: side for side, name in SIDE_NAMES.items()}
# Position text has three words or more, so fewer are meant as an ID.
_LOOKS_LIKE_AN_ID = re.compile(r"XGID|GNU|(Position|Match) ?ID|([A-Z0-9+/]{12,20}=*[\s:]{1,80})?\S*$", re.IGNORECASE)
_BOARDS_ALONE = re.compile(r"(bar|[0-9:,-])+/(bar|[0-9:,-])+")


class Request(Struct, kw_only=True, forbid_unknown_fields=True):
    language: Annotated[
        Literal["en", "ru", "uk"] | None, Meta(description="Of the messages. The default is by Accept-Language.")
    ] = None


class Board(Struct, kw_only=True, forbid_unknown_fields=True):
    """Each side's checkers in the request's numbering: on points 1 to 24, or those with off first and the bar last."""

    white: _Counts
    black: _Counts
    turn: SideName


class Question(Request, kw_only=True):
    """A position and its roll. Without a position, it is the start of the game that `rules` and `ending` name."""

    position: Annotated[
        Text | Board | None,
        Meta(description="Position text, an XGID, a GNU ID, or arrays.", examples=["classic 24:15/24:15 w"]),
    ] = None
    roll: RollField = None
    rules: RulesField | None = None
    ending: Ending | None = None
    numbering: NumberingName = "own"


class Asked(NamedTuple):
    position: Position
    roll: Roll | None
    """With none given, an ID's own dice stand."""
    state: ids.MatchState | None
    """Only an ID or an .xgp file has one."""


def asked_in(question: Question, file: Path | None = None) -> Asked:
    """Only a command can give an .xgp `file`, which stands in for the position."""
    given, rules, ending, state = file or question.position, question.rules, question.ending, None
    if given is None or isinstance(given, Board):
        position = _set_up(given, "classic" if rules is None else rules, ending or Ending.NORMAL, question.numbering)
    elif ending is None and (rules is None or _takes_rules(given, rules)):
        position, state = parse_position(given, rules or "short")
    else:
        raise NardyError(phrase("this position carries its own rules and ending, so neither can be given beside it"))
    roll = parse_roll(question.roll) if question.roll is not None else state.roll if state else None
    return Asked(position, roll, state)


def _set_up(board: Board | None, rules: str, ending: Ending, numbering: NumberingName) -> Position:
    if board is None:
        return Position.start(rules, ending)
    return Position(board.white, board.black, rules=rules, ending=ending, turn=SIDES[board.turn], numbering=numbering)


def _takes_rules(given: str | Path, rules: str) -> bool:
    is_id = isinstance(given, Path) or _LOOKS_LIKE_AN_ID.match(given.strip())
    return bool(is_id) and sides_meet(Position.start(rules))


def parse_position(given: str | Path, rules_of_an_id: str) -> tuple[Position, ids.MatchState | None]:
    if isinstance(given, Path):
        return ids.read(given, rules=rules_of_an_id)
    if not _LOOKS_LIKE_AN_ID.match(text := given.strip()):
        return Position.parse(text), None
    if not text or _BOARDS_ALONE.fullmatch(text) or _names_a_rule_set(text):
        raise NotationError(
            phrase("{given} is no position: write one as 'classic 24:15/24:15 w', or give rules", given=excerpt(text))
        )
    return ids.read(text, rules=rules_of_an_id)


def _names_a_rule_set(text: str) -> bool:
    try:
        rule_set(text)
    except NotationError:
        return False
    return True


class StepAnswer(TypedDict):
    """One checker moved by one die. The bar is 25, and off is 0."""

    source: int
    target: int
    die: int
    hit: bool


class Numbered(TypedDict):
    """A play in the numbering that was asked for, and each side's 26 counts after it."""

    play: str
    steps: list[StepAnswer]
    white: list[int]
    black: list[int]


class PlayAnswer(TypedDict):
    """A play in the mover's own numbering, and the position that it leaves."""

    play: str
    steps: list[StepAnswer]
    position: str
    numbered: NotRequired[Numbered]


def play_answer(play: Play, question: Question) -> PlayAnswer:
    after, steps, numbering = play.position, play.steps, question.numbering
    answer = PlayAnswer(play=str(play), steps=_steps_answer(steps), position=str(after))
    if numbering != "own" or isinstance(question.position, Board):
        white, black = (after.counts(side, numbering) for side in Side)
        own_steps = _steps_answer(play.steps_in(numbering))
        answer["numbered"] = Numbered(play=play.notation(numbering), steps=own_steps, white=white, black=black)
    return answer


def _steps_answer(steps: tuple[Step, ...]) -> list[StepAnswer]:
    return [{"source": source, "target": target, "die": die, "hit": hit} for source, target, die, hit in steps]
