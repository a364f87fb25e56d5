"""Play in words. An enemy's Health and a secret difficulty are never among them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from companion.game_api.own_names import spelling
from companion.game_api.turn import View
from companion.games.storynite.card_replies import CONDITIONS, for_rounds, signed
from companion.games.storynite.nouns import plural
from companion.phrases.words import without_the
from companion.prose import capital, counted, listed, sentence, spell
from rules.storynite import dilemmas, initiative, plot
from rules.storynite.adventure import Adventure, Exchange, enemy_number, is_enemy
from rules.storynite.characters import Character, Condition, Kind
from rules.storynite.checks import (
    ON_PAPER,
    Bonus,
    Company,
    Difficulty,
    Fighter,
    HouseRules,
    Roll,
    Source,
    Use,
    band_of,
    passes,
)

_WAYS_BACK = {
    Condition.FALLEN: "When it's time, say: near death scene.",
    Condition.DYING: "The game master says: {0} is saved, or {0} dies.",
    Condition.UNCONSCIOUS: "The game master can say: {0} wakes up.",
}
_FOR_SEVERAL = {"has": "each have", "is": "are"}  # any other verb only loses its s
_WOUNDS = {1: "unhurt", 0.7: "barely scratched", 0.4: "hurt", 0: "badly hurt"}  # by Health left
_UNASKED = (Source.BOON, Source.SUPPORT, Source.HELP)  # they add themselves, so they are named


def company(view: View[Adventure]) -> Company:
    rules = HouseRules(**{key: view.house_rule(key) for key in vars(HouseRules())})
    return Company(view.table.present, rules)


def name(view: View[Adventure], fighter: Fighter) -> str:
    if fighter == ON_PAPER:
        return "the roller"
    own = view.state.card(fighter).name
    if not is_enemy(fighter):
        return own if spelling(view, own) else view.name(fighter)
    if not spelling(view, own):
        return f"enemy {spell(enemy_number(fighter))}"
    number = initiative.number_in_group(view.state, fighter)
    alone = number == 1 and len(initiative.group_of(view.state, own)) == 1
    return own if alone else f"{without_the(own)} {spell(number)}"


def names(view: View[Adventure], fighters: Sequence[Fighter]) -> str:
    return listed(name(view, fighter) for fighter in fighters)


def all_of(view: View[Adventure], fighters: Sequence[Fighter]) -> str:
    """Their names, or `everyone`."""
    is_everyone = len(fighters) > 1 and set(fighters) == set(view.table.present)
    return "everyone" if is_everyone else names(view, fighters)


def all_do(view: View[Adventure], fighters: Sequence[Fighter], deed: str) -> str:
    """`Beth gets a rope`, `Abel and Beth each get a rope`, or `everyone gets a rope`."""
    who, (verb, space, rest) = all_of(view, fighters), deed.partition(" ")
    if fighters[1:] and who == names(view, fighters):
        verb = _FOR_SEVERAL.get(verb, f"each {verb.removesuffix('s')}")
    return f"{who} {verb}{space}{rest}"


def tally(view: View[Adventure], label: str, numbers: Mapping[Fighter, int]) -> str:
    """`Health: Abel six, Beth two.` Equal numbers are said once."""
    each = ", ".join(f"{name(view, fighter)} {spell(n)}" for fighter, n in numbers.items())
    if len(numbers) > 1 and len(set(numbers.values())) == 1:
        each = f"{spell(max(numbers.values()))} each"
    return each and f"{capital(label)}: {each}."


def band_of_enemies(view: View[Adventure], enemies: Sequence[Fighter]) -> str:
    """`Skarn and three wolves`."""
    groups: dict[str, list[Fighter]] = {}
    for enemy in enemies:
        own = view.state.card(enemy).name
        groups.setdefault(own if spelling(view, own) else "enemy", []).append(enemy)
    return listed(
        f"{spell(len(group))} {plural(without_the(own))}" if group[1:] else name(view, group[0])
        for own, group in groups.items()
    )


def bonus(view: View[Adventure], given: Bonus) -> str:
    if given.source is Source.HELP:
        return f"{signed(given.amount)} from {name(view, given.name)}"
    why = {
        Source.JUSTIFICATION: "for a clever idea" if given.amount > 0 else "for a foolish idea",
        Source.TALENT: f"for {given.name or 'talent'}",
        Source.HALF_TALENT: f"for half of {given.name}" if given.name else "for half a talent",
        Source.BOON: f"for {given.name}",
        Source.SUPPORT: "from support",
        Source.GAME_MASTER: "from the game master",
    }
    return f"{signed(given.amount)} {why[given.source]}"


def difficulty(given: Difficulty) -> str:
    return capital(given.band) if given.band else spell(given.target)


def subject(view: View[Adventure], roll: Roll) -> str:
    if roll.fighter == ON_PAPER:
        return f"the {roll.level} roll"
    return f"{name(view, roll.fighter)}'s {roll.skill or 'roll'}"


def is_unread(view: View[Adventure], roll: Roll) -> bool:
    """Whether the guide's verdict on this roll is still the game master's secret."""
    dilemma = view.state.dilemma
    return bool(dilemma and (dilemma.number, dilemma.unread) == (roll.dilemma, roll.fighter))


def verdict(view: View[Adventure], roll: Roll) -> bool | None:
    """As far as the table may know it."""
    return None if is_unread(view, roll) else passes(roll, company(view).rules)


def result(view: View[Adventure], roll: Roll, *, fresh: bool) -> str:
    """One sentence. A `fresh` roll names the bonuses that nobody asked for."""
    if roll.use is Use.COMBAT and view.state.exchange:
        blows = view.state.exchange
        spared = f" {health(view, blows.player)}" if blows.spared else ""
        return exchange(view, blows, fresh=fresh) + spared
    added = added_to(view, roll) if fresh else ""
    total = f"{subject(view, roll)}: {spell(roll.total)}{added}"
    passed, band = verdict(view, roll), band_of(roll.total)
    if roll.snake_eyes and not passed:
        anyway = "" if fresh else f", even at {spell(roll.total)}"
        return f"Snake eyes: {subject(view, roll)} fails{anyway}."
    if roll.second_twelve and passed:
        return f"A second twelve: {subject(view, roll)} passes, however hard."
    if passed is not None:
        return capital(f"{total}, a {'success' if passed else 'failure'}.")
    if roll.difficulty and roll.use is not Use.SUPPORT and not is_unread(view, roll):
        return capital(f"{total}, the game master's call.")
    if roll.twelve and band != "impossible":
        return capital(f"{total}, and double six passes up to Hard.")
    return capital(f"{total}, {reach(roll)}.")


def reach(roll: Roll) -> str:
    return f"reaching {capital(band)}" if (band := band_of(roll.total)) else "short of Easy"


def exchange(view: View[Adventure], blows: Exchange, *, fresh: bool) -> str:
    rolls = view.state.rolls
    low, high = sorted((rolls[blows.attacker], rolls[blows.defender]), key=lambda roll: roll.total)
    added = added_to(view, rolls[blows.player]) if fresh else ""
    score = f"{spell(high.total)} to {spell(low.total)}{added}"
    if high.total == low.total:
        return f"A tie at {spell(high.total)}{added}; no damage."
    winner, loser = name(view, high.fighter), name(view, low.fighter)
    if blows.hit is None:
        return capital(f"{winner} fends off {loser}, {score}.")
    verb = "hits" if high.fighter == blows.attacker else "strikes back at"
    if not blows.damage:
        return capital(f"{winner} {verb} {loser}, {score}, but nothing gets through.")
    return capital(
        f"{winner} {verb} {loser} for {spell(blows.damage)}, {score}{_wound(view, blows.hit)}."
    )


def what_follows(view: View[Adventure], roll: Roll) -> str:
    """Where a roll leaves the fight, the dilemma or the player's life."""
    dilemma = view.state.dilemma
    if roll.use is Use.COMBAT:
        return next_in_fight(view)
    if roll.use is Use.NEAR_DEATH:
        undecided = view.state.card(roll.fighter).condition is Condition.FALLEN
        return "" if undecided else health(view, roll.fighter)
    if not dilemma or dilemma.number != roll.dilemma:
        return next_in_fight(view) if roll.took_turn and view.state.open_fight else ""
    if dilemma.solved_by is not None:
        return "The dilemma is solved."
    if view.state.open_fight:
        return next_in_fight(view)
    undecided = roll.use is Use.SOLVING and passes(roll, company(view).rules) is None
    return next_in_dilemma(view, undecided=undecided)


