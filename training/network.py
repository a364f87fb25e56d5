"""The tagger's layers in PyTorch, and their training. Only this needs PyTorch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout

from companion.understanding.cues import Cues
from companion.understanding.tagger import JOINTS, Tagger
from training.batches import IGNORED, Batch, Course

WIDTH, MEMORY, ROLES = 96, 112, 96  # of a word, of each direction, and of the layer for parts
DROPOUT = 0.1
RATE, DECAY, WARMING = 3e-3, 0.05, 0.02


class Network(nn.Module):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.features = nn.EmbeddingBag(len(course.features), WIDTH, mode="sum")
        nn.init.normal_(self.features.weight, std=0.1)
        self.lstm = nn.LSTM(WIDTH, MEMORY, 2, batch_first=True, bidirectional=True)
        self.joints = nn.Linear(2 * MEMORY, len(JOINTS))
        self.headings = nn.Linear(2 * MEMORY + WIDTH, len(course.headings))
        self.roles = nn.Linear(2 * MEMORY, ROLES)
        self.intents = nn.Embedding(len(course.headings), ROLES)
        nn.init.normal_(self.intents.weight, std=0.1)
        self.parts = nn.Linear(ROLES, len(course.parts))

    def loss(self, batch: Batch) -> torch.Tensor:
        given = {name: torch.from_numpy(array) for name, array in vars(batch).items()}
        sentences, length = batch.joints.shape
        alone = self.features(given["features"], given["starts"]).view(sentences, length, -1)
        alone = dropout(alone, DROPOUT)
        in_context = dropout(self.lstm(alone)[0], DROPOUT)
        both = torch.cat([in_context, alone], dim=2).flatten(0, 1)
        clauses = given["clauses"].flatten()
        gists = both.new_zeros(len(batch.headings), both.shape[1]).index_reduce(
            0, clauses, both, "amax", include_self=False
        )
        hidden = self.roles(in_context).flatten(0, 1) + self.intents(given["headings"][clauses])
        parts = self.parts(hidden.relu())
        joints = self.joints(in_context).flatten(0, 1)
        by_word = cross_entropy(
            parts, given["parts"].flatten(), ignore_index=IGNORED, reduction="sum"
        )
        by_word += cross_entropy(joints, given["joints"].flatten(), reduction="sum")
        by_clause = cross_entropy(self.headings(gists), given["headings"], reduction="sum")
        return (0.7 * by_clause + by_word) / sentences


def go_on_from(old: Tagger, network: Network, course: Course) -> None:
    """Whatever the old tagger has a name for starts as it was there."""
    names = {
        "features": (course.features, old.rows),
        "headings": (course.headings, {name: row for row, name in enumerate(old.headings)}),
        "parts": (course.parts, {name: row for row, name in enumerate(old.parts)}),
    }
    names["intents"] = names["headings"]
    for layer, tensor in network.state_dict().items():
        weights = torch.from_numpy(old.weights[layer])
        if rows := names.get(layer.partition(".")[0]):
            ours, theirs = ([its[name] for name in rows[0] if name in rows[1]] for its in rows)
            tensor[ours] = weights[theirs]
        else:
            tensor[: len(weights)] = weights


def train(network: Network, batches: Sequence[Batch], passes: int, seed: int) -> Iterator[float]:
    """Gives the loss of each step."""
    order = [
        batch for n in range(passes) for batch in Random(seed + n).sample(batches, len(batches))
    ]
    optimiser = torch.optim.AdamW(
        network.parameters(), RATE, (0.9, 0.98), weight_decay=DECAY, fused=True
    )
    for step, batch in enumerate(order):
        done = step / len(order)
        optimiser.param_groups[0]["lr"] = RATE * min(done / WARMING, 1, 1.5 * (1 - done))
        optimiser.zero_grad()
        (loss := network.loss(batch)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        yield loss.item()


def save(network: Network, cues: Cues, course: Course, made_from: str, path: Path) -> None:
    """Each weight is a byte, and each row has its own step."""
    arrays = {f"cues.{name}": array for name, array in vars(cues).items()}
    for name, tensor in network.state_dict().items():
        weights = tensor.numpy()
        step = np.abs(weights).max(axis=-1, keepdims=True) / 127
        arrays |= {name: np.round(weights / step).astype(np.int8), f"{name}.step": step}
    arrays |= {"headings": list(course.headings), "parts": list(course.parts)}
    np.savez_compressed(path, features="|".join(course.features), made_from=made_from, **arrays)
