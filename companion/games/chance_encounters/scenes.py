"""Moving from scene to scene."""

from dataclasses import replace

from companion.command import command
from companion.game_api import descriptions
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Moment, Part, Turn
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.chronicle import (
    solo_scene,
    tell_epilogue,
    tell_introduction,
    tell_sides,
)
from companion.games.chance_encounters.names import character_name
from companion.prose import capital, sentence, spell
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.story import Phase, Story
from rules.players import Player

BETWEEN_ROUNDS = (
    "Between rounds, talk over the pace and the ending. To finish, say: start the epilogues."
)
_SET_AT = "The scene was set at "


@handler
def next_scene(turn: Turn[Story]) -> None:
    before = turn.state
    turn.state = scenes.next_scene(before, turn.table.present)
    if before.phase is Phase.STORY and before.storyteller and before.round < turn.state.round:
        turn.say(f"Round {spell(before.round)} is over.")
    announce_scene(turn, before)
    close_scene(turn, before)


@handler
def end_scene(turn: Turn[Story], whole_round: bool = False) -> None:
    before = turn.state
    if before.storyteller is None and not (whole_round and before.told):
        raise Declined("No scene is being played. Say next scene.")
    turn.state = scenes.end_scene(before)
    turn.did("ending the round" if whole_round else "ending the scene")
    if whole_round:
        turn.state = replace(turn.state, told=turn.table.present)
    if waiting := scenes.yet_to_tell(turn.state, turn.table.present):
        turn.say(f"Scene over. {turn.name(before.tells_next or waiting[0])} tells the next.")
    elif before.phase is Phase.STORY:
        turn.say(f"Round {spell(before.round)} is over.")
        turn.guide(BETWEEN_ROUNDS)
    else:
        turn.say(f"The {before.phase} are over. Say next scene.")
    close_scene(turn, before)


@handler
def skip_introductions(turn: Turn[Story]) -> None:
    before = turn.state
    turn.state = scenes.skip_introductions(before)
    turn.did("skipping the introductions")
    turn.say("Introductions skipped.")
    turn.guide("Say next scene to start the story.")
    close_scene(turn, before)


@handler
def start_epilogues(turn: Turn[Story]) -> None:
    before = turn.state
    turn.state = scenes.start_epilogues(before, turn.table.present)
    announce_scene(turn, before)
    turn.did("starting the epilogues")
    if any(scenes.end_scene(before).story_dice.values()):
        turn.say("Leftover story dice expire.")
    if before.round < scenes.USUAL_ROUNDS:
        turn.remind("The book asks for two story rounds first; undo if you want another.")


@handler
def tell_next(turn: Turn[Story], player: Player) -> None:
    check_present(turn, player)
    turn.state = replace(turn.state, tells_next=player)
    turn.did("choosing the next storyteller")
    turn.say(f"{turn.name(player)} tells the next scene.")


@handler
def tell_now(turn: Turn[Story], player: Player) -> None:
    """A scene that has had its challenge is over, and one that has not changes hands."""
    check_present(turn, player)
    before, name = turn.state, turn.name(player)
    if player == before.storyteller:
        return turn.say(f"{name} is the storyteller already.")
    if before.storyteller is None or before.rolls_this_scene:
        turn.state = replace(before, tells_next=player)
        return next_scene(turn)
    turn.state = scenes.hand_over(before, player)
    turn.did(f"{name} taking over the scene")
    turn.say(f"{name} tells this scene instead of {turn.name(before.storyteller)}.")
    if before.phase is Phase.STORY:
        turn.say(f"Story dice: {replies.counts(turn, [before.storyteller, player])}")
    else:
        turn.record("", about=solo_scene(before.phase, before.storyteller))
    return _record_scene(turn, player)


@handler
def set_location(turn: Turn[Story], location: int, time: str = "", briefly: bool = False) -> None:
    index = lore.numbered(turn.state, Purchase.LOCATION, location)
    where = (replies.location if briefly else replies.location_in_full)(turn.state, index)
    if scenes.is_about_the_next(turn.state, turn.speaker):
        # With no scene on, a challenge may still be rolled there.
        here = turn.state.location if turn.state.storyteller else index
        lines = (line for line in turn.state.next_lines if not line.startswith(_SET_AT))
        told = (*lines, _setting(turn.state, index, time))
        turn.state = replace(turn.state, location=here, next_location=index, next_lines=told)
        turn.say(sentence(f"The next scene is at {where}"))
    else:
        set_scene_at(turn, index, time)
        turn.say(sentence(f"We're at {where}"))
    turn.did("setting the location")
    turn.say(sentence(time) if time else "")


