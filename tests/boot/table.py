"""An installed table as its people and its owner work it: by eye, finger, button and shell."""

import itertools
import json
import shlex
import tomllib

import pygame
import tomli_w

from tests.boot.guest import wait_for
from tests.boot.reading import ENLARGEMENTS, read

SETTINGS, DATA = "/etc/feltwork/settings.toml", "/var/lib/feltwork"
_KEY_NAMES = {"\n": "ret", " ": "spc"}
# These are on the guest's clock. The table ignores a press on a prompt that has only just come.
_READING_SECONDS, _ANSWER_SECONDS = 1.1, 5
_TRIES = 3


class Store:
    """All that the boot test knows of the stored format."""

    def __init__(self, guest, folder):
        self._guest, self._path = guest, f"{DATA}/{folder}/feltwork.sqlite"

    def query(self, sql):
        return self._guest.call("query", self._path, sql)

    def journal(self):
        return self.query("SELECT seq, hand, kind, body FROM journal ORDER BY seq")

    def entries(self, kind):
        return [json.loads(body) for _, _, each, body in self.journal() if each == kind]

    def hands_finished(self):
        return len(self.query("SELECT number FROM hands WHERE stacks IS NOT NULL"))

    def cards_dealt(self):
        deals = [each["action"] for each in self.entries("Acted") if each["action"][0] == "d"]
        return "".join(deal.split()[-1] for deal in deals)

    def deciders(self):
        """Whose each decision has been, as the seat's number on the screen."""
        seats, found = [], []
        for _, _, kind, body in self.journal():
            entry = json.loads(body)
            if kind == "HandStarted":
                seats = [player["place"] + 1 for player in entry["players"]]
            elif kind == "Acted" and entry["action"][0] == "p":
                found.append(seats[int(entry["action"][1]) - 1])
        return found

    def credit(self):
        """A kiosk's, in dollars."""
        rows = self.query("SELECT credited - debited FROM accounts WHERE name = 'credit'")
        return rows[0][0] / 100 if rows else 0


class Table:
    def __init__(self, guest):
        self.guest = guest
        self.settings = tomllib.loads(guest.run(f"cat {SETTINGS}"))
        self.store = Store(
            guest, "real-kiosk" if self.settings["mode"] == "kiosk" else "real-table"
        )
        self.rotation = 0
        self._enlargements = itertools.cycle(ENLARGEMENTS)

    # The owner, at a shell.

    def start(self, **tables):
        """Starts again with these changes to the settings, such as `screen={"rotation": 90}`."""
        self.configure(**tables)
        self.guest.run("systemctl restart feltwork")

    def configure(self, **tables):
        for name, changes in tables.items():
            self.settings.setdefault(name, {}).update(changes)
        self.rotation = self.settings["screen"].get("rotation", 0)
        self.guest.run(f"printf %s {shlex.quote(tomli_w.dumps(self.settings))} > {SETTINGS}")

    def service(self, name):
        """One of systemd's properties of the unit."""
        return self.guest.run(f"systemctl show --value --property {name} feltwork").strip()

    def audit(self):
        return json.loads(self.guest.run("feltwork audit --json 2> /dev/null"))

    # Eyes.

    def picture(self):
        """The screen, turned the way that the players see it."""
        return pygame.transform.rotate(self.guest.screenshot(), self.rotation)

    def read(self):
        return read(self.picture(), next(self._enlargements))

    def see(self, *phrases):
        """Waits until one of them is on the screen, and says where it is."""

        def look():
            return next(filter(None, map(self.read().find, phrases)), None)

        return wait_for(f"{' or '.join(phrases)} in {self.guest.folder}/screen.png", look)

    def lamps(self):
        """The numbers of the seats whose lamps are lit."""
        pins = [seat["lamp"] for seat in self.settings["buttons"]["seats"]]
        return [pins.index(pin) + 1 for pin in self.guest.call("high", pins)]

    # Hands.

    def touch(self, place, finger=0, lift=True):
        x, y = place
        for _ in range(self.rotation // 90):
            x, y = 1 - y, x
        self.guest.call("touch", finger, (x, y), *[None] * lift)

    def tap(self, label, then=None, until=None):
        """Taps a label that leads to the phrase `then`, or that makes `until` come true."""
        self.see(label)
        self.insist(lambda: self.touch(self.see(label)), until or (lambda: then in self.read()))

    def switch_off(self, label):
        place = self.see(label)
        self.guest.call("sleep", _READING_SECONDS)
        self.touch(place)
        self.guest.wait_until_off()

    def press(self, seat, button):
        self.guest.call("pulse", self.settings["buttons"]["seats"][seat - 1][button], 0.15)

    def type(self, text):
        for letter in text:
            self.guest.press_keys(_KEY_NAMES.get(letter, letter))

    def insist(self, act, has_worked):
        """Like a person, reads the prompt, acts, and acts again if nothing comes of it."""

        def attempt():
            self.guest.call("sleep", _READING_SECONDS)
            act()
            until = self.guest.call("clock") + _ANSWER_SECONDS
            wait_for("an answer", lambda: has_worked() or self.guest.call("clock") > until)
            return any(has_worked() for _ in ENLARGEMENTS)

        assert any(attempt() for _ in range(_TRIES)), f"No effect. The screen has: {self.read()}"

    # A hand of Draw Brag, in which everyone calls, checks and stands pat.

    def seat_people(self, *seats):
        """They join Player 1 in place of the computer, whose bets could not be foreseen."""
        self.tap("Maple", then="Leave the table")
        self.tap("Leave the table", then="House rules")
        for seat, name in zip(seats, ("ada", "tom"), strict=False):
            self.tap(f"Seat {seat}", then="A new name")
            self.tap("A new name", then="Done")
            self.type(name)
            self.insist(lambda: self.type("\n"), lambda: "House rules" in self.read())

    def begin_hand(self):
        self.tap("Play", until=lambda: self.store.entries("HandStarted"))

    def decide_by_touch(self, finger=0):
        made = self.store.deciders()
        self.insist(
            lambda: self.touch(self.see("Call 10", "Call 20", "Check", "Stand pat"), finger),
            lambda: self.store.deciders() != made,
        )

    def decide_by_button(self):
        """The seat whose lamp is lit presses, and the store must have it as that seat's."""
        made, pressed = self.store.deciders(), []

        def press():
            (seat,) = wait_for("a lamp", self.lamps)
            self.press(seat, "middle")
            pressed.append(seat)

        self.insist(press, lambda: self.store.deciders() != made)
        assert self.store.deciders() == [*made, pressed[-1]]

    def finish_hand(self, decide):
        finished = self.store.hands_finished()
        while self.store.hands_finished() == finished:
            decide()
        self.see("Next hand")
        report = self.audit()
        assert (report["hands"], report["problems"]) == (finished + 1, [])
