import pygame
import pytest

from display.window import Window


@pytest.fixture
def open_window():
    """Opens a window on a scene, with its first frame drawn and SDL's own events gone."""
    windows = []

    def opened(scene, size=(800, 480), **options):
        windows.append(Window(size, **options))
        pygame.event.clear()
        windows[-1].show(scene)
        windows[-1].draw(0)
        return windows[-1]

    yield opened
    for window in windows:
        window.close()
