"""Measure the computer players, as docs/strength.md and docs/performance.md give them.

python benchmarks/players.py levels
python benchmarks/players.py times
python benchmarks/players.py cube
"""

from dataclasses import replace
from time import perf_counter

import click
import numpy as np

from nardy_core import RULE_SETS, Position, bots
from nardy_core.table import Action, Game, Match, SeededDice, Settings

NAMES = [rules.name for rules in RULE_SETS]
LEVELS = range(1, 6)
POINTS = np.array([1, 2, 3, -1, -2, -3, 0])


class NeverDoubles(bots.Player):
    def _cube_decision(self, table, game):
        return replace(super()._cube_decision(table, game), doubles=False, answer=Action.TAKE)


class FixedThresholds(bots.Player):
    """Doubles when it expects from 0.4 to 1 point without the cube, and takes when it expects to lose at most 0.5."""

    def _cube_decision(self, table, game):
        decision = super()._cube_decision(table, game)
        expected = POINTS @ decision.chances * (1 - 2 * game.position.turn)
        return replace(decision, doubles=0.4 <= expected <= 1, answer=Action.TAKE if expected <= 0.5 else Action.DROP)


def tables_in_play(rules, matches):
    """Each match to 5, before every action of level 3 against itself."""
    for seed in range(matches):
        match = Match(Settings(rules, cube=True), length=5, dice=SeededDice(seed))
        while not match.is_over:
            yield match
            bots.Player(3).act(match)


def losses_by_level(rules, matches):
    """For each unforced play, what every level's choice gives up by the full search's values."""
    for match in tables_in_play(rules, matches):
        game = match.games[-1]
        if Action.PLAY in game.actions() and len(game.plays()) > 1:
            ranked = bots.rank_plays(game.position, game.to_play, "network", depth=2, prune=True, state=match)
            losses = {play: abs(ranked[0][1] - value) for play, value in ranked}
            yield [*(losses[bots.Player(level, seed=1)._play(match, game)] for level in LEVELS[:-1]), 0]


def matches_won(level, opponent, matches):
    player = bots.Player(level, seed=1)
    duels = [bots.duel(Position.start(name), player, opponent, games=matches, seed=1, match_length=5) for name in NAMES]
    return f"{np.mean([duel.win_rate for duel in duels]):.0%}"


@click.group()
def main():
    pass


@main.command()
@click.option("--matches", default=30, show_default=True, help="Of each rule set, in each duel.")
def levels(matches):
    losses = np.mean([line for name in NAMES for line in losses_by_level(name, 1)], axis=0)
    print("| Level | Loses in a play | Beats the heuristic | Beats level 1 |\n|---|---|---|---|")
    for level, loss in zip(LEVELS, losses, strict=True):
        shares = [matches_won(level, opponent, matches) for opponent in ("heuristic", bots.Player(1, seed=2))]
        print(f"| {level} | {loss:.4f} |", " | ".join(shares), "|", flush=True)


@main.command()
@click.option("--actions", default=500, show_default=True, help="To time in each rule set.")
def times(actions):
    print("| Rules | Median | 99 in 100 | Longest |\n|---|---|---|---|")
    for name in NAMES:
        player, spent = bots.Player(5), []
        player.act(Game(Settings(name, cube=True), white=0))  # The first call reads the weights.
        while len(spent) < actions:
            match = Match(Settings(name, cube=True), length=5, dice=SeededDice(len(spent)))
            while not match.is_over and len(spent) < actions:
                began = perf_counter()
                player.act(match)
                spent.append(perf_counter() - began)
        print(f"| `{name}` |", " | ".join(f"{1000 * s:.0f} ms" for s in np.percentile(spent, [50, 99, 100])), "|")


@main.command()
@click.option("--rules", default="classic", show_default=True)
@click.option("--games", default=20_000, show_default=True, help="In each duel.")
def cube(rules, games):
    for opponent in (FixedThresholds(3), NeverDoubles(3)):
        points = bots.duel(Position.start(rules), bots.Player(3), opponent, games=games, seed=1, match_length=0).points
        print(f"against {type(opponent).__name__}: {points.mean:+.3f} ± {points.error:.3f} a game", flush=True)


if __name__ == "__main__":
    main()
