"""Crazy 4 Poker: each player's four cards against the house's best four."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.actions import HOUSE_SEAT, Decision, Fold, IllegalError, Option, Play, seat_name
from engine.cards import ACE, KING, QUEEN, Card
from engine.currency import USD, Currency
from engine.needs import Choice, Steps, Topic
from engine.play.hand import Hand, hide
from engine.rankings import FOUR_CARD, Kind, rank_best_four, rank_four, rank_without
from engine.rules import Amount, AmountOrZero, BankGame, Rules
from engine.views import Held, SeatView, View, Wager, Wagers
from engine.words import sentence

Odds = Annotated[float, Meta(ge=0, le=100_000)]

QUALIFYING = FOUR_CARD.value(Kind.HIGH_CARD, [KING])
_QUEENS = FOUR_CARD.value(Kind.PAIR, [QUEEN])
_ACES = FOUR_CARD.value(Kind.PAIR, [ACE])
_FOUR_ACES = FOUR_CARD.value(Kind.QUADS, [ACE])
_STRAIGHT = FOUR_CARD.value(Kind.STRAIGHT)


class SuperBonus(Struct, frozen=True):
    four_aces: Odds = 200
    four_of_a_kind: Odds = 30
    straight_flush: Odds = 15
    three_of_a_kind: Odds = 2
    flush: Odds = 1.5
    straight: Odds = 1


class QueensUp(Struct, frozen=True):
    four_of_a_kind: Odds = 50
    straight_flush: Odds = 30
    three_of_a_kind: Odds = 9
    flush: Odds = 4
    straight: Odds = 3
    two_pair: Odds = 2
    queens_or_better: Odds = 1


class Crazy4Rules(Rules, frozen=True, tag="crazy4"):
    game = "crazy4"
    title = "Crazy 4 Poker"
    players = range(1, 7)

    min_ante_cents: Amount = 500
    max_ante_cents: Amount = 50_000
    max_queens_up_cents: AmountOrZero = 10_000
    max_payout_cents: Amount = 5_000_000
    super_bonus: SuperBonus = SuperBonus()
    queens_up: QueensUp = QueensUp()
    currency: Currency = USD  # Its smallest unit is what "cents" means here.

    def __post_init__(self) -> None:
        if self.min_ante_cents > self.max_ante_cents:
            raise ValueError(
                f"the smallest Ante, {self.currency.write(self.min_ante_cents)}, may be at most "
                f"the largest, {self.currency.write(self.max_ante_cents)}"
            )


def why_not_bet(rules: Crazy4Rules, credit: int, ante: int, queens_up: int) -> str:
    """Why these bets cannot be dealt to, or "" if they can."""
    write = rules.currency.write
    if not rules.min_ante_cents <= ante <= rules.max_ante_cents:
        return f"the Ante is {write(rules.min_ante_cents)} to {write(rules.max_ante_cents)}"
    if not 0 <= queens_up <= rules.max_queens_up_cents:
        return f"Queens Up takes up to {write(rules.max_queens_up_cents)}"
    if credit < 3 * ante + queens_up:
        return f"these bets and the Play bet need {write(3 * ante + queens_up)}"
    return ""


def least_credit(rules: Crazy4Rules) -> int:
    """What the smallest hand needs: its Ante, Super Bonus and Play."""
    return 3 * rules.min_ante_cents


def opening_wagers(ante: int, queens_up: int, play: int = 0) -> Wagers:
    return Wagers(Wager(ante), Wager(ante), Wager(queens_up), Wager(play))


def most_antes(value: int) -> int:
    """The largest Play bet that a hand may make."""
    return 3 if value >= _ACES else 1


def super_bonus_line(value: int) -> str | None:
    """The key of the Super Bonus pay table that a hand earns."""
    if value >= _FOUR_ACES:
        return "four_aces"
    return queens_up_line(value) if value >= _STRAIGHT else None


def queens_up_line(value: int) -> str | None:
    if value < _QUEENS:
        return None
    kind = FOUR_CARD.kind(value)
    return "queens_or_better" if kind is Kind.PAIR else kind.value.replace(" ", "_")


@cache
def exact(odds: float) -> Fraction:
    """The odds as they were typed: 1.1 is 11 to 10, not the nearest float."""
    return Fraction(str(odds))


def _pay(stake: int, odds: float) -> int:
    ratio = exact(odds)
    return stake * ratio.numerator // ratio.denominator


def settle(rules: Crazy4Rules, wagers: Wagers, value: int | None, house_value: int) -> Wagers:
    """The same bets with their gains. The value of a folded hand is None."""
    ante, queens_up, play = wagers.ante.stake, wagers.queens_up.stake, wagers.play.stake
    stakes = (ante, wagers.super_bonus.stake, queens_up, play)
    if value is None:
        gains = [-stake for stake in stakes]
    else:
        qualifies = house_value >= QUALIFYING
        outcome = (value > house_value) - (value < house_value) if qualifies else 1
        bonus, queens = super_bonus_line(value), queens_up_line(value)
        gains = [
            ante * outcome if qualifies else 0,
            _pay(ante, getattr(rules.super_bonus, bonus)) if bonus else min(0, ante * outcome),
            _pay(queens_up, getattr(rules.queens_up, queens)) if queens else -queens_up,
            play * outcome,
        ]
    excess = max(0, sum([gain for gain in gains if gain > 0]) - rules.max_payout_cents)
    capped = excess > 0
    # The largest pay gives way first, so that the others still read as their tables say.
    while excess:
        largest = gains.index(max(gains))
        cut = min(excess, gains[largest])
        gains[largest] -= cut
        excess -= cut
    ante_bet, bonus_bet, queens_bet, play_bet = map(Wager, stakes, gains)
    return Wagers(ante_bet, bonus_bet, queens_bet, play_bet, capped)


class Crazy4Hand(Hand):
    size = 5
    house: Sequence[Held] = ()
    house_value: int | None = None

    def _play(self) -> Steps[None]:
        rules = self.setup.rules
        assert isinstance(rules, Crazy4Rules)
        self._place_bets(rules)
        for seat in self.seats:
            self.held[seat] = yield from self._take(seat, self.size)
        self.house = yield from self._take(HOUSE_SEAT, self.size)
        for seat in self.seats:
            self._decide((yield self._choice(seat)))
        self.house_value = rank_best_four([held.card for held in self.house])
        for seat in self.seats:
            if self.live[seat]:
                self.values[seat] = rank_without(self.cards(seat), self.discards[seat][0].card)
            wagers = settle(rules, self.wagers[seat], self.values[seat], self.house_value)
            self.wagers[seat] = wagers
            self._pay_out(seat, wagers.stake + wagers.gain)

    def _place_bets(self, rules: Crazy4Rules) -> None:
        antes, queens_up = self.setup.antes, self.setup.queens_up or (0,) * len(self.seats)
        if not len(antes) == len(queens_up) == len(self.seats):
            raise IllegalError("antes and queens_up need one amount for each player")
        for seat in self.seats:
            if reason := why_not_bet(rules, self.stacks[seat], antes[seat], queens_up[seat]):
                raise IllegalError(f"{seat_name(seat)} cannot bet that: {reason}")
            self.stacks[seat] -= 2 * antes[seat] + queens_up[seat]
        self.wagers = [opening_wagers(*bets) for bets in zip(antes, queens_up, strict=True)]

    def _choice(self, seat: int) -> Choice:
        cards, ante = self.cards(seat), self.setup.antes[seat]
        affordable = self.stacks[seat] // ante
        options: list[Option] = [Fold(seat)]
        # Combinations leave out the last card first.
        for discard, kept in zip(cards, [*combinations(cards, 4)][::-1], strict=True):
            for antes in range(1, min(affordable, most_antes(rank_four(kept))) + 1):
                options.append(Play(seat, antes * ante, discard))
        return Choice(seat, Topic.PLAY, tuple(options))

    def _decide(self, decision: Decision) -> None:
        seat = decision.seat
        if isinstance(decision, Play):
            self.stacks[seat] -= decision.amount
            self.wagers[seat] = replace(self.wagers[seat], play=Wager(decision.amount))
            self.discards[seat] = (self._holding(seat, decision.discard),)
        else:
            self.live[seat] = False

    def _holding(self, seat: int, card: Card) -> Held:
        return self.held[seat][self.cards(seat).index(card)]

    def _saw(self, seat: int, own: bool) -> bool:
        return own or self.values[seat] is not None

    def _seat_view(self, seat: int, viewer: int | None) -> SeatView:
        return replace(super()._seat_view(seat, viewer), wagers=self.wagers[seat])

    def view(self, viewer: int | None = None) -> View:
        house = hide(self.house) if self.house_value is None else tuple(self.house)
        return replace(super().view(viewer), house=house, house_value=self.house_value)


def _stakes(rules: Crazy4Rules) -> str:
    limits = sorted({rules.min_ante_cents, rules.max_ante_cents})
    return f"Ante {' to '.join(map(rules.currency.write, limits))}"


def _help(rules: Crazy4Rules) -> dict[str, str]:
    write = rules.currency.write
    return {
        "Bet": f"Place an Ante of {write(rules.min_ante_cents)} to "
        f"{write(rules.max_ante_cents)} and an equal Super Bonus. Queens Up is optional, up to "
        f"{write(rules.max_queens_up_cents)}.",
        "Choose": "You get five cards. Fold and lose every bet, or discard one and bet Play: one "
        "Ante, or up to three with a pair of aces or better.",
        "Win": "Beat the dealer's best four cards, and Ante and Play win 1 to 1. A tie pushes. If "
        "the dealer has less than king high, Play wins and the Ante pushes.",
        "Bonuses": "Super Bonus pays on a straight or better. Below that it is lost only if your "
        "hand loses. Queens Up pays on a pair of queens or better, and is otherwise lost.",
    }


def tell_odds(odds: float) -> str:
    ratio = exact(odds)
    return f"{ratio.numerator:,} to {ratio.denominator:,}"


def _pay_tables(rules: Crazy4Rules) -> tuple[list[tuple[str, ...]], str]:
    bonus, queens = asdict(rules.super_bonus), asdict(rules.queens_up)
    rows: list[tuple[str, ...]] = [("Four cards", "Super Bonus", "Queens Up")]
    for line in bonus | queens:
        bonus_pay = tell_odds(bonus[line]) if line in bonus else ""
        queens_pay = tell_odds(queens.get(line, rules.queens_up.four_of_a_kind))
        rows.append((sentence(line.replace("_", " ")), bonus_pay, queens_pay))
    cap = f"Most paid to a player in one round: {rules.currency.write(rules.max_payout_cents)}."
    return rows, f"Both pay whatever the dealer holds, unless you fold. {cap}"


GAME = BankGame(
    rules=Crazy4Rules(),
    hand=Crazy4Hand,
    usual_players=1,
    size=Crazy4Hand.size,
    ranking=FOUR_CARD,
    rank=rank_best_four,
    tile="As Ah Ac Ad",
    stakes=_stakes,
    help=_help,
    ranking_note="Only four cards count. A-2-3-4 is the lowest straight. Suits never rank.",
    labels={
        "min_ante_cents": "Smallest Ante",
        "max_ante_cents": "Largest Ante",
        "max_queens_up_cents": "Largest Queens Up",
        "max_payout_cents": "Most paid in a round",
    },
    notes={
        "min_ante": "like the next three: in chips at home, and in the currency on a kiosk",
        "super_bonus.four_aces": "to 1",
        "queens_up.four_of_a_kind": "to 1",
    },
    least_stack=least_credit,
    pay_tables=_pay_tables,
)
