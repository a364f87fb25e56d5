"""Can it be interrupted, and does it ever obey itself? `python -m benchmarks.interrupting --help`.

`heard` and `itself` play a simulated room to the ear. `daemon` runs the whole program on the tests'
virtual sound card, with the speaker fed back into the microphone. Linux only.
"""

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import numpy as np

from benchmarks.hearing import lines
from benchmarks.hearing.clips import PLAYERS
from benchmarks.reply import megabytes
from companion.dialogue.lexicon import focus_for
from companion.events import Heard
from companion.hearing.echo import Canceller
from drivers.piper import PiperVoice
from drivers.sound import HEARING_RATE, Sound
from drivers.voice import SystemVoice
from tests.support.echo import PLAYER, EchoPath, Table, levelled, reverberant
from tests.support.hearing import ear_for
from tests.support.program import THREE_PLAYERS, Playing
from tests.support.sound_card import SoundCard
from tests.support.speech import VOICES, say

PATHS = {
    "As loud as the player": EchoPath(),
    "10 dB louder, clocks 100 ppm apart": EchoPath(10, 100, delay=0.3),
    "The same, from a speaker that distorts": EchoPath(10, 100, delay=0.3, distortion=1),
    "20 dB louder, clocks 100 ppm apart": EchoPath(20, 100, delay=0.3),
}
MISHAPS = {
    "A gap in the sound in every reply": EchoPath(10, 100, mishap="jump"),
    "The speaker moved in every reply": EchoPath(10, 100, mishap="move"),
    "An echo 1.3 s late": EchoPath(0, delay=1.3),
    "An echo that cannot be cancelled, being 3% too fast": EchoPath(0, 30_000),
}
WORDS = {"stop": "Companion, stop.", "time_out": "Time out."}
NARRATION = """
    The lighthouse stands dark on the cliff above the harbor. | Nobody has seen the keeper for days.
    Second side wins, pair of threes over pair of twos. | The door at its foot hangs open.
    Nora has four story dice left, and Jim has none. | Hassan takes three damage, and is badly hurt.
    A cold wind carries the smell of salt and old smoke. | Far above you a bell begins to ring.
"""
INSTRUCTIONS = """
    Companion, stop. | Time out. | Say, roll challenge. | Tap once, or say: companion, yes.
    Companion. | Companion, undo. | Companion, next scene. | Nora. | Jim counters.
"""
BABBLE = 15  # decibels below the player, at the table
SECOND = 1.0  # from the end of the player's words, by which it must be silent

Clips = list[tuple[str, Sound]]


@click.group()
def main() -> None:
    pass


folder_option = click.option(
    "--clips",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of stop-* and time-out-* recordings, in place of Flite's voices.",
)


