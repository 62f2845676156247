"""Says on a table's own screen why it cannot start, since its owner may have no other."""

import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from controller.settings.screen import Screen
from controller.system.errors import UserError
from display.events import TouchDown
from display.scene import Button, Scene, Sheet, Target, Text, Tone
from display.window import Window
from hardware.pi.system import ExitStatus

RETRY_SECONDS = 15
_LOOK_SECONDS = 0.025
_OWN_CONSOLE, _CONSOLE_IN_FRONT = Path("/dev/tty"), Path("/sys/class/tty/tty0/active")
_OFF, _AGAIN = Target("failure", "switch off"), Target("failure", "try again")
_HOW_TO_LOG_IN = "To log in, plug in a keyboard and press Alt+F2."


def show_failure(reason: str, screen: Screen, public: bool) -> ExitStatus | None:
    """Returns what was asked for, or None when it is time to try again.

    A `public` screen is a kiosk's, and offers its customers nothing.
    """
    until = time.monotonic() + RETRY_SECONDS
    title = "Out of service" if public else "The table cannot start"
    advice = f"It tries again every {RETRY_SECONDS} seconds. {'' if public else _HOW_TO_LOG_IN}"
    try:
        window = replace(screen, output=Screen().output).open()  # The chosen one may be the fault.
    except UserError:
        return _wait_on_console(f"{title}\n\n{reason}\n\n{advice}\n", until)
    buttons = (Button("Switch off", _OFF), Button("Try again", _AGAIN, Tone.PRIMARY))
    rows = (Text(reason),), (Text(advice, Tone.QUIET),)
    with closing(window):
        window.show(Scene(sheet=Sheet(title, rows, () if public else buttons)))
        return _wait_in_window(window, until)


def _wait_in_window(window: Window, until: float) -> ExitStatus | None:
    asked: list[ExitStatus | None] = []
    window.on_login_key = lambda: asked.append(ExitStatus.LOG_IN)
    while not asked and time.monotonic() < until:
        for event in window.events():
            if isinstance(event, TouchDown) and event.target in (_OFF, _AGAIN):
                asked.append(ExitStatus.POWER_OFF if event.target == _OFF else None)
        window.draw(time.monotonic())
        time.sleep(_LOOK_SECONDS)
    return asked[0] if asked else None


def _wait_on_console(text: str, until: float) -> ExitStatus | None:
    """The kernel handles Alt+F2 here. Watch for it, or a restart would take the screen back."""
    with suppress(OSError):
        _OWN_CONSOLE.write_text(f"\033[H\033[J{text}", encoding="utf-8", errors="replace")
        while time.monotonic() < until:
            if _CONSOLE_IN_FRONT.read_text().strip() != "tty1":
                return ExitStatus.LOG_IN
            time.sleep(_LOOK_SECONDS)
    return None
