"""Has the clips transcribed in the background, one at a time, newest first."""

import logging
import queue
import threading

from companion.store.clips import Clips
from drivers.device import DeviceError
from drivers.sound import LeadIn, Sound
from drivers.transcriber import Transcriber

log = logging.getLogger(__name__)

LINGER = 20.0  # seconds that its process is kept, as one recording often follows another
RETRY = 120.0  # seconds after a failure; each try takes CPU from hearing


class Scribe:
    """Only the thread that tends it touches the clips. Its own thread has nothing but a sound."""

    def __init__(self, transcriber: Transcriber, clips: Clips) -> None:
        self.transcriber, self._clips = transcriber, clips
        self._results: queue.SimpleQueue[tuple[str, str | DeviceError]] = queue.SimpleQueue()
        self._worker: threading.Thread | None = None
        self._finished_at = self._retry_at = float("-inf")
        self._fault = ""

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def tend(self, now: float, *, may_start: bool = True) -> None:
        """Never blocks."""
        if not self._results.empty():
            self._worker, self._finished_at = None, now
            self._take(*self._results.get(), now)
        if self.busy or not may_start:
            return
        if now < self._retry_at:
            self._clips.stop_hurrying()
        elif work := self._clips.next_to_transcribe():
            self._worker = threading.Thread(target=self._work, args=work, daemon=True)
            self._worker.start()
        elif now - self._finished_at >= LINGER:
            self.transcriber.close()

    def finish(self, now: float) -> None:
        """Wait until there is nothing more that it can do."""
        self.tend(now)
        while self._worker:
            self._worker.join()
            self.tend(now)

    def close(self) -> None:
        self.transcriber.close()

    def _take(self, clip: str, result: str | DeviceError, now: float) -> None:
        if isinstance(result, str):
            self._clips.add_transcript(clip, result)
            self._fault = ""
            return
        self._clips.put_off(clip)  # in case it was this one that killed it
        self._retry_at = now + RETRY
        if self._fault != str(result):
            self._fault = str(result)
            log.info("%s", result)

    def _work(self, clip: str, sound: Sound, lead_in: LeadIn | None) -> None:
        try:
            self._load()
            self._results.put((clip, self.transcriber.transcribe(sound, lead_in)))
        except DeviceError as error:
            self._results.put((clip, error))

    def _load(self) -> None:
        try:
            self.transcriber.check()
        except DeviceError:
            self.transcriber.open()
