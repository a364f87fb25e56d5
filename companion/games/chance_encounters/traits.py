"""Traits that are given by name, or several at a time."""

from companion.game_api.free_text import part_of, standing_for
from companion.game_api.game import handler
from companion.game_api.gist import one_for_another
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import cutting, names, places, replies
from companion.games.chance_encounters.setting_up import record_detail
from companion.phrases.words import words_of
from companion.prose import counted, sentence, spell
from rules.chance_encounters import lore
from rules.chance_encounters.story import TRAITS, Phase, Story
from rules.players import Player

_JOINTS = (" to ", " for ")


@handler
def record_trait(
    turn: Turn[Story],
    note: str = "",
    player: Player | None = None,
    number: int | None = None,
    character: int | None = None,
) -> None:
    if character:
        raise Declined("Side characters have no traits that give dice. That could be a fact.")
    if not (note and number and put_right(turn, turn.who(player, "Whose character?"), note)):
        record_detail(turn, "trait", number, player, note)


def put_right(turn: Turn[Story], player: Player, note: str) -> bool:
    """If it is like "not gold, cold", and they have that trait."""
    wrong, right = one_for_another(turn, note)
    own = [words_of(turn.words_in(trait)) for trait in turn.state.character_of(player).traits]
    if is_a_correction := bool(wrong) and words_of(wrong) in own:
        record_detail(turn, "trait", own.index(words_of(wrong)) + 1, player, right)
    return is_a_correction


@handler
def record_traits(turn: Turn[Story], note: str = "", player: Player | None = None) -> None:
    """They fill the blanks, and a whole set takes the place of the old."""
    player = turn.who(player, "Whose character?")
    if len(said := cutting.items(turn, note)) == 1:
        record_trait(turn, note, player)
        return turn.say(cutting.AS_ONE_TRAIT if turn.words_in(note).split()[1:] else "")
    return set_traits(turn, player, said)


def set_traits(turn: Turn[Story], player: Player, said: list[str]) -> None:
    known = turn.state.character_of(player).traits
    room = [at for at, trait in enumerate(known) if not trait or len(said) >= TRAITS]
    if len(said) > len(room):
        raise Declined(f"That's {counted(len(said), 'trait')}, and {_room_for(len(room))}.")
    for at, trait in zip(room, said, strict=False):
        turn.state = lore.set_trait(turn.state, player, at, standing_for(trait, "a trait"))
    turn.did(f"{turn.name(player)}'s traits")
    traits = replies.traits(turn.state, player)
    turn.say(sentence(f"{names.name(turn, player)}'s traits: {traits}"))


@handler
def add_location_traits(turn: Turn[Story], note: str = "", location: int | None = None) -> None:
    said = cutting.several(turn, note)
    if said[1:] and not places.locations_are_free(turn.state):
        raise Declined("Now that traits cost a story die each, give them one by one.")
    for trait in said:
        turn.lines.clear()  # the last reads them all
        places.add_location_trait(turn, trait, location)
    if note and not said[1:]:
        turn.say(cutting.AS_ONE_TRAIT)


@handler
def give_trait(turn: Turn[Story], note: str = "") -> None:
    """Free words run to the end of a sentence, so "to Walter" is among them."""
    words, known = turn.words_in(note), names.in_play(turn)
    for joint in _JOINTS:
        trait, _, whom = words.rpartition(joint)
        for kind in ("player", "location") if trait else ():
            owners = {words_of(said): owner for said, owner in known[kind].items()}
            owner, cut = owners.get(words_of(whom)), part_of(note, 0, len(trait))
            if isinstance(owner, str):
                return record_trait(turn, cut, owner)
            if isinstance(owner, int):
                return places.add_location_trait(turn, cut, owner)
    # It may end in somebody unknown, or be all one trait, as "quick to anger" is.
    if any(joint in words for joint in _JOINTS):
        question = yes_or_no(f"Is all of this the trait: {note}?")
        if not turn.ask(question):
            raise Declined("I don't know whom it is for. Say the player, and: has the trait.")
    if turn.state.phase is Phase.CHARACTERS:
        return record_trait(turn, note)
    return places.add_location_trait(turn, note)


def _room_for(traits: int) -> str:
    return f"there is room for {spell(traits)}" if traits else "that character has four already"
