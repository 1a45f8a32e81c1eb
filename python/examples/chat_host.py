"""A complete host: a person plays a match against the computer in a chat, in Russian.

    python chat_host.py match.json

The terminal stands in for the messenger. The match is saved after each action, so the program may be stopped at any
time, and it goes on from the same file. The host holds no rule, and none of the words that the player reads.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from nardy_core import NardyError, table
from nardy_core.bots import Player
from nardy_core.table import Action, Match, Settings

LANGUAGE = "ru"
PERSON = 0
COMPUTER = Player(level=3)
BUTTONS = (
    Action.ROLL,
    Action.TAKE_BACK,
    Action.FINISH,
    Action.DOUBLE,
    Action.TAKE,
    Action.DROP,
    Action.RESIGN,
    Action.ACCEPT,
    Action.REFUSE,
)


class Chat:
    def __init__(self, path: Path) -> None:
        self.path = path
        saved = table.load(path) if path.exists() else None
        settings = Settings("classic+koks", cube=True)
        self.match = saved if isinstance(saved, Match) else Match(settings, length=3, players=("Гость", "Бот"))
        self.told = len(self.match.game.history)

    def hear(self, text: str) -> Iterator[str]:
        """The replies to one message: a button, a checker's move such as 24/13, or a whole play."""
        game = self.match.game
        buttons = {action.label(LANGUAGE): action for action in BUTTONS}
        try:
            if action := buttons.get(text.strip().lower()):
                getattr(game, action)(seat=PERSON)
            elif text.count("/") == 1 and "(" not in text:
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
        yield " ".join(f"[{action.label(LANGUAGE)}]" for action in match.game.actions(PERSON) if action in BUTTONS)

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
