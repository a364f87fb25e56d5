"""The premise, the locations and the characters. Any of it may stay on paper."""

from dataclasses import replace

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.chance_encounters import wording
from companion.games.chance_encounters.walk import is_walking
from companion.prose import capital, counted, sentence, spell
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, TRAITS, Phase, Story, Thing
from rules.players import Player

USUAL_LOCATIONS = range(2, 5)

STEPS = {
    Phase.PREMISE: "Agree on a place, a period and a tone, then say: next step.",
    Phase.LOCATIONS: (
        "Make two to four locations, each with one to three traits of mood. "
        "Say new location to record one, or keep them on paper. Then: next step."
    ),
    Phase.CHARACTERS: (
        "Each make a main character, with four traits, a mask, an issue and a problem. "
        "Hold and say record my character, or use paper. Then: next step."
    ),
    Phase.INTRODUCTIONS: "Say next scene to begin, or skip introductions.",
}

# A character's parts, in the order in which they are asked for.
PARTS = (
    ("name", None),
    *(("trait", number) for number in range(1, TRAITS + 1)),
    ("mask", None),
    ("issue", None),
    ("problem", None),
)


@handler
def next_step(turn: Turn[Story]) -> None:
    before = turn.state
    if not before.phase.is_setup:
        return turn.then(command("skip" if is_walking(before) else "next_scene"))
    turn.state = scenes.next_step(before)
    turn.did(f"moving on to the {turn.state.phase}")
    if before.phase is Phase.LOCATIONS:
        _remind_about_locations(turn)
    if turn.state.phase is Phase.INTRODUCTIONS and len(turn.table.present) > 1:
        return turn.then(command("next_scene"))
    turn.say(f"{capital(turn.state.phase)}.")
    return turn.guide(STEPS[turn.state.phase])


@handler
def skip(turn: Turn[Story]) -> None:
    story = turn.state
    if story.challenge and story.challenge.to_judge:
        turn.then(command("choose_side", verdict=0))
    elif is_walking(story):
        turn.then(command("end_walk"))
    elif story.phase.is_setup:
        next_step(turn)
    else:
        turn.say("There is nothing to skip. To move on, say next scene.")


@handler
def skip_setup(turn: Turn[Story]) -> None:
    turn.state = scenes.next_step(turn.state)
    while turn.state.phase.is_setup:
        turn.state = scenes.next_step(turn.state)
    turn.did("skipping the setup")
    turn.say(f"Setup skipped. {STEPS[Phase.INTRODUCTIONS]}")


@handler
def add_location(turn: Turn[Story]) -> None:
    if not _locations_are_free(turn.state):
        return turn.then(command("buy", purchase=Purchase.LOCATION))
    turn.state = lore.add(turn.state, Purchase.LOCATION, Thing())
    index = lore.newest_location(turn.state)
    turn.did(f"location {spell(index + 1)}")
    turn.say(f"Location {spell(index + 1)}.")
    if turn.can_hear:
        turn.offer("Hold and say its name.", "a location", command("name_location", index=index))
    return None


@handler
def name_location(turn: Turn[Story], index: int, note: str) -> None:
    turn.state = lore.amend(turn.state, Purchase.LOCATION, index, note=note)
    turn.did("the location's name")
    turn.offer("Recorded. Hold and say a trait.", "a trait", command("add_location_trait"))


@handler
def add_location_trait(turn: Turn[Story], note: str = "") -> None:
    if not _locations_are_free(turn.state):
        return turn.then(command("buy", purchase=Purchase.LOCATION_TRAIT))
    location = lore.newest_location(turn.state)
    with_trait = lore.add(turn.state, Purchase.LOCATION_TRAIT, Thing(note, location=location))
    again = command("add_location_trait")
    if not note:
        return turn.offer("Hold and say the trait.", "a trait", again)
    turn.state = with_trait
    turn.did("the location's trait")
    traits = len(with_trait.traits_of(location))
    turn.say(f"{capital(counted(traits, 'trait'))}.")
    if traits < MOST_LOCATION_TRAITS:
        turn.offer("Hold for another, if you like.", "a trait", again)
    return turn.tip("Then say new location, or next step.")


