import errno

import numpy as np
import pytest

from companion.problem import Problem
from companion.settings import DEFAULT_PINS, Settings
from companion.store import Store
from companion.subcommands.doctor import doctor, files, hardware, hearing
from companion.subcommands.doctor.hardware import Hardware, level
from drivers.transcriber import MockTranscriber, MoonshineTranscriber
from tests.support.sitting import transcriber
from tests.support.speech import say


@pytest.fixture(autouse=True)
def brisk(monkeypatch, tmp_path):
    (no_cards := tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(no_cards))  # never this machine's own
    monkeypatch.setattr(files, "MoonshineTranscriber", lambda _: MockTranscriber())
    monkeypatch.setattr(hardware, "SENTENCE", "Hello.")
    monkeypatch.setattr(hearing, "SENTENCE", "Hello.")
    monkeypatch.setattr(hearing, "MOST_OF_A_CORE", np.inf)  # a busy machine must not fail a test
    monkeypatch.setattr(hardware, "ROOM_SECONDS", 0.1)
    monkeypatch.setattr(hardware, "PRESS_SECONDS", 0.5)
    monkeypatch.setattr(hardware, "RELEASE_SECONDS", 0.3)
    monkeypatch.setattr(hardware, "SPEAK_SECONDS", 0.5)


@pytest.fixture
def examine(tmp_path, capsys):
    """Runs the doctor with nobody there, and gives each part's line."""

    def run(settings="", folder=tmp_path / "games"):
        (config := tmp_path / "settings.toml").write_text(settings)
        well = doctor(config, folder)
        printed = capsys.readouterr()
        assert printed.err == ""
        assert printed.out.replace("\n", "").isprintable(), "a screen reader gets plain lines"
        assert well == (": fault." not in printed.out) == printed.out.endswith("All is well.\n")
        return dict(line.partition(": ")[::2] for line in printed.out.splitlines())

    return run


def attending(act, **settings):
    """The hardware checks, with somebody who does `act` when asked to do something."""

    def on_line(line):
        if not line.startswith("That was"):
            act()

    return Hardware(Settings(**settings), True, on_line)


def test_a_whole_box_is_well_and_is_left_as_it_was(card, chip, cable, examine, tmp_path):
    with card.record() as recording:
        lines = examine(f"[reader]\nport = '{cable.port}'")
        recording.wait_for_sound()
    assert "All is well." in lines
    for part in ("Settings", "Data folder", "Model", "Voice", "Speaker", "Microphone", "Buttons"):
        assert lines[part].startswith("fine")
    assert "listen" in lines["Interrupting"] and lines["Speed"].startswith("fine. Hearing")
    assert cable.port in lines["Dice reader"]
    assert "blue, on GPIO 27" in lines["Button 2"]
    assert not (tmp_path / "games").exists()
    assert not chip.opened


def test_with_nothing_there_each_part_gets_its_remedy(examine, monkeypatch, tmp_path, chip):
    monkeypatch.setenv("COMPANION_MODEL", str(tmp_path / "absent"))
    (tmp_path / "file").touch()
    settings = f"buttons.chip = 9\nreader.port = '{tmp_path}/absent'\nvoice.name = 'Gandalf'\n"
    lines = examine(settings + "speaker.name = 'jabra'", tmp_path / "file")
    assert "companion fetch" in lines["Model"]
    assert "not a folder" in lines["Data folder"]
    assert "no voice called Gandalf" in lines["Voice"]
    assert "no speaker called jabra" in lines["Speaker"]
    assert "chip setting" in lines["Buttons"]
    assert "plug it in" in lines["Dice reader"]
    assert lines["To put right"].startswith("data folder, model, voice, speaker")


def test_a_wrong_setting_is_named_and_the_rest_is_still_checked(examine, chip):
    lines = examine("\nwake_wrod = 'friend'")
    assert "line 2" in lines["Settings"] and "did you mean wake_word" in lines["Settings"]
    assert lines["Model"].startswith("fine")


def test_a_wake_word_that_the_model_lacks_and_a_missing_piper_voice_are_faults(examine, chip):
    lines = examine("wake_word = 'hey legolas'\n[voice]\nengine = 'piper'\nname = 'absent.onnx'")
    assert 'fault. It does not know "legolas"' in lines["Model"]
    assert "fault. The Piper voice is missing" in lines["Voice"]


def test_a_running_daemon_is_named_as_the_likely_cause(examine, tmp_path, chip):
    chip.taken.update(DEFAULT_PINS)
    with Store.open(tmp_path / "games", print):
        lines = examine()
    assert "running companion may have it" in lines["Buttons"]
    assert lines["Data folder"].startswith("fine")
    assert "running" not in examine()["Buttons"]


