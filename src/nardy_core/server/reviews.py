"""The review of one record."""

from typing import Annotated, Literal, NotRequired, TypedDict, cast

from msgspec import Meta

from nardy_core import NardyError, Position
from nardy_core._language import phrase, refusal
from nardy_core._values import Roll
from nardy_core.bots.internal import RolloutKind
from nardy_core.records import FindingKind, Review
from nardy_core.records.internal import Method, Reviewer, Transcript, transcripts_from
from nardy_core.server.asking import Request, RulesField
from nardy_core.server.hints import Count
from nardy_core.server.host import Host, is_slow
from nardy_core.server.screens import CubeView, Seat

# A match of long nardy to 25 points has about 3,000. Either limit is about a minute's work.
MOST_TURNS, MOST_SLOW_TURNS = 10_000, 500
_NAME = "record"


class ReviewRequest(Request, kw_only=True):
    """Give `record` or `record_base64`."""

    record: Annotated[str | None, Meta(description="A save, or the text of a .mat, SGF or JSON Lines file.")] = None
    record_base64: Annotated[bytes | None, Meta(description="An .xg file, or text in another encoding.")] = None
    rules: Annotated[RulesField | None, Meta(description="For a record that names none.")] = None
    depth: Count = Reviewer().depth
    rollout: RolloutKind | None = None
    cube: Annotated[bool, Meta(description="If false, a game in which nobody doubled had no cube.")] = True
    html: Annotated[bool, Meta(description="Also give the page of `nardy review --html`.")] = False


class Errors(TypedDict):
    decisions: int
    loss: float
    error_rate: float | None
    pr: float | None
    doubtful: int
    bad: int
    very_bad: int


class Luck(TypedDict):
    rolls: int
    total: float
    mean: float | None


class Results(TypedDict):
    games: int
    result: float
    luck: float
    adjusted: float


class ReviewedPlayer(Errors):
    name: str
    rules: str
    games: int
    checker: Errors
    cube: Errors
    unrated: int
    luck: Luck
    results: dict[Literal["matches", "points"], Results | None]


class Finding(TypedDict):
    file: str
    line: int | None
    game: int | None
    kind: FindingKind
    message: str


class ReviewedGame(TypedDict):
    file: str
    game: int
    line: int
    rules: str
    players: tuple[str, str]
    match_length: int
    score: tuple[int, int] | None
    white: Seat | None
    kind: str
    winner: Seat | None
    points: int | None
    findings: list[Finding]


class Option(TypedDict):
    choice: str
    value: float
    depth: int
    searched: bool
    error: float | None
    chances: list[float]


class CubeValues(TypedDict):
    no_double: float
    take: float
    drop: float


class Decision(TypedDict):
    file: str
    game: int
    line: int
    player: str
    seat: Seat
    kind: Literal["play", "double", "take"]
    position: str | None
    roll: Roll | None
    cube: CubeView
    made: str
    legal: bool | None
    best: str | None
    value: float | None
    loss: float | None
    error: float | None
    grade: Literal["doubtful", "bad", "very bad"] | None
    luck: float | None
    chance: float | None
    cube_values: CubeValues | None
    counted: bool
    obvious: bool
    options: list[Option]


class ReviewAnswer(TypedDict):
    """What `nardy review --json` prints."""

    depth: int
    rollout: RolloutKind | None
    players: list[ReviewedPlayer]
    similar_names: list[list[str]]
    games: list[ReviewedGame]
    decisions: list[Decision]
    html: NotRequired[str]


def review_answer(request: ReviewRequest, host: Host, language: str) -> ReviewAnswer:
    reviewed = []
    for game in _games_in(request):
        bot = host.bot_for(Position.start(game.rules, game.settings.ending))
        reviewed += Reviewer(request.depth, bot, request.cube, request.rollout).review([game], {})
    review = Review(reviewed, Method(request.depth, request.rollout))
    answer = cast(ReviewAnswer, review.to_dict())
    if request.html:
        answer["html"] = review.html(language)
    return answer


def _games_in(request: ReviewRequest) -> list[Transcript]:
    """All are read first, so that too much is refused before any of it is reviewed."""
    if request.record is not None and request.record_base64 is None:
        content, encoding = request.record.encode(), "utf_8"
    elif request.record is None and request.record_base64 is not None:
        content, encoding = request.record_base64, None
    else:
        raise NardyError(phrase("give either `record` or `record_base64`"))
    most = MOST_SLOW_TURNS if is_slow(request.depth, request.rollout) else MOST_TURNS
    games, turns = [], 0
    for game in transcripts_from(_NAME, content, request.rules, encoding):
        games.append(game)
        turns += max(game.stop - game.start, 1)
        if turns > most:
            raise NardyError(
                refusal("record_limit", "this server reviews {most:,} turns at most by this method", most=most)
            )
    return games
