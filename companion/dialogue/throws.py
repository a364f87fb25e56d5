"""A throw of real dice that the table is part of the way through."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter

from companion.dialogue.errands import Errand
from companion.game_api.question import Throw
from companion.game_api.turn import IN_ORDER, asked_as
from companion.phrases.dice import amount_in_words
from companion.prose import capital, counted, sentence, spell, spelt
from rules.dice import Faces
from rules.dice.expressions import FATE, Dice

FATE_FACES = (("minus", 1), ("blank", 3), ("plus", 5))  # as on a d6


@dataclass(frozen=True)
class WantedThrow:
    errand: Errand
    throw: Throw
    faces: Faces = ()

    @property
    def prompt(self) -> str:
        throw = self.throw
        dice = amount_in_words(Dice(throw.dice, throw.sides)) if throw.sides else spell(throw.dice)
        more = counted(throw.dice - len(self.faces), "more die", "more dice")
        request = more if self.faces else f"throw {dice}"
        return capital(f"{throw.thrower}, {request}." if throw.thrower else f"{request}.")

    def read(self, faces: Faces) -> Faces:
        """The top face of a d10, or of percentile dice, is marked with a zero."""
        top = self.throw.faces[-1]
        return tuple(face or top for face in faces) if top in (10, 100) else faces

    def read_back(self, faces: Faces) -> str:
        if self.throw.sides == FATE and not self.fault_in(faces):
            return sentence(", ".join(FATE_FACES[(face - 1) // 2][0] for face in faces))
        return sentence(spelt(self.read(faces)))

    def is_for(self, throw: Throw) -> bool:
        same = asked_as(self.throw) in (asked_as(throw), IN_ORDER)
        return same and self.throw.dice == throw.dice

    def fault_in(self, faces: Faces) -> str | None:
        if odd := [face for face in faces if face not in self.throw.faces]:
            sides = self.throw.sides
            die = f"d {spell(sides)}" if isinstance(sides, int) else "die"
            return f"A {die} can't show {spell(odd[0])}."
        if (given := len(self.faces) + len(faces)) > self.throw.dice:
            return f"That makes {spell(given)} dice, which is too many."
        return None


_SAVED = TypeAdapter(WantedThrow)


def as_note(wanted: WantedThrow | None) -> str:
    return _SAVED.dump_json(wanted).decode() if wanted else ""


def from_note(note: str) -> WantedThrow | None:
    if not note:
        return None
    saved = json.loads(note)
    if "id" not in saved["throw"]:  # format 1, whose keys are wordings that may have changed
        saved["throw"]["id"] = IN_ORDER
        for answer in saved["errand"]["answers"]:
            answer["to"] = IN_ORDER
    return _SAVED.validate_python(saved)
