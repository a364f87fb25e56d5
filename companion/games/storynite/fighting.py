"""Initiative and exchanges of blows."""

from dataclasses import replace
from typing import Any

from companion.command import Value, command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import arrivals, asking, chronicle, replies
from companion.games.storynite.enemies import enter, place_in_order, warn_of_stalemate
from companion.games.storynite.extras import promise_extras
from companion.games.storynite.guidance import way_on
from companion.games.storynite.health import strike_the_fallen
from companion.games.storynite.outcomes import announce, follow_the_fight, move_on
from companion.games.storynite.replies import company, name, names, next_in_fight
from companion.games.storynite.rounds import wear_off
from companion.prose import capital
from rules.dice import Faces
from rules.players import Player
from rules.storynite import combat, dilemmas, initiative, rolls
from rules.storynite.adventure import Adventure, Go, is_enemy
from rules.storynite.checks import Fighter, Roll, check_stated, check_thrown

# How somebody leaves a fight: as it is said, after "is" or "are", and as the story tells it.
_LEAVING = {
    "fled": ("gone", "fled"),
    "surrendered": ("out of the fight", "surrendered"),
    "left": ("gone", "left the fight"),
    "removed": ("gone", "left the fight"),
}


@saved_handler("start_combat")
def start_combat(turn: Turn[Adventure], **first_attack: Any) -> None:
    def break_tie(fighter: Fighter, ties: int) -> Faces:
        again = " again" if ties else ""
        return turn.throw(
            2,
            f"{name(turn, fighter)}, for initiative{again}",
            id=f"tie-{fighter}-{ties}",
            by=fighter,
        )

    move_on(turn)
    party, before = turn.table.present, turn.state
    if hidden := initiative.lying_in_wait(before):
        enter(turn, hidden, secret=True)
        return turn.then(command("start_combat", **first_attack))
    for fighter in initiative.muster(before, party):
        if _learn_level(turn, fighter):
            return turn.then(command("start_combat", **first_attack))
    turn.state = initiative.start(before, party, break_tie)
    order = initiative.the_fight(turn.state).order
    turn.did("starting the fight")
    turn.say(replies.lapsed(turn, before))
    turn.say(f"The order is {names(turn, order)}.")
    foes = [fighter for fighter in order if is_enemy(fighter)]
    arrivals.tell(turn, "A fight", foes, heading=True)
    arrivals.tell(turn, "The party fought {}.", foes, in_recap=True)
    if not (turn.house_rule("attacker_only") or first_attack):
        turn.remind("An attacker who rolls lower gets hit, unless you play attacker only.")
    warn_of_stalemate(turn)
    return _attack_if_due(turn, **first_attack) if first_attack else turn.say(next_in_fight(turn))


@handler
def attack(
    turn: Turn[Adventure],
    attacker: Fighter | None = None,
    targets: tuple[Fighter, ...] = (),
    in_turn: bool = False,
    **bonuses: Any,
) -> None:
    """With nobody named, whoever holds their button attacks, unless it is only `in_turn`."""
    party = turn.table.present
    if turn.state.open_fight and move_on(turn) and not turn.state.open_fight:
        return  # the roll before it has settled things
    if not (attacker or in_turn or any(target in party for target in targets)):
        attacker = turn.speaker
    if not turn.state.open_fight:
        turn.then(command("start_combat", attacker=attacker or "", targets=targets, **bonuses))
        return
    due = initiative.whose_turn(turn.state, party)
    attacker, *allies = _attackers(turn, attacker or due, due)
    initiative.check_fighting(turn.state, attacker)
    opponents = combat.opponents(turn.state, attacker, party)
    if not targets:
        if not opponents:
            raise Declined("Nobody is left to attack. Say end combat.")
        text = capital(f"{name(turn, attacker)} attacks whom?")
        targets = (asking.which(turn, text, opponents, of=attacker),)
    targets = asking.all_known(turn, targets, them=opponents)
    for target in targets:
        combat.check_attack(turn.state, attacker, target)
    if attacker != due:
        turn.remind("That was out of turn.")
    if allies:
        bonuses["allies"] = tuple(allies)
    turn.then(command("exchange", attacker=attacker, targets=targets, **bonuses))


