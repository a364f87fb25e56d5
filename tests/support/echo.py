"""A simulated room in which the microphone hears the speaker, and what an ear makes of it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import soxr

from drivers.sound import HEARING_RATE, Sound
from drivers.speaker import Played

PLAYER = 1_000  # the root mean square of a player's speech, of 32,768
BLOCK = 480
BREATH = 0.16  # seconds between sentences


@dataclass(frozen=True)
class EchoPath:
    louder: float = 0.0  # decibels by which the echo is louder than a player
    drift: float = 0.0  # parts in a million by which the two clocks differ
    delay: float = 0.15  # seconds
    jitter: float = 0.04  # the most seconds that each reply adds to that
    distortion: float = 0.0  # how hard the speaker is driven; at 1 its peaks lose a quarter
    mishap: str = ""  # "jump" or "move", a second or two into every reply
    room: int = 0


def levelled(sound: Sound) -> np.ndarray:
    """At a player's level while there is speech, so that pauses do not count."""
    wave = sound.at_rate(HEARING_RATE).samples.astype(float)
    power = np.convolve(wave**2, np.ones(320) / 320, "same")
    return wave * PLAYER / np.sqrt(power[power >= power.max() / 300].mean())


def reverberant(wave: np.ndarray, room: int) -> np.ndarray:
    response = _response(room)
    size = 1 << (len(wave) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(response, size))[: len(wave)]


@cache
def _response(room: int) -> np.ndarray:
    """Echoes that fall by 60 dB in 0.4 s, and are together 5 dB below the direct sound."""
    times = np.arange(48, 0.4 * HEARING_RATE) / HEARING_RATE
    echoes = np.random.default_rng(room).standard_normal(len(times)) * 10 ** (-3 * times / 0.4)
    response = np.concatenate([[1], np.zeros(47), echoes * 0.56 / np.linalg.norm(echoes)])
    return response / np.linalg.norm(response)


class Table:
    """Plays replies to an ear, as the daemon would, with the noise that `noise` gives."""

    def __init__(self, ear, path: EchoPath, noise=None) -> None:
        self.ear, self.path = ear, path
        self._chance = np.random.default_rng(path.room)
        self._noise = noise or (lambda length: self._chance.normal(0, 15, length))
        self._count = 0
        self._room = path.room
        self._gain: float | None = None

    def speak(self, sentences: list[Sound], player: Sound | None = None, at: float = 0.0):
        """What the ear reports, and when, if the player begins `at` seconds into the reply."""
        played, wave = self._lay_out(sentences)
        seconds = len(wave) / HEARING_RATE
        heard = self._echo_of(wave)
        if player:
            voice = reverberant(
                np.pad(levelled(player), (0, HEARING_RATE // 2)), 1_000 + self._count
            )
            start = round(at * HEARING_RATE)
            heard = np.pad(heard, (0, max(0, start + len(voice) + HEARING_RATE - len(heard))))
            heard[start : start + len(voice)] += voice
        heard = (heard + self._noise(len(heard))).clip(-32_768, 32_767).astype(np.int16)
        reports = []
        self.ear.deafen()
        for start in range(0, len(heard) - BLOCK, BLOCK):
            now = start / HEARING_RATE
            while played and played[0].at <= now:
                self.ear.played(played.pop(0))
            if now >= seconds + 0.05:
                self.ear.undeafen()
            reports += [(now, report) for report in self.ear.hear(heard[start : start + BLOCK])]
        return reports

    def _lay_out(self, sentences: list[Sound]) -> tuple[list[Played], np.ndarray]:
        played, wave, run = [], np.zeros(0), self._count
        for sentence in sentences:
            played.append(Played(self._count, sentence, run, len(wave) / HEARING_RATE))
            self._count += 1
            samples = sentence.at_rate(HEARING_RATE).samples
            wave = np.concatenate([wave, samples, np.zeros(round(BREATH * HEARING_RATE))])
        return played, wave[: -round(BREATH * HEARING_RATE)]

    def _echo_of(self, wave: np.ndarray) -> np.ndarray:
        path, chance = self.path, self._chance
        if self._gain is None:  # a player's level is set once, by the first reply
            level = np.abs(levelled(Sound(wave.astype(np.int16)))).max() / np.abs(wave).max()
            self._gain, self._peak = level, np.abs(wave).max()
        if path.distortion:
            wave = np.tanh(wave * path.distortion / self._peak) * self._peak / path.distortion
        # At a sound card's rate, so that a delay is seldom a whole number of the ear's samples.
        fine = soxr.resample(wave * self._gain * 10 ** (path.louder / 20), HEARING_RATE, 48_000)
        fine = np.pad(fine, (round((path.delay + chance.uniform(0, path.jitter)) * 48_000), 72_000))
        mishap = chance.uniform(1, 2) + path.delay
        if path.mishap == "jump":
            fine = np.insert(fine, round(mishap * 48_000), np.zeros(chance.integers(20, 3_000)))
        wave = soxr.resample(fine, 48_000 * (1 + path.drift / 1e6), HEARING_RATE)
        echo = reverberant(wave, self._room)
        if path.mishap == "move":
            self._room += 1
            moved = reverberant(np.roll(wave, chance.integers(-20, 20)), self._room)
            echo[round(mishap * HEARING_RATE) :] = moved[round(mishap * HEARING_RATE) :]
        return echo
