"""The table keeps its places, and says in full what has happened or will happen."""

from tests.controller.home.hosting import play, seat_people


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
