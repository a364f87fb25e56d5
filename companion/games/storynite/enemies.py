"""Bringing enemies on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import arrivals, asking, card_replies, lists, naming, replies
from companion.games.storynite.outcomes import move_on
from companion.games.storynite.replies import name
from companion.phrases.words import without_the, words_of
from companion.prose import capital, listed, spell
from rules.storynite import combat, health, initiative
from rules.storynite.adventure import Adventure
from rules.storynite.characters import (
    ENEMY_BUILD,
    ENEMY_LEVEL,
    Build,
    Character,
    Level,
    Skill,
    enemy_card,
    within,
)
from rules.storynite.checks import Fighter

_STATISTICS = frozenset({"health", "hp", "defense", "defence", "damage"})


@handler
def new_enemy(
    turn: Turn[Adventure],
    level: Level | None = None,
    build: Build | None = None,
    creature: str = "",
    note: str = "",
    **given: Any,
) -> None:
    """Of a listed `creature`, or of one in the table's own words."""
    if not _STATISTICS.isdisjoint(words_of(turn.words_in(note))):
        raise Declined("Give the numbers first, as in: add an enemy with six health called Skarn.")
    count = given.get("count", 1)
    own = naming.enemy_name(turn, note, count, is_a_kind=True) or (creature and f"the {creature}")
    _add(turn, own, level, build, **given)


@handler
def named_enemy(
    turn: Turn[Adventure],
    note: str = "",
    level: Level | None = None,
    creature: str = "",
    **given: Any,
) -> None:
    own = naming.enemy_name(turn, note) or (creature and f"the {creature}")
    _add(turn, own, level, None, **given)


@handler
def set_enemy_level(turn: Turn[Adventure], enemy: Fighter, level: Level) -> None:
    enemy = asking.known(turn, enemy)
    turn.state = turn.state.marked(enemy, skills={Skill.COMBAT: level})
    turn.did(f"{name(turn, enemy)}'s level")
    turn.say(capital(f"{name(turn, enemy)} is {card_replies.a_level(level)}."))


@handler
def describe_enemy(
    turn: Turn[Adventure], enemy: Fighter = "", level: Level | None = None, **numbers: int
) -> None:
    """Only what was given is read back, and never its Health."""
    newest = [each for each in turn.state.newcomers if each in turn.state.cards]
    unnamed = enemy in ("", asking.ANY_ENEMY)
    enemies = newest if unnamed and newest else asking.all_known(turn, [enemy or asking.ANY_ENEMY])
    before = turn.state
    # Said only of the wounded, Health is what they have left. Otherwise it is what they began with.
    wounds = {each: before.card(each).full_health - before.card(each).health for each in enemies}
    is_the_maximum = bool(numbers.get("health")) and not all(wounds.values())
    for each in enemies:
        if level:
            turn.state = turn.state.marked(each, skills={Skill.COMBAT: level})
        own = numbers
        if is_the_maximum:
            left = max(1, numbers["health"] - wounds[each]) if before.card(each).awake else 0
            own = {"full_health": numbers["health"], **numbers, "health": left}
        for statistic, value in own.items():
            turn.state = health.set_statistic(turn.state, each, statistic, value)
    if any(before.card(each).awake != turn.state.card(each).awake for each in enemies):
        raise Declined("To fell or revive an enemy, say its name, and: is beaten, or heals.")
    who = replies.band_of_enemies(turn, enemies)
    told = (f"{capital(s)} {'set' if s == 'health' else spell(n)}" for s, n in numbers.items())
    turn.did(f"describing {who}")
    turn.say(capital(f"{who}: {listed([*filter(None, [level]), *told])}."))


def bring_in(
    turn: Turn[Adventure],
    enemies: Iterable[Character],
    secret: bool = False,
    starts_the_fight: bool = False,
    more_follow: bool = False,
) -> None:
    """The numbers are read back, unless they are the guide's `secret`."""
    move_on(turn)
    enter(turn, list(enemies), secret)
    if turn.state.open_fight or more_follow:
        return
    if starts_the_fight:
        turn.then(command("start_combat"))
    else:
        turn.tip("Say start combat when they're all here.")


def enter(turn: Turn[Adventure], cards: Sequence[Character], secret: bool) -> None:
    for card in cards:
        turn.state = initiative.add_enemy(turn.state, card)
    new = turn.state.enemies[-len(cards) :]
    turn.state = replace(turn.state, newcomers=tuple(new))
    arrivals.let_stand(turn, new)
    who, card = replies.band_of_enemies(turn, new), cards[0]
    turn.did(f"adding {who}")
    numbers = (
        f"{card.skills[Skill.COMBAT]}, Defense {spell(card.defense)}, Damage {spell(card.damage)}"
    )
    news = f"{who} {'appear' if new[1:] else 'appears'}"
    if turn.has_earpiece and not secret:
        turn.confide(capital(f"{who}: {numbers}."), instead="")
    elif not secret:
        news = f"{who}: {numbers}"
    if turn.state.open_fight:
        turn.say(capital(f"{news}, {place_in_order(turn, new[0])}."))
        arrivals.tell(turn, "{} joined the fight.", new, in_recap=True)
        warn_of_stalemate(turn)
    else:
        turn.say(capital(f"{news}."))
        arrivals.tell(turn, "{} appeared.", new)


def place_in_order(turn: Turn[Adventure], fighter: Fighter) -> str:
    order = initiative.the_fight(turn.state).order
    place = order.index(fighter)
    return f"going after {name(turn, order[place - 1])}" if place else "going first"


def warn_of_stalemate(turn: Turn[Adventure]) -> None:
    if combat.is_stalemate(turn.state, turn.table.present):
        turn.say("With these Defenses, nobody can hurt anybody.")


def _add(
    turn: Turn[Adventure],
    own: str,
    level: Level | None,
    build: Build | None,
    count: int = 1,
    starts_the_fight: bool = False,
    more_follow: bool = False,
    **given: Any,
) -> None:
    """One that the guide has, and that the table does not describe, is the guide's."""
    within(count, 1, initiative.MOST_ENEMIES)
    said = [words_of(without_the(each)) for each in lists.spellings(turn, own)]
    written = [c for c in turn.state.guide.enemies if words_of(without_the(c.name)) in said]
    if written and not (level or build or given):
        return bring_in(turn, written[:1] * count, True, starts_the_fight, more_follow)
    card = enemy_card(level or ENEMY_LEVEL, build or ENEMY_BUILD, **given)
    cards = [replace(card, name=written[0].name if written else own)] * count
    bring_in(turn, cards, False, starts_the_fight, more_follow)
    return naming.point_out_likeness(turn, turn.state.enemies[-count:])
