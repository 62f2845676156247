import pytest

from controller.store.entries import Mended
from controller.store.preferences import prefer
from engine.actions import IllegalError
from engine.cards import DECK, format_cards, parse_cards
from hardware.cards.decks import Decks
from hardware.seats import Key
from hardware.simulated.card_devices import STRANGE_TAG, TAGS
from tests.controller.sitting import audited
from tests.controller.table.sources.real_table import (
    check_round,
    faces,
    needs_cards,
    pass_cards,
    pass_tag,
    real_table,
    run,
)


@pytest.fixture
def brag(tmp_path):
    with real_table(tmp_path, "reader") as table:
        yield table


def to_the_draw(table):
    pass_cards(table, "As Kd 7c 2h 2s 9d")
    check_round(table)
    return table.croupier.asked


def test_the_screen_says_who_gets_each_card_and_which_way_up(tmp_path):
    with real_table(tmp_path, "reader", "push") as table:
        names = [player.name for player in table.croupier.live.players]
        for name, card in zip(names, ("2c", "3c", "4c", "5c"), strict=True):
            assert table.table.prompt.text == f"Deal 1 card face down to {name}"
            pass_cards(table, card)
        assert table.table.prompt.text == f"Deal 1 card face up to {names[0]}"
        pass_cards(table, "Ah")
        assert "keep or push the A♥" in table.table.prompt.text
        assert faces(table) == []


def test_wrong_cards_are_refused_aloud_and_the_hand_goes_on(brag):
    pass_cards(brag, "As As")
    assert brag.scene.banner.text == "That card has already been dealt"
    pass_tag(brag, STRANGE_TAG)
    assert brag.scene.banner.text == "The table does not know that card"
    pass_cards(brag, "Kd 7c 2h 2s 9d")
    assert brag.scene.banner is None
    pass_cards(brag, "3h")
    assert brag.scene.banner.text == "No card is wanted on the reader now"
    assert [format_cards(brag.hand.cards(seat)) for seat in (0, 1)] == ["AsKd7c", "2h2s9d"]


def test_a_card_left_on_the_reader_counts_once(brag):
    brag.dealer.device.chip.resting = TAGS[DECK[0]]
    run(brag, 3)
    assert (brag.table.prompt.note, brag.scene.banner) == ("Pass card 2 of 3 over the reader", None)


def test_two_decks_are_not_mixed_in_one_hand(tmp_path, monkeypatch):
    red = {card: f"08{card:06X}" for card in DECK}
    decks = Decks({"blue": TAGS, "red": red})
    monkeypatch.setattr("controller.simulator.dealer.simulated_decks", lambda: decks)
    with real_table(tmp_path, "reader") as table:
        pass_tag(table, red[DECK[0]])
        pass_cards(table, "As")
        assert 'another deck | This hand uses "red"' in table.words


def test_discards_are_scanned_and_cannot_be_picked_by_position(brag):
    player = to_the_draw(brag)
    brag.type("1")
    brag.press(player.place, Key.RIGHT)
    assert not any(part.target or part.marked for part in brag.seat(player.name).cards)
    pass_cards(brag, "2h")
    assert brag.scene.banner.text == f"{player.name} does not hold that card"
    pass_cards(brag, "As")
    brag.tap("Take back")
    pass_cards(brag, "7c Kd 7c")
    brag.tap("Change cards")
    pass_cards(brag, "7c Ah Ad")
    assert format_cards(brag.hand.cards(0)) == "AsAhAd"


@pytest.mark.parametrize("game", ["brag", "crazy4"])
def test_nothing_gives_a_face_down_card_away_before_the_showdown(tmp_path, game):
    """Two hands with different cards must look the same, with every aid switched on."""
    scenes = []
    for cards in ("2c As Ad Ah Ac 3c 4d 5h 9s Tc", "2c 5s 9d Jh Kc 3c 4d 5h 8s Qc"):
        with real_table(tmp_path / cards, "reader", game) as table:
            prefer(
                table.loop.runtime.books, hints=True, hints_in_company=True, mark_best_discard=True
            )
            pass_cards(table, cards[: 17 if game == "brag" else None])
            check_round(table)
            table.set_button(table.croupier.asked.place, Key.PEEK, True)
            before = table.table
            pass_cards(table, "2c")
            assert faces(table) == []
            scenes.append((before, table.table.prompt))
    assert scenes[0] == scenes[1]


