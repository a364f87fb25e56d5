"""Saying how a roll came out, and what follows for the dilemma, the fight or the player's life."""

from dataclasses import replace

from companion.command import command
from companion.game_api.turn import Turn
from companion.games.storynite import wording
from companion.prose import capital, listed, spell
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Condition
from rules.storynite.checks import Roll, Use, passes
from rules.storynite.guide import Result


def announce(turn: Turn[Adventure], made: Roll, *, fresh: bool, final: bool = True) -> None:
    turn.say(result := wording.result(turn, made, fresh=fresh))
    blows = turn.state.exchange
    fighters = (blows.attacker, blows.defender) if blows else (made.fighter,)
    turn.record(result, [turn.state.rolls[fighter].dice for fighter in fighters] if fresh else ())
    if has_second_chance(turn, made):
        turn.say("Say second twelve for one more chance.")
    if final:
        follow_through(turn, made)


def follow_through(turn: Turn[Adventure], made: Roll) -> None:
    adventure = turn.state
    if made.dilemma:
        _read_result(turn, made)
    turn.say(follows := wording.what_follows(turn, made))
    fight_ended = made.use is Use.COMBAT and not adventure.open_fight
    solved = made.dilemma and not adventure.open_dilemma
    if follows and (fight_ended or solved or made.use is Use.NEAR_DEATH):
        turn.record(follows)
    if solved:
        read_success(turn)
    back_to_the_dilemma(turn, was_fighting=made.use is Use.COMBAT)
    if made.use is Use.NEAR_DEATH:
        if (condition := adventure.card(made.fighter).condition) is Condition.FALLEN:
            turn.then(command("ask_for_verdict"))
        else:
            turn.tip(wording.WAYS_BACK[condition])


def has_second_chance(turn: Turn[Adventure], made: Roll) -> bool:
    fails = made.ruled is None and passes(made, wording.company(turn).rules) is False
    return made.twelve and fails and not made.second_dice


def announce_new_attempt(turn: Turn[Adventure], before: Adventure) -> None:
    was, now = before.dilemma, turn.state.dilemma
    if was and now and now.attempt > was.attempt:
        turn.say(f"{wording.penalty(turn)} Attempt {spell(now.attempt)}: Solving skills only.")
        written = "" if now.page is None else turn.state.guide.dilemmas[now.page].penalty
        turn.record(f"The attempt failed. {written}".strip())


def back_to_the_dilemma(turn: Turn[Adventure], was_fighting: bool) -> None:
    if was_fighting and turn.state.open_dilemma and not turn.state.open_fight:
        turn.guide("If that settles the dilemma, say: the dilemma is solved.")


def read_success(turn: Turn[Adventure]) -> None:
    dilemma = turn.state.dilemma
    if dilemma and dilemma.page is not None:
        _read_once(turn, turn.state.guide.dilemmas[dilemma.page].success)
        turn.guide("Say next dilemma.")


def in_words(result: Result) -> str:
    bonuses = listed(f"{wording.signed(n)} to {skill}" for skill, n in result.bonus.items())
    return f"{result.text} {capital(bonuses)}." if bonuses else result.text


def _read_result(turn: Turn[Adventure], made: Roll) -> None:
    """What the guide has for this total, and what an amendment has taken back."""
    dilemma = turn.state.dilemma
    if not dilemma or dilemma.page is None:
        return
    written = turn.state.guide.dilemmas[dilemma.page]
    result = written.result_of(made)
    for other in written.results:
        was_earned = other.skill is made.skill and in_words(other) in dilemma.read_out
        if was_earned and other.bonus and other is not result and made.use is Use.SUPPORT:
            read_out = tuple(text for text in dilemma.read_out if text != in_words(other))
            turn.state = replace(turn.state, dilemma=replace(dilemma, read_out=read_out))
            turn.say("The bonus that it had earned is gone.")
    if result:
        _read_once(turn, in_words(result))


def _read_once(turn: Turn[Adventure], text: str) -> None:
    dilemma = turn.state.dilemma
    if dilemma and text and text not in dilemma.read_out:
        turn.state = replace(
            turn.state, dilemma=replace(dilemma, read_out=(*dilemma.read_out, text))
        )
        turn.say(text)
        turn.record(text)
