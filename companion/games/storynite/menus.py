"""StoryNite by buttons alone, for when there is no microphone."""

from companion.command import Command, command
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import asking
from companion.games.storynite.guidance import follows_guide, in_danger, situation
from companion.games.storynite.replies import name
from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Build, Condition, Skill

MENUS = {
    "free": {"roll": "roll", "new dilemma": "new_dilemma", "new enemy": "enemy_menu"},
    "dilemma": {
        "roll": "roll",
        "help": "help_menu",
        "try again": "try_again",
        "new enemy": "enemy_menu",
    },
    "fight": {
        "attack": "attack",
        "next turn": "pass_turn",
        "new enemy": "enemy_menu",
        "end combat": "end_combat",
    },
    "fallen": {"roll": "roll", "the fallen": "fallen_menu"},
    "harbor": {
        "train": "training_menu",
        "random encounter": "random_encounter",
        "leave": "end_scenario",
    },
}
FATES = {"saved": "rescue", "wakes up": "wake", "dies": "die"}


def for_moment(view: View[Adventure]) -> dict[str, Command]:
    adventure = view.state
    options = dict(MENUS[situation(adventure)])
    if adventure.enemies and not adventure.fight:
        options["start combat"] = "start_combat"
    elif situation(adventure) == "free":
        options["safe harbor"] = "safe_harbor"
        if follows_guide(adventure):
            options["next dilemma"] = "next_dilemma"
        elif not adventure.guide.dilemmas:
            options["the sample scenario"] = "load_sample"
    if adventure.dilemma and adventure.dilemma.unread is not None:
        # Whether it is solved is a secret, so the menu must not show it.
        options = {"what happens": "read_result", **MENUS["dilemma"]}
    if adventure.last_roll:
        options["the last roll"] = "roll_menu"
    options["a character"] = "character_menu"
    commands = {label: command(name) for label, name in options.items()}
    if "attack" in commands:  # any button may call up the menu on an enemy's turn
        commands["attack"] = command("attack", in_turn=True)
    return commands


@handler
def roll_menu(turn: Turn[Adventure]) -> None:
    turn.choose(
        {
            "pass": command("rule_on", passed=True),
            "fail": command("rule_on", passed=False),
            "clever": command("justify", justification=2),
            "foolish": command("justify", justification=-2),
            "talent": command("claim_talent"),
            "plus two": command("add_bonus", sign=1, amount=2),
        }
    )


@handler
def enemy_menu(turn: Turn[Adventure]) -> None:
    level = asking.a_level(turn, "What level is the enemy?")
    turn.choose({build: command("new_enemy", level=level, build=build) for build in Build})


@handler
def help_menu(turn: Turn[Adventure]) -> None:
    helper = turn.who(None, "Who helps?")
    if not (others := [player for player in turn.table.present if player != helper]):
        raise Declined("There is nobody else to help.")
    helped = asking.which(turn, "Help whom?", others)
    turn.then(command("help_out", player=helper, helped=helped))


@handler
def fallen_menu(turn: Turn[Adventure]) -> None:
    character_menu(turn, next(iter(in_danger(turn.state)), None))


@handler
def character_menu(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Whose character?")
    turn.say(f"For {name(turn, player)}.")
    options = {
        "damage": command("take_damage", fighter=player),
        "heal": command("heal", fighter=player),
        "give Courage": command("give_courage", player=player),
        "read the card": command("read_card", player=player),
    }
    if turn.state.card(player).condition is Condition.DEAD:
        options = {"new character": command("new_character", player=player)}
    elif not turn.state.card(player).awake:
        options |= {fate: command(name, player=player) for fate, name in FATES.items()}
    turn.choose(options)


@handler
def training_menu(turn: Turn[Adventure]) -> None:
    player = turn.who(None, "Who trains?")
    skills = (skill for skill in Skill if skill not in turn.state.left_out)
    turn.choose(
        {
            "Health": command("train_health", player=player),
            "a new talent": command("train_talent", player=player),
            **{skill: command("train_skill", player=player, skill=skill) for skill in skills},
        }
    )
