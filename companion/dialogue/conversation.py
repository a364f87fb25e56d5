"""What is open between the table and the companion, and for how long.

Everything else may read a `Conversation`, but changes it only through its methods.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.command import Value
from companion.dialogue.errands import Errand
from companion.dialogue.plain_roll import PlainRoll
from companion.dialogue.reply import Reply, asking_for
from companion.dialogue.throws import WantedThrow
from companion.dialogue.time_played import TimePlayed
from companion.game_api.question import Offer, Question
from companion.phrases.focus import WOKEN_FOR
from rules.players import Player

# Seconds, counted from when it last finished speaking. Longer gives talk more chance to be taken
# for an answer; shorter sends a slow table back to the wake word.
BARE_FACES = 30.0
# A tap this soon after a roll was meant for that, and must not be a spend.
TOO_LATE = 2.0

_NEVER = float("-inf")


class Mode(Enum):
    PLAYING = auto()
    TIME_OUT = auto()
    BREAK = auto()
    OFF = auto()


@dataclass(frozen=True)
class Asking:
    question: Question
    resume: Callable[[Value], Reply]
    errand: Errand | None = None  # which would ask it again, after a restart or an undo
    beneath: "Asking | None" = None  # a step, which is open again if this lapses


@dataclass(frozen=True)
class Prompts:
    """What the table had been asked for at some moment, besides dice."""

    unanswered: Errand | None = None
    offers: tuple[Offer, ...] = ()


class Conversation:
    def __init__(self, wanted: WantedThrow | None = None, now: float = 0.0) -> None:
        self.mode = Mode.PLAYING
        self.asking: Asking | None = None
        self.lapsed: Asking | None = None  # until play moves on, a tap may be its answer
        self._set_aside: Asking | None = None
        self.unanswered: Errand | None = None  # from before a restart or an undo, to be asked again
        self.offers: dict[Player | None, Offer] = {}  # by whom each is to
        self.wanted = wanted
        self.acted_since_throw = False  # so that undo takes back that action, and not the throw
        self.plain_roll: PlainRoll | None = None  # while it is the last roll
        self.spoken_of: tuple[Player, ...] = ()  # whom "her" or "him" might mean
        self.now = self._quiet_since = now
        self.time_played = TimePlayed()
        self._woken_until = self._late_until = _NEVER
        self._stale = self._asked_again = False

    # Pauses in play.

    def set_question_aside(self) -> None:
        """Until play carries on."""
        self._set_aside = self._lasting or self._set_aside

    def call_time_out(self) -> None:
        self.mode = Mode.TIME_OUT

    def take_a_break(self) -> None:
        self.mode = Mode.BREAK

    def switch_off(self) -> None:
        self.mode = Mode.OFF

    def carry_on(self) -> None:
        self.mode = Mode.PLAYING
        self.asking, self._set_aside = self.asking or self._set_aside, None

    # The question.

    def ask(self, asking: Asking) -> None:
        self.asking, self.lapsed = asking, None
        self._stale = self._asked_again = False

    def keep_beneath(self, step: Asking) -> None:
        if self.asking and self.asking.question.fleeting:
            self.asking = replace(self.asking, beneath=step)

    def worth_asking_again(self) -> bool:
        """After words that were no answer. A fleeting question is worth it only once."""
        if self.missed_again() and self.asking and self.asking.question.fleeting:
            self.asking, self.lapsed = self.asking.beneath, None
        return self.question_is_fresh

    def missed_again(self) -> bool:
        """Count some words that were no answer. False if they are the first."""
        had_missed, self._asked_again = self._asked_again, True
        return had_missed

    def close_question(self) -> Asking | None:
        asking, self.asking, self.lapsed = self.asking, None, None
        return asking

    @contextmanager
    def aside(self, *, even_if_fleeting: bool = True) -> Iterator[None]:
        """Whatever happens meanwhile leaves the question open, unless it asks another."""
        asking = self.asking if even_if_fleeting else self._lasting
        yield
        self.asking = self.asking or asking

    def ask_again(self, said: str = "") -> Reply:
        """Put the open question again, unless a game's own words have just `said` it."""
        self._stale = False
        text = self.asking.question.text if self.asking else ""
        return Reply() if text.rstrip("?").lower() in said.lower() else asking_for(text)

    @property
    def is_at_a_step(self) -> bool:
        return bool(self.asking and self.asking.question.is_a_step and not self._stale)

    @property
    def awaited(self) -> list[str]:
        """The words that ask for the open question and for the throw."""
        question = [self.asking.question.text] if self.asking else []
        return [*question, self.wanted.prompt] if self.wanted else question

    def restore(self, prompts: Prompts) -> None:
        self.offers = {offer.to: offer for offer in prompts.offers}
        self.unanswered = prompts.unanswered

    def take_unanswered(self) -> Errand | None:
        errand, self.unanswered = self.unanswered, None
        return errand

    @property
    def prompts(self) -> Prompts:
        asking = self._lasting or self._set_aside
        return Prompts(asking.errand if asking else None, tuple(self.offers.values()))

    @property
    def _lasting(self) -> Asking | None:
        return self.asking if self.asking and not self.asking.question.fleeting else None

    # Offers to record.

    @property
    def prompted(self) -> bool:
        """Whether it has asked anybody for a recording, and not merely allowed one."""
        return any(not offer.unasked for offer in self.offers.values())

    def offer_to(self, player: Player | None) -> Offer | None:
        offer = self.offers.get(player) or self.offers.get(None)
        return None if offer and offer.unasked and self.is_at_a_step else offer

    def renew_offers(self, new: Offer | None, recording: bool) -> None:
        """Play moving on ends them all, but several players may be recording side by side."""

        def is_joined(old: Offer) -> bool:
            return bool(new and new.to and new.unasked == old.unasked)

        self.offers = {
            to: old for to, old in self.offers.items() if to and (recording or is_joined(old))
        }
        if new:
            self.offers[new.to] = new

    def take_up(self, offer: Offer) -> None:
        del self.offers[offer.to]

    def withdraw_offers(self) -> None:
        self.offers = {}

    # The throw.

    def ask_for_throw(self) -> Reply:
        return asking_for(self.wanted.prompt) if self.wanted else Reply()

    def want(self, wanted: WantedThrow | None) -> None:
        self.wanted, self.acted_since_throw = wanted, False

    def acted(self) -> None:
        self.acted_since_throw = True

    # The last roll.

    def rolled_plain_dice(self, roll: PlainRoll | None) -> None:
        """None, once the game has a roll of its own."""
        self.plain_roll = roll

    # Who is being talked about.

    def spoke_of(self, players: tuple[Player, ...]) -> None:
        self.spoken_of = players or self.spoken_of

    # Time.

    @property
    def woken(self) -> bool:
        return self.now < self._woken_until

    @property
    def takes_bare_faces(self) -> bool:
        return self.now - self._quiet_since < BARE_FACES

    @property
    def question_is_fresh(self) -> bool:
        """If not, talk must not answer it, and a tap may well be about something else."""
        return bool(self.asking) and not self._stale

    @property
    def too_late(self) -> str:
        """Why a tap would be too late just now, if it would."""
        return "the dice are rolled" if self.now < self._late_until else ""

    def tick(self, now: float, busy: bool) -> None:
        """Nothing lapses while it is `busy` speaking, or while a button is in use."""
        self.now = now
        self.time_played.tick(now, playing=self.mode is not Mode.BREAK)
        if busy:
            self._quiet_since = now
        quiet_for = now - self._quiet_since
        if self.asking and quiet_for >= (question := self.asking.question).patience:
            self._stale = True
            if question.fleeting:
                self.lapsed, self.asking = self.asking, self.asking.beneath

    def spoke(self) -> None:
        self._quiet_since, self._woken_until = self.now, _NEVER
        self.time_played.end_lull()

    def wake(self) -> None:
        self._woken_until = self.now + WOKEN_FOR

    def rolled(self) -> None:
        self._late_until = self.now + TOO_LATE

    def moved_on(self) -> None:
        self._late_until = _NEVER
