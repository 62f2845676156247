"""Real cards with no reader. People deal, and name a card only if the rules need it."""

from functools import partial

from msgspec.structs import replace

from controller.loop.controls import Controls
from controller.table.live_hand import LiveHand
from controller.table.sources.card_picker import CardPicker
from controller.table.sources.source import CardSource
from display.scene import Prompt, Sheet, Tone
from engine.actions import Change, Deal, Open
from engine.cards import UNKNOWN, Card
from engine.needs import CardsNeeded
from engine.words import counted, listed


class UnreadCards(CardSource):
    name, title = "unread", "Real cards"
    knows_cards = False

    def __init__(self) -> None:
        self._picker: tuple[str, CardPicker] | None = None
        self._put_aside = ""  # The moment at which the picker was hidden to show the table.

    def advance(self, live: LiveHand) -> None:
        need = live.hand.need
        if not isinstance(need, CardsNeeded):
            return
        if _names_nothing(live) or not (need.face_up or live.hand.game.known_cards_only):
            live.act(Deal(need.seat, (UNKNOWN,) * need.count))
        elif not self._picker or self._picker[0] != live.moment:
            title, detail = _instruction(live, need)
            deal, aside = partial(_deal, live, need.seat), partial(self._set_aside, live.moment)
            picker = CardPicker(title, detail, need.count, live.hand.dealt.gone, deal, aside)
            self._picker = live.moment, picker

    def prompt(self, live: LiveHand, usual: Prompt, controls: Controls) -> Prompt:
        hand = live.hand
        if isinstance(hand.need, CardsNeeded):
            name = controls.button(
                "name card", "Name the card", partial(self._set_aside, ""), Tone.PRIMARY
            )
            return Prompt(*_instruction(live, hand.need), buttons=(name,))
        if _names_nothing(live):
            return replace(usual, note=_to_deal(live) or usual.note)
        if not hand.moves and not hand.dealt.exposed:
            each = counted(len(hand.held[0]), "card")
            return replace(usual, note=f"Deal {each} each, from {live.players[0].name}")
        match hand.moves[-1].decision if hand.moves else None:
            case Change(seat, positions) if positions:
                cards = counted(len(positions), "card")
                return replace(usual, note=f"Deal {live.players[seat].name} {cards} face down")
        return usual

    def sheet(self, live: LiveHand, controls: Controls) -> Sheet | None:
        if self._picker and self._picker[0] == live.moment != self._put_aside:
            return self._picker[1](controls.at(f"card {live.moment}"), leave="See the table")
        return None

    def _set_aside(self, moment: str) -> None:
        self._put_aside = moment


def _names_nothing(live: LiveHand) -> bool:
    return live.hand.game.card_room or live.hand.setup.up_cards_unread


def _deal(live: LiveHand, seat: int, cards: tuple[Card, ...]) -> None:
    live.act(Deal(seat, cards))


def _to_deal(live: LiveHand) -> str:
    """The cards that the table has taken as dealt since the last decision."""
    hand, packets = live.hand, list[tuple[str, str]]()
    for at, action in reversed(list(enumerate(hand.actions))):
        if isinstance(action, Deal):
            way = "down" if at in hand.dealt.face_down else "up"
            packets.insert(0, (f"{len(action.cards)} {way}", live.name_at(action.seat)))
        elif not isinstance(action, Open):
            break
    rounds: list[tuple[str, list[str]]] = []
    for cards, name in packets:
        same = next((names for each, names in rounds if each == cards and name not in names), None)
        if same is None:
            rounds.append((cards, [name]))
        else:
            same.append(name)
    to: dict[tuple[str, ...], list[str]] = {}
    for cards, names in rounds:
        to.setdefault(tuple(names), []).append(cards)
    everyone = max(2, sum(hand.live))
    parts = [
        f"{' and '.join(cards)} {'each' if len(names) == everyone else 'to ' + listed(names)}"
        for names, cards in to.items()
    ]
    return f"Deal {', '.join(parts)}" if parts else ""


def _instruction(live: LiveHand, need: CardsNeeded) -> tuple[str, str]:
    title = f"Deal {live.name_at(need.seat)} {counted(need.count, 'card')}"
    if need.face_up:
        title += " face up"
    if need.reshuffle:
        return title, "The deck is empty: shuffle the dead cards first"
    if need.face_up and not live.hand.dealt.exposed:
        return title, "First deal everyone one card face down"
    return title, ""
