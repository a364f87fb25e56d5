"""Words that would change a roll are never a mere remark, though the tagger took them for one."""

from dataclasses import replace

from companion.command import command
from companion.dialogue.box import Box
from companion.events import Heard
from companion.phrases.dice import left_over
from companion.phrases.words import words_of

UNSURE = 0.5  # a chance at which it asks


def with_every_word_of_a_roll(heard: Heard, box: Box) -> Heard:
    if heard.chance is None or heard.then:
        return heard
    if heard.command.name == "make_roll" and "roll" not in heard.command.slots:
        return _with_the_roll_that_is_named(heard, box)
    if heard.command.name == "roll_dice" and not heard.unexplained:
        return _with_what_is_left_over(heard)
    return heard


def _with_the_roll_that_is_named(heard: Heard, box: Box) -> Heard:
    """Or else "I'll brawl with grit" might make the game's first roll."""
    words, rolls = words_of(heard.text), box.phrasebook.lists["roll"]
    named = (name for at in range(len(words)) for name, _ in rolls.starting(words[at:], typed=True))
    first = [roll.name for roll in box.view.table.ledger.rolls[:1] if not roll.owner]
    if not (roll := next((name for name in named if name not in first), None)):
        return heard
    meant = command("make_roll", **heard.command.slots, roll=roll)
    return replace(heard, command=meant, sure=False, chance=UNSURE, rivals=())


def _with_what_is_left_over(heard: Heard) -> Heard:
    """Such as a "highest" or a "half" that is in none of its dice."""
    slots = heard.command.slots
    used = {*words_of(f"plus {slots['stat']} bonus")} if "stat" in slots else set()
    used |= {"advantage", "disadvantage"} if "advantage" in slots else set()
    left = ", ".join(word for word in left_over(words_of(heard.text)) if word not in used)
    return replace(heard, unexplained=left, sure=False) if left else heard
