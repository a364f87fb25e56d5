"""Follows the microphone, and reports what was meant for the companion.

Its only clock is the sound that it is given, so a recording is heard just as a table would be.
"""

from dataclasses import replace

import numpy as np

from companion.events import Hearing, HoldEnded
from companion.hearing.audio_buffer import FRAME_SAMPLES, AudioBuffer, frames_in
from companion.hearing.decision import Judge
from companion.hearing.decoders import Decoders
from companion.hearing.echo import Canceller, Frame
from companion.hearing.holds import Holds
from companion.hearing.long_talk import LongTalk
from companion.hearing.rough_transcripts import dictation, transcribed
from companion.hearing.table import Table
from companion.phrases.focus import Focus
from drivers.recogniser import Recogniser
from drivers.sound import Samples
from drivers.speaker import Played

# Seconds.
OWN_ECHO = 0.12  # after it has spoken, in which no command begins; more would lose quick answers
AFTER_A_GAP = 0.3  # likewise after sound was lost, as the pause before a command may have been
LAST_PAUSE = 1.5  # longer than any pause that it waits for

_SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


class Ear:
    """Not for two threads at once; a `Listener` is. A `live` one makes its grammars ahead."""

    def __init__(self, recogniser: Recogniser, sensitivity: int = 3, *, live: bool = False) -> None:
        self._buffer = AudioBuffer()
        self._decoders = Decoders(recogniser, live=live)
        self._judge = Judge(recogniser, self._buffer, sensitivity)
        self._table = Table(self._buffer, self._decoders, self._judge)
        self._holds = Holds(self._buffer, self._decoders, self._judge)
        self._focus: Focus | None = None
        self._spare = _SILENCE[:0]
        self._speaking = False
        self._canceller: Canceller | None = None
        self._long_talk: LongTalk | None = None

    def attend(self, focus: Focus) -> None:
        """Listen for this from now on. Until it is first called, nothing is heard."""
        if focus != self._focus:
            if self._focus and self._focus.phrasebook is not focus.phrasebook:
                self._holds.start_over()
            self._focus = focus
            self._table.attend(focus)
            if focus.may_record:
                self._decoders.keep_ready(dictation, focus)
            else:
                self._decoders.drop(dictation)  # as it takes 10 MB

    def hear(self, samples: Samples) -> list[Hearing]:
        """Take the next 16 kHz sound, in blocks of any size."""
        samples = np.concatenate([self._spare, samples])
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._spare = samples[whole:]
        heard: list[Hearing] = []
        for frame in samples[:whole].reshape(-1, FRAME_SAMPLES):
            heard += self._take(self._sifted(self._without_echo(frame)))
        return heard

    def finish(self) -> list[Hearing]:
        """A recording has ended, as if the room fell silent. Another may follow."""
        heard = self._take(self._held_back())
        for _ in range(frames_in(LAST_PAUSE)):
            self._buffer.add(_SILENCE, of_the_room=False)
            heard += self._step(self._as_it_is(_SILENCE))
        self._buffer.leave_room()
        return heard

    def skip(self) -> None:
        """Some sound was lost here, so what came before and after are not one utterance."""
        self._catch_up()
        self._table.restart(AFTER_A_GAP)
        if self._canceller:
            self._canceller.lose_place()

    def deafen(self) -> None:
        """The companion is speaking. It hears only while it can cancel what is being `played`."""
        self._speaking = True

    def undeafen(self) -> None:
        self._speaking = False

    def played(self, played: Played) -> None:
        self._canceller = self._canceller or Canceller()
        self._canceller.played(played)

    def shed_long_talk(self, shedding: bool) -> list[Hearing]:
        """For a machine that cannot keep up: only short speech between pauses is decoded."""
        held = self._long_talk.release() if self._long_talk else []
        self._long_talk = LongTalk() if shedding else None
        return self._take(held)

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        self._catch_up()
        self._holds.begin(button, seconds_ago, self._table.last_command_ended)
        self._table.restart()

    def end_hold(self, button: int) -> list[Hearing]:
        """Always gives one `HoldEnded`."""
        if self._holds.has(button):
            self._catch_up()
            self._table.restart()
        if not self._focus:
            return [HoldEnded(button)]
        return [transcribed(self._holds.end(button, self._focus), self._focus, self._decoders)]

    def _as_it_is(self, samples: Samples) -> Frame:
        return Frame(samples, self._speaking, usable=not self._speaking)

    def _without_echo(self, samples: Samples) -> list[Frame]:
        if self._canceller:
            return self._canceller.hear(samples, self._speaking)
        return [self._as_it_is(samples)]

    def _sifted(self, frames: list[Frame]) -> list[Frame]:
        if not self._long_talk or self._holds.listening:
            return frames
        return [ready for frame in frames for ready in self._long_talk.sift(frame)]

    def _held_back(self) -> list[Frame]:
        parts = (self._long_talk, self._canceller)
        return [frame for part in parts if part for frame in part.release()]

    def _catch_up(self) -> None:
        """Bring the buffer up to the present, where any hands-free command is being cut short."""
        self._take([replace(frame, usable=False) for frame in self._held_back()])

    def _take(self, frames: list[Frame]) -> list[Hearing]:
        heard: list[Hearing] = []
        for frame in frames:
            self._buffer.add(frame.samples, of_the_room=frame.of_the_room, echo=frame.echo)
            heard += self._step(frame)
        return heard

    def _step(self, frame: Frame) -> list[Hearing]:
        if frame.speaking:
            self._holds.companion_spoke()
        if not frame.usable:
            self._table.restart(OWN_ECHO)
        if self._focus and self._holds.listening:
            if not frame.speaking:
                self._holds.step(self._focus)
        elif self._focus and frame.usable:
            self._holds.make_way()
            return [transcribed(each, self._focus, self._decoders) for each in self._table.step()]
        return []
