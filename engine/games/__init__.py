"""The registry of games. Each game's module has its rules, its hand and its description."""

from collections.abc import Iterable

import msgspec

from engine.actions import Action
from engine.games import brag, crazy4, push
from engine.play.hand import Hand
from engine.rules import Game, Rules, Setup

GAMES: dict[str, Game] = {}
"""By name, in the order of the home screen."""


def register(*games: Game) -> None:
    for game in games:
        if GAMES.setdefault(game.rules.game, game) != game:
            raise ValueError(f"there is already a game called {game.rules.game}")


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]


def stored_rules(table: object) -> Rules:
    """Turns encoded rules back into their game's class."""
    name = table.get("game") if isinstance(table, dict) else None
    if not (isinstance(name, str) and name in GAMES):
        raise ValueError(f"{name!r} is not a game")
    return msgspec.convert(table, type(GAMES[name].rules))


def start_hand(setup: Setup, actions: Iterable[Action] = ()) -> Hand:
    game = game_of(setup.rules)
    hand = game.hand(game, setup)
    for action in actions:
        hand.apply(action)
    return hand


register(brag.GAME, push.GAME, crazy4.GAME)
FIRST_GAME = next(iter(GAMES))
