"""Joining runs of short sentences about the party, which would otherwise read like minutes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from companion.game_api.turn import Moment, Part
from companion.prose import listed


def done_alike(moments: Iterable[Moment], party: Sequence[str]) -> Iterator[Moment]:
    """What several did alike, one after another, is told once."""

    def deed_of(moment: Moment) -> str:
        deed = _parted(moment, party)[1]
        return "" if deed.startswith("was ") else deed

    for deed, group in groupby(moments, deed_of):
        if deed:
            alike = list(group)
            doers = dict.fromkeys(_parted(moment, party)[0] for moment in alike)
            yield replace(alike[0], text=f"{listed(doers)} {deed}")
        else:
            yield from group


def done_in_a_row(moments: Iterable[Moment], party: Sequence[str]) -> Iterator[Moment]:
    """One character's run of bookkeeping is one sentence: `Wren got a rope and ten gold.`"""

    def run_of(moment: Moment) -> tuple[str, Part]:
        who, deed = _parted(moment, party)
        is_bookkeeping = moment.is_routine or moment.part is Part.ASIDE
        has_more = moment.secret or moment.names or ". " in deed
        return who if is_bookkeeping and not has_more else "", moment.part

    for (who, _), group in groupby(moments, run_of):
        if who:
            run = list(group)
            deeds = [_parted(moment, party)[1].removesuffix(".") for moment in run]
            yield replace(run[0], text=f"{who} {_joined(deeds)}.") if run[1:] else run[0]
        else:
            yield from group


def is_all_theirs(moment: Moment) -> bool:
    return moment.is_note or moment.is_description


def _parted(moment: Moment, party: Sequence[str]) -> tuple[str, str]:
    """Who and what, if it is a plain sentence about one of the party."""
    is_plain = not (moment.story or moment.dice or moment.heading or is_all_theirs(moment))
    who = next((name for name in party if is_plain and moment.text.startswith(f"{name} ")), "")
    deed = moment.text.removeprefix(f"{who} ")
    return (who, deed) if who and not deed.startswith("and ") else ("", "")


def _joined(deeds: Sequence[str]) -> str:
    """A verb that they all share is said once."""
    verbs, _, rests = zip(*(deed.partition(" ") for deed in deeds), strict=True)
    return f"{verbs[0]} {listed(rests)}" if len(set(verbs)) == 1 and all(rests) else listed(deeds)
