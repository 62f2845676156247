"""The registry of games. Each game's module has its rules, its hand and its description."""

from collections.abc import Iterable

import msgspec

from engine.actions import Action
from engine.games import brag, cardroom, crazy4, push
from engine.games.cardroom.description import CardRoomRules
from engine.play.hand import Hand
from engine.records.checked import BadValueError, convert, show
from engine.rules import Game, Rules, Setup

GAMES: dict[str, Game] = {}
"""By name, in the order of the home screen."""


def register(*games: Game) -> None:
    for game in games:
        if GAMES.setdefault(game.rules.game, game) != game:
            raise ValueError(f"there is already a game called {game.rules.game}")


def game_of(rules: Rules) -> Game:
    """A card-room game needs no place in the registry, since its rules carry its description."""
    return cardroom.described(rules) if type(rules) is CardRoomRules else GAMES[rules.game]


def game_name(typed: str) -> str:
    """Also takes a PHH code, in either case."""
    return cardroom.PHH_CODES.get(typed.strip().upper(), typed.strip().lower())


def read_rules(name: str, table: dict[str, object], path: str = "") -> Rules:
    """From rules as people write them, which may leave out any that has a default."""
    if name in GAMES:
        return convert(table, type(GAMES[name].rules), path)
    if name not in cardroom.DESCRIPTIONS and "streets" not in table:
        names = " or ".join(map(show, [*GAMES, *cardroom.DESCRIPTIONS]))
        raise BadValueError(
            f"game = {show(name)} is not allowed: it must be {names}, or be described in {path}"
        )
    return cardroom.read_description(name, table, path)


def stored_rules(table: object) -> Rules:
    """Turns encoded rules back into their game's class."""
    if isinstance(table, dict) and "streets" in table:
        return msgspec.convert(table, CardRoomRules)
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
