from pathlib import Path

import pytest

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import PHRASED
from companion.phrases.phrasebook import Phrasebook
from tests.support.evening import played

EVENINGS = sorted(Path(__file__).with_name("evenings").glob("*.txt"))


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: path.stem)
def test_an_evening_goes_as_its_transcript_says(path, tmp_path):
    script = path.read_text("utf-8")
    assert played(script, tmp_path) == script


def test_every_phrase_is_said_in_some_evening(tmp_path, mocker):
    matches = mocker.spy(Phrasebook, "match")
    openings = mocker.spy(Phrasebook, "match_opening")
    for path in EVENINGS:
        played(path.read_text("utf-8"), tmp_path / path.stem)
    said = {match.pattern.phrase for match in matches.spy_return_list if match}
    said |= {found[0].pattern.phrase for found in openings.spy_return_list if found}
    phrases = {phrase for game in PHRASED for phrase in focus_for(game, []).phrasebook.phrases}
    assert sorted(phrase.example for phrase in phrases - said) == []
