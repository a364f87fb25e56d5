"""Templates that refer to each other, for what is said in too many ways to list.

They are written as phrases are, but a `{rule}` or `{rule:slot}` is filled by another rule. Each
has a function that makes its meaning from its slots, or gives None if they make no sense together.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from hassil import parse_sentence
from hassil.expression import Alternative, Expression, Group, ListReference, TextChunk

from companion.phrases.choices import Choices
from companion.phrases.words import Words

Templates = Mapping[str, Callable[..., Any]]
Slots = dict[str, Any]


@dataclass(frozen=True)
class Rule:
    """Where two templates cover the same words, the earlier one counts."""

    first: Templates
    # Any number of these may follow. Each is also given the meaning so far, before its slots.
    then: Templates = field(default_factory=dict)


class Parser:
    """One run of words, and what the rules make of it."""

    def __init__(self, rules: Mapping[str, Rule | Choices], words: Words) -> None:
        self._rules, self._words = rules, words
        self._found: dict[tuple[str, int], dict[int, Any]] = {}
        self.wanted_more = False  # whether a template was cut short by the end of the words

    def meanings(self, name: str, start: int = 0) -> dict[int, Any]:
        """Of each stretch from the start that the rule covers, by where it ends."""
        if (name, start) not in self._found:
            self._found[name, start] = self._read(self._rules[name], start)
        return self._found[name, start]

    def _read(self, rule: Rule | Choices, start: int) -> dict[int, Any]:
        if isinstance(rule, Choices):
            words = self._words[start:]
            self.wanted_more |= rule.could_go_on(words)
            return {len(self._words) - len(rest): v for v, rest in rule.starting(words, typed=True)}
        found: dict[int, Any] = {}
        self._extend(found, rule.first, start)
        while later := [end for end in found if end > start]:
            start = min(later)
            self._extend(found, rule.then, start, found[start])
        return found

    def _extend(self, found: dict[int, Any], templates: Templates, at: int, *so_far: Any) -> None:
        for template, meaning_of in templates.items():
            for end, slots in self._match(_parsed(template), at, {}):
                if end not in found and (meaning := meaning_of(*so_far, **slots)) is not None:
                    found[end] = meaning

    def _match(self, parts: "_Parts", at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        for place, part in enumerate(parts):
            if isinstance(part, str):
                self.wanted_more |= at == len(self._words)
                if self._words[at : at + 1] != (part,):
                    return
                at += 1
                continue
            if isinstance(part, _Either):
                self.wanted_more |= at == len(self._words)
                ways = part.by_first_word.get(self._words[at : at + 1], part.otherwise)
                steps = [step for way in ways for step in self._match(way, at, slots)]
            else:
                meanings = self.meanings(part.list_name, at).items()
                steps = [(end, {**slots, part.slot_name: meaning}) for end, meaning in meanings]
            for step in steps:
                yield from self._match(parts[place + 1 :], *step)
            return
        yield at, slots


class _Either:
    """Alternatives, indexed so that only those which could match the next word are tried."""

    def __init__(self, ways: list["_Parts"]) -> None:
        self.otherwise = [way for way in ways if not way or not isinstance(way[0], str)]
        self.by_first_word: dict[object, list[_Parts]] = {}
        for way in ways:
            if way not in self.otherwise:
                self.by_first_word.setdefault(way[:1], list(self.otherwise)).append(way)


_Parts = tuple[str | ListReference | _Either, ...]


@cache
def _parsed(template: str) -> _Parts:
    return _parts(parse_sentence(template).expression)


def _parts(expression: Expression) -> _Parts:
    match expression:
        case TextChunk():
            return tuple(expression.text.split())
        case ListReference():
            return (expression,)
        case Alternative():
            return (_Either([_parts(item) for item in expression.items]),)
        case Group():
            return tuple(part for item in expression.items for part in _parts(item))
    raise ValueError(f"A rule cannot have {expression}")
