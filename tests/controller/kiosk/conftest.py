import pytest

from tests.controller.kiosk.arcade import arcade


@pytest.fixture
def kiosk(tmp_path):
    with arcade(tmp_path) as opened:
        yield opened
