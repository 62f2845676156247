import pytest

from controller.settings import Settings
from controller.settings.house_rules import Crazy4Settings
from engine.cards import UNKNOWN
from engine.rankings import best_discard
from hardware.seats import Key
from tests.controller.home.hosting import play, seat_people, stacks
from tests.controller.sitting import audited, sitting

SPOTS = ("Ante", "Super Bonus", "Queens Up", "Play")


@pytest.fixture
def table(table):
    table.tap("Crazy 4 Poker", "Play")
    return table


def bets(table):
    return [spot.chips.value if spot.chips else 0 for spot in map(table.spot, SPOTS)]


def choose_chip(table, value):
    table.touch(next(chip for chip in table.table.house.rack if chip.chips.value == value))


def deal(table):
    table.touch(table.spot("Ante"))
    table.tap("Deal")


def test_ante_and_super_bonus_move_together_and_light_deal(table):
    table.touch(table.spot("Queens Up"))
    assert "Deal" not in table.lit()
    table.touch(table.spot("Super Bonus"))
    choose_chip(table, 25)
    table.touch(table.spot("Ante"))
    assert bets(table) == [30, 30, 5, 0]
    assert "Deal" in table.lit()
    assert table.spot("Play").target is None


def test_limits_and_credit_hold_and_say_why(table):
    choose_chip(table, 100)
    for _ in range(2):
        table.touch(table.spot("Queens Up"))
    assert "Queens Up takes $100 at most" in table.words
    for _ in range(4):
        table.touch(table.spot("Ante"))
    assert "Not enough credit" in table.words
    assert bets(table) == [300, 300, 100, 0]


def test_holding_a_spot_clears_it_before_the_deal_only(table):
    for label in ("Ante", "Queens Up"):
        table.touch(table.spot(label))
    table.touch(table.spot("Super Bonus"), hold=True)
    assert bets(table) == [0, 0, 5, 0]
    deal(table)
    assert [table.spot(label).target for label in SPOTS[:3]] == [None] * 3


def test_the_best_discard_is_marked_and_a_worse_one_is_pointed_out(table):
    deal(table)
    cards = table.table.seats[0].cards
    assert [part.card for part in cards if part.marked] == [best_discard(table.hand.cards(0))]
    assert "Another discard" not in table.words
    table.touch(max(cards, key=lambda part: part.card))
    assert "Another discard leaves a better hand" in table.words


def test_the_play_spot_needs_a_mark_and_the_play_button_needs_a_bet(table):
    table.tap("Menu", "Options", "Play")
    table.touch(table.scene.sheet.rows[1][2])
    table.tap("Back", "Resume")
    deal(table)
    assert table.spot("Play").target is None
    table.touch(table.table.seats[0].cards[0])
    assert "Play" not in table.lit()
    table.touch(table.spot("Play"))
    assert "Play $5" in table.lit()


def test_taps_on_the_play_spot_cycle_through_the_legal_multiples(table):
    deal(table)
    cycles = set()
    while len(cycles) < 2:
        seen = [table.touch(table.spot("Play")) or bets(table)[3] for _ in range(4)]
        cycles.add(tuple(seen))
        table.tap("Play", "Deal")
    assert cycles == {(5, 5, 5, 5), (5, 10, 15, 5)}


def test_deal_alone_repeats_the_bets_even_after_a_restart_and_the_chip_is_remembered(tmp_path):
    with sitting(tmp_path) as table:
        table.tap("Crazy 4 Poker", "Play")
        choose_chip(table, 10)
        table.touch(table.spot("Queens Up"))
        deal(table)
        play(table)
        assert all(table.spot(label).result for label in SPOTS[:3])
    with sitting(tmp_path) as table:
        table.tap("Play")
        assert [chip.chips.value for chip in table.table.house.rack if chip.chosen] == [10]
        table.tap("Deal")
        assert bets(table) == [10, 10, 10, 0]


def test_the_logo_shows_the_pay_table(table):
    table.send(*table.tapping(table.table.logo_target))
    assert "Flush | 3 to 2 | 4 to 1" in table.words


def test_every_bet_can_be_placed_and_cleared_by_buttons(table):
    for key in (Key.RIGHT, Key.LEFT, Key.LEFT, Key.RIGHT, Key.LEFT, Key.LEFT, Key.RIGHT):
        table.press(0, key)
    assert bets(table) == [5, 5, 10, 0]
    table.press(0, Key.LEFT, hold=True)
    table.press(0, Key.MIDDLE)
    assert (bets(table), table.croupier.playing) == ([5, 5, 0, 0], True)
    table.press(0, Key.LEFT)
    assert table.croupier.playing
    table.press(0, Key.LEFT, hold=True)
    assert table.table.prompt.text == "Player 1 loses $10"


def test_a_hint_gives_the_values_of_playing_and_folding(table):
    table.tap("Menu", "Options", "Play")
    table.touch(table.scene.sheet.rows[2][1])
    table.tap("Back", "Resume")
    deal(table)
    assert "folding loses $10" in table.table.prompt.note


def test_a_banker_never_owes_more_than_their_stack(tmp_path):
    generous = Crazy4Settings(min_ante=100)
    with sitting(tmp_path, settings=Settings(crazy4=generous)) as table:
        seat_people(table, "Ann", "Bob", "Cy")
        table.tap("Crazy 4 Poker", "Cy", "Buy in")
        table.enter("401")
        table.tap("Cy", "Bank Crazy 4", "Back", "Play")
        assert "$200.50" in table.table.house.small_print
        for place in (0, 1):
            table.press(place, Key.RIGHT)
        assert "can cut a win" in table.words
        while "Deal" in table.lit() and table.loop.room.books.last_hand < 12:
            table.tap("Deal")
            play(table)
            assert min(stacks(table).values()) >= 0
            assert sum(stacks(table).values()) == 2401
    assert audited(tmp_path).problems == []


def test_in_company_each_seat_has_its_own_chip_and_a_lone_player_hides_cards_from_the_banker(
    tmp_path,
):
    with sitting(tmp_path / "company") as table:
        seat_people(table, "Ann", "Bob")
        table.tap("Crazy 4 Poker", "Play")
        for key in (Key.LEFT, Key.LEFT, Key.RIGHT):
            table.press(1, key)
        table.press(0, Key.RIGHT)
        assert bets(table) == [5, 5, 0, 0]
        table.tap("Game and seats", "Bob", "Bank Crazy 4", "Back", "Play", "Deal")
        assert {part.card for part in table.seat("Ann").cards} == {UNKNOWN}
        assert table.spot("Play").hint == "Tap to bet"
