"""What the manual's install page promises the owner of a home table."""

import pytest

from tests.boot.guest import wait_for
from tests.boot.table import SETTINGS

CORNERS = ("Top left", "Top right", "Bottom left", "Bottom right")


def test_the_table_starts_with_no_mouse_pointer_and_no_error(home):
    home.start()
    home.see("Pick a game")
    # A screenshot leaves out the pointer, which has a plane of its own.
    planes = home.guest.run("grep -h -A2 ^plane /sys/kernel/debug/dri/0/state").split()
    assert [word != "fb=0" for word in planes if word.startswith("fb=")] == [True, False]
    log = home.guest.run(f"journalctl _SYSTEMD_INVOCATION_ID={home.service('InvocationID')}")
    assert "error" not in log.lower()


def test_sound_comes_from_the_usb_speaker_and_not_the_first_card(home):
    recording = home.guest.folder / "speaker.wav"
    home.start(cards={"source": "screen"})
    before = recording.stat().st_size + 44  # A WAV file's header is not silence.
    home.begin_hand()
    wait_for("a sound", lambda: any(recording.read_bytes()[before:]))


def test_doctor_passes_and_sees_every_button_and_corner(home):
    guest = home.guest
    guest.run("(feltwork doctor --live; echo ended with $?) > /tmp/doctor.log 2>&1 &")

    def said():
        return guest.run("cat /tmp/doctor.log")

    for corner in CORNERS:
        home.tap(corner, until=lambda corner=corner: corner in said())
    for seat in (1, 2):
        for button in ("left", "middle", "right", "peek"):
            home.insist(
                lambda seat=seat, button=button: home.press(seat, button),
                lambda name=f"Seat {seat}'s {button} button": name in said(),
            )
    home.tap("Done", until=lambda: "ended with" in said())
    assert "ended with 0" in said()


def test_doctor_fails_when_nothing_reaches_the_screen(home):
    """Without libGL, SDL's OpenGL renderer draws only black, and reports no error."""
    wrong = "SDL_RENDER_DRIVER=opengl XDG_CONFIG_HOME=/etc XDG_DATA_HOME=/var/lib"
    doctor = f"sudo -u feltwork env {wrong} /opt/feltwork/bin/feltwork doctor"
    assert "FAIL Screen: Nothing reaches the screen" in home.guest.run(doctor, status=1)


def test_alt_f2_ends_the_game_and_gives_a_login(home):
    guest = home.guest

    def console_says(words):
        wait_for(f"{words!r} on the console", lambda: words in guest.run("cat /dev/vcs1"))

    home.start()
    home.see("Pick a game")
    guest.press_keys("alt", "f2")
    home.see("table login")
    assert home.service("ActiveState") == "inactive"
    home.type("pi\n")
    console_says("Password:")
    home.type("raspberry\n")
    console_says("pi@table")
    home.type("sudo systemctl start feltwork\n")
    home.see("Pick a game")
    wait_for(
        "the login to end",
        lambda: "tty1" not in guest.run("grep -rh ^TTY= /run/systemd/sessions", None),
    )
    home.tap("Options", then="Switch off")


def test_a_table_that_cannot_start_says_why_and_starts_once_that_is_mended(home):
    home.configure(screen={"colour": "green"})
    home.guest.run("systemctl start --no-block feltwork")
    home.see("The table cannot start")
    home.see("screen.colour")
    home.guest.run(f"sed -i /^colour/d {SETTINGS}")
    home.see("Pick a game")


def test_a_second_battery_clock_sets_the_time(home):
    """As a DS3231 is on a Pi 5."""
    guest = home.guest
    if "not found" in guest.run("modinfo rtc-ds1307", None):
        pytest.skip("this kernel has no driver for a DS3231")
    guest.call("fit_clock", [0x00, 0x30, 0x12, 0x01, 0x15, 0x06, 0x43])
    wait_for("the clock's time", lambda: guest.run("date -u +'%F %H'") == "2043-06-15 12\n")
    guest.pull_plug()


def test_the_menu_switches_the_table_off(home):
    home.start()
    home.tap("Options", then="Switch off")
    home.tap("Switch off", then="Switch the table off?")
    home.switch_off("Switch off")
