"""How the rules say no."""

from enum import Enum


class Refusal(Exception):
    """The action is against the rules, and nothing has changed.

    Each game has its own enum of reasons. The details are whatever is needed to explain it.
    """

    def __init__(self, reason: Enum, **details: int | str) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details
