import re

import pygame
import pytest
from msgspec.structs import replace

from controller.settings import Settings, load_settings
from controller.settings.screen import Screen
from controller.setup import checks
from controller.setup.live_test import LiveTest
from controller.system.errors import UserError
from display.scene import Target
from engine.cards import DECK, format_cards, parse_cards, rank_of, suit_of
from hardware.cards.decks import DECKS_FILE, Decks, decks_text, load_decks
from hardware.cards.devices import CardDevices
from hardware.seats import Key
from hardware.simulated.card_devices import STRANGE_TAG, TAGS
from hardware.simulated.pn532 import SimulatedPn532
from hardware.simulated.seats import SimulatedSeats
from hardware.wiring import standard_wiring
from tests.controller.commands.running import feltwork, no_pins, table
from tests.firmware.pico import ROOT, pico
from tests.hardware.bench import on_a_pty


@pytest.mark.parametrize("seats", [0, 2, 9])
def test_init_writes_the_shipped_settings_and_its_comments_are_the_defaults(tmp_path, seats):
    path = tmp_path / "new" / "settings.toml"
    shipped = Settings(cards=CardDevices("unread"), buttons=standard_wiring(seats))
    assert feltwork("init", "home", "--seats", seats, "--config", path).exit_code == 0
    assert load_settings(path) == shipped
    path.write_text(re.sub(r"^# (\w+ = )", r"\1", path.read_text(), flags=re.MULTILINE))
    assert replace(load_settings(path), screen=Screen(), buttons=shipped.buttons) == shipped


def test_init_overwrites_nothing(tmp_path):
    path = table(tmp_path, "# mine")[1]
    result = feltwork("init", "kiosk", "--config", path)
    assert (result.exit_code, path.read_text()) == (2, "# mine")
    assert "already there" in result.stderr


def test_a_dry_run_prints_the_installation_and_a_wrong_folder_is_refused(tmp_path):
    assert "init home --seats 5" in feltwork("install", ROOT, "--dry-run", "--seats", 5).stdout
    assert "not a copy of Feltwork" in feltwork("install", tmp_path, "--dry-run").stderr


def enrol_passing(folder, tags, monkeypatch, *words):
    """The person starts to pass cards once asked to."""
    monkeypatch.setattr("firmware.pn532._POLL_MS", 0)
    monkeypatch.setattr("controller.setup.enrolling.POLL_SECONDS", 0)
    chip = SimulatedPn532()
    for tag in tags:
        chip.pass_card(tag)
    chip.passing[:0] = [""] * 5
    with on_a_pty(chip) as port:
        return feltwork("enrol", *words, *table(folder, f'[cards]\nreader_port = "{port}"'))


def test_a_deck_is_taught_in_one_pass_and_a_card_shown_twice_is_refused(tmp_path, monkeypatch):
    tags = [TAGS[card] for card in sorted(DECK, key=lambda card: (suit_of(card), rank_of(card)))]
    result = enrol_passing(tmp_path, [*tags[:3], *tags[1:2], *tags[3:]], monkeypatch, "blue")
    assert "already the 3♣. Pass the 5♣" in result.stderr
    assert load_decks(tmp_path).tags == {"blue": TAGS}


def test_one_lost_card_is_replaced(tmp_path, monkeypatch):
    (tmp_path / DECKS_FILE).write_text(decks_text(Decks({"main": TAGS})))
    enrol_passing(tmp_path, [STRANGE_TAG], monkeypatch, "--replace", "Qh")
    assert load_decks(tmp_path).tags == {"main": TAGS | {parse_cards("Qh")[0]: STRANGE_TAG}}


def test_decks_are_imported_listed_and_forgotten(tmp_path):
    rows, options = tmp_path / "red.csv", table(tmp_path)
    rows.write_text("".join(f"{tag},{format_cards([card])}\n" for card, tag in TAGS.items()))
    feltwork("enrol", "red", "--csv", rows, *options)
    assert feltwork("enrol", "--list", *options).stdout.endswith(": red\n")
    assert 'no deck called "rde"' in feltwork("enrol", "rde", "--forget", *options).stderr
    assert feltwork("enrol", "red", "--forget", *options).stdout.endswith(": none\n")
    rows.write_text("04AA,As\n")
    assert "red.csv: the deck" in feltwork("enrol", "--csv", rows, *options).stderr


@no_pins
def test_the_doctor_says_plainly_that_there_are_no_pins_no_screen_and_no_deck(tmp_path):
    with pico(tmp_path / "pico", list(TAGS.values())) as port:
        settings = f'[cards]\nsource = "shuffler"\nshuffler_port = "{port}"'
        result = feltwork("doctor", *table(tmp_path, settings))
    assert result.exit_code == 1
    assert "FAIL Screen: There is no screen" in result.stdout
    assert "FAIL Buttons: This machine has no GPIO pins" in result.stdout
    assert "ok   Shuffler: firmware version 1" in result.stdout
    assert "`feltwork enrol`" in result.stdout


def test_the_doctor_finds_a_silent_expander_and_a_stuck_button(tmp_path, monkeypatch):
    seats = SimulatedSeats(9)
    seats.bus.chips[0x21].connected, seats.bus.chips[0x22].grounded = False, 1
    monkeypatch.setattr("hardware.wiring.open_bus", lambda number: seats.bus)
    with pytest.raises(UserError, match=r"0x21 does not answer.*Seat 7's left button is stuck"):
        checks.checks(Settings(buttons=seats.wiring), tmp_path)["Buttons"]()


def test_the_live_test_ticks_off_buttons_and_corners_and_lights_the_lamp():
    seats, said = SimulatedSeats(2), []
    window = Screen(fullscreen=False, size=(800, 480)).open()
    test = LiveTest(seats.buttons, window, said.append)
    seats.press(1, Key.PEEK, True)
    for step in range(4):
        test.step(step / 100)
    assert (seats.lamp(0), seats.lamp(1)) == (False, True)
    for name in ("Top right", "done"):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            at = window.targets()[Target("test", name)].center
            pygame.event.post(pygame.event.Event(kind, pos=at, button=1, touch=False))
        test.step(1)
    window.close()
    assert said == ["Seat 2's peek button", "Top right"]
    assert (test.over, len(test.untried)) == (True, 10)
