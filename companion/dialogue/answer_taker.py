"""Takes the answers that are no exact phrase, from whoever was asked or is helping them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.command import Value, command
from companion.dialogue import answering, recording
from companion.dialogue.box import Box
from companion.dialogue.conversation import Asking, Mode
from companion.dialogue.reply import Reply
from companion.dialogue.spoken_lists import ONE_MOMENT, SpokenLists
from companion.events import FreeWords, Heard, NotUnderstood
from companion.game_api.question import yes_or_no
from rules.players import Player


class AnswerTaker:
    """Each method gives None for words that are no answer."""

    def __init__(self, box: Box, lists: SpokenLists) -> None:
        self._box, self._lists = box, lists
        self._agreed: set[tuple[Player, Player]] = set()  # who answers for whom

    def in_own_words(
        self, words: FreeWords, heard: Heard | None, button: int | None
    ) -> Reply | None:
        box, asking = self._box, self._box.conversation.asking
        if not asking or not answering.is_own_words(box, asking.question, words.text, heard):
            return None
        question = asking.question

        def take() -> Reply:
            note = recording.held(box, words, question.stand_in)
            is_cut = question.takes_a_name and recording.is_a_sentence(words)
            answer = command("answer", note=note, to=question.text)
            if (is_cut or question.takes_a_list) and self._lists.waits_for_commas(answer):
                return Reply(ONE_MOMENT)
            return box.runner.answer(note)

        return self._from(button, asking, take)

    def in_a_sentence(self, said: Heard | NotUnderstood, button: int | None) -> Reply | None:
        box, asking = self._box, self._box.conversation.asking
        answer = answering.answer_in(box, said) if box.mode is Mode.PLAYING else None
        if not asking or answer is None:
            return None
        return self._from(button, asking, partial(box.runner.answer, answer))

    def _from(self, button: int | None, step: Asking, take: Callable[[], Reply]) -> Reply:
        """Another player's words may be about their own character, so it asks them once."""
        box, asked = self._box, step.question.of
        speaker = box.view.table.player_at(button)
        if not (step.question.is_a_step and speaker and isinstance(asked, str)):
            return take()
        if speaker == asked or (speaker, asked) in self._agreed:
            return take()

        def resume(yes: Value) -> Reply:
            box.conversation.ask(step)
            if not yes:
                return Reply("Your turn will come.").followed_by(box.conversation.ask_again())
            self._agreed.add((speaker, asked))
            return take()

        text = f"{box.view.name(speaker)}, is that for {box.view.name(asked)}'s character?"
        reply = box.runner.ask(replace(yes_or_no(text, of=speaker), fleeting=True), resume)
        box.conversation.keep_beneath(step)
        return reply
