"""The box as a whole: which game is open, and whether the table is playing it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from companion.command import Command
from companion.dialogue import breaks, game_master, preparation, seating
from companion.dialogue.conversation import Conversation, Mode
from companion.dialogue.current_game import CurrentGame
from companion.dialogue.handlers import Handlers
from companion.dialogue.lexicon import unknown_names
from companion.dialogue.preferences import Preferences
from companion.dialogue.reply import Effect, Reply
from companion.dialogue.runner import Runner
from companion.dialogue.situation import Situation
from companion.dialogue.soundalikes import Knows
from companion.game_api.game import Game, Handler, handlers_in
from companion.game_api.names import written
from companion.game_api.seats import Table
from companion.game_api.table_file import TableFile
from companion.game_api.turn import Declined, Turn, View
from companion.games.any_game import reports
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.journal.journal import Journal
from companion.journal.lookup import open_game
from companion.phrases.phrasebook import Phrasebook
from companion.problem import Problem
from companion.prose import listed
from companion.settings import Settings
from companion.shelf import Shelf
from companion.store import Store


@dataclass(frozen=True)
class Senses:
    """What the box can find out about its own hardware."""

    knows: Knows
    faults: Callable[[], Mapping[str, str | None]]  # for each device that it ought to have
    outputs: Callable[[], tuple[str, ...]] = tuple  # for sound, starting with the speaker's


class Box:
    # Each game that is opened has its own.
    current: CurrentGame[Any]
    handlers: Handlers[Any]
    runner: Runner[Any]

    def __init__(
        self,
        store: Store,
        settings: Settings,
        senses: Senses,
        random: Random,
        controls: Mapping[str, Handler],
    ) -> None:
        """`controls` are the handlers that take the box as well as the turn."""
        self.store, self.settings, self.senses = store, settings, senses
        self.last_reply = ""  # as anybody may hear it again
        self.last_secret = ""  # the whole of it, if any was for the game master alone
        self._warnings: list[str] = []  # for the earpiece, with the next reply
        self.game_was_chosen = False
        self.timer_ends: float | None = None
        self.preferences = Preferences.recall(store, settings.voice)
        self.situation = Situation(random, settings.wake_word, settings.house_rules)
        self.situation.brief = self.preferences.brief
        self.shelf = Shelf(settings.data_dir)
        self.save_to_stick: Callable[[bool], str] | None = None  # once a stick has been read
        self.situation.titles = self.shelf.titles
        bound = {name: partial(control, self) for name, control in controls.items()}
        self._own_handlers: dict[str, Handler] = {**handlers_in(seating, game_master), **bound}

    @property
    def has_a_game(self) -> bool:
        """It has none while it is starting up."""
        return hasattr(self, "current")

    @property
    def journal(self) -> Journal[Any]:
        return self.current.journal

    @property
    def game(self) -> Game[Any]:
        return self.journal.game

    @property
    def view(self) -> View[Any]:
        return self.current.view

    @property
    def phrasebook(self) -> Phrasebook:
        return self.current.phrasebook

    @property
    def conversation(self) -> Conversation:
        return self.current.conversation

    @property
    def mode(self) -> Mode:
        return self.conversation.mode

    def prefer(self, **changes: Any) -> None:
        before, self.preferences = self.preferences, replace(self.preferences, **changes)
        self.situation.brief = self.preferences.brief
        self.preferences.remember(self.store, since=before)

    def read_back(self, before: View[Any], after: View[Any]) -> str:
        """The counts that an undo, a redo or a correction has changed."""
        return f"{self.game.read_back(before, after)} {reports.read_back(before, after)}".strip()

    def timer_has_ended(self) -> bool:
        """True only once for each timer."""
        if has_ended := self.timer_ends is not None and self.conversation.now >= self.timer_ends:
            self.timer_ends = None
        return has_ended

    def keep_to_repeat(self, reply: Reply) -> None:
        public = "" if Effect.TOLD_A_SECRET in reply.effect else reply.text
        whole = f"{reply.text} {reply.secret}".strip()
        self.last_reply = public or "That was for the game master."
        self.last_secret = "" if whole == public else whole

    def take_warnings(self) -> Reply:
        warnings, self._warnings = self._warnings, []
        return Reply(secret=" ".join(dict.fromkeys(warnings)))

    def power_on(self, game: Game[Any] | None, table: Table | None) -> list[Reply]:
        """Open a game, as the command line asks, and give the greeting."""
        current, trouble = self.store.current(), self._check_wake_word()
        if table is None and current is not None:
            try:
                journal = open_game(self.store, current)
                if game in (None, journal.game):
                    greeting = self.resume(journal)
                    return [*map(Reply, trouble), self._go_on_with_a_break() or greeting]
            except Problem as problem:
                trouble.append(f"{problem} It is kept as it is, and this is a new one.")
        self.game_was_chosen = game is not None
        if game is None:
            file = self.table_file([])
            game = GAMES[file.game] if file else DEFAULT_GAME
        opening = self.start(game, table or Table(seating=True))
        return [*map(Reply, trouble), Reply(opening), self._go_on_with_a_break()]

    def start(self, game: Game[Any], table: Table, file: TableFile | None = None) -> str:
        table = table if game.has_game_master else table.with_game_master(None)
        turn = Turn(game.state_type(), table, chance=self.situation.random)
        game.set_up(turn)
        bare = turn.table, turn.state
        trouble: list[str] = []
        loaded = None
        if (file := file or self.table_file(trouble)) and file.game == game.key:
            try:
                preparation.bring_in(turn, game, file)
                turn.table = replace(turn.table, seating=table.seating and not file.player)
                loaded = file
            except Declined as declined:
                (turn.table, turn.state), trouble = bare, [str(declined)]
        self._open(Journal.start(self.store, game, turn.table, turn.state))
        opening = self.runner.perform(Command("begin")).text
        return " ".join([opening, *trouble, *self.unheard_names(loaded)])

    def resume(self, journal: Journal[Any]) -> Reply:
        self.store.make_current(journal.id)
        self._open(journal)
        greeting = self.runner.perform(Command("welcome_back"))
        return greeting.followed_by(" ".join(self.unheard_names()))

    def table_file(self, trouble: list[str]) -> TableFile | None:
        """Read afresh each time, so that it can be edited while the box is on."""
        try:
            path = self.settings.table_file
            return preparation.read_table_file(path) if path else None
        except Problem as problem:
            trouble[:] = [f"I can't use the table file. {problem}"]
            if self.situation.earpiece:
                self._warnings += trouble
                trouble[:] = ["I can't use the table file."]
            return None

    def unheard_names(self, file: TableFile | None = None) -> list[str]:
        """Among the players', and those of a table file that has just been loaded."""
        secret, named = (file.secret_names(), file.names()) if file else ([], [])
        seats = [seat.sounds_like or written(seat.given_name) for seat in self.journal.table.seats]
        if self.view.has_earpiece:
            self._warnings += self._cannot_hear(n.spoken for n in named if n.spoken not in seats)
            return self._cannot_hear(seats)
        warnings = self._cannot_hear([*seats, *(n.spoken for n in named if n not in secret)])
        if unknown_names((each.spoken for each in secret), self.senses.knows):
            warnings.append("I can't hear one of the guide's names. Companion check shows which.")
        return warnings

    def _cannot_hear(self, names: Iterable[str]) -> list[str]:
        if not (unknown := unknown_names(filter(None, dict.fromkeys(names)), self.senses.knows)):
            return []
        seats = {s.sounds_like or s.given_name: s for s in self.journal.table.seats}
        colours = [f"{seats[name].colour} for {name}" for name in unknown if name in seats]
        instead = f"Say {listed(colours)}, or give" if colours else "Give"
        return [
            f"I can't hear the name {listed(unknown, 'or')}. "
            f"{instead} a sounds like spelling in the table file."
        ]

    def _go_on_with_a_break(self) -> Reply:
        """If a restart came in the middle of one, and there is a button that could end it."""
        if not breaks.is_saved(self.store):
            return Reply()
        if self.senses.faults().get("buttons", "none are fitted"):
            breaks.save(self.store, on_a_break=False)
            return Reply()
        self.conversation.set_question_aside()
        self.conversation.take_a_break()
        return Reply(f"We're still on a break. {breaks.UNTIL_A_HOLD}")

    def _check_wake_word(self) -> list[str]:
        chosen, usual = self.settings.wake_word, Settings().wake_word
        if chosen == usual or all(map(self.senses.knows, chosen.split())):
            return []
        self.situation.wake_word = usual
        return [f"I can't hear the wake word {chosen}, so say {usual} instead."]

    def _open(self, journal: Journal[Any]) -> None:
        now = self.conversation.now if self.has_a_game else 0.0
        self.current = CurrentGame(journal, self.situation, now)
        self.handlers = Handlers(self.current, self._own_handlers)
        self.runner = Runner(self.current, self.handlers)
