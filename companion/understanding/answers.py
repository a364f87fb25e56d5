"""The answer to an open question, alone or among other words: "um, four I think"."""

from collections.abc import Iterator
from functools import lru_cache

from companion.command import Command
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.clauses import Clause
from companion.understanding.mentions import Mention
from companion.understanding.throws import are_wanted_by, faces_in, is_a_throw
from companion.understanding.wordings import ANSWER, NO, YES, glossary_of, synonyms_in

LONGEST = 20  # words, for there to be an answer among them


def answer_to(words: Words, answers: Phrasebook) -> Command | None:
    """What these words answer, if all of them are the answer."""
    if match := answers.match(_in_other_words(answers).get(words, words)):
        return match.command
    is_thrown = are_wanted_by(answers) and is_a_throw(words)
    return Command(ANSWER, {"faces": faces_in(words)}) if is_thrown else None


def bare_answer(words: Words, answers: Phrasebook) -> Command | None:
    """Likewise, but with small words among them, as in "combat, and I guess nature"."""
    small = set(glossary_of(answers.source).beside_an_answer) - {"and"}
    telling = tuple(word for word in words if word not in small)
    # Beside a lone word they may make it something else, which is for the tagger to judge.
    is_plain = telling[1:] or words == ("the", *telling)
    return answer_to(words, answers) or (answer_to(telling, answers) if is_plain else None)


def answers_among(words: Words, answers: Phrasebook | None) -> Iterator[Mention]:
    """For the tagger to judge. It knows a yes and a no unaided."""
    start = 0
    while answers and start < len(words) <= LONGEST:
        ends = (end for end in range(len(words), start, -1) if answer_to(words[start:end], answers))
        end = next(ends, None)
        if end and words[start:end] not in answers.lists["yes_or_no"].values:
            yield Mention(start, end, ANSWER, True)
        start = end or start + 1


def answer_in(clause: Clause, answers: Phrasebook | None) -> Command | None:
    """A "no" to a question that is not for yes or no drops the question."""
    heading = clause.intent.command
    if not answers:
        return None
    if heading in (YES, NO):
        declined = heading == NO and not are_wanted_by(answers)
        return answer_to((heading,), answers) or (Command("never_mind") if declined else None)
    if heading == ANSWER and len(clause.runs) == 1 and not clause.unexplained:
        return answer_to(clause.runs[0].words, answers)
    return None


def is_bare_answer(words: Words, answers: Phrasebook) -> bool:
    """With no wake word or button, only a few small words may stand beside an answer."""
    lists = {slot.choices for pattern in answers.patterns for slot in pattern.slots}
    own = {word for name in lists for choice in answers.lists[name].values for word in choice}
    own |= {part for pattern in answers.patterns for part in pattern.parts if isinstance(part, str)}
    glossary = glossary_of(answers.source)
    return own.union(glossary.hesitations, glossary.beside_an_answer).issuperset(words)


@lru_cache(maxsize=8)
def _in_other_words(answers: Phrasebook) -> dict[Words, Words]:
    """Each synonym of an answer, with that answer's own words."""
    found: dict[Words, Words] = {}
    for name in dict.fromkeys(s.choices for pattern in answers.patterns for s in pattern.slots):
        own = {value: words for words, value in answers.lists[name].values.items()}
        found |= {words: own[value] for words, value in synonyms_in(answers, name).items()}
    return {words: own for words, own in found.items() if not answers.match(words)}
