"""The stakes, the help and the tile of a card-room game, worded from its description."""

from itertools import groupby

from engine.cards import RANK_LABELS, rank_of, spaced_cards
from engine.games.cardroom.description import CardRoomRules, Does, Step
from engine.hand_names import examples, name_card
from engine.play.betting import tell_limits
from engine.words import counted, listed, sentence

_HANDS = {
    "high": "the best poker hand",
    "short-deck": "the best poker hand",
    "eight-low": "the lowest five different ranks, none above eight",
    "ace-five": "the lowest hand",
    "deuce-seven": "the worst poker hand",
    "badugi": "the most cards of different ranks and suits, and then the lowest",
}
_NOTES = {
    "high": "A-2-3-4-5 is the lowest straight.",
    "short-deck": "There are no twos to fives. A-6-7-8-9 is the lowest straight.",
    "eight-low": "In a low the ace is low, and straights and flushes do not count.",
    "ace-five": "In a low the ace is low, and straights and flushes do not count.",
    "deuce-seven": "In a low the ace is high, and straights and flushes count against you.",
    "badugi": "In a badugi the ace is low, and only one card of each rank and suit counts.",
}


def stakes(rules: CardRoomRules) -> str:
    parts = {
        "blinds": [f"Blinds {rules.small_blind:,} / {rules.big_blind:,}"],
        "button-blind": [f"Blind {rules.big_blind:,}"],
        "bring-in": [f"Bring-in {rules.bring_in:,}"],
        "antes": [],
    }[rules.forced]
    if rules.straddle and rules.forced == "blinds":
        parts.append(f"Straddle {rules.straddle:,}")
    if rules.ante:
        parts.append(f"Ante {rules.ante:,}")
    fixed = rules.betting == "fixed-limit"
    bets = f"Bets {rules.small_bet:,} / {rules.big_bet:,}"
    return " · ".join([*parts, bets if fixed else sentence(rules.betting.replace("-", " "))])


def labels(rules: CardRoomRules) -> dict[str, str]:
    """The stakes that this game uses."""
    blinds, fixed = rules.forced == "blinds", rules.betting == "fixed-limit"
    all_labels = {
        "small_blind": blinds and "Small blind",
        "big_blind": rules.has_blind and ("Big blind" if blinds else "Blind"),
        "straddle": blinds and "Straddle",
        "ante": "Ante",
        "big_blind_ante": blinds and "Big blind pays the ante",
        "bring_in": rules.forced == "bring-in" and "Bring-in",
        "small_bet": "Small bet" if fixed else not rules.has_blind and "Least bet",
        "big_bet": fixed and "Big bet",
    }
    return {key: label for key, label in all_labels.items() if isinstance(label, str)}


def tile(rules: CardRoomRules) -> str:
    """As much of the game's best hand as its first street deals."""
    halves = rules.layout.halves
    if not halves:
        return "?? ?? ??"
    first = sum([step.cards for step in rules.layout.streets[0] if step.does is not Does.BOARD])
    return spaced_cards(
        examples(halves[-1], rules.layout.deck, rules.layout.wild)[0][: max(2, first)]
    )


def ranking_note(rules: CardRoomRules) -> str:
    notes = dict.fromkeys([_NOTES[hand] for hand in rules.hands if rules.streets])
    return " ".join([*notes, "Suits never rank."])


def how_to_play(rules: CardRoomRules) -> dict[str, str]:
    return {
        "Stakes": _forced(rules),
        "Deal": _deal(rules),
        "Bet": _betting(rules),
        "Win": _winning(rules),
        "Wild": _wild(rules),
    }


def _forced(rules: CardRoomRules) -> str:
    payer = "The big blind" if rules.forced == "blinds" else "The dealer"
    payer = payer if rules.big_blind_ante and rules.has_blind else "Everyone"
    parts = [f"{payer} pays an ante of {rules.ante:,}."] if rules.ante else []
    if rules.forced == "blinds":
        straddle = f", and a straddle of {rules.straddle:,}" if rules.straddle else ""
        parts.append(f"Blinds of {rules.small_blind:,} and {rules.big_blind:,} go in{straddle}.")
    elif rules.forced == "button-blind":
        parts.append(f"The dealer posts a blind of {rules.big_blind:,}.")
    elif rules.forced == "bring-in":
        card = "highest" if rules.layout.halves[0].ranking.low else "lowest"
        parts.append(
            f"The {card} open card brings in for {rules.bring_in:,}, "
            f"or completes to {rules.small_bet:,}."
        )
    return " ".join(parts)


def _step(step: Step) -> str:
    cards = counted(step.cards, "card")
    return {
        Does.DOWN: f"{cards} face down",
        Does.UP: f"{cards} face up",
        Does.BOARD: f"{cards} to the board",
        Does.DRAW: f"change up to {cards}",
        Does.DISCARD: f"discard {cards}",
    }[step.does]


def _deal(rules: CardRoomRules) -> str:
    if rules.chips_only:
        return "Deal any game with real cards. After each round, say who opens the next one."
    streets = []
    for street, same in groupby(rules.layout.streets):
        times = len(list(same))
        again = {1: "", 2: ", twice"}.get(times, f", {times} times")
        streets.append(listed(list(map(_step, street))) + again)
    opener = " The best open cards start it." if rules.layout.steps(Does.UP) else ""
    return f"{sentence('; then '.join(streets))}. A round of betting follows each.{opener}"


def _betting(rules: CardRoomRules) -> str:
    if rules.betting != "fixed-limit":
        most = "your whole stack" if rules.betting == "no-limit" else "the pot after your call"
        return (
            f"Bet from {rules.bet(0):,} up to {most}. A raise adds at least as much as the "
            "largest bet or raise of the round."
        )
    if len(rules.streets) == 1:
        return f"Bets are {rules.small_bet:,}. {tell_limits(False)}"
    early = "first round" if len(rules.streets) == 2 else "first two rounds"
    return (
        f"Bets are {rules.small_bet:,} in the {early}, then {rules.big_bet:,}. {tell_limits(False)}"
    )


def _winning(rules: CardRoomRules) -> str:
    if rules.chips_only:
        return "At the showdown, name the winners of each pot, or of its high and low halves."
    best = [_HANDS[hand] for hand in rules.hands]
    words = f"The pot goes to {best[0]}."
    if best[1:]:
        words = f"Half of the pot goes to {best[0]}, and half to {best[1]}."
    if "eight-low" in rules.hands:
        words += " With no such low, the other hand takes it all."
    if rules.use_held is not None:
        return f"{words} Use exactly {rules.use_held} of your own cards."
    return f"{words} Use any of your cards and the board's." if rules.layout.board else words


def _wild(rules: CardRoomRules) -> str:
    names = []
    for rank, same in groupby(sorted(rules.layout.wild), rank_of):
        cards = list(same)
        each = [f"the {name_card(card)}" for card in cards]
        names += [f"every {RANK_LABELS[rank]}"] if len(cards) == 4 else each
    if not names:
        return ""
    return (
        f"In a high hand, {listed(names)} can stand for any card. Five of a kind is the best "
        "hand, and a flush needs five different ranks."
    )
