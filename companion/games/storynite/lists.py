"""The names that StoryNite's phrases take, from its phrase file and from the game in play."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from companion.command import Value
from companion.game_api.names import answering, players_answering, written
from companion.game_api.turn import View
from companion.games.storynite.asking import ALL_OF, ANY_ENEMY, ONE_OF
from companion.games.storynite.nouns import plural
from companion.phrases.phrase_file import read_phrases
from companion.phrases.words import with_and_without_the, without_the
from companion.prose import spell
from rules.players import Player
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, enemy_key
from rules.storynite.characters import Boon, Kind, Talent

PHRASES = Path(__file__).with_name("phrases.toml")

_NUMBERED_ENEMIES = {
    "enemy": ANY_ENEMY,
    "the enemy": ANY_ENEMY,
    **{f"enemy {spell(n)}": enemy_key(n) for n in range(1, initiative.MOST_ENEMIES + 1)},
}


def in_play(view: View[Adventure]) -> Mapping[str, Mapping[str, Value]]:
    adventure, party, enemies = view.state, players(view), _enemies(view.state)
    cards = [adventure.card(seat.player) for seat in view.table.seats]
    boons = [boon for card in cards for boon in card.boons]
    own_items = _with_plurals(_by_name(b for b in boons if b.kind is Kind.ITEM))
    own_statuses = _by_name(b for b in boons if b.kind is not Kind.ITEM)
    items = _fixed("item", plurals=True) | own_items
    written_enemies = {card.name: (card.name, card.spoken) for card in adventure.guide.enemies}
    return {
        "player": party,
        "enemy": enemies,
        "fighter": enemies | party,
        "talent": _fixed("suggested_talent") | _by_name(t for c in cards for t in c.talents),
        "item": items,
        "status": _fixed("status") | own_statuses,
        "boon": items | own_statuses,
        "creature": _fixed("creature", plurals=True),
        "guide_enemy": _with_plurals(
            {without_the(said): own for said, own in answering(written_enemies).items()}
        ),
    }


def players(view: View[Adventure]) -> dict[str, Player]:
    cards = {seat.player: view.state.card(seat.player) for seat in view.table.seats}
    return players_answering(view.table, {p: (c.name, c.spoken) for p, c in cards.items()})


def _enemies(adventure: Adventure) -> dict[str, str]:
    named = [card for enemy in adventure.enemies if (card := adventure.card(enemy)).name]
    enemies: dict[str, str] = {}
    for said, own in answering({card.name: (card.name, card.spoken) for card in named}).items():
        group = initiative.group_of(adventure, own)
        if group[1:]:
            enemies |= dict.fromkeys(with_and_without_the(plural(said)), ALL_OF + own)
        enemies[said] = ONE_OF + own if group[1:] else group[0]
        if said == without_the(said):
            enemies |= {
                f"{said} {spell(initiative.number_in_group(adventure, e))}": e for e in group
            }
    return enemies | _NUMBERED_ENEMIES


@cache
def _fixed(name: str, plurals: bool = False) -> dict[str, str]:
    listed = read_phrases(PHRASES).lists[name].values
    spoken = {" ".join(words): str(value) for words, value in listed.items()}
    return _with_plurals(spoken) if plurals else spoken


def _with_plurals(spoken: dict[str, str]) -> dict[str, str]:
    return {plural(said): value for said, value in spoken.items()} | spoken


def _by_name(things: Iterable[Talent | Boon]) -> dict[str, str]:
    return {
        without_the(said): thing.name
        for thing in things
        for said in (written(thing.name), thing.spoken)
        if said
    }
