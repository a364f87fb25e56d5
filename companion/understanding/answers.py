"""Finds the answer to an open question among other words: "um, four I think"."""

from collections.abc import Iterator

from companion.command import Command
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.clauses import Meaning
from companion.understanding.mentions import NUMBER, mentions_in
from companion.understanding.throws import are_wanted_by, faces_in
from companion.understanding.wordings import NO, TALK, YES

LONGEST = 20  # words
PLAIN_COMMAND = 0.8  # a chance at which the words are a command, though an answer is among them
SAYS_MORE = 0.3  # likewise, if the command has a use for more of them: "two on the other side"
FEW_WORDS = 3  # that may stand beside any answer, fillers apart
# Nothing else may stand beside an answer that is given with no wake word or button.
FILLERS = frozenset(
    "a an the and i i'm i'd it it's that's she's he's is was think guess say please okay ok oh so "
    "well just about maybe let's make got rolled have we sure of course thanks then".split()
)
_DOUBTS = frozenset("not don't isn't wasn't can't never if what how why did should".split())


def answer_in(words: Words, answers: Phrasebook, likeliest: Meaning) -> Meaning | None:
    """`likeliest` is what the words would mean if no question were open."""
    words = repairs.mended(repairs.without_hesitations(words), answers)
    if match := answers.match(words):
        return Meaning((match.command,), 1.0)
    if likeliest.name in (YES, NO) and (match := answers.match((likeliest.name,))):
        return Meaning((match.command,), likeliest.chance)
    wants_faces = are_wanted_by(answers)
    if likeliest.name == NO and len(words) <= FEW_WORDS and not wants_faces:
        return Meaning((Command("never_mind"),), likeliest.chance)
    if len(words) > LONGEST or not _DOUBTS.isdisjoint(words):
        return None
    if wants_faces:
        is_other = _is_plain(likeliest) and likeliest.name != "faces"
        faces = () if is_other else faces_in(words)
        return Meaning((Command("answer", {"faces": faces}),), 0.95) if faces else None
    found = list(_answers_among(words, answers))
    if not found or any(command != found[0][0] for command, _ in found):
        return None
    command, others = found[0]
    if FILLERS.issuperset(others):
        return Meaning((command,), 1.0)
    used = [filling.value for filling in likeliest.way]
    says_more = likeliest.chance >= SAYS_MORE and len(used) > len(command.slots)
    if says_more or (_is_plain(likeliest) and set(used) != set(command.slots.values())):
        return None
    if _is_a_sentence_of_its_own(command, others, likeliest):
        return None
    is_consent = any(isinstance(value, bool) for value in command.slots.values())
    opens = words[0] not in others
    return Meaning((command,), 0.9) if opens or not is_consent else None


def is_bare_answer(words: Words, answers: Phrasebook) -> bool:
    """Whether there is nothing here but an answer, and the small words around one."""
    lists = {slot.choices for pattern in answers.patterns for slot in pattern.slots}
    own = {word for name in lists for choice in answers.lists[name].values for word in choice}
    own |= {part for pattern in answers.patterns for part in pattern.parts if isinstance(part, str)}
    return (FILLERS | repairs.HESITATIONS | own).issuperset(words)


def _answers_among(words: Words, answers: Phrasebook) -> Iterator[tuple[Command, Words]]:
    """Each, with the words that are no part of it."""
    synonyms = {m.start: m for m in mentions_in(words, answers) if not m.is_loose}
    start = 0
    while start < len(words):
        spans = {end: words[start:end] for end in range(len(words), start, -1)}
        if (mention := synonyms.get(start)) and not answers.match(spans[mention.end]):
            name, value = next(iter(mention.values.items()))
            choices = answers.lists[name].values.items()
            spans[mention.end] = next((said for said, v in choices if v == value), ())
        matches = ((end, answers.match(span)) for end, span in spans.items())
        end, match = next(((end, match) for end, match in matches if match), (start + 1, None))
        is_pronoun = words[start:end] == ("one",) and words[start - 1 : start] in (
            ("that",),
            ("this",),
        )
        if match and not is_pronoun:
            yield match.command, words[:start] + words[end:]
        start = end


def _is_a_sentence_of_its_own(answer: Command, others: Words, likeliest: Meaning) -> bool:
    """One that only happens to have a number or a name in it."""
    mentions = [filling.mention for filling in likeliest.way] + list(likeliest.left_over)
    names = [mention for mention in mentions if mention.firm and NUMBER not in mention.values]
    is_long = sum(word not in FILLERS for word in others) > FEW_WORDS
    is_who = any(set(name.values.values()) & set(answer.slots.values()) for name in names)
    is_a_number = any(isinstance(value, int) for value in answer.slots.values())
    is_talk = likeliest.name == TALK and likeliest.chance >= PLAIN_COMMAND
    return is_long and (is_talk or is_who or (is_a_number and bool(names)))


def _is_plain(meaning: Meaning) -> bool:
    return meaning.is_whole and meaning.chance >= PLAIN_COMMAND
