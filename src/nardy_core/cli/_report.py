"""The summary of an analysis, for people."""

from collections.abc import Iterator
from typing import Any

from nardy_core._language import phrase
from nardy_core._printable import printable
from nardy_core.cli._speech import said
from nardy_core.records.internal import SUSPECT, Method, by_end_name, review_wording

_LISTED_FILES = 5
_LISTED_PLAYERS = 10
_LABEL_WIDTH = 13
_NAME_WIDTH = 30


def report(summary: dict[str, Any]) -> str:
    lines = [""] * bool(summary["findings"]) + [f"{label:<{_LABEL_WIDTH}}{text}" for label, text in _figures(summary)]
    for rules in summary["rules"]:
        players = [player for player in summary["players"] if player["rules"] == rules]
        lines += ["", *_players(rules, players)]
    if summary["rules"]:
        order = "by date, after the games without one" if summary["dated_games"] else "in the order read"
        lines.append(f"Rated in periods of {summary['rating_period']} games, {order}.")
    if summary["review"]:
        lines.append(said(review_wording.opinion(Method(*map(summary["review"].get, Method._fields)))))
    return "\n".join([*lines, *similar_names_text(summary["similar_names"])])


def similar_names_text(groups: list[list[str]]) -> Iterator[str]:
    if groups:
        yield said(
            phrase("These names differ only in case or spacing. To merge them, put such lines in a file for --aliases:")
        )
    yield from (printable(f"  {' = '.join(group)}") for group in groups[:_LISTED_PLAYERS])
    if len(groups) > _LISTED_PLAYERS:
        yield said(phrase("  and {more:,} more, which --json lists", more=len(groups) - _LISTED_PLAYERS))


def _figures(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    unreadable, unchecked = summary["unreadable"], summary["unchecked_games"]
    yield "Files", f"{summary['files']:,}" + f", {unreadable:,} of them unreadable" * bool(unreadable)
    for label, key, why in (
        ("Skipped", "skipped", "not records"),
        ("Long nardy", "read_as_long_nardy", "no rule set named, and read as classic"),
    ):
        if count := summary[key]["count"]:
            names = ", ".join(map(printable, summary[key]["files"][:_LISTED_FILES]))
            yield label, f"{count:,} ({why}): {names}" + ", ..." * (count > _LISTED_FILES)
    games = f"{summary['games']:,}" + f" ({_counts(summary['rules'])})" * bool(summary["games"])
    yield "Games", games + f", {unchecked:,} of them not checked to the end" * bool(unchecked)
    yield "Rolls", f"{summary['rolls']:,}"
    yield "Findings", _counts(summary["finding_counts"]).replace("_", " ") or "none"
    if summary["games"]:
        yield "Ended by", _counts(by_end_name(summary["kinds"], summary["rules"]))
    if (first := summary["first_mover"])["games"]:
        yield "First mover", f"wins {first['share']:.1%} of {first['games']:,} games"
    if (length := summary["length"])["games"]:
        yield (
            "Length",
            f"{length['mean']:.1f} rolls, median {length['median']}, from {length['min']} to {length['max']}",
        )
    if legal := (turns := summary["turns"])["legal"]:
        yield "Turns", f"{turns['forced'] / legal:.1%} forced, {turns['passed'] / legal:.1%} passed"
    if (review := summary["review"]) and review["decisions"]:
        checker, cube = (review_wording.rate_text(review[part]["error_rate"]) for part in ("checker", "cube"))
        yield (
            "Error rate",
            f"{review['error_rate']:.1f} in {review['decisions']:,} decisions: checkers {checker}, cube {cube}",
        )
        yield (
            "Mistakes",
            _counts({grade: review[grade] for grade in ("doubtful", "bad", "very_bad")}).replace("_", " ") or "none",
        )
    if summary["dice"]["rolls"]:
        yield "Dice", _dice(summary["dice"])
    if tested := [player for player in summary["players"] if player["dice"]["p_value"] is not None]:
        yield "Own dice", _own_dice(tested)
    if seeded := summary["games_with_seed"]:
        yield "Dice seeds", f"checked in {seeded:,} of the games"


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)


def _dice(dice: dict[str, Any]) -> str:
    doubles = f"{dice['doubles'] / dice['rolls']:.1%} doubles"
    if dice["p_value"] is None:
        text = f"{doubles}; too few rolls for a test"
    else:
        verdict = "unlikely from fair dice" if dice["p_value"] < SUSPECT else "as fair dice might give"
        text = f"{doubles}; chi-square {dice['chi_square']:.1f}, p = {dice['p_value']:.2g}: {verdict}"
    if excess := dice["excess"]:
        text += f"\n{'':{_LABEL_WIDTH}}{excess['roll']} comes {excess['times']:,} times too often in {excess['where']}."
    if dice["tested_rolls"] < dice["rolls"]:
        text += f"\n{'':{_LABEL_WIDTH}}A transcriber may guess such rolls, so the test takes only the "
        text += f"{dice['tested_rolls']:,} in which any die could be played."
    return text


def _own_dice(tested: list[dict[str, Any]]) -> str:
    suspects = [player for player in tested if player["dice"]["adjusted_p_value"] < SUSPECT]
    players = f"{len(tested):,} player{'s' * (len(tested) != 1)}"
    lines = [f"{players} tested, of whom {len(suspects) or 'none'} threw rolls unlikely from fair dice"]
    for player in sorted(suspects, key=lambda player: player["dice"]["p_value"])[:_LISTED_PLAYERS]:
        dice, name = player["dice"], printable(player["name"])[:_NAME_WIDTH] or "(no name)"
        doubles = f"{dice['doubles'] / dice['rolls']:.1%} doubles in {dice['rolls']:,} rolls"
        lines.append(f"{name}: {doubles}, p = {dice['adjusted_p_value']:.2g} for so many players")
    return f"\n{'':{_LABEL_WIDTH}}".join(lines)


def _rates(player: dict[str, Any]) -> str:
    if not (figures := player["review"]):
        return ""
    return "{:>12}{:>7}".format(*(review_wording.rate_text(figures[name]) for name in ("error_rate", "pr")))


def _players(rules: str, players: list[dict[str, Any]]) -> Iterator[str]:
    shown = players[:_LISTED_PLAYERS]
    title = f"Players of {rules}"
    names = [printable(player["name"])[:_NAME_WIDTH] or "(no name)" for player in shown]
    width = max(map(len, (title, *names)))
    rates = f"{'Error rate':>12}{'PR':>7}" if shown[0]["review"] else ""
    yield f"{title:{width}}{'Games':>11}{'Won':>11}{'Lost':>11}{'Points':>11}{rates}  Glicko-2"
    for name, player in zip(names, shown, strict=True):
        counts = "".join(f"{player[key]:11,}" for key in ("games", "wins", "losses"))
        rating = "-" if player["rating"] is None else f"{player['rating']:.0f} +/- {player['deviation']:.0f}"
        yield f"{name:{width}}{counts}{player['points_won'] - player['points_lost']:+11,}{_rates(player)}  {rating}"
    if hidden := len(players) - len(shown):
        yield f"and {hidden:,} more with fewer games, whom --json lists, as does --out's summary.json"
