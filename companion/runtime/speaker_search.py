"""If nobody answers the greeting, it may have gone to an empty socket, so try the other outputs.

A table that did hear the greeting may begin to play at any moment of the search. So only the answer
that is asked for keeps the sound where it is, and anything else brings it straight back.
"""

from collections import deque

from companion import events
from companion.dialogue.box import Box
from companion.dialogue.conversation import Mode
from companion.dialogue.reply import Reply
from companion.runtime import kept_output
from companion.runtime.announcer import Announcer
from companion.runtime.gestures import Held, Tapped
from companion.runtime.rig import Rig
from companion.runtime.speech import Speech

# Seconds of quiet. A table that heard the greeting should have time to answer it first.
AFTER_GREETING, AFTER_CALL = 20.0, 10.0
ANSWER, ANSWER_TAPS = "i_can_hear_you", 3
CALL = (
    "This is Table Companion. "
    "If you can hear me, tap any button three times, or say: {wake_word}, I can hear you."
)
FOUND = "Good. I'll use this speaker from now on."
TOPIC = "speaker search"


class SpeakerSearch:
    def __init__(self, box: Box, rig: Rig, announcer: Announcer, speech: Speech) -> None:
        self._box, self._rig, self._announcer, self._speech = box, rig, announcer, speech
        self._untried: deque[str] | None = None  # None until the search begins
        self._over = False
        self._quiet_since = rig.clock()

    @property
    def calling(self) -> bool:
        """The sound is on trial at another output."""
        return self._untried is not None and not self._over

    def tick(self, now: float, buttons_in_use: bool) -> None:
        if self._announcer.busy or buttons_in_use or self._box.mode is not Mode.PLAYING:
            self._quiet_since = now
        patience = AFTER_CALL if self.calling else AFTER_GREETING
        if not self._over and now - self._quiet_since >= patience:
            self._try_next()

    def takes(self, act: events.Hearing | events.Reading | Tapped | Held) -> bool:
        """Whatever the table does ends the search. Return whether this was the answer to a call."""
        if self.calling and _is_answer(act):
            self._over = True
            kept_output.remember(self._rig.settings.data_dir, self._rig.speaker.outputs[0])
            self._fall_silent()
            self._speech.news(Reply(FOUND).followed_by(self._box.last_reply))
            return True
        self.make_way()
        self._over = True
        return False

    def make_way(self) -> None:
        """Something else is to be said, so the sound goes back to where it was."""
        if self.calling:
            self._over = True
            self._fall_silent()
            self._move(kept_output.recall(self._rig.settings.data_dir))

    def _try_next(self) -> None:
        untried = self._untried if self.calling else deque(self._rig.speaker.outputs[1:])
        if untried:
            self._untried = untried
            self._move(untried.popleft())
            call = CALL.format(wake_word=self._box.situation.wake_word)
            self._speech.news(Reply(call), TOPIC)
        else:
            self.make_way()
            self._over = True

    def _move(self, output: str) -> None:
        self._announcer.pause(True)  # or what is said while the speaker is closed would be lost
        self._rig.move_sound(output)

    def _fall_silent(self) -> None:
        self._announcer.drop(lambda label: label.topic == TOPIC)


def _is_answer(act: object) -> bool:
    if isinstance(act, Tapped):
        return act.taps == ANSWER_TAPS
    return isinstance(act, events.Heard) and act.command.name == ANSWER
