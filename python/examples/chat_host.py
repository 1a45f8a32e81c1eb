"""A complete host: a person plays a match against the computer in a chat, in Russian.

    python chat_host.py match.json

The terminal stands in for the messenger. The match is saved after each action, so the program may be stopped at any
time, and it goes on from the same file. The host holds no rule, and none of the words that the player reads.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from nardy_core import NardyError, table
from nardy_core.bots import Player
from nardy_core.table import Action, Match, Settings

LANGUAGE = "ru"
PERSON = 0
COMPUTER = Player(level=3)
TYPED = (Action.PLAY, Action.STEP)  # Every other action is a button.


class Chat:
    def __init__(self, path: Path) -> None:
        self.path = path
        saved = table.load(path) if path.exists() else None
        settings = Settings("classic+koks", cube=True)
        self.match = saved if isinstance(saved, Match) else Match(settings, length=3, players=("Гость", "Бот"))
        self.told = len(self.match.game.history)

    def buttons(self, *actions: Action) -> dict[str, Callable[..., object]]:
        game = self.match.game
        buttons: dict[str, Callable[..., object]] = {}
        for action in actions:
            if action is Action.RESIGN:
                for kind in game.concessions(PERSON):
                    buttons[f"{action.label(LANGUAGE)}: {kind.label(LANGUAGE)}"] = partial(game.resign, kind)
            elif action not in TYPED:
                buttons[action.label(LANGUAGE)] = getattr(game, action)
        return buttons

    def hear(self, text: str) -> Iterator[str]:
        """The replies to one message: a button, a checker's move such as 24/13, or a whole play."""
        game = self.match.game
        try:
            if press := self.buttons(*Action).get(text.strip().lower()):
                press(seat=PERSON)
            elif len(text.split()) == 1 and "/" in text and "(" not in text:
                game.step(text, seat=PERSON)
            else:
                game.play(text, seat=PERSON)
        except NardyError as error:
            yield error.message(LANGUAGE)
            return
        yield from self.go_on()

    def go_on(self) -> Iterator[str]:
        """Lets the computer act until the person must, and then shows the table."""
        match = self.match
        yield from self.keep_and_tell()
        while match.game.actor != PERSON and not match.is_over:
            if match.game.result:
                yield match.game.status_in(LANGUAGE)
                self.told = 0
            COMPUTER.act(match)  # It also throws the lot, and starts the next game.
            yield from self.keep_and_tell()
        # A messenger would send the picture of `table.svg`, which takes the same arguments.
        yield table.diagram(match, seat=PERSON, language=LANGUAGE)
        yield match.status_in(LANGUAGE)
        yield " ".join(f"[{label}]" for label in self.buttons(*match.game.actions(PERSON)))

    def keep_and_tell(self) -> Iterator[str]:
        table.save(self.match, self.path)
        game = self.match.game
        news, self.told = game.history[self.told :], len(game.history)
        # The computer's plays, too, are given in the numbers that the person sees on his board.
        return (game.describe(event, language=LANGUAGE, numbering=game.side_of(PERSON)) for event in news)


def main(path: Path) -> None:
    chat = Chat(path)
    print(*chat.go_on(), sep="\n", flush=True)
    while not chat.match.is_over and (line := sys.stdin.readline()):
        print(*chat.hear(line), sep="\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "match.json"))
