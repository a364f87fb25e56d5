"""Brings sound closer to what the model was trained on: loud enough, and with less noise."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from drivers.sound import FULL_SCALE, Samples

USUAL_PEAK = 72.0  # decibels; the model hears much worse 15 below this, and clipping starts above
MOST_GAIN = 45.0
# Noise is taken out of each band of sound, but this share of the band is always left. Less takes
# out more babble, and more of the soft consonants with it.
ALWAYS_LEFT = 0.35
NOISE_PERCENTILE, NOISE_SCALE = 30, 3.0  # a band's noise is this multiple of its quieter moments

_SIZE, _HOP = 512, 128
_WINDOW = np.hanning(_SIZE + 1)[:-1]


def louder(sound: Samples, peak: float) -> Samples:
    """As if the voice that reached this level had been close to the microphone."""
    gain = min(USUAL_PEAK - peak, MOST_GAIN)
    return _samples(sound * 10 ** (gain / 20)) if gain > 0 else sound


def denoised(sound: Samples) -> Samples:
    """Spectral subtraction. The sound must have some pause in it, to learn the noise from."""
    padded = np.pad(sound.astype(np.float64), _SIZE, mode="reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _SIZE)[::_HOP] * _WINDOW)
    power = np.abs(spectra) ** 2
    noise = np.convolve(np.percentile(power, NOISE_PERCENTILE, axis=0), np.ones(5) / 5, "same")
    for row in range(1, len(power)):  # unsmoothed, the noise that is left would twitter
        power[row] = (power[row] + power[row - 1]) / 2
    kept = np.sqrt(np.maximum(1 - NOISE_SCALE * noise / (power + 1), ALWAYS_LEFT**2))
    whole = np.zeros(len(padded))
    for row, piece in enumerate(np.fft.irfft(spectra * kept) * _WINDOW):
        whole[row * _HOP : row * _HOP + _SIZE] += piece
    return _samples(whole[_SIZE:-_SIZE] * _HOP / np.sum(_WINDOW**2))


def _samples(wave: NDArray[np.floating]) -> Samples:
    return wave.clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
