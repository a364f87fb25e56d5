"""The Quick Start's commands, and their replies."""

from dataclasses import replace
from pathlib import Path

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.names import check_free, players_answering
from companion.game_api.own_names import likeness, own_name, spelling, who_plays_whom
from companion.game_api.question import one_of
from companion.game_api.turn import Declined, Turn, View
from companion.phrases.phrase_file import read_phrases
from companion.prose import capital, listed, percent, sentence, spell, spelt
from rules.dice import Faces
from rules.players import Player
from rules.storynite import quick_start
from rules.storynite.quick_start import (
    MODIFIERS,
    STRENGTHS,
    Aptitude,
    QuickGame,
    QuickRoll,
    Result,
    Sketch,
)

PHRASES = Path(__file__).with_name("phrases.toml")
TOLD = {
    Result.TRIUMPH: " and triumphed",
    Result.SUCCESS: " and succeeded",
    Result.GAME_MASTERS_CALL: "",
    Result.FAILURE: " and failed",
    Result.DISASTER: " and met with disaster",
}
HOW = "Say roll good, roll bad or roll plain."
RESULTS = {
    Result.TRIUMPH: "double six, a triumph",
    Result.SUCCESS: "a success",
    Result.GAME_MASTERS_CALL: "the game master's call",
    Result.FAILURE: "a failure",
    Result.DISASTER: "snake eyes, a disaster",
}
_IN_A_TALE = RESULTS | {Result.GAME_MASTERS_CALL: "a close call"}


@saved_handler("roll")
def roll(
    turn: Turn[QuickGame],
    aptitude: Aptitude | None = None,
    player: Player | None = None,
    activity: str = "",
) -> None:
    scene = turn.state.open_scene
    if scene and not (activity or aptitude):
        activity = scene.activity
        player = player or turn.speaker or turn.state.hero(turn.table.present)
    if activity:
        player = turn.who(player, "Who rolls?")
        aptitude = _sketch(turn, player).aptitude_for(activity)
    elif aptitude is None:
        question = one_of("One, good; two, bad; or three, plain?", {a: a for a in Aptitude})
        aptitude = Aptitude(str(turn.ask(question.saved_as("aptitude"))))
    player = player or turn.speaker
    thrower = name(turn, player) if player else f"for a {aptitude} roll"
    dice = turn.throw(quick_start.DICE, thrower, id="roll", by=player)
    last = turn.state.last_roll
    made = QuickRoll(aptitude, dice, player, activity, last.number + 1 if last else 1)
    turn.did(f"the {aptitude} roll")
    _announce(turn, made, dice)
    if scene:
        turn.then(command("next_scene", result=made.result))


@handler
def amend(turn: Turn[QuickGame], aptitude: Aptitude) -> None:
    turn.did(f"making it {aptitude}")
    _announce(turn, replace(_last(turn), aptitude=aptitude))


@handler
def rule_on(turn: Turn[QuickGame], passed: bool) -> None:
    last = _last(turn)
    turn.did("the game master's call")
    turn.say(f"The game master calls it a {'success' if passed else 'failure'}.")
    _record(turn, last, Result.SUCCESS if passed else Result.FAILURE)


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
    if turn.state.open_scene:
        return turn.then(command("read_scene"))
    return turn.say(f"StoryNite's Quick Start. {HOW}")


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
            f"{name(turn, player)}, hold and say the {detail}.", f"a {detail}", again, player
        )
    sketch = was = _sketch(turn, player)
    if detail == "name":
        sketch = replace(sketch, name=note)
    else:
        aptitude = Aptitude.GOOD if detail == "strength" else Aptitude.BAD
        sketch = sketch.with_aptitude(_activity(turn, note), aptitude)
    _write(turn, player, sketch)
    turn.did(f"{name(turn, player)}'s {detail}")
    return turn.say(sentence(f"Recorded{_in_place_of(was, sketch)}"))


@handler
def set_aptitude(
    turn: Turn[QuickGame],
    aptitude: Aptitude,
    activities: tuple[str, ...] = (),
    player: Player | None = None,
    note: str = "",
) -> None:
    player = turn.who(player, "Whose character?")
    if note:
        activities += (_activity(turn, own_name(turn, note, "something")),)
    if not (activities := tuple(dict.fromkeys(activities))):
        raise Declined("Say who is good or bad, and at what.")
    if len(activities) > {Aptitude.GOOD: STRENGTHS, Aptitude.BAD: 1}.get(aptitude, len(activities)):
        raise Declined("A character has two strengths and one weakness.")
    sketch = was = _sketch(turn, player)
    for activity in activities:
        sketch = sketch.with_aptitude(activity, aptitude)
    _write(turn, player, sketch)
    news = f"{name(turn, player)} is {aptitude} at {listed(activities)}"
    turn.did(news)
    turn.say(sentence(news + _in_place_of(was, sketch, *activities)))


