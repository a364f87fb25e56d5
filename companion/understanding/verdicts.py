"""Whether to act on words that were addressed to the companion, to ask about them, or neither."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.command import WORDS, Command, is_open
from companion.events import FreeWords, Heard, NotUnderstood
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.answers import answer_in
from companion.understanding.clauses import Meaning, merged
from companion.understanding.mentions import PLAYER, mentions_in
from companion.understanding.remarks import request_meanings
from companion.understanding.sentences import TAKEN_BACK
from companion.understanding.wordings import TALK

# The chance that a meaning needs. Lower obeys more at once, and does the wrong thing more often.
SURE = 0.8
SURE_WITH_FREE_WORDS = 0.7  # whose many spellings spread the chance
SURE_IF_HARMLESS = 0.4
SURE_IF_DRASTIC = 0.93
WORTH_ASKING = 0.3
WORTH_NAMING = 0.05
# For speech.
FAIR_SPELLING = 0.3  # the least share, beside the likeliest spelling's, for another to be tried
LOST_WORD = 1.0  # more asks more often where another guess has a name or a word that the best lacks

# Words that sound the same, at least when they are not stressed.
_ALIKE = "to too two, for four, won one, ate eight, know no, is as has, add at, a an, name named"
_SAME_SOUND = {word: alike for alike in _ALIKE.split(", ") for word in alike.split()}


def understood(focus: Focus, guesses: Sequence[tuple[Words, float]]) -> Heard | NotUnderstood:
    """`guesses` are what the words may have been, likeliest first, each with its chance."""
    found = [
        replace(meaning, chance=meaning.chance * share)
        for meanings, share in _by_sound(focus, guesses)
        for meaning in meanings
    ]
    ranked = _wary_of_lost_words(merged(found)) if guesses[1:] else merged(found)
    best = next((meaning for meaning in ranked if meaning.is_command), None)
    if not best or best.chance < WORTH_ASKING:
        is_talk = ranked[0].name == TALK
        is_near = best and best.chance >= WORTH_NAMING and best.name != "answer" and not is_talk
        return NotUnderstood(best.commands[0] if best and is_near else None, is_talk)
    said = " ".join(focus.after_wake_word(guesses[0][0]) or guesses[0][0])
    rivals = [m for m in ranked if m.is_command and m is not best and m.chance >= WORTH_NAMING]
    heard = heard_as(Heard(said, best.commands[0], addressed=True), best, focus.phrasebook)
    noted = next((m for m in (best, *rivals) if m.free_words), best)
    first, *later = (FreeWords(" ".join(run)) for run in (noted.free_words, *noted.later_words))
    return replace(
        heard,
        free_words=first if first.text else None,
        later_words=tuple(later),
        rivals=tuple((rival.commands, rival.chance) for rival in rivals),
    )


def heard_as(heard: Heard, meaning: Meaning, book: Phrasebook) -> Heard:
    first, *others = meaning.commands
    sure = meaning.chance >= max(_needed(book, command) for command in meaning.commands)
    return replace(heard, command=first, then=tuple(others), sure=sure, chance=meaning.chance)


def _by_sound(
    focus: Focus, guesses: Sequence[tuple[Words, float]]
) -> list[tuple[list[Meaning], float]]:
    """Guesses that differ only in spelling are one, and it is spelt as makes the plainest sense.

    Words that are plainly something, a command or talk, are likelier to be what was said.
    """
    spellings: dict[Words, list[tuple[Words, float]]] = defaultdict(list)
    for (words, share), named in zip(guesses, _with_names(focus.phrasebook, guesses), strict=True):
        spellings[tuple(_SAME_SOUND.get(word, word) for word in named)].append((words, share))
    plainest, odds = [], []
    for alike in spellings.values():
        likely = (words for words, share in alike if share >= FAIR_SPELLING * alike[0][1])
        found = (_meanings(focus, focus.after_wake_word(words) or words) for words in likely)
        plainest.append(meanings := max(found, key=lambda meanings: meanings[0].chance))
        odds.append(meanings[0].chance * sum(share for _, share in alike))
    total = sum(odds) or 1.0
    return [(meanings, share / total) for meanings, share in zip(plainest, odds, strict=True)]


def _with_names(book: Phrasebook, guesses: Sequence[tuple[Words, float]]) -> Iterator[Words]:
    """The "call" of "call spends two" is Carl, if another guess has him there."""

    def places(words: Words) -> list[tuple[str, str]]:
        return list(zip(("", *words), (*words[1:], ""), strict=False))

    players = book.lists[PLAYER].values
    names = {
        place: word
        for words, _ in reversed(guesses)
        for place, word in zip(places(words), words, strict=False)
        if (word,) in players
    }
    for words, _ in guesses:
        telling = {m.start for m in mentions_in(words, book) if m.firm or m.is_loose}
        placed = enumerate(zip(places(words), words, strict=False))
        yield tuple(w if at in telling else names.get(place, w) for at, (place, w) in placed)


def _wary_of_lost_words(ranked: list[Meaning]) -> list[Meaning]:
    """A misheard word often leaves a vaguer command, so rivals of another shape count more."""

    def shape(meaning: Meaning) -> list[tuple[str, set[str]]]:
        return [(command.name, set(command.slots)) for command in meaning.commands]

    best = ranked[0]
    rivals = [m for m in ranked if m.is_whole and best.is_command and shape(m) != shape(best)]
    doubt = LOST_WORD * sum(rival.chance for rival in rivals if rival.chance >= WORTH_NAMING)
    return merged([replace(best, chance=best.chance / (1 + doubt)), *ranked[1:]])


def _meanings(focus: Focus, words: Words) -> list[Meaning]:
    found = request_meanings(words, focus.phrasebook)
    if focus.answers and (answer := answer_in(words, focus.answers, found[0])):
        return [answer, *(replace(m, chance=m.chance * (1 - answer.chance)) for m in found)]
    return found


def _needed(book: Phrasebook, command: Command) -> float:
    if command in TAKEN_BACK.commands:
        return 0.0
    phrase = next((p.phrase for p in book.patterns_for(command.name)), None)
    if phrase and phrase.harmless and command.name != "stop":  # whose silence would hide a mistake
        return SURE_IF_HARMLESS
    if phrase and phrase.drastic:
        return SURE_IF_DRASTIC
    return SURE_WITH_FREE_WORDS if is_open(command, (WORDS,)) else SURE
