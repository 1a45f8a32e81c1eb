"""The course of `nardy play`: do what needs no decision, ask the computer or the person for the rest."""

import difflib
import io
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from nardy_core import IllegalPlayError, NardyError, NotationError, Play, Step
from nardy_core._language import Phrase, by_english, either, joined, phrase, term
from nardy_core._values import Numbering
from nardy_core.bots import Player
from nardy_core.cli._advice import table_hint
from nardy_core.cli._play_keeper import Keeper, saved_to
from nardy_core.cli._play_screen import COMPUTER, HELP, Screen
from nardy_core.cli._speech import said
from nardy_core.errors import excerpt
from nardy_core.position import BACKGAMMON_NAMES, PASS
from nardy_core.table import Action, Game, IllegalActionError, Match
from nardy_core.table.internal import CONCESSIONS, status_of_table, undo_decision

_SEE_HELP = phrase("`help` lists what you can enter")
_PLAIN_ACTIONS = (Action.ROLL, Action.DOUBLE, Action.TAKE, Action.DROP, Action.BEAVER, Action.ACCEPT, Action.REFUSE)
_SYNONYMS = {"?": "help", "h": "help", "q": "quit", "exit": "quit", "u": "undo", "back": "undo", "r": "roll"}
_SPOKEN_SYNONYMS = by_english(term("other command", "hint"), term("other command", "drop"))
_COMMANDS = by_english(
    term("command", "help"),
    term("command", "hint"),
    term("command", "board"),
    term("command", "list"),
    term("command", "save"),
    term("command", "quit"),
    term("command", "roll"),
    term("command", "double"),
    term("command", "take"),
    term("command", "drop"),
    term("command", "beaver"),
    term("command", "accept"),
    term("command", "refuse"),
    term("command", "resign"),
    term("command", "undo"),
)