def test_crazy_4_takes_its_discard_from_the_reader_and_shows_all_at_the_end(tmp_path):
    with real_table(tmp_path, "reader", "crazy4") as table:
        pass_cards(table, "As Ad Ah Ac 2c")
        assert table.table.prompt.text == "Deal 5 cards face down to the dealer"
        pass_cards(table, "Kc 3c 4d 8h 9s As 2c")
        table.touch(table.spot("Play"))
        table.tap("Play 5")
        assert len(faces(table)) == 10
        assert table.spot("Super Bonus").won.text == "1,000"


def test_someone_is_told_which_of_the_computers_cards_to_take_away(tmp_path):
    with real_table(tmp_path, "reader", players=1, computer=True) as table:
        robot = next(player for player in table.croupier.live.players if player.computer)
        hands = ["As Ad 2c", "3h 4h 5h"]
        pass_cards(
            table, "".join(hands if table.croupier.live.players[0] is robot else hands[::-1])
        )
        while not needs_cards(table):
            table.tap("Stand pat") if "Stand pat" in table.lit() else check_round(table)
            table.wait(1)
        assert table.table.prompt.note == f"Take away the third card that {robot.name} was dealt"
        assert faces(table) == []


def test_a_restart_goes_on_in_the_middle_of_a_players_cards(tmp_path):
    with real_table(tmp_path, "reader") as table:
        pass_cards(table, "As Kd")
    with real_table(tmp_path, "reader") as table:
        assert table.table.prompt.note == "Pass card 3 of 3 over the reader"
        pass_cards(table, "Kd 7c")
        assert format_cards(table.hand.cards(0)) == "AsKd7c"


def test_a_change_can_be_undone_until_its_first_card_is_read(brag):
    to_the_draw(brag)
    pass_cards(brag, "7c Kd")
    brag.tap("Change cards", "Menu", "Undo")
    pass_cards(brag, "7c Kd")
    brag.tap("Change cards")
    pass_cards(brag, "Ah")
    brag.tap("Menu")
    assert "Undo" not in brag.lit()


def test_a_misdeal_forgets_the_cards_that_were_read(brag, tmp_path):
    pass_cards(brag, "As Kd 7c 2h")
    brag.tap("Menu", "Misdeal", "Misdeal", "Next hand")
    pass_cards(brag, "2h As 3d")
    assert format_cards(brag.hand.cards(0)) == "2hAs3d"
    assert audited(tmp_path).problems == []


def test_a_card_is_not_mended_into_one_that_has_just_been_read(brag):
    pass_cards(brag, "As Kd 7c 2h")
    with pytest.raises(IllegalError):
        brag.croupier.live.revise(Mended("As", "2h"))


def test_a_refused_mend_says_that_the_card_is_out(tmp_path):
    with real_table(tmp_path, "reader", "push") as table:
        pass_cards(table, "2c 3c 4c 5c Ah")
        table.tap("Menu", "Mend a card", "A♥", "2", "♣")
        assert table.scene.banner.text == "The 2♣ has already been dealt"
        assert table.scene.banner.detail == "Check the card, or declare a misdeal"


def test_a_mended_card_is_discarded_under_its_old_tag(brag):
    to_the_draw(brag)
    brag.send(lambda: brag.croupier.live.revise(Mended("7c", "8c")))
    pass_cards(brag, "7c")
    brag.tap("Change cards")
    assert [held.card for held in brag.hand.discards[0]] == list(parse_cards("8c"))


def test_the_panel_passes_cards_and_pulls_the_cable(brag):
    brag.tap("Faults", "Unplugged")
    run(brag, 0.2)
    assert brag.scene.banner.text == "The card reader is not connected"
    brag.tap("Hide")
    assert brag.table.prompt.note == "The card reader is not connected. Plug in its cable."
    brag.tap("Unplugged", "Cards", "Pass the rest")
    run(brag, 4)
    assert (len(brag.hand.cards(0)), brag.scene.banner) == (3, None)
