"""Where a request begins and ends, among remarks that ask for nothing.

`remarks.txt` has the format of a `wordings.txt`. Under `# before` and `# after` is what people say
either side of a request, and under `# withdrawn` is what they say to take it back.
"""

import math
from dataclasses import dataclass
from pathlib import Path

from companion.understanding.features import Sentence
from companion.understanding.model import Model

REMARKS = Path(__file__).with_name("remarks.txt")
BEFORE, AFTER, WITHDRAWN = KINDS = "before", "after", "withdrawn"
# Taken off each cut's log odds, as the model is taught on only a few of the wrong places.
WARINESS = {BEFORE: 0.5, AFTER: 0.5, WITHDRAWN: 1.0}
CONSIDERED, UNLIKELY = 3, 0.04


@dataclass(frozen=True)
class Cut:
    kind: str
    at: int

    def features(self, sentence: Sentence) -> list[str]:
        return [f"cut {self.kind}|{seen}" for seen in sentence.either_side(self.at)]


def likely_cuts(sentence: Sentence, model: Model, *kinds: str) -> list[tuple[Cut | None, float]]:
    """Each with its share of the probability. `None` leaves that end of the sentence alone."""
    odds: dict[Cut | None, float] = {None: 1.0}
    for cut in (Cut(kind, at) for kind in kinds for at in sentence.gaps):
        odds[cut] = math.exp(model.fit(cut.features(sentence)) - WARINESS[cut.kind])
    total = sum(odds.values())
    likeliest = sorted(odds, key=lambda cut: -odds[cut])[:CONSIDERED]
    kept = (cut for cut in likeliest if cut and odds[cut] >= UNLIKELY * total)
    return [(cut, odds[cut] / total) for cut in (None, *kept)]
