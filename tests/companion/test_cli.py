import json
import re

import pytest

from companion.cli import main
from tests.support.checkout import ROOT
from tests.support.program import THREE_PLAYERS, companion, json_lines, status
from tests.support.speech import say


def mock(typed, *flags):
    return json_lines(companion("play", "--mock", "--json", *flags, typed=typed))


def test_the_mock_daemon_is_driven_by_lines_and_ends_with_them(tmp_path):
    (wav := tmp_path / "roll.wav").write_bytes(say("roll challenge, four against three").as_wav())
    typed = f"# a comment\r\n\r\nCompanion, SET Beth to 0 story dice!\r\n/audio {wav}\n/status"
    lines = mock(typed, *THREE_PLAYERS, "--data-dir", tmp_path)
    assert [next(iter(line)) for line in lines] == ["said", "ready", "said", "said", "status"]
    assert lines[-1]["status"] == status(tmp_path)
    assert list(map(len, status(tmp_path)["last_roll"]["sides"])) == [4, 3]


def test_a_seed_makes_the_dice_repeatable_and_no_game_is_kept_without_a_folder(tmp_path):
    def thrown(*flags):
        typed = "roll challenge, 30 against 30\n/status"
        done = companion("play", "--mock", "--json", *flags, typed=typed, XDG_DATA_HOME=str(home))
        return json_lines(done)[-1]["status"]["last_roll"]

    home = tmp_path / "home"
    assert thrown("--seed", 7) == thrown("--seed", 7) != thrown()
    assert not home.exists()


def test_players_start_a_new_game_and_otherwise_it_resumes(tmp_path):
    assert status(tmp_path) == {"game": None, "players": [], "last_roll": None}
    folder = ("--data-dir", tmp_path)
    mock("Beth takes three damage", "--game", "storynite", "--players", "Abel,Beth", *folder)
    mock("Beth takes one damage", *folder)
    assert [player["health"] for player in status(tmp_path)["players"]] == [10, 6]
    mock("", *THREE_PLAYERS, *folder)
    games = json_lines(companion("games", "--json", *folder))
    assert [(game["game"], game["current"]) for game in games] == [
        ("storynite", False),
        ("chance-encounters", True),
    ]
    assert "Health six of ten" in companion("export", 1, *folder).stdout
    companion("export", "-o", tmp_path / "evening.JSON", *folder)
    assert json.loads((tmp_path / "evening.JSON").read_text())["game"] == "chance-encounters"


def test_bytes_that_are_no_text_and_an_endless_line_are_refused():
    said = [line.get("said") for line in mock(b"\xff\xfe\x00\n" + b"a" * 3_000_000 + b"\nundo")]
    assert said[2:] == [
        "I didn't get that. Ask: what can I say.",
        "That line is over the limit of 1000 characters.",
        "There is nothing to undo in this game.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --mock --players Abel,abel", "Two players would answer to abel"),
        ("play --mock --players A,B,C,D,E,F,G,H,I", "seats for 8 players, not 9"),
        ("play --mock --players Abel,,Carl", "Player 2 needs a name"),
        ("play --mock --config missing.toml", "I can't read missing.toml"),
        ("play --mock --data-dir LICENSE", "it is not a folder"),
        ("play --mock --game quick-start --table examples/storynite.toml", "for storynite"),
        ("export 4 --data-dir docs", "There is no saved game 4."),
        ("card -o LICENSE/card.html", "I can't write LICENSE/card.html"),
        ("check LICENSE", "LICENSE, line 1"),
    ],
)
def test_a_bad_argument_gets_one_sentence(arguments, cause, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    with pytest.raises(SystemExit, match=r"^1$"):
        main(arguments.split())
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_check_reports_the_names_that_the_recogniser_does_not_know(tmp_path):
    (file := tmp_path / "table.toml").write_text(
        'player = ["Abel", "Legolas", "Иван", { name = "Thorin", sounds_like = "tore in" }]'
    )
    done = companion("check", file)
    assert (done.returncode, re.findall(r"does not know (\w+)", done.stdout)) == (1, ["Иван"])


@pytest.mark.parametrize(
    "example", [*ROOT.glob("examples/*.toml"), *ROOT.glob("companion/games/storynite/the_*.toml")]
)
def test_the_example_table_files_pass_the_check(example):
    assert companion("check", example).stdout.endswith("The recogniser knows every name.\n")


def test_the_demo_plays_a_scene_with_no_speaker_and_keeps_no_game(tmp_path):
    (config := tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    done = companion("demo", "--data-dir", tmp_path / "games", ALSA_CONFIG_PATH=str(config))
    assert 'Abel says: "roll challenge"\n    ' in done.stdout
    assert (done.returncode, done.stdout.count("side wins")) == (0, 1)
    assert not (tmp_path / "games").exists()
