"""Who "she" and "him" are, where the fight makes it plain."""

from companion.command import ME, OPEN, THEM, Command, Value, parts_of
from companion.game_api.question import Question
from companion.game_api.turn import Turn
from companion.games.storynite.asking import ANY_ENEMY
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.checks import Fighter

_FOR_FRIENDS = ("heal", "heal_fully")


def referent(turn: Turn[Adventure], given: Command, slot: str) -> Value | None:
    """None leaves it to whoever was last spoken of, or else to a question."""
    if slot == "enemy":
        return ANY_ENEMY
    if slot == "targets":
        return ANY_ENEMY if _is_by_a_player(turn, given) else None
    if slot == "attacker":
        return _attacker(turn, given)
    foes_are_about = any(turn.state.card(enemy).awake for enemy in turn.state.enemies)
    if slot != "fighter" or given.slots[slot] != THEM or not foes_are_about:
        return None
    if given.name == "leave_fight":
        due = _due(turn)
        return due if due and is_enemy(due) else ANY_ENEMY  # a player who flees says "I"
    # "He takes three" may as well be an enemy as the last player who was spoken of.
    return None if given.name in _FOR_FRIENDS else turn.ask(Question("Who?", "fighter"))


def _attacker(turn: Turn[Adventure], attack: Command) -> Fighter | None:
    """Somebody on the other side from the target."""
    due, party = _due(turn), turn.table.present
    targets = [each for each in parts_of(attack.slots.get("targets", ())) if each not in OPEN]
    if any(target in party for target in targets):
        return ANY_ENEMY
    return None if targets and due and is_enemy(due) else due


def _is_by_a_player(turn: Turn[Adventure], attack: Command) -> bool:
    """With no attacker named, it is by whoever is speaking, or else whoever is due."""
    party, attacker = turn.table.present, attack.slots.get("attacker")
    if attacker not in (None, *OPEN):
        return attacker in party
    return attacker == ME or bool(turn.speaker and attacker != THEM) or _due(turn) in party


def _due(turn: Turn[Adventure]) -> Fighter | None:
    able = turn.state.open_fight and initiative.standing(turn.state, turn.table.present)
    return initiative.whose_turn(turn.state, turn.table.present) if able else None
