"""The one gate that every command passes: run its handler, commit what happened, then reply."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, Generic, get_type_hints

from companion.command import Command, Value
from companion.dialogue import throws
from companion.dialogue.conversation import Asking, Conversation
from companion.dialogue.lexicon import phrasebook_for
from companion.dialogue.reply import Reply
from companion.dialogue.throws import Errand, WantedThrow
from companion.game_api.game import Handler
from companion.game_api.question import Offer, Question, Throw
from companion.game_api.turn import Answer, Declined, Line, S, Turn, View, Wanted, Weight, asked_as
from companion.journal.changes import decode
from companion.journal.journal import Journal
from companion.phrases.phrasebook import Phrasebook
from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal

TIMES_SAID = {Weight.TIP: 2, Weight.TAP_TIP: 2, Weight.REMINDER: 1}
INVITATION = "invitation to record"  # counted like a tip, but afresh whenever one is taken up


@dataclass
class Manner:
    """How the box goes about things, whichever game is open."""

    chance: Random
    wake_word: str = "companion"
    house_defaults: Mapping[str, bool] = field(default_factory=dict)
    can_hear: bool = True
    buttons_only: bool = False  # it cannot hear, and nobody is likely to be typing
    brief: bool = False

    def leaves_out(self, weight: Weight) -> bool:
        if weight in (Weight.GUIDANCE, Weight.TIP):
            return self.brief or self.buttons_only
        return self.brief and weight is Weight.TAP_TIP


class Gate(Generic[S]):
    def __init__(
        self, journal: Journal[S], handlers: Mapping[str, Handler], manner: Manner, now: float = 0.0
    ) -> None:
        self.journal, self.game, self.manner = journal, journal.game, manner
        self.conversation = Conversation(throws.from_note(journal.notes.get("throw", "")), now)
        self.rolls = 0  # how many commands have thrown dice
        self._book: tuple[int, Phrasebook] | None = None
        self._handlers = {**handlers, **self.game.handlers}
        self._times_said: Counter[str] = Counter(json.loads(journal.notes.get("tips") or "{}"))

    @property
    def asking(self) -> Asking | None:
        return self.conversation.asking

    @property
    def offers(self) -> Mapping[Player | None, Offer]:
        return self.conversation.offers

    @property
    def wanted(self) -> WantedThrow | None:
        return self.conversation.wanted

    @property
    def view(self) -> View[S]:
        return View(
            self.journal.state,
            self.journal.table,
            self.manner.house_defaults,
            throw_wanted=bool(self.wanted),
            has_game_master=self.game.has_game_master,
        )

    @property
    def phrasebook(self) -> Phrasebook:
        """Wanted many times a second, so it is made only when the game has changed."""
        if not self._book or self._book[0] != self.journal.length:
            self._book = self.journal.length, phrasebook_for(self.game, self.view)
        return self._book[1]

    def perform(self, command: Command, button: int | None = None) -> Reply:
        self.conversation.close_question()
        if self.wanted and command == Command("roll"):
            return Reply(self.wanted.prompt)
        return self._run(Errand(command, button))

    def ask(self, question: Question, resume: Callable[[Value], Reply]) -> str:
        """Open a question, and give the words that put it."""
        self.conversation.ask(Asking(question, resume))
        if not self.manner.can_hear:
            return f"{question.text} {question.tap_hint}".strip()
        if question.grave:
            return f"{question.text} Tap once, or say: {self.manner.wake_word}, yes."
        return question.text

    def answer(self, value: Value) -> Reply:
        asking = self.conversation.close_question()
        return asking.resume(value) if asking else Reply()

    def take_faces(self, faces: Faces) -> Reply:
        """Part or all of the throw that is wanted. With none wanted, faces are ignored."""
        if not (wanted := self.wanted):
            return Reply()
        if fault := wanted.fault_in(faces):
            return Reply(f"{fault} {self.want(replace(wanted, faces=()))}")
        faces = wanted.faces + faces
        if len(faces) < wanted.throw.dice:
            return Reply(self.want(replace(wanted, faces=faces)))
        self.conversation.want(None)
        self.conversation.close_question()
        return self._run(wanted.errand.answered(Answer(asked_as(wanted.throw), faces)))

    def take_note(self, offer: Offer, note: str, button: int) -> Reply:
        self.conversation.take_up(offer)
        del self._times_said[INVITATION]
        command = offer.command
        return self.perform(Command(command.name, {**command.slots, "note": note}), button)

    def want(self, wanted: WantedThrow | None) -> str:
        """Save the throw that is wanted, if any, and give its prompt."""
        self.conversation.want(wanted)
        self.journal.note(self._notes())
        return wanted.prompt if wanted else ""

    def _run(self, errand: Errand) -> Reply:
        turn = self._turn(errand, self.manner.chance)
        before = kept = turn.table, turn.state
        told, need = 0, None
        owed_to = self._button_behind(errand)
        try:
            while True:
                self._call(errand.command, turn)
                if turn.table.seating and turn.table.seats[1:] and turn.state is not before[1]:
                    turn.table = replace(turn.table, seating=False)  # they have begun to play
                kept, told = (turn.table, turn.state), len(turn.moments)
                if not (following := turn.begin_next()):
                    break
                errand = Errand(following, errand.button)
        except Wanted as wanted:
            need, errand = wanted.need, replace(errand, answers=tuple(turn.answers))
        except (Refusal, Declined) as no:
            self.journal.note(self._notes())
            return Reply(
                self.game.explain(turn, no) if isinstance(no, Refusal) else str(no), owed_to
            )

        changed = kept != before or told > 0
        if changed and self.wanted and not self._still_wants(self.wanted, kept):
            self.conversation.want(None)
            if not isinstance(need, Throw):
                turn.say("That throw is off.")
        if changed:
            self.conversation.acted()
        if isinstance(need, Throw):
            self.conversation.want(WantedThrow(errand, need))
        if turn.offered and turn.offered.unasked:
            self._times_said[INVITATION] += 1
        text = self._worth_saying(turn.lines)
        if changed:
            result = " ".join(
                line.text for line in turn.lines if line.weight is Weight.RESULT and line.text
            )
            moments, notes = turn.moments[:told], self._notes()
            self.journal.commit(kept, label=turn.label, said=result, moments=moments, notes=notes)
        else:
            self.journal.note(self._notes())
        if changed or turn.offered:
            self.conversation.renew_offers(turn.offered, recording="note" in errand.command.slots)
        self.rolls += turn.rolled
        rattle = turn.rolled and not turn.table.real_dice and not self.manner.brief
        reply = Reply(text, owed_to if changed else None, rattle)
        return reply.followed_by(self._request(need, errand))

    def _request(self, need: Question | Throw | None, errand: Errand) -> str:
        if isinstance(need, Question):
            asked = asked_as(need)
            return self.ask(need, lambda value: self._run(errand.answered(Answer(asked, value))))
        return self.wanted.prompt if need and self.wanted else ""

    def _turn(self, errand: Errand, chance: Random) -> Turn[S]:
        manner = self.manner
        tired_of_them = self._times_said[INVITATION] >= TIMES_SAID[Weight.TIP]
        return Turn(
            **vars(self.view),
            chance=chance,
            button=errand.button,
            can_hear=manner.can_hear,
            invitations_welcome=manner.can_hear and not (manner.brief or tired_of_them),
            answers=list(errand.answers),
        )

    def _call(self, command: Command, turn: Turn[S]) -> None:
        handler = self._handlers[command.name]
        hints = _parameters(getattr(handler, "func", handler))
        slots = {slot: decode(value, hints.get(slot, Any)) for slot, value in command.slots.items()}
        handler(turn, **slots)

    def _still_wants(self, wanted: WantedThrow, now: tuple[Any, S]) -> bool:
        """Whether its command would still stop at the same throw, now that the game has changed."""
        turn = self._turn(wanted.errand, Random(0))
        turn.table, turn.state, turn.throw_wanted = *now, False
        try:
            self._call(wanted.errand.command, turn)
        except Wanted as again:
            return isinstance(again.need, Throw) and wanted.is_for(again.need)
        except (Refusal, Declined):
            pass
        return False

    def _button_behind(self, errand: Errand) -> int | None:
        named = errand.command.slots.get("player")
        seats = self.journal.table.seats
        return next((seat.button for seat in seats if seat.player == named), errand.button)

    def _worth_saying(self, lines: Sequence[Line]) -> str:
        said = []
        for line in lines:
            if self.manner.leaves_out(line.weight):
                continue
            if line.choices:
                said.append(min(line.choices, key=self._times_said.__getitem__))
                self._times_said[said[-1]] += 1
            elif line.weight in TIMES_SAID:
                if self._times_said[line.text] >= TIMES_SAID[line.weight]:
                    continue
                self._times_said[line.text] += 1
            said.append(line.text)
        return " ".join(filter(None, said))

    def _notes(self) -> dict[str, str]:
        tips = json.dumps(self._times_said) if self._times_said else ""
        return {"throw": throws.as_note(self.wanted), "tips": tips}


_parameters = cache(get_type_hints)
