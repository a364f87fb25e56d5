"""The one place where a game plugs in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Generic, TypeVar

from companion.command import Command, Value, command
from companion.game_api.defaults import DEFAULT_HANDLERS
from companion.game_api.table_file import TableFile
from companion.game_api.turn import S, Turn, View
from companion.phrases.words import Words
from companion.problem import Problem
from companion.prose import listed, sentence
from rules.players import Player
from rules.refusal import Refusal

Handler = Callable[..., None]
H = TypeVar("H", bound=Handler)

# The shared phrases whose meaning only a game can supply. `my_count` is a silent hold.
REQUIRED_HANDLERS = frozenset(
    {"roll", "odds", "read_the_dice", "why", "where_are_we", "teach_me", "my_count"}
)


def handler(function: H) -> H:
    """Mark `function(turn, **slots)` as the command of the same name.

    Slots are converted to its parameters' annotated types, so a handler may take enums.
    """
    vars(function)["is_handler"] = True
    return function


def saved_handler(command: str) -> Callable[[H], H]:
    """A `handler` that throws dice. A half-made throw is saved under `command`, for good."""

    def mark(function: H) -> H:
        vars(function)["command"] = command
        return handler(function)

    return mark


def handlers_in(*modules: ModuleType) -> dict[str, Handler]:
    """The handlers that these modules have, by their commands."""
    members = (member for module in modules for member in vars(module).values())
    handlers = (member for member in members if getattr(member, "is_handler", False))
    return {getattr(found, "command", found.__name__): found for found in handlers}


@dataclass(frozen=True)
class Page:
    """A titled list for an export: a character's card, the cast, the places."""

    title: str
    lines: Sequence[str]
    foreword: bool = False  # it comes before the scenes, and not after them
    called: Sequence[str] = ()  # the names of the person or place that it is about, if any


def character_page(player: str, character: str, lines: Sequence[str]) -> Page:
    """Under the character's own name, so that the line of their card that gives it can go."""
    rest = [line for line in lines if line != f"Name: {character}"]
    if not character:
        return Page(player, rest, called=[player])
    return Page(character, [f"Played by {player}", *rest], called=[character, player])


