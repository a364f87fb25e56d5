"""Naming characters and enemies, from the built-in lists or in the table's own words."""

from collections.abc import Mapping, Sequence

from companion.command import command
from companion.game_api.free_text import ONE, in_number
from companion.game_api.game import handler
from companion.game_api.gist import from_the_name
from companion.game_api.names import check_free
from companion.game_api.own_names import (
    likeness,
    own_name,
    spelling,
    who_plays_whom,
    without_article,
)
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Moment, Turn
from companion.games.storynite import asking, lists
from companion.games.storynite.nouns import some
from companion.games.storynite.replies import names
from companion.phrases.words import without_the, words_of
from companion.prose import capital
from rules.players import Player
from rules.storynite import initiative
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Build
from rules.storynite.checks import Fighter

# What comes between "plays" and a build, when no name does.
_NO_NAME = frozenset("a against also an as for it just like more not now only with".split())


@handler
def name_character(
    turn: Turn[Adventure],
    player: Player | None = None,
    note: str = "",
    build: Build | None = None,
    unsure: bool = False,
    role: str = "",
    creature: str = "",
) -> None:
    """It is `unsure` of "Tom plays" and a word, which may be his hobby, as "the lute" may."""
    player, said = turn.who(player, "Whose character?"), words_of(turn.words_in(note))
    note = note if build else from_the_name(turn, note)
    if not build and said[-2:] in [("a", each) for each in Build]:
        # A recording cannot be cut, so the name has to be said again without the build.
        turn.then(command("set_build", build=said[-1], player=player, unnamed=True))
        return
    if build and said and said[0] in _NO_NAME:
        raise Declined("Say the name and the build apart, as in: Beth is a warrior.")
    if not (character := own_name(turn, note, f"{turn.name(player)}'s character")):
        raise Declined("Say who is playing, and the character's name.")
    if (unsure or said[:1] == ("the",)) and turn.words_in(note).islower():
        question = yes_or_no(f"Is {turn.name(player)}'s character called {note}?")
        if not turn.ask(question):
            raise Declined("Nothing is changed.")
    check_free(spelling(turn, character), player, lists.fighters(turn))
    turn.state = turn.state.marked(player, name=character, spoken="")
    turn.did(f"naming {character}")
    described = f"{character}, {some(creature, 1)}" if creature else character
    turn.say(f"{turn.name(player)} plays {described}.")
    point_out_likeness(turn, [player])
    (turn.record if creature else turn.housekeeping)(f"{turn.name(player)} played {described}.")
    if build:
        turn.then(command("set_build", build=build, player=player))
    elif role:
        turn.then(command("set_role", role=role, player=player))


@handler
def list_characters(turn: Turn[Adventure]) -> None:
    turn.say(who_plays_whom(turn, lambda player: turn.state.card(player).name))


@handler
def name_enemy(turn: Turn[Adventure], enemy: Fighter = asking.ANY_ENEMY, note: str = "") -> None:
    enemies = asking.all_known(turn, [enemy])
    if not (new := enemy_name(turn, note)):
        raise Declined("Say which enemy, then: is called, and the name.")
    before = names(turn, enemies)
    for each in enemies:
        turn.state = initiative.rename(turn.state, each, new)
    after = names(turn, enemies)
    turn.did(f"naming {after}")
    turn.say(capital(f"{before} {'are' if enemies[1:] else 'is'} now {after}."))
    point_out_likeness(turn, enemies)
    turn.moments.append(Moment(capital(f"{before} turned out to be {after}."), names=(new,)))


def enemy_name(turn: Turn[Adventure], note: str, count: int = 1, is_a_kind: bool = False) -> str:
    """That of the enemies who are called so already, if any are, so that they make one group."""
    if not (name := own_name(turn, note, "enemy")):
        return ""
    name = without_article(turn, name) if is_a_kind else name
    check_free(spelling(turn, name), "", lists.players(turn))
    here = (turn.state.card(enemy).name for enemy in turn.state.enemies)
    known = {said: own for own in here for said in lists.spellings(turn, own)}
    return _among(turn, name, known) or "the " * is_a_kind + _for_one(name, count)


def item_name(turn: Turn[Adventure], note: str, count: int) -> str:
    """That of an item that is known already, if it is one, so that their counts add up."""
    name = without_article(turn, own_name(turn, note, "item"))
    return name and (_among(turn, name, lists.items(turn)) or _for_one(name, count))


def talent_name(turn: Turn[Adventure], note: str) -> str:
    """That of a talent that is known already, if it is one, so that no card has it twice."""
    return known_as(turn, own_name(turn, note, "a talent"), lists.talents(turn))


def status_name(turn: Turn[Adventure], note: str) -> str:
    """Likewise for a status."""
    return known_as(turn, own_name(turn, note, "a status"), lists.statuses(turn))


def known_as(turn: Turn[Adventure], name: str, known: Mapping[str, str]) -> str:
    return _among(turn, name, known) or name


def point_out_likeness(turn: Turn[Adventure], named: Sequence[Fighter]) -> None:
    own = turn.state.card(named[0]).name
    seats = [seat for seat in turn.table.seats if seat.player not in named]
    others = {seat.name: seat.sounds_like or spelling(turn, seat.name) for seat in seats}
    for fighter in (*(seat.player for seat in seats), *turn.state.enemies):
        if (card := turn.state.card(fighter)).name != own:
            others[card.name] = card.spoken or spelling(turn, card.name)
    turn.say(likeness(own, spelling(turn, own), others))


def _for_one(name: str, count: int) -> str:
    return in_number(name, ONE) if count > 1 else name


def _among(turn: Turn[Adventure], name: str, known: Mapping[str, str]) -> str:
    by_words = {words_of(without_the(said)): own for said, own in known.items()}
    ways = (words_of(without_the(said)) for said in lists.spellings(turn, name))
    return next((by_words[words] for words in ways if words in by_words), "")
