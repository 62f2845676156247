"""A game for a pot, as an onlooker sees it."""

from collections.abc import Sequence

from msgspec.structs import replace

from controller.screens.words import chips
from controller.store.entries import Player
from display.scene import CardPart, PotPart, Prompt, Seat, Table
from engine.games import game_of
from engine.hand_names import name_hand, why_it_wins
from engine.needs import CardsNeeded
from engine.play.betting import blind_seats
from engine.records.story import pot_name, tell_move
from engine.rules import Rules
from engine.views import Held, View
from engine.words import listed, sentence


def card_key(number: int, held: Held) -> str:
    return f"{number}.{held.serial}"


def empty_pot_table(rules: Rules, seats: Sequence[Seat] = ()) -> Table:
    game = game_of(rules)
    return Table(rules.title, tuple(seats), 0, game.size, subtitle=game.stakes(rules))


def pot_table(view: View, players: Sequence[Player], number: int) -> Table:
    seats = [_seat(view, seat, player, number) for seat, player in enumerate(players)]
    seats.sort(key=lambda seat: seat.place)
    pots = [
        PotPart(_pot_label(at, len(view.pots)), chips(pot.amount))
        for at, pot in enumerate(view.pots)
        if pot.amount and (view.need or len(view.pots) > 1)
    ]
    prompt = _progress(view, players) if view.need else _result(view, players)
    return replace(
        empty_pot_table(view.rules, seats),
        near=seats[0].place,
        prompt=prompt,
        pots=tuple(pots),
        headline=_winning_hand(view),
    )


def _winning_hand(view: View) -> str:
    """The name of the winning hand, or "" if it was never shown."""
    if view.need or view.void:
        return ""
    winner = view.pots[0].winners[0]
    return "" if view.seats[winner].value is None else sentence(_status(view, winner))


def _pot_label(at: int, pots: int) -> str:
    if pots > 3:  # So many pots leave little room for their names.
        return f"Side {at}" if at else "Main"
    return sentence(pot_name(at, pots))


def _seat(view: View, seat: int, player: Player, number: int) -> Seat:
    own = view.seats[seat]
    shown = own.value is not None and view.need is None
    lifted = shown and any(seat in pot.winners for pot in view.pots)
    cards = [
        CardPart(card_key(number, held), held.card, lifted=lifted, dimmed=shown and not lifted)
        for held in own.held
        if own.live and not view.void
    ]
    offered = view.offered if view.offered_to == seat else None
    return Seat(
        player.place,
        player.name,
        chips(own.stack),
        tuple(cards),
        bet=chips(own.bet) if own.bet else None,
        won=chips(own.won, "+") if own.won else None,
        status=sentence(_status(view, seat)),
        offered=CardPart(card_key(number, offered), offered.card) if offered else None,
        dealer=seat == len(view.seats) - 1,
        computer=player.computer is not None,
        turn=not isinstance(view.need, CardsNeeded | None) and view.need.seat == seat,
        out=not own.live,
    )


def _status(view: View, seat: int) -> str:
    own = view.seats[seat]
    if view.void:
        return ""
    if own.value is not None:
        return name_hand(game_of(view.rules).ranking, own.value)
    if not own.live:
        return "folded"
    for move in reversed(view.moves):
        if move.decision.seat == seat and move.round == view.round:
            return tell_move(move)
    if view.need and not own.stack:
        return "all-in"
    if own.bet:
        return "small blind" if seat == blind_seats(len(view.seats))[0] else "big blind"
    return "unseen" if own.unseen else ""


def _progress(view: View, players: Sequence[Player]) -> Prompt:
    last = ""
    if view.moves:
        last = f"{players[view.moves[-1].decision.seat].name} {tell_move(view.moves[-1])}"
    if view.need is None or isinstance(view.need, CardsNeeded) or view.need.seat is None:
        return Prompt("Dealing" if isinstance(view.need, CardsNeeded) else "", last)
    own = bool(view.moves) and view.moves[-1].decision.seat == view.need.seat
    return Prompt(f"{players[view.need.seat].name} to play", "" if own else last)


def _result(view: View, players: Sequence[Player]) -> Prompt:
    if view.void:
        return Prompt("Misdeal", "Every chip has gone back")
    pots = view.pots
    if len({pot.winners for pot in pots}) == 1:
        pots = (replace(pots[0], amount=sum([pot.amount for pot in pots])),)
    lines = []
    for at, pot in enumerate(pots):
        names = listed([players[seat].name for seat in pot.winners])
        which = f"the {pot_name(at, len(pots))} of " if len(pots) > 1 else ""
        prize = f"{which}{pot.amount:,}" if pot.amount else "an empty pot"
        lines.append(f"{names} {'split' if len(pot.winners) > 1 else 'wins'} {prize}")
    main = view.pots[0]
    values = sorted(filter(None, [view.seats[seat].value for seat in main.claimants]))
    if len(values) > 1 and view.seats[main.winners[0]].value == values[-1]:
        why = why_it_wins(game_of(view.rules).ranking, values[-1], values[-2])
    else:
        why = "nobody called" if sum([seat.live for seat in view.seats]) == 1 else ""
    side_pots = ["Each side pot goes to its best hand"] if len(lines) > 2 else lines[1:]
    return Prompt(lines[0], ". ".join(filter(None, (sentence(why), *side_pots))))
