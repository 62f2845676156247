"""The hand on the table: what everyone sees, and on top of it what each person may see and do."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from controller.loop.controls import Controls
from controller.loop.room import Room
from controller.loop.timers import nothing
from controller.play.croupier import Croupier
from controller.play.live_hand import LiveHand
from controller.play.picks import Picks
from controller.preferences import preferences
from controller.present.choices import Asking
from controller.present.house_table import house_table
from controller.present.pot_table import pot_table
from controller.present.words import money
from controller.store.entries import Player
from display.scene import CardPart, Prompt, Seat, Table
from engine.cards import UNKNOWN
from engine.needs import Choice, Topic
from engine.rules import Crazy4Rules, PushRules, dollars
from engine.views import View
from hardware.seats import Key


class Fittings(NamedTuple):
    seats_with_buttons: int = 0
    simulated: bool = False  # Nobody has a hand on simulated buttons, so a touch may peek too.

    def peeks_by_touch(self, place: int) -> bool:
        return self.simulated or place >= self.seats_with_buttons

    def legend(self, controls: Controls, place: int | None) -> tuple[str, ...]:
        wired = place is not None and place < self.seats_with_buttons
        return controls.legend(place) if wired else ()


def public_table(view: View, players: Sequence[Player], number: int, near: int) -> Table:
    if isinstance(view.rules, Crazy4Rules):
        return house_table(view, players, number, near)
    return replace(pot_table(view, players, number), near=near)


class HandPresenter:
    def __init__(self, croupier: Croupier, room: Room, fittings: Fittings) -> None:
        self._croupier, self._room, self._fittings = croupier, room, fittings

    def table(self, live: LiveHand, controls: Controls, near: int, company: bool = False) -> Table:
        """In `company` several people see the screen, whether or not they are in this hand."""
        table = public_table(live.hand.view(), live.players, live.number, near)
        seats = {seat.place: seat for seat in table.seats}
        people = {seat: each for seat, each in enumerate(live.players) if not each.computer}
        alone = len(people) == 1 and not (company or self._croupier.source.real)
        for seat, player in people.items():
            seats[player.place] = self._own_seat(live, seat, seats[player.place], controls, alone)
        prompt = table.prompt
        controls.scope = live.moment
        if asked := self._croupier.asked:
            prompt = self._ask(live, asked, prompt, controls, alone)
            liked = preferences(self._room.books)
            if liked.hints_in_company if company else liked.hints:
                prompt = replace(prompt, note=self._croupier.hint(company) or prompt.note)
        if live.hand.need:
            prompt = self._croupier.source.prompt(live, prompt, controls)
        return replace(table, seats=tuple(seats.values()), prompt=prompt)

    def _ask(
        self, live: LiveHand, asked: Player, usual: Prompt, controls: Controls, alone: bool
    ) -> Prompt:
        view = live.hand.view(live.players.index(asked))
        asking = Asking(view, asked.place, controls, live.act, self._room.notices.announce, alone)
        question, note, buttons = asking.question(self._croupier.picks)
        controls.lamps.add(asked.place)
        can_peek = (asked.place, Key.PEEK) in controls.buttons
        peeks_by_touch = can_peek and self._fittings.peeks_by_touch(asked.place)
        peek_hint = "Hold your cards to peek at them" if peeks_by_touch else ""
        return Prompt(
            f"{'Your turn' if alone else asked.name}: {question}",
            note or usual.note or peek_hint,
            asked.place,
            buttons,
            self._fittings.legend(controls, asked.place),
        )

    def _own_seat(
        self, live: LiveHand, seat: int, shown: Seat, controls: Controls, alone: bool
    ) -> Seat:
        need, place = live.hand.need, shown.place
        picks = self._croupier.picks if isinstance(need, Choice) and need.seat == seat else None
        hidden = any(part.card == UNKNOWN for part in shown.cards)
        secret = hidden and not (alone or self._croupier.source.real or live.hand.unseen[seat])
        can_peek = secret and need is not None
        parts, touch, peeking = list(shown.cards), None, False
        if can_peek:
            controls.scope = f"hand {live.number}"
            button = controls.on(f"peek {place}", None)
            controls.wire(place, Key.PEEK, "Peek", button)
            peeking = button in controls.down
            if self._fittings.peeks_by_touch(place):
                touch = controls.on(f"cards {place}", None, nothing)
                parts = [replace(part, target=touch) for part in parts]
        if picks:
            controls.scope = live.moment
            parts = self._pickable(parts, picks, controls, touch is not None)
            if isinstance(need, Choice) and need.topic is Topic.PLAY:
                shown = _with_play_spot(shown, picks, controls, alone)
        if touch:
            holdable = (touch, *[part.target for part in parts])
            peeking |= any(target in controls.held for target in holdable)
            parts = [replace(part, hold=not peeking) for part in parts]
        if hidden and (alone or peeking):
            view = live.hand.view(seat)
            among_open = isinstance(view.rules, PushRules)
            parts = [
                replace(part, card=card, peeking=not alone, private=alone and among_open)
                if part.card != card
                else part
                for part, card in zip(parts, view.seats[seat].cards, strict=True)
            ]
        return replace(shown, cards=tuple(parts), peek=touch)

    def _pickable(
        self, parts: list[CardPart], picks: Picks, controls: Controls, peeks: bool
    ) -> list[CardPart]:
        if picks.scanned:
            return [replace(part, marked=at in picks.marked) for at, part in enumerate(parts)]
        hold = nothing if peeks else None  # A hold peeks and a tap marks, and neither does both.
        return [
            replace(
                part,
                target=controls.on(f"card {at + 1}", partial(picks.toggle, at), hold),
                in_tray=controls.on(f"tray {at + 1}", partial(picks.toggle, at)),
                marked=at in picks.marked,
                cursor=picks.by_buttons and at == picks.cursor,
                caption=str(at + 1),
            )
            for at, part in enumerate(parts)
        ]


def _with_play_spot(seat: Seat, picks: Picks, controls: Controls, alone: bool) -> Seat:
    amounts = picks.amounts()
    # In company, three amounts would give away a pair of aces or better.
    listed = " / ".join(map(dollars, amounts)) if alone else "Tap to bet"
    spot = replace(
        seat.spots[-1],
        chips=money(picks.amount) if picks.amount else None,
        target=controls.on("Play spot", picks.next_amount) if amounts else None,
        hint=listed if amounts else "Discard first",
        awaited=bool(amounts) and not picks.amount,
    )
    return replace(seat, spots=(*seat.spots[:-1], spot))
