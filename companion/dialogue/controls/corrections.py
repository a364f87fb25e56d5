"""Putting right one earlier action, and letting the later ones stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from companion.command import Command, Value, command, is_open, parts_of
from companion.dialogue.box import Box
from companion.dialogue.completion import players_in, values_in
from companion.dialogue.controls.misread_dice import was_thrown
from companion.dialogue.errands import Errand
from companion.dialogue.handlers import BoxTurn
from companion.dialogue.rewriting import Action, latest_actions, rewrite
from companion.game_api.game import handler
from companion.game_api.question import one_of
from companion.game_api.turn import Answer, Declined, View, Weight
from companion.prose import listed, spell
from rules.players import Player


@handler
def undo_named(
    box: Box, turn: BoxTurn[Any], whose: str | None = None, action: tuple[str, ...] = ()
) -> None:
    """`action` has the commands that a word such as "damage" stands for."""
    actions = latest_actions(box.journal)

    def is_meant(candidate: Action) -> bool:
        of_the_kind = not action or any(e.command.name in action for e in candidate.errands)
        about = [*_players(candidate, turn), *(v for e in candidate.errands for v in values_in(e))]
        return of_the_kind and whose in (None, *about) and not candidate.is_recording

    if not (meant := [place for place, found in enumerate(actions) if is_meant(found)]):
        raise Declined("I can't find that among the latest actions. Nothing has changed.")
    actions = actions[meant[-1] :]
    if len(actions) == len(actions[0].entries) == 1 and actions[0].label == box.journal.last_label:
        return turn.then(command("undo"))
    rewrite(box, turn, actions, instead=())
    turn.did(f"taking back {actions[0].label}")
    turn.say(f"Undone: {actions[0].label}.")
    return turn.say(box.read_back(box.view, turn))


@handler
def correct(box: Box, turn: BoxTurn[Any], **said: Value) -> None:
    """A slot that is named for a list has the right value, and `not_` that slot has the wrong."""
    kind = next(name for name in said if not name.startswith("not_"))
    right, wrong = said[kind], said.get(f"not_{kind}")
    wrong = None if wrong == right else wrong  # "four, that was four"
    actions = latest_actions(box.journal)
    was_said = actions and wrong in list(_of_kind(box, actions[-1], kind))
    if kind == "number" and wrong and not was_said and was_thrown(box, cast(int, wrong)):
        return turn.then(command("correct_dice", face=right, not_face=wrong))
    if kind == "player" and wrong is None and actions and _is_for_nobody(box, actions[-1]):
        return _give_to(box, turn, actions[-1], right)
    places, wrong = _mistake(box, turn, actions, kind, right, wrong)

    def mended(action: Action) -> Action:
        errands = (_mended(box, turn, errand, kind, wrong, right) for errand in action.errands)
        return replace(action, errands=tuple(errands))

    label = listed(actions[place].label for place in places)
    actions = [mended(a) if at in places else a for at, a in enumerate(actions)][places[0] :]
    before, is_the_last = box.view, len(places) == len(actions)
    table, state = box.journal.before([entry for action in actions for entry in action.entries])
    plays = rewrite(box, turn, actions, actions[0].errands)
    turn.did(f"the correction of {label}")
    if not is_the_last:
        turn.say(f"Corrected to {listed(plays[at - places[0]].label for at in places)}.")
        return turn.say(box.read_back(before, turn))
    turn.say(f"Undone: {label}.")
    if kind == "player":
        turn.say(box.read_back(before, replace(before, table=table, state=state)))
    turn.lines += [line for play in plays for line in play.lines if line.weight is Weight.RESULT]
    turn.offered = plays[-1].offered
    return None


def put_right(box: Box, correction: Command) -> Errand | None:
    """The command that an open question is about, if the correction is of that."""
    if (
        not (errand := box.conversation.asking and box.conversation.asking.errand)
        or errand.continues
    ):
        return None
    kind = next((name for name in correction.slots if not name.startswith("not_")), "")
    right, wrong = correction.slots.get(kind), correction.slots.get(f"not_{kind}")
    if right is None or is_open(correction):
        return None
    names = _slots_of_kind(box, errand.command, kind)
    values = [part for name in names for part in parts_of(errand.command.slots[name])]
    if wrong is None and len(values) == 1:
        wrong = values[0]
    if wrong is None or wrong not in values:
        return None
    return _mended(box, box.view, errand, kind, wrong, right)


def _is_for_nobody(box: Box, action: Action) -> bool:
    """As a game master's "plus two" is, though it could have named a player."""
    could_name = "player" in box.phrasebook.slots_of(action.errands[0].command.name)
    return could_name and not _players(action, box.view)


