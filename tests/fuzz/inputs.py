"""What several targets need to make, change and read their inputs."""

import os
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nardy_core as nardy

ROW = 32
_SIDE = 16
_NIBBLES = 25


def attempt(function, *arguments, **options):
    """The result, or None after one of our own errors, which must have something to say."""
    try:
        return function(*arguments, **options)
    except nardy.NardyError as error:
        message = str(error)
    assert message
    return None


def text_of(data):
    """Bytes that are not UTF-8 become lone surrogates, as they do in a command's arguments."""
    return data.decode(errors="surrogateescape")


@cache
def scratch_folder():
    """One for the process, since making and removing a folder takes longer than reading a short game."""
    return TemporaryDirectory(prefix="nardy-fuzz-")


@cache
def scratch_path(name):
    return Path(scratch_folder().name, name)


def scratch_file(name, data):
    path = scratch_path(name)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
    try:
        # A file that is emptied first makes some file systems wait for the disk.
        os.ftruncate(descriptor, os.write(descriptor, data))
    finally:
        os.close(descriptor)
    return path


def stages(rules, ending="normal"):
    """(position, roll, play) through one random game. The roll is None where dice are owed."""
    rng, position = Random(f"{rules} {ending}"), nardy.Position.start(rules, ending)
    while position.outcome() is None:
        roll = None if position.owed else (rng.randint(1, 6), rng.randint(1, 6))
        play = rng.choice(position.plays(roll))
        yield position, roll, play
        position = play.position


def sample_stages():
    """From each rule set: the start, the end, some stages between, and one with a turn in progress."""
    endings = list(nardy.Ending)
    for number, rules in enumerate(nardy.RULE_SETS):
        game = list(stages(rules.name, endings[number % len(endings)]))
        yield from game[:: len(game) // 4]
        yield game[-1]
        yield from [stage for stage in game if stage[0].owed or stage[0].is_reroll][:1]


def mutate_parts(parts, rng):
    """Drop, repeat or swap whole lines or nodes."""
    first, second = rng.randrange(len(parts)), rng.randrange(len(parts))
    match rng.randrange(3):
        case 0:
            del parts[first : first + rng.randint(1, 3)]
        case 1:
            parts.insert(first, parts[second])
        case 2:
            parts[first], parts[second] = parts[second], parts[first]
    return parts


def places(node):
    """(container, key) of every value within."""
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def mutate_row(data, start, rng):
    """Change the packed position at `start` into another valid one, which blind changes seldom do."""
    row = data[start : start + ROW]
    if len(row) == ROW:
        for _ in range(rng.randint(1, 12)):
            if attempt(nardy.Position.from_bytes, changed := _changed(row, rng)):
                row = changed
    return data[:start] + row + data[start + ROW :]


def _changed(row, rng):
    start = rng.choice((0, _SIDE))
    side = int.from_bytes(row[start : start + _SIDE], "little")
    if rng.random() < 0.3:
        for _ in range(rng.randint(1, 3)):
            side ^= 1 << 4 * _NIBBLES + rng.randrange(18)
    else:
        # Checkers land on neighbouring points, so that walls arise. Past the last point, they are borne off.
        first = rng.randrange(_NIBBLES + 3)
        for target in range(first, first + rng.choice((1, 1, 5, 6))):
            if held := [point for point in range(_NIBBLES) if side >> 4 * point & 15]:
                side += ((target < _NIBBLES) << 4 * target) - (1 << 4 * rng.choice(held))
    return row[:start] + (side % 2 ** (8 * _SIDE)).to_bytes(_SIDE, "little") + row[start + _SIDE :]
