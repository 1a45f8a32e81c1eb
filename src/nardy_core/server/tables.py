"""One action at a saved table. Nothing is kept between two."""

from dataclasses import fields
from typing import Annotated, Literal, TypeAlias, TypedDict, cast

from msgspec import Meta, Struct

from nardy_core import Ending, NardyError, Play
from nardy_core._language import phrase, refusal
from nardy_core.bots import Advisor, CubeDecision, Player
from nardy_core.bots.internal import LEVELS
from nardy_core.server.asking import NumberingName, Question, Request, RollField, RulesField, Text
from nardy_core.server.hints import USUALLY_LISTED, AdviceAnswer, Count, advice_answer, found_at, verdict_on
from nardy_core.server.host import Host
from nardy_core.server.screens import Picture, Screen, Seat, View, picture_of, screen_of
from nardy_core.table import Action, Game, GivenDice, IllegalActionError, Match, Settings, dumps, loads, view
from nardy_core.table.internal import latest_game, undo_decision

_Point: TypeAlias = Annotated[int, Meta(ge=0, le=25)]
_Table: TypeAlias = Game | Match
_ActionName: TypeAlias = Literal[
    "throw_lot", "roll", "play", "step", "take_back", "finish", "double", "take", "drop", "beaver", "resign", "accept",
    "refuse", "forfeit", "undo", "next_game", "forfeit_match", "computer", "hint",
]  # fmt: skip

_USUAL = Settings()
_USUAL_LEVEL = Player().level
# The field that an action reads, beside `seat`.
_ARGUMENTS = {
    "throw_lot": "roll", "roll": "roll", "play": "play", "step": "step", "resign": "kind", "forfeit": "kind",
    "computer": "level",
}  # fmt: skip


class NewTable(Struct, kw_only=True, forbid_unknown_fields=True):
    """The terms of a game, or with `length` of a match."""

    rules: RulesField = _USUAL.rules
    ending: Ending = Ending.NORMAL
    stake: Literal["win", "checker"] = "win"
    mars: bool | None = None
    cube: bool = False
    cube_limit: Count = _USUAL.cube_limit
    beavers: bool = False
    jacoby: bool = False
    automatic_doubles: Count = 0
    opens_with_lot: bool | None = None
    length: Annotated[Count | None, Meta(description="The points that win the match; 0 is a money session.")] = None
    players: tuple[Text, Text] = ("", "")
    white: Annotated[Seat | None, Meta(description="The seat that plays White, in place of the lot.")] = None
    dice: Annotated[Literal["fair", "given"], Meta(description="`given`: the host throws, and passes `roll`.")] = "fair"


class TableRequest(Request, kw_only=True):
    """Give `save` or `new`. Without an action, the table is only shown."""

    save: str | None = None
    new: NewTable | None = None
    action: _ActionName | None = None
    seat: Annotated[Seat | None, Meta(description="Who asks. An action that is not his is refused.")] = None
    roll: RollField = None
    play: Text | None = None
    step: Annotated[
        Annotated[list[_Point], Meta(min_length=2, max_length=3)] | None,
        Meta(description="The source, the target and, if it matters, the die."),
    ] = None
    kind: Literal["oin", "mars", "koks"] | None = None
    level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1], description="The computer's; 5 by default.")] | None = None
    numbering: NumberingName = "own"
    picture: Annotated[Seat | None, Meta(description="The seat from whose side to draw the board.")] = None


class TableHint(TypedDict):
    """`action` is the best one. A play's advice has `plays`, and any other has `verdict`."""

    action: Action
    plays: list[AdviceAnswer]
    cube: CubeDecision | None
    verdict: str | None


class TableAnswer(TypedDict):
    save: str
    view: View
    screen: Screen
    picture: Picture | None
    hint: TableHint | None


def thinker_of(request: TableRequest) -> Advisor | None:
    """Tells how hard the action has to look."""
    if request.action == "computer":
        return Player(request.level or _USUAL_LEVEL).advisor
    return Advisor() if request.action == "hint" else None


def table_answer(request: TableRequest, host: Host, language: str) -> TableAnswer:
    _require_fitting_fields(request)
    table = _new_table(request.new) if request.new else loads(request.save or "")
    hint, suggested = _hint(table, request, host, language) if request.action == "hint" else (None, None)
    if request.action and not hint:
        _act(table, request, host)
    numbering, viewer = request.numbering, request.picture
    return {
        "save": dumps(table),
        "view": cast(View, view(table, numbering=numbering)),
        "screen": screen_of(table, numbering, language),
        "picture": None if viewer is None else picture_of(table, viewer, numbering, language, suggested),
        "hint": hint,
    }


def _require_fitting_fields(request: TableRequest) -> None:
    if (request.save is None) == (request.new is None):
        raise NardyError(phrase("give either `save` or `new`"))
    read = _ARGUMENTS.get(request.action or "")
    for name in _ARGUMENTS.values():
        if name != read and getattr(request, name) is not None:
            raise NardyError(phrase("`{field}` does not go with this action", field=name))
    needed = "seat" if request.action == "forfeit_match" else read
    if needed in ("play", "step", "seat") and getattr(request, needed) is None:
        raise NardyError(phrase("this action needs `{field}`", field=needed))


def _new_table(terms: NewTable) -> _Table:
    settings = Settings(**{field.name: getattr(terms, field.name) for field in fields(Settings)})
    dice = GivenDice() if terms.dice == "given" else None
    if terms.length is None:
        return Game(settings, dice=dice, players=terms.players, white=terms.white)
    return Match(settings, length=terms.length, dice=dice, players=terms.players, white=terms.white)


def _act(table: _Table, request: TableRequest, host: Host) -> None:
    game, seat = latest_game(table), request.seat
    match request.action:
        case "computer":
            Player(request.level or _USUAL_LEVEL, bot=host.bot_for(game.position)).act(table, seat=seat)
        case "undo":
            undo_decision(game, (0, 1) if seat is None else (seat,))
        case "next_game":
            _match_at(table).next_game()
        case "forfeit_match":
            _match_at(table).forfeit(seat=seat or 0)
        case "play" | "step":
            getattr(game, request.action)(getattr(request, request.action), seat=seat, numbering=request.numbering)
        case action:
            getattr(game, action or "")(*(one for one in (request.roll, request.kind) if one is not None), seat=seat)


def _match_at(table: _Table) -> Match:
    if isinstance(table, Game):
        raise IllegalActionError(refusal("match_only", "this table is one game, and no match"))
    return table


def _hint(table: _Table, request: TableRequest, host: Host, language: str) -> tuple[TableHint, Play | None]:
    game = latest_game(table)
    position = game.position
    found = found_at(table, Advisor(host.bot_for(position)), request.seat)
    if not isinstance(found, Action | CubeDecision):
        if game.draft and game.draft.steps:  # The advice is for the whole roll.
            game.undo()
        question = Question(numbering=request.numbering)
        plays = [advice_answer(one, question) for one in found[:USUALLY_LISTED]]
        return TableHint(action=Action.PLAY, plays=plays, cube=None, verdict=None), found[0].play
    verdict = verdict_on(position, found).label(language)
    if isinstance(found, Action):
        return TableHint(action=found, plays=[], cube=None, verdict=verdict), None
    best = found.answer if Action.TAKE in game.actions() else Action.DOUBLE if found.doubles else Action.ROLL
    return TableHint(action=best, plays=[], cube=found, verdict=verdict), None
