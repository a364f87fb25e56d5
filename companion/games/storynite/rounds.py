"""Statuses that last some rounds, wearing off as a fight goes on."""

from companion.game_api.turn import Turn
from companion.games.storynite.replies import names
from companion.prose import capital
from rules.storynite import belongings
from rules.storynite.adventure import Adventure
from rules.storynite.checks import Fighter


def wear_off(turn: Turn[Adventure]) -> None:
    """For after a turn's dice are thrown, since a status holds to the end of its last turn."""
    freed: dict[str, list[Fighter]] = {}
    for fighter, status in belongings.run_out(turn.state):
        card = turn.state.card(fighter)
        turn.state = belongings.lose(turn.state, fighter, card.boons.index(status))
        if card.awake:
            freed.setdefault(status.name, []).append(fighter)
    for name, fighters in freed.items():
        verb = "are" if fighters[1:] else "is"
        turn.say(capital(f"{names(turn, fighters)} {verb} no longer {name}."))
