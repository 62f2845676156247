"""Rules, rankings and pay tables, worded from the house rules that are in force."""

from functools import partial

from controller.loop.controls import Controls
from controller.pages import Pages, Tabs, grid
from controller.present.house_table import empty_house
from display.scene import Align, CardPart, Cards, Cell, Row, Sheet, Text, Tone
from engine.cards import parse_cards
from engine.games import HANDS
from engine.rankings import Kind
from engine.rules import BragRules, Crazy4Rules, PushRules, Rules, dollars
from engine.words import sentence

PAY_TABLES = "Pay tables"

# Each is right for five cards, and for its first three or four in the games that rank so many.
_EXAMPLES = {
    Kind.STRAIGHT_FLUSH: "Jh Th 9h 8h 7h",
    Kind.QUADS: "9s 9h 9d 9c 4h",
    Kind.FULL_HOUSE: "Qs Qh Qd 6c 6h",
    Kind.FLUSH: "Kd Td 7d 4d 2d",
    Kind.STRAIGHT: "8c 7h 6s 5d 4c",
    Kind.TRIPS: "3s 3h 3c Kd 8s",
    Kind.TWO_PAIR: "Js Jd 5h 5c As",
    Kind.PAIR: "Ah Ac 9d 6s 2h",
    Kind.HIGH_CARD: "Ks Qd 8h 4c 3s",
}
_ORDER_NOTES = {
    "brag": "333 is the best prial and 3-2-A the best run. K-A-2 is no run. Suits never rank.",
    "push": "A-2-3-4-5 is the lowest straight. Suits never rank.",
    "crazy4": "Only four cards count. A-2-3-4 is the lowest straight. Suits never rank.",
}


class Help:
    def __init__(self, pages: Pages, rules: Rules, tab: str = "Rules") -> None:
        self._pages, self._rules, self._tabs = pages, rules, Tabs(tab)

    def __call__(self, controls: Controls) -> Sheet:
        rules = self._rules
        tabs = {"Rules": partial(_how_to_play, rules), "Hands": partial(_rankings, rules, 2)}
        if isinstance(rules, Crazy4Rules):
            tabs[PAY_TABLES] = partial(_pay_tables, rules)
        return Sheet(
            rules.title,
            tuple(tabs[self._tabs.current]()),
            (self._pages.back_button(controls, "Close"),),
            self._tabs.buttons(controls, tabs),
            portrait_rows=tuple(_rankings(rules, 1)) if self._tabs.current == "Hands" else (),
        )


def _rankings(rules: Rules, across: int) -> list[Row]:
    ranking = HANDS[rules.game].ranking
    cells: list[Cell] = []
    for place, kind in enumerate(reversed(ranking.kinds), 1):
        cards = parse_cards(_EXAMPLES[kind])[: ranking.size]
        cells.append(Cards(tuple([CardPart(f"{kind} {card}", card) for card in cards])))
        cells.append(Text(f"{place}. {sentence(ranking.names[kind])}", heading=True))
    return [*grid(cells, 2 * across), (Text(_ORDER_NOTES[rules.game], Tone.QUIET),)]


def _pay_tables(rules: Crazy4Rules) -> list[Row]:
    house = empty_house(rules)
    bonus, queens = (dict(table.rows) for table in house.pay_tables)
    right = partial(Text, align=Align.RIGHT)
    titles = [right(table.title, heading=True) for table in house.pay_tables]
    rows: list[Row] = [(Text("Four cards", heading=True), *titles)]
    for hand in {**bonus, **queens}:
        queens_pay = queens.get(hand, queens["Four of a kind"])
        rows.append((Text(hand), right(bonus.get(hand, "")), right(queens_pay)))
    note = f"Both pay whatever the dealer holds, unless you fold. {house.small_print}"
    return [*rows, (Text(note, Tone.QUIET),)]


def _how_to_play(rules: Rules) -> list[Row]:
    match rules:
        case BragRules():
            steps = _brag(rules)
        case PushRules():
            steps = _push(rules)
        case Crazy4Rules():
            steps = _crazy4(rules)
    return [(Text(name, heading=True), Text(text, width=5)) for name, text in steps.items() if text]


def _limits(all_in: bool) -> str:
    whole = " Whoever may raise may go all-in instead." if all_in else ""
    return f"A round has four bets at most. You can fold only when there is a bet to call.{whole}"


def _brag(rules: BragRules) -> dict[str, str]:
    opener = "by the dealer" if rules.dealer_opens_both else "left of the dealer"
    return {
        "Deal": f"Blinds of {rules.small_blind:,} and {rules.big_blind:,} go in, and everyone "
        "gets three cards. With two players the dealer posts the small blind.",
        "Bet": f"Check, call, fold, or raise by {rules.small_bet:,}.",
        "Draw": "Change up to three cards, or stand pat.",
        "Bet again": f"Now by {rules.big_bet:,}, opened {opener}. Then the best hand wins.",
        "Limits": _limits(rules.all_in),
        "Unseen": "Until you look at your cards you call for half price, and cannot raise."
        if rules.unseen
        else "",
    }


def _push(rules: PushRules) -> dict[str, str]:
    ante = f"pays an ante of {rules.ante:,} and " if rules.ante else ""
    return {
        "Deal": f"Everyone {ante}gets one card face down.",
        "Offer": f"In turn you are offered a card face up. Keep it, or pay {rules.push_fee:,} to "
        "push it to the next player and take the top card, which you must keep.",
        "Bet": "The best open cards start the betting. Offers and bets run four times: twice at "
        f"{rules.small_bet:,}, then at {rules.big_bet:,}.",
        "Change": f"Pay {rules.exchange_fee:,} to change any one card, if you wish. After a last "
        "round of betting the best poker hand wins. All fees go into the main pot.",
        "Limits": _limits(rules.all_in),
    }


def _crazy4(rules: Crazy4Rules) -> dict[str, str]:
    return {
        "Bet": f"Place an Ante of {dollars(rules.min_ante_cents)} to "
        f"{dollars(rules.max_ante_cents)} and an equal Super Bonus. Queens Up is optional, up to "
        f"{dollars(rules.max_queens_up_cents)}.",
        "Choose": "You get five cards. Fold and lose every bet, or discard one and bet Play: one "
        "Ante, or up to three with a pair of aces or better.",
        "Win": "Beat the dealer's best four cards, and Ante and Play win 1 to 1. A tie pushes. If "
        "the dealer has less than king high, Play wins and the Ante pushes.",
        "Bonuses": "Super Bonus pays on a straight or better. Below that it is lost only if your "
        "hand loses. Queens Up pays on a pair of queens or better, and is otherwise lost.",
    }
