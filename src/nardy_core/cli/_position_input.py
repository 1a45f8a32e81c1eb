"""A position and a roll as commands take them: from options, or from standard input a line each."""

import re
from pathlib import Path

import click

from nardy_core import Ending, parse_roll
from nardy_core.position import sides_meet
from nardy_core.server.asking import Asked, Question, asked_in, parse_position

position_option = click.option(
    "--position",
    "position_text",
    metavar="TEXT",
    help="Position text, an XGID, a GNU Position ID with or without its Match ID, or an .xgp file. "
    "--rules gives an ID house rules.",
)

# Windows copies a path with quotes. A match's file is let in so that its error can say what it is.
_XG_FILE = re.compile(r'"?(.*\.xgp?)"?', re.IGNORECASE | re.DOTALL)
_ROLL_AT_THE_END = re.compile(r"(?:^|\s)([0-9]{1,3}(?:[-–:, ]{1,3}[0-9]{1,3})?)$")


def read_position(text: str | None, rules: str | None, ending: str | None, roll: str | None = None) -> Asked:
    """What `--position`, `--rules`, `--ending` and a roll ask for."""
    question = Question(position=text, roll=roll, rules=rules, ending=Ending(ending) if ending else None)
    return asked_in(question, _file_in(text or ""))


def _file_in(text: str) -> Path | None:
    file = _XG_FILE.fullmatch(text.strip())
    return Path(file[1]) if file else None


def read_line(line: str, usual: Asked) -> Asked:
    """Read `[POSITION] [ROLL]`. What the line leaves out is the usual one; a position that owes dice needs no roll."""
    written = _ROLL_AT_THE_END.search(line)
    text = line[: written.start()].strip() if written else line
    rules_of_an_id = usual.position.rules if sides_meet(usual.position) else "short"
    position, state = parse_position(_file_in(text) or text, rules_of_an_id) if text else (usual.position, usual.state)
    if written:
        return Asked(position, parse_roll(written[1]), state)
    return Asked(position, None if position.owed else usual.roll or (state.roll if state else None), state)
