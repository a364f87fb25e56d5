"""Learns the weight of each cue for each heading, by logistic regression."""

from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch.nn.functional import cross_entropy, embedding_bag

from companion.understanding.cues import STEP, Cues
from training.batches import Course

RAREST = 1 / 50_000  # of clauses, for a cue to have weights
CLAUSES, PASSES = 512, 2
RATE, CAUTION = 4.0, 0.3  # of Adagrad, with one sum of squares for each cue
DROPOUT = 0.2
SLIGHTEST = 0.8  # a smaller weight is dropped after each pass, which keeps the file small


def learn_cues(course: Course, seed: int) -> Cues:
    keys, counts = np.unique(np.concatenate([cues for cues, _ in course.cues]), return_counts=True)
    keys = keys[counts >= RAREST * len(course.cues)]
    weights, squares = torch.zeros(len(keys), len(course.headings)), torch.zeros(len(keys), 1)
    for each in range(PASSES):
        for rows, starts, strengths, headings in _batches(course, keys, Random(seed + each)):
            used, rows = torch.unique(rows, return_inverse=True)
            own = weights[used].requires_grad_()
            strengths *= (torch.rand(len(rows)) > DROPOUT) / (1 - DROPOUT)
            scores = embedding_bag(rows, own, starts, mode="sum", per_sample_weights=strengths)
            (slope,) = torch.autograd.grad(cross_entropy(scores, headings, reduction="sum"), own)
            squares[used] += slope.norm(dim=1, keepdim=True) ** 2
            weights[used] = own.detach().addcdiv_(
                slope, (squares[used] + CAUTION).sqrt(), value=-RATE
            )
        weights[weights.abs() < SLIGHTEST] = 0
    steps = (weights / STEP).round().clamp(-127, 127).to(torch.int8).numpy()
    keys, steps = keys[steps.any(axis=1)], steps[steps.any(axis=1)]
    rows, columns = steps.nonzero()
    runs = np.searchsorted(rows, np.arange(len(keys) + 1)).astype(np.uint32)
    return Cues(keys, runs, columns.astype(np.uint16), steps[rows, columns])


def _batches(course: Course, keys: np.ndarray, chance: Random) -> Iterator[list[torch.Tensor]]:
    clauses = chance.sample(course.cues, len(course.cues))
    for first in range(0, len(clauses), CLAUSES):
        each, headings = zip(*clauses[first : first + CLAUSES], strict=True)
        cues, lengths = np.concatenate(each), np.array([len(own) for own in each])
        rows = np.searchsorted(keys, cues).clip(max=len(keys) - 1)
        known = keys[rows] == cues
        starts = np.searchsorted(np.flatnonzero(known), np.cumsum(lengths) - lengths)
        strengths = np.repeat(lengths**-0.5, lengths)[known].astype(np.float32)
        yield list(map(torch.from_numpy, (rows[known], starts, strengths, np.array(headings))))
