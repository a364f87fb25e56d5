"""What happened, in the past tense: for the export, and for "the story so far"."""

from collections.abc import Sequence
from dataclasses import replace

from companion.command import command
from companion.game_api import descriptions
from companion.game_api.free_text import clips_in, length_of, standing_for
from companion.game_api.game import handler
from companion.game_api.names import telling_words
from companion.game_api.turn import Moment, Part, Turn, View
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.names import character_name, name
from companion.games.chance_encounters.replies import PURCHASES, SIDE
from companion.phrases.words import words_of
from companion.prose import capital, listed, sentence
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.chart import RELATIONSHIPS, Purchase
from rules.chance_encounters.sets import SIDES
from rules.chance_encounters.story import Event, Phase, Roll, Story, Thing
from rules.players import Player

RECAP_WORDS = 59  # and "Previously"

_RECALLED = (Purchase.NEW_CHARACTER, *RELATIONSHIPS, Purchase.NARRATED, Purchase.FACT)
_TOLD = {
    Purchase.NEW_CHARACTER: "{buyer} brought someone new into the story: {note}",
    Purchase.EXISTING_CHARACTER: "{buyer} brought back {note}",
    Purchase.ENTRANCE: "{note} entered the scene",
    Purchase.FACT: "{buyer} made it a fact: {note}",
    **dict.fromkeys(RELATIONSHIPS, "{buyer} revealed a relationship: {note}"),
    Purchase.LOCATION: "{buyer} added a new place: {note}",
    Purchase.LOCATION_TRAIT: "{buyer} gave {place} a mood: {note}",
    Purchase.NARRATED: "{buyer} added a twist: {note}",
}
_AS_STORY = {
    Purchase.NEW_CHARACTER: "We met {note}",
    Purchase.EXISTING_CHARACTER: "We saw more of {note}",
    Purchase.ENTRANCE: "{note} entered the scene",
    **dict.fromkeys((Purchase.FACT, Purchase.NARRATED, *RELATIONSHIPS), "{note}"),
}
_COMINGS = (Purchase.NEW_CHARACTER, Purchase.EXISTING_CHARACTER, Purchase.ENTRANCE)
_TRIED = {
    Purchase.NEW_CHARACTER: "to bring in {note}",
    Purchase.EXISTING_CHARACTER: "to bring back {note}",
    Purchase.ENTRANCE: "to have {note} enter the scene",
    Purchase.FACT: "to make it a fact that {note}",
    Purchase.LOCATION: "to add a new place, {note}",
}
_OPENINGS = {
    "subject": "The scene: ",  # as a clause may follow, or only a noun
    "agenda": "The agenda: ",
    "dilemma": "The question was whether ",
    "setting": "The setting: ",
}


@handler
def tell_scene(turn: Turn[Story], note: str = "", part: str = "") -> None:
    """What the scene is about, or what came of it."""
    if not note:
        return turn.offer("Hold and say what happens.", "what happened", command("tell_scene"))
    told = sentence(_OPENINGS.get(part, "") + standing_for(note, "what happened"))
    turn.state = lore.add_event(turn.state, Event(told))
    turn.did("that part of the story")
    if part and scenes.is_about_the_next(turn.state, turn.speaker):
        turn.state = replace(turn.state, next_lines=(*turn.state.next_lines, told))
        return turn.say(f"For the next scene: {told}")
    turn.moments.append(Moment(told, title="" if part == "setting" else note))
    return turn.say(f"In the story: {told}")


@handler
def describe_scene(turn: Turn[Story], scene: str, note: str) -> None:
    turn.state = lore.add_event(turn.state, Event(descriptions.keep(turn, scene, note)))


@handler
def more_story(turn: Turn[Story]) -> None:
    events = _events(turn)
    rest = events[: len(events) - len(latest(turn, events, RECAP_WORDS))]
    earlier = latest(turn, rest, RECAP_WORDS - 1)
    turn.say(f"Before that: {' '.join(earlier)}" if earlier else "That is the whole story so far.")


def recap(view: View[Story]) -> str:
    return " ".join(recap_lines(view))


def recap_lines(view: View[Story]) -> list[str]:
    return latest(view, _events(view), RECAP_WORDS)


