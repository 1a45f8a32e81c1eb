"""A review, for the terminal."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from nardy_core._language import Phrase, phrase
from nardy_core._printable import printable
from nardy_core.cli._columns import columns
from nardy_core.cli._report import similar_names_text
from nardy_core.cli._speech import said
from nardy_core.records.internal import Method, ReviewedGame, finding_phrase, similar_names
from nardy_core.records.internal import review_wording as wording


def game_text(game: ReviewedGame) -> str:
    record = game.record
    rows = [
        [
            place,
            decision.player,
            wording.what_was_done(decision),
            wording.verdict(decision),
            wording.better(decision),
        ]
        for decision, place in zip(game.decisions, _places(game), strict=True)
        if wording.is_listed(decision) or decision.loss is None
    ]
    findings = (finding_phrase(finding, message) for finding, message in wording.findings(game))
    lines = [printable(f"{record.file}:{record.line}: {said(wording.game_title(game))}")]
    lines += [columns(rows)] if rows else []
    lines += [f"  {printable(said(words))}" for words in (*findings, wording.game_result(game))]
    return "\n".join([*lines, ""])


def _places(game: ReviewedGame) -> Iterator[Phrase]:
    """Each decision's line. Where a line may hold more than a turn of each player, the number of its roll instead."""
    plays_on = Counter(decision.line for decision in game.decisions if decision.kind == "play" and decision.roll)
    do_lines_tell = all(line > game.record.line and plays <= 2 for line, plays in plays_on.items())
    rolls = 0
    for decision in game.decisions:
        rolls += decision.roll is not None
        if do_lines_tell:
            yield phrase("line {line}", line=decision.line)
        else:  # The cube is turned before a roll, and owed dice are played after one.
            yield phrase("roll {number}", number=rolls + (decision.kind != "play"))


def players_text(players: list[dict[str, Any]], method: Method) -> str:
    lines = []
    for player in players:
        rows = [[title, *cells] for title, cells in wording.figure_rows(player)]
        lines += [printable(said(wording.player_title(player))), columns([["", *wording.FIGURE_TITLES], *rows])]
        lines += [*(f"  {said(sentence)}" for sentence in wording.luck_sentences(player)), ""]
    lines += similar_names_text(similar_names(player["name"] for player in players))
    return "\n".join([*lines, said(wording.opinion(method))])
