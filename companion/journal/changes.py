"""The difference between two states, as JSON that can be applied forwards or backwards.

The journal keeps these rather than commands, so a saved game is never put through the rules
again, and reads the same after a rule is corrected. Unchanged parts of a state are the same
objects, so the work depends on what changed and not on the size of the game.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Any, NotRequired, TypedDict, get_args, get_type_hints

from pydantic import TypeAdapter

Path = list[str | int]
Hint = Any

_ABSENT: Any = object()


class Change(TypedDict):
    at: Path
    tail: NotRequired[int]  # `old` and `new` are then a tuple's items from this index on
    old: NotRequired[Any]  # left out where a key did not exist
    new: NotRequired[Any]


def encode(value: Any, hint: Hint, *, defaults: bool = True) -> Any:
    return _adapter(hint).dump_python(value, mode="json", exclude_defaults=not defaults)


def decode(value: Any, hint: Hint) -> Any:
    return _adapter(hint).validate_python(value)


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def between(old: Any, new: Any, hint: Hint, at: Sequence[str | int] = ()) -> Iterator[Change]:
    if old is new:
        return
    kind: Hint = type(old)
    if kind is type(new) and is_dataclass(kind):
        for name, part in _fields(kind).items():
            yield from between(getattr(old, name), getattr(new, name), part, [*at, name])
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            pair = old.get(key, _ABSENT), new.get(key, _ABSENT)
            yield from between(*pair, _item_hint(hint, key), [*at, str(key)])
    elif isinstance(old, tuple) and isinstance(new, tuple) and _has_parts(old or new):
        yield from _between_tuples(old, new, hint, list(at))
    elif old != new:
        change: Change = {"at": list(at)}
        if old is not _ABSENT:
            change["old"] = encode(old, hint)
        if new is not _ABSENT:
            change["new"] = encode(new, hint)
        yield change


def backwards(changes: Sequence[Change]) -> list[Change]:
    swap = {"old": "new", "new": "old"}
    flipped: Any = [{swap.get(key, key): value for key, value in c.items()} for c in changes]
    return list(reversed(flipped))


def applied(state: Any, hint: Hint, change: Change, depth: int = 0) -> Any:
    if depth == len(change["at"]):
        new = decode(change["new"], hint) if "new" in change else _ABSENT
        return state[: change["tail"]] + new if "tail" in change else new
    step: Any = change["at"][depth]
    if isinstance(state, tuple):
        item = applied(state[step], _item_hint(hint, step), change, depth + 1)
        return (*state[:step], item, *state[step + 1 :])
    if isinstance(state, dict):
        key = get_args(_required(hint))[0](step)
        item = applied(state.get(key), _item_hint(hint, key), change, depth + 1)
        return {k: v for k, v in {**state, key: item}.items() if v is not _ABSENT}
    part = applied(getattr(state, step), _fields(state.__class__)[step], change, depth + 1)
    return replace(state, **{step: part})


def _between_tuples(
    old: tuple[Any, ...], new: tuple[Any, ...], hint: Hint, at: Path
) -> Iterator[Change]:
    # Long tuples nearly always change at the end, and comparing slices is far quicker than a loop.
    shared = min(len(old), len(new))
    start = shared - 1 if shared and old[: shared - 1] == new[: shared - 1] else 0
    for index in range(start, shared):
        yield from between(old[index], new[index], _item_hint(hint, index), [*at, index])
    if len(old) != len(new):
        tails = encode(old[shared:], hint), encode(new[shared:], hint)
        yield {"at": at, "tail": shared, "old": tails[0], "new": tails[1]}


def _has_parts(items: tuple[Any, ...]) -> bool:
    return bool(items) and is_dataclass(items[0])


def _item_hint(container: Hint, key: Any) -> Hint:
    container = _required(container)
    hints = get_args(container)
    if container.__origin__ is dict:
        return hints[1]
    return hints[0] if hints[-1] is ... else hints[key]


def _required(hint: Hint) -> Hint:
    """`X` for `X | None`."""
    choices = get_args(hint)
    return next(c for c in choices if c is not NoneType) if NoneType in choices else hint


@cache
def _fields(kind: Hint) -> dict[str, Hint]:
    return get_type_hints(kind)


@cache
def _adapter(hint: Hint) -> TypeAdapter[Any]:
    return TypeAdapter(hint)
