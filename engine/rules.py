"""The house rules of each game, and the terms on which one hand is played."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

MOST_CHIPS = 10**12
"""Far above any real stack, and far below what a 64-bit ledger can add up."""

Amount = Annotated[int, Meta(ge=1, le=MOST_CHIPS)]
AmountOrZero = Annotated[int, Meta(ge=0, le=MOST_CHIPS)]
Odds = Annotated[float, Meta(ge=0, le=100_000)]


class GameRules(Struct, frozen=True, tag_field="game"):
    game: ClassVar[str]
    title: ClassVar[str]
    players: ClassVar[range]

    def misfit(self, players: int) -> str:
        """Why the game cannot be played by this many, or "" if it can."""
        if players in self.players:
            return ""
        return f"{self.title} is for {self.players[0]} to {self.players[-1]} players, not {players}"


class BragRules(GameRules, frozen=True, tag="brag"):
    game = "brag"
    title = "Draw Brag"
    players = range(2, 9)

    small_blind: AmountOrZero = 10
    big_blind: Amount = 20
    small_bet: Amount = 20
    big_bet: Amount = 40
    all_in: bool = True
    unseen: bool = False
    dealer_opens_both: bool = False

    def __post_init__(self) -> None:
        if self.small_blind > self.big_blind:
            raise ValueError(
                f"small_blind = {self.small_blind} may be at most big_blind = {self.big_blind}"
            )


class PushRules(GameRules, frozen=True, tag="push"):
    game = "push"
    title = "Push Poker"
    players = range(4, 10)

    chip: Amount = 1
    ante: AmountOrZero = 0
    small_bet: Amount = 10
    big_bet: Amount = 20
    all_in: bool = False

    @property
    def push_fee(self) -> int:
        return 5 * self.chip

    @property
    def exchange_fee(self) -> int:
        return 10 * self.chip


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


class Crazy4Rules(GameRules, frozen=True, tag="crazy4"):
    game = "crazy4"
    title = "Crazy 4 Poker"
    players = range(1, 7)

    min_ante_cents: Amount = 500
    max_ante_cents: Amount = 50_000
    max_queens_up_cents: AmountOrZero = 10_000
    max_payout_cents: Amount = 5_000_000
    super_bonus: SuperBonus = SuperBonus()
    queens_up: QueensUp = QueensUp()

    def __post_init__(self) -> None:
        if self.min_ante_cents > self.max_ante_cents:
            raise ValueError(
                f"the smallest Ante, {dollars(self.min_ante_cents)}, may be at most "
                f"the largest, {dollars(self.max_ante_cents)}"
            )


Rules = BragRules | PushRules | Crazy4Rules
RULES: dict[str, type[Rules]] = {
    BragRules.game: BragRules,
    PushRules.game: PushRules,
    Crazy4Rules.game: Crazy4Rules,
}


class Setup(Struct, frozen=True, omit_defaults=True):
    """With its list of actions, this is all there is to a hand."""

    rules: Rules
    stacks: tuple[int, ...]
    antes: tuple[int, ...] = ()  # Crazy 4 only, like the next.
    queens_up: tuple[int, ...] = ()


def dollars(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    text = f"${whole:,}.{part:02}" if part else f"${whole:,}"
    return f"-{text}" if cents < 0 else text


def signed_dollars(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)
