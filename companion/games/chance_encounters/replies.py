"""Chance Encounters in words."""

from companion.game_api.turn import View
from companion.games.chance_encounters.names import name
from companion.prose import capital, counted, sentence, spell
from rules.chance_encounters import challenges
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES, Set, Side, Verdict
from rules.chance_encounters.story import Challenge, HouseRules, Roll, Spend, Story, Thing
from rules.players import Player
from rules.refusal import Refusal

SIDE = {1: "first side", 2: "second side"}

PURCHASES = {
    Purchase.BACKING: "a die in a challenge",
    Purchase.NEW_CHARACTER: "a new character",
    Purchase.EXISTING_CHARACTER: "an existing character",
    Purchase.ENTRANCE: "an entrance",
    Purchase.FACT: "a fact",
    Purchase.SIDE_RELATIONSHIP: "a relationship between side characters",
    Purchase.MIXED_RELATIONSHIP: "a relationship with a main character",
    Purchase.MAIN_RELATIONSHIP: "a relationship between main characters",
    Purchase.LOCATION: "a new location",
    Purchase.LOCATION_TRAIT: "a location trait",
    Purchase.NARRATED: "a twist",
}
SHORT_PURCHASES = {  # after "Beth's"
    Purchase.BACKING: "die",
    Purchase.NEW_CHARACTER: "new character",
    Purchase.EXISTING_CHARACTER: "existing character",
    Purchase.ENTRANCE: "entrance",
    Purchase.FACT: "fact",
    Purchase.SIDE_RELATIONSHIP: "relationship",
    Purchase.MIXED_RELATIONSHIP: "relationship",
    Purchase.MAIN_RELATIONSHIP: "relationship",
    Purchase.LOCATION: "new location",
    Purchase.LOCATION_TRAIT: "location trait",
    Purchase.NARRATED: "spend",
}

REFUSALS = {
    Reason.TOO_FEW_PLAYERS: "A scene needs two players. Press a button to join, or to come back.",
    Reason.STORY_IS_OVER: "The story is over. Ask for a new game, or undo.",
    Reason.PAST_THAT_STEP: "We're past that step. Say next scene, or undo.",
    Reason.NO_SCENE: "Story dice are spent in story scenes. Say next scene.",
    Reason.SOLO_SCENE: "Nobody spends story dice in introductions or epilogues.",
    Reason.CANNOT_AFFORD: "That costs {cost} and {player} has {has}.",
    Reason.COUNT_OUT_OF_RANGE: "A count goes from zero to {most}.",
    Reason.NOTHING_SPENT: "That takes at least one story die.",
    Reason.NO_NEW_LOCATION: (
        "Traits go on a location in the scene that it is bought. "
        "If you tapped for one, say: that was a place."
    ),
    Reason.TOO_MANY_LOCATION_TRAITS: "A location has three traits at most.",
    Reason.NO_SUCH_LOCATION: "There's no such location. Say: list the locations.",
    Reason.NO_SUCH_CHARACTER: "There's no such character. Say: list the cast.",
    Reason.NO_SUCH_TRAIT: "A character's traits are numbered one to four.",
    Reason.FACT_ABOUT_MAIN_CHARACTER: (
        "Nobody buys facts about a main character. A relationship is allowed."
    ),
    Reason.NOT_THE_STORYTELLER: (
        "Only the storyteller brings in another main character. {player} can pay two to enter."
    ),
    Reason.NO_CHALLENGE: "No challenge is open. Say new challenge, and each side's dice.",
    Reason.TOO_MANY_DICE: "A side can have {most} dice at most.",
    Reason.NO_DICE: "Neither side has any dice. Give a side some, and roll again.",
    Reason.ALREADY_SWAYED: "{player} can put no more story dice into this challenge.",
    Reason.NOT_BACKING: "{player} has no die to withdraw.",
    Reason.ALREADY_WALKED: "{player}'s traits are in this challenge already.",
    Reason.NOTHING_TO_COUNTER: "Nothing to counter: a counter comes straight after a spend.",
    Reason.FREE_ACTION: "The storyteller's free actions can't be countered.",
    Reason.OWN_SPEND: "Nobody counters themselves. Say undo to take it back.",
    Reason.ALREADY_COUNTERED: "That's countered already, and a counter can't be countered.",
    Reason.NO_ESCALATION: "A counter matches the whole spend, unless escalating counters are on.",
    Reason.NOTHING_TO_RAISE: "There's nothing to raise until a spend is countered.",
}


def refusal(view: View[Story], no: Refusal) -> str:
    details = {
        key: view.name(value) if isinstance(value, str) else amount(value)
        for key, value in no.details.items()
    }
    return REFUSALS[Reason(no.reason)].format(**details)


def house_rules(view: View[Story]) -> HouseRules:
    return HouseRules(**{key: view.house_rule(key) for key in vars(HouseRules())})


def amount(dice: int) -> str:
    return spell(dice) if dice else "none"


