"""Making a roll, and amending it."""

from dataclasses import replace

from companion.game_api.dice import as_asked, replayed, throw_dice
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import Question, how_many
from companion.game_api.turn import Declined, Turn, View
from companion.games.any_game.named_rolls import roll_called
from companion.games.open_table import replies, sheets
from companion.games.open_table.state import Attempt, OpenGame
from companion.phrases.dice import expression_of
from companion.phrases.dice_changes import is_plain_target
from rules.any_game.ledger import named
from rules.any_game.outcomes import NamedRoll, top_faces_in
from rules.dice.expressions import Amount, Arithmetic, Bound, Dice, Expression
from rules.players import Player

WHICH_DICE = Question("Which dice?", "{dice}", id="which dice")
UNCLEAR_TARGET = (
    "Say which way it goes, as in: percentile under sixty; six d ten, count sevens or better; "
    "or, three d six for a total of ten or more."
)


@saved_handler("roll")
def roll(turn: Turn[OpenGame]) -> None:
    make_roll(turn)


@saved_handler("make_roll")
def make_roll(
    turn: Turn[OpenGame],
    player: Player | None = None,
    roll: str = "",
    stat: str = "",
    sign: int = 1,
    amount: int | None = None,
    pool: int | None = None,
    target: int | None = None,
    rank: int | None = None,
    advantage: bool | None = None,
) -> None:
    """A pool whose size is said is whole, so a stat beside it only names the roll."""
    target = target if rank is None else rank
    if pool is not None and not (roll or turn.state.usual_roll):
        return roll_dice(turn, str(Dice(pool, 6)), player, target=target)
    if roll := roll or turn.state.usual_roll:
        rule, player = roll_called(turn, roll, player)
    else:
        rule, player = NamedRoll("", str(turn.ask(WHICH_DICE))), player or turn.speaker
    if pool is not None and not rule.pool:
        raise Declined("That roll has dice of its own. Say plus and a number to add to it.")
    if rule.pool and advantage is not None:
        raise Declined("That roll is a pool. Say plus or minus, and a number of dice.")
    bonus = sign * (amount or 0)
    if stat and pool is None:
        player = turn.who(player, f"Whose {stat}?")
        if rule.pool or not bonus or not sheets.is_the_rating(turn, player, stat, bonus):
            bonus += sheets.rating(turn, player, stat)
    expression = as_asked(rule.dice, advantage)
    if rule.pool:
        if pool is None and amount is None and not stat:
            pool = int(str(turn.ask(_how_many_dice(player))))
        expression = _pool_of(rule, (pool or 0) + bonus)
    else:
        expression = replace(expression, amount=_plus(expression.amount, bonus))
    return _throw(turn, _against(expression, target, rule), player, rule if rule.name else None)


@saved_handler("roll_dice")
def roll_dice(
    turn: Turn[OpenGame],
    dice: str,
    player: Player | None = None,
    stat: str = "",
    target: int | None = None,
    advantage: bool | None = None,
) -> None:
    """Where the usual roll is a pool, a bare number of its dice is that roll."""
    expression, usual = as_asked(dice, advantage), usual_roll(turn)
    player, bonus = player or turn.speaker, 0
    if stat:
        player = turn.who(player, f"Whose {stat}?")
        bonus = sheets.rating(turn, player, stat)
    if usual and usual.pool and (count := _count_for(usual, expression)) is not None:
        return make_roll(turn, player, pool=count + bonus, target=target)
    expression = replace(expression, amount=_plus(expression.amount, bonus))
    return _throw(turn, _against(expression, target, None), player, None)


@saved_handler("roll_again")
def roll_again(turn: Turn[OpenGame]) -> None:
    last = last_roll(turn)
    _throw(turn, expression_of(last.dice), last.player, last.rule)


@handler
def add_bonus(turn: Turn[OpenGame], sign: int, amount: int) -> None:
    last = last_roll(turn)
    if last.rule and last.rule.pool:
        raise Declined("A bonus to that roll is more dice. Say undo, and roll them all.")
    expression = expression_of(last.dice)
    amended = replace(expression, amount=_plus(expression.amount, sign * amount))
    _settle(turn, replace(last, dice=str(amended)))
    turn.did("the bonus" if sign > 0 else "the penalty")


