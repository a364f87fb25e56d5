"""What the story's people and places are called, and what they answer to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, dropwhile, product
from pathlib import Path

from companion.command import Value
from companion.game_api.free_text import part_of
from companion.game_api.gist import END_OF_A_NAME
from companion.game_api.names import answering, name_in, sound_alike, written
from companion.game_api.turn import Turn, View
from companion.phrases.phrase_file import patterns_of, read_phrases
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, as_written, words_of
from companion.prose import capital
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.sets import SIDES
from rules.chance_encounters.story import Story
from rules.players import Player

PHRASES = Path(__file__).with_name("phrases.toml")
LONGEST_NAME = 5  # words; anything longer is a description
MOST_ANSWERING = 200  # of the latest places, and of the latest side characters
# A description may have these, and talk has them all the time.
_COMMON = (
    "about at but by from has he her his is it not our she their they was we who with you your"
)
_NO_DEED = ("i", "wa", "ha", "do", "will", "can")  # stems, of "is", "was" and the like

Spellings = tuple[tuple[str, tuple[str, ...]], ...]


def name(view: View[Story], player: Player) -> str:
    """Their character's name, or else their own."""
    return character_name(view, player) or view.name(player)


def character_name(view: View[Story], player: Player) -> str:
    """Nothing if it is on paper, was erased, or could be taken for another player's."""
    if not (note := view.state.character_of(player).name):
        return ""
    note = _without_description(view, note)
    said = words_of(view.words_in(note))
    others = (seat.name for seat in view.table.seats if seat.player != player)
    is_a_name = 0 < len(said) <= LONGEST_NAME and said == words_of(name_in(view.words_in(note)))
    return note if is_a_name and said not in map(words_of, others) else ""


def in_play(view: View[Story]) -> Mapping[str, Mapping[str, Value]]:
    """It reads no facts, so it is as quick late in a long game."""
    return {
        "player": players(view),
        "location": _by_number(view, Purchase.LOCATION),
        "character": _by_number(view, Purchase.NEW_CHARACTER),
        "stake": stakes(view),
    }


def characters_in(view: View[Story], note: str) -> list[Value]:
    """Main characters' players, and side characters' numbers."""
    said = " ".join(word.removesuffix("'s") for word in words_of(view.words_in(note)))
    known: dict[str, Value] = {**players(view), **_by_number(view, Purchase.NEW_CHARACTER)}
    named = (who for name, who in known.items() if f" {' '.join(words_of(name))} " in f" {said} ")
    return list(dict.fromkeys(named))


def stakes(view: View[Story]) -> dict[str, int]:
    """Each side answers to all its words, and to what is done in it, if the other doesn't."""
    said = [view.words_in(note) for note in view.state.stakes]
    if not any(said):
        return {}
    doers = {"he", "she", "they", *(word for name in players(view) for word in words_of(name))}
    first, second = (set(_deeds(words_of(words), doers)) for words in said)
    whole = {words: side for side, words in zip(SIDES, said, strict=True) if words}
    parts = dict.fromkeys(sorted(first - second), 1) | dict.fromkeys(sorted(second - first), 2)
    return parts | whole


