"""Rules, rankings and pay tables, worded from the house rules that are in force."""

from functools import partial

from controller.loop.controls import Controls
from controller.screens.pages import Pages, Tabs, grid
from display.scene import Align, CardPart, Cards, Cell, Row, Sheet, Text, Tone
from engine.cards import parse_cards
from engine.games import game_of
from engine.rankings import Kind
from engine.rules import BankGame, Rules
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


class Help:
    def __init__(self, pages: Pages, rules: Rules, tab: str = "Rules") -> None:
        self._pages, self._rules, self._tabs = pages, rules, Tabs(tab)

    def __call__(self, controls: Controls) -> Sheet:
        rules = self._rules
        tabs = {"Rules": partial(_how_to_play, rules), "Hands": partial(_rankings, rules, 2)}
        if isinstance(game := game_of(rules), BankGame):
            tabs[PAY_TABLES] = partial(_pay_tables, game, rules)
        return Sheet(
            rules.title,
            tuple(tabs[self._tabs.current]()),
            (self._pages.back_button(controls, "Close"),),
            self._tabs.buttons(controls, tabs),
            portrait_rows=tuple(_rankings(rules, 1)) if self._tabs.current == "Hands" else (),
        )


def _rankings(rules: Rules, across: int) -> list[Row]:
    ranking = game_of(rules).ranking
    cells: list[Cell] = []
    for place, kind in enumerate(reversed(ranking.kinds), 1):
        cards = parse_cards(_EXAMPLES[kind])[: ranking.size]
        cells.append(Cards(tuple([CardPart(f"{kind} {card}", card) for card in cards])))
        cells.append(Text(f"{place}. {sentence(ranking.names[kind])}", heading=True))
    return [*grid(cells, 2 * across), (Text(game_of(rules).ranking_note, Tone.QUIET),)]


def _pay_tables(game: BankGame, rules: Rules) -> list[Row]:
    lines, note = game.pay_tables(rules)
    rows: list[Row] = []
    for hand, *pays in lines:
        text = partial(Text, heading=not rows)
        rows.append((text(hand), *[text(pay, align=Align.RIGHT) for pay in pays]))
    return [*rows, (Text(note, Tone.QUIET),)]


def _how_to_play(rules: Rules) -> list[Row]:
    steps = game_of(rules).help(rules)
    return [(Text(name, heading=True), Text(text, width=5)) for name, text in steps.items() if text]
