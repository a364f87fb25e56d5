"""Settling the slots that a wording left open: "me", "her", or a part that was never said."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from companion.command import ME, OPEN, THEM, Command, Value, parts_of
from companion.dialogue.errands import Errand
from companion.game_api.game import Game
from companion.game_api.question import Question, how_many, which_player
from companion.game_api.seats import Table
from companion.game_api.turn import Turn
from companion.phrases.phrasebook import Phrasebook
from companion.understanding.wordings import question_for
from rules.players import Player


def completed(
    command: Command,
    turn: Turn[Any],
    game: Game[Any],
    book: Phrasebook,
    spoken_of: Sequence[Player],
) -> Command:
    """It asks for each part that it cannot tell, and for that part alone."""
    named = {part for value in command.slots.values() for part in parts_of(value)}
    others = [player for player in spoken_of if player not in named]
    known = {ME: turn.speaker, THEM: others[0] if len(others) == 1 else None}
    slots: dict[str, Value] = {}

    def settled(name: str, part: Value) -> Value:
        if part not in OPEN:
            return part
        referent = None if part == ME else game.referent(turn, command, name)
        return referent or known.get(part) or _ask(turn, book, command, name)

    for name, value in command.slots.items():
        if isinstance(value, tuple):
            parts = (p for part in value for p in parts_of(settled(name, part)))
            slots[name] = cast(Value, tuple(parts))
        else:
            slots[name] = settled(name, value)
    return Command(command.name, slots)


def players_in(errand: Errand, table: Table) -> tuple[Player, ...]:
    """Those whom a command named, or else whoever gave it."""
    seated = [seat.player for seat in table.seats]
    named = tuple(dict.fromkeys(str(v) for v in values_in(errand) if v in seated))
    speaker = table.player_at(errand.button)
    return named or ((speaker,) if speaker else ())


def values_in(errand: Errand) -> Iterator[Value]:
    for value in (*errand.command.slots.values(), *(answer.value for answer in errand.answers)):
        yield from parts_of(value)


def _ask(turn: Turn[Any], book: Phrasebook, command: Command, name: str) -> Value:
    slots = book.slots_of(command.name)[name]
    text, lists = question_for(book, command.name, name), [slot.choices for slot in slots]
    if lists == ["number"]:
        return turn.ask(how_many(text))
    if lists == ["player"] and not slots[0].repeats:
        return turn.ask(which_player(text))
    answers = "|".join(f"{{{slot.choices}{'+' * slot.repeats}}}" for slot in slots)
    return turn.ask(Question(text, f"({answers})"))
