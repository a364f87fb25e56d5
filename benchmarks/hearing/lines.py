"""What is said in the benchmark's clips. A, B and C stand for players, and N and M for numbers."""

import random
import re
from collections.abc import Sequence

from companion.prose import spell

SKILLS = "athletics combat craft electronics heal history intuition nature magic science".split()

COMMANDS = {
    "chance-encounters": """
        Roll challenge. | Roll challenge, N against M. | Roll challenge, N against M.
        Next scene. | A counters. | A spends on a fact. | A spends on a new character.
        A spends on a location trait. | First side, N dice. | Second side, N dice.
        How many story dice does A have? | Time out. | Companion, undo.
        Companion, read the dice. | Companion, A backs the first side.
    """,
    "storynite": """
        A rolls SKILL. | A rolls SKILL. | A rolls SKILL. | A takes N damage. | Start combat.
        A spends courage. | Companion, give A courage. | Companion, roll expert plus N.
        Companion, whose turn is it?
    """,
}

ANSWERS = "Yes. | No. | One. | Two. | Three. | Four. | Five. | Six."

NEAR_MISSES = """
    Next time. | Next, please. | Next spring. | The next scene is mine. | Last scene. | Next, Steve.
    Neat scheme. | What a challenge. | No challenge. | Your challenge. | Roll something.
    Who said roll challenge? | We never roll challenge dice here. | Royal palace. | Time's up.
    Find out. | Climb out. | Try it out. | We ran out of time. | I need some time out there.
    Start cooking. | Start counting. | Stop the combat. | Smart comment. | Let's not start combat.
    A counts us. | A can't, though. | A wonders. | A answers. | A counters with a joke.
    A rolls away. | A rolls badly. | A loves magic. | A hates science. | A holds the map.
    A wrote history. | A rolls the barrel. | Did A roll nature? | A takes no damage.
    A takes N sandwiches. | A takes N days. | A makes N bandages. | A spends Sunday at home.
    A spends on a hat. | A sends a postcard. | A spent it on a new car. | A lends courage.
    A shows courage. | How many stories? | How many more dice? | How many story ideas?
    First time, N dice. | Second floor, N doors. | The second side looks nice.
    Your companion attacks. | Some faithful companion, why not? | Come on, then. | Company, halt!
    The companion is next. | Champion! | Our companion, the cook, is done.
"""

# Talk is these openings and endings in every pairing, so that it is thick with the games' words.
OPENINGS = """
    I think | Wait, | So then | Honestly, | Last week | If that works, | No, no, | A says that
    In this scene | Before we roll, | Right, so | My character thinks
"""
ENDINGS = """
    the guard rolls over and goes back to sleep. | we should spend the night at the inn.
    it takes N hours to cross the marsh. | the challenge is getting past the dog.
    B is hiding behind the counter. | there are N of them against M of us.
    her companion never came back from the war. | the next train leaves at N.
    nobody has the courage to tell him. | the damage to the roof is worse than it looks.
    that was the best story of the evening. | the dice are under the pizza box.
    you start the engine and I keep watch. | magic is against the law in this town.
    the first side of the record is scratched. | C wants to persuade the mayor.
    it's time we got out of here. | a new character walks into the bar.
    somebody ought to put the kettle on. | history will not be kind to us.
"""


def split(lines: str) -> list[str]:
    return [line.strip() for line in re.split(r"[|\n]", lines) if line.strip()]


def talk() -> list[str]:
    return [f"{opening} {ending}" for opening in split(OPENINGS) for ending in split(ENDINGS)]


def filled(line: str, players: Sequence[str], dice: random.Random) -> str:
    blanks = dict(zip("ABC", dice.sample(list(players), 3), strict=True))
    blanks |= {blank: spell(dice.randint(1, 9)) for blank in "NM"} | {"SKILL": dice.choice(SKILLS)}
    return re.sub(r"\b([ABCNM]|SKILL)\b", lambda blank: blanks[blank[0]], line)