def next_in_dilemma(view: View[Adventure], *, undecided: bool = False) -> str:
    waiting = dilemmas.yet_to_go(view.state, view.table.present)
    dilemma = dilemmas.the_dilemma(view.state)
    if waiting and dilemma.order:
        return f"{name(view, waiting[0])} is next."
    if waiting or not dilemma.goes:
        return ""
    if undecided:
        return "That's everyone: say pass, or try again."
    return "That's everyone, and it isn't solved. Say try again."


def penalty(view: View[Adventure]) -> str:
    """For the attempt that has just failed."""
    dilemma = dilemmas.the_dilemma(view.state)
    page = plot.open_page(view.state)
    if page and (text := page.penalty_for(dilemma.attempt - 1).text):
        return sentence(text)
    return f"The game master names a {'worse ' * (dilemma.attempt > 2)}penalty."


def next_in_fight(view: View[Adventure]) -> str:
    adventure, party = view.state, view.table.present
    standing = initiative.standing(adventure, party)
    if adventure.open_fight:
        due = standing and name(view, initiative.whose_turn(adventure, party))
        return capital(f"{due}'s turn.") if due else "Nobody is left standing. Say end combat."
    sides = set(map(is_enemy, standing))
    if not adventure.fight or len(sides) != 1:
        return "The fight is over."
    return "The fight is lost." if True in sides else "The fight is won."


