"""Makes a game's model. Only this needs scikit-learn, and the daemon never imports it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from companion.command import WORDS
from companion.phrases.phrasebook import Phrasebook
from companion.understanding.cuts import KINDS, Cut
from companion.understanding.examples import Example
from companion.understanding.features import Sentence
from companion.understanding.lessons import lessons, with_remarks, with_samples
from companion.understanding.mentions import mentions_in
from companion.understanding.model import FILE, STEP, Model, hashed
from companion.understanding.slots import fillings
from companion.understanding.wordings import Intent

SEED = 0
SEEN = 3  # times that a feature must occur
SHARPNESS = 6.0  # turns margins into log odds, so that about nine in ten of its "0.9" are right
SLIGHTEST = 0.45  # a smaller weight is dropped, which keeps the file small
SLOT_STRICTNESS = 0.5
WRONG_CUTS = 0.25  # the share of them that it is taught on

Features = Mapping[str, float]


class Lessons:
    """All that a model is made from."""

    def __init__(self, book: Phrasebook) -> None:
        self.book = with_samples(book)
        self.headings: list[str] = []
        self.sentences: list[Features] = []
        self.fillings: list[Features] = []
        self.fits: list[bool] = []
        said = list(lessons(book, SEED))
        for heading, example in said:
            self._add(heading, example)
        chance = Random(SEED)
        for words, cuts in with_remarks(self.book, said, SEED):
            self._add_cuts(Sentence(words, mentions_in(words, self.book)), cuts, chance)

    def digest(self) -> str:
        """It changes with the wordings, the phrases, the features or the settings above."""
        digest = hashlib.sha256(repr((SEEN, SHARPNESS, SLIGHTEST, SLOT_STRICTNESS)).encode())
        for part in (self.headings, self.sentences, self.fillings, self.fits):
            for item in part:
                digest.update(repr(item).encode())
        return digest.hexdigest()

    def _add(self, heading: str, example: Example) -> None:
        sentence = Sentence(example.words, mentions_in(example.words, self.book))
        intent = Intent.headed(heading)
        self.headings.append(heading)
        self.sentences.append(sentence.features())
        possible = list(fillings(intent, sentence, self.book))
        right = []
        for blank in example.slots:
            own = [f for f in possible if f.slot.name == blank.slot and blank.covers(f.mention)]
            own = [f for f in own if f.value != WORDS or f.mention.start == blank.start]
            right += sorted(own, key=lambda f: f.mention.start - f.mention.end)[:1]
        for filling in possible:
            self.fillings.append(dict.fromkeys(filling.features(intent.command, sentence), 1.0))
            self.fits.append(any(filling is one for one in right))

    def _add_cuts(self, sentence: Sentence, right: list[Cut], chance: Random) -> None:
        every = (Cut(kind, at) for kind in KINDS for at in sentence.gaps)
        for cut in (cut for cut in every if cut in right or chance.random() < WRONG_CUTS):
            self.fillings.append(dict.fromkeys(cut.features(sentence), 1.0))
            self.fits.append(cut in right)


def train(book: Phrasebook) -> None:
    """Write the model beside the book's phrase file."""
    assert book.source
    taught = Lessons(book)
    features, rows = _matrix(taught.sentences, unit_rows=True)
    intents = LinearSVC(dual=True, tol=0.1, random_state=SEED).fit(rows, taught.headings)
    weights = intents.coef_.T * SHARPNESS
    kept = sparse.csr_matrix(np.where(abs(weights) >= SLIGHTEST, _in_steps(weights), 0))
    used = kept.getnnz(axis=1) > 0
    kept = kept[used]
    slot_features, rows = _matrix(taught.fillings, unit_rows=False)
    slots = LogisticRegression(
        C=SLOT_STRICTNESS, solver="liblinear", fit_intercept=False, random_state=SEED
    ).fit(rows, taught.fits)
    slot_weights = _in_steps(slots.coef_[0])
    model = Model(
        headings=intents.classes_,
        features=features[used],
        runs=kept.indptr.astype(np.uint32),
        columns=kept.indices.astype(np.uint16),
        weights=kept.data.astype(np.int16),
        bias=(intents.intercept_ * SHARPNESS).astype(np.float32),
        slot_features=slot_features[slot_weights != 0],
        slot_weights=slot_weights[slot_weights != 0],
        made_from=np.array(taught.digest()),
    )
    np.savez_compressed(book.source.with_name(FILE), **vars(model))


def _matrix(rows: Sequence[Features], *, unit_rows: bool) -> tuple[Any, Any]:
    """The sorted hashes of the features that are common enough, and a column for each."""
    keys, columns = np.unique(hashed(_flat(rows)), return_inverse=True)
    strengths = np.fromiter(_flat(row.values() for row in rows), np.float64)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = sparse.csr_matrix((strengths, columns, starts))
    common = matrix.getnnz(axis=0) >= SEEN
    return keys[common], (normalize(matrix) if unit_rows else matrix)[:, common]


def _flat(rows: Iterable[Iterable[Any]]) -> Iterable[Any]:
    return (item for row in rows for item in row)


def _in_steps(weights: Any) -> Any:
    return np.round(weights / STEP).astype(np.int16)
