"""Terms that a record leaves open are taken to be those under which it replays best."""

from nardy_core.records.replay.transcript cimport Transcript

import dataclasses
from functools import cache

from nardy_core import Position
from nardy_core.position import sides_meet
from nardy_core.records.replay.judge import judge_in_order
from nardy_core.table import Settings

cdef int _SAMPLE = 10  # The games that decide an unnamed rule set.


def judge_match(list games not None):
    """Replays games that share a heading. Terms that the record leaves open are those under which it reads best."""
    heading = games[0].heading
    if heading.may_be_long:
        sample = games[:_SAMPLE]
        is_clean = judge_in_order(sample)
        if is_clean and len(sample) == len(games):
            return
        if not is_clean:
            heading.is_inferred = _reads_better(sample, rules="classic")
    if heading.may_lack_cube and _is_long(heading.settings.rules) and not any(map(_uses_cube, games)):
        heading.settings = Settings(heading.settings.rules, opens_with_lot=heading.settings.opens_with_lot)
        heading.crawford = False
        for game in games:
            game.crawford = None
    if not judge_in_order(games) and heading.may_be_jacoby and heading.settings.cube:
        if [game for game in games if game.findings and game.kind in ("mars", "koks")]:
            _reads_better(games, jacoby=True)


@cache
def _is_long(rules):
    return not sides_meet(Position.start(rules))


def _uses_cube(Transcript game not None):
    return game.script.uses_cube(game.start, game.stop)


def _merit(games):
    return sum([game.legal for game in games]), -sum([len(game.findings) for game in games])


def _reads_better(games, **terms):
    """Keeps the changed terms if more plays are legal under them, or fewer things wrong."""
    heading, before = games[0].heading, _merit(games)
    usual, heading.settings = heading.settings, dataclasses.replace(heading.settings, **terms)
    judge_in_order(games)
    if _merit(games) > before:
        return True
    heading.settings = usual
    judge_in_order(games)
    return False
