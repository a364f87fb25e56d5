"""What the table has asked of the voice. It is remembered across games and restarts."""

from dataclasses import dataclass

from companion.settings import VoiceSettings
from companion.store import BOX, Store


@dataclass(frozen=True)
class Preferences:
    volume: float
    words_a_minute: int
    brief: bool = False

    @classmethod
    def recall(cls, store: Store, voice: VoiceSettings) -> "Preferences":
        notes = store.notes(BOX)
        return cls(
            float(notes.get("volume", voice.volume)),
            int(notes.get("words_a_minute", voice.words_a_minute)),
            notes.get("brief") == "True",
        )

    def remember(self, store: Store, since: "Preferences") -> None:
        """Only what has changed, so that the rest goes on following the settings file."""
        changed = {k: str(value) for k, value in vars(self).items() if value != vars(since)[k]}
        store.save(BOX, None, changed)
