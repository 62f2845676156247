import tomllib
from collections import Counter

import msgspec
import pytest
import tomli_w

from engine import actions as act
from engine.cards import DECK, UNKNOWN
from engine.games import start_hand
from engine.needs import Choice, Need, WinnersNeeded
from engine.records.hand_file import all_actions, hand_table, referee, shown_actions
from engine.records.story import tell
from tests.engine.random_hands import RandomHand

every_game = pytest.mark.parametrize("game", ["brag", "push", "crazy4"])
games_with_pots = pytest.mark.parametrize("game", ["brag", "push"])


def everything_known(hand):
    return [hand.view(seat) for seat in hand.seats], list(hand.actions), set(hand.dealt.gone)


@games_with_pots
def test_chips_are_conserved_after_every_action(game):
    for seed in range(200):
        playing = RandomHand(game, seed)
        hand, total = playing.hand, sum(playing.hand.setup.stacks)
        for _ in playing:
            view = hand.view()
            before_players = sum(seat.stack + seat.bet for seat in view.seats)
            assert before_players + sum(pot.amount for pot in view.pots) == total
            assert min(hand.stacks) >= 0
        assert sum(hand.stacks) == total


def contributions(playing):
    """Each seat's real and credited chips, and the fees, from the rules and the decisions alone."""
    setup = playing.hand.setup
    rules, count = setup.rules, len(setup.stacks)
    real, fees = [min(getattr(rules, "ante", 0), stack) for stack in setup.stacks], [0] * count
    credited, bets, to_match = list(real), [0] * count, getattr(rules, "big_blind", 0)
    live, unseen = set(range(count)), set(range(count) if getattr(rules, "unseen", 0) else ())

    def put(seat, chips, credit):
        real[seat] += chips
        credited[seat] += credit
        bets[seat] += credit

    def end_round():
        top, second = sorted(range(count), key=credited.__getitem__, reverse=True)[:2]
        if credited[top] > credited[second]:
            credited[top] = credited[second]
            real[top] = min(real[top], credited[top])
        bets[:] = [0] * count

    if to_match:
        order = (1, 0) if count == 2 else (0, 1)
        for seat, blind in zip(order, (rules.small_blind, rules.big_blind), strict=True):
            put(seat, *[min(blind, setup.stacks[seat])] * 2)
    for action in playing:
        if isinstance(action, act.Change) or (
            isinstance(action, act.Deal) and "chip" in dir(rules)
        ):
            end_round()
            to_match = 0
        if not isinstance(action, act.Decision):
            continue
        seat = action.seat
        left, owed = setup.stacks[seat] - real[seat] - fees[seat], to_match - bets[seat]
        match action:
            case act.Fold():
                live.remove(seat)
            case act.Look():
                unseen.remove(seat)
            case act.Call() if seat in unseen and (owed + 1) // 2 < left:
                put(seat, (owed + 1) // 2, owed)
            case act.Call():
                put(seat, min(owed, left), min(owed, left))
            case act.Raise(to=to_match):
                put(seat, to_match - bets[seat], to_match - bets[seat])
            case act.Push():
                fees[seat] += 5 * rules.chip
            case act.Change(positions=(_,)):
                fees[seat] += 10 * getattr(rules, "chip", 0)
    end_round()
    return real, credited, fees, sorted(live)


@games_with_pots
def test_stacks_agree_with_settling_chip_by_chip(game):
    """A player's nth chip goes to the best of the live hands that put in at least n."""
    checked = 0
    for seed in range(600):
        playing = RandomHand(game, seed)
        hand = playing.hand
        real, credited, fees, live = contributions(playing)
        if hand.void or playing.unread:
            continue
        layers = Counter({tuple(live): sum(fees)})
        for nth in range(1, max(real) + 1):
            claimants = tuple(seat for seat in live if credited[seat] >= nth)
            layers[claimants] += sum(chips >= nth for chips in real)
        stacks = [start - a - b for start, a, b in zip(hand.setup.stacks, real, fees, strict=True)]
        values = {seat: hand.game.rank(hand.cards(seat)) if live[1:] else 0 for seat in live}
        for claimants, chips in layers.items():
            best = max(values[seat] for seat in claimants)
            winners = [seat for seat in claimants if values[seat] == best]
            for chip in range(chips):
                stacks[winners[chip % len(winners)]] += 1
        assert hand.stacks == stacks
        checked += 1
    assert checked > 200


def candidates(hand, seat):
    """Every kind of decision, with amounts and cards at and beside the legal ones."""
    listed = hand.need.options if isinstance(hand.need, Choice) else ()
    amounts = {option.to for option in listed if isinstance(option, act.Raise)}
    amounts |= {0, 20, hand.stacks[seat], hand.view().seats[seat].bet + hand.stacks[seat]}
    yield from (kind(seat) for kind in (act.Fold, act.Call, act.Look, act.Keep, act.Push))
    yield from (act.Raise(seat, amount + off) for amount in amounts for off in (-1, 0, 1))
    yield from (
        act.Change(seat, at) for at in [(), (0,), (4,), (5,), (0, 1), (1, 0), (0, 0), (-1,)]
    )
    for ante in hand.setup.antes[seat : seat + 1]:
        cards = [*hand.cards(seat), DECK[0]]
        yield from (act.Play(seat, times * ante, card) for times in range(5) for card in cards)


@every_game
def test_every_listed_option_is_accepted(game):
    for seed in range(25):
        playing = RandomHand(game, seed)
        hand = playing.hand
        for _ in playing:
            for option in hand.need.options if isinstance(hand.need, Choice) else ():
                assert start_hand(hand.setup, [*hand.actions, option]).actions[-1] == option


@every_game
def test_every_other_decision_is_refused_and_changes_nothing(game):
    for seed in range(25):
        playing = RandomHand(game, seed)
        hand = playing.hand
        for _ in playing:
            before, turn = everything_known(hand), max(0, hand.need.seat or 0)
            listed = hand.need.options if isinstance(hand.need, Choice) else ()
            others = [*candidates(hand, turn), *candidates(hand, (turn + 1) % len(hand.seats))]
            for action in [*others, act.Deal(turn, ()), act.Award(()), act.Show(turn, DECK[:1])]:
                if action not in listed:
                    with pytest.raises(act.IllegalError, match=r"\w"):
                        hand.apply(action)
            assert everything_known(hand) == before
        assert all_actions(hand) == all_actions(RandomHand(game, seed).finish())


@every_game
@pytest.mark.parametrize("all_cards", [True, False])
def test_a_hand_survives_a_round_trip_through_its_file(game, all_cards):
    for seed in range(200):
        hand = RandomHand(game, seed).finish()
        table = hand_table(hand, all_cards=all_cards)
        ruling = referee(tomllib.loads(tomli_w.dumps(table)))
        assert ruling.error == ""
        assert (ruling.hand.setup.rules, ruling.hand.stacks) == (hand.setup.rules, hand.stacks)
        assert ruling.hand.view().pots == hand.view().pots
        assert (ruling.hand.values, len(ruling.hand.moves)) == (hand.values, len(hand.moves))


@games_with_pots
def test_a_file_without_all_cards_holds_only_cards_that_were_shown(game):
    for seed in range(200):
        hand = RandomHand(game, seed).finish()
        view = hand.view()
        public = {UNKNOWN, *view.exposed, *(card for seat in view.seats for card in seat.cards)}
        for action in shown_actions(hand):
            assert public.issuperset(getattr(action, "cards", ()))


def cards_in(value, name=""):
    """Every card anywhere in a view, found by the names of the fields that hold cards."""
    if isinstance(value, tuple):
        return {card for item in value for card in cards_in(item, name)}
    if isinstance(value, int):
        return {value} if name in ("card", "cards", "discard", "discards", "exposed") else set()
    fields = getattr(value, "__struct_fields__", ())
    return {card for field in fields for card in cards_in(getattr(value, field), field)}


@every_game
def test_no_view_holds_a_card_that_its_seat_may_not_know(game):
    for seed in range(30):
        playing = RandomHand(game, seed)
        hand, public = playing.hand, {UNKNOWN}
        looked = set() if getattr(hand.setup.rules, "unseen", False) else set(hand.seats)
        own = {viewer: set() for viewer in (None, *hand.seats)}
        for action in playing:
            for seat in looked:
                own[seat].update(hand.cards(seat))
            at_showdown = isinstance(hand.need, WinnersNeeded)
            for seat in hand.seats:
                if at_showdown and hand.live[seat] and UNKNOWN not in hand.cards(seat):
                    public.update(hand.cards(seat))
            viewer = playing.rng.choice(list(own))
            assert cards_in(hand.view(viewer)) <= public | own[viewer]
            if isinstance(action, act.Look):
                looked.add(action.seat)
            elif isinstance(action, act.Deal) and hand.need.face_up:
                public.update(action.cards)
        if game == "crazy4" and not hand.void:
            public.update(held.card for held in hand.house)
        if (game == "crazy4" or sum(hand.live) > 1) and (at_showdown or not hand.void):
            public.update(*(hand.cards(seat) for seat in hand.seats if hand.live[seat]))
        assert cards_in(hand.view()) <= public


@every_game
def test_every_hand_can_be_told_in_sentences(game):
    for seed in range(100):
        hand = RandomHand(game, seed).finish()
        lines = list(tell(hand.setup, all_actions(hand)))
        assert len(lines) >= len(hand.actions)
        assert all(line.endswith(".") for line in lines)


def test_the_random_hands_reach_the_rare_rules():
    hands = [RandomHand("push", seed).finish() for seed in range(200)]
    assert any(hand.dealt.recycled and act.Show in map(type, hand.actions) for hand in hands)
    assert any(len(hand.settled) > 2 for hand in hands)
    assert any(hand.void for hand in hands)


@every_game
def test_actions_and_needs_decode_to_what_was_encoded(game):
    for seed in range(20):
        playing = RandomHand(game, seed)
        for action in playing:
            for value, shape in (action, act.AnyAction), (playing.hand.need, Need):
                assert msgspec.json.decode(msgspec.json.encode(value), type=shape) == value
