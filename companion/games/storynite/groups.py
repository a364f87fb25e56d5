"""Several players rolling one skill at once."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import saved_handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, chronicle, replies
from companion.games.storynite.extras import promise_extras
from companion.games.storynite.outcomes import move_on
from companion.games.storynite.replies import name, names
from companion.prose import capital, spell
from rules.players import Player
from rules.storynite import health, rolls
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Skill
from rules.storynite.checks import Difficulty, Roll


@saved_handler("group_roll")
def group_roll(
    turn: Turn[Adventure], skill: Skill, players: tuple[Player, ...] = (), **extras: Any
) -> None:
    rolls.check_in_story(turn.state, skill)
    move_on(turn)
    standing = [player for player in turn.table.present if turn.state.card(player).awake]
    if not (rollers := tuple(dict.fromkeys(players or standing))):
        raise Declined("Nobody is standing to roll.")
    for player in rollers:
        health.check_awake(turn.state, player)
    if turn.state.group_waiting is not skill and not turn.answers:
        # Kept before anything is asked, so that another roll can say that it drops this one.
        before = turn.state
        turn.state = replace(before.without_waiting(), group_waiting=skill)
        turn.did(f"calling for the group's {skill}")
        turn.say(replies.lapsed(turn, before))
        return turn.then(command("group_roll", skill=skill, players=rollers, **extras))
    for player in rollers:
        if not turn.state.level(player, skill):
            # One at a time, so that an answer is kept even if the next question lapses.
            asking.level_in(turn, player, skill)
            turn.did(f"{name(turn, player)}'s level in {skill}")
            return turn.then(command("group_roll", skill=skill, players=rollers, **extras))
    promise_extras(turn, **extras)
    thrown = {}
    for player in rollers:
        level = asking.level_in(turn, player, skill)
        dice = turn.throw(level.dice, name(turn, player), id=f"group-{player}", by=player)
        thrown[player] = level, dice
    turn.state = rolls.make_together(turn.state, skill, thrown)
    turn.did(f"the group's {skill}")
    return _announce(turn, fresh=True)


def judge_group(turn: Turn[Adventure], difficulty: Difficulty) -> None:
    for player in turn.state.group:
        judged = rolls.judged(turn.state.rolls[player], difficulty)
        turn.state = rolls.settle(turn.state, judged, replies.company(turn))
    turn.did("the difficulty")
    _announce(turn, fresh=False)


def _announce(turn: Turn[Adventure], *, fresh: bool) -> None:
    made = [turn.state.rolls[player] for player in turn.state.group]
    totals = (
        f"{name(turn, r.fighter)} {_score(r)}{replies.added_to(turn, r) * fresh}" for r in made
    )
    turn.say(capital(f"{made[0].skill}: {', '.join(totals)}."))
    verdicts = {roll.fighter: replies.verdict(turn, roll) for roll in made}
    if made[0].difficulty:
        passers = [player for player, passed in verdicts.items() if passed]
        undecided = [player for player, passed in verdicts.items() if passed is None]
        if passers or not undecided:
            who = "everyone" if made[1:] and len(passers) == len(made) else names(turn, passers)
            verb = "pass" if 1 < len(passers) < len(made) else "passes"
            turn.say(capital(f"{who or 'nobody'} {verb}."))
        if undecided:
            turn.say(f"The game master judges {names(turn, undecided)}.")
    for roll in made:
        chronicle.tell_roll(turn, roll, [roll.dice] * fresh)


def _score(roll: Roll) -> str:
    if roll.snake_eyes:
        return "snake eyes"
    return spell(roll.total) + " on double six" * roll.twelve
