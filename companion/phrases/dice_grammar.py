"""The ways to say a dice expression. Typed notation arrives here as words too.

No word is skipped, and what players could mean in two ways is left out, so that it is declined:
"two d six plus three times two", "six d ten, difficulty seven", "a d six and a d eight, exploding".
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.phrases.choices import NUMBERS, Choices
from companion.phrases.nesting import Rule
from companion.prose import spell
from rules.dice.expressions import (
    FATE,
    Amount,
    Arithmetic,
    Between,
    Bound,
    Dice,
    Expression,
    Keep,
    dice_in,
)

Change = Callable[[Dice], Dice | None]

# Every expression has one of these, so most sentences need not be read at all.
KEY_WORDS = frozenset(
    "d dee die dice sided sider siders percentile percentiles percent percentage number numbers "
    "fate fudge".split()
)
PERCENTILE = Dice(1, 100)

_AND = "[and|then|and then|but]"
_D = "(d|dee)"
_DIE = "(die|dice)"
_PLAIN = "[single|plain|normal|ordinary|regular|standard|straight|flat]"
_EXPLODING = "(exploding|explode|explodes|acing|open ended)"
_REROLL = "(reroll|rerolling|re roll|re rolling)"
_KEEP = "(keep|keeping|take|taking|use|using|pick|picking|choose|choosing)"
_DROP = "(drop|dropping|discard|discarding|ignore|ignoring|remove|removing|lose|minus|without)"
_ONES = "[die|dice|roll|rolls|result|results]"
_HITS = "(successes|hits)"
_MODIFIER = "(modifier|mod|bonus)"
_UP = "(or (more|better|higher|above|over|greater|up)|and (up|above|over|higher))"
_DOWN = "(or (less|lower|under|below|fewer)|and (under|below|lower))"
_DIFFICULTY = "(dc|d c|dee see|ac|a c|armor class|armour class|difficulty|target [number]|t n|tn)"
_RANGE = "(between|from) {number:lowest} (and|to|through) {number:highest} [inclusive]"


def plural(number: int) -> str:
    """`sixes`, `twenties`."""
    word = spell(number)
    return f"{word[:-1]}ies" if word.endswith("y") else f"{word}{'es' if word[-1] == 'x' else 's'}"


def is_plain_target(amount: Amount, target: Bound) -> bool:
    """Whether "against" can only mean that the total must reach it.

    Percentile dice are mostly rolled under a number, and a pool's dice each meet it alone.
    """
    return amount != PERCENTILE and not _is_pool(amount, target)


def _is_pool(amount: Amount, target: Bound) -> bool:
    return isinstance(amount, Dice) and not amount.hits and amount.is_pool_for(target)


def _same(**slots: Any) -> Any:
    (meaning,) = slots.values()
    return meaning


def _with(dice: Dice, **change: Any) -> Dice | None:
    """Nothing is said twice, and dice are either kept or counted."""
    changed = replace(dice, **change)
    is_new = all(getattr(dice, name) is None for name in change)
    return (
        changed if is_new and dice.sides != FATE and not (changed.keep and changed.hits) else None
    )


def _keep(count: int = 1, highest: bool = True) -> Change:
    return lambda dice: _with(dice, keep=Keep(count, highest)) if dice.count > 1 else None


def _drop(count: int = 1, highest: bool = False) -> Change:
    return lambda dice: _keep(max(dice.count - count, 0), not highest)(dice)


def _explode(faces: Bound | None = None) -> Change:
    return lambda dice: _with(dice, explode=faces or dice.top_face)


def _advantage(highest: bool) -> Change:
    def change(dice: Dice) -> Dice | None:
        is_one_roll = dice.count == 1 or (dice.count, dice.sides) == (2, 20)
        # The lower of two percentile rolls is the better in most games, but not in all.
        is_clear = is_one_roll and dice.sides != PERCENTILE.sides
        return _keep(1, highest)(replace(dice, count=2)) if is_clear else None

    return change


def with_advantage(amount: Amount, highest: bool) -> Amount | None:
    return _changed(amount, _advantage(highest))


def _best_of(amount: Amount, times: int, keep: Change) -> Amount | None:
    return _changed(amount, lambda die: keep(replace(die, count=times)) if die.count == 1 else None)


def _changed(amount: Amount, change: Change) -> Amount | None:
    """With its dice changed, if it has only one kind."""
    if isinstance(amount, Dice):
        return change(amount)
    if isinstance(amount, Arithmetic) and len(dice_in(amount)) == 1:
        if dice_in(amount.left):
            return (left := _changed(amount.left, change)) and replace(amount, left=left)
        return (right := _changed(amount.right, change)) and replace(amount, right=right)
    return None


def _ones_and_twos(faces: Bound, plural: int) -> Bound | None:
    """Faces that are listed upwards from one."""
    is_from_one = faces == Bound("=", 1) or faces.relation == "<="
    return Bound("<=", plural) if is_from_one and plural == faces.number + 1 else None


def _top_two(dice: Dice, lower: int, upper: int) -> Bound | None:
    return Bound(">=", lower) if lower + 1 == upper == dice.sides else None


def _on_faces(name: str) -> Callable[..., Change]:
    """A change that is about some faces, which may be said as "fives and sixes"."""

    def change(dice: Dice, faces: Bound | None, lower: int, upper: int) -> Dice | None:
        faces = faces or _top_two(dice, lower, upper)
        return _with(dice, **{name: faces}) if faces else None

    return lambda faces=None, lower=0, upper=0: lambda dice: change(dice, faces, lower, upper)


def _aimed(so_far: Expression, target: Bound) -> Expression | None:
    return None if so_far.target else replace(so_far, target=target)


def _needing(so_far: Expression, bound: Bound) -> Expression | None:
    """Two dice are added up in nearly every game, but more may be a pool."""
    is_doubtful = _is_pool(so_far.amount, bound) and dice_in(so_far.amount)[0].count > 2
    return None if is_doubtful else _aimed(so_far, bound)


def _against(so_far: Expression, number: int) -> Expression | None:
    target = Bound(">=", number)
    return _aimed(so_far, target) if is_plain_target(so_far.amount, target) else None


def _repeated(so_far: Expression, times: int) -> Expression | None:
    return replace(so_far, times=times) if so_far.times == 1 else None


_FACES = "({faces}|{plural:lower} (and|or) {plural:upper})"

RULES: dict[str, Rule | Choices] = {
    "listed_number": NUMBERS,
    "number": Rule({"{listed_number}": _same, "(a|one) thousand": lambda: 1000}),
    "plural": Choices.of({s: n for n in range(1, 31) for s in (plural(n), f"{n}s", f"{n}'s")}),
    "highest": Choices.of(
        dict.fromkeys("highest higher high best better top biggest largest".split(), True)
        | dict.fromkeys("lowest lower low worst worse bottom smallest".split(), False)
    ),
    "count": Rule(
        {
            "{number}": _same,
            "{number} of [the]": _same,
            "(a|an|another)": lambda: 1,
            "a (pair|couple) [of]": lambda: 2,
            "a dozen": lambda: 12,
        }
    ),
    "sides": Rule({"{number}": _same, "hundred": lambda: 100, "thousand": lambda: 1000}),
    "times": Rule(
        {
            "{number} [separate] times [over|in a row]": _same,
            "twice": lambda: 2,
            "thrice": lambda: 3,
        }
    ),
    "symbol": Rule(
        {
            "greater than or equal to {number}": lambda number: Bound(">=", number),
            "less than or equal to {number}": lambda number: Bound("<=", number),
            "greater than {number}": lambda number: Bound(">=", number + 1),
            "less than {number}": lambda number: Bound("<=", number - 1) if number else None,
            "equal to {number}": lambda number: Bound("=", number),
        }
    ),
    "bound": Rule(
        {
            "{symbol}": _same,
            f"[a|an] {{number}} {_UP}": lambda number: Bound(">=", number),
            f"[a|an] {{number}} {_DOWN}": lambda number: Bound("<=", number),
            "at least [a|an] {number}": lambda number: Bound(">=", number),
            "(at most|at or under|at or below) {number}": lambda number: Bound("<=", number),
            "(over|above|more than|higher than) {number}": lambda number: Bound(">=", number + 1),
            "exactly {number}": lambda number: Bound("=", number),
        }
    ),
    "faces": Rule(
        {
            "[the|any|all] {plural}": lambda plural: Bound("=", plural),
            f"[the|any|all] {{plural}} {_UP}": lambda plural: Bound(">=", plural),
            f"[the|any|all] {{plural}} {_DOWN}": lambda plural: Bound("<=", plural),
            "[any|anything|every] {bound}": _same,
            "(a|an|any|every) {number}": lambda number: Bound("=", number),
            "anything (under|below) {number}": lambda number: (
                Bound("<=", number - 1) if number else None
            ),
        },
        then={"[and|or] {plural}": _ones_and_twos},
    ),
    # A kind of die, whatever their number.
    "die": Rule(
        {
            f"{_D} ({{sides}}|{{plural:sides}}) [{_DIE}]": lambda sides: Dice(1, sides),
            f"{{sides}} (sided [{_DIE}]|sider|siders)": lambda sides: Dice(1, sides),
            f"{_DIE} (with|of) {{sides}} (sides|faces) [each]": lambda sides: Dice(1, sides),
            f"((fate|fudge) {_DIE}|{_D} (f|fate|fudge))": lambda: Dice(1, FATE),
            f"[{_D}] (percentile|percentiles) [{_DIE}]": lambda: PERCENTILE,
            f"({_D} percent|(percent|percentage) {_DIE})": lambda: PERCENTILE,
        }
    ),
    "dice": Rule(
        {
            "((two|a pair of) percentile dice|a [random] percentage)": lambda: PERCENTILE,
            f"{{count}} {_PLAIN} {{die}}": lambda count, die: replace(die, count=count),
            f"{{count}} {_PLAIN} {_DIE}": lambda count: Dice(count, 6),
            "{count} exploding {die}": lambda count, die: _explode()(replace(die, count=count)),
            f"{{count}} exploding {_DIE}": lambda count: _explode()(Dice(count, 6)),
            "[the] (fate|fudge) dice": lambda: Dice(4, FATE),
            # These are one die: "twenty four sided dice", above, are twenty.
            "[the] {die}": lambda die: None if die.sides == FATE else die,
            f"{_D} f": lambda: Dice(1, FATE),
            "exploding {dice}": lambda dice: _explode()(dice),
        }
    ),
    "keep": Rule(
        {
            f"{_AND} {_KEEP} [only] [the] {{highest}} [{{number:count}}] {_ONES}": _keep,
            f"{_AND} {_KEEP} [only] [the] {{number:count}} {{highest}} {_ONES}": _keep,
            f"{_AND} {_KEEP} the {{highest}} [one] of (them|the two)": _keep,
            f"{_AND} (keep|keeping) {{number:count}}": _keep,
            "{highest} {number:count}": _keep,
            f"{_AND} {_DROP} [the] {{highest}} [{{number:count}}] {_ONES}": _drop,
            f"{_AND} {_DROP} [the] {{number:count}} {{highest}} {_ONES}": _drop,
        }
    ),
    "change": Rule(
        {
            "{keep}": _same,
            f"{_AND} [that|they] {_EXPLODING} [dice]": _explode,
            f"{_AND} [that|they] {_EXPLODING} [on] {_FACES}": _on_faces("explode"),
            f"{_AND} {_EXPLODING} on {{number}}": lambda number: _explode(Bound("=", number)),
            f"[and|with|where] {_FACES} {_EXPLODING}": _on_faces("explode"),
            f"{_AND} {_REROLL} [on] {_FACES} [once]": _on_faces("reroll"),
        }
    ),
    "counting": Rule(
        {
            f"{_AND} (count|counting) {_FACES} [as {_HITS}]": _on_faces("hits"),
            f"{_AND} [count|counting] [the] {_HITS} (on|at|of) {_FACES}": _on_faces("hits"),
            f"{_AND} (hitting|succeeding|success) on {_FACES}": _on_faces("hits"),
            f"[and|with|where] {_FACES} (are {_HITS}|succeed|hit)": _on_faces("hits"),
            f"[and] [tell me] how many [are] {_FACES}": _on_faces("hits"),
            f"{_AND} (count|counting) [the] {_HITS} {{faces}}": _on_faces("hits"),
        }
    ),
    "pool": Rule(
        {
            "{dice}": _same,
            "[the] {highest} [{number:count}] [out] of {dice}": (
                lambda dice, **keep: _keep(**keep)(dice)
            ),
        },
        then={
            "({change}|{counting:change})": lambda dice, change: change(dice),
            "{symbol}": lambda dice, symbol: (
                _with(dice, hits=symbol) if dice.is_pool_for(symbol) else None
            ),
        },
    ),
    "term": Rule(
        {
            "{pool}": _same,
            f"[a] [random] [whole] number {_RANGE}": Between,
            "[a] [random] number {number:lowest} (to|through) {number:highest}": Between,
            "(a|[a] random) number (up to|out of) {number}": lambda number: Between(1, number),
            "open bracket {sum} close bracket": _same,
            "{number} multiplied by {pool}": lambda number, pool: Arithmetic(pool, "*", number),
        },
        then={
            "(times|multiplied by) {number}": lambda term, number: Arithmetic(term, "*", number),
            "divided by {number} [(round|rounded|rounding) down]": (
                lambda term, number: Arithmetic(term, "/", number)
            ),
        },
    ),
    "sign": Choices.of(
        dict.fromkeys(("plus", "add", "adding"), "+")
        | dict.fromkeys(("minus", "subtract", "subtracting", "take away", "take off", "less"), "-")
    ),
    "sum": Rule(
        {
            "{term}": _same,
            "{number} plus {term}": lambda number, term: Arithmetic(number, "+", term),
            "{number} minus {term}": lambda number, term: Arithmetic(number, "-", term),
        },
        then={
            f"{_AND} {{sign:operator}} ({{term:right}}|{{number:right}}) [to it|to that|on top]": (
                Arithmetic
            ),
            f"(with|at) [a] {{sign:operator}} {{number:right}} [{_MODIFIER}]": Arithmetic,
            f"(with|and) a {_MODIFIER} of {{sign:operator}} {{number:right}}": Arithmetic,
            f"(with|and) a {_MODIFIER} of {{number}}": lambda sum, number: Arithmetic(
                sum, "+", number
            ),
            "with a penalty of {number}": lambda sum, number: Arithmetic(sum, "-", number),
            "and {dice}": lambda sum, dice: Arithmetic(sum, "+", dice),
            "{change}": _changed,
            "[with|at] (advantage|adv)": lambda sum: _changed(sum, _advantage(highest=True)),
            "[with|at] (disadvantage|dis)": lambda sum: _changed(sum, _advantage(highest=False)),
            "[then] {times} {keep}": _best_of,
            f"{_AND} (doubled|double (it|that|the total|the result))": (
                lambda sum: Arithmetic(sum, "*", 2)
            ),
            f"{_AND} (tripled|triple (it|that|the total|the result))": (
                lambda sum: Arithmetic(sum, "*", 3)
            ),
            f"{_AND} (halved|[for] half damage|(halve|half) (it|that|the total|the result))"
            " [(round|rounded|rounding) down]": lambda sum: Arithmetic(sum, "/", 2),
            f"(all times|{_AND} multiply [it|that|the total|the result] by) {{number}}": (
                lambda sum, number: Arithmetic(sum, "*", number)
            ),
            f"(all divided|{_AND} divide [it|that|the total|the result]) by {{number}}": (
                lambda sum, number: Arithmetic(sum, "/", number)
            ),
            "[and] (add them (up|together)|added (up|together)|total them)": lambda sum: sum,
        },
    ),
    "expression": Rule(
        {
            "{sum:amount}": Expression,
            "half [of] {pool}": lambda pool: Expression(Arithmetic(pool, "/", 2)),
            "{number:times} [separate] (rolls|sets) of {sum:amount}": Expression,
            f"{{number:times}} [random] numbers {_RANGE}": (
                lambda times, **ends: Expression(Between(**ends), times=times)
            ),
            "{bound:target} on {sum:amount}": lambda target, amount: _needing(
                Expression(amount), target
            ),
            "under {number} on {sum}": lambda number, sum: Expression(sum, Bound("<=", number)),
        },
        then={
            "[then] {times}": _repeated,
            "({symbol:target}|for a total of {bound:target})": _aimed,
            "[needing|need|i need|for|against|versus|to get|getting] {bound}": _needing,
            "[needing|roll|rolling|to get] (under|below) [a|an] {number}": (
                lambda so_far, number: _aimed(so_far, Bound("<=", number))
            ),
            "(against|versus|needing|to beat|beating|to hit|hitting) [a|an] {number}": _against,
            f"[against|versus|with|at|to beat] [a|an] {_DIFFICULTY} [of|is] {{number}}": _against,
        },
    ),
}
