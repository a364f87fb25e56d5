"""Questions about the story. Everybody hears the answers, so they have no secret in them."""

from collections import deque
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from companion.command import command
from companion.dialogue.box import Box
from companion.game_api.free_text import UNHEARD_WORDS, clips_in
from companion.game_api.game import handler
from companion.game_api.turn import Part, Turn
from companion.journal.memory import Memory, story_of, unrepeated
from companion.prose import sentence
from rules.players import Player

ANSWER_WORDS, RECAP_WORDS = 55, 59
LATELY, FEW = 200, 3  # actions, and the latest notes and descriptions among them
WHOLE_STORY_WORDS = 400  # under three minutes
NO_STORY = "Nothing of the story has been put in words yet."


@handler
def ask_about(box: Box, turn: Turn[Any], player: Player | None = None, note: str = "") -> None:
    """`note` may be a rough transcript, and so is not said back."""
    called = [turn.name(player) if player else turn.words_in(note)]
    pages = (page for page in box.game.subjects(turn) if player and called[0] in page.called)
    if page := next(pages, None):
        known = " ".join(map(sentence, [page.title, *page.lines[:1]]))
        return turn.then(command("recall", called=tuple(page.called), known=known))
    return turn.then(command("recall", called=tuple(called)))


@handler
def recall(
    box: Box,
    turn: Turn[Any],
    called: tuple[str, ...],
    known: str = "",
    obvious: tuple[str, ...] = (),
) -> None:
    """What is `known` of somebody from their card, and then what the story says of them."""
    memory = Memory(box.journal)
    already = [
        *memory.written_out(known).split(". "),
        *map(memory.written_out, (*called, *obvious)),
    ]
    lines = [saying.text for saying in unrepeated(memory.about(called), already)]
    told = _best(memory, lines, ANSWER_WORDS - _length(memory, known), is_alone=not known)
    turn.say(" ".join([known, *told]).strip() or "Nothing is recorded about that yet.")


@handler
def previously(box: Box, turn: Turn[Any]) -> None:
    """The game's own recap, unless that passes over what the table has lately put in words."""
    memory, recap = Memory(box.journal), box.game.recap(turn)
    lately = list(memory.together(memory.moments(last=LATELY)))
    own = story_of(m for m in lately if m.is_note or m.is_description)
    if any(line not in recap for line in deque(own, FEW)):
        lines = story_of(moment for moment in lately if not moment.is_routine)
        recap = " ".join(_best(memory, lines, RECAP_WORDS))
    if recap:
        turn.say(f"Previously: {recap}")
    else:
        turn.then(command("where_are_we"))


@handler
def last_episode(box: Box, turn: Turn[Any]) -> None:
    """The latest one that has come to its end, or else the story so far."""
    memory = Memory(box.journal)
    episodes = [list(group) for _, group in groupby(memory.chapters(), lambda c: c.episode)]
    has_ended = any(c.heading.part is Part.ENDING for episode in episodes[-1:] for c in episode)
    ended = episodes if has_ended else episodes[:-1]
    chapters = [chapter for episode in (ended or episodes)[-1:] for chapter in episode]
    lines = [line for chapter in chapters for line in story_of(chapter.moments)]
    told = " ".join(_best(memory, lines, ANSWER_WORDS))
    if ended:
        title = chapters[0].episode.title
        opening = sentence(f"Last episode was {title}") if title else "Last episode:"
        turn.say(f"{opening} {told or 'None of it was put in words.'}")
    elif told:
        turn.say(f"So far: {told}")
    else:
        turn.then(command("previously"))


@handler
def whole_story(box: Box, turn: Turn[Any]) -> None:
    memory = Memory(box.journal)
    lines = list(memory.story())
    if len(told := _best(memory, lines, WHOLE_STORY_WORDS)) < len(set(lines)):
        turn.say("It's a long one, so here is some of it. The export has it all.")
    turn.say(" ".join(told) or NO_STORY)


def _best(memory: Memory, lines: Iterable[str], words: int, *, is_alone: bool = True) -> list[str]:
    """As many as fit, in the story's order: first the table's own words, and first the latest.

    If nothing else is to be said, one that is too long is better than none.
    """
    once = list(dict.fromkeys(lines))
    ranked = sorted(once, key=lambda line: bool(memory.longer_clips(line)))[::-1]
    chosen = set()
    for line in ranked:
        if (length := _length(memory, line)) <= words:
            chosen.add(line)
            words -= length
    return [line for line in once if line in chosen] or ranked[:is_alone]


def _length(memory: Memory, line: str) -> int:
    written = memory.written_out(line)
    return len(written.split()) + UNHEARD_WORDS * len(clips_in(written))
