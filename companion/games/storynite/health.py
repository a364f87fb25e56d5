"""Damage, healing and dying, and setting any number outright."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import how_many, yes_or_no
from companion.game_api.turn import Turn
from companion.games.storynite import asking, chronicle, replies
from companion.games.storynite.nouns import some
from companion.games.storynite.outcomes import follow_the_fight
from companion.games.storynite.replies import company, name
from companion.games.storynite.rounds import wear_off
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite import belongings, health, initiative, rolls
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import LARGEST, Condition
from rules.storynite.checks import Fighter, Use

LABELS = {
    "health": "Health",
    "full_health": "maximum Health",
    "defense": "Defense",
    "damage": "Damage",
    "courage": "Courage",
    "training_points": "training points",
}


@handler
def take_damage(
    turn: Turn[Adventure], fighter: Fighter | None = None, amount: int | None = None
) -> None:
    fighters, amount = asking.all_known(turn, [fighter]), _how_much(turn, amount)
    _hurt_each(turn, fighters, amount)


@handler
def hurt_everyone(turn: Turn[Adventure], amount: int, fighters: tuple[Fighter, ...] = ()) -> None:
    """Those who are named, or else every player who is standing."""
    awake = [player for player in turn.table.present if turn.state.card(player).awake]
    if not (fighters or awake):
        return turn.say("Nobody is standing. Name whoever is hurt.")
    _hurt_each(turn, asking.all_known(turn, fighters or awake), amount)
    return None if fighters else turn.did(f"everyone taking {spell(amount)} damage")


@handler
def heal(
    turn: Turn[Adventure],
    fighter: Fighter | None = None,
    amount: int | None = None,
    healer: Player | None = None,
    boon: str = "",
    wakes: bool = False,
    others: tuple[Fighter, ...] = (),
) -> None:
    """`boon` is an item that is used up for it, if it is on a card."""
    if others:
        return _heal_each(turn, asking.living(turn, [fighter, *others]), _how_much(turn, amount))
    fighter, before = _to_be_healed(turn, fighter), turn.state
    healed = health.heal(before, fighter, _how_much(turn, amount, "How much does it heal?"))
    if wakes := wakes and not healed.card(fighter).awake:
        healed = health.wake(healed, fighter)
    if boon and (owner := _owner(turn, boon, healer or fighter, turn.speaker)):
        health.check_awake(before, owner)
        healed, healer = _use_up(turn, healed, owner, boon), owner
    if before.open_fight:
        due = initiative.whose_turn(before, turn.table.present)
        healed = initiative.take_turn_to_heal(healed, fighter, healer or _own(turn, due), due)
    gained = healed.card(fighter).health - before.card(fighter).health
    turn.did(f"healing {name(turn, fighter)}")
    news = f"heals {spell(gained)}" if gained else "needs no healing"
    by = f" by {name(turn, healer)}" if healer and healer != fighter else ""
    news, told = news + ", wakes" * wakes, f"was healed{by}" + ", and woke" * wakes
    return _change(turn, fighter, healed, "is healed" if is_enemy(fighter) else news, told)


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
    turn: Turn[Adventure],
    fighter: Fighter,
    statistic: str,
    sign: int,
    amount: int,
    others: tuple[Fighter, ...] = (),
) -> None:
    if statistic == "health" and sign > 0:
        return heal(turn, fighter, amount, others=others)
    fighters = asking.living(turn, [fighter, *others]) if others else [asking.known(turn, fighter)]
    if statistic == "health":
        return _hurt_each(turn, fighters, amount)
    values = {each: getattr(turn.state.card(each), statistic) + sign * amount for each in fighters}
    if not fighters[1:]:
        return set_statistic(turn, fighters[0], statistic, values[fighters[0]])
    for each, value in values.items():
        turn.state = health.set_statistic(turn.state, each, statistic, value)
    turn.did(f"setting {replies.all_of(turn, fighters)}'s {LABELS[statistic]}")
    return turn.say(replies.tally(turn, LABELS[statistic], values))


@handler
def heal_fully(
    turn: Turn[Adventure], fighter: Fighter | None = None, others: tuple[Fighter, ...] = ()
) -> None:
    if others:
        return _heal_each(turn, asking.living(turn, [fighter, *others]), None)
    fighter = _to_be_healed(turn, fighter)
    return set_statistic(turn, fighter, "health", turn.state.card(fighter).full_health)


@handler
def knock_out(turn: Turn[Adventure], fighter: Fighter) -> None:
    before, fighters = turn.state, asking.all_known(turn, [fighter])
    for each in fighters:
        _tell_change(turn, each, health.hurt(turn.state, each, before.card(each).health), "", "")
    turn.did(f"{replies.names(turn, fighters)} falling")
    _say_how_the_fight_changed(turn, before, fighters)


@handler
def take_courage(turn: Turn[Adventure], player: Player) -> None:
    set_statistic(turn, player, "courage", 0)


@handler
def near_death(turn: Turn[Adventure], player: Player | None = None) -> None:
    fallen = [p for p in turn.table.present if turn.state.card(p).condition is Condition.FALLEN]
    player = player or (fallen[0] if len(fallen) == 1 else turn.who(None, "Whose scene?"))
    health.check_near_death(turn.state, player)
    turn.say(f"{name(turn, player)}'s near death scene: the game master picks a skill to roll.")
    turn.guide("First, tell a memory or a dream that sums up this life.")


@handler
def settle_near_death(turn: Turn[Adventure], player: Player, passed: bool) -> None:
    adventure, roll = turn.state, turn.state.rolls.get(player)
    if adventure.card(player).awake:
        # "Beth passes" is then about her roll, or else her turn.
        if roll and not roll.past and rolls.just_rolled(adventure, player):
            turn.state = replace(adventure, last_to_roll=player)
            return turn.then(command("rule_on", passed=passed))
        if passed and adventure.open_dilemma and not adventure.open_fight:
            return turn.then(command("pass_turn", player=player))
    if roll and roll.use is Use.NEAR_DEATH and not roll.past:
        decided = rolls.settle(adventure, rolls.ruled(roll, passed), company(turn))
    else:
        health.check_near_death(adventure, player)
        decided = health.near_death(adventure, player, passed)
    turn.did(f"{name(turn, player)}'s near death scene")
    if passed:
        return _change(turn, player, decided, "survives", "came back from the edge of death")
    return _change(turn, player, decided, "fails the near death scene", "lay dying")


@handler
def rescue(turn: Turn[Adventure], player: Player, rescuer: Player | None = None) -> None:
    turn.did(f"saving {name(turn, player)}")
    by = f" by {name(turn, rescuer)}" if rescuer else ""
    saved = health.rescue(turn.state, player)
    if saved.open_fight:
        due = initiative.whose_turn(saved, turn.table.present)
        saved = initiative.take_turn_to_heal(saved, player, rescuer or _own(turn, due), due)
    _change(turn, player, saved, f"is saved{by}", f"was saved{by}")


@handler
def wake(turn: Turn[Adventure], player: Player, amount: int | None = None) -> None:
    turn.did(f"waking {name(turn, player)}")
    _change(turn, player, health.wake(turn.state, player, amount), "wakes", "woke")


@handler
def die(turn: Turn[Adventure], player: Player, why: str = "") -> None:
    before = turn.state
    _confirm_death(turn, player, why)
    _say_how_the_fight_changed(turn, before, [player], always=True)


def strike_the_fallen(turn: Turn[Adventure], player: Player, damage: int) -> None:
    if health.would_kill(turn.state, player, damage):
        _confirm_death(turn, player, f"{name(turn, player)} is down, so this would be fatal. ")
    else:
        turn.say(f"Nothing gets through to {name(turn, player)}.")


def _hurt_each(turn: Turn[Adventure], fighters: Sequence[Fighter], amount: int) -> None:
    """Deaths are asked about first, as a question leaves unsaid whatever came before it."""
    before, who = turn.state, replies.names(turn, fighters)
    fatal = [fighter for fighter in fighters if health.would_kill(before, fighter, amount)]
    for fighter in fatal if amount else fighters:
        strike_the_fallen(turn, fighter, amount)
    if amount and (wounded := [fighter for fighter in fighters if fighter not in fatal]):
        hurt = reduce(lambda state, each: health.hurt(state, each, amount), wounded, turn.state)
        _tell_changes(turn, wounded, hurt, f"takes {spell(amount)}", f"took {spell(amount)} damage")
    if not (fatal and len(fighters) == 1):
        turn.did(f"{who} taking {spell(amount)} damage")
    _say_how_the_fight_changed(turn, before, fighters, always=bool(fatal) or amount == 0)


def _heal_each(turn: Turn[Adventure], fighters: Sequence[Fighter], amount: int | None) -> None:
    """Fully, if there is no amount. It takes nobody's turn, and the dying still need a rescue."""
    before = healed = turn.state
    able = [each for each in fighters if before.card(each).condition is not Condition.DYING]
    for each in able or fighters:
        healed = health.heal(healed, each, LARGEST if amount is None else amount)
    turn.did(f"healing {replies.all_of(turn, able)}")
    _tell_changes(turn, able, healed, f"heals {spell(amount) if amount else 'fully'}", "recovered")
    for dying in (each for each in fighters if each not in able):
        turn.say(replies.health(turn, dying))
    _say_how_the_fight_changed(turn, before, able)


