"""What the companion says back."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Reply:
    text: str = ""
    owed_to: int | None = None  # a button whose player must hear this, whoever interrupts
    rolled: bool = False  # virtual dice were thrown, so it opens with their rattle

    def __bool__(self) -> bool:
        return bool(self.text)

    def followed_by(self, text: str) -> "Reply":
        return replace(self, text=f"{self.text} {text}".strip())


def fault(text: str) -> Reply:
    """Faults are reported only once, so they are owed to no one button and outlast them all."""
    return Reply(text, owed_to=0)
