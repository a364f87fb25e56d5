"""One verb with several people, as an action for each."""

from companion.command import Value
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.clauses import Meaning, distinct, one_action
from companion.understanding.mentions import PLAYER, Mention, names_in

_EVERYONE, _EXCEPT = ("everyone", "everybody"), ("except", "but", "apart", "besides")
_EACH = frozenset({"each", "both", "all"})


def for_each_name(words: Words, book: Phrasebook, whole: Meaning) -> Meaning | None:
    """As in "Tom and Alice each take two"."""
    run: list[Mention] = []
    for name in names_in(words, book):
        if run and words[run[-1].end : name.start] in ((), ("and",), ("and", "the")):
            run.append(name)
        elif len(run) < 2:
            run = [name]
    if len(run) < 2 or "and" not in words[run[0].end : run[-1].start]:
        return None
    around = words[max(0, run[0].start - 1) : run[-1].end + 2]
    if _takes_several(whole, book) and _EACH.isdisjoint(around):
        return None
    before = words[: run[0].start]
    after = tuple(word for word in words[run[-1].end :] if word not in _EACH)
    parts = [_done_by(before + words[name.start : name.end], after, book) for name in run]
    if not all(part.is_command and part.name == parts[0].name for part in parts):
        return None
    is_for_each = any("each" in pattern.parts for pattern in book.patterns_for(whole.name))
    if is_for_each and book.topics_of(whole.name) & book.topics_of(parts[0].name):
        return None  # a group check is not several checks
    commands = distinct(tuple(part.commands[0] for part in parts))
    return Meaning(commands, min(part.chance for part in parts))


def with_the_others_named(words: Words, book: Phrasebook) -> Words:
    """Of three players, "everyone but Tom heals" is "Alice and Omar heals"."""
    everyone = next((at for at, word in enumerate(words) if word in _EVERYONE), len(words))
    but = next((at for at in range(everyone, len(words)) if words[at] in _EXCEPT), len(words))
    end, left_out = but + 1, set[Value]()
    for name in (m for m in names_in(words, book) if PLAYER in m.values and m.start > but):
        if set(words[end : name.start]) <= {"for", "from", "and"}:
            end, left_out = name.end, left_out | {name.values[PLAYER]}
    if not left_out or (words[but] == "but" and but > everyone + 1 and words[end:]):
        return words  # "everyone rolls, but Tom takes two damage"
    others = {
        whom: name for name, whom in book.lists[PLAYER].values.items() if whom not in left_out
    }
    names = [word for name in others.values() for word in ("and", *name)][1:]
    return (*words[:everyone], *names, *words[everyone + 1 : but], *words[end:])


def _done_by(doer: Words, deed: Words, book: Phrasebook) -> Meaning:
    """The "heal one" of several people is "heals one" for each."""
    singular = (*doer, *(f"{verb}s" for verb in deed[:1]), *deed[1:])
    return one_action(singular if book.match(singular) else doer + deed, book)[0]


def _takes_several(meaning: Meaning, book: Phrasebook) -> bool:
    """As an order of turns does, or "Abel and Beth swap chairs"."""
    patterns = book.patterns_for(meaning.name)
    joins_two = any(pattern.parts[1:2] == ("and",) for pattern in patterns)
    return joins_two or any(filling.slot.repeats for filling in meaning.way)
