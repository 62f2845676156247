"""How the computer plays Draw Brag, and its hint for the draw."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from controller.players.betting import casual_bet, opponents, raises_this_round, unpaired
from controller.players.general import Strategy, strong_decision
from controller.players.spots import GameTerms
from controller.store.entries import Level
from engine.actions import Call, Change, Decision, Look
from engine.cards import DECK, QUEEN, UNKNOWN, Card, rank_of
from engine.games.brag import BRAG, BragRules, rank_brag
from engine.games.cardroom.description import Does, Step
from engine.needs import Choice, Topic
from engine.odds.brag import best_draw, chances, shares_beaten
from engine.rankings import Kind
from engine.views import View

STAYS_UNSEEN = 0.4
BARGAIN = 3  # Half price beats a look if an even share of the pot is so many times the price.
STREETS = ((Step(Does.DOWN, 3),), (Step(Does.DRAW, 3),))


def terms_of(view: View) -> GameTerms:
    rules = view.rules
    assert isinstance(rules, BragRules)
    return GameTerms(STREETS, (rules.small_bet, rules.big_bet), all_in=rules.all_in)


def _decide(view: View, need: Choice, level: Level, rng: Random) -> Decision:
    seat, cards = need.seat, view.seats[need.seat].cards
    casual = level is Level.CASUAL
    if view.seats[seat].unseen:
        first_bets = need.topic is Topic.BET and not view.round
        return Call(seat) if first_bets and _stays_unseen(view, need, casual, rng) else Look(seat)
    if not casual:
        return strong_decision(view, need, terms_of(view), rng)
    if need.topic is Topic.DRAW:
        return Change(seat, () if UNKNOWN in cards else _casual_draw(cards))
    return casual_bet(view, need, opinion(view, seat), rng)


def _stays_unseen(view: View, need: Choice, casual: bool, rng: Random) -> bool:
    if casual:
        return not raises_this_round(view) and rng.random() < STAYS_UNSEEN
    pot, players = sum([seat.paid for seat in view.seats]), 1 + len(opponents(view, need.seat))
    return 0 < need.price * BARGAIN <= (pot + need.price) / players


def opinion(view: View, seat: int) -> float:
    cards = view.seats[seat].cards
    return 0.5 if UNKNOWN in cards else shares_beaten()[rank_brag(cards)] ** (1 + view.round)


def _casual_draw(cards: Sequence[Card]) -> tuple[int, ...]:
    if rank_brag(cards) >= BRAG.value(Kind.FLUSH):
        return ()
    singles = unpaired(cards)
    if len(singles) == 1:
        return tuple(singles)
    return tuple(sorted([at for at in singles if rank_of(cards[at]) < QUEEN]))


def _prepare() -> None:
    chances(DECK[:3], (0, 1, 2))
    best_draw(DECK[:3], 1)


def _hint(view: View, need: Choice, names: dict[Card, str], marked: tuple[int, ...]) -> str:
    cards = view.seats[need.seat].cards
    if need.topic is not Topic.DRAW or UNKNOWN in cards:
        return ""
    best = best_draw(cards, len(opponents(view, need.seat)))
    way = name_draw(list(names.values()), best)
    return f"{tell_draw(cards, marked)} {'That is best.' if marked == best else f'Best: {way}.'}"


def tell_draw(cards: Sequence[Card], positions: Sequence[int]) -> str:
    odds = [
        f"{BRAG.names[kind]} {_percent(chance)}"
        for kind, chance in chances(cards, positions).items()
        if chance
    ]
    way = f"Changing {len(positions)}" if positions else "Standing pat"
    return f"{way}: {', '.join(odds)}."


def name_draw(names: Sequence[str], positions: Sequence[int]) -> str:
    if len(positions) == len(names):
        return "change all three"
    return "change " + " and ".join([names[at] for at in positions]) if positions else "stand pat"


def _percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.3g}%" if chance >= 0.1 else f"{float(chance) * 100:.2g}%"


STRATEGY = Strategy(_decide, _prepare, _hint)
