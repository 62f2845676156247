"""Each fault strikes at every step of a hand, and people mend it only as the screen tells them."""

from contextlib import suppress
from random import Random

import pytest

from controller.assembly import Device
from controller.simulator.autoplay import Autoplay
from hardware.simulated.card_devices import TAGS
from tests.controller.sitting import audited
from tests.controller.table.sources.real_table import GAMES, needs_cards, real_table, tags_dealt
from tests.sizes import FULL_SIZE


class KilledError(Exception):
    pass


def kill(device):
    raise KilledError


def cut_the_power(device):
    device.reset()
    raise KilledError


def lose_a_card(device):
    if not device.motors.out and len(device.motors.middle) == 52:
        device.motors.middle.pop()


LINK_FAULTS = {
    "unplugged": lambda device: setattr(device.cable, "plugged_in", False),
    "silence": lambda device: setattr(device.cable, "silent", True),
    "only noise": lambda device: setattr(device.cable, "babbling", True),
    "noise": lambda device: setattr(device.cable, "noise", 0.05),
    "reset": lambda device: device.reset(),
    "kill": kill,
    "power cut": cut_the_power,
}
SHUFFLER_FAULTS = {
    "lid": lambda device: setattr(device.motors, "lid_is_open", True),
    "jam": lambda device: setattr(device.motors, "jammed", True),
    "slip": lambda device: setattr(device.motors, "slipping", True),
    "dead reader": lambda device: setattr(device.motors, "reader", None),
    "wrong count": lose_a_card,
}
FAULTS = {"reader": LINK_FAULTS, "shuffler": LINK_FAULTS | SHUFFLER_FAULTS}
TICK = 0.026


class Gremlin:
    """Strikes once for each entry in the hand's journal, some polls after it was made."""

    def __init__(self, fault, delay):
        self.fault, self.delay = fault, delay
        self.steps, self.due = 0, []

    def watch(self, table):
        def poll(now):
            steps = len(table.croupier.live.entries)
            self.due = [polls - 1 for polls in self.due] + [self.delay] * (steps > self.steps)
            self.steps = steps
            if self.due and self.due[0] <= 0:
                del self.due[0]
                self.fault(table.dealer.device)
            return []

        table.devices.append(Device("gremlin", poll, TICK))


class People(Autoplay):
    def __init__(self, table, chance, deck):
        super().__init__(table, chance)
        self.table, self.deck = table, deck
        self.dealer, self.device = table.dealer, table.dealer.device
        self.dealer.attend = lambda live: None

    def idle(self):
        table = self.table
        if "Hide" in table.lit():
            self.mend(table.scene.banner.text)
        elif table.croupier.playing and needs_cards(table) and not self.dealer.busy:
            self.deal(len(table.croupier.live.cards_read()))
        elif table.scene.banner:
            table.wait(1)
        table.tick(TICK)

    def mend(self, trouble):
        cable, device = self.device.cable, self.device
        if "own reader" in trouble:
            device.motors.reader = device.chip
        elif any(words in trouble for words in ("not connected", "not answer", "only noise")):
            cable.plugged_in, cable.silent, cable.babbling = True, False, False
        elif "lid is open" in trouble:
            device.motors.lid_is_open = False
        elif "stuck in the shuffler's exit" in trouble:
            device.motors.jammed = False
            device.motors.pull_from_exit()
        else:
            assert any(words in trouble for words in ("counted", "jammed", "cannot feed"))
            device.load(self.deck if "counted" in trouble else None)
            self.let_the_lid_close()

    def let_the_lid_close(self):
        for _ in range(12):
            self.table.tick(TICK)

    def deal(self, counted):
        prompt = self.table.table.prompt
        cards = self.device.motors.out if self.dealer.shuffler else self.deck
        if prompt.text.startswith("Put 52 cards"):
            self.device.load(self.deck)
            self.let_the_lid_close()
        elif "over the reader" in prompt.note and cards[counted:]:
            self.dealer.pass_tag(cards[counted])
        elif prompt.buttons:
            self.table.tap("No extra card")


def outlive_the_host(old, new):
    for part in {"chip", "motors", "firmware", "_board_ms", "_lid_shuts_ms"} & set(vars(old)):
        setattr(new, part, getattr(old, part))


def campaigns():
    for source, faults in FAULTS.items():
        for at, fault in enumerate(faults):
            for game in GAMES if FULL_SIZE else ["brag"]:
                for delay in range(6) if FULL_SIZE else [at % 4]:
                    yield source, fault, game, delay


@pytest.mark.parametrize(("source", "fault", "game", "delay"), list(campaigns()))
def test_no_card_is_lost_doubled_or_misnamed(tmp_path, source, fault, game, delay):
    chance = Random(f"{fault} {delay}")
    deck, gremlin = chance.sample(list(TAGS.values()), 52), Gremlin(FAULTS[source][fault], delay)
    device = hand = None
    while hand is None or hand.need:
        with real_table(tmp_path, source, game) as table, suppress(KilledError):
            if device:
                outlive_the_host(device, table.dealer.device)
            device, hand = table.dealer.device, table.hand
            gremlin.watch(table)
            People(table, chance, deck).finish_hand()
    dealt = tags_dealt(hand)
    assert dealt == (device.motors.out if source == "shuffler" else deck[: len(dealt)])
    findings = audited(tmp_path)
    assert (findings.hands, findings.problems, hand.void) == (1, [], False)
