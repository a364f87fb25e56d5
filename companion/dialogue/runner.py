"""Runs every command: it calls the handler, commits what happened, and only then replies."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic

from companion.command import Command, Value
from companion.dialogue import secrets
from companion.dialogue.completion import players_in
from companion.dialogue.conversation import Asking
from companion.dialogue.current_game import CurrentGame
from companion.dialogue.errands import Errand, as_commands
from companion.dialogue.handlers import BoxTurn, Handlers
from companion.dialogue.reply import Effect, Reply, asking_for
from companion.dialogue.throws import WantedThrow
from companion.game_api.question import Offer, Question, Throw
from companion.game_api.seats import Table
from companion.game_api.turn import Answer, Declined, Moment, S, Wanted, Weight, asked_as
from rules.dice import Faces
from rules.refusal import Refusal


@dataclass
class _Progress(Generic[S]):
    """How far a command has got, with those that it leads on to."""

    errand: Errand  # the latest
    game: tuple[Table, S]  # as the last handler that finished left it
    moments: list[Moment] = field(default_factory=list)  # likewise
    played: list[Errand] = field(default_factory=list)  # from the first that changed anything
    need: Question | Throw | None = None  # at which it stopped


class Runner(Generic[S]):
    def __init__(self, current: CurrentGame[S], handlers: Handlers[S]) -> None:
        self._current, self._handlers = current, handlers
        self._journal, self._conversation = current.journal, current.conversation
        self._interrupted: Asking | None = None  # a step that gave way to another prompt

    def perform(
        self, command: Command, button: int | None = None, *, follows: bool = False
    ) -> Reply:
        if self._handlers.is_of_the_game(command) or command.name == "undo":
            self._current.remember_prompts()
        self._conversation.close_question()
        self._interrupted = None
        if self._conversation.wanted and command == Command("roll"):
            return self._conversation.ask_for_throw()
        return self._run(Errand(command, button, follows=follows))

    def ask(
        self, question: Question, resume: Callable[[Value], Reply], errand: Errand | None = None
    ) -> Reply:
        """Open a question, and put it."""
        self._conversation.ask(Asking(question, resume, errand))
        situation = self._current.situation
        if not situation.can_hear:
            return asking_for(question.text, question.tap_hint)
        if question.grave:
            return asking_for(question.text, f"Tap once, or say: {situation.wake_word}, yes.")
        return asking_for(question.text)

    def answer(self, value: Value) -> Reply:
        self._current.remember_prompts()
        asking = self._conversation.close_question()
        if not asking:
            return Reply()
        reply = asking.resume(value)
        return (
            self.leading_on(asking, reply) if Effect.REFUSED in reply.effect else self._back(reply)
        )

    def leading_on(self, asked: Asking, reply: Reply) -> Reply:
        """If what was `asked` is a step, go on with whichever is now the first open one."""
        conversation = self._conversation
        if not (asked.question.is_a_step and asked.errand):
            return reply
        if conversation.awaited or conversation.prompted:
            self._interrupted = asked
            conversation.keep_beneath(asked)
            return reply
        return reply.followed_by(self._run(replace(asked.errand, answers=())))

    def take_faces(self, faces: Faces) -> Reply:
        """Part or all of the throw that is wanted. With none wanted, faces are ignored."""
        if not (wanted := self._conversation.wanted):
            return Reply()
        if fault := wanted.fault_in(faces := wanted.read(faces)):
            return Reply(fault).followed_by(self.want(replace(wanted, faces=())))
        faces = wanted.faces + faces
        if len(faces) < wanted.throw.dice:
            return self.want(replace(wanted, faces=faces))
        self._conversation.want(None)
        self._conversation.close_question()
        answer = Answer(asked_as(wanted.throw), faces, thrown_for=wanted.throw)
        return self._run(wanted.errand.answered(answer))

    def take_note(self, offer: Offer, note: str, button: int | None) -> Reply:
        self._current.remember_prompts()
        self._conversation.take_up(offer)
        self._current.tips.invitation_taken()
        self._conversation.close_question()
        noted = Command(offer.command.name, {**offer.command.slots, "note": note})
        return self._back(self._run(Errand(noted, button, is_recording=True)))

    def want(self, wanted: WantedThrow | None) -> Reply:
        """Save the throw that is wanted, if any, and ask for it."""
        self._conversation.want(wanted)
        self._current.save_notes()
        return self._conversation.ask_for_throw()

    def _back(self, reply: Reply) -> Reply:
        step, self._interrupted = self._interrupted, None
        is_at_another = self._conversation.is_at_a_step
        return self.leading_on(step, reply) if step and not is_at_another else reply

    def _run(self, errand: Errand) -> Reply:
        turn = self._handlers.turn_for(errand, self._current.situation.random)
        state, owed_to = self._journal.state, self._button_behind(errand)
        try:
            progress = self._play_out(errand, turn)
        except (Refusal, Declined) as no:
            self._current.save_notes()
            return Reply(self._handlers.why_not(turn, no), owed_to, effect=Effect.REFUSED)
        self._follow_in_conversation(progress, turn)
        if turn.afterwards:  # a table that is being led needs no tips on what to say next
            turn.lines = [line for line in turn.lines if line.weight is not Weight.TIP]
        news = secrets.lines_as_reply(turn, self._current)
        request = self._request(progress) or Reply(prompt=turn.prompt)
        if progress.played:
            self._commit(progress, turn)
        else:
            self._current.save_notes()
        owed_to = owed_to if progress.played else None
        news = replace(news, owed_to=owed_to, effect=news.effect | self._effect(turn, state))
        reply = news.followed_by(secrets.briefing(state, self._current)).followed_by(request)
        if turn.afterwards and not progress.need:
            return reply.followed_by(self._run(Errand(turn.afterwards, errand.button)))
        return reply

    def _play_out(self, errand: Errand, turn: BoxTurn[S]) -> _Progress[S]:
        """Run one handler after another, until they end or one of them needs something."""
        before = turn.table, turn.state
        progress = _Progress(errand, before)
        while True:
            entries = self._journal.length
            meant = self._current.meant_by(progress.errand.command)
            progress.errand = replace(progress.errand, command=meant)
            try:
                done = self._handlers.play(progress.errand, turn)
            except Wanted as wanted:
                so_far = replace(progress.errand, answers=tuple(turn.answers))
                return replace(progress, errand=so_far, need=wanted.need)
            if self._journal.length != entries:  # an undo: what follows must see it
                before = turn.table, turn.state = self._journal.table, self._journal.state
            progress.game, progress.moments = (turn.table, turn.state), list(turn.moments)
            if progress.game != before or turn.moments or turn.correction:
                progress.played.append(done)
            self._conversation.spoke_of(players_in(done, turn.table))
            if not (following := turn.begin_next()):
                return progress
            continues = errand.continues or bool(progress.played)
            next_up = Errand(following, done.button, continues=continues, follows=errand.follows)
            progress.errand = turn.resumed or next_up
            turn.answers, turn.button = list(progress.errand.answers), progress.errand.button
            turn.resumed = None

    def _follow_in_conversation(self, progress: _Progress[S], turn: BoxTurn[S]) -> None:
        """Bring the last roll, the throw and the offers into line with what has happened."""
        conversation, need = self._conversation, progress.need
        at_hand = self._journal.game.roll_at_hand
        is_another = at_hand(progress.game[1]) != at_hand(self._journal.state)
        if is_another or turn.rolled or isinstance(need, Throw):
            conversation.rolled_plain_dice(turn.plain_roll)
        if progress.played:
            wanted = conversation.wanted
            if wanted and not self._handlers.still_wants(wanted, progress.game):
                conversation.want(None)
                if not isinstance(need, Throw):
                    turn.say("That throw is off.")
            conversation.acted()
        if isinstance(need, Throw):
            conversation.want(WantedThrow(progress.errand, need))
        if turn.invited:
            self._current.tips.invited()
        if progress.played or turn.offered:
            conversation.renew_offers(turn.offered, recording=progress.errand.is_recording)

    def _request(self, progress: _Progress[S]) -> Reply:
        need, errand = progress.need, progress.errand
        if not isinstance(need, Question):
            return self._conversation.ask_for_throw() if need else Reply()

        def resume(value: Value) -> Reply:
            return self._run(errand.answered(Answer(asked_as(need), value)))

        # What only tells is not worth asking about again after an undo or a restart.
        only_tells = self._current.only_tells(errand.command)
        lasts = self._handlers.only_changes_the_turn(errand.command) and not only_tells
        return self.ask(need, resume, errand if lasts else None)

    def _commit(self, progress: _Progress[S], turn: BoxTurn[S]) -> None:
        results = (line.text for line in turn.lines if line.weight is Weight.RESULT and line.text)
        # "Recorded" would mean nothing after a restart.
        said = f"{turn.label}." if progress.played[0].is_recording else " ".join(results)
        self._journal.commit(
            progress.game,
            label=turn.label,
            said=said,
            moments=progress.moments,
            notes=self._current.notes,
            commands=as_commands(progress.played),
            correction=turn.correction,
        )

    def _effect(self, turn: BoxTurn[S], state_before: S) -> Effect:
        effect = Effect.NONE if self._journal.state is state_before else Effect.CHANGED
        if turn.rolled:
            effect |= Effect.ROLLED
        if turn.rattled and not self._current.situation.brief:
            effect |= Effect.RATTLED
        return effect

    def _button_behind(self, errand: Errand) -> int | None:
        named = errand.command.slots.get("player")
        seats = self._journal.table.seats
        return next((seat.button for seat in seats if seat.player == named), errand.button)
