import logging
import subprocess
import sys

import pytest

from companion.runtime.fault_log import MOST_BYTES, fault_log, read_fault_log
from tests.support.saved_games import full_disk

log = logging.getLogger("drivers.buttons")
TALK = "the butler did it"


def test_it_keeps_the_latest_faults_across_starts_in_bounded_room(tmp_path):
    for start in range(3):
        with fault_log(tmp_path):
            for number in range(50):
                log.info("fault %d.%d %s", start, number, "x" * 1000)
    text = read_fault_log(tmp_path)
    assert text.index("fault 1.49") < text.rindex("Started.") < text.index("fault 2.49")
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * MOST_BYTES


def test_it_has_the_place_of_an_error_but_no_talk(tmp_path):
    with pytest.raises(KeyError), fault_log(tmp_path):
        logging.getLogger("piper").error(TALK)
        try:
            int(TALK)
        except ValueError:
            log.exception("It was not dealt with")
        raise KeyError(TALK)
    text = read_fault_log(tmp_path)
    assert "ValueError" in text and "Stopped: KeyError" in text and "test_fault_log.py" in text
    assert TALK not in text


def test_a_crash_leaves_its_place(tmp_path):
    program = (
        "import os, pathlib, resource; from companion.runtime.fault_log import fault_log\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        f"with fault_log(pathlib.Path({str(tmp_path)!r})): os.abort()"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode
    assert "Aborted" in read_fault_log(tmp_path) and "line 3" in read_fault_log(tmp_path)


def test_a_full_disk_is_no_further_fault(tmp_path, capsys):
    with full_disk(), fault_log(tmp_path):
        log.warning("The disk is full.")
    assert (capsys.readouterr().err, read_fault_log(tmp_path)) == ("", "")
