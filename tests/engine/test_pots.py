from engine.needs import WinnersNeeded
from tests.engine.scripts import brag, play, pots, refusal

UNREAD = ("??????",) * 4
PAT = "p1 sd, p2 sd, p3 sd,"
CHECKED_DOWN = f"p3 cc, p1 cc, p2 cc, {PAT} p1 cc, p2 cc, p3 cc,"
SIDE_POT = f"p3 cbr 40, p1 cc, p2 cc, {PAT} p2 cc, p3 cc,"  # For stacks of 20, 100 and 100.


def test_an_all_in_player_wins_from_each_opponent_at_most_their_own_stake():
    assert brag([20, 100, 100], SIDE_POT).stacks == [60, 100, 60]


def test_pots_are_cut_only_at_the_totals_of_live_players():
    hand = brag([500, 500, 100, 60], "p3 cbr 100, p4 cc, p1 f, p2 cc")
    assert pots(hand) == [(190, (1, 2, 3)), (80, (1, 2))]


def test_what_nobody_called_goes_back_at_the_end_of_the_round():
    hand = brag([60, 500], "p2 cbr 500, p1 cc")
    assert (hand.stacks, pots(hand)) == ([0, 440], [(120, (0, 1))])


def test_odd_chips_go_one_each_starting_left_of_the_dealer():
    cards = ("2c4d7h", "AcKd9h", "AdKh9s", "AhKs9c")
    script = "p3 cc, p4 cc, p1 f, p2 cc, p2 sd, p3 sd, p4 sd, p2 cc, p3 cc, p4 cc"
    assert brag([100] * 4, script, cards, small_blind=5).stacks == [95, 102, 102, 101]


def test_cards_speak_and_only_unknown_hands_are_asked_for():
    hand = brag([100] * 3, CHECKED_DOWN, ("AcAd2h", "Kc????", "QcQd4h"))
    assert hand.need == WinnersNeeded(1, 0, (0, 1, 2))
    assert [value is not None for value in hand.values] == [True, False, True]
    assert play(hand, "p2 sm KsKdKc").stacks == [80, 140, 80]


def test_hands_are_named_starting_left_of_the_dealer():
    hand = brag([100] * 3, CHECKED_DOWN, UNREAD)
    assert refusal(hand, "p2 sm") == "out of turn: p1 must name their hand or muck it"


def test_a_last_hand_left_is_not_asked():
    hand = brag([100] * 3, f"{CHECKED_DOWN} p1 sm, p2 sm", UNREAD)
    assert (hand.need, hand.stacks) == (None, [80, 80, 140])


def test_a_pot_whose_claimants_all_mucked_goes_to_the_last_of_them():
    hand = brag([20, 100, 100], f"{SIDE_POT} p1 sm AcAd2h, p2 sm, p3 sm", UNREAD)
    assert hand.stacks == [60, 60, 100]


def test_a_named_hand_must_be_whole_and_possible():
    hand = brag([100] * 3, CHECKED_DOWN, ("AcAd2h", "Kc????", "QcQd4h"))
    assert "all 3 cards" in refusal(hand, "p2 sm KcKd")
    assert "all 3 cards" in refusal(hand, "p2 sm KcKd??")
    assert refusal(hand, "p2 sm KsKdKh") == "p2 holds Kc and must name it too"
    assert refusal(hand, "p2 sm KcKdAc") == "Ac has already been dealt"
    assert refusal(hand, "p2 sm KcKdKd") == "Kd has already been dealt"


def test_two_hands_cannot_name_the_same_card():
    hand = brag([100] * 3, f"{CHECKED_DOWN} p1 sm AcAd2h", UNREAD)
    assert refusal(hand, "p2 sm AcKd3h") == "Ac has already been dealt"


def test_the_host_awards_each_contested_pot_to_its_claimants():
    hand = brag([20, 100, 100], f"{SIDE_POT} d award p3 p1", UNREAD)
    assert refusal(hand, "d award p1") == "p1 has no claim on this pot"
    assert refusal(hand, "d award p2 p2") == "an award names each winner once"
    assert refusal(hand, "p2 sm") == "out of turn: the host must award the next pot"
    assert play(hand, "d award p2").stacks == [30, 100, 90]


def test_a_mucked_hand_cannot_be_awarded_a_pot():
    hand = brag([100] * 3, f"{CHECKED_DOWN} p1 sm", UNREAD)
    assert refusal(hand, "d award p1") == "p1 has no claim on this pot"


def test_a_misdeal_gives_every_chip_back():
    hand = brag([20, 100, 100], "p3 cbr 40, p1 cc, p2 cc, d void")
    assert (hand.need, hand.stacks, pots(hand)) == (None, [20, 100, 100], [])
