"""Runs every command: it calls the handler, commits what happened, and only then replies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, Generic, get_type_hints

from pydantic import TypeAdapter

from companion.command import EVERYONE, Command, Value, is_open
from companion.dialogue import throws
from companion.dialogue.completion import completed, players_in
from companion.dialogue.conversation import Asking, Conversation, Prompts
from companion.dialogue.lexicon import phrasebook_for
from companion.dialogue.reply import Reply
from companion.dialogue.situation import Situation, Tips
from companion.dialogue.throws import Errand, WantedThrow
from companion.dialogue.time_played import TimePlayed
from companion.game_api.game import Handler
from companion.game_api.question import Offer, Question, Throw
from companion.game_api.seats import Table
from companion.game_api.turn import (
    Answer,
    Declined,
    Line,
    Moment,
    S,
    Turn,
    View,
    Wanted,
    Weight,
    asked_as,
)
from companion.journal.changes import decode
from companion.journal.journal import Correction, Journal
from companion.phrases.phrasebook import Phrasebook
from rules.dice import Faces
from rules.refusal import Refusal

UNDOS_PROMPTED = 50  # steps back, within which undo asks its questions again


@dataclass(kw_only=True)
class BoxTurn(Turn[S]):
    """With what the box's own handlers may do, and a game's may not."""

    correction: Correction | None = None
    resumed: Errand | None = None  # what `then` goes on with, if it has had answers already


@dataclass(frozen=True)
class Outcome:
    """Equal for commands that come to the same thing."""

    table: Table
    state: object
    untried: Command | None = None
    asks: Question | Throw | None = None
    said: tuple[Line, ...] = ()  # if that is all that it does


class Runner(Generic[S]):
    def __init__(
        self,
        journal: Journal[S],
        handlers: Mapping[str, Handler],
        situation: Situation,
        now: float = 0.0,
    ) -> None:
        self.journal, self.game, self.situation = journal, journal.game, situation
        self.conversation = Conversation(throws.from_note(journal.notes.get("throw", "")), now)
        self.conversation.time_played = TimePlayed(journal.notes.get("played", ""))
        prompts = _PROMPTS.validate_json(journal.notes.get("prompts") or "{}")
        self.conversation.restore_offers(prompts.offers)
        self.unanswered = prompts.unanswered  # to be asked again by `pick_up`
        self._prompts_at: dict[int, Prompts] = {}  # just before each of the latest actions or undos
        self.rolls = self.refusals = 0  # how many commands have thrown dice, or been refused
        self._book: tuple[object, Phrasebook] | None = None
        self._handlers = {**handlers, **self.game.handlers}
        self._tips = Tips(situation, journal.notes.get("tips", ""))

    @property
    def view(self) -> View[S]:
        return View(
            self.journal.state,
            self.journal.table,
            self.situation.house_defaults,
            throw_wanted=bool(self.conversation.wanted),
            has_game_master=self.game.has_game_master,
            words_for=self.journal.words_for,
        )

    @property
    def phrasebook(self) -> Phrasebook:
        """Wanted many times a second, so it is made only when the game has changed."""
        now = self.journal.length, self.situation.titles(), self.journal.erasures
        if not self._book or self._book[0] != now:
            self._book = now, phrasebook_for(self.game, self.view, now[1])
        return self._book[1]

    def perform(self, command: Command, button: int | None = None) -> Reply:
        if command.name in self.game.handlers or command.name == "undo":
            self._remember_prompts()
        self.conversation.close_question()
        if self.conversation.wanted and command == Command("roll"):
            return Reply(self.conversation.wanted.prompt)
        return self._run(Errand(command, button))

    def ask(
        self, question: Question, resume: Callable[[Value], Reply], errand: Errand | None = None
    ) -> str:
        """Open a question, and give the words that put it."""
        self.conversation.ask(Asking(question, resume, errand))
        if not self.situation.can_hear:
            return f"{question.text} {question.tap_hint}".strip()
        if question.grave:
            return f"{question.text} Tap once, or say: {self.situation.wake_word}, yes."
        return question.text

    def answer(self, value: Value) -> Reply:
        self._remember_prompts()
        asking = self.conversation.close_question()
        return asking.resume(value) if asking else Reply()

    def take_faces(self, faces: Faces) -> Reply:
        """Part or all of the throw that is wanted. With none wanted, faces are ignored."""
        if not (wanted := self.conversation.wanted):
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
        self._remember_prompts()
        self.conversation.take_up(offer)
        self._tips.invitation_taken()
        command = offer.command
        self.conversation.close_question()
        noted = Command(command.name, {**command.slots, "note": note})
        return self._run(Errand(noted, button, is_recording=True))

    def want(self, wanted: WantedThrow | None) -> str:
        """Save the throw that is wanted, if any, and give its prompt."""
        self.conversation.want(wanted)
        self.journal.note(self._notes())
        return wanted.prompt if wanted else ""

    def restore_prompts(self) -> None:
        """After an undo or a redo, ask for whatever was being asked for at that point."""
        prompts = self._prompts_at.get(self.journal.depth, Prompts())
        self.conversation.restore_offers(prompts.offers)
        self.unanswered = prompts.unanswered

    def _remember_prompts(self) -> None:
        depth = self.journal.depth
        kept = {at: old for at, old in self._prompts_at.items() if at > depth - UNDOS_PROMPTED}
        self._prompts_at = kept | {depth: self.conversation.prompts}

    def why_not(self, view: View[S], no: Refusal | Declined) -> str:
        return self.game.explain(view, no) if isinstance(no, Refusal) else str(no)

    def rehearse(self, command: Command, button: int | None) -> Outcome | None:
        """What a command would come to. None if it would be refused."""
        turn = self._turn(Errand(command, button), Random(0))
        following: Command | None = command
        try:
            while following and self._can_try(following):
                self._call(following, turn)
                following = turn.begin_next()
        except Wanted as wanted:
            return Outcome(turn.table, turn.state, following, wanted.need)
        except (Refusal, Declined):
            return None
        said = tuple(turn.lines) if turn.state is self.journal.state else ()
        return Outcome(turn.table, turn.state, following, said=said)

    def _can_try(self, command: Command) -> bool:
        """The box's own handlers do more than change the turn."""
        is_ours = command.name in self.game.handlers or is_open(command)
        return is_ours and not is_open(command, (EVERYONE,))

    def play(self, errand: Errand, turn: Turn[S]) -> Errand:
        """Run one handler, and give the errand with all the answers and dice that it had."""
        before = turn.state
        self._call(errand.command, turn)
        if turn.table.seating and turn.table.seats[1:] and turn.state is not before:
            turn.table = replace(turn.table, seating=False)  # they have begun to play
        return replace(errand, answers=tuple(turn.answers))

    def _run(self, errand: Errand) -> Reply:
        turn = self._turn(errand, self.situation.random)
        before = kept = turn.table, turn.state
        told, need, continues = 0, None, errand.continues
        played: list[Errand] = []  # from the first that changed anything
        owed_to = self._button_behind(errand)
        try:
            while True:
                entries = self.journal.length
                done = self.play(errand, turn)
                if self.journal.length != entries:  # an undo: what follows must see it
                    before = turn.table, turn.state = self.journal.table, self.journal.state
                kept, told = (turn.table, turn.state), len(turn.moments)
                if kept != before or told or turn.correction:
                    played.append(done)
                self.conversation.spoke_of(players_in(done, turn.table))
                if not (following := turn.begin_next()):
                    break
                errand = Errand(following, errand.button, continues=continues or bool(played))
                if turn.resumed:
                    errand, turn.answers, turn.button = (
                        turn.resumed,
                        list(turn.resumed.answers),
                        turn.resumed.button,
                    )
                    turn.resumed = None
        except Wanted as wanted:
            need, errand = wanted.need, replace(errand, answers=tuple(turn.answers))
        except (Refusal, Declined) as no:
            self.refusals += 1
            self.journal.note(self._notes())
            return Reply(self.why_not(turn, no), owed_to)

        changed = bool(played)
        if (
            changed
            and self.conversation.wanted
            and not self._still_wants(self.conversation.wanted, kept)
        ):
            self.conversation.want(None)
            if not isinstance(need, Throw):
                turn.say("That throw is off.")
        if changed:
            self.conversation.acted()
        if isinstance(need, Throw):
            self.conversation.want(WantedThrow(errand, need))
        if turn.offered and turn.offered.unasked:
            self._tips.invited()
        if changed or turn.offered:
            self.conversation.renew_offers(turn.offered, recording=errand.is_recording)
        text = self._tips.worth_saying(turn.lines)
        request = self._request(need, errand)
        if changed:
            self._commit(turn, kept, turn.moments[:told], played)
        else:
            self.journal.note(self._notes())
        self.rolls += turn.rolled
        rattle = turn.rattled and not self.situation.brief
        return Reply(text, owed_to if changed else None, rattle).followed_by(request)

    def _commit(
        self, turn: BoxTurn[S], now: tuple[Table, S], moments: list[Moment], played: list[Errand]
    ) -> None:
        results = (line.text for line in turn.lines if line.weight is Weight.RESULT and line.text)
        # "Recorded" would mean nothing after a restart.
        said = f"{turn.label}." if played[0].is_recording else " ".join(results)
        self.journal.commit(
            now,
            label=turn.label,
            said=said,
            moments=moments,
            notes=self._notes(),
            commands=throws.as_commands(played),
            correction=turn.correction,
        )

    def _request(self, need: Question | Throw | None, errand: Errand) -> str:
        if isinstance(need, Question):
            asked = asked_as(need)
            lasting = (
                errand
                if errand.command.name in self.game.handlers or is_open(errand.command)
                else None
            )
            return self.ask(
                need, lambda value: self._run(errand.answered(Answer(asked, value))), lasting
            )
        return self.conversation.wanted.prompt if need and self.conversation.wanted else ""

    def _turn(self, errand: Errand, random: Random) -> BoxTurn[S]:
        return BoxTurn(
            **vars(self.view),
            chance=random,
            button=errand.button,
            can_hear=self.situation.can_hear,
            invitations_welcome=self._tips.invitations_welcome,
            answers=list(errand.answers),
        )

    def _call(self, command: Command, turn: Turn[S]) -> None:
        if is_open(command):
            return turn.then(completed(command, turn, self.phrasebook, self.conversation.spoken_of))
        handler = self._handlers[command.name]
        hints = _parameters(getattr(handler, "func", handler))
        slots = {slot: decode(value, hints.get(slot, Any)) for slot, value in command.slots.items()}
        return handler(turn, **slots)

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

    def _notes(self) -> dict[str, str]:
        prompts = _PROMPTS.dump_json(self.conversation.prompts, exclude_defaults=True).decode()
        throw, played = (
            throws.as_note(self.conversation.wanted),
            self.conversation.time_played.as_note(),
        )
        return {"throw": throw, "tips": self._tips.as_note(), "prompts": prompts, "played": played}


_PROMPTS = TypeAdapter(Prompts)
_parameters = cache(get_type_hints)
