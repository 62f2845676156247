"""Real cards that a person passes over a reader. No message here may reveal a card."""

from msgspec.structs import replace

from controller.loop.controls import Controls
from controller.loop.runtime import Runtime
from controller.store.entries import CardRead, Mended
from controller.table.live_hand import LiveHand
from controller.table.picks import Picks
from controller.table.sources.source import CardSource
from display.scene import Banner, Prompt, Sound
from engine.actions import Change, Deal
from engine.cards import Card, format_cards, parse_cards
from engine.needs import CardsNeeded, Choice
from engine.words import counted, listed
from hardware.cards.decks import Decks
from hardware.cards.events import Scanned
from hardware.cards.readers import READER
from hardware.cards.shuffler import SHUFFLER

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class RefusedError(Exception):
    """What is wrong with a card, and what to do instead."""


class ReadCards(CardSource):
    """Each card is stored as it is read, so a restart can resume partway through a seat's cards."""

    name, title = "reader", "Reader"
    scans_discards = True

    def __init__(self, runtime: Runtime, decks: Decks) -> None:
        self._runtime, self._decks = runtime, decks
        self._refusal: Banner | None = None

    def advance(self, live: LiveHand) -> None:
        need, cards = live.hand.need, live.cards_in_waiting()
        if isinstance(need, CardsNeeded) and len(cards) >= need.count:
            live.act(Deal(need.seat, cards[: need.count]))

    def handle(self, event: object, live: LiveHand | None, picks: Picks | None) -> None:
        try:
            self._hear(event, live, picks)
        except RefusedError as refusal:
            self._runtime.notices.refuse(*refusal.args)
            self._refusal = self._runtime.notices.announcement

    def prompt(self, live: LiveHand, usual: Prompt, controls: Controls) -> Prompt:
        need = live.hand.need
        if not isinstance(need, CardsNeeded):
            return usual
        which = f"card {len(live.cards_in_waiting()) + 1} of {need.count}"
        note = f"Pass {which if need.count > 1 else 'it'} over the reader"
        if need.reshuffle:
            note = "The deck is empty: shuffle the dead cards, and pass one over the reader"
        text = f"Deal {packet(live, need)}"
        return replace(usual, text=text, note=self._trouble() or computers_discards(live) or note)

    def awaits_scan(self, live: LiveHand) -> bool:
        """Whether a card that is passed over the reader now will be dealt."""
        return wants_card(live)

    def _trouble(self) -> str:
        """A fault's banner can be hidden, and the table must still say what it is waiting for."""
        faults = self._runtime.notices.faults
        return str(faults.get(SHUFFLER) or faults.get(READER) or "")

    def _hear(self, event: object, live: LiveHand | None, picks: Picks | None) -> None:
        if not isinstance(event, Scanned):
            return
        need = live.hand.need if live else None
        if live and picks and isinstance(need, Choice):
            self._mark_discard(event.tag, live, need.seat, picks)
        elif live and self.awaits_scan(live):
            self._take_card(event.tag, live)
        else:
            raise RefusedError("No card is wanted on the reader now", "That one was not counted")

    def _take_card(self, tag: str, live: LiveHand) -> None:
        card, decks = self._identify(tag, live)
        if card not in live.hand.game.deck:
            raise RefusedError("This game is played without that card", "Put it aside, and go on")
        if card in live.hand.dealt.gone or card in live.cards_in_waiting():
            raise RefusedError("That card has already been dealt", "It was not counted again")
        live.note(CardRead(format_cards([card]), tuple(sorted(decks))))
        self._acknowledge()

    def _mark_discard(self, tag: str, live: LiveHand, seat: int, picks: Picks) -> None:
        card, held = self._identify(tag, live)[0], live.hand.cards(seat)
        for entry in live.entries:  # A card that was enrolled wrongly still has its old tag.
            if isinstance(entry, Mended) and card not in held and card in parse_cards(entry.wrong):
                (card,) = parse_cards(entry.right)
        if card not in held:
            name = live.players[seat].name
            raise RefusedError(f"{name} does not hold that card", f"Pass one of {name}'s own")
        if held.index(card) not in picks.marked:
            picks.toggle(held.index(card))
        self._acknowledge()

    def _identify(self, tag: str, live: LiveHand) -> tuple[Card, frozenset[str]]:
        """The card, and the decks that it and all before it in this hand could be from."""
        if not (found := self._decks.find(tag)):
            raise RefusedError("The table does not know that card", "It is in no enrolled deck")
        card, decks = found
        if (earlier := live.cards_read()) and not (decks := decks & set(earlier[-1].decks)):
            in_play = earlier[-1].decks[0]
            raise RefusedError("That card is from another deck", f'This hand uses "{in_play}"')
        return card, decks

    def _acknowledge(self) -> None:
        notices = self._runtime.notices
        if notices.announcement is self._refusal:
            notices.announcement = None  # Otherwise it would seem to refuse this card too.
        notices.sounds.add(Sound.DEAL)


def wants_card(live: LiveHand) -> bool:
    need = live.hand.need
    return isinstance(need, CardsNeeded) and len(live.cards_in_waiting()) < need.count


def packet(live: LiveHand, need: CardsNeeded) -> str:
    way = "up" if need.face_up else "down"
    return f"{counted(need.count, 'card')} face {way} to {live.name_at(need.seat)}"


def computers_discards(live: LiveHand) -> str:
    """A computer player has no hands, so someone takes its discards away."""
    chores: list[str] = []
    for action in () if live.cards_in_waiting() else reversed(live.hand.actions):
        if isinstance(action, Deal):
            break
        if type(action) is Change and action.positions and live.players[action.seat].computer:
            which = listed([_ORDINALS[position] for position in action.positions])
            cards = f"the {which} cards" if len(action.positions) > 1 else f"the {which} card"
            cards = cards if live.hand.held[action.seat] else "all the cards"
            chores.insert(0, f"{cards} that {live.players[action.seat].name} was dealt")
    return f"Take away {'; '.join(chores)}" if chores else ""
