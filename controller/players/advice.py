"""Hints for the screen. Call `prepare` beforehand, off the screen's thread, to keep them quick."""

from collections.abc import Sequence
from fractions import Fraction

from controller.players.crazy4 import weigh
from controller.players.reading import opponents
from engine.cards import UNKNOWN, Card
from engine.hand_names import name_card
from engine.needs import Choice, Topic
from engine.odds.brag import best_draw, chances
from engine.rankings import BRAG
from engine.rules import dollars
from engine.views import View


def hint(view: View, marked: Sequence[int] = (), discreet: bool = False) -> str:
    """Advice on the viewer's choice, or "" if there is none to give.

    At the Brag draw, `marked` are the positions that the player means to change. A `discreet`
    hint, which others can read, gives cards by their position.
    """
    need = view.need
    if not isinstance(need, Choice) or need.seat != view.viewer:
        return ""
    cards = view.seats[need.seat].cards
    names = {
        card: f"card {at}" if discreet else f"the {name_card(card)}"
        for at, card in enumerate(cards, 1)
        if card != UNKNOWN
    }
    if need.topic is Topic.PLAY:
        return _play_hint(view, need, names)
    if need.topic is Topic.DRAW and UNKNOWN not in cards:
        return _draw_hint(names, tuple(sorted(marked)), len(opponents(view, need.seat)))
    return ""


def _play_hint(view: View, need: Choice, names: dict[Card, str]) -> str:
    play, playing, folding = weigh(view, need)
    way = f"Discard {names[play.discard]} and play for {dollars(play.amount)}"
    # Near the line between the two, whole cents would show them as equal.
    places = next((at for at in (2, 4) if abs(playing - folding) * 10**at >= 100), 6)
    mean = f"{'-' if playing < 0 else '+'}${float(abs(playing)) / 100:,.{places}f}"
    values = f"Playing averages {mean}; folding loses {dollars(-folding)}."
    return f"{way if playing > folding else 'Fold'}. {values}"


def _draw_hint(names: dict[Card, str], marked: tuple[int, ...], rivals: int) -> str:
    cards = list(names)
    best = best_draw(cards, rivals)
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
