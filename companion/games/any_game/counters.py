"""Numbers that each player has, or that the table shares."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import keeping, reports
from companion.prose import capital, listed, sentence, spell
from rules.any_game.ledger import THE_TABLE, Counter, named
from rules.players import Player


@handler
def change_counter(
    turn: Turn[Any], counter: str, sign: int, amount: int = 1, player: Player | None = None
) -> None:
    kept = _kept(turn, counter, is_made=sign > 0)
    _count(turn, kept, _owner(turn, kept, player), lambda who: kept.of(who) + sign * amount)


@handler
def spend_counter(
    turn: Turn[Any], counter: str, amount: int = 1, player: Player | None = None
) -> None:
    change_counter(turn, counter, 1 if _existing(turn, counter).fills else -1, amount, player)


@handler
def pay_counter(
    turn: Turn[Any], counter: str, other: Player, amount: int = 1, player: Player | None = None
) -> None:
    kept, giver = _existing(turn, counter), turn.who(player, "From whom?")
    if kept.shared or giver == other:
        raise Declined("That takes two players, who each have their own.")
    if kept.of(giver) - amount < kept.least:
        raise Declined(f"Not enough. {reports.counts(turn, kept, [giver])}")
    if kept.of(other) + amount > kept.most:
        raise Declined(f"There is no room for that. {reports.counts(turn, kept, [other])}")
    _count(
        turn, kept, [giver, other], lambda who: kept.of(who) + amount * (-1 if who == giver else 1)
    )


@handler
def set_counter(
    turn: Turn[Any], counter: str, value: int, player: Player | None = None, sign: int = 1
) -> None:
    kept = _kept(turn, counter)
    _count(turn, kept, _owner(turn, kept, player), lambda _: sign * value)


@handler
def change_counters(
    turn: Turn[Any], counter: str, sign: int, amount: int = 1, players: tuple[Player, ...] = ()
) -> None:
    kept = _kept(turn, counter, is_made=sign > 0)
    _count(turn, kept, _owners(turn, kept, players), lambda who: kept.of(who) + sign * amount)


@handler
def set_counters(
    turn: Turn[Any], counter: str, value: int, players: tuple[Player, ...] = ()
) -> None:
    kept = _kept(turn, counter)
    _count(turn, kept, _owners(turn, kept, players), lambda _: value)


@handler
def change_shared_counter(turn: Turn[Any], counter: str, sign: int, amount: int = 1) -> None:
    kept = _kept(turn, counter, is_made=sign > 0)
    _count(turn, kept, _table_or_speaker(turn, kept), lambda who: kept.of(who) + sign * amount)


@handler
def set_shared_counter(turn: Turn[Any], counter: str, value: int) -> None:
    kept = _kept(turn, counter)
    _count(turn, kept, _table_or_speaker(turn, kept), lambda _: value)


@handler
def read_counter(
    turn: Turn[Any], counter: str, player: Player | None = None, everyone: bool = False
) -> None:
    kept, whose = _existing(turn, counter), None if everyone else player or turn.speaker
    owners = [whose] if whose and kept.shared is False else reports.owners_of(turn, kept)
    turn.say(reports.counts(turn, kept, owners or [THE_TABLE]))


@handler
def read_counters(turn: Turn[Any], player: Player | None = None) -> None:
    lines = [reports.counts_of(turn, player)] if player else reports.every_count(turn)
    turn.say(" ".join(lines) or "There are no counters yet.")


@handler
def make_counter(turn: Turn[Any], note: str = "", value: int | None = None) -> None:
    if not note:
        again = command("make_counter", **{} if value is None else {"value": value})
        return turn.offer("Hold and say its name.", "a counter", again)
    name, value = keeping.new_name(turn, note, value, "a counter")
    if old := keeping.called(turn, turn.table.ledger.counters, name):
        raise Declined(f"I'm counting {old.name} already.")
    keeping.keep(turn, "counters", Counter(name, start=value or 0))
    turn.did(f"the counter called {name}")
    turn.say(sentence(f"I'm counting {name}" + (f", from {spell(value)}" if value else "")))
    return turn.tip("Say how much a player has, or that it goes up.")


@handler
def drop_counter(turn: Turn[Any], counter: str) -> None:
    kept = _existing(turn, counter)
    keeping.change(turn, counters=tuple(c for c in turn.table.ledger.counters if c is not kept))
    turn.did(f"removing {kept.name}")
    turn.say(sentence(f"I've stopped counting {kept.name}"))


def _existing(turn: Turn[Any], name: str) -> Counter:
    if not (counter := named(turn.table.ledger.counters, name)):
        raise Declined(f"I'm not counting {name}. Say how much somebody has first.")
    return counter


def _kept(turn: Turn[Any], name: str, *, is_made: bool = True) -> Counter:
    """One that is not kept yet `is_made`, unless there would be nothing to take from it."""
    ledger = turn.table.ledger
    if named(ledger.counters, name) or not is_made:
        return _existing(turn, name)
    question = yes_or_no(f"Start a counter for {name}?").saved_as("new counter")
    if ledger.asks_first and not turn.ask(question):
        raise Declined("All right.")
    return Counter(name)


def _owner(turn: Turn[Any], counter: Counter, player: Player | None) -> Sequence[Player]:
    return [THE_TABLE if counter.shared else turn.who(player, f"Whose {counter.name}?")]


def _table_or_speaker(turn: Turn[Any], counter: Counter) -> Sequence[Player]:
    return _owner(turn, counter, None) if counter.shared is False else [THE_TABLE]


def _owners(turn: Turn[Any], counter: Counter, players: Sequence[Player]) -> Sequence[Player]:
    return (
        [THE_TABLE] if counter.shared else list(dict.fromkeys(players or turn.everyone_present()))
    )


def _count(
    turn: Turn[Any], before: Counter, owners: Sequence[Player], new: Callable[[Player], int]
) -> None:
    after = before
    for owner in owners:
        after = after.set_to(owner, new(owner))
    keeping.keep(turn, "counters", after)
    whose = listed("the table's" if o == THE_TABLE else f"{turn.name(o)}'s" for o in owners)
    turn.did(f"the change to {whose} {after.name}")
    said = [reports.counts(turn, after, owners)]
    for owner in owners:
        if (count := after.of(owner)) != new(owner):
            said.append(f"It stops at {spell(count)}.")
        if count != before.of(owner) and (news := _news(after, before.of(owner), count)):
            said.append(f"{capital(turn.name(owner))}: {news}" if owners[1:] else news)
    turn.say(text := " ".join(dict.fromkeys(said)))
    turn.aside(text)


def _news(counter: Counter, was: int, count: int) -> str:
    """What the game file says of reaching either end."""
    news = counter.at_most if count == counter.most else counter.at_zero * (count <= 0 < was)
    return news and sentence(news)
