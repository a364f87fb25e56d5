"""Listening while a button is held, when any command may be said and any sound recorded."""

from dataclasses import dataclass, replace
from itertools import pairwise

from companion.events import Heard, HoldEnded, Woken
from companion.game_api.free_text import LONGEST_CLIP
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.calls import Call
from companion.hearing.decision import Judge
from companion.hearing.decoders import Decoders
from companion.hearing.listening import Listen
from companion.hearing.pauses import ECHO, Timed, said_after, texts
from companion.hearing.voice_activity import is_near, voiced_span
from companion.phrases.focus import Focus
from drivers.sound import Sound

# Seconds.
EARLY = 0.3  # people start to speak as they reach for the button
TALK_BEFORE = (0.9, 0.6, 0.3, 0.0)  # before even that; a voice between each two of these is talk
OWN_VOICE = 0.24  # the most that a hold keeps from before a press cut the companion off
MARGIN = 0.3  # kept either side of the speech, for its soft ends


@dataclass
class _Hold:
    pressed: float
    start: float
    listen: Listen | None = None
    shared: bool = False  # another button was held too, so the speaker may be somebody else


class Holds:
    def __init__(self, buffer: AudioBuffer, decoders: Decoders, judge: Judge) -> None:
        self._buffer, self._decoders, self._judge = buffer, decoders, judge
        self._holds: dict[int, _Hold] = {}
        self._spoke_until = float("-inf")
        self._settled = 0.0  # a command before this has been acted on already

    @property
    def listening(self) -> bool:
        """A stuck button does not keep the table from being heard."""
        return any(self._buffer.now < hold.start + LONGEST_CLIP for hold in self._holds.values())

    def has(self, button: int) -> bool:
        return button in self._holds

    def begin(self, button: int, seconds_ago: float, settled: float) -> None:
        self.start_over()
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
        self.start_over()
        for hold in self._holds.values():
            self._leave_out_own_voice(hold)

    def step(self, focus: Focus) -> None:
        """Decode a lone hold as it goes. There is not the memory for a decoder each."""
        if len(self._holds) == 1:
            (hold,) = self._holds.values()
            # Until there is a voice, nothing shows how far to turn the sound up.
            if hold.listen or is_near(self._buffer, hold.start, self._buffer.now):
                self._listen_to(hold, focus).keep_up()

    def make_way(self) -> None:
        """The table needs the decoder back, though a button is still down."""
        for hold in self._holds.values():
            if hold.listen:
                hold.listen.finish(hold.start + LONGEST_CLIP)

    def start_over(self) -> None:
        """Each hold will be decoded afresh."""
        for hold in self._holds.values():
            if hold.listen:
                hold.listen.abandon()
                hold.listen = None

    def end(self, button: int, focus: Focus) -> HoldEnded:
        if not (hold := self._holds.pop(button, None)):
            return HoldEnded(button)
        buffer = self._buffer
        end = min(buffer.now, hold.start + LONGEST_CLIP)
        guesses = self._listen_to(hold, focus).finish(end)
        start = self._end_of_talk(hold, guesses[0].words) or hold.start
        if not (voiced := voiced_span(buffer, start, end)):
            return HoldEnded(button)
        first, last = max(start, voiced[0] - MARGIN), min(end, voiced[1] + MARGIN)
        since = max(start, self._settled)  # what came before was heard through another button
        meant = self._judge.addressed(focus, guesses, Call(since, since)).hearing
        if isinstance(meant, Heard):
            self._settled, meant = last, replace(meant, sure=meant.sure and not hold.shared)
        was_spoken = guesses[0].words or is_near(buffer, first, last)
        speech = Sound(buffer.sound(first, last)).trimmed() if was_spoken else None
        text = " ".join(texts(said_after(start, guesses[0].words))).replace("[unk]", "").strip()
        return HoldEnded.over(button, None if isinstance(meant, Woken) else meant, speech, text)

    def _end_of_talk(self, hold: _Hold, words: Timed) -> float | None:
        """Words before the press are no early start, if the table had been talking all along."""
        moments = [hold.start - before for before in TALK_BEFORE]
        was_talk = all(is_near(self._buffer, *stretch) for stretch in pairwise(moments))
        if not was_talk or self._spoke_until > moments[0]:
            return None
        return max((word.end for word in words if word.end <= hold.pressed + ECHO), default=None)

    def _listen_to(self, hold: _Hold, focus: Focus) -> Listen:
        if not hold.listen:
            decoder = self._decoders.use(focus, addressed=True)
            hold.listen = Listen(decoder, self._buffer, hold.start)
        return hold.listen

    def _leave_out_own_voice(self, hold: _Hold) -> None:
        if self._spoke_until > hold.start:
            after_press = max(hold.pressed, self._spoke_until - OWN_VOICE)
            hold.start = max(hold.start, min(self._spoke_until, after_press))
