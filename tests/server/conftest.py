import pytest

from serving import serving


@pytest.fixture(scope="package")
def server():
    with serving("--gnubg-port", 0) as started:
        yield started
