"""`companion doctor`: checks each part of the box, and gives the remedy for each fault."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from companion.problem import Problem
from companion.settings import Settings, load_settings, settings_file
from companion.subcommands.doctor import files, hearing
from companion.subcommands.doctor.hardware import Hardware
from drivers.device import DeviceError

__all__ = ["doctor", "doctor_at_play"]


def doctor(config: Path | None, data_dir: Path | None, *, attended: bool | None = None) -> bool:
    """Print a line for each part, and return whether all is well.

    Somebody who is attending, by default anybody at a terminal, is asked to speak and to press
    the buttons.
    """
    if attended is None:
        attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    report = _Report()
    settings = _settings(config, report)
    folder = data_dir or settings.data_dir
    running = files.in_use(folder)
    if running:
        report.say("The companion is running, so it may be holding the devices.")
    _check_files(report, settings, folder)
    report.check("Model", partial(files.check_model, settings))
    report.check("Transcriber", partial(files.check_transcriber, settings))

    hardware = Hardware(settings.model_copy(update={"data_dir": folder}), attended, report.say)
    report.check("Voice", hardware.voice)
    held = " The running companion may have it; stop that and check again." if running else ""
    report.check("Speaker", hardware.speaker, held)
    report.check("Earpiece", hardware.earpiece, held)
    report.check("Microphone", hardware.microphone, held)
    report.check("Interrupting", partial(hearing.check_echo, settings))
    report.check("Speed", partial(hearing.check_speed, settings, folder))
    report.check("Buttons", hardware.buttons, held)
    for name, check in hardware.each_button():
        report.check(name, check)
    report.check("Dice reader", hardware.reader, held)
    return report.conclude()


def doctor_at_play(settings: Settings, faults: Mapping[str, str | None]) -> bool:
    """For the daemon, which has the devices open, and knows their `faults` without trying them."""
    report = _Report()
    report.say("The companion was playing, so its devices are as it found them.")
    _check_files(report, settings, settings.data_dir)
    report.check("Speed", partial(hearing.check_kept_up, settings.data_dir))
    for device, fault in sorted(faults.items()):
        if fault:
            report.fault(device.capitalize(), fault)
        else:
            report.say(f"{device.capitalize()}: fine.")
    return report.conclude()


class _Report:
    """Plain words with the verdict first, as colours and ticks are lost on a screen reader."""

    def __init__(self) -> None:
        self.faulty: list[str] = []

    def say(self, line: str) -> None:
        print(line, flush=True)

    def check(self, part: str, check: Callable[[], str], hint: str = "") -> None:
        try:
            self.say(f"{part}: {check()}")
        except (Problem, DeviceError) as fault:
            self.fault(part, f"{fault}{hint}")
        except OSError as error:
            self.fault(part, f"{error.strerror or error}.")

    def fault(self, part: str, remedy: str) -> None:
        self.faulty.append(part.lower())
        self.say(f"{part}: fault. {remedy}")

    def conclude(self) -> bool:
        self.say(f"To put right: {', '.join(self.faulty)}." if self.faulty else "All is well.")
        return not self.faulty


def _check_files(report: _Report, settings: Settings, folder: Path) -> None:
    report.check("Data folder", partial(files.check_data_folder, folder))
    report.check("Backups", partial(files.check_backups, folder))
    report.check("Clips", partial(files.check_clips, folder))
    report.check("Shelf", partial(files.check_shelf, folder))
    if settings.table_file:
        report.check("Table file", partial(files.check_table_file, settings.table_file))


def _settings(config: Path | None, report: _Report) -> Settings:
    try:
        settings = load_settings(config)
    except Problem as problem:
        report.fault("Settings", f"{problem} The other checks use the defaults.")
        return load_settings(Path(os.devnull))  # an empty file, so COMPANION_MODEL still counts
    path = settings_file(config)
    source = f"They are in {path}." if path.exists() else f"With no {path}, the defaults apply."
    report.say(f"Settings: fine. {source}")
    return settings
