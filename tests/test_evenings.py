from pathlib import Path

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import PHRASED
from companion.phrases.phrasebook import Phrasebook
from tests.support.evening import played

EVENINGS = sorted(Path(__file__).with_name("evenings").glob("*.txt"))


def test_the_evenings_go_as_their_transcripts_say_and_have_every_phrase(tmp_path, mocker):
    matches = mocker.spy(Phrasebook, "match")
    openings = mocker.spy(Phrasebook, "match_opening")
    for path in EVENINGS:
        script = path.read_text("utf-8")
        assert played(script, tmp_path / path.stem) == script, path.name
    said = {match.pattern.phrase for match in matches.spy_return_list if match}
    said |= {found[0].pattern.phrase for found in openings.spy_return_list if found}
    phrases = {phrase for game in PHRASED for phrase in focus_for(game, []).phrasebook.phrases}
    assert sorted(phrase.example for phrase in phrases - said) == []
