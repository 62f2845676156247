import pytest
from click.testing import CliRunner

from controller.commands import main
from tests.controller.sitting import sitting


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test may read or change the folders of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def table(tmp_path):
    with sitting(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def feltwork():
    def run(*arguments, **more):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **more)

    return run
