"""What is said about a stick."""

import re
from collections.abc import Iterator, Sequence

from companion.prose import counted, listed, plain, sentence, spell
from companion.shelf import ShelvedFile
from companion.stick.files import OUR_FOLDER, reason
from companion.stick.shelving import Faulty, Shelving
from companion.stick.writing import Writing

ARRIVED = "A USB stick. Leave it in until I say."
CAN_COME_OUT = "The stick can come out."
CAN_COME_OUT_OR_STAY = "The stick can come out when you like."
DETAILS_IF_SAVED = "Saving writes out the details."
HOW_TO_SAVE = "To have tonight's story on it, say: save the story."
SAVING = "Saving. Leave the stick in until I say."
BUSY = "I'm still busy with the stick."
A_BOARD = "That is a CircuitPython board and not a stick, so I've left it alone."
PULLED_OUT = "The stick came out too soon. Your games are safe. Plug it in again."
UNREADABLE = f"I can't read that stick. It must be formatted as FAT or exFAT. {CAN_COME_OUT}"
GAVE_UP = "I couldn't finish with the stick. Your games are safe. Take it out, and try another."
TURNED_OFF = "Sticks are turned off in the settings."

MOST_NAMED = 3  # stories, and faulty files; the report on the stick has them all


def shelved(shelving: Shelving) -> Iterator[str]:
    if new := shelving.new:
        yield sentence(f"Shelved: {_some([story.title for story in new])}")
    if replaced := list(shelving.replaced.values()):
        yield sentence(f"That replaces the shelf's earlier {_some(replaced)}")
    if same := shelving.unchanged:
        had = f"{spell(len(same))} of its stories" if same[1:] else same[0].title
        yield f"I had {had} already."
    if stories := new or same:
        yield _how_to_load(stories)
    yield from map(_mistake, shelving.faulty[:MOST_NAMED])
    if others := shelving.faulty[MOST_NAMED:]:
        yield f"There are mistakes in {counted(len(others), 'more file')}."
    yield from shelving.remarks
    if not (stories or shelving.faulty or shelving.remarks):
        yield "It has no table files."


def written(writing: Writing) -> Iterator[str]:
    if fault := writing.fault:
        what = "everything" if writing.files_written else "anything"
        yield f"I couldn't write {what} to the stick, because {reason(fault)}."
    else:
        stories = counted(writing.games, "game") if writing.every_game else "tonight's story"
        games = f"{stories}, " if writing.games else ""
        yield f"I've written {games}the cards and my report to its {OUR_FOLDER} folder."
    if writing.left_out:
        yield "For the others too, say: save all the games."
    if numbers := writing.unreadable:
        yield f"I can't read game {_some([spell(number) for number in numbers])}."


def noted(shelving: Shelving, with_notes: Sequence[Faulty]) -> Iterator[str]:
    """The cause of a mistake can be long, so it is said only if it could not be written."""
    if with_notes:
        names = _some([plain(faulty.path.name) for faulty in with_notes])
        yield f"The mistakes are written beside {names}."
    without = [faulty for faulty in shelving.faulty if faulty not in with_notes]
    yield from (faulty.mistakes[0] for faulty in without[:MOST_NAMED])


def in_full(shelving: Shelving) -> Iterator[str]:
    """Each file's fate, a line at a time, for the report."""
    yield from (f"Shelved: {story.title}" for story in (*shelving.new, *shelving.unchanged))
    yield from (f"Replaced: {title}" for title in shelving.replaced.values())
    yield from (mistake for faulty in shelving.faulty for mistake in faulty.mistakes)
    yield from shelving.remarks


def _how_to_load(stories: Sequence[ShelvedFile]) -> str:
    return "Say: list the stories." if stories[1:] else sentence(f"Say: load {stories[0].title}")


def _mistake(faulty: Faulty) -> str:
    first, name = faulty.mistakes[0], plain(faulty.path.name)
    line = re.match(r", line (\d+):", first.removeprefix(name))
    if not line:
        return first
    several = f"{counted(len(faulty.mistakes), 'mistake')}, the first"
    return f"{name} has {several if faulty.mistakes[1:] else 'a mistake'} on line {line[1]}."


def _some(names: Sequence[str]) -> str:
    others = [f"{spell(len(names) - MOST_NAMED)} more"] if names[MOST_NAMED:] else []
    return listed([*names[:MOST_NAMED], *others])
