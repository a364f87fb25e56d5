"""Helping a table that has no screen to find its way."""

from itertools import accumulate, takewhile
from typing import Any

from companion.command import Command, command
from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.phrases.help import topics_of
from companion.phrases.vocabulary import example_of
from companion.prose import listed

MOST_WORDS = 18  # of examples; more are forgotten before they end
SEATING_PHRASES = ("call me, and your name", example_of("finish_seating"), example_of("roll"))


@handler
def repeat(box: Box, turn: Turn[Any]) -> None:
    if box.last_secret and not turn.speaker:
        turn.confide(box.last_secret, instead=box.last_reply)
    else:
        turn.say(box.last_reply or "I haven't said anything yet.")


@handler
def what_can_i_say(box: Box, turn: Turn[Any]) -> None:
    phrases = SEATING_PHRASES if turn.table.seating else box.game.suggestions(turn)
    if turn.throw_wanted:
        phrases = ("the faces of your dice", "cancel the throw", "virtual dice")
    fitting = takewhile(
        lambda words: words <= MOST_WORDS, accumulate(len(p.split()) for p in phrases)
    )
    turn.say(f"Just say what you want. For example: {'; '.join(phrases[: len(list(fitting))])}.")


@handler
def help_with(box: Box, turn: Turn[Any], topic: str) -> None:
    turn.say(topics_of(box.game.phrases)[topic].say)


@handler
def explain(box: Box, turn: Turn[Any], topic: str) -> None:
    turn.say(topics_of(box.game.phrases)[topic].rule)


@handler
def seating_so_far(box: Box, turn: Turn[Any], teach: bool = False) -> None:
    if teach:
        turn.say("I keep the dice for a story game, and each player has a button.")
        turn.say("Taps say a number. Hold it to talk to me, or to hear what I'm waiting for.")
    if names := [seat.name for seat in turn.table.seats]:
        turn.say(f"Seated: {listed(names)}. When everyone has pressed a button, tap twice.")
    else:
        turn.say("Press your button to take a seat.")


@handler
def make_characters(box: Box, turn: Turn[Any], player: str = "") -> None:
    """A game that has characters has a handler of its own."""
    raise Declined("I keep no characters for this game, so make them on paper.")


@handler
def menu(box: Box, turn: Turn[Any]) -> None:
    if turn.table.seating:
        first = {
            "take a seat": command("join" if turn.speaker is None else "seating_so_far"),
            "choose the game": command("finish_seating"),
            **_stories(box),
        }
    elif turn.throw_wanted:
        first = {
            "cancel the throw": command("never_mind"),
            "virtual dice": command("choose_dice", real=False),
        }
    else:
        first = dict(box.game.menu(turn, turn.speaker))
        if turn.speaker:
            box.game.handlers["my_count"](turn)
    turn.choose({**first, "undo": command("undo"), "more": command("further_menu")})


@handler
def further_menu(box: Box, turn: Turn[Any]) -> None:
    real = turn.table.real_dice
    options = {
        "where are we": command("where_are_we"),
        "why": command("why"),
        "teach me": command("teach_me"),
        "redo": command("redo"),
        "virtual dice" if real else "real dice": command("choose_dice", real=not real),
        "add a player": command("join"),
        "take a break": command("take_a_break"),
        "new game": command("new_game"),
        "shut down": command("shut_down"),
        **_stories(box),
    }
    if box.handlers.rehearse(making := command("make_characters"), turn.button):
        options["make characters"] = making
    turn.choose(options)


def _stories(box: Box) -> dict[str, Command]:
    return {"load a story": command("load_story")} if box.shelf.stories() else {}
