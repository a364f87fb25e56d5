"""SIGKILL at random moments. It cannot show what a card does with a write it has confirmed."""

import os
import signal
import subprocess
import sys
import time

from tests.support.checkout import ROOT

KILLS = 200


def announced_before_kill(play, seconds, once_playing):
    """Fork `play(announce)`, kill it after so long, and give the numbers that it announced."""
    heard, told = os.pipe()
    if not (victim := os.fork()):
        try:
            play(lambda number: os.write(told, b"%d " % number))
        finally:
            os._exit(1)
    os.close(told)
    with os.fdopen(heard, "rb") as announced:
        if once_playing:
            announced.peek()
        time.sleep(seconds)
        os.kill(victim, signal.SIGKILL)
        assert os.waitpid(victim, 0)[1] == signal.SIGKILL
        return [int(number) for number in announced.read().split()]


def run_alone(script, folder):
    """In an interpreter that is safe to fork, as starting one for each victim is slow."""
    command = [sys.executable, "-m", script, folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return int(done.stdout)
