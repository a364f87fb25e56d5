"""Saying how a roll came out, and what follows for the dilemma, the fight or the player's life."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.descriptions import ask_what_happened
from companion.game_api.turn import Turn
from companion.games.storynite import card_replies, chronicle, effects, replies
from companion.games.storynite.rounds import wear_off
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite import dilemmas, initiative, plot
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Condition
from rules.storynite.checks import Fighter, Roll, Use, passes
from rules.storynite.guide import Effect, Result, Who


def announce(
    turn: Turn[Adventure], made: Roll, *, fresh: bool, final: bool = True, known: str = ""
) -> None:
    """`known` is what the table has been told follows, which need not be said again."""
    if made.ruled is not None and replies.is_unread(turn, made):
        _mark(turn, unread=None)
    turn.say(replies.result(turn, made, fresh=fresh))
    blows = turn.state.exchange
    fighters = (blows.attacker, blows.defender) if blows else (made.fighter,)
    chronicle.tell_roll(
        turn, made, [turn.state.rolls[each].dice for each in fighters] if fresh else ()
    )
    if has_second_chance(turn, made):
        turn.say("Say second twelve for one more chance.")
    if final:
        follow_through(turn, made, known)


def hold_back(turn: Turn[Adventure], made: Roll) -> None:
    """The guide keeps its answer to a new roll until the game master has had their say."""
    if made.dilemma and plot.open_page(turn.state) and not turn.house_rule("instant_results"):
        _mark(turn, unread=made.fighter)


def move_on(turn: Turn[Adventure]) -> bool:
    """Read what the guide has held back, if anything. True if that solves the dilemma."""
    dilemma = turn.state.dilemma
    if not dilemma or dilemma.unread is None:
        return False
    made = turn.state.rolls[dilemma.unread]
    _mark(turn, unread=None)
    if (passed := replies.verdict(turn, made)) is not None:
        turn.say(capital(f"{replies.subject(turn, made)} {'succeeds' if passed else 'fails'}."))
        chronicle.tell_roll(turn, made)
    turn.did("reading the guide")
    _read_result(turn, made)
    if not turn.state.open_dilemma:
        turn.say("The dilemma is solved.")
        _tell_if_solved(turn, dilemma.number, prompt=False)
    return not turn.state.open_dilemma


def begin_turn(turn: Turn[Adventure], player: Player) -> bool:
    """Close what came before a player's turn. False if a penalty then leaves them without one."""
    move_on(turn)
    adventure, dilemma = turn.state, turn.state.open_dilemma
    if not dilemma or adventure.open_fight or not adventure.card(player).awake:
        return True
    if dilemma.goes and not dilemmas.yet_to_go(adventure, turn.table.present):
        fail_attempt(turn)
    return bool(turn.state.open_dilemma) and turn.state.card(player).awake


def follow_through(turn: Turn[Adventure], made: Roll, known: str = "") -> None:
    if turn.state.open_fight:
        wear_off(turn)
    if replies.is_unread(turn, made):
        turn.tip("Add any bonuses, then ask: what happens.")
        return
    if made.dilemma:
        _read_result(turn, made)
    adventure = turn.state
    if made.use is Use.SUPPORT and not (plot.open_page(adventure) or adventure.open_fight):
        turn.tip("The game master says what that support earns.")
    if adventure.open_fight and (blows := adventure.exchange) and blows.felled:
        turn.tip("Near death comes after the fight." * (blows.hit == blows.player))
    if (follows := replies.what_follows(turn, made)) != known:
        turn.say(follows)
    if made.use is Use.COMBAT:
        follow_the_fight(turn)
    elif made.dilemma:
        _tell_if_solved(turn, made.dilemma)
    if made.use is Use.NEAR_DEATH:
        if adventure.card(made.fighter).condition is Condition.FALLEN:
            turn.then(command("ask_for_verdict"))
        else:
            turn.guide(replies.way_back(turn, made.fighter))


def has_second_chance(turn: Turn[Adventure], made: Roll) -> bool:
    fails = made.ruled is None and passes(made, replies.company(turn).rules) is False
    return made.twelve and fails and not made.second_dice


def fail_attempt(turn: Turn[Adventure]) -> None:
    before = turn.state
    turn.state = dilemmas.try_again(before).without_waiting()
    turn.did("the failed attempt")
    turn.say(replies.lapsed(turn, before))
    announce_new_attempt(turn, before)


