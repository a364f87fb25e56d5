"""Listening while a button is held, when any command may be said and any sound recorded."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from companion.events import Heard, HoldEnded, NotUnderstood
from companion.game_api.free_text import LONGEST_CLIP
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.candidates import CandidateFinder, said_after
from companion.hearing.decoders import Decoders
from companion.hearing.decoding import Decoding
from companion.hearing.faces import throw_in
from companion.hearing.judge import Judge
from companion.hearing.own_words import meaning_of, transcript
from companion.hearing.pauses import ECHO, Pauses, Timed
from companion.hearing.replay import Replay
from companion.hearing.voice_activity import is_near, voiced_span
from companion.phrases.focus import Focus
from drivers.recogniser import Guess
from drivers.sound import Sound

# Seconds.
EARLY = 0.3  # people start to speak as they reach for the button
TALK_BEFORE = (0.9, 0.6, 0.3, 0.0)  # before even that; a voice between each two of these is talk
OWN_VOICE = 0.24  # the most that a hold keeps from before a press cut the companion off
MARGIN = 0.3  # kept either side of the speech, for its soft ends
LONGEST_COMMAND = 6.0  # longer speech gets no second listen, as it is most likely a recording

# A command with less margin than this is unsure, so it is asked about or else kept as a clip.
# Less obeys more mumbled commands, and takes "brave" for "raise".
CLEAR_OF_TALK = 2.0
CLEAR_OF_A_CLIP = 6.5


@dataclass
class _Hold:
    pressed: float
    start: float
    decoding: Decoding | None = None
    shared: bool = False  # another button was held too, so the speaker may be somebody else


class Holds:
    def __init__(self, tape: AudioBuffer, decoders: Decoders, judge: Judge) -> None:
        self._buffer, self._decoders, self._judge = tape, decoders, judge
        self._holds: dict[int, _Hold] = {}
        self._spoke_until = float("-inf")
        self._settled = 0.0  # a command before this has been acted on already

    @property
    def listening(self) -> bool:
        """A stuck button does not keep the table from being heard."""
        return any(self._buffer.now < hold.start + LONGEST_CLIP for hold in self._holds.values())

    def begin(self, button: int, seconds_ago: float, settled: float) -> None:
        self._drop_decoding()
        self._holds.pop(button, None)
        self._settled = max(self._settled, settled)
        pressed = self._buffer.now - seconds_ago
        hold = _Hold(pressed, max(pressed - EARLY, self._settled), shared=self.listening)
        for other in self._holds.values():
            other.shared = True
        self._holds[button] = hold
        self._leave_out_own_voice(hold)

    def companion_spoke(self) -> None:
        """The buffer's latest frame has the companion's own voice in it."""
        self._spoke_until = self._buffer.now
        self._drop_decoding()
        for hold in self._holds.values():
            self._leave_out_own_voice(hold)

    def step(self, focus: Focus) -> None:
        """Decode a lone hold as it goes. There is not the memory for a decoder each."""
        if len(self._holds) == 1 and self.listening:
            (hold,) = self._holds.values()
            self._decoding_of(hold, focus).keep_up()

    def refocus(self) -> None:
        self._drop_decoding()

    def end(self, button: int, focus: Focus) -> HoldEnded:
        if not (hold := self._holds.pop(button, None)):
            return HoldEnded(button)
        tape = self._buffer
        end = min(tape.now, hold.start + LONGEST_CLIP)
        if not (voiced := voiced_span(tape, hold.start, end)):
            if hold.decoding:
                hold.decoding.abandon()
            return HoldEnded(button)
        first, last = max(hold.start, voiced[0] - MARGIN), min(end, voiced[1] + MARGIN)
        guesses = self._decoding_of(hold, focus).finish(end)
        if talk_ended := self._end_of_talk(hold, guesses[0].words):
            first = min(max(first, talk_ended), last)
            guesses = [said_after(talk_ended, guess) for guess in guesses]
        replay = Replay(self._decoders, tape, focus)
        heard, is_exact = self._meaning(replay, guesses, first, last)
        if isinstance(heard, Heard):
            self._settled, heard = last, replace(heard, sure=heard.sure and not hold.shared)
        speech = Sound(tape.sound(first, last)).trimmed() if heard or guesses[0].words else None
        may_be_kept = speech and focus.may_record and not is_exact
        words = transcript(replay, first, last) if may_be_kept else ""
        return HoldEnded.over(button, heard, speech, words)

    def _end_of_talk(self, hold: _Hold, words: Timed) -> float | None:
        """Words before the press are no early start, if the table had been talking all along."""
        moments = [hold.start - before for before in TALK_BEFORE]
        was_talk = all(is_near(self._buffer, *stretch) for stretch in pairwise(moments))
        if not was_talk or self._spoke_until > moments[0]:
            return None
        return max((word.end for word in words if word.end <= hold.pressed + ECHO), default=None)

    def _meaning(
        self, replay: Replay, guesses: list[Guess], first: float, last: float
    ) -> tuple[Heard | NotUnderstood | None, bool]:
        """And whether it is plainly an exact phrase."""
        focus, finder = replay.focus, CandidateFinder(replay.focus, self._buffer, self._settled)
        if not (words := finder.unsettled(guesses[0].words)) and guesses[0].words:
            return None, False  # it was heard through another button
        if throw := self._throw(replay, finder, words, first):
            return throw, True

        @cache
        def again() -> list[Guess] | None:
            return replay.as_addressed(first, last) if last - first < LONGEST_COMMAND else None

        verdict = self._judge.decide(finder.held, guesses, lambda _: again())
        exact = None
        if verdict:
            clear = verdict.margin >= (CLEAR_OF_A_CLIP if focus.recording else CLEAR_OF_TALK)
            if isinstance(found := verdict.reading.hearing(verdict.sure and clear), Heard):
                exact = found
            if exact and exact.sure and (verdict.is_best_guess or verdict.reading.fills_the_throw):
                return exact, True
        if exact and verdict and verdict.is_best_guess and focus.recording:
            return exact, False  # the wordings would only make a name likelier to be taken for it
        if not (words and is_near(self._buffer, first, last)):
            return exact, False
        expects_other = focus.answers or focus.recording
        second = replay.as_own_words(first, last) if expects_other else again() or guesses
        return meaning_of(replay, guesses, second), False

    def _throw(
        self, replay: Replay, finder: CandidateFinder, words: Timed, first: float
    ) -> Heard | None:
        if (exact := finder.held(words)) and not exact.is_answer:
            return None
        near = Pauses(self._buffer).near(words)
        throw = throw_in(replay, self._judge, near, first, addressed=True)
        heard = throw and throw.reading.hearing(throw.sure)
        return heard if isinstance(heard, Heard) else None

    def _decoding_of(self, hold: _Hold, focus: Focus) -> Decoding:
        hold.decoding = hold.decoding or Decoding(
            self._decoders.use(focus, held=True), self._buffer, hold.start
        )
        return hold.decoding

    def _leave_out_own_voice(self, hold: _Hold) -> None:
        if self._spoke_until > hold.start:
            after_press = max(hold.pressed, self._spoke_until - OWN_VOICE)
            hold.start = max(hold.start, min(self._spoke_until, after_press))

    def _drop_decoding(self) -> None:
        for hold in self._holds.values():
            if hold.decoding:
                hold.decoding.abandon()
                hold.decoding = None
