"""The course of a game: setting up, introductions, story rounds and epilogues."""

from collections.abc import Sequence
from dataclasses import replace

from rules.chance_encounters import challenges
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Phase, Story
from rules.chance_encounters.story_dice import earn
from rules.players import Player
from rules.refusal import Refusal

FEWEST_PLAYERS = 2
USUAL_ROUNDS = 2

_AFTER = dict(zip(Phase, list(Phase)[1:], strict=False))


def next_step(story: Story) -> Story:
    if not story.phase.is_setup:
        raise Refusal(Reason.PAST_THAT_STEP)
    return replace(story, phase=_AFTER[story.phase])


def yet_to_tell(story: Story, present: Sequence[Player]) -> list[Player]:
    return [player for player in present if player not in story.told]


def next_scene(story: Story, present: Sequence[Player]) -> Story:
    if story.phase is Phase.OVER:
        raise Refusal(Reason.STORY_IS_OVER)
    if len(present) < FEWEST_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS)
    story = end_scene(story)
    chosen = story.tells_next if story.tells_next in present else None
    if story.phase.is_setup:
        story = replace(story, phase=Phase.INTRODUCTIONS)
    elif not yet_to_tell(story, present):
        if story.phase is Phase.EPILOGUES:
            return replace(story, phase=Phase.OVER)
        story = replace(story, phase=Phase.STORY, told=())
    teller = chosen or yet_to_tell(story, present)[0]
    if story.phase is Phase.STORY:
        story = replace(story, scene=story.scene + 1, round=story.round + (not story.told))
        for player in present:
            story = earn(story, player, int(player != teller))
    if story.next_location in story.standing(Purchase.LOCATION):
        story = replace(story, location=story.next_location)
    story = replace(story, tells_next=None, next_location=None, next_lines=())
    return replace(story, storyteller=teller, told=(*story.told, teller))


def is_about_the_next(story: Story, speaker: Player | None) -> bool:
    """Whether talk of "the scene" means the next: this is over, or the next teller speaks."""
    if story.storyteller is None:
        return story.phase is Phase.STORY
    return bool(story.tells_next and (story.rolls_this_scene or speaker == story.tells_next))


def hand_over(story: Story, teller: Player) -> Story:
    """Give this scene to another storyteller, and that one's income to the first."""
    was = str(story.storyteller)
    if story.phase is Phase.STORY:
        story = earn(earn(story, was, 1), teller, -min(1, story.dice_of(teller)))
    return replace(story, storyteller=teller, told=(*story.told[:-1], teller), open_spends=())


def end_scene(story: Story) -> Story:
    story = challenges.drop(story) if story.challenge else story
    if story.storyteller:  # sides that are named between scenes are for the next
        story = replace(story, stakes=story.next_stakes, next_stakes=("", ""))
    return replace(story, storyteller=None, location=None, rolls_this_scene=0, open_spends=())


def skip_introductions(story: Story) -> Story:
    if not (story.phase.is_setup or story.phase is Phase.INTRODUCTIONS):
        raise Refusal(Reason.PAST_THAT_STEP)
    return replace(end_scene(story), phase=Phase.STORY, told=())


def start_epilogues(story: Story, present: Sequence[Player]) -> Story:
    """Begin the first epilogue. Nothing can be bought from here on, so story dice expire."""
    if story.phase in (Phase.EPILOGUES, Phase.OVER):
        raise Refusal(Reason.PAST_THAT_STEP)
    ended = replace(end_scene(story), phase=Phase.EPILOGUES, told=(), story_dice={})
    return next_scene(ended, present)


def end_story(story: Story) -> Story:
    return replace(end_scene(story), phase=Phase.OVER, story_dice={})