class Game(Generic[S]):
    """A game's state `S` is a frozen dataclass whose defaults are a new game.

    It may hold frozen dataclasses, tuples, dicts with string keys, enums, numbers, strings and
    None. It is saved by its field names, so a field may gain a sibling with a default, but may
    not be renamed without a migration.
    """

    key: str
    title: str
    spoken_as: Sequence[str] = ()
    credit: str = ""
    phrases: ClassVar[Path] = Path(__file__).with_name("no_phrases.toml")
    handlers: ClassVar[Mapping[str, Handler]] = DEFAULT_HANDLERS
    house_rules: Mapping[str, str] = {}  # each setting's key, and its spoken name
    table_file: ClassVar[type[TableFile]] = TableFile
    has_game_master: ClassVar[bool] = False
    adventures: Mapping[Path, str] = {}  # table files that need no game master, and whom they suit
    has_campaigns: ClassVar[bool] = False  # a new story is the same party's `next_episode`
    begins_with_title: ClassVar[bool] = False  # `begin` says that of the table file
    tap_guide: Mapping[str, str] = {}  # for the printed card: when, and what taps mean then
    state_type: type[S]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if missing := REQUIRED_HANDLERS.difference(cls.handlers):
            raise TypeError(f"{cls.__name__} has no handler for {listed(sorted(missing))}")

    def set_up(self, turn: Turn[S]) -> None:
        """Change a new game, before any table file is brought in."""

    def begin(self, turn: Turn[S]) -> None:
        """Say how to start, once everyone is seated."""
        turn.say(sentence(self.title))

    def tap(self, view: View[S], player: Player, taps: int) -> Command:
        """What a run of taps means when no question is open."""
        return command("my_count")

    def menu(self, view: View[S], player: Player | None) -> Mapping[str, Command]:
        """A few things that fit the moment, for a table with no microphone."""
        return {"roll": command("roll")}

    def suggestions(self, view: View[S]) -> Sequence[str]:
        """A few phrases that fit the moment, for "what can I say"."""
        return ("roll challenge", "roll two d six", "where are we", "undo")

    def player_status(self, view: View[S], player: Player) -> dict[str, Any]:
        """A player's keys in `companion status`, besides their name and seat."""
        return {}

    def status(self, view: View[S]) -> dict[str, Any]:
        """The game's own keys in `companion status`, `last_roll` among them."""
        return {"last_roll": None}

    def pages(self, view: View[S]) -> Sequence[Page]:
        """What the game remembers, for an export."""
        return ()

    def prepare(self, turn: Turn[S], file: Any, players: Mapping[str, Player]) -> None:
        """Copy a `table_file` into the state. `players` has a key for each name in it."""

    def next_episode(self, turn: Turn[S], file: Any, players: Mapping[str, Player]) -> None:
        """Like `prepare`, but keeping what the party has earned and lost."""
        self.prepare(turn, file, players)

    def overwritten(self, before: View[S], after: View[S]) -> Sequence[str]:
        """What a table file has replaced, as in "Beth's items"."""
        return ()

    def as_table_file(self, view: View[S]) -> str:
        """The party as it stands, as the text of a table file that loads again."""
        raise Problem(
            f"{self.title} has no party to carry on, so it can't be written as a table file."
        )

    def briefing(self, before: S, view: View[S]) -> str:
        """For the earpiece, unasked: what is secret about the way that the game has changed."""
        return ""

    def public_status(self, view: View[S]) -> dict[str, Any]:
        """For an export: the `status`, without the game master's secrets."""
        return self.status(view)

    def story_title(self, view: View[S]) -> str:
        """For an export, if the story has a title of its own."""
        return ""

    def cast(self, view: View[S]) -> Sequence[str]:
        """For an export: a line for each of the players' characters."""
        return ()

    def subjects(self, view: View[S]) -> Sequence[Page]:
        """The keepsake's last pages. One that is `called` gains all that the story says of it."""
        return [page for page in self.pages(view) if page.lines and not page.foreword]

    def roll_at_hand(self, state: S) -> object:
        """The rolls last made or being set up. When it changes, plain dice are no longer the last.

        A game whose every roll begins with `turn.throw` need not give it.
        """
        return None

    def explain(self, view: View[S], refusal: Refusal) -> str:
        """A refusal in words: the rule, and the way on."""
        return "The rules don't allow that."

    def recap(self, view: View[S]) -> str:
        """A sentence or three to follow "Previously:", or nothing if there is nothing to tell."""
        return ""

    def recap_lines(self, view: View[S]) -> Sequence[str]:
        """The recap, one event at a time, so that one that is being said anyway can be left out."""
        return [recap] if (recap := self.recap(view)) else []

    def lists(self, view: View[S]) -> Mapping[str, Mapping[str, Value]]:
        """The phrase file's lists that depend on the game in play. Called after every command."""
        return {}

    def story_subject(self, view: View[S]) -> str:
        """What to call a story that has no title, such as its setting."""
        return ""

    def with_parts_from(self, view: View[S], given: Command, words: Words) -> Command:
        """With any part that seemed to be left out, and is in these words after all."""
        return given

    def referent(self, turn: Turn[S], given: Command, slot: str) -> Value | None:
        """Who "him", or nobody at all, stands for in this slot, if it cannot be a player."""
        return None

    def as_actions(self, commands: Sequence[Command]) -> Sequence[Command]:
        """The commands of one sentence, with any that make a single action joined."""
        return commands

    def read_back(self, before: View[S], after: View[S]) -> str:
        """The counts that an undo, a redo or a table file has changed."""
        return ""
