"""Carries out commands, without losing the table's place in a question or a job."""

from collections.abc import Callable, Collection
from typing import Protocol, cast

from companion.command import Command, command
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.controls import CONTROLS
from companion.dialogue.controls.corrections import put_right
from companion.dialogue.controls.games import is_choosing_the_first_game
from companion.dialogue.conversation import Asking, Mode
from companion.dialogue.reply import Effect, Reply, asking_for
from companion.dialogue.several import each_action, in_turn
from companion.dialogue.spoken_lists import ONE_MOMENT, SpokenLists
from companion.events import Heard
from companion.game_api.question import SKIPPED, Question
from companion.phrases.vocabulary import example_of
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


class Replier(Protocol):
    def __call__(self, reply: Reply, *, in_passing: bool = False) -> None: ...


class CommandTaker:
    def __init__(
        self, box: Box, lists: SpokenLists, tapping: Collection[int], reply: Replier
    ) -> None:
        """`tapping` always has the buttons that are in the midst of a run of taps."""
        self._box, self._lists, self._tapping, self._reply = box, lists, tapping, reply
        self._waiting_roll: tuple[Command, int | None, set[int]] | None = None

    def obey(self, given: Command, button: int | None = None) -> None:
        self._reply(self._after_taps(given, button), in_passing=given.name in ASIDES)

    def obey_all(self, heard: Heard, button: int | None) -> None:
        commands = each_action(recording.with_free_words(self._box, heard), self._box.view.table)
        commands, asking = list(self._box.game.as_actions(commands)), self._box.conversation.asking
        if self._box.view.table.seating:  # a game that has begun would ask what the rest has said
            commands.sort(key=lambda given: given.name != "name_game_master")
        if asking and all(_is_part_of(asking.question, given) for given in commands):
            self._reply(self._ahead_of(asking, commands, button))
        elif len(commands) == 1:
            self.obey(commands[0], button)
        else:
            self._reply(in_turn(commands, self._box, self._in_one_sentence(button)))

    def take_transcribed_lists(self) -> None:
        for errand in self._lists.ready():
            given, asking = errand.command, self._box.conversation.asking
            if given.name == "answer":
                if asking and asking.question.text == given.slots["to"]:
                    self._reply(self._box.runner.answer(given.slots["note"]))
            elif asking and _is_part_of(asking.question, given):
                self._reply(
                    self._box.runner.leading_on(asking, self._perform(given, errand.button))
                )
            else:
                self._reply(self.aside(given, errand.button))

    def taps_ended(self, button: int) -> None:
        """A roll waits for those who were tapping when it was called for."""
        if self._waiting_roll:
            roll, by, waiting_for = self._waiting_roll
            waiting_for.discard(button)
            if not waiting_for:
                self._waiting_roll = None
                self._reply(self._perform(roll, by))

    def count_and_question(self, button: int) -> Reply:
        seated = self._box.view.table.player_at(button)
        reply = self.aside(command("my_count" if seated else "where_are_we"), button)
        return reply.followed_by(self._box.conversation.ask_again(reply.text))

    def aside(self, given: Command, button: int | None) -> Reply:
        with self._box.conversation.aside():
            return self._perform(given, button)

    def _after_taps(self, given: Command, button: int | None) -> Reply:
        if given.name == "roll" and (tapping := set(self._tapping) - {button}):
            self._waiting_roll = given, button, tapping
            return Reply()
        if self._lists.sets_aside(given, button):
            return Reply(ONE_MOMENT)
        if given.name in ("undo", "never_mind", "not_meant") and self._lists.drop_latest():
            return Reply("All right, I won't keep those.")
        conversation = self._box.conversation
        asking = conversation.asking
        if asking and given.name == "what_can_i_say":
            is_spoken = self._box.situation.can_hear and asking.question.read
            again = asking_for(asking.question.text, "" if is_spoken else asking.question.tap_hint)
            ways = "say skip or never mind" if asking.question.is_a_step else "say never mind"
            return Reply(f"{asking.question.advice} Answer, or {ways}.".strip()).followed_by(again)
        if asking and asking.question.is_a_step and given.name == "skip":
            return self._box.runner.answer(SKIPPED)
        if given.name == "never_mind" and not (conversation.awaited or conversation.prompted):
            given = command("nothing_to_cancel")
        if given.name == "skip" and (asking or conversation.prompted):
            given = command("never_mind")
        if given.name in ASIDES:
            return self.aside(given, button)
        if given.name == "correct" and (meant := put_right(self._box, given)):
            given, button = meant.command, meant.button
        return self._keeping_the_question(given, button)

    def _ahead_of(self, step: Asking, commands: list[Command], button: int | None) -> Reply:
        """With no button held, "my" means whoever is being asked."""
        box, asked = self._box, step.question.of
        if button is None and isinstance(asked, str):
            button = box.view.table.seat_of(asked).button
        if not commands[1:] and self._lists.sets_aside(commands[0], button):
            return Reply(ONE_MOMENT)
        perform = self._in_one_sentence(button)
        reply = in_turn(commands, box, perform) if commands[1:] else perform(commands[0])
        return box.runner.leading_on(step, reply)

    def _in_one_sentence(self, button: int | None) -> Callable[[Command], Reply]:
        """The journal notes which actions came together, so that a correction reaches them all."""
        box, start, game = self._box, self._box.journal.length, self._box.game

        def perform(given: Command) -> Reply:
            if box.game is not game and given.name in game.handlers:
                return Reply(f"The rest was for {game.title}, so I left it.")
            return self._perform(given, button, follows=box.journal.length > start)

        return perform

    def _keeping_the_question(self, given: Command, button: int | None) -> Reply:
        """A question outlasts a pause, and any command that only tells."""
        conversation, asked = self._box.conversation, self._box.conversation.asking
        if given.name in PAUSES:
            conversation.set_question_aside()
        if self._box.current.only_tells(given):
            with conversation.aside(even_if_fleeting=False):
                reply = self._perform(given, button)
        else:
            reply = self._perform(given, button)
        if asked and Effect.REFUSED in reply.effect:
            return self._box.runner.leading_on(asked, reply)
        is_at_it_still = asked is conversation.asking and conversation.is_at_a_step
        if given.name in (*BEARINGS, "carry_on") or (is_at_it_still and reply.text):
            return reply.followed_by(conversation.ask_again(reply.text))
        return reply

    def _perform(self, given: Command, button: int | None, *, follows: bool = False) -> Reply:
        box = self._box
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
