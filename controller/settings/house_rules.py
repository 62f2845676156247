"""House rules as people type them. Crazy 4's are in dollars, where the engine counts cents."""

from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from engine.games.crazy4 import Crazy4Rules, QueensUp, SuperBonus

Dollars = Annotated[float, Meta(ge=0.01, le=1_000_000_000)]
DollarsOrZero = Annotated[float, Meta(ge=0, le=1_000_000_000)]

RACK_SIZE = 5
_STANDARD = Crazy4Rules()


def cents(key: str, dollars: float) -> int:
    exact = Decimal(str(dollars)) * 100
    if exact != int(exact):
        raise ValueError(f"{key} = {dollars} is not allowed: it must be dollars and whole cents")
    return int(exact)


class Crazy4Settings(Struct, frozen=True):
    min_ante: Dollars = _STANDARD.min_ante_cents / 100
    max_ante: Dollars = _STANDARD.max_ante_cents / 100
    max_queens_up: DollarsOrZero = _STANDARD.max_queens_up_cents / 100
    max_payout: Dollars = _STANDARD.max_payout_cents / 100
    chips: Annotated[tuple[Dollars, ...], Meta(max_length=RACK_SIZE)] = ()
    super_bonus: SuperBonus = _STANDARD.super_bonus
    queens_up: QueensUp = _STANDARD.queens_up

    def __post_init__(self) -> None:
        if self.min_ante > self.max_ante:
            raise ValueError(
                f"min_ante = {self.min_ante:g} may be at most max_ante = {self.max_ante:g}"
            )
        self.rules()
        self.chips_cents()

    def chips_cents(self) -> tuple[int, ...]:
        return tuple(sorted({cents("chips", chip) for chip in self.chips}))

    def rules(self) -> Crazy4Rules:
        return Crazy4Rules(
            cents("min_ante", self.min_ante),
            cents("max_ante", self.max_ante),
            cents("max_queens_up", self.max_queens_up),
            cents("max_payout", self.max_payout),
            self.super_bonus,
            self.queens_up,
        )


def dotted(table: Struct) -> dict[str, Any]:
    """Flattens nested settings into one table, under keys such as `super_bonus.flush`."""
    flat: dict[str, Any] = {}
    for key, value in asdict(table).items():
        if isinstance(value, Struct):
            flat |= {f"{key}.{inner}": each for inner, each in dotted(value).items()}
        else:
            flat[key] = value
    return flat
