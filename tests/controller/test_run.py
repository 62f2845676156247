import os
import socket
import subprocess
import sys

import pytest

from hardware.simulated.seats import SimulatedSeats
from tests.controller.test_workshop import feltwork, no_pins, table

BY_TOUCH = "[buttons]\nseats = []\n"
IN_A_WINDOW = "[screen]\nfullscreen = false\nsize = [800, 480]\n"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        pytest.param("", "This machine has no GPIO pins", marks=no_pins),
        (BY_TOUCH, "There is no screen to draw on"),
        ('[cards]\nsource = "reader"', "Teach it one: `feltwork enrol`"),
    ],
)
def test_it_says_plainly_what_the_machine_lacks(tmp_path, settings, cause):
    result = feltwork("run", *table(tmp_path, settings))
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_lamps_go_off_even_if_the_table_crashes(tmp_path, monkeypatch):
    seats = SimulatedSeats(9)

    def light_a_lamp_and_crash(*_):
        seats.buttons.light(frozenset({0}))
        seats.buttons.poll(0)
        assert seats.lamp(0)
        raise ZeroDivisionError

    monkeypatch.setattr("controller.commands.run.open_buttons", lambda _: seats.buttons)
    monkeypatch.setattr("controller.commands.run.run_in_real_time", light_a_lamp_and_crash)
    with pytest.raises(ZeroDivisionError):
        feltwork("run", *table(tmp_path, IN_A_WINDOW))
    assert not seats.lamp(0)


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_it_feeds_the_watchdog_and_ends_cleanly_when_asked_to(tmp_path):
    name = f"feltwork-test-{os.getpid()}"
    command = [sys.executable, "-c", "from controller.commands import main; main()", "run"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        options = table(tmp_path, BY_TOUCH + IN_A_WINDOW)
        environment = os.environ | {"NOTIFY_SOCKET": f"@{name}"}
        with subprocess.Popen([*command, *options], env=environment) as process:
            try:
                assert systemd.recv(64) == b"READY=1\nWATCHDOG=1"
            finally:
                process.terminate()
    assert process.returncode == 0