@handler
def set_difficulty(turn: Turn[OpenGame], target: int = 0, rank: int | None = None) -> None:
    last, target = last_roll(turn), target if rank is None else rank
    _settle(turn, replace(last, dice=str(_against(expression_of(last.dice), target, last.rule))))
    turn.did("the number to reach")


def usual_roll(view: View[OpenGame]) -> NamedRoll | None:
    rolls = (roll for roll in view.table.ledger.rolls if not roll.owner)
    return named(rolls, view.state.usual_roll)


def last_roll(view: View[OpenGame]) -> Attempt:
    if not view.state.last_roll:
        raise Declined("Nothing has been rolled yet.")
    return view.state.last_roll


def _throw(
    turn: Turn[OpenGame], expression: Expression, player: Player | None, rule: NamedRoll | None
) -> None:
    _, faces = throw_dice(turn, expression, player)
    attempt = Attempt(str(expression), faces, player, rule)
    if rule and rule.against:
        _, opposing = throw_dice(turn, expression_of(rule.against), player, "opposing dice")
        attempt = replace(attempt, opposing=opposing)
    last = turn.state.last_roll
    _settle(turn, replace(attempt, number=last.number + 1 if last else 1))
    turn.did(f"{turn.name(player)}'s roll" if player else "the roll")
    if turn.rattled and (faces_read := replies.faces_worth_reading(last_roll(turn))):
        turn.guide(faces_read)
    if rule and rule.needs_a_target and not expression.target:
        turn.tip("For its outcome, say against, and a number.")


def _settle(turn: Turn[OpenGame], attempt: Attempt) -> None:
    """Work out what it comes to, and make it the last roll."""
    expression, rolls = replayed(attempt.dice, attempt.faces)
    rule, rolled = attempt.rule or NamedRoll("", attempt.dice), rolls[-1]
    total = rule.capped(rolled.total)
    beats = sum(face < total for face in attempt.opposing)
    outcome = rule.outcome(rule.score(expression, total, top_faces_in(rolled), beats))
    if expression.target and not outcome:
        outcome = "success" if total in expression.target else "failure"
    attempt = replace(attempt, total=total, outcome=outcome)
    turn.state = replace(turn.state, last_roll=attempt)
    turn.say(replies.result(attempt))
    dice = list(filter(None, (attempt.faces, attempt.opposing)))
    turn.aside(replies.in_the_story(turn, attempt), dice, about=f"roll {attempt.number}")


def _plus(amount: Amount, bonus: int) -> Amount:
    return Arithmetic(amount, "+" if bonus > 0 else "-", abs(bonus)) if bonus else amount


def _against(expression: Expression, target: int | None, rule: NamedRoll | None) -> Expression:
    """A roll that must stay under its number stays that kind of roll."""
    if target is None:
        return expression
    if target < 0:
        raise Declined("The number to reach can't be below zero.")
    is_settled = expression.target or (rule and rule.outcomes)
    if not (is_settled or is_plain_target(expression.amount, Bound(">=", target))):
        raise Declined(UNCLEAR_TARGET)
    relation = expression.target.relation if expression.target else ">="
    return replace(expression, target=Bound(relation, target))


def _pool_of(rule: NamedRoll, count: int) -> Expression:
    expression = expression_of(rule.dice)
    if count < 1 and not rule.no_dice:
        raise Declined("That leaves no dice to roll.")
    if count < 1 or not isinstance(dice := expression.amount, Dice):
        return expression_of(rule.no_dice)
    keep = dice.keep if dice.keep and dice.keep.count < count else None
    return replace(expression, amount=replace(dice, count=count, keep=keep))


def _count_for(rule: NamedRoll, expression: Expression) -> int | None:
    """How many of the pool's dice the expression is, if it is nothing else."""
    own, dice = expression_of(rule.dice).amount, expression.amount
    if isinstance(own, Dice) and isinstance(dice, Dice):
        return dice.count if expression == Expression(Dice(dice.count, own.sides)) else None
    return None


def _how_many_dice(player: Player | None) -> Question:
    question = how_many("How many dice?", of=player, answers="{number} [die|dice]")
    return question.saved_as("how many dice")
