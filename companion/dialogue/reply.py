"""What came of something that the table did, and what the companion says back."""

from dataclasses import dataclass
from enum import Flag, auto


class Effect(Flag):
    NONE = 0
    REFUSED = auto()
    CHANGED = auto()  # the game's state
    ROLLED = auto()  # for the game, with real dice or virtual ones
    RATTLED = auto()  # the reply opens with the sound of dice
    TOLD_A_SECRET = auto()  # aloud, for want of an earpiece


@dataclass(frozen=True)
class Prompt:
    """Words that are worth saying only while the table still owes an answer or a throw."""

    text: str
    awaits: str  # as in `Conversation.awaited`


@dataclass(frozen=True)
class Reply:
    news: str = ""
    owed_to: int | None = None  # a button whose player must hear this, whoever interrupts
    prompt: Prompt | None = None  # said after the news
    effect: Effect = Effect.NONE
    secret: str = ""  # for the earpiece alone, and no part of its `text`

    def __bool__(self) -> bool:
        return bool(self.text or self.secret)

    @property
    def text(self) -> str:
        return f"{self.news} {self.prompt.text if self.prompt else ''}".strip()

    def followed_by(self, more: "Reply | str") -> "Reply":
        """Only the words that a reply ends with can be its prompt."""
        more = Reply(more) if isinstance(more, str) else more
        news = f"{self.text} {more.news}".strip() if more.text else self.news
        owed_to = more.owed_to if self.owed_to is None else self.owed_to
        prompt, secret = (more if more.text else self).prompt, f"{self.secret} {more.secret}"
        return Reply(news, owed_to, prompt, self.effect | more.effect, secret.strip())


def asking_for(awaited: str, advice: str = "", owed_to: int | None = None) -> Reply:
    """A reply that only puts a question or asks for a throw, with any advice on how to answer."""
    return Reply("", owed_to, Prompt(f"{awaited} {advice}".strip(), awaited))


def fault(text: str) -> Reply:
    """Faults are reported only once, so they are owed to no one button and outlast them all."""
    return Reply(text, owed_to=0)
