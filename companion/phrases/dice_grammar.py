"""The ways to say a dice expression. Typed notation arrives here as words too.

No word is skipped, and what players could mean in two ways is left out, so that it is declined:
"two d six plus three times two", "six d ten, difficulty seven", "a d six and a d eight, exploding".
"""

from dataclasses import replace
from typing import Any

from companion.phrases.choices import NUMBERS, Choices
from companion.phrases.dice_changes import (
    PERCENTILE,
    again,
    against,
    aimed,
    and_dice,
    and_face,
    best_of,
    changed,
    drop,
    each_changed,
    each_d20,
    explode,
    exploding,
    keep,
    needing,
    of_faces,
    on_faces,
    one_by_one,
    repeated,
    twice_the_dice,
    under,
    under_a_skill,
    with_advantage,
)
from companion.phrases.nesting import Rule
from companion.prose import spell
from rules.dice.expressions import FATE, Arithmetic, Between, Bound, Dice, Expression

# Every expression has one of these, so most sentences need not be read at all.
KEY_WORDS = frozenset(
    "d dee die dice sided sider siders percentile percentiles percent percentage number numbers "
    "fate fudge".split()
)
# Beside dice, these change how they are rolled, and so must never be passed over.
WORDS_THAT_MATTER = frozenset(
    """advantage disadvantage highest higher lowest lower best worst explode explodes exploding ace
    aces acing double doubled triple tripled twice half halve halved plus minus bonus penalty wild
    crit critical minimum maximum max successes few several under below ones twos threes fours
    fives sixes sevens eights nines tens""".split()
)

_AND = "[and|then|and then|but]"
_D = "(d|dee)"
_DIE = "(die|dice)"
_PLAIN = "[single|plain|normal|ordinary|regular|standard|straight|flat|more|extra]"
_EXPLODING = "(exploding|explode|explodes|ace|aces|acing|open ended)"
_REROLL = "(reroll|rerolling|re roll|re rolling)"
_KEEP = "(keep|keeping|take|taking|use|using|pick|picking|choose|choosing)"
_KEEP_ONLY = f"({_KEEP} [only|just]|add|sum|just|only|count|counting|tell me|give me|what's)"
_DROP = (
    "(drop|dropping|discard|discarding|ignore|ignoring|remove|removing|lose|minus|without|not"
    "|toss [out]|throw (out|away)|take (off|away)|get rid of)"
)
_ONES = "[die|dice|roll|rolls|result|results]"
_HITS = "(successes|hits)"
_MODIFIER = "(modifier|mod|bonus)"
_UP = "(or (more|better|higher|above|over|greater|up)|and (up|above|over|higher))"
_DOWN = "(or (less|lower|under|below|fewer)|and (under|below|lower))"
_DIFFICULTY = "(dc|d c|dee see|ac|a c|armor class|armour class|difficulty|target [number]|t n|tn)"
_RANGE = "(between|from) {number:lowest} (and|to|through) {number:highest} [inclusive]"
_NEEDING = "(needing|[and] [i|we] need|(he|she|it) needs|trying) [to (get|roll|be)]"
_AGAINST = f"(against|versus|{_NEEDING}|[{_NEEDING}] to (beat|hit)|beating)"
_A_DIFFICULTY = f"[a|an|the|his|her|its] {_DIFFICULTY} [of|is]"
_A_SKILL = "[my|a] (skill|sanity|luck) (is|of)"
_I_HAVE = "(i have|i've got|i get)"
_ON_TOP = "[to it|to that|on top]"
_WHOLE = "(it|that|the total|the result)"
_ROUNDED = "[(round|rounded|rounding) down]"
# What some dice or a bonus are for. It is read only where more of the expression follows it.
_LABEL = """[damage|to hit|(slashing|piercing|bludgeoning|fire|cold|acid|poison|lightning|thunder
    |force|radiant|necrotic|psychic|sneak attack) [damage]|[for|from] [my] (proficiency|strength
    |dex|dexterity|bless|guidance|smite|rage|inspiration)]"""


def plural(number: int) -> str:
    """`sixes`, `twenties`."""
    word = spell(number)
    return f"{word[:-1]}ies" if word.endswith("y") else f"{word}{'es' if word[-1] == 'x' else 's'}"