def latest(view: View[Story], lines: Sequence[str], words: int) -> list[str]:
    """As many of the last lines as fit. One that could never fit is cut short, or passed over."""
    told: list[str] = []
    room = words
    for line in reversed(lines):
        if length_of(line, view.words_for) > words:
            if told or clips_in(line):
                continue
            line = sentence(" ".join(line.split()[:words]).rstrip(",;:"))
        if (room := room - length_of(line, view.words_for)) < 0:
            break
        told.insert(0, line)
    return told


def tell_purchase(turn: Turn[Story], kind: Purchase, index: int, fate: str = "") -> None:
    """One line for each purchase, however often it is named, countered or raised."""
    bought = turn.state.all_of(kind)[index]
    if not bought.buyer:  # it was made while setting up
        return
    buyer = turn.name(bought.buyer)
    if fate and bought.note and kind in _TRIED:
        text = f"{buyer} tried {_TRIED[kind].format(note=bought.note)}, but {fate}"
    elif fate:
        what = f"{PURCHASES[kind]} ({bought.note})" if bought.note else PURCHASES[kind]
        text = f"{buyer} wanted {what}, but {fate}"
    elif bought.note:
        place = "" if bought.location is None else replies.location(turn.state, bought.location)
        text = _TOLD[kind].format(buyer=buyer, note=bought.note, place=place)
    else:
        text = f"{buyer} added {PURCHASES[kind]}"
    story = "" if fate else _AS_STORY.get(kind, "").format(note=bought.note)
    part = Part.HOUSEKEEPING if not bought.note else Part.STORY if story else Part.ASIDE
    moment = Moment(
        sentence(text), about=about(kind, index), part=part, is_routine=kind in _COMINGS
    )
    turn.moments.append(replace(moment, story=sentence(story) if part is Part.STORY else ""))


def comings_of(note: str) -> list[str]:
    """The lines that say only that this side character was there."""
    kinds = (Purchase.NEW_CHARACTER, Purchase.EXISTING_CHARACTER)
    return [sentence(_AS_STORY[kind].format(note=note)) for kind in kinds]


def about(kind: Purchase, index: int) -> str:
    return f"{kind} {index}"


def tell_sides(turn: Turn[Story]) -> None:
    """In case they are never rolled for. A roll takes this line out."""
    told = f"{_dilemma(turn, turn.state.stakes)} The dice never settled it."
    turn.record(told, about=_sides_before(turn.state, turn.state.rolls + 1))


def tell_roll(turn: Turn[Story], roll: Roll) -> None:
    """What was at stake, who pushed which way, and what came of it."""
    story, (first, second) = turn.state, roll.stakes
    lead = story.storyteller
    who = capital(name(turn, lead)) if lead else "The table"
    lines = [_dilemma(turn, roll.stakes)] if lead or first or second else []
    for side in SIDES:
        backers = (b.player for b in roll.backings if b.side == side and not b.countered)
        if names := listed(dict.fromkeys(map(turn.name, backers))):
            stake = roll.stakes[side - 1]
            backed = f"pushed for this: {stake}" if stake else f"backed the {SIDE[side]}"
            lines.append(sentence(f"{names} {backed}"))
    key, outcome = f"roll {story.rolls}", replies.outcome(roll)
    moment = Moment("", roll.sides, about=key, part=Part.ASIDE)
    if outcome:
        turn.record("", about=_sides_before(story, story.rolls))
        won = roll.stakes[roll.verdict.winner - 1]
        lines.append(sentence(f"In the end: {won}" if won else "In the end, it went the other way"))
        moment = replace(moment, part=Part.STORY, story=f"{lines[0]} {lines[-1]}", title=won)
        at = "" if story.location is None else f" at {replies.location(story, story.location)}"
        came = f". In the end: {won}" if won else f". What did not happen: {first or second}"
        brief = f"{who} faced a choice{at}{came}" if lead else outcome
        turn.state = lore.add_event(story, Event(sentence(brief), key, lead))
    else:
        lines.append(replies.verdict(roll.verdict))
        turn.state = lore.add_event(story, Event("", key, lead))  # so no older one is the last
    turn.moments.append(replace(moment, text=" ".join(lines)))


