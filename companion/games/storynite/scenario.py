"""Playing from a scenario guide."""

from dataclasses import replace
from pathlib import Path

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import table_file
from companion.games.storynite.combat import bring_in
from companion.games.storynite.dilemmas import begin
from companion.games.storynite.outcomes import in_words
from companion.prose import listed, sentence, spell
from companion.userfile import load
from rules.storynite import rolls
from rules.storynite.adventure import Adventure, Dilemma
from rules.storynite.guide import WrittenDilemma

SAMPLE = Path(__file__).with_name("the_dark_lighthouse.toml")
NO_GUIDE = "There's no scenario guide. Say new dilemma, or: play the sample scenario."


@handler
def load_sample(turn: Turn[Adventure]) -> None:
    turn.state = table_file.prepare(turn.state, load(SAMPLE, table_file.StoryNiteFile), {})
    turn.state = replace(turn.state, dilemma=None, next_page=0)
    turn.did("loading the sample scenario")
    introduce(turn)
    turn.record(turn.state.guide.title, heading=True)
    turn.record(turn.state.guide.introduction)


@handler
def next_dilemma(turn: Turn[Adventure], number: int | None = None) -> None:
    guide = turn.state.guide
    if not guide.dilemmas:
        raise Declined(NO_GUIDE)
    page = turn.state.next_page if number is None else number - 1
    if number is None and page == len(guide.dilemmas):
        return turn.say(f"{guide.ending} That was the last dilemma. Say safe harbor.".strip())
    if not 0 <= page < len(guide.dilemmas):
        raise Declined(f"The guide's dilemmas go from one to {spell(len(guide.dilemmas))}.")
    begin(turn, page)
    written = guide.dilemmas[page]
    turn.did(f"opening {written.title}")
    read_narration(turn)
    turn.record(written.title, heading=True)
    return turn.record(written.narration)


@handler
def read_narration(turn: Turn[Adventure]) -> None:
    dilemma, written = _open_page(turn)
    turn.say(f"{sentence(written.title)} {written.narration}".strip())
    turn.say(skills(dilemma))
    if written.enemies:
        turn.guide("If it comes to a fight, say: bring in the enemies.")


@handler
def read_result(turn: Turn[Adventure]) -> None:
    dilemma, written = _open_page(turn)
    roll = rolls.last(turn.state)
    if roll.dilemma != dilemma.number:
        raise Declined("Nobody has rolled for this dilemma yet.")
    result = written.result_of(roll)
    texts = [in_words(result) if result else "", written.success * (dilemma.solved_by is not None)]
    turn.say(" ".join(texts).strip() or "The guide has nothing for that; the game master decides.")


@handler
def guide_enemy(turn: Turn[Adventure], name: str = "") -> None:
    """One of the guide's enemies by name, or all those of the dilemma at hand."""
    wanted = (name,) if name else _open_page(turn)[1].enemies
    if not wanted:
        raise Declined("The guide has no enemies here. Say new enemy.")
    here = {turn.state.card(enemy).name for enemy in turn.state.enemies}
    if not name and here >= set(wanted) and (turn.state.open_fight or not turn.state.fight):
        raise Declined("They're here already. For one more, say bring in, and its name.")
    cards = {card.name: card for card in turn.state.guide.enemies}
    bring_in(turn, (cards[each] for each in wanted))


def introduce(turn: Turn[Adventure]) -> None:
    guide = turn.state.guide
    turn.say(f"{sentence(guide.title or 'Your scenario')} {guide.introduction}".strip())
    turn.guide("Say next dilemma to begin.")


def skills(dilemma: Dilemma) -> str:
    support = dilemma.support if dilemma.attempt == 1 else ()
    lists = {"Support": support, "Solving": dilemma.solving}
    return " ".join(f"{use}: {listed(names)}." for use, names in lists.items() if names)


def _open_page(turn: Turn[Adventure]) -> tuple[Dilemma, WrittenDilemma]:
    dilemma = turn.state.dilemma
    if not turn.state.guide.dilemmas:
        raise Declined(NO_GUIDE)
    if dilemma is None or dilemma.page is None:
        raise Declined("None of the guide's dilemmas is open. Say next dilemma.")
    return dilemma, turn.state.guide.dilemmas[dilemma.page]
