"""`companion check`: whether a table file will work at the table."""

from pathlib import Path

from companion.dialogue.lexicon import unknown_names
from companion.dialogue.preparation import read_table_file
from companion.games.catalogue import GAMES
from companion.problem import Problem
from companion.prose import listed
from companion.runtime.model import Model
from companion.settings import Settings
from companion.userfile import Mistakes


def check(path: Path, settings: Settings) -> bool:
    """Print what is in the file, and return whether every name in it can be heard."""
    try:
        file, model = read_table_file(path), Model(settings)
    except Mistakes as mistakes:
        raise Problem("\n".join(mistakes.each)) from mistakes
    print(f"A table file for {GAMES[file.game].title}.")
    print(f"Players: {listed(player.name for player in file.player) or 'none'}.")
    if others := [named.name for named in file.names()[len(file.player) :]]:
        print(f"Other names: {listed(others)}.")
    try:
        model.new_ear()
    except Problem as problem:
        print(f"The names were not checked against the recogniser. {problem}")
        return True
    unknown = [named for named in file.names() if unknown_names([named.spoken], model.knows)]
    for named in unknown:
        whose = f"{named.sounds_like}, for {named.name}" if named.sounds_like else named.name
        remedy = "a seat's colour" if named in file.player else "its number"
        print(
            f"The recogniser does not know {whose}. "
            f"Give a sounds_like spelling in everyday words, or use {remedy}."
        )
    if not unknown:
        print("The recogniser knows every name.")
    return not unknown
