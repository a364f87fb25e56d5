"""Marks what a contender did against what was said."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Protocol

from benchmarks.hearing.clips import Clip
from benchmarks.hearing.contenders import Acted
from benchmarks.hearing.room import Recording
from companion.phrases.focus import Focus
from companion.phrases.words import words_of
from companion.problem import Problem
from drivers.sound import Sound

TOO_LATE = 1.5  # seconds after the speech


class Contender(Protocol):
    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]: ...


@dataclass(frozen=True)
class Trial:
    focus: Focus
    clips: Sequence[Clip]
    recording: Recording


@dataclass
class Marks:
    commands: int = 0
    wrong: int = 0  # commands obeyed that nobody gave; in talk, questions and chimes too
    delays: list[float] = field(default_factory=list)  # one for each command heard right
    mistakes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    cpu: float = 0.0

    @property
    def right(self) -> float:
        return len(self.delays) / self.commands

    @property
    def delay(self) -> float:
        return median(self.delays or [float("nan")])

    def __str__(self) -> str:
        return f"{self.right:.1%}, {self.wrong} wrong" if self.commands else str(self.wrong)


def mark(contender: Contender, trials: Sequence[Trial], too_late: float = TOO_LATE) -> Marks:
    marks = Marks()
    for trial in trials:
        began = time.process_time()
        acts = list(contender.hear(trial.recording.sound, trial.focus))
        marks.cpu += time.process_time() - began
        marks.seconds += trial.recording.sound.seconds
        if trial.clips and trial.clips[0].kind in ("command", "answer"):
            _mark_commands(marks, trial, acts, too_late)
        else:
            marks.wrong += len(acts)
            marks.mistakes += [f"{_said_by(trial, act.at)} -> {act.text}" for act in acts]
    return marks


def _mark_commands(marks: Marks, trial: Trial, acts: list[Acted], too_late: float) -> None:
    obeyed = [act for act in acts if act.command]
    marks.wrong += len(obeyed)
    for clip, (start, end) in zip(trial.clips, trial.recording.spans, strict=True):
        if not (meant := trial.focus.overheard(words_of(clip.text))):
            raise Problem(f'"{clip.text}" is not a command of {clip.game} for these players.')
        marks.commands += 1
        heard = [act for act in obeyed if start < act.at <= end + too_late]
        if [act.command for act in heard] == [meant.command]:
            marks.delays.append(heard[0].at - end)
            marks.wrong -= 1
        else:
            near = [act for act in acts if start < act.at <= end + too_late]
            texts = [act.text + ("" if act.command else "?") for act in near]
            marks.mistakes.append(f"{clip.text} -> {', '.join(texts) or 'nothing'}")


def _said_by(trial: Trial, at: float) -> str:
    begun = sum(start < at for start, _ in trial.recording.spans)
    return trial.clips[begun - 1].text if begun else "(nobody)"