def _same(**slots: Any) -> Any:
    (meaning,) = slots.values()
    return meaning


def _below(number: int) -> Bound | None:
    return Bound("<=", number - 1) if number else None


RULES: dict[str, Rule | Choices] = {
    "listed_number": NUMBERS,
    "number": Rule({"{listed_number}": _same, "(a|one) thousand": lambda: 1000}),
    "plural": Choices.of(
        {s: n for n in (*range(1, 31), 100) for s in (plural(n), f"{n}s", f"{n}'s")}
    ),
    "highest": Choices.of(
        dict.fromkeys("highest higher high best better top biggest largest".split(), True)
        | dict.fromkeys("lowest lower low worst worse bottom smallest".split(), False)
    ),
    "advantage": Choices.of({"advantage": True, "adv": True, "disadvantage": False, "dis": False}),
    "sign": Choices.of(
        dict.fromkeys(("plus", "add", "adding"), "+")
        | dict.fromkeys(("minus", "subtract", "subtracting", "take away", "take off", "less"), "-")
        | dict.fromkeys(("negative", "plus negative", "plus minus"), "-")
    ),
    "count": Rule(
        {
            "{number}": _same,
            "{number} of [the|my|those]": _same,
            "(a|an|another)": lambda: 1,
            "(a (pair|couple) [of]|both)": lambda: 2,
            "half a dozen": lambda: 6,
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
            "less than {number}": _below,
            "equal to {number}": lambda number: Bound("=", number),
        }
    ),
    "bound": Rule(
        {
            "{symbol}": _same,
            f"[a|an] {{number}} {_UP}": lambda number: Bound(">=", number),
            f"[a|an] {{number}} {_DOWN}": lambda number: Bound("<=", number),
            "at least [a|an] {number}": lambda number: Bound(">=", number),
            "(at most|(at|equal [to]) or (under|below)) {number}": lambda number: Bound(
                "<=", number
            ),
            "(over|above|more than|higher than) {number}": lambda number: Bound(">=", number + 1),
            "exactly {number}": lambda number: Bound("=", number),
        }
    ),
    "faces": Rule(
        {
            "[the|any|all] [natural] {plural}": lambda plural: range(plural, plural + 1),
            f"[the|any|all] {{plural}} {_UP}": lambda plural: Bound(">=", plural),
            f"[the|any|all] {{plural}} {_DOWN}": lambda plural: Bound("<=", plural),
            "[any|anything|every] {bound}": _same,
            "(a|an|any|every|on) [natural] {number}": lambda number: range(number, number + 1),
            "{number:face} (and|or) {number}": lambda face, number: and_face(
                range(face, face + 1), number
            ),
            "[anything] (under|below) {number}": _below,
        },
        then={"([and|or] {plural:face}|(and|or) [a|an] {number:face})": and_face},
    ),
    # A kind of die, whatever their number.
    "die": Rule(
        {
            f"{_D} {{sides}} [{_DIE}]": lambda sides: Dice(1, sides),
            f"{{sides}} (sided [{_DIE}]|sider)": lambda sides: Dice(1, sides),
            f"{_DIE} (with|of) {{sides}} (sides|faces) [each]": lambda sides: Dice(1, sides),
            f"((fate|fudge) {_DIE}|{_D} (f|fate|fudge))": lambda: Dice(1, FATE),
            f"[{_D}] (percentile|percentiles) [{_DIE}]": lambda: PERCENTILE,
            f"({_D} percent|(percent|percentage) {_DIE})": lambda: PERCENTILE,
        }
    ),
    # Likewise, after a number of them.
    "kind": Rule(
        {
            "{die}": _same,
            f"({_D} {{plural:sides}}|{{sides}} siders)": lambda sides: Dice(1, sides),
            _DIE: lambda: Dice(1, 6),
        }
    ),
    "dice": Rule(
        {
            "((two|a pair of) percentile dice|a [random] percentage)": lambda: PERCENTILE,
            f"two {_D} (ten|tens) (as|for) [a] percentile": lambda: PERCENTILE,
            f"{{count}} {_PLAIN} {{kind}}": lambda count, kind: replace(kind, count=count),
            "{count} (exploding|acing) {kind}": lambda count, kind: explode(
                replace(kind, count=count)
            ),
            "[the] (fate|fudge) dice": lambda: Dice(4, FATE),
            # These are one die: "twenty four sided dice", above, are twenty.
            "[the] {die}": lambda die: None if die.sides == FATE else die,
            f"{_D} f": lambda: Dice(1, FATE),
            "exploding [dice] {dice}": explode,
        }
    ),
    "keep": Rule(
        {
            f"{_AND} {_KEEP_ONLY} [the] {{highest}} [{{number:count}}] {_ONES}": keep,
            f"{_AND} {_KEEP} [only] [the] {{number:count}} {{highest}} {_ONES}": keep,
            f"{_AND} {_KEEP} the {{highest}} [one] of (them|the two)": keep,
            f"{_AND} (keep|keeping) {{number:count}}": keep,
            "[the] {highest} {number:count}": keep,
            "[the] {highest} [one|die|roll] (only|counts|wins)": keep,
            f"{_AND} {_DROP} [the] {{highest}} [{{number:count}}] {_ONES}": drop,
            f"{_AND} {_DROP} [the] {{number:count}} {{highest}} {_ONES}": drop,
            "[with] [the] {highest} [{number:count}|die] (dropped|removed)": drop,
        }
    ),
    "change": Rule(
        {
            "{keep}": _same,
            "which explode": lambda: explode,
            f"{_AND} [that|they|which] {_EXPLODING} [on] {{faces}}": on_faces("explode"),
            f"[and|with|where] {{faces}} {_EXPLODING}": of_faces("explode"),
            "[and|with] {number} again": again,
            f"{_AND} {_REROLL} [on] {{faces}} [once]": of_faces("reroll"),
        }
    ),
    "counting": Rule(
        {
            f"{_AND} (count|counting|looking for) {{faces}} [as {_HITS}]": of_faces("hits"),
            f"{_AND} [count|counting] [the] {_HITS} [on|at|of] {{faces}}": on_faces("hits"),
            f"{_AND} (hit|hitting|succeed|succeeding|success) [on] {{faces}}": on_faces("hits"),
            f"[and|with|where] {{faces}} (are {_HITS}|is a (success|hit)|succeed|hit|count)": (
                of_faces("hits")
            ),
            "[and] [tell me] how many [are] {faces}": of_faces("hits"),
            f"{{plural}} {_UP}": lambda plural: of_faces("hits")(Bound(">=", plural)),
        }
    ),
    "pool": Rule(
        {
            "{dice}": _same,
            "[the] {highest} [{number:count}] [out] of {dice}": (
                lambda dice, **kept: keep(**kept)(dice)
            ),
            "({keep:change}|{counting:change}) (of|on|in|from) {dice}": lambda change, dice: change(
                dice
            ),
            f"{_REROLL} {{faces}} on {{dice}}": lambda faces, dice: of_faces("reroll")(faces)(dice),
        },
        then={
            "({change}|{counting:change})": lambda dice, change: change(dice),
            "{symbol}": lambda dice, symbol: (
                of_faces("hits")(symbol)(dice) if dice.is_pool_for(symbol) else None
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
            f"divided by {{number}} {_ROUNDED}": lambda term, number: Arithmetic(term, "/", number),
            # The rules refuse these, and say why.
            "multiplied by {dice}": lambda term, dice: Arithmetic(term, "*", dice),
            "divided by {dice}": lambda term, dice: Arithmetic(term, "/", dice),
        },
    ),
    # A sign and a number that are said as a player's own.
    "bonus": Rule(
        {
            f"(with|at|[and] {_I_HAVE}) [a] {{sign}} {{number}} [{_MODIFIER}|penalty]": (
                lambda sign, number: (sign, number)
            ),
            f"(with|and|plus) (a|my) {_MODIFIER} of [{{sign}}] {{number}}": (
                lambda number, sign="+": (sign, number)
            ),
            f"[and] my {_MODIFIER} is [{{sign}}] {{number}}": lambda number, sign="+": (
                sign,
                number,
            ),
            "[and] (plus|add) my [{sign}] {number}": lambda number, sign="+": (sign, number),
            "with a (penalty of {number}|{number} point penalty)": lambda number: ("-", number),
        }
    ),
    "sum": Rule(
        {
            "{term}": _same,
            "{number} plus {term}": lambda number, term: Arithmetic(number, "+", term),
            "{number} minus {term}": lambda number, term: Arithmetic(number, "-", term),
            "{sign} {number} (on|to) {pool}": lambda sign, number, pool: Arithmetic(
                pool, sign, number
            ),
        },
        then={
            f"{_LABEL} {_AND} {{sign:operator}} ({{term:right}}|{{number:right}}) {_ON_TOP}": (
                Arithmetic
            ),
            "{bonus}": lambda sum, bonus: Arithmetic(sum, *bonus),
            f"{_LABEL} and {{dice}}": and_dice,
            "({change}|{counting:change})": changed,
            f"{_LABEL} {_AND} [that|it|they] [can] {_EXPLODING} [dice]": exploding,
            f"[they] (all|both) {_EXPLODING}": lambda sum: each_changed(sum, explode),
            f"{_LABEL} [with|at] {{advantage:highest}}": with_advantage,
            "[then] {times} {keep}": best_of,
            f"{_AND} double the dice": twice_the_dice,
            f"{_AND} (doubled|[for] double damage|double {_WHOLE})": lambda sum: Arithmetic(
                sum, "*", 2
            ),
            f"{_AND} (tripled|triple {_WHOLE})": lambda sum: Arithmetic(sum, "*", 3),
            f"{_LABEL} {_AND} (halved|[for] half damage|(halve|half) {_WHOLE}) {_ROUNDED}": (
                lambda sum: Arithmetic(sum, "/", 2)
            ),
            f"((all|then) times|{_AND} multiply [{_WHOLE}] by) {{number}}": (
                lambda sum, number: Arithmetic(sum, "*", number)
            ),
            f"(all divided|{_AND} divide [{_WHOLE}]) by {{number}}": (
                lambda sum, number: Arithmetic(sum, "/", number)
            ),
            "[and] (add them (up|together)|added (up|together)|total them)": lambda sum: sum,
            f"with no {_MODIFIER}": lambda sum: sum,
        },
    ),
    # With what is said before it, and is about all of it.
    "amount": Rule(
        {
            "{sum}": _same,
            "[with|at] {advantage} [on|so] [roll] {sum}": (
                lambda advantage, sum: with_advantage(sum, advantage)
            ),
            "(half [of] {pool:sum}|half damage [on|of|from] {sum})": lambda sum: Arithmetic(
                sum, "/", 2
            ),
            "(double {pool:sum}|double damage [on|of|from] {sum})": lambda sum: Arithmetic(
                sum, "*", 2
            ),
        }
    ),
    "expression": Rule(
        {
            "{amount}": Expression,
            "{number:times} [separate] (rolls|sets|lots|attacks) (of|at) {amount}": Expression,
            "{number} separate {kind}": lambda number, kind: Expression(kind, times=number),
            f"{{number:times}} [random] numbers {_RANGE}": (
                lambda times, **ends: Expression(Between(**ends), times=times)
            ),
            "{bound} on {amount}": lambda bound, amount: needing(Expression(amount), bound),
            "under {number} on {amount}": lambda number, amount: under(Expression(amount), number),
            f"{_DIFFICULTY} {{number}} [roll] {{amount}}": (
                lambda number, amount: against(Expression(amount), number)
            ),
        },
        then={
            "[then] [do (it|that)] {times}": repeated,
            "separately": one_by_one,
            "each": each_d20,
            "({symbol:target}|for a total of {bound:target})": aimed,
            f"[{_NEEDING}|for|against|versus|to get|getting] {{bound}}": needing,
            f"[{_NEEDING}|roll|rolling|to get] (under|below) [a|an] {{number}}": under,
            f"[against|under] {_A_SKILL} {{number}} [{_DOWN}]": under_a_skill,
            f"{_AGAINST} [a|an|plus] {{number}}": against,
            f"[to hit] [against|versus|with|at|to beat] {_A_DIFFICULTY} {{number}}": against,
        },
    ),
}
