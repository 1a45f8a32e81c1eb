"""A bot's advice in words, for `nardy hint` and for `hint` in `nardy play`."""

from collections.abc import Iterator, Sequence

from nardy_core import OutcomeKind, Position, Side, bots
from nardy_core._language import Phrase, joined, phrase, term
from nardy_core._values import Numbering
from nardy_core.bots.internal import Z_95, Wager
from nardy_core.cli._columns import columns
from nardy_core.cli._speech import said
from nardy_core.position import chance_columns, in_words_of
from nardy_core.position.pictures import cube_phrase
from nardy_core.server.hints import USUALLY_LISTED, found_at, verdict_on
from nardy_core.table import Action, Game, Match
from nardy_core.table.internal import latest_game

_ESTIMATE = "~"


def table_hint(table: Game | Match, numbering: Numbering) -> str:
    """The full search's advice to whoever must act."""
    position, found = latest_game(table).position, found_at(table, bots.Advisor())
    if isinstance(found, Action):
        return "  " + said(verdict_on(position, found))
    if isinstance(found, bots.CubeDecision):
        return cube_text(position, found)
    return plays_text(found, USUALLY_LISTED, numbering)


def plays_text(ranking: Sequence[bots.Advice], top: int, numbering: Numbering) -> str:
    advice = ranking[:top]
    rows: list[list[object]] = [[term("column", "play"), _value_for(Side.WHITE), term("column", "loses")]]
    for place, one in enumerate(advice):
        mark = "" if one.searched else _ESTIMATE
        loss = f"{one.loss:.3f}{mark}" if one.error is None else f"{one.loss:.3f} ± {one.error:.3f}"
        rows.append([one.play.notation(numbering), f"{one.value:+.3f}{mark}", loss if place else ""])
    if chances := [one.chances for one in advice if one.chances]:
        rows = [
            row + cells for row, cells in zip(rows, _chance_cells(chances, advice[0].play.position.rules), strict=True)
        ]
    return "\n\n".join([columns(rows), *(f"  {said(note)}" for note in _notes_on(ranking, top, numbering))])


def _notes_on(advice: Sequence[bots.Advice], top: int, numbering: Numbering) -> Iterator[Phrase]:
    has_estimates, depth = not all(one.searched for one in advice[:top]), advice[0].depth
    if has_estimates and advice[0].error is None:
        yield phrase("{mark} Not searched to depth {depth}, so only an estimate.", mark=_ESTIMATE, depth=depth)
    elif has_estimates:
        yield phrase("{mark} Not rolled out, so only an estimate.", mark=_ESTIMATE)
    if rivals := [one.play.notation(numbering) for one in advice[1:] if _is_open(one.loss, one.error)]:
        yield _cannot_tell(advice[0].play.notation(numbering), joined(", ", rivals))


def _is_open(gap: float, error: float | None) -> bool:
    return error is not None and abs(gap) < Z_95 * error


def _cannot_tell(one: object, others: object) -> Phrase:
    return phrase("The rollout cannot tell these apart: {one}, {others}.", one=one, others=others)


def cube_text(position: Position, decision: bots.CubeDecision) -> str:
    answered = phrase("double, beaver") if decision.answer == Action.BEAVER else phrase("double, take")
    values = {
        term("choice", "no double"): decision.no_double,
        answered: decision.take,
        phrase("double, drop"): decision.drop,
    }
    rows: list[list[object]] = [
        [term("column", "cube"), _value_for(position.turn)],
        *([name, f"{value:+.3f}"] for name, value in values.items()),
    ]
    verdicts = "\n".join(map(said, [verdict_on(position, decision), *_cube_errors(decision)]))
    return "\n\n".join([columns(_chance_cells([decision.chances], position.rules)), columns(rows), verdicts])


def _cube_errors(decision: bots.CubeDecision) -> Iterator[Phrase]:
    if decision.error is None or decision.take_error is None:
        return
    doubling, taking = min(decision.take, decision.drop) - decision.no_double, decision.drop - decision.take
    yield phrase(
        "Doubling is worth {doubling} against not doubling, and taking {taking} against dropping.",
        doubling=f"{doubling:+.3f} ± {decision.error:.3f}",
        taking=f"{taking:+.3f} ± {decision.take_error:.3f}",
    )
    if _is_open(doubling, decision.error):
        yield _cannot_tell(term("choice", "double"), term("choice", "no double"))
    if _is_open(taking, decision.take_error):
        yield _cannot_tell(term("choice", "take"), term("choice", "drop"))


def stakes_text(wager: Wager) -> str:
    settings, (value, owner), away = wager.settings, wager.cube, wager.away
    terms = [
        phrase("White needs {white} and Black {black}", white=away[0], black=away[1]) if away else phrase("Money play")
    ]
    if wager.state.crawford or not settings.cube:
        terms.append(phrase("Crawford game") if wager.state.crawford else phrase("no cube"))
    else:
        terms.append(cube_phrase(value, None if owner is None else Side(owner)))
    return (
        said(joined(", ", terms + [phrase("Jacoby")] * settings.jacoby + [phrase("beavers")] * settings.beavers)) + "."
    )


def _value_for(side: Side) -> Phrase:
    return phrase("value for {side}", side=side)


def _chance_cells(lines: Sequence[Sequence[float]], rules: str) -> list[list[object]]:
    """A heading, and a row for each line."""
    cells = [
        [
            phrase("{side} wins", side=side) if kind is OutcomeKind.OIN else in_words_of(rules, kind),
            *(f"{chance:.1%}" for chance in chances),
        ]
        for side, kind, chances in chance_columns(lines)
    ]
    return [list(row) for row in zip(*cells, strict=True)]