def left(view: View[Story], player: Player) -> str:
    return f"{amount(view.state.dice_of(player))} left"


def count(view: View[Story], player: Player) -> str:
    return (
        f"{view.name(player)} has {counted(view.state.dice_of(player), 'story die', 'story dice')}."
    )


def counts(view: View[Story], players: list[Player]) -> str:
    return ", ".join(f"{view.name(p)} {amount(view.state.dice_of(p))}" for p in players) + "."


def refunds(view: View[Story], before: Story) -> str:
    gains = ((p, has - before.dice_of(p), has) for p, has in view.state.story_dice.items())
    said = (
        f"{view.name(p)} gets {spell(n)} back, and has {spell(has)}."
        for p, n, has in gains
        if n > 0
    )
    return " ".join(said)


def pools(view: View[Story], challenge: Challenge) -> str:
    """Both sides as they would be rolled, with a warning if one is empty."""
    if None in challenge.trait_dice:
        known = (side for side in SIDES if challenge.trait_dice[side - 1] is not None)
        said = (f"{capital(SIDE[s])}, {dice(challenges.stacked(challenge, s))}." for s in known)
        return " ".join(said) or "The challenge has no dice yet."
    if challenge.to_judge:
        so_far = (spell(challenges.stacked(challenge, side)) for side in SIDES)
        return f"So far, {' against '.join(so_far)}."
    first, second = challenges.pools(challenge, house_rules(view))
    against = f"{capital(spell(first))} against {spell(second)}"
    if bool(first) != bool(second):
        return f"{against}; with no dice, the {SIDE[2 if first else 1]} loses."
    free = first != challenges.stacked(challenge, 1)
    return f"{against}, with a free die each." if free else f"{against}."


def spend(view: View[Story], made: Spend) -> str:
    return f"{name(view, made.player)}'s {SHORT_PURCHASES[made.purchase]}"


def stakes(sides: tuple[str, str]) -> str:
    return " ".join(sentence(f"{SIDE[s]}: {sides[s - 1]}") for s in SIDES if sides[s - 1])


def outcome(roll: Roll) -> str:
    """What came to pass, if either side has a name."""
    won, lost = roll.stakes if roll.verdict.winner == 1 else roll.stakes[::-1]
    return won or (lost and f"it did not come to this: {lost}")


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def verdict(result: Verdict) -> str:
    winner = f"{capital(SIDE[result.winner])} wins"
    if result.winning is None or not (result.losing or result.cancelled):
        return f"{winner}, unopposed."
    if result.losing is None:
        return f"{winner}, with {a_set(result.winning)} left over."
    ours, theirs = (a_set(best, article=False) for best in (result.winning, result.losing))
    return f"{winner}, {ours} over {theirs}."


def a_set(matching: Set, *, article: bool = True) -> str:
    faces = "sixes" if matching.face == 6 else f"{spell(matching.face)}s"
    if matching.size == 1:
        return f"a {spell(matching.face)}"
    if matching.size == 2:
        return f"{'a ' * article}pair of {faces}"
    return f"{spell(matching.size)} {faces}"


def other(side: Side) -> Side:
    return 2 if side == 1 else 1


def location(story: Story, index: int) -> str:
    note = story.all_of(Purchase.LOCATION)[index].note
    return note or f"location {spell(story.number_of(Purchase.LOCATION, index))}"


def location_in_full(story: Story, index: int) -> str:
    traits = list(story.traits_of(index).values())
    if notes := [trait.note for trait in traits if trait.note]:
        return f"{location(story, index)}: {'; '.join(notes)}"
    return f"{location(story, index)}, with {counted(len(traits), 'trait')}"


def thing(view: View[Story], kind: Purchase, bought: Thing) -> str:
    if bought.note or not bought.buyer:
        return bought.note or PURCHASES[kind]
    return f"{PURCHASES[kind]} from {view.name(bought.buyer)}, in scene {spell(bought.scene)}"


def premise(story: Story) -> list[str]:
    parts = {"": story.premise, "The setting: ": story.setting, "The tone: ": story.tone}
    return [sentence(label + note) if label else note for label, note in parts.items() if note]


def traits(story: Story, player: Player) -> str:
    """Not with commas and an "and", as one may be "stubborn" and the next "drinks too much"."""
    return "; ".join(filter(None, story.character_of(player).traits))


def character(story: Story, player: Player) -> list[str]:
    """A line for each part of a main character that is not on paper."""
    sheet = story.character_of(player)
    covers = ""
    if sheet.masked_trait is not None:
        covers = sheet.traits[sheet.masked_trait] or f"trait {spell(sheet.masked_trait + 1)}"
    parts = {
        "Name": sheet.name,
        "Traits": traits(story, player),
        "Mask": sheet.mask,
        "The mask covers": covers,
        "Issue": sheet.issue,
        "Problem": sheet.problem,
        "Ending": sheet.ending,
    }
    return [f"{label}: {note}" for label, note in parts.items() if note]
