"""Each player's stats, harm and taps."""

from dataclasses import replace

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import how_many, yes_or_no
from companion.game_api.turn import Declined, Turn, View
from companion.games.any_game import counters, keeping, reports
from companion.games.open_table.state import OpenGame
from companion.phrases.dice import dice_in_words
from companion.prose import listed, spell
from rules.any_game.ledger import MOST_OF_A_KIND, Counter, named
from rules.players import Player

LARGEST_STAT = 100
HEALTH = ("health", "hit points")  # damage comes off one of these, or else is counted itself
_SIGNED = tuple(
    (f"{sign}{spell(number)}", -number if sign == "minus " else number)
    for number in range(21)
    for sign in ("", "plus ", "minus ")
)


@handler
def set_stat(
    turn: Turn[OpenGame],
    stat: str,
    value: int = 0,
    sign: int = 1,
    rank: int | None = None,
    player: Player | None = None,
) -> None:
    value = sign * value if rank is None else rank
    player = turn.who(player, f"Whose {stat}?")
    rate(turn, player, {stat: value})
    turn.did(f"setting {turn.name(player)}'s {stat}")
    turn.say(f"{turn.name(player)}'s {stat} is {spell(value)}.")


@handler
def describe(turn: Turn[OpenGame], player: Player | None = None, stat: str = "") -> None:
    player = turn.who(player)
    if stat:
        value, whose = turn.state.ratings.get(player, {}).get(stat), f"{turn.name(player)}'s {stat}"
        return turn.say(
            f"I don't have {whose}." if value is None else f"{whose} is {spell(value)}."
        )
    said = [reports.counts_of(turn, player), *sheet(turn, player)]
    return turn.say(
        " ".join(filter(None, said)) or f"I have no numbers for {turn.name(player)} yet."
    )


@handler
def my_count(turn: Turn[OpenGame]) -> None:
    own = reports.counts_of(turn, turn.speaker) if turn.speaker else ""
    turn.say(own or "You have no counters yet.")


@handler
def take_damage(turn: Turn[OpenGame], amount: int, player: Player | None = None) -> None:
    _hurt(turn, 1, amount, player)


@handler
def heal(turn: Turn[OpenGame], amount: int, player: Player | None = None) -> None:
    _hurt(turn, -1, amount, player)


@handler
def choose_taps(turn: Turn[OpenGame], counter: str) -> None:
    if not named(turn.table.ledger.counters, counter):
        keeping.keep(turn, "counters", Counter(counter))
    turn.state = replace(turn.state, tapped=counter)
    turn.did(f"giving the taps to {counter}")
    turn.say(f"Taps spend {counter}.")


@handler
def tap(turn: Turn[OpenGame], player: Player, amount: int) -> None:
    if not (counter := tapped_counter(turn)):
        raise Declined("Taps spend a counter, and there is none yet.")
    turn.then(command("spend_counter", counter=counter.name, amount=amount, player=player))


def tapped_counter(view: View[OpenGame]) -> Counter | None:
    kept = view.table.ledger.counters
    return named(kept, view.state.tapped) or next(
        iter(reports.players_counters(view) or kept), None
    )


def rating(turn: Turn[OpenGame], player: Player, stat: str) -> int:
    """It asks for one that it does not know, and remembers it."""
    if stat not in turn.state.ratings.get(player, {}):
        question = how_many(f"What is {turn.name(player)}'s {stat}?", answers="")
        options = (*_SIGNED, *turn.state.ladder.items())
        value = turn.ask(replace(question, options=options, id=f"{stat} of {player}"))
        rate(turn, player, {stat: int(str(value))})
    return turn.state.ratings[player][stat]


def is_the_rating(turn: Turn[OpenGame], player: Player, stat: str, bonus: int) -> bool:
    """Whether "fight, plus three" only says what the stat is. If it may, it asks."""
    if turn.state.ratings.get(player, {}).get(stat, bonus) != bonus:
        return False
    question = yes_or_no(f"Is that {'plus ' * (bonus > 0)}{spell(bonus)} in all?")
    if is_all := bool(turn.ask(question.saved_as("in all"))):
        rate(turn, player, {stat: bonus})
    return is_all


def rate(turn: Turn[OpenGame], player: Player, stats: dict[str, int]) -> None:
    own = {**turn.state.ratings.get(player, {}), **stats}
    if len(own) > MOST_OF_A_KIND:
        raise Declined(f"I can keep at most {spell(MOST_OF_A_KIND)} stats for a player.")
    if any(abs(value) > LARGEST_STAT for value in stats.values()):
        raise Declined(f"A stat can be up to {spell(LARGEST_STAT)}.")
    turn.state = replace(turn.state, ratings={**turn.state.ratings, player: own})


def sheet(view: View[OpenGame], player: Player) -> list[str]:
    """A line for the player's stats, and one for their own rolls, if they have any."""
    stats = listed(f"{s} {spell(n)}" for s, n in view.state.ratings.get(player, {}).items())
    own = (roll for roll in view.table.ledger.rolls if roll.owner == player)
    rolls = "; ".join(f"{roll.name}, {dice_in_words(roll.dice)}" for roll in own)
    return [f"{kind}: {said}." for kind, said in (("Stats", stats), ("Rolls", rolls)) if said]


def _hurt(turn: Turn[OpenGame], sign: int, amount: int, player: Player | None) -> None:
    kept = turn.table.ledger.counters
    if health := next(filter(None, (keeping.called(turn, kept, name) for name in HEALTH)), None):
        return counters.change_counter(turn, health.name, -sign, amount, player)
    harm = keeping.called(turn, kept, "damage") or keeping.called(turn, kept, "harm")
    return counters.change_counter(turn, harm.name if harm else "damage", sign, amount, player)
