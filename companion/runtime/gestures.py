"""Turns each button's edges into runs of taps and holds. Time is passed in."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.game_api.free_text import LONGEST_CLIP
from companion.game_api.question import MOST_TAPS

# A press this soon after a release is the contact bouncing. Longer would swallow fast taps.
BOUNCE = 0.03
LONGEST_HOLD = LONGEST_CLIP
# A button still down this long after it was pressed is stuck, rather than held by a slow talker.
STUCK = LONGEST_HOLD + 5


@dataclass(frozen=True)
class Began:
    """The first press of a run of taps, or of what turns out to be a hold."""

    button: int


@dataclass(frozen=True)
class Tapped:
    button: int
    taps: int


@dataclass(frozen=True)
class Held:
    button: int
    since: float


@dataclass(frozen=True)
class LetGo:
    button: int
    cut_short: bool = False  # it is still down


@dataclass(frozen=True)
class Stuck:
    button: int


Gesture = Began | Tapped | Held | LetGo | Stuck


@dataclass
class _Button:
    down: bool = False
    pressed_at: float = 0.0
    released_at: float = float("-inf")
    taps: int = 0  # counting the press that is still down
    holding: bool = False
    ignored: bool = False  # until it has been up and still
    reported: bool = False

    @property
    def active(self) -> bool:
        return self.taps > 0 or self.holding


class Gestures:
    def __init__(self, stillness: float, hold: float) -> None:
        self._stillness, self._hold = stillness, hold
        self._buttons: dict[int, _Button] = {}

    @property
    def active(self) -> set[int]:
        """The buttons in the middle of a run of taps or a hold."""
        return {number for number, button in self._buttons.items() if button.active}

    def edge(self, number: int, down: bool, now: float) -> list[Gesture]:
        found = self.tick(now)
        button = self._buttons.setdefault(number, _Button())
        if down == button.down:
            return found
        button.down = down
        if not down:
            button.released_at = now
        elif now - button.released_at >= BOUNCE and not button.ignored:
            if not button.active:
                found.append(Began(number))
            button.pressed_at = now
            button.taps += 1
        return found

    def found_down(self, number: int, now: float) -> None:
        """Down from the start, so it is more likely leant on or stuck than meant."""
        self._buttons[number] = _Button(down=True, pressed_at=now, ignored=True)

    def tick(self, now: float) -> list[Gesture]:
        return [found for n, button in self._buttons.items() for found in self._due(n, button, now)]

    def _due(self, number: int, button: _Button, now: float) -> Iterator[Gesture]:
        down_for = now - button.pressed_at if button.down else 0.0
        up_for = 0.0 if button.down else now - button.released_at
        if button.taps and down_for >= self._hold:
            if button.taps > 1:
                yield Tapped(number, button.taps - 1)
                yield Began(number)
            button.taps, button.holding = 0, True
            yield Held(number, button.pressed_at)
        if button.holding and (up_for >= BOUNCE or down_for >= LONGEST_HOLD):
            button.holding, button.ignored = False, button.down
            yield LetGo(number, cut_short=button.down)
        chattering = button.taps > MOST_TAPS
        if chattering:
            button.taps, button.ignored = 0, True
        if (chattering or down_for >= STUCK) and not button.reported:
            button.reported = True
            yield Stuck(number)
        if up_for >= self._stillness:
            if button.taps:
                yield Tapped(number, button.taps)
            button.taps, button.ignored, button.reported = 0, False, False
