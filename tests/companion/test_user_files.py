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
        pytest.param(TABLE.replace("ë", "e\u0308"), id="accents as macOS writes them"),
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
        (TABLE.replace('"wizard"', "wizard"), "line 4: text goes in straight quotes"),
        (TABLE.replace("build", "bild"), "line 4: player.bild: there is no such key; did you mean"),
        (TABLE + '[[player]]\nname = "Al"\nbuild = "cook"', "line 8: player.build: cook is not"),
        (TABLE + '[[player]]\nname = "zoe"', "two players would answer to zoe"),
        (TABLE + '[[dilemma]]\ntitle = "A"\nenemies = ["orc"]', "line 8: dilemma.enemies: no"),
        ('game = "chess"', "line 1: game: it should be chance-encounters, storynite, quick"),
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
        ("[voice]\nvolume = 0,5", "line 2: a number takes a point"),
        ("[[voice]]\nvolume = 0.5", "line 1: voice: there is only one, so head it [voice]"),
        ("volume = 0.5", "line 1: volume: it belongs under a heading; put [voice] on a line"),
        ("[voice]\nsensitivity = 2", "line 2: voice.sensitivity: it belongs at the top"),
        ('data_dir = "C:\\Users\\Al"', "line 1: a backslash in text must be doubled"),
        ("[reader]\npattern = '('", "line 2: reader.pattern"),
        ("wake_word = 'R2-D2'", "line 1: wake_word: it should be one to three plain English"),
    ],
)
def test_a_wrong_setting_is_given_with_its_line_and_cause(saved, content, fault):
    with pytest.raises(Problem) as problem:
        load_settings(saved(content))
    assert fault in str(problem.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["缠勃航涸", "Ñuño", "Łukasz", "Даша", "😀", "Ã©"])
def test_a_name_in_any_script_is_read_as_it_was_written(saved, name, encoding):
    assert read_table_file(saved(f'player = ["{name}"]'.encode(encoding))).player[0].name == name


@pytest.mark.parametrize("name", ["Zoë", "Åsa Öberg", "Ñuño", "Šárka", "O\u2019Neill"])
def test_a_name_from_an_old_notepad_is_read_as_it_was_written(saved, name):
    assert read_table_file(saved(f'player = ["{name}"]'.encode("cp1252"))).player[0].name == name


@pytest.mark.parametrize("start", [b"PK\3\4\x14\0", b"\x89PNG\r\n\x1a\n"])
def test_a_file_that_is_not_text_is_called_so(saved, start, capfd):
    with pytest.raises(Problem, match="is not text; save it as UTF-8"):
        read_table_file(saved(start + Random(1).randbytes(2000)))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_settings_file_gives_the_defaults_and_no_warning(saved, content, caplog):
    assert load_settings(saved(content)).sensitivity == 3
    assert caplog.text == ""


ABEL = '[[player]]\nname = "Abel"\n'


@pytest.mark.parametrize(
    ("content", "line", "mend"),
    [
        (ABEL + 'build = "wizard"', 1, 'put game = "storynite" at the top'),
        (ABEL + "defence = 2\nmaster = ['magic']", 1, 'put game = "storynite" at the top'),
        (ABEL + 'weakness = "cake"', 1, 'put game = "quick-start" at the top'),
        (ABEL + "trats = []", 3, "did you mean traits?"),
        (ABEL + 'game = "storynite"', 3, "move it above the first heading"),
        ('game = "storynite"\nbuild = "wizard"', 2, "put [[player]] or [[enemy]] on a line above"),
        ('[player]\nname = "Abel"', 1, "head each one [[player]]"),
        ('[player]\nname = "Abel"\n[player]\nname = "Beth"', 3, "head every one [[player]]"),
        (ABEL + '[player]\nname = "Beth"', 3, "head every one [[player]]"),
        ('[[player]\nname = "Abel"', 1, "the brackets do not match"),
        (ABEL + '\nname = "Beth"', 4, "put [[player]] on a line above it"),
        (ABEL + 'name = "Beth"\nissue = "pride"\n', 3, "put [[player]] on a line above it"),
        ('tone = "a"\ntone = "b"', 2, "tone is given twice; remove one"),
        (ABEL + 'character = "Tom "Red" Reeve"', 3, "quotes inside it"),
        ('premise = ""Run", she said"', 1, "quotes inside it"),
        ("premise = 'It's late'", 1, "quotes inside it"),
        ('facts = ["a “b”, c", "the "old" mill"]', 1, "quotes inside it"),
        ('premise = "A storm\ncomes in."\ntone = "grim"', 1, "three quotes"),
        ("premise = 'A storm\ncomes in.'\n", 1, "three quotes"),
        ("premise = 'A storm\n\ntone = 3", 1, "no closing quote"),
        ('premise = "A storm', 1, "no closing quote"),
        ('premise = "A storm”\n', 1, "ends with a curly quote"),
        ('\npremise = """A storm\ncomes in.\n', 2, "must end with three"),
        ("The Ferry\n" + ABEL, 1, "put # in front"),
        ("Episode 2: Tom's “Ferry”, again\n" + ABEL, 1, "put # in front"),
        ("“The Ferry”\n" + ABEL, 1, "put # in front"),
        ("=== The Ferry ===\n" + ABEL, 1, "put # in front"),
        ("[The Ferry]\n" + ABEL, 1, "put # in front"),
        ("```toml\n" + ABEL, 1, "put # in front"),
        ("Title: The Ferry\n", 1, "with = for the colon"),
        (ABEL + 'sounds like = "able"', 3, "write sounds_like"),
        ('player = "Abel", "Beth"', 1, "square brackets"),
        ('player = ["Abel" "Beth"]', 1, "a comma is missing"),
        ('player = [\n"Abel"\n"Beth"\n]', 3, "no comma after an entry"),
        ('player = ["Abel",\ntone = "grim"', 2, "no closing ]"),
        ('player = ["Abel"', 1, "no closing ]"),
        ('player = [{ name = "Abel",\nissue = "pride" }]', 1, "braces must close on their line"),
        ("premise =\n", 1, "nothing after the ="),
        ("title = 1984", 1, "put it in quotes"),
        ("premise = True love", 1, "text goes in straight quotes"),
        ('tone = "grim" premise = "rain"', 1, "a line of its own"),
        (TABLE + "defense = 1\ndefence = 2", 7, "choose one spelling"),
        (TABLE + "Defence = -1", 6, "greater than or equal to 0"),
    ],
)
def test_a_slip_is_named_with_its_line_and_its_mend(saved, content, line, mend):
    with pytest.raises(Problem) as problem:
        read_table_file(saved(content))
    assert f"line {line}: " in str(problem.value)
    assert mend in str(problem.value)


def test_a_file_takes_the_words_that_speech_takes(saved):
    guide = """game = "storynite"
        player = [{{ name = "Al", build = "{}", {} = 3, {} = 9, master = ["{}", "{}"] }}]
        enemy = [{{ name = "Rat", level = "{}" }}]
        dilemma = [{{ title = "Door", difficulties = {{ {} = "{}" }} }}]"""
    spoken = "Mage, Defence, HP, Stealth, first aid, novice, lockpicking, Tricky"
    proper = "wizard, defense, health, subterfuge, heal, untrained, subterfuge, hard"
    files = [read_table_file(saved(guide.format(*words.split(", ")))) for words in (spoken, proper)]
    assert files[0] == files[1]
    assert (files[0].player[0].card().defense, files[0].player[0].card().health) == (3, 9)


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
