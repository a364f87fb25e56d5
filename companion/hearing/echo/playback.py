"""What the speaker has played, laid out along the microphone's count of samples."""

from dataclasses import dataclass

import numpy as np

from companion.hearing.echo.spectra import Wave
from drivers.sound import HEARING_RATE, Samples
from drivers.speaker import Played

KEPT = 6 * HEARING_RATE  # samples after a sound's end; longer than any delay, search and echo

# Reading between two samples takes a windowed sinc, made here for each of many small steps.
_REACH, _STEPS = 12, 512
_TAPS = np.arange(1 - _REACH, _REACH + 1)
_APART = _TAPS - np.arange(_STEPS + 1)[:, None] / _STEPS
_SINCS = np.sinc(_APART) * np.cos(np.pi * _APART / (2 * _REACH)) ** 2


@dataclass
class _Track:
    start: int
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Playback:
    """Sounds of one run are exactly placed beside each other, and the run itself only roughly."""

    def __init__(self) -> None:
        self._tracks: dict[int, _Track] = {}
        self._run: int | None = None
        self._run_began = 0

    @property
    def end(self) -> float:
        return max((track.end for track in self._tracks.values()), default=-np.inf)

    def add(self, played: Played, now: int) -> bool:
        """True if it begins a run, whose delay is yet to be found."""
        samples = played.sound.at_rate(HEARING_RATE).samples
        if track := self._tracks.get(played.number):  # it was cut off
            track.samples = track.samples[: len(samples)]
            return False
        into_run = round(played.at * HEARING_RATE)
        if begins := played.run != self._run:
            self._run, self._run_began = played.run, now - into_run
        self._tracks = {n: track for n, track in self._tracks.items() if track.end > now - KEPT}
        self._tracks[played.number] = _Track(self._run_began + into_run, samples)
        return begins

    def forget(self) -> None:
        self._tracks, self._run = {}, None

    def between(self, start: int, end: int) -> Wave:
        wave = np.zeros(end - start)
        for track in self._tracks.values():
            if (first := max(start, track.start)) < (last := min(end, track.end)):
                piece = track.samples[first - track.start : last - track.start]
                wave[first - start : last - start] += piece
        return wave

    def at(self, places: Wave) -> Wave:
        """The sound at these rising places, which need not be whole samples."""
        whole = np.floor(places).astype(int)
        wave = self.between(whole[0] + 1 - _REACH, whole[-1] + _REACH + 1)
        around = np.lib.stride_tricks.sliding_window_view(wave, len(_TAPS))[whole - whole[0]]
        sincs = _SINCS[np.rint((places - whole) * _STEPS).astype(int)]
        return np.asarray(np.einsum("ij,ij->i", around, sincs))
