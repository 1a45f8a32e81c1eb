"""What the terminal and the page both say of a review."""

from collections.abc import Iterator
from typing import Any

from nardy_core.position import write_dice
from nardy_core.records.analysis.review.decision import Decision
from nardy_core.records.analysis.review.reviewer import ReviewedGame

FIGURE_TITLES = ("Decisions", "Error rate", "PR", "Doubtful", "Bad", "Very bad")


def game_title(game: ReviewedGame) -> str:
    record, (first, second) = game.record, game.players
    terms = f"match to {record.match_length}" if record.match_length else "money play"
    score = "{}-{}".format(*record.score) if record.score else "-"
    return f"Game {record.number}: {first} {score} {second}, {terms}"


def game_result(game: ReviewedGame) -> str:
    record = game.record
    if record.winner is None:
        return "The game has no result." if record.points is None else "The game is drawn."
    points = "" if record.points is None else f" {_count(record.points, 'point')}"
    return f"{game.players[record.winner]} wins{points} ({record.kind})."


def what_was_done(decision: Decision) -> str:
    if decision.kind != "play":
        return decision.made
    dice = decision.roll or (decision.position.owed if decision.position else ())
    return f"{write_dice(dice) or 'owed dice'}: {decision.made or 'not played'}"


def verdict(decision: Decision) -> str:
    """Empty for a decision that was good enough."""
    if decision.loss is None:
        return "illegal, not rated" if decision.legal is False else "not rated"
    return f"{decision.grade}, loses {decision.loss:.3f}" if decision.grade else ""


def is_listed(decision: Decision) -> bool:
    """Whether it belongs in a list of mistakes."""
    return bool(decision.grade) or decision.legal is False


def figure_rows(player: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Each row's title, and its cells under FIGURE_TITLES."""
    parts = {"Checkers": player["checker"], "Cube": player["cube"], "Overall": player}
    for title, figures in parts.items():
        rates = [rate_text(figures[name]) for name in ("error_rate", "pr")]
        counts = [f"{figures[name]:,}" for name in ("doubtful", "bad", "very_bad")]
        yield title, [f"{figures['decisions']:,}", *rates, *counts]


def rate_text(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1f}"


def luck_sentences(player: dict[str, Any]) -> Iterator[str]:
    if rolls := player["luck"]["rolls"]:
        yield f"Luck is {player['luck']['mean']:+.3f} a roll, over {_count(rolls, 'roll')}."
    if matches := player["results"]["matches"]:
        yield "The result is {result:+.1%} in match chances, or {adjusted:+.1%} with luck taken off.".format(**matches)
    if points := player["results"]["points"]:
        yield "The result is {result:+.0f} in points, or {adjusted:+.2f} with luck taken off.".format(**points)
    if unrated := player["unrated"]:
        yield f"{_count(unrated, 'decision')} could not be rated."


def player_title(player: dict[str, Any]) -> str:
    return f"{player['name']} ({player['rules']}, {_count(player['games'], 'game')})"


def opinion(depth: int) -> str:
    return f"The ratings are this engine's opinion, from a search of depth {depth}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
