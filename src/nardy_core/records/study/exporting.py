"""Mistakes as lines for other programs, as CSV, and as a sheet to print."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from nardy_core._language import Phrase, checked_language, joined, phrase, say
from nardy_core._printable import IN_NAMES, printable
from nardy_core.errors import excerpt
from nardy_core.position import write_dice
from nardy_core.records._errors import RecordError
from nardy_core.records.reviewing.wording import choice
from nardy_core.records.study.mistake import Mistake

MOST_ON_A_SHEET = 2000
_FORMULA = ("=", "+", "-", "@")


def export(mistakes: Iterable[Mistake], format: str = "positions", *, language: str = "en") -> str:
    """The text of a file: "positions" or "xgid" with one on each line, "csv", or "html" for a sheet to print.

    Positions hold no cube or score, and XGIDs are for backgammon alone. A sheet has up to 2,000 boards, with the
    answers on a later page. In CSV, a name that could pass for a formula or a number gets an apostrophe.
    """
    if format not in FORMATS:
        raise RecordError(f"format must be one of {', '.join(FORMATS)}, not {excerpt(format)}")
    return FORMATS[format](list(mistakes), checked_language(language))


def _positions(mistakes: Sequence[Mistake], language: str) -> str:
    return "".join(f"{mistake.question}\n" for mistake in mistakes)


def _xgids(mistakes: Sequence[Mistake], language: str) -> str:
    if odd := next((mistake for mistake in mistakes if not mistake.xgid), None):
        raise RecordError(printable(f"{odd.file}:{odd.line}: no XGID can hold {odd.position}, so export positions"))
    return "".join(f"{mistake.xgid}\n" for mistake in mistakes)


def _csv(mistakes: Sequence[Mistake], language: str) -> str:
    """With a byte order mark, without which a spreadsheet may not read UTF-8."""
    rows = [_row(mistake) for mistake in mistakes]
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text).writerows([_COLUMNS, *rows])
    return text.getvalue()


_COLUMNS = (
    *("player", "opponent", "file", "game", "line", "kind", "made", "best", "loss", "position", "xgid"),
    *("match_length", "white_score", "black_score", "crawford", "cube", "cube_owner"),
)


def _row(mistake: Mistake) -> list[Any]:
    state, owner = mistake.state, mistake.state.cube_owner
    # Alone, a play such as 13/9 would be taken for a date.
    dice = f"{write_dice(state.roll or mistake.position.owed)}: " * (mistake.kind == "play")
    return [
        *map(_as_text, (mistake.player, mistake.opponent, mistake.file)),
        *(mistake.game, mistake.line, mistake.kind, dice + mistake.made, dice + mistake.best, mistake.loss),
        *(mistake.question, mistake.xgid, state.length, *state.score, state.crawford, state.cube),
        None if owner is None else owner.name.lower(),
    ]


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    name = printable(name, IN_NAMES)
    return f"'{name}" if name.lstrip().startswith(_FORMULA) or not any(map(str.isalpha, name or "a")) else name


def _sheet(mistakes: Sequence[Mistake], language: str) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    if len(mistakes) > MOST_ON_A_SHEET:
        raise RecordError(f"a sheet holds {MOST_ON_A_SHEET:,} boards, and there are {len(mistakes):,}: pick fewer")
    loader = PackageLoader("nardy_core.records.study", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["said"] = lambda words: printable(say(words, language), IN_NAMES)
    problems = [(mistake, _board(mistake, language), _task(mistake)) for mistake in mistakes]
    return environment.get_template("sheet.html").render(
        problems=problems, language=language, phrase=phrase, choice=choice
    )


def _board(mistake: Mistake, language: str) -> str:
    """From the side of the player who must decide."""
    position, state = mistake.position, mistake.state
    viewer = position.turn.opponent if mistake.kind == "take" else position.turn
    cube = (state.cube, state.cube_owner) if mistake.kind != "play" or state.cube > 1 else None
    return position.svg(viewer=viewer, language=language, dice=state.roll, cube=cube)


def _task(mistake: Mistake) -> Phrase:
    state, side = mistake.state, mistake.position.turn
    white, black = (state.length - points for points in state.score)
    terms = phrase("White needs {white} and Black {black}", white=white, black=black)
    parts = [terms if state.length else phrase("Money play"), phrase("Crawford game") if state.crawford else None]
    tasks = {
        "play": phrase("Find the best play."),
        "double": phrase("Should {side} double?", side=side),
        "take": phrase("Should {side} take the double?", side=side.opponent),
    }
    return joined(". ", [joined(", ", [*parts, phrase("Jacoby") if state.jacoby else None]), tasks[mistake.kind]])


FORMATS: dict[str, Callable[[Sequence[Mistake], str], str]] = {
    "positions": _positions,
    "xgid": _xgids,
    "csv": _csv,
    "html": _sheet,
}
