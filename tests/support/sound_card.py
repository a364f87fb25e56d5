"""A sound card with no hardware: a private PulseAudio server, which PortAudio reaches by ALSA.

with SoundCard() as card:
    daemon = subprocess.Popen([...], env=card.env)
    with card.record() as recording:
        card.speak(say("roll challenge"))
        recording.wait_for_sound()
"""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from drivers.sound import HEARING_RATE, Sound

PATIENCE = 30  # seconds; only a failing test waits this long
AUDIBLE = 300  # of 32,768
DEVICES = ("mic", "speaker")


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


class SoundCard:
    """`variables` leads a process to the card; `env` is this process's environment with them."""

    def __init__(self, rate=48_000, channels=1, rescues=False):
        """If it `rescues`, as a desktop does, a stream whose device goes is moved to `spare`."""
        self._rescues = rescues
        self._format = [f"rate={rate}", f"channels={channels}"]
        self._modules = {}

    def __enter__(self):
        # Not under pytest's folder, whose paths can be too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="card"))
        self.alsa_config = self.folder / "alsa.conf"
        self.alsa_config.write_text("pcm.!default { type pulse }\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(self.alsa_config),
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_COOKIE": f"{self.folder}/cookie",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "speaker",
        }
        self._server = self._start_server()
        try:
            wait_until(lambda: self._pactl("info", check=False))
            # The server moves streams off its default device when that goes, so give it another.
            self._pactl("load-module", "module-null-sink", "sink_name=spare")
            self._pactl("set-default-sink", "spare")
            self._pactl("set-default-source", "spare.monitor")
            for device in DEVICES:
                self.plug(device)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._server.kill()
        self._server.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def env(self):
        return os.environ | self.variables

    def speak(self, sound: Sound | Path):
        """Play a sound or a file into the microphone, and return when it has ended."""
        wav = sound.as_wav() if isinstance(sound, Sound) else Path(sound).read_bytes()
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".wav") as file:
            file.write(wav)
            file.flush()
            command = ["paplay", "--device=mic", "--latency-msec=100", file.name]
            subprocess.run(command, env=self.env, check=True)

    @contextmanager
    def record(self, device="speaker"):
        command = ["parec", f"--device={device}.monitor", f"--rate={HEARING_RATE}", "--raw"]
        command += ["--channels=1", "--format=s16le", "--latency-msec=10"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE) as parec:
            recording = Recording(parec.stdout)
            try:
                wait_until(lambda: recording.sound.seconds)
                yield recording
            finally:
                parec.kill()
                recording.thread.join()

    def loop_back(self, seconds=0.05):
        """Let the microphone hear the speaker, this much later."""
        route = ["source=speaker.monitor", "sink=mic", f"latency_msec={round(seconds * 1000)}"]
        # Left to adjust itself, it bends the sound's speed by up to 1%, which no room does.
        self._pactl("load-module", "module-loopback", *route, "adjust_time=0")

    def fit_earpiece(self):
        """A second output, which ALSA calls `usb_earpiece`."""
        with self.alsa_config.open("a") as config:
            config.write("pcm.usb_earpiece { type pulse device earpiece }\n")
        self.plug("earpiece")

    def unplug(self, device):
        self._pactl("unload-module", self._modules.pop(device))

    def plug(self, device):
        assert device in (*DEVICES, "earpiece")
        # With rewinds, a null sink stalls for over a second and clips speech.
        options = [f"sink_name={device}", *self._format, "norewinds=1"]
        self._modules[device] = self._pactl("load-module", "module-null-sink", *options)

    @contextmanager
    def frozen(self):
        """Nothing moves and nothing fails, as when a driver hangs."""
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def listeners(self):
        """The ids of the streams that are recording, including any of `record`."""
        return [
            line.split()[0] for line in self._pactl("list", "short", "source-outputs").splitlines()
        ]

    def _start_server(self):
        settings = self.folder / "daemon.conf"
        settings.write_text(f"rescue-streams = {'yes' if self._rescues else 'no'}\n")
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self.folder))
        private["PULSE_CONFIG"] = str(settings)
        private["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={self.folder}/none"
        command = ["pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--disable-shm"]
        command += ["--exit-idle-time=-1", "--realtime=no", "--high-priority=no", "-L"]
        command += [f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        quiet = subprocess.DEVNULL
        return subprocess.Popen(command, env=self.env | private, stdout=quiet, stderr=quiet)

    def _pactl(self, *words, check=True):
        done = subprocess.run(
            ["pactl", *words], env=self.env, capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()


class Recording:
    """What a device has carried so far. Its times are on the monotonic clock."""

    def __init__(self, pipe):
        self._data = bytearray()
        self.first_sound_at = self.last_sound_at = None
        self._sounded_until = 0.0  # seconds into the recording
        self.thread = threading.Thread(target=self._read, args=[pipe], daemon=True)
        self.thread.start()

    @property
    def sound(self) -> Sound:
        return Sound(np.frombuffer(bytes(self._data), np.int16))

    def wait_for_sound(self):
        wait_until(lambda: self.first_sound_at)

    def wait_for_quiet(self, seconds=0.5):
        """Wait until there has been a sound, and then this much silence."""
        self.wait_for_sound()
        wait_until(lambda: self.sound.seconds - self._sounded_until >= seconds)

    def _read(self, pipe):
        while block := pipe.read(HEARING_RATE // 200 * 2):
            self._data += block
            if np.abs(np.frombuffer(block, np.int16).astype(int)).max() > AUDIBLE:
                self._sounded_until = len(self._data) / 2 / HEARING_RATE
                self.last_sound_at = time.monotonic()
                self.first_sound_at = self.first_sound_at or self.last_sound_at
