"""A bot's advice, as data and in words, for `nardy hint` and for `hint` in `nardy play`."""

from collections.abc import Sequence
from typing import NamedTuple

from nardy_core import Play, Position, Side, bots
from nardy_core._values import RollLike
from nardy_core.bots.internal import Stakes, accepts, due_roll, is_network, rank_for, stakes_of
from nardy_core.cli._columns import columns
from nardy_core.table import Action, Game, IllegalActionError, Match
from nardy_core.table.internal import latest_game

NETWORK_DEPTH = 2
USUALLY_LISTED = 5
_RESULTS = ("win", "mars", "koks")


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


def table_hint(table: Game | Match) -> str:
    """The full search's advice to whoever must act."""
    game = latest_game(table)
    position, actions = game.position, game.actions()
    if Action.PLAY in actions:
        advice = advise(position, due_roll(game), "network", NETWORK_DEPTH, stakes_of(position, table))
        return plays_text(advice[:USUALLY_LISTED])
    if Action.DOUBLE in actions or Action.TAKE in actions:
        return cube_text(position, bots.cube_decision(position, table, depth=NETWORK_DEPTH))
    if Action.ACCEPT in actions:
        return f"  You should {'accept' if accepts(table, 'network', NETWORK_DEPTH) else 'refuse'}."
    raise IllegalActionError(f"there is nothing to decide; {table.status}")


def plays_text(advice: Sequence[Advice]) -> str:
    rows = [["play", "value for White", "loses"]]
    rows += [
        [str(play), f"{value:+.3f}", f"{loss:.3f}" if at else ""] for at, (play, value, loss, _) in enumerate(advice)
    ]
    if chances := [one.chances for one in advice if one.chances]:
        rows = [row + cells for row, cells in zip(rows, _chance_cells(chances), strict=True)]
    return columns(rows)


def cube_text(position: Position, decision: bots.CubeDecision) -> str:
    doubler, other = position.turn.name.title(), position.turn.opponent.name.title()
    answered = "beaver" if decision.answer == Action.BEAVER else "take"
    values = {"no double": decision.no_double, f"double, {answered}": decision.take, "double, drop": decision.drop}
    rows = [["cube", f"value for {doubler}"], *([name, f"{value:+.3f}"] for name, value in values.items())]
    if decision.doubles:
        verdict = f"{doubler} should double, and {other} should {decision.answer}."
    else:
        deed = "is too good to double" if decision.no_double > decision.drop <= decision.take else "should not double"
        verdict = f"{doubler} {deed}. {other} should {decision.answer} a double."
    return "\n\n".join([columns(_chance_cells([decision.chances])), columns(rows), verdict])


def stakes_text(stakes: Stakes) -> str:
    settings, (value, owner) = stakes.settings, stakes.cube
    terms = ["White needs {} and Black {}".format(*stakes.away) if stakes.away else "Money play"]
    if stakes.is_crawford or not settings.cube:
        terms.append("Crawford game" if stakes.is_crawford else "no cube")
    else:
        terms.append(f"cube at {value}, {'centred' if owner is None else 'with ' + Side(owner).name.title()}")
    return ", ".join(terms + ["Jacoby"] * settings.jacoby + ["beavers"] * settings.beavers) + "."


def _chance_cells(lines: Sequence[Sequence[float]]) -> list[list[str]]:
    """A heading and a row for each. Wins include mars, and mars koks. A result that cannot come has no column."""
    results = {
        (side, result): [sum(line[3 * side + at : 3 * side + 3]) for line in lines]
        for side in Side
        for at, result in enumerate(_RESULTS)
    }
    cells = [
        [f"{side.name.title()} wins" if result == "win" else result, *(f"{chance:.1%}" for chance in column)]
        for (side, result), column in results.items()
        if result == "win" or any(column)
    ]
    if max(draws := [line[-1] for line in lines]) >= 0.0005:
        cells.append(["draw", *(f"{chance:.1%}" for chance in draws)])
    return [list(row) for row in zip(*cells, strict=True)]
