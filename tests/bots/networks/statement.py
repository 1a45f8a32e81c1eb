"""What docs/weights.md says a network sees and computes, stated plainly, with none of the engine's masks or vectors."""

from itertools import product
from math import ceil

import numpy as np

from nardy_core import batch

ROLLS = list(product(range(1, 7), repeat=2))
BAR = 25


def level(amount, step=1):
    return min(ceil(amount / step), 15)


def mover_first(rows):
    boards = batch.boards(rows)
    return np.where(batch.turns(rows)[:, None, None], boards[:, ::-1], boards)


def points_of(counts, least=1):
    return {point for point, count in enumerate(counts, 1) if count >= least}


def shots(counts, closed, blots):
    """For each roll, the highest point on which it can hit, or 0."""

    def reach(sources, die):
        return {point - die for point in sources if point > die} - closed

    own = points_of(counts)
    for dice in ROLLS:
        reached = set()
        for one, other in (dice, dice[::-1]):
            first = reach({BAR} if counts[24] else own, one)
            second = reach({BAR} if counts[24] > 1 else own - {BAR} | first, other) if first else set()
            third = reach(second, one) if one == other and counts[24] < 2 else set()
            reached |= first | second | third | reach(third, one)
        yield max(reached & blots, default=0)


def full_side(position):
    return 3 if "hypergammon" in position.rules else 15


def side_features(counts, opposing, position, in_contact):
    is_short = position.rules.startswith("short")

    def as_mine(points):
        return {25 - point if is_short else (point + 11) % 24 + 1 for point in points}

    own, last = points_of(counts), max(points_of(counts), default=0)
    features = [full_side(position) - sum(counts), level(last, 2)]
    if not in_contact:
        return features + [0] * 7
    closed = as_mine(points_of(opposing[:24], 2 if is_short else 1))
    stuck = sum({last - one, last - other} <= closed or last - one - other in closed for one, other in ROLLS)
    primes = [size for size, top in product(range(16), range(last)) if set(range(top, top - size, -1)) <= closed]
    blocked = sum(point - die in closed for point in own for die in range(1, 7))
    features += [level(stuck, 2.5), max(primes), level(blocked, 2)]
    if is_short:
        their_last = max(min(as_mine(points_of(opposing))), 1)
        to_pass = sum(count * max(point - their_last + 1, 0) for point, count in enumerate(counts, 1))
        hits = list(shots(counts, closed, as_mine(points_of(opposing[:24])) - closed))
        hitting = np.count_nonzero(hits)
        return [*features, level(to_pass, 10), level(hitting), level(max(hitting - 15, 0)), level(sum(hits), 32)]
    sources = {die: {point for point in own if point > die and point - die not in closed} for die in range(1, 7)}
    return [
        *features,
        len(own & as_mine(range(1, max(points_of(opposing)) + 1))),
        level(sum(die for die in sources if not sources[die])),
        sum(len(points) < 2 for points in sources.values()),
        sum(24 in points for points in sources.values()),
    ]


def further_features(counts, opposing, position, in_contact):
    if not in_contact:
        return [0] * 9
    is_short = position.rules.startswith("short")
    guard = 2 if is_short else 1

    def across(points):
        return {25 - point if is_short else (point + 11) % 24 + 1 for point in points if point != BAR}

    def rows_in(points):
        return [(size, top) for size in range(25) for top in range(25) if set(range(top, top - size, -1)) <= points]

    own, closed = points_of(counts[:24], guard), across(points_of(opposing[:24], guard))
    contested = across(range(1, max(points_of(opposing)) + 1))
    spares = {point: count - guard * (point in own & contested) for point, count in enumerate(counts, 1)}
    open_points = set(range(1, 25)) - closed

    def steps(point, die):
        return (point - die in open_points) + ({point - die, point - 2 * die} <= open_points)

    timing = [max(8 - sum(count * steps(point, die) for point, count in spares.items()), 0) for die in range(1, 7)]
    ahead = rows_in({point for point in closed if point < max(points_of(counts))})
    size, top = max(ahead, key=lambda row: (row[0], -row[1]))
    behind = sum(counts[top:]) if size >= 3 else 0
    in_reach = {
        point for point in open_points - own if sum(spares.get(point + die, 0) > 0 for die in range(1, 7)) >= guard
    }
    return [*timing, behind, level(len(in_reach & contested)), level(max(rows_in(across(own | in_reach)))[0])]


