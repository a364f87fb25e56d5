"""Follows the microphone while the companion speaks, and says of each frame if it can be used."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from companion.hearing.audio_buffer import FRAME_SAMPLES, frames_in, level_of
from companion.hearing.echo.delay import Delay, find_delay
from companion.hearing.echo.playback import Playback
from companion.hearing.echo.room import HEAD_START, PARTS, Room
from companion.hearing.echo.spectra import TINY, Wave, spectrum_of
from companion.hearing.echo.suppressor import Suppressor
from companion.hearing.echo.trust import Trust
from drivers.sound import FULL_SCALE, HEARING_RATE, Samples
from drivers.speaker import Played

# Frames.
PATIENCE = frames_in(1.35)  # held back at the start of a reply, while its delay is looked for
SEARCH_EVERY, SEARCH_AFRESH_EVERY = 4, 8  # a search of every delay costs four times as much
SEARCHED = frames_in(0.45)  # after a jump; more would mostly match the delay before it
AFTER_A_JUMP = frames_in(0.5)  # held back likewise, so that a command can outlast a gap in the echo
STEADY = frames_in(0.45)  # cancelled since the last such wait, as a little echo precedes each
BEFORE = 8  # searched too, as the sound may come back before the news that it began
LOST_AFTER = frames_in(3.0)  # of its own sound uncancelled, before the room is learned afresh

# Samples. The sound can seem to come back early, as the news that it has begun takes time too.
ANY_DELAY = range(-HEARING_RATE // 4, 5 * HEARING_RATE // 2)
NEAR_THE_LAST = 2 * HEARING_RATE // 5  # either way, in a room that it knows

AUDIBLE = 100  # the least root mean square of a frame that counts as playing
CLIPPED = 0.99 * FULL_SCALE
JUMP = 0.5  # samples; a smaller change of delay is followed as drift

_NO_ROOM = np.eye(1, HEAD_START + 1, HEAD_START)[0]  # the response to look for at first


@dataclass(frozen=True)
class Frame:
    samples: Samples
    speaking: bool = False
    usable: bool = True  # for hands-free commands; it holds none of the companion's own voice
    echo: float = 0.0  # the level of what was taken out

    @property
    def of_the_room(self) -> bool:
        return self.usable or not self.speaking


class Canceller:
    """Frames come out in order, but some late. While the companion is silent, it does nothing."""

    def __init__(self) -> None:
        self._playback, self._delay, self._room = Playback(), Delay(), Room()
        self._suppressor, self._trust = Suppressor(), Trust()
        self._heard = deque([np.zeros(FRAME_SAMPLES, np.int16)] * 2, maxlen=PATIENCE + BEFORE)
        self._now = 0  # samples
        self._waiting: list[Frame] = []
        self._in_suppressor: Frame | None = None
        self._at_work = self._placed = self._knows_room = False
        self._patience = self._failing = self._steady = 0  # frames

    @property
    def echoless(self) -> bool:
        return self._trust.echoless

    @property
    def works(self) -> bool:
        return self._trust.echoless or self._trust.cancels

    def played(self, played: Played) -> None:
        if self._playback.add(played, self._now):
            self._placed, self._patience = False, 0 if self.echoless else PATIENCE

    def lose_place(self) -> None:
        """Some of the microphone's sound was lost, so what is playing cannot be lined up."""
        self._playback.forget()
        self._placed, self._patience = False, 0

    def hear(self, samples: Samples, speaking: bool) -> list[Frame]:
        if speaking and not self._at_work:
            self._begin()
        self._heard.append(samples)
        self._now += FRAME_SAMPLES
        if not self._at_work:
            return [Frame(samples)]
        self._waiting.append(Frame(samples, speaking))
        every = SEARCH_EVERY if self._knows_room else SEARCH_AFRESH_EVERY
        if self._now // FRAME_SAMPLES % every == 0 and self._in_doubt:
            self._search()
        if not speaking and self._now > self._echo_ends + PARTS * FRAME_SAMPLES:
            self._at_work = False
            return [*self.release(), *self._suppressed(None, *np.zeros((2, FRAME_SAMPLES)))]
        return self._work_through() if len(self._waiting) >= self._patience else []

    def release(self) -> list[Frame]:
        """Whatever is being held back for its delay to be found."""
        out: list[Frame] = []
        while self._waiting:
            out += self._work_through()
        return out

    def _work_through(self) -> list[Frame]:
        """Stops where the delay seems to have jumped."""
        out, self._patience = list[Frame](), 0
        while self._waiting and not self._patience:
            if (ready := self._cancel(self._waiting[0], self._first_waiting)) is None:
                self._patience = AFTER_A_JUMP
                self._rewind()
            else:
                out += ready
                del self._waiting[0]
        return out

    @property
    def _first_waiting(self) -> int:
        return self._now - len(self._waiting) * FRAME_SAMPLES

    @property
    def _echo_ends(self) -> float:
        delay = ANY_DELAY.stop if self._trust.awaits_an_echo else self._delay.samples
        return self._playback.end + delay

    @property
    def _in_doubt(self) -> bool:
        if self.echoless:  # searching a quiet room would be most of a slow machine's work
            return self._trust.has_heard_a_sound(within=SEARCH_AFRESH_EVERY)
        return not self._placed or bool(self._failing or self._patience)

    def _begin(self) -> None:
        self._at_work = True
        before = [samples.astype(float) for samples in self._heard]
        self._suppressor.begin(before)
        for wave in before[2:]:
            self._trust.note_background(spectrum_of(wave))

    def _search(self) -> None:
        frames, response, within = len(self._heard), _NO_ROOM, ANY_DELAY
        if self._knows_room:
            frames = SEARCHED if self._placed else max(len(self._waiting) + BEFORE, SEARCHED)
            response, last = self._room.response, round(self._delay.samples)
            within = range(last - NEAR_THE_LAST, last + NEAR_THE_LAST)
        heard = np.concatenate(list(self._heard)[-frames:]).astype(float)
        start = self._now - len(heard)
        if (delay := find_delay(heard, start, self._playback, response, within)) is None:
            return
        # The match is for where the sound was loudest, and the delay drifts.
        power = self._playback.between(start - round(delay), self._now - round(delay)) ** 2 + TINY
        loudest = start + float(np.average(np.arange(len(power)), weights=power))
        delay += self._delay.drift * (self._first_waiting - loudest)
        # Only a gap is waited for. A small jump means that something has moved.
        least_jump = JUMP if self._knows_room and not self._patience else HEAD_START / 2
        if self._placed and abs(delay - self._delay.samples) < least_jump:
            return
        if not self._knows_room:
            self._room.start_afresh(float(heard @ heard / power.sum()))
            self._trust.found_an_echo()
            self._delay = Delay()  # a drift that was learned while failing is likely to be wrong
        self._placed, self._patience = True, 0
        self._delay.found(delay)
        self._trust.realigned()
        self._rewind()

    def _rewind(self) -> None:
        """Tell the room what was played just before the first frame that is waiting."""
        past = (PARTS + 1) * FRAME_SAMPLES
        self._room.recall(self._playback.at(self._delay.places(self._first_waiting - past, past)))

    def _cancel(self, frame: Frame, start: int) -> list[Frame] | None:
        """None if the frame had better wait for a search."""
        heard = frame.samples.astype(float)
        played = self._playback.at(self._delay.places(start, FRAME_SAMPLES))
        playing = bool(played.std() > AUDIBLE)
        echo = self._room.echo_of(played) if self._placed else np.zeros(FRAME_SAMPLES)
        echo = np.where(np.abs(heard) < CLIPPED, echo, heard)  # nothing is known of the rest there
        whole, left = spectrum_of(heard), spectrum_of(heard - echo)
        self._trust.weigh(whole, left if self._placed else None, playing)
        leak = self._trust.leak if self._placed else 0
        if leak and self._steady >= STEADY:
            self._steady = 0
            return None
        if self._placed:
            if leak and self._failing > SEARCHED:  # so it is no jump, and something has moved
                self._room.doubt(min(leak, 1))
            self._room.learn(left)
            self._delay.follow(whole - left, left, self._room.unexplained)
        cancelled = self._placed and self._trust.cancels and not leak
        if self.echoless:
            cancelled, echo = False, np.zeros(FRAME_SAMPLES)
        clear = cancelled or self.echoless
        self._failing = 0 if clear else self._failing + playing
        self._steady = self._steady + 1 if cancelled else 0
        if cancelled:
            self._knows_room = True
        elif self._failing > LOST_AFTER:
            self._knows_room = False
        over = not frame.speaking and start >= self._echo_ends
        frame = replace(frame, usable=clear or over, echo=level_of(echo))
        return self._suppressed(frame, heard - echo, echo)

    def _suppressed(self, frame: Frame | None, left: Wave, echo: Wave) -> list[Frame]:
        wave = self._suppressor.take(left, echo).round().clip(-FULL_SCALE, FULL_SCALE - 1)
        before, self._in_suppressor = self._in_suppressor, frame
        return [replace(before, samples=wave.astype(np.int16))] if before else []
