import pytest

from controller.fleet.temporary_server import INITDB, postgres
from tests.controller.fleet.floor import Floor, hurry
from tests.controller.fleet.office import office_of


@pytest.fixture(scope="session")
def shared_server():
    if not INITDB:
        pytest.skip("PostgreSQL is not installed: apt-get install postgresql")
    with postgres(fsync="off", log_statement="all") as server:
        yield server


@pytest.fixture
def database(shared_server):
    shared_server.start()  # The last test may have left it down.
    return shared_server


@pytest.fixture
def floor(database, tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)
    return Floor(database, tmp_path)


@pytest.fixture
def office(floor):
    with office_of(floor) as opened:
        yield opened
