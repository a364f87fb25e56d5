"""What the traits of a challenge answer to, while they can be judged."""

from collections.abc import Mapping

from companion.game_api.names import telling_words
from companion.game_api.turn import View
from companion.games.chance_encounters import names
from companion.phrases.words import words_of
from rules.chance_encounters.story import MASK, Story, Trait

_KEY = "trait:"


def in_play(view: View[Story]) -> dict[str, str]:
    """Words that several traits share are for the first that is still waiting."""
    story, challenge = view.state, view.state.challenge
    if not challenge or not (challenge.walking or challenge.judged):
        return {}
    everyones = (Trait(p, index) for p in view.table.present for index in range(MASK + 1))
    found: dict[str, str] = {}
    whole: dict[str, str] = {}
    for trait in (*challenge.to_judge, *reversed(challenge.judged), *everyones):
        key, words = (
            f"{_KEY}{trait.index}:{trait.owner or ''}",
            view.words_in(note_of(story, trait)),
        )
        whole.setdefault(" ".join(words_of(words)), key)
        is_mask = trait.owner and trait.index == MASK
        for said in ["the mask"] if is_mask else parts_of_trait(view, words):
            found.setdefault(said, key)
    return {s: k for s, k in (found | whole).items() if s and s not in names.reserved()}


def answers_for(view: View[Story], notes: Mapping[int, str]) -> dict[str, int]:
    """For one character's traits: their whole words, and each word that only one of them has."""
    parts = [
        (said, n) for n, note in notes.items() for said in parts_of_trait(view, view.words_in(note))
    ]
    unique = {said: n for said, n in parts if all(m == n for s, m in parts if s == said)}
    return unique | {view.words_in(note): n for n, note in notes.items() if view.words_in(note)}


def parts_of_trait(view: View[Story], words: str) -> list[str]:
    """`jealous` and `the jealous one`, among others, for "secretly jealous"."""
    taken = names.reserved() | {word for name in names.players(view) for word in words_of(name)}
    own = (word for word in telling_words(words) if word not in taken)
    return [said for word in own for said in (word, f"the {word} one")]


def is_key(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_KEY)


def trait_for(key: str) -> Trait:
    index, _, owner = key.removeprefix(_KEY).partition(":")
    return Trait(owner or None, int(index))


def note_of(story: Story, trait: Trait) -> str:
    """Nothing, if it is on paper."""
    if trait.owner is None:
        known = [] if story.location is None else list(story.traits_of(story.location).values())
        return known[trait.index].note if trait.index < len(known) else ""
    sheet = story.character_of(trait.owner)
    return sheet.mask if trait.index == MASK else sheet.traits[trait.index]
