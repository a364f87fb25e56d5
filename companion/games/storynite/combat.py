"""Enemies, initiative and exchanges of blows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, wording
from companion.games.storynite.outcomes import announce, back_to_the_dilemma
from companion.games.storynite.wording import company, name, names, next_in_fight
from companion.prose import capital, spell
from rules.dice import Faces
from rules.players import Player
from rules.storynite import combat, dilemmas, initiative, rolls
from rules.storynite.adventure import Adventure, Go, is_enemy
from rules.storynite.characters import (
    ENEMY_BUILD,
    ENEMY_LEVEL,
    Build,
    Character,
    Level,
    Skill,
    enemy_card,
)
from rules.storynite.checks import Fighter, Roll


@handler
def new_enemy(
    turn: Turn[Adventure], level: Level = ENEMY_LEVEL, build: Build = ENEMY_BUILD, **given: Any
) -> None:
    bring_in(turn, [enemy_card(level, build, **given)])


@handler
def set_enemy_level(turn: Turn[Adventure], enemy: Fighter, level: Level) -> None:
    enemy = asking.known(turn, enemy)
    turn.state = turn.state.marked(enemy, skills={Skill.COMBAT: level})
    turn.did(f"{name(turn, enemy)}'s level")
    turn.say(capital(f"{name(turn, enemy)} is {wording.a_level(level)}."))


@saved_handler("start_combat")
def start_combat(turn: Turn[Adventure]) -> None:
    def break_tie(fighter: Fighter, ties: int) -> Faces:
        again = " again" if ties else ""
        return turn.throw(
            2, f"{name(turn, fighter)}, for initiative{again}", id=f"tie-{fighter}-{ties}"
        )

    party = turn.table.present
    for fighter in initiative.muster(turn.state, party):
        if not initiative.fighting_skill(turn.state, fighter):
            # One at a time, so that an answer is kept even if the next question lapses.
            _learn_level(turn, fighter)
            return turn.then(command("start_combat"))
    turn.state = initiative.start(turn.state, party, break_tie)
    order = names(turn, initiative.the_fight(turn.state).order)
    turn.did("starting the fight")
    turn.say(f"The order is {order}. {next_in_fight(turn)}")
    turn.record("A fight", heading=True)
    turn.record(f"The order was {order}.")
    if not turn.house_rule("attacker_only"):
        turn.remind("A defender who rolls higher deals damage, unless you say: attacker only, on.")
    return _warn_of_stalemate(turn)


@handler
def attack(
    turn: Turn[Adventure], attacker: Fighter | None = None, targets: tuple[Fighter, ...] = ()
) -> None:
    party = turn.table.present
    due = initiative.whose_turn(turn.state, party)
    if attacker == asking.ANY_ENEMY and is_enemy(due):
        attacker = due
    attacker = asking.known(turn, attacker or due)
    initiative.check_fighting(turn.state, attacker)
    if not targets:
        if not (choices := combat.opponents(turn.state, attacker, party)):
            raise Declined("Nobody is left to attack. Say end combat.")
        text = capital(f"{name(turn, attacker)} attacks whom?")
        targets = (asking.which(turn, text, choices, of=attacker),)
    targets = tuple(dict.fromkeys(asking.known(turn, target) for target in targets))
    for target in targets:
        combat.check_attack(turn.state, attacker, target)
    if attacker != due:
        turn.remind("That was out of turn; the order goes on from there.")
    turn.then(command("exchange", attacker=attacker, targets=targets))


@saved_handler("exchange")
def exchange(
    turn: Turn[Adventure], attacker: Fighter, targets: tuple[Fighter, ...], first: bool = True
) -> None:
    """With the first target, and then with each of the others in the same turn."""
    target, *others = targets
    combat.check_attack(turn.state, attacker, target)
    if first:
        turn.state = initiative.take_turn(turn.state, attacker)
    turn.did(f"{name(turn, attacker)}'s attack")
    if not turn.state.card(target).awake:
        damage = combat.damage_dealt(turn.state, attacker, target)
        return turn.then(command("take_damage", fighter=target, amount=damage))
    turn.state = combat.exchange(
        turn.state, _blow(turn, attacker), _blow(turn, target), company(turn)
    )
    goes_on = others and turn.state.open_fight and turn.state.card(attacker).awake
    announce(turn, rolls.last(turn.state), fresh=True, final=not goes_on)
    if goes_on:
        turn.then(command("exchange", attacker=attacker, targets=tuple(others), first=False))
    return None


@handler
def pass_turn(turn: Turn[Adventure]) -> None:
    adventure, party = turn.state, turn.table.present
    if adventure.open_dilemma and not adventure.open_fight:
        waiting = dilemmas.yet_to_go(adventure, party)
        if not waiting:
            raise Declined("Everyone has had a turn. Say try again.")
        fighter = turn.speaker if turn.speaker in waiting and turn.speaker else waiting[0]
        turn.state = dilemmas.take(adventure, Go(fighter))
        follows = wording.next_in_dilemma(turn)
    else:
        fighter = initiative.whose_turn(adventure, party)
        turn.state = initiative.take_turn(adventure, fighter)
        follows = next_in_fight(turn)
    turn.did(f"{name(turn, fighter)} letting a turn go")
    turn.say(capital(f"{name(turn, fighter)} lets the turn go. {follows}").strip())


@handler
def goes_next(turn: Turn[Adventure], fighter: Fighter) -> None:
    if turn.state.open_dilemma and not turn.state.open_fight:
        return set_initiative(turn, (fighter, *turn.state.open_dilemma.order))
    turn.state = initiative.give_turn(turn.state, asking.known(turn, fighter))
    turn.did("changing whose turn it is")
    return turn.say(next_in_fight(turn))


@handler
def set_initiative(turn: Turn[Adventure], order: tuple[Fighter, ...]) -> None:
    order = tuple(dict.fromkeys(asking.known(turn, fighter) for fighter in order))
    turn.did("the turn order")
    if turn.state.open_dilemma and not turn.state.open_fight:
        turn.state = dilemmas.changed(turn.state, order=order)
        waiting = dilemmas.yet_to_go(turn.state, turn.table.present)
        turn.say(f"To go: {names(turn, waiting)}." if waiting else "Everyone has had a turn.")
    else:
        turn.state = initiative.reorder(turn.state, order)
        turn.say(f"The order is {names(turn, initiative.the_fight(turn.state).order)}.")
        turn.say(next_in_fight(turn))


@handler
def join_fight(turn: Turn[Adventure], player: Player | None = None) -> None:
    initiative.the_fight(turn.state)
    player = turn.who(player)
    if not initiative.fighting_skill(turn.state, player):
        _learn_level(turn, player)
    turn.state = initiative.join(turn.state, player)
    turn.did(f"{turn.name(player)} joining the fight")
    turn.say(f"{turn.name(player)} joins the fight, {_place(turn, player)}.")
    turn.record(f"{turn.name(player)} joined the fight.")


@handler
def leave_fight(turn: Turn[Adventure], fighter: Fighter) -> None:
    fighter = asking.known(turn, fighter)
    who, fighting = name(turn, fighter), bool(turn.state.open_fight)
    turn.state = initiative.leave(turn.state, fighter, turn.table.present)
    turn.did(f"{who} leaving")
    turn.say(capital(f"{who} is gone. {next_in_fight(turn) if fighting else ''}").strip())
    turn.record(capital(f"{who} left."))
    back_to_the_dilemma(turn, fighting)


@handler
def end_combat(turn: Turn[Adventure]) -> None:
    turn.state = initiative.end(turn.state)
    turn.did("ending the fight")
    turn.say("The fight is over.")
    turn.record("The fight was over.")
    back_to_the_dilemma(turn, was_fighting=True)


def bring_in(turn: Turn[Adventure], enemies: Iterable[Character]) -> None:
    for card in enemies:
        _enter(turn, card)
    if not turn.state.open_fight:
        turn.tip("Say start combat when they're all here.")


def _enter(turn: Turn[Adventure], card: Character) -> None:
    turn.state = initiative.add_enemy(turn.state, card)
    enemy = turn.state.enemies[-1]
    turn.did(f"adding {name(turn, enemy)}")
    numbers = (
        f"{card.skills[Skill.COMBAT]}, Defense {spell(card.defense)}, Damage {spell(card.damage)}"
    )
    place = f", {_place(turn, enemy)}" if turn.state.open_fight else ""
    turn.say(capital(f"{name(turn, enemy)}: {numbers}{place}."))
    if turn.state.open_fight:
        turn.record(capital(f"{name(turn, enemy)} joined the fight."))
        _warn_of_stalemate(turn)


def _blow(turn: Turn[Adventure], fighter: Fighter) -> Roll:
    blow = combat.blow(turn.state, fighter)
    dice = turn.throw(blow.level.dice, name(turn, fighter), id=f"blow-{fighter}")
    return replace(blow, dice=dice)


def _learn_level(turn: Turn[Adventure], player: Player) -> None:
    asking.level_in(turn, player, Skill.COMBAT)
    turn.did(f"{turn.name(player)}'s level in combat")


def _place(turn: Turn[Adventure], fighter: Fighter) -> str:
    order = initiative.the_fight(turn.state).order
    place = order.index(fighter)
    return f"going after {name(turn, order[place - 1])}" if place else "going first"


def _warn_of_stalemate(turn: Turn[Adventure]) -> None:
    if combat.is_stalemate(turn.state, turn.table.present):
        turn.say("With these Defenses, nobody can hurt anybody.")
