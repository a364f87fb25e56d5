"""Halting play: for a time out, for a break, or for the night."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue import breaks
from companion.dialogue.box import Box
from companion.dialogue.conversation import Mode
from companion.dialogue.handlers import BoxTurn
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Turn


@handler
def time_out(box: Box, turn: Turn[Any]) -> None:
    box.conversation.call_time_out()
    turn.say("Time out. Take as long as you need, then say carry on, or hold a button.")


@handler
def carry_on(box: Box, turn: BoxTurn[Any]) -> None:
    was = box.mode
    box.conversation.carry_on()
    if was is Mode.BREAK:
        breaks.save(box.store, on_a_break=False)
    turn.say("Welcome back." if was is Mode.BREAK else "Carrying on.")
    if box.conversation.wanted:
        turn.end_with(box.conversation.ask_for_throw())
    elif was is not Mode.TIME_OUT:
        turn.then(command("seating_so_far" if turn.table.seating else "where_are_we"))


@handler
def take_a_break(box: Box, turn: Turn[Any]) -> None:
    box.conversation.take_a_break()
    breaks.save(box.store, on_a_break=True)
    saved = "Saved" if box.store.saving else "Not saved, so leave me switched on"
    turn.say(f"{saved}. {breaks.UNTIL_A_HOLD}")


@handler
def shut_down(box: Box, turn: Turn[Any]) -> None:
    warning = "" if box.store.saving else "I haven't been able to save. "
    if turn.ask(replace(yes_or_no(f"{warning}Shut down?", grave=True), fleeting=True)):
        box.conversation.switch_off()
        turn.say("Your game is saved. Good night." if box.store.saving else "Good night.")
    else:
        turn.say("Staying on.")
