"""Lessons as arrays of numbers. The sentences of a batch are of one length, so none is padded."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from companion.understanding.cues import cues_of
from companion.understanding.features import UNKNOWN_WORD
from companion.understanding.meanings import LONGEST
from companion.understanding.tagger import WITHIN, game_feature, rows_for
from companion.understanding.wordings import NO_COMMAND, WITHDRAWN
from training.labels import Lesson

SAMPLE, SEEN = 300_000, 3  # a feature must come up this often in the first lessons
SENTENCES, WORDS = 112, 1_200  # in a batch, at most
IGNORED = -1

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Batch:
    features: Numbers  # of all the words, end to end
    starts: Numbers  # where each word's features begin
    joints: Numbers  # for each word of each sentence, like the next two
    parts: Numbers
    clauses: Numbers  # which of the batch's clauses it is in
    headings: Numbers  # for each clause


class Course:
    """All the lessons, and the numbers that it gives to their features, headings and parts."""

    def __init__(self, lessons: Iterator[Lesson]) -> None:
        sample = list(islice(lessons, SAMPLE))
        seen = Counter(f for lesson in sample for word in lesson.features for f in word)
        games = dict.fromkeys(game_feature(lesson.game) for lesson in sample)
        names = [UNKNOWN_WORD, *games, *(name for name, times in seen.items() if times >= SEEN)]
        self.features = {name: row for row, name in enumerate(names)}
        self.headings: dict[str, int] = {}
        self.parts: dict[str, int] = {}
        self.cues: list[tuple[NDArray[np.uint32], int]] = []  # of each clause, with its heading
        self.batches = list(map(self._batch, _of_one_length(chain(sample, lessons))))

    def _add_cues(self, lesson: Lesson) -> None:
        starts = [at for at, joint in enumerate(lesson.joints) if joint != WITHIN]
        spans, earlier = pairwise([*starts, None]), ["", *lesson.headings]
        for span, after, heading in zip(spans, earlier, lesson.headings, strict=False):
            cues = cues_of(lesson.features[slice(*span)], game_feature(lesson.game), after)
            self.cues.append((cues, _number(self.headings, heading)))

    def _batch(self, lessons: list[Lesson]) -> Batch:
        features, starts, parts, clauses, headings = (array("q") for _ in range(5))
        for lesson in lessons:
            self._add_cues(lesson)
            own = iter(lesson.headings)
            for word, joint, part in zip(lesson.features, lesson.joints, lesson.parts, strict=True):
                starts.append(len(features))
                features.extend(rows_for(word, game_feature(lesson.game), self.features))
                if joint != WITHIN:
                    headings.append(_number(self.headings, heading := next(own)))
                has_parts = heading not in (*NO_COMMAND, WITHDRAWN)
                parts.append(_number(self.parts, part) if has_parts else IGNORED)
                clauses.append(len(headings) - 1)
        joints = np.array([lesson.joints for lesson in lessons])
        by_sentence, in_clauses = (np.reshape(each, joints.shape) for each in (parts, clauses))
        return Batch(
            np.array(features),
            np.array(starts),
            joints,
            by_sentence,
            in_clauses,
            np.array(headings),
        )


def _number(numbers: dict[str, int], name: str) -> int:
    return numbers.setdefault(name, len(numbers))


def _of_one_length(lessons: Iterable[Lesson]) -> Iterator[list[Lesson]]:
    waiting: dict[int, list[Lesson]] = defaultdict(list)
    for lesson in lessons:
        if (length := len(lesson.words)) <= LONGEST:
            waiting[length].append(lesson)
            if len(waiting[length]) >= min(SENTENCES, WORDS // length):
                yield waiting.pop(length)
