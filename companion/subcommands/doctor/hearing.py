"""The doctor's checks of how well this box can listen: over its own voice, and in good time."""

import queue
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import DEFAULT_GAME
from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo import Canceller
from companion.problem import Problem
from companion.runtime.daemon import FELL_BEHIND
from companion.runtime.model import Model
from companion.runtime.rig import make_speaker, make_voice
from companion.settings import Settings
from drivers.device import DeviceError
from drivers.microphone import SoundCardMicrophone
from drivers.sound import HEARING_RATE, Samples, Sound
from drivers.speaker import Played

SENTENCE = (
    "Please keep quiet for a moment, while I listen to my own voice, "
    "and find out whether you will be able to interrupt me when I am talking."
)
MOST_OF_A_CORE = 0.8  # that decoding may take; any more, and it could never catch up
SPEED_UP = "Stop other programs, and check the power supply and the cooling."
NOT_LISTENING = "it does not listen while it speaks, and only a button interrupts it"


def check_echo(settings: Settings) -> str:
    """No verdict is a fault, as the box is whole without it."""
    if not settings.echo_cancelling:
        return f"off, by the echo_cancelling setting, so {NOT_LISTENING}."
    try:
        canceller = _listen_to_itself(settings)
    except DeviceError:
        return "not tried, as it needs the voice, the speaker and the microphone."
    if not canceller.works:
        return (
            f"not working here, so {NOT_LISTENING}. "
            "Turn the speaker down, or move it away from the microphone."
        )
    how = "The microphone hardly hears the speaker" if canceller.echoless else "It cancels its echo"
    return f"fine. {how}, so it listens while it speaks."


def check_kept_up(folder: Path) -> str:
    if (folder / FELL_BEHIND).exists():
        raise Problem(f"It was too slow to keep up with the talk when it last ran. {SPEED_UP}")
    return "fine. It has kept up with the talk."


def check_speed(settings: Settings, folder: Path) -> str:
    check_kept_up(folder)
    try:
        ear, talk = Model(settings).new_ear(), _sentence(settings).at_rate(HEARING_RATE)
    except (Problem, DeviceError):
        return "not tried, as it needs the voice and the model."
    ear.attend(focus_for(DEFAULT_GAME.key, ()))
    ear.hear(talk.samples)  # so that making its grammar is not timed
    ear.finish()
    began = time.monotonic()
    ear.hear(talk.samples)
    ear.finish()
    share = (time.monotonic() - began) / talk.seconds
    took = f"Hearing a sentence took {share:.0%} of the time that saying it did."
    if share > MOST_OF_A_CORE:
        raise Problem(f"It is too slow to keep up with talk. {took} {SPEED_UP}")
    return f"fine. {took}"


def _sentence(settings: Settings) -> Sound:
    with closing(make_voice(settings, lambda _: None)) as voice:
        return voice.render(SENTENCE, settings.voice.words_a_minute)


def _listen_to_itself(settings: Settings) -> Canceller:
    sentence = _sentence(settings).at_volume(settings.voice.volume)
    news: queue.SimpleQueue[Samples | Played] = queue.SimpleQueue()
    microphone = SoundCardMicrophone(settings.microphone.name, news.put)
    with closing(microphone), closing(make_speaker(settings, news.put)) as speaker:
        microphone.open()
        speaker.open()
        while news.empty():
            microphone.check()
            time.sleep(0.01)
        speaker.play(sentence, threading.Event())
    canceller, spare, speaking = Canceller(), np.zeros(0, np.int16), False
    while not news.empty():
        if isinstance(item := news.get(), Played):
            canceller.played(item)
            speaking = True
            continue
        spare = np.concatenate([spare, item])
        while len(spare) >= FRAME_SAMPLES:
            frame, spare = np.split(spare, [FRAME_SAMPLES])
            canceller.hear(frame, speaking)
    return canceller
