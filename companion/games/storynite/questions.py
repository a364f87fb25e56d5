"""Small questions, which get small answers."""

from collections import Counter

from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.storynite import asking, briefing, card_replies, replies, scenario
from companion.games.storynite.health import LABELS
from companion.games.storynite.replies import name, names
from companion.prose import capital, listed, spell
from rules.storynite import dilemmas, initiative, plot
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import BUILDS, Condition, Level, Skill
from rules.storynite.checks import Fighter


@handler
def who_is_next(turn: Turn[Adventure]) -> None:
    adventure, party = turn.state, turn.table.present
    if adventure.open_fight and initiative.standing(adventure, party):
        due = initiative.whose_turn(adventure, party)
        after = initiative.whose_turn(initiative.take_turn(adventure, due), party)
        turn.say(capital(f"{name(turn, due)}, then {name(turn, after)}."))
    elif adventure.dilemma and adventure.dilemma.unread is not None:
        turn.say("The game master. Ask: what happens.")
    elif not (dilemma := adventure.open_dilemma):
        turn.say("Anyone: there are turns only in a dilemma or a fight.")
    elif not (waiting := dilemmas.yet_to_go(adventure, party)):
        turn.say("Everyone has had a turn.")
    else:
        players = waiting[:1] if dilemma.order else waiting
        turn.say(capital(f"{listed((name(turn, player) for player in players), 'or')}."))


@handler
def who_is_best(turn: Turn[Adventure], skill: Skill) -> None:
    adventure = turn.state
    living = [p for p in turn.table.present if adventure.card(p).condition is not Condition.DEAD]
    known = {player: level for player in living if (level := adventure.level(player, skill))}
    best = max(known.values(), key=lambda level: level.dice, default=None)
    if best is None:
        return turn.say(f"I don't know anyone's level in {skill} yet.")
    if best is Level.UNTRAINED:
        turn.say(f"Nobody{' that I know of' * (len(known) < len(living))} is trained in {skill}.")
    else:
        players = [player for player, level in known.items() if level is best]
        level_of = (
            f"each {card_replies.a_level(best)}" if players[1:] else card_replies.a_level(best)
        )
        turn.say(capital(f"{names(turn, players)}, {level_of}."))
    unknown = [player for player in living if player not in known]
    if unknown and best in (Level.PROFICIENT, Level.EXPERT):
        turn.say(f"I have no level for {names(turn, unknown)}.")
    return None


@handler
def which_skills(turn: Turn[Adventure]) -> None:
    dilemma = turn.state.dilemma
    still_on = dilemma and (dilemma.solved_by is None or dilemma.unread is not None)
    if dilemma and still_on and (classed := scenario.skills(dilemma)):
        turn.say(classed)
    else:
        skills = (skill for skill in Skill if skill not in turn.state.left_out)
        turn.say(f"Any of {listed(skills, 'or') or 'none'}.")


@handler
def list_builds(turn: Turn[Adventure]) -> None:
    numbers = (f"{build}, {', '.join(map(spell, stats))}" for build, stats in BUILDS.items())
    turn.say(f"Health, Defense and Damage: {'; '.join(numbers)}.")


@handler
def who_is_fighting(turn: Turn[Adventure]) -> None:
    adventure = turn.state
    if adventure.open_fight:
        standing = initiative.standing(adventure, turn.table.present)
        turn.say(f"Standing: {names(turn, standing) or 'nobody'}.")
    elif adventure.fight:
        turn.say("The fight is over.")
    elif enemies := [enemy for enemy in adventure.enemies if adventure.card(enemy).awake]:
        turn.say(f"No fight yet. Facing you: {replies.band_of_enemies(turn, enemies)}.")
    else:
        turn.say("There's no fight, and no enemy in sight.")


@handler
def ask_statistic(turn: Turn[Adventure], statistic: str, fighter: Fighter | None = None) -> None:
    for each in asking.all_known(turn, [fighter]):
        card, whose = turn.state.card(each), f"{name(turn, each)}'s {LABELS[statistic]}"
        value = card.whole_defense if statistic == "defense" else getattr(card, statistic)
        answer = capital(f"{whose}: {spell(value)}.")
        if not (is_enemy(each) and _is_secret(turn, each)):
            turn.say(answer)
        elif statistic == "health":
            turn.confide(answer, instead=replies.wounds(turn, each))
        else:
            turn.confide(answer, instead=capital(f"{whose} is the game master's secret."))


@handler
def ask_difficulty(turn: Turn[Adventure]) -> None:
    adventure, dilemma, last = turn.state, turn.state.open_dilemma, turn.state.last_roll
    if adventure.open_fight:
        return turn.say("A fight has none: the higher total wins.")
    given = adventure.difficulty_ahead or (dilemma and dilemma.difficulty)
    if not (given or dilemma or adventure.waiting) and last and not last.past:
        given = last.difficulty
    if given and not given.secret:
        return turn.say(f"Difficulty {replies.difficulty(given)}.")
    if given:
        return turn.confide(f"Difficulty {replies.difficulty(given)}.")
    if plot.open_page(adventure):
        return turn.confide(briefing.difficulties(turn) or "The guide gives none, so you judge.")
    return turn.say("None has been said. The game master judges.")


@handler
def list_bonuses(turn: Turn[Adventure]) -> None:
    adventure, support = turn.state, Counter[Skill]()
    for given in adventure.open_dilemma.bonuses if adventure.open_dilemma else ():
        support[given.skill] += given.amount
    found = {
        "From support": [
            f"{card_replies.signed(n)} to {skill}" for skill, n in support.items() if n
        ],
        "For the next roll": [replies.bonus(turn, b) for b in adventure.bonuses_ahead if b.amount],
    }
    for player in turn.table.present:
        card = adventure.card(player)
        found[capital(name(turn, player))] = [
            *(replies.bonus(turn, b) for b in adventure.claimed.get(player, ()) if b.amount),
            *(
                replies.bonus(turn, adventure.boon_bonus(player, index))
                + (f", in {boon.skill}" if boon.skill else "")
                for index, boon in enumerate(card.boons)
                if boon.bonus
            ),
        ]
    said = (f"{whose}: {listed(bonuses)}." for whose, bonuses in found.items() if bonuses)
    turn.say(" ".join(said) or "None just now.")


@handler
def ask_title(turn: Turn[Adventure]) -> None:
    dilemma = turn.state.dilemma or dilemmas.the_dilemma(turn.state)
    written = plot.open_page(turn.state)
    if written and not dilemma.title and (dilemma.solved_by is None or dilemma.unread is not None):
        until = "That's the game master's secret until it is solved."
        turn.confide(f"This dilemma is {written.title}.", instead=until)
    elif title := dilemma.title or (written and written.title):
        turn.say(f"This dilemma is {title}.")
    else:
        turn.say("It has no name. Say: this dilemma is called, and one of your own.")


def _is_secret(turn: Turn[Adventure], enemy: Fighter) -> bool:
    """From any player. A guide's numbers were never said aloud, so they take the game master."""
    is_written = any(card.name == turn.state.card(enemy).name for card in turn.state.guide.enemies)
    return is_written or turn.has_earpiece or bool(turn.speaker)
