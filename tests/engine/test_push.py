import pytest

from engine.actions import Call, Deal, IllegalError, Keep, Push
from engine.cards import DECK, UNKNOWN, format_cards
from engine.games import start_hand
from engine.games.push import PushRules
from engine.needs import CardsNeeded, Topic
from engine.rules import Setup
from tests.engine.scripts import keeps, options, play, pots, push, refusal

STACKS = [200] * 4
CHECKS = "p1 cc, p2 cc, p3 cc, p4 cc,"
ROUNDS = [keeps(cards) for cards in ("Ad Ah 7d 6d", "Kd Kh 8h 7h", "9s 9h Ts 8s", "6s 4s Js Td")]
TO_THE_EXCHANGE = CHECKS.join(ROUNDS) + CHECKS


def cards(hand, seat):
    return format_cards(hand.view().seats[seat].cards)


@pytest.mark.parametrize("players", [3, 10])
def test_four_to_nine_play(players):
    with pytest.raises(IllegalError, match=f"for 4 to 9 players, not {players}"):
        start_hand(Setup(PushRules(), (100,) * players))


def test_pushing_costs_five_chips_and_the_replacement_must_be_kept():
    hand = push(STACKS, "d dh p1 7d, p1 push, d dh p1 9h", chip=2)
    view = hand.view()
    assert (hand.stacks[0], cards(hand, 0)) == (190, "??9h")
    assert (format_cards([view.offered.card]), view.offered_to) == ("7d", 1)
    assert options(hand) == "p2 keep, p2 push"


def test_a_fresh_card_is_offered_after_one_is_kept():
    hand = push(STACKS, "d dh p1 7d, p1 push, d dh p1 9h, p2 keep")
    assert (cards(hand, 1), hand.need) == ("??7d", CardsNeeded(2, 1, face_up=True))


def test_a_push_skips_the_folded_and_dies_at_the_last_live_player():
    first = f"{ROUNDS[0]} p1 cbr 10, p2 f, p3 cc, p4 f,"
    hand = push(STACKS, f"{first} d dh p1 9d, p1 push, d dh p1 Kh, p3 push, d dh p3 Qh")
    assert (hand.view().offered, hand.need.topic) == (None, Topic.BET)
    assert refusal(play(hand, "p1 cc, p3 cc"), "d dh p1 9d") == "9d has already been dealt"


def test_a_face_up_card_cannot_be_unknown():
    assert refusal(push(STACKS), "d dh p1 ??") == "a face-up card cannot be unknown"


@pytest.mark.parametrize(("rounds", "bet"), [(1, 10), (2, 10), (3, 20), (4, 20)])
def test_two_rounds_use_the_small_bet_and_a_tie_opens_left_of_the_dealer(rounds, bet):
    assert options(push(STACKS, CHECKS.join(ROUNDS[:rounds]))) == f"p1 cc, p1 cbr {bet}"


def test_the_best_face_up_hand_opens():
    assert push(STACKS, ROUNDS[0] + CHECKS + keeps("Kd Kh 8h 6h")).need.seat == 3


def test_the_turn_moves_on_clockwise_from_an_all_in_best_hand():
    script = f"{keeps('Kd 7d', (1, 2))} d dh p3 8d, p3 push, d dh p3 Ad, p4 keep"
    assert push([200, 200, 5, 200], script).need.seat == 3


def test_whoever_cannot_pay_the_whole_fee_keeps_the_card_unasked():
    hand = push([4, 200, 200, 200], "d dh p1 7d")
    assert (cards(hand, 0), hand.need) == ("??7d", CardsNeeded(1, 1, face_up=True))
    assert push([9, 200, 200, 200], TO_THE_EXCHANGE).need.seat == 1


def test_fees_go_into_the_main_pot_which_every_live_player_can_win():
    offers = f"d dh p1 7d, p1 push, d dh p1 Ad, p2 push, d dh p2 Kd, p3 keep, {keeps('9d', [4])}"
    hand = push([5, 200, 200, 200], f"{offers} p2 cbr 10, p3 cc, p4 cc")
    assert pots(hand) == [(10, (0, 1, 2, 3)), (30, (1, 2, 3))]


def test_the_exchange_costs_ten_chips_and_the_replacement_comes_face_down():
    hand = push(STACKS, f"{TO_THE_EXCHANGE} p1 sd Kd, d dh p1 As")
    assert (hand.stacks[0], cards(hand, 0)) == (190, "??Ad??9s6s")


def test_the_exchange_is_of_one_card_and_may_be_of_the_hole_card():
    hand = push(STACKS, TO_THE_EXCHANGE)
    assert refusal(hand, "p1 sd 2cKd") == "p1 may change one of their cards at most"
    assert play(hand, "p1 sd 2c").need == CardsNeeded(0, 1)


def test_a_missing_face_up_card_is_lowest():
    hand = push(STACKS, f"{TO_THE_EXCHANGE} p1 sd 6s, d dh p1 Qs, p2 sd, p3 sd, p4 sd")
    assert options(hand) == "p2 cc, p2 cbr 20"


def nine_players_with_an_empty_deck(read_hole_cards=True):
    """The dealer pushes four cards off, then three players change a card. p4 is to change."""
    hand, deck = start_hand(Setup(PushRules(), (500,) * 9)), iter(DECK)
    while hand.dealt.count < len(DECK):
        need = hand.need
        if isinstance(need, CardsNeeded):
            card = next(deck)
            hand.apply(Deal(need.seat, (card if need.face_up or read_hole_cards else UNKNOWN,)))
        elif need.topic is Topic.OFFER:
            hand.apply(Push(8) if need.seat == 8 else Keep(need.seat))
        else:
            hand.apply(Call(need.seat) if need.topic is Topic.BET else need.options[-1])
    return hand


def test_the_dead_cards_become_a_new_deck_without_the_card_being_changed():
    hand = play(nine_players_with_an_empty_deck(), "p4 sd 2s")
    assert hand.need == CardsNeeded(3, 1, reshuffle=True)
    assert format_cards(sorted(hand.dealt.recycled)) == "6d8sJdJsQcQdKs"
    assert refusal(hand, "d dh p4 2s") == "2s has already been dealt"
    assert refusal(hand, "d dh p4 2c") == "2c has already been dealt"
    play(hand, "d dh p4 6d, p5 sd 3c")
    assert hand.need == CardsNeeded(4, 1)
    assert refusal(hand, "d dh p5 6d") == "6d has already been dealt"
    assert refusal(hand, "d dh p5 2s") == "2s has already been dealt"


def test_only_a_card_dealt_after_the_reshuffle_can_be_named_as_a_dead_one():
    hand = nine_players_with_an_empty_deck(read_hole_cards=False)
    play(hand, "p4 sd 5c, d dh p4 ??, p5 sd, p6 sd, p7 sd, p8 sd, p9 sd")
    while hand.round < 5:
        hand.apply(Call(hand.need.seat))
    showing = [cards(hand, seat).replace("??", "") for seat in hand.seats]
    assert refusal(hand, f"p1 sm {showing[0]} 2c 6d") == "6d has already been dealt"
    play(hand, "p1 sm, p2 sm, p3 sm")
    assert refusal(hand, f"p4 sm {showing[3]} 6d 8s") == "8s has already been dealt"
    assert cards(play(hand, f"p4 sm 6d {showing[3]} 2c"), 3) == f"2c6d{showing[3]}"
