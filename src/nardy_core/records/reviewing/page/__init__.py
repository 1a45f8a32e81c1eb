"""A review as one self-contained page."""

import base64
import json
import zlib
from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from nardy_core._language import phrase, say
from nardy_core._printable import printable
from nardy_core.records.formats.occasion import Occasion, occasion_of
from nardy_core.records.reviewing import wording
from nardy_core.records.reviewing.page.steps import Step, steps_of
from nardy_core.records.reviewing.reviewer import Method, ReviewedGame

_MOST_NAMED = 4
_MOST_IN_MEMORY = 4 * 2**20
_CHUNK = 2**16


class Page:
    """Takes games one by one, and keeps only their finished text. Beyond a few matches, that waits on the disk."""

    def __init__(self, language: str) -> None:
        from jinja2 import Environment, PackageLoader, StrictUndefined  # Most commands write no page.

        self._language = language
        self._templates = Environment(
            loader=PackageLoader(__name__, "."),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._templates.filters["said"] = lambda words: printable(say(words, language))
        self._templates.globals.update(phrase=phrase, wording=wording)
        self._games = SpooledTemporaryFile(_MOST_IN_MEMORY, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self._count = 0
        self._numbers: dict[str, int] = {}  # Links and the script know the players by these.
        self._occasions: set[Occasion] = set()

    def close(self) -> None:
        self._games.close()

    def add(self, game: ReviewedGame) -> None:
        numbers = [self._numbers.setdefault(name, len(self._numbers) + 1) for name in game.players]
        # Seats and colours change between games, and the board should not turn with them.
        near = numbers.index(min(numbers))
        steps = steps_of(game, near, self._language)
        seats = [
            {"name": printable(game.players[seat]), "isWhite": seat == (game.record.white or 0)}
            for seat in (near, 1 - near)
        ]
        self._count += 1
        self._occasions.add(occasion_of(game.record.tags)._replace(time=None))
        text = self._templates.get_template("game.html").render(
            game=game,
            number=self._count,
            near=game.players[near],
            player_numbers=self._numbers,
            steps=steps,
            packed=_packed(seats, steps),
        )
        self._games.write(text)

    def text(self, players: list[dict[str, Any]], method: Method) -> Iterator[str]:
        """The whole page, a little at a time."""
        names = self._numbers
        self._games.seek(0)
        return self._templates.get_template("page.html").generate(
            title=" – ".join(names) if 0 < len(names) <= _MOST_NAMED else phrase("Review"),
            occasion=", ".join(filter(None, *self._occasions)) if len(self._occasions) == 1 else "",
            players=players,
            player_numbers=self._numbers,
            games=iter(partial(self._games.read, _CHUNK), ""),
            method=method,
            language=self._language,
        )


def _packed(seats: list[dict[str, Any]], steps: list[Step]) -> str:
    """What the script unpacks when it comes to a game.

    Pictures of one board share most of their lines, so each line is stored once, and a picture lists its own.
    The text comes in short lines, so that a page which lies among records is skipped, and not taken for a damaged one.
    """
    lines: dict[str, int] = {}

    def listed(board: str) -> list[int]:
        return [lines.setdefault(line, len(lines)) for line in board.split("\n")]

    views = [step.view | {"boards": [*map(listed, step.boards)]} for step in steps]
    data = json.dumps({"seats": seats, "steps": views, "lines": [*lines]}, separators=(",", ":"))
    return base64.encodebytes(zlib.compress(data.encode())).decode()
