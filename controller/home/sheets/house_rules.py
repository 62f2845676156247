"""The stakes and house rules of one game. They count from the next hand."""

from functools import partial

from controller.home.stakes import Stakes
from controller.loop.controls import Controls
from controller.screens.keyboards import ask_amount
from controller.screens.pages import Pages, grid, one_of
from display.scene import Button, Sheet, Tone
from engine.games import GAMES
from engine.games.crazy4 import tell_odds
from engine.words import dollars, sentence

_SECTIONS = {"Limits": "", "Super Bonus": "super_bonus", "Queens Up": "queens_up"}
_AMOUNTS = range(100_000_001)


class HouseRules:
    def __init__(self, stakes: Stakes, pages: Pages, game: str) -> None:
        self._stakes, self._pages, self._game = stakes, pages, game
        self._section = ""

    def __call__(self, controls: Controls) -> Sheet:
        stakes, game = self._stakes, self._game
        values = stakes.values(game)
        shown = [key for key in values if key.rpartition(".")[0] == self._section]
        buttons = [self._button(controls, key, values[key]) for key in shown]
        sections = _SECTIONS.items() if len(shown) < len(values) else ()
        reset = partial(stakes.reset, game) if stakes.is_changed(game) else None
        back = self._pages.back_button(controls)
        return Sheet(
            GAMES[game].rules.title,
            tuple(grid(buttons, 2)),
            (controls.button("usual rules", "Usual rules", reset), back),
            one_of(controls, "tab", sections, self._section, self._turn_to),
            "House rules, from the next hand",
        )

    def _turn_to(self, section: str) -> None:
        self._section = section

    def _button(self, controls: Controls, key: str, value: float) -> Button:
        label = GAMES[self._game].labels.get(key) or sentence(
            key.rpartition(".")[2].replace("_", " ")
        )
        change = partial(self._stakes.change, self._game, key)
        if isinstance(value, bool):
            tone = Tone.CHOSEN if value else Tone.PLAIN
            return controls.button(
                key, label, partial(change, not value), tone, "Yes" if value else "No"
            )
        ask = partial(ask_amount, self._pages)
        if "." in key:
            title, odds = f"{label} pays, to 1", round(value * 100)
            tap = partial(ask, title, odds, _AMOUNTS, lambda paid: change(paid / 100), places=2)
            return controls.button(key, label, tap, detail=tell_odds(value))
        money = key.endswith("_cents")
        tap = partial(ask, label, int(value), _AMOUNTS, change, places=2 if money else 0)
        return controls.button(
            key, label, tap, detail=dollars(int(value)) if money else f"{value:,}"
        )
