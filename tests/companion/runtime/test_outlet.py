import os
import subprocess
from contextlib import suppress

from companion.runtime.fault_log import read_fault_log
from companion.runtime.outlet import MOST_WAITING, Outlet
from tests.support.program import PROGRAM, THREE_PLAYERS, status
from tests.support.sound_card import PATIENCE, wait_until


def full_pipe():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b"\n")
    os.set_blocking(writing, True)
    return os.fdopen(reading), os.fdopen(writing, "w")


def test_play_goes_on_and_stops_when_told_though_nobody_reads(tmp_path):
    (no_cards := tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    unread, output = full_pipe()
    command = [*PROGRAM, "play", *THREE_PLAYERS, "--data-dir", tmp_path]
    variables = os.environ | {"ALSA_CONFIG_PATH": str(no_cards)}
    pipes = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
    with unread, output, subprocess.Popen(command, env=variables, text=True, **pipes) as daemon:
        try:
            print("roll challenge, two against one", file=daemon.stdin, flush=True)
            wait_until(lambda: status(tmp_path)["last_roll"], 3 * PATIENCE)
            daemon.terminate()
            assert daemon.wait(PATIENCE) == 0
        finally:
            daemon.kill()
    assert "speaker" in read_fault_log(tmp_path) and "wins" not in read_fault_log(tmp_path)


def test_a_late_reader_gets_whole_lines_in_order_up_to_a_limit():
    late, output = full_pipe()
    with late, output:
        outlet = Outlet(output)
        for number in range(2 * MOST_WAITING):
            print("line", number, file=outlet)
        lines = filter(str.strip, late)
        assert all(next(lines) == f"line {number}\n" for number in range(MOST_WAITING))
        outlet.close()
        output.close()
        assert len(list(lines)) <= 1  # the one that was being written
