import pytest
from click.testing import CliRunner

from controller.commands import main
from tests.controller.sitting import sitting


@pytest.fixture(autouse=True)
def _in_own_home(own_home):
    """No test may read or change the folders of whoever runs it."""


@pytest.fixture
def table(tmp_path):
    with sitting(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def feltwork():
    def run(*arguments, **more):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **more)

    return run
