"""What one clause may mean, and how likely each meaning is."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from companion.command import ME, UNSAID, WORDS, Command, is_open
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.features import Sentence
from companion.understanding.mentions import NUMBER, PLAYER, Mention, mentions_in
from companion.understanding.model import model_for
from companion.understanding.slots import Way, command_of, ways_to_fill
from companion.understanding.wordings import NO_COMMAND, UNKNOWN, Intent

LONGEST = 50  # words
PLAIN_PART = 0.6  # the least chance of each part, for a sentence to be taken as several
# A sentence with a story in it often has two parts that look like commands: "he swings and hits
# for three". It is one action if it reads this surely as one.
PLAINLY_ONE = 0.9

CONSIDERED = 5  # headings
UNLIKELY = 0.01
# What a meaning's chance is multiplied by for each name or number that it has no use for.
LEFT_OVER = 0.5
DROPS_SOMETHING = 0.7  # and once more if it would change the game, so that it asks
ASKED_ABOUT = 0.03  # likewise, for changing the game in answer to a "who" or a "what"
DOUBTED = 0.5  # and for what somebody only might do, or does not
ONLY_A_NAME = 0.01  # and for a name from the story with no verb, which may be to do anything

NAMED = {"character", "location"}  # the lists of names that a story has made up

_DOUBTING = re.compile(
    r"^(<\w+>|i|he|she|we|they) "
    r"(might(?! as well)|could|would(?! (lik|lov|prefer|rather))|won't|doesn't(?! hav))\b"
)


@dataclass(frozen=True)
class Meaning:
    commands: tuple[Command, ...]  # in order; or one that is named for a heading in NO_COMMAND
    chance: float
    way: Way = ()  # of a single clause
    left_over: tuple[Mention, ...] = ()
    free_words: Words = ()
    later_words: tuple[Words, ...] = ()  # for each further command that takes free words

    @property
    def name(self) -> str:
        return self.commands[0].name

    @property
    def is_command(self) -> bool:
        return self.name not in NO_COMMAND

    @property
    def is_whole(self) -> bool:
        """A command with no part missing."""
        return self.is_command and not any(is_open(c, (UNSAID,)) for c in self.commands)

    @property
    def is_plain(self) -> bool:
        """Enough to stand as one of several actions."""
        return self.is_whole and self.chance >= PLAIN_PART and self.name != "thanks"


def merged(meanings: list[Meaning]) -> list[Meaning]:
    """Likeliest first, with the chances of equal ones added up. A "my" may go without saying."""
    found: dict[str, Meaning] = {}
    for meaning in sorted(meanings, key=lambda meaning: -meaning.chance):
        key = repr(
            [(c.name, sorted(s for s in c.slots.items() if s[1] != ME)) for c in meaning.commands]
        )
        first = found.setdefault(key, replace(meaning, chance=0.0))
        found[key] = replace(first, chance=first.chance + meaning.chance)
    return sorted(found.values(), key=lambda meaning: -meaning.chance)


def distinct(commands: tuple[Command, ...]) -> tuple[Command, ...]:
    return tuple(c for at, c in enumerate(commands) if c not in commands[:at])


@lru_cache(maxsize=64)
def clause_meanings(words: Words, book: Phrasebook) -> list[Meaning]:
    """Likeliest first, and never none."""
    if not words or not (model := model_for(book.source)):
        return [Meaning((Command(UNKNOWN),), 1.0)]
    sentence = Sentence(words, mentions_in(words, book))
    chances = model.chances(sentence.features())
    meanings: list[Meaning] = []
    lost = 0.0
    for column in np.argsort(-chances)[:CONSIDERED]:
        intent, chance = Intent.headed(str(model.headings[column])), float(chances[column])
        if chance < UNLIKELY and meanings:
            break
        if intent.command in NO_COMMAND:
            meanings.append(Meaning((Command(intent.command),), chance))
            continue
        is_harmless = any(p.phrase.harmless for p in book.patterns_for(intent.command))
        only_asks = _is_a_question(sentence) and not is_harmless
        for way, share in ways_to_fill(intent, sentence, book, model):
            left_over = _left_over(sentence, way)
            kept = LEFT_OVER ** len(left_over) * (ASKED_ABOUT if only_asks else 1)
            lost += 0 if only_asks else chance * share * (1 - kept)
            if not is_harmless and _drops_something(sentence, way, left_over):
                kept *= DROPS_SOMETHING
            if not is_harmless and _is_only_a_name(sentence):
                kept *= ONLY_A_NAME
            if not is_harmless and _DOUBTING.search(sentence.in_outline):
                kept *= DOUBTED
            command = command_of(intent, way, book)
            free = next((words[f.mention.start :] for f in way if f.value == WORDS), ())
            meanings.append(Meaning((command,), chance * share * kept, way, left_over, free))
    return [replace(m, chance=m.chance / (1 - lost)) for m in merged(meanings)]


def one_action(words: Words, book: Phrasebook) -> list[Meaning]:
    """Likewise, but an exact phrase is certain."""
    found = clause_meanings(words, book)
    if not (match := book.match(words) or book.match(repairs.without_courtesies(words))):
        return found
    alike = next((meaning for meaning in found if meaning.name == match.command.name), found[0])
    return [Meaning((match.command,), 1.0, alike.way)]


def _is_a_question(sentence: Sentence) -> bool:
    plain = repairs.without_opening(sentence.words)
    first, second, *_ = *plain, "", ""
    if first in ("has", "did", "does", "is", "was"):
        subject = len(sentence.words) - len(plain) + 1
        return any(m.start == subject and PLAYER in m.values for m in sentence.mentions)
    asks = first.removesuffix("'s") in ("what", "who", "which", "where", "when", "how", "why")
    return asks and second not in ("about", "don't", "not", "a", "an")  # "how about", "what a"


def _is_only_a_name(sentence: Sentence) -> bool:
    whole = (m for m in sentence.mentions if (m.start, m.end) == (0, len(sentence.words)))
    return any(m.values.keys() & NAMED for m in whole)


def _drops_something(sentence: Sentence, way: Way, left_over: tuple[Mention, ...]) -> bool:
    """Like the "two" of "two facts", and unlike that of "clever, plus two"."""
    has_a_number = any(NUMBER in filling.mention.values for filling in way)
    counted = {m.start for m in sentence.mentions if sentence.words[m.end - 1].endswith("s")}
    return any(has_a_number or NUMBER not in m.values or m.end in counted for m in left_over)


def _left_over(sentence: Sentence, way: Way) -> tuple[Mention, ...]:
    firm = (m for m in sentence.mentions if m.firm and sentence.words[m.start : m.end] != ("one",))
    used = [filling.mention for filling in way]
    return tuple(m for m in firm if not any(m.overlaps(u) or _repeats(m, u) for u in used))


def _repeats(mention: Mention, other: Mention) -> bool:
    """The same name again. The same number may well count something else."""
    return NUMBER not in mention.values and mention.values == other.values