def health(view: View[Adventure], fighter: Fighter) -> str:
    return f"{capital(name(view, fighter))} {how_they_are(view, fighter)}."


def way_back(view: View[Adventure], player: Fighter) -> str:
    """What to say next, for one who is down."""
    return _WAYS_BACK.get(view.state.card(player).condition, "").format(name(view, player))


def how_they_are(view: View[Adventure], fighter: Fighter, joint: str = ", and") -> str:
    """To follow their name. `joint` comes between their Health and their condition."""
    card = view.state.card(fighter)
    has = f"has {spell(card.health)} of {spell(card.full_health)} Health"
    if card.awake:
        return has
    if is_enemy(fighter):
        return "is beaten"
    condition = CONDITIONS[card.condition]
    return f"{has}{joint} {condition}" if card.health else condition


def health_and_courage(view: View[Adventure], fighter: Fighter) -> str:
    card = view.state.card(fighter)
    held = ["Courage"] * card.courage
    if view.state.at_harbor and not is_enemy(fighter):
        held.append(counted(card.training_points, "training point"))
    holds = f", with {listed(held)}" if held and card.condition is not Condition.DEAD else ""
    return f"{capital(name(view, fighter))} {how_they_are(view, fighter)}{holds}{_statuses(card)}."


def vitals_changed(before: View[Adventure], after: View[Adventure]) -> str:
    """How the players stand whose Health, Courage or condition is not what it was."""

    def read(view: View[Adventure], part: str, players: Sequence[Fighter]) -> dict[Fighter, Any]:
        return {player: getattr(view.state.card(player), part) for player in players}

    def differing(players: Sequence[Fighter]) -> list[str]:
        parts = ("health", "courage", "condition")
        return [p for p in parts if read(before, p, players) != read(after, p, players)]

    changed = [seat.player for seat in after.table.seats if differing([seat.player])]
    if not changed[1:] or not all(after.state.card(player).awake for player in changed):
        return " ".join(health_and_courage(after, player) for player in changed)
    numbers = [part for part in differing(changed) if part != "condition"] or ["health"]
    return " ".join(tally(after, part, read(after, part, changed)) for part in numbers)


def wounds(view: View[Adventure], enemy: Fighter) -> str:
    """How an enemy looks to a player, who may not know its numbers."""
    card = view.state.card(enemy)
    left = card.health / card.full_health
    looks = next(words for least, words in _WOUNDS.items() if left >= least)
    return capital(f"{name(view, enemy)} is {looks if card.awake else 'beaten'}{_statuses(card)}.")


def lapsed(view: View[Adventure], before: Adventure) -> str:
    """What was waiting for a roll, and now never will have one."""
    now, said = view.state, []
    if before.waiting and (not now.waiting or now.waiting.fighter != before.waiting.fighter):
        said.append("The roll that was waiting is dropped.")
    if before.group_waiting not in (None, now.group_waiting):
        said.append(f"The group's {before.group_waiting} roll is dropped.")
    if lost := list((Counter(before.promised) - Counter(now.promised)).elements()):
        lapses = "bonuses lapse" if lost[1:] else "bonus lapses"
        said.append(f"The unused {lapses}: {listed(bonus(view, each) for each in lost)}.")
    if before.difficulty_ahead and not now.difficulty_ahead and not before.waiting:
        said.append("The difficulty for the next roll lapses.")
    return " ".join(said)


def added_to(view: View[Adventure], roll: Roll) -> str:
    """A talent was asked for, so its name is enough to show that it counted."""
    talents = [given.name for given in roll.bonuses if given.source is Source.TALENT and given.name]
    unasked = [bonus(view, given) for given in roll.bonuses if given.source in _UNASKED]
    return f" with {listed(talents + unasked)}" if talents or unasked else ""


def _statuses(card: Character) -> str:
    named = [b.name + for_rounds(b) for b in card.boons if b.kind is not Kind.ITEM and b.name]
    return f"; {listed(named)}" if named and card.condition is not Condition.DEAD else ""


def _wound(view: View[Adventure], fighter: Fighter) -> str:
    card, who = view.state.card(fighter), name(view, fighter)
    if not card.awake:
        return f"; {who} {'is beaten' if is_enemy(fighter) else 'falls unconscious'}"
    return "" if is_enemy(fighter) else f"; {spell(card.health)} Health left"
