"""Weighs the meanings of a natural wording by what each would do to the game just now."""

from dataclasses import replace

from companion.dialogue.box import Box
from companion.events import Heard, NotUnderstood
from companion.understanding.clauses import Meaning
from companion.understanding.verdicts import WORTH_ASKING, heard_as

REFUSED = 0.15  # how much less often people ask for what the rules would refuse
WORTH_REFUSING = 0.55  # with less chance than this, the reason would more likely puzzle than help


def weighed(heard: Heard, box: Box, button: int | None) -> Heard | NotUnderstood:
    """Meanings that come to the same thing add up, and those that would be refused count less."""
    if heard.chance is None or heard.command.name == "answer":
        return heard
    own = (heard.command, *heard.then), heard.chance
    meanings = [
        Meaning(*meaning) for meaning in (own, *heard.rivals) if meaning[0][0].name != "answer"
    ]
    outcomes = [(box.handlers.rehearse(m.commands[0], button), m.commands[1:]) for m in meanings]
    weights = [
        m.chance * (1 if o else REFUSED) for m, (o, _) in zip(meanings, outcomes, strict=True)
    ]
    whole = 1 - sum(meaning.chance for meaning in meanings) + sum(weights)

    def chance(at: int) -> float:
        alike = (
            n
            for n, outcome in enumerate(outcomes)
            if n == at or (outcome[0] and outcome == outcomes[at])
        )
        return sum(weights[n] for n in alike) / whole

    best = max(range(len(meanings)), key=chance)
    if outcomes[best][0] and chance(best) >= WORTH_ASKING:
        return heard_as(heard, replace(meanings[best], chance=chance(best)), box.phrasebook)
    if not outcomes[0][0] and heard.chance >= WORTH_REFUSING:
        return replace(heard, sure=True)
    return NotUnderstood(meanings[best].commands[0])
