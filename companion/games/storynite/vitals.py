"""Telling how a change of Health leaves a fighter, and the fight."""

from collections.abc import Sequence

from companion.game_api.question import how_many
from companion.game_api.turn import Turn
from companion.games.storynite import chronicle, replies
from companion.games.storynite.outcomes import follow_the_fight
from companion.games.storynite.replies import name
from companion.games.storynite.rounds import wear_off
from companion.prose import capital, listed
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import Condition
from rules.storynite.checks import Fighter


def change(
    turn: Turn[Adventure], fighter: Fighter, after: Adventure, news: str = "", told: str = ""
) -> None:
    before = turn.state
    tell_change(turn, fighter, after, news, told)
    say_how_the_fight_changed(turn, before, [fighter])


def tell_change(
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


def tell_changes(
    turn: Turn[Adventure], fighters: Sequence[Fighter], after: Adventure, news: str, told: str
) -> None:
    """Like `tell_change`, but news that several share is said once."""
    if not fighters[1:]:
        return tell_change(turn, fighters[0], after, news, told)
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


def say_how_the_fight_changed(
    turn: Turn[Adventure], before: Adventure, fighters: Sequence[Fighter], always: bool = False
) -> None:
    now = turn.state
    up_or_down = any(now.card(each).awake != before.card(each).awake for each in fighters)
    if before.open_fight and (always or up_or_down or before.fight != now.fight):
        wear_off(turn)
        turn.say(replies.next_in_fight(turn))
        if not now.open_fight:
            follow_the_fight(turn)


def how_much(turn: Turn[Adventure], amount: int | None, question: str = "How much?") -> int:
    return int(str(turn.ask(how_many(question)))) if amount is None else amount
