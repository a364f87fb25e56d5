"""What the table is told as parts go and come back. A loose cable is mentioned once."""

import logging
from collections import defaultdict, deque

from companion.dialogue.box import Box
from companion.dialogue.reply import fault
from companion.runtime.speech import Speech

NEEDED_TO_HEAR = ("microphone", "model")
BACK_AGAIN = {
    "microphone": "The microphone is back.",
    "speaker": "The speaker is back.",
    "earpiece": "The earpiece is back.",
    "buttons": "The buttons are back.",
    "reader": "The dice reader is back.",
}
# A part that is lost this many times within these seconds is loose. Nothing more is said of it
# until it has stayed one way for SETTLED seconds. The speaker is spared, as what it missed is owed.
LOOSE_AFTER, LOOSE_WITHIN, SETTLED = 3, 60.0, 20.0
LOOSE = {
    "microphone": "The microphone keeps dropping out; check its cable.",
    "earpiece": "The earpiece keeps dropping out; check its cable.",
    "reader": "The dice reader keeps dropping out; check its cable.",
}

log = logging.getLogger(__name__)


class DeviceNews:
    def __init__(self, box: Box, speech: Speech, faults: dict[str, str | None]) -> None:
        self._box, self._speech, self._faults = box, speech, faults
        self._lost_at: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=LOOSE_AFTER))
        self._loose_until: dict[str, float] = {}

    def changed(self, device: str, trouble: str | None, now: float) -> None:
        was, self._faults[device] = self._faults.get(device), trouble
        situation = self._box.situation
        situation.can_hear = not any(map(self._faults.get, NEEDED_TO_HEAR))
        situation.earpiece_works = not self._faults.get("earpiece")
        situation.buttons_only = (
            not situation.can_hear and self._faults.get("buttons", "none") is None
        )
        if bool(trouble) == bool(was):
            return
        log.info("%s: %s", device, trouble or "working again")
        if device in self._loose_until:
            self._loose_until[device] = now + SETTLED
        elif trouble and self._is_loose(device, now):
            self._loose_until[device] = now + SETTLED
            self._speech.news(fault(LOOSE[device]), device)
        else:
            self._tell(device)

    def removed(self, device: str) -> None:
        self._faults.pop(device, None)
        self._loose_until.pop(device, None)

    def tick(self, now: float) -> None:
        for device in [device for device, until in self._loose_until.items() if now >= until]:
            del self._loose_until[device]
            self._tell(device)

    def _is_loose(self, device: str, now: float) -> bool:
        (lost_at := self._lost_at[device]).append(now)
        return device in LOOSE and len(lost_at) == LOOSE_AFTER and now - lost_at[0] < LOOSE_WITHIN

    def _tell(self, device: str) -> None:
        if trouble := self._faults[device]:
            by_button = device in NEEDED_TO_HEAR and self._box.situation.buttons_only
            news = fault(trouble).followed_by("Hold a button for a menu." if by_button else "")
            self._speech.news(news, device)
        elif device in BACK_AGAIN:
            missed = self._box.last_reply if device == "speaker" else ""
            self._speech.news(fault(BACK_AGAIN[device]).followed_by(missed), device)
