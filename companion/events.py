"""What the devices' threads put on the queue for the one thread that owns the game."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from companion.command import Command
from drivers.sound import LeadIn, Sound


@dataclass(frozen=True)
class FreeWords:
    """A name, a fact or a note: typed, or else spoken and roughly transcribed."""

    text: str
    sound: Sound | None = None
    lead_in: LeadIn | None = None


@dataclass(frozen=True)
class Heard:
    """A command that was meant for the companion."""

    text: str
    command: Command
    sure: bool = True  # an unsure command is asked about, not obeyed
    addressed: bool = False  # by the wake word or a held button, rather than hands-free
    then: tuple[Command, ...] = ()  # further actions in the same sentence
    chance: float | None = None  # that this is what was meant, if it was no exact phrase
    rivals: tuple[tuple[tuple[Command, ...], float], ...] = ()  # other meanings, and their chances
    free_words: FreeWords | None = None  # for a slot that is `WORDS`
    later_words: tuple[FreeWords, ...] = ()  # likewise, for each such slot in `then`
    unexplained: str = ""  # words that the command does not account for
    spoken: bool = False  # rather than typed, so it may have been misheard

    def doubted(self) -> "Heard":
        """To be asked about. A natural wording is weighed afresh by its chance, so that is cut."""
        return replace(self, sure=False, chance=self.chance and min(self.chance, 1 / 2), rivals=())

    def with_each_run(self, change: Callable[[FreeWords], FreeWords]) -> "Heard":
        """With each run of free words changed."""
        first = self.free_words and change(self.free_words)
        return replace(self, free_words=first, later_words=tuple(map(change, self.later_words)))


@dataclass(frozen=True)
class Woken:
    """The wake word was said on its own."""


@dataclass(frozen=True)
class NotUnderstood:
    """The companion was plainly addressed, with something that is no command."""

    is_talk: bool = False  # it was understood, and asks for nothing
    is_elsewhere: bool = False  # it asks for something that is no part of the game
    unexplained: str = ""  # the words that kept it from being a command
    text: str = field(default="", compare=False, repr=False)  # which may yet answer a question


@dataclass(frozen=True)
class HoldEnded:
    """All that the microphone picked up while a button was held."""

    button: int
    heard: Heard | None = None
    speech: Sound | None = None  # trimmed of silence; None if nobody spoke
    unplaced: NotUnderstood | None = None  # if a near voice said something that is no command
    transcript: str = ""  # of the speech, if it was written down; or else the words as typed

    @property
    def words(self) -> FreeWords | None:
        return FreeWords(self.transcript, self.speech) if self.speech or self.transcript else None

    @classmethod
    def over(
        cls,
        button: int,
        said: Heard | NotUnderstood | None,
        speech: Sound | None = None,
        transcript: str = "",
    ) -> "HoldEnded":
        if isinstance(said, Heard):
            return cls(button, said, speech, None, transcript)
        return cls(button, None, speech, said, transcript)


@dataclass(frozen=True)
class ButtonChanged:
    button: int
    down: bool
    at: float


@dataclass(frozen=True)
class Reading:
    """Faces from the dice reader, not yet checked against the throw."""

    faces: tuple[int, ...]


@dataclass(frozen=True)
class DeviceChanged:
    device: str
    fault: str | None  # None when it works again


@dataclass(frozen=True)
class DeviceRemoved:
    """It is no longer wanted, so it can have no fault."""

    device: str


@dataclass(frozen=True)
class Trouble:
    """News from a part that mends itself, such as the store, to be said once."""

    news: str


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Stop:
    """The input ended, or the system asked the daemon to stop."""

    at_once: bool = False  # rather than when it has finished speaking


Hearing = Heard | Woken | NotUnderstood | HoldEnded
Event = Hearing | ButtonChanged | Reading | DeviceChanged | DeviceRemoved | Trouble | Typed | Stop