@handler
def count_location_traits(turn: Turn[Story], count: int) -> None:
    story = turn.state
    location = lore.newest_location(story) if story.location is None else story.location
    turn.state = lore.count_traits(story, location, count)
    turn.did("counting the location's traits")
    turn.say(f"{capital(wording.location(story, location))} has {counted(count, 'trait')}.")


@handler
def record_detail(
    turn: Turn[Story],
    detail: str,
    number: int | None = None,
    player: Player | None = None,
    note: str = "",
) -> None:
    if detail == "premise":
        return _record_premise(turn, note)
    player = turn.who(player, "Whose character?")
    if detail == "character":
        missing = (part for part in PARTS if not _has(turn.state, player, *part))
        return _ask_for_part(turn, player, *next(missing, PARTS[0]))
    if detail == "trait":
        traits = turn.state.character_of(player).traits
        blank = traits.index("") + 1 if "" in traits else TRAITS
        number = lore.trait_index((blank if number is None else number) - 1) + 1
    else:
        number = None
    if not note:
        return _ask_for_part(turn, player, detail, number)
    if number:
        turn.state = lore.set_trait(turn.state, player, number - 1, note)
    else:
        turn.state = lore.describe(turn.state, player, **{detail: note})
    turn.did(f"{turn.name(player)}'s {detail}")
    turn.say("Recorded.")
    if detail == "mask" and turn.state.character_of(player).masked_trait is None:
        turn.tip("I'll ask which trait it covers when that matters.")
    later = PARTS[PARTS.index((detail, number)) + 1 :]
    if still_blank := [part for part in later if not _has(turn.state, player, *part)]:
        _ask_for_part(turn, player, *still_blank[0])
    return None


@handler
def mask_trait(turn: Turn[Story], trait: int, player: Player | None = None) -> None:
    player = turn.who(player, "Whose mask?")
    turn.state = lore.mask(turn.state, player, trait - 1)
    turn.did(f"{turn.name(player)}'s mask")
    turn.say(f"{turn.name(player)}'s mask covers trait {spell(trait)}.")


@handler
def describe(turn: Turn[Story], player: Player | None = None) -> None:
    player = turn.who(player, "Whose character?")
    lines = wording.character(turn.state, player)
    turn.say(" ".join(map(sentence, lines)) or f"{turn.name(player)}'s character is on paper.")


def _record_premise(turn: Turn[Story], note: str) -> None:
    if not note:
        again = command("record_detail", detail="premise")
        return turn.offer("Hold and say the premise.", "the premise", again)
    turn.state = replace(turn.state, premise=note)
    turn.did("the premise")
    return turn.say("Recorded.")


def _ask_for_part(turn: Turn[Story], player: Player, detail: str, number: int | None) -> None:
    part = f"trait {spell(number)}" if number else f"the {detail}"
    again = command("record_detail", detail=detail, player=player, number=number or 0)
    turn.offer(f"{turn.name(player)}, hold and say {part}.", part, again, to=player)


def _has(story: Story, player: Player, detail: str, number: int | None) -> bool:
    sheet = story.character_of(player)
    return bool(sheet.traits[number - 1] if number else getattr(sheet, detail))


def _locations_are_free(story: Story) -> bool:
    return story.scene == 0 and (story.phase.is_setup or story.phase is Phase.INTRODUCTIONS)


def _remind_about_locations(turn: Turn[Story]) -> None:
    story = turn.state
    locations = story.standing(Purchase.LOCATION)
    if locations and len(locations) not in (*USUAL_LOCATIONS, len(turn.table.present)):
        turn.remind("Two to four locations, or one a player, is usual, but it's your story.")
