"""One hand of any game: it says what it needs, and takes an action or refuses it, unchanged."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from msgspec.structs import replace

from engine.actions import Action, Change, Deal, Discard, IllegalError, Void
from engine.cards import UNKNOWN, Card
from engine.needs import CardsNeeded, Choice, Need, Steps
from engine.play.legality import accept
from engine.rules import Game, Setup
from engine.views import Held, Move, Pot, SeatView, View


class Dealt:
    """Which cards have left the deck, as far as the table knows."""

    def __init__(self) -> None:
        self.count = 0
        self.gone: set[Card] = set()  # Known not to be in the deck.
        self.recycled: set[Card] = set()  # Known to have been shuffled back in.
        self.exposed: list[Card] = []
        self.face_down: list[int] = []  # Indexes into the hand's actions.
        self.reshuffled_now = False

    def add(self, deal: Deal, face_up: bool, action_index: int) -> list[Held]:
        held = []
        for card in deal.cards:
            held.append(Held(card, self.count, face_up))
            self.count += 1
            if card != UNKNOWN:
                self.gone.add(card)
        self.reshuffled_now = False
        if face_up:
            self.exposed += deal.cards
        else:
            self.face_down.append(action_index)
        return held

    def reshuffle(self, kept_out: Iterable[Held]) -> None:
        self.recycled = self.gone - {held.card for held in kept_out}
        self.gone -= self.recycled
        self.reshuffled_now = True


class Hand(ABC):
    """A game writes `_play` as a generator that reads like its rules.

    Only actions that have been checked are sent into it, so a refusal changes nothing.
    """

    def __init__(self, game: Game, setup: Setup) -> None:
        count = len(setup.stacks)
        if misfit := setup.rules.misfit(count):
            raise IllegalError(misfit)
        if min(setup.stacks) <= 0:
            raise IllegalError("every player needs a starting stack above zero")
        self.game, self.setup = game, setup
        self.known_cards_only = game.known_cards_only
        self.seats = range(count)
        self.stacks = list(setup.stacks)
        self.won = [0] * count
        self.live = [True] * count
        self.unseen = [False] * count
        self.held: list[list[Held]] = [[] for _ in self.seats]
        self.discards: list[tuple[Held, ...]] = [()] * count
        self.values: list[int | None] = [None] * count
        self.dealt = Dealt()
        self.actions: list[Action] = []
        self.moves: list[Move] = []
        self.round = 0
        self.void = False
        self._steps = self._play()
        self.need: Need | None = next(self._steps)

    @abstractmethod
    def _play(self) -> Steps[None]: ...

    def apply(self, action: Action) -> None:
        need = self.need
        if type(need) is not Choice or action not in need.options:
            action = accept(self, action)
        self.actions.append(action)
        if type(action) is Void:
            self._give_back()
            return
        try:
            self.need = self._steps.send(action)
        except StopIteration:
            self.need = None

    def paid(self, seat: int) -> int:
        return self.setup.stacks[seat] - self.stacks[seat] + self.won[seat]

    def cards(self, seat: int) -> list[Card]:
        return [held.card for held in self.held[seat]]

    def written(self, action: Action) -> Action:
        """An action that has been applied, as a file or the journal holds it."""
        if type(action) is Change:
            return Discard(action.seat, tuple([held.card for held in self.discards[action.seat]]))
        return action

    def view(self, viewer: int | None = None) -> View:
        need = self.need
        if type(need) is Choice and need.seat != viewer:
            need = Choice(need.seat, need.topic, (), need.price)
        return View(
            self.setup.rules,
            viewer,
            tuple([self._seat_view(seat, viewer) for seat in self.seats]),
            need,
            self.round,
            tuple(self.moves),
            self._pots(),
            tuple(self.dealt.exposed),
            self.void,
        )

    def _seat_view(self, seat: int, viewer: int | None) -> SeatView:
        own = seat == viewer and not self.unseen[seat]
        held, discards = self.held[seat], self.discards[seat]
        return SeatView(
            self.stacks[seat],
            self._bet(seat),
            self.paid(seat),
            self.won[seat],
            self.live[seat],
            self.unseen[seat],
            tuple(held) if own or self.values[seat] is not None else hide(held),
            self.values[seat],
            tuple([each.card for each in (discards if self._saw(seat, own) else hide(discards))]),
        )

    def _saw(self, seat: int, own: bool) -> bool:
        """Whether the viewer may know what the seat threw away."""
        return own

    def _bet(self, seat: int) -> int:
        return 0

    def _pots(self) -> tuple[Pot, ...]:
        return ()

    def _take(self, seat: int, count: int, face_up: bool = False) -> Steps[list[Held]]:
        deal: Deal = yield CardsNeeded(seat, count, face_up, self.dealt.reshuffled_now)
        return self.dealt.add(deal, face_up, len(self.actions) - 1)

    def _pay_out(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.won[seat] += chips

    def _give_back(self) -> None:
        self.stacks[:] = self.setup.stacks
        self.void = True
        self.need = None


def hide(cards: Iterable[Held]) -> tuple[Held, ...]:
    return tuple([held if held.face_up else replace(held, card=UNKNOWN) for held in cards])