@main.command()
@folder_option
@click.option("--trials", default=40, help="For each row and room.")
def heard(clips: Path | None, trials: int) -> None:
    """How often "companion, stop" and "time out" are heard over its own voice."""
    players = _players(clips)
    for name, path in {"No echo at all": EchoPath(-100), **PATHS}.items():
        for room, noise in (("quiet", None), ("table", _babble)):
            delays, wrong = [], 0
            for number, (meant, clip) in enumerate(islice(cycle(players), trials)):
                if number % 10 == 0:  # a new room, with only a greeting to learn it from
                    table = _table(path, number, noise)
                    table.speak(_narration(number // 10, 2))
                at = random.Random(number).uniform(0.2, 3)
                reports = table.speak(_narration(number, 3), clip, at)
                obeyed = [(now, r.command.name) for now, r in reports if _is_obeyed(r)]
                delays += [now - at - clip.seconds for now, got in obeyed if got == meant][:1]
                wrong += any(got != meant for _, got in obeyed)
            in_time = sum(delay < SECOND for delay in delays)
            print(f"{name}, {room}: {in_time} of {trials} within a second,", end=" ")
            print(f"{wrong} wrong, median {median(delays or [np.nan]):.2f} s", flush=True)


@main.command()
@click.option("--minutes", default=64.0, help="Of its own speech, shared among the rows.")
def itself(minutes: float) -> None:
    """How often it takes its own replies and played clips for commands."""
    paths, spent, frames = PATHS | MISHAPS, [0.0], [0]
    hear = Canceller.hear

    def timed(*arguments):
        began = time.process_time()
        out = hear(*arguments)
        spent[0] += time.process_time() - began
        frames[0] += 1
        return out

    Canceller.hear = timed
    for number, (name, path) in enumerate(paths.items()):
        replies, seconds, reports = _commands_of_its_own(number), 0.0, []
        while seconds < 60 * minutes / len(paths):
            table = _table(path, round(seconds), _babble if round(seconds) % 3 == 2 else None)
            for reply in islice(replies, 10):
                reports += [report for _, report in table.speak(reply)]
                seconds += sum(sound.seconds for sound in reply)
        print(f"{name}: {len(reports)} in {seconds / 60:.1f} minutes", *reports, flush=True)
    print(f"The canceller took {spent[0] / frames[0] / 0.03:.1%} of a core")


@main.command()
@folder_option
@click.option("--trials", default=20)
@click.option("--louder", default=0.0, help="Decibels by which the echo is louder than the player.")
@click.option("--delay", default=0.15, help="Seconds that the echo takes.")
@click.option("--piper", is_flag=True)
def daemon(clips: Path | None, trials: int, louder: float, delay: float, piper: bool) -> None:
    """How soon the speaker itself falls silent, or goes on to the time out's own reply."""
    with tempfile.TemporaryDirectory() as folder, SoundCard() as card:
        voice = f"voice.engine = 'piper'\nvoice.name = '{_piper_file()}'" if piper else ""
        (settings := Path(folder, "settings.toml")).write_text(
            f"data_dir = 'games'\nbuttons.pins = []\n{voice}"
        )
        card.loop_back(delay)
        flags = ("--config", settings, *THREE_PLAYERS)
        with (
            card.record() as speaker,
            Playing(*flags, stdin=subprocess.PIPE, **card.variables) as box,
        ):
            gain = np.abs(speaker.sound.samples).max() / 10 ** (louder / 20)
            gain /= np.abs(levelled(speaker.sound)).max()
            delays = []
            for number, (meant, clip) in enumerate(islice(cycle(_players(clips)), trials)):
                player = Sound((levelled(clip) * gain).clip(-32_768, 32_767).astype(np.int16))
                delays.append(_interrupt(card, box, meant, player, 0.3 + number % 5 * 0.4))
                print(meant, f"{delays[-1]:.2f}", flush=True)
            memory = megabytes(box.process.pid)
    in_time = [delay for delay in delays if delay < SECOND]
    print(f"{len(in_time)} of {trials} within a second, median {median(delays):.2f} s")
    print(f"All the companion's processes: {memory:.0f} MB")


def _interrupt(card: SoundCard, box: Playing, meant: str, player: Sound, after: float) -> float:
    with card.record() as speaker:
        box.type("teach me\nwhere are we\nhow many story dice")
        speaker.wait_for_sound()
        time.sleep(after)
        began, before = time.monotonic(), len(box.said)
        card.speak(player)
        ended = began + player.seconds  # early by as long as the clip took to start
        while time.monotonic() < ended + 2 * SECOND and len(box.said) == before:
            time.sleep(0.01)
        delay = (speaker.last_sound_at if meant == "stop" else time.monotonic()) - ended
        box.type("carry on\nstop")
        time.sleep(1.5)
    return delay


def _is_obeyed(report: object) -> bool:
    return isinstance(report, Heard) and report.sure


def _table(path: EchoPath, room: int, noise) -> Table:
    ear = ear_for(focus_for("chance-encounters", PLAYERS))
    if noise:
        ear.hear(noise(8 * HEARING_RATE).astype(np.int16))
    return Table(ear, EchoPath(**vars(path) | {"room": room}), noise)


def _players(folder: Path | None) -> Clips:
    if not folder:
        return [(meant, say(text, v).trimmed()) for v in VOICES for meant, text in WORDS.items()]
    named = ((m, file) for m in WORDS for file in sorted(folder.glob(f"{m.replace('_', '-')}-*")))
    return [(meant, Sound.read(file).trimmed()) for meant, file in named]


def _narration(number: int, sentences: int) -> list[Sound]:
    texts = random.Random(number).sample(lines.split(NARRATION), sentences)
    return [_own(text, ("pyttsx3", "piper", "pyttsx3", "rms")[number % 4]) for text in texts]


def _commands_of_its_own(seed: int) -> Iterator[list[Sound]]:
    """Far worse than its real replies: most are commands, with a pause either side."""
    dice = random.Random(seed)
    texts = lines.split(INSTRUCTIONS + NARRATION + lines.COMMANDS["chance-encounters"])
    texts = [lines.filled(text, PLAYERS, random.Random(0)) for text in texts]
    while True:
        voice = dice.choice(["pyttsx3", "piper", dice.choice(VOICES)])
        sounds = [_own(text, voice) for text in dice.sample(texts, dice.randint(1, 5))]
        yield [Sound(np.pad(s.samples, (0, dice.choice([0, s.rate // 2]))), s.rate) for s in sounds]


@cache
def _own(text: str, voice: str) -> Sound:
    """A sentence in one of its voices, or a clip in one of Flite's, all about as loud."""
    sound = say(text, voice).trimmed() if voice in VOICES else _engine(voice).render(text, 185)
    return Sound((levelled(sound) * 2.5).clip(-32_768, 32_767).astype(np.int16))


@cache
def _engine(name: str):
    voice = PiperVoice(_piper_file()) if name == "piper" else SystemVoice("")
    return click.get_current_context().with_resource(closing(voice))


def _piper_file() -> Path:
    return Path(os.environ["COMPANION_TEST_PIPER_VOICE"])


_chance = np.random.default_rng(0)


def _babble(length: int) -> np.ndarray:
    start = _chance.integers(len(_crowd()))
    return _crowd().take(np.arange(start, start + length), mode="wrap")


@cache
def _crowd() -> np.ndarray:
    """Five people talking backwards, so that it has the sound of speech and none of its words."""
    talkers = [
        np.concatenate([levelled(say(text, VOICES[n % 4]))[::-1] for text in lines.talk()[n::23]])
        for n in range(5)
    ]
    wave = reverberant(sum(np.resize(talker, 30 * HEARING_RATE) for talker in talkers), 99)
    return wave / wave.std() * PLAYER / 10 ** (BABBLE / 20)


if __name__ == "__main__":
    main()
