"""Calling for a roll, throwing it, and spending Courage on it."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import Question
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, wording
from companion.games.storynite.outcomes import (
    announce,
    announce_new_attempt,
    follow_through,
    has_second_chance,
)
from companion.games.storynite.wording import company
from companion.prose import spell
from rules.players import Player
from rules.storynite import dilemmas, rolls
from rules.storynite.adventure import Adventure, Plan
from rules.storynite.characters import LARGEST, MOST_RANK, Condition, Level, Skill, within
from rules.storynite.checks import (
    ON_PAPER,
    Band,
    Bonus,
    Difficulty,
    Roll,
    Source,
    Use,
    passes,
    talent,
)


@handler
def roll(turn: Turn[Adventure]) -> None:
    """Whatever is waiting: a roll that was called for, an attack, or somebody's turn."""
    adventure = turn.state
    if adventure.waiting:
        return turn.then(command("throw_waiting"))
    if adventure.open_fight:
        return turn.then(command("attack"))
    player = turn.speaker or _whose_go(turn)
    if player and turn.can_hear:
        text = f"{turn.name(player)}, which skill?"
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
    **bonuses: Any,
) -> None:
    player = turn.who(player, "Who rolls?")
    fighting = skill in (Skill.COMBAT, Skill.MAGIC) and turn.state.card(player).awake
    if turn.state.open_fight and fighting and skill not in turn.state.left_out:
        asking.level_in(turn, player, skill)
        turn.then(command("attack", attacker=player))
    elif _call_for(turn, Plan(player, skill, use=use)):
        turn.then(command("throw_waiting"))
    else:
        return
    _promise(turn, **bonuses)
    turn.did(f"calling for {turn.name(player)}'s {skill}")


@handler
def roll_level(
    turn: Turn[Adventure], level: Level, player: Player | None = None, **bonuses: Any
) -> None:
    _call_for(turn, Plan(player or turn.speaker or ON_PAPER, level=level))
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
        turn.did(f"calling for {turn.name(player)}'s {skill}")
        turn.say(f"{turn.name(player)}'s {skill} is waiting.")
        turn.tip("Add any bonuses, then say roll challenge.")


@saved_handler("throw_waiting")
def throw_waiting(turn: Turn[Adventure]) -> None:
    if not (waiting := turn.state.waiting):
        raise Declined("No roll is waiting.")
    # Things may have happened since it was called for, so it must still be allowed.
    turn.state = rolls.call_for(turn.state, waiting, company(turn))
    plan = turn.state.waiting or waiting
    level = asking.level_in(turn, plan.fighter, plan.skill) if plan.skill else plan.level
    assert level
    thrower = wording.name(turn, plan.fighter) if plan.fighter else level
    dice = turn.throw(level.dice, thrower, id=f"check-{plan.fighter}")
    turn.state = rolls.make(turn.state, plan, level, dice, company(turn))
    made = rolls.last(turn.state)
    turn.did(wording.subject(turn, made))
    _announce_check(turn, made)
    undecided = made.use is Use.SOLVING and passes(made, company(turn).rules) is None
    if undecided and dilemmas.yet_to_go(turn.state, turn.table.present):
        turn.tip("If that solves it, the game master says: pass.")


@saved_handler("second_twelve")
def second_twelve(turn: Turn[Adventure]) -> None:
    first = rolls.last(turn.state)
    rolls.check_second_twelve(first, company(turn).rules)
    dice = turn.throw(first.level.dice, "for a second twelve", id="second-twelve")
    both = replace(first, second_dice=dice)
    turn.state = rolls.settle(turn.state, both, company(turn))
    turn.did(turn.label or "the second twelve")
    said = f"No second twelve; the {spell(both.total)} stands."
    if both.second_twelve:
        said = wording.result(turn, both, fresh=False)
    turn.say(said)
    turn.record(said, [both.second_dice])
    follow_through(turn, both)


@handler
def give_courage(turn: Turn[Adventure], player: Player) -> None:
    turn.state = rolls.give_courage(turn.state, player)
    turn.did(f"{turn.name(player)}'s Courage")
    turn.say(f"{turn.name(player)} has Courage.")
    turn.tap_tip("Two taps spend it, to roll again.")
    turn.record(f"{turn.name(player)} earned Courage.")


