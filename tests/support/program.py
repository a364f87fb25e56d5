"""The `companion` program, run as a user would run it."""

import json
import os
import subprocess
import sys
import threading

from tests.support.sound_card import PATIENCE, wait_until

PROGRAM = (sys.executable, "-m", "companion")
THREE_PLAYERS = ("--game", "chance-encounters", "--players", "Abel,Beth,Carl")


def companion(*arguments, typed="", **variables):
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        env=os.environ | variables,
        capture_output=True,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def status(folder):
    (found,) = json_lines(companion("status", "--json", "--data-dir", folder))
    return found


class Playing:
    """`companion play --json` in the background, once it is ready."""

    def __init__(self, *arguments, stdin=subprocess.DEVNULL, **variables):
        self.process = subprocess.Popen(
            [*PROGRAM, "play", "--json", *map(str, arguments)],
            env=os.environ | variables,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.said, self._ready, self._read_to = [], False, 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            wait_until(lambda: self._ready or self.process.poll() is not None, 3 * PATIENCE)
            assert self._ready, self.process.stderr.read()
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self._reader.join()
        self.log = self.process.stderr.read()
        assert "Traceback" not in self.log and "ERROR" not in self.log, self.log

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def says(self, words):
        """Wait for a reply with these words, after the last one that was waited for."""

        def found():
            later = enumerate(self.said[self._read_to :], self._read_to + 1)
            return next((number for number, reply in later if words in reply), None)

        self._read_to = wait_until(found)
        return self.said[self._read_to - 1]

    def _read(self):
        for line in map(json.loads, self.process.stdout):
            self._ready |= line.get("ready", False)
            if "said" in line:
                self.said.append(line["said"])
