"""Positions that random play seldom reaches, built from a random.Random or from Hypothesis's stand-in for one.

Each builder gives the mover's checkers and the opponent's, in their own numberings. Some of them are invalid.
"""

from nardy_reference import Walls, opposite, rule_set

POINTS = range(1, 25)
HOME = range(1, 7)


def _free(rules, points, others):
    return [point for point in points if point in POINTS and opposite(rules, point) not in others]


def _scatter(rng, count, points, stacks):
    """Checkers on at most `stacks` of the points."""
    if not points:
        return []
    chosen = [rng.choice(points) for _ in range(rng.randint(1, stacks))]
    return [rng.choice(chosen) for _ in range(count)]


def near_a_wall(rng, rules):
    """The mover holds most or all of six points in a row, and the opponent is mostly behind them."""
    foremost = rng.choice([19, 24, rng.randint(7, 24), rng.randint(1, 24)])
    stacks = rng.choice([0, 0, 3] if rules.walls is Walls.FEVGA else [0, 2, 4])
    theirs = [foremost, *_scatter(rng, 14, range(foremost, 25), stacks)] if stacks else [foremost] * 15
    if rng.randint(0, 11) == 11:
        theirs.pop()

    # The front of the six may fall off the end of the opponent's route, where they are no wall.
    back = rng.choice([foremost - 1, foremost - 1, rng.randint(1, foremost), 12])
    if rules.walls is Walls.FEVGA and rng.randint(0, 1):
        back = 12  # The opponent's 12 to 7 are the mover's starting quarter.
    six = _free(rules, [opposite(rules, (back - offset - 1) % 24 + 1) for offset in range(6)], theirs)
    gaps = [rng.choice(six) for _ in range(rng.choice([0, 1, 1, 2]))] if six else []
    mine = [point for point in six if point not in gaps for _ in range(rng.randint(1, 2))]
    feeders = _free(rules, [point + distance for point in gaps or six for distance in range(1, 9)], theirs)
    mine += _scatter(rng, rng.randint(0, 3), feeders, 3)
    idle = _free(rules, [24, 1, *mine], theirs)
    return mine + _scatter(rng, 15 - len(mine), idle, 2), theirs


def cramped_at_a_wall(rng, rules):
    """The six points before all 15 are held or nearly so, and the mover has few steps, so that a ban costs dice."""
    stack = rng.choice([19, 19, 19, 20, 7, 24])
    theirs = [stack] * 15
    if rules.walls is not Walls.FEVGA:
        theirs[:4] = _scatter(rng, 4, range(stack, 25), 4)
    six = [opposite(rules, stack - distance) for distance in range(1, 7)]
    gap = rng.choice([*six, *[None] * (12 if rules.walls is Walls.FEVGA else 0)])
    mine = [point for point in six if point != gap for _ in range(rng.choice([1, 2, 2, 2]))]
    behind = [(gap or six[0]) + distance for distance in range(1, 13)]
    return mine + _scatter(rng, rng.randint(1, 2), _free(rules, behind, theirs), 2), theirs


def behind_a_runner(rng, rules):
    """As `near_a_wall`, but one opposing checker has got ahead, as far as his home or nearly."""
    mine, theirs = near_a_wall(rng, rules)
    return mine, [*theirs[1:], rng.choice(_free(rules, range(5, 12), mine) or theirs)]


def about_to_be_marsed(rng, rules):
    """The mover has one checker left, and the other's last is just inside his starting quarter or just out of it."""
    return [rng.randint(1, 3)], [rng.randint(17, 21), *_scatter(rng, 14, HOME, 6)]


def one_die_only(rng, rules):
    """One checker can move, and many of the points that both dice would take it to are closed."""
    runner = rng.randint(10, 24)
    mine = [runner] + [1] * rng.randint(0, 3)
    distances = [distance for distance in range(3, 12) if rng.randint(0, 9) < distance and distance < runner]
    closed = _free(rules, [opposite(rules, runner - distance) for distance in distances], mine)
    return mine, (closed[:7] * 2 if rules.sides_meet else closed)