def _to_be_healed(turn: Turn[Adventure], called: Fighter | None) -> Fighter:
    """To a healer, "the wounded one" is more likely a friend than an enemy."""
    if called not in asking.DESCRIBED:
        return asking.known(turn, called)
    cards = {each: turn.state.card(each) for each in (*turn.table.present, *turn.state.enemies)}
    hurt = [each for each, card in cards.items() if card.health < card.full_health]
    friends = [each for each in hurt if not (turn.speaker and is_enemy(each))]
    return asking.which(turn, "Heal whom?", friends or list(cards))


def _confirm_death(turn: Turn[Adventure], player: Player, why: str) -> None:
    dead, who = health.kill(turn.state, player), name(turn, player)
    text = f"{why}Game master, does {who} die?"
    question = yes_or_no(text, of=turn.speaker or player, grave=True)
    if turn.ask(question):
        turn.did(f"{who}'s death")
        _tell_change(turn, player, dead, "dies", "died")
    else:
        turn.say(f"{who} lives.")


def _change(
    turn: Turn[Adventure], fighter: Fighter, after: Adventure, news: str = "", told: str = ""
) -> None:
    before = turn.state
    _tell_change(turn, fighter, after, news, told)
    _say_how_the_fight_changed(turn, before, [fighter])


def _tell_changes(
    turn: Turn[Adventure], fighters: Sequence[Fighter], after: Adventure, news: str, told: str
) -> None:
    """Like `_tell_change`, but news that several share is said once."""
    if not fighters[1:]:
        return _tell_change(turn, fighters[0], after, news, told)
    before, turn.state = turn.state, initiative.concluded(after, turn.table.present)
    standing = [each for each in fighters if turn.state.card(each).awake]
    turn.say(capital(f"{replies.all_do(turn, fighters, news)}."))
    left = {each: turn.state.card(each).health for each in standing if not is_enemy(each)}
    turn.say(replies.tally(turn, "Health", left))
    down = [each for each in fighters if each not in standing]
    for is_foe, state in ((True, "is beaten"), (False, "is unconscious")):
        if those := [each for each in down if is_enemy(each) == is_foe]:
            turn.say(capital(f"{replies.all_do(turn, those, state)}."))
    turn.aside(capital(f"{replies.all_of(turn, fighters)} {told}."))
    if fell := [each for each in down if before.card(each).awake]:
        chronicle.tell(turn, capital(f"{replies.all_of(turn, fell)} fell."))
        if not (before.open_fight or is_enemy(fell[0])):
            turn.guide(replies.way_back(turn, fell[0]))
    return None


