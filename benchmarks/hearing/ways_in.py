"""The companion alone, on everything but hands-free commands at an ordinary table."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.contenders import Acted, Companion
from benchmarks.hearing.marks import Marks, Trial, mark
from benchmarks.hearing.room import ROOMS, Room, record
from companion.dialogue.lexicon import focus_for
from companion.events import HoldEnded
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.hearing.ear import Ear
from companion.phrases.focus import Focus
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
) -> Iterator[tuple[str, Marks]]:
    talk = [clip for clip in clips if clip.is_talk]
    companion, turns = Companion(recogniser), cycle(voices.values())

    def spoken(texts: Sequence[str]) -> list[Clip]:
        return [Clip(next(turns)(text), text=text) for text in texts]

    def trials(said: dict[Focus, list[Clip]], room: Room) -> list[Trial]:
        return [
            Trial(focus, some, record(some, room, talk)) for focus, some in said.items() if some
        ]

    commands = {
        focus_for(game, players): [c for c in clips if c.kind == "command" and c.game == game]
        for game in GAMES
    }
    yield "the clips, hands-free", mark(companion, trials(commands, TABLE))
    yield "the clips, button held", _held(recogniser, trials(commands, TABLE))
    for name, room in OTHER_ROOMS.items():
        yield name, mark(companion, trials(commands, room))

    examples = _examples()
    called = {f: spoken([f"Companion, {text}." for text in texts]) for f, texts in examples.items()}
    bare = {focus: spoken([f"{text}." for text in texts]) for focus, texts in examples.items()}
    for name, room in (("quiet", QUIET), ("table", TABLE)):
        yield f"every phrase, wake word, {name}", mark(companion, trials(called, room))
        yield f"every phrase, button held, {name}", _held(recogniser, trials(bare, room))
    some = {focus: said[::3] for focus, said in called.items()}
    yield "wake word in running talk", mark(companion, trials(some, RUNNING_TALK), too_late=4)

    answers: dict[Focus, list[Clip]] = {_asking("yes_or_no"): [], _asking("number"): []}
    for focus, said in answers.items():
        said += [c for c in clips if c.kind == "answer" and focus.overheard(words_of(c.text))]
    for name, room in (("quiet", QUIET), ("table", TABLE)):
        yield f"answers, {name}", mark(companion, trials(answers, room))

    dice = random.Random(0)
    throws = [", ".join(spell(dice.randint(1, 6)) for _ in range(2 + n % 4)) for n in range(60)]
    faces = {_asking("faces"): spoken(throws)}
    for name, room in (("quiet", QUIET), ("table", TABLE)):
        yield f"spoken faces, {name}", mark(companion, trials(faces, room))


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
