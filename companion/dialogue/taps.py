"""What a run of taps means. It keeps the meaning that it had at its first tap."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from companion.command import Command, Value, command
from companion.dialogue.box import Box
from companion.dialogue.conversation import Asking, Mode
from companion.dialogue.current_game import CurrentGame
from companion.dialogue.reply import Reply, asking_for
from companion.game_api.question import ME, MY_BUTTON, Question, yes_or_no
from companion.game_api.turn import View

WAS_THAT_YOUR_ANSWER = "was_that_your_answer"


@dataclass(frozen=True)
class Run:
    """How things stood when a button was first pressed."""

    button: int
    current: CurrentGame[Any]
    view: View[Any]
    asking: Asking | None
    too_late: str = ""  # why, if it is
    fresh: bool = True  # the question was just asked
    lapsed: Asking | None = None

    @classmethod
    def beginning(cls, box: Box, button: int, unasked: Container[str]) -> "Run":
        asking = box.conversation.asking
        if asking and asking.question.grave and asking.question.text in unasked:
            asking = None  # nobody can consent to what they have not heard
        return cls(
            button,
            box.current,
            box.view,
            asking,
            box.conversation.too_late,
            box.conversation.question_is_fresh,
            box.conversation.lapsed,
        )

    def meaning(self, box: Box, taps: int) -> Command | Reply:
        """The command that the taps give, or else the reply that they get."""
        if box.mode is Mode.BREAK:
            return Reply()
        if self.asking and self._is_answer(self.asking.question, taps):
            if self.fresh or box.conversation.asking is not self.asking:
                return self._answer(box, self.asking, taps)
            return self._late_answer(box, self.asking, taps)
        if self.lapsed and self._is_answer(self.lapsed.question, taps):
            return self._after_a_lapse(box, self.lapsed, taps)
        return self._usual_meaning(box, taps)

    def _usual_meaning(self, box: Box, taps: int) -> Command | Reply:
        if box.mode is Mode.TIME_OUT:
            return Reply("We're in a time out. Hold a button to carry on.")
        player = self.view.table.player_at(self.button)
        if box.current is not self.current or (player and not _is_seated(player, box.view)):
            return self._late("the game has moved on")
        if self.view.table.seating:
            if all(seat.button != self.button for seat in self.view.table.everyone):
                return command("join")
            return command("finish_seating" if taps > 1 else "seating_so_far")
        if player is None:
            game_master = self.view.is_game_master(self.button)
            return command("where_are_we" if game_master else "offer_seat")
        if player not in self.view.table.present:
            return command("come_back")
        if self.too_late:
            return self._late(self.too_late)
        return box.game.tap(self.view, player, taps)

    def _is_answer(self, question: Question, taps: int) -> bool:
        """Among a choice of players, one tap from any of them means "me"."""
        player = self.view.table.player_at(self.button)
        table = self.view.table
        has_no_seat = table.seating and all(seat.button != self.button for seat in table.everyone)
        if question.stand_in or (has_no_seat and question.fleeting and question.of != self.button):
            return False
        return self._is_asked(question) or (taps == 1 and player in question.taps)

    def _is_asked(self, question: Question) -> bool:
        asked = question.of in (None, self.button, self.view.table.player_at(self.button))
        return asked or self.button == self.view.table.game_masters_button

    def _answer(self, box: Box, asking: Asking, taps: int) -> Reply:
        question = asking.question
        if box.conversation.asking is not asking:
            return self._late("that question has gone")
        meanings = question.taps if self._is_asked(question) else (ME,)
        value = meanings[taps - 1] if taps <= len(meanings) else None
        if value in (ME, MY_BUTTON):
            value = self.view.table.player_at(self.button) if value == ME else self.button
        if value is None:
            return asking_for(question.text, question.tap_hint, self.button)
        return box.runner.answer(value)

    def _late_answer(self, box: Box, asking: Asking, taps: int) -> Reply:
        """Taps long after a question may be its answer, or may be a spend."""
        usual = self._usual_meaning(box, taps)
        if isinstance(usual, Reply):
            return usual
        if asking.question.id == WAS_THAT_YOUR_ANSWER:
            return replace(box.conversation.ask_again(), owed_to=self.button)
        outcome = box.handlers.rehearse(usual, self.button)
        is_a_spend = outcome and outcome.changes(box.view) and not outcome.asks
        if is_a_spend or asking.question.grave:
            return self._ask_which(box, asking, taps, usual)
        return self._answer(box, asking, taps)

    def _after_a_lapse(self, box: Box, lapsed: Asking, taps: int) -> Command | Reply:
        """They are never taken for its answer unasked, as the table may have let it go."""
        usual = self._usual_meaning(box, taps)
        if isinstance(usual, Reply) or box.conversation.lapsed is not lapsed:
            return usual
        outcome = box.handlers.rehearse(usual, self.button)
        only_tells = outcome and not outcome.changes(box.view) and not outcome.asks
        return usual if only_tells else self._ask_which(box, lapsed, taps, usual)

    def _ask_which(self, box: Box, asking: Asking, taps: int, usual: Command) -> Reply:
        def resume(is_answer: Value) -> Reply:
            box.conversation.ask(asking)
            if is_answer:
                return self._answer(box, asking, taps)
            return box.runner.perform(usual, self.button)

        text = f"{_was_that_for(asking.question, taps)} Tap once for yes, twice for no."
        check = yes_or_no(text, grave=asking.question.grave)
        check = replace(check, tap_hint="", of=self.button, id=WAS_THAT_YOUR_ANSWER)
        box.conversation.ask(Asking(check, resume, asking.errand))
        return asking_for(text, owed_to=self.button)

    def _late(self, why: str) -> Reply:
        player = self.view.table.player_at(self.button)
        name = f", {self.view.name(player)}" if player else ""
        return Reply(f"Too late{name}: {why}.", self.button)


def _was_that_for(question: Question, taps: int) -> str:
    if not question.is_a_menu:
        return f"Was that your answer to: {question.text}"
    chosen = f": {question.taps[taps - 1]}" if taps <= len(question.taps) else ""
    return f"Was that your answer to the menu{chosen}?"


def _is_seated(player: str, view: View[Any]) -> bool:
    return any(seat.player == player for seat in view.table.seats)
