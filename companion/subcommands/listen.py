"""`companion listen`: what the daemon would accept from a recording, or from lines of text."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.events import Heard, Hearing, Woken
from companion.hearing.audio_buffer import FRAME
from companion.hearing.ear import Ear
from companion.phrases.focus import WOKEN_FOR, Focus
from companion.phrases.words import words_of
from companion.problem import Problem
from companion.understanding.verdicts import understood
from companion.userfile import text_of
from drivers.sound import HEARING_RATE, NotAudio, stream_file

Line = dict[str, object]


def is_text(path: Path) -> bool:
    """Text needs no model, and so no ear."""
    return path.suffix.lower() == ".txt"


def listen(path: Path, focus: Focus, ear: Ear | None) -> Iterator[Line]:
    if is_text(path):
        yield from _read(path, focus)
    elif ear is None:
        raise Problem(f"I need a speech model to listen to {path.name}.")
    else:
        try:
            yield from _hear(path, focus, ear)
        except NotAudio as error:
            raise Problem(str(error)) from error


def _read(path: Path, focus: Focus) -> Iterator[Line]:
    try:
        text = text_of(path.read_bytes(), path.name)
    except OSError as error:
        raise Problem(f"I can't read {path.name}: {error.strerror or error}.") from error
    for number, line in enumerate(text.split("\n"), 1):
        words = words_of(line)
        if words == focus.wake_word:
            yield _line(number, Woken(), focus)
        elif match := focus.overheard(words):
            said = " ".join(focus.after_wake_word(words) or words)
            yield _line(number, Heard(said, match.command), focus)
        elif focus.after_wake_word(words):
            heard = understood(focus, [(words, 1.0)])
            yield from [_line(number, heard, focus)] if isinstance(heard, Heard) else []


def _hear(path: Path, focus: Focus, ear: Ear) -> Iterator[Line]:
    ear.attend(focus)
    samples, woken_until = 0, None
    for block in stream_file(path, FRAME):
        samples += len(block)
        now = samples / HEARING_RATE
        for hearing in ear.hear(block):
            yield _line(round(now, 2), hearing, focus)
            woken = isinstance(hearing, Woken)
            woken_until = now + WOKEN_FOR if woken else None
            ear.attend(replace(focus, woken=woken))
        if woken_until is not None and now >= woken_until:
            woken_until = None
            ear.attend(focus)
    for hearing in ear.finish():
        yield _line(round(samples / HEARING_RATE, 2), hearing, focus)


def _line(at: float, hearing: Hearing, focus: Focus) -> Line:
    if not isinstance(hearing, Heard):
        return {"at": at, "text": " ".join(focus.wake_word), "command": None, "asks": True}
    command, *then = ({"name": c.name, "slots": c.slots} for c in (hearing.command, *hearing.then))
    line: Line = {"at": at, "text": hearing.text, "command": command}
    if then:
        line["then"] = then
    return line if hearing.sure else {**line, "asks": True}
