"""One command's go at the game: what a handler may see, say, ask and change.

A handler is straight-line code. When it asks for something that the table has not yet given,
it is abandoned, the table is asked, and it is run again from the top with the answers so far.
States are immutable, so an abandoned or refused run leaves nothing behind.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from random import Random
from typing import Generic, TypeVar, cast

from companion.command import Command, Value
from companion.game_api.free_text import pieces
from companion.game_api.question import Offer, Question, Throw, numbered, one_of, which_player
from companion.game_api.seats import NOBODY_SEATED, Seat, Table
from rules.dice import Faces
from rules.dice.expressions import Sides
from rules.players import Player

S = TypeVar("S")

IN_ORDER = "(in order)"  # in place of an id, for what format 1 saved under English words


class Declined(Exception):
    """A command cannot be carried out, for a reason that is no rule of the game. It is spoken."""


class Wanted(Exception):
    """The handler cannot go on until the table has answered or thrown."""

    def __init__(self, need: Question | Throw) -> None:
        self.need = need


@dataclass(frozen=True)
class Answer:
    to: str
    value: Value
    thrown_for: Throw | None = None  # if these are real dice, which may have been misread


class Weight(Enum):
    RESULT = auto()  # always said
    GUIDANCE = auto()  # left out after "say less", and for a table that has only its buttons
    TIP = auto()  # likewise, and said only twice a game
    TAP_TIP = auto()  # a tip that a table can follow with no microphone
    REMINDER = auto()  # of a rule that the table is free to break; said once a game
    SECRET = auto()  # for the earpiece, if there is one, and never saved as having been said


@dataclass(frozen=True)
class Line:
    text: str
    weight: Weight = Weight.RESULT
    choices: tuple[str, ...] = ()


class Part(StrEnum):
    """The part that a moment has in the keepsake."""

    STORY = auto()  # or, of a heading, one that is its chapter's name
    ASIDE = auto()  # dice and bookkeeping, in small print
    BLOW = auto()  # one of a fight's many, of which only the heaviest is told
    HOUSEKEEPING = auto()  # left out
    # Headings:
    UNNAMED = auto()  # its chapter is named for what happens in it
    FIGHT = auto()
    EPISODE = auto()
    ENDING = auto()  # of an episode, or the rest that follows one


@dataclass(frozen=True)
class Moment:
    """A line of the evening's story, for the export."""

    text: str
    dice: tuple[Faces, ...] = ()  # one group of faces for each side or thrower
    heading: bool = False
    about: str = ""  # such as one roll, which a later moment may amend
    is_note: bool = False  # the table's own words, from "make a note"
    is_secret: bool = False  # the game master's alone
    is_description: bool = False  # the table's own words for a whole scene, dilemma or fight
    is_routine: bool = False  # it says who or what is there, and nothing about them
    part: Part = Part.STORY
    story: str = ""  # how the keepsake tells it, if not as `text` does
    title: str = ""  # a name that it offers its chapter, or that of the episode that it heads
    secret: str = ""  # what only the game master knows of it, such as a difficulty
    names: tuple[str, ...] = ()  # of the people and places that it brings into the story
    weight: int = 0  # of a blow


def as_they_ended(moments: Iterable[Moment]) -> list[Moment]:
    """Moments about one thing become one: in the first's place, with the last's words.

    One that ends with no words is left out.
    """
    told: dict[str | int, Moment] = {}
    for place, moment in enumerate(moments):
        key = moment.about or place
        told[key] = replace(moment, dice=moment.dice or told.get(key, moment).dice)
    return [moment for moment in told.values() if moment.text]


@dataclass
class View(Generic[S]):
    """The game as it stands."""

    state: S
    table: Table
    house_defaults: Mapping[str, bool] = field(default_factory=dict)
    throw_wanted: bool = False
    has_game_master: bool = False
    has_earpiece: bool = False  # even if it is unplugged just now
    # The typed words or rough transcript of a clip, by its id.
    words_for: Callable[[str], str] = field(default=lambda clip: "", compare=False)

    def words_in(self, note: str) -> str:
        """What a note says, for matching and never for saying. Nothing, if that is unknown."""
        return "".join(p if isinstance(p, str) else p.words(self.words_for) for p in pieces(note))

    def is_game_master(self, button: int | None) -> bool:
        return self.has_game_master and button == self.table.game_masters_button

    def name(self, player: Player) -> str:
        return self.table.seat_of(player).name

    def spoken_names(self) -> dict[str, Player]:
        """Every way to name each player. A name outranks a colour, if somebody is called Red."""
        return self._names_of(self.table.seats)

    def game_masters_names(self) -> list[str]:
        seats = [self.table.game_master] if self.table.game_master else []
        return ["the game master", *self._names_of(seats)]

    def _names_of(self, seats: Sequence[Seat]) -> dict[str, Player]:
        names = {seat.colour: seat.player for seat in seats}
        for seat in seats:
            own = (self.words_in(seat.given_name), seat.sounds_like)
            names |= dict.fromkeys(filter(None, own), seat.player)
        return names

    def house_rule(self, key: str) -> bool:
        return self.table.house_rules.get(key, self.house_defaults.get(key, False))


