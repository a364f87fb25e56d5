"""StoryNite in words. An enemy's Health and a secret difficulty are never among them."""

from collections.abc import Sequence

from companion.game_api.turn import View
from companion.phrases.words import without_the
from companion.prose import capital, counted, listed, sentence, spell
from rules.storynite import dilemmas, initiative
from rules.storynite.adventure import Adventure, Exchange, enemy_number, is_enemy
from rules.storynite.characters import Boon, Character, Condition, Kind, Level, Talent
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

_CONDITIONS = {
    Condition.FALLEN: "unconscious, with the near death scene to come",
    Condition.DYING: "dying, unless rescued",
    Condition.UNCONSCIOUS: "unconscious",
    Condition.DEAD: "dead",
}
CONDITIONS = {condition: f"is {words}" for condition, words in _CONDITIONS.items()}
WAYS_BACK = {
    Condition.FALLEN: "When it's time, say: near death scene.",
    Condition.DYING: "The game master says the name, and: is saved, or dies.",
    Condition.UNCONSCIOUS: "The game master says the name, and: wakes up.",
}
_UNASKED = (Source.BOON, Source.SUPPORT, Source.HELP)  # they add themselves, so they are named


def company(view: View[Adventure]) -> Company:
    rules = HouseRules(**{key: view.house_rule(key) for key in vars(HouseRules())})
    return Company(view.table.present, rules)


def name(view: View[Adventure], fighter: Fighter) -> str:
    if fighter == ON_PAPER:
        return "the roller"
    if is_enemy(fighter):
        called = [view.state.card(enemy).name for enemy in view.state.enemies]
        own, number = view.state.card(fighter).name, spell(enemy_number(fighter))
        return own if own and called.count(own) == 1 else f"{without_the(own) or 'enemy'} {number}"
    return view.name(fighter)


def names(view: View[Adventure], fighters: Sequence[Fighter]) -> str:
    return listed(name(view, fighter) for fighter in fighters)


def a_level(level: Level) -> str:
    return {Level.EXPERT: "an expert", Level.MASTER: "a master"}.get(level, level)


def signed(amount: int) -> str:
    return spell(amount) if amount < 0 else f"plus {spell(amount)}"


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


def result(view: View[Adventure], roll: Roll, *, fresh: bool) -> str:
    """One sentence. A `fresh` roll names the bonuses that nobody asked for."""
    if roll.use is Use.COMBAT and view.state.exchange:
        blows = view.state.exchange
        spared = f" {health(view, blows.player)}" if blows.spared else ""
        return exchange(view, blows, fresh=fresh) + spared
    added = _added(view, roll) if fresh else ""
    total = f"{subject(view, roll)}: {spell(roll.total)}{added}"
    passed, band = passes(roll, company(view).rules), band_of(roll.total)
    if roll.snake_eyes and not passed:
        anyway = "" if fresh else f", even at {spell(roll.total)}"
        return f"Snake eyes: {subject(view, roll)} fails{anyway}."
    if roll.second_twelve and passed:
        return f"A second twelve: {subject(view, roll)} passes, however hard."
    if passed is not None:
        return capital(f"{total}, a {'success' if passed else 'failure'}.")
    if roll.difficulty and roll.use is not Use.SUPPORT:
        return capital(f"{total}, the game master's call.")
    if roll.twelve and band != "impossible":
        return capital(f"{total}, and double six passes up to Hard.")
    return capital(f"{total}, {f'reaching {capital(band)}' if band else 'short of Easy'}.")


def exchange(view: View[Adventure], blows: Exchange, *, fresh: bool) -> str:
    rolls = view.state.rolls
    low, high = sorted((rolls[blows.attacker], rolls[blows.defender]), key=lambda roll: roll.total)
    added = _added(view, rolls[blows.player]) if fresh else ""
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
        return ""
    if dilemma.solved_by is not None:
        return "The dilemma is solved."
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
    if dilemma.page is not None and (written := view.state.guide.dilemmas[dilemma.page].penalty):
        return sentence(written)
    return f"The game master names a {'worse ' * (dilemma.attempt > 2)}penalty."


def next_in_fight(view: View[Adventure]) -> str:
    adventure, party = view.state, view.table.present
    standing = initiative.standing(adventure, party)
    if adventure.open_fight:
        turn = standing and name(view, initiative.whose_turn(adventure, party))
        return capital(f"{turn}'s turn.") if turn else "Nobody is left standing. Say end combat."
    sides = set(map(is_enemy, standing))
    if not adventure.fight or len(sides) != 1:
        return "The fight is over."
    return "The fight is lost." if True in sides else "The fight is won."


def health(view: View[Adventure], fighter: Fighter) -> str:
    return f"{capital(name(view, fighter))} {how_they_are(view, fighter)}."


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
    return f"{capital(name(view, fighter))} {how_they_are(view, fighter)}{holds}."


def talent(known: Talent, number: int) -> str:
    return f"{known.name or f'talent {spell(number)}'}, rank {spell(known.rank)}"


def boon_name(card: Character, index: int) -> str:
    boon = card.boons[index]
    return boon.name or f"{boon.noun} {spell(card.number_of(index))}"


def boon_effect(boon: Boon) -> str:
    parts = [boon.kind] * (boon.kind is not Kind.ITEM)
    bonus = [f"{signed(boon.bonus)} {f'to {boon.skill}' if boon.skill else 'when claimed'}"]
    return "".join(f", {part}" for part in [*parts, *bonus * bool(boon.bonus)])


def statistics(card: Character) -> str:
    out_of = f" of {spell(card.full_health)}" if card.health < card.full_health else ""
    return (
        f"Health {spell(card.health)}{out_of}, "
        f"Defense {spell(card.defense)}, Damage {spell(card.damage)}"
    )


def card_lines(card: Character) -> list[str]:
    role = listed(
        filter(None, [card.role, card.primary_skill and f"primary skill {card.primary_skill}"])
    )
    lines = {"Name": card.name, "Role": role}
    lines[capital(card.build)] = statistics(card)
    for level in list(reversed(Level))[:-1]:
        lines[capital(level)] = listed(s for s, has in card.skills.items() if has is level)
    lines["Talents"] = "; ".join(talent(t, number) for number, t in enumerate(card.talents, 1))
    for noun, heading in (("item", "Items"), ("status", "Statuses")):
        boons = (i for i, boon in enumerate(card.boons) if boon.noun == noun)
        lines[heading] = "; ".join(boon_name(card, i) + boon_effect(card.boons[i]) for i in boons)
    saved = [counted(card.training_points, "training point")] * bool(card.training_points)
    lines["Holding"] = listed([*["Courage"] * card.courage, *saved])
    lines["Condition"] = "" if card.awake else _CONDITIONS[card.condition]
    lines["Backstory"] = card.backstory
    return [f"{heading}: {text}" for heading, text in lines.items() if text]


def _added(view: View[Adventure], roll: Roll) -> str:
    unasked = [bonus(view, given) for given in roll.bonuses if given.source in _UNASKED]
    return f" with {listed(unasked)}" if unasked else ""


def _wound(view: View[Adventure], fighter: Fighter) -> str:
    card, who = view.state.card(fighter), name(view, fighter)
    if not card.awake:
        return f"; {who} {'is beaten' if is_enemy(fighter) else 'falls unconscious'}"
    return "" if is_enemy(fighter) else f"; {spell(card.health)} Health left"
