"""Writes steps and dice as players do. Reading plays is compiled, in kernel/notation.pxd."""

from collections import Counter
from collections.abc import Iterable

from nardy_core._values import BAR, OFF, Step

PASS = "pass"
PASS_WORDS = frozenset({PASS, "-", "cannot move"})


def write_point(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def write_dice(dice: Iterable[int]) -> str:
    return "-".join(map(str, dice))


def write_play(steps: Iterable[Step]) -> str:
    """Joins one checker's steps into a route, which names a point on the way only where it hits there."""
    routes: list[list[tuple[int, int]]] = []
    ordered = sorted(steps, reverse=True)
    hits = {step.target for step in ordered if step.hit}
    for source, target, _, _ in ordered:
        route = next((route for route in routes if route[-1][1] == source), None)
        if route is None:
            routes.append([(source, target)])
        elif source in hits:
            route.append((source, target))
        else:
            route[-1] = (route[-1][0], target)

    moves = []
    for hops, times in Counter(map(tuple, routes)).items():
        move = write_point(hops[0][0])
        for _, target in hops:
            move += f"/{write_point(target)}{'*' * (target in hits)}"
            hits.discard(target)
        moves.append(move if times == 1 else f"{move}({times})")
    return " ".join(moves) or PASS
