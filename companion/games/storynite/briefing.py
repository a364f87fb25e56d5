"""What the game master alone is told: what the guide has in store, and the enemies' Health."""

from collections import Counter

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import replies
from companion.games.storynite.nouns import plural
from companion.games.storynite.outcomes import in_words
from companion.games.storynite.scenario import NO_GUIDE
from companion.phrases.words import without_the
from companion.prose import listed, sentence, spell
from rules.storynite import dilemmas, initiative, plot
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Skill
from rules.storynite.checks import Roll, Use, passes
from rules.storynite.guide import Guide


@handler
def look_ahead(turn: Turn[Adventure]) -> None:
    if not turn.state.guide.dilemmas:
        raise Declined(NO_GUIDE)
    turn.confide(held_back(turn) or this_dilemma(turn) or _what_follows(turn))


@handler
def read_guide_notes(turn: Turn[Adventure]) -> None:
    """Whether there are any is a secret too."""
    if turn.state.guide == Guide():
        raise Declined(NO_GUIDE)
    page = plot.open_page(turn.state)
    notes = (page and page.notes) or turn.state.guide.notes
    turn.confide(sentence(notes) if notes else "The guide has no notes here.")


def on_a_change(before: Adventure, view: View[Adventure]) -> str:
    now = view.state
    is_another = plot.open_page(now) != plot.open_page(before)
    told = [
        this_dilemma(view) if is_another else "",
        held_back(view) if _unread(now) != _unread(before) else "",
    ]
    for enemy in now.enemies:
        card = now.card(enemy)
        if card.awake and (enemy not in before.enemies or card.health != before.card(enemy).health):
            told.append(replies.health(view, enemy))
    return " ".join(filter(None, told))


def this_dilemma(view: View[Adventure]) -> str:
    """Its title, its difficulties, what lies in wait and its notes, while it is open."""
    if not (view.state.open_dilemma and (page := plot.open_page(view.state))):
        return ""
    waiting = Counter(card.name for card in initiative.lying_in_wait(view.state))
    enemies = listed(
        f"{spell(count)} {plural(without_the(name))}" if count > 1 else name
        for name, count in waiting.items()
    )
    told = [page.title and sentence(page.title), difficulties(view)]
    return " ".join(filter(None, [*told, enemies and f"Lying in wait: {enemies}.", page.notes]))


def difficulties(view: View[Adventure]) -> str:
    """The one that the game master has set for this dilemma, or else the guide's."""
    if not (dilemma := view.state.dilemma):
        return ""
    skills: dict[str, list[Skill]] = {}
    for skill in dilemma.solving or Skill:
        if difficulty := dilemmas.difficulty_of(view.state, dilemma, skill):
            skills.setdefault(replies.difficulty(difficulty), []).append(skill)
    if len(skills) < 2:
        return "".join(f"Difficulty {hard}." for hard in skills)
    return f"Difficulty {'; '.join(f'{hard} for {listed(its)}' for hard, its in skills.items())}."


def held_back(view: View[Adventure]) -> str:
    """What the guide will answer to the roll that is waiting to be judged."""
    if not ((roll := _unread(view.state)) and (page := plot.open_page(view.state))):
        return ""
    passed = None if roll.use is Use.SUPPORT else passes(roll, replies.company(view).rules)
    verdict = "" if passed is None else f"That would {'succeed' if passed else 'fail'}."
    result = page.result_of(roll)
    text = f"{in_words(result) if result else ''} {'' if view.state.open_dilemma else page.success}"
    guide = f"The guide has: {text.strip()}" if text.strip() else "The guide has no text for it."
    return f"{verdict} {guide}".strip()


def _what_follows(view: View[Adventure]) -> str:
    following = plot.what_follows(view.state)
    if isinstance(following, plot.Ending):
        return f"Next: the ending. {following.text or 'The guide leaves it to you.'}"
    page = view.state.guide.dilemmas[following]
    return f"Next: {sentence(page.title or 'a dilemma')} {page.narration}".strip()


def _unread(adventure: Adventure) -> Roll | None:
    dilemma = adventure.dilemma
    return adventure.rolls[dilemma.unread] if dilemma and dilemma.unread is not None else None
