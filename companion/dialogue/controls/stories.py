"""Choosing a story, from the shelf or from the adventures that the games come with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue import preparation
from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.question import by_place, numbered, one_of
from companion.game_api.seats import Table
from companion.game_api.table_file import TableFile
from companion.game_api.turn import Declined, Turn
from companion.games.catalogue import GAMES
from companion.journal.journal import Journal
from companion.journal.lookup import open_game, saved_games
from companion.phrases.words import Words, words_of
from companion.problem import Problem
from companion.prose import counted, sentence, spell
from companion.shelf import ShelvedFile

NO_STORIES = "There are no stories on the shelf. Plug in a USB stick with table files on it."
TAKE_A_SEAT = "Press your button to take a seat."


@handler
def list_stories(box: Box, turn: Turn[Any]) -> None:
    if not (stories := box.shelf.stories()):
        return turn.say(NO_STORIES)
    turn.say(numbered([_label(box, story) for story in stories]))
    return turn.tip("Say load, and a title or its number.")


@handler
def load_story(box: Box, turn: Turn[Any], story: str = "", number: int | None = None) -> None:
    chosen = _chosen(box, turn, story, number)
    try:
        file = preparation.read_story(chosen)
    except Problem as problem:
        raise Declined(f"I can't read {chosen.title}. Plug its stick in again.") from problem
    game, is_untouched = GAMES[file.game], turn.state == box.game.state_type()
    if game is box.game and game.has_campaigns and not is_untouched:
        preparation.bring_in_episode(turn, game, file)
    elif campaign := _campaign_to_go_on_with(box, turn.table, file):
        turn.say(f"Back to game {spell(campaign.id)}.")
        box.resume(campaign)
        again = command("load_story", number=box.shelf.stories().index(chosen) + 1)
        return turn.say(box.runner.perform(again).text)
    elif game is box.game and is_untouched:
        _begin_here(box, turn, file)
    else:
        return _begin_afresh(box, turn, file)
    turn.did(f"loading {chosen.title}")
    return turn.say(" ".join(box.unheard_names(file)))


@handler
def tell_a_story(box: Box, turn: Turn[Any], adventure: str = "") -> None:
    """It is a game of its own, so the one that is being played is kept as it stands."""
    suits = {path: whom for game in GAMES.values() for path, whom in game.adventures.items()}
    files = {path.stem: preparation.read_table_file(path) for path in suits}
    if not adventure:
        labels = [f"{files[path.stem].title}, {whom}" for path, whom in suits.items()]
        titles = {file.title: stem for stem, file in files.items()}
        question = one_of(f"Which story? {numbered(labels)}", titles, answers="{adventure}")
        question = replace(question, options=question.options + by_place(question.taps))
        adventure = str(turn.ask(question))
    file = files[adventure]
    if GAMES[file.game] is not box.game or turn.state != box.game.state_type():
        return _begin_afresh(box, turn, file)
    _begin_here(box, turn, file)
    return turn.did(f"beginning {file.title}")


def _chosen(box: Box, turn: Turn[Any], words: str, number: int | None) -> ShelvedFile:
    if not (stories := box.shelf.stories()):
        raise Declined(NO_STORIES)
    if number is not None and not words:
        if not 1 <= number <= len(stories):
            shelved = counted(len(stories), "story", "stories")
            raise Declined(f"The shelf has {shelved}. Say: list the stories.")
        return stories[number - 1]
    fitting = box.shelf.called(words) if words else []
    while len(fitting) != 1:
        fitting = _ask_which(box, turn, fitting or stories)
    return fitting[0]


def _ask_which(box: Box, turn: Turn[Any], stories: Sequence[ShelvedFile]) -> list[ShelvedFile]:
    """Words of a title may still fit several, as two games can each have a story of one title."""
    labels = [_label(box, story) for story in stories]
    places = {label: place for place, label in enumerate(labels, 1)}
    question = one_of(f"Which story? {numbered(labels)}", places, answers="{story}")
    answer = turn.ask(replace(question, options=question.options + by_place(question.taps)))
    return [stories[answer - 1]] if isinstance(answer, int) else box.shelf.called(str(answer))


def _label(box: Box, story: ShelvedFile) -> str:
    game, title = GAMES[story.game], story.title.rstrip(".?!") or story.title
    return title if game is box.game else f"{title}, for {game.title}"


def _campaign_to_go_on_with(box: Box, table: Table, file: TableFile) -> Journal[Any] | None:
    """After an evening of some other game, the party is still in the last game of this one."""
    game = GAMES[file.game]
    if not game.has_campaigns or game is box.game:
        return None
    names = [player.name for player in file.player] or [seat.name for seat in table.seats]
    party = set(map(words_of, names))
    for saved in reversed(saved_games(box.store)):
        with suppress(Problem):
            if saved.game == game.key and _is_of(party, journal := open_game(box.store, saved.id)):
                return journal
    return None


def _is_of(party: set[Words], journal: Journal[Any]) -> bool:
    """Somebody may have joined since, or somebody may be away."""
    seated = {words_of(seat.name) for seat in journal.table.seats}
    was_played = journal.state != journal.game.state_type()
    return was_played and bool(party & seated) and (party <= seated or seated <= party)


def _begin_here(box: Box, turn: Turn[Any], file: TableFile) -> None:
    preparation.bring_in(turn, box.game, file)
    box.game_was_chosen = True
    if turn.table.seating and not (file.player or turn.table.seats[1:]):
        return turn.say(f"{file.title} is loaded. {TAKE_A_SEAT}")
    turn.table = replace(turn.table, seating=False)
    turn.say(_introduction(file))
    return box.game.begin(turn)


def _begin_afresh(box: Box, turn: Turn[Any], file: TableFile) -> None:
    old, table = box.journal, turn.table
    seats = tuple(replace(seat, present=True) for seat in table.seats)
    seating = not seats or (table.seating and not seats[1:])
    box.game_was_chosen = True
    opening = box.start(GAMES[file.game], Table(seats, seating, table.real_dice), file)
    if box.journal.table.seating:
        turn.say(f"{file.title} is loaded. {TAKE_A_SEAT}")
    else:
        turn.say(f"{_introduction(file)} {opening}".strip())
    if old.state == old.game.state_type() and not any(old.moments(secrets=True)):
        old.note({"abandoned": "yes"})
    else:
        turn.say(f"The old game is kept, as game {spell(old.id)}.")


def _introduction(file: TableFile) -> str:
    """A game with campaigns reads its own, as does one that begins with the title."""
    game = GAMES[file.game]
    lines = () if game.has_campaigns or game.begins_with_title else (file.title, file.summary())
    return " ".join(sentence(line) for line in lines if line)
