"""What holds for the box just now, whichever game is open."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

from companion.game_api.turn import Weight


@dataclass
class Situation:
    random: Random
    wake_word: str = "companion"
    house_defaults: Mapping[str, bool] = field(default_factory=dict)
    can_hear: bool = True
    buttons_only: bool = False  # it cannot hear, and nobody is likely to be typing
    brief: bool = False
    earpiece: str = ""  # the name of its output, if there is one
    earpiece_works: bool = True
    titles: Callable[[], Mapping[str, str]] = dict  # of the stories on the shelf

    def leaves_out(self, weight: Weight) -> bool:
        if weight in (Weight.GUIDANCE, Weight.TIP):
            return self.brief or self.buttons_only
        return self.brief and weight is Weight.TAP_TIP
