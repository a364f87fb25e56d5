"""What a whole sentence may mean. It may have second thoughts in it, or several actions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import prod

from companion.command import THEM, Command
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.clauses import Meaning, clause_meanings
from companion.understanding.mentions import NUMBER, PLAYER, Mention, mentions_in
from companion.understanding.new_names import is_new_name
from companion.understanding.wordings import TALK, UNKNOWN, written_in_full

LONGEST = 50  # words
MOST_ACTIONS = 6
WITHDRAWN = Command("withdrawn")

PLAIN_PART = 0.6  # the least chance of each part, for a sentence to be taken as several
# A sentence with a story in it often has two parts that look like commands: "he swings and hits
# for three". It is one action if it reads this surely as one.
PLAINLY_ONE = 0.9

_JOINTS = frozenset({"and", "then", "also", "while", "but"})
_EACH = frozenset({"each", "both", "all"})
_LINKS = frozenset("the to for from on with too also as well so does do".split())
# After a command that needs no free words, these more likely go on with it than begin any.
_TRAILING = frozenset("about at between for from here now please to too using with".split())
_ABOUT_A_TIME_OUT = ("carry_on", "help_with", "explain")


@lru_cache(maxsize=64)
def sentence_meanings(words: Words, book: Phrasebook) -> list[Meaning]:
    """Likeliest first, and never none."""
    words = repairs.without_hesitations(words)
    if time_out := _time_out(words, book):
        return [time_out]
    if noted := _with_free_words(words, book):
        return noted
    if len(words) > LONGEST:
        return [Meaning((Command(UNKNOWN),), 1.0)]
    words = written_in_full(words, book)
    if (before := repairs.before_withdrawal(words)) and _is_an_action(before, book):
        return [Meaning((WITHDRAWN,), 1.0)]
    if afresh := _said_afresh(words, book):
        return [afresh]
    words = repairs.mended(words, book)
    whole = _one_action(words, book)
    several = _for_each_name(words, book, whole[0]) or _in_turn(words, book, whole[0])
    if not several or len(several.commands) > MOST_ACTIONS:
        return whole
    return [several, *(replace(m, chance=m.chance * (1 - several.chance)) for m in whole)]


def _one_action(words: Words, book: Phrasebook) -> list[Meaning]:
    found = clause_meanings(words, book)
    if not (match := book.match(words) or book.match(repairs.without_courtesies(words))):
        return found
    alike = next((meaning for meaning in found if meaning.name == match.command.name), found[0])
    return [Meaning((match.command,), 1.0, alike.way)]


def _with_free_words(words: Words, book: Phrasebook) -> list[Meaning] | None:
    """An "and" or a "never mind" among free words is part of the story."""
    found = clause_meanings(words[:LONGEST], book)
    if book.match(repairs.without_courtesies(words)):
        return None
    if opening := book.match_opening(plain := repairs.without_opening(words)):
        match, start = opening
        if _goes_on_with_a_command(plain, start, book):
            return None
        is_plain = not found[0].free_words and found[0].is_whole and found[0].chance >= PLAINLY_ONE
        if kinds := match.pattern.phrase.names_a_new:
            is_talk = found[0].name == TALK and found[0].chance >= PLAINLY_ONE
            if is_new_name(plain[start:], book, kinds) and not is_talk:
                return [Meaning((match.command,), 1.0, free_words=plain[start:])]
        elif not is_plain or (
            found[0].name == match.command.name and plain[start] not in _TRAILING
        ):
            return [Meaning((match.command,), 1.0, free_words=plain[start:])]
    if not found[0].free_words or found[0].chance < PLAIN_PART or repairs.before_withdrawal(words):
        return None
    return [replace(m, free_words=m.free_words and m.free_words + words[LONGEST:]) for m in found]


def _goes_on_with_a_command(words: Words, start: int, book: Phrasebook) -> bool:
    """A phrase that is whole without free words, and then an "and" or a second thought."""
    if words[start] in _JOINTS or not book.match(words[:start]):
        return words[start] in _JOINTS
    first_thought = repairs.before_withdrawal(words) or (repairs.second_thought(words) or [()])[0]
    return len(first_thought) == start and words[start : start + 2] != ("no", "one")


def _time_out(words: Words, book: Phrasebook) -> Meaning | None:
    """The safety phrase counts wherever it is in a sentence."""
    spans = ((word,) for word in words), pairwise(words)
    matches = (book.match(span) for run in spans for span in run)
    if call := next((m.command for m in matches if m and m.command.name == "time_out"), None):
        likeliest = clause_meanings(words[:LONGEST], book)[0]
        if likeliest.name not in _ABOUT_A_TIME_OUT or likeliest.chance < PLAIN_PART:
            return Meaning((call,), 1.0)
    return None


def _is_an_action(words: Words, book: Phrasebook) -> bool:
    """Unlike the "oops, wrong player" of "oops, wrong player, scratch that"."""
    likeliest = _one_action(words, book)[0]
    patterns = book.patterns_for(likeliest.name)
    is_apology = any(pattern.phrase.topic == "Mistakes" for pattern in patterns)
    return (
        len(words) > 1
        and bool(likeliest.way or (patterns and likeliest.chance > PLAIN_PART))
        and not is_apology
    )


def _said_afresh(words: Words, book: Phrasebook) -> Meaning | None:
    """As in "Beth spends one, no wait, she counters"."""
    if not (parts := repairs.second_thought(words)) or not _is_an_action(parts[0], book):
        return None
    first, again = _one_action(parts[0], book)[0], _one_action(parts[1], book)[0]
    is_whole = _is_plain(again) and len(again.way) >= len(first.way) and again.name != "correct"
    return again if is_whole and again.chance >= PLAINLY_ONE and len(parts[1]) > 1 else None


def _for_each_name(words: Words, book: Phrasebook, whole: Meaning) -> Meaning | None:
    """As in "Tom and Alice each take two"."""
    run: list[Mention] = []
    for name in _names(words, book):
        if run and words[run[-1].end : name.start] in ((), ("and",), ("and", "the")):
            run.append(name)
        elif len(run) < 2:
            run = [name]
    if len(run) < 2 or "and" not in words[run[0].end : run[-1].start]:
        return None
    if _takes_several(whole, book) and _EACH.isdisjoint(words[run[0].start - 1 : run[-1].end + 2]):
        return None
    before = words[: run[0].start]
    after = tuple(word for word in words[run[-1].end :] if word not in _EACH)
    parts = [_one_action(before + words[n.start : n.end] + after, book)[0] for n in run]
    if not all(part.is_command and part.name == parts[0].name for part in parts):
        return None
    commands = _distinct(tuple(part.commands[0] for part in parts))
    return Meaning(commands, min(part.chance for part in parts))


def _takes_several(meaning: Meaning, book: Phrasebook) -> bool:
    """As an order of turns does, or "Abel and Beth swap chairs"."""
    patterns = book.patterns_for(meaning.name)
    joins_two = any(pattern.parts[1:2] == ("and",) for pattern in patterns)
    return joins_two or any(filling.slot.repeats for filling in meaning.way)


def _in_turn(words: Words, book: Phrasebook, whole: Meaning) -> Meaning | None:
    """As in "Tom spends one and Alice counters"."""
    found = []
    for first, joint, rest in _splits(words, book, anywhere=bool(whole.left_over)):
        head = sentence_meanings(first, book)[0]
        if not _is_plain(head):
            continue
        tail = _likewise(head, first, rest, book)
        tail = tail or sentence_meanings(_with_doer(first, rest, book), book)[0]
        commands = _distinct(head.commands + tail.commands)
        uses_more = len(head.left_over + tail.left_over) < len(whole.left_over)
        ends_in_a_phrase = whole.chance < 1 and book.match(rest)
        is_one = whole.chance >= PLAINLY_ONE and not uses_more and not ends_in_a_phrase
        is_one = "then" not in joint and (is_one or _is_said_twice(head, tail, book))
        if _is_plain(tail) and len(commands) > 1 and not is_one:
            found.append(Meaning(commands, prod((head.chance, tail.chance)), (), tail.left_over))
    return max(found, key=lambda meaning: meaning.chance, default=None)


def _splits(
    words: Words, book: Phrasebook, *, anywhere: bool
) -> Iterator[tuple[Words, Words, Words]]:
    """At a joining word or, if `anywhere`, before a name. The first part has no joint in it."""
    names = {name.start for name in _names(words, book)} if anywhere else set()
    for at in range(1, len(words) - 1):
        if words[at - 1] not in _JOINTS and (words[at] in _JOINTS or (at in names and at > 1)):
            end = next((n for n in range(at, len(words)) if words[n] not in _JOINTS), len(words))
            yield words[:at], words[at:end], words[end:]


def _likewise(head: Meaning, first: Words, rest: Words, book: Phrasebook) -> Meaning | None:
    """As in "Tom takes three damage and Alice two", where the verb is not said again."""
    slots, used = dict(head.commands[-1].slots), set[int]()
    unchanged = [filling for filling in head.way if not filling.slot.repeats]
    for mention in (m for m in mentions_in(rest, book) if not m.is_loose and m.start not in used):
        if filling := next((f for f in unchanged if f.slot.choices in mention.values), None):
            unchanged.remove(filling)
            slots[filling.slot.name] = mention.values[filling.slot.choices]
            used.update(range(mention.start, mention.end))
    others = {word for at, word in enumerate(rest) if at not in used}
    if len(head.way) - len(unchanged) < 2 and not (used and others & {"too", "also", "well", "so"}):
        return None
    if not others <= _LINKS | set(first):
        return None
    return Meaning((Command(head.commands[-1].name, slots),), head.chance)


def _with_doer(first: Words, rest: Words, book: Phrasebook) -> Words:
    """The second verb of "Tom heals two and attacks" is Tom's as well."""
    doer = next((name for name in _names(first, book) if name.start <= 1), None)
    is_verb = (
        bool(rest) and rest[0].endswith("s") and not any(n.start == 0 for n in _names(rest, book))
    )
    return first[doer.start : doer.end] + rest if doer and is_verb else rest


def _is_said_twice(head: Meaning, tail: Meaning, book: Phrasebook) -> bool:
    """The two halves of "Tom spends a die and adds a fact" are one purchase."""
    last, following = head.commands[-1], tail.commands[0]
    if last.name == following.name or PLAYER not in book.slots_of(following.name):
        return False
    topics = [{p.phrase.topic for p in book.patterns_for(c.name)} for c in (last, following)]
    same_doer = following.slots.get(PLAYER) in (None, THEM, last.slots.get(PLAYER))
    return same_doer and bool(topics[0] & topics[1])


def _is_plain(meaning: Meaning) -> bool:
    return meaning.is_whole and meaning.chance >= PLAIN_PART and meaning.name != "thanks"


def _names(words: Words, book: Phrasebook) -> list[Mention]:
    return [m for m in mentions_in(words, book) if m.firm and NUMBER not in m.values]


def _distinct(commands: tuple[Command, ...]) -> tuple[Command, ...]:
    return tuple(c for at, c in enumerate(commands) if c not in commands[:at])
