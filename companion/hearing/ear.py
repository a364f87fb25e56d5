"""Follows the microphone, and reports what was meant for the companion.

Its only clock is the sound that it is given, so a recording is heard just as a table would be.
"""

import numpy as np

from companion.events import Hearing, HoldEnded
from companion.hearing.audio_buffer import FRAME_SAMPLES, AudioBuffer, frames_in
from companion.hearing.decoders import Decoders
from companion.hearing.hands_free import HandsFree
from companion.hearing.holds import Holds
from companion.hearing.judge import Judge
from companion.phrases.focus import Focus
from drivers.recogniser import Recogniser
from drivers.sound import Samples

# Seconds.
OWN_ECHO = 0.12  # after it has spoken, in which no command begins; more would lose quick answers
AFTER_A_GAP = 0.3  # likewise after sound was lost, as the pause before a command may have been
LAST_PAUSE = 1.5  # longer than any pause that it waits for

_SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


class Ear:
    """Not for two threads at once; a `Listener` is."""

    def __init__(self, recogniser: Recogniser, sensitivity: int = 3) -> None:
        self._buffer = AudioBuffer()
        self._decoders = Decoders(recogniser)
        self._judge = Judge(sensitivity)
        self._table = HandsFree(self._buffer, self._decoders, self._judge)
        self._holds = Holds(self._buffer, self._decoders, self._judge)
        self._focus: Focus | None = None
        self._spare = _SILENCE[:0]
        self._deaf = False

    def attend(self, focus: Focus) -> None:
        """Listen for this from now on. Until it is first called, nothing is heard."""
        if focus != self._focus:
            self._focus = focus
            self._holds.refocus()
            self._table.attend(focus)

    def hear(self, samples: Samples) -> list[Hearing]:
        """Take the next 16 kHz sound, in blocks of any size."""
        samples = np.concatenate([self._spare, samples])
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._spare = samples[whole:]
        heard: list[Hearing] = []
        for frame in samples[:whole].reshape(-1, FRAME_SAMPLES):
            self._buffer.add(frame, of_the_room=not self._deaf)
            heard += self._step()
        return heard

    def finish(self) -> list[Hearing]:
        """A recording has ended, as if the room fell silent. Another may follow."""
        heard: list[Hearing] = []
        for _ in range(frames_in(LAST_PAUSE)):
            self._buffer.add(_SILENCE, of_the_room=False)
            heard += self._step()
        self._buffer.leave_room()
        return heard

    def skip(self) -> None:
        """Some sound was lost here, so what came before and after are not one utterance."""
        self._table.restart(AFTER_A_GAP)

    def deafen(self) -> None:
        """The companion is speaking. Its sound is still kept, to show whether a pause followed."""
        self._deaf = True
        self._table.restart()

    def undeafen(self) -> None:
        if self._deaf:
            self._deaf = False
            self._table.restart(OWN_ECHO)

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        self._holds.begin(button, seconds_ago, self._table.last_command_ended)
        self._table.restart()

    def end_hold(self, button: int) -> list[Hearing]:
        """Always gives one `HoldEnded`."""
        if self._holds.listening:
            self._table.restart()
        return [self._holds.end(button, self._focus) if self._focus else HoldEnded(button)]

    def _step(self) -> list[Hearing]:
        if self._deaf:
            self._holds.companion_spoke()
        elif self._focus and self._holds.listening:
            self._holds.step(self._focus)
        elif self._focus:
            return self._table.step()
        return []
