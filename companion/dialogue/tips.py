"""Which of a handler's lines are worth saying: tips are dropped once they are known."""

import json
from collections import Counter
from collections.abc import Sequence

from companion.dialogue.situation import Situation
from companion.game_api.turn import Line, Weight

TIMES_SAID = {Weight.TIP: 2, Weight.TAP_TIP: 2, Weight.REMINDER: 1}
INVITATION = "invitation to record"  # counted like a tip, but afresh whenever one is taken up


class Tips:
    """Counted for each game, and saved with it."""

    def __init__(self, situation: Situation, note: str) -> None:
        self._situation = situation
        self._times_said: Counter[str] = Counter(json.loads(note or "{}"))

    def as_note(self) -> str:
        return json.dumps(self._times_said) if self._times_said else ""

    @property
    def invitations_welcome(self) -> bool:
        is_tired_of_them = self._times_said[INVITATION] >= TIMES_SAID[Weight.TIP]
        return self._situation.can_hear and not (self._situation.brief or is_tired_of_them)

    def invited(self) -> None:
        self._times_said[INVITATION] += 1

    def invitation_taken(self) -> None:
        del self._times_said[INVITATION]

    def worth_saying(self, lines: Sequence[Line]) -> str:
        said = []
        for line in lines:
            if self._situation.leaves_out(line.weight):
                continue
            if line.choices:
                said.append(min(line.choices, key=self._times_said.__getitem__))
                self._times_said[said[-1]] += 1
            elif line.weight in TIMES_SAID:
                if self._times_said[line.text] >= TIMES_SAID[line.weight]:
                    continue
                self._times_said[line.text] += 1
            said.append(line.text)
        return " ".join(filter(None, said))
