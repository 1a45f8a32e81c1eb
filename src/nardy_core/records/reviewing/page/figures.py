"""A decision's chances and cube values, as texts for the page's script."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from nardy_core import OutcomeKind
from nardy_core._language import joined, phrase, term
from nardy_core.position import chance_columns, in_words_of
from nardy_core.records.reviewing.decision import Decision
from nardy_core.table import Action


def chances_view(decision: Decision, rules: str, said: Callable[[object], str]) -> dict[str, Any] | None:
    """A line for each option, with a cell for each colour. A cube decision has one line, since no checker moves."""
    lines = [option.chances for option in decision.options[: None if decision.kind == "play" else 1]]
    if not (lines and all(lines)):
        return None
    groups = {side: [*columns] for side, columns in groupby(chance_columns(lines), lambda column: column.side)}
    _, *greater_wins = max(groups.values(), key=len)
    kinds = [term("column", "win"), *(in_words_of(rules, column.kind) for column in greater_wins)]
    return {
        "legend": said(phrase("Chances of each colour: {kinds}", kinds=joined(" / ", kinds))),
        "colours": [None if side is None else side.name.lower() for side in groups],
        "names": [said(OutcomeKind.DRAW if side is None else side) for side in groups],
        "lines": [
            [" / ".join(f"{100 * one.chances[place]:.1f}" for one in columns) + "%" for columns in groups.values()]
            for place in range(len(lines))
        ],
    }


def cube_view(decision: Decision, players: tuple[str, str], said: Callable[[object], str]) -> dict[str, Any] | None:
    if (values := decision.cube_values) is None:
        return None
    doubler = players[decision.seat if decision.kind == "double" else 1 - decision.seat]
    taken = phrase("double, beaver") if decision.best == Action.BEAVER else phrase("double, take")
    names = term("choice", "no double"), taken, phrase("double, drop")
    return {
        "heading": said(phrase("Value for {player}", player=doubler)),
        "rows": [[said(name), f"{value:+.3f}"] for name, value in zip(names, values, strict=True)],
    }
