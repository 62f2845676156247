"""A home table's picture: the hand, those who are not in it, and what comes next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from controller.home.action_clock import ActionClock
from controller.home.dealing import Dealing
from controller.home.party import Party
from controller.home.seating import Guest
from controller.loop.controls import Controls, Viewer
from controller.loop.timers import Job
from controller.screens.betting import RESULT_SECONDS, BettingPresenter
from controller.screens.hand import ButtonSeats, HandPresenter
from controller.screens.pot_table import empty_pot_table
from controller.screens.words import chips, money
from controller.store.ledger import CHIP
from controller.table.bets import Bets
from controller.table.croupier import Croupier
from controller.table.live_hand import LiveHand
from display.scene import Button, Prompt, Seat, Table, Tone
from engine.games import game_of
from hardware.seats import Key


@dataclass
class HomeTable:
    party: Party
    dealing: Dealing
    croupier: Croupier
    bets: Bets
    clock: ActionClock
    hands: HandPresenter
    betting: BettingPresenter
    button_seats: ButtonSeats
    open_seat: Callable[[int], object]
    open_lobby: Job

    @property
    def near(self) -> int:
        guests = self.party.guests
        return next((guest.place for guest in guests if not guest.computer), 0)

    def _nearest(self, viewer: Viewer, usual: int) -> int:
        return usual if viewer.place is None else viewer.place

    def table(self, controls: Controls) -> Table:
        live = self.croupier.live
        table = self._hand(live, controls) if live and live.hand.need else self._between(controls)
        playing = {seat.place: seat for seat in table.seats}
        idle = {each.place: each for each in self.party.guests if each.place not in playing}
        seats = {place: self._idle(guest, table) for place, guest in idle.items()} | playing
        if table.house and (banker := self.dealing.banker):
            table = replace(table, subtitle=f"{banker.name} banks {self._stack(banker):,}")
            if banker.place in idle:
                seats[banker.place] = replace(seats[banker.place], status="Banks", out=False)
        for place, seat in seats.items():
            # The plate takes no touch beside cards that do, or a cupped hand would press it.
            if not (seat.target or any(card.target for card in seat.cards)):
                target = controls.at("table").on(f"seat {place}", partial(self.open_seat, place))
                seats[place] = replace(seat, target=target)
        onlookers = tuple([seats.pop(place) for place in idle]) if table.house else ()
        in_order = tuple([seats[place] for place in sorted(seats)])
        return replace(table, seats=in_order, onlookers=onlookers, bottom=self.near)

    def _hand(self, live: LiveHand, controls: Controls) -> Table:
        near = self._nearest(
            controls.viewer, self.bets.focus if live.hand.game.banked else self.near
        )
        company = len([guest for guest in self.party.guests if not guest.computer]) > 1
        table = self.hands.table(live, controls, near, company)
        if reading := self.clock.reading():
            seats = [replace(seat, clock=reading[0]) if seat.turn else seat for seat in table.seats]
            prompt = replace(table.prompt, note=reading[1] or table.prompt.note)
            return replace(table, seats=tuple(seats), prompt=prompt)
        return table

    def _between(self, controls: Controls) -> Table:
        live, rules, result = self.croupier.live, self.dealing.rules(), None
        if live and live.start.setup.rules.game == rules.game and self.party.still_seats(live):
            result = self._hand(live, controls)
        problem = self.dealing.why_not_deal()
        if game_of(rules).banked:
            table = self.betting.table(result, controls, None if problem else self.dealing.deal)
        else:
            table = result or replace(
                empty_pot_table(rules), near=self._nearest(controls.viewer, self.near)
            )
            table = self._next_hand(table, controls, None if problem else self.dealing.deal)
        controls = controls.at(f"after {live.number if live else 0}")
        lobby = controls.button(
            "lobby", "Game and seats", self.open_lobby, Tone.QUIET, guard=RESULT_SECONDS
        )
        others = [button for button in (*self._rebuys(controls)[:1], lobby) if button.target]
        waiting = table.near if table.house else min(controls.bindings.lamps, default=table.near)
        prompt = replace(
            table.prompt,
            text=table.prompt.text if result or not problem else "Waiting to deal",
            note=problem or table.prompt.note,
            buttons=(*others, *table.prompt.buttons),
            place=waiting,
            legend=self.button_seats.legend(controls, waiting),
        )
        return replace(table, prompt=prompt)

    def _next_hand(self, table: Table, controls: Controls, deal: Job | None) -> Table:
        last = self.croupier.live.number if self.croupier.live else 0
        button = controls.at(f"after {last}", controls.viewer.place).button(
            "next hand", "Next hand", deal, Tone.PRIMARY, guard=RESULT_SECONDS, key="return"
        )
        for guest in self.party.guests:
            controls.wire(guest.place, Key.MIDDLE, "Next hand", button.target)
        stacks = {guest.place: chips(self._stack(guest)) for guest in self.party.guests}
        seats = [replace(seat, stack=stacks[seat.place]) for seat in table.seats]
        prompt = Prompt(table.prompt.text or "Ready to deal", table.prompt.note, buttons=(button,))
        return replace(table, seats=tuple(seats), prompt=prompt)

    def _rebuys(self, controls: Controls) -> list[Button]:
        buttons = []
        for guest in self.dealing.short_of_chips():
            buy = partial(self.dealing.buy_again, guest)
            if target := controls.of(guest.place).on("buy in", buy, guard=RESULT_SECONDS):
                buttons.append(Button("Buy in again", target, detail=guest.name))
                controls.wire(guest.place, Key.RIGHT, "Buy in again", target)
                controls.bindings.lamps.add(guest.place)
        return buttons

    def _stack(self, guest: Guest) -> int:
        return self.party.stack(guest) // CHIP

    def _idle(self, guest: Guest, table: Table) -> Seat:
        stack = self._stack(guest)
        status = "Sitting out" if guest.sitting_out else "" if stack else "Out of chips"
        waiting = "Next hand" if self.croupier.playing else ""
        return Seat(
            guest.place,
            guest.name,
            money(self.party.stack(guest)) if table.house else chips(stack),
            status=status or waiting,
            computer=guest.computer is not None,
            out=bool(status) or self.croupier.playing,
        )
