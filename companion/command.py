"""What speech, taps and typed lines all become."""

from dataclasses import dataclass, field

Value = bool | int | str | tuple[int, ...] | tuple[str, ...]


@dataclass(frozen=True)
class Command:
    """A handler's name and its arguments. Equal meanings are equal commands."""

    name: str
    slots: dict[str, Value] = field(default_factory=dict)


def command(name: str, /, **slots: Value) -> Command:
    return Command(name, slots)
