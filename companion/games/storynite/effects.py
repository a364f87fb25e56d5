"""Saying what a line of the guide does to the cards."""

from dataclasses import replace

from companion.game_api.turn import Turn
from companion.games.storynite import chronicle, replies
from companion.games.storynite.nouns import some
from companion.games.storynite.replies import name, names
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite import effects, initiative
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Kind
from rules.storynite.guide import Effect


def bring_about(turn: Turn[Adventure], effect: Effect, roller: Player | None) -> None:
    party = turn.table.present
    players = effects.affected(turn.state, effect, roller, party)
    standing = [player for player in players if turn.state.card(player).awake]
    for player in players:
        turn.state = effects.apply(turn.state, effect, player)
    turn.state = initiative.concluded(turn.state, party)
    if effect.damage:
        _tell(turn, effect, standing)
        _tell(turn, replace(effect, damage=0), [p for p in players if p not in standing])
    else:
        _tell(turn, effect, players)
    for player in standing:
        if not turn.state.card(player).awake:
            turn.say(replies.health(turn, player))
            chronicle.tell(turn, f"{capital(name(turn, player))} fell.")


def _tell(turn: Turn[Adventure], effect: Effect, players: list[Player]) -> None:
    items = [some(b.name, b.count) for b in effect.boons if b.kind is Kind.ITEM]
    gains = listed([*items, *["Courage"] * effect.courage])
    statuses = listed(b.name for b in effect.boons if b.kind is not Kind.ITEM)
    damage = f"{spell(effect.damage)} damage" if effect.damage else ""
    several = len(players) > 1
    deeds = [
        ("take" if several else "takes", "took", damage),
        ("get" if several else "gets", "got", gains),
        ("are" if several else "is", "became", statuses),
    ]
    if players and (deeds := [deed for deed in deeds if deed[2]]):
        who = capital(names(turn, players)) + " each" * (several and bool(damage or gains))
        turn.say(f"{who} {listed(f'{does} {what}' for does, _, what in deeds)}.")
        turn.aside(f"{who} {listed(f'{did} {what}' for _, did, what in deeds)}.")
