"""The story as a whole: its title, setting and tone, and calling a round or the end by name."""

from dataclasses import replace

from companion.command import command
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters.scenes import announce_scene, close_scene, next_scene
from companion.prose import listed, sentence, spell
from rules.chance_encounters import scenes
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Phase, Story
from rules.refusal import Refusal


@handler
def name_story(turn: Turn[Story], note: str = "") -> None:
    if not note:
        return turn.offer("Hold and say the title.", "the title", command("name_story"))
    turn.state = replace(turn.state, title=standing_for(note, "the title"))
    turn.did("the title")
    return turn.say(sentence(f"The story is called {turn.state.title}"))


@handler
def set_aspect(turn: Turn[Story], aspect: str, note: str = "") -> None:
    what = f"the {aspect}"
    if not note:
        return turn.offer(f"Hold and say {what}.", what, command("set_aspect", aspect=aspect))
    if aspect == "setting" and turn.state.storyteller:  # of this scene, and not of the story
        return turn.then(command("tell_scene", note=note, part=aspect))
    note, story = standing_for(note, what), turn.state
    turn.state = replace(story, tone=note) if aspect == "tone" else replace(story, setting=note)
    turn.did(what)
    return turn.say(sentence(f"{what}: {note}"))


@handler
def start_round(turn: Turn[Story], number: int = 1) -> None:
    story, present = turn.state, turn.table.present
    if story.phase in (Phase.EPILOGUES, Phase.OVER):
        raise Refusal(Reason.PAST_THAT_STEP)
    if number != story.round + 1:
        now = f"This is round {spell(story.round)}" if story.round else "Round one comes first"
        raise Declined(f"{now}. To move on, say next scene.")
    if story.told and (waiting := scenes.yet_to_tell(story, present)):
        turn.say(f"Passing over {listed(map(turn.name, waiting))}.")
    if story.phase is not Phase.STORY:
        story = replace(story, phase=Phase.INTRODUCTIONS)
    turn.state = replace(story, told=present)
    next_scene(turn)


@handler
def end_story(turn: Turn[Story]) -> None:
    before = turn.state
    if before.phase is Phase.OVER:
        return turn.say("The story is over.")
    if before.phase is not Phase.EPILOGUES:
        if not turn.ask(yes_or_no("End the story here, with no epilogues?")):
            return turn.say("When you're ready, say: start the epilogues.")
    elif waiting := scenes.yet_to_tell(before, turn.table.present):
        whom = listed(map(turn.name, waiting), "or")
        if not turn.ask(yes_or_no(f"End the story with no epilogue for {whom}?")):
            return turn.say("For the next one, say next scene.")
    turn.state = scenes.end_story(before)
    announce_scene(turn, before)
    return close_scene(turn, before)
