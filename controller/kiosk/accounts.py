"""A kiosk's accounts. Each meter is all that one of them has been given, or has given."""

from controller.store.ledger import HOUSE

CREDIT = "credit"
COINS = "coins"
LOADS = "loads"
VOUCHERS_IN = "vouchers in"
VOUCHERS_OUT = "vouchers out"
VOUCHERS_CASHED = "vouchers cashed"
ATTENDANT = "attendant"  # Whose purse pays for a cashed voucher.
HAND_PAY_DUE = "hand pay due"  # While it holds anything, the kiosk is locked.
HAND_PAYS = "hand pays"
WRITTEN_OFF = "written off"

FREE_CREDIT = "free credit"
FREE_HOUSE = "free house"
FREE_GRANTS = "free grants"

# These count in ones, against TALLY, so that they are as safe and as audited as the money.
TALLY = "tally"
GAMES = "tally of games"
FREE_GAMES = "tally of free games"
DOOR_OPENINGS = "tally of door openings"


def purse(free_play: bool) -> tuple[str, str]:
    """The player's account and the house's."""
    return (FREE_CREDIT, FREE_HOUSE) if free_play else (CREDIT, HOUSE)
