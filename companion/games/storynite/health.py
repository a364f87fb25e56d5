"""Damage, healing and dying, and setting any number outright."""

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import how_many, yes_or_no
from companion.game_api.turn import Turn
from companion.games.storynite import asking, wording
from companion.games.storynite.wording import company, name
from companion.prose import capital, spell
from rules.players import Player
from rules.storynite import health, initiative, rolls
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import Condition
from rules.storynite.checks import Fighter, Use

LABELS = {
    "health": "Health",
    "full_health": "maximum Health",
    "defense": "Defense",
    "damage": "Damage",
    "courage": "Courage",
    "training_points": "training points",
}
STATISTICS = {key: (label, *health.RANGES[key]) for key, label in LABELS.items()}


@handler
def take_damage(
    turn: Turn[Adventure], fighter: Fighter | None = None, amount: int | None = None
) -> None:
    fighter = asking.known(turn, fighter)
    amount = _how_much(turn, amount)
    who = name(turn, fighter)
    if health.would_kill(turn.state, fighter, amount):
        return die(turn, fighter, why=f"{who} is down, so this would be fatal. ")
    if amount == 0:
        return turn.say(f"Nothing gets through to {who}. {_fight_news(turn)}".strip())
    turn.did(f"{who} taking {spell(amount)} damage")
    return _change(
        turn, fighter, health.hurt(turn.state, fighter, amount), f"takes {spell(amount)}"
    )


@handler
def hurt_everyone(turn: Turn[Adventure], amount: int) -> None:
    """The fallen are passed over, as a death is confirmed one at a time."""
    awake = [player for player in turn.table.present if turn.state.card(player).awake]
    for player in awake:
        take_damage(turn, player, amount)
    turn.did(f"everyone taking {spell(amount)} damage")
    if not awake:
        turn.say("Nobody is standing. Name whoever is hurt.")


@handler
def heal(
    turn: Turn[Adventure],
    fighter: Fighter | None = None,
    amount: int | None = None,
    healer: Player | None = None,
) -> None:
    fighter, before = asking.known(turn, fighter), turn.state
    healed = health.heal(before, fighter, _how_much(turn, amount))
    if before.open_fight:
        due = initiative.whose_turn(before, turn.table.present)
        healed = initiative.take_turn_to_heal(healed, fighter, healer, due)
    gained = healed.card(fighter).health - before.card(fighter).health
    turn.did(f"healing {name(turn, fighter)}")
    news = f"heals {spell(gained)}" if gained else "needs no healing"
    _change(turn, fighter, healed, "is healed" if is_enemy(fighter) else news)


@handler
def set_statistic(turn: Turn[Adventure], fighter: Fighter, statistic: str, value: int) -> None:
    fighter = asking.known(turn, fighter)
    label, after = LABELS[statistic], health.set_statistic(turn.state, fighter, statistic, value)
    turn.did(f"setting {name(turn, fighter)}'s {label}")
    if statistic == "health":
        return _change(turn, fighter, after)
    turn.state = after
    secret = is_enemy(fighter) and statistic == "full_health"
    return turn.say(
        capital(f"{name(turn, fighter)}'s {label}: {'set' if secret else spell(value)}.")
    )


@handler
def change_statistic(
    turn: Turn[Adventure], fighter: Fighter, statistic: str, sign: int, amount: int
) -> None:
    if statistic == "health":
        return (heal if sign > 0 else take_damage)(turn, fighter, amount)
    fighter = asking.known(turn, fighter)
    was = getattr(turn.state.card(fighter), statistic)
    return set_statistic(turn, fighter, statistic, was + sign * amount)


@handler
def heal_fully(turn: Turn[Adventure], fighter: Fighter | None = None) -> None:
    fighter = asking.known(turn, fighter)
    set_statistic(turn, fighter, "health", turn.state.card(fighter).full_health)


@handler
def take_courage(turn: Turn[Adventure], player: Player) -> None:
    set_statistic(turn, player, "courage", 0)


@handler
def near_death(turn: Turn[Adventure], player: Player | None = None) -> None:
    fallen = [p for p in turn.table.present if turn.state.card(p).condition is Condition.FALLEN]
    player = player or (fallen[0] if len(fallen) == 1 else turn.who(None, "Whose scene?"))
    health.check_near_death(turn.state, player)
    turn.say(f"{turn.name(player)}'s near death scene: the game master picks a skill to roll.")
    turn.guide("Tell a memory or a dream that sums up this life. Then roll, and say pass or fail.")


@handler
def settle_near_death(turn: Turn[Adventure], player: Player, passed: bool) -> None:
    adventure, roll = turn.state, turn.state.rolls.get(player)
    if adventure.card(player).awake and adventure.last_to_roll == player:
        return turn.then(command("rule_on", passed=passed))  # "Beth passes" is about her roll
    if roll and roll.use is Use.NEAR_DEATH and not roll.past:
        decided = rolls.settle(adventure, rolls.ruled(roll, passed), company(turn))
    else:
        health.check_near_death(adventure, player)
        decided = health.near_death(adventure, player, passed)
    turn.did(f"{turn.name(player)}'s near death scene")
    return _change(turn, player, decided, "survives" if passed else "fails the near death scene")


@handler
def rescue(turn: Turn[Adventure], player: Player, rescuer: Player | None = None) -> None:
    turn.did(f"saving {turn.name(player)}")
    by = f" by {turn.name(rescuer)}" if rescuer else ""
    _change(turn, player, health.rescue(turn.state, player), f"is saved{by}")


@handler
def wake(turn: Turn[Adventure], player: Player) -> None:
    turn.did(f"waking {turn.name(player)}")
    _change(turn, player, health.wake(turn.state, player), "wakes")


@handler
def die(turn: Turn[Adventure], player: Player, why: str = "") -> None:
    dead, who = health.kill(turn.state, player), turn.name(player)
    question = yes_or_no(
        f"{why}Game master, does {who} die?", of=turn.speaker or player, grave=True
    )
    if not turn.ask(question):
        return turn.say(f"{who} lives. {_fight_news(turn)}".strip())
    turn.did(f"{who}'s death")
    return _change(turn, player, dead, "dies")


def _change(turn: Turn[Adventure], fighter: Fighter, after: Adventure, news: str = "") -> None:
    """Say what happened and how it leaves them, and the fight if they are in one."""
    before, party = turn.state, turn.table.present
    turn.state = initiative.concluded(after, party)
    card, who = turn.state.card(fighter), capital(name(turn, fighter))
    secret = is_enemy(fighter) and card.awake
    if not news:
        said = f"{who}'s Health is set." if secret else wording.health(turn, fighter)
    elif secret or card.condition is Condition.DEAD:
        said = f"{who} {news}."
    else:
        said = f"{who} {news}, and {wording.how_they_are(turn, fighter, joint=' but')}."
    turn.say(said)
    turn.record(said)
    if card.condition is not before.card(fighter).condition and not is_enemy(fighter):
        turn.tip(wording.WAYS_BACK.get(card.condition, ""))
    if before.open_fight and (
        before.fight != turn.state.fight or card.awake != before.card(fighter).awake
    ):
        turn.say(wording.next_in_fight(turn))


def _fight_news(turn: Turn[Adventure]) -> str:
    return wording.next_in_fight(turn) if turn.state.open_fight else ""


def _how_much(turn: Turn[Adventure], amount: int | None) -> int:
    return int(str(turn.ask(how_many("How much?")))) if amount is None else amount
