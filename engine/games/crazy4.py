"""Crazy 4 Poker: each player's four cards against the house's best four."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.actions import HOUSE_SEAT, Decision, Fold, IllegalError, Play, seat_name
from engine.cards import Card
from engine.games.crazy4_bets import most_antes, opening_wagers, settle, why_not_bet
from engine.needs import Choice, Steps, Topic
from engine.play.hand import Hand, hide
from engine.rankings import FOUR_CARD, rank_best_four, rank_without
from engine.rules import Crazy4Rules
from engine.views import Held, SeatView, View, Wager


class Crazy4Hand(Hand):
    ranking = FOUR_CARD
    size = 5
    known_cards_only = True
    house: Sequence[Held] = ()
    house_value: int | None = None

    def _play(self) -> Steps[None]:
        rules = self.setup.rules
        assert isinstance(rules, Crazy4Rules)
        self._place_bets(rules)
        for seat in self.seats:
            self.held[seat] = yield from self._take(seat, self.size)
        self.house = yield from self._take(HOUSE_SEAT, self.size)
        for seat in self.seats:
            self._decide((yield self._choice(seat)))
        self.house_value = rank_best_four([held.card for held in self.house])
        for seat in self.seats:
            if self.live[seat]:
                self.values[seat] = rank_without(self.cards(seat), self.discards[seat][0].card)
            wagers = settle(rules, self.wagers[seat], self.values[seat], self.house_value)
            self.wagers[seat] = wagers
            self._pay_out(seat, wagers.stake + wagers.gain)

    def _place_bets(self, rules: Crazy4Rules) -> None:
        antes, queens_up = self.setup.antes, self.setup.queens_up or (0,) * len(self.seats)
        if not len(antes) == len(queens_up) == len(self.seats):
            raise IllegalError("antes and queens_up need one amount for each player")
        for seat in self.seats:
            if reason := why_not_bet(rules, self.stacks[seat], antes[seat], queens_up[seat]):
                raise IllegalError(f"{seat_name(seat)} cannot bet that: {reason}")
            self.stacks[seat] -= 2 * antes[seat] + queens_up[seat]
        self.wagers = [opening_wagers(*bets) for bets in zip(antes, queens_up, strict=True)]

    def _choice(self, seat: int) -> Choice:
        cards, ante = self.cards(seat), self.setup.antes[seat]
        affordable = self.stacks[seat] // ante
        plays = [
            Play(seat, antes * ante, discard)
            for discard in cards
            for antes in range(1, min(affordable, most_antes(rank_without(cards, discard))) + 1)
        ]
        return Choice(seat, Topic.PLAY, (Fold(seat), *plays))

    def _decide(self, decision: Decision) -> None:
        seat = decision.seat
        if isinstance(decision, Play):
            self.stacks[seat] -= decision.amount
            self.wagers[seat] = replace(self.wagers[seat], play=Wager(decision.amount))
            self.discards[seat] = (self._holding(seat, decision.discard),)
        else:
            self.live[seat] = False

    def _holding(self, seat: int, card: Card) -> Held:
        return self.held[seat][self.cards(seat).index(card)]

    def _saw(self, seat: int, own: bool) -> bool:
        return own or self.values[seat] is not None

    def _seat_view(self, seat: int, viewer: int | None) -> SeatView:
        return replace(super()._seat_view(seat, viewer), wagers=self.wagers[seat])

    def view(self, viewer: int | None = None) -> View:
        house = hide(self.house) if self.house_value is None else tuple(self.house)
        return replace(super().view(viewer), house=house, house_value=self.house_value)
