"""Leading a challenge from "whether this or that" to the walk of its traits."""

import re
from dataclasses import replace

from companion.command import Command, Value, command, parts_of
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.gist import gist
from companion.game_api.leading import Step, lead
from companion.game_api.question import Question, yes_or_no
from companion.game_api.sentences import PLAIN_WORDS, found_in, named_in
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import cutting, names, walk, whereabouts
from companion.games.chance_encounters.chronicle import tell_scene
from companion.games.chance_encounters.masks import PATIENCE
from companion.games.chance_encounters.scenes import set_location
from companion.games.chance_encounters.sides import name_side
from companion.phrases.words import Words, words_of
from companion.prose import capital, listed, sentence
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.story import Event, Story

_EITHER_WAY = r"(?:or not )?(.+?)(?:,? or not)?[.?]?"
_OR = r",?[ -](?:or|versus)[ -]"  # the transcriber sometimes joins words with hyphens
_ONE_OR_THE_OTHER = rf"(?!or not )(.+?){_OR}(?!not[.?]?$)(?:whether |if )?(.+?)[.?]?"
_ASKING = re.compile(r"(?:does|do|will) (?=\S+ \S)", re.IGNORECASE)
_WORD = r"\S+ "
_PRONOUNS = ("he", "she", "they", "i", "we")
_AT, _NOBODY = "at:", "(nobody)"  # among the players in an answer
_SETTING_THE_SCENE = ("set_location", "name_side")  # after which the offer is made again


@handler
def set_challenge(turn: Turn[Story], note: str = "") -> None:
    """With no "or" to cut at, all of it is the first side, and the second is that it does not."""
    if not note:
        again = command("set_challenge")
        return turn.offer("Hold and say both ways that it could go.", "the challenge", again)
    is_for_later = scenes.is_about_the_next(turn.state, turn.speaker)
    if (is_for_later and turn.state.storyteller) or not turn.words_in(note):
        return tell_scene(turn, note, "dilemma")
    sides = cutting.parts(turn, note, _ONE_OR_THE_OTHER) or cutting.parts(turn, note, _EITHER_WAY)
    if sides and (_ASKING.match(turn.words_in(sides[-1])) or _lacks_its_will(turn, sides[0])):
        sides = _as_statements(turn, sides)
        note = " or ".join(sides)
    turn.state = replace(turn.state, stakes=("", ""))
    asked = sentence(f"The question was whether {standing_for(note, 'what happened')}")
    turn.state = lore.add_event(turn.state, Event(asked))
    name_side(turn, 1, sides[0])
    if sides[1:]:
        name_side(turn, 2, _with_its_doer(turn, *sides))
    else:
        turn.say("The second side is that it doesn't happen.")
    turn.did("naming the sides")
    if not (is_for_later or turn.brief):
        turn.afterwards = command("offer_walk")
    return None


@handler
def settle_challenge(turn: Turn[Story]) -> None:
    """From wherever it has got to."""
    if walk.is_walking(turn.state):
        turn.then(command("next_trait"))
    elif turn.state.challenge:
        turn.then(command("roll"))
    else:
        turn.then(command("offer_walk", rolls=True))


@handler
def offer_walk(turn: Turn[Story], at: int = 0, rolls: bool = False) -> None:
    """If it is turned down, a challenge that `rolls` now needs its dice some other way."""
    if turn.state.challenge:
        return

    def command_for(answer: Value) -> Command:
        said = () if answer is True else tuple(map(str, parts_of(answer)))
        return command("begin_walk", said=said)

    question = _offer(turn) if turn.can_hear else yes_or_no("Walk the traits now?")
    itself, step = command("offer_walk", rolls=rolls), Step(question, command_for)
    if lead(turn, [step], itself, at, answered_by=_SETTING_THE_SCENE, patience=PATIENCE):
        return
    if rolls:
        turn.then(command("roll"))
    else:
        turn.say(walk.PLAY_IT_OUT)


@handler
def begin_walk(turn: Turn[Story], said: tuple[str, ...]) -> None:
    """`said` may have where we are, and who is involved or that nobody is."""
    places = [int(each.removeprefix(_AT)) for each in said if each.startswith(_AT)]
    for place in filter(None, places):
        set_location(turn, place, briefly=True)
    players = tuple(each for each in said if each in turn.table.present)
    if players:
        turn.say(f"With {listed(names.name(turn, player) for player in players)}.")
    turn.then(command("walk_traits", players=players, alone=_NOBODY in said, elsewhere=0 in places))


def _offer(view: View[Story]) -> Question:
    """It asks at once for all that the walk would otherwise stop for."""
    story = view.state
    is_lost = story.location is None and story.standing(Purchase.LOCATION)
    places = whereabouts.places_by_name(view) if is_lost else {}
    who = "who else is involved"
    if story.storyteller:
        who = f"who is involved besides {names.name(view, story.storyteller)}"
    asked = capital(f"{'where are we, and ' * bool(places)}{who}")
    text = f"Next come the traits, unless you say not yet. {asked}?"

    def read(words: Words) -> Value | None:
        at = [f"{_AT}{number}" for number in named_in(words, places)][:1]
        players = walk.involved_in(view, words)
        if not (at or players is not None):
            return False if walk.is_not_yet(words) else None
        return (*at, *(() if players is None else players or [_NOBODY]))

    outranks = (*walk.INVOLVING, *["set_location", "add_location"] * bool(places))
    return replace(yes_or_no(text), answers="walk", read=read, outranks=outranks)


def _with_its_doer(view: View[Story], first: str, second: str) -> str:
    """`she runs`, after "she confesses", so that the result is a sentence."""
    verb = view.words_in(second).split()[0]
    is_a_deed = verb.islower() and verb.endswith("s") and verb not in PLAIN_WORDS
    doer = _doer(view, first) if is_a_deed and not _doer(view, second) else None
    return f"{doer[0]} {second}" if doer else second


def _lacks_its_will(view: View[Story], side: str) -> bool:
    """As "she tell him" does, which is what is left of "will she tell him"."""
    words, doer = words_of(view.words_in(side)), _doer(view, side)
    if not doer or doer[0] in ("they", "i", "we") or not words[doer[1] :]:
        return False
    verb = words[doer[1]]
    return verb not in PLAIN_WORDS and not verb.endswith(("s", "ed", "ly", "n't", "ould", "ight"))


def _as_statements(view: View[Story], sides: list[str]) -> list[str]:
    """`he will stay` and `he will lie`, for "does he stay" and "lie"."""
    statements, who = [], ""
    for side in (gist(view, each, _ASKING.pattern) for each in sides):
        if doer := _doer(view, side):
            who, side = doer[0], gist(view, side, _WORD * doer[1])
        is_a_deed = doer or (who and view.words_in(side).split()[0].lower() not in PLAIN_WORDS)
        statements.append(f"{who} will {side}" if is_a_deed else side)
    return statements


def _doer(view: View[Story], side: str) -> tuple[str, int] | None:
    """Whom a side opens with, and in how many words."""
    words = words_of(view.words_in(side))
    if words and words[0] in _PRONOUNS:
        return words[0], 1
    named = next((f for f in found_in(words, names.players(view)) if f.start == 0), None)
    return (names.name(view, named.value), named.end) if named else None
