"""`companion games`."""

from collections.abc import Iterator
from typing import Any

from companion.export.free_words import players_of
from companion.journal.lookup import open_game, saved_games
from companion.problem import Problem
from companion.store import Store


def listing(store: Store) -> Iterator[dict[str, Any]]:
    for saved in saved_games(store):
        found = {
            "number": saved.id,
            "game": saved.game,
            "started": saved.started or None,
            "actions": saved.entries - 1,
            "current": saved.id == store.current(),
        }
        try:
            yield {**found, "players": players_of(open_game(store, saved.id))}
        except Problem as problem:
            yield {**found, "players": [], "problem": str(problem)}


def as_line(game: dict[str, Any]) -> str:
    who = game.get("problem") or ", ".join(game["players"]) or "nobody seated"
    current = " (current)" if game["current"] else ""
    date = (game["started"] or "no date")[:10]
    return (
        f"{game['number']:>3}  {date:<10}  {game['game']:<17}  "
        f"{game['actions']:>5} actions  {who}{current}"
    )
