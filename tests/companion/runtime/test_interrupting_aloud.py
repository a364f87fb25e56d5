"""The running daemon, with its speaker fed back into its microphone after an untold delay."""

import subprocess

from tests.support.bench import card
from tests.support.program import THREE_PLAYERS, Playing
from tests.support.sound_card import wait_until
from tests.support.speech import say

__all__ = ["card"]


def test_it_is_interrupted_by_voice(card, tmp_path):
    (settings := tmp_path / "settings.toml").write_text("data_dir = '.'\nbuttons.pins = []")
    card.loop_back(0.2)
    with Playing("--config", settings, *THREE_PLAYERS, stdin=subprocess.PIPE) as daemon:
        with card.record() as speaker:
            daemon.type("teach me\nwhere are we\nwhat can I say")
            wait_until(lambda: speaker.sound.trimmed().seconds > 1)
            card.speak(say("companion, stop", "rms"))
            speaker.wait_for_quiet(0.6)
        unsaid = " ".join(daemon.said[-3:]).split()
        assert speaker.sound.trimmed().seconds < len(unsaid) / 185 * 60 / 2
