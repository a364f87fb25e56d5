"""How it speaks, and whether its parts are working."""

from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.question import MOST_TAPS, MY_BUTTON, Question
from companion.game_api.seats import button_name
from companion.game_api.turn import Declined, Turn
from companion.prose import spell
from companion.settings import FASTEST, QUIETEST, SLOWEST

VOLUME_STEP = 1.4  # three decibels
PACE_STEP = 25  # words a minute
LEVELS = 10
PACES = (SLOWEST, 95, 125, 155, 185, 220, 260, 310, 370, FASTEST)  # words a minute, by level


@handler
def stop(box: Box, turn: Turn[Any]) -> None:
    """Being spoken to has cut its reply short already, and there is nothing to add."""


@handler
def thanks(box: Box, turn: Turn[Any]) -> None:
    turn.say("You're welcome.")


@handler
def hello(box: Box, turn: Turn[Any]) -> None:
    turn.say("I'm here.")


@handler
def i_can_hear_you(box: Box, turn: Turn[Any]) -> None:
    """While the box is trying its outputs, the daemon takes this answer before it gets here."""
    turn.say("Good. I can hear you too.")


@handler
def change_volume(box: Box, turn: Turn[Any], step: int) -> None:
    was = box.preferences.volume
    box.prefer(volume=min(1.0, max(QUIETEST, round(was * VOLUME_STEP**step, 2))))
    turn.say(_changed("loud" if step > 0 else "quiet", box.preferences.volume != was))


@handler
def change_pace(box: Box, turn: Turn[Any], step: int) -> None:
    was = box.preferences.words_a_minute
    box.prefer(words_a_minute=min(FASTEST, max(SLOWEST, was + step * PACE_STEP)))
    turn.say(_changed("fast" if step > 0 else "slow", box.preferences.words_a_minute != was))


@handler
def set_volume(box: Box, turn: Turn[Any], level: int, percent: bool = False) -> None:
    most = 100 if percent else LEVELS
    if not QUIETEST <= level / most <= 1:
        raise Declined(f"The volume goes from one to {spell(LEVELS)}. It never goes silent.")
    box.prefer(volume=level / most)
    turn.say(f"Volume {spell(level)} {'percent' if percent else f'of {spell(LEVELS)}'}.")


@handler
def set_pace(box: Box, turn: Turn[Any], level: int) -> None:
    if not 1 <= level <= LEVELS:
        raise Declined(f"The speed goes from one to {spell(LEVELS)}, and five is normal.")
    box.prefer(words_a_minute=PACES[level - 1])
    turn.say(f"Speed {spell(level)} of {spell(LEVELS)}.")


@handler
def change_detail(box: Box, turn: Turn[Any], brief: bool) -> None:
    box.prefer(brief=brief)
    turn.say("Results only." if brief else "Tips and guidance are back.")


@handler
def sound_check(box: Box, turn: Turn[Any]) -> None:
    faults = box.senses.faults()
    for device, fault in faults.items():
        turn.say(fault or f"{device.capitalize()}: working.")
    turn.say("Saving: working." if box.store.saving else "I can't save. Check the disk.")
    prompt = "Tap any button to try it."
    while not faults.get("buttons"):
        button = turn.ask(Question(prompt, taps=(MY_BUTTON,) * MOST_TAPS, fleeting=True))
        assert isinstance(button, int)
        prompt = f"{button_name(button)} works."


def _changed(quality: str, moved: bool) -> str:
    return f"{quality.capitalize()}er." if moved else f"That's as {quality} as I go."
