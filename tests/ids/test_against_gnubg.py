"""The GNU Backgammon program reads our XGIDs, and must answer with the GNU IDs that we write."""

import random
import re

import pytest

from gnubg_program import GNUBG, run_gnubg
from nardy_core import Side, ids
from nardy_core.cli._workload import random_stages


def random_state(rng, turn, roll):
    length, cube = rng.choice([0, 0, 7, 25]), rng.choice([1, 1, 2, 4])
    crawford = bool(length) and cube == 1 and rng.random() < 0.3
    return ids.MatchState(
        turn=turn,
        roll=rng.choice([None, (max(roll), min(roll))]),  # gnubg writes the larger die first.
        cube=cube,
        cube_owner=rng.choice(list(Side)) if cube > 1 else None,
        score=(length - 1 if crawford else rng.randrange(6), rng.randrange(6)),
        length=length,
        crawford=crawford,
        jacoby=not length and rng.random() < 0.5,
    )


def commands(position, state):
    # When the top player is on roll, gnubg swaps the players. The version marks the end of an answer.
    swap_back = "swap players\n" if position.turn == Side.BLACK else ""
    return f"set xgid {ids.xgid(position, state)}\n{swap_back}show board\nshow version\n"


@pytest.mark.skipif(GNUBG is None, reason="gnubg is not installed")
def test_gnubg_turns_our_xgids_into_our_gnu_ids():
    rng = random.Random(1)
    stages = rng.sample(random_stages("short", 20).calls(), 200)
    cases = [(position, random_state(rng, position.turn, roll)) for position, roll in stages]
    script = "".join(commands(*case) for case in cases)
    printed = run_gnubg(script)
    answers = re.findall(
        r"Position ID: (\S+)\s+Match ID +: (\S+)(?:(?!Position ID).)*?GNU Backgammon \d", printed, re.S
    )
    assert [":".join(answer) for answer in answers] == [ids.gnu_id(*case) for case in cases]
    assert [ids.read(":".join(answer)) for answer in answers] == cases
