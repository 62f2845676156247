"""A hand told in words."""

from collections.abc import Iterator, Sequence

from engine.actions import (
    HOUSE,
    Action,
    Award,
    Call,
    Change,
    Deal,
    Fold,
    Keep,
    Look,
    Play,
    Push,
    Raise,
    Show,
    Void,
    seat_name,
)
from engine.cards import Card, format_cards
from engine.games import HANDS, start_hand
from engine.games.crazy4_bets import QUALIFYING
from engine.hand_names import name_hand
from engine.needs import CardsNeeded
from engine.play.hand import Hand
from engine.rules import Setup, dollars
from engine.views import Move, View


def tell_move(move: Move) -> str:
    """Such as "calls 20"."""
    fee = f" for {move.chips:,}" if move.chips else ""
    match move.decision:
        case Call():
            words = f"calls {move.chips:,}" if move.chips else "checks"
        case Raise(to=to):
            words = f"bets {to:,}" if move.opens else f"raises to {to:,}"
        case Change(positions=positions):
            words = f"changes {len(positions)}{fee}" if positions else "stands pat"
        case Show(cards=cards):
            words = f"shows {_spaced(cards)}" if cards else "mucks"
        case decision:
            words = {Fold: "folds", Look: "looks", Keep: "keeps", Push: "pushes"}[type(decision)]
            words += fee
    return f"{words}, all-in" if move.all_in else words


def pot_name(index: int, pots: int) -> str:
    if pots == 1:
        return "pot"
    if index == 0:
        return "main pot"
    return "side pot" if pots == 2 else f"side pot {index}"


def tell(setup: Setup, actions: Sequence[Action], players: Sequence[str] = ()) -> Iterator[str]:
    """One sentence a line. The actions must be legal."""
    hand = start_hand(setup)
    names = {seat: players[seat] if players else seat_name(seat) for seat in hand.seats}
    names[HOUSE] = "The dealer"
    for seat, opening in enumerate(hand.view().seats):
        if opening.wagers:
            ante, queens_up = opening.wagers.ante.stake, opening.wagers.queens_up.stake
            side = f", and {dollars(queens_up)} on Queens Up" if queens_up else ""
            yield f"{names[seat]} bets {dollars(ante)} each on Ante and Super Bonus{side}."
        elif opening.paid:
            yield f"{names[seat]} posts {opening.paid:,}."
    for action in actions:
        face_up = isinstance(hand.need, CardsNeeded) and hand.need.face_up
        hand.apply(action)
        yield _tell_action(hand, action, face_up, names)
    if not hand.need and not hand.void:
        yield from _tell_result(hand.view(), names)


def _spaced(cards: Sequence[Card]) -> str:
    return " ".join(format_cards([card]) for card in cards)


def _tell_action(hand: Hand, action: Action, face_up: bool, names: dict[int, str]) -> str:
    match action:
        case Deal(seat, cards):
            return f"{names[seat]} is dealt {_spaced(cards)}{' face up' * face_up}."
        case Play(seat, amount, discard):
            return f"{names[seat]} discards {_spaced([discard])} and plays for {dollars(amount)}."
        case Fold(seat):
            return f"{names[seat]} folds."
        case Award(seats):
            return f"The host gives a pot to {' and '.join(names[seat] for seat in seats)}."
        case Void():
            return "Misdeal: every chip goes back."
    move = hand.moves[-1]
    thrown = [held.card for held in hand.discards[move.decision.seat]]
    detail = f" ({_spaced(thrown)})" if isinstance(move.decision, Change) and thrown else ""
    return f"{names[move.decision.seat]} {tell_move(move)}{detail}."


def _tell_result(view: View, names: dict[int, str]) -> Iterator[str]:
    ranking = HANDS[view.rules.game].ranking
    if view.house_value is not None:
        fails = " and does not qualify" * (view.house_value < QUALIFYING)
        yield f"The dealer has {name_hand(ranking, view.house_value)}{fails}."
    for seat, player in enumerate(view.seats):
        if player.value is not None:
            yield f"{names[seat]} has {name_hand(ranking, player.value)}."
        if player.wagers:
            net = player.won - player.paid
            result = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}"
            yield f"{names[seat]} {result if net else 'breaks even'}."
    for at, pot in enumerate(view.pots):
        winners = " and ".join(names[seat] for seat in pot.winners)
        verb = "wins" if len(pot.winners) == 1 else "split"
        yield f"{winners} {verb} the {pot_name(at, len(view.pots))} of {pot.amount:,}."
