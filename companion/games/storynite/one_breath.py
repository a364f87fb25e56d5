"""What a sentence says in several commands may be one action, so that it is read out once."""

from collections.abc import Sequence

from companion.command import OPEN, Command, Value, is_open, parts_of
from rules.storynite.adventure import is_enemy

_ROLLER = {"attack": "attacker", "roll_skill": "player", "roll_level": "player"}  # each one's slot
_BONUSES = {
    "justify": {"justification"},
    "add_bonus": {"sign", "amount"},
    "claim_talent": {"rank", "talent_name", "half"},
    "claim_boon": {"boon"},
    "faces": {"faces"},  # as in "I roll nature, and got a two, a four and a five"
}
# What several can be given at once, and the slot for the first of them. The rest are `others`.
_TAKER = {
    **dict.fromkeys(["give_item", "give_status", "give_courage"], "player"),
    **dict.fromkeys(["set_status", "end_status", "change_statistic"], "fighter"),
    **dict.fromkeys(["heal", "heal_fully"], "fighter"),
}
_ONE_AT_A_TIME = {"bought", "healer", "boon", "wakes"}  # slots that cost something or take a turn
_ARRIVALS = ("new_enemy", "named_enemy")
_DEPARTURES = ("leave_fight", "knock_out", "take_damage")


def joined(commands: Sequence[Command]) -> list[Command]:
    actions: list[Command] = []
    for given in commands:
        actions[-1:] = _together(actions[-1], given) if actions else [given]
    return actions


def _together(first: Command, second: Command) -> list[Command]:
    if slots := _as_a_bonus(second, first) or _for_another(second, first):
        return [_with(first, **slots)]
    if healing := _one_healing(first, second) or _one_healing(second, first):
        return [healing]
    if first.name in _ARRIVALS and second.name in (*_ARRIVALS, "start_combat", "attack"):
        return [_with(first, more_follow=True), second]
    if first.name in _DEPARTURES and second.name == "end_combat":
        return [first, _with(second, if_still_on=True)]
    return [first, second]


def _as_a_bonus(bonus: Command, roll: Command) -> dict[str, Value]:
    """Nothing, if it is for another roll, is incomplete, or is of a kind that the roll has."""
    if roll.name not in _ROLLER or bonus.name not in _BONUSES:
        return {}
    if bonus.name == "faces" and roll.name == "roll_level":
        return {}
    slots, allowed = dict(bonus.slots), _BONUSES[bonus.name]
    whose = slots.pop("player", None)
    is_the_rollers = whose in (None, *OPEN, roll.slots.get(_ROLLER[roll.name]))
    is_whole = slots.keys() <= allowed and not any(value in OPEN for value in slots.values())
    if not (is_the_rollers and is_whole) or roll.slots.keys() & allowed:
        return {}
    return slots | {"a_talent": True} if bonus.name == "claim_talent" else slots


def _for_another(second: Command, first: Command) -> dict[str, Value]:
    """Nothing, unless the second gives another player just what the first gives."""
    slot = _TAKER.get(first.name, "")
    if second.name != first.name or is_open(second) or slot not in second.slots:
        return {}
    gift = {name: value for name, value in second.slots.items() if name != slot}
    others = [str(each) for each in parts_of(first.slots.get("others", ()))]
    takers = [str(first.slots.get(slot, "")), *others, str(second.slots[slot])]
    is_alike = gift == {k: v for k, v in first.slots.items() if k not in (slot, "others")}
    is_nameless = first.name in ("give_item", "give_status") and not gift.keys() & {"item", "note"}
    if not is_alike or is_nameless or gift.keys() & _ONE_AT_A_TIME or any(map(is_enemy, takers)):
        return {}
    return {"others": tuple(takers[1:])} if all(takers) and takers[-1] not in takers[:-1] else {}


def _one_healing(healing: Command, other: Command) -> Command | None:
    """With the waking that comes of it, or with the item that is used up for it."""
    healed, player = healing.slots.get("fighter"), other.slots.get("player")
    if healing.name != "heal" or "others" in healing.slots:
        return None
    if other.name == "wake" and other.slots == {"player": healed}:
        return _with(healing, wakes=True)
    is_just_one = other.slots.get("count", 1) == 1 and "boon" not in healing.slots
    if other.name == "spend_item" and is_just_one and other.slots.get("to", player) == healed:
        by = {"healer": player} if player and player != healed else {}
        return _with(healing, boon=other.slots["boon"], **by)
    return None


def _with(given: Command, **slots: Value) -> Command:
    return Command(given.name, given.slots | slots)
