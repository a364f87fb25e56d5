"""Calling for a roll, and throwing it."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import Question
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_replies, chronicle, replies
from companion.games.storynite.extras import promise_extras
from companion.games.storynite.outcomes import (
    announce,
    begin_turn,
    follow_through,
    has_second_chance,
    hold_back,
)
from companion.games.storynite.replies import company, name
from companion.prose import capital, counted, spell
from rules.dice import FACES, Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import dilemmas, initiative, rolls
from rules.storynite.adventure import Adventure, Plan
from rules.storynite.characters import Condition, Level, Skill, within
from rules.storynite.checks import (
    ON_PAPER,
    Band,
    Fighter,
    Roll,
    Source,
    Use,
    band_of,
    check_thrown,
    passes,
)
from rules.storynite.reasons import Reason


@handler
def roll(turn: Turn[Adventure]) -> None:
    """Whatever is waiting: a roll that was called for, an attack, or somebody's turn."""
    adventure = turn.state
    if adventure.waiting:
        return turn.then(command("throw_waiting"))
    if adventure.open_fight:
        return turn.then(command("attack", in_turn=True))
    player = turn.speaker or _whose_go(turn)
    if player and turn.can_hear:
        text = f"{name(turn, player)}, which skill?"
        answer = str(turn.ask(Question(text, "skill_or_level", taps=tuple(Level), of=player)))
        if answer in list(Skill):
            return roll_skill(turn, Skill(answer), player)
        return roll_level(turn, Level(answer), player)
    return roll_level(turn, asking.a_level(turn, "At what level?", of=player), player)


@handler
def roll_skill(
    turn: Turn[Adventure],
    skill: Skill,
    player: Player | None = None,
    use: Use | None = None,
    faces: Faces = (),
    total: int | None = None,
    helper: Player | None = None,
    level: Level | None = None,
    takes_turn: bool | None = None,
    on: Fighter | None = None,
    **bonuses: Any,
) -> None:
    """With `faces` or the `total` of the kept dice, the player has thrown already."""
    player = turn.who(player, "Who rolls?")
    if level and level is not turn.state.level(player, skill):
        turn.state = turn.state.with_card(player, turn.state.card(player).with_level(skill, level))
        turn.did(f"{name(turn, player)}'s level in {skill}")
        turn.say(capital(f"{name(turn, player)} is {card_replies.a_level(level)} in {skill}."))
    fighting = skill in (Skill.COMBAT, Skill.MAGIC) and turn.state.card(player).awake
    is_an_attack = fighting and takes_turn is not False and skill not in turn.state.left_out
    thrown: dict[str, Any] = {"faces": faces} if faces else {}
    if total is not None:
        thrown["total"] = within(total, 1, 12)
    if is_an_attack and (on not in turn.table.present if on else _is_a_blow(turn.state, skill)):
        if helper or bonuses.keys() & {"band", "target"}:
            raise Refusal(Reason.COMBAT_IS_BY_TOTALS)
        asking.level_in(turn, player, skill)
        turn.then(
            command("attack", attacker=player, targets=(on,) if on else (), **thrown, **bonuses)
        )
    elif _call_for(turn, Plan(player, skill, use=use, takes_turn=takes_turn)):
        if helper:
            turn.state = rolls.help_out(turn.state, helper, player, company(turn))
            turn.aside(capital(f"{name(turn, helper)} helped {name(turn, player)}."))
        _promise(turn, **bonuses)
        turn.then(command("throw_waiting", **thrown))
    else:
        return
    turn.did(f"calling for {name(turn, player)}'s {skill}")


@handler
def secret_roll(turn: Turn[Adventure], skill: Skill, player: Player | None = None) -> None:
    player = turn.who(player, "For whom?")
    if not turn.has_earpiece:
        known = turn.state.level(player, skill)
        dice = counted(known.dice, "die", "dice") if known else f"{name(turn, player)}'s dice"
        raise Declined(f"The whole table hears me. For a secret, throw {dice} out of sight.")
    level = asking.level_in(turn, player, skill)
    turn.did(f"{name(turn, player)}'s level")
    # Never real dice, whose faces would have to be said aloud.
    faces = tuple(turn.chance.choice(FACES) for _ in range(level.dice))
    made = rolls.with_bonuses(
        Roll(player, level, faces, skill), turn.state.boon_bonuses(player, skill)
    )
    turn.confide(replies.result(turn, made, fresh=True), instead="That goes to the game master.")


@handler
def roll_level(
    turn: Turn[Adventure], level: Level, player: Player | None = None, **bonuses: Any
) -> None:
    if not _call_for(turn, Plan(player or turn.speaker or ON_PAPER, level=level)):
        return
    _promise(turn, **bonuses)
    turn.did(f"calling for the {level} roll")
    if turn.state.open_fight:
        turn.tip("This is a plain check; for an exchange of blows, say attack.")
    turn.then(command("throw_waiting"))


@handler
def prepare_roll(
    turn: Turn[Adventure], skill: Skill, player: Player | None = None, use: Use | None = None
) -> None:
    player = turn.who(player, "Who rolls?")
    if _call_for(turn, Plan(player, skill, use=use)):
        asking.level_in(turn, player, skill)
        turn.did(f"calling for {name(turn, player)}'s {skill}")
        turn.say(f"{name(turn, player)}'s {skill} is waiting.")
        turn.tip("Add any bonuses, then say roll challenge.")


