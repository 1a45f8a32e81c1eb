"""The entry points of batch, actions and bots. An input is an array of `_ENTRY`, so any bytes are one."""

import numpy as np

import nardy_core as nardy
from fuzz.inputs import attempt, mutate_row, sample_stages
from nardy_core import actions, batch, bots

# Its odd size makes every field's array strided and unaligned.
_ENTRY = np.dtype(
    [("row", batch.POSITION), ("roll", "i1", 2), ("steps", "i1", 3), ("action", "i1"), ("value", "f4"), ("call", "u1")]
)
_MAX_ROWS = 4
_INTEGERS = ("i1", "u1", "i2", ">u2", "i4", "u4", "i8", "u8")


def seeds():
    for number, (position, roll, play) in enumerate(sample_stages()):
        entry = (
            position.to_bytes(),
            roll or (1, 1),
            (-1, -1, -1),
            actions.encode(play, roll)[0],
            number,
            37 * number % 256,
        )
        yield np.array([entry] * (1 + number % 2), _ENTRY).tobytes()


def mutate(data, rng):
    start = rng.randrange(max(1, min(len(data) // _ENTRY.itemsize, _MAX_ROWS))) * _ENTRY.itemsize
    entries = _entries(mutate_row(data, start, rng))
    for entry in entries:
        entry["roll"], entry["call"] = (rng.randint(1, 6), rng.randint(1, 6)), rng.randrange(256)
        entry["steps"] = -1
        position = attempt(nardy.Position.from_bytes, entry["row"].tobytes())
        if position and not position.outcome():
            roll = None if position.owed else entry["roll"].tolist()
            chosen = actions.encode(rng.choice(position.plays(roll)), roll)
            made = rng.randrange(len(chosen))
            entry["steps"][:made], entry["action"] = chosen[:made], chosen[made]
    return entries.tobytes() or data


def _entries(data):
    # The copy ends where the entries do, so that ASan sees a read past the last.
    return np.frombuffer(data, _ENTRY, min(len(data) // _ENTRY.itemsize, _MAX_ROWS)).copy()


def run(data):
    entries = _entries(data)
    positions = [attempt(nardy.Position.from_bytes, row.tobytes()) for row in entries["row"]]
    call = int(entries["call"].sum()) % 256
    check = _CHECKS[call % len(_CHECKS)]
    given = _Given(entries[::-1] if call & 128 else entries, _INTEGERS[call // len(_CHECKS) % len(_INTEGERS)])

    is_valid = all(positions)
    assert (attempt(batch.unpack, entries["row"]) == positions) == is_valid
    check(given, is_valid)
    return is_valid and bool(positions)


class _Given:
    def __init__(self, entries, integers):
        self.raw, self.rows, self.values = entries.tobytes(), entries["row"], entries["value"]
        self.rolls, self.actions = (entries[name].astype(integers, copy=False) for name in ("roll", "action"))
        self.steps = entries["steps"].astype(integers.replace("u", "i"), copy=False)
        self.seed = sum(self.raw)


def _plays(given, is_valid):
    counts = attempt(batch.count, given.rows, given.rolls)
    found = attempt(batch.successors, given.rows, given.rolls)
    assert (counts is None) == (found is None)
    if found is None:
        return
    assert is_valid
    children, offsets = found
    assert np.array_equal(np.diff(offsets), counts)
    assert len(batch.turns(children)) == len(children), "every child is valid"
    for position, roll, start, stop in zip(batch.unpack(given.rows), given.rolls, offsets, offsets[1:], strict=False):
        plays = position.plays(None if position.owed else roll.tolist())
        assert batch.pack([play.position for play in plays]).tobytes() == children[start:stop].tobytes()
        assert len({play.position for play in plays}) == len(plays)

    exact = np.empty(len(children), batch.POSITION)
    assert batch.successors(given.rows, given.rolls, out=exact)[0].tobytes() == children.tobytes()
    if len(children):
        assert attempt(batch.successors, given.rows, given.rolls, out=exact[1:].copy()) is None


def _playouts(given, is_valid):
    ends = attempt(batch.playouts, given.rows, seed=given.seed)
    assert (ends is not None) == is_valid
    assert ends is None or batch.outcomes(ends).finished.all()


def _measures(given, is_valid):
    for measure in (batch.turns, batch.owed, batch.outcomes, batch.pips, batch.primes, batch.contact, bots.heuristic):
        assert (attempt(measure, given.rows) is not None) == is_valid
    attempt(batch.best, given.rows, given.values, given.steps.ravel()[: len(given.rows) + 1])
    attempt(batch.best, given.rows[:1], given.values, [0, len(given.rows)])


def _encodings(given, is_valid):
    boards = attempt(batch.boards, given.rows)
    assert (boards is not None) == is_valid
    for side in (1, given.actions):
        features = attempt(batch.features, given.rows, side=side)
        assert features is None or np.isfinite(features).all()
    rules = nardy.RULE_SETS[given.seed % len(nardy.RULE_SETS)].name
    arbitrary = np.frombuffer(given.raw[:50].ljust(50, b"\0"), np.int8).reshape(1, 2, 25)
    for counts in (arbitrary, boards) if is_valid else (arbitrary,):
        if (rows := attempt(batch.from_boards, counts, rules=rules, turn=given.seed % 2)) is not None:
            assert np.array_equal(batch.boards(rows), counts)


def _actions(given, is_valid):
    half_made = given.rows, given.rolls, given.steps
    attempt(actions.observe, *half_made)
    mask, stepped = attempt(actions.mask, *half_made), attempt(actions.step, *half_made, given.actions)
    assert is_valid or mask is None
    # A finished game has no legal action, and ignores the one that it is given.
    is_legal = mask is not None and all(
        action in np.flatnonzero(legal) or not legal.any() for legal, action in zip(mask, given.actions, strict=True)
    )
    assert (stepped is not None) == is_legal
    if stepped:
        assert len(batch.unpack(stepped[0])) == len(mask)


def _search(given, is_valid):
    values = attempt(bots.search, given.rows, depth=1)
    assert (values is not None) == is_valid
    if expansion := attempt(batch.expand, given.rows[:1]):
        assert np.isclose(expansion.weights.sum(), not batch.outcomes(given.rows[:1]).finished.all())


def _network(given, is_valid):
    chances = attempt(bots.chances, given.rows)
    assert (chances is not None) == (attempt(bots.Network.inputs, given.rows) is not None) == is_valid
    assert chances is None or np.allclose(chances.sum(1), 1)
    chosen, found = attempt(bots.choose, given.rows, given.rolls), attempt(batch.successors, given.rows, given.rolls)
    assert (chosen is None) == (found is None)
    assert chosen is None or all(row in found[0] or row in given.rows for row in chosen)


def _bearoff(given, is_valid):
    covered = attempt(bots.bearoff.covers, given.rows)
    assert (covered is not None) == is_valid
    if is_valid:
        assert (np.abs(bots.bearoff.values(given.rows[covered])) < 3.001).all()


def _pool(given, is_valid):
    for position in batch.unpack(given.rows[:1]) if is_valid else ():
        pool = attempt(bots.Pool, position, len(given.rows), seed=given.seed)
        if pool is not None:
            attempt(pool.step, given.actions)
            for _ in range(4):
                assert pool.step(pool.choose("heuristic", "random")).outcomes.finished.all()


_CHECKS = (_plays, _playouts, _measures, _encodings, _actions, _search, _network, _bearoff, _pool)
