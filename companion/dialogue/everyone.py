"""Saying once what has happened to every player alike."""

import re
from itertools import groupby

from companion.dialogue.box import Box
from companion.game_api.own_names import WORDS_IN_A_NAME
from companion.phrases.words import words_of

_GAPS = re.compile(r" |'s ")


def for_everyone(news: str, box: Box) -> str:
    """`Everyone gets a rope.`, in place of that sentence for each of them."""
    present, told = set(box.view.table.present), list[str]()
    sentences = [(each, *_about(each, box)) for each in re.split(r"(?<=\.) ", news)]
    for rest, group in groupby(sentences, lambda each: each[2]):
        alike = list(group)
        is_everyone = len(alike) == len(present) > 1 and {each[1] for each in alike} == present
        told += [f"Everyone{rest}"] if is_everyone else [each[0] for each in alike]
    return " ".join(told)


def _about(sentence: str, box: Box) -> tuple[object, str]:
    """The player whose name it opens with, and what follows the name."""
    players = box.phrasebook.lists["player"].values
    for gap in reversed(list(_GAPS.finditer(sentence))[:WORDS_IN_A_NAME]):
        if player := players.get(words_of(box.view.words_in(sentence[: gap.start()]))):
            return player, sentence[gap.start() :]
    return None, sentence
