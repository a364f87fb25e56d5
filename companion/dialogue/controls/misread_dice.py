"""Putting right a real die that was misread, while the rest of the throw stands."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

from companion.command import Command, parts_of
from companion.dialogue.box import Box
from companion.dialogue.errands import Errand
from companion.dialogue.handlers import BoxTurn
from companion.dialogue.rewriting import Action, latest_actions, rewrite
from companion.dialogue.throws import WantedThrow
from companion.game_api.game import handler
from companion.game_api.question import Question, Throw, by_place, numbered, one_of
from companion.game_api.turn import Declined, Turn, Weight
from companion.prose import counted, spell, spelt
from rules.dice import Faces
from rules.players import Player

T = TypeVar("T")


@dataclass(frozen=True)
class Shown(Generic[T]):
    """The faces that the table gave for one throw."""

    faces: Faces
    throw: Throw
    mended: Callable[[Faces], T]  # what they were given to, with other faces in their place


@dataclass(frozen=True)
class Misreading:
    """What the table has said of it, which may be nothing."""

    faces: Faces = ()
    face: int | None = None
    not_face: int | None = None
    player: Player | None = None
    side: int | None = None  # of an opposed roll


@handler
def correct_dice(box: Box, turn: BoxTurn[Any], **said: Any) -> None:
    misreading = Misreading(**said)
    if (wanted := box.conversation.wanted) and (so_far := _in_progress(wanted)):
        turn.end_with(box.runner.want(_put_right(turn, so_far, misreading)))
        return
    actions = _since_the_last_throw(box)
    if not actions or not (throws := _in_action(box, actions[0])):
        raise Declined("The last roll had no real dice, so there is none to put right.")
    before = box.view
    plays = rewrite(box, turn, actions, _put_right(turn, throws, misreading))
    turn.did("the correction of the dice")
    turn.rolled = True
    # A bonus may have amended the roll since, and then it had the last word on the result.
    rolls = [box.game.roll_at_hand(play.state) for play in plays]
    last_word = plays[rolls.index(rolls[-1])]
    turn.lines += [line for line in last_word.lines if line.weight is Weight.RESULT]
    if last_word is plays[-1]:
        turn.offered = last_word.offered
    else:
        turn.say(box.read_back(before, turn))


def was_thrown(box: Box, face: int) -> bool:
    """Whether a real die showed this, in the very last thing that happened."""
    wanted, actions = box.conversation.wanted, _since_the_last_throw(box)
    throws: Sequence[Shown[Any]] = _in_progress(wanted) if wanted else []
    if not throws and len(actions) == 1:
        throws = _in_action(box, actions[0])
    return any(face in shown.faces for shown in throws)


def _put_right(turn: Turn[Any], throws: Sequence[Shown[T]], said: Misreading) -> T:
    shown = _which(turn, _likeliest(throws, said))
    faces = said.faces
    if said.face is not None and said.not_face in shown.faces:
        at = shown.faces.index(said.not_face)
        faces = (*shown.faces[:at], said.face, *shown.faces[at + 1 :])
    elif not faces:
        question = Question(f"I have {spelt(shown.faces)}. What should they be?", "faces")
        faces = cast(Faces, parts_of(turn.ask(question)))
    if odd := [face for face in faces if face not in shown.throw.faces]:
        raise Declined(f"That die can't show {spell(odd[0])}.")
    if len(faces) != len(shown.faces):
        dice = counted(len(shown.faces), "die", "dice")
        raise Declined(f"That throw had {dice}: {spelt(shown.faces)}. Nothing has changed.")
    if sorted(faces) == sorted(shown.faces):
        raise Declined(f"That is what I have: {spelt(shown.faces)}.")
    turn.say(f"Corrected to {spelt(faces)}.")
    return shown.mended(faces)


def _likeliest(throws: Sequence[Shown[T]], said: Misreading) -> Sequence[Shown[T]]:
    """Those that it could be about. Of whole throws, the one with fewest dice to change."""
    if said.side:
        throws = throws[said.side - 1 :: 2][-1:]  # a tie is thrown again
    if said.player and any(shown.throw.by for shown in throws):
        throws = [shown for shown in throws if shown.throw.by == said.player]
    if not throws:
        raise Declined("The last throw had no such dice. Nothing has changed.")
    if said.not_face is not None:
        if not (having := [shown for shown in throws if said.not_face in shown.faces]):
            had = "; ".join(spelt(shown.faces) for shown in throws)
            raise Declined(f"I have no {spell(said.not_face)} there, only {had}.")
        return having

    def distance(shown: Shown[T]) -> tuple[bool, int]:
        changed = Counter(said.faces) - Counter(shown.faces)
        return bool(said.faces) and len(said.faces) != len(shown.faces), changed.total()

    least = min(map(distance, throws))
    return [shown for shown in throws if distance(shown) == least]


def _which(turn: Turn[Any], throws: Sequence[Shown[T]]) -> Shown[T]:
    if len(throws) == 1:
        return throws[0]
    labels = [shown.throw.thrower or spelt(shown.faces) for shown in throws]
    places = {spell(place): place for place in range(1, len(throws) + 1)}
    question = one_of(f"Which throw? {numbered(labels)}", places)
    named = zip(labels, places.values(), strict=True)
    question = replace(question, options=(*question.options, *named, *by_place(question.taps)))
    return throws[cast(int, turn.ask(question)) - 1]


def _since_the_last_throw(box: Box) -> list[Action]:
    """The latest action that had dice, real or not, and those after it."""

    def had_dice(action: Action) -> bool:
        values = (answer.value for errand in action.errands for answer in errand.answers)
        thrown = (v for v in values if isinstance(v, tuple) and all(isinstance(f, int) for f in v))
        return any(thrown) or bool(_in_action(box, action))

    actions = latest_actions(box.journal)
    places = [place for place, action in enumerate(actions) if had_dice(action)]
    return actions[places[-1] :] if places else []


def _in_progress(wanted: WantedThrow) -> list[Shown[WantedThrow]]:
    def with_errand(mended: Callable[[Faces], Errand], faces: Faces) -> WantedThrow:
        return replace(wanted, errand=mended(faces))

    throws = [
        Shown(r.faces, r.throw, partial(with_errand, r.mended)) for r in _asked_for(wanted.errand)
    ]
    if wanted.faces:
        throws.append(Shown(wanted.faces, wanted.throw, lambda f: replace(wanted, faces=f)))
    return throws


def _in_action(box: Box, action: Action) -> list[Shown[Sequence[Errand]]]:
    def with_errand(at: int, mended: Callable[[Faces], Errand], faces: Faces) -> Sequence[Errand]:
        return (*action.errands[:at], mended(faces), *action.errands[at + 1 :])

    found = [(0, shown) for shown in _volunteered(box, action.errands[0])]
    found += [(at, r) for at, errand in enumerate(action.errands) for r in _asked_for(errand)]
    return [Shown(r.faces, r.throw, partial(with_errand, at, r.mended)) for at, r in found]


def _asked_for(errand: Errand) -> Iterator[Shown[Errand]]:
    def mended(at: int, faces: Faces) -> Errand:
        answers = list(errand.answers)
        answers[at] = replace(answers[at], value=faces)
        return replace(errand, answers=tuple(answers))

    for at, answer in enumerate(errand.answers):
        if answer.thrown_for:
            yield Shown(cast(Faces, answer.value), answer.thrown_for, partial(mended, at))


def _volunteered(box: Box, errand: Errand) -> Iterator[Shown[Errand]]:
    """Faces that came with the command, as in "Beth rolled a five and a six on nature"."""
    given, slots = errand.command, box.phrasebook.slots_of(errand.command.name)

    def mended(name: str, faces: Faces) -> Errand:
        return replace(errand, command=Command(given.name, given.slots | {name: faces}))

    for name, value in given.slots.items():
        if name == "faces" or any(s.choices == "face" for s in slots.get(name, ())):
            faces = cast(Faces, value)
            yield Shown(faces, Throw("", len(faces)), partial(mended, name))
