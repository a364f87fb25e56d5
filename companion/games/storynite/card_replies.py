"""A character's card in words."""

from companion.games.storynite.nouns import some
from companion.prose import capital, counted, listed, spell
from rules.storynite.characters import Boon, Character, Condition, Kind, Level, Talent

_CONDITIONS = {
    Condition.FALLEN: "unconscious, with the near death scene to come",
    Condition.DYING: "dying, unless rescued",
    Condition.UNCONSCIOUS: "unconscious",
    Condition.DEAD: "dead",
}
CONDITIONS = {condition: f"is {words}" for condition, words in _CONDITIONS.items()}


def a_level(level: Level) -> str:
    return {Level.EXPERT: "an expert", Level.MASTER: "a master"}.get(level, level)


def signed(amount: int) -> str:
    return spell(amount) if amount < 0 else f"plus {spell(amount)}"


def talent(known: Talent, number: int) -> str:
    return f"{known.name or f'talent {spell(number)}'}, rank {spell(known.rank)}"


def boon_name(card: Character, index: int) -> str:
    boon = card.boons[index]
    if boon.count > 1 and boon.name:
        return some(boon.name, boon.count)
    return boon.name or f"{boon.noun} {spell(card.number_of(index))}"


def boon_effect(boon: Boon) -> str:
    parts = [boon.kind] * (boon.kind is not Kind.ITEM and not boon.rounds)
    applies = "all rolls" if boon.every_roll else boon.skill
    bonus = [f"{signed(boon.bonus)} {f'to {applies}' if applies else 'when claimed'}"]
    heals = [f"healing {spell(boon.heals)}"] * bool(boon.heals)
    defense = [f"{signed(boon.defense)} Defense"] * bool(boon.defense)
    effects = [*parts, *bonus * bool(boon.bonus), *heals, *defense]
    return for_rounds(boon) + "".join(f", {effect}" for effect in effects)


def for_rounds(boon: Boon) -> str:
    return f" for {counted(boon.rounds, 'round')}" if boon.rounds else ""


def statistics(card: Character) -> str:
    out_of = f" of {spell(card.full_health)}" if card.health < card.full_health else ""
    return (
        f"Health {spell(card.health)}{out_of}, "
        f"Defense {spell(card.defense)}, Damage {spell(card.damage)}"
    )


def card_lines(card: Character) -> list[str]:
    role = listed(
        filter(None, [card.role, card.primary_skill and f"primary skill {card.primary_skill}"])
    )
    lines = {"Name": card.name, "Role": role}
    lines[capital(card.build)] = statistics(card)
    for level in list(reversed(Level))[:-1]:
        lines[capital(level)] = listed(s for s, has in card.skills.items() if has is level)
    lines["Talents"] = "; ".join(talent(t, number) for number, t in enumerate(card.talents, 1))
    for noun, heading in (("item", "Items"), ("status", "Statuses")):
        boons = (i for i, boon in enumerate(card.boons) if boon.noun == noun)
        lines[heading] = "; ".join(boon_name(card, i) + boon_effect(card.boons[i]) for i in boons)
    saved = [counted(card.training_points, "training point")] * bool(card.training_points)
    lines["Holding"] = listed([*["Courage"] * card.courage, *saved])
    lines["Condition"] = "" if card.awake else _CONDITIONS[card.condition]
    lines["Backstory"] = card.backstory
    return [f"{heading}: {text}" for heading, text in lines.items() if text]