@saved_handler("exchange")
def exchange(
    turn: Turn[Adventure],
    attacker: Fighter,
    targets: tuple[Fighter, ...],
    first: bool = True,
    faces: Faces = (),
    total: int | None = None,
    allies: tuple[Fighter, ...] = (),
    **bonuses: Any,
) -> None:
    """With the first target, and then with each of the others in the same turn.

    With `faces` or the `total` of the kept dice, the attacker has thrown already for the first.
    Then each of the `allies` makes the same attack, on whoever of the targets is still standing.
    """
    target, *others = targets
    combat.check_attack(turn.state, attacker, target)
    if first:
        before = turn.state
        turn.state = combat.begin_attack(before, attacker, targets)
        turn.say(replies.lapsed(turn, before))
    if was_awake := turn.state.card(target).awake:
        promise_extras(turn, attacker, **bonuses)
        blows = _blow(turn, attacker, faces, total), _blow(turn, target)
        turn.state = combat.exchange(turn.state, *blows, company(turn), first=False)
    else:
        strike_the_fallen(turn, target, combat.damage_dealt(turn.state, attacker, target))
    following = _next_exchange(turn, attacker, tuple(others), allies)
    if was_awake:
        announce(turn, rolls.last(turn.state), fresh=True, final=not following)
    elif not following:
        wear_off(turn)
        turn.say(next_in_fight(turn))
    turn.did(f"{name(turn, attacker)}'s attack")
    if following:
        turn.then(command("exchange", **following, **bonuses))


@handler
def pass_turn(turn: Turn[Adventure], player: Player | None = None) -> None:
    if move_on(turn):
        return
    adventure, party = turn.state, turn.table.present
    if not (adventure.open_dilemma or adventure.open_fight):
        raise Declined(f"There are no turns just now. {way_on(adventure)}")
    if not adventure.open_fight:
        waiting = dilemmas.yet_to_go(adventure, party)
        if not waiting:
            raise Declined("Everyone has had a turn. Say try again.")
        if player:
            dilemmas.ready_for(adventure, player, party)
        fighter = player or (turn.speaker if turn.speaker in waiting else None) or waiting[0]
        turn.state = dilemmas.take(adventure, Go(fighter))
        follows = replies.next_in_dilemma(turn)
    else:
        fighter = player or initiative.whose_turn(adventure, party)
        turn.state = initiative.take_turn(adventure, fighter)
        follows = next_in_fight(turn)
    if not player:
        _confirm_if_anothers(turn, fighter)
    turn.did(f"{name(turn, fighter)} letting a turn go")
    turn.say(capital(f"{name(turn, fighter)} lets the turn go."))
    if adventure.open_fight:
        wear_off(turn)
    turn.say(follows)


@handler
def goes_next(turn: Turn[Adventure], fighter: Fighter) -> None:
    if turn.state.open_dilemma and not turn.state.open_fight:
        return set_initiative(turn, (fighter, *turn.state.open_dilemma.order))
    turn.state = initiative.give_turn(turn.state, asking.known(turn, fighter))
    turn.did("changing whose turn it is")
    return turn.say(next_in_fight(turn))


@handler
def set_initiative(turn: Turn[Adventure], order: tuple[Fighter, ...]) -> None:
    order = asking.all_known(turn, order)
    turn.did("the turn order")
    if turn.state.open_dilemma and not turn.state.open_fight:
        turn.state = dilemmas.changed(turn.state, order=order)
        waiting = dilemmas.yet_to_go(turn.state, turn.table.present)
        turn.say(f"To go: {names(turn, waiting)}." if waiting else "Everyone has had a turn.")
    else:
        turn.state = initiative.reorder(turn.state, order, turn.table.present)
        turn.say(f"The order is {names(turn, initiative.the_fight(turn.state).order)}.")
        turn.say(next_in_fight(turn))


@handler
def join_fight(turn: Turn[Adventure], player: Player | None = None) -> None:
    initiative.the_fight(turn.state)
    player = turn.who(player)
    if _learn_level(turn, player):
        turn.then(command("join_fight", player=player))
        return
    turn.state = initiative.join(turn.state, player)
    turn.did(f"{name(turn, player)} joining the fight")
    turn.say(f"{name(turn, player)} joins the fight, {place_in_order(turn, player)}.")
    turn.aside(f"{name(turn, player)} joined the fight.")


