"""The sentences that the tagger is taught: wordings in many manners, with each word's part."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from random import Random

from companion.games.catalogue import PHRASED
from companion.phrases.choices import FREE_WORDS
from companion.understanding import throws
from companion.understanding.mentions import DICE, NUMBER, PLAYER
from companion.understanding.tagger import GOES_ON
from companion.understanding.wordings import (
    ANSWER,
    NO_COMMAND,
    TALK,
    UNKNOWN,
    WITHDRAWN,
    Intent,
    Wording,
)
from training import joining, manners, material, second_thoughts
from training.labels import Lesson, labelled
from training.near_misses import about_something_else, near_miss
from training.speaker import Piece, Said, Speaker, plain

TABLES = 6  # for each game, each with other names in play
FEWEST_WORDINGS = 1_500  # a game comes up by the number of its own, and this many more
EVENNESS = 0.8  # a heading comes up by this power of the number of its wordings
Manners = tuple[tuple[Callable[[Said, Speaker], Said], float], ...]

# How often each is tried, in this order.
OF_AMOUNTS: Manners = (
    (manners.with_colour, 0.5),
    (manners.with_dice_for_the_amount, 0.08),
    (manners.with_a_new_amount, 0.12),
)
OF_PEOPLE: Manners = (
    (manners.for_several, 0.18),
    (manners.with_a_story, 0.06),
    (manners.politely, 0.35),
    (manners.with_pronouns, 0.1),
    (second_thoughts.stumbling, 0.02),
)
WITHIN_A_CLAUSE: Manners = (
    *OF_AMOUNTS,
    (second_thoughts.with_a_second_thought, 0.12),
    (second_thoughts.with_another_kind, 0.05),
    (second_thoughts.with_another_name, 0.06),
    (second_thoughts.with_a_contrast, 0.025),
    *OF_PEOPLE,
    (manners.with_its_words, 0.25),
)
BEFORE: Manners = ((partial(manners.with_a_remark, where="before"), 0.1),)
AROUND: Manners = (
    (partial(manners.with_a_remark, where="after"), 0.12),
    (manners.with_small_words, 0.2),
    (manners.misheard, 0.3),
)
NEAR_MISS = 0.14


def lessons(seed: int = 0) -> Iterator[Lesson]:
    """Without end. The box's own commands come up in every game, and in one with no others."""
    chance = Random(seed)
    teachers = [Teacher(key, chance) for key in (*PHRASED, "")]
    for teacher in teachers:
        teacher.learn_what_it_lacks(teachers)
    shared = teachers[-1].size
    shares = list(accumulate(teacher.size - shared + FEWEST_WORDINGS for teacher in teachers))
    while True:
        if (lesson := chance.choices(teachers, cum_weights=shares)[0].lesson()).words:
            yield lesson


