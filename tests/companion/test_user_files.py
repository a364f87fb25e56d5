"""Settings and table files, as people really write and save them."""

import codecs
from random import Random

import pytest

from companion.dialogue.preparation import read_table_file
from companion.problem import Problem
from companion.settings import load_settings
from tests.support.checkout import ROOT

TABLE_FILES = [*ROOT.glob("examples/*.toml"), *ROOT.glob("companion/games/storynite/the_*.toml")]
TABLE = 'game = "storynite"\n[[player]]\nname = "Zoë"\nbuild = "wizard"\nrole = "“the” cook"\n'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(codecs.BOM_UTF8 + TABLE.encode(), id="a byte-order mark"),
        pytest.param(TABLE.replace("\n", "\r\n"), id="Windows line ends"),
        pytest.param(TABLE.encode("utf-16"), id="Notepad's Unicode"),
        pytest.param(TABLE.encode("cp1252"), id="Notepad's ANSI"),
        pytest.param(TABLE.encode("utf-16-le"), id="UTF-16 with no mark"),
        pytest.param(TABLE.encode("utf-16-be"), id="big-endian UTF-16"),
        pytest.param(TABLE.encode("utf-32"), id="UTF-32"),
        pytest.param(
            TABLE.replace("game", "Game")
            .replace("storynite", "Story Night")
            .replace("player", "PLAYER")
            .replace("wizard", "Wizard"),
            id="other letter case",
        ),
    ],
)
def test_a_table_file_reads_the_same_however_it_was_saved(saved, content):
    assert read_table_file(saved(content)) == read_table_file(saved(TABLE))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (TABLE.replace('"wizard"', "“wizard”"), "line 4: curly quotes cannot enclose text"),
        (TABLE.replace('"wizard"', "wizard"), "line 4: invalid value; text goes in straight"),
        (TABLE.replace("build", "bild"), "line 4: player.bild: there is no such key; did you mean"),
        (TABLE + '[[player]]\nname = "Al"\nbuild = "cook"', "line 8: player.build: cook is not"),
        (TABLE + '[[player]]\nname = "zoe"', "two players would answer to zoe"),
        (TABLE + '[[dilemma]]\ntitle = "A"\nenemies = ["orc"]', "line 8: dilemma.enemies: no"),
        ('game = "chess"', "line 1: game: it should be chance-encounters, storynite or"),
        ('[[player]]\nname = "Al"\ntraits = ["shy"]', "line 3: player.traits: a character has 4"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("\n" + "a." * 30_000 + "a=1", "line 2: its key has too many dots."),
        ("[" + "'a' . " * 30_000 + "a]", "line 1: its key has too many dots."),
        ("game = " + ("{" + "a." * 50 + "a=") * 50 + "1" + "}" * 50, "nested too deeply"),
        (TABLE + '[[player]]\nrole = "x"\n[[player]]\nname = "Al"', "line 6: player.name: it is"),
        (TABLE + 'items = [\n{name = "a"},\n{bonus = 1},\n]', "line 8: player.items.name: it is"),
        (TABLE + 'backstory = """\nhealth = 1\n"""\nHealth = 0', "line 9: player.health"),
        (
            TABLE + "[[dilemma]]\ntitle='A'\n[[dilemma.result]]\ntext='a'\n" * 2 + "at_least=-1",
            "line 14: dilemma.result.at_least",
        ),
        (TABLE + f"items = {['a'] * 60}\nstatuses = {['b'] * 41}", "100 items and statuses, not"),
        ("#" * 1_000_001, "over the limit of 1,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_in_a_table_file_is_given_with_its_line_and_cause(saved, content, fault):
    with pytest.raises(Problem) as problem:
        read_table_file(saved(content))
    assert fault in str(problem.value)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("sensitivity = 9", "line 1: sensitivity: it should be less than or equal to 5."),
        ("\n[voice]\nvolume = nan", "line 3: voice.volume"),
        ("[buttons]\npins = [17, 17]", "line 2: buttons.pins: two buttons cannot share a pin."),
        ("[house_rules]\nfree_dice = true", "line 2: house_rules.free_dice: there is no such"),
        ("[house_rules]\nfree_die = True", "line 2: true and false are written in small letters."),
        ("[reader]\npattern = '('", "line 2: reader.pattern"),
        ("wake_word = 'R2-D2'", "line 1: wake_word: it should be one to three plain English"),
    ],
)
def test_a_wrong_setting_is_given_with_its_line_and_cause(saved, content, fault):
    with pytest.raises(Problem) as problem:
        load_settings(saved(content))
    assert fault in str(problem.value)


def test_a_card_may_be_as_full_as_the_manual_says(saved):
    names = [f"thing {number}" for number in range(100)]
    (player,) = read_table_file(saved(TABLE + f"items = {names}\ntalents = {names}")).player
    assert (len(player.card().boons), len(player.card().talents)) == (100, 100)


def test_a_path_in_the_settings_starts_beside_them(saved, tmp_path):
    assert load_settings(saved("data_dir = 'games'")).data_dir == tmp_path / "games"


def test_a_broken_table_file_is_reported_aloud_and_play_goes_on_without_it(sit, saved):
    table = sit(table_file=saved("premise = "))
    assert "I can't use the table file" in table.greeting
    assert "side wins" in table("roll challenge, two against one")


def mangled(text, chance):
    values = ["[]", "{}", "-1", "1e999", "true", '""', "[[1]]", "1979-05-27", "9" * 5000, '"²"']
    lines = text.splitlines()
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(lines))
        key, cut = lines[at].partition("=")[0], chance.randint(0, len(lines[at]))
        lines[at] = chance.choice(
            [
                "",
                chance.choice(lines),
                f"{key}= {chance.choice(values)}",
                f"{key}= [{chance.choice(values)}]",
                lines[at][:cut] + chance.choice('"[]{}=.,\\\0\u2028') + lines[at][cut:],
            ]
        )
    return "\n".join(lines)


@pytest.mark.parametrize("example", [*TABLE_FILES, ROOT / "systemd/settings.toml"])
def test_a_mangled_file_is_either_played_or_refused_in_one_line(sit, saved, example):
    chance, refusals = Random(example.name), []
    text = example.read_text("utf-8")
    if example not in TABLE_FILES:
        text = text.replace("\n#", "\n").replace("\n ", "\n#")
    table = sit("storynite" if "storynite" in text else "chance-encounters", table_file=saved(""))
    for _ in range(200):
        try:
            (read_table_file if example in TABLE_FILES else load_settings)(
                saved(mangled(text, chance))
            )
        except Problem as problem:
            refusals.append(str(problem))
        else:
            table("load the table file", "undo")
    assert 50 < len(refusals) < 190
    assert all(", line " in refusal and refusal.isprintable() for refusal in refusals)
