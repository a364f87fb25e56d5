"""Taking seats, naming them, and changing them in the course of an evening."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.free_text import clips_in, standing_for
from companion.game_api.game import handler
from companion.game_api.names import written
from companion.game_api.question import yes_or_no
from companion.game_api.seats import COLOURS, LONGEST_NAME, NOBODY_SEATED, Seat
from companion.game_api.turn import Declined, Turn, View
from companion.phrases.words import words_of
from companion.prose import listed, spell
from rules.players import Player

BUTTONS = range(1, len(COLOURS) + 1)
_ASK_NAME = "Hold your button and say your name."
_TO_BE_NAMED = "For a name, hold your button and say: call me, and your first name."
_TO_SPELL = "For the keepsake, you can say: my name is spelt, and spell it."


def seat_newcomer(turn: Turn[Any], name: str) -> None:
    table = turn.table
    absent = [seat for seat in table.seats if name and seat.name == name and not seat.present]
    if absent:
        return come_back(turn, absent[0].player)
    if not (free := table.free_buttons):
        raise Declined(f"All {spell(len(BUTTONS))} seats are taken.")
    check_name(turn, name)
    button = turn.button if turn.button in free else free[0]
    turn.table = table.with_newcomer(button, _or_colour(name, button))
    seat = turn.table.seats[-1]
    turn.did(f"{seat.name} joining")
    if table.seating:
        turn.say(f"{seat.name} is seated.")
    else:
        turn.say(f"{seat.name} joins, at {_place(seat)}.")
        turn.housekeeping(f"{seat.name} joined the game.")
        if turn.has_game_master and turn.table.game_masters_button != table.game_masters_button:
            turn.say(f"The game master's button is now {spell(turn.table.game_masters_button)}.")
    if clips_in(name):
        turn.guide(_TO_SPELL)
    if turn.can_hear and not name:
        turn.tip(_ASK_NAME if table.seating else _TO_BE_NAMED)
    if table.seating and table.seats:
        turn.tap_tip("When everyone is seated, tap twice.")
    return None


@handler
def offer_seat(turn: Turn[Any]) -> None:
    """A button that nobody sits at was pressed."""
    if turn.button is None or turn.button not in BUTTONS:
        raise Declined("That button has no seat.")
    question = yes_or_no(f"Nobody sits at {COLOURS[turn.button - 1]}. Tap again to join.")
    if turn.ask(replace(question, of=turn.button, tap_hint="", fleeting=True)):
        turn.then(command("join"))
    else:
        turn.say("All right.")


def name_seat(turn: Turn[Any], name: str, player: Player | None) -> None:
    if not player and (runs := turn.table.game_master) and runs.button == turn.button:
        player = runs.player
    if not (player or turn.speaker) and turn.button in BUTTONS:
        return seat_newcomer(turn, name)
    seat = turn.table.seat_of(turn.who(player, "Which seat?"))
    check_name(turn, name, but=seat.given_name)
    name = _or_colour(name, seat.button)
    turn.table = turn.table.with_seat(replace(seat, given_name=name, sounds_like=""))
    turn.did(f"naming {name}")
    turn.say(f"{seat.name} is now {name}.")
    if clips_in(name) and not clips_in(seat.given_name):
        turn.guide(_TO_SPELL)
    if not turn.table.seating:
        turn.housekeeping(f"{seat.name} took the name {name}.")
    return None


@handler
def step_out(turn: Turn[Any], player: Player | None = None) -> None:
    seat = turn.table.seat_of(turn.who(player))
    turn.table = turn.table.with_seat(replace(seat, present=False))
    turn.did(f"{seat.name} stepping out")
    turn.say(f"{seat.name} is out for now, and keeps everything.")
    turn.tap_tip("A tap on that button brings them back.")
    turn.housekeeping(f"{seat.name} stepped out.")


@handler
def come_back(turn: Turn[Any], player: Player | None = None) -> None:
    seat = turn.table.seat_of(turn.who(player))
    turn.table = turn.table.with_seat(replace(seat, present=True))
    turn.did(f"{seat.name} coming back")
    turn.say(f"{seat.name} is back.")
    turn.housekeeping(f"{seat.name} came back.")


@handler
def change_order(turn: Turn[Any], order: tuple[Player, ...]) -> None:
    players = dict.fromkeys([*order, *(seat.player for seat in turn.table.seats)])
    turn.table = replace(turn.table, seats=tuple(map(turn.table.seat_of, players)))
    turn.did("the change of order")
    turn.say(f"The order is {listed(map(turn.name, players))}.")


@handler
def swap_chairs(turn: Turn[Any], player: Player, other: Player) -> None:
    move_chair(turn, player, turn.table.seat_of(other).button)


@handler
def move_chair(turn: Turn[Any], player: Player, button: int | None = None) -> None:
    """Anybody at that button takes the one that is left."""
    button = turn.button if button is None else button
    if button is None or button not in BUTTONS:
        raise Declined(f"Say a button from one to {spell(len(BUTTONS))}, or hold it and speak.")
    before = turn.table
    moves = {player: button}
    if sitter := next((seat.player for seat in before.everyone if seat.button == button), None):
        moves[sitter] = before.seat_of(player).button
    for mover, to in moves.items():
        turn.table = turn.table.with_seat(replace(before.seat_of(mover), button=to))
    places = (f"{before.seat_of(p).name} is at {_place(turn.table.seat_of(p))}" for p in moves)
    turn.did("the change of chairs")
    turn.say(f"{'; '.join(places)}.")


@handler
def who_is_playing(turn: Turn[Any]) -> None:
    for seat in turn.table.seats:
        turn.say(f"{seat.name}, at {_place(seat)}{'' if seat.present else ', out for now'}.")
    if runs := turn.table.game_master:
        turn.say(f"{runs.name} is the game master, at {_place(runs)}.")
    if not turn.table.everyone:
        turn.say(NOBODY_SEATED)


def _place(seat: Seat) -> str:
    return f"button {spell(seat.button)}" + (f", {seat.colour}" if seat.given_name else "")


def _or_colour(name: str, button: int) -> str:
    """If a recorded name is ever erased, the seat's colour is said instead."""
    return standing_for(name, COLOURS[button - 1].capitalize())


def check_name(view: View[Any], name: str, but: str = "") -> None:
    """`but` is the name that it would replace."""
    if len(written(name)) > LONGEST_NAME:
        raise Declined(f"A name has at most {spell(LONGEST_NAME)} letters.")
    said = words_of(view.words_in(name)) or name
    for seat in (seat for seat in view.table.everyone if seat.given_name not in ("", but)):
        own = (view.words_in(seat.given_name), seat.sounds_like)
        if name and said in [words_of(each) or each for each in own]:
            if not written(name):
                raise Declined(f"I took that for {seat.name}. Say: my name is spelt, and spell it.")
            raise Declined(
                f"Somebody is called {seat.name} already. Choose another name, or keep a colour."
            )
