"""What the terminal and the page both say of a review."""

from collections.abc import Iterator
from typing import Any

from nardy_core import rule_set
from nardy_core._language import Phrase, arranged, by_english, counted, phrase, points_phrase, term
from nardy_core.bots.internal import Z_95
from nardy_core.position import in_words_of, write_dice
from nardy_core.records._model import END_NAMES, Finding
from nardy_core.records.reviewing.decision import Decision
from nardy_core.records.reviewing.reviewer import Method, ReviewedGame

ESTIMATE = "~"
FIGURE_TITLES = (
    phrase("Decisions"),
    phrase("Error rate"),
    "PR",
    phrase("Doubtful"),
    phrase("Bad"),
    phrase("Very bad"),
)
_GRADES = by_english(term("grade", "doubtful"), term("grade", "bad"), term("grade", "very bad"))
_CUBE_CHOICES = by_english(
    term("choice", "no double"),
    term("choice", "double"),
    term("choice", "take"),
    term("choice", "drop"),
    term("choice", "beaver"),
)
# English has one word for what is to be done and for what was done. Other languages have two.
_CUBE_DEEDS = by_english(
    term("deed", "no double"),
    term("deed", "double"),
    term("deed", "take"),
    term("deed", "drop"),
    term("deed", "beaver"),
)


def game_title(game: ReviewedGame) -> Phrase:
    record, (first, second) = game.record, game.players
    terms = phrase("match to {length}", length=record.match_length) if record.match_length else phrase("money play")
    score = "{}-{}".format(*record.score) if record.score else "-"
    seats = arranged("{first} {score} {second}", first=first, score=score, second=second)
    return phrase("Game {number}: {seats}, {terms}", number=record.number, seats=seats, terms=terms)


def game_result(game: ReviewedGame) -> Phrase:
    record = game.record
    if record.winner is None:
        return phrase("The game has no result.") if record.points is None else phrase("The game is drawn.")
    player, how = game.players[record.winner], in_words_of(record.rules, END_NAMES[record.kind])
    if record.points is None:
        return phrase("{player} wins ({how}).", player=player, how=how)
    return phrase("{player} wins {points} ({how}).", player=player, points=points_phrase(record.points), how=how)


def findings(game: ReviewedGame) -> Iterator[tuple[Finding, Phrase]]:
    """Each with its message."""
    record = game.record
    for finding in record.findings:
        yield finding, in_words_of(record.rules, arranged("{message}", message=record.phrase_of(finding)))


def choice(made: str) -> Phrase | str:
    """A play's notation is the same in every language."""
    return _CUBE_CHOICES.get(made, made)


def what_was_done(decision: Decision) -> Phrase | str:
    if decision.kind != "play":
        return _CUBE_DEEDS.get(decision.made, decision.made)
    dice = write_dice(decision.roll or (decision.position.owed if decision.position else ()))
    return arranged("{dice}: {play}", dice=dice or phrase("owed dice"), play=decision.made or phrase("not played"))


def verdict(decision: Decision) -> Phrase | str:
    """Empty for a decision that was good enough."""
    if decision.loss is None:
        return phrase("illegal, not rated") if decision.legal is False else phrase("not rated")
    grade, loss, error = decision.grade, decision.loss, decision.error
    if error and 0 < loss < Z_95 * error:
        return phrase("too close to call, loses {loss}", loss=with_error(loss, error))
    return phrase("{grade}, loses {loss}", grade=_GRADES[grade], loss=with_error(loss, error)) if grade else ""


def better(decision: Decision) -> Phrase | str:
    return phrase("best is {choice}", choice=choice(decision.best)) if decision.best else ""


def is_listed(decision: Decision) -> bool:
    """Whether it belongs in a list of mistakes."""
    return bool(decision.grade) or decision.legal is False


def figure_rows(player: dict[str, Any]) -> Iterator[tuple[Phrase, list[Phrase | str]]]:
    """Each row's title, and its cells under FIGURE_TITLES."""
    parts = ((phrase("Checkers"), player["checker"]), (phrase("Cube"), player["cube"]), (phrase("Overall"), player))
    for title, figures in parts:
        rates = [rate_text(figures[name]) for name in ("error_rate", "pr")]
        total, *counts = (
            phrase("{count:,}", count=figures[name]) for name in ("decisions", "doubtful", "bad", "very_bad")
        )
        yield title, [total, *rates, *counts]


def rate_text(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1f}"


def luck_sentences(player: dict[str, Any]) -> Iterator[Phrase]:
    if rolls := player["luck"]["rolls"]:
        yield counted(
            "Luck is {mean:+.3f} a roll, over {count:,} roll.",
            "Luck is {mean:+.3f} a roll, over {count:,} rolls.",
            rolls,
            mean=player["luck"]["mean"],
        )
    if matches := player["results"]["matches"]:
        yield phrase("The result is {result:+.1%} in match chances, or {adjusted:+.1%} with luck taken off.", **matches)
    if points := player["results"]["points"]:
        yield phrase("The result is {result:+.0f} in points, or {adjusted:+.2f} with luck taken off.", **points)
    if unrated := player["unrated"]:
        yield counted("{count:,} decision could not be rated.", "{count:,} decisions could not be rated.", unrated)


def player_title(player: dict[str, Any]) -> Phrase:
    games = counted("{count:,} game", "{count:,} games", player["games"])
    return arranged("{name} ({rules}, {games})", name=player["name"], rules=rule_set(player["rules"]), games=games)


def opinion(method: Method) -> Phrase:
    if method.rollout is None:
        return phrase("The ratings are this engine's opinion, from a search of depth {depth}.", depth=method.depth)
    return phrase(
        "The ratings are from a search of depth {depth}, and from {rollouts} for close or wrong decisions.",
        depth=method.depth,
        rollouts=phrase("full rollouts") if method.rollout == "full" else phrase("truncated rollouts"),
    )


def on_estimates(method: Method) -> Phrase | str:
    if method.rollout:
        return phrase("{mark} Only an estimate. A loss with ± is from a rollout.", mark=ESTIMATE)
    note = phrase("{mark} Not searched to depth {depth}, so only an estimate.", mark=ESTIMATE, depth=method.depth)
    return note if method.depth else ""


def with_error(loss: float, error: float | None) -> str:
    return f"{loss:.3f}" if error is None else f"{loss:.3f} ± {error:.3f}"