def house_slots(position):
    named = set(position.rules.split("+"))
    rules = ["first-roll-any", "first-roll-none", "free-head", "clean-steps", "walls-free", "walls-home"]
    return [*(rule in named for rule in rules), bool(named & {"koks", "no-koks"})]


def scouts_slots(slots):
    return np.hstack([slots[:, :55], slots[:, 75:82]])


def turn_slots(position):
    text, own_tail = str(position), position.to_bytes()[12 + 16 * position.turn]
    flags = sum(2**nth for nth, key in enumerate(["inherited", "cancelled", "reroll", "head-spent"]) if key in text)
    ending = {"normal": 0, "draw": 1 + position.turn, "giveaway": 3}[position.ending]
    return [ending, max(position.owed, default=0), len(position.owed), flags, own_tail >> 4 & 7]


def levels(rows):
    """The 100 slots of each row."""
    found = []
    for position, (own, other), contact in zip(
        batch.unpack(rows), mover_first(rows).tolist(), batch.contact(rows), strict=True
    ):
        pips = [np.dot(counts, range(1, 26)) for counts in (own, other)]
        lead, scale = pips[1] - pips[0] + 4, sum(pips) + 260
        race = [level(144 * max(lead, 0), scale), level(144 * max(-lead, 0), scale)]
        sides = [side_features(*pair, position, contact) for pair in ((own, other), (other, own))]
        further = [further_features(*pair, position, contact) for pair in ((own, other), (other, own))]
        first = [*own, *other, *turn_slots(position), *race, *sides[0], *sides[1]]
        found.append([*first, *house_slots(position), *further[0], *further[1]])
    return np.array(found)


def possible(rows):
    """Which of the mover's three results, the other side's three and a draw can still come."""
    masks = []
    for position, boards, contact in zip(batch.unpack(rows), mover_first(rows), batch.contact(rows), strict=True):
        mask = []
        for loser in boards[::-1]:
            mars = loser.sum() == full_side(position) and position.ending != "giveaway"
            mask += [True, mars, mars and (loser[18:].any() or (contact and position.rules.startswith("short")))]
        masks.append([*mask, position.ending == "draw" or position.rules.startswith("crazy")])
    return np.array(masks)


def as_chances(odds, rows):
    """From the mover's odds to what `bots.chances` gives."""
    odds = np.where(possible(rows), odds, 0)
    names = [position.rules for position in batch.unpack(rows)]
    has_no_koks = np.array(
        [not ("+koks" in name or (name.startswith("short") and "no-koks" not in name)) for name in names]
    )
    for mars in (1, 4):
        odds[has_no_koks, mars] += odds[has_no_koks, mars + 1]
        odds[has_no_koks, mars + 1] = 0
    odds = np.where(batch.turns(rows)[:, None], odds[:, [3, 4, 5, 0, 1, 2, 6]], odds)
    return odds / odds.sum(1, keepdims=True)


def float_outputs(layers, slots):
    units = (slots[:, :, None] > np.arange(15)).reshape(len(slots), -1)[:, : len(layers[0].weights)].astype(float)
    for layer in layers[:-1]:
        units = np.maximum(units @ layer.weights + layer.biases, 0)
    return units @ layers[-1].weights + layers[-1].biases


def float_chances(layers, rows, slots):
    logits = np.where(possible(rows), float_outputs(layers, slots), -np.inf)
    return as_chances(np.exp(logits - logits.max(1, keepdims=True)), rows)


def integer_sums(network, slots):
    """The last layer's sums before their shift. They have 64 bits here, so an overflow in the engine would show."""
    count = len(network.table)
    units = np.maximum(network.table[np.arange(count), slots[:, :count]].sum(1, np.int64) + network.biases, 0)
    for layer in network.layers:
        sums = units @ layer.weights.astype(np.int64) + layer.biases
        units = np.clip(sums >> layer.shift, 0, 2**15 - 1)
    return sums


def integer_chances(network, rows, slots):
    logits = np.where(possible(rows), integer_sums(network, slots)[:, :7] >> network.layers[-1].shift, -(2**40))
    octaves, steps = np.divmod(logits.max(1, keepdims=True) - logits, 1024)
    return as_chances(np.rint(2 ** (24 - steps / 1024)).astype(np.int64) >> np.minimum(octaves, 31), rows)
