"""What the sound card and the voices cost. Linux only; it uses the tests' virtual sound card.

python -m benchmarks.devices [PIPER_VOICE.onnx]
"""

import os
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from drivers import cues
from drivers.microphone import SoundCardMicrophone
from drivers.piper import PiperVoice
from drivers.sound_card import Stream
from drivers.speaker import SoundCardSpeaker
from drivers.voice import ChildVoice, SystemVoice
from tests.support.sound_card import SoundCard

SENTENCE = "Second side wins, pair of threes over pair of twos."
IDLE_SECONDS = 10
CLICKS = 15


def cpu_seconds(pid: int | None) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def memory(pid: int | None) -> str:
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    now, peak = (int(status[key].split()[0]) // 1024 for key in ("VmRSS", "VmHWM"))
    return f"{now} MB, peak {peak} MB"


def idle(name: str, stream: Stream) -> None:
    stream.open()
    time.sleep(1)
    before = cpu_seconds(stream.pid) + time.process_time()
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds(stream.pid) + time.process_time() - before) / IDLE_SECONDS
    print(f"{name}, idle: {share:.1%} of a core, {memory(stream.pid)}")


def clicks(card: SoundCard, speaker: SoundCardSpeaker, pause: float) -> None:
    delays = []
    for _ in range(CLICKS):
        time.sleep(pause)
        with card.record() as recording:
            asked = time.monotonic()
            speaker.cue(cues.click())
            recording.wait_for_sound()
            delays.append((recording.first_sound_at - asked) * 1000)
    print(f"Click after {pause} s: median {median(delays):.0f} ms, worst {max(delays):.0f} ms")


def speech(name: str, voice: ChildVoice, sentences: int) -> None:
    with closing(voice):
        voice.open()
        at_first, started = memory(voice.pid), time.monotonic()
        for _ in range(sentences):
            voice.render(SENTENCE, 185)
        each = (time.monotonic() - started) / sentences * 1000
        print(f"{name}: {each:.0f} ms a sentence; {at_first}; after {sentences}, ", end="")
        print(memory(voice.pid))


def main() -> None:
    with SoundCard() as card:
        os.environ.update(card.variables)
        with closing(SoundCardMicrophone("", lambda _: None)) as microphone:
            idle("Microphone", microphone)
        with closing(SoundCardSpeaker("")) as speaker:
            idle("Speaker", speaker)
            clicks(card, speaker, pause=1.0)
            clicks(card, speaker, pause=0.2)
    speech("pyttsx3", SystemVoice(""), 3_000)
    for model in sys.argv[1:]:
        speech("Piper", PiperVoice(Path(model)), 20)


if __name__ == "__main__":
    main()
