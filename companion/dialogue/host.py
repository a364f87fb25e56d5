"""The table's manners: what each thing heard or pressed means just now, and what is said back."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from companion.command import Command, Value, command
from companion.dialogue.attention import Attention
from companion.dialogue.box import Box
from companion.dialogue.controls import CONTROLS
from companion.dialogue.conversation import Mode
from companion.dialogue.reply import Reply, fault
from companion.dialogue.taps import Run
from companion.events import Heard, HoldEnded, NotUnderstood
from companion.game_api.free_text import Clip
from companion.game_api.question import yes_or_no
from companion.game_api.seats import button_name
from companion.phrases.vocabulary import example_of
from companion.prose import plain
from rules.dice import Faces

# These end by saying what the companion is waiting for.
BEARINGS = ("where_are_we", "my_count")
# These are about hearing the last reply, so they leave it, and its question, as they were.
ASIDES = ("repeat", "change_volume", "change_pace", "stop", "thanks", "hello")


class Host:
    def __init__(self, box: Box, say: Callable[[Reply], None]) -> None:
        self.box, self.attention = box, Attention(box)
        self._say = say
        self._runs: dict[int, Run] = {}
        self._waiting_roll: tuple[Command, int | None, set[int]] | None = None

    def reply(self, reply: Reply) -> None:
        if reply:
            self.box.last_reply = reply.text
            self.box.conversation.spoke()
            self._say(reply)

    def heard(self, heard: Heard, button: int | None = None) -> None:
        box = self.box
        if box.mode is Mode.BREAK:
            return
        if heard.command.name == "answer":
            self._answered(heard)
        elif box.mode is Mode.TIME_OUT and not heard.addressed:
            return
        elif heard.sure:
            self.obey(heard.command, button)
        else:
            self._check(heard, lambda: self.obey(heard.command, button))

    def not_understood(self, unplaced: NotUnderstood | None = None) -> None:
        if self.box.mode is not Mode.BREAK:
            self._say(Reply("I don't know that phrase; ask, what can I say."))

    def reading(self, faces: Faces) -> None:
        if self.box.mode is Mode.PLAYING:
            self._through_gate(lambda: self.box.gate.take_faces(faces))

    def began(self, button: int) -> None:
        self._runs[button] = Run.beginning(self.box, button, self.box.conversation.too_late)

    def tapped(self, button: int, taps: int) -> None:
        if run := self._runs.pop(button, None):
            self._through_gate(lambda: self._meaning_of(run, taps))
        self.abandon(button)

    def abandon(self, button: int) -> None:
        """The run at this button is over, or was a hold or a fault after all."""
        self._runs.pop(button, None)
        if self._waiting_roll:
            roll, by, waiting_for = self._waiting_roll
            waiting_for.discard(button)
            if not waiting_for:
                self._waiting_roll = None
                self._through_gate(lambda: self._perform(roll, by))

    def stuck(self, button: int) -> None:
        self._say(fault(f"{button_name(button)} is stuck. I'll ignore it until it's free."))
        self.abandon(button)

    def hold_ended(self, hold: HoldEnded, written: str = "") -> None:
        """`written` is what a typed hold says, where that is no command."""
        box, button = self.box, hold.button
        gate = box.gate
        player = gate.view.table.player_at(button)
        if box.mode is Mode.BREAK or (box.mode is Mode.TIME_OUT and not hold.heard):
            return self.obey(command("carry_on"), button)
        offer = box.conversation.offer_to(player)
        if offer and (hold.speech or plain(written)) and not (hold.heard and hold.heard.sure):
            note = plain(written)
            if hold.speech:
                note = str(Clip(box.store.clips.keep(hold.speech), offer.what))
            return self._through_gate(lambda: gate.take_note(offer, note, button))
        if hold.heard:
            box.conversation.carry_on()
            return self.heard(replace(hold.heard, addressed=True), button)
        if not box.manner.can_hear:
            return self.obey(command("menu"), button)
        return self._through_gate(lambda: self._count_and_question(button))

    def obey(self, given: Command, button: int | None = None) -> None:
        last_reply = self.box.last_reply
        self._through_gate(lambda: self._after_taps(given, button))
        if given.name in ASIDES:
            self.box.last_reply = last_reply

    def _after_taps(self, given: Command, button: int | None) -> Reply:
        if given.name == "roll" and (tapping := set(self._runs) - {button}):
            self._waiting_roll = given, button, tapping
            return Reply()
        gate = self.box.gate
        if gate.asking and given.name == "what_can_i_say":
            question = gate.asking.question
            return Reply(f"Answer, or say never mind. {question.text} {question.tap_hint}".strip())
        if given.name == "skip" and (gate.asking or gate.offers):
            given = command("never_mind")
        return (self._aside if given.name in ASIDES else self._perform)(given, button)

    def _meaning_of(self, run: Run, taps: int) -> Reply:
        meaning = run.meaning(self.box, taps)
        if isinstance(meaning, Reply):
            return meaning
        # Any question that is open was not put to this player, so their taps leave it open.
        return self._aside(meaning, run.button)

    def _count_and_question(self, button: int) -> Reply:
        seated = self.box.gate.view.table.player_at(button)
        reply = self._aside(command("my_count" if seated else "where_are_we"), button)
        asking = self.box.gate.asking
        return reply.followed_by(asking.question.text if asking else "")

    def _aside(self, given: Command, button: int | None) -> Reply:
        with self.box.conversation.aside():
            return self._perform(given, button)

    def _perform(self, given: Command, button: int | None) -> Reply:
        gate = self.box.gate
        if self.box.mode is Mode.TIME_OUT and given.name not in CONTROLS:
            return Reply("We're in a time out. Say carry on, or hold a button.")
        if given.name == "faces":
            faces = cast(Faces, given.slots["faces"])
            unwanted = Reply(f"No throw is wanted. Say {example_of('roll')} first.")
            return gate.take_faces(faces) or unwanted
        if gate.view.table.seating and given.name in (*BEARINGS, "teach_me"):
            given = command("seating_so_far", teach=given.name == "teach_me")
        reply = gate.perform(given, button)
        if gate.wanted and given.name in BEARINGS:
            return reply.followed_by(gate.wanted.prompt)
        return reply

    def _answered(self, heard: Heard) -> None:
        gate = self.box.gate
        values = tuple(heard.command.slots.values())
        value = cast(Value, values[0] if len(values) == 1 else values)
        if asking := gate.asking:
            consents_unbidden = asking.question.grave and value and not heard.addressed
            if heard.sure and not consents_unbidden:
                self._through_gate(lambda: gate.answer(value))
            elif heard.addressed:
                self.reply(Reply(gate.ask(asking.question, asking.resume)))
        elif self.box.mode is Mode.TIME_OUT:
            self.obey(command("carry_on"))
        elif "faces" in heard.command.slots:
            faces = cast(Faces, value)
            if heard.sure:
                self.reading(faces)
            elif gate.wanted:
                self._check(heard, lambda: self.reading(faces))

    def _check(self, heard: Heard, act: Callable[[], None]) -> None:
        def resume(yes: Value) -> Reply:
            if not yes:
                return Reply("All right.")
            act()
            return Reply()

        self.reply(Reply(self.box.gate.ask(yes_or_no(f"Did you say: {heard.text}?"), resume)))

    def _through_gate(self, act: Callable[[], Reply]) -> None:
        gate = self.box.gate
        rolls, state = gate.rolls, gate.journal.state
        reply = act()
        if gate.rolls > rolls:
            self.box.conversation.rolled()
        elif gate.journal.state is not state:
            self.box.conversation.moved_on()
        self.reply(reply)