@handler
def name_character(
    turn: Turn[QuickGame], character: str = "", player: Player | None = None, note: str = ""
) -> None:
    player = turn.who(player, "Whose character?")
    if not (character := character or own_name(turn, note, f"{turn.name(player)}'s character")):
        raise Declined("Say who is playing, and the character's name.")
    check_free(spelling(turn, character), player, players(turn))
    _write(turn, player, replace(_sketch(turn, player), name=character))
    turn.did(f"naming {character}")
    turn.say(f"{turn.name(player)} plays {character}.")
    others = (seat for seat in turn.table.seats if seat.player != player)
    taken = (own for seat in others for own in (seat.name, name(turn, seat.player)))
    turn.say(likeness(character, spelling(turn, character), {o: spelling(turn, o) for o in taken}))
    turn.housekeeping(f"{turn.name(player)} played {character}.")


@handler
def describe(turn: Turn[QuickGame], player: Player | None = None) -> None:
    player = turn.who(player, "Whose character?")
    lines = sketch_lines(turn, player)
    turn.say(" ".join(map(sentence, lines)) or f"{name(turn, player)}'s character is on paper.")


@handler
def list_characters(turn: Turn[QuickGame]) -> None:
    turn.say(who_plays_whom(turn, lambda player: _sketch(turn, player).name))


def sketch_lines(view: View[QuickGame], player: Player) -> list[str]:
    sketch = _sketch(view, player)
    parts = {"Name": sketch.name, "Good at": listed(sketch.strengths), "Bad at": sketch.weakness}
    return [f"{label}: {text}" for label, text in parts.items() if text]


def events(view: View[QuickGame]) -> list[str]:
    return [f"{_attempt(view, *told)}." for told in view.state.latest]


def name(view: View[QuickGame], player: Player) -> str:
    own = _sketch(view, player).name
    return own if spelling(view, own) else view.name(player)


def players(view: View[QuickGame]) -> dict[str, Player]:
    names = {p: [spelling(view, sketch.name)] for p, sketch in view.state.sketches.items()}
    return players_answering(view, names)


def activities_in_play(view: View[QuickGame]) -> dict[str, str]:
    usual = read_phrases(PHRASES).lists["activity"].values
    own = (a for s in view.state.sketches.values() for a in (*s.strengths, s.weakness))
    known = {" ".join(words): str(value) for words, value in usual.items()}
    return known | {said.casefold(): a for a in own if (said := spelling(view, a))}


def _activity(view: View[QuickGame], note: str) -> str:
    """One that is known already keeps its name, so that a roll finds it on every card."""
    return activities_in_play(view).get(spelling(view, note).casefold(), note)


def _in_place_of(was: Sketch, now: Sketch, *named: str) -> str:
    kept = (*now.strengths, now.weakness, *named)
    dropped = [old for old in (*was.strengths, was.weakness) if old and old not in kept]
    return f", in place of {listed(dropped)}" if dropped else ""


def _sketch(view: View[QuickGame], player: Player) -> Sketch:
    return view.state.sketches.get(player, Sketch())


def _write(turn: Turn[QuickGame], player: Player, sketch: Sketch) -> None:
    turn.state = replace(turn.state, sketches={**turn.state.sketches, player: sketch})


def _announce(turn: Turn[QuickGame], made: QuickRoll, dice: Faces = ()) -> None:
    turn.state = replace(turn.state, last_roll=made)
    what = f"{made.aptitude} roll{f' at {made.activity}' if made.activity else ''}"
    whose = f"{name(turn, made.player)}'s {what}" if made.player else what
    by_dice = made.result in (Result.TRIUMPH, Result.DISASTER)
    result = (_IN_A_TALE if turn.state.tale.scenes else RESULTS)[made.result]
    turn.say(capital(f"{whose}: {'' if by_dice else f'{spell(made.total)}, '}{result}."))
    _record(turn, made, made.result, dice)


def _record(turn: Turn[QuickGame], made: QuickRoll, result: Result, dice: Faces = ()) -> None:
    turn.state = turn.state.with_outcome(made, result)
    told = f"{_attempt(turn, made, result)}, with {spell(made.total)}."
    turn.record(told, [dice] if dice else (), about=f"roll {made.number}")


def _attempt(view: View[QuickGame], made: QuickRoll, result: Result) -> str:
    who = name(view, made.player) if made.player else "somebody"
    tried = f"tried {made.activity}" if made.activity else "rolled"
    return capital(f"{who} {tried}{TOLD[result]}")


def _last(turn: Turn[QuickGame]) -> QuickRoll:
    if turn.state.last_roll is None:
        raise Declined("Nothing has been rolled yet.")
    return turn.state.last_roll
