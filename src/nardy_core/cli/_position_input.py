"""A position and a roll as commands take them: from options, or from standard input a line each."""

import re
from pathlib import Path
from typing import NamedTuple

import click

from nardy_core import NotationError, Position, ids, parse_roll, rule_set
from nardy_core._language import phrase
from nardy_core._values import Roll
from nardy_core.errors import excerpt
from nardy_core.position import sides_meet

position_option = click.option(
    "--position",
    "position_text",
    metavar="TEXT",
    help="Position text, an XGID, a GNU Position ID with or without its Match ID, or an .xgp file. "
    "--rules gives an ID house rules.",
)

# Position text has three words or more, so fewer are meant as an ID.
_LOOKS_LIKE_AN_ID = re.compile(r"XGID|GNU|(Position|Match) ?ID|([A-Z0-9+/]{12,20}=*[\s:]{1,80})?\S*$", re.IGNORECASE)
# Windows copies a path with quotes. A match's file is let in so that its error can say what it is.
_XG_FILE = re.compile(r'"?(.*\.xgp?)"?', re.IGNORECASE | re.DOTALL)
_BOARDS_ALONE = re.compile(r"(bar|[0-9:,-])+/(bar|[0-9:,-])+")
_ROLL_AT_THE_END = re.compile(r"(?:^|\s)([0-9]{1,3}(?:[-–:, ]{1,3}[0-9]{1,3})?)$")


class Asked(NamedTuple):
    position: Position
    roll: Roll | None
    """With none given, an ID's own dice stand."""
    state: ids.MatchState | None
    """Only an ID or an .xgp file has one."""


def read_position(text: str | None, rules: str | None, ending: str | None, roll: str | None = None) -> Asked:
    """What `--position`, `--rules`, `--ending` and a roll ask for."""
    if text is None:
        position, state = Position.start("classic" if rules is None else rules, ending or "normal"), None
    elif ending is None and (rules is None or _takes_rules(text.strip(), rules)):
        position, state = _parse(text.strip(), rules or "short")
    else:
        raise click.UsageError("--position carries its own rules and ending: leave out --rules and --ending")
    return Asked(position, parse_roll(roll) if roll is not None else state.roll if state else None, state)


def _takes_rules(text: str, rules: str) -> bool:
    return bool(_XG_FILE.fullmatch(text) or _LOOKS_LIKE_AN_ID.match(text)) and sides_meet(Position.start(rules))


def _parse(text: str, rules_of_an_id: str) -> tuple[Position, ids.MatchState | None]:
    if file := _XG_FILE.fullmatch(text):
        return ids.read(Path(file[1]), rules=rules_of_an_id)
    if not _LOOKS_LIKE_AN_ID.match(text):
        return Position.parse(text), None
    if not text or _BOARDS_ALONE.fullmatch(text) or _names_a_rule_set(text):
        raise NotationError(
            phrase("{given} is no position: write one as 'classic 24:15/24:15 w', or use --rules", given=excerpt(text))
        )
    return ids.read(text, rules=rules_of_an_id)


def _names_a_rule_set(text: str) -> bool:
    try:
        rule_set(text)
    except NotationError:
        return False
    return True


def read_line(line: str, usual: Asked) -> Asked:
    """Read `[POSITION] [ROLL]`. What the line leaves out is the usual one; a position that owes dice needs no roll."""
    written = _ROLL_AT_THE_END.search(line)
    text = line[: written.start()].strip() if written else line
    rules_of_an_id = usual.position.rules if sides_meet(usual.position) else "short"
    position, state = _parse(text, rules_of_an_id) if text else (usual.position, usual.state)
    if written:
        return Asked(position, parse_roll(written[1]), state)
    return Asked(position, None if position.owed else usual.roll or (state.roll if state else None), state)
