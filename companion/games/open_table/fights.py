"""What a fight needs in any game: somebody to hit, and an order to go in."""

from companion.command import command
from companion.game_api.dice import throw_dice
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import how_many
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import counters, keeping, turns
from companion.games.open_table.rolling import WHICH_DICE
from companion.games.open_table.state import OpenGame
from companion.phrases.dice import expression_of
from companion.prose import sentence, spell
from rules.any_game.ledger import Counter

INITIATIVE = "initiative"  # a named roll


@handler
def make_foe(turn: Turn[OpenGame], note: str = "", value: int | None = None) -> None:
    """A foe is one of the table's counters, which holds its hit points."""
    if not note:
        again = command("make_foe", **{} if value is None else {"value": value})
        return turn.offer("Hold and say its name.", "a foe", again)
    name, value = keeping.new_name(turn, note, value, "a foe")
    foe = keeping.called(turn, turn.table.ledger.counters, name) or Counter(name, shared=True)
    if foe.shared is False:
        raise Declined(f"I'm counting {foe.name} for each player already.")
    if value is None:
        value = int(str(turn.ask(how_many("How many hit points?"))))
    keeping.keep(turn, "counters", foe)
    counters.set_shared_counter(turn, foe.name, value)
    return turn.tip("Say how much damage it takes.")


@saved_handler("roll_for_turns")
def roll_for_turns(turn: Turn[OpenGame], dice: str = "") -> None:
    """Those who tie keep the order that they had."""
    present, rolls = turn.everyone_present(), turn.table.ledger.rolls
    named = {roll.owner: roll.dice for roll in rolls if keeping.called(turn, [roll], INITIATIVE)}
    dice = dice or named.get(None, "")
    if not dice and not named.keys() >= set(present):
        dice = str(turn.ask(WHICH_DICE))
    totals = {}
    for player in present:
        thrown, _ = throw_dice(turn, expression_of(named.get(player, dice)), player, player)
        totals[player] = thrown[-1].total
    order = sorted(totals, key=lambda player: -totals[player])
    turn.say(text := sentence(", ".join(f"{turn.name(p)} {spell(totals[p])}" for p in order)))
    turn.aside(f"Initiative: {text}")
    turns.begin_turns(turn, order)
