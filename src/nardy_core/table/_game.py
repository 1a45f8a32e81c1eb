"""One game, from the lot to the result."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from nardy_core import InvalidRollError, OutcomeKind, Play, Position, Side, parse_roll
from nardy_core._integers import checked_integer
from nardy_core._language import Phrase, phrase, refusal
from nardy_core._values import Numbering, Roll, RollLike
from nardy_core.position import require_position
from nardy_core.table._checks import UNNAMED, flag, player_names
from nardy_core.table._cube import CENTRED, Cube, starting_cube
from nardy_core.table._dice import Dice, Throw, check_throw, dice_for_table
from nardy_core.table._errors import IllegalActionError, SettingsError
from nardy_core.table._events import Action, Event
from nardy_core.table._game_view import GameView, checked_seat
from nardy_core.table._json import errors_at
from nardy_core.table._scoring import board_result
from nardy_core.table._settings import Settings, as_settings
from nardy_core.table._state import State
from nardy_core.table.stakes import Stakes


class Game(GameView):
    """A game between seats 0 and 1. An action that is not allowed raises an error and changes nothing.

    `white` names the seat that plays White, in place of the lot. `position` and `cube` start a game in its middle.
    With `opening=True` the position is a start of the host's own, which is played as the usual start would be.
    An action is taken for whoever must act; pass the `seat` that asks for it to have it refused out of turn.
    """

    def __init__(
        self,
        settings: Settings | str = "classic",
        *,
        dice: Dice | None = None,
        players: Sequence[str] = UNNAMED,
        white: int | None = None,
        position: Position | None = None,
        cube: Cube = CENTRED,
        opening: bool = False,
    ) -> None:
        settings = as_settings(settings)
        flag("opening", opening)
        usual = Position.start(settings.rules, settings.ending)
        position = usual if position is None else _starting_position(settings, position, opening)
        is_opening = opening or position == usual
        white = None if white is None else checked_integer(white, "white", 0, 1, error=SettingsError)
        if settings.opens_with_lot and (white is not None or not is_opening):
            raise SettingsError("opens_with_lot needs the lot and the starting position, or your own with opening=True")
        start = State(settings, position, starting_cube(settings, cube), white, is_opening, False)
        names = player_names(players)  # The dice come last, so that a game which is refused does not use them up.
        super().__init__(start, dice_for_table(dice), names)
        self._is_in_match = False
        self._is_closed = False
        self._undone: dict[str, Roll] = {}  # The players have seen these throws, and they are to come again.

    def __copy__(self) -> Self:
        """It goes on by itself. Only the dice are shared, and playing does not change them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _states=list(self._states), _undone=dict(self._undone))
        return twin

    def throw_lot(self, roll: RollLike | None = None, *, seat: int | None = None) -> Roll:
        """Throw one die for each seat, seat 0's first. The higher plays White; after a tie the lot is due again."""
        self._require(Action.THROW_LOT, seat)
        now = self._now
        lot = self._throw(Action.THROW_LOT, roll)
        now = now._replace(lots=now.lots + 1, throws=now.throws + 1)
        event, white = Event(Action.THROW_LOT, roll=lot), int(lot[1] > lot[0])
        if lot[0] == lot[1]:
            self._advance(now.with_stakes(now.stakes.after_tied_lot(now.lots)), event)
        elif now.settings.plays_lot and now.is_opening:
            rolled = now._replace(white=white, roll=lot, rolls=1, is_opening=False)
            self._advance(rolled, event, Event(Action.ROLL, white, lot))
        else:
            self._advance(now._replace(white=white), event)
        return lot

    def roll(self, roll: RollLike | None = None, *, seat: int | None = None) -> Roll:
        """Roll the dice. With GivenDice, `roll` is what was thrown."""
        seat, now = self._require(Action.ROLL, seat), self._now
        thrown = self._throw(Action.ROLL, roll)
        rolled = now._replace(roll=thrown, rolls=now.rolls + 1, throws=now.throws + 1, is_opening=False)
        self._advance(rolled, Event(Action.ROLL, seat, thrown))
        return thrown

    def play(self, play: Play | str, *, seat: int | None = None, numbering: Numbering = "own") -> None:
        """Make a whole play, a pass too. It replaces any steps made so far."""
        seat, now = self._require(Action.PLAY, seat), self._now
        if isinstance(play, str):
            play = now.position.find_play(play, now.roll, numbering=numbering)
        position = now.position.play(play, now.roll, numbering=numbering)
        result = board_result(now.settings, position, now.cube, seat ^ now.position.turn)
        self._advance(
            now._replace(position=position, roll=None, result=result), Event(Action.PLAY, seat, play=str(play))
        )

    def step(self, step: Sequence[int] | str, *, seat: int | None = None, numbering: Numbering = "own") -> None:
        """Move one checker, as `Draft.step` does: a step for each die. Nothing is final until `finish`."""
        self._require(Action.STEP, seat)
        now = self._now
        draft, drafts = now.draft, list(now.drafts)
        moved = draft.step(step, numbering=numbering)
        for on_the_way in moved.steps[len(drafts) : -1]:
            drafts.append(draft := draft.step(on_the_way))
        self._states[-1] = now._replace(drafts=(*drafts, moved))

    def take_back(self, *, seat: int | None = None) -> None:
        """Take back the last step of a play that is not finished."""
        self._require(Action.TAKE_BACK, seat)
        self._states[-1] = self._now._replace(drafts=self._now.drafts[:-1])

    def finish(self, *, seat: int | None = None) -> None:
        """End a play made step by step, or pass when nothing moves."""
        self._require(Action.FINISH, seat)
        position = self._now.draft.finish()
        self.play(next(play for play in self.plays() if play.position == position))

    def double(self, *, seat: int | None = None) -> None:
        """Offer a double, before rolling."""
        self._stake(Action.DOUBLE, self._require(Action.DOUBLE, seat))

    def take(self, *, seat: int | None = None) -> None:
        """Take the double, and own the cube."""
        self._stake(Action.TAKE, self._require(Action.TAKE, seat))

    def beaver(self, *, seat: int | None = None) -> None:
        """Take the double, redouble at once and keep the cube."""
        self._stake(Action.BEAVER, self._require(Action.BEAVER, seat))

    def drop(self, *, seat: int | None = None) -> None:
        """Decline the double, and lose the cube's value."""
        self._stake(Action.DROP, self._require(Action.DROP, seat))

    def resign(self, kind: str = "oin", *, seat: int | None = None) -> None:
        """Offer to lose an oin, a mars or a koks. Either seat may, unless an offer waits for its answer."""
        seat = self._require(Action.RESIGN, seat)
        self._stake(Action.RESIGN, seat, self._concession(kind, seat))

    def accept(self, *, seat: int | None = None) -> None:
        """Accept the resignation."""
        self._stake(Action.ACCEPT, self._require(Action.ACCEPT, seat))

    def refuse(self, *, seat: int | None = None) -> None:
        """Refuse the resignation, and play on."""
        self._stake(Action.REFUSE, self._require(Action.REFUSE, seat))

    def forfeit(self, kind: str | None = None, *, seat: int | None = None) -> None:
        """Lose at once, as on time. The default kind is the worst that the seat could still suffer."""
        if seat is None and self.white is None and not self.result:
            raise IllegalActionError(refusal("seat_needed", "cannot forfeit: before the lot is decided, name the seat"))
        seat = self._require(Action.FORFEIT, seat)
        lost = self.concessions(seat)[-1] if kind is None else self._concession(kind, seat)
        self._stake(Action.FORFEIT, seat, lost)

    @property
    def can_undo(self) -> bool:
        """Whether `undo` is possible."""
        return self._why_no_undo() is None

    def undo(self) -> None:
        """Undo the steps of an unfinished play, or else the last action. Rolling again gives the same dice."""
        if objection := self._why_no_undo():
            raise IllegalActionError(phrase("cannot undo: {why}; {status}", why=objection, status=self._status()))
        if self._now.drafts:
            self._states[-1] = self._now._replace(drafts=())
        elif (event := self._states.pop().events[0]).roll:
            self._undone[self._next_throw(event.action).name] = event.roll

    def _why_no_undo(self) -> Phrase | None:
        if self._is_closed:
            return refusal("match_moved_on", "the match has moved on")
        if self.dice_seed:
            return refusal("seed_revealed", "the seed of the dice has been revealed")
        if len(self._states) == 1 and not self._now.drafts:
            return refusal("nothing_to_undo", "nothing has happened yet")
        return None

    def _join_match(self, number: int, throws: int, *, is_crawford: bool) -> None:
        self._is_in_match = True
        self._number = number
        self._states[0] = self._now._replace(throws=throws, is_crawford=is_crawford)

    def _require(self, action: Action, seat: int | None) -> int:
        """The seat that takes `action`, if it is allowed."""
        seat = None if seat is None else checked_seat(seat)
        if self.result:  # The status says why.
            raise IllegalActionError(refusal("game_over", "cannot {act}: {status}", act=action, status=self._status()))
        if objection := self._now.objection(action, seat):
            raise IllegalActionError(
                phrase("cannot {act}: {why}; {status}", act=action, why=objection, status=self._status())
            )
        return (self.actor or 0) if seat is None else seat

    def _advance(self, state: State, *events: Event) -> None:
        if self._now.drafts:  # Steps are no part of the history, so no undo may bring them back.
            self._states[-1] = self._now._replace(drafts=())
        self._states.append(state._replace(events=events, drafts=()))

    def _stake(self, action: Action, seat: int, kind: OutcomeKind | None = None) -> None:
        now = self._now
        self._advance(now.with_stakes(now.stakes.after(action, seat, now, kind)), Event(action, seat, kind=kind))

    def _next_throw(self, action: Action) -> Throw:
        now = self._now
        name = f"open:{now.lots}" if action is Action.THROW_LOT else f"turn:{now.rolls + 1}"
        return Throw(self._number, name, now.throws)

    def _throw(self, action: Action, given: RollLike | None) -> Roll:
        written, throw = None if given is None else parse_roll(given), self._next_throw(action)
        answer = self._dice.throw(throw)
        if answer is None:
            if written is None:
                raise InvalidRollError(
                    refusal("throw_needed", "these dice do not know the next throw: pass what was thrown, as (6, 5)")
                )
            return written
        thrown = parse_roll(answer)
        if written is not None:
            check_throw(throw.name, written, thrown, secret=True)
        self._undone.pop(throw.name, None)
        return thrown

    def _concession(self, kind: str, seat: int) -> OutcomeKind:
        if not isinstance(kind, str):
            raise TypeError(f'kind must be a str such as "oin", not {type(kind).__name__}; a seat is passed as seat=')
        if objection := self._now.stakes.why_no_concession(seat, kind, self._now, self._names[seat]):
            raise IllegalActionError(objection)
        return OutcomeKind(kind)


