"""Crazy 4 as an onlooker sees it."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import asdict, replace

from controller.screens.pot_table import card_key
from controller.screens.words import money
from controller.store.entries import Player
from display.scene import BetResult, CardPart, House, PayTable, Prompt, Seat, Spot, Table
from engine.currency import Currency
from engine.games import game_of
from engine.games.crazy4 import (
    QUALIFYING,
    Crazy4Rules,
    QueensUp,
    SuperBonus,
    queens_up_line,
    super_bonus_line,
    tell_odds,
)
from engine.hand_names import name_hand, why_it_wins
from engine.needs import Choice
from engine.rankings import FOUR_CARD, best_discard
from engine.records.story import tell_dealers_hand, tell_net
from engine.views import SeatView, View, Wager, Wagers
from engine.words import listed, sentence

_WIN, _EVEN, _LOSE = ("wins", "win"), ("breaks even", "break even"), ("loses", "lose")


def pay_table(title: str, odds: SuperBonus | QueensUp, paid: str | None = None) -> PayTable:
    lines = asdict(odds)
    rows = [(sentence(key.replace("_", " ")), tell_odds(value)) for key, value in lines.items()]
    return PayTable(title, tuple(rows), list(lines).index(paid) if paid else None)


@lru_cache(maxsize=16)
def empty_house(rules: Crazy4Rules, bonus: str | None = None, queens: str | None = None) -> House:
    write = rules.currency.write
    return House(
        status="Dealer qualifies with king high",
        pay_tables=(
            pay_table("Super Bonus", rules.super_bonus, bonus),
            pay_table("Queens Up", rules.queens_up, queens),
        ),
        small_print=f"Most paid to a player in one round: {write(rules.max_payout_cents)}.",
        meters=(
            ("Minimum", write(rules.min_ante_cents)),
            ("Maximum", write(rules.max_ante_cents)),
        ),
    )


def spots(rules: Crazy4Rules, wagers: Wagers) -> tuple[Spot, ...]:
    write, spot = rules.currency.brief, partial(_spot, rules.currency)
    limits = " to ".join(map(write, sorted({rules.min_ante_cents, rules.max_ante_cents})))
    side_limit = (
        f"Up to {write(rules.max_queens_up_cents)}" if rules.max_queens_up_cents else "Closed"
    )
    return (
        spot("Ante", wagers.ante, limits),
        spot("Super Bonus", wagers.super_bonus, "Equals the Ante"),
        spot("Queens Up", wagers.queens_up, side_limit),
        spot("Play", wagers.play, "After the deal"),
    )


def _spot(currency: Currency, label: str, wager: Wager, hint: str) -> Spot:
    stake = money(wager.stake, currency)
    if not wager.stake or wager.gain is None:
        return Spot(label, stake if wager.stake else None, hint=hint)
    if wager.gain > 0:
        return Spot(label, stake, outcome=BetResult.WON, won=money(wager.gain, currency))
    return Spot(label, stake, outcome=BetResult.LOST if wager.gain else BetResult.PUSH)


def house_table(view: View, players: Sequence[Player], number: int, near: int) -> Table:
    """`near` is the place to draw large, unless it is someone's turn."""
    rules = view.rules
    assert isinstance(rules, Crazy4Rules)
    places = [player.place for player in players]
    focus = places.index(near) if near in places else 0
    prompt = Prompt("Dealing")
    if isinstance(view.need, Choice):
        prompt = Prompt(f"{players[view.need.seat].name} to play")
        focus = focus if players[view.need.seat].computer else view.need.seat
    elif view.need is None:
        prompt = _result(view, view.seats[focus], players[focus].name)
        if len(players) > 1 and not view.void:
            prompt = Prompt(_everyones_result(view, players), f"{prompt.text}. {prompt.note}")
    seats = [_seat(view, rules, seat, player, number) for seat, player in enumerate(players)]
    house = _house(view, rules, view.seats[focus], number)
    return Table(rules.title, tuple(seats), places[focus], game_of(rules).size, prompt, house=house)


def _house(view: View, rules: Crazy4Rules, near: SeatView, number: int) -> House:
    house = empty_house(rules)
    if near.value is not None and near.wagers:
        queens = queens_up_line(near.value) if near.wagers.queens_up.stake else None
        house = empty_house(rules, super_bonus_line(near.value), queens)
    spare = None
    if view.house_value is not None:
        spare = best_discard([held.card for held in view.house])
        house = replace(house, status=f"Dealer has {tell_dealers_hand(view.house_value)}")
    cards = [
        CardPart(card_key(number, held), held.card, dimmed=held.card == spare)
        for held in view.house
    ]
    return house if view.void else replace(house, cards=tuple(cards))


def _seat(view: View, rules: Crazy4Rules, seat: int, player: Player, number: int) -> Seat:
    own = view.seats[seat]
    assert own.wagers
    net, shown = own.won - own.paid, own.value is not None
    cards = [
        CardPart(
            card_key(number, held),
            held.card,
            dimmed=not own.live or (shown and held.card in own.discards),
            lifted=net > 0 and held.card not in own.discards,
        )
        for held in own.held
        if not view.void
    ]
    if own.value is not None:
        status = sentence(name_hand(FOUR_CARD, own.value))
    elif own.live:
        status = "Plays" if own.wagers.play.stake else ""
    else:
        status = "Folded"
    return Seat(
        player.place,
        player.name,
        money(own.stack, rules.currency),
        tuple(cards),
        won=money(net, rules.currency) if net > 0 else None,
        status=status,
        spots=spots(rules, own.wagers),
        computer=player.computer is not None,
        turn=isinstance(view.need, Choice) and view.need.seat == seat,
    )


def _everyones_result(view: View, players: Sequence[Player]) -> str:
    """More than three names would not fit on the line, so they are counted."""
    groups: dict[tuple[str, str], list[str]] = {_WIN: [], _EVEN: [], _LOSE: []}
    for own, player in zip(view.seats, players, strict=True):
        outcome = _WIN if own.won > own.paid else _LOSE if own.won < own.paid else _EVEN
        groups[outcome].append(player.name)
    parts = []
    for (one, several), names in groups.items():
        if len(names) == len(players):
            return f"Everyone {one}"
        if names:
            who = listed(names) if len(players) <= 3 or len(names) == 1 else len(names)
            parts.append(f"{who} {one if len(names) == 1 else several}")
    return " · ".join(parts)


def _result(view: View, own: SeatView, name: str) -> Prompt:
    if view.house_value is None:
        return Prompt("Misdeal", "Every bet has gone back")
    if own.value is None:
        why = "A fold loses every bet"
    elif own.wagers and own.wagers.capped:
        why = "The pays have reached the limit for one round"
    elif view.house_value < QUALIFYING:
        why = "The dealer does not qualify: Play wins and the Ante pushes"
    else:
        worse, better = sorted((own.value, view.house_value))
        why = sentence(why_it_wins(FOUR_CARD, better, worse))
    return Prompt(f"{name} {tell_net(own, view.rules.currency)}", why)
