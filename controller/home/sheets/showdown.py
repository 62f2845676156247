"""A showdown of cards that the table never saw: hands are named or mucked, or the host decides."""

from functools import partial

from controller.loop.controls import HANDOVER_SECONDS, REACTION_SECONDS, Controls
from controller.loop.notices import Notices
from controller.screens.hand import ButtonSeats
from controller.screens.pages import Pages, grid
from controller.table.live_hand import LiveHand
from controller.table.sources.card_picker import CardPicker
from display.scene import Prompt, Sheet, Tone
from engine.actions import Award, IllegalError, Show
from engine.cards import UNKNOWN, Card
from engine.needs import WinnersNeeded
from engine.records.story import pot_name
from engine.words import counted, listed
from hardware.seats import Key


class ShowdownPrompt:
    """This is rebuilt for each scene, so any selection is kept by the pages that it opens."""

    def __init__(self, live: LiveHand, need: WinnersNeeded, pages: Pages, notices: Notices) -> None:
        self._live, self._need, self._pages, self._notices = live, need, pages, notices
        self._view = live.hand.view()
        pots = self._view.pots
        self._question = (
            f"Who wins the {pot_name(need.pot, len(pots))} of {pots[need.pot].amount:,}?"
        )

    def prompt(self, controls: Controls, button_seats: ButtonSeats) -> Prompt:
        seat = self._need.seat
        button = partial(Controls.button, guard=REACTION_SECONDS, rest=HANDOVER_SECONDS)
        choose = self._ask_for_winners if len(self._need.claimants) > 1 else None
        award = button(controls, "award", "Name the winner", choose, Tone.PRIMARY)
        if seat is None:
            return Prompt(self._question, buttons=(award,))
        player = self._live.players[seat]
        muck = button(
            controls.of(player.place), "muck", "Muck", partial(self._live.act, Show(seat, ()))
        )
        enter = button(controls, "show", "Enter cards", partial(self._enter, seat))
        controls.wire(player.place, Key.LEFT, "Muck", muck.target)
        controls.bindings.lamps.add(player.place)
        return Prompt(
            f"{player.name}: show or muck",
            "Or the host names the winner",
            player.place,
            (muck, enter, award),
            button_seats.legend(controls, player.place),
        )

    def _ask_for_winners(self) -> None:
        self._pages.open(
            _WinnerPicker(self._live, self._need.claimants, self._question, self._pages)
        )

    def _enter(self, seat: int) -> None:
        held = self._view.seats[seat].cards
        known = tuple([card for card in held if card != UNKNOWN])

        def show(named: tuple[Card, ...]) -> None:
            try:
                self._live.act(Show(seat, known + named))
            except IllegalError:
                self._notices.refuse("One of those cards has already been dealt")
            else:
                self._pages.back()

        count = len(held) - len(known)
        title = f"{self._live.players[seat].name}'s {counted(count, 'hidden card')}"
        taken = self._live.hand.dealt.gone
        self._pages.open(CardPicker(title, "", count, taken, show, self._pages.back))


class _WinnerPicker:
    def __init__(
        self, live: LiveHand, claimants: tuple[int, ...], title: str, pages: Pages
    ) -> None:
        self._live, self._claimants, self._title, self._pages = live, claimants, title, pages
        self._winners: set[int] = set()

    def __call__(self, controls: Controls) -> Sheet:
        players, winners = self._live.players, self._winners
        names = [
            controls.button(
                f"winner {seat}",
                players[seat].name,
                partial(winners.symmetric_difference_update, {seat}),
                Tone.CHOSEN if seat in winners else Tone.PLAIN,
                "✓" if seat in winners else "",
            )
            for seat in self._claimants
        ]
        label = "Split the pot" if len(winners) > 1 else "Award the pot"
        award = controls.button(
            "award", label, self._award if winners else None, Tone.PRIMARY, key="return"
        )
        chosen = listed([players[seat].name for seat in sorted(winners)])
        footer = (self._pages.back_button(controls, "Cancel"), award)
        hint = chosen or "Tap more than one for a split"
        return Sheet(self._title, tuple(grid(names, 3)), footer, subtitle=hint)

    def _award(self) -> None:
        self._pages.back()
        self._live.act(Award(tuple(sorted(self._winners))))
