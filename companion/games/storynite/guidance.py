"""Where we are, why a roll came out as it did, and what its chances are."""

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import asking, replies, scenario
from companion.games.storynite.replies import company, name, names
from companion.prose import capital, listed, percent, spell, spelt
from rules.players import Player
from rules.storynite import combat, dilemmas, initiative, rolls
from rules.storynite import odds as chances
from rules.storynite.adventure import Adventure, Plan, is_enemy
from rules.storynite.characters import Condition, Level, Skill
from rules.storynite.checks import Band, Difficulty, Fighter, Roll, Use, band_of, kept

LESSONS = {
    "free": (
        "The game master tells the story, and you say what your character does. "
        "When it's in doubt, roll a skill, as in: I roll athletics. Better skills throw more dice, "
        "and the best two count. A clever idea adds two, and so does each rank of a talent that "
        "fits. Three is Easy, seven Medium, eleven Hard, and sixteen Impossible."
    ),
    "dilemma": (
        "Everyone gets one turn, with one skill. Support skills find clues and bonuses, so use "
        "them first; a Solving skill that succeeds ends the dilemma. Instead of rolling, you can "
        "help another player, for plus two. If you all fail, take a penalty and try again."
    ),
    "fight": (
        "On your turn, say attack. Both sides roll, and the higher total deals its Damage, less "
        "the other's Defense. Talents and clever ideas can be added afterwards. "
        "At no Health, you fall unconscious."
    ),
    "fallen": (
        "At no Health, a character has a near death scene: a memory or a dream, and one roll that "
        "the game master judges. Pass, and they live, unconscious until they are woken. "
        "Fail, and they are dying, unless a friend saves them."
    ),
    "harbor": (
        "You're healed, and free to talk and craft. Each visit gives a training point. Two buy a "
        "skill level or one more Health, and three a talent rank. "
        "If the party dares, say random encounter."
    ),
}


def in_danger(adventure: Adventure) -> list[Player]:
    down = (Condition.FALLEN, Condition.DYING)
    return [p for p, card in adventure.cards.items() if card.condition in down and not is_enemy(p)]


def situation(adventure: Adventure) -> str:
    if adventure.open_fight:
        return "fight"
    if in_danger(adventure):
        return "fallen"
    if adventure.open_dilemma:
        return "dilemma"
    return "harbor" if adventure.at_harbor else "free"


@handler
def teach_me(turn: Turn[Adventure]) -> None:
    turn.say(LESSONS[situation(turn.state)])


@handler
def where_are_we(turn: Turn[Adventure]) -> None:
    adventure, party = turn.state, turn.table.present
    if adventure.dilemma and (unread := adventure.dilemma.unread) is not None:
        if turn.button == turn.table.game_masters_button:
            scenario.read_result(turn)
            return
        roll = replies.subject(turn, adventure.rolls[unread])
        turn.say(capital(f"{roll} is with the game master. Ask: what happens."))
    elif adventure.open_fight:
        turn.say(f"A fight, round {spell(initiative.round_now(adventure, party))}.")
        turn.say(replies.next_in_fight(turn))
        turn.say(f"Standing: {names(turn, initiative.standing(adventure, party)) or 'nobody'}.")
    elif dilemma := adventure.open_dilemma:
        waiting = dilemmas.yet_to_go(adventure, party)
        turn.say(f"A dilemma, attempt {spell(dilemma.attempt)}.")
        turn.say(scenario.skills(dilemma))
        turn.say(f"To go: {names(turn, waiting)}." if waiting else "Say pass, or try again.")
    elif adventure.at_harbor:
        turn.say("At a Safe Harbor.")
    else:
        turn.say(f"Scenario {spell(adventure.scenario)}. {way_on(adventure)}")
    for player in party:
        if adventure.card(player).condition not in (Condition.AWAKE, Condition.DEAD):
            turn.say(replies.health(turn, player))
            turn.guide(replies.way_back(turn, player))
    turn.say(waiting_roll(turn))


@handler
def my_count(turn: Turn[Adventure]) -> None:
    turn.say(replies.health_and_courage(turn, turn.who(None, "Who is asking?")))
    if turn.state.open_fight and not turn.throw_wanted:
        turn.say(replies.next_in_fight(turn))
    turn.say(waiting_roll(turn))


@handler
def too_many_taps(turn: Turn[Adventure]) -> None:
    raise Declined("Tap once for your Health, or twice to spend Courage.")


@handler
def how_is(turn: Turn[Adventure], fighter: Fighter | None = None) -> None:
    everyone = [seat.player for seat in turn.table.seats]
    for each in asking.all_known(turn, [fighter]) if fighter or not everyone else everyone:
        if is_enemy(each) and (turn.speaker or turn.has_earpiece):
            turn.confide(replies.health_and_courage(turn, each), replies.wounds(turn, each))
        else:
            turn.say(replies.health_and_courage(turn, each))


@handler
def read_the_dice(turn: Turn[Adventure]) -> None:
    for roll in _last_rolls(turn):
        turn.say(
            capital(f"{replies.subject(turn, roll)}: {spelt(roll.dice) or 'I was given no faces'}.")
        )
        if roll.second_dice:
            turn.say(f"For a second twelve: {spelt(roll.second_dice)}.")


@handler
def why(turn: Turn[Adventure]) -> None:
    for roll in _last_rolls(turn):
        dice = listed(map(spell, kept(roll.dice))) or spell(roll.stated)
        sums = ", ".join([f"kept {dice}", *(replies.bonus(turn, b) for b in roll.bonuses)])
        turn.say(capital(f"{replies.subject(turn, roll)} {sums}, making {spell(roll.total)}."))
    if not (blows := turn.state.exchange):
        turn.say(_why_verdict(rolls.last(turn.state)))
    elif blows.hit is not None and (turn.speaker or turn.has_earpiece):
        turn.confide(_why_exchange(turn), f"Damage less Defense is {spell(blows.damage)}.")
    else:
        turn.say(_why_exchange(turn))