def _tell_change(
    turn: Turn[Adventure], fighter: Fighter, after: Adventure, news: str, told: str
) -> None:
    """Say the `news` and how it leaves them. `told` is the same in the past tense."""
    was, in_a_fight = turn.state.card(fighter), bool(turn.state.open_fight)
    turn.state = initiative.concluded(after, turn.table.present)
    card, who = turn.state.card(fighter), capital(name(turn, fighter))
    secret = is_enemy(fighter) and card.awake
    if not news:
        turn.say(f"{who}'s Health is set." if secret else replies.health(turn, fighter))
    elif secret or card.condition is Condition.DEAD:
        turn.say(f"{who} {news}.")
    else:
        turn.say(f"{who} {news}, and {replies.how_they_are(turn, fighter, joint=' but')}.")
    fell = was.awake and card.condition is Condition.FALLEN
    if deeds := listed(filter(None, [told, "fell" * fell])):
        if card.condition is was.condition:
            turn.aside(f"{who} {deeds}.")
        else:
            chronicle.tell(turn, f"{who} {deeds}.")
    if card.condition is not was.condition and not (is_enemy(fighter) or (fell and in_a_fight)):
        turn.guide(replies.way_back(turn, fighter))


def _say_how_the_fight_changed(
    turn: Turn[Adventure], before: Adventure, fighters: Sequence[Fighter], always: bool = False
) -> None:
    now = turn.state
    up_or_down = any(now.card(each).awake != before.card(each).awake for each in fighters)
    if before.open_fight and (always or up_or_down or before.fight != now.fight):
        wear_off(turn)
        turn.say(replies.next_in_fight(turn))
        if not now.open_fight:
            follow_the_fight(turn)


def _owner(turn: Turn[Adventure], item: str, *likely: Fighter | None) -> Fighter | None:
    """The first of them who has it and can use it, or else who has it."""
    owners = [each for each in likely if each and asking.items_like(turn, each, item)]
    return max(owners, key=lambda each: turn.state.card(each).awake, default=None)


def _use_up(turn: Turn[Adventure], after: Adventure, owner: Fighter, item: str) -> Adventure:
    """One that gives a bonus or Defense, and does not heal, is a tool and is kept."""
    index = asking.boon_on(turn, owner, item, "", 0)
    held = after.card(owner).boons[index]
    if held.does_something and not held.heals:
        return after
    who, what = capital(name(turn, owner)), some(held.name, 1)
    left = f", and has {spell(held.count - 1)} left" * (held.count > 1)
    turn.say(f"{who} uses up {what}{left}.")
    turn.aside(f"{who} used up {what}.")
    return belongings.lose(after, owner, index, 1)


def _own(turn: Turn[Adventure], due: Fighter) -> Player | None:
    """A player who holds their button on their own turn is saying what they do with it."""
    return turn.speaker if turn.speaker == due else None


def _how_much(turn: Turn[Adventure], amount: int | None, question: str = "How much?") -> int:
    return int(str(turn.ask(how_many(question)))) if amount is None else amount