@dataclass(kw_only=True)
class Turn(View[S]):
    """A handler changes the game by assigning to `state` or `table`."""

    chance: Random
    button: int | None = None  # held or tapped to give the command
    can_hear: bool = True
    brief: bool = False  # the table has asked it to say less
    invitations_welcome: bool = True
    answers: list[Answer] = field(default_factory=list)

    label: str = ""
    lines: list[Line] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    offered: Offer | None = None
    invited: bool = False  # that offer is of the kind that a table can tire of
    next_command: Command | None = None
    afterwards: Command | None = None  # like `then`, but no part of this action or its correction
    rolled: bool = False
    rattled: bool = False  # it threw virtual dice
    _answers_used: int = 0

    @property
    def speaker(self) -> Player | None:
        return self.table.player_at(self.button)

    def say(self, text: str) -> None:
        self.lines.append(Line(text))

    def confide(self, secret: str, instead: str = "That's the game master's secret.") -> None:
        """Say a secret: in the earpiece, or with none, only to the game master's own button.

        If anybody else asked, the table hears `instead`.
        """
        if self.has_earpiece or self.is_game_master(self.button):
            self.lines.append(Line(secret, Weight.SECRET))
        if not self.is_game_master(self.button):
            self.say(instead)

    def say_one_of(self, texts: Sequence[str]) -> None:
        """A different one each time, until all have been said."""
        self.lines.append(Line("", choices=tuple(texts)))

    def guide(self, text: str) -> None:
        self.lines.append(Line(text, Weight.GUIDANCE))

    def tip(self, text: str) -> None:
        """Said twice and then dropped. Tips are counted by their text, so keep names out."""
        self.lines.append(Line(text, Weight.TIP))

    def tap_tip(self, text: str) -> None:
        self.lines.append(Line(text, Weight.TAP_TIP))

    def remind(self, text: str) -> None:
        self.lines.append(Line(text, Weight.REMINDER))

    def did(self, label: str) -> None:
        """Name the action for undo, as in "Undone: Beth's counter." Every change needs one."""
        self.label = label

    def record(
        self,
        text: str,
        dice: Sequence[Faces] = (),
        *,
        heading: bool = False,
        about: str = "",
        part: Part = Part.STORY,
    ) -> None:
        self.moments.append(Moment(text, tuple(dice), heading, about, part=part))

    def aside(self, text: str, dice: Sequence[Faces] = (), *, about: str = "") -> None:
        """Record what the keepsake has only in small print."""
        self.record(text, dice, about=about, part=Part.ASIDE)

    def housekeeping(self, text: str) -> None:
        """Record what is no part of the story."""
        self.record(text, part=Part.HOUSEKEEPING)

    def offer(self, prompt: str, what: str, command: Command, to: Player | None = None) -> None:
        """Prompt for a note, which the next hold records. Nothing is recorded unprompted."""
        self.say(prompt)
        self.offered = Offer(what, command, to)

    def invite(self, what: str, command: Command, to: Player | None = None) -> None:
        """Offer a recording that nobody asked for. A table that keeps declining is not told so."""
        if self.invitations_welcome:
            self.guide("Hold to record it.")
        if self.can_hear:
            self.offered, self.invited = Offer(what, command, to, unasked=True), True

    def then(self, command: Command) -> None:
        """Go on with another command, keeping this one's changes even if that one has to ask."""
        self.next_command = command

    def ask(self, question: Question) -> Value:
        """The table's answer. If it never comes, nothing that this handler did is kept."""
        if (value := self._answer_to(asked_as(question))) is None:
            raise Wanted(question)
        return value

    def who(self, named: Player | None, question: str = "Who?") -> Player:
        """The player who was named, or whose button it was; failing that, ask."""
        if player := named or self.speaker:
            return player
        if not self.table.seats:
            raise Declined("Nobody is seated yet. Press a button, or say: add a player.")
        return str(self.ask(which_player(question)))

    def everyone_present(self) -> tuple[Player, ...]:
        """There is at least one, or else the command is declined."""
        if not self.table.present:
            raise Declined("Everyone has stepped out." if self.table.seats else NOBODY_SEATED)
        return self.table.present

    def choose(self, options: Mapping[str, Command]) -> None:
        """Read out a numbered menu, and go on with the command that is picked."""
        labels = list(options)
        question = one_of(numbered(labels), {label: label for label in labels}, of=self.speaker)
        self.then(options[str(self.ask(replace(question, fleeting=True, is_a_menu=True)))])

    def throw(
        self,
        dice: int,
        thrower: str,
        id: str = "",
        by: Player | None = None,
        sides: Sides | None = None,
    ) -> Faces:
        """Faces, from the dice that `by` or the table uses. `thrower` begins "…, throw four"."""
        throw = Throw(thrower, dice, id, sides, by)
        if (faces := self._answer_to(asked_as(throw))) is not None:
            self.rolled = True
            return cast(Faces, faces)
        if self.table.throws_real_dice(by) and dice:
            raise Wanted(throw)
        self.rolled = self.rattled = True
        faces = tuple(self.chance.choice(throw.faces) for _ in range(dice))
        self.answers.append(Answer(asked_as(throw), faces))
        self._answers_used += 1
        return faces

    def begin_next(self) -> Command | None:
        """Take up the command left by `then`, which has had no answers yet."""
        following, self.next_command = self.next_command, None
        self.answers, self._answers_used = [], 0
        return following

    def _answer_to(self, asked: str) -> Value | None:
        waiting = self.answers[self._answers_used :]
        if not waiting or waiting[0].to not in (asked, IN_ORDER):
            # The game has moved since these were given, so they answer nothing now.
            del self.answers[self._answers_used :]
            return None
        self._answers_used += 1
        self.lines.clear()  # all that led up to the question was said when it was asked
        return waiting[0].value


def asked_as(need: Question | Throw) -> str:
    if isinstance(need, Question):
        return need.id or need.text
    return IN_ORDER if need.id == IN_ORDER else f"{need.id or need.thrower}, {need.dice}"
