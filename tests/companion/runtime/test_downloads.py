import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from companion.problem import Problem
from companion.runtime import downloads, mirrors
from companion.runtime.downloads import fetch, model_folder, piper_voice_file, transcriber_folder
from companion.runtime.mirrors import Download
from companion.settings import Settings, VoiceSettings
from tests.support.saved_games import full_disk

PIPER = Settings(voice=VoiceSettings(engine="piper"))
VOICE = downloads.DEFAULT_VOICE


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


class Mirror(BaseHTTPRequestHandler):
    """Serves /MANNER/FILE."""

    def do_GET(self):
        self.server.asked.append(self.path)
        _, mood, name = self.path.split("/")
        data = self.server.files[name]
        if mood == "silent":
            self.server.finished.wait()
        elif mood == "missing":
            self.send_error(404)
        elif mood == "babbling":
            self.wfile.write(b"not HTTP\r\n")
        elif mood == "breaking":  # four bytes at a time
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(206 if start else 200)
            self.end_headers()
            self.wfile.write(data[start : start + 4])
        else:
            self.send_response(200)
            self.end_headers()
            spoilt = {"altered": data[::-1], "short": data[:9], "long": data * 2}
            self.wfile.write(spoilt.get(mood, data))

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Mirror)
        self.asked, self.files, self.finished = [], {}, threading.Event()

    def offer(self, name, data, moods=("good",)):
        self.files[name] = data
        mirrors = tuple(f"http://127.0.0.1:{self.server_port}/{mood}" for mood in moods)
        return Download(name, len(data), hashlib.sha256(data).hexdigest(), mirrors)

    def offer_model(self, *moods, files=None):
        data = zipped(files or {"small/am/final.mdl": "weights"})
        downloads.MODEL = self.offer("small.zip", data, moods)


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """Replaces every real address with one of its own."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    with Server() as server:
        voice = (server.offer(f"{VOICE}.onnx", b"voice"), server.offer(f"{VOICE}.onnx.json", b"{}"))
        monkeypatch.setattr(downloads, "VOICES", {VOICE: voice})
        monkeypatch.setattr(downloads, "MODEL", None)
        monkeypatch.setattr(downloads, "TRANSCRIBER", ())
        server.offer_model("good")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.finished.set()
        server.shutdown()


def weights():
    return (model_folder(Settings()) / "am" / "final.mdl").read_text()


def left_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if path.suffix not in (".lock", ".part")]


def test_the_model_is_fetched_once_with_progress_on_standard_error(server, tmp_path, capsys):
    fetch(Settings())
    fetch(Settings())
    assert (weights(), server.asked) == ("weights", ["/good/small.zip"])
    assert len(left_in(tmp_path)) == 1
    printed = capsys.readouterr()
    assert (printed.out, "100%" in printed.err) == ("", True)


def test_a_named_model_is_never_fetched(server, tmp_path):
    settings = Settings(model=tmp_path / "absent")
    fetch(settings)
    assert (model_folder(settings), server.asked) == (tmp_path / "absent", [])


def test_each_mirror_is_tried_in_turn(server):
    server.offer_model("missing", "babbling", "altered", "short", "long", "good")
    fetch(Settings())
    assert weights() == "weights"


@pytest.mark.parametrize(
    ("mood", "cause"),
    [
        ("missing", "Not Found"),
        ("altered", "checksum"),
        ("short", "cut short"),
        ("long", "too long"),
        ("silent", "timed out"),
    ],
)
def test_a_failure_leaves_no_model_and_says_how_to_get_it_by_hand(
    server, tmp_path, monkeypatch, mood, cause
):
    if mood == "silent":
        monkeypatch.setattr(mirrors, "SILENCE_SECONDS", 0.1)
    server.offer_model(mood)
    with pytest.raises(Problem, match=f"{cause}.*Download http.*small.zip and unzip it in"):
        fetch(Settings())
    assert left_in(tmp_path) == []


def test_a_full_disk_is_not_blamed_on_the_mirror(server, tmp_path, capsys):
    server.offer_model("good", "good")
    with pytest.raises(Problem, match=r"\(File too large\)"), full_disk(10):
        fetch(Settings())
    assert (len(server.asked), left_in(tmp_path)) == (1, [])


@pytest.mark.parametrize("name", ["../../stray", "other/final.mdl"])
def test_an_archive_that_is_not_the_model_s_folder_is_refused(server, tmp_path, name):
    server.offer_model("good", files={name: "text"})
    with pytest.raises(Problem, match="couldn't fetch"):
        fetch(Settings())
    assert left_in(tmp_path) == []


def test_what_an_interrupted_fetch_left_is_cleared_away(tmp_path):
    model_folder(Settings()).mkdir(parents=True)
    (stale := downloads.downloads_folder() / "unfinished" / "small").mkdir(parents=True)
    (stale / "half").touch()
    fetch(Settings())
    assert [path.name for path in left_in(tmp_path)] == ["final.mdl"]


def test_the_voice_is_fetched_for_piper_and_again_only_if_cut_short(server):
    fetch(PIPER)
    fetch(PIPER)
    assert len(server.asked) == 3
    piper_voice_file(PIPER).write_bytes(b"vo")
    fetch(PIPER)
    assert piper_voice_file(PIPER).read_bytes() == b"voice"
    assert Path(f"{piper_voice_file(PIPER)}.json").read_text() == "{}"


def test_the_voice_is_fetched_even_if_the_model_cannot_be(server):
    server.offer_model("missing")
    with pytest.raises(Problem, match="speech model"):
        fetch(PIPER)
    assert piper_voice_file(PIPER).exists()


def test_a_voice_of_your_own_is_used_where_it_is(server, tmp_path):
    (mine := tmp_path / "mine.onnx").touch()
    settings = Settings(model=tmp_path, voice=VoiceSettings(engine="piper", name=str(mine)))
    fetch(settings)
    assert (piper_voice_file(settings), server.asked) == (mine, [])


@pytest.mark.parametrize("name", ["bob", "~nobody-here/absent.onnx", "x" * 999, "nul\0"])
def test_an_unknown_voice_is_answered_with_the_known_ones(name):
    with pytest.raises(Problem, match=f"should be {VOICE} or the path"):
        fetch(Settings(voice=VoiceSettings(engine="piper", name=name)))


def test_the_transcriber_is_fetched_beside_a_named_model_and_again_if_damaged(server, tmp_path):
    downloads.TRANSCRIBER = (server.offer("encoder", b"weights"),)
    fetch(Settings(model=tmp_path, transcriber=tmp_path))
    assert server.asked == []
    file = transcriber_folder(settings := Settings(model=tmp_path)) / "encoder"
    fetch(settings)
    fetch(settings)
    file.write_bytes(b"weigHts")
    fetch(settings)
    assert (file.read_bytes(), server.asked) == (b"weights", ["/good/encoder"] * 2)


def test_a_broken_download_goes_on_from_where_it_stopped(server, tmp_path):
    downloads.TRANSCRIBER = (server.offer("encoder", b"weights", ["breaking"]),)
    file = transcriber_folder(settings := Settings(model=tmp_path)) / "encoder"
    with pytest.raises(Problem, match=r"transcriber.*cut short"):
        fetch(settings)
    assert not file.exists()
    fetch(settings)
    assert {path.name: path.read_bytes() for path in file.parent.iterdir()} == {
        "encoder": b"weights"
    }


@pytest.mark.parametrize("part", [b"wei", b"bad", b"weights", b"far too long"])
def test_whatever_was_left_a_mirror_that_cannot_resume_will_do(server, tmp_path, part):
    (tmp_path / "encoder.part").write_bytes(part)
    assert mirrors.get(server.offer("encoder", b"weights"), tmp_path).read_bytes() == b"weights"
