"""The table keeps its places, and says in full what has happened or will happen."""

from tests.controller.home.hosting import play, seat_people, stacks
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
