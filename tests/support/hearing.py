"""Real Vosk, and scenes of synthetic speech to play to it."""

import os
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from companion.dialogue.lexicon import focus_for
from companion.events import Heard
from companion.games.catalogue import GAMES
from companion.hearing.decoders import Decoders
from companion.hearing.ear import Ear
from companion.phrases.vocabulary import answer_book
from companion.phrases.words import words_of
from drivers.recogniser import VoskRecogniser
from drivers.sound import HEARING_RATE
from tests.support.speech import say

PLAYERS = ("Nora", "Oscar", "Wendy")


@cache
def recogniser():
    return VoskRecogniser(Path(os.environ["COMPANION_MODEL"]))


class _Secondhand(Decoders):
    """Hands on the decoders of earlier tests, as making one takes longer than most tests do."""

    @staticmethod
    @lru_cache(maxsize=8)
    def _kept_for(wanted, focus):
        return Decoders(recogniser())._make(wanted, focus)

    def _make(self, wanted, focus):
        (decoder := self._kept_for(wanted, focus)).finish()  # whatever the last test left unsaid
        return decoder


def focus(game="chance-encounters", answers="", **changes):
    found = _new_game(game)
    if answers:
        changes["answers"] = answer_book(found.phrasebook, GAMES[game].phrases, answers, ())
    return replace(found, **changes)


@cache
def _new_game(game):
    return focus_for(game, PLAYERS)


def ear_for(listening_for, sensitivity=3):
    """An ear that has had time to learn the room."""
    with patch("companion.hearing.ear.Decoders", _Secondhand):
        ear = Ear(recogniser(), sensitivity)
    ear.attend(listening_for)
    ear.hear(scene(2.4))
    return ear


def scene(*parts, voice="rms"):
    """Words to say and seconds to pause, over a microphone's hiss."""
    pieces = [_spoken(p, voice) if isinstance(p, str) else np.zeros(seconds(p)) for p in parts]
    wave = np.concatenate(pieces)
    return (wave + np.random.default_rng(0).normal(0, 20, len(wave))).astype(np.int16)


def hold(ear, sound, *, pressed=0.0):
    """The daemon learns that a press is a hold only half a second after it."""
    known = seconds(pressed + 0.5)
    heard = ear.hear(sound[:known])
    ear.begin_hold(1, 0.5)
    (ended,) = heard + ear.hear(sound[known:]) + ear.end_hold(1)
    return ended


def seconds(length):
    return round(length * HEARING_RATE)


def meaning(listening_for, text):
    return listening_for.addressed(words_of(text)).command


def obeyed(hearings):
    """The commands, with anything else that it would do left as it is, to fail a comparison."""
    return [h.command if isinstance(h, Heard) and h.sure else h for h in hearings]


def _spoken(text, voice):
    """Without Flite's silence, so that a scene's pauses are as long as it says."""
    samples = say(text, voice).samples / 2
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 50)
    return samples[loud[0] : loud[-1]]
