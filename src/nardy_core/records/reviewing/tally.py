"""What a player's decisions and rolls add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from nardy_core.records.reviewing.decision import GRADES
from nardy_core.records.reviewing.rating import rounded
from nardy_core.records.reviewing.reviewer import ReviewedGame

Tally: TypeAlias = dict[str, float]
"""Sums by name, which add up across games and survive a trip through JSON."""

_ERROR_RATE_SCALE = 1000
_PR_SCALE = 500
_PARTS = ("checker", "cube")


def add_tally(total: Tally, more: Mapping[str, float]) -> None:
    for name, amount in more.items():
        total[name] = total.get(name, 0) + amount


def tally_of(game: ReviewedGame, seat: int) -> Tally:
    tally: Tally = {"games": 1}
    own = [decision for decision in game.decisions if decision.seat == seat]
    for part in _PARTS:
        some = [decision for decision in own if (decision.kind == "play") == (part == "checker")]
        mistakes = Counter(decision.grade for decision in some if decision.loss)
        tally |= {
            f"{part} loss": sum(decision.loss or 0 for decision in some),
            f"{part} counted": sum(decision.is_counted for decision in some),
            f"{part} open": sum(not decision.is_obvious for decision in some),
            **{f"{part} {grade}": count for grade, count in mistakes.items() if grade},
        }
    lucks = [decision.luck for decision in own if decision.luck is not None]
    tally |= {"rolls": len(lucks), "luck": sum(lucks), "unrated": sum(decision.loss is None for decision in own)}
    if game.result is not None and game.adjusted is not None:
        unit, sign = "matches" if game.is_for_match else "points", -1 if seat else 1
        tally |= {f"{unit} games": 1, f"{unit} result": sign * game.result, f"{unit} adjusted": sign * game.adjusted}
    return tally


def figures_of(tally: Tally) -> dict[str, Any]:
    """A player's figures, as JSON has them."""
    rolls, luck = int(tally.get("rolls", 0)), tally.get("luck", 0)
    return {
        **error_figures(tally),
        "luck": {"rolls": rolls, "total": rounded(luck), "mean": _share(luck, rolls)},
        "results": {unit: _results(tally, unit) for unit in ("matches", "points")},
    }


def error_figures(tally: Tally) -> dict[str, Any]:
    parts = {part: _errors(tally, [part]) for part in _PARTS}
    return {**_errors(tally, _PARTS), **parts, "unrated": int(tally.get("unrated", 0))}


def _errors(tally: Tally, parts: Sequence[str]) -> dict[str, Any]:
    def total(name: str) -> float:
        return sum(tally.get(f"{part} {name}", 0) for part in parts)

    return {
        "decisions": int(total("counted")),
        "loss": rounded(total("loss")),
        "error_rate": _share(_ERROR_RATE_SCALE * total("loss"), total("counted")),
        "pr": _share(_PR_SCALE * total("loss"), total("open")),
        **{grade.replace(" ", "_"): int(total(grade)) for grade in reversed(GRADES)},
    }


def _results(tally: Tally, unit: str) -> dict[str, Any] | None:
    if not (games := int(tally.get(f"{unit} games", 0))):
        return None
    result, adjusted = tally[f"{unit} result"], tally[f"{unit} adjusted"]
    return {
        "games": games,
        "result": rounded(result),
        "luck": rounded(result - adjusted),
        "adjusted": rounded(adjusted),
    }


def _share(part: float, whole: float) -> float | None:
    return rounded(part / whole) if whole else None


class Standings:
    """The players of some reviewed games, apart for each rule set, in the order in which they first appear."""

    def __init__(self, games: Iterable[ReviewedGame] = ()) -> None:
        self.tallies: dict[tuple[str, str], Tally] = {}
        for game in games:
            self.add(game)

    def add(self, game: ReviewedGame) -> None:
        for seat, name in enumerate(game.players):
            add_tally(self.tallies.setdefault((game.record.rules, name), {}), tally_of(game, seat))

    def players(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "rules": rules, "games": tally["games"], **figures_of(tally)}
            for (rules, name), tally in self.tallies.items()
        ]
