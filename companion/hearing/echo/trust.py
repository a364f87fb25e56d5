"""Whether what is left, once the echo is taken out, can be taken for the table's own sound."""

from collections import deque
from statistics import fmean

import numpy as np

from companion.hearing.echo.spectra import BAND, BINS, TINY, VOICE, Spectrum, in_bands, power_of

# A frame is clean if this little of its echo's power is left, or no more than this many times the
# background. A player spoils some frames, so trust is won by MOST and lost only at FEW.
LITTLE, MURMUR = 1 / 16, 8.0
MOST, FEW = 0.7, 0.1
# Frames of its own sound. An echo that cannot be found may only be late, so that takes longer.
TO_TRUST, TO_BE_SURE = 20, 100
PROOF = 5  # loud frames that an echo must explain, as a player can match what is played by chance
HISS = 1e6  # the power of a frame that is too faint to hold words
BACKGROUND_FRAMES, BACKGROUND_SHARE = 250, 0.1
# What is left is the echo itself, and no player, if this share of it rises and falls with the echo.
LEAKING = 0.3
BY_CHANCE, LASTING = 3, 10  # frames of that which mean nothing, and which forfeit trust
MEMORY = 0.85  # of that share, from one frame to the next; less is fooled by chance


class Trust:
    def __init__(self) -> None:
        self.echoless = False  # the microphone does not hear the speaker, as in a speakerphone
        self.cancels = False
        self._quiet: deque[bool] = deque(maxlen=TO_BE_SURE)
        self._clean: deque[bool] = deque(maxlen=TO_BE_SURE)
        self._levels: deque[float] = deque(maxlen=BACKGROUND_FRAMES)
        self._echo = np.zeros(BINS // BAND)
        self._explained = 0  # frames, since an echo was found
        self._has_had_an_echo = False
        self.realigned()

    @property
    def awaits_an_echo(self) -> bool:
        """Nothing that was played has been heard, but it is too soon to say that nothing will."""
        return not (self._has_had_an_echo or self.echoless) and fmean(self._quiet or [1]) >= MOST

    def has_heard_a_sound(self, within: int) -> bool:
        """Whether it was louder than the room in any of the last few frames of its own sound."""
        return not all(list(self._quiet)[-within:])

    def realigned(self) -> None:
        self._shared_real, self._shared_imag = np.zeros((2, BINS // BAND))
        self._left, self._leaked_for = 0.0, 0
        self.leak = 0.0  # the share of the echo that is getting through, if that is not a little

    def found_an_echo(self) -> None:
        self._withdraw()
        self._explained, self._has_had_an_echo = 0, True

    def note_background(self, heard: Spectrum) -> None:
        self._levels.append(_level(heard))

    def weigh(self, heard: Spectrum, left: Spectrum | None, playing: bool) -> None:
        """`left` is None while the echo's delay is not known."""
        self.note_background(heard if left is None else left)
        if left is not None:
            self._watch_for_a_leak(heard, left)
        if not playing:
            return
        background = sorted(self._levels)[int(len(self._levels) * BACKGROUND_SHARE)]
        murmur = max(MURMUR * background, HISS)
        self._quiet.append(_level(heard) < murmur)
        self.echoless = _verdict(self._quiet, TO_BE_SURE, self.echoless)
        if left is not None:
            self._clean.append(_level(left) < max(LITTLE * _level(heard), murmur))
            self.cancels = _verdict(self._clean, TO_TRUST, self.cancels)
            self._explained += _level(heard) > max(4 * _level(left), murmur)
            if self._explained == PROOF:
                self._explained += 1
                self._quiet.clear()
                self.echoless = False

    def _withdraw(self) -> None:
        self._clean.clear()
        self.cancels = False

    def _watch_for_a_leak(self, heard: Spectrum, left: Spectrum) -> None:
        echo = heard - left
        shared = left * echo.conj()
        self._shared_real = MEMORY * self._shared_real + in_bands(shared.real)
        self._shared_imag = MEMORY * self._shared_imag + in_bands(shared.imag)
        self._echo = MEMORY * self._echo + in_bands(power_of(echo))
        self._left = MEMORY * self._left + float(power_of(left)[1:].sum())
        if _level(left) < LITTLE / 4 * _level(heard):  # whatever leaked is over
            self.realigned()
        leaked = ((self._shared_real**2 + self._shared_imag**2) / (self._echo + TINY)).sum()
        leaking = leaked > max(LEAKING * self._left, LITTLE / 2 * self._echo.sum(), HISS)
        self._leaked_for = self._leaked_for + 1 if leaking else 0
        self.leak = float(leaked / self._echo.sum()) if self._leaked_for > BY_CHANCE else 0.0
        if self._leaked_for > LASTING:
            self._withdraw()


def _level(spectrum: Spectrum) -> float:
    return float(power_of(spectrum[VOICE]).sum())


def _verdict(frames: deque[bool], needed: int, so_far: bool) -> bool:
    if so_far:
        return fmean(frames) > FEW
    return sum(list(frames)[-needed:]) >= MOST * needed
