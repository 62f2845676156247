"""How the computer plays Draw Brag, and its hint for the draw."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from controller.players.betting import (
    casual_bet,
    opponents,
    raises_this_round,
    strong_bet,
    unpaired,
)
from controller.players.general import Strategy
from controller.players.prospects import Below, Prospects
from controller.store.entries import Level
from engine.actions import Call, Change, Decision, Look
from engine.cards import DECK, QUEEN, UNKNOWN, Card, rank_of
from engine.games.brag import BRAG, BragRules, rank_brag
from engine.needs import Choice, Topic
from engine.odds.brag import best_draw, chances, shares_beaten
from engine.rankings import Kind
from engine.views import View

STAYS_UNSEEN = 0.4


def _decide(view: View, need: Choice, level: Level, rng: Random) -> Decision:
    seat, cards = need.seat, view.seats[need.seat].cards
    casual, known = level is Level.CASUAL, UNKNOWN not in cards
    if view.seats[seat].unseen:
        cheap = casual and need.topic is Topic.BET and not (view.round or raises_this_round(view))
        return Call(seat) if cheap and rng.random() < STAYS_UNSEEN else Look(seat)
    draw: tuple[int, ...] = ()
    if known and (need.topic is Topic.DRAW or not view.round):
        draw = _casual_draw(cards) if casual else best_draw(cards, len(opponents(view, seat)))
    if need.topic is Topic.DRAW:
        return Change(seat, draw)
    if casual:
        return casual_bet(view, need, opinion(view, seat), rng)
    assert isinstance(view.rules, BragRules)
    chance = Prospects(view, seat, rng, 1, _below).chance_after(draw)
    return strong_bet(view, need, chance, [view.rules.big_bet][view.round :], rng)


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


def _below(view: View, seat: int) -> Below:
    """A player who changes few cards probably had a good hand before the draw."""
    shares = shares_beaten()
    changes = [move.decision for move in view.moves if type(move.decision) is Change]
    count = next((len(change.positions) for change in changes if change.seat == seat), None)
    if count is None or view.seats[seat].unseen:
        return lambda value: shares[value] ** (2 if count is None else 1)
    if count > 1:
        return lambda value: shares[value] ** (1.5 if count == 2 else 1)
    kind, made = (Kind.PAIR, 0.3) if count else (Kind.FLUSH, 0.65)
    floor = BRAG.value(kind)
    start = next(share for value, share in shares.items() if value >= floor)

    def below(value: int) -> float:
        share = shares[value]
        return made * max(0, share - start) / (1 - start) + (1 - made) * share**2

    return below


def _prepare() -> None:
    chances(DECK[:3], (0, 1, 2))
    best_draw(DECK[:3], 1)


def _hint(view: View, need: Choice, names: dict[Card, str], marked: tuple[int, ...]) -> str:
    cards = view.seats[need.seat].cards
    if need.topic is not Topic.DRAW or UNKNOWN in cards:
        return ""
    best = best_draw(cards, len(opponents(view, need.seat)))
    verdict = "That is best." if marked == best else f"Best: {_way(list(names.values()), best)}."
    odds = [
        f"{BRAG.names[kind]} {_percent(chance)}"
        for kind, chance in chances(cards, marked).items()
        if chance
    ]
    way = f"Changing {len(marked)}" if marked else "Standing pat"
    return f"{way}: {', '.join(odds)}. {verdict}"


def _way(names: Sequence[str], positions: Sequence[int]) -> str:
    if len(positions) == len(names):
        return "change all three"
    return "change " + " and ".join([names[at] for at in positions]) if positions else "stand pat"


def _percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.3g}%" if chance >= 0.1 else f"{float(chance) * 100:.2g}%"


STRATEGY = Strategy(_decide, _prepare, _hint)
