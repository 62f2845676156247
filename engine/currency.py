"""What amounts are counted in. An amount is always a whole number of the smallest unit."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct


class Currency(Struct, frozen=True):
    """It is stored whole beside its amounts, so that no later setting can change their meaning."""

    code: str  # ISO 4217's, or a plural noun for what is not money.
    symbol: str
    places: Annotated[int, Meta(ge=0, le=4)]

    @property
    def unit(self) -> int:
        """How many of the smallest unit make a whole one: 100 pence, or 1 yen."""
        return int(10**self.places)

    def same_as(self, other: "Currency") -> bool:
        """Whether their amounts can be added. The symbol is only a way to write them."""
        return (self.code, self.places) == (other.code, other.places)

    def decimal(self, amount: int) -> Decimal:
        """In whole units with every decimal place, as a spreadsheet wants it."""
        return Decimal(amount).scaleb(-self.places)

    def figure(self, amount: int) -> str:
        """The number alone, with decimals only if it is not whole."""
        return f"{self.decimal(amount) if amount % self.unit else amount // self.unit:,}"

    def write(self, amount: int, *, signed: bool = False) -> str:
        sign = "-" if amount < 0 else "+" if signed and amount else ""
        return sign + self.label(self.figure(abs(amount)))

    def brief(self, amount: int) -> str:
        """For a tight place, which has room for a sign such as £ but not for letters."""
        is_sign = len(self.symbol) == 1 and not self.symbol.isalpha()
        return self.write(amount) if is_sign else self.figure(amount)

    def label(self, figure: str) -> str:
        """Puts the symbol on a number. A symbol that ends in a letter stands apart from it."""
        if self == TOKENS:
            return f"{figure} token" if figure == "1" else f"{figure} tokens"
        return f"{self.symbol} {figure}" if self.symbol[-1:].isalpha() else self.symbol + figure


USD = Currency("USD", "$", 2)
"""The default, and what every stored amount that names no currency is in."""

TOKENS = Currency("tokens", "", 0)

CHIPS = Currency("chips", "", 2)
"""What a home table plays for. They get a price only when the night is settled."""

WHOLE_CHIPS = Currency("chips", "", 0)
