"""The open table, its game files, and what it shares with every game."""

from dataclasses import dataclass
from random import Random

import pytest

from companion.dialogue.preparation import read_table_file
from companion.events import Heard
from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.game_api import DEFAULT_HANDLERS, Game, command, saved_handler
from companion.games.catalogue import GAMES
from companion.problem import Problem
from rules.any_game.ledger import MOST_OF_A_KIND
from tests.support.checkout import ROOT
from tests.support.hearing import ear_for, obeyed, scene

EXAMPLE = ROOT / "examples" / "game.toml"
OPEN = 'game = "open"\n'
ROLL = OPEN + '[[roll]]\nname = "try"\n'


def exported(table, format):
    return "".join(FORMATS[format](Evening.of(table.daemon.store, None)))


@pytest.mark.parametrize(
    ("game", "said", "throws", "total", "outcome"),
    [
        ("fate", "Abel rolls plus two against three", ["5 6 3 1"], 3, "A tie"),
        ("fate", "Abel rolls plus two against one", ["5 6 3 4"], 4, "Success with style"),
        ("fate", "Abel rolls minus one against zero", ["1 2 3 4"], -3, "Failure"),
        ("fate", "Abel rolls plus two", ["5 6 3 1"], 3, None),
        ("blades", "Abel rolls three dice", ["6 6 2"], 6, "A critical"),
        ("blades", "Abel rolls one die", ["6"], 6, "A full success"),
        ("blades", "roll two dice", ["4 1"], 4, "A partial success"),
        ("blades", "Abel rolls zero dice", ["6 6"], 6, "A full success"),
        ("blades", "Abel rolls zero dice", ["6 2"], 2, "A bad outcome"),
        ("blades", "roll two d six plus one", ["6 6"], 13, None),
        ("apocalypse", "Abel rolls plus one", ["3 3"], 7, "A weak hit"),
        ("apocalypse", "Abel rolls minus one", ["3 4"], 6, "A miss"),
        ("apocalypse", "Abel rolls", ["5 5"], 10, "A strong hit"),
        ("ironsworn", "Abel rolls plus two", ["4", "5 6"], 6, "A weak hit"),
        ("ironsworn", "Abel rolls plus five", ["6", "0 10"], 10, "A miss"),
        ("ironsworn", "Abel rolls plus two", ["4", "5 1"], 6, "A strong hit"),
        ("open", "roll two exploding d six", ["6 2", "6", "1"], 15, None),
        ("open", "roll percentile under sixty", ["0"], 100, "failure"),
    ],
)
def test_real_dice_come_to_their_outcome(sit, game, said, throws, total, outcome):
    table = sit(game)
    reply = table("real dice", said, *(f"/dice {faces}" for faces in throws))
    last = table.status["last_roll"]
    assert (last["total"], last["outcome"]) == (total, outcome)
    assert (outcome or "") in reply


def test_a_match_is_called(sit):
    table = sit("ironsworn")
    assert table("real dice", "Abel rolls", "4", "seven and seven").endswith("It's a match.")


def test_a_stat_is_asked_for_once_and_is_a_pools_dice(sit):
    table = sit("blades")
    assert table("real dice", "Abel rolls prowl") == "What is Abel's prowl?"
    assert table("/tap 1 2") == "Abel, throw two d six."
    assert table("1 2", "Abel rolls prowl plus one") == "Abel, throw three d six."


def test_counters_keep_to_their_game_files_limits(sit):
    blades = sit("blades")
    trauma = "That is a trauma. Choose one, and clear your stress."
    assert blades("/tap 1 10") == f"Abel has nine stress. It stops at nine. {trauma}"


def test_a_counter_may_be_shared_or_go_below_zero(sit):
    table = sit("ironsworn")
    table("Abel loses nine momentum", "Beth loses one supply")
    assert table.each("counters")[0]["momentum"] == -6
    assert table.status["counters"] == {"supply": 4}


def test_a_corrected_roll_keeps_its_dice_and_takes_the_other_players_stat(sit):
    table = sit("open", table_file=EXAMPLE)
    table("real dice", "Abel rolls bluff with wit", "4 4", "that was Beth, not Abel")
    assert table.status["last_roll"] | {"outcome": ""} == {
        "player": "Beth",
        "roll": "2d6-1",
        "dice": [4, 4],
        "total": 7,
        "outcome": "",
    }


def test_a_corrected_amount_keeps_its_dice(sit):
    table = sit("storynite")
    table("real dice", "Beth takes a d eight of damage", "seven", "that was Carl, not Beth")
    assert table.each("health") == [10, 10, 3]


