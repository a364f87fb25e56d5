"""Answers from another player's button, which may be help, or may be about their own character."""

from collections.abc import Callable
from dataclasses import replace

from companion.command import Value
from companion.dialogue.box import Box
from companion.dialogue.conversation import Asking
from companion.dialogue.reply import Reply
from companion.game_api.question import yes_or_no
from rules.players import Player


class Proxies:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._agreed: set[tuple[Player, Player]] = set()  # who answers for whom

    def answering(self, step: Asking, button: int | None, take: Callable[[], Reply]) -> Reply:
        """It asks once whether one player is answering for another."""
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
