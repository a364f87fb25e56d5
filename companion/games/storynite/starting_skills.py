"""A new card's skills, named best first or with their levels, which must fit the spread."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TypeVar

from companion.game_api.game import handler
from companion.game_api.sentences import Label, Thing, found_in, labelled
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import cards, lists
from companion.games.storynite.card_replies import a_level
from companion.games.storynite.replies import name
from companion.phrases.words import Words
from companion.prose import capital, listed, sentence
from companion.understanding.wordings import glossary_of
from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Character, Level, Skill

LEVELS = (Level.MASTER, Level.EXPERT, Level.PROFICIENT)  # as in `Adventure.spread`

_SWAPPING = frozenset("swap switch change replace instead rather not meant".split())
_E = TypeVar("_E", bound=StrEnum)


@handler
def pick_skills(turn: Turn[Adventure], player: Player, picked: tuple[str, ...]) -> None:
    """Each is a skill, with `:` and a level if it has one. With no room there, it goes lower."""
    before, faults = turn.state.card(player), []
    wanted = [each.partition(":")[::2] for each in dict.fromkeys(picked)]
    moved = {Skill(said) for said, asked in wanted if asked}
    if any(asked == Level.MASTER for _, asked in wanted) and not room(turn, player, Level.MASTER):
        masters = [s for s, level in before.skills.items() if level is Level.MASTER]
        ousted = [] if moved.intersection(masters) else masters[-1:]
        wanted += [(skill, "") for skill in ousted]
        moved.update(ousted)
    kept = {skill: level for skill, level in before.skills.items() if skill not in moved}
    turn.state = turn.state.marked(player, skills=kept)
    for said, asked in sorted(wanted, key=lambda each: not each[1]):
        skill, card = Skill(said), turn.state.card(player)
        fitting = LEVELS[LEVELS.index(Level(asked)) :] if asked in LEVELS else LEVELS
        level = next((each for each in fitting if room(turn, player, each)), None)
        if asked == Level.UNTRAINED:
            continue
        if skill in turn.state.left_out:
            faults.append(f"This story has no {skill}.")
        elif (has := card.skills.get(skill, Level.UNTRAINED)) is not Level.UNTRAINED:
            faults.append(capital(f"{name(turn, player)} is {a_level(has)} in {skill} already."))
        elif level:
            turn.state = turn.state.with_card(player, card.with_level(skill, level))
        else:
            faults.append(f"There is no room for {skill}{f' as {asked}' * bool(asked)}.")
    card = turn.state.card(player)
    new = {
        skill: level for skill, level in card.skills.items() if before.skills.get(skill) != level
    }
    if not new:
        raise Declined(" ".join(faults) or "The card has that already.")
    touched = {skill: level for skill, level in card.skills.items() if level in new.values()}
    cards.write(turn, player, card, f"is {'; '.join(_by_level(touched))}")
    best = next((skill for skill, level in new.items() if level is Level.MASTER), None)
    was_the_best = any(
        s == card.primary_skill and before.skills.get(s) is Level.MASTER for s in moved
    )
    if best and card.role and (was_the_best or not card.primary_skill):
        turn.state = turn.state.marked(player, primary_skill=best)
        turn.say(sentence(f"{best} is also the role's primary skill"))
    turn.say(" ".join(faults))
    if not any(room(turn, player, level) for level in LEVELS):
        turn.state = turn.state.marked(player, rest_untrained=True)


def skills_in(words: Words, *, only_with_levels: bool = False) -> tuple[str, ...]:
    """As `pick_skills` takes them."""
    skills: dict[str, Skill | Level] = {**words_for(Skill), **words_for(LEVELS)}
    found = (each for each in found_in(words, skills) if not each.is_denied)
    said: Iterable[Thing[Skill] | Label[Level]] = (
        Label(f.value, leads=words[f.end :][:1] in (("in",), ("at",)))
        if isinstance(f.value, Level)
        else Thing(f.value)
        for f in found
    )
    pairs = labelled(said)
    return tuple(f"{s}:{its or ''}" for s, its in pairs if s and (its or not only_with_levels))


def swap_in(words: Words, card: Character) -> tuple[str, ...]:
    """As in "swap nature for magic": one that is on the card gives its level to one that is not."""
    named = list(dict.fromkeys(found.value for found in found_in(words, words_for(Skill))))
    old = [skill for skill in named if skill in card.skills]
    if _SWAPPING.isdisjoint(words) or (len(named), len(old)) != (2, 1):
        return ()
    named.remove(old[0])
    return f"{old[0]}:{Level.UNTRAINED}", f"{named[0]}:{card.skills[old[0]]}"


def words_for(choices: Iterable[_E]) -> dict[str, _E]:
    """Each one's own name, and its synonyms."""
    synonyms = glossary_of(lists.PHRASES).synonyms
    return {
        str(said): each
        for each in choices
        for said in (each, *synonyms[type(each).__name__.lower()][each].split(", "))
    }


def room(view: View[Adventure], player: Player, level: Level) -> int:
    allowed = view.state.spread[LEVELS.index(level)]
    return max(allowed - list(view.state.card(player).skills.values()).count(level), 0)


def _by_level(skills: dict[Skill, Level]) -> Iterator[str]:
    for level in LEVELS:
        if own := [skill for skill, its in skills.items() if its is level]:
            yield f"{a_level(level)} in {listed(own)}"
