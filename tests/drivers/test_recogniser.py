"""The adapter for Vosk, on the real model."""

import os
import shutil
from pathlib import Path

import pytest

from drivers import model_checks
from drivers.device import DeviceError
from drivers.recogniser import VoskRecogniser
from drivers.sound import Sound
from tests.support.hearing import recogniser, scene

GRAMMAR = ["open the door", "open the drawer", "close the window"]


@pytest.fixture
def model(tmp_path):
    """A copy that may be damaged."""
    return Path(shutil.copytree(os.environ["COMPANION_MODEL"], tmp_path / "model"))


def test_it_knows_only_the_models_own_spellings():
    words = ["dice", "Dice", "storynite", "two words", "", "dice\0", "<eps>"]
    assert [word for word in words if recogniser().knows(word)] == ["dice"]


def test_it_reads_ordinary_english_from_the_model():
    usage = recogniser().usage
    assert next(iter(usage.words)) == "the"
    pairs = dict(usage.pairs())
    assert usage.words["the"] > pairs["of", "the"] > pairs["next", "week"]
    assert ("the", "of") not in list(pairs)[:1000]


def test_it_knows_how_likely_each_word_is_after_another():
    usage = recogniser().usage
    assert usage.chance("the") == usage.words["the"]
    assert usage.chance("week", after="next") > 10 * usage.chance("week")
    assert usage.chance("week", after="he") < usage.chance("week")
    assert 0 < usage.chance("subterfuge", after="he") < usage.chance("week", after="he")


def test_it_explains_the_part_of_a_score_that_is_the_grammars():
    sound = scene(0.5, "close the window", 0.4)

    def best(grammar):
        decoder = recogniser().decoder(grammar, explain=True)
        decoder.feed(sound)
        return decoder.finish()[0]

    likely, unlikely = best(GRAMMAR * 30), best(GRAMMAR + GRAMMAR[:2] * 30)
    assert likely.score - unlikely.score > 3
    # Vosk takes a tenth off its grammar's part.
    assert likely.score - unlikely.score == pytest.approx(
        0.9 * (likely.expected - unlikely.expected), abs=0.3
    )


@pytest.mark.parametrize("adapted", [False, True])
def test_each_utterance_is_timed_from_its_own_start(adapted):
    decoder = recogniser().decoder(GRAMMAR)
    for pause, text in ((0.5, "close the window"), (1.2, "open the door")):
        sound = scene(pause, text, 0.4)
        if adapted:
            decoder.adapt(sound)
        decoder.feed(sound)
        best, *others = decoder.finish()
        assert [word.text for word in best.words] == text.split()
        assert best.words[0].start == pytest.approx(pause, abs=0.1)
        assert best.words[-1].end == pytest.approx(Sound(sound).seconds - 0.4, abs=0.15)
        assert all(other.score <= best.score for other in others)


def test_the_words_so_far_come_before_the_end_and_no_sound_has_none():
    decoder = recogniser().decoder(GRAMMAR)
    assert [guess.words for guess in decoder.finish()] == [()]
    decoder.feed(scene(0.3, "close the window", 1.0))
    assert decoder.so_far() == ("close", "the", "window")


def test_loading_leaves_the_models_folder_as_it_was(model):
    def contents():
        return {path: path.read_bytes() for path in model.rglob("*") if path.is_file()}

    before = contents()
    VoskRecogniser(model)
    assert contents() == before


@pytest.mark.parametrize(
    "name", ["am/final.mdl", "graph/Gr.fst", "graph/HCLr.fst", "ivector/final.ie"]
)
@pytest.mark.parametrize("fault", ["lacks", "damaged"])
def test_a_broken_model_is_refused_without_any_other_output(model, name, fault, capfd):
    if fault == "lacks":
        (model / name).unlink()
    else:
        os.truncate(model / name, (model / name).stat().st_size // 2)
    with pytest.raises(DeviceError, match=fault):
        VoskRecogniser(model)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("ivector/splice.conf", lambda data: data[: len(data) // 2]),
        ("graph/disambig_tid.int", lambda data: data[: len(data) // 2]),
        ("graph/disambig_tid.int", lambda data: data.removesuffix(b"10031\n")),
        ("graph/phones/word_boundary.int", lambda data: data.removesuffix(b"166 singleton\n")),
        ("ivector/final.mat", lambda data: data[:9_000] + bytes(512) + data[9_512:]),
        ("graph/HCLr.fst", lambda data: data[:9_000_000] + bytes(512) + data[9_000_512:]),
    ],
)
def test_damage_that_kaldi_would_miss_or_crash_on_is_refused(model, name, spoil, capfd):
    (model / name).write_bytes(spoil((model / name).read_bytes()))
    with pytest.raises(DeviceError, match="damaged"):
        VoskRecogniser(model)
    assert capfd.readouterr() == ("", "")


def test_the_usual_model_is_never_tried_and_another_only_once(model, tmp_path, mocker):
    trials = mocker.spy(model_checks, "Child")
    VoskRecogniser(model, tmp_path / "proven")
    assert trials.call_count == 0
    with (model / "conf/model.conf").open("a") as options:
        options.write("--min-active=100\n")
    for _ in range(2):
        assert VoskRecogniser(model, tmp_path / "proven").knows("dice")
    assert trials.call_count == 1
