"""One hand of any game: it says what it needs, and takes an action or refuses it, unchanged."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain, compress

from msgspec.structs import replace

from engine.actions import Action, Change, Deal, Discard, IllegalError, Show, Void
from engine.cards import DECK, UNKNOWN, Card
from engine.needs import CardsNeeded, Choice, Need, Steps, WinnersNeeded
from engine.play.legality import accept
from engine.rules import Game, Setup
from engine.views import Held, Move, Post, Pot, SeatView, View

NEVER = 10**9


class Dealt:
    """Which cards have left the deck, as far as the table knows."""

    def __init__(self, deck: Sequence[Card]) -> None:
        self.count = 0
        self.left = self._size = len(deck)
        self._absent = () if deck is DECK else [card for card in DECK if card not in deck]
        self.first_reshuffled = NEVER  # The serial of the first card dealt after a reshuffle.
        self.gone: set[Card] = set(self._absent)  # Known not to be in the deck.
        self.recycled: set[Card] = set()  # Known to have been shuffled back in.
        self.exposed: list[Card] = []
        self.face_down: list[int] = []  # Indexes into the hand's actions.
        self.reshuffled_now = False

    def add(self, deal: Deal, face_up: bool, action_index: int) -> list[Held]:
        held, serial, gone = [], self.count, self.gone
        for card in deal.cards:
            held.append(Held(card, serial, face_up))
            gone.add(card)
            serial += 1
        gone.discard(UNKNOWN)
        self.left -= serial - self.count
        self.count = serial
        self.reshuffled_now = False
        if face_up:
            self.exposed += deal.cards
        else:
            self.face_down.append(action_index)
        return held

    def reshuffle(self, kept_out: Sequence[Held]) -> None:
        dead = self.gone.difference([held.card for held in kept_out], self._absent)
        self.recycled |= dead
        self.gone -= dead
        self.left = self._size - len(kept_out)
        self.first_reshuffled = min(self.first_reshuffled, self.count)
        self.reshuffled_now = True


class Hand(ABC):
    """A game writes `_play` as a generator that reads like its rules.

    Only actions that have been checked are sent into it, so a refusal changes nothing.
    """

    # Python slows down objects that have over 30 attributes in their dict.
    __slots__ = (
        "_steps",
        "actions",
        "board",
        "dealt",
        "discards",
        "game",
        "held",
        "live",
        "moves",
        "mucked_unasked",
        "need",
        "posts",
        "round",
        "seats",
        "setup",
        "shown",
        "stacks",
        "thrown",
        "unseen",
        "values",
        "void",
        "won",
    )

    def __init__(self, game: Game, setup: Setup) -> None:
        count = len(setup.stacks)
        if count not in setup.rules.players and (misfit := self._misfit(setup)):
            raise IllegalError(misfit)
        if min(setup.stacks) <= 0:
            raise IllegalError("every player needs a starting stack above zero")
        self.game, self.setup = game, setup
        self.seats = range(count)
        self.stacks = list(setup.stacks)
        self.won = [0] * count
        self.live = [True] * count
        self.unseen = [False] * count
        self.held: list[list[Held]] = [[] for _ in self.seats]
        self.discards: list[tuple[Held, ...]] = [()] * count
        self.thrown: dict[int, tuple[Held, ...]] = {}  # By the index of the change.
        self.values: list[int | None] = [None] * count
        self.dealt = Dealt(game.deck)
        self.board: list[Held] = []
        self.shown: set[int] = set()  # Hands that are face up, even if they have no value yet.
        self.mucked_unasked: list[tuple[int, int]] = []  # After how many actions, and the seat.
        self.posts: tuple[Post, ...] = ()
        self.actions: list[Action] = []
        self.moves: list[Move] = []
        self.round = 0
        self.void = False
        self._steps = self._play()
        self.need: Need | None = next(self._steps)

    def _misfit(self, setup: Setup) -> str:
        return setup.rules.misfit(len(setup.stacks))

    @abstractmethod
    def _play(self) -> Steps[None]: ...

    def apply(self, action: Action) -> None:
        need = self.need
        if type(need) is not Choice or action not in need.options:
            action = accept(self, action)
            if type(action) is Void:
                self.actions.append(action)
                return self._give_back()
            if type(action) is Show and type(need) is not WinnersNeeded:
                self.actions.append(action)
                return self._show(action)
        self.actions.append(action)
        try:
            self.need = self._steps.send(action)
        except StopIteration:
            self.need = None

    def paid(self, seat: int) -> int:
        return self.setup.stacks[seat] - self.stacks[seat] + self.won[seat]

    def cards(self, seat: int) -> list[Card]:
        return [held.card for held in self.held[seat]]

    def is_shown(self, seat: int) -> bool:
        return self.values[seat] is not None or seat in self.shown

    def may_show(self, seat: int) -> bool:
        """Whether the seat may turn up its hand now, without being asked."""
        return False

    def _show(self, show: Show) -> None:
        self.shown.add(show.seat)
        self.moves.append(Move(self.round, show))

    def written(self, at: int = -1) -> Action:
        """The action at this index, as a file or the journal holds it."""
        action = self.actions[at]
        if type(action) is Change:
            thrown = self.thrown[at % len(self.actions)]
            return Discard(action.seat, tuple([held.card for held in thrown]))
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
            self.posts,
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
            tuple(held) if own or self.is_shown(seat) else hide(held),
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

    def _take(
        self, seat: int, count: int, face_up: bool = False, thrown: Sequence[Held] = ()
    ) -> Steps[list[Held]]:
        """A short deck is dealt out, and then the dead cards are shuffled, without `thrown`."""
        dealt = self.dealt
        if self.setup.recorded:
            # A burnt card a street makes the deck run out sooner, and no file says just when.
            if dealt.count + count + self.round >= len(self.game.deck):
                dealt.reshuffle(self._in_play())
                dealt.left = NEVER
        elif count > dealt.left:
            last = (yield from self._take(seat, dealt.left, face_up)) if dealt.left else []
            dealt.reshuffle([*self._in_play(), *last, *thrown])
            return last + (yield from self._take(seat, count - len(last), face_up))
        deal: Deal = yield CardsNeeded(seat, count, face_up, dealt.reshuffled_now)
        return dealt.add(deal, face_up, len(self.actions) - 1)

    def _in_play(self) -> list[Held]:
        return [*chain(*compress(self.held, self.live)), *self.board]

    def _pay_out(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.won[seat] += chips

    def _give_back(self) -> None:
        self.stacks[:] = self.setup.stacks
        self.void = True
        self.need = None


def hide(cards: Iterable[Held]) -> tuple[Held, ...]:
    return tuple([held if held.face_up else replace(held, card=UNKNOWN) for held in cards])
