from engine.needs import Topic
from tests.engine.scripts import brag, keeps, options, pots, push, refusal

PAT = "p1 sd, p2 sd, p3 sd,"


def test_folding_is_offered_only_when_there_is_something_to_call():
    assert options(brag([500, 500])) == "p2 f, p2 cc, p2 cbr 40, p2 cbr 500"
    hand = brag([500, 500], "p2 cc")
    assert options(hand) == "p1 cc, p1 cbr 40, p1 cbr 500"
    assert refusal(hand, "p1 f") == "p1 cannot fold: there is nothing to call"


def test_a_raise_goes_to_one_bet_above_the_last_full_bet():
    hand = brag([500, 500], "p2 cbr 40", all_in=False)
    assert options(hand) == "p1 f, p1 cc, p1 cbr 60"
    assert refusal(hand, "p1 cbr 500") == "p1 can bet or raise to 60, not 500"


def test_a_short_stack_raises_all_of_it_even_without_the_all_in_rule():
    assert options(brag([500, 33], all_in=False)) == "p2 f, p2 cc, p2 cbr 33"


def test_a_stack_that_only_covers_the_call_cannot_raise():
    assert "calling takes their whole stack" in refusal(brag([40, 500], "p2 cbr 40"), "p1 cbr 60")


def test_the_big_blind_is_the_first_of_four_bets_and_no_all_in_follows_the_fourth():
    hand = brag([85, 500], "p2 cbr 40, p1 cbr 60, p2 cbr 80")
    assert options(hand) == "p1 f, p1 cc"
    assert refusal(hand, "p1 cbr 85") == "p1 cannot raise: this round already has four bets"


def test_a_round_without_blinds_allows_four_bets():
    raises = "p1 cbr 40, p2 cbr 80, p1 cbr 120, p2 cbr 160"
    assert options(brag([500, 500], f"p2 cc, p1 cc, p1 sd, p2 sd, {raises}")) == "p1 f, p1 cc"


def test_an_all_in_of_half_a_bet_is_a_full_bet():
    hand = brag([50, 500, 500], "p3 cbr 40, p1 cbr 50, p2 cbr 70", all_in=False)
    assert options(hand) == "p3 f, p3 cc"


def test_a_smaller_all_in_is_only_completed_and_does_not_count_as_a_bet():
    hand = brag([49, 500, 500], "p3 cbr 40, p1 cbr 49, p2 cbr 60", all_in=False)
    assert options(hand) == "p3 f, p3 cc, p3 cbr 80"


def test_half_of_an_odd_bet_is_not_rounded_down():
    hand = brag([22, 500, 500], "p3 cc, p1 cbr 22", small_bet=5, all_in=False)
    assert options(hand) == "p2 f, p2 cc, p2 cbr 25"


def test_whoever_has_acted_may_not_raise_a_rise_of_less_than_half_a_bet():
    hand = brag([49, 500, 500], "p3 cbr 40, p1 cbr 49, p2 cc")
    assert "less than half a bet" in refusal(hand, "p3 cbr 60")


def test_a_check_counts_as_having_acted():
    hand = brag([500, 25, 500], f"p3 cc, p1 cc, p2 cc, {PAT} p1 cc, p2 cbr 5, p3 cc")
    assert options(hand) == "p1 f, p1 cc"


def test_two_small_all_ins_together_reopen_the_betting():
    hand = brag([50, 500, 500, 45], "p3 cbr 40, p4 cbr 45, p1 cbr 50, p2 cc", all_in=False)
    assert options(hand) == "p3 f, p3 cc, p3 cbr 70"


def test_nobody_may_raise_if_no_other_player_could_put_in_more():
    hand = brag([500, 35, 40], "p3 cbr 40")
    assert refusal(hand, "p1 cbr 60") == "p1 cannot raise: no other player could put in more"


def test_a_player_is_passed_over_when_nobody_has_chips_or_has_put_in_more():
    assert brag([10, 500]).need.topic is Topic.DRAW


def test_a_short_big_blind_must_be_called_in_full():
    hand = brag([500, 7, 500])
    assert hand.need.price == 20
    assert brag([15, 500]).need.price == 10


def test_a_round_ends_when_everyone_has_acted_since_the_last_rise():
    script = "p3 cc, p1 cc, p2 cbr 40, p3 cc"
    assert brag([500] * 3, script).need.seat == 0
    assert brag([500] * 3, f"{script}, p1 cc").need.topic is Topic.DRAW


def test_a_blind_takes_what_the_player_has():
    assert brag([4, 500, 500]).stacks == [0, 480, 500]


def test_an_ante_is_a_claim_on_the_pots_but_not_a_bet():
    offers = "d dh p1 7d," + keeps("Ad 8d 9d", (2, 3, 4))
    hand = push([2, 100, 100, 100], offers, ante=3)
    assert options(hand) == "p2 cc, p2 cbr 10"
    assert pots(hand) == [(8, (0, 1, 2, 3)), (3, (1, 2, 3))]


def test_the_last_player_left_wins_at_once_and_shows_nothing():
    hand = brag([500, 500], "p2 f")
    assert (hand.need, hand.stacks, hand.values) == (None, [510, 490], [None, None])
    assert refusal(hand, "p1 cc") == "the hand is over"


def test_acting_out_of_turn_says_whose_turn_it_is():
    assert refusal(brag([500, 500]), "p1 cc").startswith("out of turn: p2 must")
