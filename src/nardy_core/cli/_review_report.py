"""A review, for the terminal."""

from typing import Any

from nardy_core.cli._columns import columns
from nardy_core.cli._report import similar_names_text
from nardy_core.records.internal import ReviewedGame, printable, review_wording, similar_names


def game_text(game: ReviewedGame) -> str:
    record = game.record
    rows = [
        [
            f"line {decision.line}",
            printable(decision.player),
            review_wording.what_was_done(decision),
            review_wording.verdict(decision),
            f"best is {decision.best}" if decision.best else "",
        ]
        for decision in game.decisions
        if review_wording.is_listed(decision) or decision.loss is None
    ]
    lines = [printable(f"{record.file}:{record.line}: {review_wording.game_title(game)}")]
    lines += [columns(rows)] if rows else []
    lines += [f"  {finding}" for finding in record.findings]
    return "\n".join([*lines, f"  {printable(review_wording.game_result(game))}", ""])


def players_text(players: list[dict[str, Any]], depth: int) -> str:
    lines = []
    for player in players:
        rows = [[title, *cells] for title, cells in review_wording.figure_rows(player)]
        lines += [printable(review_wording.player_title(player)), columns([["", *review_wording.FIGURE_TITLES], *rows])]
        lines += [*(f"  {sentence}" for sentence in review_wording.luck_sentences(player)), ""]
    lines += similar_names_text(similar_names(player["name"] for player in players))
    return "\n".join([*lines, review_wording.opinion(depth)])
