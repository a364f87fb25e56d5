"""What happened in a scene, a dilemma or a fight, in the table's own words."""

from typing import Any

from companion.command import command
from companion.game_api.free_text import standing_for
from companion.game_api.question import Offer
from companion.game_api.turn import Moment, Turn
from companion.prose import sentence

DESCRIPTION = "the description"  # its entry's label
STAND_IN = "what happened"


def keep_a_place(turn: Turn[Any], scene: str) -> None:
    """In the story, for a description that will come after the next chapter has begun."""
    turn.record("", about=_about(scene))


def ask_what_happened(turn: Turn[Any], scene: str, when: str = "") -> None:
    """The next hold goes to the game's `describe_scene` handler. `scene` is any key of its own."""
    if turn.can_hear and not turn.brief and not turn.offered:
        turn.guide(f"Hold to say what happened{f' {when}' * bool(when)}.")
        turn.offered = Offer(STAND_IN, command("describe_scene", scene=scene), unasked=True)


def keep(turn: Turn[Any], scene: str, note: str) -> str:
    """Put the description in the story, and give it as a sentence."""
    told = sentence(standing_for(note, STAND_IN))
    turn.moments.append(Moment(told, about=_about(scene), is_description=True))
    turn.did(DESCRIPTION)
    turn.say("That's in the story.")
    return told


def _about(scene: str) -> str:
    return f"description of {scene}"