def announce_new_attempt(turn: Turn[Adventure], before: Adventure) -> None:
    was, now = before.dilemma, turn.state.dilemma
    if not (was and now and now.attempt > was.attempt):
        return
    penalty = (page := plot.open_page(turn.state)) and page.penalty_for(was.attempt)
    last = plot.out_of_attempts(turn.state)
    if not last or (penalty and penalty.text):
        turn.say(replies.penalty(turn))
    chronicle.tell(turn, f"The attempt failed. {penalty.text if penalty else ''}".strip())
    if penalty:
        effects.bring_about(turn, penalty.effect, was.goes[0].player if was.goes else None)
    if last:
        give_up(turn)
    else:
        turn.say(f"Attempt {spell(now.attempt)}: Solving skills only.")


def give_up(turn: Turn[Adventure]) -> None:
    page, before = plot.open_page(turn.state), turn.state
    turn.state = before.without_waiting().without_dilemma()
    turn.say("The dilemma is left unsolved.")
    turn.say(replies.lapsed(turn, before))
    chronicle.tell(turn, (page and page.failure) or "The party left it unsolved.")
    if page:
        turn.say(page.failure)
    ask_what_happened(turn, f"dilemma {before.dilemmas}")
    if page:
        turn.guide("Say next dilemma.")


def follow_the_fight(turn: Turn[Adventure]) -> None:
    """Tell how it stands, and what that means for the dilemma that it is part of."""
    wear_off(turn)
    chronicle.tell_how_the_fight_stands(turn)
    was, party = turn.state.dilemma, turn.table.present
    turn.state = dilemmas.after_fight(turn.state, party)
    if was and was != turn.state.dilemma:
        turn.say(f"The dilemma is {'open again' if turn.state.open_dilemma else 'solved'}.")
        _tell_if_solved(turn, was.number)
    else:
        back_to_the_dilemma(turn, was_fighting=True)
    if not turn.state.open_fight:
        if any(turn.state.card(player).condition is Condition.FALLEN for player in party):
            turn.guide("Next, say: near death scene.")
        ask_what_happened(turn, f"the fight at roll {turn.state.rolls_made}")


def back_to_the_dilemma(turn: Turn[Adventure], was_fighting: bool) -> None:
    if was_fighting and turn.state.open_dilemma and not turn.state.open_fight:
        turn.guide("If that settles the dilemma, say: the dilemma is solved.")


def read_success(turn: Turn[Adventure], prompt: bool = True) -> None:
    if (page := plot.open_page(turn.state)) and (dilemma := turn.state.dilemma):
        chronicle.head_dilemma(turn, page.title)
        _read_once(turn, page.success, page.reward, dilemma.solved_by)
    if prompt:
        ask_what_happened(turn, f"dilemma {turn.state.dilemmas}")
    if prompt and page:
        turn.guide("Say next dilemma.")


def in_words(result: Result) -> str:
    bonuses = listed(f"{card_replies.signed(n)} to {skill}" for skill, n in result.bonus.items())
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
            _mark(turn, read_out=read_out)
            turn.say("The bonus that it had earned is gone.")
    if result:
        _read_once(turn, in_words(result), result.effect, made.fighter, story_text=result.text)


def _tell_if_solved(turn: Turn[Adventure], number: int, prompt: bool = True) -> None:
    about = f"dilemma {number}"
    if turn.state.open_dilemma:
        chronicle.take_back(turn, about, "The dilemma was not yet solved.")
    else:
        chronicle.tell(turn, "That solved the dilemma.", about, aside=True)
        _end_its_fight(turn, number)
        read_success(turn, prompt)


def _end_its_fight(turn: Turn[Adventure], dilemma: int) -> None:
    """A fight over a dilemma stops once that is solved some other way."""
    if (fight := turn.state.open_fight) and fight.dilemma == dilemma:
        turn.state = initiative.end(turn.state)
        turn.say("The fight is over.")
        wear_off(turn)
        chronicle.tell_how_the_fight_stands(turn)


def _read_once(
    turn: Turn[Adventure], text: str, effect: Effect, roller: Fighter | None, story_text: str = ""
) -> None:
    dilemma = turn.state.dilemma
    assert dilemma
    if text and text not in dilemma.read_out:
        _mark(turn, read_out=(*dilemma.read_out, text))
        turn.say(text)
        chronicle.tell(turn, story_text or text)
    # What befalls the roller befalls each who earns it, though the text is read only once.
    had = ((roller or "") * (effect.who is Who.ROLLER), text)
    if effect != Effect(effect.who) and had not in dilemma.effects_had:
        _mark(turn, effects_had=(*dilemma.effects_had, had))
        effects.bring_about(turn, effect, roller)


def _mark(turn: Turn[Adventure], **changes: Any) -> None:
    assert turn.state.dilemma
    turn.state = replace(turn.state, dilemma=replace(turn.state.dilemma, **changes))
