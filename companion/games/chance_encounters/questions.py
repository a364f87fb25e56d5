"""Small questions, and their small answers."""

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.chronicle import comings_of
from companion.games.chance_encounters.names import name
from companion.games.chance_encounters.replies import PURCHASES, amount
from companion.prose import capital, listed, sentence, spell
from rules.chance_encounters import challenges, counters, lore, scenes, story_dice
from rules.chance_encounters.chart import RELATIONSHIPS, Purchase
from rules.chance_encounters.story import Phase, Story
from rules.players import Player
from rules.refusal import Refusal

_ON_SALE = (
    Purchase.FACT,
    Purchase.EXISTING_CHARACTER,
    Purchase.NEW_CHARACTER,
    Purchase.ENTRANCE,
    Purchase.LOCATION,
)


@handler
def who_is_next(turn: Turn[Story]) -> None:
    story = scenes.next_scene(turn.state, turn.table.present)
    if story.storyteller is None:
        turn.say("Nobody: this is the last epilogue.")
    else:
        opens = f", to open round {spell(story.round)}" * (story.round > turn.state.round)
        turn.say(f"{turn.name(story.storyteller)} is next{opens}.")


@handler
def yet_to_tell(turn: Turn[Story]) -> None:
    waiting = scenes.yet_to_tell(turn.state, turn.table.present)
    if turn.state.phase is Phase.OVER:
        turn.say("The story is over.")
    elif waiting:
        turn.say(f"Still to tell: {listed(map(turn.name, waiting))}.")
    else:
        turn.say("Everyone has had a scene this round.")


@handler
def can_afford(turn: Turn[Story], player: Player | None = None) -> None:
    if not (player := player or turn.speaker):
        turn.then(command("price"))
        return
    story = turn.state
    has = story.dice_of(player)

    def within_reach(kind: Purchase) -> bool:
        return story_dice.price(story, player, kind) <= has

    things = [PURCHASES[kind] for kind in _ON_SALE if within_reach(kind)]
    if ties := list(filter(within_reach, RELATIONSHIPS)):
        things.append("any relationship" if ties == [*RELATIONSHIPS] else PURCHASES[ties[-1]])
    if has:
        things.append(PURCHASES[Purchase.BACKING])
    enough = f": enough for {listed(things, 'or')}" if things else ", and so can buy nothing yet"
    turn.say(f"{capital(name(turn, player))} has {amount(has)}{enough}.")
    story_is_on = story.phase is Phase.STORY and story.storyteller
    if things and not story_is_on:
        turn.say("Spending waits for a story scene.")


@handler
def can_counter(turn: Turn[Story], player: Player | None = None) -> None:
    story, player = turn.state, player or turn.speaker
    rules, answers = replies.house_rules(turn), {}
    for each in [player] if player else turn.table.present:
        try:
            answers[each] = story.dice_of(each) - counters.counter(story, each, rules).dice_of(each)
        except Refusal as no:
            if player or not story.open_spends:
                return turn.say(f"No. {replies.refusal(turn, no)}")
    if not answers:
        return turn.say("No, nobody can counter that.")
    who = listed((name(turn, each) for each in answers), "or")
    return turn.say(f"Yes, {who} can counter it for {spell(max(answers.values()))}.")


@handler
def nobody_counters(turn: Turn[Story]) -> None:
    spends = turn.state.open_spends
    if spends and spends[-1].stands:
        turn.say(f"Then {replies.spend(turn, spends[-1])} stands.")
    else:
        turn.say("All right.")


@handler
def read_sides(turn: Turn[Story]) -> None:
    story = turn.state
    if any(story.stakes) or story.challenge:
        turn.say(replies.stakes(story.stakes))
        turn.say(replies.pools(turn, challenges.the_challenge(story)) if story.challenge else "")
    elif story.last_roll and any(story.last_roll.stakes):
        turn.say(f"Last time: {replies.stakes(story.last_roll.stakes)}")
    else:
        turn.say("No challenge is open, and the sides have no names.")
        turn.say("Say: the first side is, and what happens.")


@handler
def tell_detail(turn: Turn[Story], detail: str, player: Player | None = None) -> None:
    if detail == "premise":
        return turn.then(command("list_lore", lore="premise"))
    player = turn.who(player, "Whose character?")
    if detail == "character":
        return turn.then(command("describe", player=player))
    sheet = turn.state.character_of(player)
    note = listed(filter(None, sheet.traits)) if detail == "trait" else getattr(sheet, detail)
    if note and detail == "name":
        return turn.say(sentence(f"{turn.name(player)} plays {note}"))
    part = {"trait": "traits", "name": "character"}.get(detail, detail)
    whose = f"{name(turn, player)}'s {part}"
    return turn.say(sentence(f"{whose}: {note}" if note else f"I have no record of {whose}"))


@handler
def ask_about(
    turn: Turn[Story],
    player: Player | None = None,
    character: int | None = None,
    location: int | None = None,
    note: str = "",
) -> None:
    """`note` may be a rough transcript, and so is not said back."""
    story, own = turn.state, ""
    if player:
        called = [turn.name(player), story.character_of(player).name]
        own = " ".join(map(sentence, replies.character(story, player)))
    elif number := character or location:
        kind = Purchase.NEW_CHARACTER if character else Purchase.LOCATION
        index = lore.numbered(story, kind, number)
        called = [story.all_of(kind)[index].note]
        own = _side_character(turn, index) if character else replies.location_in_full(story, index)
        own = sentence(own)
    else:
        called = [turn.words_in(note)]
    obvious = tuple(comings_of(called[0]) if character else ())
    turn.then(command("recall", called=tuple(called), known=own, obvious=obvious))


def _side_character(turn: Turn[Story], index: int) -> str:
    who = turn.state.all_of(Purchase.NEW_CHARACTER)[index]
    by = f", brought in by {turn.name(who.buyer)}" if who.buyer else ""
    return f"{who.note}: " * bool(who.note) + f"a side character{by}"
