"""Vosk drops a word that it does not know, and says nothing."""

import pytest

from companion.games.catalogue import PHRASED
from companion.hearing.grammar import wordings
from companion.phrases.phrase_file import read_phrases
from companion.phrases.vocabulary import ANY_GAME
from tests.support.hearing import focus, meaning, recogniser

pytestmark = pytest.mark.parametrize("game", PHRASED)


def books_of(game):
    kinds = {**read_phrases(ANY_GAME).answers, **read_phrases(PHRASED[game].phrases).answers}
    return [focus(game).phrasebook, *(focus(game, answers=kind).answers for kind in kinds)]


def known(parts):
    return all(recogniser().knows(part) for part in parts if isinstance(part, str))


def test_every_wording_is_known_or_has_another_spelling_that_is(game):
    for book in books_of(game):
        for unheard in (pattern for pattern in book.patterns if not known(pattern.parts)):
            others = (p.parts for p in book.patterns if p.phrase is unheard.phrase)
            assert any(
                known(parts)
                and len(parts) == len(unheard.parts)
                and all(a == b or not known([a]) for a, b in zip(unheard.parts, parts, strict=True))
                for parts in others
            ), unheard.parts


def test_everything_in_a_list_has_a_known_spelling(game):
    for choices in focus(game).phrasebook.lists.values():
        heard = {value for words, value in choices.values.items() if known(words)}
        assert heard == set(choices.values.values())


def test_the_grammar_has_every_word_that_the_model_knows(game):
    table = focus(game)
    grammar = set(" ".join(wordings(table, recogniser())).split())
    book = table.phrasebook
    patterns = [
        pattern
        for pattern in book.patterns
        if known(pattern.parts) and all(book.lists[slot.choices].values for slot in pattern.slots)
    ]
    slots = {part for pattern in patterns for part in pattern.parts}
    lists = [book.lists[slot.choices].values for slot in slots if not isinstance(slot, str)]
    words = {word for choices in lists for words in choices if known(words) for word in words}
    words |= {part for part in slots if isinstance(part, str)}
    assert words - grammar == set()


def test_no_hands_free_wording_is_hidden_by_one_that_needs_the_wake_word(game):
    table = focus(game)
    lists = table.phrasebook.lists
    for pattern in (pattern for pattern in table.phrasebook.patterns if pattern.hands_free):
        parts = (
            (p,) if isinstance(p, str) else list(lists[p.choices].values)[1] for p in pattern.parts
        )
        words = sum(parts, ())
        assert table.overheard(words).command == meaning(table, " ".join(words))


def test_what_comes_before_free_words_is_expected_in_a_hold(game):
    expected = wordings(focus(game), recogniser())
    assert any("make a note that " in sentence for sentence in expected)
    has_characters = bool(focus(game).phrasebook.patterns_for("name_character"))
    assert any(" character is called the " in sentence for sentence in expected) == has_characters
