"""Heads-up Draw Brag by the solved strategy, wherever the house rules have been solved."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from controller.players import brag
from controller.players.general import Strategy
from controller.store.entries import Level
from engine.actions import Call, Change, Decision, Raise
from engine.cards import Card
from engine.needs import Choice, Topic
from engine.views import View

WORTH_TELLING = 0.05  # A hint leaves out the options that are taken less often.


def over(fallback: Strategy) -> Strategy:
    """`fallback` plays at the casual level, and wherever nothing has been solved."""
    return Strategy(
        partial(_decide, fallback), partial(_prepare, fallback), partial(_hint, fallback)
    )


def _mix(view: View, need: Choice) -> Mapping[Decision, float]:
    if len(view.seats) > 2:
        return {}
    from controller.players.solved.lookup import solved_mix  # It brings numpy, which is slow.

    return solved_mix(view, need)


def _decide(fallback: Strategy, view: View, need: Choice, level: Level, rng: Random) -> Decision:
    if level is Level.STRONG and (mix := _mix(view, need)):
        return rng.choices(list(mix), list(mix.values()))[0]
    return fallback.decide(view, need, level, rng)


def _prepare(fallback: Strategy) -> None:
    from controller.players.solved.lookup import prepare

    prepare()
    fallback.prepare()


def _hint(
    fallback: Strategy, view: View, need: Choice, names: dict[Card, str], marked: tuple[int, ...]
) -> str:
    if not (mix := _mix(view, need)):
        return fallback.hint(view, need, names, marked)
    told = sorted([each for each in mix if mix[each] >= WORTH_TELLING], key=lambda d: -mix[d])
    ways = [_way(view, need, each, list(names.values())) for each in told]
    if len(told) > 1:
        ways = [f"{way} ({mix[each]:.0%})" for way, each in zip(ways, told, strict=True)]
    advice = f"Best: {', '.join(ways)}."
    if need.topic is Topic.BET or len(told) > 1:  # Several draws leave no room for the odds.
        return advice
    odds = brag.tell_draw(view.seats[need.seat].cards, marked)
    return f"{odds} {'That is best.' if told == [Change(need.seat, marked)] else advice}"


def _way(view: View, need: Choice, decision: Decision, names: Sequence[str]) -> str:
    me = view.seats[need.seat]
    match decision:
        case Change(positions=positions):
            return brag.name_draw(names, positions)
        case Raise(to=to) if to == me.bet + me.stack:
            return "go all-in"
        case Raise(to=to):
            return f"raise to {to:,}" if need.price or me.bet else f"bet {to:,}"
        case Call():
            return "call" if need.price else "check"
    return "fold"
