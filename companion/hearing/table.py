"""Listening to the whole table, with no button held: which sound goes to which listen, and when.

    quiet ── a voice ──> spotting ── a call ──> the addressed listen
      ^                     │ a pause                │ a pause
      └── long enough ── a decision <────────────────┘

If the voice goes on before a decision is due, its words are heard again with the rest.
"""

from companion.events import Heard, Hearing, Woken
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.calls import Call, likeliest_call, wake_word_places
from companion.hearing.decision import Decision, Judge
from companion.hearing.decoders import Decoders
from companion.hearing.listening import Listen
from companion.hearing.pauses import ECHO, ONSET, Pauses
from companion.hearing.run_ons import has_run_on
from companion.hearing.voice_activity import VoiceActivity, is_near
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from drivers.recogniser import Guess

# Seconds.
LEAD_IN = 0.36  # decoded before a voice is noticed, for a soft first sound
LONGEST_UTTERANCE = 14.0  # speech with no pause is cut here, which bounds the decoder's memory
OVERLAP = 2.0  # and this much is decoded again, for a command that the cut went through


class Table:
    def __init__(self, buffer: AudioBuffer, decoders: Decoders, judge: Judge) -> None:
        self._buffer, self._decoders, self._judge = buffer, decoders, judge
        self._voices, self._pauses = VoiceActivity(buffer), Pauses(buffer)
        self._focus = Focus(Phrasebook((), {}))
        self._listen: Listen | None = None
        self._call: Call | None = None  # that the listen or the decision follows
        self._decision: Decision | None = None  # which waits for its pause
        self._after_a_pause = True  # whether the listen began with a voice, rather than at a cut
        self._settled = buffer.now  # nothing before this may be a command, or be one again
        self._answers_from = self.last_command_ended = buffer.now
        self._caller = 0.0  # the level of the last wake word that was said alone

    def attend(self, focus: Focus) -> None:
        """An utterance under way is heard again from its start, with the new vocabulary."""
        before, self._focus = self._focus, focus
        if focus.answers != before.answers:
            self._answers_from = self._buffer.now  # what was begun before a question is no answer
        self._decoders.prepare(focus)
        if (listen := self._listen) and not (self._call and focus.phrasebook is before.phrasebook):
            listen.abandon()
            if self._after_a_pause and not self._call:
                self._open(listen.start)
            else:
                self._begin(listen.start)

    def restart(self, after: float = 0.0) -> None:
        """Forget any utterance under way, and take no command that begins within these seconds."""
        if self._listen:
            self._listen.abandon()
        self._listen = self._call = self._decision = None
        self._settled = self._buffer.now + after
        self._voices.forget()

    def step(self) -> list[Hearing]:
        """Follow the buffer's latest frame."""
        speaking = self._voices.follow()
        if self._listen:
            if heard := self._follow(self._listen):
                return heard
        elif self._decision and speaking:
            self._begin((self._call or self._decision).start - LEAD_IN)
        elif speaking and self._voices.is_clear:
            self._open(self._voices.began - LEAD_IN)
        if self._decision and self._buffer.has_reached(self._due(self._decision)):
            self._voices.forget()
            return self._settle(self._decision)
        return []

    def _due(self, decision: Decision) -> float:
        """A caller is waiting, so their pause counts from where the last word began to fade."""
        fading = min(max(decision.end - self._voices.last_heard, 0), ECHO)
        return decision.due - (fading if self._call else 0)

    def _open(self, start: float) -> None:
        """A voice has begun. Just after a chime, it needs no wake word."""
        self._call = Call(start + LEAD_IN, start + LEAD_IN) if self._focus.woken else None
        self._after_a_pause = True
        self._begin(start)

    def _begin(self, start: float) -> None:
        decoder = self._decoders.use(self._focus, addressed=bool(self._call))
        self._listen = Listen(decoder, self._buffer, max(start, self._settled - LEAD_IN / 2))
        self._decision = None

    def _follow(self, listen: Listen) -> list[Hearing]:
        if self._voices.paused:
            return self._at_a_pause(listen)
        if listen.keep_up() and (listen.seconds > LONGEST_UTTERANCE or self._must_cut(listen)):
            return self._in_mid_speech(listen)
        return []

    def _must_cut(self, listen: Listen) -> bool:
        if self._call:
            return self._call.in_talk and has_run_on(self._focus, listen.so_far())
        return bool(wake_word_places(self._focus, listen.so_far()))

    def _at_a_pause(self, listen: Listen) -> list[Hearing]:
        guesses = listen.finish(self._buffer.now)
        if self._hand_over(guesses):
            return []  # and the addressed listen comes to this pause at the next frame
        self._listen, self._decision = None, self._decide(guesses, paused=True)
        return []

    def _in_mid_speech(self, listen: Listen) -> list[Hearing]:
        """Decide now, and carry on spotting."""
        now = self._buffer.now
        guesses, self._after_a_pause = listen.finish(now), False
        if self._hand_over(guesses):
            return []
        decision = self._decide(guesses, paused=False)
        heard = self._settle(decision) if self._buffer.has_reached(decision.due) else []
        stories = (word.end for word in guesses[0].words if word.text == self._focus.wake_word[-1])
        self._call = None
        self._begin(max(now - OVERLAP, (listen.start + now) / 2, *stories))
        return heard

    def _hand_over(self, guesses: list[Guess]) -> bool:
        """To the addressed listen, if there is a call in these."""
        if self._call and self._call.was_spoken:
            return False
        call, _ = likeliest_call(self._focus, guesses, self._pauses, self._settled - ONSET)
        if call:
            self._call = call
            self._begin(call.start - LEAD_IN)
        return bool(call)

    def _decide(self, guesses: list[Guess], *, paused: bool) -> Decision:
        if not (call := self._call):
            return self._judge.overheard(self._focus, guesses, self._settled - ONSET)
        if call.was_spoken:
            return self._judge.addressed(self._focus, guesses, call, paused=paused)
        if not is_near(self._buffer, call.start, self._buffer.now, self._caller):
            return Decision()
        since = max(call.start - LEAD_IN, self._settled)
        return self._judge.addressed(self._focus, guesses, Call(since, since), paused=paused)

    def _settle(self, decision: Decision) -> list[Hearing]:
        hearing, self._decision, self._call = decision.hearing, None, None
        is_an_answer = isinstance(hearing, Heard) and hearing.command.name == "answer"
        if not hearing or (is_an_answer and decision.start < self._answers_from - LEAD_IN):
            return []
        if isinstance(hearing, Woken):
            self._caller = self._buffer.peak(decision.start, decision.end)
        self._settled = self.last_command_ended = decision.end
        return [hearing]
