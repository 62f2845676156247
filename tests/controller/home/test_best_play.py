"""After a practice hand, the replay says what best play was."""

from engine.cards import UNKNOWN
from tests.controller.home.hosting import play, seat_people


def replayed(table):
    """The table at each step that has advice."""
    table.tap("Menu", "Last hand")
    steps = [table.table]
    while "Next" in table.lit():
        table.tap("Next")
        steps.append(table.table)
    return [step for step in steps if step.prompt.text.startswith("Best play for")]


def test_each_decision_against_the_computer_is_reviewed_with_the_players_own_cards(table):
    table.tap("Play")
    play(table)
    live = table.croupier.live
    (seat,) = [at for at, player in enumerate(live.players) if not player.computer]
    made = [move for move in live.hand.moves if move.decision.seat == seat]
    steps = replayed(table)
    assert len(steps) == len(made) > 1
    for step in steps:
        assert "best" in step.prompt.note.lower()
        seen = {each.place for each in step.seats if UNKNOWN not in [p.card for p in each.cards]}
        assert seen == {live.players[seat].place}


def test_a_hand_between_people_is_not_reviewed(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play", "Fold")
    assert replayed(table) == []


def test_crazy_4_against_the_tables_own_bank_is_reviewed(table):
    table.tap("Crazy 4 Poker", "Play")
    table.touch(table.spot("Ante"))
    table.tap("Deal")
    play(table)
    (step,) = replayed(table)
    assert "folding loses 10" in step.prompt.note
