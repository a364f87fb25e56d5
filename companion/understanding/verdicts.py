"""Whether to act on words that were addressed to the companion, to ask about them, or neither."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.command import Command
from companion.events import FreeWords, Heard, NotUnderstood
from companion.phrases.choices import NUMBERS
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.answers import bare_answer
from companion.understanding.meanings import Meaning, meanings_of, merged
from companion.understanding.openings import opening_phrase
from companion.understanding.wordings import TALK, UNKNOWN, WITHDRAWN, glossary_of

# The chance that a meaning needs. Lower obeys more at once, and does the wrong thing more often.
SURE = 0.8
SURE_IF_HARMLESS = 0.55
SURE_IF_DRASTIC = 0.93
WORTH_ASKING = 0.3
WORTH_WEIGHING = 0.05
# How much less often it is spoken to with anything but a whole command.
MAKES_NO_SENSE = 0.3

_ABOUT_A_TIME_OUT = ("carry_on", "help_with", "explain")


def understood(focus: Focus, guesses: Sequence[tuple[Words, float]]) -> Heard | NotUnderstood:
    """`guesses` are what the words may have been, likeliest first, each with its chance."""
    said = [(focus.after_wake_word(words) or words, share) for words, share in guesses]
    ranked = _across(list(_by_sound(said, focus)))
    best, *others = [meaning for meaning in ranked if meaning.is_command] or ranked
    if not best.is_command or best.chance < WORTH_ASKING or ranked[0].name == TALK:
        kind = ranked[0].name if ranked[0].chance >= WORTH_ASKING else ""
        return NotUnderstood(is_talk=kind == TALK, is_elsewhere=kind == UNKNOWN)
    if _only_tells(best, book := focus.phrasebook):  # a near answer is quicker than "did you mean"
        near = [other for other in others if _only_tells(other, book)]
        best = replace(best, chance=best.chance + sum(other.chance for other in near))
        others = [other for other in others if other not in near]
    rivals = [
        other
        for other in others
        if other.chance >= WORTH_WEIGHING
        and (other.free_words, other.unexplained) == (best.free_words, best.unexplained)
    ]
    runs = [FreeWords(" ".join(run)) for run in best.free_words]
    heard = Heard(
        " ".join(said[0][0]),
        best.commands[0],
        addressed=True,
        rivals=tuple((rival.commands, rival.chance) for rival in rivals),
        free_words=next(iter(runs), None),
        later_words=tuple(runs[1:]),
        unexplained=", ".join(" ".join(run) for run in best.unexplained),
    )
    return heard_as(heard, best.commands, best.chance, book)


def heard_as(heard: Heard, commands: Sequence[Command], chance: float, book: Phrasebook) -> Heard:
    """It is never sure of a sentence that it has not accounted for."""
    sure = not heard.unexplained and chance >= max(_needed(book, given) for given in commands)
    return replace(heard, command=commands[0], then=tuple(commands[1:]), sure=sure, chance=chance)


def _only_tells(meaning: Meaning, book: Phrasebook) -> bool:
    return meaning.is_whole and all(_needed(book, c) == SURE_IF_HARMLESS for c in meaning.commands)


def _by_sound(
    guesses: Sequence[tuple[Words, float]], focus: Focus
) -> Iterator[tuple[list[Meaning], float]]:
    """Guesses that differ only as "to" does from "two" are one, spelt as makes the most sense."""
    alike = (words.split() for words in glossary_of(focus.phrasebook.source).same_sounds)
    sound_of = {word: words[0] for words in alike for word in words}
    spellings = defaultdict(list)
    for words, share in guesses:
        spellings[tuple(sound_of.get(word, word) for word in words)].append((words, share))
    for each in spellings.values():
        # No spelling may make sense by losing a number that the likeliest has.
        fair = (guess for guess in each if _numbers_in(guess[0]) >= _numbers_in(each[0][0]))
        meant = ((_meanings(words, focus), share) for words, share in fair)
        yield max(meant, key=lambda guess: _odds(*guess))[0], sum(share for _, share in each)


def _numbers_in(words: Words) -> int:
    return sum((word,) in NUMBERS.values for word in words)


def _across(guesses: Sequence[tuple[list[Meaning], float]]) -> list[Meaning]:
    """Each guess has its say, by its own chance and by how much sense it makes."""
    total = sum(_odds(*guess) for guess in guesses)
    return merged(
        replace(meaning, chance=meaning.chance * _odds(found, share) / total)
        for found, share in guesses
        for meaning in found
    )


def _odds(found: Sequence[Meaning], share: float) -> float:
    return share * max(MAKES_NO_SENSE, sum(m.chance for m in found if m.is_whole))


def _meanings(words: Words, focus: Focus) -> list[Meaning]:
    """An exact phrase or answer is certain. All else is for the tagger."""
    book, answers = focus.phrasebook, focus.answers
    words = tuple(word for word in words if word not in glossary_of(book.source).hesitations)
    if answer := answers and bare_answer(words, answers):
        return [Meaning((answer,), 1.0)]
    if match := book.match(words):
        return [Meaning((match.command,), 1.0)]
    found = meanings_of(words, book, answers)
    certain = _time_out(words, book, found[0]) or opening_phrase(words, book, found[0])
    return [certain] if certain else found


def _time_out(words: Words, book: Phrasebook, likeliest: Meaning) -> Meaning | None:
    """The safety phrase counts wherever it is in a sentence. In plain talk, it is asked about."""
    if likeliest.name in _ABOUT_A_TIME_OUT or (likeliest.is_whole and likeliest.free_words):
        return None
    matches = map(book.match, (*zip(words), *pairwise(words)))
    calls = (match.command for match in matches if match and match.command.name == "time_out")
    chance = WORTH_ASKING if likeliest.name == TALK and likeliest.chance >= SURE else 1.0
    return next((Meaning((call,), chance) for call in calls), None)


def _needed(book: Phrasebook, command: Command) -> float:
    if command.name == WITHDRAWN:
        return 0.0
    phrase = next((p.phrase for p in book.patterns_for(command.name)), None)
    if phrase and phrase.harmless and command.name != "stop":  # whose silence would hide a mistake
        return SURE_IF_HARMLESS
    return SURE_IF_DRASTIC if phrase and phrase.drastic else SURE
