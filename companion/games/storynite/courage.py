"""Earning Courage, and spending it."""

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, chronicle
from companion.games.storynite.checks import announce_check
from companion.games.storynite.outcomes import move_on
from companion.games.storynite.replies import all_do, all_of, company, name
from companion.prose import capital
from rules.players import Player
from rules.storynite import claims, combat, rolls
from rules.storynite.adventure import Adventure
from rules.storynite.checks import ON_PAPER, Fighter


@handler
def give_courage(turn: Turn[Adventure], player: Player, others: tuple[Player, ...] = ()) -> None:
    players = asking.living(turn, [player, *others])
    earners = [each for each in players if not turn.state.card(each).courage] or players
    for each in earners:
        turn.state = rolls.give_courage(turn.state, each)
    turn.did(f"{all_of(turn, earners)}'s Courage")
    turn.say(capital(f"{all_do(turn, earners, 'has Courage')}."))
    if had := [each for each in players if each not in earners]:
        turn.say(capital(f"{all_of(turn, had)} had it already, and one is the most."))
    turn.tap_tip("Two taps spend it, to roll again.")
    chronicle.tell(turn, capital(f"{all_of(turn, earners)} earned Courage."), aside=True)


@handler
def roll_again(turn: Turn[Adventure]) -> None:
    """A check is rolled again only for Courage."""
    turn.then(command("spend_courage"))


@saved_handler("spend_courage")
def spend_courage(
    turn: Turn[Adventure], player: Player | None = None, against: Fighter | None = None
) -> None:
    player = turn.who(player, "Whose Courage?")
    rolls.spend_courage(turn.state, player)
    if (dilemma := turn.state.dilemma) and dilemma.unread not in (player, ON_PAPER):
        move_on(turn)
    if against:
        foes = (exchange.enemy for exchange in turn.state.attack)
        turn.state = combat.recall(turn.state, asking.among(turn, against, foes))
    elif worst := combat.worst_for(turn.state, player):
        turn.state = combat.recall(turn.state, worst.defender)
    spent = rolls.spend_courage(claims.turn_to(turn.state, player) or turn.state, player)
    if turn.throw_wanted:
        raise Declined("Finish this throw first, or say: go beyond.")
    coming = spent.waiting and spent.waiting.fighter == player
    if coming or not (again := rolls.own_last(spent, player)):
        return go_beyond(turn, player)
    dice = turn.throw(
        again.level.dice, f"{name(turn, player)}, for Courage", id=f"courage-{player}", by=player
    )
    turn.state = rolls.throw_again(spent, again, dice, company(turn))
    turn.did(f"{name(turn, player)} spending Courage")
    turn.aside(f"{name(turn, player)} spent Courage to roll again.")
    turn.say("Courage spent.")
    return announce_check(turn, rolls.last(turn.state))


@handler
def go_beyond(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Whose Courage?")
    turn.state = rolls.spend_courage(turn.state, player)
    turn.did(f"{name(turn, player)} spending Courage")
    turn.say(f"{name(turn, player)} spends Courage to go beyond, and has none left.")
    turn.tip("The game master says how much more a success can do.")
    turn.aside(f"{name(turn, player)} spent Courage to go beyond.")
