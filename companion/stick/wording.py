"""What is said about a stick."""

import re
from collections.abc import Iterator, Sequence

from companion.dialogue.shelf import Story
from companion.prose import counted, listed, plain, sentence, spell
from companion.stick.files import OUR_FOLDER, reason
from companion.stick.shelving import Faulty, Shelving
from companion.stick.writing import Writing

ARRIVED = "A USB stick. Leave it in until I say."
CAN_COME_OUT = "The stick can come out."
PULLED_OUT = "The stick came out too soon. Your games are safe. Plug it in again."
UNREADABLE = f"I can't read that stick. It must be formatted as FAT or exFAT. {CAN_COME_OUT}"
GAVE_UP = "I couldn't finish with the stick. Your games are safe. Take it out, and try another."
TURNED_OFF = "Sticks are turned off in the settings."

MOST_NAMED = 3  # stories, and faulty files; the report on the stick has them all


def shelved(shelving: Shelving) -> Iterator[str]:
    if new := shelving.new:
        yield sentence(f"Shelved: {_some([story.title for story in new])}")
    if same := shelving.unchanged:
        had = f"{spell(len(same))} of its stories" if same[1:] else same[0].title
        yield f"I had {had} already."
    if stories := new or same:
        yield _how_to_load(stories)
    yield from map(_mistake, shelving.faulty[:MOST_NAMED])
    if others := shelving.faulty[MOST_NAMED:]:
        yield f"There are mistakes in {counted(len(others), 'more file')}."
    if noted := sum(faulty.is_noted for faulty in shelving.faulty):
        yield f"The details are written beside {'it' if noted == 1 else 'them'}."
    yield from shelving.remarks
    if not (stories or shelving.faulty or shelving.remarks):
        yield "It has no table files."


def written(writing: Writing) -> Iterator[str]:
    if fault := writing.fault:
        what = "everything" if writing.files_written else "anything"
        yield f"I couldn't write {what} to the stick, because {reason(fault)}."
    else:
        games = f"{counted(writing.games, 'game')}, " if writing.games else ""
        yield f"I've written {games}the cards and my report to its {OUR_FOLDER} folder."
    if numbers := writing.unreadable:
        yield f"I can't read game {_some([spell(number) for number in numbers])}."


def in_full(shelving: Shelving) -> Iterator[str]:
    """Each file's fate, a line at a time, for the report."""
    yield from (f"Shelved: {story.title}" for story in (*shelving.new, *shelving.unchanged))
    yield from (mistake for faulty in shelving.faulty for mistake in faulty.mistakes)
    yield from shelving.remarks


def _how_to_load(stories: Sequence[Story]) -> str:
    return "Say: list the stories." if stories[1:] else sentence(f"Say: load {stories[0].title}")


def _mistake(faulty: Faulty) -> str:
    """The cause can be long, so it is said only if it could not be written."""
    first, name = faulty.mistakes[0], plain(faulty.path.name)
    line = re.match(r", line (\d+):", first.removeprefix(name))
    if not (line and faulty.is_noted):
        return first
    several = f"{counted(len(faulty.mistakes), 'mistake')}, the first"
    return f"{name} has {several if faulty.mistakes[1:] else 'a mistake'} on line {line[1]}."


def _some(names: Sequence[str]) -> str:
    others = [f"{spell(len(names) - MOST_NAMED)} more"] if names[MOST_NAMED:] else []
    return listed([*names[:MOST_NAMED], *others])
