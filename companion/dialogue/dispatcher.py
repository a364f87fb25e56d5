"""Decides what each thing that is heard or pressed means just now, and sends back the reply."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import cast

from companion.command import Command, Value, command, is_open
from companion.dialogue import answering, note_offer, recording
from companion.dialogue.answer_taker import AnswerTaker
from companion.dialogue.attention import Attention
from companion.dialogue.box import Box
from companion.dialogue.controls import CONTROLS
from companion.dialogue.controls.corrections import put_right
from companion.dialogue.controls.games import is_choosing_the_first_game
from companion.dialogue.conversation import Asking, Mode
from companion.dialogue.doubts import check, not_understood
from companion.dialogue.reply import Effect, Reply, asking_for, fault
from companion.dialogue.several import each_action, in_turn
from companion.dialogue.spoken_lists import ONE_MOMENT, SpokenLists
from companion.dialogue.taps import Run
from companion.dialogue.weighing import weighed
from companion.events import FreeWords, Heard, HoldEnded, NotUnderstood
from companion.game_api.free_text import LONGEST_CLIP
from companion.game_api.question import SKIPPED, Question
from companion.game_api.seats import button_name
from companion.phrases.vocabulary import example_of
from companion.phrases.words import words_of
from companion.prose import counted
from rules.dice import Faces

# These end by saying what the companion is waiting for.
BEARINGS = ("where_are_we", "my_count")
PAUSES = ("time_out", "take_a_break", "carry_on")
# These are about hearing the last reply, so they leave it, and its question, as they were.
ASIDES = (
    "repeat",
    "change_volume",
    "change_pace",
    "set_volume",
    "set_pace",
    "stop",
    "thanks",
    "hello",
    "withdrawn",
    "hang_on",
)
# These leave the table's place in a job of several steps, whatever the job is.
BETWEEN_STEPS = (
    "change_detail",
    "take_name",
    "join",
    "choose_dice",
    "change_words",
    "replace_words",
)


def _is_part_of(question: Question, given: Command) -> bool:
    return question.is_a_step and given.name in (*question.answered_by, *BETWEEN_STEPS)


class Dispatcher:
    def __init__(self, box: Box, say: Callable[[Reply], None]) -> None:
        self.box, self.attention = box, Attention(box)
        self._say = say
        self._lists = SpokenLists(box)
        self._answers = AnswerTaker(box, self._lists)
        self._runs: dict[int, Run] = {}
        self._waiting_roll: tuple[Command, int | None, set[int]] | None = None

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
            self._obey_all(meant, button)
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
        for errand in self._lists.ready():
            given, asking = errand.command, self.box.conversation.asking
            if given.name == "answer":
                if asking and asking.question.text == given.slots["to"]:
                    self.reply(self.box.runner.answer(given.slots["note"]))
            elif asking and _is_part_of(asking.question, given):
                self.reply(self.box.runner.leading_on(asking, self._perform(given, errand.button)))
            else:
                self.reply(self._aside(given, errand.button))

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
        if self._waiting_roll:
            roll, by, waiting_for = self._waiting_roll
            waiting_for.discard(button)
            if not waiting_for:
                self._waiting_roll = None
                self.reply(self._perform(roll, by))

    def stuck(self, button: int) -> None:
        self._say(fault(f"{button_name(button)} is stuck. I'll ignore it until it's free."))
        self.abandon(button)

    def hold_ended(self, hold: HoldEnded) -> None:
        box, button, words = self.box, hold.button, hold.words
        if box.mode is Mode.BREAK or (box.mode is Mode.TIME_OUT and not hold.heard):
            return self._obey(command("carry_on"), button)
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
            return self._obey(command("take_name", note=name), button)
        if hold.heard:
            box.conversation.carry_on()
            return self.heard(replace(hold.heard, addressed=True), hold)
        if hold.unplaced:
            return self.not_understood(hold.unplaced, hold)
        if not box.situation.can_hear:
            return self._obey(command("menu"), button)
        return self.reply(self._count_and_question(button))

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
        is_plain = heard.sure and not (heard.free_words or box.conversation.asking)
        outcome = box.handlers.rehearse(heard.command, button, *heard.then) if is_plain else None
        return bool(outcome and outcome.changes(box.view))

    def _checked(self, unsure: Heard, button: int | None) -> Reply:
        """Asking about it does not lose the table's place in a job of several steps."""
        box, asking = self.box, self.box.conversation.asking

        def obey(heard: Heard) -> None:
            if asking and asking.question.is_a_step:
                box.conversation.ask(asking)
            self._obey_all(heard, button)

        reply = check(box, unsure, obey, button)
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

    def _obey(self, given: Command, button: int | None = None) -> None:
        self.reply(self._after_taps(given, button), in_passing=given.name in ASIDES)

    def _obey_all(self, heard: Heard, button: int | None) -> None:
        commands = each_action(recording.with_free_words(self.box, heard), self.box.view.table)
        commands, asking = list(self.box.game.as_actions(commands)), self.box.conversation.asking
        if self.box.view.table.seating:  # a game that has begun would ask what the rest has said
            commands.sort(key=lambda given: given.name != "name_game_master")
        if asking and all(_is_part_of(asking.question, given) for given in commands):
            self.reply(self._ahead_of(asking, commands, button))
        elif len(commands) == 1:
            self._obey(commands[0], button)
        else:
            self.reply(in_turn(commands, self.box, self._in_one_sentence(button)))

    def _ahead_of(self, step: Asking, commands: list[Command], button: int | None) -> Reply:
        """With no button held, "my" means whoever is being asked."""
        box, asked = self.box, step.question.of
        if button is None and isinstance(asked, str):
            button = box.view.table.seat_of(asked).button
        if not commands[1:] and self._lists.sets_aside(commands[0], button):
            return Reply(ONE_MOMENT)
        perform = self._in_one_sentence(button)
        reply = in_turn(commands, box, perform) if commands[1:] else perform(commands[0])
        return box.runner.leading_on(step, reply)

    def _in_one_sentence(self, button: int | None) -> Callable[[Command], Reply]:
        """The journal notes which actions came together, so that a correction reaches them all."""
        start = self.box.journal.length
        return lambda given: self._perform(given, button, follows=self.box.journal.length > start)

    def _after_taps(self, given: Command, button: int | None) -> Reply:
        if given.name == "roll" and (tapping := set(self._runs) - {button}):
            self._waiting_roll = given, button, tapping
            return Reply()
        if self._lists.sets_aside(given, button):
            return Reply(ONE_MOMENT)
        if given.name in ("undo", "never_mind", "not_meant") and self._lists.drop_latest():
            return Reply("All right, I won't keep those.")
        conversation = self.box.conversation
        asking = conversation.asking
        if asking and given.name == "what_can_i_say":
            is_spoken = self.box.situation.can_hear and asking.question.read
            again = asking_for(asking.question.text, "" if is_spoken else asking.question.tap_hint)
            ways = "say skip or never mind" if asking.question.is_a_step else "say never mind"
            return Reply(f"{asking.question.advice} Answer, or {ways}.".strip()).followed_by(again)
        if asking and asking.question.is_a_step and given.name == "skip":
            return self.box.runner.answer(SKIPPED)
        if given.name == "never_mind" and not (conversation.awaited or conversation.prompted):
            given = command("nothing_to_cancel")
        if given.name == "skip" and (asking or conversation.prompted):
            given = command("never_mind")
        if given.name in ASIDES:
            return self._aside(given, button)
        if given.name == "correct" and (meant := put_right(self.box, given)):
            given, button = meant.command, meant.button
        return self._keeping_the_question(given, button)

    def _keeping_the_question(self, given: Command, button: int | None) -> Reply:
        """A question outlasts a pause, and any command that only tells."""
        conversation, asked = self.box.conversation, self.box.conversation.asking
        if given.name in PAUSES:
            conversation.set_question_aside()
        if self.box.current.only_tells(given):
            with conversation.aside(even_if_fleeting=False):
                reply = self._perform(given, button)
        else:
            reply = self._perform(given, button)
        if asked and Effect.REFUSED in reply.effect:
            return self.box.runner.leading_on(asked, reply)
        is_at_it_still = asked is conversation.asking and conversation.is_at_a_step
        if given.name in (*BEARINGS, "carry_on") or (is_at_it_still and reply.text):
            return reply.followed_by(conversation.ask_again(reply.text))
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
        return reply.followed_by(self.box.conversation.ask_again(reply.text))

    def _aside(self, given: Command, button: int | None) -> Reply:
        with self.box.conversation.aside():
            return self._perform(given, button)

    def _perform(self, given: Command, button: int | None, *, follows: bool = False) -> Reply:
        box = self.box
        if box.mode is Mode.TIME_OUT and given.name not in CONTROLS:
            return Reply("We're in a time out. Say carry on, or hold a button.")
        if given.name == "faces":
            if not box.conversation.wanted:
                return Reply(f"No throw is wanted. Say {example_of('roll')} first.")
            return box.runner.take_faces(cast(Faces, given.slots["faces"]))
        if box.view.table.seating and given.name in (*BEARINGS, "teach_me"):
            given = command("seating_so_far", teach=given.name == "teach_me")
        has_no_game = is_choosing_the_first_game(box)
        reply = box.runner.perform(given, button, follows=follows)
        if has_no_game and box.handlers.is_of_the_game(given) and not box.view.table.seating:
            began = f"We're playing {box.game.title}. For another, say: new game."
            reply = Reply(began).followed_by(reply)
        if given.name in BEARINGS:
            return reply.followed_by(box.conversation.ask_for_throw())
        return reply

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
            self._obey(command("carry_on"))
        elif heard.command.slots.keys() & {"faces", "shown"}:
            faces = cast(Faces, value)
            if heard.sure:
                self.take_faces(faces, read_back=heard.spoken)
            elif box.conversation.wanted:
                self.reply(check(box, heard, lambda _: self.take_faces(faces)))
