"""Things that a table might say or press next, drawn from the phrase files."""

from companion.phrases.choices import NUMBERS
from companion.phrases.dice import DICE
from companion.phrases.phrase_file import Slot
from companion.phrases.vocabulary import ANY_GAME
from companion.prose import spell
from companion.understanding.wordings import glossary_of

USUAL_NUMBERS = (0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 12, 61, 999)
# They would leave the game that is being tested.
LEAVING = {"new_game", "new_table", "resume_game", "shut_down", "finish_seating"}


def filled(pattern, lists, chance, shortest_run=1):
    """The pattern with its slots filled, or None if a list is empty just now."""
    words = []
    for part in pattern.parts:
        if not isinstance(part, Slot):
            words.append(part)
            continue
        choices = lists[part.choices]
        if choices is DICE:
            words.append(chance.choice(glossary_of(ANY_GAME).samples["dice"]))
            continue
        if not choices.values:
            return None
        for _ in range(chance.randint(shortest_run, 3) if part.repeats else 1):
            if choices is NUMBERS:
                words.append(spell(chance.choice(USUAL_NUMBERS)))
            else:
                words += chance.choice(list(choices.values))
    return " ".join(words)


def any_phrase(book, chance, topic=None):
    while True:
        phrase = chance.choice([p for p in book.phrases if topic in (None, p.topic)])
        pattern = chance.choice([p for p in book.patterns if p.phrase is phrase])
        if phrase.command not in LEAVING and (words := filled(pattern, book.lists, chance)):
            return words


def any_line(table, chance, favourites):
    """Usually what the companion is waiting for, or one of the lines that keep a game moving."""
    conversation = table.daemon.box.conversation
    focus = table.daemon.dispatcher.attention.focus(addressed=True)
    button = chance.randint(1, 5)
    if conversation.wanted and chance.random() < 0.8:
        faces = chance.choices(
            "1234566", k=conversation.wanted.throw.dice - len(conversation.wanted.faces)
        )
        return f"/dice {' '.join(faces)}"
    if conversation.asking and focus.answers and chance.random() < 0.8:
        pattern = chance.choice(focus.answers.patterns)
        return filled(pattern, focus.answers.lists, chance) or "/tap 1"
    own_topic = chance.choice([p.topic for p in focus.phrasebook.phrases[:40]])
    lines = {
        chance.choice(favourites): 30,
        any_phrase(focus.phrasebook, chance): 20,
        any_phrase(focus.phrasebook, chance, own_topic): 10,
        f"/hold {button} {any_phrase(focus.phrasebook, chance)}": 10,
        f"/tap {button} {chance.randint(1, 4)}": 10,
        f"/hold {button}": 5,
        f"/hold {button} something to remember": 3,
        "/wait 40": 1,
        "/unplug mic": 0.5,
        "/plug mic": 3,
    }
    return chance.choices(list(lines), list(lines.values()))[0]
