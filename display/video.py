"""Starts SDL's video, and refuses to draw where nobody can see."""

import os

import pygame

_UNSEEN = ("offscreen", "dummy", "evdev")
_HINTS = {
    # X11 takes just the patches that changed; through OpenGL, SDL presents whole frames.
    "x11": {"SDL_FRAMEBUFFER_ACCELERATION": "0"},
    # Left to choose, SDL pairs an OpenGL ES context with its desktop OpenGL renderer on a system
    # without libGL, and every pixel is black.
    "KMSDRM": {"SDL_RENDER_DRIVER": "opengles2"},
}


class NoScreenError(Exception):
    pass


def video_driver() -> str | None:
    """The driver that SDL uses here, such as "x11" or "KMSDRM", or None if none starts."""
    if pygame.display.get_init():
        return pygame.display.get_driver()
    try:
        pygame.display.init()
        return pygame.display.get_driver()
    except pygame.error:
        return None
    finally:
        pygame.display.quit()


def is_visible(driver: str | None) -> bool:
    return driver is not None and driver not in _UNSEEN


def start_video(fullscreen: bool) -> None:
    """A window may be unseen if SDL_VIDEODRIVER asks for that, as tests do. A real table never."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_screen(str(error)) from None
    driver = pygame.display.get_driver()
    if not is_visible(driver) and (fullscreen or os.environ.get("SDL_VIDEODRIVER") != driver):
        pygame.display.quit()
        raise no_screen(f"SDL is on its {driver!r} driver, which shows nothing")
    for name, value in _HINTS.get(driver, {}).items():
        os.environ.setdefault(name, value)


def no_screen(cause: str) -> NoScreenError:
    return NoScreenError(
        f"There is no screen to draw on: {cause}. Unset SDL_VIDEODRIVER if it is set. On a "
        "desktop, start from a terminal there. On a Pi without one, check the screen's cable, "
        "install libdrm2, libgbm1, libegl1 and libgles2, and join the video, render and input "
        "groups."
    )