class Teacher:
    """Of one game."""

    def __init__(self, key: str, chance: Random) -> None:
        self._chance, self._new = chance, material.new_game(key)
        books = (material.under_way(self._new, chance) for _ in range(TABLES))
        self._speakers = [Speaker(book, chance) for book in books]
        self._speaker = self._speakers[0]
        by_heading = material.wordings_by_heading(self._speaker.book, chance)
        self._wordings: dict[Intent, list[Wording]] = {Intent.headed(h): [] for h in by_heading}
        for heading, wordings in by_heading.items():
            self._wordings[Intent.headed(heading)] += wordings
        self._endings = [intent for intent in self._wordings if intent.follows]
        self._requests = [
            i for i in self._wordings if not i.follows and i.command not in (TALK, UNKNOWN)
        ]
        self._shares = list(accumulate(map(self._share_of, self._requests)))
        slots = (slot for pattern in self._new.patterns for slot in pattern.slots)
        self._lists = sorted({slot.choices for slot in slots} - {FREE_WORDS, DICE})
        self._of_other_games: list[Wording] = []
        self.size = sum(len(self._wordings[intent]) for intent in self._requests)
        kinds = {
            self._one_action: 56.0,
            self._several_actions: 11.0,
            self._one_doer: 4.0,
            self._with_an_ending: 7.0 * bool(self._endings),
            self._second_try: 1.5,
            self._taken_back: 3.5,
            self._answer: 3.5,
            self._talk: 11.0,
            self._turned_to_talk: 7.0,
            self._something_else: 10.0,
        }
        self._kinds, self._kind_shares = list(kinds), list(accumulate(kinds.values()))

    def learn_what_it_lacks(self, teachers: list["Teacher"]) -> None:
        """Other games' requests, if they have a word that none of this one's has."""
        own = {part for wording in self._all_requests() for part in wording}
        for wording in (wording for other in teachers for wording in other._all_requests()):
            if any(isinstance(part, str) and part not in own for part in wording):
                self._of_other_games.append(wording)

    def lesson(self) -> Lesson:
        self._speaker = self._chance.choice(self._speakers)
        clauses = self._chance.choices(self._kinds, cum_weights=self._kind_shares)[0]()
        clauses[0] = self._in_manners(clauses[0], BEFORE)
        clauses[-1] = self._in_manners(clauses[-1], AROUND)
        book = self._new if self._speaker.happens(0.1) else self._speaker.book
        return labelled(clauses, book, self._speaker)

    # The kinds of sentence.

    def _one_action(self) -> list[Said]:
        said = self._request()
        if said.intent.command in NO_COMMAND:
            return [said]
        is_near = self._speaker.happens(NEAR_MISS)
        if is_near and self._speaker.happens(0.5):
            return [self._in_manners(near_miss(said, self._speaker), OF_PEOPLE)]
        said = self._in_manners(said, WITHIN_A_CLAUSE)
        return [near_miss(said, self._speaker) if is_near else said]

    def _several_actions(self) -> list[Said]:
        first = self._command()
        clauses = [self._in_manners(first, WITHIN_A_CLAUSE)]
        for _ in range(self._chance.choice((1, 1, 1, 1, 2, 3))):
            clauses.append(self._next_after(first))
        return clauses

    def _one_doer(self) -> list[Said]:
        """As in "Tom loses the rope and finds a key", which can pass for a story and one action."""
        while True:
            first = self._statement()
            said = self._statement(
                self._chance.choice((partial(self._is_akin, first.intent), bool))
            )
            if second := joining.shortened(first, said, self._speaker):
                return [self._in_manners(first, OF_PEOPLE), second]

    def _with_an_ending(self) -> list[Said]:
        sizes = [len(self._wordings[ending]) for ending in self._endings]
        (ending,) = self._chance.choices(self._endings, sizes)
        first = self._command(lambda intent: intent.command in ending.follows)
        endings = (self._said(ending) for _ in range(self._chance.choice((1, 1, 1, 1, 2))))
        later = (replace(manners.with_colour(e, self._speaker), joint=GOES_ON) for e in endings)
        return [self._in_manners(first, WITHIN_A_CLAUSE), *later]

    def _second_try(self) -> list[Said]:
        first = self._command(has_free_words=False)
        said = self._command(partial(self._is_akin, first.intent))
        return [
            second_thoughts.said_afresh(
                first, manners.with_pronouns(said, self._speaker), self._speaker
            )
        ]

    def _taken_back(self) -> list[Said]:
        said = self._in_manners(self._command(), WITHIN_A_CLAUSE)
        if "Mistakes" in self._new.topics_of(said.intent.command) or not said.pieces[1:]:
            return [said]
        kept = said.pieces[: self._chance.choice((3, 4, 30, 30, 30, 30))]
        usual = plain(self._chance.choice(material.manners()["withdrawals"]))
        has_free_words = kept[-1].choices == FREE_WORDS
        is_usual = has_free_words or self._speaker.happens(0.35)
        withdrawal = usual if is_usual else self._speaker.from_pool(WITHDRAWN)
        return [Said(Intent(WITHDRAWN), (*kept, *withdrawal))]

    def _answer(self) -> list[Said]:
        speaker, frames = self._speaker, material.manners()["answers"]
        any_list = self._chance.choice(self._lists)
        name = self._chance.choice((NUMBER, NUMBER, PLAYER, "faces", any_list, any_list, any_list))
        thrown = Piece(tuple(self._chance.choice(_throws()).split()), ANSWER, name)
        answer = thrown if name == "faces" else speaker.one_of(name, ANSWER)
        said = Said(Intent(ANSWER), (answer,))
        if name == NUMBER and speaker.happens(0.15):  # "the jealous one"
            word = self._chance.choice(
                (plain(speaker.strange_word()), speaker.from_pool("trait")[-1:])
            )
            one = Piece(("one",), ANSWER)
            return [
                replace(
                    manners.framed(said.with_pieces(one), frames["none"], speaker, word=word),
                    intent=Intent(TALK),
                )
            ]
        if speaker.happens(0.1):
            said = second_thoughts.with_a_second_thought(said, speaker)
        return [manners.framed(said, frames["anything"] + frames.get(name, []), speaker)]

    def _talk(self) -> list[Said]:
        speaker = self._speaker
        if speaker.happens(0.7):
            return [self._said(Intent(TALK))]
        if speaker.happens(0.3):
            return [Said(Intent(TALK), (speaker.one_of(PLAYER), *speaker.from_pool("other_deed")))]
        return [
            Said(
                Intent(TALK),
                speaker.from_pool("statement statement statement before deed person place"),
            )
        ]

    def _turned_to_talk(self) -> list[Said]:
        while True:
            said = manners.with_colour(self._command(), self._speaker)
            if self._new.changes_the_game(said.intent.command):
                if self._speaker.happens(0.08):
                    said = said.with_pieces(*said.pieces, *self._next_after(said).pieces)
                if talk := manners.as_talk(said, self._speaker):
                    return [talk]

    def _something_else(self) -> list[Said]:
        speaker, unknown = self._speaker, Intent(UNKNOWN)
        if speaker.happens(0.7):
            return [Said(unknown, speaker.estranged(speaker.from_pool(UNKNOWN)))]
        if speaker.happens(0.4):
            question = self._command(lambda intent: not self._new.changes_the_game(intent.command))
            if elsewhere := about_something_else(question, speaker):
                return [elsewhere]
        if speaker.happens(0.4):
            return [self._said(unknown)]
        if speaker.happens(0.5):
            return [Said(unknown, speaker.in_words(self._chance.choice(self._of_other_games)))]
        pieces = [
            self._chance.choice(speaker.from_pool("statement unknown"))
            for _ in range(self._chance.randint(1, 6))
        ]
        strange = (Piece((speaker.strange_word(),)) if speaker.happens(0.6) else p for p in pieces)
        return [Said(unknown, tuple(strange))]

    # Their clauses.

    def _next_after(self, first: Said) -> Said:
        """The same again, something akin, or anything."""
        speaker = self._speaker
        fits = (first.intent.__eq__, partial(self._is_akin, first.intent), bool)
        said = self._in_manners(self._command(self._chance.choice(fits)), OF_AMOUNTS)
        return (
            (speaker.happens(0.12) and joining.likewise(first, speaker))
            or (speaker.happens(0.2) and joining.without_the_verb(first, speaker))
            or (speaker.happens(0.6) and joining.shortened(first, said, speaker))
            or joining.joined(first, self._in_manners(said, OF_PEOPLE), speaker)
        )

    def _is_akin(self, one: Intent, other: Intent) -> bool:
        return bool(self._new.topics_of(one.command) & self._new.topics_of(other.command))

    def _share_of(self, intent: Intent) -> float:
        """Commands with people and numbers in them have the most ways to go wrong."""
        slots = self._new.slots_of(intent.command)
        is_rich = slots and any(p.hands_free for p in self._new.patterns_for(intent.command))
        has_free_words = self._new.free_slot_of(intent.command)
        times = 4 if is_rich else 2.5 if has_free_words else 1.7 if slots else 1
        return float(len(self._wordings[intent]) ** EVENNESS * times)

    def _said(self, intent: Intent) -> Said:
        return self._speaker.say(intent, self._chance.choice(self._wordings[intent]))

    def _request(self) -> Said:
        return self._said(self._chance.choices(self._requests, cum_weights=self._shares)[0])

    def _command(self, fits: Callable[[Intent], bool] = bool, has_free_words: bool = True) -> Said:
        while True:
            intent = self._chance.choices(self._requests, cum_weights=self._shares)[0]
            if intent.command not in (*NO_COMMAND, "thanks", "hello") and fits(intent):
                said = self._said(intent)
                if has_free_words or not manners.has_free_words(said):
                    return said

    def _statement(self, fits: Callable[[Intent], bool] = bool) -> Said:
        while not manners.has_a_doer(said := self._command(fits), self._speaker):
            pass
        return said

    def _all_requests(self) -> Iterator[Wording]:
        return (wording for intent in self._requests for wording in self._wordings[intent])

    def _in_manners(self, said: Said, ways: Manners) -> Said:
        for manner, share in ways:
            said = manner(said, self._speaker) if self._speaker.happens(share) else said
        return said


@cache
def _throws() -> list[str]:
    return [said for said in throws.examples() if len(said.split()) != 4 or "a" in said.split()]
