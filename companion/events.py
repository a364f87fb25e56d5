"""What the devices' threads put on the queue for the one thread that owns the game."""

from dataclasses import dataclass

from companion.command import Command
from drivers.sound import Sound


@dataclass(frozen=True)
class Heard:
    """A command that was meant for the companion."""

    text: str
    command: Command
    sure: bool = True  # an unsure command is asked about, not obeyed
    addressed: bool = False  # by the wake word or a held button, rather than hands-free


@dataclass(frozen=True)
class Woken:
    """The wake word was said on its own."""


@dataclass(frozen=True)
class NotUnderstood:
    """The companion was plainly addressed, with something that is no command."""


@dataclass(frozen=True)
class HoldEnded:
    """All that the microphone picked up while a button was held."""

    button: int
    heard: Heard | None = None
    speech: Sound | None = None  # trimmed of silence; None if nobody spoke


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
Event = Hearing | ButtonChanged | Reading | DeviceChanged | Trouble | Typed | Stop
