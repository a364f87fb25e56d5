"""What the traits of a challenge answer to, while they can be judged."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.game_api.names import telling_words
from companion.game_api.sentences import telling_words_in
from companion.game_api.turn import View
from companion.games.chance_encounters import names
from companion.phrases.words import words_of
from rules.chance_encounters.challenges import the_challenge
from rules.chance_encounters.story import MASK, Story, Trait

_KEY = "trait:"


def in_play(view: View[Story]) -> dict[str, str]:
    """Words that several traits share are for the first that is still waiting."""
    challenge = view.state.challenge
    if not challenge or not (challenge.walking or challenge.judged):
        return {}
    found: dict[str, str] = {}
    whole: dict[str, str] = {}
    for trait in within_reach(view):
        key, words = key_of(trait), view.words_in(note_of(view.state, trait))
        whole.setdefault(" ".join(words_of(words)), key)
        is_mask = trait.owner and trait.index == MASK
        for said in ["the mask"] if is_mask else parts_of_trait(view, words):
            found.setdefault(said, key)
    return {s: k for s, k in (found | whole).items() if s and s not in names.reserved()}


def within_reach(view: View[Story]) -> list[Trait]:
    """Those that are waiting, then those that are judged, then anybody's."""
    challenge = the_challenge(view.state)
    everyones = (Trait(p, index) for p in view.table.present for index in range(MASK + 1))
    return [*challenge.to_judge, *reversed(challenge.judged), *everyones]


def answers_for(view: View[Story], notes: Mapping[int, str]) -> dict[str, int]:
    """For one character's traits: their whole words, and each word that only one of them has."""
    parts = [
        (said, n) for n, note in notes.items() for said in parts_of_trait(view, view.words_in(note))
    ]
    unique = {said: n for said, n in parts if all(m == n for s, m in parts if s == said)}
    return unique | {view.words_in(note): n for n, note in notes.items() if view.words_in(note)}


def in_a_sentence(view: View[Story], notes: Sequence[str]) -> dict[str, int]:
    """Likewise, for a question that looks among other words, and so may take a command's too."""
    own = [telling_words_in(view.words_in(note)) for note in notes]
    owners = Counter(word for words in own for word in set(words))
    unique = {word: at for at, words in enumerate(own) for word in words if owners[word] == 1}
    return unique | {view.words_in(note): at for at, note in enumerate(notes)}


def parts_of_trait(view: View[Story], words: str) -> list[str]:
    """`jealous` and `the jealous one`, among others, for "secretly jealous"."""
    taken = names.reserved() | {word for name in names.players(view) for word in words_of(name)}
    own = (word for word in telling_words(words) if word not in taken)
    return [said for word in own for said in (word, f"the {word} one")]


def key_of(trait: Trait) -> str:
    return f"{_KEY}{trait.index}:{trait.owner or ''}"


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
