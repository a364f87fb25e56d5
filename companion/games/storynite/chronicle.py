"""What happened, in the past tense: for the export, and for "the story so far"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.game_api import descriptions
from companion.game_api.game import handler
from companion.game_api.own_names import spelling
from companion.game_api.turn import Moment, Part, Turn, View
from companion.games.storynite import replies
from companion.games.storynite.replies import name
from companion.prose import capital, sentence, spell
from rules.dice import Faces
from rules.storynite import initiative, plot
from rules.storynite.adventure import EVENTS_KEPT, Adventure, Event, Exchange, is_enemy
from rules.storynite.characters import Character, Condition
from rules.storynite.checks import Roll, Use

RECAP_WORDS = 59  # and "Previously"
GIST_WORDS = 28  # of one event, so that a recap has room for two


def tell(
    turn: Turn[Adventure],
    text: str,
    about: str = "",
    *,
    aside: bool = False,
    routine: bool = False,
    title: str = "",
) -> None:
    """Record a turn of the story that a recap should have too."""
    if text:
        part = Part.ASIDE if aside else Part.STORY
        turn.moments.append(Moment(text, about=about, part=part, title=title, is_routine=routine))
        turn.state = turn.state.with_event(Event(gist(text), about))


def take_back(turn: Turn[Adventure], about: str, instead: str) -> None:
    if any(event.about == about for event in turn.state.events):
        turn.aside(instead, about=about)
        turn.state = turn.state.with_event(Event("", about))


def head_dilemma(turn: Turn[Adventure], title: str = "") -> None:
    """A guide's title may give the dilemma away, so it heads the chapter only once it is solved."""
    number, dilemma = turn.state.dilemmas, turn.state.dilemma
    title = (dilemma and dilemma.title) or title
    page = plot.open_page(turn.state)
    heading = Moment(title or f"Dilemma {spell(number)}", heading=True, about=f"chapter {number}")
    secret = page.title if page and page.title != title else ""
    turn.moments.append(replace(heading, part=Part.STORY if title else Part.UNNAMED, secret=secret))


def tell_if_left_open(turn: Turn[Adventure], before: Adventure) -> None:
    """With a roll that nobody judged, the dilemma may have been solved for all that is known."""
    if dilemma := before.open_dilemma:
        tries = (r for r in before.rolls.values() if r.dilemma == dilemma.number)
        unjudged = any(r.use is Use.SOLVING and replies.verdict(turn, r) is None for r in tries)
        tell(turn, f"The party moved on{'' if unjudged else ', and left the dilemma unsolved'}.")


def cast(view: View[Adventure]) -> list[str]:
    def described(card: Character, otherwise: str) -> str:
        called = card.name if spelling(view, card.name) else otherwise
        return f"{called}, the {card.role}" if card.role else called

    lines = []
    for seat in view.table.seats:
        card = view.state.card(seat.player)
        line = described(card, seat.name)
        line += f", played by {seat.name}" * bool(spelling(view, card.name))
        lines.append(line + " (died)" * (card.condition is Condition.DEAD))
    for card in view.state.departed:
        fate = "died" if card.condition is Condition.DEAD else "left the story"
        lines.append(f"{described(card, 'An earlier character')} ({fate})")
    return [] if lines == [seat.name for seat in view.table.seats] else lines


def tell_roll(turn: Turn[Adventure], roll: Roll, dice: Sequence[Faces] = ()) -> None:
    """A recap has only the checks that were decided, and the blows that felled."""
    about, blows = f"roll {roll.number} by {roll.fighter}", turn.state.exchange
    if roll.use is Use.COMBAT and blows:
        text, about = _of_exchange(turn, blows), f"exchange {roll.number}"
        brief = f"{capital(name(turn, blows.hit))} fell." if blows.hit and blows.felled else ""
        moment = _blow(turn, blows, text)
    else:
        attempt = _of_check(turn, roll)
        undecided = replies.verdict(turn, roll) is None
        reach = f", {replies.reach(roll)}" * undecided
        text = f"{attempt}, with {spell(roll.total)}{reach}."
        brief = "" if undecided else f"{attempt}."
        moment = _check(turn, roll, text)
    thrown = tuple(faces for faces in dice if faces)
    turn.moments.append(replace(moment, dice=thrown, about=about if roll.number else ""))
    turn.state = turn.state.with_event(Event(brief, about))


