"""How Chance Encounters plugs in."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.command import UNSAID, Command, Value, command
from companion.game_api.game import Game, Page, handlers_in
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import (
    challenges,
    chronicle,
    countering,
    course,
    guidance,
    judging,
    making,
    names,
    one_breath,
    places,
    questions,
    replies,
    results,
    scenes,
    setting_up,
    settling,
    sides,
    spending,
    table_file,
    trait_names,
    traits,
    verdicts,
    walk,
)
from companion.games.chance_encounters.subjects import subjects
from companion.phrases.words import Words
from rules.chance_encounters.challenges import stacked
from rules.chance_encounters.sets import SIDES
from rules.chance_encounters.story import Phase, Story
from rules.players import Player
from rules.refusal import Refusal

SUGGESTIONS = {
    Phase.PREMISE: ("record the premise", "next step", "skip introductions"),
    Phase.LOCATIONS: ("add a location called, and its name", "add a location trait", "next step"),
    Phase.CHARACTERS: ("let's make characters", "I am playing, and a name", "next step"),
    Phase.INTRODUCTIONS: ("next scene", "skip introductions"),
    Phase.STORY: (
        "suggest a challenge",
        "walk the traits",
        "roll challenge, four against three",
        "your name, and spends on a fact",
        "next scene",
    ),
    Phase.EPILOGUES: ("my ending is, and what happens", "next scene"),
    Phase.OVER: ("new game", "shut down"),
}


class ChanceEncounters(Game[Story]):
    key = "chance-encounters"
    title = "Chance Encounters"
    spoken_as = ("chance encounters",)
    credit = "Chance Encounters is a game by Rune Vendler."
    phrases = names.PHRASES
    handlers = handlers_in(
        *(setting_up, making, traits, places, scenes, course, guidance, questions, chronicle),
        *(challenges, settling, sides, walk, judging, results, spending, countering),
    )
    house_rules: Mapping[str, str] = {
        "escalating_counters": "escalating counters",
        "two_story_dice": "two story dice",
        "free_die": "free die",
    }
    table_file = table_file.ChanceEncountersFile
    tap_guide: Mapping[str, str] = {
        "In a story scene": "Tap once for each story die that you spend.",
        "In a challenge": "One tap backs the first side, two the second, and three withdraws.",
        "Walking the traits": "One tap is first, two are second, and three are neither.",
    }
    state_type = Story

    def begin(self, turn: Turn[Story]) -> None:
        turn.say("Chance Encounters.")
        step = setting_up.STEPS[turn.state.phase]
        fresh = turn.state.phase is Phase.PREMISE
        turn.guide(f"{step} Or just roll." if fresh else f"Your table file is loaded. {step}")

    def tap(self, view: View[Story], player: Player, taps: int) -> Command:
        story = view.state
        if story.challenge and story.challenge.walking and not story.challenge.to_judge:
            return command("involve", player=player) if taps == 1 else command("end_walk")
        if story.challenge and (story.challenge.to_judge or not story.phase.is_solo):
            if taps > 3:
                return command("too_many_taps")
            if story.challenge.to_judge:
                return command("choose_side", verdict=taps % 3)
            return command("withdraw") if taps == 3 else command("back", side=taps)
        if story.phase is Phase.STORY and story.storyteller:
            return command("spend", dice=taps)
        return command("count", player=player)

    def menu(self, view: View[Story], player: Player | None) -> Mapping[str, Command]:
        story = view.state
        # Within each moment the numbers never move, so that they can be learned by heart.
        if walk.is_walking(story):
            options = {"finish the traits": "end_walk", "drop the challenge": "drop_challenge"}
        elif story.challenge:
            options = {"roll": "roll", "odds": "odds", "counter": "counter"}
            options["drop the challenge"] = "drop_challenge"
        elif story.phase is Phase.STORY:
            options = {"next scene": "next_scene", "challenge": "new_challenge"}
            options |= {"counter": "counter", "walk the traits": "walk_traits"}
            options["epilogues"] = "start_epilogues"
        elif story.phase is Phase.OVER:
            options = {"new game": "new_game", "shut down": "shut_down"}
        else:
            options = {"next scene": "next_scene", "challenge": "new_challenge"}
            if story.phase is not Phase.EPILOGUES:
                options["skip introductions"] = "skip_introductions"
        return {label: command(name) for label, name in options.items()}

    def suggestions(self, view: View[Story]) -> Sequence[str]:
        if walk.is_walking(view.state):
            return (
                "first, second or neither, for one trait or several",
                "a name, and is involved",
                "roll challenge",
            )
        if view.state.challenge:
            return (
                "roll challenge",
                "first side, four dice",
                "the first side is, and what happens",
                "what are the odds",
                "drop the challenge",
            )
        return SUGGESTIONS[view.state.phase]

    def recap(self, view: View[Story]) -> str:
        return chronicle.recap(view)

    def recap_lines(self, view: View[Story]) -> Sequence[str]:
        return chronicle.recap_lines(view)

    def with_parts_from(self, view: View[Story], given: Command, words: Words) -> Command:
        slot = "verdict" if given.name == "judge_trait" else "side"
        is_wanted = given.slots.get(slot, UNSAID if slot == "verdict" else None) == UNSAID
        side = verdicts.side_in(view, words) if is_wanted else None
        return Command(given.name, {**given.slots, slot: side}) if side else given

    def as_actions(self, commands: Sequence[Command]) -> Sequence[Command]:
        return one_breath.joined(commands)

    def roll_at_hand(self, state: Story) -> object:
        return state.last_roll, state.challenge

    def explain(self, view: View[Story], refusal: Refusal) -> str:
        return replies.refusal(view, refusal)

    def player_status(self, view: View[Story], player: Player) -> dict[str, Any]:
        return {"story_dice": view.state.dice_of(player)}

    def status(self, view: View[Story]) -> dict[str, Any]:
        story = view.state
        last, challenge = story.last_roll, story.challenge
        return {
            "last_roll": last
            and {"sides": list(map(list, last.sides)), "winner": last.verdict.winner},
            "phase": story.phase,
            "round": story.round,
            "storyteller": story.storyteller and view.name(story.storyteller),
            "challenge": challenge and {"dice": [stacked(challenge, side) for side in SIDES]},
        }

    def cast(self, view: View[Story]) -> Sequence[str]:
        named = ((view.state.character_of(s.player).name, s.name) for s in view.table.seats)
        return [f"{own}, played by {player}" for own, player in named if view.words_in(own)]

    def story_title(self, view: View[Story]) -> str:
        return view.state.title

    def story_subject(self, view: View[Story]) -> str:
        return view.state.setting

    def pages(self, view: View[Story]) -> Sequence[Page]:
        characters = (
            Page(f"{seat.name}'s character", replies.character(view.state, seat.player))
            for seat in view.table.seats
        )
        return [*characters, *guidance.lore_pages(view)]

    def subjects(self, view: View[Story]) -> Sequence[Page]:
        return list(subjects(view))

    def prepare(self, turn: Turn[Story], file: Any, players: Mapping[str, Player]) -> None:
        turn.state = table_file.prepare(turn.state, file, players)
        names.point_out_any_likeness(turn)

    def lists(self, view: View[Story]) -> Mapping[str, Mapping[str, Value]]:
        return {**names.in_play(view), "named_trait": trait_names.in_play(view)}

    def read_back(self, before: View[Story], after: View[Story]) -> str:
        story = after.state
        players = [seat.player for seat in after.table.seats]
        moved = [p for p in players if story.dice_of(p) != before.state.dice_of(p)]
        told = f"Story dice: {replies.counts(after, moved)}" if moved else ""
        if story.challenge and story.challenge != before.state.challenge:
            told += f" {guidance.open_challenge(after)}"
        return told.strip()
