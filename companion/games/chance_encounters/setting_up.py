"""The steps of setting up, the premise and the characters. Any of it may stay on paper."""

from dataclasses import replace

from companion.command import command
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.own_names import who_plays_whom
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import cutting, names, replies
from companion.games.chance_encounters.chronicle import tell_epilogue
from companion.games.chance_encounters.walk import is_walking
from companion.phrases.words import words_of
from companion.prose import capital, sentence, spell
from rules.chance_encounters import lore, scenes, traits
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.story import TRAITS, Event, Phase, Story
from rules.players import Player

USUAL_LOCATIONS = range(2, 5)

# "Beth is playing with her phone" names nobody.
_NO_NAME = frozenset("along around badly for it on really so too very well with".split())

STEPS = {
    Phase.PREMISE: "Agree on a place, a period and a tone, then say: next step.",
    Phase.LOCATIONS: (
        "Make two to four locations, each with one to three traits of mood. "
        "Say new location to record one, or keep them on paper. Then: next step."
    ),
    Phase.CHARACTERS: (
        "Each make a main character, with four traits, a mask, an issue and a problem. "
        "Say let's make characters, or use paper. Then: next step."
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
    if turn.table.seating:
        return turn.then(command("finish_seating"))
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
def record_detail(
    turn: Turn[Story],
    detail: str,
    number: int | None = None,
    player: Player | None = None,
    note: str = "",
    prompted: bool = False,
) -> None:
    """A part that is said in the same breath as its command asks for no others."""
    if detail == "premise":
        return _record_premise(turn, note)
    teller = turn.state.storyteller if detail == "ending" and not turn.speaker else None
    player = turn.who(player or teller, "Whose character?")
    if detail == "character" and note:
        detail = "name"
    elif detail == "character":
        missing = (part for part in PARTS if not _has(turn.state, player, *part))
        return _ask_for_part(turn, player, *next(missing, PARTS[0]))
    if detail == "trait":
        known = turn.state.character_of(player).traits
        if note and number is None and all(known):
            raise Declined("That character has four traits. Say which, as in: my trait two is.")
        blank = known.index("") + 1 if "" in known else TRAITS
        number = lore.trait_index((blank if number is None else number) - 1) + 1
    else:
        number = None
    if not note:
        return _ask_for_part(turn, player, detail, number)
    _keep(turn, player, detail, number, note, prompted)
    if detail == "mask" and turn.state.character_of(player).masked_trait is None:
        turn.tip("I'll ask which trait it covers when that matters.")
    is_one_of_several = prompted and (detail, number) in PARTS
    later = PARTS[PARTS.index((detail, number)) + 1 :] if is_one_of_several else ()
    if still_blank := [part for part in later if not _has(turn.state, player, *part)]:
        _ask_for_part(turn, player, *still_blank[0])
    return None


@handler
def name_character(turn: Turn[Story], player: Player | None = None, note: str = "") -> None:
    if set(words_of(turn.words_in(note))[:1]) & _NO_NAME:
        raise Declined("I took that for talk. For a name, say: my character is called.")
    record_detail(turn, "name", player=player, note=note)


@handler
def mask_trait(turn: Turn[Story], trait: int, player: Player | None = None) -> None:
    player = turn.who(player, "Whose mask?")
    turn.state = traits.learn_mask(turn.state, player, trait - 1)
    turn.did(f"{turn.name(player)}'s mask")
    turn.say(f"{capital(names.name(turn, player))}'s mask covers trait {spell(trait)}.")


@handler
def describe(turn: Turn[Story], player: Player | None = None) -> None:
    player = turn.who(player, "Whose character?")
    lines = replies.character(turn.state, player)
    turn.say(" ".join(map(sentence, lines)) or f"{turn.name(player)}'s character is on paper.")


@handler
def describe_everyone(turn: Turn[Story]) -> None:
    for seat in turn.table.seats:
        turn.say(f"{seat.name}." * bool(replies.character(turn.state, seat.player)))
        describe(turn, seat.player)
    turn.say("" if turn.table.seats else NOBODY_SEATED)


@handler
def list_characters(turn: Turn[Story]) -> None:
    turn.say(who_plays_whom(turn, lambda player: turn.state.character_of(player).name))


def _record_premise(turn: Turn[Story], note: str) -> None:
    if not note:
        again = command("record_detail", detail="premise")
        return turn.offer("Hold and say the premise.", "the premise", again)
    turn.state = replace(turn.state, premise=standing_for(note, "the premise"))
    turn.did("the premise")
    return turn.say("Recorded.")


def _keep(
    turn: Turn[Story], player: Player, detail: str, number: int | None, note: str, prompted: bool
) -> None:
    note = next(iter(cutting.parts(turn, note, "that (.+)")), note) if detail != "name" else note
    own, part = turn.name(player), f"trait {spell(number)}" if number else detail
    note = standing_for(note, f"{own}'s {'character' if detail == 'name' else part}")
    said = (
        f"{own} plays {note}"
        if detail == "name"
        else f"{names.name(turn, player)}'s {part}: {note}"
    )
    turn.did(f"{own}'s {detail}")
    turn.say("Recorded." if prompted else sentence(said))
    if number:
        turn.state = lore.set_trait(turn.state, player, number - 1, note)
    else:
        turn.state = lore.describe(turn.state, player, **{detail: note})
    if detail == "name":
        turn.state = lore.describe(turn.state, player, spoken="")
        names.point_out_likeness(turn, note, own=player)
    elif detail == "ending":
        turn.state = lore.add_event(turn.state, Event(sentence(said), f"the ending of {player}"))
        tell_epilogue(turn, player)


def _ask_for_part(turn: Turn[Story], player: Player, detail: str, number: int | None) -> None:
    part = f"trait {spell(number)}" if number else f"the {detail}"
    again = command(
        "record_detail", detail=detail, player=player, number=number or 0, prompted=True
    )
    turn.offer(f"{turn.name(player)}, hold and say {part}.", part, again, to=player)


def _has(story: Story, player: Player, detail: str, number: int | None) -> bool:
    sheet = story.character_of(player)
    return bool(sheet.traits[number - 1] if number else getattr(sheet, detail))


def _remind_about_locations(turn: Turn[Story]) -> None:
    story = turn.state
    locations = story.standing(Purchase.LOCATION)
    if locations and len(locations) not in (*USUAL_LOCATIONS, len(turn.table.present)):
        turn.remind("Two to four locations, or one a player, is usual, but it's your story.")
