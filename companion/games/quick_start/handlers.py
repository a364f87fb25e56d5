"""The Quick Start's commands, and their wording."""

from dataclasses import replace

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import one_of
from companion.game_api.turn import Declined, Turn, View
from companion.prose import capital, listed, percent, sentence, spell, spelt
from rules.players import Player
from rules.storynite import quick_start
from rules.storynite.quick_start import MODIFIERS, Aptitude, QuickGame, QuickRoll, Result, Sketch

STRENGTHS = 2
HOW = "Say roll good, roll bad or roll plain."
RESULTS = {
    Result.TRIUMPH: "double six, a triumph",
    Result.SUCCESS: "a success",
    Result.GAME_MASTERS_CALL: "the game master's call",
    Result.FAILURE: "a failure",
    Result.DISASTER: "snake eyes, a disaster",
}


@saved_handler("roll")
def roll(
    turn: Turn[QuickGame], aptitude: Aptitude | None = None, player: Player | None = None
) -> None:
    if aptitude is None:
        question = one_of("One, good; two, bad; or three, plain?", {a: a for a in Aptitude})
        aptitude = Aptitude(str(turn.ask(question.saved_as("aptitude"))))
    player = player or turn.speaker
    thrower = turn.name(player) if player else f"for a {aptitude} roll"
    dice = turn.throw(quick_start.DICE, thrower, id="roll")
    made = QuickRoll(aptitude, dice, player)
    turn.did(f"the {aptitude} roll")
    turn.record(_announce(turn, made), [dice])


@handler
def amend(turn: Turn[QuickGame], aptitude: Aptitude) -> None:
    turn.did(f"making it {aptitude}")
    turn.record(_announce(turn, replace(_last(turn), aptitude=aptitude)))


@handler
def rule_on(turn: Turn[QuickGame], passed: bool) -> None:
    _last(turn)
    said = f"The game master calls it a {'success' if passed else 'failure'}."
    turn.did("the game master's call")
    turn.say(said)
    turn.record(said)


@handler
def full_game_roll(turn: Turn[QuickGame], amount: int = 0) -> None:
    raise Declined(f"Levels belong to the full game: new game, StoryNite. {HOW}")


@handler
def odds(turn: Turn[QuickGame]) -> None:
    for aptitude in Aptitude:
        chances = quick_start.odds(aptitude)
        wins = percent(chances[Result.TRIUMPH] + chances[Result.SUCCESS])
        loses = percent(chances[Result.FAILURE] + chances[Result.DISASTER])
        turn.say(f"{capital(aptitude)}: {wins} to succeed, {loses} to fail.")


@handler
def read_the_dice(turn: Turn[QuickGame]) -> None:
    turn.say(sentence(spelt(_last(turn).dice)))


@handler
def why(turn: Turn[QuickGame]) -> None:
    last = _last(turn)
    modifier = MODIFIERS[last.aptitude]
    change = f", {'plus' if modifier > 0 else 'minus'} {spell(abs(modifier))}," if modifier else ""
    turn.say(capital(f"{listed(map(spell, last.dice))}{change} makes {spell(last.total)}."))
    if last.result in (Result.TRIUMPH, Result.DISASTER):
        turn.say("By a ruling, the dice outrank the total.")
    else:
        turn.say("By the book, nine or more succeeds, and five or less fails.")


@handler
def where_are_we(turn: Turn[QuickGame]) -> None:
    turn.say(f"StoryNite's Quick Start. {HOW}")


@handler
def my_count(turn: Turn[QuickGame]) -> None:
    turn.say(f"There's nothing to count in the Quick Start. {HOW}")


@handler
def teach_me(turn: Turn[QuickGame]) -> None:
    turn.say(
        "Give your character a name, two things they're good at, and one they're bad at. "
        "When they try something, roll good, bad or plain: "
        "two dice, with four added or taken away. "
        "Nine or more succeeds, five or less fails, and the game master decides the rest. "
        "Double six is a triumph, and double one a disaster."
    )


@handler
def record_detail(
    turn: Turn[QuickGame], detail: str, player: Player | None = None, note: str = ""
) -> None:
    player = turn.who(player, "Whose character?")
    if not note:
        again = command("record_detail", detail=detail, player=player)
        return turn.offer(
            f"{turn.name(player)}, hold and say the {detail}.", f"a {detail}", again, player
        )
    sketch = turn.state.sketches.get(player, Sketch())
    if detail == "strength":
        sketch = replace(sketch, strengths=(*sketch.strengths, note)[-STRENGTHS:])
    else:
        sketch = replace(sketch, name=note) if detail == "name" else replace(sketch, weakness=note)
    turn.state = replace(turn.state, sketches={**turn.state.sketches, player: sketch})
    turn.did(f"{turn.name(player)}'s {detail}")
    return turn.say("Recorded.")


@handler
def describe(turn: Turn[QuickGame], player: Player | None = None) -> None:
    player = turn.who(player, "Whose character?")
    lines = sketch_lines(turn, player)
    turn.say(" ".join(map(sentence, lines)) or f"{turn.name(player)}'s character is on paper.")


def sketch_lines(view: View[QuickGame], player: Player) -> list[str]:
    sketch = view.state.sketches.get(player, Sketch())
    parts = {"Name": sketch.name, "Good at": listed(sketch.strengths), "Bad at": sketch.weakness}
    return [f"{label}: {text}" for label, text in parts.items() if text]


def _announce(turn: Turn[QuickGame], made: QuickRoll) -> str:
    turn.state = replace(turn.state, last_roll=made)
    whose = (
        f"{turn.name(made.player)}'s {made.aptitude} roll"
        if made.player
        else f"{made.aptitude} roll"
    )
    by_dice = made.result in (Result.TRIUMPH, Result.DISASTER)
    said = capital(f"{whose}: {'' if by_dice else f'{spell(made.total)}, '}{RESULTS[made.result]}.")
    turn.say(said)
    return said


def _last(turn: Turn[QuickGame]) -> QuickRoll:
    if turn.state.last_roll is None:
        raise Declined("Nothing has been rolled yet.")
    return turn.state.last_roll