class Replayed(NamedTuple):
    """Where a game began, and how it stood after its last event, as the replay of records found it."""

    start: Position
    is_opening: bool
    position: Position
    roll: Roll | None
    stakes: Stakes


def starts_as(game: Game, replayed: Replayed) -> bool:
    found = replayed.start, replayed.is_opening, replayed.stakes.is_crawford
    return found == (game.position, game._now.is_opening, game.is_crawford)


def skip_to(game: Game, replayed: Replayed, rolls: Iterable[tuple[str, Roll]]) -> None:
    """Takes a game to its end in one step. Only the `rolls` on the way are checked, each of which has its place."""
    now, count = game._now, 0
    for count, (place, written) in enumerate(rolls, 1):
        throw = Throw(game._number, f"turn:{now.rolls + count}", now.throws + count - 1)
        if (thrown := game._dice.throw(throw)) is not None and thrown != written:
            with errors_at(place):
                check_throw(throw.name, written, parse_roll(thrown), secret=True)
    now = now._replace(
        position=replayed.position, roll=replayed.roll, rolls=now.rolls + count, throws=now.throws + count
    )
    game._advance(now.with_stakes(replayed.stakes))


def _starting_position(settings: Settings, position: Position, is_opening: bool) -> Position:
    require_position(position)
    if (position.rules, position.ending) != (settings.rules, settings.ending):
        raise SettingsError(
            f"the position is of {position.rules} with the {position.ending} ending, "
            f"but the settings are of {settings.rules} with the {settings.ending} ending"
        )
    if position.outcome():
        raise SettingsError("a game cannot start from a position that is already over")
    if is_opening and (position.turn != Side.WHITE or position.owed or position.is_reroll):
        raise SettingsError(f"in an opening White's first roll is due, and in {position} it is not")
    return position