def check_present(turn: Turn[Story], player: Player) -> None:
    if player not in turn.table.present:
        raise Declined(f"{turn.name(player)} has stepped out. Say: {turn.name(player)} is back.")


def set_scene_at(turn: Turn[Story], index: int, time: str = "") -> None:
    turn.state = lore.set_scene_at(turn.state, index)
    turn.moments.append(Moment(_setting(turn.state, index, time), is_routine=True))


def announce_scene(turn: Turn[Story], before: Story) -> None:
    story = turn.state
    if before.phase is Phase.STORY and before.storyteller:
        descriptions.keep_a_place(turn, f"scene {before.scene}")
    if story.storyteller is None:
        turn.did("the end of the story")
        turn.say("The end. Thank you for the story.")
        turn.record("The end", heading=True)
        return
    if story.phase.is_solo:
        _announce_solo_scene(turn, story.storyteller)
    else:
        _announce_story_scene(turn, story.storyteller, before)
    for line in before.next_lines:
        turn.moments.append(Moment(line, is_routine=line.startswith(_SET_AT)))


def close_scene(turn: Turn[Story], before: Story) -> None:
    if any(before.next_stakes):
        tell_sides(turn)
    if before.challenge:
        returned = ", and its story dice returned" if before.challenge.backings else ""
        turn.say(f"The open challenge is dropped{returned}.")
    elif before.phase is Phase.STORY and before.storyteller and not before.rolls_this_scene:
        turn.remind("A story scene usually has one challenge.")
    if before.phase is Phase.STORY and before.storyteller:
        when = f"in {turn.name(before.storyteller)}'s scene" if turn.state.storyteller else ""
        descriptions.ask_what_happened(turn, f"scene {before.scene}", when)


def _setting(story: Story, index: int, time: str) -> str:
    return sentence(_SET_AT + replies.location(story, index) + f", {time}" * bool(time))


def _announce_story_scene(turn: Turn[Story], storyteller: Player, before: Story) -> None:
    story, present, teller = turn.state, list(turn.table.present), turn.name(storyteller)
    turn.did(f"{teller}'s scene")
    opening = f"Round {spell(story.round)}: " if story.round > before.round else ""
    turn.say(f"{opening}{teller} tells{_as(turn, storyteller)}.")
    turn.say(f"Story dice: {replies.counts(turn, present)}")
    _record_scene(turn, storyteller)
    if story.scene == 1:
        turn.guide("Say what the scene is about. The others choose a dilemma for your character.")
    if not scenes.yet_to_tell(story, present):
        turn.say("Last scene of the round.")
        turn.tip("To finish after it, say: start the epilogues.")


def _announce_solo_scene(turn: Turn[Story], teller: Player) -> None:
    story, name = turn.state, turn.name(teller)
    opening = story.phase is Phase.INTRODUCTIONS
    turn.did(f"{name}'s {story.phase.removesuffix('s')}")
    turn.say(f"{turn.label}{_as(turn, teller)}.")
    if len(story.told) == 1:
        aim = "who they are" if opening else "where they end up"
        turn.guide(f"A minute alone with your character, to show {aim}. Then: next scene.")
        turn.record(capital(story.phase), heading=True)
    _record_scene(turn, teller)
    if not opening:
        ending = command("record_detail", detail="ending", player=teller, prompted=True)
        turn.invite("the ending", ending, to=teller)


def _record_scene(turn: Turn[Story], teller: Player) -> None:
    story = turn.state
    if story.phase is Phase.INTRODUCTIONS:
        tell_introduction(turn, teller)
    elif story.phase is Phase.EPILOGUES:
        tell_epilogue(turn, teller)
    else:
        own, name = character_name(turn, teller), turn.name(teller)
        whose = f"{own}'s scene, told by {name}" if own else f"{name}'s scene"
        title = f"Round {spell(story.round)}: {whose}"
        turn.record(title, heading=True, about=f"scene {story.scene}", part=Part.UNNAMED)


def _as(turn: Turn[Story], player: Player) -> str:
    own = character_name(turn, player)
    return f", as {own}" if own else ""
