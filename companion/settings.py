"""The settings file. Every setting has a default, so the file is never required."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import Field, StrictBool, field_validator

from companion.game_api.seats import COLOURS
from companion.games.catalogue import GAMES
from companion.phrases.vocabulary import example_of
from companion.prose import listed, plain
from companion.userfile import Misplaced, Section, UserPath, key_of, load

APP = "table-companion"
# BCM numbers, clear of the I2C, SPI, serial and I2S pins that sound cards and readers use.
DEFAULT_PINS = (17, 27, 22, 23, 24, 25, 5, 6, 16)
SLOWEST, FASTEST = 80, 400  # words a minute
QUIETEST = 0.1

Seconds = Annotated[float, Field(gt=0, le=60)]


class MicrophoneSettings(Section):
    name: str = ""


class SpeakerSettings(Section):
    name: str = ""


class VoiceSettings(Section):
    engine: Literal["pyttsx3", "piper"] = "pyttsx3"
    name: str = ""
    words_a_minute: int = Field(default=185, ge=SLOWEST, le=FASTEST)
    volume: float = Field(default=0.7, ge=QUIETEST, le=1)


class ButtonSettings(Section):
    pins: tuple[Annotated[int, Field(ge=2, le=27)], ...] = Field(
        default=DEFAULT_PINS, max_length=len(COLOURS) + 1
    )
    chip: int | None = Field(default=None, ge=0)
    stillness: Seconds = 0.6
    hold: Seconds = 0.5

    @field_validator("pins")
    @classmethod
    def _each_pin_once(cls, pins: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(pins)) < len(pins):
            raise ValueError("two buttons cannot share a pin")
        return pins


class ReaderSettings(Section):
    port: str = ""
    baud: int = Field(default=9600, ge=300, le=4_000_000)
    pattern: re.Pattern[str] | None = None
    pixels: StrictBool = False


class Settings(Section):
    model: UserPath | None = None
    transcriber: UserPath | None = None
    data_dir: UserPath = Field(default_factory=lambda: platformdirs.user_data_path(APP))
    table_file: UserPath | None = None
    wake_word: str = "companion"
    hands_free: str = "all"
    sensitivity: int = Field(default=3, ge=1, le=5)
    power_off: tuple[str, ...] = ()
    microphone: MicrophoneSettings = MicrophoneSettings()
    speaker: SpeakerSettings = SpeakerSettings()
    earpiece: SpeakerSettings = SpeakerSettings()
    voice: VoiceSettings = VoiceSettings()
    buttons: ButtonSettings = ButtonSettings()
    reader: ReaderSettings = ReaderSettings()
    house_rules: dict[str, StrictBool] = Field(default_factory=dict)
    echo_cancelling: StrictBool = True
    usb_sticks: StrictBool = True

    @field_validator("house_rules")
    @classmethod
    def _real_rules(cls, rules: dict[str, bool]) -> dict[str, bool]:
        known = [rule for game in GAMES.values() for rule in game.house_rules]
        for rule in rules:
            if key_of(rule) not in known:
                raise Misplaced(rule, f"there is no such house rule; use {listed(known, 'or')}")
        return {key_of(rule): on for rule, on in rules.items()}

    @field_validator("hands_free")
    @classmethod
    def _known_reach(cls, written: str) -> str:
        known = {key_of(reach): reach for reach in ("all", example_of("roll"), "none")}
        if key_of(written) not in known:
            raise ValueError(f"it should be {listed(map(repr, known.values()), 'or')}")
        return known[key_of(written)]

    @field_validator("wake_word")
    @classmethod
    def _sayable(cls, words: str) -> str:
        if not re.fullmatch(r"[a-z']+( [a-z']+){0,2}", words := plain(words).lower()):
            raise ValueError("it should be one to three plain English words")
        return words


def default_settings_file() -> Path:
    return platformdirs.user_config_path(APP) / "settings.toml"


def settings_file(config: Path | None) -> Path:
    """The one that `load_settings` reads, or would if it existed."""
    return config or Path(os.environ.get("COMPANION_CONFIG") or default_settings_file())


def load_settings(path: Path | None = None) -> Settings:
    """The settings in `path`, or in the usual place if there are any, or the defaults."""
    if path is None and (named := os.environ.get("COMPANION_CONFIG")):
        path = Path(named)
    if path is None and default_settings_file().exists():
        path = default_settings_file()
    settings = load(path, Settings) if path else Settings()
    for key in ("model", "transcriber"):
        if folder := os.environ.get(f"COMPANION_{key.upper()}"):
            settings = settings.model_copy(update={key: Path(folder)})
    return settings