def test_a_damaged_database_is_reported_and_not_touched(examine, tmp_path, chip):
    (database := tmp_path / "games.db").write_bytes(b"rubbish" * 1_000)
    assert "damaged" in examine(folder=tmp_path)["Data folder"]
    assert database.read_bytes() == b"rubbish" * 1_000


def test_backups_that_cannot_be_written_are_a_fault(examine, tmp_path, chip):
    (tmp_path / "backups").touch()
    assert "fault. I can't make backups" in examine(folder=tmp_path)["Backups"]


def test_the_settings_file_is_the_one_in_the_environment(tmp_path, monkeypatch, capsys, chip):
    (config := tmp_path / "box.toml").touch()
    monkeypatch.setenv("COMPANION_CONFIG", str(config))
    monkeypatch.setenv("COMPANION_MODEL", "m" * 300)
    doctor(None, tmp_path)
    printed = capsys.readouterr().out
    assert f"They are in {config}." in printed
    assert "File name too long" in printed


def test_a_read_only_disk_is_a_fault(examine, mocker, chip):
    mocker.patch("tempfile.TemporaryFile", side_effect=OSError(errno.EROFS, "Read-only"))
    assert "the disk is read-only" in examine()["Data folder"]


def test_a_wrong_microphone_name_lists_the_right_ones(card):
    checks = Hardware(Settings(microphone={"name": "yeti"}), False, print)
    with pytest.raises(Problem, match=r"no microphone called yeti.*I found: default"):
        checks.microphone()


@pytest.mark.parametrize(
    ("volume", "verdict"), [(1, "fine"), (0.004, "too quiet"), (30, "distorted")]
)
def test_the_meter_judges_somebody_speaking(card, capsys, volume, verdict):
    checks = attending(lambda: card.speak(say("roll challenge").at_volume(volume)))
    try:
        line = checks.microphone()
    except Problem as fault:
        line = str(fault)
    assert verdict in line
    assert "\rLevel" in capsys.readouterr().out


@pytest.mark.parametrize(("peak", "steps"), [(0, 0), (30, 0), (3_000, 7), (-32_768, 10)])
def test_the_level_runs_from_0_to_10(peak, steps):
    assert level(np.array([0, peak], np.int16)) == steps


def test_each_button_is_pressed_stuck_or_untouched(chip):
    chip.set(27, True)
    checks = attending(lambda: (chip.set(17, True), chip.set(17, False)))
    assert checks.buttons().startswith("fine")
    red, blue, green, *_ = (check for _, check in checks.each_button())
    assert red().startswith("fine")
    with pytest.raises(Problem, match="blue, on GPIO 27, and is stuck down"):
        blue()
    assert green().startswith("not pressed")


def test_a_stuck_button_is_found_with_nobody_there(chip, examine):
    chip.set(22, True)
    assert "stuck down" in examine()["Button 3"]


def test_a_pin_in_use_is_a_fault_of_its_own_button_only(chip):
    chip.taken.add(16)
    checks = Hardware(Settings(), False, print)
    assert checks.buttons().startswith("fine")
    *others, spare = (check for _, check in checks.each_button())
    assert all(check().startswith("not stuck") for check in others)
    with pytest.raises(Problem, match="pin 16 is in use"):
        spare()


def test_no_press_at_all_points_to_the_ground_wire(chip):
    with pytest.raises(Problem, match="ground wire"):
        attending(lambda: None).buttons()


def test_the_reader_is_tried_with_a_throw(cable):
    reader = {"port": cable.port}
    with pytest.raises(Problem, match=r"reader\.baud"):
        attending(lambda: cable.write(b"\xfe\x80\n"), reader=reader).reader()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hardware, "PRESS_SECONDS", 30)
        checks = attending(lambda: cable.write(b"3 5\n"), reader=reader)
        assert checks.reader() == "fine. It read 3, 5."


def test_a_table_file_in_the_settings_is_read(examine, tmp_path):
    (tmp_path / "table.toml").write_text('game = "storynite"')
    assert "is for StoryNite" in examine("table_file = 'table.toml'")["Table file"]
    assert examine("table_file = 'gone.toml'")["Table file"].startswith("fault. I can't read")


def test_the_transcriber_is_loaded_and_its_absence_is_a_fault(examine, monkeypatch):
    monkeypatch.setattr(files, "MoonshineTranscriber", MoonshineTranscriber)
    assert files.check_transcriber(Settings(transcriber=transcriber())).startswith("fine")
    assert "missing; run companion fetch" in examine()["Transcriber"]


def test_the_earpiece_is_tried_and_is_a_fault_when_it_has_gone(card, chip, examine):
    card.fit_earpiece()
    with card.record("earpiece") as recording:
        assert "It is usb_earpiece." in examine("earpiece.name = 'earpiece'")["Earpiece"]
        recording.wait_for_sound()
    card.unplug("earpiece")
    with pytest.raises(Problem, match="The earpiece won't open; plug it in"):
        attending(print, earpiece={"name": "earpiece"}).earpiece()
