"""For a machine that cannot keep up: leaves long talk undecoded, as that is most of the work.

Whether speech is short enough for a command is known only when it ends, so it is held until then.
"""

from dataclasses import replace

from companion.hearing.audio_buffer import AudioBuffer, frames_in
from companion.hearing.echo import Frame
from companion.hearing.voice_activity import VoiceActivity

LONGEST_COMMAND = frames_in(3.6)  # longer keeps more of what is said to it, and saves less
END_OF_TALK = frames_in(0.33)  # a shorter pause is a comma
CLOSING_PAUSE = frames_in(0.75)  # enough to decide on a command that could have gone on


class LongTalk:
    def __init__(self) -> None:
        self._buffer = AudioBuffer()
        self._voices = VoiceActivity(self._buffer)
        self._held: list[Frame] = []
        self._quiet = 0  # frames
        self._running_on = False

    def sift(self, frame: Frame) -> list[Frame]:
        """The frames that are now ready, with those of long talk marked as of no use."""
        self._buffer.add(frame.samples, of_the_room=frame.of_the_room)
        self._quiet = 0 if self._voices.follow() else self._quiet + 1
        self._held.append(frame)
        self._running_on |= len(self._held) - self._quiet > LONGEST_COMMAND
        if self._running_on:
            self._running_on = self._quiet < END_OF_TALK or not self._voices.paused
            return [replace(frame, usable=False) for frame in self.release()]
        if self._quiet < CLOSING_PAUSE and self._quiet < len(self._held):
            return []
        if self._voices.paused:
            self._voices.forget()
        return self.release()

    def release(self) -> list[Frame]:
        held, self._held = self._held, []
        return held
