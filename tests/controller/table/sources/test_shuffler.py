from itertools import pairwise
from random import Random

import pytest

from controller.settings import Settings
from controller.simulator.autoplay import Autoplay
from engine.actions import Call, Change, Push
from engine.needs import Topic
from hardware.cards.events import Scanned
from hardware.seats import Key
from hardware.simulated.card_devices import STRANGE_TAG
from tests.controller.sitting import audited
from tests.controller.table.sources.real_table import (
    needs_cards,
    pass_tag,
    real_table,
    run,
    run_until,
    tags_dealt,
)


@pytest.fixture
def brag(tmp_path):
    with real_table(tmp_path, "shuffler") as table:
        yield table


def deal_out(table):
    run_until(table, lambda: not needs_cards(table))


def test_each_players_cards_can_be_taken_before_the_next_ones_come(tmp_path):
    with real_table(tmp_path, "shuffler", settings=Settings()) as table:
        first, second = table.croupier.live.players
        run_until(table, lambda: table.table.prompt.text == "Shuffling")
        run_until(table, lambda: table.hand.actions)
        run(table, 1.8)
        assert table.table.prompt.text == f"Give 3 cards face down to {first.name}"
        assert len(table.dealer.shuffler.motors.out) == 3
        deal_out(table)
        assert table.table.prompt.note == f"Give 3 cards face down to {second.name}"
        assert tags_dealt(table.hand) == table.dealer.shuffler.motors.out


def test_quick_computer_players_do_not_hurry_the_tray(tmp_path):
    with real_table(tmp_path, "shuffler", "push", 3, computer=True, settings=Settings()) as table:
        out, times = table.dealer.shuffler.motors.out, []
        while len(out) < 10:
            if table.croupier.asked:
                table.press(table.croupier.asked.place, Key.MIDDLE)
            table.tick(0.051)
            times += [table.now] * (len(out) - len(times))
        assert min(later - earlier for earlier, later in pairwise(times)) >= 2


def test_the_next_hand_asks_for_the_deck_and_counts_it(brag):
    deal_out(brag)
    brag.tap("Fold", "Next hand")
    run_until(brag, lambda: "Put 52 cards in the shuffler" in brag.words)
    brag.tap("Faults", "Lid open")
    run(brag, 1)
    assert brag.scene.banner is None
    brag.tap("Load one short")
    run_until(brag, lambda: brag.scene.banner)
    assert brag.scene.banner.text == "The shuffler counted 51 cards, not 52"
    brag.tap("Cards", "Load the deck")
    deal_out(brag)
    assert tags_dealt(brag.hand) == brag.dealer.shuffler.motors.out


def test_a_foreign_card_stops_the_deal_until_the_host_declares_a_misdeal(brag, tmp_path):
    motors = brag.dealer.shuffler.motors
    run_until(brag, lambda: motors.out)
    motors.middle[0] = STRANGE_TAG
    run_until(brag, lambda: "does not know that card" in brag.words)
    run(brag, 2)
    assert (len(motors.out), brag.hand.actions) == (2, [])
    brag.tap("Menu", "Misdeal", "Misdeal")
    run(brag, 1)
    assert (len(motors.out), audited(tmp_path).problems) == (2, [])


def test_a_card_that_comes_out_unread_is_passed_over_the_reader(brag):
    shuffler = brag.dealer.shuffler
    run_until(brag, lambda: shuffler.motors.out)
    shuffler.motors.reader = None
    run_until(brag, lambda: "own reader does not answer" in brag.words)
    assert "Pass the card that has just come out" in brag.words
    shuffler.motors.reader = shuffler.chip
    brag.tap("Cards", "Pass the last out")
    deal_out(brag)
    assert tags_dealt(brag.hand) == shuffler.motors.out


def test_with_no_reader_of_its_own_each_card_waits_for_the_tables(tmp_path):
    with real_table(tmp_path, "shuffler") as table:
        motors = table.dealer.shuffler.motors
        motors.reader = None
        for count in range(1, 7):
            run_until(table, lambda: "has just come out" in table.words)
            run(table, 0.5)
            assert len(motors.out) == count
            table.send(Scanned(motors.out[-1]))
        assert tags_dealt(table.hand) == motors.out


def test_after_losing_count_it_asks_until_no_extra_card_is_left(brag):
    shuffler = brag.dealer.shuffler
    motors = shuffler.motors
    run_until(brag, lambda: len(motors.out) == 2)
    motors.out.append(motors.middle.pop(0))
    shuffler.reset()
    for counted in (1, 2):
        run_until(brag, lambda: "No extra card" in brag.lit())
        assert f"lost count at {counted} of 3" in brag.words
        pass_tag(brag, motors.out[counted])
    run(brag, 2)
    assert len(motors.out) == 3
    brag.tap("No extra card")
    deal_out(brag)
    assert tags_dealt(brag.hand) == motors.out


def test_the_simulator_resumes_with_the_cards_that_were_left(tmp_path):
    with real_table(tmp_path, "shuffler") as table:
        run_until(table, lambda: table.hand.actions)
    with real_table(tmp_path, "shuffler") as table:
        run_until(table, lambda: "No extra card" in table.lit())
        assert len(table.dealer.shuffler.motors.middle) == 49
        table.tap("No extra card")
        deal_out(table)
        assert len(set(tags_dealt(table.hand))) == 6


class Spendthrifts(Autoplay):
    def _decide(self, live, need):
        costly = {Topic.OFFER: Push(need.seat), Topic.EXCHANGE: Change(need.seat, (0,))}
        return costly.get(need.topic, Call(need.seat))


def test_nine_players_run_out_of_cards_and_the_dead_ones_are_shuffled(tmp_path):
    with real_table(tmp_path, "shuffler", "push", players=9) as table:
        Spendthrifts(table, Random(1)).finish_hand()
        assert tags_dealt(table.hand)[52:] == table.dealer.shuffler.motors.out
        assert table.hand.dealt.count == 58
    assert audited(tmp_path).problems == []
