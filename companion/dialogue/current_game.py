"""The game that is open: its journal, its conversation, and what is saved of the conversation."""

from collections.abc import Mapping
from typing import Generic

from pydantic import TypeAdapter

from companion.command import Command
from companion.dialogue import throws
from companion.dialogue.conversation import Conversation, Prompts
from companion.dialogue.lexicon import lexicon_of
from companion.dialogue.plain_roll import PlainRoll, about_last_roll
from companion.dialogue.situation import Situation
from companion.dialogue.soundalikes import Name, Names
from companion.dialogue.time_played import TimePlayed
from companion.dialogue.tips import Tips
from companion.game_api.turn import S, View
from companion.journal.journal import Journal
from companion.phrases.phrasebook import Phrasebook

UNDOS_PROMPTED = 50  # steps back, within which undo asks its questions again

_PROMPTS = TypeAdapter(Prompts)
_PLAIN_ROLL: TypeAdapter[PlainRoll | None] = TypeAdapter(PlainRoll | None)


class CurrentGame(Generic[S]):
    def __init__(self, journal: Journal[S], situation: Situation, now: float) -> None:
        self.journal, self.situation = journal, situation
        self.tips = Tips(situation, journal.notes.get("tips", ""))
        self.conversation = Conversation(throws.from_note(journal.notes.get("throw", "")), now)
        self.conversation.time_played = TimePlayed(journal.notes.get("played", ""))
        plain_roll = _PLAIN_ROLL.validate_json(journal.notes.get("plain_roll") or "null")
        self.conversation.rolled_plain_dice(plain_roll)
        self.lost_words = False  # those that a question was open about, at a restart
        self._restore(_PROMPTS.validate_json(journal.notes.get("prompts") or "{}"))
        self._prompts_at: dict[int, Prompts] = {}  # just before each of the latest actions or undos
        self._book: tuple[object, tuple[Phrasebook, Names]] | None = None

    @property
    def view(self) -> View[S]:
        return View(
            self.journal.state,
            self.journal.table,
            self.situation.house_defaults,
            throw_wanted=bool(self.conversation.wanted),
            has_game_master=self.journal.game.has_game_master,
            has_earpiece=self.journal.game.has_game_master and bool(self.situation.earpiece),
            words_for=self.journal.words_for,
        )

    @property
    def phrasebook(self) -> Phrasebook:
        return self._lexicon()[0]

    @property
    def names(self) -> Names:
        return self._lexicon()[1]

    def add_soundalikes(self, found: Mapping[Name, list[str]]) -> None:
        for name, spellings in found.items():
            self.names.save(name, spellings)
        self._book = None

    @property
    def notes(self) -> Mapping[str, str]:
        """What a restart needs, besides the journal's entries."""
        conversation = self.conversation
        plain_roll, prompts = conversation.plain_roll, conversation.prompts
        return {
            "plain_roll": _PLAIN_ROLL.dump_json(plain_roll).decode() if plain_roll else "",
            "throw": throws.as_note(conversation.wanted),
            "tips": self.tips.as_note(),
            "prompts": _PROMPTS.dump_json(prompts, exclude_defaults=True).decode(),
            "played": conversation.time_played.as_note(),
        }

    def meant_by(self, given: Command) -> Command:
        """A command about the last roll depends on whether that was the game's."""
        return about_last_roll(given, self.conversation.plain_roll, self.journal.game.handlers)

    def only_tells(self, given: Command) -> bool:
        return any(pattern.phrase.harmless for pattern in self.phrasebook.patterns_for(given.name))

    def save_notes(self) -> None:
        self.journal.note(self.notes)

    def remember_prompts(self) -> None:
        depth = self.journal.depth
        kept = {at: old for at, old in self._prompts_at.items() if at > depth - UNDOS_PROMPTED}
        self._prompts_at = kept | {depth: self.conversation.prompts}

    def restore_prompts(self) -> None:
        """After an undo or a redo, ask for whatever was being asked for at that point."""
        self._restore(self._prompts_at.get(self.journal.depth, Prompts()))

    def _lexicon(self) -> tuple[Phrasebook, Names]:
        """Wanted many times a second, so it is made only when the game has changed."""
        now = self.journal.length, self.situation.titles(), self.journal.erasures
        if not self._book or self._book[0] != now:
            self._book = now, lexicon_of(self.journal, self.view, now[1])
        return self._book[1]

    def _restore(self, prompts: Prompts) -> None:
        """Words wait only in memory, and a prompt is no use once its words are lost."""

        def has_its_words(given: Command) -> bool:
            return not any(self.journal.is_erased(str(value)) for value in given.slots.values())

        errand = prompts.unanswered
        offers = tuple(offer for offer in prompts.offers if has_its_words(offer.command))
        unanswered = errand if errand and has_its_words(errand.command) else None
        self.lost_words = unanswered is not errand
        self.conversation.restore(Prompts(unanswered, offers))
