"""Records of games that bots play."""

import secrets
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from nardy_core import Position, batch
from nardy_core._integers import checked_integer
from nardy_core.bots import Bot, Pool
from nardy_core.bots.internal import Contest, Contestant, Contests, evaluator_of, needs_table
from nardy_core.records._reading import transcripts_at
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.leniency import NO_LENIENCY
from nardy_core.records.replay.open_terms import judge_match
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script
from nardy_core.records.replay.transcribing import add_plays
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import Settings, SettingsError
from nardy_core.table.internal import player_names

_ROUND = 256  # Games that are played side by side. It is even, so that the colours alternate across rounds.


def selfplay(
    games: int,
    *,
    rules: str = "classic",
    ending: str = "normal",
    bots: Sequence[Contestant] = ("random", "random"),
    players: Sequence[str] = ("left", "right"),
    seed: int | None = None,
    match_length: int | None = None,
) -> Iterator[Record]:
    """Stream games between the bots or players of seats 0 and 1. A seed repeats them.

    With `match_length` they play `games` whole matches with the cube, or that many games for money with it if it is 0.

    Without `match_length` there is no cube, and bots take White in turn. With it, or with a `Player`, the lot decides
    who begins.
    """
    heading = Heading("selfplay", Settings(rules, ending=ending), {}, NO_LENIENCY, length=None)
    if isinstance(bots, str) or len(bots) != 2:
        raise TypeError("bots must be a pair, one for each seat")
    seed = secrets.randbits(64) if seed is None else checked_integer(seed, "seed", 0, 2**64 - 1, error=SettingsError)
    games, names = checked_integer(games, "games", 0, error=SettingsError), player_names(players)
    if needs_table(bots, match_length):
        start = Position.start(rules, ending)
        return _at_tables(games, Contests(start, bots, Contest.of(start, match_length, None), seed), names)
    movers = cast(Sequence[Bot], bots)
    for bot in movers:
        evaluator_of(bot, batch.pack([Position.start(rules, ending)]))  # A bad one is refused before any output.
    return _rounds(games, heading, movers, names, seed)


def _at_tables(tables: int, contests: Contests, players: tuple[str, str]) -> Iterator[Record]:
    for number in range(tables):
        yield from map(Record, transcripts_at(contests.play(number, names=players), "selfplay"))


def _rounds(games: int, heading: Heading, bots: Sequence[Bot], players: tuple[str, str], seed: int) -> Iterator[Record]:
    start = Position.start(heading.settings.rules, heading.settings.ending)
    for first in range(0, games, _ROUND):
        size = min(_ROUND, games - first)
        round_seed = int(np.random.SeedSequence([seed, first]).generate_state(1, np.uint64)[0])
        script, records = Script(), []
        for number, plays in enumerate(_play(Pool(start, size, games=size, seed=round_seed), bots)):
            begins = script.begin_game()
            add_plays(script, *plays, number % 2 == 1)
            records.append(Transcript(heading, script, begins, 0, first + number + 1, players))
        judge_match(records)
        yield from map(Record, records)


def _play(pool: Pool, bots: Sequence[Bot]) -> Iterator[tuple[bytes, bytes, bytes]]:
    """Each game's positions, rolls and successors. Seat 0 is White in the games of even number."""
    stages = []
    while pool:
        numbers, rows, rolls = pool.numbers, pool.rows, pool.rolls
        choices = pool.choose(bots[0])
        if bots[1] != bots[0]:
            choices = np.where((numbers + batch.turns(rows)) % 2 == 1, pool.choose(bots[1]), choices)
        stages.append((numbers, rows, rolls, pool.candidates()[0][choices]))
        pool.step(choices)
    numbers, *columns = map(np.concatenate, zip(*stages, strict=True))
    order, ends = np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))
    for befores, dice, afters in zip(*(np.split(column[order], ends[:-1]) for column in columns), strict=True):
        yield befores.tobytes(), dice.tobytes(), afters.tobytes()
