"""Naming the two sides of a challenge."""

import re
from dataclasses import replace

from companion.command import command
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import cutting
from companion.games.chance_encounters.chronicle import tell_roll, tell_sides
from companion.games.chance_encounters.replies import SIDE
from companion.phrases.words import words_of
from companion.prose import sentence
from rules.chance_encounters import challenges, scenes
from rules.chance_encounters.sets import Side
from rules.chance_encounters.story import Story

# "The first side is going to lose" names no side.
_ABOUT_ITS_CHANCES = re.compile(
    r"((not|so|way|much|still|probably|definitely|going to|gonna|bound to|sure to) )*"
    r"(win|lose|winning|losing|ahead|behind|doomed|better|worse|stronger|weaker)"
    r"( (this|it|now|again|anyway|here))*"
)


@handler
def name_side(turn: Turn[Story], side: Side, note: str = "", afterwards: bool = False) -> None:
    if not note:
        again = command("name_side", side=side)
        return turn.offer(f"Hold and say the {SIDE[side]}.", f"the {SIDE[side]}", again)
    if side == 1 and (both := cutting.both_sides(turn, note)):
        name_side(turn, 1, both[0], afterwards)
        name_side(turn, 2, both[1], afterwards)
        return turn.did("naming the sides")
    if _ABOUT_ITS_CHANCES.fullmatch(" ".join(words_of(turn.words_in(note)))):
        raise Declined("I took that for talk. For its chances, ask: what are the odds?")
    note = standing_for(note, f"the {SIDE[side]}")
    story = turn.state
    if afterwards and story.last_roll and story.rolls_this_scene and not story.challenge:
        last = replace(story.last_roll, stakes=challenges.named(story.last_roll.stakes, side, note))
        turn.state = replace(story, last_roll=last)
        tell_roll(turn, last)
    elif _is_for_the_next_scene(turn):
        turn.state = replace(story, next_stakes=challenges.named(story.next_stakes, side, note))
        turn.did(f"naming the next scene's {SIDE[side]}")
        return turn.say(sentence(f"The next scene's {SIDE[side]}: {note}"))
    else:
        turn.state = replace(story, stakes=challenges.named(story.stakes, side, note))
        tell_sides(turn)
    turn.did(f"naming the {SIDE[side]}")
    return turn.say(sentence(f"{SIDE[side]}: {note}"))


def _is_for_the_next_scene(turn: Turn[Story]) -> bool:
    """While this one has yet to end, and has no challenge open that they could belong to."""
    story = turn.state
    is_idle = story.storyteller is not None and not story.challenge
    return is_idle and scenes.is_about_the_next(story, turn.speaker)
