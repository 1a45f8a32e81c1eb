"""Measure the Advisor's rollouts, as the tables of docs/strength.md and docs/openings.md.

PYTHONPATH=tests python benchmarks/rollouts.py gnubg
PYTHONPATH=tests python benchmarks/rollouts.py search --rules classic
PYTHONPATH=tests python benchmarks/rollouts.py openings --rules classic
"""

import re
import resource
from math import hypot
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import click
import numpy as np

from gnubg_program import run_gnubg
from nardy_core import Position, Side, batch, bots, ids
from nardy_core.position import ROLL_CHANCES
from nardy_core.table import MatchState

HOLDING = Position.parse("short 13:2,8:3,6:5,5:3,4:2/18:2,13:3,8:2,6:4,5:2,4:2 w")
RACE = Position.parse("short 10,8:2,6:4,5:3,4:3,3:2/11,9:2,7,6:4,5:3,4:2,3:2 w")
BLITZ = Position.parse("short 24:2,13:4,8:2,6:3,3:2,1:2/bar:2,13:5,8:3,6:5 w")
ACE_POINT = Position.parse("short 6:3,5:3,4:3,3:3,2:3/24:2,6:3,5:3,4:3,3:2,2:2 w")
BEAR_OFF = Position.parse("short 6:2,5:2,4:2,2:2/6:3,5:2,4:2,3 w")
DECISIONS = [
    ("Holding game", HOLDING, MatchState()),
    ("Holding game", HOLDING, MatchState(length=7, score=(2, 4))),
    ("Race", RACE, MatchState()),
    ("Race", RACE, MatchState(length=5, score=(3, 1))),
    ("Blitz", BLITZ, MatchState(jacoby=True)),
    ("Blitz", BLITZ, MatchState(length=7, score=(2, 2))),
    ("Blitz", BLITZ, MatchState(length=5, score=(1, 3))),
    ("Ace-point game", ACE_POINT, MatchState(cube=2, cube_owner=Side.WHITE)),
    ("Ace-point game", ACE_POINT, MatchState(length=11, score=(2, 2))),
    ("Bear-off", BEAR_OFF, MatchState(cube=2, cube_owner=Side.WHITE)),
    ("Bear-off", BEAR_OFF, MatchState(length=7, score=(1, 3), cube=2, cube_owner=Side.WHITE)),
]
VALUE_AND_ERROR = re.compile(r"CF +(\S+)\n.*CF +(\S+)\]")


def write_our_match_equities(path, longest=15):
    """In GNU Backgammon's format."""

    def row(equities):
        return "<row>" + "".join(f"<me>{equity:.6f}</me>" for equity in equities) + "</row>"

    aways = range(1, longest + 1)
    before = "".join(row(bots.match_equity(away, other) for other in aways) for away in aways)
    after = row(bots.match_equity(away, 1, post_crawford=True) for away in aways)
    path.write_text(
        f"<met><info><name>nardy_core</name><description>Ours</description><length>{longest}</length></info>"
        f'<pre-crawford-table type="explicit">{before}</pre-crawford-table>'
        f'<post-crawford-table type="explicit" player="both">{after}</post-crawford-table></met>'
    )


