"""A volume or a speed that is given outright."""

import pytest


@pytest.mark.parametrize(
    ("line", "volume", "words_a_minute"),
    [
        ("volume to maximum", 1.0, 185),
        ("half volume", 0.5, 185),
        ("set the volume to two", 0.2, 185),
        ("volume thirty five percent", 0.35, 185),
        ("volume zero", 0.7, 185),
        ("volume eleven", 0.7, 185),
        ("top speed", 0.7, 400),
        ("speed one", 0.7, 80),
        ("speed zero", 0.7, 185),
    ],
)
def test_a_level_within_range_is_remembered(sit, line, volume, words_a_minute):
    table = sit()
    table(line)
    table.restart()
    preferences = table.daemon.box.preferences
    assert (preferences.volume, preferences.words_a_minute) == (volume, words_a_minute)
