"""Crazy 4 at every level: the best play for the rules, the bets and the credit at hand."""

from fractions import Fraction
from functools import cache

from controller.aside import aside
from engine.actions import Decision, Fold, Play
from engine.needs import Choice
from engine.odds.ways import Bets, Chart, ways_to_play
from engine.rules import Crazy4Rules
from engine.views import View


@cache
def chart() -> Chart:
    return aside(_count_every_deal)


def _count_every_deal() -> Chart:
    from engine.odds.matchups import matchups

    return matchups().chart()


def weigh(view: View, need: Choice) -> tuple[Play, Fraction, int]:
    """The best way to play, its exact mean gain, and the gain of folding, both in cents."""
    seat = view.seats[need.seat]
    assert isinstance(view.rules, Crazy4Rules)
    assert seat.wagers
    bets = Bets(view.rules, seat.wagers.ante.stake, seat.wagers.queens_up.stake)
    worths = {
        Play(need.seat, way.antes * bets.ante, way.discard): way.worth
        for way in ways_to_play(chart(), bets, seat.cards)
    }
    play = max([play for play in worths if play in need.options], key=worths.__getitem__)
    return play, worths[play], bets.folded().gain


def decide(view: View, need: Choice) -> Decision:
    play, playing, folding = weigh(view, need)
    return play if playing > folding else Fold(need.seat)
