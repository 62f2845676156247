"""The home screen: the game, and who sits where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from controller.home.dealing import Dealing
from controller.home.party import Party
from controller.home.seating import PLACES, Guest
from controller.loop.controls import REACTION_SECONDS, Controls
from controller.loop.timers import Job
from controller.screens.words import in_chips
from controller.table.croupier import Croupier
from display.scene import Button, Chair, Form, SeatMap, Sheet, Tile, Tone
from engine.cards import parse_cards
from engine.games import GAMES, game_of


@dataclass
class Lobby:
    party: Party
    dealing: Dealing
    croupier: Croupier
    open_seat: Callable[[int], object]
    more: Callable[[Controls], Sequence[Button]]
    play: Job
    close: Job

    def __call__(self, controls: Controls) -> Sheet:
        playing = self.croupier.playing
        problem = "" if playing else self.dealing.why_not_play()
        label = "Back to the hand" if playing else "Play"
        tap = None if problem else self.play
        play = controls.button(
            "play", label, tap, Tone.PRIMARY, guard=REACTION_SECONDS, key="return"
        )
        live, back = self.croupier.live, []
        if live and not playing and self.party.still_seats(live):
            back.append(controls.button("last result", "Last result", self.close, key="escape"))
        chairs = tuple([self._chair(controls, place) for place in PLACES])
        rules = self.dealing.rules()
        seating = SeatMap(chairs, rules.title, game_of(rules).stakes(rules))
        return Sheet(
            "Feltwork",
            (tuple([self._tile(controls, game) for game in GAMES]), (seating,)),
            (*self.more(controls), *back, play),
            subtitle=problem or "Pick a game, and tap a seat to say who plays",
            form=Form.FRONT,
        )

    def _tile(self, controls: Controls, game: str) -> Tile:
        rules, choose = GAMES[game].rules, partial(self.party.choose_game, game)
        return Tile(
            rules.title,
            f"{rules.players[0]} to {rules.players[-1]} players",
            parse_cards(GAMES[game].tile),
            None if self.croupier.playing else controls.on(f"game {game}", choose),
            game == self.party.seating.game,
        )

    def _chair(self, controls: Controls, place: int) -> Chair:
        guest, tap = self.party.at(place), partial(self.open_seat, place)
        if guest is None:
            return Chair(controls.button(f"seat {place}", f"Seat {place + 1}", tap), free=True)
        stack, remark = in_chips(self.party.stack(guest)), self._remark(guest)
        detail = f"{stack} · {remark}" if remark else stack
        return Chair(
            controls.button(f"seat {place}", guest.name, tap, detail=detail),
            guest.computer is not None,
        )

    def _remark(self, guest: Guest) -> str:
        """Only one remark fits beside the stack, so the most important is chosen."""
        if guest.leaving:
            return "leaving"
        if guest is self.dealing.banker:
            return "banks"
        if guest.sitting_out:
            return "sitting out"
        return guest.computer.value if guest.computer else ""
