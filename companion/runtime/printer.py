"""What the daemon writes to standard output: plain lines, or one JSON object a line."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.export.status import Status, as_text


class Printer:
    def __init__(self, as_json: bool = False) -> None:
        self._as_json = as_json

    def said(self, text: str, transcripts: Sequence[str] = (), *, private: bool = False) -> None:
        """Plain lines may be sent to a log, so they have no `transcripts` of a reply's clips."""
        extras = {"machine_heard": list(transcripts), "private": private}
        data = {"said": text} | {key: value for key, value in extras.items() if value}
        self._print(data, f"[earpiece] {text}" if private else text)

    def notice(self, text: str) -> None:
        """For whoever is at the keyboard; it is not spoken."""
        self._print({"notice": text}, f"({text})")

    def status(self, status: Status) -> None:
        self._print({"status": status}, as_text(status))

    def ready(self) -> None:
        self._print({"ready": True}, None)

    def _print(self, data: dict[str, Any], text: str | None) -> None:
        if line := json.dumps(data) if self._as_json else text:
            with suppress(OSError):  # nobody is reading; the table can still hear
                print(line, flush=True)
