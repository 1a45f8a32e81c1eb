"""Each CPU path that this machine can run."""

import pytest

from nardy_core.engine.cpu import PATHS

from .fresh_process import printed_by, run_python

FINGERPRINT = """
from hashlib import sha256
from nardy_core import actions
from nardy_core.engine.cpu import PATH

digest = sha256()
for rules in nardy.RULE_SETS:
    rows, rolls = random_stages(rules.name, 100)
    digest.update(batch.successors(rows, rolls)[0])
    digest.update(batch.count(rows, rolls))
    digest.update(actions.mask(rows, rolls))
    digest.update(bots.network(rows[::10]))
    digest.update(bots.heuristic(rows))
    digest.update(bots.chances(rows[::1000], depth=1))
    digest.update(bots.choose(rows[::10], rolls[::10]))
    digest.update(batch.playouts(rows[::50], seed=1))
print(PATH, digest.hexdigest())
"""
# It is the same on every platform. After new weights, or a change to the order of plays, put the new one here.
SIGNATURE = "0fc1490a920aa76d8817d2d7745b50e0ee4539c6d2fe67526589753c04e8d28e"


@pytest.mark.parametrize("path", PATHS)
def test_every_build_gives_the_recorded_bytes(path):
    assert printed_by(FINGERPRINT, NARDY_CPU=path) == [path, SIGNATURE]


def test_an_unknown_build_is_refused_with_the_known_ones():
    run = run_python("-c", "import nardy_core", NARDY_CPU="z80")
    assert f"NARDY_CPU must be {' or '.join(PATHS)} on this machine, not 'z80'" in run.stderr
