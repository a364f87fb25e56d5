"""pyttsx3's own macOS driver, over a stand-in for the little of Cocoa that it uses."""

import sys
from collections import deque
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from drivers.voice_process import SystemEngine

VOICES = ("com.apple.Alex", "com.apple.Moira")


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()


def cocoa():
    """Timers fire on the run loop's first turn, and a sentence ends on a later one."""
    timers, sentences, stoppers = deque(), deque(), []

    class Synthesizer(NSObject):
        availableVoices = staticmethod(lambda: VOICES)
        attributesForVoice_ = staticmethod(lambda id: {"VoiceIdentifier": id, "VoiceName": id})
        setRate_ = setVolume_ = rate = volume = staticmethod(lambda *_: None)
        stopSpeaking = staticmethod(sentences.clear)

        def initWithVoice_(self, _):
            self.chosen = VOICES[0]
            return self

        def setVoice_(self, voice):
            self.chosen = voice

        def setDelegate_(self, delegate):
            self.delegate = delegate

        def startSpeakingString_toURL_(self, text, path):
            def finish():
                Path(path).write_text(f"{self.chosen}: {text}")
                self.delegate.speechSynthesizer_didFinishSpeaking_(self, True)

            sentences.append(finish)

    class Stopper(NSObject):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: stoppers.append(stopper))
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: stoppers.pop())

        def shouldRun(self):
            return not self.shouldStop

    def turn(*_):
        (timers or sentences).popleft()()
        return True

    foundation = MagicMock(NSObject=NSObject)
    foundation.NSURL.fileURLWithPath_ = str
    foundation.NSRunLoop.currentRunLoop().runMode_beforeDate_ = turn
    foundation.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
        lambda _, target, *__: timers.append(lambda: target.onPumpFirst_(None))
    )
    helper = SimpleNamespace(
        PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers[-1].stop()
    )
    return {
        "objc": MagicMock(
            python_method=lambda f: f, super=lambda _, it: MagicMock(init=lambda: it)
        ),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": foundation,
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


@pytest.mark.parametrize(("name", "voice"), [("", VOICES[0]), (VOICES[1], VOICES[1])])
def test_every_sentence_is_finished(mocker, name, voice):
    mocker.patch.dict(sys.modules, cocoa())
    mocker.patch("pyttsx3.engine.default_engine_by_sys_platform", return_value="nsss")
    mocker.patch("drivers.voice_process.sys", platform="darwin")
    engine = SystemEngine(name)
    mocker.patch.object(engine._finished, "wait")  # or a sentence that was cut off would hang
    for text in ("One.", "Two.", "Three."):
        assert engine(text, 185).decode() == f"{voice}: {text}"
