"""Compresses the clips in the background, which is most of what an export would have to do."""

from concurrent.futures import Future, ThreadPoolExecutor

from companion.store.clips import Clips

FIRST_AFTER = 60.0  # seconds from starting, when the box has much else to do
REST = 5.0  # seconds between clips, so that an old campaign's do not take CPU from hearing


class Packer:
    """Only the thread that tends it touches the clips. Its own thread has nothing but a sound."""

    def __init__(self, clips: Clips) -> None:
        self._clips = clips
        self._worker = ThreadPoolExecutor(1)
        self._work: tuple[str, Future[bytes]] | None = None
        self._next_at: float | None = None

    def tend(self, now: float) -> None:
        """Never blocks."""
        if self._next_at is None:
            self._next_at = now + FIRST_AFTER
        if self._work and self._work[1].done():
            (clip, packed), self._work, self._next_at = self._work, None, now + REST
            self._clips.add_opus(clip, packed.result())
        elif not self._work and now >= self._next_at and (due := self._clips.next_to_pack()):
            self._work = due[0], self._worker.submit(due[1].as_opus)

    def close(self) -> None:
        self._worker.shutdown()