class PlayLoop:
    def __init__(self, table: Game | Match, computer: Player, keeper: Keeper, numbering: Numbering) -> None:
        self._screen = Screen(table, numbering)
        self._table = table
        self._computer = computer
        self._keeper = keeper
        self._told = len(self._game.history)

    @property
    def _game(self) -> Game:
        return self._screen.game

    def run(self) -> None:
        """Play until the end, or until the person leaves."""
        _prepare_terminal()
        self._screen.heading()
        self._screen.tell(phrase("Type `help` for what you can enter."))
        with suppress(EOFError):
            while self._advance():
                self._ask()

    def _advance(self) -> bool:
        """Go on until a person has something to decide; False if there is nothing more to play."""
        while not self._game.result and self._act_unasked():
            pass
        # Before anything is printed, since printing fails once the terminal has gone.
        kept = self._keeper.keep_finished_game() if self._game.result else None
        history = self._game.history
        self._show_board([self._screen.narration(event) for event in history[self._told :]])
        self._told = len(history)
        if kept:
            self._screen.ending()
            self._screen.tell(kept)
            return isinstance(self._table, Match) and not self._table.is_over
        return True

    def _act_unasked(self) -> bool:
        game = self._game
        actions, draft = game.actions(), game.draft
        if game.actor is None:
            game.throw_lot()
        elif game.players[game.actor] == COMPUTER:
            self._computer.act(self._table)
        elif Action.ROLL in actions and Action.DOUBLE not in actions:
            game.roll()
        elif draft and not draft.next_steps:
            game.finish()
        else:
            return False
        return True

    def _choices(self) -> list[Play] | list[Step]:
        """What the numbers stand for: the plays, rearmost checkers first, or the next steps of one half made."""
        draft = self._game.draft
        if draft and draft.steps:
            return sorted(draft.next_steps, reverse=True)
        return sorted(self._game.plays(), key=lambda play: sorted(play.steps, reverse=True), reverse=True)

    def _show_board(self, news: Sequence[Phrase] = ()) -> None:
        room = self._screen.board(news)
        if self._game.draft:
            self._show_choices(room - bool(self._game.draft.steps))

    def _show_choices(self, most_lines: int | None = None) -> None:
        draft = self._game.draft
        if not draft:
            raise IllegalActionError(
                phrase("there are no plays to list; {status}", status=status_of_table(self._table))
            )
        if draft.steps:
            self._screen.tell(phrase("So far: {steps}. The next step:", steps=self._steps_so_far()))
        self._screen.menu(self._choices(), most_lines)

    def _steps_so_far(self) -> str:
        draft = self._game.draft
        return " ".join(map(self._screen.step_text, draft.steps if draft else ()))

    def _ask(self) -> None:
        """Read lines until one changes the table."""
        while True:
            prompt = phrase("Enter starts the next game") if self._game.result else status_of_table(self._game)
            line = _read_line(f"{self._screen.text(prompt)}> ")
            try:
                if self._obey(line.strip()):
                    return
            except (NardyError, OSError) as error:
                click.echo(f"  {self._screen.text(error)}")

    def _obey(self, line: str) -> bool:
        """Carry out one line, and say whether the table changed. English commands serve in every language."""
        prompted = {said(action): str(action) for action in _PLAIN_ACTIONS}
        typed, rest = [*prompted.get(line.lower(), line).split(maxsplit=1), "", ""][:2]
        spoken = {said(command): name for words in (_COMMANDS, _SPOKEN_SYNONYMS) for name, command in words.items()}
        word = (_SYNONYMS | spoken).get(typed.lower(), typed.lower())
        looks: dict[str, Callable[[], object]] = {
            "help": lambda: self._screen.tell(HELP),
            "hint": lambda: click.echo(table_hint(self._table, self._screen.numbering)),
            "board": self._show_board,
            "list": self._show_choices,
            "save": lambda: self._save(rest),
            "quit": _quit,
        }
        moves: dict[str, Callable[[], object]] = {
            **{action: getattr(self._game, action) for action in _PLAIN_ACTIONS},
            "resign": lambda: self._resign(rest),
            "undo": self._undo,
        }
        if action := looks.get(word) or moves.get(word):
            if rest and word not in ("save", "resign"):
                raise NotationError(phrase("`{command}` takes nothing after it", command=_COMMANDS[word]))
            action()
            return word in moves
        if not line:
            self._do_the_obvious()
        elif line.isalpha() and word != PASS:
            guesses = difflib.get_close_matches(word, [*spoken, *_COMMANDS], n=1)
            advice = phrase("did you mean `{guess}`?", guess=guesses[0]) if guesses else _SEE_HELP
            raise NotationError(phrase("{given} is no command: {advice}", given=excerpt(line), advice=advice))
        elif line.removesuffix(".").isdecimal():
            self._choose(line.removesuffix("."))
        else:
            self._play_notation(line)
        return True

    def _do_the_obvious(self) -> None:
        if isinstance(self._table, Match) and self._game.result:
            self._table.next_game()
            self._told = 0
            click.echo()
            self._screen.heading()
        elif Action.ROLL in self._game.actions():
            self._game.roll()
        elif len(self._choices()) == 1:
            self._choose("1")
        else:
            wanted = (
                phrase("type a number from the list, or a play") if self._game.draft else phrase("type your answer")
            )
            raise NotationError(joined("; ", [wanted, _SEE_HELP]))

    def _choose(self, number: str) -> None:
        choices = {str(index): choice for index, choice in enumerate(self._choices(), 1)}
        if not choices:
            raise IllegalActionError(
                phrase("there is no list to choose from; {status}", status=status_of_table(self._table))
            )
        choice = choices.get(number.lstrip("0"))
        if isinstance(choice, Step):
            self._game.step(choice)
        elif isinstance(choice, Play):
            self._game.play(choice)
        else:
            raise NotationError(
                phrase("{given} is not on the list: choose from 1 to {last}", given=excerpt(number), last=len(choices))
            )

    def _play_notation(self, text: str) -> None:
        """Text is the whole play, or the rest of it, or failing that its next steps."""
        game, draft, numbering = self._game, self._game.draft, self._screen.numbering
        try:
            game.play(f"{self._steps_so_far()} {text}", numbering=numbering)
        except IllegalPlayError as objection:
            assert draft
            try:
                for step in text.replace(",", " ").split():
                    draft = draft.step(step, numbering=numbering)
            except NardyError:
                raise objection from None
            for step in text.replace(",", " ").split():
                game.step(step, numbering=numbering)

    def _resign(self, typed: str) -> None:
        """The words of long nardy and of backgammon serve in any game."""
        names = [*((kind, kind) for kind in CONCESSIONS), *BACKGAMMON_NAMES.items()]
        kinds = {word: kind for kind, name in names for word in (str(name), said(name))}
        if typed and typed.lower() not in kinds:
            raise NotationError(
                phrase("{given} is no kind of loss: choose {kinds}", given=excerpt(typed), kinds=either(CONCESSIONS))
            )
        self._game.resign(kinds.get(typed.lower(), CONCESSIONS[0]))

    def _undo(self) -> None:
        game = self._game
        if Action.TAKE_BACK in game.actions():
            game.take_back()
            return
        undone = undo_decision(game, [seat for seat, name in enumerate(game.players) if name != COMPUTER])
        self._told = len(game.history)
        self._screen.tell(phrase("Undone: {event}", event=self._screen.narration(undone)))

    def _save(self, name: str) -> None:
        try:
            path = Path(name.strip("'\"")).expanduser() if name else None
            self._screen.tell(saved_to(self._keeper.save(path)))
        except (ValueError, RuntimeError) as error:  # A NUL in the name, or the ~ of an unknown user, too.
            click.echo(f"  {said(error)}")


def _read_line(prompt: str) -> str:
    if sys.stdin.isatty():
        return input(prompt)
    # input() would miss a signal that came while it wrote the prompt, and wait on.
    click.echo(prompt, nl=False)
    line = input()
    click.echo()
    return line


def _quit() -> None:
    raise EOFError


def _prepare_terminal() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig")  # As the other commands read it, whatever the code page.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Half a letter, left by a backspace, is a slip like any other.
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() line editing and history.
