"""Table files in a campaign: loading one, going on to the next, and writing the party as one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.game_api.seats import LONGEST_NAME
from companion.game_api.table_file import LONGEST_TEXT
from companion.game_api.table_text import as_text, as_toml, seat_entry
from companion.game_api.turn import Turn, View
from companion.games.storynite import scenario, table_file
from companion.games.storynite.harbors import say_what_ended
from companion.games.storynite.outcomes import move_on
from companion.games.storynite.replies import name
from companion.games.storynite.table_file import StoryNiteFile
from companion.prose import listed, spell
from rules.players import Player
from rules.storynite import campaign, harbors
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Boon, Character, Condition, Kind, Level
from rules.storynite.guide import Guide


def load(turn: Turn[Adventure], file: StoryNiteFile, players: Mapping[str, Player]) -> None:
    before = turn.state
    turn.state = table_file.prepare(before, file, players)
    _run_it_if_nobody_does(turn, file)
    guide = turn.state.guide
    if guide == before.guide or not (guide.title or guide.introduction):
        return
    if before == Adventure():  # no action has been recorded yet, so this goes before them all
        turn.state = replace(turn.state, opening=(guide.title, guide.introduction))
    else:
        scenario.open_chapter(turn)


def next_episode(turn: Turn[Adventure], file: StoryNiteFile, players: Mapping[str, Player]) -> None:
    move_on(turn)
    before = turn.state
    ended = harbors.end_scenario(before)
    loaded = table_file.prepare(ended, file, players)
    written = {
        p: loaded.cards[p]
        for p in players.values()
        if loaded.cards.get(p) is not ended.cards.get(p)
    }
    loaded = replace(loaded, cards=ended.cards, guide=file.guide(), next_page=0, encounters_met=())
    turn.state = campaign.carry_over(loaded, written)
    _run_it_if_nobody_does(turn, file)
    turn.say("The party keeps what it has earned and lost.")
    say_what_ended(turn, before)
    for player in turn.table.present:
        if turn.state.card(player).condition is Condition.DEAD:
            turn.say(f"{name(turn, player)} is still dead.")
            turn.guide(f"Say new character for {turn.name(player)}.")
    if turn.state.guide != Guide():
        scenario.introduce(turn)
    scenario.open_chapter(turn)


def overwritten(before: View[Adventure], after: View[Adventure]) -> list[str]:
    lost = []
    for seat in before.table.seats:
        was, now = before.state.cards.get(seat.player), after.state.card(seat.player)
        if was and (parts := _differences(was, now)):
            lost.append(f"{seat.name}'s {listed(parts)}")
    if before.state.guide.dilemmas and before.state.guide != after.state.guide:
        lost.append("the scenario guide, and your place in it")
    return lost


def party_as_table_file(view: View[Adventure], key: str) -> str:
    adventure = view.state
    top = {"game": key, "starting_spread": adventure.spread, "without_skills": adventure.left_out}
    return as_toml(
        top, [seat_entry(s) | _entry(adventure.card(s.player)) for s in view.table.seats]
    )


def _run_it_if_nobody_does(turn: Turn[Adventure], file: StoryNiteFile) -> None:
    if not file.game_master:
        rules = {**turn.table.house_rules, "instant_results": True}
        turn.table = replace(turn.table, house_rules=rules)


def _differences(was: Character, now: Character) -> list[str]:
    def boons(card: Character, noun: str) -> list[Boon]:
        return [boon for boon in card.boons if boon.noun == noun]

    details = ("name", "role", "primary_skill", "backstory")
    changed = {
        "character": any(getattr(was, d) not in ("", None, getattr(now, d)) for d in details),
        "skills": any(
            now.skills.get(s, Level.UNTRAINED) is not had for s, had in was.skills.items()
        ),
        "talents": was.talents and was.talents != now.talents,
        "training points": was.training_points not in (0, now.training_points),
        "items": boons(was, "item") != boons(now, "item"),
        "statuses": boons(was, "status") != boons(now, "status"),
        "Courage": was.courage != now.courage,
        "Health": (was.health, was.full_health) != (now.health, now.full_health),
        "Defense": was.defense != now.defense,
        "Damage": was.damage != now.damage,
        "death": was.condition is Condition.DEAD and now.condition is not Condition.DEAD,
    }
    return [part for part, differs in changed.items() if differs]


def _entry(card: Character) -> dict[str, Any]:
    def named(thing: str, spoken: str, otherwise: str) -> dict[str, Any]:
        own = as_text(thing, LONGEST_NAME) or otherwise
        return {"name": own, "sounds_like": spoken if spoken != own else ""}

    def boons(noun: str) -> list[dict[str, Any]]:
        return [
            named(boon.name, boon.spoken, f"{noun} {spell(card.number_of(index))}")
            | {"bonus": boon.bonus or None, "skill": boon.skill}
            | {"every_roll": boon.every_roll or None}
            | {"heals": boon.heals or None, "defense": boon.defense or None}
            | {"rounds": boon.rounds or None}
            | {"count": boon.count if boon.count > 1 else None}
            | {"permanent": boon.kind is Kind.PERMANENT or None}
            for index, boon in enumerate(card.boons)
            if boon.noun == noun
        ]

    return {
        "character": as_text(card.name, LONGEST_TEXT),
        "character_sounds_like": card.spoken,
        "role": as_text(card.role, LONGEST_TEXT),
        "primary_skill": card.primary_skill,
        "backstory": as_text(card.backstory, LONGEST_TEXT),
        "build": card.build,
        "health": card.full_health,
        "wounds": card.full_health - card.health or None,
        "defense": card.defense,
        "damage": card.damage,
        "condition": None if card.awake else card.condition,
        "courage": bool(card.courage) or None,
        "training_points": card.training_points or None,
        **{
            level: [s for s, has in card.skills.items() if has is level]
            for level in reversed(Level)
        },
        "rest_untrained": card.rest_untrained,
        "talents": [
            named(talent.name, talent.spoken, f"talent {spell(number)}") | {"rank": talent.rank}
            for number, talent in enumerate(card.talents, 1)
        ],
        "items": boons("item"),
        "statuses": boons("status"),
    }
