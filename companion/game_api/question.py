"""What a handler can stop and ask the table for: an answer, a throw of dice, or a recording."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion import command
from companion.command import Command, Value
from companion.phrases.words import Words
from companion.prose import spell
from rules.dice import FACES
from rules.dice.expressions import Sides
from rules.players import Player

MOST_TAPS = 60
# Taps that stand for whoever tapped, and for the number of their button.
ME, MY_BUTTON = command.ME, "(my button)"
GAME_MASTER = "(game master)"  # a question for no player
SKIPPED = "(skipped)"  # the answer of a table that passes over a step
ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Question:
    """Something that a handler must be told, and the ways to tell it."""

    text: str
    answers: str = ""  # a key of `[answers]` in a phrase file
    options: tuple[tuple[str, Value], ...] = ()  # further answers, as spoken words and a value
    taps: tuple[Value, ...] = ()  # what one tap means, then two taps, and so on
    tap_hint: str = ""  # how to answer by button, for a table that has no microphone
    # A player or a button. Other taps then keep their usual meaning, but for the game master's.
    of: Player | int | None = None
    grave: bool = False  # it takes a button or the wake word, never a bare "yes"
    patience: float = 10.0  # seconds of quiet, after which an answer needs a hold or the wake word
    id: str = ""  # what its answer is saved under, if a throw may follow; otherwise its text
    fleeting: bool = False  # it lapses with its patience, as a menu does, and does not stay open
    is_a_menu: bool = False  # its text reads out all its `taps`, and is too long to say again
    stand_in: str = ""  # if a hold's words answer it, what stands for them, as in "a name"
    takes_a_list: bool = False  # those words wait for the transcriber, who hears their commas
    takes_a_name: bool = False  # likewise if they are a sentence, so that it can be cut out
    is_a_step: bool = False  # of a longer job; it can be skipped, and is put again if refused
    answered_by: tuple[str, ...] = ()  # the commands after which that job goes on
    # Finds the answer in a whole sentence, or gives None.
    read: Callable[[Words], Value | None] | None = field(default=None, compare=False)
    outranks: tuple[str, ...] = ()  # the commands that an answer may be mistaken for
    advice: str = ""  # for somebody who asks what is wanted, or says something else

    def saved_as(self, id: str) -> "Question":
        return replace(self, id=id)


def yes_or_no(text: str, *, of: Player | None = None, grave: bool = False) -> Question:
    hint = "Tap once for yes, twice for no."
    return Question(text, "yes_or_no", taps=(True, False), tap_hint=hint, of=of, grave=grave)


def how_many(text: str, *, of: Player | None = None, answers: str = "number") -> Question:
    taps = tuple(range(1, MOST_TAPS + 1))
    return Question(text, answers, taps=taps, tap_hint="Tap the number.", of=of)


def which_player(text: str) -> Question:
    """Answered by a name, or by one tap for "me"."""
    return Question(text, "player", taps=(ME,), tap_hint="Tap your button.", id="who")


def one_of(
    text: str, options: Mapping[str, Value], *, of: Player | None = None, answers: str = ""
) -> Question:
    """A short list, answered by name, by number or by taps. The text reads it out, in order."""
    values = tuple(options.values())
    numbers = tuple((spell(number), value) for number, value in enumerate(values, 1))
    hint = "Tap its number."
    return Question(text, answers, (*numbers, *options.items()), values, hint, of)


def by_place(values: Sequence[Value]) -> tuple[tuple[str, Value], ...]:
    """Answers such as "the second one"."""
    places = [*zip(ORDINALS, values, strict=False), *(("last", value) for value in values[-1:])]
    return tuple(
        (form.format(nth), v) for nth, v in places for form in ("{}", "the {}", "the {} one")
    )


def numbered(labels: Sequence[str]) -> str:
    """`One, the diner. Two, the lake.`"""
    return " ".join(f"{spell(n).capitalize()}, {label}." for n, label in enumerate(labels, 1))


@dataclass(frozen=True)
class Throw:
    """Real dice that the table must throw."""

    thrower: str
    dice: int
    id: str = ""  # what it is saved under, so that `thrower` can be reworded
    sides: Sides | None = None  # None in a game whose dice all have six, and need no naming
    by: Player | None = None

    @property
    def faces(self) -> range:
        """A Fate die is read from a d6."""
        return range(1, self.sides + 1) if isinstance(self.sides, int) else FACES


@dataclass(frozen=True)
class Offer:
    """An invitation to hold a button and record a note. Unlike a question, it holds nothing up."""

    what: str  # "a fact"; also what is said in the clip's place if it is erased
    command: Command  # run with the recording as its `note` slot
    to: Player | None = None
    unasked: bool = False