def tell_introduction(turn: Turn[Story], player: Player) -> None:
    sheet = turn.state.character_of(player)
    lines = [f"{turn.name(player)} introduced {sheet.name or 'their character'}"]
    lines += _in_a_few_words(turn, player)
    if sheet.problem:
        lines.append(f"The trouble at hand: {sheet.problem}")
    told = [": ".join(filter(None, (lines[0], replies.traits(turn.state, player)))), sheet.problem]
    text, story = (" ".join(map(sentence, filter(None, each))) for each in (lines, told))
    key = solo_scene(Phase.INTRODUCTIONS, player)
    turn.moments.append(Moment(text, about=key, story=story, is_routine=True))


def tell_epilogue(turn: Turn[Story], player: Player) -> None:
    """Whatever is known of the character's road, even if nobody records where it ends."""
    sheet, own = turn.state.character_of(player), character_name(turn, player)
    whose = f"{own}'s story" if own else "their character's story"
    lines = [f"{turn.name(player)} brought {whose} to its close"]
    lines += _in_a_few_words(turn, player)
    if sheet.problem:
        lines.append(f"The trouble at the start: {sheet.problem}")
    if sheet.issue:
        lines.append(f"The long struggle: {sheet.issue}")
    choices = [event.text for event in turn.state.events if event.lead == player]
    if choices and choices[-1]:
        lines.append(f"The last turning point: {choices[-1]}")
    elif ties := [tie for kind in RELATIONSHIPS for tie in _naming(turn, kind, own)]:
        lines.append(f"What had come to light: {ties[-1]}")
    if sheet.ending:
        lines.append(f"How it ended: {sheet.ending}")
    moment = Moment(" ".join(map(sentence, lines)), about=solo_scene(Phase.EPILOGUES, player))
    if not sheet.ending:
        moment = replace(moment, part=Part.ASIDE, story=sentence(lines[0]))
    else:
        moment = replace(
            moment, story=sentence(f"How it ended for {name(turn, player)}: {sheet.ending}")
        )
    turn.moments.append(moment)


def solo_scene(phase: Phase, player: Player) -> str:
    return f"{phase} {player}"


def _dilemma(view: View[Story], stakes: tuple[str, str]) -> str:
    lead = view.state.storyteller
    who = name(view, lead) if lead else "the table"
    is_named = lead and any(_has_name(view, stake, who) for stake in stakes)
    faced = "it came to a choice" if is_named else f"{who} faced a choice"
    ways = ", or ".join(stakes) if all(stakes) else f"{''.join(stakes)}, or not"
    return sentence(f"{faced}: {ways}" if any(stakes) else faced)


def _sides_before(story: Story, roll: int) -> str:
    is_for_the_next = story.phase is Phase.STORY and not story.storyteller
    return f"sides of roll {roll} in scene {story.scene + is_for_the_next}"


def _in_a_few_words(view: View[Story], player: Player) -> list[str]:
    who = character_name(view, player) or f"{view.name(player)}'s character"
    traits = replies.traits(view.state, player)
    return [f"{who}, in a few words: {traits}"] if traits else []


def _naming(view: View[Story], kind: Purchase, own: str) -> list[str]:
    notes = (thing.note for thing in view.state.standing(kind).values())
    return [note for note in notes if _has_name(view, note, own)]


def _has_name(view: View[Story], note: str, own: str) -> bool:
    words = {word.removesuffix("'s") for word in words_of(view.words_in(note))}
    return not words.isdisjoint(telling_words(view.words_in(own)))


def _events(view: View[Story]) -> list[str]:
    """Oldest first. What was never put in words is left out, unless there is nothing else."""
    story = view.state
    bought = [(kind, thing) for kind in _RECALLED for thing in story.standing(kind).values()]
    bought.sort(key=lambda found: found[1].scene)  # older saved games have no `order`
    noted = [found for found in bought if found[1].note]
    told = [(thing.order, _recalled(view, kind, thing)) for kind, thing in noted]
    told += [(event.order, event.text) for event in story.events if event.text]
    lines = [
        *replies.premise(story),
        *(line for _, line in sorted(told, key=lambda found: found[0])),
    ]
    if not told:
        lines += [_recalled(view, kind, thing) for kind, thing in bought[-1:]]
    return list(map(sentence, filter(None, lines)))


def _recalled(view: View[Story], kind: Purchase, thing: Thing) -> str:
    return "we met " * (kind is Purchase.NEW_CHARACTER) + replies.thing(view, kind, thing)
