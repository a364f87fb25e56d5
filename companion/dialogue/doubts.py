"""What it says when it is unsure of words that were meant for it, or can make nothing of them."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from companion.command import Value
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.completion import players_in
from companion.dialogue.errands import Errand
from companion.dialogue.reply import Reply
from companion.events import Heard, NotUnderstood
from companion.game_api.question import Question, yes_or_no
from companion.game_api.turn import Answer, Wanted, asked_as
from companion.phrases.vocabulary import example_of
from companion.understanding.read_back import phrase_for

LONGEST_QUOTATION = 60  # characters


def check(
    box: Box,
    heard: Heard,
    act: Callable[[Heard], None],
    button: int | None = None,
    answers: tuple[Answer, ...] = (),
    otherwise: Callable[[], Reply] = Reply,
) -> Reply:
    """Ask for any part that is missing, so that what it reads back is whole, and act on a yes."""
    try:
        first, *later = box.handlers.completed((heard.command, *heard.then), button, answers)
    except Wanted as wanted:
        part = cast(Question, wanted.need)

        def with_the_part(value: Value) -> Reply:
            return check(
                box, heard, act, button, (*answers, Answer(asked_as(part), value)), otherwise
            )

        return box.runner.ask(_lapsing(part, heard), with_the_part)
    whole = replace(heard, command=first, then=tuple(later))
    if heard.chance is not None and _is_refused(box, whole, button):
        act(replace(whole, then=()))  # so that it says why not
        return Reply()

    def resume(yes: Value) -> Reply:
        if not yes:
            return Reply("All right.").followed_by(otherwise())
        act(whole)
        return Reply()

    box.conversation.spoke_of(players_in(Errand(first, button), box.view.table))
    asked = _did_you_mean(box, recording.without_secrets(box, whole, button))
    question = replace(yes_or_no(box.current.names.as_given(asked)), of=button)
    is_simple = not (later or heard.free_words or first.name == "answer")
    about = Errand(first, button) if is_simple else None
    return box.runner.ask(_lapsing(question, heard), resume, about)


def not_understood(box: Box, unplaced: NotUnderstood) -> Reply:
    """A question that was just asked is put again."""
    if box.conversation.worth_asking_again():
        return Reply("I didn't get that.").followed_by(box.conversation.ask_again())
    if unplaced.is_talk:
        return Reply("I heard no command in that.")
    if unplaced.unexplained:
        return Reply(f"{_not_followed(unplaced.unexplained)} Nothing has changed.")
    sorry = (
        "I didn't get that, and I only know the game."
        if unplaced.is_elsewhere
        else "I didn't get that."
    )
    return Reply(f"{sorry} Ask: {example_of('what_can_i_say')}.")


def _is_refused(box: Box, heard: Heard, button: int | None) -> bool:
    """Now that it has all its parts, and its own words."""
    given = recording.with_free_words(box, heard).command
    return given.name != "answer" and not box.handlers.rehearse(given, button)


def _lapsing(question: Question, heard: Heard) -> Question:
    """A question about somebody's own words does not lapse, as they would be lost with it."""
    return replace(question, fleeting=not heard.free_words)


def _did_you_mean(box: Box, heard: Heard) -> str:
    if heard.chance is None or heard.command.name == "answer":
        return f"Did you say: {heard.text}?"
    heard = recording.with_free_words(box, heard)
    actions = (
        phrase_for(given, box.phrasebook, heard.text) for given in (heard.command, *heard.then)
    )
    meant = ", then ".join(actions).rstrip(".?!")
    return f"Did you mean: {meant}? {_not_followed(heard.unexplained)}".strip()


def _not_followed(words: str) -> str:
    quoted = textwrap.shorten(words, LONGEST_QUOTATION, placeholder=" and the rest")
    return words and f"I didn't follow: {quoted}."
