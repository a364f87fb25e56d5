"""The doctor's checks of the devices. Each returns its verdict, or raises with the remedy."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

import numpy as np

from companion.game_api.seats import COLOURS
from companion.phrases.vocabulary import example_of
from companion.problem import Problem
from companion.runtime import kept_output
from companion.runtime.rig import ONLY_OUTPUT, make_speaker, make_voice
from companion.settings import Settings
from drivers import cues
from drivers.buttons import GpioButtons
from drivers.device import DeviceError
from drivers.dice_formats import Faces
from drivers.dice_reader import SerialReader
from drivers.microphone import SoundCardMicrophone
from drivers.sound import FULL_SCALE, Samples, Sound
from drivers.sound_card import Stream, device_names
from drivers.sound_ranking import Kind
from drivers.speaker import SoundCardEarpiece, SoundCardSpeaker

# Longer waits are kinder to somebody who is slow to act, and slower for everybody else.
SPEAK_SECONDS = 4.0
ROOM_SECONDS = 1.0  # of listening, when nobody is there to speak
PRESS_SECONDS = 10.0  # for each next button, and for a throw
RELEASE_SECONDS = 1.0  # a button that stays down for longer is stuck
METER_SECONDS = 0.25  # between redraws; a screen reader may read out each one

DECIBELS_A_STEP = 6  # so the meter's ten steps span the top 60 dB
QUIETEST_SPEECH = 4  # on the meter
MOST_CLIPPED = 0.01  # of the samples, before the recogniser would be hearing distortion

SENTENCE = "If you can hear this, the speaker and the voice are working."


class Hardware:
    def __init__(self, settings: Settings, attended: bool, say: Callable[[str], None]) -> None:
        self._settings = settings
        self._attended = attended
        self._say = say
        self._speech: Sound | None = None
        self._has_speaker = False
        self._pressed: set[int] | None = None  # None until the buttons have opened
        self._down: set[int] = set()
        self._lost: dict[int, str] = {}

    def voice(self) -> str:
        chosen, faults = self._settings.voice, list[str]()
        with closing(make_voice(self._settings, faults.append)) as voice:
            self._speech = voice.render(SENTENCE, chosen.words_a_minute)
        if faults:
            raise Problem(faults[0])
        return f"fine. {chosen.engine} made a sentence."

    def speaker(self) -> str:
        speaker = make_speaker(self._settings)
        with _opened(speaker, "speaker") as choice:
            self._has_speaker = True
            self._play(speaker)
        return f"fine, if you heard it; if not, turn it up or change speaker.name. {choice}"

    def earpiece(self) -> str:
        if not (name := kept_output.earpiece(self._settings)):
            return "not used, as earpiece.name is empty and none was chosen by voice."
        earpiece = SoundCardEarpiece(name)
        with _opened(earpiece, "earpiece") as choice:
            if not self._has_speaker:
                raise Problem(ONLY_OUTPUT)
            self._play(earpiece)
        return f"fine, if you heard it there alone; if not, change earpiece.name. {choice}"

    def microphone(self) -> str:
        blocks: list[Samples] = []
        microphone = SoundCardMicrophone(self._settings.microphone.name, blocks.append)
        with _opened(microphone, "microphone") as choice:
            while not blocks:
                microphone.check()
                time.sleep(0.01)
            if self._attended:
                self._say(f'Say "{example_of("roll")}" from your seat.')
                _meter(blocks)
            else:
                time.sleep(ROOM_SECONDS)
            microphone.check()
        heard = np.concatenate(blocks)
        reading = f"Its level reached {level(heard)} of 10"
        if np.mean(np.abs(heard / FULL_SCALE) > 0.99) > MOST_CLIPPED:
            raise Problem(f"{reading} and distorted; turn its gain down in alsamixer. {choice}")
        if level(heard) >= QUIETEST_SPEECH:
            return f"fine. {reading}. {choice}"
        remedy = "unmute it, move it closer, or turn its gain up in alsamixer"
        if self._attended:
            raise Problem(f"{reading}, which is too quiet; {remedy}. {choice}")
        return f"fine, if the room is quiet. {reading}; if people were talking, {remedy}. {choice}"

    def buttons(self) -> str:
        pins = self._settings.buttons.pins
        if not pins:
            return "not used, as buttons.pins is empty."
        edges: queue.SimpleQueue[tuple[int, bool]] = queue.SimpleQueue()
        buttons = GpioButtons(pins, self._settings.buttons.chip, lambda *edge: edges.put(edge))
        with closing(buttons):
            try:
                buttons.open()
            except DeviceError as error:
                raise Problem(f"{error} To do without them, set buttons.pins to [].") from error
            self._lost = buttons.lost
            self._watch(edges, len(pins) - len(self._lost))
        if self._attended and not self._pressed and not self._down:
            raise Problem("None was pressed; check the ground wire that they share.")
        return "fine, but for those below." if self._lost else "fine. Their pins are open."

    def each_button(self) -> Iterator[tuple[str, Callable[[], str]]]:
        if self._pressed is not None:
            for number, pin in enumerate(self._settings.buttons.pins, start=1):
                yield f"Button {number}", partial(self._button, number, pin)

    def reader(self) -> str:
        chosen = self._settings.reader
        if not chosen.port:
            return "not used, as reader.port is empty."
        readings: queue.SimpleQueue[Faces] = queue.SimpleQueue()
        it = SerialReader(
            chosen.port, chosen.baud, chosen.pattern, readings.put, pixels=chosen.pixels
        )
        with closing(it):
            it.open()
            if not self._attended:
                return f"fine. {chosen.port} is open; check from a terminal to try a throw."
            self._say("Throw some dice on the reader.")
            with suppress(queue.Empty):
                return f"fine. It read {', '.join(map(str, readings.get(timeout=PRESS_SECONDS)))}."
            it.check()
        raise Problem("It sent no reading; check reader.baud and reader.pattern.")

    def _play(self, speaker: SoundCardSpeaker) -> None:
        for sound in filter(None, [cues.start_tone(), self._speech]):
            speaker.play(sound.at_volume(self._settings.voice.volume), threading.Event())

    def _watch(self, edges: "queue.SimpleQueue[tuple[int, bool]]", count: int) -> None:
        self._pressed = pressed = set[int]()
        if self._attended:
            self._say(f"Press each button once. I stop after {PRESS_SECONDS:g} idle seconds.")
        waiting_since = time.monotonic()  # for a new button, so that chatter cannot keep it here
        with suppress(queue.Empty):
            while len(pressed) < count:
                more_to_press = self._attended and len(pressed | self._down) < count
                patience = PRESS_SECONDS if more_to_press else RELEASE_SECONDS
                if (left := waiting_since + patience - time.monotonic()) <= 0:
                    break
                number, down = edges.get(timeout=left)
                if number not in pressed:
                    waiting_since = time.monotonic()
                    if not down:
                        pressed.add(number)
                        self._say(f"That was button {number}, {_colour(number)}.")
                (self._down.add if down else self._down.discard)(number)

    def _button(self, number: int, pin: int) -> str:
        if number in self._lost:
            raise Problem(self._lost[number])
        which = f"It is {_colour(number)}, on GPIO {pin}"
        if self._pressed and number in self._pressed:
            return f"fine. {which}."
        if number in self._down:
            raise Problem(f"{which}, and is stuck down; free it, or use its normally open contact.")
        if self._attended:
            # Few tables wire all nine, so this is no fault in itself.
            return f"not pressed. {which}; if you did press it, check both of its wires."
        return f"not stuck. {which}; check from a terminal to try a press."


def level(samples: Samples) -> int:
    """The peak, from 0 for silence to 10 for the loudest that can be recorded."""
    peak = np.abs(samples / FULL_SCALE).max(initial=1 / FULL_SCALE)
    return max(0, math.ceil(10 + 20 * math.log10(peak) / DECIBELS_A_STEP))


def _meter(blocks: list[Samples]) -> None:
    seen, shown = 0, None
    for _ in range(round(SPEAK_SECONDS / METER_SECONDS)):
        time.sleep(METER_SECONDS)
        fresh = blocks[seen:]
        seen += len(fresh)
        if (now := max(map(level, fresh), default=0)) != shown:
            shown = now
            print(f"\rLevel {now:2} {'#' * now:10}", end="", flush=True)
    print(f"\r{'':20}\r", end="")


def _colour(number: int) -> str:
    return COLOURS[number - 1] if number <= len(COLOURS) else "the spare for a game master"


@contextmanager
def _opened(stream: Stream, kind: Kind) -> Iterator[str]:
    """Open it, and give a sentence on which device it is and what else could be chosen."""
    names = device_names(kind)  # first, as a device that is open may not be listed
    with closing(stream):
        try:
            stream.open()
        except DeviceError as error:
            found = f" I found: {'; '.join(names)}." if names else ""
            raise Problem(f"{error}{found}") from error
        others = "; ".join(name for name in names if name != stream.name)
        yield f"It is {stream.name}." + (f" Others: {others}." if others else "")
