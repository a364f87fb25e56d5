"""How StoryNite plugs in."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.command import Command, Value, command
from companion.game_api.game import Game, Page, handlers_in
from companion.game_api.turn import Turn, View
from companion.games.storynite import (
    amending,
    cards,
    combat,
    dilemmas,
    guidance,
    harbors,
    health,
    menus,
    refusals,
    rolling,
    scenario,
    table_file,
    wording,
)
from companion.games.storynite.asking import ANY_ENEMY
from companion.phrases.choices import Choices
from companion.phrases.phrase_file import read_phrases
from companion.phrases.words import with_and_without_the, without_the
from companion.prose import spell
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, enemy_key, enemy_number
from rules.storynite.characters import Boon, Character, Condition, Talent
from rules.storynite.checks import Roll, passes

SUGGESTIONS = {
    "free": (
        "a name, rolls, and a skill",
        "roll expert plus two",
        "clever",
        "new dilemma",
        "new enemy",
        "safe harbor",
    ),
    "dilemma": (
        "a name, rolls, and a skill",
        "a name, helps, and another",
        "clever",
        "talent rank one",
        "pass",
        "try again",
    ),
    "fight": ("attack", "clever", "talent rank one", "next turn", "new enemy", "end combat"),
    "fallen": (
        "near death scene",
        "a name, rolls, and a skill",
        "a name, and is saved",
        "a name, and wakes up",
    ),
    "harbor": (
        "a name, trains, and a skill",
        "a name, and crafts an item",
        "random encounter",
        "new dilemma",
    ),
}
_NUMBERED_ENEMIES: dict[str, Value] = {
    "enemy": ANY_ENEMY,
    "the enemy": ANY_ENEMY,
    **{f"enemy {spell(n)}": enemy_key(n) for n in range(1, initiative.MOST_ENEMIES + 1)},
}


class StoryNite(Game[Adventure]):
    key = "storynite"
    title = "StoryNite"
    spoken_as = ("story night", "storynite")
    credit = "StoryNite is a game by StoryTogether."
    phrases = Path(__file__).with_name("phrases.toml")
    handlers = handlers_in(
        amending, cards, combat, dilemmas, guidance, harbors, health, menus, rolling, scenario
    )
    house_rules = {"attacker_only": "attacker only", "judged_bands": "judged bands"}
    table_file = table_file.StoryNiteFile
    has_game_master = True
    tap_guide = {
        "One tap": "Your Health, or \u201cme\u201d if it asked who.",
        "Two taps": "Spend Courage.",
    }
    state_type = Adventure

    def begin(self, turn: Turn[Adventure]) -> None:
        turn.say("StoryNite.")
        if turn.state.guide.dilemmas:
            scenario.introduce(turn)
        else:
            turn.guide("Say a name, rolls, and a skill, or ask me to play the sample scenario.")

    def tap(self, view: View[Adventure], player: Player, taps: int) -> Command:
        return command({1: "my_count", 2: "spend_courage"}.get(taps, "too_many_taps"))

    def menu(self, view: View[Adventure], player: Player | None) -> Mapping[str, Command]:
        return menus.for_moment(view)

    def suggestions(self, view: View[Adventure]) -> Sequence[str]:
        return SUGGESTIONS[guidance.situation(view.state)]

    def recap(self, view: View[Adventure]) -> str:
        return guidance.recap(view)

    def explain(self, view: View[Adventure], refusal: Refusal) -> str:
        return refusals.in_words(view, refusal)

    def player_status(self, view: View[Adventure], player: Player) -> dict[str, Any]:
        card = view.state.card(player)
        numbers = ("health", "courage", "full_health", "defense", "damage", "training_points")
        return {key: getattr(card, key) for key in (*numbers, "condition", "skills")}

    def status(self, view: View[Adventure]) -> dict[str, Any]:
        adventure, party = view.state, view.table.present
        last = adventure.last_roll and _roll_status(view, adventure.last_roll)
        if last and adventure.exchange:
            last["enemy"] = _roll_status(view, adventure.rolls[adventure.exchange.enemy])
        fight, dilemma = adventure.open_fight, adventure.open_dilemma
        able = fight and initiative.standing(adventure, party)
        return {
            "last_roll": last,
            "scenario": adventure.scenario,
            "at_harbor": adventure.at_harbor,
            "dilemma": dilemma and {"attempt": dilemma.attempt},
            "fight": fight
            and {
                "round": fight.round,
                "order": [wording.name(view, fighter) for fighter in fight.order],
                "turn": wording.name(view, initiative.whose_turn(adventure, party))
                if able
                else None,
            },
            "enemies": [
                {"name": wording.name(view, enemy), "health": adventure.card(enemy).health}
                for enemy in adventure.enemies
            ],
        }

    def pages(self, view: View[Adventure]) -> Sequence[Page]:
        return [
            Page(f"{seat.name}'s card", wording.card_lines(view.state.card(seat.player)))
            for seat in view.table.seats
        ]

    def prepare(self, turn: Turn[Adventure], file: Any, players: Mapping[str, Player]) -> None:
        turn.state = table_file.prepare(turn.state, file, players)

    def lists(self, view: View[Adventure]) -> Mapping[str, Mapping[str, Value]]:
        adventure, fixed = view.state, read_phrases(self.phrases).lists
        enemies = dict(_NUMBERED_ENEMIES)
        # Of two with one name, the first that is standing answers.
        for enemy in sorted(
            adventure.enemies, key=lambda e: (adventure.card(e).awake, -enemy_number(e))
        ):
            card = adventure.card(enemy)
            if card.spoken:
                called = (card.name, card.spoken, wording.name(view, enemy))
                enemies |= dict.fromkeys(with_and_without_the(*called), enemy)
        held = [adventure.card(seat.player) for seat in view.table.seats]
        return {
            "enemy": enemies,
            "fighter": {**enemies, **view.table.spoken_names()},
            "talent": _with_own(fixed["suggested_talent"], [t for c in held for t in c.talents]),
            "boon": _with_own(fixed["item"], [boon for card in held for boon in card.boons]),
            "guide_enemy": _by_name(adventure.guide.enemies),
        }

    def read_back(self, before: View[Adventure], after: View[Adventure]) -> str:
        def vitals(view: View[Adventure], player: Player) -> tuple[int, int, Condition]:
            card = view.state.card(player)
            return card.health, card.courage, card.condition

        players = [seat.player for seat in after.table.seats]
        told = [
            wording.health_and_courage(after, p)
            for p in players
            if vitals(before, p) != vitals(after, p)
        ]
        if after.state.open_fight and after.state.fight != before.state.fight:
            told.append(wording.next_in_fight(after))
        return " ".join(told)


def _with_own(listed: Choices, own: Sequence[Talent | Boon]) -> dict[str, Value]:
    """The phrase file's names, and those from the table file."""
    spoken = {" ".join(words): value for words, value in listed.values.items()}
    return spoken | _by_name(own)


def _by_name(things: Sequence[Talent | Boon | Character]) -> dict[str, Value]:
    return {without_the(said): t.name for t in things if t.spoken for said in (t.name, t.spoken)}


def _roll_status(view: View[Adventure], roll: Roll) -> dict[str, Any]:
    return {
        "dice": list(roll.dice),
        "total": roll.total,
        "by": wording.name(view, roll.fighter) if roll.fighter else None,
        "skill": roll.skill,
        "passed": passes(roll, wording.company(view).rules),
    }
