"""What hands come to: the chips that passed between people, and how each person played.

Only chips that pass between people are money. A hand in which none could, such as one against the
computer or against the table's own bank, is practice and adds nothing.
"""

from collections.abc import Iterable, Mapping

from controller.home.payments import apportion
from controller.store.database import InconsistentError
from controller.store.queries import FinishedHand
from controller.store.settling_entries import BestHand, Figures
from controller.store.tournament_entries import is_tournament_hand
from engine.actions import Call, Fold, Raise
from engine.games import game_of
from engine.hand_names import name_hand
from engine.play.hand import Hand
from engine.play.pots import shares


def between_people(results: Mapping[str, int]) -> dict[str, int]:
    """Cuts the winners' gains or the losers' losses, whichever are larger, until the two match.

    So nobody pays more than they lost, or is paid more than they won.
    """
    gains = {name: won for name, won in results.items() if won > 0}
    losses = {name: -won for name, won in results.items() if won < 0}
    passed = min(sum(gains.values()), sum(losses.values()))

    def cut(side: dict[str, int]) -> dict[str, int]:
        exact = {name: each * passed for name, each in side.items()}
        return apportion(exact, sum(side.values()))

    matched = cut(gains) | {name: -lost for name, lost in cut(losses).items()} if passed else {}
    return {name: matched.get(name, 0) for name in results}


def figures_of(finished: FinishedHand, banker: str | None) -> dict[str, Figures]:
    """`banker` is the person who banked the hand, if one did."""
    start, game = finished.start, game_of(finished.start.setup.rules)
    seats = {each.name: seat for seat, each in enumerate(start.players) if not each.computer}
    if not (seats and banker if game.banked else len(seats) > 1):
        return {}
    hand = finished.replayed()
    if hand.stacks != finished.stacks:
        raise InconsistentError(f"hand {finished.number} does not end as it is stored")
    won = {
        name: (hand.stacks[seat] - start.setup.stacks[seat]) * game.unit
        for name, seat in seats.items()
    }
    if banker:
        return {name: Figures(each) for name, each in (won | {banker: -sum(won.values())}).items()}
    cash = not is_tournament_hand(start)
    won, pots = between_people(won), [each for pot in hand.view().pots for each in shares(pot)]
    figures = {}
    for name, seat in seats.items():
        taken = sum([chips for winner, chips in pots if winner == seat]) * game.unit
        chosen = [move.decision for move in hand.moves if move.decision.seat == seat and move.chips]
        showdown = _saw_showdown(hand, seat)
        figures[name] = Figures(
            won=won[name] if cash else 0,
            hands=1,
            played=int(any(isinstance(each, Call | Raise) for each in chosen)),
            raised=int(any(isinstance(each, Raise) for each in chosen)),
            showdowns=int(showdown),
            showdowns_won=int(showdown and taken > 0),
            biggest_pot=taken if cash else 0,
            best=_shown_hand(hand, seat),
        )
    return figures


def _saw_showdown(hand: Hand, seat: int) -> bool:
    """Someone who mucks at the showdown was still there for it."""
    folded = {move.decision.seat for move in hand.moves if isinstance(move.decision, Fold)}
    return seat not in folded and len(hand.seats) - len(folded) > 1


def _shown_hand(hand: Hand, seat: int) -> dict[str, BestHand]:
    value = hand.view().seats[seat].value
    if not value:
        return {}
    return {hand.setup.rules.title: BestHand(value, name_hand(hand.game.ranking, value))}


def added(people: Iterable[tuple[str, Figures]]) -> dict[str, Figures]:
    """The figures under each name, summed. Of two equal hands the earlier stays the best."""
    sums: dict[str, Figures] = {}
    for name, new in people:
        old = sums.get(name, Figures())
        better = {
            game: hand
            for game, hand in new.best.items()
            if game not in old.best or hand.value > old.best[game].value
        }
        sums[name] = Figures(
            old.won + new.won,
            old.hands + new.hands,
            old.played + new.played,
            old.raised + new.raised,
            old.showdowns + new.showdowns,
            old.showdowns_won + new.showdowns_won,
            max(old.biggest_pot, new.biggest_pot),
            old.best | better,
        )
    return sums