def test_a_saved_game_has_its_own_copy_of_the_rules(sit, tmp_path):
    (file := tmp_path / "game.toml").write_text(EXAMPLE.read_text())
    table = sit("open", table_file=file)
    file.unlink()
    table.restart()
    assert table("real dice", "Abel rolls bluff with wit", "4 4").startswith("They believe every")
    assert table("roll on omens", "4") == "Rain."


def test_loading_a_changed_file_keeps_the_counts(sit, tmp_path):
    (file := tmp_path / "game.toml").write_text(EXAMPLE.read_text())
    table = sit("open", table_file=file)
    table("Abel gains two nerve", "Beth loses two nerve", "tick dawn")
    file.write_text(EXAMPLE.read_text().replace("most = 5", "most = 4"))
    table("load the table file")
    assert [counters["nerve"] for counters in table.each("counters")] == [4, 1, 3]
    assert table.status["clocks"] == [{"name": "dawn", "filled": 1, "of": 6}]


@pytest.mark.parametrize("game", ["open", "fate", "blades", "ironsworn"])
def test_a_game_written_as_a_file_loads_as_it_stood(sit, tmp_path, game):
    table = sit(game, table_file=EXAMPLE)
    table("Beth has two stress", "doom goes up", "Beth's ice lance is a d six")
    table("make a clock called the storm with four segments", "tick the storm")
    (file := tmp_path / "again.toml").write_text(exported(table, "table"))
    again = sit("open", folder=tmp_path / "again", table_file=file)
    assert again.status | {"game": game} == table.status
    assert again("list the rolls") == table("list the rolls")
    assert exported(again, "table") == file.read_text()


def test_the_story_has_the_rolls_the_counts_and_the_credit(sit):
    table = sit("blades")
    table("real dice", "Abel rolls two dice", "6 6", "Beth takes two stress")
    story = exported(table, "md")
    assert all(words in story for words in ("A critical", "Beth has two stress", "John Harper"))


def test_a_books_table_file_may_have_counters_clocks_and_tables(sit, tmp_path):
    (file := tmp_path / "table.toml").write_text(
        'counter = ["grit"]\nclock = [{ name = "dusk", segments = 2 }]\n'
        'table = [{ name = "moods", entries = ["Calm", "Calm", "Calm"] }]'
    )
    table = sit(table_file=file)
    assert table("Abel gains two grit") == "Abel has two grit."
    assert table("tick dusk twice") == "Dusk: two of two, and full."
    assert table("real dice", "roll on moods") == "Calm."  # nobody has a d3


def test_an_erased_name_is_neither_heard_nor_shown(sit):
    table = sit("open")
    table("make a clock called Quillon rising with four segments", "erase that clip", "/tap 1")
    assert "Quillon" not in f"{table.status} {table('read the clocks')} {exported(table, 'md')}"
    assert not table.daemon.box.phrasebook.lists["clock"].values


def test_there_is_a_limit_to_counters(sit, tmp_path):
    names = ", ".join(f'"count {n}"' for n in range(MOST_OF_A_KIND))
    (file := tmp_path / "game.toml").write_text(f"{OPEN}counter = [{names}]")
    assert sit("open", table_file=file)("Abel takes one stress") == (
        "I can keep at most forty counters."
    )


@pytest.mark.parametrize(
    ("answers", "game"),
    [
        (["none of those, we just want dice"], "open"),
        (["/tap 1 4", "/tap 1 3"], "blades"),
        (["something else", "iron sworn"], "ironsworn"),
        (["fate"], "fate"),
    ],
)
def test_the_menu_leads_to_other_games(sit, answers, game):
    table = sit(None, players="")
    table("/tap 1", "/tap 2", "/tap 1 2", *answers)
    assert table.status["game"] == game


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (ROLL + 'dice = "2d"', "line 4: roll.dice: I can't read those dice"),
        (ROLL + 'dice = "500d6"', "line 4: roll.dice: I can roll from one to one hundred dice"),
        (ROLL + 'dice = "d6!>=1"', "line 4: roll.dice: That die would explode for ever"),
        (ROLL + 'dice = "2d6+1"\npool = true', "line 4: roll.dice: a pool is dice of one kind"),
        (ROLL + 'dice = "d6"\nagainst = "d6+d8"', "line 5: roll.against: it should be plain dice"),
        (
            ROLL + 'dice = "2d6"\noutcomes = [\n{at_least = 7, say = "Fair"},\n'
            '{at_least = 10, say = "Good"},\n]',
            'line 7: roll.outcomes: "Good" would never be said; put it before "Fair"',
        ),
        (ROLL + 'dice = "d6"\noutcomes = [{beats = 1, say = "Hit"}]', "0 dice against it"),
        (OPEN + '[[counter]]\nname = "a"\nmost = 3\nstart = 4', "line 5: counter.start: it should"),
        (OPEN + '[[counter]]\nname = "a"\n[[counter]]\nname = "A"', "line 5: counter.name: two of"),
        (OPEN + '[[table]]\nname = "a"\nentries = ["b"]', "line 4: table.entries: there should be"),
        (OPEN + '[[clock]]\nname = "a"\nsegments = 0', "line 4: clock.segments"),
        (OPEN + 'stats = ["wit"]\ncounter = ["Wit"]', "line 2: stats: wit is a counter too"),
        (OPEN + '[[player]]\nname = "Al"\nstats = { wit = "two" }', "line 4: player.stats.wit"),
        ('[[roll]]\nname = "a"\ndice = "d6"', 'put game = "open" at the top'),
    ],
)
def test_a_mistake_in_a_game_file_has_its_line_and_cause(tmp_path, text, fault):
    (file := tmp_path / "game.toml").write_text(text)
    with pytest.raises(Problem) as problem:
        read_table_file(file)
    assert fault in str(problem.value)


