"""Who sits where: the part of a saved game that all games share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.phrases.words import words_of
from companion.problem import Problem
from companion.prose import plain, spell
from rules.any_game.ledger import Ledger
from rules.players import Player

COLOURS = ("red", "blue", "green", "yellow", "white", "black", "orange", "purple")
LONGEST_NAME = 40
THE_BOX = "(the box)"  # as a thrower, whose dice are always virtual
NOBODY_SEATED = "Nobody is seated yet. Press a button to take a seat."


@dataclass(frozen=True)
class Seat:
    player: Player
    button: int
    given_name: str = ""  # written, or a clip
    sounds_like: str = ""
    present: bool = True
    real_dice: bool | None = None  # None follows the table

    @property
    def colour(self) -> str:
        return COLOURS[self.button - 1]

    @property
    def name(self) -> str:
        return self.given_name or self.colour.capitalize()


@dataclass(frozen=True)
class Table:
    seats: tuple[Seat, ...] = ()  # in the order of turns
    seating: bool = False  # a press takes a seat, until the table says that everyone is here
    real_dice: bool = False
    house_rules: dict[str, bool] = field(default_factory=dict)  # switched by voice
    ledger: Ledger = field(default_factory=Ledger)
    game_master: Seat | None = None  # if they took a seat, which is then none of `seats`
    spellings: dict[str, str] = field(default_factory=dict)  # of recorded names, by their clips

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats if seat.present)

    @property
    def game_masters_button(self) -> int:
        if self.game_master:
            return self.game_master.button
        return max((seat.button for seat in self.seats), default=0) + 1

    @property
    def everyone(self) -> tuple[Seat, ...]:
        return (*self.seats, self.game_master) if self.game_master else self.seats

    @property
    def free_buttons(self) -> list[int]:
        taken = {seat.button for seat in self.everyone}
        return [button for button in range(1, len(COLOURS) + 1) if button not in taken]

    def seat_of(self, player: Player) -> Seat:
        return next(seat for seat in self.everyone if seat.player == player)

    def player_at(self, button: int | None) -> Player | None:
        return next((seat.player for seat in self.seats if seat.button == button), None)

    def throws_real_dice(self, thrower: str | None) -> bool:
        own = next((seat.real_dice for seat in self.seats if seat.player == thrower), None)
        return thrower != THE_BOX and (self.real_dice if own is None else own)

    def has_name(self, name: str) -> bool:
        taken = (other for seat in self.everyone for other in (seat.given_name, seat.sounds_like))
        return (words_of(name) or name) in [words_of(other) or other for other in taken]

    def with_newcomer(self, button: int, name: str = "") -> "Table":
        # Seats are never taken away, so their count makes a key that is never used twice.
        return replace(self, seats=(*self.seats, Seat(f"p{len(self.everyone) + 1}", button, name)))

    def with_game_master(self, seat: Seat | None) -> "Table":
        """Whoever had the role goes back among the players."""
        return replace(self, seats=tuple(s for s in self.everyone if s != seat), game_master=seat)

    def with_seat(self, seat: Seat) -> "Table":
        if self.game_master and self.game_master.player == seat.player:
            return replace(self, game_master=seat)
        return replace(
            self, seats=tuple(seat if s.player == seat.player else s for s in self.seats)
        )


def table_of(names: Sequence[str]) -> Table:
    """These players, at buttons 1, 2, 3 and so on."""
    if len(names) > len(COLOURS):
        raise Problem(f"There are seats for {len(COLOURS)} players, not {len(names)}.")
    table = Table()
    for button, name in enumerate(map(plain, names), 1):
        if not 0 < len(name) <= LONGEST_NAME:
            raise Problem(f"Player {button} needs a name of 1 to {LONGEST_NAME} letters.")
        if table.has_name(name):
            raise Problem(f"Two players would answer to {name}; give one another name.")
        table = table.with_newcomer(button, name)
    return table


def button_name(button: int) -> str:
    seats = dict(enumerate(COLOURS, 1))
    return f"The {seats[button]} button" if button in seats else f"Button {spell(button)}"
