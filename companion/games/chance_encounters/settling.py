"""Leading a challenge from "whether this or that" to the walk of its traits."""

from dataclasses import replace

from companion.command import EVERYONE, Command, Value, command, parts_of
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.leading import Step, lead
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Turn
from companion.games.chance_encounters import cutting
from companion.games.chance_encounters.sides import name_side
from companion.games.chance_encounters.story import tell_scene
from companion.games.chance_encounters.walk import is_walking
from companion.prose import sentence
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.story import Event, Story

_EITHER_WAY = r"(?:or not )?(.+?)(?:,? or not)?[.?]?"
_ONE_OR_THE_OTHER = r"(?!or not )(.+?),? or (?!not[.?]?$)(?:whether |if )?(.+?)[.?]?"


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
    turn.state = replace(turn.state, stakes=("", ""))
    asked = sentence(f"The question was whether {standing_for(note, 'what happened')}")
    turn.state = lore.add_event(turn.state, Event(asked))
    name_side(turn, 1, sides[0])
    if sides[1:]:
        name_side(turn, 2, sides[1])
    else:
        turn.say("The second side is that it doesn't happen.")
    turn.did("naming the sides")
    if not (is_for_later or turn.brief):
        turn.afterwards = command("offer_walk")
    return None


@handler
def settle_challenge(turn: Turn[Story]) -> None:
    """From wherever it has got to."""
    if is_walking(turn.state):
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
        named = () if answer is True else tuple(map(str, parts_of(answer)))
        return command("walk_traits", players=turn.table.present if answer == EVERYONE else named)

    question = yes_or_no("Walk the traits now? Say yes, no, or who else is involved.")
    if not turn.can_hear:
        question = yes_or_no("Walk the traits now?")
    step = Step(replace(question, answers="walk"), command_for)
    if lead(turn, [step], command("offer_walk", rolls=rolls), at):
        return
    if rolls:
        turn.then(command("roll"))
    else:
        turn.say("Play it out. When the choice can't wait, say: settle the challenge.")
