"""Push Poker: five-card stud in which a face-up card can be pushed on, for a fee."""

from msgspec.structs import replace

from engine.actions import Change, Keep, Push
from engine.needs import Choice, Steps, Topic
from engine.play.showdown import ShowdownHand
from engine.rankings import POKER, rank_face_up, rank_poker
from engine.rules import PushRules
from engine.views import Held, View

FACE_UP_ROUNDS = 4


class PushHand(ShowdownHand):
    ranking = POKER
    size = 5
    _offer: tuple[int, Held] | None = None  # A card on its way round, and whom it lies before.

    def _play(self) -> Steps[None]:
        rules = self.setup.rules
        assert isinstance(rules, PushRules)
        for seat in self.seats:
            ante = min(rules.ante, self.stacks[seat])
            self.stacks[seat] -= ante
            self.middle.add(seat, ante, ante)
        for seat in self.seats:
            self.held[seat] = yield from self._take(seat, 1)
        while self.left > 1 and self.round <= FACE_UP_ROUNDS:
            if self.round < FACE_UP_ROUNDS:
                yield from self._offer_round(rules.push_fee)
            else:
                yield from self._exchange_round(rules.exchange_fee)
            bet = rules.small_bet if self.round < 2 else rules.big_bet
            yield from self._betting_round(self._best_showing(), bet, rules.all_in)
        yield from self._showdown(rank_poker)

    def _offer_round(self, fee: int) -> Steps[None]:
        seats = self.live_seats()
        for seat, following in zip(seats, [*seats[1:], None], strict=True):
            card = self._offer[1] if self._offer else (yield from self._take(seat, 1, True))[0]
            self._offer, pushed = (seat, card), False
            if self.stacks[seat] >= fee:
                decision = yield Choice(seat, Topic.OFFER, (Keep(seat), Push(seat)), fee)
                pushed = type(decision) is Push
                self._decide_for_fee(decision, fee * pushed)
            self._offer = (following, card) if pushed and following is not None else None
            self.held[seat] += (yield from self._take(seat, 1, True)) if pushed else [card]

    def _exchange_round(self, fee: int) -> Steps[None]:
        for seat in self.live_seats():
            if self.stacks[seat] >= fee:
                options = (Change(seat, ()), *[Change(seat, (at,)) for at in range(self.size)])
                change = yield Choice(seat, Topic.EXCHANGE, options, fee)
                yield from self._change(change, fee)

    def _best_showing(self) -> int:
        return max(
            self.live_seats(),
            key=lambda seat: rank_face_up([held.card for held in self.held[seat] if held.face_up]),
        )

    def view(self, viewer: int | None = None) -> View:
        view = super().view(viewer)
        if self._offer and not self.void:
            return replace(view, offered_to=self._offer[0], offered=self._offer[1])
        return view
