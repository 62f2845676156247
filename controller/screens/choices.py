"""The prompt for a person's choice. It only ever offers what the engine has listed."""

from collections.abc import Callable
from functools import partial

from controller.loop.controls import (
    DOUBLE_TAP_SECONDS,
    HANDOVER_SECONDS,
    REACTION_SECONDS,
    Controls,
)
from controller.loop.timers import Job
from controller.screens.words import card_label
from controller.table.picks import Picks
from display.scene import Button, Tone
from engine.actions import Call, Change, Decision, Fold, Keep, Look, Push, Raise
from engine.games.crazy4 import QUALIFYING
from engine.hand_names import name_hand
from engine.needs import Choice, Topic
from engine.rankings import FOUR_CARD, rank_best_four, rank_without
from engine.views import View
from engine.words import counted, dollars, sentence
from hardware.seats import Key

Question = tuple[str, str, tuple[Button, ...]]
"""What is asked, a note to go with it, and the answers."""


class ChoicePrompt:
    def __init__(
        self,
        view: View,
        place: int,
        controls: Controls,
        act: Callable[[Decision], object],
        explain: Callable[[str], object],
        private: bool,
    ) -> None:
        """In a `private` view nobody else sees the screen, and the seat's cards show on it."""
        assert isinstance(view.need, Choice)
        self._view, self._need, self._own = view, view.need, view.seats[view.need.seat]
        self._controls, self._act, self._explain = controls, act, explain
        self._wire, self._private = partial(controls.wire, place), private
        rest = DOUBLE_TAP_SECONDS if private else HANDOVER_SECONDS
        self._button = partial(controls.button, guard=REACTION_SECONDS, rest=rest)
        self._on = partial(controls.on, guard=REACTION_SECONDS, rest=rest)

    def question(self, picks: Picks | None) -> Question:
        if picks is None:
            return self._bet() if self._need.topic is Topic.BET else self._offer()
        self._controls.bindings.typed = None if picks.scanned else picks.type
        self._controls.on("clear", picks.clear, key="backspace")
        if self._need.topic is Topic.PLAY:
            return self._play(picks)
        return self._change(picks)

    def _job(self, decision: Decision | None) -> Job | None:
        return partial(self._act, decision) if decision and decision in self._need.options else None

    def _answer(
        self, name: str, label: str, decision: Decision | None, key: Key | None = None
    ) -> Button:
        middle, job = key is Key.MIDDLE, self._job(decision)
        tone = Tone.PRIMARY if middle else Tone.PLAIN
        pays_fee = isinstance(decision, Push) or (
            isinstance(decision, Change) and decision.positions
        )
        if job and pays_fee and 0 < self._need.price == self._own.stack:
            button = self._all_in(name, label, "Hold · all-in", job)
            label = f"Hold: {label.lower()}"
        else:
            button = self._button(name, label, job, tone, key="return" if middle else "")
        if key:
            self._wire(key, label, button.target)
        return button

    def _all_in(self, name: str, label: str, detail: str, hold: Job) -> Button:
        return self._button(name, label, self._ask_for_hold, Tone.DANGER, detail, hold=hold)

    def _ask_for_hold(self) -> None:
        self._explain("Hold the button down to go all-in")

    def _bet(self) -> Question:
        seat, price, own = self._need.seat, self._need.price, self._own
        raises = [each for each in self._need.options if isinstance(each, Raise)]
        whole = max(raises, key=lambda each: each.to, default=None)
        all_in: Decision | None = whole if whole and whole.to >= own.bet + own.stack else None
        usual = next((each for each in raises if each != all_in), None)
        all_in = Call(seat) if price == own.stack else all_in
        opens = not any(each.bet for each in self._view.seats)
        verb = "Bet" if opens else "Raise to"
        call = None if all_in == Call(seat) else Call(seat)
        buttons = [
            self._answer("fold", "Fold", Fold(seat), Key.LEFT),
            self._answer("call", f"Call {price:,}" if price else "Check", call, Key.MIDDLE),
            self._answer("look", "Look", Look(seat), Key.RIGHT)
            if own.unseen
            else self._answer(
                "raise", f"{verb} {usual.to:,}" if usual else "Raise", usual, Key.RIGHT
            ),
        ]
        if hold := self._job(all_in):
            buttons.append(self._all_in("all-in", "All-in", f"Hold · {own.stack:,}", hold))
            tap = self._job(Look(seat) if own.unseen else usual)
            label = f"{buttons[2].label}; hold: all-in" if tap else "Hold: all-in"
            self._wire(Key.RIGHT, label, self._on("right", tap or self._ask_for_hold, hold))
        free = f"check or {'bet' if opens else 'raise'}" if raises else "check"
        return f"{price:,} to call" if price else free, "", tuple(buttons)

    def _offer(self) -> Question:
        assert self._view.offered
        seat = self._need.seat
        buttons = (
            self._answer("keep", "Keep", Keep(seat), Key.MIDDLE),
            self._answer("push", f"Push for {self._need.price:,}", Push(seat), Key.RIGHT),
        )
        return f"keep or push the {card_label(self._view.offered.card)}?", "", buttons

    def _change(self, picks: Picks) -> Question:
        controls, need, decision = self._controls, self._need, picks.decision()
        label = f"Change for {need.price:,}" if need.price else "Change cards"
        buttons = [
            self._answer("stand pat", "Stand pat", None if picks.marked else decision, Key.MIDDLE),
            self._answer("change", label, decision if picks.marked else None, Key.MIDDLE),
        ]
        if self._own.unseen:
            buttons.append(self._answer("look", "Look", Look(need.seat), Key.PEEK))
        if picks.scanned:
            buttons.insert(
                0, controls.button("take back", "Take back", picks.clear if picks.marked else None)
            )
            self._wire(Key.LEFT, "Take back", buttons[0].target)
            note = "Pass each discard over the reader"
        else:
            self._wire_cursor(picks)
            note = "Tap a card, or type its number"
        asked = "change one card?" if need.topic is Topic.EXCHANGE else "change any cards?"
        if picks.marked:
            note = f"{counted(len(picks.marked), 'card')} marked"
        return asked, note, tuple(buttons)

    def _wire_cursor(self, picks: Picks) -> None:
        self._wire(Key.LEFT, "Next card", self._controls.on("next", picks.next_card))
        mark = f"{'Unmark' if picks.cursor in picks.marked else 'Mark'} card {picks.cursor + 1}"
        self._wire(Key.RIGHT, mark, self._on("mark", picks.toggle_cursor))

    def _fold_to_the_house(self) -> Button:
        """Folding takes a hold. A tap is enough for a hand below the dealer's qualifying hand,
        which is never worth playing, but only in private: others could read the hand from it.
        """
        fold = Fold(self._need.seat)
        if self._private and rank_best_four(self._own.cards) < QUALIFYING:
            return self._answer("fold", "Fold", fold)
        explain = partial(self._explain, "Hold the button down to fold and lose every bet")
        return self._button("fold", "Fold", explain, Tone.QUIET, "Hold", hold=self._job(fold))

    def _play(self, picks: Picks) -> Question:
        controls, fold = self._controls, Fold(self._need.seat)
        label = f"Play {dollars(picks.amount)}" if picks.amount else "Play"
        buttons = (
            self._fold_to_the_house(),
            self._answer("play", label, picks.decision(), Key.MIDDLE),
        )
        tap = picks.clear if picks.scanned else picks.next_discard
        left = self._on("left", tap, self._job(fold))
        self._wire(
            Key.LEFT, f"{'Take back' if picks.scanned else 'Next discard'}; hold: fold", left
        )
        if not picks.marked:
            how = "pass a discard over the reader" if picks.scanned else "mark a card to discard"
            return how, "Or fold, and lose every bet", buttons
        self._wire(Key.RIGHT, "Next Play bet", controls.on("right", picks.next_amount))
        cards = self._own.cards
        kept, best = rank_without(cards, cards[min(picks.marked)]), rank_best_four(cards)
        note = "Another discard leaves a better hand" if kept < best and not picks.scanned else ""
        if self._private:
            note = ". ".join(filter(None, (sentence(name_hand(FOUR_CARD, kept)), note)))
        return "play or fold" if picks.amount else "tap the Play spot, or fold", note, buttons
