"""Draw Brag: three cards, a round of betting, one draw and another round."""

from functools import cache
from itertools import combinations

from engine.actions import Change, Decision, Look
from engine.needs import Choice, Steps, Topic
from engine.play.showdown import ShowdownHand
from engine.rankings import BRAG, rank_brag
from engine.rules import BragRules

DRAWS = tuple(positions for count in range(4) for positions in combinations(range(3), count))


def blind_seats(players: int) -> tuple[int, int]:
    """Who posts the small and the big blind. Heads-up, the dealer posts the small one."""
    return (1, 0) if players == 2 else (0, 1)


@cache
def _draw_choice(seat: int, unseen: bool) -> Choice:
    options: list[Decision] = [Change(seat, positions) for positions in DRAWS]
    if unseen:
        options.append(Look(seat))
    return Choice(seat, Topic.DRAW, tuple(options))


class BragHand(ShowdownHand):
    ranking = BRAG
    size = 3

    def _play(self) -> Steps[None]:
        rules, count = self.setup.rules, len(self.seats)
        assert isinstance(rules, BragRules)
        self.unseen[:] = [rules.unseen] * count
        self._drew_unseen: set[int] = set()
        small, big = blind_seats(count)
        self._post(small, rules.small_blind)
        self._post(big, rules.big_blind)
        for seat in self.seats:
            self.held[seat] = yield from self._take(seat, self.size)
        opener = (big + 1) % count
        yield from self._betting_round(opener, rules.small_bet, rules.all_in, rules.big_blind)
        if self.left > 1:
            for seat in self.live_seats():
                yield from self._draw(seat)
            opener = count - 1 if rules.dealer_opens_both else 0
            yield from self._betting_round(opener, rules.big_bet, rules.all_in)
        yield from self._showdown(rank_brag)

    def _draw(self, seat: int) -> Steps[None]:
        decision = yield _draw_choice(seat, self.unseen[seat])
        if type(decision) is Look:
            self._look(decision)
            decision = yield _draw_choice(seat, False)
        elif self.unseen[seat]:
            self._drew_unseen.add(seat)
        yield from self._change(decision)

    def _saw(self, seat: int, own: bool) -> bool:
        return own and seat not in self._drew_unseen
