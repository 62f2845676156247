"""Whole hands through pyserial, with the table's own way of connecting its devices."""

import time
from contextlib import ExitStack, closing, contextmanager
from random import Random

from controller.assembly import Device, Parts, assembled, opened_runtime
from controller.settings import Settings
from controller.setup.devices import connected_cards
from controller.simulator import Simulator
from controller.simulator.autoplay import Autoplay
from controller.simulator.rig import START
from controller.store.folder import Owner
from controller.table.sources.reader import wants_card
from display.window import Window
from hardware.cards.decks import DECKS_FILE, decks_text
from hardware.cards.devices import CardDevices
from hardware.simulated.card_devices import TAGS, simulated_decks
from hardware.simulated.pn532 import SimulatedPn532
from hardware.simulated.seats import SimulatedSeats
from tests.controller.sitting import Sitting, audited
from tests.controller.table.sources.real_table import GAMES, tags_dealt
from tests.firmware.pico import pico
from tests.hardware.bench import on_a_pty

DECK = Random(1).sample(list(TAGS.values()), len(TAGS))


@contextmanager
def wired_table(folder, cards, dealer):
    """The devices keep real time, and the rest of the table the rig's."""
    folder.mkdir(exist_ok=True)
    (folder / DECKS_FILE).write_text(decks_text(simulated_decks()))
    with ExitStack() as stack:
        runtime, writer = stack.enter_context(opened_runtime(folder, Owner.TABLE, START))
        connected = stack.enter_context(connected_cards(cards, folder))
        ((name, poll, interval),) = connected.devices
        device = Device(name, lambda _: poll(time.monotonic()), interval)
        seats, window = SimulatedSeats(4), stack.enter_context(closing(Window((800, 480))))
        parts = Parts(window, seats.buttons, connected._replace(devices=[device]))
        table = stack.enter_context(assembled(runtime, writer, Settings(cards=cards), parts))
        yield Sitting(Simulator(table.loop, table.croupier, seats, table.devices, dealer, None))


class Patient(Autoplay):
    def idle(self):
        time.sleep(0.01)
        super().idle()


def hands_of_each_game(table):
    people = Patient(table, Random(1))
    for game, players in GAMES.items():
        people.set_table(game, players)
        people.start_hand()
        people.finish_hand()
        assert table.croupier.live.start.setup.rules.game == game
        yield tags_dealt(table.hand)


class AtTheReader:
    def __init__(self, chip):
        self.chip, self.last = chip, None

    @property
    def busy(self):
        return bool(self.chip.passing)

    def pass_tag(self, tag):
        self.chip.passing += [""] * 9 + [tag]

    def attend(self, live):
        card = (live.number, len(live.cards_read()))
        if wants_card(live) and card != self.last:
            self.last = card
            self.chip.passing += [""] * 9 * (not card[1]) + [DECK[card[1]]]


class AtTheShuffler:
    def __init__(self, drive):
        self.drive = drive

    @property
    def busy(self):
        return any(self.drive.glob("pass-*"))

    def pass_tag(self, tag):
        (self.drive / f"pass-{tag}").touch()

    def attend(self, live):
        """The test itself reloads the deck between hands."""


def test_each_game_is_played_from_a_pn532(tmp_path):
    chip = SimulatedPn532()
    with on_a_pty(chip) as port:
        cards = CardDevices("reader", reader_port=port)
        with wired_table(tmp_path, cards, AtTheReader(chip)) as table:
            for dealt in hands_of_each_game(table):
                assert dealt == DECK[: len(dealt)]
    assert (audited(tmp_path).hands, audited(tmp_path).problems) == (3, [])


def test_each_game_is_played_from_the_firmware_on_micropython(tmp_path):
    drive, data = tmp_path / "pico", tmp_path / "data"
    with pico(drive, DECK) as port:
        cards = CardDevices("shuffler", shuffler_port=port, riffles=1, pause_seconds=0)
        with wired_table(data, cards, AtTheShuffler(drive)) as table:
            for dealt in hands_of_each_game(table):
                assert dealt == (drive / "out").read_text().split()
                (drive / "reload").touch()
    assert (audited(data).hands, audited(data).problems) == (3, [])