@handler
def leave_fight(turn: Turn[Adventure], fighter: Fighter, how: str = "fled") -> None:
    leavers, fighting = asking.all_known(turn, [fighter]), bool(turn.state.open_fight)
    who, (said, told) = names(turn, leavers), _LEAVING[how]
    mistake = how == "removed" and all(arrivals.can_forget(turn.state, f) for f in leavers)
    for leaver in leavers:
        turn.state = initiative.leave(turn.state, leaver, turn.table.present)
    turn.did(f"{who} leaving")
    turn.say(capital(f"{who} {'are' if leavers[1:] else 'is'} {said}."))
    if mistake:
        arrivals.forget(turn, leavers)
    else:
        arrivals.let_stand(turn, leavers)
        chronicle.tell(
            turn, capital(f"{who} {told if fighting or how == 'surrendered' else 'left'}.")
        )
    if fighting and mistake and not turn.state.enemies:
        turn.say("The fight is off.")
    elif fighting:
        turn.say(next_in_fight(turn))
        if not turn.state.open_fight:
            follow_the_fight(turn)


@handler
def end_combat(turn: Turn[Adventure], if_still_on: bool = False) -> None:
    if turn.state.fight and not turn.state.open_fight:
        if if_still_on:
            return
        raise Declined("The fight is over already.")
    turn.state = initiative.end(turn.state)
    turn.did("ending the fight")
    turn.say("The fight is over.")
    follow_the_fight(turn)


def _attackers(turn: Turn[Adventure], called: Fighter, due: Fighter) -> list[Fighter]:
    """One, or all of a group, in the order of their turns."""
    if called not in (asking.BOTH, asking.ALL) and not called.startswith(asking.ALL_OF):
        return [asking.among(turn, called, [due])]
    order = initiative.the_fight(turn.state).order
    coming = (*order[order.index(due) :], *order[: order.index(due)])
    group = asking.all_known(turn, [called])
    return [each for each in coming if each in group] or list(group)


def _next_exchange(
    turn: Turn[Adventure], attacker: Fighter, left: tuple[Fighter, ...], allies: tuple[Fighter, ...]
) -> dict[str, Value]:
    """Its slots, or nothing if the attack is over."""
    adventure = turn.state
    if not adventure.open_fight:
        return {}
    if left and adventure.card(attacker).awake:
        return {"attacker": attacker, "targets": left, "first": False, "allies": allies}
    standing = tuple(e.defender for e in adventure.attack if adventure.card(e.defender).awake)
    if allies and standing:
        return {"attacker": allies[0], "targets": standing, "allies": allies[1:]}
    return {}


def _confirm_if_anothers(turn: Turn[Adventure], fighter: Fighter) -> None:
    """A player who says "I pass" out of turn is not giving up somebody else's."""
    if turn.can_hear and turn.speaker not in (None, fighter):
        text = capital(f"{name(turn, fighter)} is next. Skip that turn?")
        if not turn.ask(yes_or_no(text, of=turn.speaker)):
            raise Declined("No turn is skipped.")


def _attack_if_due(
    turn: Turn[Adventure], attacker: Fighter, targets: tuple[Fighter, ...], **bonuses: Any
) -> None:
    """The attack that began a fight still has to wait for its initiative."""
    due = initiative.whose_turn(turn.state, turn.table.present)
    if attacker:
        is_due = due in asking.meant_by(turn.state, attacker)
    else:
        is_due = is_enemy(due) == any(target in turn.table.present for target in targets)
    if is_due:
        turn.then(command("attack", attacker=attacker or due, targets=tuple(targets), **bonuses))
    else:
        turn.say(f"That attack waits for its turn. {next_in_fight(turn)}")


def _blow(
    turn: Turn[Adventure], fighter: Fighter, faces: Faces = (), total: int | None = None
) -> Roll:
    blow, thrower = combat.blow(turn.state, fighter), name(turn, fighter)
    if total is not None:
        check_stated(total, blow.level)
        return replace(blow, stated=total)
    if faces:
        check_thrown(faces, blow.level)
    dice = faces or turn.throw(blow.level.dice, thrower, id=f"blow-{fighter}", by=fighter)
    return replace(blow, dice=dice)


def _learn_level(turn: Turn[Adventure], fighter: Fighter) -> bool:
    """Ask for one that is lacking, so that the answer is kept even if the next question lapses."""
    if skill := initiative.unknown_skill(turn.state, fighter):
        asking.level_in(turn, fighter, skill)
        turn.did(f"{name(turn, fighter)}'s level in {skill}")
    return bool(skill)