def tell_how_the_fight_stands(turn: Turn[Adventure]) -> None:
    about = f"the fight at roll {turn.state.rolls_made}"
    if turn.state.open_fight:
        return take_back(turn, about, "The fight went on.")
    sides = set(map(is_enemy, initiative.standing(turn.state, turn.table.present)))
    if len(sides) != 1:
        return tell(turn, "The fight ended.", about)
    return tell(turn, f"The party {'lost' if True in sides else 'won'} the fight.", about)


def recap(view: View[Adventure]) -> str:
    return " ".join(_latest(_events(view)))


def recap_lines(view: View[Adventure]) -> list[str]:
    return _latest(_events(view))


@handler
def describe_scene(turn: Turn[Adventure], scene: str, note: str) -> None:
    turn.state = turn.state.with_event(Event(descriptions.keep(turn, scene, note)))


@handler
def more_story(turn: Turn[Adventure]) -> None:
    events = _events(turn)
    earlier = _latest(events[: len(events) - len(_latest(events))], RECAP_WORDS - 1)
    turn.say(f"Before that: {' '.join(earlier)}" if earlier else "That is the whole story so far.")


def gist(text: str) -> str:
    """The first sentences, without the narrator's questions to the table."""
    first, *rest = re.split(r"(?<=[.?!]) ", text)
    kept = first.split()[:GIST_WORDS]
    for more in rest:
        if more.endswith("?") or len(kept) + len(more.split()) > GIST_WORDS:
            break
        kept += more.split()
    return sentence(" ".join(kept).rstrip(",;:"))


def _events(view: View[Adventure]) -> list[str]:
    adventure = view.state
    opening = adventure.opening or ([] if adventure.events else [adventure.guide.title])
    events = [event.text for event in adventure.events]
    if len(events) < EVENTS_KEPT:
        events[:0] = map(gist, filter(None, opening))
    return list(dict.fromkeys(reversed(events)))[::-1]  # what came twice is told once


def _latest(events: Sequence[str], words: int = RECAP_WORDS) -> list[str]:
    told: list[str] = []
    for event in reversed(events):
        if (words := words - len(event.split())) < 0:
            break
        told.insert(0, event)
    return told


def _check(view: View[Adventure], roll: Roll, text: str) -> Moment:
    secret = f"Difficulty: {replies.difficulty(roll.difficulty)}." if roll.difficulty else ""
    moment = Moment(text, part=Part.ASIDE, secret=secret)
    if not roll.fighter or (passed := replies.verdict(view, roll)) is None:
        return moment
    who = capital(name(view, roll.fighter))
    if roll.use is Use.NEAR_DEATH:
        story = f"{who} faced death, and {'held on' if passed else 'began to slip away'}."
        return replace(moment, part=Part.STORY, story=story)
    if roll.use is Use.SOLVING and roll.skill and passed:
        story = f"{who} turned to {roll.skill}, and succeeded."
        return replace(moment, part=Part.STORY, story=story, title=f"{who} finds a way")
    return moment


def _blow(view: View[Adventure], blows: Exchange, text: str) -> Moment:
    """A fall is a turning point. So is the heaviest of the other blows, whichever that proves."""
    if not (blows.hit and blows.damage):
        return Moment(text, part=Part.BLOW)
    striker = blows.attacker if blows.hit == blows.defender else blows.defender
    by, hit = capital(name(view, striker)), name(view, blows.hit)
    if blows.felled:
        back = " struck back, and" * (striker == blows.defender)
        return Moment(text, story=f"{by}{back} brought {hit} down.")
    story = f"{by} wounded {hit}, for {spell(blows.damage)}."
    return Moment(text, part=Part.BLOW, story=story, weight=blows.damage)


def _of_check(view: View[Adventure], roll: Roll) -> str:
    who = capital(name(view, roll.fighter)) if roll.fighter else "Somebody"
    tried = f"tried {roll.skill}" if roll.skill else "rolled"
    if roll.use is Use.NEAR_DEATH:
        tried = "faced death"
    elif roll.use is Use.SUPPORT and roll.skill:
        tried = f"lent support in {roll.skill}"
    outcomes = {True: " and succeeded", False: " and failed", None: ""}
    return f"{who} {tried}{outcomes[replies.verdict(view, roll)]}"


def _of_exchange(view: View[Adventure], blows: Exchange) -> str:
    attacker, defender = capital(name(view, blows.attacker)), name(view, blows.defender)
    if not (blows.hit and blows.damage):
        return f"{attacker} attacked {defender}, and nobody was hurt."
    hit = f"hit {defender}" if blows.hit == blows.defender else f"attacked {defender}, and was hit"
    fell = f", and {name(view, blows.hit)} fell" if blows.felled else ""
    return f"{attacker} {hit} for {spell(blows.damage)}{fell}."
