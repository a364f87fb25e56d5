"""What the open table says of a roll."""

from companion.game_api import roll_replies
from companion.game_api.dice import replayed
from companion.game_api.turn import View
from companion.games.open_table.state import Attempt, OpenGame
from companion.prose import capital, listed, sentence, spell


def result(attempt: Attempt) -> str:
    """The outcome first, and then the total and what was rolled."""
    expression, rolls = replayed(attempt.dice, attempt.faces)
    rule = attempt.rule
    if not rule or not (rule.outcomes or rule.against or rule.most is not None):
        return roll_replies.result(expression, rolls)
    total, target = spell(attempt.total), expression.target
    if attempt.opposing:
        total += f" against {listed(map(spell, attempt.opposing))}"
    elif target and target.relation == ">=":
        total += f" against {spell(target.number)}"
    is_a_match = len(attempt.opposing) > 1 and len(set(attempt.opposing)) == 1
    said = (attempt.outcome, f"{total}, {roll_replies.on_dice(expression.amount)}")
    return " ".join(map(sentence, filter(None, (*said, rule.match * is_a_match))))


def faces(attempt: Attempt) -> str:
    own = roll_replies.faces(replayed(attempt.dice, attempt.faces)[1], "The dice show")
    opposing = listed(map(spell, attempt.opposing))
    return f"{own} Against them: {opposing}." if opposing else own


def faces_worth_reading(attempt: Attempt) -> str:
    _, rolls = replayed(attempt.dice, attempt.faces)
    return roll_replies.faces(rolls) if roll_replies.are_worth_reading(rolls, attempt.faces) else ""


def working(attempt: Attempt) -> str:
    expression, rolls = replayed(attempt.dice, attempt.faces)
    said = [roll_replies.working(expression, rolls, "The dice show")]
    if attempt.total != rolls[-1].total:
        said.append(f"It counts as {spell(attempt.total)} at most.")
    if attempt.opposing:
        beaten = listed(spell(face) for face in attempt.opposing if face < attempt.total)
        said.append(f"Of {listed(map(spell, attempt.opposing))}, it beats {beaten or 'none'}.")
    if attempt.rule and attempt.rule.outcomes and attempt.outcome:
        said.append(sentence(f"By the game file: {attempt.outcome}"))
    return " ".join(said)


def in_the_story(view: View[OpenGame], attempt: Attempt) -> str:
    who = view.name(attempt.player) if attempt.player else "the table"
    what = f" {attempt.rule.name}" if attempt.rule else ""
    return capital(f"{who} rolled{what}. {result(attempt)}")
