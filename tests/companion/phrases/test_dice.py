import re
import tomllib
from contextlib import suppress
from random import Random

import pytest

from companion.phrases.choices import NUMBERS
from companion.phrases.dice import DICE, dice_in_words, expression_of
from companion.phrases.dice_samples import usual_dice
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import words_of
from rules.dice.rolls import roll
from rules.refusal import Refusal
from tests.support.checkout import ROOT
from tests.support.dice import any_expression

SAMPLES = tomllib.loads(ANY_GAME.with_name("wordings.toml").read_text("utf-8"))["samples"]["dice"]

MEANINGS = """
three d six plus two d eight: 3d6+2d8
two dee six and add one: 2d6+1
a d twelve and a d four, add two: d12+d4+2
five plus a d six: 5+d6
two six-sided dice: 2d6
twenty four sided dice: 20d4
a twenty four sided die: d24
a hundred sided die: d100
a hundred d six: 100d6
a couple of d twenties: 2d20
two d6s: 2d6
a pair of percentile dice: d100
a d twenty with advantage plus five: 2d20kh1+5
d20+5 with disadvantage: 2d20kl1+5
two d twenty with advantage: 2d20kh1
a d twenty twice and take the lower: 2d20kl1
three dice and take the highest: 3d6kh1
four d six minus the lowest: 4d6kh3
five d ten, drop the two highest: 5d10kl3
4d6 reroll 1s: 4d6r1
four d six, drop the lowest, rerolling ones and twos: 4d6r<=2kh3
six d ten and count sevens or better: 6d10>=7
eight dice, fives and sixes are hits: 8d6>=5
six d ten, tens explode, count eights and up: 6d10!cs>=8
a d ten, counting sevens or better: d10cs>=7
Fate dice minus one: 4dF-1
a d six plus a d four times ten: d6+d4*10
two d six plus three and double it: (2d6+3)*2
half of eight d six: 8d6/2
a d twenty plus four, DC twelve: d20+4>=12
a d twenty over ten: d20>=11
two d six needing five or more: (2d6)>=5
percentile under sixty: d100<=60
d twenty three times: 3#d20
d20 3 times: 3#d20
a number between fifty and sixty: 50..60
a random number between a hundred and two hundred and five: 100..205
three numbers from one to a thousand: 3#1..1000
2D6 - 1: 2d6-1
d20 \u2013 1: d20-1
1d6x10: d6*10
2*d6: d6*2
4d6k3: 4d6kh3
2d20kh+5: 2d20kh1+5
2d6ro<3: 2d6r<=2
6d10>6: 6d10>=7
2d6>=7: 2d6>=7
d%: d100
a d twenty plus a d four with advantage: 2d20kh1+d4
with disadvantage, d20+1: 2d20kl1+1
d20 plus 5 to hit, with advantage: 2d20kh1+5
a d8 slashing plus 2d6 sneak attack plus 4: d8+2d6+4
a d twenty, my modifier is minus one: d20-1
2d6 plus 3, double the dice: 4d6+3
half damage, 8d6: 8d6/2
half a dozen d6: 6d6
drop the lowest of 4d6: 4d6kh3
4d6, throw out the lowest: 4d6kh3
3d6, just the highest: 3d6kh1
4d6 kh3: 4d6kh3
twelve dice, hits on fives: 12d6>=5
twelve dice, count the fives: 12d6=5
8d6 hitting on 4+: 8d6>=4
5d10, count eights, nines and tens: 5d10>=8
6d10, count eights and up, nine again: 6d10!>=9cs>=8
2d6, reroll a one or a two: 2d6r<=2
d8 exploding plus d6 exploding: d8!+d6!
d8 plus d6, both ace: d8!+d6!
d8+d6!: d8+d6!
DC 15, d20 plus 3: d20+3>=15
percentile against my skill of 60: d100<=60
three d20s plus five each: 3#d20+5
"""


def whole(said):
    """The notation, if all of the words are one expression."""
    notation, rest = next(DICE.starting(words_of(said), typed=True), (None, ()))
    return None if rest else notation


@pytest.mark.parametrize("line", MEANINGS.strip().splitlines())
def test_what_is_said_or_typed_has_its_meaning(line):
    said, notation = line.split(": ")
    assert whole(said) == notation


