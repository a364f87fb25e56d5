"""The table's manners: what each thing heard or pressed means just now, and what is said back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from companion.command import Command, Value, command
from companion.dialogue import recording
from companion.dialogue.attention import Attention
from companion.dialogue.box import Box
from companion.dialogue.controls import CONTROLS
from companion.dialogue.controls.corrections import put_right
from companion.dialogue.conversation import Mode
from companion.dialogue.doubts import did_you_mean, not_understood
from companion.dialogue.reply import Reply, fault
from companion.dialogue.several import each_action, in_turn
from companion.dialogue.taps import Run
from companion.dialogue.throws import Errand
from companion.dialogue.weighing import weighed
from companion.events import FreeWords, Heard, HoldEnded, NotUnderstood
from companion.game_api.free_text import written_out
from companion.game_api.question import yes_or_no
from companion.game_api.seats import button_name
from companion.phrases.vocabulary import example_of
from companion.prose import plain
from rules.dice import Faces

# These end by saying what the companion is waiting for.
BEARINGS = ("where_are_we", "my_count")
PAUSES = ("time_out", "take_a_break", "carry_on")
# These are about hearing the last reply, so they leave it, and its question, as they were.
ASIDES = (
    "repeat",
    "change_volume",
    "change_pace",
    "stop",
    "thanks",
    "hello",
    "withdrawn",
)


class Dispatcher:
    def __init__(self, box: Box, say: Callable[[Reply], None]) -> None:
        self.box, self.attention = box, Attention(box)
        self._say = say
        self._runs: dict[int, Run] = {}
        self._waiting_roll: tuple[Command, int | None, set[int]] | None = None

    def reply(self, reply: Reply) -> None:
        if reply:
            self.box.last_reply = reply.text
            self.box.conversation.spoke()
            self._say(replace(reply, text=written_out(reply.text, self.box.store.clips.typed)))

    def heard(self, heard: Heard, button: int | None = None) -> None:
        box = self.box
        if box.mode is Mode.BREAK:
            return
        if heard.command.name == "answer":
            self._answered(heard)
        elif box.mode is Mode.TIME_OUT and not heard.addressed:
            return
        elif isinstance(meant := weighed(heard, box.runner, button), NotUnderstood):
            self.not_understood(meant)
        elif meant.sure:
            self._obey_all(meant, button)
        else:
            is_simple = not (meant.then or meant.free_words)
            about = Errand(meant.command, button) if is_simple else None
            self._check(meant, partial(self._obey_all, meant, button), about)

    def not_understood(self, unplaced: NotUnderstood | None = None) -> None:
        if self.box.mode is not Mode.BREAK:
            self._reply_in_passing(not_understood(self.box, unplaced or NotUnderstood()))

    def take_faces(self, faces: Faces) -> None:
        if self.box.mode is Mode.PLAYING:
            self._through_gate(lambda: self.box.runner.take_faces(faces))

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
        runner = box.runner
        player = runner.view.table.player_at(button)
        if box.mode is Mode.BREAK or (box.mode is Mode.TIME_OUT and not hold.heard):
            return self.obey(command("carry_on"), button)
        offer = box.conversation.offer_to(player)
        words = FreeWords(hold.transcript if hold.speech else plain(written), hold.speech)
        if offer and (words.sound or words.text) and not recording.is_command(hold.heard, offer):
            note = recording.kept(box, words, offer.what)
            return self._through_gate(lambda: runner.take_note(offer, note, button))
        if hold.heard:
            box.conversation.carry_on()
            return self.heard(replace(hold.heard, addressed=True), button)
        if hold.unplaced:
            return self.not_understood(hold.unplaced)
        if not box.situation.can_hear:
            return self.obey(command("menu"), button)
        return self._through_gate(lambda: self._count_and_question(button))

    def _reply_in_passing(self, reply: Reply) -> None:
        """One that "repeat that" passes over."""
        last_reply = self.box.last_reply
        self.reply(reply)
        self.box.last_reply = last_reply

    def obey(self, given: Command, button: int | None = None) -> None:
        last_reply = self.box.last_reply
        self._through_gate(lambda: self._after_taps(given, button))
        if given.name in ASIDES:
            self.box.last_reply = last_reply

    def _obey_all(self, heard: Heard, button: int | None) -> None:
        commands = each_action(recording.with_free_words(self.box, heard), self.box.view.table)
        if len(commands) == 1:
            runner, refusals = self.box.runner, self.box.runner.refusals
            self.obey(commands[0], button)
            return recording.discard(self.box, commands[0]) if runner.refusals > refusals else None
        perform = partial(self._perform, button=button)
        return self._through_gate(lambda: in_turn(commands, self.box, perform))

    def _after_taps(self, given: Command, button: int | None) -> Reply:
        if given.name == "roll" and (tapping := set(self._runs) - {button}):
            self._waiting_roll = given, button, tapping
            return Reply()
        runner = self.box.runner
        if runner.conversation.asking and given.name == "what_can_i_say":
            question = runner.conversation.asking.question
            return Reply(f"Answer, or say never mind. {question.text} {question.tap_hint}".strip())
        prompted = (
            runner.conversation.asking
            or runner.conversation.wanted
            or self.box.conversation.prompted
        )
        if given.name == "never_mind" and not prompted:
            given = command("nothing_to_cancel")
        if given.name == "skip" and (runner.conversation.asking or self.box.conversation.prompted):
            given = command("never_mind")
        if given.name in ASIDES:
            return self._aside(given, button)
        if given.name == "correct" and (meant := put_right(self.box, given)):
            given, button = meant.command, meant.button
        return self._keeping_the_question(given, button)

    def _keeping_the_question(self, given: Command, button: int | None) -> Reply:
        """A question outlasts a pause, and any command that only tells."""
        conversation, patterns = (
            self.box.conversation,
            self.box.phrasebook.patterns_for(given.name),
        )
        if given.name in PAUSES:
            conversation.set_question_aside()
        if any(pattern.phrase.harmless for pattern in patterns):
            with conversation.aside(even_if_fleeting=False):
                reply = self._perform(given, button)
        else:
            reply = self._perform(given, button)
        if given.name in (*BEARINGS, "carry_on"):
            return reply.followed_by(conversation.awaited(reply.text))
        return reply

    def _meaning_of(self, run: Run, taps: int) -> Reply:
        meaning = run.meaning(self.box, taps)
        if isinstance(meaning, Reply):
            return meaning
        # Any question that is open was not put to this player, so their taps leave it open.
        return self._aside(meaning, run.button)

    def _count_and_question(self, button: int) -> Reply:
        seated = self.box.view.table.player_at(button)
        reply = self._aside(command("my_count" if seated else "where_are_we"), button)
        return reply.followed_by(self.box.conversation.awaited(reply.text))

    def _aside(self, given: Command, button: int | None) -> Reply:
        with self.box.conversation.aside():
            return self._perform(given, button)

    def _perform(self, given: Command, button: int | None) -> Reply:
        runner = self.box.runner
        if self.box.mode is Mode.TIME_OUT and given.name not in CONTROLS:
            return Reply("We're in a time out. Say carry on, or hold a button.")
        if given.name == "faces":
            faces = cast(Faces, given.slots["faces"])
            unwanted = Reply(f"No throw is wanted. Say {example_of('roll')} first.")
            return runner.take_faces(faces) or unwanted
        if runner.view.table.seating and given.name in (*BEARINGS, "teach_me"):
            given = command("seating_so_far", teach=given.name == "teach_me")
        reply = runner.perform(given, button)
        if runner.conversation.wanted and given.name in BEARINGS:
            return reply.followed_by(runner.conversation.wanted.prompt)
        return reply

    def _answered(self, heard: Heard) -> None:
        runner = self.box.runner
        values = tuple(heard.command.slots.values())
        value = cast(Value, values[0] if len(values) == 1 else values)
        if asking := runner.conversation.asking:
            consents_unbidden = asking.question.grave and value and not heard.addressed
            if heard.sure and not consents_unbidden:
                self._through_gate(lambda: runner.answer(value))
            elif heard.addressed:
                self.reply(Reply(runner.ask(asking.question, asking.resume, asking.errand)))
        elif self.box.mode is Mode.TIME_OUT:
            self.obey(command("carry_on"))
        elif "faces" in heard.command.slots:
            faces = cast(Faces, value)
            if heard.sure:
                self.take_faces(faces)
            elif runner.conversation.wanted:
                self._check(heard, lambda: self.take_faces(faces))

    def _check(self, heard: Heard, act: Callable[[], None], about: Errand | None = None) -> None:
        def resume(yes: Value) -> Reply:
            if not yes:
                return Reply("All right.")
            act()
            return Reply()

        question = replace(yes_or_no(did_you_mean(self.box, heard)), fleeting=True)
        self.reply(Reply(self.box.runner.ask(question, resume, about)))

    def _through_gate(self, act: Callable[[], Reply]) -> None:
        runner = self.box.runner
        rolls, state = runner.rolls, runner.journal.state
        reply = act()
        if runner.rolls > rolls:
            self.box.conversation.rolled()
        elif runner.journal.state is not state:
            self.box.conversation.moved_on()
        self.reply(reply)
