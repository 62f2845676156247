from engine.records.hand_file import all_actions
from engine.records.story import tell
from tests.engine.scripts import brag, crazy4, push


def story(hand, *players):
    return list(tell(hand.setup, all_actions(hand), players))


def test_a_brag_hand_is_told_from_the_blinds_to_the_pot():
    hand = brag([60, 500], "p2 cbr 500, p1 cc, p1 sd 2h, d dh p1 As, p2 sd")
    assert story(hand, "Ann", "Bob") == [
        "Bob posts a small blind of 10.",
        "Ann posts a big blind of 20.",
        "Ann is dealt Ac Ad 2h.",
        "Bob is dealt Kc Kd 3h.",
        "Bob raises to 500, all-in.",
        "Ann calls 40, all-in.",
        "Bob takes back 440 that nobody called.",
        "Ann changes 2h.",
        "Ann is dealt As.",
        "Bob stands pat.",
        "Ann has a prial of aces.",
        "Bob has a pair of kings.",
        "Ann wins the pot (120).",
    ]


def test_an_offered_card_is_followed_round_the_table():
    hand = push([50, 4, 50, 50], "d dh p1 7d, p1 push, d dh p1 9h, d dh p3 Ks, p3 keep, d void")
    assert story(hand)[4:] == [
        "p1 is offered 7d.",
        "p1 pushes 7d for 5.",
        "p1 is dealt 9h face up.",
        "p2 cannot pay to push, and keeps 7d.",
        "p3 is offered Ks.",
        "p3 keeps Ks.",
        "It is a misdeal, and every chip goes back.",
    ]


def test_crazy_4_is_settled_spot_by_spot():
    assert story(crazy4("Kd8d6d4d2c", "Qh9h7s5c3d", "p1 play 1500 2c", queens_up=100))[3:] == [
        "p1 discards 2c and plays for $15.",
        "The dealer has queen high and does not qualify.",
        "p1 has a flush, king high.",
        "p1 wins $26.50: Ante pushes, Super Bonus +$7.50, Queens Up +$4, Play +$15.",
    ]
