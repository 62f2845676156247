"""The panel's tabs for a reader or a shuffler: passing cards by hand, and causing faults."""

from collections.abc import Iterator
from functools import partial

from controller.loop.controls import Controls
from controller.screens.pages import grid
from controller.screens.words import card_label
from controller.simulator.dealer import SimulatedDealer, cards_out
from controller.table.croupier import Croupier
from controller.table.live_hand import LiveHand
from display.scene import Button, Row, Text, Tone
from engine.needs import CardsNeeded
from hardware.simulated.card_devices import STRANGE_TAG, TAGS

_NOISE = 0.05


class CardTabs:
    def __init__(self, dealer: SimulatedDealer, croupier: Croupier) -> None:
        self._dealer, self._croupier = dealer, croupier

    def cards(self, controls: Controls) -> list[Row]:
        dealer = self._dealer
        live = self._croupier.live if self._croupier.source.knows_cards else None
        dealt = min(cards_out(live), default=None)
        again = None if dealt is None else partial(dealer.pass_tag, TAGS[dealt])
        wrong = (
            controls.button("unknown tag", "An unknown tag", partial(dealer.pass_tag, STRANGE_TAG)),
            controls.button("dealt card", "A dealt card", again),
        )
        dealing = self._loading(controls) if dealer.shuffler else self._passing(controls)
        return [dealing, wrong, *(self._hands(live, controls) if live and live.hand.need else ())]

    def faults(self, controls: Controls) -> list[Row]:
        dealer, device, switch = self._dealer, self._dealer.device, partial(_switch, controls)
        buttons = [
            switch("Unplugged", device.cable, "plugged_in", False, True),
            switch("Silent", device.cable, "silent"),
            switch("Noisy", device.cable, "noise", _NOISE, 0.0),
            switch("Only noise", device.cable, "babbling"),
            controls.button("reset", "Reset", partial(dealer.do, device.reset)),
        ]
        if shuffler := dealer.shuffler:
            motors, live = shuffler.motors, self._croupier.live
            buttons += [
                switch("Lid open", motors, "lid_is_open"),
                switch("Jam", motors, "jammed"),
                switch("Roller slips", motors, "slipping"),
                switch("Reader dead", motors, "reader", None, shuffler.chip),
                controls.button(
                    "load one", "Load one short", partial(dealer.load, live, missing=1)
                ),
                controls.button(
                    "square up", "Square up", partial(dealer.do, partial(shuffler.load, None))
                ),
                controls.button(
                    "pull card", "Pull card out", partial(dealer.do, motors.pull_from_exit)
                ),
            ]
        else:
            card = TAGS[min(cards_out(self._croupier.live), default=min(TAGS))]
            buttons.append(switch("Card left on it", device.chip, "resting", card, ""))
        return [(Text("A fault lasts while its button is lit.", Tone.QUIET),), *grid(buttons, 2)]

    def _passing(self, controls: Controls) -> Row:
        live, one, rest = self._croupier.live, None, None
        if live and isinstance(need := live.hand.need, CardsNeeded):
            one = partial(self._dealer.deal, live)
            rest = partial(one, need.count - len(live.cards_in_waiting()))
        return (
            controls.button("pass card", "Pass a card", one, Tone.PRIMARY),
            controls.button("pass rest", "Pass the rest", rest, detail="of this player's"),
        )

    def _loading(self, controls: Controls) -> Row:
        dealer = self._dealer
        assert dealer.shuffler
        motors = dealer.shuffler.motors

        def pass_last() -> None:
            for tag in motors.out[-1:]:
                dealer.pass_tag(tag)

        return (
            controls.button(
                "load deck", "Load the deck", partial(dealer.load, self._croupier.live)
            ),
            controls.button("pass last", "Pass the last out", pass_last),
        )

    def _hands(self, live: LiveHand, controls: Controls) -> Iterator[Row]:
        """Lists the players' cards, because with real cards the table's screen hides them."""
        if live.hand.dealt.count:
            yield (Text("Click a player's card to pass it over the reader.", Tone.QUIET),)
        people = [seat for seat, player in enumerate(live.players) if not player.computer]
        for seat in sorted(people, key=lambda seat: live.players[seat] != self._croupier.asked):
            cards = [
                controls.button(
                    f"card {card}", card_label(card), partial(self._dealer.pass_tag, TAGS[card])
                )
                for card in live.hand.cards(seat)
            ]
            if cards and live.hand.live[seat]:
                yield Text(live.players[seat].name, width=2), *grid(cards, live.hand.game.size)[0]


def _switch(
    controls: Controls,
    label: str,
    part: object,
    name: str,
    bad: object = True,
    good: object = False,
) -> Button:
    faulty = getattr(part, name) != good
    flip = partial(setattr, part, name, good if faulty else bad)
    return controls.button(f"fault {name}", label, flip, Tone.DANGER if faulty else Tone.PLAIN)
