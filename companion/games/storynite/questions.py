"""Small questions, which get small answers."""

from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.storynite import scenario, wording
from companion.games.storynite.wording import name, names
from companion.prose import capital, listed, spell
from rules.storynite import dilemmas, initiative
from rules.storynite.adventure import Adventure
from rules.storynite.characters import BUILDS, Condition, Level, Skill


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
        level_of = f"each {wording.a_level(best)}" if players[1:] else wording.a_level(best)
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