def test_a_table_that_plays_before_it_chooses_is_told_which_game_it_has(sit):
    table = sit(None, None)
    table("/tap 1", "/tap 2", "everyone is here")
    assert table("two against three").startswith("We're playing Chance Encounters. For another")
    assert "We're playing" not in table("roll challenge")
    assert table("let's play something else").startswith("Which game?")


@pytest.mark.parametrize(
    ("game", "lines", "why"),
    [
        ("blades", ["Abel rolls prowl with advantage"], "is a pool"),
        ("open", ["Abel steps out", "it's Abel's turn"], "stepped out"),
        ("open", ["roll percentile", "against sixty"], "which way"),
        ("open", ["roll seven d ten", "against six"], "which way"),
    ],
)
def test_what_cannot_be_done_as_it_was_meant_is_declined(sit, game, lines, why):
    table = sit(game)
    table("#", *lines[:-1])
    before = table.game
    assert why in table(lines[-1])
    assert table.game == before


def test_a_roll_that_is_named_is_never_passed_over_for_the_first(sit):
    table = sit("blades")
    table("Abel's insight is two")
    meant = command("make_roll", player="p1", stat="insight")
    table.daemon.handle(Heard("abel will resist it with insight", meant, addressed=True, chance=1))
    assert "Did you mean" in table.said()
    table("yes")
    assert table.journal.state.last_roll.rule.name == "resist"


def test_a_game_in_python_owes_only_what_is_its_own(sit, monkeypatch):
    @dataclass(frozen=True)
    class Race:
        squares: int = 0

    @saved_handler("roll")
    def roll(turn):
        turn.state = Race(turn.state.squares + sum(turn.throw(1, "the runner", "move", sides=8)))
        turn.did("the move")
        turn.say(f"Square {turn.state.squares}.")

    class Racing(Game[Race]):
        key, title, state_type = "racing", "Racing", Race
        handlers = DEFAULT_HANDLERS | {"roll": roll}

    monkeypatch.setitem(GAMES, "racing", Racing())
    table = sit("racing")
    assert table("roll challenge") == f"Square {Random(1).choice(range(1, 9))}."
    assert table("Abel has two stress", "yes", "/tap 1") == "Abel has two stress."
    assert all(map(table, ("where are we", "teach me", "why", "menu", "never mind", "undo")))
    assert table.restart().startswith("Welcome back to Racing.")
    assert "Abel" in exported(table, "md")


@pytest.mark.parametrize(
    ("roll", "said", "shown"),
    [
        ("roll a d twenty with advantage", "Twenty, three.", (20, 3)),
        ("roll percentile", "Seventy three.", (73,)),
        ("roll four fate dice", "Plus, plus, blank, minus.", (5, 5, 3, 1)),
    ],
)
def test_the_faces_of_other_dice_are_heard_through_vosk(sit, roll, said, shown):
    table = sit("open")
    table("real dice", roll)
    ear = ear_for(table.daemon.dispatcher.attention.focus())
    assert obeyed(ear.hear(scene(said, 2.0))) == [command("answer", shown=shown)]


def test_a_game_file_is_shelved_and_loaded_like_any_story(sit, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    (stick / "game.toml").write_text(EXAMPLE.read_text())
    table = sit("storynite")
    reply = table(f"/stick {stick}", "never mind", "load lantern street")
    assert reply.startswith("Lantern Street. Say who rolls")
    assert table.status["game"] == "open"
