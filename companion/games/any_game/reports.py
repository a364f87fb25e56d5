"""The ledger in words, and in the status."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.game_api.free_text import clips_in
from companion.game_api.game import Page
from companion.game_api.nouns import singular
from companion.game_api.turn import View
from companion.prose import capital, listed, spell
from rules.any_game.ledger import THE_TABLE, Clock, Counter, named
from rules.players import Player


def owners_of(view: View[Any], counter: Counter) -> list[Player]:
    if counter.shared is None:
        return []
    return [THE_TABLE] if counter.shared else [seat.player for seat in view.table.seats]


def counts(view: View[Any], counter: Counter, owners: Sequence[Player]) -> str:
    """`Abel has two stress, and Beth one.`"""
    if not owners:
        return ""
    first, *others = owners
    if first == THE_TABLE:
        return capital(f"{counter.name}: {spell(counter.of(first))}.")
    amount = _amount(counter, first)
    if others and all(counter.of(other) == counter.of(first) for other in others):
        return f"{listed(map(view.name, owners))} each have {amount}."
    rest = (f"{view.name(other)} {spell(counter.of(other))}" for other in others)
    return f"{', '.join([f'{view.name(first)} has {amount}', *rest])}."


def counts_of(view: View[Any], player: Player) -> str:
    """Without those that the player has never had, unless there are no others."""
    kept = players_counters(view)
    had = [counter for counter in kept if counter.start or player in counter.counts]
    amounts = listed(_amount(counter, player) for counter in had or kept)
    return amounts and f"{view.name(player)} has {amounts}."


def every_count(view: View[Any]) -> list[str]:
    """With what the table shares first."""
    lines = (counts_of(view, seat.player) for seat in view.table.seats)
    return [*shared_counts(view), *filter(None, lines)]


def shared_counts(view: View[Any]) -> list[str]:
    return [counts(view, c, [THE_TABLE]) for c in view.table.ledger.counters if c.shared]


def players_counters(view: View[Any]) -> list[Counter]:
    return [counter for counter in view.table.ledger.counters if counter.shared is False]


def progress(clock: Clock) -> str:
    is_full = ", and full" * (clock.filled == clock.segments)
    return capital(f"{clock.name}: {spell(clock.filled)} of {spell(clock.segments)}{is_full}.")


def read_back(before: View[Any], after: View[Any]) -> str:
    """The counts and clocks that an undo, a redo or a correction has changed."""
    old, new = before.table.ledger, after.table.ledger
    said = [progress(c) for c in new.clocks if named(old.clocks, c.name) not in (None, c)]
    for counter in new.counters:
        if was := named(old.counters, counter.name):
            changed = [o for o in owners_of(after, counter) if was.of(o) != counter.of(o)]
            said.append(counts(after, counter, changed))
    return " ".join(filter(None, said))


def pages(view: View[Any]) -> list[Page]:
    clocks = list(map(progress, view.table.ledger.clocks))
    return [Page("Counters", every_count(view)), Page("Clocks", clocks)]


def player_status(view: View[Any], player: Player, printed: Callable[[str], str]) -> dict[str, Any]:
    return {"counters": {printed(c.name): c.of(player) for c in players_counters(view)}}


def status(view: View[Any], printed: Callable[[str], str]) -> dict[str, Any]:
    ledger = view.table.ledger
    return {
        "counters": {printed(c.name): c.of(THE_TABLE) for c in ledger.counters if c.shared},
        "clocks": [
            {"name": printed(c.name), "filled": c.filled, "of": c.segments} for c in ledger.clocks
        ],
        "whose_turn": ledger.whose_turn and view.name(ledger.whose_turn),
    }


def _amount(counter: Counter, owner: Player) -> str:
    count, name = counter.of(owner), counter.name
    is_one = count == 1 and not clips_in(name) and not name.endswith(("is", "os", "ss", "us"))
    return f"{spell(count) if count else 'no'} {singular(name) if is_one else name}"