def _deeds(words: Words, doers: set[str]) -> Iterator[str]:
    """For "she keeps the letter": "keeping it", "keep the letter", "she keeps" and the like."""
    deed = tuple(dropwhile(doers.__contains__, words))
    if not deed or deed == words:  # with no doer, there is no telling which word is the verb
        return
    verb, rest = deed[0], deed[1 : LONGEST_NAME + 1]
    stem = re.sub(r"(?<=ss|sh|ch)es$|(?<=o)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
    doing = re.sub(r"(?<=[^e])e$", "", re.sub("ie$", "y", stem))
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", stem):
        doing += stem[-1]  # as in "running"
    openings = [(stem,), (f"{doing}ing",), (verb,), (*words[: -len(deed)], verb)]
    openings += [(pronoun, verb) for pronoun in ("he", "she")]
    endings = [rest[:length] for length in range(len(rest) + 1)]
    endings += [("it",), ("it", *rest[-1:])]  # as in "giving it back"
    for opening, ending in product(openings, endings):
        if not (reserved() | doers).issuperset(opening + ending) and stem not in _NO_DEED:
            yield " ".join(opening + ending)


def players(view: View[Story]) -> dict[str, Player]:
    sheets = ((seat.player, view.state.character_of(seat.player)) for seat in view.table.seats)
    named = tuple((p, (_own_name(view.words_in(c.name)), c.spoken)) for p, c in sheets if c.name)
    return _players(tuple(view.spoken_names().items()), named)


def point_out_likeness(turn: Turn[Story], note: str, own: Player | None = None) -> None:
    """`own` is the player whose character has this name."""
    new = name_in(turn.words_in(note))
    for other, said in _all_names(turn, but=own):
        if other != note and sound_alike(new, name_in(said)):
            turn.say(f"{capital(note)} sounds like {_short(other)}, so I may mix them up.")
            return


def point_out_any_likeness(turn: Turn[Story]) -> None:
    """Among all the names, as after a table file. The first pair is enough to act on."""
    named = [(_short(note), name_in(said)) for note, said in _all_names(turn, but=None)]
    for (one, its), (other, theirs) in combinations(named, 2):
        if one != other and sound_alike(its, theirs):
            turn.say(f"{capital(other)} sounds like {one}, so I may mix them up.")
            return


def _own_name(words: str) -> str:
    """`Walter` for "Walter a retired captain" too."""
    return re.split(END_OF_A_NAME, name_in(words), flags=re.IGNORECASE)[0]


def _without_description(view: View[Story], note: str) -> str:
    """A recording cannot be cut short. Its rough transcript has no capitals and no punctuation."""
    words = view.words_in(note)
    own = _own_name(words)
    if own == words or (not written(note) and words == " ".join(words_of(words))):
        return note
    return part_of(note, start := words.find(own), start + len(own))


def _short(note: str) -> str:
    return name_in(note) if written(note) else note  # a clip cannot be cut short


def _all_names(view: View[Story], but: Player | None) -> Iterator[tuple[str, str]]:
    """Each as it is said back, and as it is matched."""
    seats = [seat for seat in view.table.seats if seat.player != but]
    yield from ((seat.name, seat.sounds_like or view.words_in(seat.name)) for seat in seats)
    notes = [view.state.character_of(seat.player).name for seat in seats]
    for kind in (Purchase.NEW_CHARACTER, Purchase.LOCATION):
        notes += [thing.note for thing in view.state.standing(kind).values()][-MOST_ANSWERING:]
    yield from ((note, view.words_in(note)) for note in notes if note)


def _by_number(view: View[Story], kind: Purchase) -> dict[str, int]:
    standing = (thing for thing in view.state.all_of(kind) if not thing.countered)
    named = [(n, thing) for n, thing in enumerate(standing, 1) if thing.note][-MOST_ANSWERING:]
    return _numbers(tuple((str(n), (view.words_in(t.note), t.spoken)) for n, t in named))


@lru_cache(maxsize=8)
def _numbers(named: Spellings) -> dict[str, int]:
    return {said: int(number) for said, number in _answering(named).items()}


@lru_cache(maxsize=4)
def _players(seats: tuple[tuple[str, Player], ...], named: Spellings) -> dict[str, Player]:
    """Their own names and colours outrank a character's."""
    own = dict(seats)
    taken = set(map(words_of, own))
    return own | {said: p for said, p in _answering(named).items() if words_of(said) not in taken}


def _answering(named: Spellings) -> dict[str, str]:
    return answering({key: _names_among(notes) for key, notes in named}, reserved())


def _names_among(notes: Sequence[str]) -> list[str]:
    """A long description answers by its first few words, and "a nurse" as "the nurse"."""
    found = ((name, words_of(name)[:LONGEST_NAME]) for name in map(name_in, notes))
    return [
        as_written(name, words[words[0] in ("a", "an") :] or words)
        for name, words in found
        if words
    ]


@cache
def reserved() -> frozenset[str]:
    """The words of the phrases, which no part of a name may take."""
    words = set(_COMMON.split())
    for file in map(read_phrases, (PHRASES, ANY_GAME)):
        patterns = (pattern for phrase in file.phrases for pattern in patterns_of(phrase))
        words |= {part for pattern in patterns for part in pattern.parts if isinstance(part, str)}
        # A time of day only ever follows a place, and somebody may well be called Dawn.
        lists = (each for key, each in file.lists.items() if key != "time")
        words |= {word for each in lists for said in each.values for word in said}
    return frozenset(words)
