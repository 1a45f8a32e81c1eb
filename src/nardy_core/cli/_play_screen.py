"""What `nardy play` shows. A person meets one numbering: on his board, in his choices and in the echo of his play."""

import shutil
from collections.abc import Sequence
from itertools import zip_longest

import click

from nardy_core import NardyError, Play, Side, Step, rule_set
from nardy_core._language import Phrase, arranged, by_english, either, joined, phrase, term
from nardy_core._values import Numbering
from nardy_core.cli._speech import language, said
from nardy_core.errors import words_of
from nardy_core.position import in_words_of, pictures, write_play
from nardy_core.table import Event, Game, Match
from nardy_core.table.internal import CONCESSIONS, captioned, described, latest_game, status_of_table

COMPUTER = "computer"
# A saved game holds these names in English, so they are translated only as they are shown.
_USUAL_NAMES = by_english(term("name", "computer"), term("name", "player"), term("name", "left"), term("name", "right"))
_LEAST_MENU_LINES = 3
_GUTTER = 3

HELP = phrase(
    "  3             make the play (or the step) with that number\n"
    "  24/18 13/8    make a play, by the numbers on the board\n"
    "  24/18         move one checker, and the rest after it\n"
    "  Enter         roll, make the only play, or start the next game\n"
    "  double        offer the cube; answer with take, drop or beaver\n"
    "  resign [KIND] offer {kinds}; answer with accept or refuse\n"
    "  hint          show the best plays, or what to do with the cube\n"
    "  undo          take back a step, or your last decision\n"
    "  board, list   show the board again, or every legal play\n"
    "  save [FILE]   save, and play on\n"
    "  quit          save, and leave; so does Ctrl-C",
    kinds=either(CONCESSIONS),
)


class Screen:
    def __init__(self, table: Game | Match, numbering: Numbering) -> None:
        self._table = table
        self._numbering = numbering

    @property
    def game(self) -> Game:
        return latest_game(self._table)

    @property
    def _lone_person(self) -> Side | None:
        """The side of the person who plays the computer."""
        seats = [seat for seat, name in enumerate(self.game.players) if name != COMPUTER]
        return self.game.side_of(seats[0]) if len(seats) == 1 else None

    @property
    def numbering(self) -> Numbering:
        """Unless another was asked for, the own numbers of the person, or of that one of two who is on turn."""
        if self._numbering != "own":
            return self._numbering
        return self.game.position.turn if self._lone_person is None else self._lone_person

    def text(self, words: object) -> str:
        if isinstance(words, NardyError):
            words = words_of(words)
        words = in_words_of(self.game.settings.rules, words)
        return said(words.replacing(_USUAL_NAMES) if isinstance(words, Phrase) else words)

    def tell(self, *lines: object) -> None:
        click.echo("\n".join(map(self.text, lines)))

    def heading(self) -> None:
        table, game = self._table, self.game
        rules, ending = rule_set(game.settings.rules), game.position.ending
        terms = [
            rules if ending == "normal" else phrase("{rules} with the {ending} ending", rules=rules, ending=ending)
        ]
        if isinstance(table, Match):
            terms.append(phrase("match to {length}", length=table.length) if table.length else phrase("money session"))
            number = phrase("game {number}", number=len(table.games))
            terms.append(phrase("{game} (Crawford)", game=number) if game.is_crawford else number)
        one, other = game.players
        self.tell(phrase("== {one} against {other}: {terms} ==", one=one, other=other, terms=joined(", ", terms)))
        if game.dice_hash:
            self.tell(phrase("The hash of the dice's seed is {hash}", hash=game.dice_hash))

    def narration(self, event: Event) -> Phrase:
        """Between two people a play stays in the numbers that it was chosen in, though the next board bears others."""
        return described(self.game, event, self._numbering if self._lone_person is None else self.numbering)

    def board(self, news: Sequence[Phrase]) -> int:
        """What has happened goes under the board, to stay in sight. Gives the lines that are left above the prompt."""
        game, facts = self.game, []
        if game.white is not None:
            facts += [arranged("{side}: {name}", side=side, name=game.players[game.white ^ side]) for side in Side]
        if game.settings.cube and not game.is_crawford:
            value, owner = game.cube
            if owner is None:
                facts.append(phrase("Cube: {value}, centred", value=value))
            else:
                facts.append(phrase("Cube: {value}, with {player}", value=value, player=game.players[owner]))
        if isinstance(self._table, Match):
            facts.append(_score(self._table))
        # A whole-board numbering belongs to a board that does not turn.
        viewer = self._lone_person if self._numbering == "own" and self._lone_person else Side.WHITE
        scene = pictures.compose(game.position, self.numbering, game.draft, viewer=viewer, language=language())
        board, captions = pictures.board_and_captions(captioned(scene, game, _USUAL_NAMES))
        width, height = shutil.get_terminal_size()
        lines = [*_side_by_side(board, [*captions, *map(self.text, facts)], width), *map(self.text, news)]
        click.echo("\n".join(["", *lines]))
        return height - sum(1 + (len(line) - 1) // width for line in lines) - 1

    def ending(self) -> None:
        table, game = self._table, self.game
        self.tell(self._sentence(status_of_table(game)))
        if game.dice_seed:
            self.tell(phrase("The seed of the dice was {seed}", seed=game.dice_seed))
        if isinstance(table, Match):
            self.tell(self._sentence(status_of_table(table) if table.is_over else _score(table)))

    def _sentence(self, words: Phrase) -> str:
        text = self.text(words)
        return f"{text[0].upper()}{text[1:]}."

    def step_text(self, step: Step) -> str:
        return write_play([self.game.position.renumber(step, self.numbering)])

    def menu(self, choices: Sequence[Play | Step], most_lines: int | None) -> None:
        """Numbered choices in as many columns as the terminal has room for."""
        texts = [
            choice.notation(self.numbering)
            if isinstance(choice, Play)
            else said(phrase("{step} (the {die})", step=self.step_text(choice), die=choice.die))
            for choice in choices
        ]
        cells = [f"{number:>{len(str(len(texts))) + 1}}. {text}" for number, text in enumerate(texts, 1)]
        width = max(map(len, cells)) + 2
        columns = max(shutil.get_terminal_size().columns // width, 1)
        room = len(cells) if most_lines is None else max(most_lines, _LEAST_MENU_LINES)
        shown = cells if len(cells) <= room * columns else cells[: (room - 1) * columns]
        height = -(-len(shown) // columns)
        self.tell(*("".join(cell.ljust(width) for cell in shown[row::height]).rstrip() for row in range(height)))
        if len(shown) < len(cells):
            self.tell(phrase(" ... and {more} more: `list` shows them all", more=len(cells) - len(shown)))


def _side_by_side(board: list[str], captions: list[str], width: int) -> list[str]:
    """A caption goes under the board if there is no room for it on the right."""
    margin = max(map(len, board)) + _GUTTER
    beside = ["", *(caption for caption in captions if margin + len(caption) <= width)]
    lines = [f"{left:{margin}}{right}".rstrip() for left, right in zip_longest(board, beside, fillvalue="")]
    return lines + [caption for caption in captions if caption not in beside]


def _score(match: Match) -> Phrase:
    (one, other), (first, second) = match.players, match.score
    return phrase("Score: {one} {first}, {other} {second}", one=one, other=other, first=first, second=second)
