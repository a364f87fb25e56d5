"""Adding to the ledger, and the names that its things answer to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.command import Value
from companion.game_api.free_text import part_of
from companion.game_api.names import answering
from companion.game_api.nouns import plural, singular
from companion.game_api.own_names import own_name, spelling
from companion.game_api.table_file import TableFile
from companion.game_api.turn import Declined, Turn, View
from companion.phrases.choices import NUMBERS
from companion.phrases.vocabulary import listed_choices, reserved_words
from companion.phrases.words import with_and_without_the, without_the, words_of
from companion.prose import spell
from rules.any_game.ledger import MOST_OF_A_KIND, Kept, named, with_each

_ITS_NUMBER = re.compile(
    r"(?i),? (?:with|of|(?:starting |that starts )?(?:at|on)) ([\w -]+?)"
    r"(?: (?:segments?|parts?|ticks?|steps?|hit points|health|hp))?\W*$"
)


def change(turn: Turn[Any], **parts: Any) -> None:
    turn.table = replace(turn.table, ledger=replace(turn.table.ledger, **parts))


def keep(turn: Turn[Any], kind: str, *things: Kept) -> None:
    """`kind` is the ledger's field."""
    kept = with_each(getattr(turn.table.ledger, kind), things)
    if len(kept) > MOST_OF_A_KIND:
        raise Declined(f"I can keep at most {spell(MOST_OF_A_KIND)} {kind}.")
    change(turn, **{kind: kept})


def bring_in(turn: Turn[Any], file: TableFile) -> None:
    ledger = turn.table.ledger
    for entry in file.counter:
        old = called(turn, ledger.counters, entry.name)
        keep(turn, "counters", replace(entry.counter(old), name=old.name if old else entry.name))
    keep(turn, "clocks", *(entry.clock(named(ledger.clocks, entry.name)) for entry in file.clock))
    keep(turn, "tables", *(entry.table() for entry in file.table))


def called(view: View[Any], things: Iterable[Kept], name: str) -> Kept | None:
    """The one that these words would be taken for."""
    said = _key(view.words_in(name))
    return next((t for t in things if t.name == name or said in map(_key, _ways(view, t))), None)


def new_name(view: View[Any], note: str, number: int | None, what: str) -> tuple[str, int | None]:
    """With its number, which is looked for at the end of the name if none was given."""
    if number is None:
        note, number = _name_and_number(view, note)
    return own_name(view, note, what), number


def _name_and_number(view: View[Any], note: str) -> tuple[str, int | None]:
    """Free words run to the end of a phrase, and so may have taken "with six segments" along."""
    words = view.words_in(note)
    endings = filter(None, (_ITS_NUMBER.match(words, at) for at in range(len(words))))
    for ending in endings:
        if isinstance(number := NUMBERS.values.get(words_of(ending[1])), int):
            return part_of(note, 0, ending.start()), number
    return note, None


def lists(view: View[Any], phrase_file: Path) -> Mapping[str, Mapping[str, Value]]:
    """Counters that are not kept yet can be heard too, if they are among the usual ones."""
    ledger = view.table.ledger
    names = listed_choices(phrase_file, "counter")
    usual = {way: name for name in names for way in (name, singular(name))}
    counters = usual | {w: c.name for c in ledger.counters for w in _ways(view, c, True)}
    taken = reserved_words(phrase_file).union(counters, map(str.lower, view.spoken_names()))
    return {
        "counter": counters,
        "clock": _whole_or_in_part(view, ledger.clocks, taken),
        "table": _whole_or_in_part(view, ledger.tables, taken),
        "roll": _as_verbs(rolls := _with_and_without_the(view, ledger.rolls)) | rolls,
    }


def _whole_or_in_part(
    view: View[Any], things: Sequence[Kept], taken: frozenset[str]
) -> dict[str, str]:
    """ "The vault door" is also "the vault", unless another has that word."""
    parts = answering({thing.name: _ways(view, thing) for thing in things}, taken)
    return parts | _with_and_without_the(view, things)


def _with_and_without_the(view: View[Any], things: Sequence[Kept]) -> dict[str, str]:
    return {said: t.name for t in things for said in with_and_without_the(*_ways(view, t))}


def _as_verbs(rolls: Mapping[str, str]) -> dict[str, str]:
    """As in "Abel haggles" and "Beth faces danger"."""
    parted = ((said.partition(" "), name) for said, name in rolls.items())
    return {plural(verb) + gap + rest: name for (verb, gap, rest), name in parted if verb != "the"}


def _ways(view: View[Any], thing: Kept, counted: bool = False) -> list[str]:
    names = filter(None, (spelling(view, thing.name), thing.sounds_like))
    return [way for name in names for way in (_counts(name) if counted else [name])]


def _counts(name: str) -> list[str]:
    """`fate points` are also spent one at a time."""
    name = " ".join(words_of(name))
    bare = without_the(name)
    return [name, bare, singular(bare) if singular(bare) != bare else plural(bare)]


def _key(name: str) -> str:
    return singular(" ".join(words_of(without_the(name))))
