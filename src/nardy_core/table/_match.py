"""A match to so many points, or a money session."""

from collections.abc import Sequence
from copy import copy
from typing import Literal, Self, TypeAlias, get_args

from nardy_core import Position
from nardy_core._integers import checked_integer
from nardy_core._language import Phrase, phrase, refusal
from nardy_core.table._checks import UNNAMED, flag, one_of
from nardy_core.table._cube import CENTRED, Cube, starting_cube, why_not_in_a_match
from nardy_core.table._dice import Dice, SameTable
from nardy_core.table._errors import IllegalActionError, SettingsError
from nardy_core.table._game import Game
from nardy_core.table._game_view import checked_seat
from nardy_core.table._scoring import Score, already_over, is_crawford_game, is_crawford_next, match_winner, score_after
from nardy_core.table._settings import Settings, as_settings

Colours: TypeAlias = Literal["swap", "lot"]


class Match:
    """Games to `length` points, or for money without end if that is 0. Play on `game`, then call `next_game`.

    `colours` is "swap" or "lot". `white` names White in the first game, and `position` starts every game,
    as an `opening` if that is set. `score` and `post_crawford` (the Crawford game has been played) take up a match
    in its middle. With a `cube`, the first game is one under way, and the later ones have the usual start.

    Colours swap by default, except where White plays the dice of the lot. `crawford` is on by default in a match with a
    cube. A drawn game scores nothing.
    """

    def __init__(
        self,
        settings: Settings | str = "classic",
        *,
        length: int = 0,
        crawford: bool | None = None,
        colours: str | None = None,
        dice: Dice | None = None,
        players: Sequence[str] = UNNAMED,
        white: int | None = None,
        position: Position | None = None,
        score: Sequence[int] = (0, 0),
        post_crawford: bool = False,
        opening: bool = False,
        cube: Cube | None = None,
    ) -> None:
        settings = as_settings(settings)
        flag("crawford", crawford, optional=True)
        flag("post_crawford", post_crawford)
        self._length = checked_integer(length, "length", 0, error=SettingsError)
        self._crawford = bool(self._length and settings.cube) if crawford is None else crawford
        usual_colours: Colours = "lot" if settings.plays_lot else "swap"
        self._colours = usual_colours if colours is None else one_of("colours", colours, get_args(Colours))
        self._forfeited_by: int | None = None
        self._games: list[tuple[Score, Game]] = []  # Each with the score before it.
        if len(score) != 2:
            raise SettingsError(f"a score is two numbers, not {len(score)}")
        start = (
            checked_integer(score[0], "a score", 0, error=SettingsError),
            checked_integer(score[1], "a score", 0, error=SettingsError),
        )
        self._refuse_contradictions(settings, start, post_crawford)
        is_crawford = self._crawford and is_crawford_game(self._length, start, post_crawford=post_crawford)
        self._is_taken_up, cube = cube is not None, CENTRED if cube is None else cube
        if self._length and (why := why_not_in_a_match(starting_cube(settings, cube), is_crawford=is_crawford)):
            raise SettingsError(why)
        first = Game(settings, dice=dice, players=players, white=white, position=position, cube=cube, opening=opening)
        self._begin(first, start, throws=0, is_crawford=is_crawford)

    def _refuse_contradictions(self, settings: Settings, score: Score, post_crawford: bool) -> None:
        length = self._length
        contradictions = (
            (length and settings.beavers, refusal("money_play_only", "beavers are for money play, not for a match")),
            (
                length and settings.jacoby,
                refusal("money_play_only", "the Jacoby rule is for money play, not for a match"),
            ),
            (
                length and settings.automatic_doubles,
                refusal("money_play_only", "automatic doubles are for money play, not for a match"),
            ),
            (
                self._crawford and not length,
                refusal("match_only", "the Crawford rule is for a match, not for money play"),
            ),
            (self._crawford and not settings.cube, refusal("needs_cube", "the Crawford rule needs a cube")),
            (
                self._colours == "swap" and settings.plays_lot,
                refusal("colours_by_lot", "colours cannot swap when White opens with the lot"),
            ),
            (match_winner(length, score) is not None, already_over(length, score)),
            (
                post_crawford and not (self._crawford and length - 1 in score),
                "post_crawford needs the Crawford rule, and a player one point from winning",
            ),
        )
        for holds, message in contradictions:
            if holds:
                raise SettingsError(message)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _games=[(score, copy(game)) for score, game in self._games])
        return twin

    def __repr__(self) -> str:
        terms = f"to {self._length}" if self._length else "for money"
        return f"<Match {self.settings.rules} {terms}, {self.score[0]}-{self.score[1]}: {self.status}>"

    @property
    def settings(self) -> Settings:
        """The terms of every game."""
        return self.game.settings

    @property
    def players(self) -> tuple[str, str]:
        """The names of seats 0 and 1."""
        return self.game.players

    @property
    def length(self) -> int:
        """The points that win the match; 0 in a money session."""
        return self._length

    @property
    def crawford(self) -> bool:
        """Whether the Crawford rule applies."""
        return self._crawford

    @property
    def colours(self) -> Colours:
        """Whether the colours "swap" after each game, or are drawn by "lot"."""
        return self._colours

    @property
    def game(self) -> Game:
        """The latest game."""
        return self._games[-1][1]

    @property
    def games(self) -> tuple[Game, ...]:
        """All games so far."""
        return tuple(game for _, game in self._games)

    @property
    def score(self) -> Score:
        """The points of seats 0 and 1, the latest game included once it is over. They may pass the length."""
        before, game = self._games[-1]
        return score_after(before, game.result)

    @property
    def winner(self) -> int | None:
        """The seat that has won the match; None until then, and always in a money session."""
        return match_winner(self._length, self.score) if self._forfeited_by is None else 1 - self._forfeited_by

    @property
    def is_over(self) -> bool:
        """Whether the match has been won."""
        return self.winner is not None

    @property
    def status(self) -> str:
        """What is due, in words."""
        return str(self._status())

    def status_in(self, language: str) -> str:
        """`status` in "en", "ru" or "uk"."""
        return self._status().label(language)

    def _status(self) -> Phrase:
        winner = self.winner
        if winner is None:
            return phrase("the next game must be started") if self.game.result else self.game._status()
        player, score = self.game._names[winner], f"{self.score[winner]}-{self.score[1 - winner]}"
        if self._forfeited_by is None:
            return phrase("the match is over: {player} wins {score}", player=player, score=score)
        return phrase("the match is over: {player} wins by forfeit", player=player)

    def next_game(self) -> Game:
        """Start the next game, and return it. The last one can no longer be undone."""
        before, last = self._games[-1]
        if self.is_over or not last.result:
            why = refusal("no_next_game", "cannot start the next game: {status}", status=self._status())
            raise IllegalActionError(why)
        white = 1 - last.white if self._colours == "swap" and last.white is not None else None
        start = last._states[0]
        game = Game(
            last.settings,
            dice=SameTable(last._dice),
            players=last.players,
            white=white,
            position=None if self._is_taken_up else start.position,
            opening=start.is_opening and not self._is_taken_up,
        )
        is_crawford = self._crawford and is_crawford_next(self._length, before, self.score)
        self._begin(game, self.score, throws=last._now.throws, is_crawford=is_crawford)
        last._is_closed = True
        return game

    def forfeit(self, *, seat: int) -> None:
        """Lose the whole match at once, as on time. A game in progress is forfeited with it."""
        seat = checked_seat(seat)
        if not self._length:
            raise IllegalActionError(
                refusal("match_only", "cannot forfeit a money session, which has no winner: forfeit its game")
            )
        if self.is_over:
            raise IllegalActionError(refusal("match_over", "cannot forfeit: {status}", status=self._status()))
        if not self.game.result:
            self.game.forfeit(seat=seat)
        if not self.is_over:  # Else the points of the forfeited game have decided it already.
            self._forfeited_by = seat
            self.game._is_closed = True

    def _begin(self, game: Game, score: Score, *, throws: int, is_crawford: bool) -> None:
        game._join_match(len(self._games), throws, is_crawford=is_crawford)
        self._games.append((score, game))


def status_of_table(table: Game | Match) -> Phrase:
    return table._status()
