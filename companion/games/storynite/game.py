"""How StoryNite plugs in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.command import Command, Value, command
from companion.game_api.game import Game, Page, character_page, handlers_in
from companion.game_api.turn import Turn, View
from companion.games.storynite import (
    amending,
    briefing,
    campaign,
    card_replies,
    cards,
    checks,
    chronicle,
    courage,
    dilemmas,
    enemies,
    fighting,
    groups,
    guidance,
    harbors,
    healing,
    health,
    items,
    lists,
    making,
    menus,
    naming,
    one_breath,
    pronouns,
    questions,
    refusals,
    replies,
    scenario,
    starting_skills,
    statuses,
    talents,
)
from companion.games.storynite.episode_file import EpisodeFile
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.checks import Fighter, Roll, passes

SUGGESTIONS = {
    "free": (
        "I roll athletics",
        "roll expert plus two",
        "clever",
        "new dilemma",
        "new enemy",
        "safe harbor",
    ),
    "dilemma": (
        "I roll athletics",
        "I help Beth",
        "clever",
        "talent rank one",
        "pass",
        "try again",
    ),
    "unread": ("clever", "talent rank one", "I help Beth", "what happens"),
    "fight": ("attack", "clever", "talent rank one", "next turn", "new enemy", "end combat"),
    "fallen": (
        "near death scene",
        "I roll athletics",
        "Beth is saved",
        "Beth wakes up",
    ),
    "harbor": (
        "I train athletics",
        "I craft a rope",
        "random encounter",
        "new dilemma",
    ),
}


class StoryNite(Game[Adventure]):
    key = "storynite"
    title = "StoryNite"
    spoken_as = ("story night", "storynite")
    credit = "StoryNite is a game by StoryTogether."
    phrases = lists.PHRASES
    handlers = handlers_in(
        amending,
        briefing,
        cards,
        checks,
        courage,
        dilemmas,
        enemies,
        fighting,
        groups,
        guidance,
        harbors,
        healing,
        health,
        items,
        making,
        menus,
        naming,
        questions,
        scenario,
        starting_skills,
        statuses,
        chronicle,
        talents,
    )
    house_rules = {
        "attacker_only": "attacker only",
        "judged_bands": "judged bands",
        "instant_results": "instant results",
    }
    table_file = EpisodeFile
    has_game_master = True
    adventures = {lists.PHRASES.with_name("the_sunken_bell.toml"): "a StoryNite mystery"}
    has_campaigns = True
    tap_guide = {
        "One tap": "Your Health, or \u201cme\u201d if it asked who.",
        "Two taps": "Spend Courage.",
    }
    state_type = Adventure

    def begin(self, turn: Turn[Adventure]) -> None:
        turn.say("StoryNite.")
        if turn.state.guide.dilemmas or turn.state.opening:
            scenario.introduce(turn)
        if not turn.state.guide.dilemmas:
            turn.guide(
                "Say let's make characters, or ask me to play the sample scenario. "
                "A check sounds like: I roll athletics."
            )

    def tap(self, view: View[Adventure], player: Player, taps: int) -> Command:
        return command({1: "my_count", 2: "spend_courage"}.get(taps, "too_many_taps"))

    def menu(self, view: View[Adventure], player: Player | None) -> Mapping[str, Command]:
        return menus.for_moment(view)

    def suggestions(self, view: View[Adventure]) -> Sequence[str]:
        unread = view.state.dilemma and view.state.dilemma.unread is not None
        return SUGGESTIONS["unread" if unread else guidance.situation(view.state)]

    def recap(self, view: View[Adventure]) -> str:
        return chronicle.recap(view)

    def recap_lines(self, view: View[Adventure]) -> Sequence[str]:
        return chronicle.recap_lines(view)

    def roll_at_hand(self, state: Adventure) -> object:
        return state.rolls, state.waiting, state.group_waiting

    def explain(self, view: View[Adventure], refusal: Refusal) -> str:
        return refusals.in_words(view, refusal)

    def player_status(self, view: View[Adventure], player: Player) -> dict[str, Any]:
        card = view.state.card(player)
        card = replace(card, defense=card.whole_defense)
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
                "round": initiative.round_now(adventure, party),
                "order": [_status_name(view, fighter) for fighter in fight.order],
                "turn": _status_name(view, initiative.whose_turn(adventure, party))
                if able
                else None,
            },
            "enemies": [
                {"name": replies.name(view, enemy), "health": adventure.card(enemy).health}
                for enemy in adventure.enemies
            ],
        }

    def briefing(self, before: Adventure, view: View[Adventure]) -> str:
        return briefing.on_a_change(before, view)

    def public_status(self, view: View[Adventure]) -> dict[str, Any]:
        status: dict[str, Any] = {**self.status(view), "enemies": []}
        if roll := view.state.last_roll:
            status["last_roll"]["passed"] = replies.verdict(view, roll)
        return status

    def story_title(self, view: View[Adventure]) -> str:
        return view.state.opening[0] if view.state.opening else view.state.guide.title

    def cast(self, view: View[Adventure]) -> Sequence[str]:
        return chronicle.cast(view)

    def pages(self, view: View[Adventure]) -> Sequence[Page]:
        title, introduction = view.state.opening or ("", "")
        cards = [
            Page(f"{seat.name}'s card", card_replies.card_lines(view.state.card(seat.player)))
            for seat in view.table.seats
        ]
        departed = [
            Page(card.name or "An earlier character", card_replies.card_lines(card))
            for card in view.state.departed
        ]
        opening = Page(title or "Introduction", [introduction or title], foreword=True)
        return [*[opening] * bool(view.state.opening), *cards, *departed]

    def subjects(self, view: View[Adventure]) -> Sequence[Page]:
        cards = ((seat.name, view.state.card(seat.player)) for seat in view.table.seats)
        party = [character_page(by, card.name, card_replies.card_lines(card)) for by, card in cards]
        departed = [
            Page(
                card.name or "An earlier character",
                card_replies.card_lines(card),
                called=[card.name],
            )
            for card in view.state.departed
        ]
        return [*party, *departed]

    def prepare(self, turn: Turn[Adventure], file: Any, players: Mapping[str, Player]) -> None:
        campaign.load(turn, file, players)

    def next_episode(self, turn: Turn[Adventure], file: Any, players: Mapping[str, Player]) -> None:
        campaign.next_episode(turn, file, players)

    def overwritten(self, before: View[Adventure], after: View[Adventure]) -> Sequence[str]:
        return campaign.overwritten(before, after)

    def as_table_file(self, view: View[Adventure]) -> str:
        return campaign.party_as_table_file(view, self.key)

    def lists(self, view: View[Adventure]) -> Mapping[str, Mapping[str, Value]]:
        return lists.in_play(view)

    def referent(self, turn: Turn[Adventure], given: Command, slot: str) -> Value | None:
        return pronouns.referent(turn, given, slot)

    def as_actions(self, commands: Sequence[Command]) -> Sequence[Command]:
        return one_breath.joined(commands)

    def read_back(self, before: View[Adventure], after: View[Adventure]) -> str:
        told = [replies.vitals_changed(before, after)]
        if after.state.open_fight and after.state.fight != before.state.fight:
            told.append(replies.next_in_fight(after))
        return " ".join(filter(None, told))


def _status_name(view: View[Adventure], fighter: Fighter) -> str:
    """A player is named as in the status's list of players, and not by their character."""
    return replies.name(view, fighter) if is_enemy(fighter) else view.name(fighter)


def _roll_status(view: View[Adventure], roll: Roll) -> dict[str, Any]:
    return {
        "dice": list(roll.dice),
        "total": roll.total,
        "by": _status_name(view, roll.fighter) if roll.fighter else None,
        "skill": roll.skill,
        "passed": passes(roll, replies.company(view).rules),
    }