def about_to_finish(rng, rules):
    """One side has a checker or two left. The other has as few, or all 15 and some way to go to save mars."""
    few = _scatter(rng, rng.randint(1, 2), range(1, rng.randint(2, 7)), 2)
    rearmost = rng.choice([6, 7, 8, rng.randint(9, 24)])
    others = [rearmost, *_scatter(rng, rng.choice([0, 1, 14, 14]), HOME, 6)]
    return (few, others) if rng.randint(0, 1) else (others, few)


def near_the_bear_off(rng, rules):
    """Both sides are home or nearly so, at times with a straggler in the other's way."""

    def side(others):
        count = rng.choice([1, 2, 3, 4, 6, 9, 15, 15])
        outside = rng.choice([range(7, 9), range(7, 13), range(13, 25)])
        stragglers = _scatter(rng, min(count, rng.choice([0, 0, 1, 2, 4])), _free(rules, outside, others), 3)
        return stragglers + _scatter(rng, count - len(stragglers), _free(rules, HOME, others), 6)

    mine = side([])
    return mine, side(mine)


def behind_a_blockade(rng, rules):
    """The mover has a few stacks, on the bar or the head too, and many points in front of them are closed."""
    rear = 25 if rules.sides_meet else 24
    mine = [rng.choice([rear, rng.randint(7, 24)])] * rng.randint(1, 3)
    mine += _scatter(rng, rng.randint(0, 15 - len(mine)), [*HOME, rng.randint(7, 24)], 3)
    theirs = [25] * rng.randint(0, 2) if rules.sides_meet else []
    ahead = [opposite(rules, mine[0] - distance) for distance in range(1, 13) if mine[0] > distance]
    for point in _free(rules, ahead, mine):
        theirs += [point] * rng.choice([0, 1, 2, 2])
    return mine, theirs[:15]


def near_the_opening(rng, rules):
    """Each side has 13 to 15 on the head."""

    def side(others):
        left = _scatter(rng, rng.choice([0, 0, 1, 1, 2]), _free(rules, range(1, 24), [24, *others]), 2)
        return [24] * rng.choice([15 - len(left)] * 5 + [13]) + left

    theirs = [24] * 13 + [21, 15] if rng.randint(0, 5) == 5 else side([])
    return side(theirs), theirs


def near_a_stalemate(rng, rules):
    """Each side holds the six points in front of the other's rearmost checkers, or all but one of them."""

    def side():
        home = [*HOME] * (2 if rules.sides_meet else 1)
        if rng.randint(0, 1):
            home[rng.randint(0, 5)] += rng.randint(1, 6)
        return home + [25 if rules.sides_meet else 19] * rng.choice([15 - len(home), 1])

    return side(), side()


def careless(rng, rules):
    """Checkers put down with no thought for the bar, their number or the other side."""
    return [_scatter(rng, rng.choice([0, 1, 14, 15, 15, 16]), range(1, 26), 4) for _ in range(2)]


BUILDERS = {
    near_a_wall: 6,
    cramped_at_a_wall: 4,
    one_die_only: 3,
    about_to_finish: 6,
    near_the_bear_off: 5,
    behind_a_blockade: 2,
    near_the_opening: 2,
    near_a_stalemate: 2,
    careless: 2,
}


def layout(rng, rules, builder=None):
    """White's checkers, Black's, and whose turn it is. Without a builder, one is drawn by its weight."""
    builder = builder or rng.choice([builder for builder, weight in BUILDERS.items() for _ in range(weight)])
    mine, theirs = builder(rng, rule_set(rules))
    if rule_set(rules).checkers < 15 and builder is not careless:
        mine, theirs = mine[: rule_set(rules).checkers], theirs[: rule_set(rules).checkers]
    return (theirs, mine, 1) if rng.randint(0, 1) else (mine, theirs, 0)
