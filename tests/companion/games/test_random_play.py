"""Whatever a table says and presses, in whatever order."""

import json
import tempfile
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.journal.lookup import open_game
from companion.store import Store
from tests.support.chatter import any_line
from tests.support.sitting import Sitting

FAVOURITES = {
    "chance-encounters": (
        "next scene, next scene, skip introductions, roll challenge, two against three, "
        "walk the traits, Beth counters, Abel raises, Carl spends on a fact, first, second, "
        "set Beth to nine story dice, Beth spends on a new location, escalating counters on, "
        "Abel spends on a location trait, real dice, virtual dice"
    ),
    "storynite": (
        "new dilemma, new enemy, start combat, attack, attack, attack, Abel rolls craft, "
        "Beth rolls history, Carl takes six damage, give Beth courage, Beth spends courage, "
        "safe harbor, clever, pass, fail, real dice, virtual dice, play the sample scenario, "
        "next dilemma, bring in the enemies, read the result, add two wolves, attack the wolves, "
        "attack Abel and Beth, plus two against wolf one, plus three for Abel, try again, "
        "everybody roll nature, Abel finds three gold, Abel gives two gold to Beth, "
        "the wolves attack Carl, attack the same one, Carl wakes up with two health, "
        "everyone is fully healed, everyone takes four damage"
    ),
    "ironsworn": (
        "Abel rolls plus iron, roll two exploding d six, plus two, Beth takes a d four of damage, "
        "new clock called dusk, tick the clock, next turn, real dice, virtual dice, doom goes up"
    ),
    "quick-start": "roll good, roll challenge, real dice, virtual dice",
}
# From anywhere at all, these lead to a fresh roll.
WAY_OUT = ("/plug mic", "/hold 1", "carry on", "never mind", "virtual dice")
A_ROLL = {
    "chance-encounters": ("new challenge, two against one", "roll challenge"),
    "storynite": ("end scenario", "roll expert"),
    "quick-start": ("roll plain",),
    "ironsworn": ("roll challenge",),
}
COUNTS = {"story_dice": 10**6, "health": 10**6, "courage": 1, "training_points": 10**6}


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.key, self.scratch = game, tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.table = Sitting(self.folder, game, model=self.folder / "no-model")

    @rule(seed=st.integers(0, 2**32))
    def play_a_while(self, seed):
        chance = Random(seed)
        for _ in range(12):
            self.take(any_line(self.table, chance, FAVOURITES[self.key].split(", ")))
            self.nobody_is_overdrawn()

    def take(self, line):
        table = self.table
        before, journal = table.game, table.journal
        said = table(line)
        if table.journal is not journal:  # a menu can lead to another game
            table(*WAY_OUT, "resume game one")
        elif table.game != before:
            assert said, f"{line} changed the game silently"
            assert "Undone: ." not in said, "an action has no name"

    @rule(seed=st.integers(0, 2**32))
    def undo_restores_the_state_exactly(self, seed):
        table = self.table
        table(*WAY_OUT)
        before, line = table.game, Random(seed).choice(FAVOURITES[self.key].split(", "))
        table(line)
        if (after := table.game) != before and not table.daemon.box.conversation.wanted:
            table("undo")
            assert table.game == before
            table("redo")
            assert table.game == after

    @rule()
    def there_is_no_dead_end(self):
        self.table(*WAY_OUT)
        conversation = self.table.daemon.box.conversation
        with patch.object(conversation, "rolled", wraps=conversation.rolled) as rolled:
            self.table(*A_ROLL[self.key])
        rolled.assert_called_once()

    @rule()
    def a_restart_loses_nothing(self):
        before, wanted = self.table.game, self.table.daemon.box.conversation.wanted
        self.table.restart()
        after = self.table.daemon.box.conversation.wanted
        assert self.table.game == before
        assert (after and after.prompt) == (wanted and wanted.prompt)

    @invariant()
    def nobody_is_overdrawn(self):
        status = json.loads(json.dumps(self.table.status))
        for each in (*status["players"], *status.get("enemies", ())):
            assert all(0 <= each.get(key, 0) <= most for key, most in COUNTS.items())
            assert each.get("health", 0) <= each.get("full_health", 10**6)

    @invariant()
    def a_reloaded_game_equals_the_live_one(self):
        with Store.read(self.folder) as store:
            saved = open_game(store, self.table.journal.id)
            assert (saved.table, saved.state) == self.table.game

    def teardown(self):
        with self.scratch, self.table:
            evening = Evening.of(self.table.daemon.store, None)
            has_a_party = self.table.journal.game.key != "chance-encounters"
            writers = set(FORMATS.values()) - (set() if has_a_party else {FORMATS["table"]})
            assert all("".join(write(evening)) for write in writers)


@pytest.mark.parametrize(
    ("game", "evenings"),
    [("chance-encounters", 7), ("storynite", 7), ("quick-start", 4), ("ironsworn", 3)],
)
def test_random_play_never_crashes_overdraws_or_dead_ends(game, evenings):
    budget = settings(max_examples=evenings, stateful_step_count=40)
    run_state_machine_as_test(lambda: RandomPlay(game), settings=budget)
