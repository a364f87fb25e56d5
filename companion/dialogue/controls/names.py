"""Giving a name, and spelling one. A name that was said aloud is its clip until it is spelt."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from companion.command import command
from companion.dialogue import seating
from companion.dialogue.box import Box
from companion.dialogue.handlers import BoxTurn
from companion.game_api.free_text import Clip, clips_in, written_out
from companion.game_api.game import handler
from companion.game_api.gist import a_players_name
from companion.game_api.own_names import own_name
from companion.game_api.question import Question, yes_or_no
from companion.game_api.seats import LONGEST_NAME
from companion.game_api.turn import Declined
from companion.prose import spell
from rules.players import Player

_LETTERS = Question("Spell it, a letter at a time.", "{letter+}")
_SIGNS = {" ": "space", "-": "hyphen", "'": "apostrophe"}


@handler
def join(
    box: Box, turn: BoxTurn[Any], name: str = "", note: str = "", player: Player | None = None
) -> None:
    if player in turn.table.present:
        raise Declined(f"{turn.name(player)} is at the table already.")
    if player:
        return seating.come_back(turn, player)
    return seating.seat_newcomer(turn, name or _as_a_name(box, turn, a_players_name(turn, note)))


@handler
def take_name(
    box: Box, turn: BoxTurn[Any], name: str = "", note: str = "", player: Player | None = None
) -> None:
    if name := name or _as_a_name(box, turn, a_players_name(turn, note)):
        return seating.name_seat(turn, name, player)
    again = command("take_name", player=player) if player else command("take_name")
    return turn.offer("Hold a button and say just the name.", "the name", again, turn.speaker)


@handler
def spell_name(
    box: Box,
    turn: BoxTurn[Any],
    letters: tuple[str, ...] = (),
    note: str = "",
    player: Player | None = None,
) -> None:
    """A player answers to their character's name too, so it may be that which is spelt."""
    name = _spelling(box, turn, letters, note)
    if not player or not (likest := _likest(box, turn, name)):
        return _spell_seat(turn, name, player, is_sure=not letters)
    if _likeness(turn, str(likest), name) <= _likeness(turn, turn.name(player), name):
        return _spell_seat(turn, name, player, is_sure=not letters)
    return _spell_clip(turn, likest, name, is_sure=not letters)


@handler
def spell_that(box: Box, turn: BoxTurn[Any], letters: tuple[str, ...] = (), note: str = "") -> None:
    """The name that has just been given, or else the one that is most like the spelling."""
    name = _spelling(box, turn, letters, note)
    latest = "".join(entry.changes for entry in box.journal.standing()[-1:])
    just_given = (c for c in _own_names(box) if c.id in latest)
    if clip := next(just_given, None) or _likest(box, turn, name):
        return _spell_clip(turn, clip, name, is_sure=False)
    return _spell_seat(turn, name, None, is_sure=False)


def _as_a_name(box: Box, turn: BoxTurn[Any], note: str) -> str:
    """Typed words are the name itself, and a recording stays one."""
    name = written_out(own_name(turn, note, "a name"), box.journal.typed)
    if clips_in(name):
        return name
    name = name.strip(' .!?,"').removesuffix("'s")  # as in "Sam's joining"
    return _capitalised(name) if turn.words_in(note).islower() else name


def _spelling(box: Box, turn: BoxTurn[Any], letters: tuple[str, ...], note: str) -> str:
    if not letters and (typed := _as_a_name(box, turn, note)) and not clips_in(typed):
        return typed
    said = letters or turn.ask(_LETTERS)
    name = _capitalised("".join(map(str, said)).strip(" -'")) if isinstance(said, tuple) else ""
    if not 1 < len(name) <= LONGEST_NAME:
        raise Declined(f"A name has from two to {spell(LONGEST_NAME)} letters. Spell all of it.")
    return name


def _spell_seat(turn: BoxTurn[Any], name: str, player: Player | None, *, is_sure: bool) -> None:
    if player or turn.button is None:
        player = turn.who(player, "Whose name?")
    if (whose := player or turn.speaker) and (clips := clips_in(turn.name(whose))):
        return _spell_clip(turn, clips[0], name, is_sure=is_sure)
    if not is_sure:
        _confirm(turn, name, "")
    return seating.name_seat(turn, name, player)


def _spell_clip(turn: BoxTurn[Any], clip: Clip, name: str, *, is_sure: bool) -> None:
    """The recording is kept, since it tells how the name is said."""
    if not is_sure:
        _confirm(turn, name, f", for {clip}")
    for seat in (seat for seat in turn.table.everyone if clip.id in seat.given_name):
        seating.check_name(turn, name, but=seat.given_name)
    turn.table = replace(turn.table, spellings=turn.table.spellings | {clip.id: name})
    turn.did(f"the spelling of {clip}")
    turn.say(f"I'll write it as {name}.")


def _confirm(turn: BoxTurn[Any], name: str, whose: str) -> None:
    """Many letters sound alike, so they are read back."""
    letters = ", ".join(_SIGNS.get(letter, letter.upper()) for letter in name)
    question = replace(yes_or_no(f"{letters}{whose}. Is that right?"), id=f"spelt {name}")
    if not turn.ask(question):
        raise Declined("Nothing is changed. You can spell it again.")


def _own_names(box: Box) -> list[Clip]:
    return [Clip(name.clip, "that name") for name in reversed(box.current.names.in_own_words)]


def _likest(box: Box, turn: BoxTurn[Any], name: str) -> Clip | None:
    clips = _own_names(box)
    return max(clips, key=lambda clip: _likeness(turn, str(clip), name), default=None)


def _likeness(turn: BoxTurn[Any], known: str, name: str) -> float:
    return SequenceMatcher(None, turn.words_in(known).lower(), name.lower()).ratio()


def _capitalised(name: str) -> str:
    return re.sub(r"(?<![\w'])\w|(?<=^\w')\w", lambda first: first[0].upper(), name)
