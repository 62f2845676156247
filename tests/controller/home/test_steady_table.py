"""The table keeps its places, and says in full what has happened or will happen."""

import pytest

from controller.store.preferences import prefer
from display.layout.screen import Viewport, lay_out
from tests.controller.home.hosting import join, play, seat_people, stacks
from tests.controller.sitting import audited, sitting


def crazy4_for(table, *names):
    seat_people(table, *names)
    table.tap("Crazy 4 Poker", "Play")
    for name in names:
        if table.table.near != table.seat(name).place:
            table.touch(table.seat(name))
        table.touch(table.spot("Ante"))
    table.tap("Deal")
    return play_out(table)


def play_out(table):
    play(table)
    return [seat.won - seat.paid for seat in table.hand.view().seats]


def test_crazy_4_s_headline_covers_everyone(table):
    names = ["Ann", "Bob", "Cy"]
    nets = crazy4_for(table, *names)
    assert min(nets) > 0 or max(nets) < 0
    assert table.table.prompt.text == f"Everyone {'wins' if nets[0] > 0 else 'loses'}"
    while min(nets) > 0 or max(nets) < 0:
        table.tap("Deal")
        nets = play_out(table)
    for name, net in zip(names, nets, strict=True):
        (part,) = [part for part in table.table.prompt.text.split(" · ") if name in part]
        assert ("win" in part, "lose" in part) == (net > 0, net < 0)


def test_crazy_4_s_headline_counts_a_crowd(table):
    nets = crazy4_for(table, "Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    losers = sum(net < 0 for net in nets)
    assert f"{losers} lose" in table.table.prompt.text


def queue_a_rebuy(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play", "Menu", "Game and seats", "Ann", "Buy more", "Buy 1,000", "Back to the hand")


def test_a_queued_rebuy_survives_a_restart_and_comes_with_the_next_deal(tmp_path):
    with sitting(tmp_path) as table:
        queue_a_rebuy(table)
        assert stacks(table) == {"Ann": 990, "Bob": 980}
    with sitting(tmp_path) as table:
        table.tap("Fold", "Menu", "Undo", "Fold", "Next hand")
        assert table.hand.setup.stacks == (1990, 1010)
        table.tap("Fold", "Next hand")
        assert sum(table.hand.setup.stacks) == 3000
    assert audited(tmp_path).problems == []


def test_a_queued_rebuy_can_be_cancelled(table):
    queue_a_rebuy(table)
    table.tap("Menu", "Game and seats", "Ann", "Cancel the rebuy", "Back", "Back to the hand")
    table.tap("Fold", "Next hand")
    assert sum(table.hand.setup.stacks) == 2000


def test_the_computer_is_refused_a_game_that_has_no_cards(table):
    table.tap("More games", "Any other game")
    assert ("Play" in table.lit(), "cannot play cards" in table.words) == (False, True)


def test_the_empty_felt_names_the_game_that_the_dealer_is_offered(table):
    seat_people(table, "Ann", "Bob", "Cy")
    table.tap("More games", "Dealer's choice", "Omaha", "Razz", "Done", "Play")
    assert table.table.title == table.lit()["Deal"].detail != "Draw Brag"


def test_a_call_that_takes_the_whole_stack_says_so_and_needs_a_hold(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play")
    table.touch(table.lit()["All-in"], hold=True)
    assert table.table.prompt.text == "Bob: 980 to call, which is all-in"
    table.tap("Call 980")
    assert stacks(table)["Bob"] == 980
    table.touch(table.lit()["Call 980"], hold=True)
    assert stacks(table)["Bob"] == 0


def laid_out(table, size=(800, 480)):
    return lay_out(table.scene, Viewport(size), {})


def plates(table):
    """Where each seat's plate is drawn, and which way up."""
    found = {}
    for sprite in laid_out(table).table:
        if sprite.part.endswith(" plate"):
            found.setdefault(sprite.part, (sprite.box, sprite.turn))
    return found


def lay(table, **liked):
    table.send(lambda: prefer(table.loop.runtime.books, **liked))


@pytest.mark.parametrize("flat", [False, True])
def test_nobody_moves_when_someone_arrives_or_leaves_or_in_a_replay(table, flat):
    lay(table, flat=flat)
    seat_people(table, "Ann", "Bob", "Cy")
    table.tap("Play", "Fold", "Fold", "Next hand", "Fold", "Fold")
    before = plates(table)
    assert len(before) == 3
    table.tap("Game and seats")
    join(table, 6, "Di")
    table.tap("Last result")
    after = plates(table)
    assert (before.items() <= after.items(), len(after)) == (True, 4)
    table.tap("Game and seats", "Ann", "Leave the table", "Leave", "Play")
    dealt = plates(table)
    assert (dealt.items() <= after.items(), len(dealt)) == (True, 3)
    table.tap("Menu", "Last hand")
    assert plates(table) == after


def test_a_practice_player_who_has_left_does_not_fix_the_places(table):
    table.tap("Play", "Fold", "Game and seats", "Player 1", "Leave the table", "Leave")
    join(table, 0, "Ann")
    join(table, 2, "Bob")
    table.tap("Play")
    assert table.table.chairs == 0
    table.tap("Menu", "Game and seats")
    join(table, 3, "Cy")
    table.tap("Back to the hand")
    assert table.table.chairs


def test_a_replay_keeps_the_seat_of_someone_who_sat_the_hand_out(table):
    lay(table, fixed_places=False)
    seat_people(table, "Ann", "Bob", "Cy")
    table.tap("Ann", "Sit out", "Back", "Play", "Fold")
    before = plates(table)
    table.tap("Menu", "Last hand")
    assert plates(table) == before


def test_choosing_a_crazy_4_seat_moves_no_other(table):
    seat_people(table, "Ann", "Bob", "Cy", "Di")
    table.tap("Crazy 4 Poker", "Play")
    before = plates(table)
    table.touch(table.seat("Di"))
    unmoved = {name for name, place in plates(table).items() if place == before[name]}
    assert unmoved == {"seat 1 plate", "seat 2 plate"}


@pytest.mark.parametrize("size", [(800, 480), (720, 1280)])
def test_on_a_flat_table_a_menu_faces_whoever_opened_it(tmp_path, size):
    def turns(name):
        layout, place = laid_out(table, size), table.seat(name).place
        seat = {each.turn for each in layout.table if each.part == f"seat {place} plate"}
        return seat, {each.turn for each in layout.targets()}

    with sitting(tmp_path, cards="unread", seats=4) as table:
        lay(table, flat=True)
        seat_people(table, "Ann", "Bob", "Cy", "Di")
        table.tap("Play")
        seen = set()
        for name in ("Ann", "Bob", "Cy", "Di"):
            table.touch(table.seat(name))
            table.tap("Menu", "Options")
            seat, sheet = turns(name)
            assert seat == sheet
            seen |= sheet
            table.tap("Back", "Resume")
        assert len(seen) == 4
        table.tap("Menu", "Turn")
        seat, sheet = turns("Bob")
        assert seat == sheet
