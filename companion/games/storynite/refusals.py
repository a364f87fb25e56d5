"""StoryNite's refusals in words: the rule, and the way on."""

from companion.game_api.turn import View
from companion.games.storynite.replies import name
from companion.prose import capital, listed, spell
from rules.refusal import Refusal
from rules.storynite.adventure import Adventure
from rules.storynite.reasons import Reason

REFUSALS = {
    Reason.OUT_OF_RANGE: "That goes from {least} to {most}.",
    Reason.CARD_IS_FULL: "A card holds {most} of those at most.",
    Reason.NO_SUCH_TALENT: "{fighter}'s card has no such talent. Say its rank instead.",
    Reason.NO_SUCH_BOON: "{fighter} has nothing like that. Say: read the card for {fighter}.",
    Reason.SKILL_NOT_IN_STORY: "This story has no {skill}. The game master can say: allow {skill}.",
    Reason.NOTHING_ROLLED: "Nothing has been rolled yet.",
    Reason.NO_ENEMY_ROLL: "The last roll was not an exchange, so there is no enemy roll to change.",
    Reason.NO_TWELVE: "A second twelve needs a first: two sixes kept.",
    Reason.TWELVE_NOT_NEEDED: "That roll passes already.",
    Reason.SECOND_TWELVE_USED: "There is only one try for a second twelve.",
    Reason.COMBAT_IS_BY_TOTALS: "A fight goes by totals alone. The game master can give a bonus.",
    Reason.SUPPORT_NEVER_SOLVES: "Support has only a total. Name a reward: plus two to craft.",
    Reason.NO_COURAGE: "{fighter} has no Courage.",
    Reason.HAS_COURAGE: "{fighter} has Courage already, and one is the most, so this one is lost.",
    Reason.ROLL_IS_PAST: "Play has moved on from that roll. Undo to go back to it.",
    Reason.NO_DILEMMA: "No dilemma is open. Say new dilemma.",
    Reason.NOT_APPLICABLE: "{skill} doesn't apply to that. The game master can say: allow {skill}.",
    Reason.SOLVING_ONLY: "After a failed attempt, only Solving skills are left.",
    Reason.HAD_TURN: "{fighter} has had a turn. Say try again, or {fighter} goes again.",
    Reason.HELP_IN_A_FIGHT: "Helping adds nothing in a fight. Attack, heal or roll a skill.",
    Reason.HELPS_SELF: "Help has to go to somebody else.",
    Reason.HELPED_HAS_NO_ROLL: "{fighter} has used a turn without rolling. Help somebody else.",
    Reason.NO_ROLE: "{fighter} has no primary skill. Say {fighter} has primary skill, and which.",
    Reason.ROLE_DOES_NOT_SOLVE: "A role passes only if its skill solves, and {skill} doesn't here.",
    Reason.NOT_EASY: "A role can't pass this one without a roll.",
    Reason.NO_FIGHT: "There's no fight. Say start combat.",
    Reason.FIGHT_IS_ON: "The fight is on already. Say attack, or end combat.",
    Reason.NO_ENEMY: "There's no enemy here. Say new enemy, or for example: add two goblins.",
    Reason.NO_SUCH_ENEMY: "There's no such enemy. Say where are we, or new enemy.",
    Reason.TOO_MANY_ENEMIES: "A fight has {most} enemies at most.",
    Reason.NOBODY_STANDING: "No player is there to fight. Seat or wake somebody, or end combat.",
    Reason.NOT_IN_FIGHT: "{fighter} isn't in this fight. Say: {fighter} joins the fight.",
    Reason.ALREADY_IN_FIGHT: "{fighter} is in the fight already.",
    Reason.SAME_SIDE: "It's {fighter}'s attack, and {other} is no foe. Say who attacks whom.",
    Reason.IS_DOWN: "{fighter} is unconscious. The game master can say: {fighter} wakes up.",
    Reason.IS_BEATEN: "{fighter} is beaten already.",
    Reason.IS_DYING: "{fighter} is dying. The game master says: {fighter} is saved, or dies.",
    Reason.IS_DEAD: "{fighter} is dead. Say new character for {fighter}, or undo.",
    Reason.IS_NOT_DOWN: "{fighter} is awake.",
    Reason.NEEDS_HEALTH: (
        "{fighter} has no Health. Say: near death scene; or, {fighter} wakes up with one Health."
    ),
    Reason.PAST_NEAR_DEATH: "{fighter} is out of danger, and only needs waking.",
    Reason.NOT_AT_HARBOR: "That's done at a Safe Harbor. Say safe harbor when you reach one.",
    Reason.TOO_FEW_POINTS: "That costs {cost} training points and {fighter} has {has}.",
    Reason.AT_THE_CAP: "That can go no higher: master and rank three are the caps.",
    Reason.TOO_FEW_ITEMS: "{fighter} has only {has}.",
    Reason.GIVES_TO_SELF: "It has to go to somebody else.",
    Reason.NO_SUCH_EXCHANGE: "{fighter} had no exchange in the last attack.",
    Reason.WRONG_DICE: "That roll takes {dice} of the dice, and I heard {given}. Say it again.",
    Reason.NO_SUCH_FACE: "A die can't show {face}.",
    Reason.NO_SUCH_TOTAL: "Those dice make from {least} to {most}. Say the total without bonuses.",
    Reason.FINALE_IS_OPEN: "This one is unsolved. Say: the dilemma is solved, or end the dilemma.",
}


def in_words(view: View[Adventure], refusal: Refusal) -> str:
    def spoken(key: str, value: int | str) -> str:
        if isinstance(value, int):
            return spell(value)
        return value if key == "skill" else name(view, value)

    details = {key: spoken(key, value) for key, value in refusal.details.items()}
    said = capital(REFUSALS[reason := Reason(refusal.reason)].format(**details))
    dilemma = view.state.open_dilemma
    if reason in (Reason.NOT_APPLICABLE, Reason.SOLVING_ONLY) and dilemma and dilemma.solving:
        return f"{said} Solving: {listed(dilemma.solving)}."
    return said
