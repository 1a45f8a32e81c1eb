"""Position text, such as `classic 24:14,18/24:15 b`, to and from its plain fields."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nardy_core._language import either, phrase
from nardy_core._values import BAR, Ending
from nardy_core.errors import NotationError, excerpt
from nardy_core.position._notation import write_point
from nardy_core.position._rule_sets import mix_named, rule_set_of_mix


class Fields(NamedTuple):
    """All that a position holds, unchecked against the rules."""

    mix: int
    white: Mapping[int, int]
    black: Mapping[int, int]
    turn: int
    ending: Ending = Ending.NORMAL
    owed: tuple[int, ...] = ()
    inherited: bool = False
    cancelled: bool = False
    head_spent: bool = False
    reroll: bool = False
    rolls: tuple[int, ...] | None = None
    """How many rolls each side has made, where the board does not imply it."""


_ITEM = re.compile(r"(bar|[0-9]{1,3})(?::([0-9]{1,3}))?")
_FLAGS = {"inherited": "inherited", "cancelled": "cancelled", "head-spent": "head_spent", "reroll": "reroll"}
_VALUES = {
    "ending": ("|".join(Ending), either(map(str, Ending))),
    "owed": (r"([1-6])(,\1){0,3}", phrase("one to four equal dice, as in owed=5,5")),
    "rolls": (r"[0-9]{1,4}/[0-9]{1,4}", phrase("White's and Black's counts, as in rolls=3/2")),
} | dict.fromkeys(_FLAGS, ("yes|no", either(["yes", "no"])))


def read_ending(name: str) -> Ending:
    try:
        return Ending(name.lower() if isinstance(name, str) else name)
    except ValueError:
        raise NotationError(f"unknown ending {excerpt(name)}: choose from {', '.join(Ending)}") from None


def read_side(text: str) -> dict[int, int]:
    counts: dict[int, int] = {}
    for item in [] if text == "-" else text.split(","):
        match = _ITEM.fullmatch(item)
        if not match:
            raise NotationError(
                phrase("{given} in position text is not a point such as 18, 24:14 or bar:2", given=excerpt(item))
            )
        point = BAR if match[1] == "bar" else int(match[1])
        if point in counts:
            raise NotationError(phrase("point {point} is listed twice in {given}", point=match[1], given=excerpt(text)))
        counts[point] = int(match[2] or 1)
    return counts


def _read_options(words: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for word in words:
        key, _, value = word.partition("=")
        if key not in _VALUES:
            given, known = excerpt(key), ", ".join(_VALUES)
            raise NotationError(
                phrase("unknown key {given} in position text: the keys are {known}", given=given, known=known)
            )
        if key in options:
            raise NotationError(phrase("the key {key} is given twice in position text", key=key))
        pattern, wanted = _VALUES[key]
        if not re.fullmatch(pattern, value):
            raise NotationError(
                phrase("{given} in position text: {key} takes {wanted}", given=excerpt(word), key=key, wanted=wanted)
            )
        options[key] = value
    return options


def read(text: str) -> Fields:
    if not isinstance(text, str):
        raise TypeError(f"position text is a str, not {type(text).__name__}")
    words = text.lower().split()
    if len(words) < 3 or words[1].count("/") != 1:
        raise NotationError(
            phrase(
                "{given} is not position text, which is a rule set, white/black, and w or b, "
                "as in 'classic 24:14,18/24:15 b'",
                given=excerpt(text),
            )
        )
    name, board, turn, *rest = words
    if turn not in ("w", "b"):
        raise NotationError(phrase("the side on turn in position text is w or b, not {given}", given=excerpt(turn)))
    white, black = map(read_side, board.split("/"))
    options = _read_options(rest)
    return Fields(
        mix_named(name),
        white,
        black,
        "wb".index(turn),
        Ending(options.get("ending", Ending.NORMAL)),
        tuple(int(die) for die in options.get("owed", "").split(",") if die),
        rolls=tuple(map(int, options["rolls"].split("/"))) if "rolls" in options else None,
        **{field: options.get(key) == "yes" for key, field in _FLAGS.items()},
    )


def _write_side(counts: Mapping[int, int]) -> str:
    items = (
        write_point(point) + (f":{count}" if count > 1 else "") for point, count in sorted(counts.items(), reverse=True)
    )
    return ",".join(items) or "-"


def write(fields: Fields) -> str:
    board = f"{_write_side(fields.white)}/{_write_side(fields.black)}"
    words = [rule_set_of_mix(fields.mix).name, board, "wb"[fields.turn]]
    if fields.ending != Ending.NORMAL:
        words.append(f"ending={fields.ending}")
    if fields.owed:
        words.append(f"owed={','.join(map(str, fields.owed))}")
    words += [f"{key}=yes" for key, field in _FLAGS.items() if getattr(fields, field)]
    if fields.rolls:
        words.append(f"rolls={'/'.join(map(str, fields.rolls))}")
    return " ".join(words)
