"""A roll and the bonuses that end its sentence are one action, so that it is read out once."""

from collections.abc import Sequence

from companion.command import OPEN, Command, Value

_ROLLER = {"attack": "attacker", "roll_skill": "player", "roll_level": "player"}  # each one's slot
_BONUSES = {
    "justify": {"justification"},
    "add_bonus": {"sign", "amount"},
    "claim_talent": {"rank", "talent_name", "half"},
    "claim_boon": {"boon"},
    "faces": {"faces"},  # as in "I roll nature, and got a two, a four and a five"
}


def joined(commands: Sequence[Command]) -> list[Command]:
    actions: list[Command] = []
    for given in commands:
        if actions and (slots := _as_slots(given, actions[-1])):
            actions[-1] = Command(actions[-1].name, actions[-1].slots | slots)
        else:
            actions.append(given)
    return actions


def _as_slots(bonus: Command, roll: Command) -> dict[str, Value]:
    """Nothing, if it is for another roll, is incomplete, or is of a kind that the roll has."""
    if roll.name not in _ROLLER or bonus.name not in _BONUSES:
        return {}
    if bonus.name == "faces" and roll.name != "roll_skill":
        return {}
    slots, allowed = dict(bonus.slots), _BONUSES[bonus.name]
    whose = slots.pop("player", None)
    is_the_rollers = whose in (None, *OPEN, roll.slots.get(_ROLLER[roll.name]))
    is_whole = slots.keys() <= allowed and not any(value in OPEN for value in slots.values())
    if not (is_the_rollers and is_whole) or roll.slots.keys() & allowed:
        return {}
    return slots | {"a_talent": True} if bonus.name == "claim_talent" else slots