@saved_handler("spend_courage")
def spend_courage(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Whose Courage?")
    spent = rolls.spend_courage(turn.state, player)
    if turn.throw_wanted:
        raise Declined("Finish this throw first, or say: go beyond.")
    coming = spent.waiting and spent.waiting.fighter == player
    if coming or not (again := rolls.own_last(spent, player)):
        return go_beyond(turn, player)
    dice = turn.throw(again.level.dice, f"{turn.name(player)}, for Courage", id=f"courage-{player}")
    turn.state = rolls.throw_again(spent, again, dice, company(turn))
    turn.did(f"{turn.name(player)} spending Courage")
    turn.record(f"{turn.name(player)} spent Courage to roll again.")
    turn.say("Courage spent.")
    return _announce_check(turn, rolls.last(turn.state))


@handler
def go_beyond(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Whose Courage?")
    turn.state = rolls.spend_courage(turn.state, player)
    turn.did(f"{turn.name(player)} spending Courage")
    turn.say(f"{turn.name(player)} spends Courage to go beyond, and has none left.")
    turn.tip("The game master says how much more a success can do.")
    turn.record(f"{turn.name(player)} spent Courage to go beyond.")


@handler
def quick_start_roll(turn: Turn[Adventure]) -> None:
    raise Declined("That's a Quick Start roll. Say new game, quick start, or roll a level.")


def _call_for(turn: Turn[Adventure], plan: Plan) -> bool:
    """Set the roll waiting. False if the skill has been rolled already, and so it became help."""
    before = turn.state
    in_dilemma = before.open_dilemma and not before.open_fight
    if in_dilemma and before.card(plan.fighter).condition is not Condition.FALLEN:
        dilemma = dilemmas.the_dilemma(dilemmas.ready_for(before, plan.fighter, turn.table.present))
        if not plan.use and len(dilemmas.uses_of(dilemma, plan.skill)) > 1:
            plan = replace(plan, use=asking.a_use(turn, of=plan.fighter))
        if first := dilemmas.rolled_by(dilemma, plan.skill, dilemmas.use_for(dilemma, plan)):
            turn.say(f"{turn.name(first)} has rolled {plan.skill}, so this is help.")
            turn.then(command("help_out", player=plan.fighter, helped=first))
            return False
    turn.state = rolls.call_for(before, plan, company(turn))
    if before.waiting and before.waiting.fighter != plan.fighter:
        turn.say("The roll that was waiting is dropped.")
    announce_new_attempt(turn, before)
    return True


def _promise(
    turn: Turn[Adventure],
    justification: int | None = None,
    rank: int | None = None,
    sign: int = 1,
    amount: int = 0,
    band: str = "",
    target: int | None = None,
) -> None:
    """The bonuses and the difficulty that were said in the same breath as the roll."""
    if band or target is not None:
        difficulty = Difficulty.of(Band(band) if band else within(target or 0, 1, LARGEST))
        turn.state = replace(turn.state, difficulty_ahead=difficulty)
    if justification is not None:
        turn.state = rolls.promise(turn.state, Bonus(Source.JUSTIFICATION, justification))
    if rank is not None:
        turn.state = rolls.promise(turn.state, talent(within(rank, 1, MOST_RANK)))
    if amount:
        # Calling for the same roll twice, as after a mis-hearing, must not double its bonus.
        others = tuple(b for b in turn.state.bonuses_ahead if b.source is not Source.GAME_MASTER)
        fresh = replace(turn.state, bonuses_ahead=others)
        turn.state = rolls.promise(fresh, Bonus(Source.GAME_MASTER, sign * amount))


def _announce_check(turn: Turn[Adventure], made: Roll) -> None:
    """A twelve that falls short of a known difficulty goes straight on to its second chance."""
    if has_second_chance(turn, made):
        turn.say(said := f"Double six: {wording.subject(turn, made)} has one more chance.")
        turn.record(said, [made.dice])
        turn.then(command("second_twelve"))
        return
    announce(turn, made, fresh=True)
    if made.twelve and not made.difficulty and made.use is not Use.SUPPORT:
        turn.tip("For the Impossible, say: second twelve.")


def _whose_go(turn: Turn[Adventure]) -> Player | None:
    adventure, party = turn.state, turn.table.present
    dilemma = adventure.open_dilemma
    waiting = dilemmas.yet_to_go(adventure, party) if dilemma else []
    if dilemma and waiting and (dilemma.order or len(waiting) == 1):
        return waiting[0]
    return turn.who(None, "Who rolls?") if party else None
