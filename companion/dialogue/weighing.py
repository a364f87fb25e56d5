"""Weighs the meanings of a natural wording by what each would do to the game just now."""

from dataclasses import replace

from companion.command import UNSAID, is_open
from companion.dialogue.box import Box
from companion.dialogue.passed_over import with_every_word_of_a_roll
from companion.events import Heard, NotUnderstood
from companion.understanding.verdicts import WORTH_ASKING, heard_as

REFUSED = 0.15  # how much less often people ask for what the rules would refuse
# With less chance than this, a reason for refusing or a question about a part would only puzzle.
LIKELY = 0.55


def weighed(heard: Heard, box: Box, button: int | None) -> Heard | NotUnderstood:
    """Meanings that come to the same thing add up, and those that would be refused count less."""
    heard = with_every_word_of_a_roll(heard, box)
    if heard.chance is None or heard.command.name == "answer":
        return heard
    own = (heard.command, *heard.then), heard.chance
    meanings = [meaning for meaning in (own, *heard.rivals) if meaning[0][0].name != "answer"]
    outcomes = [box.handlers.rehearse(first, button, *rest) for (first, *rest), _ in meanings]
    weights = [
        chance * (1 if outcome else REFUSED)
        for (_, chance), outcome in zip(meanings, outcomes, strict=True)
    ]
    whole = 1 - sum(chance for _, chance in meanings) + sum(weights)

    def chance_of(at: int) -> float:
        alike = (n for n, its in enumerate(outcomes) if n == at or (its and its == outcomes[at]))
        return sum(weights[n] for n in alike) / whole

    best = max(range(len(meanings)), key=chance_of)
    commands, chance = meanings[best][0], chance_of(best)
    if heard.sure and not outcomes[0]:
        return heard  # so that it says why not
    lacks_a_part = any(is_open(given, (UNSAID,)) for given in commands)
    is_worth_asking = chance >= (LIKELY if lacks_a_part else WORTH_ASKING)
    if outcomes[best] and is_worth_asking and not (lacks_a_part and heard.unexplained):
        return heard_as(heard, commands, chance, box.phrasebook)
    if heard.chance < LIKELY:
        return NotUnderstood()
    if heard.unexplained or box.handlers.rehearse(heard.command, button):
        return NotUnderstood(unexplained=heard.unexplained)
    return replace(heard, sure=True, then=())  # likewise