@pytest.mark.parametrize(
    "said",
    [
        "twenty",
        "five plus two",
        "the dice",
        "two story dice",
        "R2D2",
        "d20^2",
        "d20 5",
        "d20*1.5",
        "2d6+3*2",
        "2d6!!",
        "4d6kh3kl1",
        "two d six plus",
        "two d six plus one each",
        "two d six except the ones",
        "three d six with advantage",
        "percentile with advantage",
        "a d six plus a d four with advantage",
        "d8+d6 exploding",
        "d20 plus 5 and d8 plus 3",
        "seven dice at difficulty eight",
        "six d ten, ten again",
        "the d6s",
        "a d twenty, my skill is five",
        "a d eight and a d six, take the highest",
        "two d six rerolling ones and threes",
        "eight d ten, counting fives and sixes",
        "a d twenty against ten against twelve",
        "six times four d six",
    ],
)
def test_anything_else_leaves_words_over(said):
    assert whole(said) is None


def test_the_longest_comes_first_with_the_words_that_are_left():
    found = list(DICE.starting(words_of("two d six plus one for luck"), typed=False))
    assert found == [("2d6+1", ("for", "luck")), ("2d6", ("plus", "one", "for", "luck"))]


@pytest.mark.parametrize(
    ("said", "goes_on"),
    [("", True), ("two d", True), ("d six drop the", True), ("next", False), ("d six no", False)],
)
def test_it_knows_an_unfinished_expression(said, goes_on):
    assert DICE.could_go_on(words_of(said)) is goes_on


def test_every_sample_is_an_expression_that_is_said_back_as_itself():
    assert [said for said in SAMPLES if not whole(said)] == []
    assert [s for s in SAMPLES if whole(dice_in_words(whole(s))) != whole(s)] == []


def test_what_the_recogniser_is_told_to_expect_is_nearly_all_dice():
    random = Random(0)
    assert sum(bool(whole(" ".join(usual_dice(random)))) for _ in range(200)) > 185


@pytest.mark.parametrize("seed", range(4))
def test_any_expression_is_read_back_from_its_notation_and_from_its_words(seed):
    chance = Random(seed)
    for _ in range(60):
        expression = any_expression(chance, depth=3, most=12, sides=(2, 6, 10, 20, 100))
        assert expression_of(str(expression)) == expression
        assert expression_of(dice_in_words(str(expression))) == expression


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_read_from_mangled_words_or_notation_is_rolled_or_refused(seed):
    chance, read = Random(seed), 0
    vocabulary = [word for said in SAMPLES for word in said.split()] + ["zero", "5000"]
    for _ in range(150):
        if chance.random() < 0.5:
            parts, spare, joint = chance.choice(SAMPLES).split(), vocabulary, " "
        else:
            parts, spare, joint = list(str(any_expression(chance))), "0129dkhlrf%!<>=+-*/()#. ^", ""
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(parts))
            parts[at : at + chance.randint(0, 1)] = chance.choices(spare, k=chance.randint(0, 2))
        for notation, _ in DICE.starting(words_of(joint.join(parts)), typed=True):
            read += 1
            assert str(expression_of(dice_in_words(notation))) == notation
            with suppress(Refusal):
                roll(expression_of(notation), lambda count, faces: (faces[-1],) * count)
    assert read > 60


@pytest.mark.parametrize("said", ["(" * 500 + "d6" + ")" * 500, "d6+" * 400 + "d6", "9" * 999])
def test_a_very_long_line_is_not_an_expression(said):
    assert whole(said) is None


def test_the_manual_gives_the_words_and_notation_that_it_reads():
    kinds, declined, _ = re.split("### What it declines|### After", read_manual())
    for _, words, notations in rows_of(kinds):
        meant = [whole(typed) for typed in re.findall("`(.+?)`", notations)]
        said = [whole(said) for said in re.findall('"(.+?)"', words)]
        assert all(said) and said[: len(meant)] == meant
    for unclear, instead in rows_of(declined):
        assert not whole(unclear) and all(map(whole, re.findall('"(.+?)"', instead)))


def read_manual():
    return (ROOT / "docs/other-games.md").read_text("utf-8").split("\n## Dice\n")[1]


def rows_of(text):
    return [row.strip("|").split("|") for row in re.findall(r'^\|.*".*\|$', text, re.M)]


@pytest.mark.parametrize(
    ("said", "number"),
    [("a hundred", 100), ("a hundred and one", 101), ("two hundred and five", 205)],
)
def test_hundreds_are_numbers(said, number):
    assert next(NUMBERS.starting(words_of(said), typed=False)) == (number, ())
