"""Playing from a scenario guide."""

from dataclasses import replace
from pathlib import Path

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Moment, Part, Turn
from companion.games.storynite import chronicle, replies, table_file
from companion.games.storynite.dilemmas import begin
from companion.games.storynite.enemies import bring_in
from companion.games.storynite.episode_file import EpisodeFile
from companion.games.storynite.outcomes import in_words, move_on
from companion.prose import listed, sentence, spell
from companion.userfile import load
from rules.storynite import plot, rolls
from rules.storynite.adventure import Adventure, Dilemma
from rules.storynite.characters import within
from rules.storynite.checks import Roll
from rules.storynite.guide import WrittenDilemma
from rules.storynite.initiative import MOST_ENEMIES

SAMPLE = Path(__file__).with_name("the_dark_lighthouse.toml")
NO_GUIDE = "There's no scenario guide. Say new dilemma, or: play the sample scenario."
NOTHING_WRITTEN = "The guide has nothing for that; the game master decides."


@handler
def load_sample(turn: Turn[Adventure]) -> None:
    move_on(turn)
    chronicle.tell_if_left_open(turn, turn.state)
    turn.state = table_file.prepare(turn.state, load(SAMPLE, EpisodeFile), {})
    turn.state = replace(turn.state, dilemma=None, next_page=0)
    turn.did("loading the sample scenario")
    introduce(turn)
    open_chapter(turn)


@handler
def next_dilemma(turn: Turn[Adventure], number: int | None = None) -> None:
    guide = turn.state.guide
    if not guide.dilemmas and number is None:
        return turn.then(command("new_dilemma"))
    if not guide.dilemmas:
        raise Declined(NO_GUIDE)
    if number is not None and not 1 <= number <= len(guide.dilemmas):
        raise Declined(f"The guide's dilemmas go from one to {spell(len(guide.dilemmas))}.")
    move_on(turn)
    page = plot.what_follows(turn.state) if number is None else number - 1
    if isinstance(page, plot.Ending):
        return _read_ending(turn, page)
    begin(turn, page)
    written = guide.dilemmas[page]
    turn.did(f"opening dilemma {spell(page + 1)}")
    read_narration(turn)
    chronicle.head_dilemma(turn)
    return chronicle.tell(turn, written.narration, title=written.narration)


@handler
def read_narration(turn: Turn[Adventure]) -> None:
    """Its title and its enemies are the game master's secrets."""
    dilemma, written = _open_page(turn)
    turn.say(written.narration or "The game master sets the scene.")
    turn.say(skills(dilemma))


@handler
def read_result(turn: Turn[Adventure]) -> None:
    dilemma, written = _open_page(turn)
    if dilemma.unread is not None:
        return _read_what_was_held_back(turn, turn.state.rolls[dilemma.unread])
    roll = rolls.last(turn.state)
    if roll.dilemma != dilemma.number and dilemma.solved_by is not None:
        raise Declined("That dilemma is solved. Say next dilemma.")
    if roll.dilemma != dilemma.number:
        raise Declined("Nobody has rolled for this dilemma yet.")
    result = written.result_of(roll)
    texts = [in_words(result) if result else "", written.success * (dilemma.solved_by is not None)]
    return turn.say(" ".join(texts).strip() or NOTHING_WRITTEN)


@handler
def guide_enemy(turn: Turn[Adventure], name: str = "", count: int = 1) -> None:
    """One of the guide's enemies by name, or all those of the dilemma at hand."""
    wanted = (name,) * within(count, 1, MOST_ENEMIES) if name else _open_page(turn)[1].enemies
    if not wanted:
        raise Declined("The guide has no enemies here. Say new enemy.")
    here = {turn.state.card(enemy).name for enemy in turn.state.enemies}
    if not name and here >= set(wanted) and (turn.state.open_fight or not turn.state.fight):
        raise Declined("They're here already. For one more, say bring in, and its name.")
    cards = {card.name: card for card in turn.state.guide.enemies}
    bring_in(turn, (cards[each] for each in wanted), secret=True)


def introduce(turn: Turn[Adventure]) -> None:
    guide = turn.state.guide
    turn.say(f"{sentence(guide.title or 'Your scenario')} {guide.introduction}".strip())
    if guide.dilemmas and any(card.skills for card in turn.state.cards.values()):
        turn.guide("Say next dilemma to begin.")
    elif guide.dilemmas:
        turn.guide("Say let's make characters, or next dilemma to begin.")


def open_chapter(turn: Turn[Adventure]) -> None:
    guide = turn.state.guide
    heading = guide.title or "A new episode"
    turn.moments.append(Moment(heading, heading=True, part=Part.EPISODE, title=guide.title))
    chronicle.tell(turn, guide.introduction)


def skills(dilemma: Dilemma) -> str:
    support = dilemma.support if dilemma.attempt == 1 else ()
    lists = {"Support": support, "Solving": dilemma.solving}
    return " ".join(f"{use}: {listed(names)}." for use, names in lists.items() if names)


def _read_what_was_held_back(turn: Turn[Adventure], roll: Roll) -> None:
    lines = len(turn.lines)
    solved = move_on(turn)
    if len(turn.lines) == lines:
        turn.say(NOTHING_WRITTEN)
    if solved:
        turn.guide("Say next dilemma.")
    else:
        turn.say(replies.what_follows(turn, roll))


def _read_ending(turn: Turn[Adventure], ending: plot.Ending) -> None:
    if ending.text and not turn.state.ending_read:
        turn.state = replace(turn.state, ending_read=True)
        turn.did("reading the ending")
        turn.record("The ending", heading=True, part=Part.ENDING)
        chronicle.tell(turn, ending.text)
    turn.say(ending.text)
    if ending.text or ending.solved:
        turn.say("That was the last dilemma. Say safe harbor.")
    else:
        turn.say("The last dilemma was left unsolved, so the game master tells how it ends.")


def _open_page(turn: Turn[Adventure]) -> tuple[Dilemma, WrittenDilemma]:
    dilemma = turn.state.dilemma
    if not turn.state.guide.dilemmas:
        raise Declined(NO_GUIDE)
    if dilemma is None or dilemma.page is None:
        raise Declined("None of the guide's dilemmas is open. Say next dilemma.")
    return dilemma, turn.state.guide.dilemmas[dilemma.page]
