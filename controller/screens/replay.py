"""A finished hand played over on the table, step by step, showing only what was shown."""

from functools import partial

from msgspec.structs import replace

from controller.loop.controls import Controls
from controller.loop.timers import Job
from controller.screens.hand import public_table
from controller.store.queries import FinishedHand
from display.scene import Table, Tone
from engine.games import start_hand
from engine.needs import CardsNeeded


class Replay:
    def __init__(self, finished: FinishedHand, near: int, done: Job) -> None:
        self._finished, self._near, self._done = finished, near, done
        hand = start_hand(finished.start.setup)
        self._actions = finished.parsed()
        self._stops = []  # How many of the actions each step shows.
        for count, action in enumerate(self._actions, 1):
            hand.apply(action)
            if not isinstance(hand.need, CardsNeeded):
                self._stops.append(count)
        self._step = 0

    def table(self, controls: Controls) -> Table:
        number, players = self._finished.number, self._finished.start.players
        step, last = self._step, len(self._stops) - 1
        near = self._near if any(each.place == self._near for each in players) else players[0].place
        hand = start_hand(self._finished.start.setup, self._actions[: self._stops[step]])
        table = public_table(hand.view(), players, number, near)
        controls = controls.at("replay")
        buttons = (
            controls.button("back", "Back", partial(self._go, step - 1) if step else None),
            controls.button(
                "next", "Next", partial(self._go, step + 1) if step < last else None, key="return"
            ),
            controls.button("done", "Done", self._done, Tone.PRIMARY, key="escape"),
        )
        subtitle = f"Replay of hand {number:,} · step {step + 1} of {last + 1}"
        prompt = replace(table.prompt, buttons=buttons, place=near)  # So that they stay put.
        return replace(table, subtitle=subtitle, prompt=prompt, bottom=near)

    def _go(self, step: int) -> None:
        self._step = step
