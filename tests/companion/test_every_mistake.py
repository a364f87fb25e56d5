"""One mistake in a file must not hide the others, or give rise to false ones."""

import re

import pytest

from companion.dialogue.preparation import read_table_file
from companion.userfile import Mistakes

GUIDE = """game = "storynite"
[[enemy]]
name = "the wolf"
level = "grandmaster"
[[dilemma]]
title = "The wood"
naration = "It is dark."
enemies = ["the wolf", "the bear"]
on_success = "The river"
[[dilemma]]
title = "The hill"
enemies = ["the troll"]
on_failure = "The pit"
"""
SLIPS = """game = "storynite"
title = The Wood
[[player]]
name: "Abel"
courage = True
"""
WOUNDS = 'game = "storynite"\n[[player]]\nname = "Abel"\nhealth = "twenty"\nwounds = 15\n'
HEADING = (
    'game = "storynite"\n[enemy]\nname = "wolf"\n[[dilemma]]\ntitle = "A"\nenemies = ["wolf"]\n'
)
RUNS_ON = 'game = "storynite"\nintroduction = "It is dark,\nand cold."\n'


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (GUIDE, [4, 7, 8, 9, 12, 13]),
        (SLIPS, [2, 4, 5]),
        (WOUNDS, [4]),
        (HEADING, [2]),
        (RUNS_ON, [2]),
    ],
    ids=["guide", "slips", "wounds", "heading", "runs-on"],
)
def test_each_mistake_is_given_once(tmp_path, text, lines):
    (path := tmp_path / "table.toml").write_text(text)
    with pytest.raises(Mistakes) as raised:
        read_table_file(path)
    assert sorted(int(re.search(r", line (\d+)", m)[1]) for m in raised.value.each) == lines