@saved_handler("throw_waiting")
def throw_waiting(turn: Turn[Adventure], faces: Faces = (), total: int = 0) -> None:
    if not (waiting := turn.state.waiting):
        raise Declined("No roll is waiting.")
    # Things may have happened since it was called for, so it must still be allowed.
    turn.state = rolls.call_for(turn.state, waiting, company(turn))
    plan = turn.state.waiting or waiting
    level, dice = _level_for(turn, plan, faces), faces
    if faces:
        check_thrown(faces, level)
    elif not total:
        thrower = name(turn, plan.fighter) if plan.fighter else level
        dice = turn.throw(level.dice, thrower, id=f"check-{plan.fighter}", by=plan.fighter)
    turn.state = rolls.make(turn.state, plan, level, dice, company(turn), total)
    made = rolls.last(turn.state)
    turn.did(replies.subject(turn, made))
    announce_check(turn, made)
    undecided = made.use is Use.SOLVING and passes(made, company(turn).rules) is None
    if undecided and turn.state.open_dilemma and dilemmas.yet_to_go(turn.state, turn.table.present):
        turn.tip("If that solves it, the game master says: pass.")


@saved_handler("second_twelve")
def second_twelve(turn: Turn[Adventure]) -> None:
    first = rolls.last(turn.state)
    rolls.check_second_twelve(first, company(turn).rules)
    dice = turn.throw(first.level.dice, "for a second twelve", id="second-twelve", by=first.fighter)
    both = replace(first, second_dice=dice)
    turn.state = rolls.settle(turn.state, both, company(turn))
    turn.did(turn.label or "the second twelve")
    said = f"No second twelve; the {spell(both.total)} stands."
    if both.second_twelve:
        said = replies.result(turn, both, fresh=False)
    turn.say(said)
    chronicle.tell_roll(turn, both, [both.dice, both.second_dice])
    follow_through(turn, both)


@handler
def quick_start_roll(turn: Turn[Adventure]) -> None:
    raise Declined("That's a Quick Start roll. Say new game, quick start, or roll a level.")


def announce_check(turn: Turn[Adventure], made: Roll) -> None:
    """A twelve that falls short of a known difficulty goes straight on to its second chance."""
    hold_back(turn, made)
    if has_second_chance(turn, made):
        turn.say(f"Double six: {replies.subject(turn, made)} has one more chance.")
        chronicle.tell_roll(turn, made, [made.dice])
        turn.then(command("second_twelve"))
        return
    announce(turn, made, fresh=True)
    could_do_better = made.twelve and band_of(made.total) is not Band.IMPOSSIBLE
    if could_do_better and not (made.difficulty or made.took_turn or made.use is Use.SUPPORT):
        turn.tip("For the Impossible, say: second twelve.")


def _is_a_blow(adventure: Adventure, skill: Skill) -> bool:
    """Besides in a fight, Combat is one where the guide has enemies and no other use for it."""
    dilemma = adventure.open_dilemma
    has_no_use = skill is Skill.COMBAT and dilemma and not dilemmas.uses_of(dilemma, skill)
    return bool(adventure.open_fight or (has_no_use and initiative.lying_in_wait(adventure)))


def _call_for(turn: Turn[Adventure], plan: Plan) -> bool:
    """Set the roll waiting. False if it became help, or a penalty left no turn to take."""
    if not begin_turn(turn, plan.fighter):
        return False
    before = turn.state
    in_dilemma = before.open_dilemma and not before.open_fight
    if in_dilemma and before.card(plan.fighter).condition is not Condition.FALLEN:
        dilemma = dilemmas.the_dilemma(dilemmas.ready_for(before, plan.fighter, turn.table.present))
        if not plan.use and len(dilemmas.uses_of(dilemma, plan.skill)) > 1:
            plan = replace(plan, use=asking.a_use(turn, of=plan.fighter))
        if first := dilemmas.rolled_by(dilemma, plan.skill, dilemmas.use_for(dilemma, plan)):
            turn.say(f"{name(turn, first)} has rolled {plan.skill}, so this is help.")
            turn.then(command("help_out", player=plan.fighter, helped=first))
            return False
    turn.state = rolls.call_for(before, plan, company(turn))
    turn.say(replies.lapsed(turn, before))
    return True


def _promise(turn: Turn[Adventure], **extras: Any) -> None:
    if extras.get("amount"):
        # Calling for the same roll twice, as after a mis-hearing, must not double its bonus.
        others = tuple(b for b in turn.state.bonuses_ahead if b.source is not Source.GAME_MASTER)
        turn.state = replace(turn.state, bonuses_ahead=others)
    promise_extras(turn, **extras)


def _level_for(turn: Turn[Adventure], plan: Plan, faces: Faces) -> Level:
    """Two faces may be only those that were kept, but any other number of them shows the level."""
    if not plan.skill:
        assert plan.level
        return plan.level
    shown = next((level for level in Level if level.dice == len(faces) != 2), None)
    known = turn.state.level(plan.fighter, plan.skill)
    return known or shown or asking.level_in(turn, plan.fighter, plan.skill)


def _whose_go(turn: Turn[Adventure]) -> Player | None:
    adventure, party = turn.state, turn.table.present
    dilemma = adventure.open_dilemma
    waiting = dilemmas.yet_to_go(adventure, party) if dilemma else []
    if dilemma and waiting and (dilemma.order or len(waiting) == 1):
        return waiting[0]
    return turn.who(None, "Who rolls?") if party else None