def _give_to(box: Box, turn: BoxTurn[Any], action: Action, player: Value) -> None:
    first = action.errands[0]
    named = Command(first.command.name, {**first.command.slots, "player": player})
    plays = rewrite(box, turn, [action], (Errand(named, first.button),))
    turn.did(f"the correction of {action.label}")
    turn.say(f"Undone: {action.label}.")
    turn.lines += [line for play in plays for line in play.lines if line.weight is Weight.RESULT]


def _mistake(
    box: Box,
    turn: BoxTurn[Any],
    actions: Sequence[Action],
    kind: str,
    right: Value,
    wrong: Value | None,
) -> tuple[list[int], Value]:
    """Which actions had the wrong value, and what it was. Unless it is named, it is in the last.

    A player is put right throughout a sentence, and anything else in just one of its actions.
    """
    for places in reversed(_sentences(actions, whole=kind == "player")):
        values = {
            place: _players(action, turn) if kind == "player" else [*_of_kind(box, action, kind)]
            for place, action in enumerate(actions)
            if place in places
        }
        if wrong is None:
            others = dict.fromkeys(v for own in values.values() for v in own if v != right)
            if not others:
                label = actions[places[-1]].label
                raise Declined(f"I see nothing to change in {label}. To take it back, say undo.")
            wrong = _which(turn, list(others), kind)
        if mistaken := [place for place, own in values.items() if wrong in own]:
            return mistaken, wrong
    raise Declined("I can't find that among the latest actions. Nothing has changed.")


def _sentences(actions: Sequence[Action], *, whole: bool) -> list[list[int]]:
    """The places of the actions that each asked for, without recordings."""
    sentences: list[list[int]] = []
    for place, action in enumerate(actions):
        if whole and sentences and action.errands[0].follows:
            sentences[-1].append(place)
        elif not action.is_recording:
            sentences.append([place])
    return sentences


def _which(turn: BoxTurn[Any], values: Sequence[Value], kind: str) -> Value:
    if len(values) == 1:
        return values[0]
    names = {_name(turn, value, kind): value for value in values}
    question = one_of(f"In place of {listed(names, 'or')}?", names)
    return turn.ask(replace(question, options=tuple(names.items())))


def _name(view: View[Any], value: Value, kind: str) -> str:
    if kind == "player":
        return view.name(cast(Player, value))
    return spell(value) if isinstance(value, int) else str(value)


def _players(action: Action, view: View[Any]) -> list[Value]:
    """Those that it named, and whoever did it by button if it named no doer."""
    first = action.errands[0]
    doer = view.table.player_at(first.button) if "player" not in first.command.slots else None
    return [*players_in(first, view.table), *filter(None, [doer])]


def _of_kind(box: Box, action: Action, kind: str) -> Iterator[Value]:
    for errand in action.errands:
        for name in _slots_of_kind(box, errand.command, kind):
            yield from parts_of(errand.command.slots[name])
        yield from (answer.value for answer in errand.answers if _answers_with(box, answer, kind))


def _slots_of_kind(box: Box, given: Command, kind: str) -> list[str]:
    """A number may also be a side or a sign, so it counts only where it was said as a number."""
    book = box.phrasebook
    if kind in ("number", "side"):
        slots = book.slots_of(given.name)
        return [n for n in given.slots if any(s.choices == kind for s in slots.get(n, ()))]
    known = set(book.lists[kind].values.values())
    return [name for name, value in given.slots.items() if known.intersection(parts_of(value))]


def _answers_with(box: Box, answer: Answer, kind: str) -> bool:
    is_plain = kind != "side" and not isinstance(answer.value, bool)
    return is_plain and answer.value in box.phrasebook.lists[kind].values.values()


def _mended(
    box: Box, view: View[Any], errand: Errand, kind: str, wrong: Value, right: Value
) -> Errand:
    def mend(value: Value) -> Value:
        if isinstance(value, tuple):
            return cast(Value, tuple(map(mend, value)))
        return right if value == wrong else value

    given, button = errand.command, errand.button
    slots = {name: mend(given.slots[name]) for name in _slots_of_kind(box, given, kind)}
    answers = tuple(
        replace(answer, value=mend(answer.value)) if _answers_with(box, answer, kind) else answer
        for answer in errand.answers
    )
    if kind == "player" and view.table.player_at(button) == wrong:
        button = view.table.seat_of(cast(Player, right)).button
    return Errand(Command(given.name, given.slots | slots), button, answers, follows=errand.follows)
