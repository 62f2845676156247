import random

import pytest

from engine.actions import Deal, IllegalError
from engine.cards import DECK, UNKNOWN, format_cards, parse_cards
from engine.records.notation import format_action, parse_action

ACTIONS = [
    *("d dh p1 AsTd??", "d db AsKd7c2h2s", "d award p1 p3", "d void", "p9 f", "p1 cc"),
    *("p2 cbr 40", "p1 sd", "p1 sd 7c2d", "p1 keep", "p1 push", "p1 look", "p1 play 1500 Tc"),
    *("p1 sm 9c9d2h", "p1 sm"),
]
NOISE = "0123456789 tjqkaTJQKAcdhsCDHSp?#,-+._\t\n\0é♠٣²İ"


def as_typed(cards, rng: random.Random) -> str:
    words = [format_cards([card]).replace("T", rng.choice(["T", "10"])) for card in cards]
    text = "".join(word + rng.choice(["", " ", "  ", ", ", "\t", "\xa0"]) for word in words)
    return "".join(rng.choice([letter.lower(), letter.upper()]) for letter in text)


def garbled(text: str, rng: random.Random) -> str:
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", rng.choice(NOISE)]) + text[at + rng.randint(0, 2) :]
    return text


@pytest.mark.parametrize("text", ACTIONS)
def test_an_action_is_written_as_it_was_read(text):
    assert format_action(parse_action(text)) == text
    assert parse_action(f"  {text.upper().replace(' ', '   ')} # a remark") == parse_action(text)


def test_cards_as_people_type_them_read_as_the_clean_form():
    rng = random.Random(1)
    for _ in range(2000):
        cards = tuple(rng.sample([*DECK, UNKNOWN], rng.randint(0, 5)))
        assert parse_cards(as_typed(cards, rng)) == cards
        assert parse_action(f"d dh p1 {as_typed(cards, rng)}") == Deal(0, cards)


def test_suit_signs_are_read():
    assert parse_cards("A♠ 10♥\ufe0f 2♢ k♣") == parse_cards("AsTh2dKc")


@pytest.mark.parametrize(
    ("text", "culprit"), [("AsXd", "Xd"), ("As K", "K"), ("1h", "1h"), ("As 10x", "10x")]
)
def test_a_wrong_card_is_quoted_as_it_was_typed(text, culprit):
    with pytest.raises(ValueError, match=f"^'{culprit}' is not a card"):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("p0 f", "not a player"),
        ("p1 cbr -5", "not an amount"),
        ("p1 cbr 4.5", "not an amount"),
        ("p1 cbr " + "9" * 99, "not an amount"),
        ("p1 play 500", "not an action"),
        ("p1 raise 40", "not an action"),
        ("p1 sd " + "As" * 999, "characters long at most"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_action_names_the_cause(text, reason):
    with pytest.raises(IllegalError, match=reason):
        parse_action(text)


def test_a_garbled_action_is_refused_or_reads_back_the_same():
    rng, read, reasons = random.Random(2), 0, []
    for _ in range(20_000):
        try:
            action = parse_action(garbled(rng.choice(ACTIONS), rng))
        except IllegalError as error:
            reasons.append(str(error))
        else:
            read += 1
            assert action is None or parse_action(format_action(action)) == action
    assert min(read, len(reasons)) > 1000
    assert all(" is not a" in reason for reason in reasons)
