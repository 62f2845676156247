import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from hardware.faults import HardwareError
from hardware.pi import install
from hardware.pi.system import ExitStatus, Watchdog, file_system_of
from tests.hardware import wiring_pictures


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit, command = tmp_path / "feltwork.service", f"{install.ENVIRONMENT}/bin/feltwork"
    text = (install.FILES / unit.name).read_text()
    assert f"ExecStart={command} run" in text
    unit.write_text(text.replace(command, shutil.which("true")))  # It must exist to be verified.
    clock = shutil.copy(install.FILES / "feltwork-clock@.service", tmp_path)
    verify = ["systemd-analyze", "verify", unit, clock]
    verdict = subprocess.run(verify, capture_output=True, text=True)
    assert verdict.returncode == 0
    assert "feltwork" not in verdict.stdout + verdict.stderr


@pytest.mark.skipif(not shutil.which("sh"), reason="this system has no POSIX shell")
@pytest.mark.parametrize(
    ("ending", "asked"),
    [
        (ExitStatus.POWER_OFF, "poweroff"),
        (ExitStatus.LOG_IN, "start getty@tty1"),
        (ExitStatus.FAILED, ""),
    ],
)
def test_the_unit_acts_on_how_the_table_ended_or_else_starts_it_again(ending, asked):
    unit = (install.FILES / "feltwork.service").read_text()
    scripts = "\n".join(re.findall(r"^ExecStopPost=.* '(.*)'$", unit, re.MULTILINE))
    script = scripts.replace("$$", "$").replace("systemctl --no-block", "echo")
    environment = {"EXIT_STATUS": str(ending.value), "PATH": ""}
    said = subprocess.check_output([shutil.which("sh"), "-c", script], env=environment, text=True)
    assert said.strip() == asked
    (final,) = re.findall(r"^RestartPreventExitStatus=(.*)", unit, re.MULTILINE)
    assert (str(ending.value) in final.split()) == bool(asked)


def test_every_shipped_file_is_installed_and_a_running_table_is_stopped_first():
    script = "\n".join(each for step in install.plan(Path(), 2, True) for each in step.commands)
    assert all(f"{path}" in script for path in install.FILES.iterdir())
    assert script.index("systemctl stop feltwork") < script.index("pip install")
    assert "rm -f /etc/systemd/system/getty@tty1.service.d/autologin.conf" in script


def test_a_32_bit_system_is_refused_in_plain_words(monkeypatch):
    monkeypatch.setattr("sys.maxsize", 2**31 - 1)
    with pytest.raises(HardwareError, match="needs a 64-bit system"):
        install.check_machine()


def test_only_raspberry_pi_os_gets_lgpio_and_i2c_and_an_odd_folder_is_quoted():
    def script(pi_os):
        steps = install.plan(Path("/home/a b"), 2, pi_os)
        return "\n".join(command for step in steps for command in step.commands)

    for words in ("python3-lgpio", "raspi-config"):
        assert words in script(pi_os=True)
        assert words not in script(pi_os=False)
    assert "'/home/a b'" in script(pi_os=True)


@pytest.mark.skipif(not shutil.which("sh"), reason="this system has no POSIX shell")
def test_a_step_that_fails_stops_there_and_shows_why(tmp_path):
    step = install.InstallStep("Try", ("echo no space left; false", f"touch {tmp_path}/later"))
    with pytest.raises(HardwareError, match="failed:\nno space left"):
        install.carry_out(step)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("sh"), reason="this system has no POSIX shell")
@pytest.mark.parametrize("may_enter", [True, False])
def test_the_installed_command_leaves_a_folder_that_its_user_may_not_enter(tmp_path, may_enter):
    sudo = tmp_path / "sudo"
    sudo.write_text(f'#!/bin/sh\n[ "$3" = test ] && exit {0 if may_enter else 1}\npwd -P\n')
    sudo.chmod(0o755)
    folder = subprocess.check_output(
        ["sh", install.FILES / "feltwork", "doctor"],
        cwd=tmp_path,
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        text=True,
    )
    assert Path(folder.strip()) == (tmp_path.resolve() if may_enter else Path("/"))


@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="this system has no Unix sockets")
def test_the_watchdog_is_fed_now_and_then_and_survives_systemd_going_away(monkeypatch):
    # pytest's own folders can be too long a name for a socket.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        watchdog = Watchdog()
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.bind(f"{folder}/notify")
            systemd.setblocking(False)
            for now in (0, 0.1, 5):
                watchdog.feed(now)
            assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1\nWATCHDOG=1"] * 2
            with pytest.raises(BlockingIOError):
                systemd.recv(99)
        watchdog.feed(10)


@pytest.mark.parametrize(
    ("folder", "kind"), [("/srv/a", "overlay"), ("/srv/my data/a", "ext4"), ("/srv/my", "overlay")]
)
def test_a_folder_is_on_the_deepest_and_latest_mount_above_it(folder, kind):
    mounts = "/dev/a / ext4 rw\n/dev/b /srv/my\\040data ext4 rw\nroot / overlay rw\n"
    assert file_system_of(Path(folder), mounts) == kind


@pytest.mark.parametrize("seats", range(1, 10))
def test_no_wire_goes_to_a_pin_that_the_panels_plug_covers(seats):
    assert not wiring_pictures.header_wires(seats).keys() & {2, 4, 6}


def test_every_input_of_the_coin_gate_is_tied():
    names = wiring_pictures.HC4538.split()
    inputs = {name for name in names if name[1:] in ("A", "B", "RESET")}
    assert len(inputs) == 6
    assert inputs <= wiring_pictures.COIN_GATE.keys()


def test_the_wiring_pictures_show_the_shipped_settings():
    manual = "".join(page.read_text("utf-8") for page in wiring_pictures.FOLDER.parent.glob("*.md"))
    for path, picture in wiring_pictures.pictures().items():
        assert path.read_text(encoding="utf-8") == picture, wiring_pictures.__doc__
        assert f"wiring/{path.name}" in manual