def gnubg_rollout(position, state, games, table):
    """The values of no double and of a take, each with its error; and the seconds. It plays as deep as we do."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    printed = run_gnubg(
        f'set matchequitytable "{table}"\n'
        "set player 0 human\nset threads 1\nset output mwc off\nset beavers 0\nnew game\n"
        f"set gnubgid {ids.gnu_id(position, state)}\nset rollout seed 1\nset rollout trials {games}\n"
        "set rollout truncation enable off\nset rollout cubedecision plies 1\n"
        "hint\ncmark cube set rollout\nanalyse rollout cube\nhint\n",
        None,
    )
    no_double, take = (tuple(map(float, found)) for found in VALUE_AND_ERROR.findall(printed)[-2:])
    return no_double, take, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def stakes_of(state):
    score = "{}-{} to {}".format(*state.score, state.length) if state.length else "money"
    return score + ", Jacoby" * state.jacoby + f", cube at {state.cube}" * (state.cube > 1)


@click.group()
def main():
    pass


@main.command()
@click.option("--games", default=648, show_default=True, help="In each of GNU Backgammon's rollouts.")
def gnubg(games):
    """What doubling gains against not doubling, by both programs' full rollouts with one match equity table."""
    table = Path(click.get_current_context().with_resource(TemporaryDirectory()), "ours.xml")
    write_our_match_equities(table)
    print("| Position | Stakes | Ours | Seconds | GNU Backgammon | Seconds | Errors apart |\n" + "|---" * 7 + "|")
    for name, position, state in DECISIONS:
        began = process_time()
        ours = bots.Advisor(rollout="full").cube(position, state)
        spent, gain = process_time() - began, min(ours.take, 1) - ours.no_double
        (no_double, held_error), (take, take_error), their_time = gnubg_rollout(position, state, games, table)
        # It gives no error for the difference. The two lines' errors are taken for independent, which overstates it.
        theirs, their_error = min(take, 1) - no_double, hypot(held_error, take_error * (take < 1))
        apart = abs(gain - theirs) / (hypot(ours.error, their_error) or 1)
        cells = f"{gain:+.3f} ± {ours.error:.3f}", f"{spent:.1f}", f"{theirs:+.3f} ± {their_error:.3f}"
        print(f"| {name} | {stakes_of(state)} |", " | ".join(cells), f"| {their_time:.0f} | {apart:.1f} |", flush=True)


def unforced_stages(rules, count):
    pool, met = bots.Pool(Position.start(rules), count, games=count, seed=1), []
    while pool:
        has_choice = batch.count(pool.rows, pool.rolls) > 1
        met += zip(batch.unpack(pool.rows[has_choice]), pool.rolls[has_choice].tolist(), strict=True)
        pool.step(pool.choose("network"))
    chosen = (met[nth] for nth in np.random.default_rng(1).choice(len(met), count, replace=False))
    return [(position, None if position.owed else roll) for position, roll in chosen]


@main.command()
@click.option("--rules", default="classic", show_default=True)
@click.option("--plays", default=200, show_default=True)
@click.option("--threads", default=1, show_default=True)
def search(rules, plays, threads):
    """What depth 2 loses against full rollouts. One rollout names the best play, and another measures its lead."""
    losses = []
    for position, roll in unforced_stages(rules, plays):
        searched = bots.Advisor().plays(position, roll)[0].play
        best, loss = bots.Advisor(rollout="full", threads=threads).plays(position, roll)[0].play, 0
        if best != searched:
            again = bots.Advisor(rollout="full", seed=1, threads=threads).plays(position, roll)
            by_play = {advice.play: advice.loss for advice in again}
            loss = by_play[searched] - by_play[best]
        losses.append(loss)
    print(f"{np.mean(losses):.4f} ± {np.std(losses, ddof=1) / plays**0.5:.4f} points a play")


@main.command()
@click.option("--rules", default="classic", show_default=True)
@click.option("--threads", default=1, show_default=True)
def openings(rules, threads):
    """Nearly every first play is forced, so these are White's second, once both sides have moved 24/17."""
    position = Position.start(rules).play("24/17", "6-1").play("24/17", "6-1")
    print("| Roll | Best | Next best | Loses |\n|---|---|---|---|")
    for roll in ROLL_CHANCES:
        best, *others = bots.Advisor(rollout="full", threads=threads).plays(position, roll)
        rival = f"`{others[0].play}` | {others[0].loss:.3f} ± {others[0].error:.3f}" if others else "|"
        print(f"| {roll[0]}-{roll[1]} | `{best.play}` | {rival} |", flush=True)


if __name__ == "__main__":
    main()
