import pytest

from display.window import Window


@pytest.fixture(autouse=True)
def nothing_is_painted(monkeypatch):
    """These tests read scenes, and painting them would take most of their time."""
    monkeypatch.setattr(Window, "draw", lambda window, now: False)
