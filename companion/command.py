"""What speech, taps and typed lines all become."""

from dataclasses import dataclass, field

Value = bool | int | str | tuple[int, ...] | tuple[str, ...]

# Slots that the words left open. They are settled before any handler sees them.
ME = "(me)"  # whoever is speaking
THEM = "(them)"  # whoever was last spoken of
UNSAID = "(unsaid)"
EVERYONE = "(everyone)"
WORDS = "(words)"  # free words that were said with the command
OPEN = (ME, THEM, UNSAID)


@dataclass(frozen=True)
class Command:
    """A handler's name and its arguments. Equal meanings are equal commands."""

    name: str
    slots: dict[str, Value] = field(default_factory=dict)


def command(name: str, /, **slots: Value) -> Command:
    return Command(name, slots)


def parts_of(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def is_open(given: Command, markers: tuple[str, ...] = OPEN) -> bool:
    return any(part in markers for value in given.slots.values() for part in parts_of(value))
