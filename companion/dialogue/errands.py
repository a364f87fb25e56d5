"""A command on its way through its questions, and how the journal keeps it."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from companion.command import Command
from companion.game_api.turn import Answer


@dataclass(frozen=True)
class Errand:
    """A command, and the answers that it has had so far."""

    command: Command
    button: int | None = None
    answers: tuple[Answer, ...] = ()
    continues: bool = False  # the first part of the same action is in the journal already
    follows: bool = False  # it was asked for in the same sentence as the action before
    is_recording: bool = False  # its note was held for an offer

    def answered(self, answer: Answer) -> "Errand":
        return replace(self, answers=(*self.answers, answer))


_ERRANDS = TypeAdapter(list[Errand])


def as_commands(errands: list[Errand]) -> str:
    return _ERRANDS.dump_json(errands, exclude_defaults=True).decode()


def from_commands(commands: str) -> list[Errand]:
    return _ERRANDS.validate_json(commands) if commands else []
