"""A bot's advice, as data and in words, for `nardy hint` and for `hint` in `nardy play`."""

from collections.abc import Sequence
from typing import NamedTuple

from nardy_core import OutcomeKind, Play, Position, Side, bots
from nardy_core._language import Phrase, joined, phrase, term
from nardy_core._values import Numbering, RollLike
from nardy_core.bots.internal import Stakes, accepts, is_network, rank_for, stakes_of
from nardy_core.cli._columns import columns
from nardy_core.cli._speech import said
from nardy_core.position.pictures import cube_phrase
from nardy_core.table import Action, Game, IllegalActionError, Match
from nardy_core.table.internal import latest_game, status_of_table

NETWORK_DEPTH = 2
USUALLY_LISTED = 5


class Advice(NamedTuple):
    play: Play
    value: float
    loss: float
    """What it gives up against the best play."""
    chances: list[float] | None
    """Only a network has any."""


def advise(position: Position, roll: RollLike | None, bot: bots.Bot, depth: int, stakes: Stakes | None) -> list[Advice]:
    """All the plays, the best first."""
    has_chances = is_network(bot)
    if stakes is None:
        judged = [(play, value, None) for play, value in bots.rank_plays(position, roll, bot, depth=depth)]
    else:
        plays, order, values, chances = rank_for(stakes, position, roll, bot, depth, prune=has_chances)
        judged = [(plays[at], float(values[at]), chances[at].tolist() if has_chances else None) for at in order]
    return [Advice(play, value, abs(judged[0][1] - value), chances) for play, value, chances in judged]


def table_hint(table: Game | Match, numbering: Numbering) -> str:
    """The full search's advice to whoever must act."""
    game = latest_game(table)
    position, actions = game.position, game.actions()
    if Action.PLAY in actions:
        advice = advise(position, game.to_play, "network", NETWORK_DEPTH, stakes_of(position, table))
        return plays_text(advice[:USUALLY_LISTED], numbering)
    if Action.DOUBLE in actions or Action.TAKE in actions:
        return cube_text(position, bots.cube_decision(position, table, depth=NETWORK_DEPTH))
    if Action.ACCEPT in actions:
        answer = Action.ACCEPT if accepts(table, "network", NETWORK_DEPTH) else Action.REFUSE
        return "  " + said(phrase("You should {act}.", act=answer))
    raise IllegalActionError(phrase("there is nothing to decide; {status}", status=status_of_table(table)))


def plays_text(advice: Sequence[Advice], numbering: Numbering) -> str:
    rows: list[list[object]] = [[term("column", "play"), _value_for(Side.WHITE), term("column", "loses")]]
    rows += [
        [play.notation(numbering), f"{value:+.3f}", f"{loss:.3f}" if at else ""]
        for at, (play, value, loss, _) in enumerate(advice)
    ]
    if chances := [one.chances for one in advice if one.chances]:
        rows = [row + cells for row, cells in zip(rows, _chance_cells(chances), strict=True)]
    return columns(rows)


def cube_text(position: Position, decision: bots.CubeDecision) -> str:
    sides = {"doubler": position.turn, "other": position.turn.opponent}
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
    answer = Action(decision.answer)
    if decision.doubles:
        verdict = phrase("{doubler} should double, and {other} should {act}.", act=answer, **sides)
    elif decision.no_double > decision.drop <= decision.take:
        verdict = phrase("{doubler} is too good to double. {other} should {act} a double.", act=answer, **sides)
    else:
        verdict = phrase("{doubler} should not double. {other} should {act} a double.", act=answer, **sides)
    return "\n\n".join([columns(_chance_cells([decision.chances])), columns(rows), said(verdict)])


def stakes_text(stakes: Stakes) -> str:
    settings, (value, owner), away = stakes.settings, stakes.cube, stakes.away
    terms = [
        phrase("White needs {white} and Black {black}", white=away[0], black=away[1]) if away else phrase("Money play")
    ]
    if stakes.is_crawford or not settings.cube:
        terms.append(phrase("Crawford game") if stakes.is_crawford else phrase("no cube"))
    else:
        terms.append(cube_phrase(value, None if owner is None else Side(owner)))
    return (
        said(joined(", ", terms + [phrase("Jacoby")] * settings.jacoby + [phrase("beavers")] * settings.beavers)) + "."
    )


def _value_for(side: Side) -> Phrase:
    return phrase("value for {side}", side=side)


def _chance_cells(lines: Sequence[Sequence[float]]) -> list[list[object]]:
    """A heading and a row for each. Wins include mars, and mars koks. A result that cannot come has no column."""
    cells: list[list[object]] = []
    for side in Side:
        for at, heading in enumerate([phrase("{side} wins", side=side), OutcomeKind.MARS, OutcomeKind.KOKS]):
            column = [sum(line[3 * side + at : 3 * side + 3]) for line in lines]
            if not at or any(column):
                cells.append([heading, *(f"{chance:.1%}" for chance in column)])
    if max(draws := [line[-1] for line in lines]) >= 0.0005:
        cells.append([OutcomeKind.DRAW, *(f"{chance:.1%}" for chance in draws)])
    return [list(row) for row in zip(*cells, strict=True)]
