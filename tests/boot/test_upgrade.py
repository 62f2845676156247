"""Installing over the last release keeps the settings and the evening in progress."""

from tests.boot import systems
from tests.boot.table import SETTINGS, Table

# The last release showed nothing without this. Being in /run, it is gone at the next boot.
LIGHT_THE_OLD_SCREEN = r"""
    mkdir /run/systemd/system/feltwork.service.d
    cd /run/systemd/system/feltwork.service.d
    printf '[Service]\nEnvironment=SDL_RENDER_DRIVER=opengles2\n' > screen.conf
    systemctl daemon-reload
"""


def test_a_hand_begun_on_the_last_release_is_finished_on_this_one(guest, release):
    guest.boot(systems.installed(release, "released", systems.released_source(), "--seats 2"))
    guest.run(LIGHT_THE_OLD_SCREEN)
    table = Table(guest)
    table.start(screen={"rotation": 180}, cards={"source": "screen"})
    table.seat_people(2)
    table.begin_hand()
    table.finish_hand(table.decide_by_button)
    table.tap("Next hand", then="Call 10")
    table.decide_by_button()
    settings, journal = guest.run(f"cat {SETTINGS}"), table.store.journal()
    guest.run("systemd-run --on-active=1 systemctl poweroff")
    guest.wait_until_off()

    systems.install(guest.disk, systems.this_source(), "--seats 2")
    guest.switch_on()
    table.see("Check")
    assert guest.run(f"cat {SETTINGS}") == settings
    assert table.store.journal()[: len(journal)] == journal
    installed = guest.run(
        "cd /opt/feltwork/lib/python3*/site-packages && find controller -name '*.py'"
    )
    assert set(installed.split()) == {
        str(path.relative_to(systems.ROOT)) for path in systems.ROOT.glob("controller/**/*.py")
    }
    table.finish_hand(table.decide_by_touch)
    assert table.store.hands_finished() == 2
