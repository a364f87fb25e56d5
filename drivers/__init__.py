"""The hardware: one small protocol a device, with its real adapter and its mock."""

__all__ = [
    "buttons",
    "child",
    "device",
    "dice_reader",
    "microphone",
    "recogniser",
    "sound",
    "speaker",
    "voice",
]
