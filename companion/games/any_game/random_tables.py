"""Leaving a detail to chance: an entry of a table, a name, or a yes or no."""

from pathlib import Path
from typing import Any

from companion.game_api.game import handler, saved_handler
from companion.game_api.seats import THE_BOX
from companion.game_api.turn import Declined, Turn
from companion.prose import sentence
from rules.any_game.ledger import named

REAL_SIDES = (4, 6, 8, 10, 12, 20, 100)  # for any other size, nobody has the die

_NAMES = Path(__file__).with_name("names.txt")


@saved_handler("roll_on_table")
def roll_on_table(turn: Turn[Any], table: str) -> None:
    if not (kept := named(turn.table.ledger.tables, table)):
        raise Declined("There is no such table.")
    by = turn.speaker if kept.sides in REAL_SIDES else THE_BOX
    (face,) = turn.throw(1, "", "table", by, kept.sides)
    turn.did(f"the roll on {table}")
    turn.say(sentence(kept.at(face)))
    turn.record(sentence(f"{table}: {kept.at(face)}"))


@handler
def explain_tables(turn: Turn[Any]) -> None:
    turn.say("I can't make a random table by voice. Write it in a table file, and load that.")


@handler
def random_name(turn: Turn[Any]) -> None:
    names = [name for name in _NAMES.read_text("utf-8").split() if not turn.table.has_name(name)]
    (face,) = turn.throw(1, "", "name", THE_BOX, len(names))
    turn.did("the random name")
    turn.say(f"{names[face - 1]}.")
    turn.record(f"A name was drawn: {names[face - 1]}.")


@handler
def ask_yes_or_no(turn: Turn[Any], likelihood: int = 50) -> None:
    """`likelihood` is the chance of a yes, in percent."""
    (face,) = turn.throw(1, "", "yes or no", THE_BOX, 100)
    answer = "yes" if face <= likelihood else "no"
    turn.did("the yes or no")
    turn.say(sentence(answer))
    turn.aside(f"Left to chance, the answer was {answer}.")
