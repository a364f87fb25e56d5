"""Starting a game, going back to an old one, and bringing in its table file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue import preparation
from companion.dialogue.box import Box
from companion.dialogue.handlers import BoxTurn
from companion.game_api.game import Game, handler
from companion.game_api.question import numbered, one_of
from companion.game_api.seats import Table
from companion.game_api.table_file import TableFile
from companion.game_api.turn import Declined, Turn
from companion.games.catalogue import FEATURED, GAMES, OPEN_TABLE
from companion.journal.lookup import open_game, saved_games
from companion.problem import Problem
from companion.prose import counted, listed, spell

GAMES_LISTED = 4
SOMETHING_ELSE = "something else"


@handler
def begin(box: Box, turn: Turn[Any]) -> None:
    if turn.table.seating:
        turn.say("Hello, I'm your table companion. Press your button to take a seat.")
        return
    box.game.begin(turn)
    if turn.can_hear:
        turn.guide(f"To talk to me, say okay {box.situation.wake_word}, or hold your button.")
    elif box.situation.buttons_only:
        turn.tap_tip("Hold a button for a menu.")


@handler
def finish_seating(box: Box, turn: BoxTurn[Any]) -> None:
    if not turn.table.seating:
        turn.then(command("who_is_playing"))
    else:
        new_game(box, turn, box.game.key if box.game_was_chosen else None)


@handler
def new_game(box: Box, turn: BoxTurn[Any], game: str | None = None) -> None:
    chosen = GAMES[game] if game else _ask_which_game(turn)
    table, old = turn.table, box.journal
    if table.seating and not table.seats and chosen is old.game:
        box.game_was_chosen = True
        turn.say(f"{chosen.title}. Press your button to take a seat.")
    elif table.seating and chosen is old.game:
        table = table if chosen.has_game_master else table.with_game_master(None)
        turn.table = replace(table, seating=False)
        turn.did("choosing the game")
        turn.then(command("begin"))
        turn.afterwards = command("ask_for_game_master") if chosen.has_game_master else None
    else:
        unplayed = table.seating and not any(old.moments(secrets=True))
        box.game_was_chosen = True
        seats = tuple(replace(seat, present=True) for seat in table.seats)
        afresh = Table(seats, not seats, table.real_dice, game_master=table.game_master)
        turn.say(box.start(chosen, afresh))
        if unplayed:
            old.note({"abandoned": "yes"})
        else:
            turn.say(f"The old game is kept, as game {spell(old.id)}.")
        if table.seating and chosen.has_game_master:
            turn.end_with(box.runner.perform(command("ask_for_game_master")))


@handler
def name_game(box: Box, turn: BoxTurn[Any], game: str) -> None:
    """A name alone chooses the first game, but is too slight a thing to leave one for."""
    if not turn.table.seating:
        playing, named = box.game.title, GAMES[game].title
        raise Declined(f"We're playing {playing}. To start afresh, say: new game, {named}.")
    new_game(box, turn, game)


@handler
def new_table(box: Box, turn: Turn[Any]) -> None:
    turn.say(f"The old game is kept, as game {spell(box.journal.id)}.")
    box.game_was_chosen = False
    turn.say(box.start(box.game, Table(seating=True)))


@handler
def list_games(box: Box, turn: Turn[Any]) -> None:
    for saved in reversed(saved_games(box.store)[-GAMES_LISTED:]):
        try:
            journal = open_game(box.store, saved.id)
        except Problem as problem:
            turn.say(str(problem))
            continue
        which = ", this one" if saved.id == box.journal.id else ""
        players = listed(seat.name for seat in journal.table.seats) or "nobody seated"
        actions = counted(saved.entries - 1, "action")
        turn.say(f"Game {spell(saved.id)}{which}: {journal.game.title}, with {players}, {actions}.")
    turn.tip("Say resume game, and its number.")


@handler
def resume_game(
    box: Box, turn: BoxTurn[Any], number: int | None = None, game: str | None = None
) -> None:
    if number is None:
        others = [s for s in saved_games(box.store) if s.id != box.journal.id]
        if not (others := [saved for saved in others if game in (None, saved.game)]):
            raise Declined("There is no such saved game. Say: list the games.")
        number = others[-1].id
    try:
        turn.end_with(box.resume(open_game(box.store, number)))
    except Problem as problem:
        raise Declined(f"{problem} Say: list the games.") from problem


@handler
def load_table_file(box: Box, turn: Turn[Any]) -> None:
    if _has_only_the_shelf(box):
        return turn.then(command("load_story"))
    game, file = box.game, _table_file(box)
    preparation.bring_in(turn, game, file)
    turn.did("loading the table file")
    turn.say("The table file is loaded.")
    if lost := game.overwritten(box.view, turn):
        turn.say(f"It overwrote {'; '.join(lost)}. Undo brings that back.")
    turn.say(game.read_back(box.view, turn))
    return turn.say(" ".join(box.unheard_names(file)))


@handler
def next_episode(box: Box, turn: Turn[Any]) -> None:
    if _has_only_the_shelf(box):
        return turn.then(command("load_story"))
    file = _table_file(box)
    preparation.bring_in_episode(turn, box.game, file)
    turn.did("starting the next episode")
    return turn.say(" ".join(box.unheard_names(file)))


def is_choosing_the_first_game(box: Box) -> bool:
    asking = box.conversation.asking
    return bool(box.view.table.seating and asking and asking.question.answers == "game")


def _has_only_the_shelf(box: Box) -> bool:
    return not box.settings.table_file and bool(box.shelf.stories())


def _table_file(box: Box) -> TableFile:
    trouble = ["There is no table file. Plug in a USB stick with one, or name one in the settings."]
    if not (file := box.table_file(trouble)):
        raise Declined(trouble[0])
    if (game := GAMES[file.game]) is not box.game:
        raise Declined(f"The table file is for {game.title}. Start a new game of that.")
    return file


def _ask_which_game(turn: Turn[Any]) -> Game[Any]:
    """The books' games come first. Any game may be named at either question."""
    options = {game.title: game.key for game in FEATURED} | {SOMETHING_ELSE: SOMETHING_ELSE}
    if (key := _choose_game(turn, "Which game?", options)) == SOMETHING_ELSE:
        others = {game.title: game.key for game in GAMES.values() if game not in FEATURED}
        key = _choose_game(turn, "Which of these?", others)
    return GAMES[key]


def _choose_game(turn: Turn[Any], text: str, options: Mapping[str, str]) -> str:
    how = " Say it, or tap its number." if turn.can_hear else ""
    question = one_of(f"{text} {numbered(list(options))}{how}", options, answers="game")
    only_dice = ("dice", OPEN_TABLE.key)
    return str(turn.ask(replace(question, options=(*question.options, only_dice))))
