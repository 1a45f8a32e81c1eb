"""Backgammon's plays and Position IDs against gnubg-nn, the engine of GNU Backgammon.

Its boards have the mover in the second row. It names a result by a key, which is the 80 bits of a Position ID as
20 letters from A to P, with the rows still in the order that they had before the play.
"""

from collections import Counter

import numpy as np
import pytest

from nardy_core import BAR, Position, batch, ids
from nardy_core.cli._workload import Stages, random_stages

gnubg_nn = pytest.importorskip("gnubg_nn")

GAMES = 1100
BUILT = 10_000
TURN_BYTE, TURN_BIT = 14, 4


@pytest.fixture(scope="module")
def played():
    return random_stages("short", GAMES, seed=1)


def built_position(rng):
    """Random games seldom have contact in the bear-off or a crowded bar, so these do."""
    mover = Counter(rng.integers(1, rng.choice([4, 7, 9]), rng.integers(1, 16)).tolist())
    if rng.random() < 0.3:
        mover = Counter([*mover.elements()][:10] + [BAR] * rng.integers(1, 6))
    free = [point for point in (*range(1, 7), *range(17, BAR + 1)) if BAR - point not in mover]
    return Position(mover, Counter(rng.choice(free, rng.integers(1, 16)).tolist()), rules="short")


def boards_of(rows, movers):
    """(N, 2, 25) counts in gnubg-nn's order, straight from the nibbles of the packed format."""
    raw = rows.view(np.uint8).reshape(-1, 2, 16)
    counts = np.stack([raw & 15, raw >> 4], axis=-1).reshape(-1, 2, 32)[..., :BAR]
    return np.where(movers[:, None, None], counts, counts[:, ::-1])


def movers_of(rows):
    return rows.view(np.uint8).reshape(-1, 32)[:, TURN_BYTE] >> TURN_BIT & 1


def keys_of(boards):
    """Each point is a one for each of its checkers and then a zero."""
    zeros = np.cumsum(boards.reshape(-1, 2 * BAR) + 1, axis=1, dtype=np.uint8) - 1
    bits = np.arange(80, dtype=np.uint8) < zeros[:, -1:]
    np.put_along_axis(bits, zeros, False, axis=1)
    raw = np.packbits(bits, axis=1, bitorder="little")
    letters = np.stack([raw >> 4, raw & 15], axis=-1).reshape(-1, 20) + ord("A")
    return letters.astype(np.uint32).view("U20").ravel().tolist()


def compare(stages):
    """Returns how often each kind of case was met."""
    met = Counter()
    for rows, rolls in stages.slices():
        children, offsets = batch.successors(rows, rolls)
        movers, counts = movers_of(rows), np.diff(offsets)
        before = boards_of(rows, movers)
        after = boards_of(children, np.repeat(movers, counts))
        unmoved, keys = keys_of(before), keys_of(after)
        for row, (board, roll) in enumerate(zip(before.tolist(), rolls.tolist(), strict=True)):
            theirs = gnubg_nn.moves(board, *roll)
            ours = keys[offsets[row] : offsets[row + 1]]
            assert sorted(ours) == sorted(set(theirs or [unmoved[row]])), f"{batch.unpack(rows)[row]} with {roll}"
            met["passes"] += not theirs
        on_board, on_bar = before[:, 1].sum(axis=1), before[:, :, BAR - 1]
        bears_off = np.minimum.reduceat(after[:, 1].sum(axis=1), offsets[:-1]) < on_board
        hits = np.maximum.reduceat(after[:, 0, BAR - 1], offsets[:-1]) > on_bar[:, 0]
        met.update(
            positions=len(rows),
            on_the_bar=np.sum(on_bar[:, 1] > 0),
            several_on_the_bar=np.sum(on_bar[:, 1] > 1),
            hits=np.sum(hits),
            bear_offs=np.sum(bears_off),
            bear_offs_with_a_hit_at_hand=np.sum(bears_off & hits),
        )
    return met


def test_the_same_plays_in_random_games(played):
    met = compare(played)
    assert met["positions"] >= 100_000
    assert min(met["on_the_bar"], met["hits"], met["bear_offs"]) > 10_000, met
    assert min(met["several_on_the_bar"], met["passes"]) > 2000, met


def test_the_same_plays_with_contact_in_the_bear_off():
    rng = np.random.default_rng(2)
    rows = batch.pack([built_position(rng) for _ in range(BUILT)])
    met = compare(Stages(rows, rng.integers(1, 7, (BUILT, 2), np.uint8)))
    assert min(met["bear_offs_with_a_hit_at_hand"], met["several_on_the_bar"]) > 500, met


def test_the_same_position_ids(played):
    rows = played.rows[::5].copy()
    for position, board in zip(batch.unpack(rows), boards_of(rows, movers_of(rows)).tolist(), strict=True):
        theirs = gnubg_nn.position_id(board)
        assert ids.position_id(position) == theirs
        assert ids.from_position_id(theirs, turn=position.turn) == position
