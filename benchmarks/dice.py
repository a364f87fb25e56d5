"""How long can dice take, within the limits? `python -m benchmarks.dice`.

It times random expressions, up to the largest allowed, and the hardest rolls that a file can have.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from time import process_time

import click

from companion.phrases.dice import expression_of
from rules.any_game.outcomes import NamedRoll, Outcome, chances
from rules.dice.expressions import Dice
from rules.dice.odds import odds
from rules.dice.rolls import roll
from rules.refusal import Refusal
from tests.support.dice import any_expression

SIZES = ((6, (6, 10, 20)), (30, (6, 20, 100)), (100, (2, 6, 100, 1000)))  # most dice, and sides
BY_TOTAL = tuple(Outcome(str(n), at_least=9000 - n) for n in range(20))
BY_FACES = (Outcome("top", top_faces=8), *BY_TOTAL[1:])
FROM_FILES = (
    ("7d6kh1", BY_FACES, Dice(100, 1000)),
    ("2d68", BY_FACES, None),
    ("20d3", BY_FACES, None),
    ("d1000", BY_TOTAL, Dice(100, 1000)),
    ("d23", BY_TOTAL, Dice(100, 1000)),
    ("d800", BY_TOTAL, Dice(2, 1000)),
    ("d400*400+d400", BY_TOTAL, None),
    ("d48*48+d48", BY_TOTAL, None),
)


@click.command(help=__doc__)
@click.option("--each", default=100, help="Expressions of each size.")
def main(each) -> None:
    random = Random(0)
    expressions = [
        any_expression(random, depth=random.randrange(4), most=most, sides=sides)
        for most, sides in SIZES
        for _ in range(each)
    ]

    def highest(count: int, faces: range) -> tuple[int, ...]:
        return (faces[-1],) * count  # so that every die explodes as often as it may

    slowest("A roll", {str(e): partial(roll, e, highest) for e in expressions})
    slowest("Its odds", {str(e): partial(odds, e) for e in expressions})
    slowest(
        "A file's outcomes",
        {
            f"{dice} against {against}": partial(
                chances, NamedRoll("", dice, outcomes=outcomes), expression_of(dice), against
            )
            for dice, outcomes, against in FROM_FILES
        },
    )


def slowest(what: str, jobs: dict[str, Callable[[], object]]) -> None:
    times = {}
    for name, job in jobs.items():
        start = process_time()
        with suppress(Refusal):
            job()
        times[name] = process_time() - start
    worst = max(times, key=times.__getitem__)
    print(f"{what}: at most {times[worst] * 1000:.0f} ms of {len(times)}, for {worst}")


main()
