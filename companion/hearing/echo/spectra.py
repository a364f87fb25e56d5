"""The shapes of array that the echo canceller's parts share."""

import numpy as np
from numpy.typing import NDArray

from companion.hearing.audio_buffer import FRAME_SAMPLES

Wave = NDArray[np.float64]
Spectrum = NDArray[np.complex128]  # of two frames
Power = NDArray[np.float64]  # in each bin of a spectrum, or in each band

BINS = FRAME_SAMPLES + 1
BAND = 12  # bins, which is 200 hertz
VOICE = slice(9, 240)  # the bins from 150 to 4,000 hertz
TINY = 1e-9


def spectrum_of(frame: Wave) -> Spectrum:
    return np.fft.rfft(np.concatenate([np.zeros(FRAME_SAMPLES), frame]))


def power_of(spectrum: Spectrum) -> Power:
    return spectrum.real**2 + spectrum.imag**2


def in_bands(bins: Power) -> Power:
    return np.asarray(bins[1:].reshape(-1, BAND).sum(axis=1))


def in_bins(bands: Power) -> Power:
    return np.concatenate([bands[:1], bands.repeat(BAND)])
