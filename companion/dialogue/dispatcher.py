"""Decides what each thing that is heard or pressed means just now, and sends back the reply."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import cast

from companion.command import Value, command, is_open
from companion.dialogue import answering, note_offer, recording
from companion.dialogue.answer_taker import AnswerTaker
from companion.dialogue.attention import Attention
from companion.dialogue.box import Box
from companion.dialogue.command_taker import CommandTaker
from companion.dialogue.controls import CONTROLS
from companion.dialogue.conversation import Mode
from companion.dialogue.doubts import check, not_understood
from companion.dialogue.reply import Effect, Reply, fault
from companion.dialogue.spoken_lists import SpokenLists
from companion.dialogue.taps import Run
from companion.dialogue.weighing import LIKELY, weighed
from companion.events import FreeWords, Heard, HoldEnded, NotUnderstood
from companion.game_api.free_text import LONGEST_CLIP
from companion.game_api.seats import button_name
from companion.phrases.words import words_of
from companion.prose import counted
from rules.dice import Faces


class Dispatcher:
    def __init__(self, box: Box, say: Callable[[Reply], None]) -> None:
        self.box, self.attention = box, Attention(box)
        self._say = say
        lists = SpokenLists(box)
        self._answers = AnswerTaker(box, lists)
        self._runs: dict[int, Run] = {}
        self._commands = CommandTaker(box, lists, self._runs.keys(), self.reply)

    def reply(self, reply: Reply, *, in_passing: bool = False) -> None:
        """Everything that the table does ends here. "Repeat that" passes over one `in_passing`."""
        box = self.box
        if Effect.ROLLED in reply.effect:
            box.conversation.rolled()
        elif Effect.CHANGED in reply.effect:
            box.conversation.moved_on()
        if not (reply := reply.followed_by(box.take_warnings())):
            return
        if not in_passing:
            box.keep_to_repeat(reply)
        box.conversation.spoke()
        self._say(reply)

    def heard(self, heard: Heard, hold: HoldEnded | None = None) -> None:
        box, button = self.box, hold.button if hold else None
        if box.mode is Mode.BREAK:
            return
        heard = self._past_an_old_question(heard)
        if self._replied(self._answers.in_a_sentence(heard, button)):
            return
        heard = answering.with_any_part_found(box, heard)
        if answering.only_asks(box, heard):
            self.not_understood(NotUnderstood(text=heard.text))
        elif heard.command.name == "answer":
            self._answered(heard)
        elif box.mode is Mode.TIME_OUT and not heard.addressed:
            return
        elif isinstance(meant := weighed(heard, box, button), NotUnderstood):
            self.not_understood(meant, hold)
        elif meant.sure and self._is_a_spoken_throw(meant):
            self.take_faces(cast(Faces, meant.command.slots["faces"]), read_back=True)
        elif meant.sure:
            self._commands.obey_all(meant, button)
        elif box.conversation.is_at_a_step and not answering.is_worth_asking_about(meant):
            self.not_understood(NotUnderstood(text=heard.text))
        else:
            self.reply(self._checked(meant, button))

    def not_understood(self, unplaced: NotUnderstood, hold: HoldEnded | None = None) -> None:
        box, asking = self.box, self.box.conversation.asking
        if self._replied(self._answers.in_a_sentence(unplaced, hold.button if hold else None)):
            return
        if asking and box.conversation.question_is_fresh and answering.can_advise(asking.question):
            self.reply(answering.advice(box, asking.question, unplaced), in_passing=True)
        elif hold and hold.words and note_offer.is_worth_making(box, hold.words):
            self.reply(note_offer.make(box, hold.words, hold.button, unplaced), in_passing=True)
        elif box.mode is not Mode.BREAK:
            self.reply(not_understood(box, unplaced), in_passing=True)

    def take_faces(self, faces: Faces, *, read_back: bool = False) -> None:
        """Spoken faces are read back, as one that was misheard would otherwise go unnoticed."""
        if self.box.mode is Mode.PLAYING and (wanted := self.box.conversation.wanted):
            heard = Reply(wanted.read_back(faces) if read_back else "")
            self.reply(heard.followed_by(self.box.runner.take_faces(faces)))

    def take_transcribed_lists(self) -> None:
        self._commands.take_transcribed_lists()

    def cut_short(self, hold: HoldEnded) -> None:
        if hold.speech:
            limit = counted(round(LONGEST_CLIP), "second")
            self._say(Reply(f"A hold lasts {limit} at most, so I missed anything after that."))

    def began(self, button: int, unasked: Container[str] = ()) -> None:
        """`unasked` has the questions that the voice has not come to."""
        self._runs[button] = Run.beginning(self.box, button, unasked)

    def tapped(self, button: int, taps: int) -> None:
        if run := self._runs.pop(button, None):
            self.reply(self._meaning_of(run, taps))
        self.abandon(button)

    def abandon(self, button: int) -> None:
        """The run at this button is over, or was a hold or a fault after all."""
        self._runs.pop(button, None)
        self._commands.taps_ended(button)

    def stuck(self, button: int) -> None:
        self._say(fault(f"{button_name(button)} is stuck. I'll ignore it until it's free."))
        self.abandon(button)

    def hold_ended(self, hold: HoldEnded) -> None:
        box, button, words = self.box, hold.button, hold.words
        if box.mode is Mode.BREAK or (box.mode is Mode.TIME_OUT and not hold.heard):
            return self._commands.obey(command("carry_on"), button)
        if words and self.took_as_an_answer(words, hold.heard, button):
            return None
        offer = box.conversation.offer_to(box.view.table.player_at(button))
        if offer and offer.unasked and recording.may_be_secret(box, hold):
            offer = None
        if offer and words and not recording.is_command(hold.heard, offer):
            note = recording.held(box, words, offer.what)
            kept = box.runner.take_note(offer, note, button)
            if offer.unasked and hold.heard and self._would_change_the_game(hold.heard, button):
                kept = kept.followed_by(self._checked(hold.heard, button))
            return self.reply(kept)
        if words and recording.is_a_name(box, hold):
            name = recording.held(box, words, "the name")
            return self._commands.obey(command("take_name", note=name), button)
        if hold.heard:
            box.conversation.carry_on()
            return self.heard(replace(hold.heard, addressed=True), hold)
        if hold.unplaced:
            return self.not_understood(hold.unplaced, hold)
        if not box.situation.can_hear:
            return self._commands.obey(command("menu"), button)
        return self.reply(self._commands.count_and_question(button))

    def took_as_an_answer(
        self, words: FreeWords, heard: Heard | None, button: int | None = None
    ) -> bool:
        """Words that were held or typed, if the open question wants the table's own."""
        return self._replied(self._answers.in_own_words(words, heard, button))

    def _replied(self, reply: Reply | None) -> bool:
        if reply is not None:
            self.reply(reply)
        return reply is not None

    def _would_change_the_game(self, heard: Heard, button: int) -> bool:
        """As "Mira wakes up" would, though it is also what happened."""
        box = self.box
        is_likely = heard.sure or (heard.chance or 0) >= LIKELY
        is_plain = is_likely and not (heard.free_words or box.conversation.asking)
        outcome = box.handlers.rehearse(heard.command, button, *heard.then) if is_plain else None
        return bool(outcome and outcome.changes(box.view))

    def _checked(self, unsure: Heard, button: int | None) -> Reply:
        """Asking about it does not lose the table's place in a job, or at a question."""
        box, asking = self.box, self.box.conversation.asking

        def obey(heard: Heard) -> None:
            if asking and asking.question.is_a_step:
                box.conversation.ask(asking)
            self._commands.obey_all(heard, button)

        def go_back() -> Reply:
            if not asking or asking.question.is_a_step or asking.question.fleeting:
                return Reply()
            box.conversation.ask(asking)
            return box.conversation.ask_again()

        reply = check(box, unsure, obey, button, otherwise=go_back)
        return box.runner.leading_on(asking, reply) if asking and reply else reply

    def _is_a_spoken_throw(self, heard: Heard) -> bool:
        is_wanted = self.box.mode is Mode.PLAYING and self.box.conversation.wanted
        is_whole = heard.command.name == "faces" and not (heard.then or is_open(heard.command))
        return bool(is_wanted and is_whole and heard.spoken)

    def _past_an_old_question(self, heard: Heard) -> Heard:
        """The box's own commands can also be answers, as "redo" is to "Help with what?"."""
        conversation = self.box.conversation
        is_old = conversation.asking and not conversation.question_is_fresh
        if is_old and heard.command.name == "answer" and heard.addressed:
            match = self.box.phrasebook.match(words_of(heard.text))
            its_own = CONTROLS.keys() - self.box.game.handlers.keys()
            if match and not match.command.slots and match.command.name in its_own:
                return replace(heard, command=match.command, chance=None)
        return heard

    def _meaning_of(self, run: Run, taps: int) -> Reply:
        meaning = run.meaning(self.box, taps)
        if isinstance(meaning, Reply):
            return meaning
        # Any question that is open was not put to this player, so their taps leave it open.
        return self._commands.aside(meaning, run.button)

    def _answered(self, heard: Heard) -> None:
        box = self.box
        values = tuple(heard.command.slots.values())
        value = cast(Value, values[0] if len(values) == 1 else values)
        if asking := box.conversation.asking:
            consents_unbidden = asking.question.grave and value and not heard.addressed
            if heard.sure and not consents_unbidden:
                self.reply(box.runner.answer(value))
            elif heard.addressed:
                self.reply(box.runner.ask(asking.question, asking.resume, asking.errand))
        elif box.mode is Mode.TIME_OUT:
            self._commands.obey(command("carry_on"))
        elif heard.command.slots.keys() & {"faces", "shown"}:
            faces = cast(Faces, value)
            if heard.sure:
                self.take_faces(faces, read_back=heard.spoken)
            elif box.conversation.wanted:
                self.reply(check(box, heard, lambda _: self.take_faces(faces)))
