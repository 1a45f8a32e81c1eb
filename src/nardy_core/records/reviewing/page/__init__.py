"""A review as one self-contained page."""

import base64
import json
import zlib
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from nardy_core._language import phrase, say
from nardy_core._printable import printable
from nardy_core.records.formats.occasion import occasion_of
from nardy_core.records.reviewing import wording
from nardy_core.records.reviewing.page.steps import Step, steps_of
from nardy_core.records.reviewing.reviewer import Method, ReviewedGame

_MOST_NAMED = 4


def page_of(games: list[ReviewedGame], players: list[dict[str, Any]], method: Method, language: str) -> str:
    # Seats and colours change between games, and the board should not turn with them.
    names = [*dict.fromkeys(player["name"] for player in players)]
    steps: list[Step] = []
    sections = []
    for game in games:
        near = min((0, 1), key=lambda seat: names.index(game.players[seat]))
        own = steps_of(game, near, language)
        sections.append({"game": game, "near": game.players[near], "first": len(steps), "steps": own})
        steps += own
    occasions = {occasion_of(game.record.tags)._replace(time=None) for game in games}
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["said"] = lambda words: printable(say(words, language))
    return environment.get_template("page.html").render(
        title=" – ".join(names) if 0 < len(names) <= _MOST_NAMED else phrase("Review"),
        occasion=", ".join(filter(None, occasions.pop())) if len(occasions) == 1 else "",
        players=players,
        sections=sections,
        method=method,
        language=language,
        phrase=phrase,
        wording=wording,
        packed_steps=_packed([step.view for step in steps]),
    )


def _packed(views: list[dict[str, Any]]) -> str:
    """Pictures of one board differ little, so they shrink about thirtyfold.

    The text comes in short lines, so that a page which lies among records is skipped, and not taken for a damaged one.
    """
    return base64.encodebytes(zlib.compress(json.dumps(views, separators=(",", ":")).encode())).decode()
