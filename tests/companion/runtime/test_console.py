import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.checkout import ROOT
from tests.support.sitting import model
from tests.support.speech import say


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/tap", "The button must be a number from 1 to 9."),
        ("/tap 10", "The button must be a number from 1 to 9."),
        ("/tap 1 -1", "The number of taps must be a number from 1 to 60."),
        ("/wait soon", "The wait must be a number of seconds"),
        ("/unplug moon", "Only the mic, the speaker, the earpiece and the reader have plugs."),
        ("/dance", "I don't know that line"),
        ("/audio", "Give the name of an audio file"),
        (f"/audio {ROOT}/LICENSE", "LICENSE"),
        (f"/hold 1 /audio {ROOT}/missing.wav", "missing.wav"),
    ],
)
def test_a_bad_line_gets_one_sentence_and_changes_nothing(sit, line, cause):
    table = sit(model=model())
    before = table.game
    (reply,) = table.replies(line)
    assert (cause in reply, table.game) == (True, before)


def test_audio_needs_a_model_and_nothing_else_does(sit, tmp_path):
    (wav := tmp_path / "next.wav").write_bytes(say("next scene").as_wav())
    table = sit()
    assert "model" in table(f"/audio {wav}")
    assert table("next scene").startswith("Abel's introduction.")


def test_a_held_button_speaks_as_its_player(sit, tmp_path):
    (wav := tmp_path / "fact.wav").write_bytes(say("new character", "rms").as_wav())
    table = sit(model=model())
    table("skip introductions", "next scene", "next scene")
    assert table(f"/hold 3 /audio {wav}").startswith("Carl spends two on a new character")


def test_any_line_at_all_is_answered_or_ignored(sit):
    table = sit()
    starts = ["", "/tap ", "/hold 1 ", "/dice ", "/wait ", "/audio ", "roll challenge ", "call me "]

    @settings(max_examples=400)
    @given(st.sampled_from(starts), st.text() | st.text("0123456789²٣ -+.,against", max_size=30))
    def take(start, text):
        assert all(table.replies(start + text))

    take()
