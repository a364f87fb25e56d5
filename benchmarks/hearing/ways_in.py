"""The companion alone, on everything but hands-free commands at an ordinary table."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.contenders import Acted, Companion
from benchmarks.hearing.marks import TOO_LATE, Marks, Trial, mark
from benchmarks.hearing.room import ROOMS, Room, record
from companion.dialogue.lexicon import focus_for
from companion.events import HoldEnded
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.hearing.ear import Ear
from companion.hearing.phrases import BETWEEN_FACES
from companion.phrases.focus import WOKEN_FOR, Focus
from companion.phrases.vocabulary import answer_book
from companion.phrases.words import words_of
from companion.prose import spell
from drivers.recogniser import Recogniser
from drivers.sound import HEARING_RATE, Sound

TABLE, QUIET = ROOMS["table"], ROOMS["quiet"]
OTHER_ROOMS = {
    "soft voice, 30 dB down": replace(TABLE, gain=-30),
    "distant voice, as loud as its echo": Room(20, decay=0.6, direct=0, gain=-15),
}
RUNNING_TALK = replace(TABLE, after_talk=0.05, before_talk=0.05)
EXAMPLE_PLAYERS = ("Abel", "Beth", "Carl")  # those of the phrase files
PRESSED_LATE = 0.1  # seconds after the speech began
HOLD_KNOWN, RELEASED = 0.5, 0.2  # seconds after the press, and after the speech
THROWS = 15  # of each size
CALLS = 500  # of the wake word alone

Said = Callable[[], dict[Focus, list[Clip]]]


class Holding:
    """Holds a button through each clip of a trial."""

    def __init__(self, recogniser: Recogniser, trials: Sequence[Trial]) -> None:
        self._recogniser = recogniser
        self._spans = {trial.recording.sound: trial.recording.spans for trial in trials}

    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]:
        ear, fed = Ear(self._recogniser), 0
        ear.attend(replace(focus, woken=False, hands_free="none"))
        for start, end in self._spans[sound]:
            known = start + PRESSED_LATE + HOLD_KNOWN
            released = max(known, end + RELEASED)
            ear.hear(sound.samples[fed : (fed := round(known * HEARING_RATE))])
            ear.begin_hold(1, HOLD_KNOWN)
            ear.hear(sound.samples[fed : (fed := round(released * HEARING_RATE))])
            for hold in ear.end_hold(1):
                if isinstance(hold, HoldEnded) and (heard := hold.heard):
                    yield Acted(released, heard.text, heard.command if heard.sure else None)


def ways_in(
    recogniser: Recogniser, voices: dict[str, Voice], clips: Sequence[Clip], players: Sequence[str]
) -> Iterator[tuple[str, Callable[[], Marks]]]:
    """Each row's name, and what measures it."""
    talk, companion = [clip for clip in clips if clip.is_talk], Companion(recogniser)

    def spoken(texts: Iterable[str], kind: str = "command") -> list[Clip]:
        turns = zip(texts, cycle(voices.values()))
        return [Clip(voice(text), kind, text=text) for text, voice in turns]

    def trials(said: dict[Focus, list[Clip]], room: Room) -> list[Trial]:
        return [
            Trial(focus, some, record(some, room, talk)) for focus, some in said.items() if some
        ]

    def heard(said: Said, room: Room, too_late: float = TOO_LATE) -> Callable[[], Marks]:
        return lambda: mark(companion, trials(said(), room), too_late)

    def held(said: Said, room: Room) -> Callable[[], Marks]:
        return lambda: _held(recogniser, trials(said(), room))

    def commands() -> dict[Focus, list[Clip]]:
        of_games = [clip for clip in clips if clip.kind == "command"]
        return {focus_for(g, players): [c for c in of_games if c.game == g] for g in GAMES}

    def examples(frame: str, every: int = 1) -> Said:
        some = slice(every - 1, None, every)
        return lambda: {f: spoken(map(frame.format, t[some])) for f, t in _examples().items()}

    def answers() -> dict[Focus, list[Clip]]:
        said = [clip for clip in clips if clip.kind == "answer"]
        asked = _asking("yes_or_no"), _asking("number")
        return {focus: [c for c in said if focus.overheard(words_of(c.text))] for focus in asked}

    def faces() -> dict[Focus, list[Clip]]:
        dice = random.Random(0)
        return {
            replace(_asking("faces"), dice_wanted=wanted): spoken(
                ", ".join(spell(dice.randint(1, 6)) for _ in range(wanted)) for _ in range(THROWS)
            )
            for wanted in range(2, 6)
        }

    def babble() -> Marks:
        calls = spoken(["Companion."] * (CALLS // 2), "call")
        said = {focus_for(game, players): calls for game in list(GAMES)[:2]}
        return mark(_Obeying(companion), trials(said, replace(TABLE, pause=WOKEN_FOR)))

    yield "the clips, hands-free", heard(commands, TABLE)
    yield "the clips, button held", held(commands, TABLE)
    yield from ((name, heard(commands, room)) for name, room in OTHER_ROOMS.items())
    for name, room in (("quiet", QUIET), ("table", TABLE)):
        yield f"every phrase, wake word, {name}", heard(examples("Companion, {}."), room)
        yield f"every phrase, button held, {name}", held(examples("{}."), room)
        yield f"answers, {name}", heard(answers, room)
        yield f"spoken faces, {name}", heard(faces, room, TOO_LATE + BETWEEN_FACES)
    yield "called in running talk", heard(examples("Okay companion, {}.", 3), RUNNING_TALK, 4)
    yield f"babble obeyed after {CALLS} calls", babble


@dataclass
class _Obeying:
    """Leaves out chimes and questions."""

    companion: Companion

    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]:
        return (act for act in self.companion.hear(sound, focus) if act.command)


def _held(recogniser: Recogniser, trials: Sequence[Trial]) -> Marks:
    """The trials are marked as if woken, since a hold makes the wake word needless."""
    woken = [replace(trial, focus=replace(trial.focus, woken=True)) for trial in trials]
    return mark(Holding(recogniser, trials), woken)


def _examples() -> dict[Focus, list[str]]:
    """The manual's example of each phrase, once, that needs no enemy or table file."""
    found: dict[Focus, list[str]] = {}
    seen = set()
    for game in GAMES:
        focus = focus_for(game, EXAMPLE_PLAYERS)
        phrases = [phrase for phrase in focus.phrasebook.phrases if phrase not in seen]
        found[focus] = [p.example for p in phrases if focus.addressed(words_of(p.example))]
        seen.update(phrases)
    return found


def _asking(answers: str) -> Focus:
    focus = focus_for(DEFAULT_GAME.key, EXAMPLE_PLAYERS)
    return replace(focus, answers=answer_book(focus.phrasebook, DEFAULT_GAME.phrases, answers, ()))
