import pytest
from click.testing import CliRunner

from nardy_core import records
from nardy_core.cli import main
from nardy_core.records.formats import cutting


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def save(content, name="record.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, **options: list(records.read(saved(content), **options))


@pytest.fixture
def nardy():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def small_pieces(monkeypatch):
    """Make small files fall into many pieces and tasks."""
    return lambda size: monkeypatch.setattr(cutting, "PIECE_BYTES", size)
