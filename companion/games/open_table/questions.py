"""Questions about the last roll, and about the game."""

from dataclasses import replace

from companion.game_api import roll_replies
from companion.game_api.dice import within_limits
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import reports, turns
from companion.games.open_table import replies
from companion.games.open_table.rolling import last_roll, usual_roll
from companion.games.open_table.state import OpenGame
from companion.phrases.dice import expression_of
from companion.prose import capital, listed, percent, sentence
from rules.any_game.outcomes import NamedRoll, chances
from rules.dice.expressions import Bound, Expression, dice_in
from rules.dice.odds import odds as odds_of

WHAT_IT_DOES = (
    "I roll any dice, and keep counters and clocks. Say: roll a d twenty plus five; "
    "everyone has three fate points; or, make a clock called the storm."
)


@handler
def read_the_dice(turn: Turn[OpenGame]) -> None:
    turn.say(replies.faces(last_roll(turn)))


@handler
def why(turn: Turn[OpenGame]) -> None:
    turn.say(replies.working(last_roll(turn)))


@handler
def odds(turn: Turn[OpenGame]) -> None:
    """Of each outcome; or else of the target, or of doing as well as the last roll did."""
    last = turn.state.last_roll
    if not (rule := last.rule if last else usual_roll(turn)) and not last:
        raise Declined("Say which dice, as in: what are the odds of eight or more on two d six.")
    expression = expression_of(last.dice if last else rule.dice if rule else "")
    with within_limits():
        if rule and (said := _each_outcome(rule, expression)):
            return turn.say(said)
        if last and not expression.target and expression.times == 1:
            expression = replace(expression, target=Bound(">=", last.total))
        return turn.say(roll_replies.chances(expression, odds_of(expression)))


@handler
def where_are_we(turn: Turn[OpenGame]) -> None:
    ledger = turn.table.ledger
    said = [*reports.shared_counts(turn), *map(reports.progress, ledger.clocks)]
    if ledger.whose_turn:
        said.insert(0, f"{turn.name(ledger.whose_turn)}'s turn.")
    turn.say(" ".join(said) or "Anyone may roll.")


@handler
def who_is_next(turn: Turn[OpenGame]) -> None:
    turn.say(f"{turn.name(turns.next_player(turn))} is next.")


@handler
def teach_me(turn: Turn[OpenGame]) -> None:
    turn.say(sentence(turn.state.how_to_play or WHAT_IT_DOES))


@handler
def list_rolls(turn: Turn[OpenGame]) -> None:
    ledger = turn.table.ledger
    names = {
        "Rolls": listed(dict.fromkeys(roll.name for roll in ledger.rolls)),
        "Tables": listed(table.name for table in ledger.tables),
    }
    said = (f"{kind}: {its}." for kind, its in names.items() if its)
    turn.say(" ".join(said) or "No roll or table has a name yet.")


def _each_outcome(rule: NamedRoll, expression: Expression) -> str:
    against = dice_in(expression_of(rule.against).amount)[0] if rule.against else None
    found = chances(rule, expression, against) if rule.outcomes else {}
    said = [f"{capital(say.rstrip('.!'))}: {percent(chance)}." for say, chance in found.items()]
    return " ".join([sentence(roll_replies.on_dice(expression.amount)), *said]) if said else ""
