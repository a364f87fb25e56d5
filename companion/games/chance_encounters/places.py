"""Making, naming and forgetting locations, and forgetting side characters."""

from companion.command import Value, command
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.chance_encounters import cutting, names, replies
from companion.games.chance_encounters.chronicle import about, tell_purchase
from companion.games.chance_encounters.spending import invite_note, spender
from companion.prose import capital, counted, sentence, spell
from rules.chance_encounters import lore, story_dice
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, Phase, Story, Thing
from rules.players import Player
from rules.refusal import Refusal


@handler
def add_location(turn: Turn[Story], note: str = "") -> None:
    if not locations_are_free(turn.state):
        return turn.then(command("buy", purchase=Purchase.LOCATION, note=note))
    note, traits = cutting.place_and_traits(turn, note)
    note = standing_for(note, "a location")
    turn.state = lore.add(turn.state, Purchase.LOCATION, Thing(note))
    index = lore.newest_location(turn.state)
    label = f"location {spell(turn.state.number_of(Purchase.LOCATION, index))}"
    turn.did(label)
    for each in traits:
        mood = Thing(standing_for(each, "a trait"), location=index)
        turn.state = lore.add(turn.state, Purchase.LOCATION_TRAIT, mood)
    with_traits = f", with {counted(len(traits), 'trait')}" * bool(traits)
    turn.say(sentence(f"{label}: {note}{with_traits}" if note else label))
    names.point_out_likeness(turn, note)
    if note and not traits:
        turn.tip("For a trait, say its name and: has the trait.")
    elif turn.can_hear and not note:
        turn.offer("Hold and say its name.", "a location", command("name_location", index=index))
    return None


@handler
def name_location(turn: Turn[Story], index: int, note: str) -> None:
    turn.state = lore.amend(turn.state, Purchase.LOCATION, index, note=note)
    turn.did("the location's name")
    turn.say("Recorded.")
    names.point_out_likeness(turn, note)
    turn.offer("Hold and say a trait.", "a trait", command("add_location_trait", prompted=True))


@handler
def add_location_trait(
    turn: Turn[Story],
    note: str = "",
    location: int | None = None,
    prompted: bool = False,
    quietly: bool = False,
) -> None:
    story, note = turn.state, standing_for(note, "a trait")
    index = _meant(story, location)
    slots: dict[str, Value] = {"location": location} if location else {}
    again = command("add_location_trait", prompted=True, **slots)
    blanks = [at for at, trait in story.traits_of(index).items() if not trait.note]
    if note and blanks:  # it was counted, or paid for, already
        turn.state = lore.amend(story, Purchase.LOCATION_TRAIT, blanks[0], note=note)
    elif locations_are_free(story):
        with_trait = lore.add(story, Purchase.LOCATION_TRAIT, Thing(note, location=index))
        if not note:
            return turn.offer("Hold and say the trait.", "a trait", again)
        turn.state = with_trait
    elif index == lore.newest_location(story):
        return turn.then(command("buy", purchase=Purchase.LOCATION_TRAIT, note=note))
    else:
        raise Refusal(Reason.NO_NEW_LOCATION)
    turn.did("the location's trait")
    if quietly:
        return None
    if not prompted:
        return turn.say(sentence(replies.location_in_full(turn.state, index)))
    traits = len(turn.state.traits_of(index))
    turn.say(f"{capital(counted(traits, 'trait'))}.")
    if traits < MOST_LOCATION_TRAITS:
        turn.offer("Hold for another, if you like.", "a trait", again)
    return turn.tip("Then say new location, or next step.")


@handler
def count_location_traits(turn: Turn[Story], count: int, location: int | None = None) -> None:
    story = turn.state
    index = _meant(story, location) if location or story.location is None else story.location
    turn.state = lore.count_traits(story, index, count)
    turn.did("counting the location's traits")
    turn.say(f"{capital(replies.location(story, index))} has {counted(count, 'trait')}.")


@handler
def buy_location(turn: Turn[Story], count: int, player: Player | None = None) -> None:
    """With its traits, at one price."""
    if locations_are_free(turn.state):
        add_location(turn)
        return count_location_traits(turn, count)
    player, before = spender(turn, player), turn.state
    story_dice.check_shop_is_open(before, Purchase.LOCATION)
    turn.state = story_dice.buy_location(before, player, count)
    index, what = lore.newest_location(turn.state), f"a new location with {counted(count, 'trait')}"
    cost = spell(turn.state.open_spends[-1].dice_for)
    turn.did(f"{names.name(turn, player)} buying a new location")
    who = capital(names.name(turn, player))
    turn.say(f"{who} spends {cost} on {what}, {replies.left(turn, player)}.")
    tell_purchase(turn, Purchase.LOCATION, index)
    return invite_note(turn, Purchase.LOCATION, index)


@handler
def rename_location(turn: Turn[Story], location: int, note: str = "") -> None:
    _rename(turn, Purchase.LOCATION, location, f"location {spell(location)}", note)


@handler
def rename_character(turn: Turn[Story], character: int, note: str = "") -> None:
    _rename(turn, Purchase.NEW_CHARACTER, character, f"character {spell(character)}", note)


@handler
def forget_location(turn: Turn[Story], location: int) -> None:
    index = lore.numbered(turn.state, Purchase.LOCATION, location)
    _forget(turn, Purchase.LOCATION, index, replies.location(turn.state, index))


@handler
def forget_character(turn: Turn[Story], character: int) -> None:
    index = lore.numbered(turn.state, Purchase.NEW_CHARACTER, character)
    note = turn.state.all_of(Purchase.NEW_CHARACTER)[index].note
    _forget(turn, Purchase.NEW_CHARACTER, index, note or f"character {spell(character)}")


def locations_are_free(story: Story) -> bool:
    return story.scene == 0 and (story.phase.is_setup or story.phase is Phase.INTRODUCTIONS)


def _rename(turn: Turn[Story], kind: Purchase, number: int, label: str, note: str) -> None:
    index, note = lore.numbered(turn.state, kind, number), standing_for(note, label)
    if not note:
        again = command("note_purchase", purchase=kind, index=index)
        return turn.offer("Hold and say the new name.", label, again)
    turn.state = lore.amend(turn.state, kind, index, note=note, spoken="")
    turn.did(f"renaming {label}")
    turn.say(sentence(f"{label} is now {note}"))
    names.point_out_likeness(turn, note)
    return tell_purchase(turn, kind, index)


def _forget(turn: Turn[Story], kind: Purchase, index: int, called: str) -> None:
    traits = turn.state.traits_of(index) if kind is Purchase.LOCATION else {}
    for line in (about(kind, index), *(about(Purchase.LOCATION_TRAIT, at) for at in traits)):
        turn.record("", about=line)
    turn.state = lore.forget(turn.state, kind, index)
    turn.did(f"forgetting {called}")
    turn.say(sentence(f"Forgotten: {called}"))


def _meant(story: Story, location: int | None) -> int:
    if location is None:
        return lore.newest_location(story)
    return lore.numbered(story, Purchase.LOCATION, location)
