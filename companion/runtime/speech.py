"""Hands replies to the printer and the announcer, and keeps speech from piling up."""

from dataclasses import replace
from itertools import count

from companion.dialogue.box import Box
from companion.dialogue.long_names import shortened
from companion.dialogue.reply import Effect, Reply
from companion.game_api import free_text
from companion.journal.transcripts import Transcripts
from companion.runtime.announcer import Announcer, Label
from companion.runtime.printer import Printer
from drivers import cues
from drivers.sound import Sound


class Speech:
    def __init__(
        self, box: Box, announcer: Announcer, printer: Printer, *, private: bool = False
    ) -> None:
        self._private = private
        self._box, self._announcer, self._printer = box, announcer, printer
        self._numbers = count()
        self._game: object = None  # as it stood at the last reply

    def reply(self, reply: Reply) -> None:
        """Any prompt that it ends with is said only if it is still true when its turn comes."""
        self._print(reply)
        journal, number = self._box.journal, next(self._numbers)
        was, self._game = self._game, (journal.id, journal.length)
        news = self._written_out(reply.news)
        if was != self._game or not self._announcer.will_say(news):
            self._queue(reply, Label(number, news), opens=True)
        if prompt := reply.prompt:
            self._ask(reply, Label(number, self._written_out(prompt.text), prompt.awaits))

    def prompt(self, reply: Reply) -> None:
        """All of this reply is only worth saying while the throw that it asks for is wanted."""
        text = self._written_out(reply.text)
        if reply.prompt and not self._announcer.will_say(text):
            self._print(reply)
            self._ask(reply, Label(next(self._numbers), text, reply.prompt.awaits))

    def news(self, reply: Reply, topic: str = "") -> None:
        """Something about the box itself. It outdates any on its topic that is yet to be said."""
        if topic:
            self._announcer.drop(lambda label: label.topic == topic)
        self._print(reply)
        text = self._written_out(reply.text)
        if topic or not self._announcer.will_say(text):
            self._queue(reply, Label(next(self._numbers), text, topic=topic))

    def drop_stale_prompts(self) -> None:
        true = ["", *self._box.conversation.awaited]
        self._announcer.drop(lambda label: label.prompt not in true)

    def _written_out(self, text: str) -> str:
        """A fault may have to be told before any game is open."""
        text = free_text.written_as(text, self._to_be_read)
        return shortened(text, self._box.phrasebook) if self._box.has_a_game else text

    def _to_be_read(self, clip: free_text.Clip) -> str:
        """Typed words, and an item of a spoken list, whose recording has all the others too."""
        clips = self._box.store.clips
        whole = self._box.journal.words_for(clip.id)
        is_a_part = len(clip.words(self._box.journal.words_for).split()) < len(whole.split())
        is_an_item = is_a_part and not clips.rough(clip.id)
        return clip.words(self._box.journal.typed) or (
            Transcripts(self._box.journal)(clip) if is_an_item else ""
        )

    def _ask(self, reply: Reply, label: Label) -> None:
        self._announcer.drop(lambda earlier: earlier.prompt == label.prompt)
        self._queue(reply, label)

    def _print(self, reply: Reply) -> None:
        shown, heard = "", list[str]()
        for piece in free_text.pieces(self._written_out(reply.text)):
            if isinstance(piece, str):
                shown += piece
            else:
                kept = self._box.store.clips.sound(piece.id)
                shown += free_text.printed(str(piece)) if kept else piece.stand_in
                whole = Transcripts(self._box.journal)(replace(piece, span=None))
                heard += filter(None, [whole])
        self._printer.said(shown, heard, private=self._private)

    def _queue(self, reply: Reply, label: Label, *, opens: bool = False) -> None:
        pieces: list[str | Sound] = (
            [cues.rattle()] if opens and Effect.RATTLED in reply.effect else []
        )
        for piece in free_text.pieces(label.text):
            if isinstance(piece, str):
                pieces.append(piece)
            else:
                pieces.append(self._box.store.clips.sound(piece.id) or piece.stand_in)
        self._announcer.say(pieces, reply.owed_to, self._box.preferences, label)