@handler
def odds(turn: Turn[Adventure]) -> None:
    adventure = turn.state
    if plan := adventure.waiting:
        _say_odds(turn, _planned(turn, plan))
    elif adventure.open_fight:
        fighter = initiative.whose_turn(adventure, turn.table.present)
        for other in combat.opponents(adventure, fighter, turn.table.present):
            ours, theirs = combat.blow(adventure, fighter), combat.blow(adventure, other)
            lead = ours.total - theirs.total
            wins = percent(chances.of_winning(ours.level, theirs.level, lead))
            loses = percent(chances.of_winning(theirs.level, ours.level, -lead))
            pair = f"{name(turn, fighter)} against {name(turn, other)}"
            turn.say(capital(f"{pair}: {wins} to win, {loses} to lose."))
    elif adventure.last_roll:
        turn.say("For that roll again:")
        _say_odds(turn, adventure.last_roll)
    else:
        raise Declined("No roll is at hand. Ask, for example: what are the odds for expert.")


@handler
def odds_for(
    turn: Turn[Adventure],
    level: Level | None = None,
    player: Player = "",
    skill: Skill | None = None,
    sign: int = 1,
    amount: int = 0,
) -> None:
    dilemma = turn.state.open_dilemma
    uses = dilemmas.uses_of(dilemma, skill) if dilemma else []
    _say_odds(
        turn, _planned(turn, Plan(player, skill, level, uses[-1] if uses else None)), sign * amount
    )


def follows_guide(adventure: Adventure) -> bool:
    """Whether the guide has more to read, if only its ending."""
    on_a_page = adventure.dilemma is not None and adventure.dilemma.page is not None
    return on_a_page or adventure.next_page < len(adventure.guide.dilemmas)


def way_on(adventure: Adventure) -> str:
    """When no dilemma or fight is open."""
    if not adventure.fight and any(adventure.card(enemy).awake for enemy in adventure.enemies):
        return "Roll a skill, or say start combat."
    return f"Roll a skill, or say {'next' if follows_guide(adventure) else 'new'} dilemma."


def waiting_roll(view: View[Adventure]) -> str:
    plan = view.state.waiting
    if not plan or view.throw_wanted:
        return ""
    whose = f"{name(view, plan.fighter)}'s" if plan.fighter else "The"
    return f"{whose} {plan.skill or plan.level} roll is waiting; say roll challenge."


def _planned(turn: Turn[Adventure], plan: Plan) -> Roll:
    level = asking.level_in(turn, plan.fighter, plan.skill) if plan.skill else plan.level
    assert level
    turn.did(f"{name(turn, plan.fighter)}'s level")
    return rolls.as_planned(turn.state, plan, level)


def _say_odds(turn: Turn[Adventure], roll: Roll, extra: int = 0) -> None:
    bonus = sum(given.amount for given in roll.bonuses) + extra
    difficulty = roll.difficulty
    if difficulty and not difficulty.secret and roll.use is not Use.SUPPORT:
        chance = percent(chances.of_passing(roll.level, bonus, difficulty))
        return turn.say(capital(f"{chance} to reach {replies.difficulty(difficulty)}."))
    by_band = {band: chances.of_passing(roll.level, bonus, Difficulty.of(band)) for band in Band}
    return turn.say("; ".join(f"{capital(b)}, {percent(p)}" for b, p in by_band.items()) + ".")


def _last_rolls(turn: Turn[Adventure]) -> list[Roll]:
    blows = turn.state.exchange
    if blows:
        return [turn.state.rolls[blows.attacker], turn.state.rolls[blows.defender]]
    return [turn.state.rolls[player] for player in turn.state.group] or [rolls.last(turn.state)]


def _why_exchange(turn: Turn[Adventure]) -> str:
    adventure, blows = turn.state, turn.state.exchange
    assert blows
    if adventure.rolls[blows.attacker].total == adventure.rolls[blows.defender].total:
        return "By a ruling, a tie does no damage."
    if blows.hit is None:
        only = company(turn).rules.attacker_only
        return "By your house rule, only attackers deal damage." if only else "Nobody was hit."
    hitter = blows.player if is_enemy(blows.hit) else blows.enemy
    damage, defense = adventure.card(hitter).damage, adventure.card(blows.hit).whole_defense
    sums = f"Damage {spell(damage)} less Defense {spell(defense)} is {spell(blows.damage)}"
    if defense >= damage:
        return f"{sums}. By a ruling, it goes no lower."
    if hitter == blows.defender:
        return f"{sums}, by the book. By a ruling, a defender deals it too."
    return f"{sums}, by the book."


def _why_verdict(roll: Roll) -> str:
    band, difficulty = band_of(roll.total), roll.difficulty
    reached = f"That reaches {capital(band)}" if band else "That is short of Easy"
    if roll.ruled is not None:
        return f"{reached}, and the game master ruled on it."
    if roll.snake_eyes or roll.twelve:
        rule = "snake eyes always fail" if roll.snake_eyes else "a twelve passes up to Hard"
        if roll.second_twelve:
            rule = "a second twelve passes anything"
        return f"By the book, {rule}. By a ruling, only the kept dice count."
    if difficulty and not difficulty.secret and roll.use is not Use.SUPPORT:
        if difficulty.band:
            floor = f"{capital(difficulty.band)} starts at {spell(difficulty.target)}"
            return f"{floor}, and by a ruling, reaching that is enough."
        return f"The game master asked for {spell(difficulty.target)}."
    return f"{reached}, by the book's chart."
