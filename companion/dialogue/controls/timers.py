"""One timer, which belongs to the box and is not saved."""

from math import ceil
from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.prose import counted, listed

LONGEST = 12 * 60 * 60  # seconds


@handler
def start_timer(box: Box, turn: Turn[Any], amount: int, unit: int) -> None:
    """`unit` is in seconds."""
    if not 0 < (seconds := amount * unit) <= LONGEST:
        raise Declined(f"A timer can run for one second to {_span(LONGEST)}.")
    replaced = "" if box.timer_ends is None else ", in place of the other timer"
    box.timer_ends = box.conversation.now + seconds
    turn.say(f"Timing {_span(seconds)}{replaced}.")


@handler
def read_timer(box: Box, turn: Turn[Any]) -> None:
    turn.say(f"The timer has {_span(_left(box))} left.")


@handler
def stop_timer(box: Box, turn: Turn[Any]) -> None:
    turn.say(f"The timer is stopped, with {_span(_left(box))} left.")
    box.timer_ends = None


def _left(box: Box) -> int:
    if box.timer_ends is None:
        raise Declined("No timer is running.")
    return max(1, ceil(box.timer_ends - box.conversation.now))


def _span(seconds: int) -> str:
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return listed(counted(number, unit) for unit, number in parts.items() if number)
