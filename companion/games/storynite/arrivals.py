"""The story's lines about which enemies came, from which a mistaken one can be taken out."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game_api.own_names import spelling
from companion.game_api.turn import Moment, Part, Turn
from companion.games.storynite import chronicle, replies
from companion.prose import capital
from rules.storynite.adventure import Adventure, Arrival, Event
from rules.storynite.checks import Fighter


def tell(
    turn: Turn[Adventure],
    text: str,
    enemies: Sequence[Fighter],
    *,
    in_recap: bool = False,
    heading: bool = False,
) -> None:
    """`text` has braces for their names."""
    was = turn.state
    line = Arrival(f"enemies {was.arrivals_told}", text, tuple(enemies), was.rolls_made, heading)
    turn.state = replace(was, arrivals=(*was.arrivals, line), arrivals_told=was.arrivals_told + 1)
    _record(turn, line, in_recap)


def let_stand(turn: Turn[Adventure], enemies: Sequence[Fighter]) -> None:
    """The lines with these enemies' numbers are final, as the numbers are given out again."""
    others = (line for line in turn.state.arrivals if set(enemies).isdisjoint(line.enemies))
    turn.state = replace(turn.state, arrivals=tuple(others))


def can_forget(adventure: Adventure, enemy: Fighter) -> bool:
    """Whether it has had no part in the story but to come."""
    since = [line.rolls_before for line in adventure.arrivals if enemy in line.enemies]
    card, roll = adventure.card(enemy), adventure.rolls.get(enemy)
    if not since or card.health < card.full_health:
        return False
    return not roll or roll.number <= min(since)


def forget(turn: Turn[Adventure], enemies: Sequence[Fighter]) -> None:
    lines = []
    for was in turn.state.arrivals:
        line = replace(was, enemies=tuple(e for e in was.enemies if e not in enemies))
        if line != was:
            _record(turn, line, any(event.about == line.about for event in turn.state.events))
        lines += [line] * bool(line.enemies)
    turn.state = replace(turn.state, arrivals=tuple(lines))


def _record(turn: Turn[Adventure], line: Arrival, in_recap: bool) -> None:
    who = replies.band_of_enemies(turn, line.enemies)
    text = capital(line.text.format(who)) if line.enemies else ""
    if line.heading:
        title = f"The fight with {who}"
        turn.moments.append(Moment(text, (), True, line.about, part=Part.FIGHT, title=title))
    else:
        cards = (turn.state.card(enemy) for enemy in line.enemies)
        names = tuple(dict.fromkeys(card.name for card in cards if spelling(turn, card.name)))
        part = Part.STORY if names or in_recap else Part.ASIDE
        turn.moments.append(Moment(text, about=line.about, part=part, names=names, is_routine=True))
    if in_recap:
        turn.state = turn.state.with_event(Event(text and chronicle.gist(text), line.about))
