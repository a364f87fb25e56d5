"""A sentence as several actions, one to a clause."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import prod

from companion.command import THEM, UNSAID, Command
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.clauses import PLAINLY_ONE, Meaning, distinct, one_action
from companion.understanding.mentions import NUMBER, PLAYER, Mention, mentions_in, names_in
from companion.understanding.repairs import without_courtesies

JOINTS = frozenset({"and", "then", "also", "while", "but", "now"})
PLAIN_BONUS, PLAIN_DEED = 0.8, 0.95  # for an ending to count, which the whole has no use for
_WITH = frozenset({"with", "using"})
_LINKS = frozenset("the to for from on with too also as well so does do".split())

Read = Callable[[Words, Phrasebook], list[Meaning]]  # a part, as a sentence in its own right


def in_turn(words: Words, book: Phrasebook, whole: Meaning, read: Read) -> Meaning | None:
    """As in "Tom spends one and Alice counters"."""
    found = []
    for first, joint, rest in _splits(words, book, anywhere=bool(whole.left_over)):
        head = read(first, book)[0]
        if not head.is_plain or (joint == ("now",) and not head.way):  # "we're ready now, roll"
            continue
        tail = _likewise(head, first, rest, book)
        tail = tail or read(_with_doer(first, rest, book), book)[0]
        tail = _with_the_same_people(head, tail)
        if "then" not in joint and (completed := _completed(head, tail, book)):
            found.append(completed)
            continue
        commands = distinct(head.commands + tail.commands)
        uses_more = len(head.left_over + tail.left_over) < len(whole.left_over)
        ends_in_a_phrase = book.match(without_courtesies(rest))
        has_a_phrase = whole.chance < 1 and (ends_in_a_phrase or _leaves_out(whole, first, book))
        adds_a_bonus = _is_a_bonus(tail, book) and tail.chance >= PLAIN_DEED
        is_dropped = whole.commands == head.commands and (adds_a_bonus or _is_a_deed(tail, book))
        is_dropped |= whole.name == tail.name != head.name and _is_a_deed(head, book)
        is_one = whole.chance >= PLAINLY_ONE and not (uses_more or has_a_phrase or is_dropped)
        is_one = "then" not in joint and (is_one or _is_said_twice(head, tail, book))
        if tail.is_plain and len(commands) > 1 and not is_one:
            found.append(Meaning(commands, prod((head.chance, tail.chance)), (), tail.left_over))
    return max(found, key=lambda meaning: meaning.chance, default=None)


def with_a_bonus(words: Words, book: Phrasebook, whole: Meaning) -> Meaning | None:
    """As in "Tom rolls athletics, using his talent"."""
    for at in (at for at in range(1, len(words) - 1) if words[at] in _WITH):
        head, tails = one_action(words[:at], book)[0], one_action(words[at:], book)
        tail = replace(tails[0], chance=sum(m.chance for m in tails if m.name == tails[0].name))
        if not (_is_a_bonus(tail, book) and tail.chance >= PLAIN_BONUS):
            continue
        if whole.name == tail.name != head.name and head.is_plain:
            return Meaning(head.commands + tail.commands, head.chance * tail.chance)
        # The whole may have taken its doer from the "my" of the ending, but nothing else.
        extra = whole.commands[0].slots.keys() - head.commands[0].slots.keys() - {PLAYER}
        if head.name == whole.name != tail.name and not extra and whole.is_plain:
            return Meaning(whole.commands + tail.commands, whole.chance * tail.chance)
    return None


def _completed(head: Meaning, tail: Meaning, book: Phrasebook) -> Meaning | None:
    """The ending of "Tom rolls craft and he needs a nine" is a part of that roll."""
    (*earlier, last), (following, *later) = head.commands, tail.commands
    slots = {**last.slots, **following.slots}
    is_new = following.slots and not following.slots.keys() & {PLAYER, *last.slots}
    if not (tail.is_plain and is_new and last.slots and last.name != following.name):
        return None
    if all({slot.name for slot in p.slots} != slots.keys() for p in book.patterns_for(last.name)):
        return None
    return Meaning((*earlier, Command(last.name, slots), *later), head.chance * tail.chance)


def _is_a_bonus(meaning: Meaning, book: Phrasebook) -> bool:
    return any(pattern.phrase.is_bonus for pattern in book.patterns_for(meaning.name))


def _is_a_deed(meaning: Meaning, book: Phrasebook) -> bool:
    """Somebody plainly does something, unlike the "and move on" of "close it and move on"."""
    has_a_doer = any(PLAYER in filling.mention.values for filling in meaning.way)
    is_harmless = any(pattern.phrase.harmless for pattern in book.patterns_for(meaning.name))
    return has_a_doer and not is_harmless and meaning.chance >= PLAIN_DEED


def _leaves_out(whole: Meaning, first: Words, book: Phrasebook) -> bool:
    """Whether the sentence opens with an exact phrase, and as one action is something else."""
    match = book.match(first)
    return bool(match and first[1:] and match.command.name != whole.name)


def _splits(
    words: Words, book: Phrasebook, *, anywhere: bool
) -> Iterator[tuple[Words, Words, Words]]:
    """At a joining word or, if `anywhere`, before a name. The first part has no joint in it."""
    names = {n.start for n in names_in(words, book) if anywhere and not _owns(words, n)}
    for at in range(1, len(words) - 1):
        if words[at - 1] not in JOINTS and (words[at] in JOINTS or (at in names and at > 1)):
            end = next((n for n in range(at, len(words)) if words[n] not in JOINTS), len(words))
            yield words[:at], words[at:end], words[end:]


def _owns(words: Words, name: Mention) -> bool:
    """As in "Tom's fact", and unlike "Tom's countering"."""
    following = "".join(words[name.end : name.end + 1])
    return words[name.end - 1].endswith("'s") and not following.endswith(("ing", "gonna"))


def _likewise(head: Meaning, first: Words, rest: Words, book: Phrasebook) -> Meaning | None:
    """As in "Tom takes three damage and Alice two", where the verb is not said again."""
    slots, used = dict(head.commands[-1].slots), set[int]()
    unchanged = [filling for filling in head.way if not filling.slot.repeats]
    for mention in (m for m in mentions_in(rest, book) if not m.is_loose and m.start not in used):
        fitting = [f for f in unchanged if f.slot.choices in mention.values]
        link = rest[mention.start - 1 : mention.start]
        alike = [f for f in fitting if first[f.mention.start - 1 : f.mention.start] == link]
        if filling := next(iter(alike + fitting), None):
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
    doer = next((name for name in names_in(first, book) if name.start <= 1), None)
    is_verb = (
        bool(rest) and rest[0].endswith("s") and not any(n.start == 0 for n in names_in(rest, book))
    )
    return first[doer.start : doer.end] + rest if doer and is_verb else rest


def _with_the_same_people(head: Meaning, tail: Meaning) -> Meaning:
    """As in "Tom is an expert in craft and proficient in history"."""
    last, (following, *rest) = head.commands[-1], tail.commands
    people = {f.slot.name for f in head.way if PLAYER in f.mention.values} & last.slots.keys()
    if last.name != following.name:
        return tail
    carried = {
        name: last.slots[name] for name in people if following.slots.get(name, UNSAID) == UNSAID
    }
    return replace(tail, commands=(Command(last.name, {**following.slots, **carried}), *rest))


def _is_said_twice(head: Meaning, tail: Meaning, book: Phrasebook) -> bool:
    """The two halves of "Tom spends a die and adds a fact" are one purchase."""
    last, following = head.commands[-1], tail.commands[0]
    if last.name == following.name or _is_a_bonus(tail, book):
        return False
    if PLAYER not in book.slots_of(following.name):
        return False
    if _kinds_of_object(head) & _kinds_of_object(tail):  # "loses the rope and finds a torch"
        return False
    same_doer = following.slots.get(PLAYER) in (None, THEM, last.slots.get(PLAYER))
    return same_doer and bool(book.topics_of(last.name) & book.topics_of(following.name))


def _kinds_of_object(meaning: Meaning) -> set[str]:
    kinds = (f.mention.values for f in meaning.way if PLAYER not in f.mention.values)
    return {"amount" if NUMBER in values else "thing" for values in kinds}
