"""Reading a table file, and bringing it into a game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.game_api.game import Game
from companion.game_api.seats import Seat
from companion.game_api.table_file import TableFile
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import keeping
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.phrases.words import words_of
from companion.prose import listed
from companion.shelf import ShelvedFile
from companion.userfile import UserFile, key_of
from rules.players import Player


def read_table_file(path: Path) -> TableFile:
    return table_file_in(UserFile(path))


def read_story(story: ShelvedFile) -> TableFile:
    file = read_table_file(story.path)
    return file.model_copy(update={"title": file.title or story.title})


def table_file_in(file: UserFile) -> TableFile:
    """Checked against the shape that its game gives it, with `game` spelt as that game's key."""
    key = next((key for key in file.content if key_of(key) == "game"), "game")
    if key not in file.content:
        _check_is_for_the_default_game(file)
    written = words_of(str(file.content.get(key, DEFAULT_GAME.key)))
    for game in GAMES.values():
        if written in map(words_of, (game.key, *game.spoken_as)):
            file.content[key] = game.key
            return file.checked(game.table_file)
    raise file.problem([key], f"it should be {listed(GAMES, 'or')}")


def _check_is_for_the_default_game(file: UserFile) -> None:
    """Or else each key of the game that it is for would be called a mistake."""
    games = [DEFAULT_GAME, *GAMES.values()]  # in a tie, the first
    likeliest = min(games, key=lambda game: file.unknown_keys(game.table_file))
    if likeliest is not DEFAULT_GAME:
        raise file.problem(["game"], f'it is missing; put game = "{likeliest.key}" at the top')


def bring_in(turn: Turn[Any], game: Game[Any], file: TableFile) -> None:
    keeping.bring_in(turn, file)
    game.prepare(turn, file, _seat_players(turn, file))


def bring_in_episode(turn: Turn[Any], game: Game[Any], file: TableFile) -> None:
    keeping.bring_in(turn, file)
    game.next_episode(turn, file, _seat_players(turn, file))


def _seat_players(turn: Turn[Any], file: TableFile) -> dict[str, Player]:
    """Give everyone in the file a seat, and say who each name is."""
    players = {}
    for entry in file.player:
        seat = _seat_for(turn, entry.name)
        seat = replace(seat, given_name=entry.name, sounds_like=entry.sounds_like)
        turn.table = turn.table.with_seat(seat)
        players[entry.name] = seat.player
    return players


def _seat_for(turn: Turn[Any], name: str) -> Seat:
    """The seat of that name, or else the first without one, or else a new one."""
    seats = turn.table.seats
    called = words_of(name) or name
    named = [s for s in turn.table.everyone if (words_of(s.name) or s.name) == called]
    if found := named or [seat for seat in seats if not seat.given_name]:
        return found[0]
    if free := turn.table.free_buttons:
        turn.table = turn.table.with_newcomer(free[0])
        return turn.table.seats[-1]
    raise Declined(f"There is no free seat for {name}, who is in the table file.")
