"""The names that StoryNite's phrases take, from its phrase file and from the game in play."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise, product
from pathlib import Path

from companion.command import Value
from companion.game_api.names import answering, players_answering, telling_words, written
from companion.game_api.nouns import singular
from companion.game_api.own_names import spelling
from companion.game_api.question import ORDINALS
from companion.game_api.turn import View
from companion.games.storynite import asking
from companion.games.storynite.asking import ALL, ALL_OF, ANY_ENEMY, BOTH, ONE_OF
from companion.games.storynite.nouns import plural
from companion.phrases.phrase_file import patterns_of, read_phrases
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, with_and_without_the, without_the, words_of
from companion.prose import spell
from rules.players import Player
from rules.storynite import harbors, initiative
from rules.storynite.adventure import Adventure, enemy_key
from rules.storynite.characters import Boon, Character, Kind, Talent
from rules.storynite.checks import Fighter

PHRASES = Path(__file__).with_name("phrases.toml")

_RULES_WORDS = ("skill", "level", "band", "sign", "statistic", "justification")  # lists
# These are items too, so "a silver dagger" would otherwise be some silver.
_MATERIALS = "silver gold crystal stone ruby".split()
_WARES = "dagger sword knife axe arrow shield ring amulet necklace bracelet crown key".split()
_MADE = {ware: ware for ware in map(" ".join, product(_MATERIALS, _WARES))}
_NUMBERED_ENEMIES = {
    "enemy": ANY_ENEMY,
    "the enemy": ANY_ENEMY,
    **{f"enemy {spell(n)}": enemy_key(n) for n in range(1, initiative.MOST_ENEMIES + 1)},
}
_THEM = {
    **dict.fromkeys(["both of them", "them both", "both enemies"], BOTH),
    **dict.fromkeys(["all of them", "them all", "all the enemies"], ALL),
}
_DESCRIBED = {
    **dict.fromkeys(["wounded", "hurt", "injured"], asking.WOUNDED),
    **dict.fromkeys(["unhurt", "unwounded", "healthy"], asking.UNHURT),
    "same": asking.SAME,
    "other": asking.OTHER,
}


def in_play(view: View[Adventure]) -> Mapping[str, Mapping[str, Value]]:
    party, enemies, all_items = players(view), _enemies(view), _parts_of_items(view) | items(view)
    return {
        "player": party,
        "enemy": enemies,
        "fighter": enemies | party,
        "talent": talents(view),
        "item": all_items,
        "status": statuses(view),
        "boon": all_items | _own_statuses(view),
        "creature": _fixed("creature", plurals=True),
        "guide_enemy": _guides_enemies(view),
    }


def players(view: View[Adventure]) -> dict[str, Player]:
    names = {p: (spelling(view, card.name), card.spoken) for p, card in _cards(view).items()}
    kept = _without_command_words(answering(names), names) | view.spoken_names()
    return {s: p for s, p in players_answering(view, names).items() if s in kept}


def fighters(view: View[Adventure]) -> dict[str, Fighter]:
    return _enemies(view) | players(view)


def items(view: View[Adventure]) -> dict[str, str]:
    """By their whole names."""
    held = (boon for boon in _boons(view) if boon.kind is Kind.ITEM)
    own = _by_name(view, (*(ware.item for ware in harbors.for_sale(view.state)), *held))
    return _fixed("item", plurals=True) | _with_plurals(_MADE | own)


def talents(view: View[Adventure]) -> dict[str, str]:
    own = (talent for card in _cards(view).values() for talent in card.talents)
    return _fixed("suggested_talent") | _by_name(view, own)


def statuses(view: View[Adventure]) -> dict[str, str]:
    return _fixed("status") | _own_statuses(view)


def spellings(view: View[Adventure], own: str) -> list[str]:
    """The table's own words may have been for several, as in "three bugbears"."""
    said = spelling(view, own)
    return list(dict.fromkeys(filter(None, (said, said if written(own) else singular(said)))))


def _cards(view: View[Adventure]) -> dict[Player, Character]:
    return {seat.player: view.state.card(seat.player) for seat in view.table.seats}


def _boons(view: View[Adventure]) -> list[Boon]:
    return [boon for card in _cards(view).values() for boon in card.boons]


def _own_statuses(view: View[Adventure]) -> dict[str, str]:
    """The players' and the enemies'."""
    boons = (boon for card in view.state.cards.values() for boon in card.boons)
    return _by_name(view, (boon for boon in boons if boon.kind is not Kind.ITEM))


def _parts_of_items(view: View[Adventure]) -> dict[str, str]:
    """As "locket" is of "silver locket". One that several share is settled on its owner's card."""
    held = (boon.name for boon in _boons(view) if boon.kind is Kind.ITEM and boon.name)
    names = {own: spellings(view, own) for own in held}
    shared = {w: w for own in names.values() for said in own for w in telling_words(said)}
    parts = _without_command_words(shared | answering(names), names)
    return _with_plurals({without_the(said): own for said, own in parts.items()})


