from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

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
