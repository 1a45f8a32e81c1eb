from uuid import uuid4

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import nardy_core as nardy
from nardy_core import batch
from nardy_core.cli._workload import random_stages

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path_factory):
    """`nardy play` keeps its games there, and those of a test are not the user's."""
    folder = tmp_path_factory.getbasetemp() / "data" / uuid4().hex
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture(scope="session")
def stages():
    """Rows and rolls from random games of every rule set, shuffled together."""
    played = [random_stages(rules.name, 12) for rules in nardy.RULE_SETS]
    rows, rolls = map(np.concatenate, zip(*played, strict=True))
    order = np.random.default_rng(1).permutation(len(rows))
    rows, rolls = rows[order], rolls[order]
    rows.flags.writeable = rolls.flags.writeable = False
    return rows, rolls


@pytest.fixture(scope="session")
def situations(stages):
    """Some of the stages as (position, roll), with no roll where dice are owed."""
    rows, rolls = stages
    pairs = zip(batch.unpack(rows[:1500]), rolls.tolist(), strict=False)
    return [(position, None if position.owed else tuple(roll)) for position, roll in pairs]