def _enemies(view: View[Adventure]) -> dict[str, str]:
    adventure = view.state
    named = (card for enemy in adventure.enemies if (card := adventure.card(enemy)).name)
    names = {card.name: (*spellings(view, card.name), card.spoken) for card in named}
    enemies: dict[str, str] = {}
    groups: dict[str, str] = {}
    ways = answering(names)
    # "The queen" takes nothing from a command, though "queen" alone might.
    nouns = {s: own for s, own in ways.items() if words_of(s) not in _command_words()}
    for said, own in (_without_command_words(ways, names) | nouns).items():
        if _only_describes(said, names[own]):
            continue
        group = initiative.group_of(adventure, own)
        if group[1:] and plural(said) != said:
            groups |= dict.fromkeys(with_and_without_the(plural(said)), ALL_OF + own)
        enemies[said] = ONE_OF + own if group[1:] else group[0]
        if said == without_the(said):
            numbered = {initiative.number_in_group(adventure, enemy): enemy for enemy in group}
            enemies |= {f"{said} {spell(number)}": enemy for number, enemy in numbered.items()}
            groups |= _described(said, own) if group[1:] else {}
            for number, nth in enumerate(ORDINALS, 1):
                if (enemy := numbered.get(number)) and list(numbered) != [1]:
                    enemies |= dict.fromkeys(with_and_without_the(f"the {nth} {said}"), enemy)
    # With no enemy about, "both of them" is more likely two players.
    are_about = any(adventure.card(enemy).awake for enemy in adventure.enemies)
    them = _THEM if are_about or initiative.lying_in_wait(adventure) else {}
    return enemies | groups | _NUMBERED_ENEMIES | them | (_described("one") if are_about else {})


def _described(noun: str, group: str = "") -> dict[str, str]:
    return {f"the {word} {noun}": how + group for word, how in _DESCRIBED.items()}


def _only_describes(said: str, spelt: Sequence[str]) -> bool:
    """As "sea" does in "the Sea Witch", who is not meant by "it swims off into the sea"."""
    word = without_the(said)
    wholes = [words_of(name) for name in spelt if name]
    return word not in _fixed("creature") and all(
        words[:1] == ("the",) and word in words[:-1] and "of" not in words for words in wholes
    )


def _guides_enemies(view: View[Adventure]) -> dict[str, str]:
    """The first way to say a choice is the one that is read back, so it must give nothing away."""
    cards = view.state.guide.enemies
    here = {view.state.card(enemy).name for enemy in view.state.enemies}
    hidden = {
        f"hidden enemy {spell(number)}": card.name
        for number, card in enumerate(cards, 1)
        if card.name not in here
    }
    names = answering({card.name: (card.name, card.spoken) for card in cards})
    return hidden | _with_plurals({without_the(said): own for said, own in names.items()})


def _without_command_words(
    answers: Mapping[str, str], names: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """Beth's Master of Magic must not take over "master" or "magic"."""
    whole = {words_of(without_the(said)) for own in names.values() for said in own}
    taken = _command_words() - whole
    return {s: key for s, key in answers.items() if words_of(without_the(s)) not in taken}


@cache
def _command_words() -> set[Words]:
    """Each word, and with "the" if a command may have that before it."""
    files = [read_phrases(path) for path in (PHRASES, ANY_GAME)]
    patterns = (p for file in files for phrase in file.phrases for p in patterns_of(phrase))
    listed = {words for name in _RULES_WORDS for words in files[0].lists[name].values}
    pairs = {pair for p in patterns for pair in pairwise(("", *p.parts))}
    words = {(word,) for _, word in pairs if isinstance(word, str)} | listed
    after_the = {(word,) for before, word in pairs if before == "the" and isinstance(word, str)}
    return words | {("the", *each) for each in after_the | listed}


@cache
def _fixed(name: str, plurals: bool = False) -> dict[str, str]:
    listed = read_phrases(PHRASES).lists[name].values
    spoken = {" ".join(words): str(value) for words, value in listed.items()}
    return _with_plurals(spoken) if plurals else spoken


def _with_plurals(spoken: dict[str, str]) -> dict[str, str]:
    """The singular comes first, as that is the one that is read back."""
    return spoken | {plural(said): value for said, value in spoken.items()} | spoken


def _by_name(view: View[Adventure], things: Iterable[Talent | Boon]) -> dict[str, str]:
    return {
        without_the(said): thing.name
        for thing in things
        for said in (*spellings(view, thing.name), thing.spoken)
        if said
    }
