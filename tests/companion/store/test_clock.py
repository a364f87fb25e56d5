"""A date is given only if something has vouched for the clock."""

import json
import re
import time
from datetime import datetime

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store import clock

DATE = re.compile(r"\d{4}-\d\d-\d\d")


@pytest.fixture(autouse=True)
def an_offline_pi(monkeypatch, tmp_path):
    monkeypatch.setattr(clock, "SET_BY_THE_NETWORK", tmp_path / "synchronized")
    monkeypatch.setattr(clock, "HARDWARE_CLOCK", tmp_path / "since_epoch")


def test_a_clock_is_trusted_once_the_network_has_set_it():
    assert clock.trusted_now() == ""
    clock.SET_BY_THE_NETWORK.touch()
    assert datetime.fromisoformat(clock.trusted_now()).tzinfo


def test_a_hardware_clock_counts_only_if_it_has_kept_time():
    clock.HARDWARE_CLOCK.write_text("47\n")
    assert clock.trusted_now() == ""
    clock.HARDWARE_CLOCK.write_text(f"{time.time():.0f}\n")
    assert DATE.match(clock.trusted_now())


@pytest.mark.parametrize("is_set", [False, True])
def test_exports_lists_and_file_names_have_a_date_only_from_a_trusted_clock(sit, tmp_path, is_set):
    if is_set:
        clock.SET_BY_THE_NETWORK.touch()
    folder = sit().settings.data_dir

    def run(*arguments):
        return CliRunner().invoke(main, [*map(str, arguments), "--data-dir", str(folder)]).output

    (stick := tmp_path / "stick").mkdir()
    (report := tmp_path / "report").write_text("Fine.")
    run("stick", stick, "--report", report)
    (story,) = stick.glob("*/Game 1*.html")
    texts = [story.name, story.read_text(), run("export"), run("games"), run("games", "--json")]
    assert [bool(DATE.search(text)) for text in texts] == [is_set] * len(texts)
    assert (json.loads(run("export", "--format", "json"))["started"] is not None) == is_set
