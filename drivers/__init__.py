"""The hardware: one small protocol a device, with its real adapter and its mock."""

import os

# ONNX Runtime reads this as it is imported, and otherwise keeps a device id and reports its use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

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
