"""Notices, by loudness alone, when somebody starts to speak and when they pause."""

from companion.hearing.audio_buffer import FRAME, AudioBuffer, frames_in

# Decibels. Lower hears a softer voice, and spends more CPU on decoding the background.
ABOVE_BACKGROUND = 7.0
WORTH_DECODING = 10.0  # what a voice must reach at some point, as a murmur seldom does
UNDER_ECHO = 27.0  # and no further below its own echo than this, which cancelling leaves of it
FAINTEST = 12.0  # below this, a microphone is giving only its own hiss
# A voice has stopped when it falls this far below its peak. More waits on echoes and on other
# people's murmur; less takes a soft last word for the pause.
FALL = 17.0
PEAK_SECONDS = 1.5
# Seconds of quiet that end an utterance; every reply waits for them. Where a voice is less than
# CLEAR above the background its soft words sink into it, and look like a pause for longer.
PAUSE = 0.27
PAUSE_IN_NOISE = 0.54
CLEAR = 18.0
# A voice at the table is this far above the background for this long. A murmur seldom is.
NEAR, NEAR_FOR = 11.0, 0.12
LIKE_THE_CALLER = 8.0  # after the wake word, a voice is near if it is within this much of that
RISE = 0.72  # seconds of murmur that are decoded before a voice becomes clear
SHORTEST_WORD = 0.11  # seconds; less sound than this is a knock, or the click of a button


class VoiceActivity:
    def __init__(self, buffer: AudioBuffer) -> None:
        self._buffer = buffer
        self.began = self.last_heard = 0.0
        self._peak = 0.0

    @property
    def paused(self) -> bool:
        pause = PAUSE if self._peak - self._buffer.background >= CLEAR else PAUSE_IN_NOISE
        return self._buffer.has_reached(self.last_heard + pause)

    @property
    def is_clear(self) -> bool:
        buffer = self._buffer
        return buffer.level >= max(buffer.background + WORTH_DECODING, buffer.echo - UNDER_ECHO)

    def follow(self) -> bool:
        """Take in the buffer's latest frame. True if there is a voice in it."""
        buffer = self._buffer
        if buffer.level < _threshold(buffer, self._peak):
            return False
        self.began = buffer.now if self.paused else max(self.began, buffer.now - RISE)
        self.last_heard = buffer.now
        self._peak = buffer.peak(buffer.now - PEAK_SECONDS, buffer.now)
        return True

    def forget(self) -> None:
        """That speaker has finished, and the next may be much softer."""
        self._peak = 0.0


def voiced_span(buffer: AudioBuffer, start: float, end: float) -> tuple[float, float] | None:
    """From the first to the last sound of the loudest voice in this stretch, if it has one."""
    start, levels = buffer.nearest(start), buffer.levels(start, end)
    least = _threshold(buffer, max(levels, default=0.0))
    voiced = [start + n * FRAME for n, level in enumerate(levels) if level >= least]
    return (voiced[0], voiced[-1] + FRAME) if len(voiced) * FRAME >= SHORTEST_WORD else None


def is_near(buffer: AudioBuffer, start: float, end: float, caller: float = 0.0) -> bool:
    """Whether somebody at the table spoke in this stretch, and not just the room."""
    levels = sorted(buffer.levels(start, end), reverse=True)[: frames_in(NEAR_FOR)]
    like_the_caller = min(caller - LIKE_THE_CALLER, buffer.background + CLEAR)
    return bool(levels) and levels[-1] >= max(FAINTEST, buffer.background + NEAR, like_the_caller)


def _threshold(buffer: AudioBuffer, peak: float) -> float:
    return max(FAINTEST, buffer.background + ABOVE_BACKGROUND, peak - FALL)
